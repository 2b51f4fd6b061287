"""Digests of all that a grade depends on, so that only what changed is graded again."""

import hashlib
import json
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import course_utils
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.uploads import Uploads
from course_utils.kernels.imports import NUMERICAL, imports, top_level
from course_utils.layout import package_files, student_library

#: Besides the student library, the code that decides a score.
GRADER = ["kernels", "grading/model", "grading/repair", "grading/scoring"]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def of_work(uploads: Uploads) -> str:
    files = {} if uploads.too_large else uploads.files
    return digest(_of_files(files), uploads.size, uploads.links, uploads.has_folder)


def of_master(assignment: Assignment) -> str:
    notebooks = [
        (
            master.name,
            master.blank.metadata.get("kernelspec", {}).get("name"),
            [(cell.cell_type, cell.source) for cell in master.solved.cells],
            [(cell.source, cell.metadata.get("nbgrader")) for cell in master.blank.cells],
        )
        for master in assignment.masters
    ]
    return digest(notebooks, _of_files(assignment.files), sorted(assignment.editable))


def of_library(assignment: Assignment) -> str:
    """This package, and the packages that the masters import."""
    cells = [cell for master in assignment.masters for cell in master.solved.cells]
    modules = (top_level(imports(cells)) | NUMERICAL) - {course_utils.__name__, "__main__"}
    own = student_library() | package_files(GRADER)
    return digest(_of_files(own), {module: _of_module(module) for module in modules})


def _of_module(name: str) -> object:
    spec = find_spec(name)
    if spec is None or not spec.has_location or spec.origin is None:
        return spec is not None
    origin = Path(spec.origin)
    homes = (sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
    if any(map(origin.is_relative_to, homes)) or "site-packages" in origin.parts:
        return origin.stat().st_mtime_ns  # Installed, so it changes only by being installed again.
    return _of_files(_files_in(origin.parent) if spec.submodule_search_locations else {"": origin})


def _files_in(folder: Path) -> dict[str, Path]:
    paths = (path for kind in ("py", "csv") for path in folder.rglob(f"*.{kind}"))
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _of_files(files: dict[str, Path]) -> dict[str, str | None]:
    return {name: of_file(path) for name, path in files.items()}


def of_file(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
