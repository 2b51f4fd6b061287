"""Make a course folder, and open one in JupyterLab."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.files import replacing
from course_utils.layout import PACKAGE, is_clutter
lazy from course_utils.publish.release.term_key import set_term_key

# pyproject.toml puts the same parts in the wheel, under course_utils/template.
PARTS = [
    "notebooks",
    "labs",
    "source",
    "release",
    "docs",
    "tests/answer_bank",
    "data/README.md",
    "nbgrader_config.py",
    "publish.toml",
    "constraints.txt",
    "LICENSE",
    ".gitignore",
]


def template() -> Path:
    """The course that came with this package: the wheel's copy, or the checkout itself."""
    return PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent


def copy_parts(course: Path, target: Path, parts: list[str]) -> None:
    """Copy these files and folders of `course` to the same places under `target`."""
    for part in parts:
        (target / part).parent.mkdir(parents=True, exist_ok=True)
        if (course / part).is_dir():
            shutil.copytree(course / part, target / part, ignore=_junk)
        else:
            shutil.copyfile(course / part, target / part)


def _junk(folder: str, names: list[str]) -> list[str]:
    return [*filter(is_clutter, names)]


def fill_from_package(folder: Path) -> list[str]:
    copy_parts(template(), folder, PARTS)
    set_term_key(folder)  # Or every course made from this package would draw the same numbers.
    return []


def create_course(folder: Path, fill: Callable[[Path], list[str]] = fill_from_package) -> list[str]:
    """Fill a new or empty folder, and return `fill`'s notes."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} exists and is not an empty folder: choose a new name.")
    if folder.exists():  # A shell may be standing in it, so it is filled, not replaced.
        return fill(folder)
    with replacing(folder) as staged:
        return fill(staged)


def lab_command(course: Path, options: list[str]) -> list[str]:
    """The command that opens JupyterLab on the course's first lecture, if it has lectures."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={course}"]
    if first := min(course.glob("notebooks/*.ipynb"), default=None):
        command.append(f"--LabApp.default_url=/lab/tree/notebooks/{first.name}")
    return command + options
