"""`course export`: make the LMS's own sheet into an upload of final grades, and pack feedback."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path

from course_utils.errors import CourseError, quoted
from course_utils.files import replacing_file, write_atomically
from course_utils.grading.lms import roster
from course_utils.grading.lms.grade_column import decimal_mark, grade_column, scale_factor
from course_utils.grading.lms.names import printable
from course_utils.grading.lms.people import Directory, Match
from course_utils.grading.lms.sheets import number_in
from course_utils.grading.lms.vendors import Vendor, read_sheet
from course_utils.grading.model.archive import write_zip
from course_utils.grading.model.assignment import Assignment, load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import Receipt
from course_utils.grading.results.feedback import feedback_path
from course_utils.grading.results.feedback_markdown import feedback_notebook
from course_utils.grading.results.pages import points
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.grading.results.table import GradeRow, Status

FEEDBACK_MARK = b"Feedback packed by course export"
EXCUSED = "EX"
NO_GRADE = ("", "-", "needs grading", "needs marking", "in progress")


@dataclass
class Export:
    system: str
    column: str
    advice: str
    filled: list[str] = field(default_factory=list)
    #: Who got no grade from this export, each with the reason.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    above_maximum: list[str] = field(default_factory=list)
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
    only: Iterable[str] = (),
) -> Export:
    """`only` names the students whose rows and feedback are wanted, if not everyone's are."""
    assignment, sheet = load_assignment(course, name), read_sheet(into)
    if out.is_dir() or (out.exists() and out.samefile(into)):
        raise CourseError(f"--out {out} must be a new file, such as {name}-upload.csv.")
    target = grade_column(sheet, into, name, column)
    factor = scale_factor(target, name, assignment.max_score, scale)
    with course.lock():
        rows = {row.student: row for row in rewrite_results(course, assignment)}
        receipts = roster.receipts(course, name)
        with course.gradebook() as gradebook:
            known = Directory(roster.students_in(gradebook), receipts, told)
            wanted = {roster.find_student(course, gradebook, name, who) for who in only}
        matches = known.match_all(sheet.people)
        handed_in = {student for student, row in rows.items() if row.status is not Status.MISSING}
        if not handed_in:
            raise CourseError(f"No one has handed in {name}: run `course collect` first.")
        if not any(match.student in handed_in for match in matches):
            raise CourseError(
                f"No row of {into} fits a student who handed in {name}: download the sheet of "
                "that assignment, with students' names and ids in it, or add --match."
            )
        result = Export(sheet.system.name, target.title, sheet.system.upload_advice)
        mark, lines, sent = decimal_mark(sheet), [], {}
        recipients = []
        for line, person, match in zip(sheet.rows, sheet.people, matches, strict=True):
            if wanted and match.student not in wanted:
                continue
            row, present = rows.pop(match.student, None), line[target.index]
            grade = _written(row, factor, mark)
            receipt = receipts.get(row.author if row else "", Receipt())
            why = _why_not(match, row, grade, present, overwrite)
            if why := (grade and sheet.why_closed(line, receipt)) or why:
                result.left_out.append((str(person), why + f"; {present} stays" * bool(present)))
            elif row:
                if version := sheet.version(line):
                    sent[person.handle] = [version, grade]
                if number_in(present) != number_in(grade):
                    sheet.grid.put_number(line, target.index, grade)
                if (number_in(grade) or 0) > (number_in(target.maximum) or inf):
                    result.above_maximum.append(str(person))
                result.filled.append(row.student)
                lines.append(line)
                label = _label(sheet.system, receipt, receipts.get(row.student, Receipt()))
                recipients.append((row, label or sheet.system.label_for(person)))
        result.left_out += [
            (student, f"handed in, but fits no row; add --match {quoted(f'LMS_ID={student}')}")
            for student in rows
            if student in (wanted or handed_in)
        ]
        if wanted and not result.filled:
            reasons = "; ".join(f"{who}: {why}" for who, why in result.left_out)
            raise CourseError(f"There is nothing to upload ({printable(reasons)}).")
        upload = sheet.upload(lines, target.index, only_these=bool(wanted))
        archive = out.with_name(f"{out.stem}-feedback.zip")
        _check_replaceable(out, _is_upload)
        _check_replaceable(archive, _is_feedback)
        memory = course.root / ".course" / "exported" / f"{name}.json"
        _check_not_stale(memory, sent, overwrite, into)
        files = _feedback(course, assignment, sheet.system, recipients, result.without_feedback)
        with replacing_file(archive) as staged, staged.open("wb") as file:
            write_zip(file, files, FEEDBACK_MARK, level=1)
        if result.without_feedback == result.filled:
            archive.unlink()
        else:
            result.archive = archive
        write_atomically(out, upload.encode(errors="surrogateescape"))
    return result


def _feedback(
    course: Course,
    assignment: Assignment,
    system: Vendor,
    recipients: list[tuple[GradeRow, str]],
    without: list[str],
) -> Iterator[tuple[str, bytes]]:
    """The zip's files, one in memory at a time. Those who have none are added to `without`."""
    packed = set()  # A group's may be one file.
    for row, label in recipients:
        path = feedback_path(course, assignment, row.student)
        page = f"{assignment.name}-feedback.html", path.read_bytes()
        notebook = partial(feedback_notebook, course, assignment, row)
        if not (file := system.feedback(label, page, notebook)):
            without.append(row.student)
        elif file[0] not in packed:
            packed.add(file[0])
            yield file


def _label(system: Vendor, work: Receipt, own: Receipt) -> str:
    """The name under which feedback reaches a student, if the LMS gave one."""
    if work.group:
        return work.label_in(system.name) if system.names_group_by_member else ""
    return "" if own.group else own.label_in(system.name)


def _check_replaceable(path: Path, is_own_kind: Callable[[Path], bool]) -> None:
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_own_kind(path))):
        raise CourseError(
            f"{path} exists, and is not an earlier export of this kind: give --out a new name."
        )


def _is_upload(path: Path) -> bool:
    """Whether it is an LMS's sheet with nothing in it but one assignment's grades."""
    try:
        sheet = read_sheet(path)
    except CourseError:
        return False
    is_bare = not sheet.identity or len(sheet.grid.header) == len(sheet.identity) + 1
    return is_bare and len(sheet.grade_columns) == 1


def _is_feedback(path: Path) -> bool:
    return path.read_bytes().endswith(FEEDBACK_MARK)  # A zip ends in its comment.


def _check_not_stale(memory: Path, sent: dict[str, list[str]], overwrite: bool, into: Path) -> None:
    """Refuse a changed grade in a row that an earlier upload has outdated, and remember these."""
    if not sent:
        return
    earlier = {}
    with suppress(FileNotFoundError, ValueError):
        earlier = json.loads(memory.read_bytes())
    stale = [
        who
        for who, (version, grade) in sent.items()
        if who in earlier and earlier[who][0] == version and earlier[who][1] != grade
    ]
    if stale and not overwrite:
        raise CourseError(
            f"Other grades for {', '.join(stale)} were exported into this same download of {into}, "
            "so the LMS would skip those rows as stale: download the sheet again, and add "
            "--overwrite. If you never uploaded them, --overwrite is enough."
        )
    write_atomically(memory, json.dumps(earlier | sent))


def _written(row: GradeRow | None, factor: float, mark: str) -> str:
    return points(row.score * factor).replace(".", mark) if row and row.score is not None else ""


def _why_not(match: Match, row: GradeRow | None, grade: str, present: str, overwrite: bool) -> str:
    """Why a cell is left as it is, or nothing."""
    if row is None:
        return f"{match.doubt}; say who with --match" if match.doubt else "no work found"
    if not grade:
        return row.state.replace("_", " ")
    if present.upper() == EXCUSED:
        return "excused"
    if overwrite or present.lower() in NO_GRADE or number_in(present) == number_in(grade):
        return ""
    return f"--overwrite would put {grade}"
