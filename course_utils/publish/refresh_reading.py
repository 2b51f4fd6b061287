"""Read an instructor's notebook, and point at a cell in it."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.errors import CourseError


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as problem:
        cause = str(problem).splitlines()[0][:100]
        raise CourseError(
            f"{path.name} is not a valid notebook ({cause}): restore it or save it from JupyterLab."
        ) from problem
    return notebook


def name_cell(notebook: NotebookNode, cell: NotebookNode) -> str:
    """Such as `cell 4 (q1_test)`, or `cell 4 (import numpy as np)`."""
    number = next(i for i, other in enumerate(notebook.cells, 1) if other is cell)
    label = cell.metadata.get("nbgrader", {}).get("grade_id")
    return f"cell {number} ({label or cell.source.strip().partition(chr(10))[0][:40]})"


def describe_failure(notebook: NotebookNode, cell: NotebookNode) -> str:
    errors = [f"{out.ename}: {out.evalue}" for out in cell.outputs if out.output_type == "error"]
    return f"{name_cell(notebook, cell)}: {' '.join(' '.join(errors).split())[:300]}"
