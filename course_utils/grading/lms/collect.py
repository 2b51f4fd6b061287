"""`course collect`: from an LMS download to submitted/<student>/<assignment>/."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.errors import CourseError, quoted
from course_utils.grading.gradebook.due_dates import DueDates
from course_utils.grading.gradebook.groups import read_groups
from course_utils.grading.lms import roster
from course_utils.grading.lms.attempts import file_attempt, set_aside
from course_utils.grading.lms.deadlines import honour_extensions
from course_utils.grading.lms.downloads import Attempt, Expected
from course_utils.grading.lms.identify import identify
from course_utils.grading.lms.names import printable
from course_utils.grading.lms.people import Directory
from course_utils.grading.lms.unpacking import staging
from course_utils.grading.lms.vendors import Vendor, read_sheet, sort_download
from course_utils.grading.lms.wrong_assignment import check_assignment_of
from course_utils.grading.model import archive
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import Receipt, update_unplaced
from course_utils.grading.model.times import time_zone
from course_utils.grading.results.rewriting import rewrite_if_graded


@dataclass
class Collection:
    """What a download held, and what became of it."""

    system: str
    #: For each student: new, newer, older or unchanged.
    outcomes: dict[str, str] = field(default_factory=dict)
    #: File names, each with the reason.
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    extended: list[str] = field(default_factory=list)
    due_earlier: list[str] = field(default_factory=list)
    drafts: list[str] = field(default_factory=list)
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
    zone = time_zone(timezone) if timezone else course.zone
    listing = read_sheet(sheet) if sheet else None
    own_files = {file.name for file in course.folder("source", ".", assignment).rglob("*")}
    expected = Expected(assignment, own_files, {*course.assignment_names()} - {assignment})
    with archive.opened(path) as entries, course.lock(), course.gradebook() as gradebook:
        vendor, download = sort_download(entries, expected)
        mistaken = check_assignment_of(course, assignment, path, download.attempts)
        before = {s: r for s, r in roster.receipts(course, assignment).items() if s not in mistaken}
        known = Directory(roster.students_in(gradebook), before, told)
        result = Collection(vendor.name, unplaced=download.unplaced)
        groups = read_groups(gradebook.db, assignment)
        attempts = identify(vendor, download.attempts, known, listing, groups)
        has_roster, work = roster.has_roster(course, gradebook), []
        has_names = has_roster or any(person.name for person in known.students.values())
        for attempt in attempts:
            if why := _why_not(vendor, attempt, has_roster, has_names):
                result.unplaced += [(upload.entry.name, why) for upload in attempt.uploads]
            else:
                work.append(attempt)
        candidates = {attempt.key: attempt.match.candidates for attempt in attempts}
        if not work:
            update_unplaced(course, assignment, {k: v for k, v in candidates.items() if v})
            raise _nothing_placed(path, result.unplaced)
        owners = {attempt.match.student: attempt for attempt in work}
        stage = course.root / course.coursedir.submitted_directory / ".collecting"
        with staging(stage, path, work) as unpacked:
            staged = defaultdict(list)
            for files in unpacked:
                key = "" if vendor.key_is_id else files.attempt.person.key
                files.save_receipt(vendor.name, key, zone)
                staged[files.attempt.match.student].append(files.folder)
                result.unplaced += files.unplaced
            people = {each.match.student: each.person for each in work if not each.group}
            roster.enrol(gradebook, people, roster=False)
            _withdraw_reassigned(course, assignment, before, owners)
            update_unplaced(course, assignment, candidates)
            for student, folders in staged.items():
                folder = course.folder("submitted", student, assignment)
                if student in mistaken:
                    set_aside(folder, folder)
                _file(student, folders, folder, result)
        ends = {a.match.student: a.extended_to.replace(tzinfo=zone) for a in work if a.extended_to}
        if ends:
            result.extended = honour_extensions(DueDates(course, gradebook, assignment), ends)
    result.due_earlier = [attempt.match.student for attempt in work if attempt.due_earlier]
    if time := next((a.time for a in download.attempts if a.time and not a.time.tzinfo), None):
        result.zone = time.replace(tzinfo=zone).tzname() or ""
    rewrite_if_graded(course, assignment)
    if known.students:
        result.newcomers = [student for student, owner in owners.items() if owner.match.is_new]
    return result


def _why_not(vendor: Vendor, attempt: Attempt, has_roster: bool, has_names: bool) -> str:
    person, match = attempt.person, attempt.match
    told = quoted(f"{person.key.rpartition(' ')[2] or person.handle}=STUDENT")
    options = "--sheet, or " * vendor.one_assignment_a_sheet + f"--match {told}"
    if match.doubt:
        return match.doubt if attempt.group else f"{match.doubt}; add {options}"
    if not match.is_new:
        return ""
    if attempt.no_newcomer:
        return attempt.no_newcomer
    if person.is_anonymous and has_names:
        return f"blind marking hides whose it is; reveal identities in the LMS, or add {options}"
    if has_roster and not attempt.on_sheet:
        return f"{person} {vendor.stranger}; enrol them with `course roster`, or add {options}"
    return ""


def _nothing_placed(path: Path, unplaced: list[tuple[str, str]]) -> CourseError:
    reasons = "".join(f"\n  {printable(name)}: {printable(why)}" for name, why in unplaced)
    return CourseError(
        f"Nothing in {path} can be placed. It must be the LMS's download, "
        f"or a folder of notebooks named by student.{reasons}"
    )


def _withdraw_reassigned(
    course: Course, assignment: str, before: dict[str, Receipt], owners: dict[str, Attempt]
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
    receipt = Receipt.of(folder)
    if receipt.late:
        result.late.append(student)
    if receipt.draft:
        result.drafts.append(student)
    if not any(file.suffix.lower() == ".ipynb" for file in folder.rglob("*")):
        result.without_notebook.append(student)
