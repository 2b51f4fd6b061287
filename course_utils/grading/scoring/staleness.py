"""Where each student stands: what was handed in, what is stored, and whether the two agree."""

import sys
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from nbgrader import api
from sqlalchemy import select
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.autograded import has_stamp
from course_utils.grading.gradebook.groups import read_groups
from course_utils.grading.gradebook.records import Record, by_cell, read_records
from course_utils.grading.model import fingerprints
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.course import Course
from course_utils.grading.model.uploads import Uploads, list_uploads
from course_utils.grading.scoring.identities import foreign_ids, known_ids
from course_utils.grading.scoring.sharing import SharedWork, share_work


class StoredGrade(NamedTuple):
    auto_score: float | None
    manual_score: float | None
    extra_credit: float | None
    needs_manual_grade: bool


@dataclass(slots=True)
class StudentState:
    student: str
    name: str = ""
    uploads: Uploads | None = None
    work: str = ""  # The uploads' fingerprint.
    record: Record | None = None
    grades: dict[str, StoredGrade] = field(default_factory=dict)  # By "notebook/grade_id".
    #: Why the stored scores are not those of the work as it is now; empty if they are.
    outdated: str = ""
    ids: set[str] = field(default_factory=set)  # Those that they may draw their numbers for.
    shared: SharedWork | None = None  # If they are in a group.

    @property
    def author(self) -> str:
        """The student under whose id their work is filed, graded and marked."""
        return self.shared.author if self.shared else self.student

    @property
    def unstored_doubts(self) -> list[Cause]:
        """Those that can come and go while the scores stay as they are."""
        gone = [Cause("files_gone")] if self.uploads is None else []
        return gone + foreign_ids(self.record.drawn_for if self.record else [], self.ids)

    def marks_too_high(self, assignment: Assignment) -> list[Cause]:
        """Nothing but a new mark settles these, however they came about."""
        return [
            Cause("mark_too_high", question=q.name, mark=f"{mark:g}", points=f"{q.points:g}")
            for q in assignment.questions
            if q.key in self.grades and (mark := self.grades[q.key].manual_score or 0) > q.points
        ]


def read_states(course: Course, assignment: Assignment, db: Session) -> list[StudentState]:
    people = select(api.Student.id, api.Student.first_name, api.Student.last_name)
    names = {student: " ".join(filter(None, name)) for student, *name in db.execute(people)}
    uploads, records = list_uploads(course, assignment.name), read_records(db, assignment.name)
    grades = _read_grades(db, assignment.name)
    master = fingerprints.of_master(assignment)
    excluded = set(course.coursedir.student_id_exclude.split(","))
    ids, states = known_ids(db), []
    for student in sorted({*names, *uploads} - excluded):
        each = StudentState(student, names.get(student, ""), uploads.get(student))
        each.record, each.grades = records.get(student), grades[student]
        each.ids = {student, *ids[student]}
        if each.uploads:
            each.work = fingerprints.of_work(each.uploads)
            each.outdated = _why_outdated(each, master, course, assignment)
        states.append(each)
    by_id = {each.student: each for each in states}
    for group in read_groups(db, assignment.name):
        share_work(group, by_id)
    return states


def _read_grades(db: Session, assignment: str) -> dict[str, dict[str, StoredGrade]]:
    columns = [getattr(api.Grade, name) for name in StoredGrade._fields]
    shared = cache(StoredGrade)  # A class has few different grades, so each is kept once.
    grades: dict[str, dict[str, StoredGrade]] = defaultdict(dict)
    query = by_cell(assignment, api.Grade, *columns).execution_options(yield_per=1000)
    for student, key, *values in db.execute(query):
        grades[student][sys.intern(key)] = shared(*values)
    return grades


def _why_outdated(each: StudentState, master: str, course: Course, assignment: Assignment) -> str:
    record = each.record
    if record is None:
        return "new"
    if record.work != each.work:
        return "submission changed"
    if record.master != master:
        return "master changed"
    if record.unscored:
        return ""
    stored = {key: grade.auto_score for key, grade in each.grades.items()}
    folder = course.folder("autograded", each.student, assignment.name)
    intact = stored == record.auto_scores and has_stamp(folder, assignment, record.stamp)
    return "" if intact else "results were overwritten"
