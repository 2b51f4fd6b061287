"""Build the notebook that is run: the master's cells in the master's order, and the student's."""

import keyword
import re
from copy import deepcopy
from dataclasses import dataclass

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.code import names
from course_utils.grading.model.course import to_run
from course_utils.grading.repair.matching import added_lines
from course_utils.grading.repair.ordering import Placed, put_in_order
from course_utils.grading.repair.redefined import redefined
from course_utils.grading.repair.slots import Role, Slot, Work
from course_utils.kernels import Ending, ending

FOUR_WORDS = re.compile(r"(\b[^\W\d_]+[,.;:]? ){4}")
NAME = rf"\b(?!(?:{'|'.join(keyword.kwlist)})\b)[^\W\d_]+\b"
#: Code has no two names side by side, so such a line is a comment or part of a string.
NOT_CODE = re.compile(rf"#|{NAME} {NAME}")


@dataclass
class Rebuilt:
    notebook: NotebookNode
    notes: list[str]
    doubts: list[Cause]
    #: By question, a doubt that matters only if the question loses points.
    doubts_if_failed: dict[str, Cause]
    #: Written answers that are blank, but may have been typed elsewhere. A marker should look.
    unsure: set[str]


def rebuild(work: Work, master: Master, has_other_files: bool) -> Rebuilt:
    notes = list(work.notes)
    placed = put_in_order(work, notes)
    cells = to_run([_notebook_cell(each, master) for each in placed])
    for number, cell in enumerate(cells):
        cell.id = f"graded-{number}"
    metadata = deepcopy(master.blank.metadata)
    notebook = NotebookNode(cells=cells, metadata=metadata, nbformat=4, nbformat_minor=5)
    unsure = _unsure(work, has_other_files)
    notes += [f"{name} is blank, but there is other work to look at" for name in sorted(unsure)]
    return Rebuilt(notebook, notes, list(work.doubts), redefined(placed), unsure)


def with_given_cells(executed: NotebookNode, master: Master) -> NotebookNode | None:
    """The notebook to run again if a given cell failed as edited, say with the student's path."""
    cells = []
    for cell in executed.cells:
        edited = cell.metadata.get("edited_from")
        if edited is not None and ending(cell) not in (Ending.OK, Ending.NOT_RUN):
            given = master.blank.cells[edited].source
            cells.append(new_code_cell(given, id=f"{cell.id}-given"))
        cells.append(cell)
    return NotebookNode(executed, cells=cells) if len(cells) > len(executed.cells) else None


def _unsure(work: Work, has_other_files: bool) -> set[str]:
    places = {above for above, run, _ in work.gaps() if any(cell.is_prose() for cell in run)}
    # Text under a task answers that task.
    loose = any(above < 0 or not _is_task(work.slots[above]) for above in places)
    return {
        slot.grade_id
        for slot in work.unanswered()
        if slot.kind != "code" and (loose or has_other_files or _has_words_in_code(work, slot))
    }


def _has_words_in_code(work: Work, slot: Slot) -> bool:
    """A written answer may be a comment or a string, beside its cell or in the answer above."""
    near = [cell.source for cell in work.near(slot)]
    lines = "\n".join(near).splitlines()
    for above in [each for each in work.slots[: slot.index] if each.role is Role.ANSWER][-1:]:
        cells = work.claims(above) if above.kind == "code" else []
        lines += [line for cell in cells for line in added_lines(cell, above)]
    is_prose = (FOUR_WORDS.search(line[:300]) and NOT_CODE.search(line[:300]) for line in lines)
    return not all(names(source).defines for source in near) or any(is_prose)


def _is_task(slot: Slot) -> bool:
    return slot.role is Role.TEXT and slot.grade_id == slot.question


def _notebook_cell(each: Placed, master: Master) -> NotebookNode:
    typed, slot = each.typed, each.slot
    if slot is None:
        cell = NotebookNode(cell_type=typed.kind, metadata=NotebookNode())
    else:
        cell = from_dict(master.blank.cells[slot.index])
    if slot and slot.role is Role.FREE and typed.source != slot.text:
        cell.metadata.edited_from = slot.index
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
