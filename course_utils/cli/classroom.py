"""Commands for the instructor's week, around grading."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from course_utils.cli.common import (
    MOST_LISTED,
    AnyAssignment,
    AssignmentName,
    Matches,
    Student,
    counted,
    explain_all,
    name_all,
    say,
)
from course_utils.errors import command_line
lazy from course_utils.grading.gradebook.groups import read_groups
lazy from course_utils.grading.lms import deadlines
lazy from course_utils.grading.lms.collect import collect as collect_work
lazy from course_utils.grading.lms.export import export as export_grades
lazy from course_utils.grading.lms.groups import import_groups, use_work_of
lazy from course_utils.grading.lms.roster import import_roster, students_in
lazy from course_utils.grading.marking.server import serve
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.grading.results.pages import points
lazy from course_utils.grading.results.status import Progress
lazy from course_utils.grading.results.table import GradeRow

OUTCOMES = {
    "new": "new",
    "newer": "replaced by a later attempt",
    "unchanged": "unchanged",
    "older": "older",
}


def roster(
    sheet: Annotated[Path | None, Argument(help="The LMS's grade sheet, or a class list.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Drop those not on it who never handed in work.")
    ] = False,
    match: Matches = None,
) -> None:
    """Enrol the students on a sheet, so that absent ones show as missing; or list the class."""
    course = open_course()
    if sheet is None:
        with course.gradebook() as gradebook:
            students = students_in(gradebook)
        for student, person in students.items():
            others = " ".join(dict.fromkeys([person.email, *person.ids])).strip()
            say(f"{student:<20} {person.name:<30} {others}".rstrip())
        say(f"{counted(students, 'student')}.")
        return
    change = import_roster(course, sheet, match or (), replace)
    say(f"{counted(change.added, 'student')} added, {len(change.known)} already enrolled.")
    name_all("Rows left out, as no student's", [f'"{row}"' for row in change.left_out])
    name_all("Dropped", change.removed)
    name_all("Not on this sheet, but kept", change.kept)


def collect(
    assignment: AssignmentName,
    download: Annotated[Path, Argument(metavar="WORK", help="A zip, a folder or one notebook.")],
    sheet: Annotated[
        Path | None, Option(help="The LMS's grade sheet: Moodle's has the emails and times.")
    ] = None,
    timezone: Annotated[
        str | None, Option(help="The zone of the LMS's times, if it is not the course's.")
    ] = None,
    match: Matches = None,
) -> None:
    """Sort an LMS's download, or a folder of students' work, into submitted/."""
    result = collect_work(open_course(), assignment, download, sheet, timezone, match or ())
    counts = Counter(result.outcomes.values())
    tally = ", ".join(f"{counts[key]} {text}" for key, text in OUTCOMES.items() if counts[key])
    say(f"{result.system}: {counted(result.outcomes, 'student')} ({tally}).")
    if result.zone:
        say(f"Hand-in times were read as {result.zone}.")
    older = [student for student, outcome in result.outcomes.items() if outcome == "older"]
    name_all("Kept the later attempt that was already here", older)
    name_all("Marked late", result.late)
    name_all(f"Extensions taken from {result.system}", result.extended)
    name_all(f"Due earlier in {result.system}, but held to the class's date", result.due_earlier)
    name_all("Drafts, never submitted, so held for review", result.drafts)
    name_all("No notebook in the latest attempt", result.without_notebook)
    name_all("Not on the roster, so added", result.newcomers)
    explain_all("Not placed", result.unplaced)
    say(f"Next: {command_line('grade', assignment)}", bold=True)


def due(
    assignment: AssignmentName,
    when: Annotated[str, Argument(help='"2027-01-15 23:59", with a time zone after it or not.')],
) -> None:
    """Set an assignment's due date."""
    date, own_dates = deadlines.set_due_date(open_course(), assignment, when)
    say(f"{assignment} is due {date}.")
    explain_all("Extensions now end", own_dates.items())


def extend(
    assignment: AssignmentName,
    student: Student,
    until: Annotated[str, Argument(help='Their own due date, or a length such as "2d" or "12h".')],
) -> None:
    """Give a student an extension, in place of any earlier one."""
    own = deadlines.extend(open_course(), assignment, student, until)
    say(f"For {student}, {assignment} is due {own}.")


def close(
    assignment: AssignmentName,
    solutions: Annotated[bool, Option("--solutions", help="Show the model answers too.")] = False,
) -> None:
    """After the deadline and every extension: put failing inputs and values in the feedback."""
    deadlines.close(open_course(), assignment, solutions)
    shown = "each failing input, the expected value and the message"
    shown += ", with the model answers" * solutions
    say(f"{assignment} is closed. Its feedback shows {shown}.")
    say("Hand the feedback back again, with `course export` or nbgrader's exchange.")


def handed_in(
    assignment: AssignmentName,
    student: Student,
    when: Annotated[str, Argument(help="The time that the LMS shows.")],
) -> None:
    """Record when work was handed in, where the download does not say."""
    time = deadlines.set_hand_in_time(open_course(), assignment, student, when)
    say(f"{student} handed in {assignment} on {time}.")


def mark(
    assignment: AnyAssignment = None,
    port: Annotated[int, Option(min=0, max=65535, help="If it is taken, one nearby.")] = 8890,
    browser: Annotated[bool, Option(help="Open a browser.")] = True,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 serves other computers too.")
    ] = "127.0.0.1",
    url: Annotated[
        str | None, Option(help="The address for assistants' links, behind a proxy.")
    ] = None,
) -> None:
    """Mark written answers with a rubric, and review flagged work, in your browser."""

    def announce(link: str) -> None:
        say(f"Mark at {link} (Ctrl+C to finish)")

    serve(open_course(), assignment, port, browser, announce, host, url)
    say("Marks and comments are in the grade table, feedback and report. Next: course status")


def export(
    assignment: AssignmentName,
    into: Annotated[Path, Option(metavar="LMS_CSV", help="The sheet that you downloaded.")],
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the upload.")],
    column: Annotated[str | None, Option(help="The column's title, if it is not HW.")] = None,
    scale: Annotated[
        bool | None, Option(help="Whether to convert to the sheet's own points possible.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace grades in the sheet.")] = False,
    student: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Only this student's row and feedback. May be repeated."),
    ] = None,
    match: Matches = None,
) -> None:
    """Fill final grades into the LMS's own sheet, and pack the feedback."""
    result = export_grades(
        open_course(), assignment, into, out, column, scale, overwrite, match or (), student or ()
    )
    filled = counted(result.filled, "grade")
    say(f'{out}: {filled} in the {result.system} column "{result.column}".')
    if result.archive:
        say(f"{result.archive}: feedback to upload.")
    name_all("Above the maximum, which the LMS may refuse", result.above_maximum)
    explain_all("Not filled in", result.left_out)
    name_all(
        f"Send by hand from feedback/, as {result.system} cannot take it as a zip",
        result.without_feedback,
    )
    if result.advice:
        say(result.advice, bold=True)


def status(assignment: AnyAssignment = None) -> None:
    """Show who is graded, waiting, unreadable or missing, and the next command to run."""
    course = open_course()
    for name in [assignment] if assignment else course.assignment_names():
        now = Progress(course, name)
        heading = f"{name}, due {now.due}" if now.due else name
        say(heading if now.students else f"{heading}: nothing handed in", bold=True)
        for state, rows in now.students.items():
            students = [row.student for row in rows]
            if len(students) > MOST_LISTED and not assignment:
                students[MOST_LISTED:] = [f"… (`{command_line('status', name)}` lists all)"]
            say(f"  {state.replace('_', ' '):<14}{len(rows):>4}  {', '.join(students)}")
            for row in rows if state in ("needs_review", "unreadable") else ():
                say(f"{'':22}{row.student}: {'; '.join(row.notes)}")
                say(f"{'':24}{' '.join(row.remedies)}")
        if now.report:
            say(f"  Report: {now.report}")
        say(f"  Next: {now.next_step}", fg="cyan")


def groups(
    assignment: AssignmentName,
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE.csv]", help="Columns group,student. Default: list the groups."),
    ] = None,
    use: Annotated[
        list[str] | None,
        Option(metavar="STUDENT", help="Where members' work differs, let this one's count."),
    ] = None,
    match: Matches = None,
) -> None:
    """Say who works together: one submission, marked once, and a grade for each member."""
    course = open_course()
    course.check_assignment(assignment)
    added, changed = import_groups(course, assignment, file, match or ()) if file else ([], [])
    for who in use or ():
        say(f"The work of {use_work_of(course, assignment, who)} counts for their group.")
    with course.gradebook() as gradebook:
        found = read_groups(gradebook.db, assignment)
    for group in () if file or use else found:
        name_all(group.name, group.members)
    members = [student for group in found for student in group.members]
    say(f"{assignment}: {counted(found, 'group')}, with {counted(members, 'student')}.")
    name_all("Not known before, so added", added)
    moves = ((new.student, f"{_result(old)} -> {_result(new)}") for old, new in changed)
    explain_all("Grades that changed", moves)
    say(f"Next: {Progress(course, assignment).next_step}", bold=True)


def _result(row: GradeRow) -> str:
    return points(row.score) or row.state.replace("_", " ")


COMMANDS = [roster, groups, collect, due, extend, handed_in, mark, close, export, status]
