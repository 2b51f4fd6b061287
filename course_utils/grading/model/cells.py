"""What a cell of a master is for."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_task


def grade_id(cell: Mapping[str, Any]) -> str:
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def is_test(cell: Mapping[str, Any]) -> bool:
    marks = cell["metadata"].get("nbgrader", {})
    return bool(marks.get("grade")) and not marks.get("solution") and cell["cell_type"] == "code"


def has_points(cell: NotebookNode) -> bool:
    return is_grade(cell) or is_task(cell)


def error_of(cell: Mapping[str, Any]) -> tuple[str, str]:
    """The name and the message of what a cell raised."""
    errors = [(out["ename"], out["evalue"]) for out in cell.get("outputs", []) if "ename" in out]
    return errors[-1] if errors else ("", "")


def error_line(cell: Mapping[str, Any]) -> str:
    """The same as one short line, or nothing."""
    name, message = error_of(cell)
    return name and squeezed(f"{name}: {message}")[:300]


def first_words(cell: NotebookNode) -> str:
    """Enough of a cell for its author to find it."""
    return cell.source.strip().partition("\n")[0][:40]


def text_of(cells: Iterable[Any]) -> str:
    return "\n".join(cell.source for cell in cells)


@lru_cache(256)
def squeezed(text: str) -> str:
    """`text` without the white space that editors change as they please."""
    return " ".join(text.split())


def telling_lines(text: str) -> set[str]:
    """The lines that are long enough to tell one notebook from another."""
    return {line for line in map(str.strip, text.splitlines()) if len(line) >= 12}
