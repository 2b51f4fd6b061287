"""`course similar`."""

from course_utils.cli.classroom import MOST_LISTED, AssignmentName
from course_utils.cli.printing import counted, name_all, say
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.grading.results.similarity.pairs import compare
lazy from course_utils.grading.results.similarity.writing import Cell
lazy from course_utils.publish.release.bank import load_bank


def similar(assignment: AssignmentName) -> None:
    """List pairs of submissions that are worth a look, with the evidence. No grade changes."""
    course = open_course()
    course.check_assignment(assignment)
    bank = [answer for each in load_bank(course.root, assignment).values() for answer in each]
    done = compare(course, assignment, [Cell(answer.source, answer.is_code) for answer in bank])
    say(f"{counted(done.pairs, 'pair')} worth a look; {done.compared} submissions compared.")
    for pair in done.pairs[:MOST_LISTED]:
        kinds = dict.fromkeys(each.what for each in pair.evidence)
        say(f"  {pair.a.student} and {pair.b.student}: {', '.join(kinds)}")
    name_all("Not compared, as no notebook could be read", done.unread)
    say(f"Pairs: {done.table.relative_to(course.root)}")
    say(f"Side by side: {done.page.relative_to(course.root)}")


COMMANDS = [similar]
