"""Rewrite the grade table, the feedback and the class report, all from the gradebook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader.api import Gradebook

from course_utils.files import write_atomically
from course_utils.grading.model.assignment import Assignment, load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.results.feedback import update_feedback
from course_utils.grading.results.pages import points
from course_utils.grading.results.report import write_report
from course_utils.grading.results.table import GradeRow, read_table

SCORES = ("auto_score", "manual_score", "late_penalty", "score", "max_score")
#: A spreadsheet may start a new cell at any of these separators, depending on its language.
FORMULA = re.compile(r'(^|[,;\t\r\n])(?=[\s"]*[=+\-@])')


def rewrite_results(course: Course, assignment: Assignment) -> list[GradeRow]:
    """No code is run, and only the pages that have changed are written."""
    with course.lock():
        rows = read_table(course, assignment)
        for row in rows:
            update_feedback(course, assignment, row)
        header = ["student", "status", *SCORES, "notes"]
        write_csv(course.table_path(assignment.name), header, map(_fields, rows))
        write_report(course, assignment, rows)
    return rows


def rewrite_if_graded(course: Course, name: str) -> list[GradeRow]:
    """After a change of work, dates or roster, leave no stale table behind."""
    is_graded = course.table_path(name).exists()
    return rewrite_results(course, load_assignment(course, name)) if is_graded else []


@contextmanager
def changing(course: Course, assignment: str) -> Iterator[Gradebook]:
    """The gradebook; afterwards, the change is stored and carried to all the results."""
    course.check_assignment(assignment)
    with course.lock():
        with course.gradebook() as gradebook:
            yield gradebook
            gradebook.db.commit()
        rewrite_if_graded(course, assignment)


def as_text(field: str) -> str:
    """`field`, with an apostrophe wherever a spreadsheet would see the start of a formula."""
    return FORMULA.sub(r"\1'", field)


def write_csv(path: Path, header: list[str], rows: Iterable[list[str]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    write_atomically(path, text.getvalue())


def _fields(row: GradeRow) -> list[str]:
    scores = [points(getattr(row, column), digits=4) for column in SCORES]
    return [as_text(row.student), row.status, *scores, as_text("; ".join(row.notes))]
