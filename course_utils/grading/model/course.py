"""An nbgrader course folder: its settings, its folders, its gradebook and its lock."""

import glob
import json
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config, PyFileConfigLoader
lazy from nbgrader.api import Gradebook
lazy from nbgrader.coursedir import CourseDirectory

from course_utils.errors import CourseError
lazy from course_utils.grading.gradebook.database import open_gradebook
lazy from course_utils.grading.model.times import time_zone


@dataclass
class Course:
    root: Path
    config: Config

    @cached_property
    def coursedir(self) -> CourseDirectory:
        return CourseDirectory(config=self.config, root=str(self.root))

    @cached_property
    def zone(self) -> tzinfo:
        """The time zone in nbgrader's configuration, or else this computer's."""
        return time_zone(self.config.get("Exchange", {}).get("timezone"))

    def folder(self, step: str, student: str, assignment: str) -> Path:
        """Where nbgrader keeps one step ("source", "submitted", …) of an assignment."""
        return self.root / self._layout(step, student, assignment)

    def assignment_names(self) -> list[str]:
        names = self._fill_in(self._layout("source", ".", "\0"))
        return [name for name in names if self.master_paths(name)]

    def master_paths(self, assignment: str) -> list[Path]:
        return sorted(self.folder("source", ".", assignment).glob("[!.]*.ipynb"))

    def check_assignment(self, name: str) -> None:
        names = self.assignment_names()
        if name not in names:
            advice = f"choose from {', '.join(names)}" if names else "this course has none yet"
            raise CourseError(f"There is no assignment called {name!r}: {advice}.")

    def raw_masters(self, assignments: list[str]) -> Iterator[dict[str, Any]]:
        """Read without nbgrader, so that kernels can warm up while that is imported."""
        for path in chain.from_iterable(map(self.master_paths, assignments)):
            with suppress(ValueError, KeyError, TypeError):  # Loading it properly will say why.
                yield {"cells": to_run(json.loads(path.read_bytes())["cells"])}

    def students_with_folders(self, assignment: str) -> list[str]:
        """Everyone with a folder under submitted/ that could hold this assignment."""
        layout = self._layout("submitted", "\0", assignment)
        return self._fill_in(layout.parent if layout.parent.name == "\0" else layout)

    def submitted_folders(self, assignment: str) -> dict[str, Path]:
        """Each student's current work for the assignment."""
        students = self.students_with_folders(assignment)
        folders = {student: self.folder("submitted", student, assignment) for student in students}
        return {student: folder for student, folder in folders.items() if folder.is_dir()}

    def table_path(self, assignment: str) -> Path:
        return self.root / "grades" / f"{assignment}.csv"

    def lock(self) -> AbstractContextManager:
        """Wait until no other command is changing grades. The holder may take it again."""
        lock = FileLock(self.root / ".course" / "grading.lock", is_singleton=True)
        try:
            return lock.acquire(timeout=1)
        except Timeout:
            print("Waiting for another command on this course to finish…", file=sys.stderr)
            return lock.acquire()

    def gradebook(self) -> AbstractContextManager[Gradebook]:
        return open_gradebook(self.coursedir)

    def _layout(self, step: str, student: str, assignment: str) -> Path:
        # From the settings, not from `coursedir`, so that kernels can start before nbgrader loads.
        settings = self.config.CourseDirectory
        layout = settings.get("directory_structure", "{nbgrader_step}/{student_id}/{assignment_id}")
        step = settings.get(f"{step}_directory", step)
        return Path(layout.format(nbgrader_step=step, student_id=student, assignment_id=assignment))

    def _fill_in(self, layout: Path) -> list[str]:
        """The names that lead to a folder when put in place of the NUL in `layout`."""
        whole = str(self.root / layout)
        pattern = re.compile(re.escape(whole).replace("\0", "(.+)"))
        paths = glob.glob(glob.escape(whole).replace("\0", "*"))  # noqa: PTH207 (skips dot-folders)
        found = (pattern.fullmatch(path) for path in paths if Path(path).is_dir())
        return sorted(match[1] for match in found if match)


def open_course(root: Path | str = ".") -> Course:
    """The course in `root`, with the settings that `nbgrader` would read there."""
    root = Path(root).resolve()
    config = course_settings(root)
    if str(root) not in sys.path:
        sys.path.append(str(root))  # As under nbgrader, settings may name the course's own plugins.
    course = Course((root / config.CourseDirectory.get("root", "")).resolve(), config)
    if not course.folder("source", ".", "").is_dir():
        raise CourseError(f"{root} has no source/ folder: run this in the folder of a course.")
    return course


def course_settings(root: Path) -> Config:
    config = Config()
    for folder in [*reversed(jupyter_config_path()), str(root)]:
        if (path := Path(folder, "nbgrader_config.py")).is_file():
            config.merge(load_config(path))
    return config


def load_config(path: Path) -> Config:
    try:
        return PyFileConfigLoader(path.name, path=str(path.parent)).load_config()
    except Exception as problem:  # The instructor's own code can raise anything.
        raise CourseError(f"{path} does not run ({problem}): correct it.") from problem


def to_run(cells: list[Any]) -> list[Any]:
    """The cells that grading runs: all but the check before handing in."""
    return [cell for cell in cells if "hand-in-check" not in cell["metadata"].get("tags", [])]
