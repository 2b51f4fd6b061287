"""`course groups`: say who works with whom, and whose file counts where members' differ."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from course_utils.csv_files import column_key
from course_utils.errors import CourseError
from course_utils.grading.gradebook.due_dates import DueDates
from course_utils.grading.gradebook.groups import choose_work, write_groups
from course_utils.grading.lms import roster
from course_utils.grading.lms.names import printable
from course_utils.grading.lms.people import Directory, Person
from course_utils.grading.lms.vendors import read_sheet
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import Receipt
from course_utils.grading.results.rewriting import changing, rewrite_if_graded
from course_utils.grading.results.table import GradeRow
from course_utils.grading.scoring.staleness import read_states

GROUP = "group groupname team teamname gruppe groupe grupo gruppo groep"
LONGEST_NAME = 128


def import_groups(
    course: Course, assignment: str, path: Path, told: Iterable[str] = ()
) -> tuple[list[str], list[tuple[GradeRow, GradeRow]]]:
    """Replace the assignment's groups. Whoever the file leaves out works alone.

    Return the students who are new, and the old and new row of each whose score or work changed.
    """
    course.check_assignment(assignment)
    listed = _read(path)
    with course.lock():
        before = {row.student: row for row in rewrite_if_graded(course, assignment)}
        with course.gradebook() as gradebook:
            receipts = roster.receipts(course, assignment)
            known = Directory(roster.students_in(gradebook), receipts, told)
            group_of, new = _identify(listed, known, roster.has_roster(course, gradebook), path)
            dates = DueDates(course, gradebook, assignment)
            graded = {each.student_id for each in dates.submissions() if each.notebooks}
            heirs = _heirs(group_of, receipts, graded)
            roster.enrol(gradebook, new, roster=False)
            for leaver, heir in heirs.items():
                _hand_over(course, dates, leaver, heir)
            write_groups(gradebook.db, assignment, group_of)
            gradebook.db.commit()
        changed = [
            (old, row)
            for row in rewrite_if_graded(course, assignment)
            if (old := before.get(row.student)) and old.results
            if (heirs.get(old.author, old.author), old.score) != (row.author, row.score)
        ]
    return list(new), changed


def use_work_of(course: Course, assignment: str, who: str) -> str:
    """Let this member's work count for their group, until another member hands in anew."""
    loaded = load_assignment(course, assignment)
    with changing(course, assignment) as gradebook:
        student = roster.find_student(course, gradebook, assignment, who)
        states = read_states(course, loaded, gradebook.db)
        shared = next((each.shared for each in states if each.student == student), None)
        if shared is None:
            raise CourseError(f"{student} is in no group for {assignment}: check the id.")
        if student not in shared.handed_in:
            others = " or ".join(shared.handed_in) or "a member, once one has"
            raise CourseError(f"{student} has not handed in {assignment}: name {others}.")
        choose_work(gradebook.db, assignment, student, list(shared.handed_in.values()))
    return student


def _read(path: Path) -> list[tuple[Person, str]]:
    sheet = read_sheet(path)
    if (column := sheet.grid.column(GROUP)) is None:
        raise CourseError(f"{path} has no column called group: give it the columns group,student.")
    spelt: dict[str, str] = {}
    listed = []
    for person, row in zip(sheet.people, sheet.rows, strict=True):
        name = " ".join(row[column].split())
        if name != printable(name) or len(name) > LONGEST_NAME:
            raise CourseError(
                f"A group's name in {path} is not UTF-8 text of up to {LONGEST_NAME} characters: "
                "shorten it, or save the file again as 'CSV UTF-8'."
            )
        if name:
            key = column_key(name) or name
            first = spelt.setdefault(key, name)
            # A download spells "Team 1.1" and "Team 11" alike.
            if _letters(first) != _letters(name):
                raise CourseError(f'"{first}" and "{name}" in {path} are too alike: rename one.')
            listed.append((person, first))
    return list(dict.fromkeys(listed))


def _letters(name: str) -> str:
    return name.casefold().replace(" ", "")


def _identify(
    listed: list[tuple[Person, str]], known: Directory, has_roster: bool, path: Path
) -> tuple[dict[str, str], dict[str, Person]]:
    """Each student's group, and the students who are new."""
    people = list(dict.fromkeys(person for person, _ in listed))
    found = [known.match_all([person])[0] for person in people]
    matches = dict(zip(people, known.admit(people, found), strict=True))
    if unknown := [
        f"{person} {match.doubt or 'is not on the roster'}"
        for person, match in matches.items()
        if match.doubt or (match.is_new and has_roster)
    ]:
        raise CourseError(
            f"Cannot tell who is meant in {path} ({printable('; '.join(unknown))}): use the ids "
            "that `course roster` lists, or add --match. No group has changed."
        )
    group_of: dict[str, str] = {}
    for person, name in listed:
        student = matches[person].student
        if group_of.setdefault(student, name) != name:
            raise CourseError(
                f'{student} is in both "{group_of[student]}" and "{name}" in {path}: '
                "remove one of the rows. No group has changed."
            )
    return group_of, {match.student: person for person, match in matches.items() if match.is_new}


def _heirs(
    group_of: dict[str, str], receipts: dict[str, Receipt], graded: set[str]
) -> dict[str, str]:
    """Work that came under a group's name stays with the group, though its holder leaves."""
    free: dict[str, list[str]] = defaultdict(list)
    for student, name in sorted(group_of.items()):
        free[column_key(name)] += [student] * (student not in receipts and student not in graded)
    heirs = {}
    for student, receipt in receipts.items():
        key = column_key(receipt.group)
        if key and key in free and column_key(group_of.get(student, "")) != key:
            if not free[key]:
                raise CourseError(
                    f'{student} holds the work of "{receipt.group}", and everyone who is left in '
                    "it has other work: give that group a new name in the file, and this work "
                    f"goes with {student}. No group has changed."
                )
            heirs[student] = free[key].pop(0)
    return heirs


def _hand_over(course: Course, dates: DueDates, leaver: str, heir: str) -> None:
    """File the work and its marks under another id. Each student keeps their own extension."""
    work, empty = dates.submission_of(leaver), dates.submission_of(heir)
    granted = dates.settle()
    dates.withdraw(work)
    dates.withdraw(empty)
    dates.db.delete(empty)
    dates.db.flush()
    work.student = dates.gradebook.find_student(heir)
    for student in granted.keys() & {leaver, heir}:
        dates.grant(student, granted[student])
    for step in "submitted", "autograded":
        old, new = (course.folder(step, each, dates.assignment) for each in (leaver, heir))
        if old.is_dir():
            new.parent.mkdir(parents=True, exist_ok=True)
            old.rename(new)
    dates.db.commit()
