"""Notebooks as the build sees them.

They are read as plain JSON: importing nbformat takes longer than a whole incremental build.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError, command_line
from course_utils.publish.storing import joined, lecture_bytes, without_optional_note

SIMULATION_NOTICE = "SIMULATED DATA"
MAY_FAIL = "raises-exception"


class Cell:
    """One cell, with its place in the notebook counted from 1. A damaged one is refused."""

    def __init__(self, path: Path, number: int, stored: dict[str, Any]) -> None:
        self.path, self.number, self.stored = path, number, stored
        self.place = f"{path.parent.name}/{path.name}, cell {number}"
        with self.named_on_failure():
            self.kind: str = stored["cell_type"]
            self.source = without_optional_note(joined(stored["source"]))
            self.outputs: list[dict[str, Any]] = list(stored.get("outputs", []))
            self.metadata: dict[str, Any] = stored.get("metadata", {})
            self.tags: list[str] = list(self.metadata.get("tags", []))
            self.is_folded = bool(self.metadata.get("jupyter", {}).get("source_hidden"))
            self.slide_type = self.metadata.get("slideshow", {}).get("slide_type") or None
            self.grading: dict[str, Any] = self.metadata.get("nbgrader", {})
            self.grade_id: str = self.grading.get("grade_id", "")
        if not isinstance(self.metadata.get("course", {}), dict):
            raise self.error('write "course" in its metadata as {"reread": "…", "waive": ["…"]}.')

    def error(self, problem: str) -> CourseError:
        return CourseError(f"{self.place}: {problem}")

    @contextmanager
    def named_on_failure(self) -> Iterator[None]:
        """Turn a failure on a malformed cell into a message that says which cell it is."""
        try:
            yield
        except CourseError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError) as problem:
            raise self.error(f"it is damaged ({problem!r}); redo it in JupyterLab.") from problem


@dataclass(frozen=True)
class Notebook:
    """A notebook file and its cells."""

    path: Path
    stored: dict[str, Any]
    cells: list[Cell]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def metadata(self) -> dict[str, Any]:
        return self.stored.get("metadata", {})

    @property
    def title(self) -> str:
        """The top-level heading that opens the first text cell, or else the file's name."""
        opening = next((cell.source for cell in self.cells if cell.kind == "markdown"), "")
        heading = re.search(r"^# +(.+?)[ #]*$", opening.split("```")[0], re.MULTILINE)
        return heading[1] if heading else self.name.replace("_", " ")

    def for_students(self) -> bytes:
        """The file without its speaker notes, and with its answers folded."""
        cells = [cell.stored for cell in self.cells if cell.slide_type != "notes"]
        return lecture_bytes({**self.stored, "cells": cells})


def course_metadata(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """What it holds for these tools. Another course's notebook may have its title there."""
    found = metadata.get("course")
    return found if isinstance(found, dict) else {}


def read_notebook(path: Path) -> Notebook:
    try:
        stored = json.loads(path.read_bytes())
        cells = list(stored["cells"])
    except (KeyError, TypeError, ValueError) as problem:
        raise CourseError(
            f"{path.parent.name}/{path.name} is not a readable notebook ({problem}); "
            "restore it, or save it again from JupyterLab."
        ) from problem
    return Notebook(path, stored, [Cell(path, n, cell) for n, cell in enumerate(cells, 1)])


def notebook_paths(folder: Path) -> list[Path]:
    """The notebooks in a folder, in teaching order."""
    return sorted(folder.glob("[!.]*.ipynb"), key=natural_order)


def read_lectures(root: Path) -> list[Notebook]:
    """The lectures in teaching order, refusing any whose stored outputs must not be shown."""
    lectures = _read_folder(root / "notebooks")
    for cell in (*lecture.cells for lecture in lectures):
        with cell.named_on_failure():
            _check_outputs(cell)
    return lectures


def read_labs(root: Path) -> list[Notebook]:
    """The labs in teaching order, refusing any that was worked in: it may show its solutions."""
    labs = _read_folder(root / "labs")
    for cell in (cell for lab in labs for cell in lab.cells if cell.outputs):
        raise cell.error(
            "this lab has been run, and may hold answers; put back any gaps that you filled, "
            "choose Edit → Clear Outputs of All Cells, and save."
        )
    return labs


def _read_folder(folder: Path) -> list[Notebook]:
    books = map(read_notebook, notebook_paths(folder))
    # JupyterLab leaves an empty Untitled.ipynb behind at a click.
    return [book for book in books if any(cell.source.strip() for cell in book.cells)]


def natural_order(path: Path) -> str:
    """A sort key that puts hw2 before hw10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.lower())


def refresh_advice(lecture: Path) -> str:
    return f"run `{command_line('refresh', lecture.stem)}`"


def _check_outputs(cell: Cell) -> None:
    refresh = refresh_advice(cell.path)
    for output in cell.outputs:
        if output["output_type"] == "error" and MAY_FAIL not in cell.tags:
            raise cell.error(f"it stores an error ({output['ename']}); fix it and {refresh}.")
        if SIMULATION_NOTICE in json.dumps(output):
            raise cell.error(
                f"its output comes from simulated data; {refresh} with the published data at hand."
            )
