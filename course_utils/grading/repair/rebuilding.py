"""Build the notebook that is run: the master's cells in the master's order, and the student's."""

from copy import deepcopy
from dataclasses import dataclass

from nbformat import NotebookNode, from_dict

from course_utils.grading.assignment import Master
from course_utils.grading.code import meaning, names
from course_utils.grading.course import to_run
from course_utils.grading.repair.matching import NO_METADATA
from course_utils.grading.repair.reading import Typed
from course_utils.grading.repair.slots import Role, Slot
from course_utils.grading.repair.work import Work

MAX_DEPTH = 50


@dataclass
class Rebuilt:
    notebook: NotebookNode
    notes: list[str]
    doubts: list[str]
    #: By question, a doubt that matters only if the question loses points.
    doubts_if_failed: dict[str, str]
    #: Written answers that are blank, but may have been typed elsewhere. A marker should look.
    unsure: set[str]


@dataclass(eq=False)
class Placed:
    typed: Typed
    slot: Slot | None
    question: str


def rebuild(work: Work, master: Master) -> Rebuilt:
    notes = list(work.notes)
    order = [cell.slot for cell in work.cells if cell.slot is not None]
    if order != sorted(order):
        notes.append("cells were put back in the master's order")
    placed = _in_masters_order(work, notes)
    placed = _after_what_they_need(placed, work, notes)
    cells = to_run([_notebook_cell(each, master) for each in placed])
    for number, cell in enumerate(cells):
        cell.id = f"graded-{number}"
    metadata = deepcopy(master.blank.metadata)
    notebook = NotebookNode(cells=cells, metadata=metadata, nbformat=4, nbformat_minor=5)
    unsure = _unsure(work)
    notes += [f"{name} is blank, but there is other text to look at" for name in sorted(unsure)]
    return Rebuilt(notebook, notes, work.doubts, _second_versions(placed), unsure)


def _in_masters_order(work: Work, notes: list[str]) -> list[Placed]:
    """Each cell of the student's own stays under the cell that it was under."""
    under = {above: run for above, run, _ in work.gaps()}
    first = work.slots[0].question if work.slots else ""
    placed = [Placed(cell, None, first) for cell in under.get(-1, [])]
    for slot in work.slots:
        cell = Typed(slot.kind, slot.text)
        for found in work.claims(slot):
            cell = found if slot.role in (Role.ANSWER, Role.FREE) else cell
        if slot.role is Role.ANSWER and not work.claims(slot) and NO_METADATA not in notes:
            notes.append(f"the answer cell {slot.label} was missing")
        placed.append(Placed(cell, slot, slot.question))
        placed += [Placed(each, None, slot.question) for each in under.get(slot.index, [])]
    return placed


def _after_what_they_need(placed: list[Placed], work: Work, notes: list[str]) -> list[Placed]:
    """Bring forward a student's cell if an answer or a test needs a name that only it defines."""
    ordered: list[Placed] = []
    waiting = list(placed)
    defined: set[str] = set()
    position = {cell: number for number, cell in enumerate(work.cells)}
    code = [each for each in placed if each.typed.kind == "code"]
    defines = {each: _defines(each) for each in code}
    movable = [each for each in code if each.slot is None or each.slot.role is Role.ANSWER]

    def may_serve(donor: Placed, user: Placed, name: str) -> bool:
        if donor.slot is None:
            return True
        if user.slot and user.slot.role is Role.TEST:  # Two answers were merged into one cell.
            return name not in donor.slot.targets
        return position.get(donor.typed, 0) < position.get(user.typed, 0)

    def place(each: Placed, needs: frozenset[str], depth: int) -> None:
        for name in sorted(needs) if depth < MAX_DEPTH else []:
            donors = (d for d in movable if name not in defined and name in defines[d])
            donor = next((d for d in donors if d is not each and may_serve(d, each, name)), None)
            if donor:
                movable.remove(donor)
                if donor.slot is None:
                    waiting.remove(donor)
                # An answer also keeps its own place.
                early = Placed(donor.typed, None, each.question)
                defines[early] = defines[donor]
                place(early, names(donor.typed.source).needs, depth + 1)
                notes.append(f"the cell that defines {name} was run before the cell that needs it")
        ordered.append(each)
        defined.update(defines.get(each, ()))

    while waiting:
        each = waiting.pop(0)
        if each in movable:
            movable.remove(each)
        place(each, _needs(each), 0)
    return ordered


def _defines(each: Placed) -> frozenset[str]:
    found = names(each.typed.source).defines
    if each.slot and each.slot.role is Role.ANSWER and each.slot.is_untouched(each.typed.source):
        return found - each.slot.targets
    return found


def _needs(each: Placed) -> frozenset[str]:
    if each.slot and each.slot.role is Role.TEST:
        return each.slot.targets
    is_students = each.slot is None or each.slot.role is Role.ANSWER
    return (
        names(each.typed.source).needs if is_students and each.typed.kind == "code" else frozenset()
    )


def _second_versions(placed: list[Placed]) -> dict[str, str]:
    doubts = {}
    own = [each for each in placed if each.slot is None and each.typed.kind == "code"]
    for answer in placed:
        if not answer.slot or answer.slot.role is not Role.ANSWER:
            continue
        asked = answer.slot.targets & _defines(answer)
        for other in own:
            found = names(other.typed.source)
            nearby = found.defines - found.needs if other.question == answer.question else set()
            twice = asked & (found.functions | nearby)
            if twice and meaning(other.typed.source) != meaning(answer.typed.source):
                doubts[answer.slot.grade_id] = f"{min(twice)} is defined in more than one cell"
    return doubts


def _unsure(work: Work) -> set[str]:
    places = {above for above, run, _ in work.gaps() if any(cell.is_prose() for cell in run)}
    # Text under a task answers that task, and text at the very top is most likely a header.
    loose = {above for above in places if above < 0 or not _is_task(work.slots[above])}
    return {
        slot.grade_id
        for slot in work.unanswered()
        if slot.kind != "code" and (loose - {-1} if work.claims(slot) else loose)
    }


def _is_task(slot: Slot) -> bool:
    return slot.role is Role.TEXT and slot.grade_id == slot.question


def _notebook_cell(each: Placed, master: Master) -> NotebookNode:
    typed, slot = each.typed, each.slot
    if slot is None:
        cell = NotebookNode(cell_type=typed.kind, metadata=NotebookNode())
    else:
        cell = from_dict(master.blank.cells[slot.index])
    if slot is None or slot.role in (Role.ANSWER, Role.FREE):
        cell.source = typed.source
        cell.pop("attachments", None)  # A model answer's pictures.
    if slot is None or slot.role is Role.ANSWER:
        cell.metadata.answers = each.question
        if typed.kind != "code" and typed.attachments:
            cell.attachments = typed.attachments
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    return cell
