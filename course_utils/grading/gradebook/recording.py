"""Write one submission's scores to the gradebook in one transaction, leaving marks as they are."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, delete, insert, select, update

from course_utils.grading.gradebook.database import MARKS, SHELF, start_writing
from course_utils.grading.gradebook.records import Record, write_record
from course_utils.grading.model.causes import Cause

UNMARKED = {
    api.Grade: dict.fromkeys(["auto_score", *MARKS[api.Grade]]) | {"needs_manual_grade": True},
    api.Comment: dict.fromkeys(["auto_comment", *MARKS[api.Comment]]),
}
CellRows = dict[tuple[Any, str], SimpleNamespace]  # By table and "notebook/grade_id".


class Recorder:
    def __init__(self, gradebook: api.Gradebook, assignment: str) -> None:
        self._db = gradebook.db
        stored = gradebook.find_assignment(assignment)
        self._assignment_id = stored.id
        self._notebooks = {notebook.name: notebook.id for notebook in stored.notebooks}
        self._cells = {
            (table, notebook.name, cell.name): cell.id
            for notebook in stored.notebooks
            for table, cells in [
                (api.Grade, notebook.grade_cells + notebook.task_cells),
                (api.Comment, notebook.solution_cells + notebook.task_cells),
            ]
            for cell in cells
        }
        # nbgrader's only index starts with the cell, and without it every student's rows are read.
        self._queries = {
            table: select(table.__table__).where(
                table.__table__.c.cell_id.in_(list(self._cells.values())),
                table.__table__.c.notebook_id.in_(bindparam("copies")),
            )
            for table in MARKS
        }
        self._db.commit()

    def record(self, student: str, record: Record, earlier: Record, blank: set[str]) -> None:
        with self._editing(student, record) as (submission_id, rows, added):
            former = self._unshelve(submission_id, rows, added, earlier, record)
            for (table, key), row in rows.items():
                if table is api.Comment:
                    row.auto_comment = "No response." if key in blank else None
                    continue
                old = former.get(key, key)
                unresolved = old in earlier.marked_before_change
                unresolved = unresolved and (key in added or row.needs_manual_grade)
                marked = row.manual_score is not None or row.extra_credit is not None
                score = record.auto_scores.get(key)
                changed = _has_changed(old, earlier, key, record) or _overtakes(score, row)
                if in_doubt := marked and (unresolved or changed):
                    record.marked_before_change.append(key)
                row.auto_score = score
                row.needs_manual_grade = in_doubt or _is_unscored(row)
            record.answers = earlier.answers | record.answers
            record.analyses = earlier.analyses | record.analyses
            if record.work == earlier.work:
                record.accepted, record.accepted_scores = earlier.accepted, earlier.accepted_scores

    def accept(self, student: str, record: Record, doubts: list[Cause]) -> None:
        """The instructor has looked, and lets the scores stand."""
        with self._editing(student, record) as (_, rows, _):
            for key in record.marked_before_change:
                if row := rows.get((api.Grade, key)):
                    row.needs_manual_grade = _is_unscored(row)
            record.accepted, record.accepted_scores = doubts, record.auto_scores
            record.marked_before_change = []

    @contextmanager
    def _editing(self, student: str, record: Record) -> Iterator[tuple[str, CellRows, list[str]]]:
        """The submission's id, its grades and comments, and the keys of those that it lacked.

        Afterwards, what changed in them is stored with the record. nbgrader's mapped classes
        would take several times as long.
        """
        db = self._db
        start_writing(db)  # A mark saved meanwhile would escape the check for change.
        self._find_or_add(api.Student, id=student)
        submission_id = self._find_or_add(
            api.SubmittedAssignment, assignment_id=self._assignment_id, student_id=student
        )
        copies = {
            name: self._find_or_add(
                api.SubmittedNotebook, assignment_id=submission_id, notebook_id=notebook_id
            )
            for name, notebook_id in self._notebooks.items()
        }
        stored = {
            (table, row["cell_id"]): row
            for table in MARKS
            for row in db.execute(self._queries[table], {"copies": [*copies.values()]}).mappings()
        }
        rows, added = {}, []
        for (table, notebook, cell), cell_id in self._cells.items():
            key, place = f"{notebook}/{cell}", {"cell_id": cell_id, "notebook_id": copies[notebook]}
            found = stored.get((table, cell_id))
            rows[table, key] = SimpleNamespace(found or place | UNMARKED[table])
            added += [] if found else [key]
        yield submission_id, rows, added
        new = defaultdict(list)
        for (table, _), row in rows.items():
            if not (old := stored.get((table, row.cell_id))):
                new[table].append(vars(row))
            elif changes := {name: now for name, now in vars(row).items() if now != old[name]}:
                db.execute(update(table.__table__).filter_by(id=row.id).values(changes))
        for table, values in new.items():
            db.execute(insert(table.__table__), values)
        write_record(db, submission_id, record)
        db.commit()

    def _find_or_add(self, table: Any, **columns: str) -> str:
        found = self._db.scalar(select(table.__table__.c.id).filter_by(**columns))
        if found is None:
            found = columns.setdefault("id", api.new_uuid())
            self._db.execute(insert(table.__table__), columns)
        return found

    def _unshelve(
        self, submission_id: str, rows: CellRows, added: list[str], earlier: Record, record: Record
    ) -> dict[str, str]:
        """Put marks back on cells that have returned, and give the former keys of renamed ones."""
        mine = SHELF.c.submission_id == submission_id
        shelved = self._db.execute(select(SHELF).where(mine)).all()
        gone = {f"{mark.notebook}/{mark.cell}" for mark in shelved}
        renamed = _renamed(gone - {key for _, key in rows}, set(added) - gone, earlier, record)
        for mark in shelved:
            key = f"{mark.notebook}/{mark.cell}"
            for table, columns in MARKS.items():
                row = rows.get((table, renamed.get(key, key)))
                for column in columns if row else ():
                    if (value := getattr(mark, column)) is not None:
                        setattr(row, column, value)
                        same = SHELF.c.notebook == mark.notebook, SHELF.c.cell == mark.cell
                        kept = SHELF.c[column].is_not(None)
                        self._db.execute(delete(SHELF).where(mine, kept, *same))
        return {new: old for old, new in renamed.items()}


def _has_changed(old: str, earlier: Record, key: str, record: Record) -> bool:
    """Whether a mark that was given under the key `old` was for something else."""
    is_same_work = record.work == earlier.work and not earlier.unscored
    if is_same_work and record.master == earlier.master:
        return False  # Only the grader is new, and it may put the same answer together differently.
    digests = [(earlier.answers.get(old), record.answers.get(key))]
    if not is_same_work:  # A new master, too, can move code beside an answer.
        digests.append((earlier.analyses.get(old), record.analyses.get(key)))
    # A cell with a new id may as well be a new question in the old one's place.
    return any(was and now and was != now for was, now in digests) or _cell(old) != _cell(key)


def _overtakes(score: float | None, grade: SimpleNamespace) -> bool:
    """Whether a test now gives more than the mark that overruled it, as after it was corrected."""
    if score is None or grade.manual_score is None:
        return False
    return score != grade.auto_score and score > grade.manual_score


def _is_unscored(grade: SimpleNamespace) -> bool:
    return grade.auto_score is None and grade.manual_score is None


def _renamed(gone: set[str], added: set[str], earlier: Record, record: Record) -> dict[str, str]:
    """The new key of each marked cell: by its id in another notebook, or else by its answer."""
    renamed = {}
    for old in sorted(gone):
        answer = earlier.answers.get(old)
        by_id = {key for key in added if _cell(key) == _cell(old)}
        by_answer = {key for key in added if answer and record.answers.get(key) == answer}
        if matches := by_id & by_answer or by_id or by_answer:
            renamed[old] = min(matches)
            added = added - {renamed[old]}
    return renamed


def _cell(key: str) -> str:
    return key.partition("/")[2]
