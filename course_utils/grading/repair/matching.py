"""Tell which cell of the master each of a student's cells once was."""

import re
from dataclasses import replace

from rapidfuzz import fuzz

from course_utils.grading.model.cells import squeezed
from course_utils.grading.model.code import names, parse
from course_utils.grading.repair.reading import StudentCell, showing
from course_utils.grading.repair.slots import Role, Slot

ALIKE = 80  # Out of 100.
DISTINCTIVE = 20  # A shorter text may turn up inside another cell by chance.
MAX_PIECES = 20
NO_METADATA = "cell metadata was missing"


def match_cells(typed: list[StudentCell], slots: list[Slot], notes: list[str]) -> list[StudentCell]:
    """Copies of the cells, with `slot` set where metadata or text shows what they were."""
    cells = [replace(cell) for cell in typed]
    _show_pictures(cells, slots)
    _by_metadata(cells, slots)
    if any(slot.grade_id for slot in slots) and not any(cell.grade_id for cell in cells):
        notes.append(NO_METADATA)
    for cell in cells:
        slot = None if cell.slot is None else slots[cell.slot]
        if slot and slot.graded and cell.points not in (None, slot.points):
            notes.append(f"the points of {slot.label} were set to the master's")
        if slot and any(tag in cell.tags for tag in ("skip-execution", "raises-exception")):
            notes.append(f"the tags of {slot.label} were ignored")
    cells = _rejoin(cells, slots, notes)
    cells = _unmerge(cells, slots, notes)
    _by_text(cells, slots)
    # An untouched stub shows which cell it is only if no other stub is like it.
    stubs: dict[str, int | None] = {"": None}
    for slot in slots:
        if slot.role is Role.ANSWER:
            stubs[slot.squeezed] = None if slot.squeezed in stubs else slot.index
    for cell in cells:
        cell.slot = stubs.get(squeezed(cell.source)) if cell.slot is None else cell.slot
    return [cell for cell in cells if cell.slot is not None or squeezed(cell.source) not in stubs]


def _show_pictures(cells: list[StudentCell], slots: list[Slot]) -> None:
    """A picture of the student's own, attached to a cell in which they typed nothing, is work."""
    untouched = {"", *(slot.squeezed for slot in slots)}
    ours = [picture for slot in slots for picture in slot.pictures]
    for cell in cells:
        if cell.attachments and cell.kind != "code" and squeezed(cell.source) in untouched:
            mentioned = cell.source.replace("%20", " ")
            for name, picture in cell.attachments.items():
                if picture not in ours and f"attachment:{name}" not in mentioned:
                    cell.source += "\n\n" + showing(f"attachment:{name}")


def _by_metadata(cells: list[StudentCell], slots: list[Slot]) -> None:
    by_grade_id = {slot.grade_id: slot for slot in slots if slot.grade_id}
    by_cell_id = {slot.cell_id: slot for slot in slots if slot.cell_id}
    texts = {slot.squeezed: slot for slot in slots if slot.role is not Role.ANSWER}
    for cell in cells:
        slot, text = by_cell_id.get(cell.cell_id), squeezed(cell.source)
        if slot and text and text in texts and text != slot.squeezed:
            by_cell_id = {}  # Some tool has numbered the cells afresh.
    for cell in cells:
        slot = by_grade_id.get(cell.grade_id) or by_cell_id.get(cell.cell_id)
        text = squeezed(cell.source)
        if slot and text and text != slot.squeezed and (same := texts.get(text)):
            # The text outweighs the metadata, but an answer may happen to repeat a given cell.
            slot = same if slot.role is not Role.ANSWER or same.role is Role.TEST else slot
        cell.slot = slot.index if slot else None


def _rejoin(cells: list[StudentCell], slots: list[Slot], notes: list[str]) -> list[StudentCell]:
    """Put together code that was split in the middle of a statement."""
    intact = {slot.squeezed for slot in slots if slot.role is not Role.ANSWER}
    tests = [slot for slot in slots if slot.role is Role.TEST]
    joined: list[StudentCell] = []
    pieces = 0
    for cell in cells:
        last = joined[-1] if joined else None
        pieces += 1
        if (
            last
            and pieces < MAX_PIECES
            and last.kind == cell.kind == "code"
            and (last.slot == cell.slot or None in (last.slot, cell.slot))
            and not {squeezed(last.source), squeezed(cell.source)} & {*intact, ""}
            and parse(cell.source) is None
            and (parse(whole := f"{last.source}\n{cell.source}") is not None)
            and not any(fuzz.ratio(cell.source, s.text, score_cutoff=ALIKE) for s in tests)
        ):
            last.source, last.slot = whole, cell.slot if last.slot is None else last.slot
            notes.append("a split cell was joined")
        else:
            joined.append(cell)
            pieces = 0
    return joined


def _unmerge(cells: list[StudentCell], slots: list[Slot], notes: list[str]) -> list[StudentCell]:
    """Cut the instructor's cells out of cells that they were merged with, or added to."""
    present = {squeezed(cell.source) for cell in cells}
    intact = {slot.squeezed for slot in slots}
    for slot in slots:
        fixed = slot.role not in (Role.ANSWER, Role.FREE)
        if not fixed or slot.squeezed in present or len(slot.squeezed) < DISTINCTIVE:
            continue
        for place, cell in enumerate(cells):
            above, found, below = f"\n{cell.source}\n".partition(f"\n{slot.text.strip()}\n")
            if not found or squeezed(cell.source) in intact:
                continue
            # Code typed into a test is no part of the test, and runs only if it is an answer.
            in_test = cell.slot == slot.index and slot.role is Role.TEST
            first, last = (
                replace(cell, source=text.strip("\n"), slot=None, given=in_test)
                for text in (above, below)
            )
            if cell.slot is not None and cell.slot != slot.index:
                (first if cell.slot < slot.index else last).slot = cell.slot
            cells[place : place + 1] = [first, slot.as_cell(), last]
            notes.append(f"{slot.label} was separated from what had been added to it")
            break
    return cells


def _by_text(cells: list[StudentCell], slots: list[Slot]) -> None:
    given = [slot for slot in slots if slot.role is not Role.ANSWER and slot.squeezed]
    taken = {cell.slot for cell in cells}
    for cell in cells:
        if cell.slot is None:
            text = squeezed(cell.source)
            same = [slot.index for slot in given if slot.squeezed == text]
            cell.slot = next((index for index in same if index not in taken), [*same, None][0])
            taken.add(cell.slot)
    targets = {*slot.targets for slot in slots}
    for slot in given:
        if slot.index in taken:
            continue
        foreign = targets - names(slot.text).defines
        likeness = {
            cell: fuzz.ratio(cell.source, slot.text, score_cutoff=ALIKE)
            for cell in cells
            if cell.slot is None and cell.kind == slot.kind
        }
        for cell in sorted(filter(likeness.get, likeness), key=lambda each: -likeness[each]):
            if cell.kind != "code" or not names(cell.source).defines & foreign:
                cell.slot = slot.index
                break


def added_lines(cell: StudentCell, slot: Slot) -> list[str]:
    original = slot.text.splitlines()
    return [line for line in cell.source.splitlines() if line not in original or not line.strip()]


def added_text(cell: StudentCell, slot: Slot) -> str:
    """What is worth keeping of a student's changes to an instructor's cell: words, and imports."""
    original, new = slot.text.splitlines(), added_lines(cell, slot)
    if slot.role is Role.GIVEN:
        new = [line for line in new if re.match(r"import |from \S+ import [^(]*$", line)]
    elif slot.role is Role.TEXT:  # A line that is nearly the master's is an earlier wording.
        starts = [old for old in original if len(old) >= DISTINCTIVE]
        new = [line.removeprefix(next(filter(line.startswith, starts), "")) for line in new]
        new = [
            line
            for line in new
            if not line.strip()
            or not any(fuzz.ratio(line, old, score_cutoff=ALIKE) for old in original)
        ]
    else:
        new = []
    return "\n".join(new).strip()
