"""Write one submission's scores to the gradebook in one transaction, leaving marks as they are."""

from typing import Any

from nbgrader import api
from sqlalchemy import delete, select

from course_utils.grading.database import SHELF
from course_utils.grading.records import Record, write_record

MARKS = {api.Grade: ("manual_score", "extra_credit"), api.Comment: ("manual_comment",)}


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
        self._db.commit()

    def record(self, student: str, record: Record, earlier: Record, blank: set[str]) -> None:
        submission_id, rows = self._rows(student)
        for (table, key), row in rows.items():
            if table is api.Comment:
                row.auto_comment = "No response." if key in blank else None
                continue
            was, now = earlier.answers.get(key), record.answers.get(key)
            changed = was and now and was != now
            unresolved = key in earlier.marked_before_change and row.needs_manual_grade
            marked = row.manual_score is not None or row.extra_credit is not None
            if in_doubt := bool(marked and (changed or unresolved)):
                record.marked_before_change.append(key)
            row.auto_score = record.auto_scores.get(key)
            unknown = row.auto_score is None and row.manual_score is None
            row.needs_manual_grade = in_doubt or unknown
        record.answers = earlier.answers | record.answers
        if record.work == earlier.work:
            record.accepted = earlier.accepted
        write_record(self._db, submission_id, record)
        self._db.commit()

    def accept(self, student: str, record: Record, doubts: list[str]) -> None:
        """The instructor has looked, and lets the scores stand."""
        submission_id, rows = self._rows(student)
        for key in record.marked_before_change:
            if row := rows.get((api.Grade, key)):
                row.needs_manual_grade = row.auto_score is None and row.manual_score is None
        record.accepted, record.marked_before_change = doubts, []
        write_record(self._db, submission_id, record)
        self._db.commit()

    def _rows(self, student: str) -> tuple[str, dict[tuple[type, str], Any]]:
        """The submission's id and its grades and comments, created where they are lacking."""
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
            (table, row.cell_id): row
            for table in MARKS
            for row in self._db.scalars(select(table).where(table.notebook_id.in_(copies.values())))
        }
        rows = {}
        for (table, notebook, cell), cell_id in self._cells.items():
            row = stored.get((table, cell_id))
            if row is None:
                row = table(id=api.new_uuid(), cell_id=cell_id, notebook_id=copies[notebook])
                self._db.add(row)
            rows[table, f"{notebook}/{cell}"] = row
        self._unshelve(submission_id, rows)
        return submission_id, rows

    def _find_or_add(self, table: Any, **columns: str) -> str:
        found = self._db.scalar(select(table.id).filter_by(**columns))
        if found is None:
            self._db.add(row := table(**{"id": api.new_uuid(), **columns}))
            found = row.id
        return found

    def _unshelve(self, submission_id: str, rows: dict[tuple[type, str], Any]) -> None:
        mine = SHELF.c.submission_id == submission_id
        with self._db.no_autoflush:
            shelved = self._db.execute(select(SHELF).where(mine)).all()
        for mark in shelved:
            for table, columns in MARKS.items():
                row = rows.get((table, f"{mark.notebook}/{mark.cell}"))
                for column in columns if row else ():
                    if (value := getattr(mark, column)) is not None:
                        setattr(row, column, value)
                        same = SHELF.c.notebook == mark.notebook, SHELF.c.cell == mark.cell
                        kept = SHELF.c[column].is_not(None)
                        self._db.execute(delete(SHELF).where(mine, kept, *same))
