"""Apply nbgrader's due dates, extensions and late plugin to the scores as they stand now.

Stock nbgrader does this once, while autograding. Doing it whenever grades are read lets a later
mark, due date or extension count without a regrade.
"""

import logging
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import batched
from pathlib import Path

from nbgrader import api
from nbgrader.api import Grade, SubmittedAssignment, SubmittedNotebook
from nbgrader.plugins import BasePlugin
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc
from sqlalchemy import func, select
from sqlalchemy.orm import selectinload
from traitlets import Float

from course_utils.grading.gradebook.due_dates import DueDates
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import TIMESTAMP, Receipt
from course_utils.grading.scoring.sharing import SharedWork

MINUTE, DAY = 60, 86400


class PercentPerDay(BasePlugin):
    """An nbgrader late plugin: each day begun costs a share of the score."""

    percent = Float(10, min=0, max=100, help="Lost for each day begun.").tag(config=True)
    grace_minutes = Float(0, min=0, help="Work no later than this is on time.").tag(config=True)

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float:
        days = math.ceil(max(0, total_seconds_late - self.grace_minutes * MINUTE) / DAY)
        return score * min(1, days * self.percent / 100)


@dataclass(frozen=True)
class Lateness:
    note: str = ""
    #: Why the penalty is not known, and so the score is not final.
    doubt: Cause | None = None
    penalty: float = 0.0


class LateRule:
    """The course's late plugin, held to nbgrader's bounds on a penalty."""

    def __init__(self, course: Course) -> None:
        self._plugin = AssignLatePenalties(config=course.config).plugin_class(config=course.config)
        self._plugin.log = logging.getLogger(__name__)
        self._zone = course.zone

    def seconds_late(self, handed_in: datetime, due: datetime) -> float:
        """A rule by the day counts on the course's clock, where a day may have 23 or 25 hours."""
        seconds = max(0, (handed_in - due).total_seconds())
        if not isinstance(self._plugin, PercentPerDay) or seconds < DAY / 2:
            return seconds
        handed_in, due = (t.replace(tzinfo=UTC).astimezone(self._zone) for t in (handed_in, due))
        return (handed_in - due).total_seconds()  # Within one zone, Python subtracts clock times.

    def penalty(self, student: str, score: float, seconds_late: float) -> float | None:
        if seconds_late <= 0:
            return None
        penalty = self._plugin.late_submission_penalty(student, score, seconds_late)
        return None if penalty is None else max(0, min(penalty, score))

    def is_on(self, student: str = "") -> bool:
        return bool(self.penalty(student, 100, 365 * DAY))

    def is_flat(self, student: str) -> bool:
        """Whether it makes no difference how late the work is."""
        return self.penalty(student, 100, 1) == self.penalty(student, 100, 365 * DAY)


def settle_lateness(
    course: Course, dates: DueDates, shared: Mapping[str, SharedWork]
) -> dict[str, Lateness]:
    """Bring every hand-in time and late penalty in the gradebook up to date.

    A group's work counts from its first copy, and has the longest extension of any member.
    """
    dates.settle()
    extensions = {each.student_id: each.extension or timedelta() for each in dates.extended()}
    rule, found = LateRule(course), {}
    for submission, notebooks in _with_scores(dates):
        student = submission.student_id
        work = shared.get(student)
        copies, members = (work.copies, work.group.members) if work else ([student], [student])
        folders = [course.folder("submitted", each, dates.assignment) for each in copies]
        late = Lateness()
        if folders := [folder for folder in folders if folder.is_dir()]:
            folder = min(folders, key=_order_of_arrival) if folders[1:] else folders[0]
            extension = max(extensions.get(each, timedelta()) for each in members)
            seconds, late = _assess(submission, folder, extension, rule)
            for notebook, score in notebooks:
                notebook.late_submission_penalty = rule.penalty(student, score, seconds)
        penalty = sum(each.late_submission_penalty or 0.0 for each, _ in notebooks)
        found[student] = replace(late, penalty=penalty or 0.0)
    dates.db.commit()
    return found


def _with_scores(
    dates: DueDates,
) -> Iterator[tuple[SubmittedAssignment, list[tuple[SubmittedNotebook, float]]]]:
    """Each submission with its notebooks' scores. A few are loaded at a time, as each is large."""
    ids = select(SubmittedAssignment.id).join(api.Assignment)
    ids = ids.where(api.Assignment.name == dates.assignment)
    totals = select(Grade.notebook_id, func.sum(Grade.score)).join(SubmittedNotebook)
    totals = totals.where(SubmittedNotebook.assignment_id.in_(ids)).group_by(Grade.notebook_id)
    scores = dict(dates.db.execute(totals).all())
    for few in batched(dates.db.scalars(ids).all(), 500, strict=False):
        query = select(SubmittedAssignment).where(SubmittedAssignment.id.in_(few))
        for each in dates.db.scalars(query.options(selectinload(SubmittedAssignment.notebooks))):
            yield each, [(copy, scores[copy.id]) for copy in each.notebooks if copy.id in scores]


def _order_of_arrival(folder: Path) -> tuple[bool, datetime, bool]:
    receipt = Receipt.of(folder)
    is_unusable = bool(receipt.damaged or receipt.draft)
    return is_unusable, _handed_in(folder) or datetime.max, receipt.late is not False


def _assess(
    submission: SubmittedAssignment, folder: Path, extension: timedelta, rule: LateRule
) -> tuple[float, Lateness]:
    """How many seconds late to count the work, and what to say about it."""
    student, due = submission.student_id, submission.assignment.duedate
    submission.timestamp = _handed_in(folder)
    receipt = Receipt.of(folder)
    if receipt.damaged:
        return 0, Lateness(doubt=Cause("damaged_receipt"))
    if receipt.draft:
        return 0, Lateness(doubt=Cause("draft", system=receipt.system))
    if submission.timestamp and due:
        seconds = rule.seconds_late(submission.timestamp, due + extension)
        return seconds, Lateness(f"{duration(seconds)} late" if seconds else "")
    if receipt.late:
        note = f"marked late by {receipt.system}"
        if not rule.is_on(student) or (rule.is_flat(student) and not extension):
            return 1, Lateness(note)
        code = "late_without_time" if due else "late_without_due_date"
        return 0, Lateness(doubt=Cause(code, system=receipt.system))
    if receipt.late is None and due and rule.is_on(student):
        if receipt.key or (folder / TIMESTAMP).exists():
            return 0, Lateness(doubt=Cause("no_hand_in_time"))
        return 0, Lateness("no hand-in time, so no late penalty")
    return 0, Lateness()


def _handed_in(folder: Path) -> datetime | None:
    try:
        return parse_utc((folder / TIMESTAMP).read_text(encoding="utf-8-sig").strip())
    except OSError, ValueError, OverflowError:
        return None


def duration(seconds: float) -> str:
    """A length of time, rounded up to the minute: "1 d 2 h 5 min"."""
    hours, minutes = divmod(math.ceil(seconds / MINUTE), 60)
    parts = zip((*divmod(hours, 24), minutes), ("d", "h", "min"), strict=True)
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)
