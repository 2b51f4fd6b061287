"""One question's marks: read from nbgrader's own columns, changed within range, written back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nbgrader import api
from sqlalchemy import Select, delete, insert, update
from sqlalchemy.orm import Session

from course_utils.errors import CourseError
from course_utils.grading.gradebook.database import TICKS
from course_utils.grading.gradebook.records import by_cell
from course_utils.grading.gradebook.rubrics import TICKS_OF_GRADE, Item, total
from course_utils.grading.model.questions import Question

MAX_COMMENT = 20_000
NUMBER = re.compile(r"[+-]?(\d{1,6}([.,]\d{0,6})?|[.,]\d{1,6})", re.ASCII)


class Outdated(CourseError):
    """What the marker saw is no longer what is stored."""


@dataclass(frozen=True)
class Mark:
    score: float | None = None
    #: The rubric items that are ticked. None if the rubric was not used.
    items: tuple[int, ...] | None = None
    #: The part of the score that the items do not give.
    adjustment: float = 0.0
    extra: float | None = None
    comment: str = ""
    #: It was given before the answer changed, or is more than the question is worth.
    stale: bool = False

    @property
    def as_given(self) -> Mark:
        """What stays the same when an item's points are changed."""
        return self if self.items is None else replace(self, score=None)

    def rescored(self, items: list[Item]) -> Mark:
        if self.items is None:
            return self
        return replace(self, score=round(total(items, self.items) + self.adjustment, 6))


@dataclass(frozen=True)
class Marked:
    """One student's place in the gradebook for one question."""

    submission: str
    student: str
    grade_id: str
    comment_id: str | None
    auto_score: float | None
    mark: Mark

    @property
    def is_open(self) -> bool:
        return self.mark.stale or (self.mark.score is None and self.auto_score is None)


def read_marks(
    db: Session, assignment: str, question: Question, commented: str, items: list[Item], *only: Any
) -> list[Marked]:
    """`commented` is the cell on which nbgrader keeps the comment. `only` holds conditions."""
    grade, comment = api.Grade, api.Comment

    def on(cell: str, table: Any, *columns: Any) -> Select:
        query = by_cell(assignment, table, table.id, *columns).where(*only)
        return query.where(api.Notebook.name == question.notebook, api.BaseCell.name == cell)

    said = db.execute(on(commented, comment, comment.manual_comment))
    comments = {student: (comment_id, words) for student, _, comment_id, words in said}
    scores = grade.auto_score, grade.manual_score, grade.extra_credit, grade.needs_manual_grade
    query = on(question.name, grade, api.SubmittedAssignment.id, *scores, TICKS.c.item_ids)
    found = []
    for row in db.execute(query.outerjoin(TICKS, TICKS_OF_GRADE)):
        student, _, grade_id, submission, auto, score, extra, needs_mark, ticked = row
        comment_id, words = comments.get(student, (None, ""))
        stale = bool(needs_mark) and (score is not None or auto is not None)
        stale = stale or (score or 0) > question.points
        if ticked is None:
            mark = Mark(score, None, 0.0, extra, words or "", stale)
        else:
            adjustment = round(score - total(items, ticked), 6) + 0.0
            mark = Mark(score, tuple(ticked), adjustment, extra, words or "", stale)
        found.append(Marked(submission, student, grade_id, comment_id, auto, mark))
    return found


def write_mark(db: Session, question: Question, row: Marked, mark: Mark) -> None:
    db.execute(
        update(api.Grade.__table__)
        .filter_by(id=row.grade_id)
        .values(
            manual_score=mark.score,
            extra_credit=mark.extra,
            needs_manual_grade=replace(row, mark=mark).is_open,
        )
    )
    if mark.comment != row.mark.comment:
        comment = update(api.Comment.__table__).filter_by(id=row.comment_id)
        db.execute(comment.values(manual_comment=mark.comment or None))
    place = {"question": question.key, "submission_id": row.submission}
    db.execute(delete(TICKS).filter_by(**place))
    if mark.items is not None:
        db.execute(insert(TICKS).values(**place, item_ids=mark.items, score=mark.score))


def changed(
    row: Marked, change: Mapping[str, Any], question: Question, items: list[Item], most_extra: float
) -> Mark:
    """The mark with only the fields in `change` replaced: items, score, extra, comment, keep."""
    mark = row.mark
    if "items" in change:
        mark = _ticked(mark, change["items"], items, starting_score(question, row))
    if "score" in change:
        score = number(change["score"], "The points", 0, question.points)
        if score is None or mark.items is None:
            mark = replace(mark, score=score, items=None, adjustment=0.0)
        else:
            adjustment = round(score - total(items, mark.items), 6) + 0.0
            mark = replace(mark, score=score, adjustment=adjustment)
    if change.keys() & {"items", "score", "keep"}:
        check_range(mark, question)
        mark = replace(mark, stale=False)
    if "extra" in change:
        mark = replace(mark, extra=number(change["extra"], "Extra credit", 0, most_extra))
    if "comment" in change:
        if row.comment_id is None:
            raise CourseError("nbgrader keeps no comment on this question.")
        mark = replace(mark, comment=text(change["comment"], "A comment", MAX_COMMENT))
    return mark


def starting_score(question: Question, row: Marked) -> float:
    """What ticked items are added to."""
    return 0.0 if question.manual else row.auto_score or 0.0


def _ticked(mark: Mark, ticked: object, items: list[Item], start: float) -> Mark:
    if ticked is None:
        return replace(mark, score=None, items=None, adjustment=0.0)
    offered = [item.id for item in items if not item.removed]
    if not isinstance(ticked, list) or any(each not in offered for each in ticked):
        raise CourseError("An item that you ticked has been removed: tick the items again.")
    chosen = tuple(each for each in offered if each in ticked)
    return replace(mark, items=chosen, adjustment=start).rescored(items)


def check_range(mark: Mark, question: Question) -> None:
    if mark.score is not None and not 0 <= mark.score <= question.points:
        raise CourseError(
            f"That makes {mark.score:g} points, and a score must be from 0 to {question.points:g}."
        )


def number(typed: object, what: str, least: float, most: float) -> float | None:
    """A decimal with a point or a comma; None if nothing was typed."""
    if not (said := text(typed, what, 100)):
        return None
    if not (NUMBER.fullmatch(said) and least <= (value := float(said.replace(",", "."))) <= most):
        raise CourseError(f"{what} must be a number from {least:g} to {most:g}, not “{said}”.")
    return value + 0.0


def text(typed: object, what: str, longest: int) -> str:
    if not isinstance(typed, str) or len(typed) > longest:
        raise CourseError(f"{what} must be text of at most {longest:,} characters.")
    return typed.encode(errors="replace").decode().strip()
