"""`course collect`: from an LMS download to submitted/<student>/<assignment>/."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from uuid import uuid4

from course_utils.errors import CourseError
from course_utils.grading.course import Course
from course_utils.grading.lateness import TIMESTAMP
from course_utils.lms import archive, roster
from course_utils.lms.attempts import Receipt, file_attempt, set_aside
from course_utils.lms.deadlines import course_zone, timestamp_text
from course_utils.lms.downloads import Attempt, sort_download
from course_utils.lms.formats import PLAIN, Format
from course_utils.lms.identify import Owner, identify
from course_utils.lms.report import refresh_if_graded
from course_utils.lms.sheets import read_sheet
from course_utils.lms.times import moment
from course_utils.lms.unpacking import Unpacked


@dataclass
class Collection:
    """What a download held, and what became of it."""

    system: str
    #: For each student: new, newer, older or unchanged.
    outcomes: dict[str, str] = field(default_factory=dict)
    #: File names, each with the reason.
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    without_notebook: list[str] = field(default_factory=list)
    #: Those added to a course that already had students.
    newcomers: list[str] = field(default_factory=list)
    #: The zone in which the LMS's times were read, if it gave any.
    zone: str = ""


def collect(
    course: Course,
    assignment: str,
    path: Path,
    sheet: Path | None = None,
    timezone: str | None = None,
    told: Iterable[str] = (),
) -> Collection:
    course.check_assignment(assignment)
    zone, listing = course_zone(course, timezone), read_sheet(sheet) if sheet else None
    own_files = {file.name for file in course.folder("source", ".", assignment).rglob("*")}
    with archive.opened(path) as entries, course.lock(), course.gradebook() as gradebook:
        download = sort_download(
            entries, assignment, own_files, {*course.assignment_names()} - {assignment}
        )
        before = roster.receipts(course, assignment)
        known = roster.directory(gradebook, before, told)
        result = Collection(download.format.name, unplaced=download.unplaced)
        work, owners = defaultdict(list), {}
        for attempt, owner in zip(
            download.attempts, identify(download, known, listing), strict=True
        ):
            if why := _why_not(download.format, attempt, owner):
                result.unplaced += [(upload.entry.name, why) for upload in attempt.uploads]
            else:
                work[owner.student].append(attempt)
                owners[owner.student] = owner
        if not work:
            example = " ({}: {})".format(*result.unplaced[0]) if result.unplaced else ""
            raise CourseError(
                f"Nothing in {path} can be placed{example}: give the LMS's download, "
                "or a folder of notebooks named by student."
            )
        # Everything is unpacked before anything is moved, so a damaged download changes nothing.
        submitted = course.root / course.coursedir.submitted_directory
        stage = submitted / f".partial-{uuid4().hex}"
        try:
            staged = _stage(stage, path, download.format, work, owners, zone, result)
            roster.enrol(gradebook, {s: owner.person for s, owner in owners.items()}, correct=False)
            _withdraw_reassigned(course, assignment, before, owners)
            for student, folders in staged.items():
                _file(student, folders, course.folder("submitted", student, assignment), result)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
    refresh_if_graded(course, assignment)
    if known.students:
        result.newcomers = [student for student, owner in owners.items() if owner.is_new]
    return result


def _why_not(system: Format, attempt: Attempt, owner: Owner) -> str:
    if owner.doubt:
        handle = owner.person.handle.rpartition(" ")[2]
        return f"{owner.doubt}; add --sheet, or --match {handle}=STUDENT"
    if system is PLAIN and owner.is_new:
        names = [upload.parts[-1].lower() for upload in attempt.uploads]
        if not any(name.endswith((".ipynb", ".zip")) for name in names):
            return "it is no notebook, and is not named after a student on the roster"
    return ""


def _stage(
    stage: Path,
    path: Path,
    system: Format,
    work: dict[str, list[Attempt]],
    owners: dict[str, Owner],
    zone: tzinfo,
    result: Collection,
) -> dict[str, list[Path]]:
    """Unpack each student's attempts, oldest first."""
    staged = defaultdict(list)
    room, files = archive.allowance(path), archive.MAX_FILES
    for student, attempts in work.items():
        for number, attempt in enumerate(sorted(attempts, key=lambda a: a.time or datetime.min)):
            time = attempt.time.replace(tzinfo=zone) if attempt.time else None
            if time:
                result.zone = time.tzname() or ""
            elif system is PLAIN:
                time = _own_timestamp(attempt)
            unpacked = Unpacked(stage / student / str(number))
            unpacked.add(attempt.uploads)
            room, files = room - unpacked.size, files - unpacked.count
            if min(room, files) < 0:
                raise archive.too_large(path)
            result.unplaced += unpacked.unplaced
            if time:
                (unpacked.folder / TIMESTAMP).write_text(timestamp_text(time))
            Receipt(
                system=system.name,
                key="" if system.key_is_id else owners[student].person.key,
                labels=unpacked.labels,
                digest=unpacked.digest,
                serial=max((upload.serial for upload in attempt.uploads), default=0),
                time=time.replace(tzinfo=None).isoformat() if time else "",
                saved=max((u.entry.saved.isoformat() for u in attempt.uploads), default=""),
                late=attempt.late,
            ).save(unpacked.folder)
            staged[student].append(unpacked.folder)
    return staged


def _own_timestamp(attempt: Attempt) -> datetime | None:
    """Take nbgrader's record of the time out of a student's folder."""
    for upload in attempt.uploads:
        if upload.parts == (TIMESTAMP,) and not upload.entry.refusal:
            try:
                time = moment(upload.entry.read()[:100].decode("utf-8-sig", "replace"), UTC)
            except CourseError:
                return None
            attempt.uploads.remove(upload)
            return time
    return None


def _withdraw_reassigned(
    course: Course, assignment: str, before: dict[str, Receipt], owners: dict[str, Owner]
) -> None:
    """Work that --match gives to another student stops counting for the first."""
    now = {owner.person.key: student for student, owner in owners.items() if owner.person.key}
    for student, receipt in before.items():
        if now.get(receipt.key, student) != student:
            folder = course.folder("submitted", student, assignment)
            set_aside(folder, folder)


def _file(student: str, attempts: list[Path], folder: Path, result: Collection) -> None:
    outcomes = [file_attempt(attempt, folder) for attempt in attempts]
    result.outcomes[student] = next((o for o in ("new", "newer") if o in outcomes), outcomes[-1])
    if Receipt.of(folder).late:
        result.late.append(student)
    if not any(file.suffix.lower() == ".ipynb" for file in folder.rglob("*")):
        result.without_notebook.append(student)
