"""Make the gradebook's notebooks and cells those of the master, keeping every mark.

Stock nbgrader refuses to add or remove a cell once anything has been handed in.
"""

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.utils import is_grade, is_locked, is_solution, is_task
from sqlalchemy import delete, insert, or_, select
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.database import MARKS, SHELF
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import grade_id


def sync_assignment(gradebook: api.Gradebook, assignment: Assignment) -> None:
    db = gradebook.db
    stored = gradebook.update_or_create_assignment(assignment.name)
    notebooks = {notebook.name: notebook for notebook in stored.notebooks}
    for master in assignment.masters:
        notebook = notebooks.pop(master.name, None) or api.Notebook(name=master.name)
        db.add(notebook)
        notebook.assignment = stored
        notebook.kernelspec = json.dumps(master.blank.metadata.get("kernelspec", {}))
        _sync_cells(db, notebook, master.blank.cells)
    for notebook in notebooks.values():
        _sync_cells(db, notebook, [])
        for row in [*notebook.submissions, notebook]:
            db.delete(row)
    db.commit()


def _sync_cells(db: Session, notebook: api.Notebook, cells: list[NotebookNode]) -> None:
    rows = notebook.grade_cells + notebook.solution_cells + notebook.task_cells
    stored = {(type(row), row.name): row for row in rows + notebook.source_cells}
    for cell in cells:
        for kind, columns in _rows_for(cell).items():
            row = stored.pop((kind, grade_id(cell)), None) or kind(name=grade_id(cell))
            for column, value in columns.items():
                setattr(row, column, value)
            db.add(row)
            row.notebook = notebook
    for row in stored.values():
        for table in MARKS:
            _shelve(db, row, table)
        db.delete(row)


def _rows_for(cell: NotebookNode) -> dict[type, dict[str, Any]]:
    marks = cell.metadata.get("nbgrader", {})
    cell_type = "code" if cell.cell_type == "code" else "markdown"
    graded = {"max_score": float(marks.get("points", 0)), "cell_type": cell_type}
    rows: dict[type, dict[str, Any]] = {}
    if is_task(cell):
        rows[api.TaskCell] = graded
    elif is_grade(cell):
        rows[api.GradeCell] = graded
    if is_solution(cell):
        rows[api.SolutionCell] = {}
    if rows or is_locked(cell):
        rows[api.SourceCell] = {
            "cell_type": cell_type,
            "locked": is_locked(cell),
            "source": cell.source,
            "checksum": marks.get("checksum"),
        }
    return rows


def _shelve(db: Session, cell: Any, table: Any) -> None:
    marks = [getattr(table, column) for column in MARKS[table]]
    marked = (
        select(api.SubmittedNotebook.assignment_id.label("submission_id"), *marks)
        .join(table, table.notebook_id == api.SubmittedNotebook.id)
        .where(table.cell_id == cell.id, or_(*(mark.is_not(None) for mark in marks)))
    )
    for row in db.execute(marked).mappings().all():
        db.execute(insert(SHELF).values(notebook=cell.notebook.name, cell=cell.name, **row))
    db.execute(delete(table).where(table.cell_id == cell.id))
