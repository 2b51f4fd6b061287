"""Find what a release would give away: solutions, hidden tests, rubrics and copies of masters."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_locked, is_solution
from traitlets.config import Config

from course_utils.grading.assignment import Assignment
from course_utils.grading.cells import grade_id, is_test
from course_utils.grading.code import calls, names
from course_utils.grading.repair.slots import slots_of
from course_utils.publish.refresh_reading import name_cell
from course_utils.publish.release_delimiters import delimiter_faults, delimiter_pairs
from course_utils.publish.secrecy import TELLING, Secret, squashed, unescaped

TELLING_NAME = re.compile(
    r"(?<![a-z])(solutions?|solns?|sols?|solved|answers?|answerkey|rubrics?|mark.?scheme|hidden"
    r"|scratch|backup|checkpoints?|untitled|copy)(?![a-z])|(~|#|\.bak|\.orig|\.old|\.sw[op])$",
    re.IGNORECASE,
)
TELLING_KEY = re.compile(r'"[^"]*(solution|answer|rubric|mark.?scheme)[^"]*": ', re.IGNORECASE)
PRIVATE_NOTE = re.compile(
    r"^\W*(scratch( work| cell|pad)?|solution|(model )?answer key|model answer|rubric)"
    r"\W*?(:.*\w.*)?$|(delete|remove) (me |this (cell )?)?before releas|do not release",
    re.IGNORECASE | re.MULTILINE,
)
DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
RESULT = re.compile(r"^\s*(\w+ *=(?!=)|return |assert )(?=.{20})")
# Characters that a given cell may share with an answer, as a worked example does.
TELLING_IN_GIVEN_CODE = 120
SEARCHED_BYTES = 5_000_000


def find_leaks(assignment: Assignment, config: Config) -> list[str]:
    pairs = delimiter_pairs(config)
    secrets = list(_secrets(assignment, pairs))
    released = [cell for master in assignment.masters for cell in master.released.cells]
    solved = [cell for master in assignment.masters for cell in master.solved.cells]
    answers = {n for cell in solved if is_solution(cell) for n in DEFINITION.findall(cell.source)}
    public = "\n".join(cell.source for cell in released)
    hidden_calls = _hidden_calls(assignment, answers)
    leaks = []
    for master in assignment.masters:
        where = f"{assignment.name}/{master.name}.ipynb"
        if TELLING_NAME.search(master.name) and len(assignment.masters) > 1:
            leaks.append(f"{where} looks like a stray copy: move it out, or rename it")
        if _metadata_leak(master.released, secrets):
            leaks.append(f"{where}: the notebook's metadata holds an answer: remove it")
        asked: set[str] = set()  # The variables that the answers so far have to set.
        for cell, given, slot in zip(
            master.solved.cells, master.released.cells, slots_of(master), strict=True
        ):
            faults = list(delimiter_faults(cell, pairs)) or _cell_leaks(
                given, secrets, answers, asked, hidden_calls
            )
            asked |= slot.targets - names(given.source).defines if is_solution(cell) else set()
            leaks += [f"{where}, {name_cell(master.solved, cell)}: {fault}" for fault in faults]
    for name, path in assignment.files.items():
        if leak := _file_leak(name, path, secrets, pairs, public, answers):
            leaks.append(f"{assignment.name}/{name} {leak}: move it out of the assignment's folder")
    return leaks


def _secrets(assignment: Assignment, pairs: list[tuple[str, str]]) -> Iterator[Secret]:
    """One for each region between delimiters, and for each answer that is cleared whole."""
    for master in assignment.masters:
        for solved, released in zip(master.solved.cells, master.released.cells, strict=True):
            kept = set(map(squashed, released.source.splitlines()))
            regions: list[list[str]] = [[]]
            for line in solved.source.splitlines():
                if any(delimiter in line for pair in pairs for delimiter in pair):
                    regions.append([])
                elif squashed(line) not in kept and not re.match(r"\s*(import|from) ", line):
                    # A copy may give the result another name, or none.
                    regions[-1].append(squashed(RESULT.sub("", line)))
            yield from (Secret(grade_id(solved), lines) for lines in regions if lines)


def _hidden_calls(assignment: Assignment, answers: set[str]) -> set[str]:
    """Calls of answers that only hidden tests make. They may be too short to find as text."""
    cells = [cell for master in assignment.masters for cell in master.blank.cells]
    made = {call for cell in cells if is_test(cell) for call in calls(cell.source, answers)}
    for master in assignment.masters:
        for cell in master.released.cells:
            if cell.cell_type != "code":
                made = {call for call in made if squashed(call) not in squashed(cell.source)}
            elif not _is_plain(cell):
                made -= calls(cell.source, answers)
    return made


def _is_plain(cell: NotebookNode) -> bool:
    return not (is_grade(cell) or is_solution(cell) or is_locked(cell))


def _cell_leaks(
    cell: NotebookNode,
    secrets: list[Secret],
    answers: set[str],
    asked: set[str],
    hidden_calls: set[str],
) -> list[str]:
    if cell.get("outputs"):
        return ["its output would be released: clear it"]
    if _metadata_leak(cell, secrets):
        return ["its metadata holds an answer: remove it"]
    text = squashed(cell.source)
    is_plain = _is_plain(cell)
    least, share = (TELLING, 0.5) if is_plain else (TELLING_IN_GIVEN_CODE, 0.9)
    for secret in secrets:
        if secret.mostly_in(text, least, share):
            return [f"it repeats what is hidden in {secret.origin}: delete it, or reword it"]
    if is_plain and cell.cell_type == "code":
        if defined := sorted(answers.intersection(DEFINITION.findall(cell.source))):
            return [f"it defines {defined[0]}, which is an answer: delete the cell"]
        if made := sorted(hidden_calls & calls(cell.source, answers)):
            return [f"it calls {made[0]}, as a hidden test does: delete it, or change the input"]
        found = names(cell.source)
        if defined := sorted(asked & (found.defines - found.needs)):
            return [f"it sets {defined[0]}, which is an answer: delete it, or make it read-only"]
        comments = "\n".join(re.findall(r"#.*", cell.source))
        has_code = re.sub(r"#.*|\s", "", cell.source)
        if (has_code and PRIVATE_NOTE.search(comments)) or "scratch" in cell.metadata.get(
            "tags", []
        ):
            return ["it looks like a scratch cell: delete it, or make it read-only"]
    return []


def _metadata_leak(holder: NotebookNode, secrets: list[Secret]) -> bool:
    """`nbgrader` is checked against its schema, and `widgets` is not released."""
    rest = {k: v for k, v in holder.metadata.items() if k not in ("nbgrader", "widgets")}
    text = json.dumps(rest, ensure_ascii=False)
    return bool(TELLING_KEY.search(text)) or any(s.mostly_in(unescaped(text)) for s in secrets)


def _file_leak(
    name: str,
    path: Path,
    secrets: list[Secret],
    pairs: list[tuple[str, str]],
    public: str,
    answers: set[str],
) -> str | None:
    is_named_data = path.name in public and path.suffix not in (".py", ".ipynb")
    if TELLING_NAME.search(name) and not is_named_data:
        return "is named like a solution or a stray copy"
    is_unused_code = path.suffix == ".py" and not re.search(rf"\b{re.escape(path.stem)}\b", public)
    for text in _texts(path):
        if any(begin in text for begin, _ in pairs):
            return "holds a master's delimiters"
        plain = unescaped(text)
        for secret in secrets:
            if secret.mostly_in(plain):
                return f"repeats what is hidden in {secret.origin}"
        if is_unused_code and (defined := answers.intersection(DEFINITION.findall(text))):
            return f"defines {min(defined)}, which is an answer"
    return None


def _texts(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        yield file.read(SEARCHED_BYTES).decode(errors="replace")
    if path.suffix == ".zip" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                if member.filename.endswith((".py", ".ipynb", ".md")) and not member.flag_bits & 1:
                    yield archive.open(member).read(SEARCHED_BYTES).decode(errors="replace")
