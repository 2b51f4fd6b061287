"""When work is due, for the class and for each student, and what feedback may show afterwards.

nbgrader keeps an extension as a length, but one granted until a date must keep that date.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import IntEnum

from nbgrader.api import Assignment, Gradebook, MissingEntry, Student, SubmittedAssignment
from sqlalchemy import ColumnElement, delete, insert, select

from course_utils.grading.gradebook.database import CLOSED, EXTENSIONS
from course_utils.grading.model.course import Course
from course_utils.grading.model.times import in_utc, moment, timestamp_text

LENGTH = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(d|days?|h|hours?)")


class Disclosure(IntEnum):
    GUARDED = 0
    TESTS = 1  # The failing input, the expected value and the message.
    SOLUTIONS = 2  # And the model answers.


class DueDates:
    """One assignment's, in an open gradebook. Times are in UTC, and the caller commits."""

    def __init__(self, course: Course, gradebook: Gradebook, assignment: str) -> None:
        self.gradebook, self.db = gradebook, gradebook.db
        self.assignment, self.zone = assignment, course.zone

    @property
    def due(self) -> datetime | None:
        return self.db.scalar(select(Assignment.duedate).filter_by(name=self.assignment))

    def submissions(self, *conditions: ColumnElement[bool]) -> Sequence[SubmittedAssignment]:
        query = select(SubmittedAssignment).join(Assignment).where(*conditions)
        return self.db.scalars(query.where(Assignment.name == self.assignment)).all()

    def extended(self) -> Sequence[SubmittedAssignment]:
        """Those that have an extension, or were granted one that gains no time."""
        granted = SubmittedAssignment.id.in_(select(EXTENSIONS.c.submission_id))
        return self.submissions(granted | SubmittedAssignment.extension.is_not(None))

    def submission_of(self, student: str) -> SubmittedAssignment:
        """nbgrader keeps an extension on the submission, so one granted in advance needs a row."""
        try:
            return self.gradebook.find_submission(self.assignment, student)
        except MissingEntry:
            work = self.db.scalar(select(Assignment).filter_by(name=self.assignment))
            work = work or self.gradebook.add_assignment(self.assignment)
            owner = self.db.get(Student, student) or Student(id=student)
            self.db.add(submission := SubmittedAssignment(student=owner, assignment=work))
            self.db.flush()
            return submission

    def end_of(self, until: str) -> datetime:
        """When an extension ends. `until` is a time, or a length that follows the due date."""
        if (length := LENGTH.fullmatch(until)) and (due := self.due):
            step = timedelta(days=1) if length[2][0] == "d" else timedelta(hours=1)
            # On the course's clock, so that 23:59 stays 23:59 when summer time begins.
            return in_utc(due.replace(tzinfo=UTC).astimezone(self.zone) + float(length[1]) * step)
        return in_utc(moment(until, self.zone))

    def grant(self, student: str, until: str) -> timedelta | None:
        """Replace a student's extension, and return the time that they gain by it."""
        if not LENGTH.fullmatch(until):
            until = timestamp_text(moment(until, self.zone))
        self.withdraw(submission := self.submission_of(student))
        submission.extension = self._length(until)
        row = {"submission_id": submission.id, "until": until, "seconds": _seconds(submission)}
        self.db.execute(insert(EXTENSIONS).values(row))
        return submission.extension

    def withdraw(self, submission: SubmittedAssignment) -> None:
        submission.extension = None
        self.db.execute(delete(EXTENSIONS).filter_by(submission_id=submission.id))

    def settle(self) -> dict[str, str]:
        """Bring nbgrader's lengths up to date, and return what each student was granted."""
        stored = {row.submission_id: row for row in self.db.execute(select(EXTENSIONS))}
        due, granted = self.due, {}
        for submission in self.extended():
            row, student = stored.get(submission.id), submission.student_id
            if row and row.seconds == _seconds(submission):
                granted[student] = row.until
                if due and submission.extension != self._length(row.until):
                    self.grant(student, row.until)
            elif due and _seconds(submission) > 0:  # Set in nbgrader itself: keep its date.
                granted[student] = timestamp_text(submission.duedate.replace(tzinfo=UTC))
                self.grant(student, granted[student])
        return granted

    def still_running(self) -> dict[str, datetime]:
        """The deadlines that lie ahead: the class's under "", and extensions by student."""
        ends = {"": due} if (due := self.due) else {}
        for student, until in self.settle().items():
            if due or not LENGTH.fullmatch(until):
                ends[student] = self.end_of(until)
        now = in_utc(datetime.now(UTC))
        return {who: end for who, end in ends.items() if end > now}

    def close(self, solutions: bool) -> None:
        self.db.execute(delete(CLOSED).filter_by(assignment=self.assignment))
        self.db.execute(insert(CLOSED).values(assignment=self.assignment, solutions=solutions))

    def disclosure(self) -> Disclosure:
        """Time that is granted after closing guards the feedback again, until it has run out."""
        solutions = self.db.scalar(select(CLOSED.c.solutions).filter_by(assignment=self.assignment))
        if solutions is None or self.still_running():
            return Disclosure.GUARDED
        return Disclosure.SOLUTIONS if solutions else Disclosure.TESTS

    def _length(self, until: str) -> timedelta | None:
        return (max(due, self.end_of(until)) - due or None) if (due := self.due) else None


def _seconds(submission: SubmittedAssignment) -> float:
    return (submission.extension or timedelta()).total_seconds()
