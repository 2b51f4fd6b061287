"""Who changed what. It also tells a request that is sent again from a new one."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Row, insert, select, update
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.database import HISTORY
from course_utils.grading.gradebook.rubrics import Item
from course_utils.grading.marking.marks import Mark

MARK, UNDO = "mark", "undo"


@dataclass(frozen=True)
class Request:
    """One thing that a marker asked for. It is carried out whole, and at most once."""

    id: str
    marker: str
    assignment: str
    action: str

    def log(
        self, db: Session, question: str, before: Mark | Item, after: Mark | Item, **where: str
    ) -> None:
        who = {"request": self.id, "marker": self.marker, "action": self.action}
        what = {"question": question, "before": asdict(before), "after": asdict(after), **where}
        db.execute(
            insert(HISTORY).values(time=time.time(), assignment=self.assignment, **who, **what)
        )

    def take_back_last(self, db: Session) -> Sequence[Row]:
        """The entries of this marker's last request that stands, which now counts as undone."""
        last = db.scalar(
            select(HISTORY.c.request)
            .filter_by(marker=self.marker, assignment=self.assignment, undone=False)
            .where(HISTORY.c.action != UNDO)
            .order_by(HISTORY.c.id.desc())
            .limit(1)
        )
        db.execute(update(HISTORY).filter_by(request=last).values(undone=True))
        return db.execute(select(HISTORY).filter_by(request=last).order_by(HISTORY.c.id)).all()


def latest(db: Session, limit: int, **where: str) -> Sequence[Row]:
    query = select(HISTORY).filter_by(**where).order_by(HISTORY.c.id.desc())
    return db.execute(query.limit(limit)).all()


def as_mark(stored: dict[str, Any]) -> Mark:
    items = stored["items"]
    return Mark(**{**stored, "items": None if items is None else tuple(items)})
