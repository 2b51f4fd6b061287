"""`course refresh`: run lectures and store their outputs, the same bytes for the same results."""

import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.model.cells import error_line, first_words
from course_utils.kernels import Ending, Job, Limits, ending, execute, kernel_pool
from course_utils.publish.notebooks import MAY_FAIL, notebook_paths, read_notebook
from course_utils.publish.storing import code_digest, lecture_bytes

# A lecture is the instructor's own code, and its stored output must be whole.
LECTURE_LIMITS = Limits(cell_seconds=600, memory_bytes=2**34, text_characters=10**6)
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}(?=>)")


def rerun_lectures(root: Path, names: Sequence[str] = ()) -> dict[Path, bool]:
    """Run the named lectures, or all, and tell which changed. If one fails, none is written."""
    paths = find_lectures(root, names)
    notebooks = [_runnable(path) for path in paths]
    with kernel_pool(preload=notebooks) as pool:
        executed = list(pool.map(_run, paths, notebooks))
    failures = [
        f"{path.name}, cell {notebook.cells.index(cell) + 1} "
        f"({first_words(cell)}): {error_line(cell)}"
        for path, notebook in zip(paths, executed, strict=True)
        if (cell := next(filter(_failed, notebook.cells), None))
    ]
    if failures:
        raise CourseError("Nothing was stored. Fix this and refresh again:\n" + "\n".join(failures))
    changed = {}
    for path, notebook in zip(paths, executed, strict=True):
        content = lecture_bytes(_for_storing(notebook, root))
        changed[path] = content != path.read_bytes()
        if changed[path]:
            write_atomically(path, content)
    return changed


def find_lectures(root: Path, names: Sequence[str]) -> list[Path]:
    """Each name is a notebook's path, or how the name of one in notebooks/ starts."""
    lectures = notebook_paths(root / "notebooks")
    if not lectures and not names:
        raise CourseError("There are no lectures in notebooks/: run this in the course folder.")
    found = []
    for name in names:
        matches = [path for path in lectures if path.stem == name]
        matches = matches or [path for path in lectures if path.name.startswith(name)]
        if (root / name).is_file():
            matches = [root / name]
        if len(matches) != 1:
            known = ", ".join(path.stem for path in matches or lectures) or "none in notebooks/"
            raise CourseError(f"'{name}' does not name one lecture: choose from {known}.")
        found += matches
    return list(dict.fromkeys(found)) or lectures


def _runnable(path: Path) -> NotebookNode:
    stored = read_notebook(path).stored
    try:
        nbformat.validate(stored)
    except nbformat.ValidationError as problem:
        raise CourseError(
            f"{path.name} is not a valid notebook ({problem.message[:100]}): restore it or save it "
            "from JupyterLab."
        ) from problem
    return nbformat.v4.to_notebook_json(stored)


def _run(path: Path, notebook: NotebookNode) -> NotebookNode:
    job = Job(
        notebook,
        limits=LECTURE_LIMITS,
        confined=False,
        environment={"COURSE_REQUIRE_PUBLISHED": "1"},
        stop_at_error=not any(map(_may_fail, notebook.cells)),
        folder=path.resolve().parent,
    )
    try:
        return execute(job)
    except CourseError as problem:
        raise CourseError(f"{path.name}: {problem}") from problem


def _may_fail(cell: NotebookNode) -> bool:
    return MAY_FAIL in cell.metadata.get("tags", [])


def _failed(cell: NotebookNode) -> bool:
    as_meant = ending(cell) is Ending.OK or (ending(cell) is Ending.ERROR and _may_fail(cell))
    return cell.cell_type == "code" and not as_meant


def _for_storing(notebook: NotebookNode, root: Path) -> NotebookNode:
    """Drop what varies between runs and machines, record what ran, and add alt text."""

    def portable(text: str) -> str:
        return MEMORY_ADDRESS.sub("", text).replace(str(root.resolve()), ".")

    notebook.metadata.pop("tampering", None)
    notebook.metadata.get("language_info", {}).pop("version", None)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    ran = " ".join(code_digest(source) for source in code if source.strip())
    notebook.metadata.setdefault("course", {})["ran"] = ran
    for cell in notebook.cells:
        for key in ("ended", "execution", "ExecuteTime", "trusted"):
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "text" in output:
                output.text = portable(output.text)
            if "traceback" in output:
                output.traceback = [*map(portable, output.traceback)]
            if "text/plain" in data:
                data["text/plain"] = portable(data["text/plain"])
            if "alt" in cell.metadata:
                for image in (kind for kind in data if kind.startswith("image/")):
                    # nbconvert reads the first, JupyterLab and myst-nb the second.
                    output.metadata["alt"] = cell.metadata.alt
                    output.metadata.setdefault(image, {})["alt"] = cell.metadata.alt
    return notebook
