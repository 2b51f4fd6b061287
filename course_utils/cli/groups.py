"""`course groups`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from course_utils.cli.classroom import AssignmentName, Matches
from course_utils.cli.printing import counted, explain_all, name_all, say
lazy from course_utils.grading.gradebook.groups import read_groups
lazy from course_utils.grading.lms.groups import import_groups, use_work_of
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.grading.results.pages import points
lazy from course_utils.grading.results.report import state_of
lazy from course_utils.grading.results.status import progress
lazy from course_utils.grading.results.table import GradeRow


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
    change = import_groups(course, assignment, file, match or ()) if file else None
    for who in use or ():
        say(f"The work of {use_work_of(course, assignment, who)} counts for their group.")
    with course.gradebook() as gradebook:
        found = read_groups(gradebook.db, assignment)
    for group in () if file or use else found:
        name_all(group.name, group.members)
    members = [student for group in found for student in group.members]
    say(f"{assignment}: {counted(found, 'group')}, with {counted(members, 'student')}.")
    if change:
        name_all("Not known before, so added", change.added)
        moves = ((new.student, f"{_stand(old)} -> {_stand(new)}") for old, new in change.changed)
        explain_all("Grades that changed", moves)
    say(f"Next: {progress(course, assignment).next_step}", bold=True)


def _stand(row: GradeRow) -> str:
    return points(row.score) or state_of(row).replace("_", " ")


COMMANDS = [groups]
