"""One question across the class, as it is now in the gradebook, and every change to it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from functools import cached_property
from typing import Any

from nbgrader.api import Grade, SubmittedAssignment
from nbgrader.utils import is_solution, is_task
from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.orm import Session

from course_utils.errors import CourseError, command_line
from course_utils.grading.gradebook.database import ITEMS, RECORDS
from course_utils.grading.gradebook.records import by_cell, from_stored, submissions
from course_utils.grading.gradebook.rubrics import Item, read_items
from course_utils.grading.marking import marks
from course_utils.grading.marking.answers import Answers, AnswerSummary, ranks
from course_utils.grading.marking.history import Request, as_mark, latest
from course_utils.grading.marking.marks import Mark, Marked, Outdated
from course_utils.grading.marking.schemes import read_scheme
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.questions import Question

MAX_ITEMS, MAX_WORDS = 50, 1000


@dataclass(frozen=True, eq=False)
class Pile:
    """Students who have the same answer and the same mark, and so are marked at once."""

    answer: AnswerSummary
    rows: list[Marked]

    @property
    def first(self) -> Marked:
        return self.rows[0]

    @property
    def version(self) -> str:
        """Of all that a marker relies on. A save must name the version that was seen."""
        members = [row.submission for row in self.rows]
        given = astuple(self.first.mark.as_given)
        return digest(self.answer.digest, self.first.auto_score, given, members)


class Marking:
    """Good for one transaction, and for one change, before which the write lock must be held."""

    def __init__(
        self, db: Session, answers: Answers, question: Question, partners: Container[str] = ()
    ) -> None:
        self.db, self.answers, self.question, self._partners = db, answers, question, partners
        self.assignment = answers.assignment
        self.scheme = read_scheme(question.rubric, question.points)
        self._cells = self.assignment.master_of(question).blank.cells
        self._place = {"assignment": self.assignment.name, "question": question.key}

    @cached_property
    def items(self) -> list[Item]:
        return read_items(self.db, self.assignment.name)[self.question.key]

    @cached_property
    def rows(self) -> list[Marked]:
        return self._read()

    def _read(self, *only: Any) -> list[Marked]:
        name, cell = self.assignment.name, self._commented_cell()
        rows = marks.read_marks(self.db, name, self.question, cell, self.items, *only)
        return sorted(rows, key=lambda row: row.submission)  # Random, and so blind.

    @cached_property
    def piles(self) -> list[Pile]:
        return self._piled(self.rows)

    def _piled(self, rows: list[Marked]) -> list[Pile]:
        piles: dict[object, Pile] = {}
        for row in rows:
            answer = self.answers.of(row.student, self.question)
            if answer and row.student not in self._partners:
                likeness = answer.digest, row.auto_score, row.mark
                key = likeness if self._can_share(answer) else row.submission
                piles.setdefault(key, Pile(answer, [])).rows.append(row)
        return list(piles.values())

    def in_order(self) -> list[Pile]:
        rank = ranks(frozenset(pile.answer.text for pile in self.piles))
        return sorted(self.piles, key=lambda pile: rank[pile.answer.text])

    def left_to_mark(self) -> Counter[str]:
        """How many of these students still need a mark on each question, by its key."""
        students = {row.student for pile in self.piles for row in pile.rows}
        left = self.db.execute(by_cell(self.assignment.name, Grade).where(Grade.needs_manual_grade))
        return Counter(key for student, key in left if student in students)

    def _pile_to_save(self, submission: object) -> Pile | None:
        """Without reading the marks of the whole class."""
        query = submissions(self.assignment.name).add_columns(SubmittedAssignment.id)
        digests = {each: self._answer_digest(student) for student, each in self.db.execute(query)}
        wanted = digests.get(str(submission))
        alike = SubmittedAssignment.id.in_([each for each in digests if digests[each] == wanted])
        return pile_of(submission, self._piled(self._read(alike)))

    def is_current(self, row: Marked) -> bool:
        """Whether the notebook is the one that the gradebook knows. Not so during its regrade."""
        stored = self.db.scalar(select(RECORDS.c.record).filter_by(submission_id=row.submission))
        answer = self.answers.of(row.student, self.question)
        return bool(stored and answer and from_stored(stored).stamp == answer.stamp)

    def follows_scheme(self) -> bool:
        return {i.scheme for i in self.items if i.scheme} == {i.scheme for i in self.scheme.items}

    def adopt_scheme(self) -> None:
        """The master's items are taken until marking begins. From then on the page's own count."""
        if not self.follows_scheme() and not latest(self.db, 1, **self._place):
            self.db.execute(delete(ITEMS).filter_by(**self._place))
            for item in self.scheme.items:
                self._insert(item)

    def save(
        self, request: Request, submission: object, version: object, change: Mapping[str, Any]
    ) -> int:
        """Return how many students' marks were changed."""
        pile = self._pile_to_save(submission)
        if pile is None or pile.version != version:
            raise Outdated("This answer or its mark has changed since you opened it.")
        most_extra = self.question.points or self.assignment.max_score
        mark = marks.changed(pile.first, change, self.question, self.items, most_extra)
        rows = [r for r in pile.rows if r.submission == submission or not change.get("alone")]
        if not all(map(self.is_current, rows)):
            grade = command_line("grade", self.assignment.name)
            raise CourseError(f"This work is being graded again. Save again, or run `{grade}`.")
        if mark == pile.first.mark:
            return 0
        for row in sorted(rows, key=lambda row: row.submission != submission):
            self._write(request, row, mark)
        return len(rows)

    def add_item(self, request: Request, words: object, points: object) -> None:
        if sum(not item.removed for item in self.items) >= MAX_ITEMS:
            raise CourseError(f"A question can have at most {MAX_ITEMS} items.")
        item = self._insert(self._worded(Item("", 0), words, points))
        request.log(self.db, self.question.key, replace(item, removed=True), item)

    def edit_item(self, request: Request, form: Mapping[str, Any]) -> int:
        """Return how many students' scores moved."""
        old = next((item for item in self.items if item_version(item) == form["item"]), None)
        if old is None:
            raise Outdated("Someone has changed that item since you opened it.")
        if form.get("remove"):
            return self._replace_item(request, old, replace(old, removed=True))
        return self._replace_item(request, old, self._worded(old, form["words"], form["points"]))

    def undo(self, request: Request, entries: Sequence[Row]) -> None:
        refusal = Outdated("Your last change cannot be undone, as it has been changed since.")
        if entries[0].submission_id is None:  # An item. The scores that moved with it follow.
            if (now := Item(**entries[0].after)) not in self.items:
                raise refusal
            self._replace_item(request, now, Item(**entries[0].before))
            return
        rows = {row.submission: row for row in self.rows}
        for entry in entries:
            row = rows.get(entry.submission_id)
            if row is None or row.mark.as_given != as_mark(entry.after).as_given:
                raise refusal
            if self._answer_digest(row.student) != entry.answer or not self.is_current(row):
                raise refusal
            earlier = as_mark(entry.before).rescored(self.items)
            if earlier.items is not None:
                marks.check_range(earlier, self.question)
            self._write(request, row, earlier)

    def _replace_item(self, request: Request, old: Item, new: Item) -> int:
        if new == old:
            return 0
        items = [new if item == old else item for item in self.items]
        ticked = [(row, row.mark.rescored(items)) for row in self.rows if row.mark.items]
        moved = [(row, mark) for row, mark in ticked if mark != row.mark]
        for _, mark in moved:
            marks.check_range(mark, self.question)
        self.db.execute(update(ITEMS).filter_by(id=old.id).values(asdict(new)))
        request.log(self.db, self.question.key, old, new)
        for row, mark in moved:
            self._write(request, row, mark)
        return len(moved)

    def _write(self, request: Request, row: Marked, mark: Mark) -> None:
        marks.write_mark(self.db, self.question, row, mark)
        where = {"submission_id": row.submission, "answer": self._answer_digest(row.student)}
        request.log(self.db, self.question.key, row.mark, mark, **where)

    def _insert(self, item: Item) -> Item:
        columns = {**asdict(item), **self._place}
        del columns["id"]
        added: Any = self.db.execute(insert(ITEMS).values(columns))
        return replace(item, id=added.inserted_primary_key[0])

    def _worded(self, item: Item, words: object, points: object) -> Item:
        most = self.question.points
        worth = marks.number(points, "An item's points", 0 - most, most)
        if not (said := marks.text(words, "An item", MAX_WORDS)) or worth is None:
            raise CourseError("An item needs words and points.")
        return replace(item, words=said, points=worth)

    def _answer_digest(self, student: str) -> str:
        answer = self.answers.of(student, self.question)
        return answer.digest if answer else ""

    def _can_share(self, answer: AnswerSummary) -> bool:
        """Blank answers are never alike: the work may be elsewhere in each notebook."""
        return self.question.manual and answer.text.strip() not in ("", self._stub)

    @cached_property
    def _stub(self) -> str:
        stubs = [cell.source for cell in self._cells if grade_id(cell) in self.question.answers]
        return " ".join(stubs).strip()

    def _commented_cell(self) -> str:
        able = {grade_id(cell) for cell in self._cells if is_solution(cell) or is_task(cell)}
        names = self.question.name, *reversed(self.question.answers)
        return next((name for name in names if name in able), "")


def pile_of(submission: object, piles: list[Pile]) -> Pile | None:
    return next((p for p in piles for r in p.rows if r.submission == submission), None)


def item_version(item: Item) -> str:
    return digest(astuple(item))
