"""The check before handing in: run the saved notebook afresh, and say what is left to do."""

import json
import os
import re
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import display
from traitlets import Bunch

from course_utils.handin_outline import CALL, Outline, mark, stored_outline
from course_utils.handin_report import Report, examine, examine_tests
from course_utils.handin_running import run_in_new_kernel, run_in_this_kernel, run_tests

IN_BROWSER = sys.platform == "emscripten"
_FILE = re.compile(r"""["']([^"'\n]{1,200}\.\w{1,8})["']|%run +(\S+)""")
_IMPORT = re.compile(r"^[ \t]*(?:from|import) +([\w.]+)", re.MULTILINE)
_HIDDEN_TESTS = (
    "Hidden tests will also run when we grade, so passing here does not promise full marks. "
    "Written answers are marked by your instructor."
)
_ON_COLAB = (
    "To see what the grader will, choose Runtime → Restart session and run all. "
    "To hand in, choose File → Download → Download .ipynb."
)


def check_before_handing_in(assignment: str) -> None:
    """Show which questions pass, which are blank, and whether any cell is damaged.

    It runs the saved file afresh from the top, so it sees what a grader will see, whatever order
    the cells were run in. Colab has no saved file, so there it runs again the tests that have been
    run. It does nothing unless a person is at the notebook.
    """
    shell = get_ipython()
    kernel = shell if hasattr(shell, "get_parent") else getattr(shell, "kernel", None)
    request = kernel.get_parent() if kernel else {}
    # Graders, nbval and the run afresh have nobody to answer `input()`, and say so.
    if not request.get("content", {}).get("allow_stdin"):
        return
    shown = display({"text/plain": "Checking your notebook…"}, raw=True, display_id=True)
    report = _check(assignment, shell)
    shown.update({"text/plain": report.text(), "text/html": report.html()}, raw=True)


def _check(assignment: str, shell: Any) -> Report:
    # JupyterLite enters the notebook's folder only after its shell has started.
    folder = Path.cwd() if IN_BROWSER else Path(shell.starting_dir)
    if "google.colab" in sys.modules:
        return _check_session(shell, _ON_COLAB)
    if not _copies(assignment, folder):
        return _check_session(shell, _no_copy(assignment, folder))
    # VS Code and Jupyter each tell a kernel, as it starts, which notebook it is for.
    opened = shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    return check_saved(assignment, folder, shell.history_manager.input_hist_raw, Path(opened).name)


def _check_session(shell: Any, advice: str) -> Report:
    report = examine_tests(run_tests(shell.user_ns))
    report.reminders = [
        "This ran the tests on what is in memory now. It cannot see written answers, damaged "
        "cells, or a question whose test you have not run, so look through the notebook yourself.",
        advice,
        _HIDDEN_TESTS,
    ]
    return report


def _no_copy(assignment: str, folder: Path) -> str:
    return (
        f"No saved copy of {assignment} was found in {folder}. Save the notebook and run this "
        "cell again. If you have moved it, restart the kernel first."
    )


def check_saved(assignment: str, folder: Path, history: list[str], opened: str = "") -> Report:
    """Check the copy of `assignment` in `folder` that was `opened`, and in which `history` ran."""
    copies = _copies(assignment, folder)
    if not copies:
        return Report(_no_copy(assignment, folder))
    path = _copy_in_use(copies, history, folder / opened)
    if path is None:
        return Report(
            f"Save first, and run this cell again. It cannot tell which file is this notebook: "
            f"{' or '.join(sorted(copy.name for copy in copies))}. If you see this message again, "
            "restart the kernel, or move the other copies to another folder."
        )
    saved = datetime.fromtimestamp(path.stat().st_mtime)
    if _has_unsaved_code(copies[path], history):
        return Report(
            f"Save first. You have run code that is not in {path.name}, which was last saved at "
            f"{saved:%H:%M on %d %B}. Press Ctrl+S (⌘S on a Mac), then run this cell again."
        )
    notebook, outline = copies[path], stored_outline(copies[path])
    before = _own_files(notebook, folder, outline)
    errors = _run_afresh(notebook, folder)
    # A file that the run has written is a result, and not something that it needs.
    needed = before.items() & _own_files(notebook, folder, outline).items()
    report = examine(notebook.cells, errors, outline, sorted(name for name, _ in needed))
    report.reminders = [
        f"This checked {path.name} as saved at {saved:%H:%M:%S on %d %B}. Anything typed since "
        "then is not included: save, and run this cell again.",
        _HIDDEN_TESTS,
    ]
    if IN_BROWSER:
        report.reminders.append("To hand in, click “Download this notebook” at the top right.")
    rest = outline.other_notebooks if outline else []
    if rest:
        report.verdict += f" The assignment also has {', '.join(rest)}: check and hand in each."
    parts = {other: stored_outline(copies[other]) for other in copies if other != path}
    spare = [other.name for other, part in parts.items() if not (part and part.notebook in rest)]
    if spare:
        listed = ", ".join(sorted(spare))
        report.reminders.append(f"Hand in one copy of this notebook only. Not checked: {listed}.")
    return report


def _own_files(notebook: Bunch, folder: Path, outline: Outline | None) -> dict[str, int]:
    """The files that its code names and that did not come with it, and when each was written."""
    if outline is None:
        return {}
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    code = re.sub(r"(?m)^[ \t]*#.*", "", code)
    names = {quoted or run for quoted, run in _FILE.findall(code)}
    names |= {f"{module.replace('.', '/')}.py" for module in _IMPORT.findall(code)}
    found = {}
    for name in names - {"course_utils.py"}:
        with suppress(OSError, RuntimeError, ValueError):  # Most such text names no file.
            path, given = folder / Path(name).expanduser(), outline.files.get(Path(name).as_posix())
            if path.is_file() and not (given and given == mark(path.read_bytes())):
                found[name] = path.stat().st_mtime_ns
    return found


def _run_afresh(notebook: Bunch, folder: Path) -> list[str | None]:
    """For each cell, the error that it ended in ("Name: message"), or None."""
    sources = [cell.source if cell.cell_type == "code" else "" for cell in notebook.cells]
    if IN_BROWSER:
        return run_in_this_kernel(sources, get_ipython())
    return run_in_new_kernel(sources, folder)


def _copies(assignment: str, folder: Path) -> dict[Path, Bunch]:
    """Notebooks are known by their last cell, because students rename them."""
    call = re.compile(rf"{CALL}\(\W*{re.escape(assignment)}\W*\)")
    copies = {}
    for path in folder.glob("*.ipynb"):
        try:
            # A browser's Python has no nbformat.
            notebook = json.loads(path.read_bytes(), object_hook=Bunch)
            for cell in notebook.cells:
                cell["source"] = "".join(cell.source)
            if any(call.search(cell.source) for cell in notebook.cells):
                copies[path] = notebook
        except (OSError, ValueError, AttributeError, KeyError, TypeError):
            continue  # Some other file, and not a notebook that we can read.
    return copies


def _copy_in_use(copies: dict[Path, Bunch], history: list[str], opened: Path) -> Path | None:
    """None in case of doubt. `opened` alone is no proof: the notebook may have a new name since."""
    ran = {code.strip() for code in history} - {""}
    fit = {path: len(ran & {c.source.strip() for c in book.cells}) for path, book in copies.items()}
    best = [path for path in copies if fit[path] == max(fit.values())]
    if opened in copies:
        return opened if opened in best else None
    return best[0] if len(best) == 1 else None


def _saved_after(notebook: Bunch, history: list[str]) -> int:
    """The last execution in this kernel of which the file holds a record; 0 if none."""
    runs = [(cell.get("execution_count") or 0, cell.source.strip()) for cell in notebook.cells]
    return max(
        (n for n, code in runs if n < len(history) and history[n].strip() == code), default=0
    )


def _has_unsaved_code(notebook: Bunch, history: list[str]) -> bool:
    saved = {cell.source.strip() for cell in notebook.cells}
    since = history[_saved_after(notebook, history) + 1 :]
    return any(code.strip() not in saved and CALL not in code for code in since)
