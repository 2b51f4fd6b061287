"""When work is due, for the class and for each student, and what feedback may show afterwards.

nbgrader keeps an extension as a length, but one granted until a date must keep that date.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from enum import IntEnum

from nbgrader.api import Assignment, Gradebook, MissingEntry, SubmittedAssignment
from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.database import CLOSED, EXTENSIONS
from course_utils.grading.model.times import in_utc, moment, timestamp_text

LENGTH = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(d|days?|h|hours?)")


class Disclosure(IntEnum):
    GUARDED = 0
    TESTS = 1  # The failing input, the expected value and the message.
    SOLUTIONS = 2  # And the model answers.


def end_of(until: str, due: datetime | None, zone: tzinfo) -> datetime:
    """When an extension ends, in UTC. `until` is a time, or a length that follows the due date."""
    if due and (length := LENGTH.fullmatch(until)):
        step = timedelta(days=1) if length[2][0] == "d" else timedelta(hours=1)
        # On the course's clock, so that 23:59 stays 23:59 when summer time begins.
        return in_utc(due.replace(tzinfo=UTC).astimezone(zone) + float(length[1]) * step)
    return in_utc(moment(until, zone))


def grant(db: Session, submission: SubmittedAssignment, until: str, zone: tzinfo) -> None:
    if not LENGTH.fullmatch(until):
        until = timestamp_text(moment(until, zone))
    submission.extension = _length(submission, until, zone)
    db.flush()
    db.execute(delete(EXTENSIONS).filter_by(submission_id=submission.id))
    row = {"submission_id": submission.id, "until": until, "seconds": _seconds(submission)}
    db.execute(insert(EXTENSIONS).values(row))


def withdraw(db: Session, submission: SubmittedAssignment) -> None:
    submission.extension = None
    db.execute(delete(EXTENSIONS).filter_by(submission_id=submission.id))


def follow_due_date(
    db: Session, submissions: Iterable[SubmittedAssignment], zone: tzinfo
) -> dict[str, str]:
    """Bring nbgrader's lengths up to date, and return what each student was granted."""
    stored = {row.submission_id: row for row in db.execute(select(EXTENSIONS))}
    granted = {}
    for submission in submissions:
        row, due = stored.get(submission.id), submission.assignment.duedate
        if row and row.seconds == _seconds(submission):
            granted[submission.student_id] = row.until
            if due and submission.extension != _length(submission, row.until, zone):
                grant(db, submission, row.until, zone)
        elif due and _seconds(submission) > 0:  # Set in nbgrader itself: keep its date.
            until = timestamp_text(submission.duedate.replace(tzinfo=UTC))
            grant(db, submission, until, zone)
            granted[submission.student_id] = until
    return granted


def _length(submission: SubmittedAssignment, until: str, zone: tzinfo) -> timedelta | None:
    due = submission.assignment.duedate
    return (max(due, end_of(until, due, zone)) - due or None) if due else None


def _seconds(submission: SubmittedAssignment) -> float:
    return (submission.extension or timedelta()).total_seconds()


def due_date(gradebook: Gradebook, assignment: str) -> datetime | None:
    try:
        return gradebook.find_assignment(assignment).duedate
    except MissingEntry:
        return None


def still_running(gradebook: Gradebook, assignment: str, zone: tzinfo) -> dict[str, datetime]:
    """The deadlines that lie ahead, in UTC: the class's under "", and extensions by student."""
    due = due_date(gradebook, assignment)
    query = select(SubmittedAssignment).join(Assignment)
    submissions = gradebook.db.scalars(query.where(Assignment.name == assignment)).all()
    ends = {"": due} if due else {}
    for student, until in follow_due_date(gradebook.db, submissions, zone).items():
        if due or not LENGTH.fullmatch(until):
            ends[student] = end_of(until, due, zone)
    now = in_utc(datetime.now(UTC))
    return {who: end for who, end in ends.items() if end > now}


def record_closed(gradebook: Gradebook, assignment: str, solutions: bool) -> None:
    gradebook.db.execute(delete(CLOSED).where(CLOSED.c.assignment == assignment))
    gradebook.db.execute(insert(CLOSED).values(assignment=assignment, solutions=solutions))
    gradebook.db.commit()


def disclosure(gradebook: Gradebook, assignment: str, zone: tzinfo) -> Disclosure:
    """Time that is granted after closing guards the feedback again, until it has run out."""
    query = select(CLOSED.c.solutions).where(CLOSED.c.assignment == assignment)
    solutions = gradebook.db.scalar(query)
    if solutions is None or still_running(gradebook, assignment, zone):
        return Disclosure.GUARDED
    return Disclosure.SOLUTIONS if solutions else Disclosure.TESTS
