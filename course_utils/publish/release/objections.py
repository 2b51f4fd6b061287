"""What a check before release found, where it is in the master, and whether it was waived."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from nbgrader.preprocessors import IncludeHeaderFooter

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import first_words, grade_id
from course_utils.grading.model.course import Course
from course_utils.publish.notebooks import read_notebook
from course_utils.publish.release.leaks import waivers


@dataclass(frozen=True)
class Objection:
    """`waiver` is the word that waives it: in its cell's metadata, or else in a notebook's."""

    waiver: str
    text: str
    master: Master | None = None  # None for a supporting file.
    cell: int | None = None  # An index into the master's cells, the header's included.
    refuses: bool = True  # Or else it is only advice.


def unwaived(
    objections: Iterable[Objection], assignment: Assignment, course: Course
) -> Iterator[str]:
    """Each objection that stands, as a line for the instructor."""
    for objection in objections:
        master, where = objection.master, assignment.name
        holders = [each.solved for each in ([master] if master else assignment.masters)]
        where += f"/{master.name}.ipynb" if master else f"/{objection.waiver}"
        if master and objection.cell is not None:
            holders = [master.solved.cells[objection.cell]]
            where += f", {_place(master, objection.cell, course)}"
        word = json.dumps(objection.waiver, ensure_ascii=False)
        if not any(objection.waiver in waivers(holder.metadata) for holder in holders):
            yield f"{where}: {objection.text} [waive: {word}]"


def _place(master: Master, index: int, course: Course) -> str:
    """Such as `cell 4 (q1_test)`, counted as in the file that the instructor opens."""
    step = IncludeHeaderFooter(config=course.config)
    header, footer = (
        len(read_notebook(course.root / name).cells) if name and step.enabled else 0
        for name in (step.header, step.footer)
    )
    cell, end = master.solved.cells[index], len(master.solved.cells) - footer
    label = grade_id(cell) or first_words(cell)
    if header <= index < end:
        return f"cell {index - header + 1} ({label})"
    name, first = (step.header, 0) if index < header else (step.footer, end)
    return f"cell {index - first + 1} of {name} ({label})"
