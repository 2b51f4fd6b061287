"""Build the notebook that is run: the master's cells in the master's order, and the student's."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from textwrap import indent

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.course import to_run
from course_utils.grading.model.safe_html import RASTER
from course_utils.grading.model.uploads import shown
from course_utils.grading.repair.ordering import Placed, put_in_order
from course_utils.grading.repair.reading import StudentCell, showing
from course_utils.grading.repair.redefined import redefined
from course_utils.grading.repair.slots import Role, Slot, Work
from course_utils.grading.repair.stray_answers import Remark, stray_answers
from course_utils.kernels import Ending, ending

QUOTED = "*The answer cell is blank. This is from elsewhere in the notebook:*"
LISTED = "*The answer cell is blank. These files were handed in too:*"
MAX_QUOTED, MAX_LISTED = 10_000, 10  # Characters, and files.
SHOWS_A_PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|<img\b[^<>]*>")


@dataclass
class Rebuilt:
    notebook: NotebookNode
    notes: list[str]
    doubts: list[Cause]
    #: By question, a doubt that matters only if the question loses points.
    doubts_if_failed: dict[str, Cause]
    #: Answers marked by hand that are blank, but may be elsewhere. A marker should look.
    unsure: set[str]


def rebuild(work: Work, master: Master, other_files: Sequence[str] = ()) -> Rebuilt:
    notes = list(work.notes)
    placed = put_in_order(work, notes)
    stray = stray_answers(work)
    quoted = _with_quotes(placed, stray, other_files[:MAX_LISTED])
    cells = to_run([_notebook_cell(each, master) for each in quoted])
    for number, cell in enumerate(cells):
        cell.id = f"graded-{number}"
    metadata = deepcopy(master.blank.metadata)
    notebook = NotebookNode(cells=cells, metadata=metadata, nbformat=4, nbformat_minor=5)
    unsure = {slot.grade_id for slot, remarks in stray.items() if remarks or other_files}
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


def _with_quotes(
    placed: list[Placed], stray: dict[Slot, list[Remark]], files: Sequence[str]
) -> Iterator[Placed]:
    """A marker sees one question at a time, and never what was typed into a restored cell."""
    for each in placed:
        yield each
        if each.slot not in stray:
            continue
        own = {p.typed for p in placed if p.slot is None and p.question == each.question}
        seen = {cell.source.strip() for cell in own}
        unseen = [r for r in stray[each.slot] if r.cell not in own and r.text not in seen]
        yield from (Placed(cell, None, each.question) for cell in _quotes(unseen, files))


def _quotes(remarks: list[Remark], files: Sequence[str]) -> Iterator[StudentCell]:
    """Words as they were typed, so that no markup hides any, and pictures as pictures."""
    if remarks:
        words = "\n".join(dict.fromkeys(SHOWS_A_PICTURE.sub("", each.text) for each in remarks))
        yield StudentCell("markdown", f"{QUOTED}\n\n{indent(words[:MAX_QUOTED], '    ')}")
    for each in remarks:
        if pictures := "\n\n".join(SHOWS_A_PICTURE.findall(each.text)):
            yield StudentCell("markdown", pictures, attachments=each.cell.attachments)
    if files:
        names = indent("\n".join(map(shown, files)), "    ")
        photos = (showing(name) for name in files if RASTER.fullmatch(name))
        yield StudentCell("markdown", "\n\n".join([LISTED, names, *photos]))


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
