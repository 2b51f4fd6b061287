"""Write the autograder's zip."""

import ast
import json
import re
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.utils import is_solution

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.gradescope import results
from course_utils.grading.model import fingerprints
from course_utils.grading.model.archive import zipped
from course_utils.grading.model.assignment import Assignment, Master, load_assignment
from course_utils.grading.model.cells import text_of
from course_utils.grading.model.course import Course, open_course
from course_utils.grading.repair.other_files import LESSONS
from course_utils.kernels import module_names
from course_utils.kernels.imports import imports, top_level
from course_utils.kernels.specs import find_spec
from course_utils.layout import PACKAGE, package_files, student_library

MARK = b"An autograder written by `course gradescope`."
SPARE_SECONDS = 45
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
#: The settings that bear on a score. Others may hold a password, or name this machine's files.
SETTINGS = re.compile(
    r"(Clear(Solutions|HiddenTests|MarkScheme)|LockCells)\..*|Execute(Preprocessor)?\.timeout"
    r"|Autograde\.exclude_overwriting|CourseDirectory\.ignore"
)


def write_autograder(course: Course, name: str, out: Path, minutes: int = 10) -> Assignment:
    """`minutes` is the time that Gradescope is set to allow."""
    _check_destination(course, out)
    assignment = load_assignment(course, name)
    if all(question.manual for question in assignment.questions):
        raise CourseError(f"{name} has no tests, so an autograder would have nothing to score.")
    files = {
        **_scripts(minutes),
        **_requirements(assignment),
        **_small_courses(course, assignment),
        "unfinished.json": json.dumps(results.unfinished()).encode(),
    }
    package = student_library() | package_files(["grading", "kernels"])
    files |= {f"{PACKAGE.name}/{part}": path.read_bytes() for part, path in package.items()}
    write_atomically(out, zipped(files, MARK))
    return assignment


def _check_destination(course: Course, out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise CourseError(f"--out should name a .zip file, and {out} is not one.")
    given_out = [course.folder(step, ".", "") for step in ("source", "release", "feedback")]
    given_out += [course.root / folder for folder in (*LESSONS, "build/site")]
    if any(out.resolve().is_relative_to(folder.resolve()) for folder in given_out):
        raise CourseError(f"Students would get {out}, which holds the master: put it elsewhere.")
    # A zip ends in its comment.
    if out.exists() and not (out.is_file() and out.read_bytes().endswith(MARK)):
        raise CourseError(f"{out} exists, and is not an autograder of ours: choose another name.")


def _scripts(minutes: int) -> dict[str, bytes]:
    python = "{}.{}".format(*sys.version_info)
    seconds = str(60 * minutes - SPARE_SECONDS)
    folder = Path(__file__).parent / "scripts"
    # As text, since git on Windows may have changed the line ends.
    texts = {name: (folder / name).read_text("utf-8") for name in ("setup.sh", "run_autograder")}
    return {
        name: text.replace("@PYTHON@", python).replace("@SECONDS@", seconds).encode()
        for name, text in texts.items()
    }


def _requirements(assignment: Assignment) -> dict[str, bytes]:
    """What this package, the masters and their modules import, at the versions installed here."""
    wanted = set(_dependencies())
    cells = [cell for master in assignment.masters for cell in master.solved.cells]
    own = [path for name, path in assignment.files.items() if name.endswith(".py")]
    cells += [new_code_cell(path.read_text("utf-8", "replace")) for path in own]
    modules = top_level(imports(cells))
    providers = metadata.packages_distributions()
    wanted.update(*(providers.get(module, []) for module in modules - {PACKAGE.name}))
    # A version's local part, as in 2.1+cpu, is on no registry.
    installed = [(each.name, each.version) for each in metadata.distributions() if each.name]
    versions = {name: version.partition("+")[0] for name, version in reversed(installed)}
    pins = [f"{name}=={version}" for name, version in versions.items()]
    return {
        "requirements.txt": "\n".join(sorted(wanted)).encode(),
        "constraints.txt": "\n".join(sorted(pins)).encode(),
    }


def _dependencies() -> list[str]:
    # What pip recorded of a checkout is as old as the install, and may lack a later dependency.
    if (project := PACKAGE.parent / "pyproject.toml").is_file():
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return [each for each in metadata.requires("crossval-course") or [] if "extra ==" not in each]


def _small_courses(course: Course, assignment: Assignment) -> dict[str, bytes]:
    """Two courses of this one assignment: `scored`, and `visible`, which has no hidden test."""
    solved = [master.solved for master in assignment.masters]
    with tempfile.TemporaryDirectory() as folder:
        for name, content in _course_files(course, assignment, solved).items():
            write_atomically(Path(folder, name), content)
        small = load_assignment(open_course(folder), assignment.name)
        if fingerprints.of_master(small) != fingerprints.of_master(assignment):
            raise CourseError(
                f"{assignment.name} rests on plugins or computed settings in nbgrader_config.py, "
                "which an autograder cannot carry: grade it with `course grade`."
            )
    visible = map(_without_hidden_tests, assignment.masters)
    given = replace(assignment, files=_given_files(course, assignment))
    courses = {
        "scored": _course_files(course, assignment, map(_on_our_kernel, solved)),
        "visible": _course_files(course, given, map(_on_our_kernel, visible)),
    }
    return {f"{top}/{name}": data for top in courses for name, data in courses[top].items()}


def _course_files(
    course: Course, assignment: Assignment, notebooks: Iterable[NotebookNode]
) -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in assignment.files.items()}
    for master, notebook in zip(assignment.masters, notebooks, strict=True):
        files[f"{master.name}.ipynb"] = json.dumps(notebook).encode()
    files = {f"source/{assignment.name}/{name}": content for name, content in files.items()}
    return {**files, "nbgrader_config.py": _settings(course).encode()}


def _given_files(course: Course, assignment: Assignment) -> dict[str, Path]:
    """Without what was taken out of the release, such as the hidden tests' data.

    What the released notebooks name stays, since students must get that in some other way.
    """
    release = course.folder("release", ".", assignment.name)
    cells = [cell for master in assignment.masters for cell in master.released.cells]
    text, modules = text_of(cells), top_level(imports(cells))

    def is_given(name: str) -> bool:
        parts = name.split("/")
        absent = (part for n, part in enumerate(parts, 1) if not Path(release, *parts[:n]).exists())
        if not release.is_dir() or not (first := next(absent, "")):
            return True
        is_named = re.search(rf"""(?<=["'/]){re.escape(first)}(?=["'/])""", text)
        return bool(is_named or module_names([name]) & modules)

    return {name: path for name, path in assignment.files.items() if is_given(name)}


def _on_our_kernel(notebook: NotebookNode) -> NotebookNode:
    """The autograder's one kernel is this Python, whatever name that has here."""
    name = notebook.metadata.get("kernelspec", {}).get("name", KERNEL["name"])
    if name == KERNEL["name"]:
        return notebook
    if not find_spec(name).is_this_python:
        raise CourseError(
            f"An autograder cannot carry the kernel '{name}', only the Python that runs `course`: "
            "save the master with that kernel, or grade it with `course grade`."
        )
    return NotebookNode(notebook, metadata={**notebook.metadata, "kernelspec": KERNEL})


def _without_hidden_tests(master: Master) -> NotebookNode:
    notebook = deepcopy(master.solved)
    for cell, released in zip(notebook.cells, master.released.cells, strict=True):
        if not is_solution(cell):
            cell.source = released.source
    return notebook


def _settings(course: Course) -> str:
    lines = ["c = get_config()"]
    for section, values in course.config.items():
        for key, value in values.items() if isinstance(values, dict) else ():
            if SETTINGS.fullmatch(f"{section}.{key}"):
                with suppress(ValueError, SyntaxError):  # If it matters, the master will differ.
                    lines.append(f"c.{section}.{key} = {ast.literal_eval(repr(value))!r}")
    return "\n".join(lines) + "\n"
