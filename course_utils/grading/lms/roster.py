"""The class list, which is the student table of nbgrader's gradebook."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook, Student
from sqlalchemy import delete, insert, select

from course_utils.errors import CourseError
from course_utils.grading.gradebook.database import ENROLMENTS
from course_utils.grading.lms.names import printable
from course_utils.grading.lms.people import Directory, Person, without_zeros
from course_utils.grading.lms.vendors import read_sheet
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import Receipt
from course_utils.grading.results.rewriting import rewrite_if_graded


@dataclass
class RosterChange:
    added: list[str]
    known: list[str]
    #: Students in the course but not on the sheet.
    kept: list[str]
    removed: list[str]
    #: The rows that were taken for no student.
    left_out: list[str]


def students_in(gradebook: Gradebook) -> dict[str, Person]:
    ids = {row.student_id: tuple(row.ids) for row in gradebook.db.execute(select(ENROLMENTS))}
    columns = Student.first_name, Student.last_name, Student.email, Student.lms_user_id
    rows = gradebook.db.execute(select(Student.id, *columns).order_by(Student.id))
    return {
        student: Person(first or "", last or "", email or "", key or "", ids.get(student, ()))
        for student, first, last, email, key in rows
    }


def has_roster(course: Course, gradebook: Gradebook) -> bool:
    """Whether students were enrolled, here or in nbgrader, other than by work or a group."""
    if gradebook.db.execute(select(ENROLMENTS).where(ENROLMENTS.c.on_roster)).first():
        return True
    with_folders = {*course.students_with_folders(name) for name in course.assignment_names()}
    admitted = set(gradebook.db.scalars(select(ENROLMENTS.c.student_id)))
    return bool(students_in(gradebook).keys() - with_folders - admitted)


def receipts(course: Course, assignment: str) -> dict[str, Receipt]:
    return {s: Receipt.of(folder) for s, folder in course.submitted_folders(assignment).items()}


def find_student(course: Course, gradebook: Gradebook, assignment: str, who: str) -> str:
    """The student with this id, email or name."""
    known = Directory(students_in(gradebook), receipts(course, assignment))
    if who in known.students:
        return who
    (match,) = known.match_all([Person(last_name=who, ids=(who,))])
    if not match.student:
        problem = match.doubt or "is not in this course"
        raise CourseError(f'"{who}" {problem}: give an id that `course roster` lists.')
    return match.student


def enrol(gradebook: Gradebook, people: Mapping[str, Person], *, roster: bool) -> None:
    """Add students, and fill in what was not known of others; a roster also replaces it."""
    stored = {student.id: student for student in gradebook.db.query(Student)}
    holders = {person.key: id_ for id_, person in people.items() if person.key}
    for student in stored.values():
        if holders.get(student.lms_user_id, student.id) != student.id:
            student.lms_user_id = None
    for id_, person in people.items():
        student = stored.get(id_) or Student(id=id_)
        gradebook.db.add(student)
        if person.name and (roster or not (student.first_name or student.last_name)):
            student.first_name = _inert(person.first_name)
            student.last_name = _inert(person.last_name)
        if person.email and (roster or not student.email):
            student.email = _inert(person.email)
        if person.key and (roster or not student.lms_user_id):
            student.lms_user_id = _inert(person.key)
    _remember_ids(gradebook, people, roster)
    gradebook.db.commit()


def _remember_ids(gradebook: Gradebook, people: Mapping[str, Person], roster: bool) -> None:
    """nbgrader has room for one id, but a file may be named by any. Each belongs to one student."""
    given = {s: set(p.ids if roster or p.name else ()) for s, p in people.items()}
    uses = Counter(id_ for ids in given.values() for id_ in ids)
    stored = {row.student_id: row for row in gradebook.db.execute(select(ENROLMENTS))}
    rows = []
    for student in stored.keys() | given.keys():
        old = stored.get(student)
        ids = {id_ for id_ in (old.ids if old else ()) if not uses[id_]}
        ids |= {id_ for id_ in given.get(student, ()) if uses[id_] == 1}
        others = sorted(id_ for id_ in ids if without_zeros(id_) != without_zeros(student))
        on_roster = bool(old and old.on_roster) or (roster and student in given)
        rows.append({"student_id": student, "ids": others, "on_roster": on_roster})
    if rows:
        gradebook.db.execute(delete(ENROLMENTS))
        gradebook.db.execute(insert(ENROLMENTS), rows)


def _inert(text: str) -> str:
    """nbgrader puts these fields into pages and spreadsheets as they are."""
    return re.sub(r'[<>"]', "", printable(text)).lstrip("=+-@ ")[:128]


def import_roster(
    course: Course, path: Path, told: Iterable[str] = (), replace: bool = False
) -> RosterChange:
    """Enrol everyone on a sheet. `replace` drops the others, unless they have handed in work."""
    sheet = read_sheet(path)
    people = list(dict.fromkeys(sheet.people))
    _check_listing(path, people)
    with course.lock(), course.gradebook() as gradebook:
        with_work = {*course.submitted_folders(name) for name in course.assignment_names()}
        known = Directory(students_in(gradebook), dict.fromkeys(with_work, Receipt()), told)
        matched = list(zip(people, known.admit(people, known.match_all(people)), strict=True))
        if doubts := [f"{person}: {match.doubt}" for person, match in matched if match.doubt]:
            raise CourseError(
                f"Cannot tell who is who in {path} ({'; '.join(doubts)}): "
                "add --match LMS_ID=STUDENT for each."
            )
        added = {match.student: person for person, match in matched if match.is_new}
        old = {match.student: person for person, match in matched if not match.is_new}
        enrol(gradebook, old | added, roster=True)
        others = sorted(known.students.keys() - old.keys())
        idle = (student for student in others if student not in with_work)
        removed = [s for s in idle if replace and not gradebook.find_student(s).submissions]
        for student in removed:
            gradebook.remove_student(student)
    for name in course.assignment_names():
        rewrite_if_graded(course, name)
    kept = sorted(set(others) - set(removed))
    return RosterChange(list(added), list(old), kept, removed, sheet.left_out)


def _check_listing(path: Path, people: list[Person]) -> None:
    seen = set()
    for person in people:
        if re.search("[\udc80-\udcff]", person.name + person.email + "".join(person.ids)):
            raise CourseError(f"{path} is not UTF-8 text: save it again as 'CSV UTF-8'.")
        if person.is_anonymous:
            raise CourseError(
                f"{path} has numbers but no names, as under blind marking: "
                "use a class list, or the sheet of another assignment."
            )
        if re.fullmatch(r"\d[.,]?\d*E\+\d+", person.handle):
            raise CourseError(
                f"A spreadsheet has rounded the id {person.handle} in {path}: "
                "use the LMS's own file."
            )
        if person.handle in seen:
            raise CourseError(f"{path} has two different rows for {person.handle}: remove one.")
        seen.add(person.handle)
