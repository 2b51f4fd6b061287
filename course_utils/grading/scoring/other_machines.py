"""Notice points that were lost for want of what the student's own machine may have: a package, a
file, or another version of Python or of a library."""

import builtins
import json
import re
import types
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import PureWindowsPath

from nbformat import NotebookNode
from rapidfuzz.distance import OSA

from course_utils.checks.parts import EXAMPLE
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import error_of, grade_id, is_test, squeezed, text_of
from course_utils.grading.model.code import is_code, literals, names
from course_utils.grading.model.questions import Question
from course_utils.grading.model.uploads import Content, read, shown
from course_utils.grading.repair.reading import MAX_NOTEBOOK_BYTES
from course_utils.kernels import parts

FILE_ERRORS = ("FileNotFoundError", "PermissionError", "OSError")
#: By the error that shows it, what a student's machine offers and the grader does not.
NOT_OFFERED = {
    "StdinNotImplementedError": "someone to answer `input()`",
    "URLError": "the network",
    "ConnectionError": "the network",
    "NotRun": "more time than earlier cells left it",
}
NOT_THEIRS = re.compile(r"\b(source|submitted|autograded|gradebook|proc|etc)\b")

#: What code raises when it meets another version of a library than it was written on.
VERSION_ERRORS = {
    *("AttributeError", "ImportError", "IndexError", "KeyError"),
    *("InvalidParameterError", "TypeError", "ValueError"),
}
#: Python, or scikit-learn's `set_params`, says that an `owner` has no such `name`.
REFUSALS = (
    r"'(?P<owner>[\w.]+)'( object)? has no attribute '(?P<name>\w+)'",
    r"cannot import name '(?P<name>\w+)' from '(?P<owner>[\w.]+)'",
    r"(?<![\w.<>])(?P<owner>\w+)[\w.]*\(\) got an unexpected keyword argument '(?P<name>\w+)'",
    r"Invalid parameter '(?P<name>\w+)' for estimator (?P<owner>\w+)",
)
SUGGESTION = re.compile(r"\.? Did you mean:? '\.?(\w+)'.*")
#: Removed names that are one letter from a present one. test_other_versions.py finds them.
NO_SLIPS = ("erf", "last", "lpmn", "lpn")
#: These lose no attribute or parameter from one version to the next.
STEADY_TYPES = {"Pipeline"} | {
    each.__name__ for each in (vars(builtins) | vars(types)).values() if isinstance(each, type)
}
#: By the message that refuses it here, what NumPy 2.1 or pandas 2.2 allows.
HABITS = {
    r"only 0-dimensional arrays|array element with a sequence|real number, not numpy.ndarray": (
        "an array as a number"
    ),
    r"^(assignment destination|(\w+ )?array) is read-only": "a column's array to change it",
    r"^Invalid value .* for dtype": "a value of another type than its column's",
    r"^(np\.int64\()?-?\d+\)?$": "a position as a label",
    r"deprecated|(was|been) removed|no longer supported": "a feature since removed",
}
NO_LONGER_ASSIGNS = "ChainedAssignmentError"  # Despite its name, pandas only warns.


def lacking(
    question: Question, executed: NotebookNode, files: Collection[str], saved: str
) -> Iterator[tuple[Cause, bool]]:
    """What a failed question lacked here, and whether it may well have worked for the student.

    `saved` is the text of the notebook as they handed it in.
    """
    own = [c for c in executed.cells if grade_id(c) in (question.name, *question.answers)]
    undefined = {name for _, text in _errors(own) for name in re.findall(r"^name '(\w+)'", text)}
    if any(NO_LONGER_ASSIGNS in out.get("text", "") for c in own for out in c.get("outputs", [])):
        yield _needs("chained assignment", executed), True
    for cell in executed.cells:
        for raised, text in _errors([cell]):
            if cell not in own and not undefined & names(cell.source).defines:
                continue
            quoted = re.search(r"'(.+)'", text)
            if cause := _other_version(raised, text, cell, executed, saved):
                yield cause, True
            elif raised in NOT_OFFERED:
                yield Cause("not_offered", need=NOT_OFFERED[raised]), True
            elif quoted and raised == "ModuleNotFoundError":
                yield Cause("missing_package", package=shown(quoted[1])), True
            elif quoted and raised in FILE_ERRORS:
                path = PureWindowsPath(quoted[1])  # It reads either kind of slash.
                theirs = bool(path.anchor or path.name in files)
                theirs = theirs and not NOT_THEIRS.search(quoted[1])
                # A path that the student did not type may be made of a hidden input.
                typed = any(quoted[1] in literals(c.source) for c in (cell, *own) if not is_test(c))
                what = (
                    shown(quoted[1]) if typed else "a file" + theirs * " on the student's machine"
                )
                yield Cause("missing_file", file=what), theirs


def _errors(cells: list[NotebookNode]) -> list[tuple[str, str]]:
    raised = [*filter(any, map(error_of, cells))]
    in_parts = (part for cell in cells for part in parts(cell) if part["failure"] == "error")
    return list(dict.fromkeys(raised + [(part["error"], part["message"]) for part in in_parts]))


def saved_with(content: Content) -> str:
    """A notebook's text, with the outputs that it was saved with."""
    return read(content, MAX_NOTEBOOK_BYTES).decode("utf-8-sig", "replace")


def _other_version(
    raised: str, text: str, cell: NotebookNode, executed: NotebookNode, saved: str
) -> Cause | None:
    """The cause, if `cell` may have raised this only because our versions are not the student's."""
    if raised not in VERSION_ERRORS:
        return None
    their_python, their_errors = _saved_run(saved)
    theirs = their_errors.get(grade_id(cell) if is_test(cell) else squeezed(cell.source))
    if theirs == SUGGESTION.sub("", text):
        return None
    traceback = "\n".join(line for out in cell.outputs for line in out.get("traceback", []))
    feature = refused_feature(text, traceback, text_of(executed.cells))
    if feature and not (raised == "AttributeError" and _exists_here(feature, executed, traceback)):
        return _needs(feature, executed)
    ran_elsewhere = their_python.split(".")[:2] != _python(executed).split(".")[:2]
    # A student runs only the visible example, which says nothing of an error on hidden inputs.
    is_hidden = any(part["name"] == EXAMPLE and not part["failure"] for part in parts(cell))
    if theirs == "" and ran_elsewhere and not is_hidden:
        return Cause("worked_for_student", error=raised)
    return None


def _exists_here(name: str, executed: NotebookNode, traceback: str) -> bool:
    """An attribute that a test reads is missing only from a wrong object, or an unfitted one."""
    readers = [cell for cell in executed.cells if re.search(rf"\.{name}\b", cell.source)]
    if name.endswith("_"):  # The library reads these too.
        return any(map(is_test, readers)) or name not in text_of(executed.cells)
    return bool(readers) and all(map(is_test, readers)) and '.py"' not in traceback


def _needs(feature: str, executed: NotebookNode) -> Cause:
    needed, installed = "an older Python or library", f"Python {_python(executed)}"
    return Cause("other_version", feature=shown(feature), needed=needed, installed=installed)


def _python(executed: NotebookNode) -> str:
    return str(executed.metadata.get("language_info", {}).get("version", ""))


def refused_feature(message: str, traceback: str, code: str) -> str:
    """What an error refuses, if another version may have it. `code` is the whole notebook's."""
    for pattern in REFUSALS:
        if found := re.search(pattern, message):
            owner, name = found["owner"], found["name"]
            is_defined_here = re.search(rf"\b(def|class) +{re.escape(owner)}\b", code)
            meant = [] if name in NO_SLIPS else SUGGESTION.findall(f"{message}\n{traceback}")
            # Libraries do rename `labels` to `label`.
            is_slip = any(OSA.distance(name.rstrip("s"), each.rstrip("s")) == 1 for each in meant)
            return "" if is_defined_here or is_slip or owner in STEADY_TYPES else name
    return next((habit for pattern, habit in HABITS.items() if re.search(pattern, message)), "")


@lru_cache(1)
def _saved_run(saved: str) -> tuple[str, dict[str, str]]:
    """The Python that the student ran, and for each cell that they ran its error's message, or "".

    A test goes by its id, as their copy lacks the hidden part, and any other cell by its code.
    """
    python, errors = "", {}
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        notebook = json.loads(saved, strict=False)
        for cell in notebook["cells"]:
            source, outputs = "".join(cell["source"]), cell.get("outputs") or []
            if (cell.get("execution_count") or outputs) and is_code(source):
                key = grade_id(cell) if is_test(cell) else squeezed(source)
                raised = [out["evalue"] or out["ename"] for out in outputs if "ename" in out]
                errors[key] = SUGGESTION.sub("", "".join(raised))
        python = str(notebook["metadata"]["language_info"]["version"])  # Colab leaves it out.
    return python, errors
