"""Which parts of this package are the instructor's. All else is the students', or junk."""

import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
#: In the order in which they may import each other. In a wheel, `template` holds the course itself.
INSTRUCTORS = ("template", "cli", "publish", "grading", "kernels")
#: Opens the `course_utils.py` that stands beside each notebook in the students' repository.
POINTER_TO_LIBRARY = '"""Leads the notebooks here to the library at the top of the course."""'
#: What systems and tools leave among people's files.
JUNK = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
    r"|__pycache__|\.git|\.venv|\.course|site-packages|node_modules"
)
CHECKPOINTS = ".ipynb_checkpoints"  # Junk too, but in a student's work, where it may hold answers.


def student_library() -> dict[str, Path]:
    """The student library's files, by their names within the package."""
    return package_files([part.name for part in PACKAGE.iterdir() if part.name not in INSTRUCTORS])


def package_files(parts: list[str]) -> dict[str, Path]:
    """The files of these modules and folders, without what Python and editors leave there."""
    paths = [path for part in parts for path in [PACKAGE / part, *(PACKAGE / part).rglob("*")]]
    files = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(paths) if path.is_file()}
    return {name: path for name, path in files.items() if not is_left_behind(name)}


def files_under(folder: Path) -> dict[str, Path]:
    """All of them, in order, by their names within the folder."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def is_junk(*names: str) -> bool:
    return any(map(JUNK.fullmatch, names))


def is_clutter(name: str) -> bool:
    """Whether a relative name is, or lies in, junk or a folder of checkpoints."""
    return any(part == CHECKPOINTS or is_junk(part) for part in name.split("/"))


def is_left_behind(name: str) -> bool:
    """Whether a relative name is, or lies in, something hidden or junk."""
    return any(part.startswith(".") or is_junk(part) for part in name.split("/"))
