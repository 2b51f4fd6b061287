"""Decide which of a student's cells is the answer to each question."""

import re

from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import squeezed
from course_utils.grading.model.code import bare_statements, meaning, names, statements, unfenced
from course_utils.grading.repair.matching import NO_METADATA, added_lines, added_text, match_cells
from course_utils.grading.repair.reading import StudentCell, StudentNotebook
from course_utils.grading.repair.slots import Role, Slot, Work
from course_utils.grading.repair.unlocked import link_unlocked


def sort_out(notebook: StudentNotebook, slots: list[Slot]) -> Work:
    work = Work(slots, stamp=notebook.stamp)
    work.typed = match_cells(notebook.cells, slots, work.notes)
    work.cells = list(work.typed)
    _free_misplaced_answers(work)
    link_unlocked(work)
    _restore_given_cells(work)
    for slot in work.unanswered():
        _link_by_name(work, slot)
    for slot in work.unanswered():
        _link_to_shared_cell(work, slot)
    for slot in work.unanswered():
        if not work.answered(slot):
            _link_by_position(work, slot)
    for slot in work.slots_for(Role.ANSWER):
        _keep_one_answer(work, slot)
    return work


def _free_misplaced_answers(work: Work) -> None:
    """An answer may carry another cell's metadata: a copy, a merge, or typed in the wrong place."""
    wanting = [
        slot
        for slot in work.slots_for(Role.ANSWER)
        if not any(
            slot.is_defined_by(c.source) and not slot.is_untouched(c.source)
            for c in work.claims(slot)
        )
    ]
    for cell in list(work.cells):
        slot = work.slot_of(cell)
        if slot is None and not cell.given:
            continue
        answers_another = cell.kind == "code" and any(
            other.is_defined_by(cell.source)
            and not (slot and other.targets & names(slot.text).defines)
            for other in wanting
        )
        if slot is None and not answers_another and not _is_relied_on(cell.source, cell, work):
            work.cells.remove(cell)  # A test that has left the master, or an addition to one.
        elif slot and answers_another and slot.role is not Role.FREE:
            is_own_answer = slot.role is Role.ANSWER and (
                slot.is_defined_by(cell.source) or not slot.targets
            )
            if not is_own_answer:
                cell.slot = None


def _is_relied_on(code: str, cell: StudentCell, work: Work) -> bool:
    """Whether an answer needs a name that only this code, typed into this cell, defines."""
    others = [each for each in work.code() if each is not cell]
    sources = [*(each.source for each in others), *(slot.text for slot in work.slots)]
    only = names(code).defines.difference(*(names(source).defines for source in sources))
    answers = (c for c in others if c.slot is not None and work.slots[c.slot].role is Role.ANSWER)
    return any(only & names(answer.source).needs for answer in answers)


def _restore_given_cells(work: Work) -> None:
    for slot in work.slots:
        if slot.role is Role.ANSWER:
            continue
        claims = work.claims(slot)
        if not claims and slot.role in (Role.TEST, Role.GIVEN):
            work.notes.append(f"{slot.label} was missing and has been restored")
        for cell in claims:
            changed = squeezed(cell.source) != slot.squeezed
            place = work.cells.index(cell)
            if slot.role is Role.FREE:
                # Emptied or commented out, it is as good as deleted.
                gone = meaning(cell.source) == meaning("") != meaning(slot.text)
                cell.slot = slot.index if cell is claims[0] and not gone else None
                if gone:
                    work.notes.append(f"{slot.label} held no code, so the master's was run")
                continue
            if changed and (added := _worth_keeping(cell, slot, work)):
                work.cells.insert(
                    place + 1, StudentCell(slot.kind, added, attachments=cell.attachments)
                )
            if changed and slot.role is not Role.TEXT and not _same_code(cell, slot):
                work.notes.append(f"{slot.label} differed from the master and has been restored")
            if cell is not claims[0]:
                work.cells.remove(cell)
                work.notes.append(f"a copy of {slot.label} was left out")


def _same_code(cell: StudentCell, slot: Slot) -> bool:
    """As after the instructor has corrected a comment or a message."""
    return bare_statements(cell.source) == bare_statements(slot.text) != []


def _worth_keeping(cell: StudentCell, slot: Slot, work: Work) -> str:
    code = "\n".join(added_lines(cell, slot))
    is_needed = slot.kind == "code" and _is_relied_on(code, cell, work)
    return code if is_needed else added_text(cell, slot)


def _link_by_name(work: Work, slot: Slot) -> None:
    defining = [
        c for c in work.own() if slot.is_defined_by(c.source) and not slot.is_untouched(c.source)
    ]
    defining = [cell for cell in defining if cell.kind == "code"] or defining
    if near := [cell for cell in work.near(slot) if cell in defining]:
        # The last is the one that the student's own run tests.
        _link(work, slot, [each for each in near if each.source == near[-1].source])
    elif not any(o.targets & slot.targets for o in work.slots_for(Role.ANSWER) if o != slot):
        _link(work, slot, defining)


def _link_to_shared_cell(work: Work, slot: Slot) -> None:
    """One cell may answer several questions, and their stubs must not undo it."""

    def answers_it_too(other: Slot, cell: StudentCell) -> bool:
        wanted = slot.targets - other.targets - names(other.text).defines
        return cell.kind == "code" and bool(wanted & names(cell.source).defines)

    holders = [
        (other, cell)
        for other in (*reversed(work.slots[: slot.index]), *work.slots[slot.index + 1 :])
        for cell in work.claims(other)
        if other.role in (Role.ANSWER, Role.FREE) and answers_it_too(other, cell)
    ]
    if slot.kind != "code" or not holders:
        return
    other, cell = holders[0]
    made = names(cell.source).defines
    given = [
        each
        for each in statements(slot.text)
        if not (each.startswith("raise ") or names(each).defines & slot.targets & made)
    ]
    # It runs again only if it must: a second run draws other random numbers, and takes time.
    since = [*given, *(each.text for each in work.slots[other.index + 1 : slot.index])]
    again = other.index > slot.index or any(
        names(text).defines & names(cell.source).needs for text in since
    )
    source = cell.source if again else f"# Answered in {other.label}."
    stubs = work.claims(slot)
    place = work.cells.index(stubs[0] if stubs else cell) + 1
    work.cells.insert(place, StudentCell("code", "\n".join([*given, source]), slot=slot.index))
    work.cells = [each for each in work.cells if each not in stubs]
    work.notes.append(f"the answer to {slot.label} shares a cell with another")


def _link_by_position(work: Work, slot: Slot) -> None:
    if slot.targets and work.claims(slot):
        return  # Its stub is there, and no cell beside it defines what the test asks for.

    def candidates(place: Slot) -> list[StudentCell]:
        near = work.near(place)
        if place.kind == "code":
            return [cell for cell in near if cell.kind == "code"]
        return [cell for cell in near if cell.is_prose()]

    cells = candidates(slot)
    sharing = [s for s in work.unanswered() if s.kind == slot.kind and candidates(s) == cells]
    if len(sharing) == len(cells):
        for place, cell in zip(sharing, cells, strict=True):
            _link(work, place, [cell])
    else:
        _link(work, slot, cells[:1] if slot.kind == "code" else cells)
        if cells and slot.kind != "code":
            work.doubts += [
                Cause("answer_misplaced", answer=s.label, other=slot.label) for s in sharing[1:]
            ]


def _link(work: Work, slot: Slot, cells: list[StudentCell]) -> None:
    for cell in cells:
        cell.slot = slot.index
        if cell.kind == "code" != slot.kind:
            cell.source = re.sub(r"(?m)^# ?", "", cell.source)
    if cells and NO_METADATA not in work.notes:
        work.notes.append(f"the answer to {slot.label} was found in another cell")


def _keep_one_answer(work: Work, slot: Slot) -> None:
    """Settle an answer that stands in several cells: copies, parts, or rivals."""
    # Colab and VS Code paste a cell without its metadata. Run twice, it may give another result.
    texts = {squeezed(cell.source) for cell in work.claims(slot)}
    for cell in work.near(slot):
        cell.slot = slot.index if squeezed(cell.source) in texts else None
    claims = work.claims(slot)
    written = [cell for cell in claims if not slot.is_untouched(cell.source)]
    if slot.kind == "code":  # A copy that was turned into text has been put aside.
        written = [cell for cell in written if cell.kind == "code"] or written
    form = meaning if slot.kind == "code" and len(written) > 1 else squeezed
    distinct = list({form(cell.source): cell for cell in reversed(written)}.values())
    distinct = sorted(distinct, key=claims.index) or claims[:1]
    if len(written) > 1 or sum(cell.grade_id == slot.grade_id for cell in claims) > 1:
        work.notes.append(f"{slot.label} was in more than one cell")
    for cell in claims:
        if cell not in distinct:
            _drop(work, cell, slot, distinct)
        elif cell.kind != slot.kind:
            work.notes.append(f"{slot.label} was turned back into a {slot.kind} cell")
            cell.kind = slot.kind
            cell.source = unfenced(cell.source) if slot.kind == "code" else cell.source
    if len(distinct) < 2:
        return
    # Pictures stay in their own cells, as Jupyter calls every pasted one image.png.
    if slot.kind != "code" and not any(cell.attachments for cell in distinct[1:]):
        for cell in distinct[1:]:
            distinct[0].source += f"\n\n{cell.source}"
            work.cells.remove(cell)
        return
    if slot.kind == "code" and _are_rivals(distinct, slot):
        work.doubts.append(Cause("rival_answers", answer=slot.label))
    # All of them run, in the student's order, before the test.
    for cell in reversed(distinct[1:]):
        work.cells.remove(cell)
        work.cells.insert(work.cells.index(distinct[0]) + 1, cell)
        cell.slot = None


def _drop(work: Work, cell: StudentCell, slot: Slot, kept: list[StudentCell]) -> None:
    """Leave out a spare copy, but not a stub with given code that the answer relies on."""
    work.cells.remove(cell)
    needed = {*names(each.source).needs for each in kept} - slot.targets
    if (
        slot.kind == "code"
        and slot.is_untouched(cell.source)
        and names(cell.source).defines & needed
    ):
        given = re.sub(r"(?m)^raise NotImplementedError.*", "", cell.source)
        kept[0].source = f"{given}\n{kept[0].source}"


def _are_rivals(cells: list[StudentCell], slot: Slot) -> bool:
    """Whether a later cell replaces what an earlier one defines, rather than carrying it on."""
    defined: frozenset[str] = frozenset()
    for cell in cells:
        found = names(cell.source)
        if defined & (slot.targets or found.functions) & (found.defines - found.needs):
            return True
        defined |= found.defines
    return False
