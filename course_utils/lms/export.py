"""`course export`: fill final grades into the LMS's own sheet, and change nothing else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.assignment import load_assignment
from course_utils.grading.course import Course
from course_utils.lms import roster
from course_utils.lms.feedback_archive import write_feedback_archive
from course_utils.lms.formats import PLAIN
from course_utils.lms.grid import number_in
from course_utils.lms.report import refresh_with_report
from course_utils.lms.sheets import GradeColumn, Sheet, read_sheet
from course_utils.lms.summary import state_of
from course_utils.tables import column_key

EXCUSED = "EX"


@dataclass
class Export:
    system: str
    column: str
    filled: list[str] = field(default_factory=list)
    #: Who got no grade from this export, each with the reason.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    archive: Path | None = None
    #: Those with a grade whose feedback the LMS has no way to take back.
    without_feedback: list[str] = field(default_factory=list)


def export(
    course: Course,
    name: str,
    into: Path,
    out: Path,
    column: str | None = None,
    scale: bool | None = None,
    overwrite: bool = False,
    told: Iterable[str] = (),
) -> Export:
    assignment, sheet = load_assignment(course, name), read_sheet(into)
    if out.is_dir() or (out.exists() and out.samefile(into)):
        raise CourseError(f"--out {out} must be a new file, such as {name}-upload.csv.")
    target = _grade_column(sheet, into, name, column)
    factor = _factor(target, name, assignment.max_score, scale)
    with course.lock():
        rows = {row.student: row for row in refresh_with_report(course, assignment)}
        receipts = roster.receipts(course, name)
        with course.gradebook() as gradebook:
            matches = roster.directory(gradebook, receipts, told).match_all(sheet.people)
        if not receipts:
            raise CourseError(f"No one has handed in {name}: run `course collect` first.")
        if not any(match.student in receipts for match in matches):
            raise CourseError(
                f"No row of {into} fits a student who handed in {name}: download the sheet of "
                "that assignment, with students' names and ids in it."
            )
        result, returned = Export(sheet.system.name, target.title), []
        decimal_mark = _decimal_mark(sheet)
        for line, person, match in zip(sheet.rows, sheet.people, matches, strict=True):
            row, present = rows.pop(match.student, None), line[target.index]
            if row is None:
                why = f"{match.doubt}; say who with --match" if match.doubt else "no work found"
            elif row.score is None:
                why = state_of(row).replace("_", " ")
            else:
                grade = (
                    f"{row.score * factor:.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
                )
                is_there = number_in(present) == number_in(grade)
                if is_there or present in ("", "-") or (overwrite and present.upper() != EXCUSED):
                    if not is_there:
                        sheet.grid.put_number(line, target.index, grade)
                    result.filled.append(row.student)
                    returned.append((row, person))
                    continue
                why = "excused" if present.upper() == EXCUSED else f"--overwrite would put {grade}"
            result.left_out.append((str(person), why + f"; {present} stays" * bool(present)))
        result.left_out += [(s, "handed in, but fits no row") for s in rows if s in receipts]
        archive = out.with_name(f"{out.stem}-feedback.zip")
        result.without_feedback = write_feedback_archive(
            archive, course, assignment, sheet.system, returned, receipts
        )
        result.archive = archive if archive.exists() else None
        write_atomically(out, sheet.grid.text().encode(errors="surrogateescape"))
    return result


def _grade_column(sheet: Sheet, path: Path, assignment: str, wanted: str | None) -> GradeColumn:
    columns = sheet.grade_columns
    if sheet.system is PLAIN or not columns:
        raise CourseError(
            f"{path} is no Canvas, Moodle or Brightspace sheet with a column for points: "
            "make the assignment one that is graded in points, and download its sheet."
        )
    if sheet.system.one_assignment_a_sheet:
        return columns[0]
    key = column_key(wanted or assignment)
    found = [
        c for c in columns if key in (column_key(c.title), column_key(sheet.grid.header[c.index]))
    ]
    if not found:
        # "hw1" also finds "Homework 01: Ridge", but not "hw10" or "hw1.2".
        words = [
            re.escape(word.lstrip("0") or "0")
            for word in re.findall(r"\d+|[^\W\d_]+", wanted or assignment)
        ]
        pattern = r"[\W_]*0*".join("(?:hw|homework)" if w.lower() == "hw" else w for w in words)
        found = [c for c in columns if re.search(rf"(?i)\b{pattern}\b(?![.,]\d)", c.title)]
    if len(found) != 1:
        titles = ", ".join(f'"{sheet.grid.header[c.index]}"' for c in found or columns)
        raise CourseError(
            f"Cannot tell which column of {path} is {wanted or assignment}: "
            f"give --column with one of {titles}."
        )
    return found[0]


def _factor(column: GradeColumn, assignment: str, points: float, scale: bool | None) -> float:
    maximum = number_in(column.maximum)
    if scale and not (maximum and points):
        raise CourseError(f'The sheet gives no points possible for "{column.title}": drop --scale.')
    if maximum is not None and abs(maximum - points) > 0.005 and scale is None:
        raise CourseError(
            f'{assignment} is out of {points:g} points, but the sheet\'s "{column.title}" is out '
            f"of {maximum:g}: add --scale to convert the grades, "
            "or --no-scale to enter them as they are."
        )
    return maximum / points if scale and maximum else 1


def _decimal_mark(sheet: Sheet) -> str:
    """A comma if the sheet's own numbers have one. A point is safe in any language."""
    first = min(column.index for column in sheet.grade_columns)
    numbers = [column.maximum for column in sheet.grade_columns]
    numbers += [cell for row in sheet.rows for cell in row.cells[first:]]
    decimals = (text for text in numbers if re.fullmatch(r"\d+[.,](\d\d?|\d{4,})", text))
    return "," if "," in next(decimals, "") else "."
