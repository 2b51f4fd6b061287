"""Rubric items, and which of them each student earned. The score itself stays nbgrader's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields

from nbgrader import api
from sqlalchemy import and_, select
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.database import ITEMS, TICKS
from course_utils.grading.gradebook.records import CELL_KEY, by_cell

#: Joins a grade to its ticks, which hold only while the score is the one that they were saved with.
TICKS_OF_GRADE = and_(
    TICKS.c.submission_id == api.SubmittedAssignment.id,
    TICKS.c.question == CELL_KEY,
    TICKS.c.score == api.Grade.manual_score,
)


@dataclass(frozen=True)
class Item:
    words: str  # Markdown.
    points: float
    #: The heading of the items that together earn at most `cap`, as in "any three of these".
    pool: str = ""
    cap: float | None = None
    #: The digest of the mark scheme that it came from; empty if a marker added it.
    scheme: str = ""
    removed: bool = False
    id: int = 0


@dataclass(frozen=True)
class ItemResult:
    words: str
    points: float
    ticked: bool

    @property
    def is_mistake(self) -> bool:
        """Points that were missed, or taken off."""
        return self.points < 0 or not self.ticked


def read_items(db: Session, assignment: str) -> dict[str, list[Item]]:
    """By "notebook/grade_id", removed ones too."""
    found = defaultdict(list)
    query = select(ITEMS).where(ITEMS.c.assignment == assignment).order_by(ITEMS.c.id)
    for row in db.execute(query):
        found[row.question].append(Item(**{f.name: getattr(row, f.name) for f in fields(Item)}))
    return found


def total(items: Iterable[Item], ticked: Collection[int]) -> float:
    pools: dict[tuple[str, float | None], float] = defaultdict(float)
    for item in items:
        if item.id in ticked and not item.removed:
            pools[item.pool, item.cap] += item.points
    return round(sum(got if cap is None else min(got, cap) for (_, cap), got in pools.items()), 6)


def item_results(db: Session, assignment: str) -> dict[str, dict[str, list[ItemResult]]]:
    """The items earned and missed, by student and then by "notebook/grade_id".

    A mark that was typed, or has since been changed in Formgrader, has none.
    """
    items = read_items(db, assignment)
    query = by_cell(assignment, api.Grade, TICKS.c.item_ids).join(TICKS, TICKS_OF_GRADE)
    found: dict[str, dict[str, list[ItemResult]]] = defaultdict(dict)
    for student, question, ticked in db.execute(query) if items else ():
        found[student][question] = _results([i for i in items[question] if not i.removed], ticked)
    return found


def _results(items: list[Item], ticked: list[int]) -> list[ItemResult]:
    # Beside a mark scheme, a marker's own item is an alternative that nobody was expected to meet.
    expected = [item for item in items if item.scheme] or items
    results, counted = [], []
    for item in items:
        if item.id in ticked:
            counted.append(item.id)  # Past the cap of its pool, an item adds nothing.
            added = total(items, counted) - total(items, counted[:-1])
            results.append(ItemResult(item.words, round(added, 6), True))
        elif item in expected and total(items, [*ticked, item.id]) > total(items, ticked):
            results.append(ItemResult(item.words, item.points, False))
    return results
