"""Put a new release to the leak detector, with all that nbgrader can tell of its masters."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution
from traitlets.config import Config

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import grade_id, is_test, text_of
from course_utils.grading.model.code import calls, names
from course_utils.grading.model.questions import delimiter_pairs
from course_utils.grading.model.stubs import stubbed_answers
from course_utils.grading.repair.slots import slots_of
from course_utils.layout import is_clutter
from course_utils.publish.notebooks import Cell
from course_utils.publish.release import leaks
from course_utils.publish.release.delimiters import delimiter_faults
from course_utils.publish.release.leaks import Detector, Secret, secret_of, squashed
from course_utils.publish.release.objections import Objection
from course_utils.publish.release.visible_keys import visible_keys

TAUGHT_LINES = 3


def find_leaks(assignment: Assignment, config: Config) -> Iterator[Objection]:
    pairs, masters = delimiter_pairs(config), assignment.masters
    detector = Detector(
        list(_secrets(assignment, pairs)),
        leaks.definitions(c.source for m in masters for c in m.solved.cells if is_solution(c)),
        text_of(cell for master in masters for cell in master.released.cells),
        [*_cells(master, master.solved) for master in masters],
        [begin for begin, _ in pairs],
    )
    yield from _strays(masters)
    hidden_calls = _hidden_calls(assignment, detector.answers)
    for master in masters:
        for leak in detector.in_metadata(master.released.metadata):
            yield Objection(leak.waiver, str(leak), master)
        asked: set[str] = set()
        made: set[str] = set()
        for cell, given, slot in zip(
            master.solved.cells, _cells(master, master.released), slots_of(master), strict=True
        ):
            faults = list(delimiter_faults(cell, pairs))
            yield from (Objection("delimiter", fault, master, slot.index) for fault in faults)
            for leak in detector.in_cell(given, asked, made):
                if not (faults and leak.waiver == "delimiter"):
                    yield Objection(leak.waiver, str(leak), master, slot.index)
            if is_solution(cell):
                asked |= slot.targets - _set_by(given.source)
            made |= hidden_calls & calls(cell.source, detector.answers) if is_test(cell) else set()
        yield from visible_keys(master)
    for name, path in assignment.files.items():
        if is_clutter(name):  # It is not released.
            continue
        if first := next(detector.in_file(name, path.read_bytes()), None):
            yield Objection(first.waiver, str(first))


def _cells(master: Master, state: NotebookNode) -> list[Cell]:
    path = Path(f"{master.name}.ipynb")
    return [Cell(path, number, cell) for number, cell in enumerate(state.cells, 1)]


def _strays(masters: list[Master]) -> Iterator[Objection]:
    """Notebooks that lie among the masters by mistake. A copy would double the points too."""
    if not any(is_solution(c) or is_grade(c) for master in masters for c in master.solved.cells):
        text = "no cell is marked as an answer or a test, so all would be released: mark them"
        yield Objection("unmarked", f"{text}, or move it out of the masters' folder", masters[0])
    earlier: dict[str, set[str]] = {}
    for master in sorted(masters, key=lambda each: len(each.name)):  # A copy's name is longer.
        solved, released = (
            set(map(squashed, text_of(state.cells).splitlines()))
            for state in (master.solved, master.released)
        )
        hidden = {line for line in solved - released if len(line) >= leaks.TELLING}
        hidden = {line for line in hidden if not re.search(r"^\W*(BEGIN|END)", line)}
        twins = [name for name, lines in earlier.items() if 2 * len(hidden & lines) > len(hidden)]
        if len(masters) > 1 and leaks.is_telling(master.name):
            yield Objection("name", "it looks like a stray copy: move it out, or rename it", master)
        elif twins:
            text = f"it has the answers and tests of {twins[0]}.ipynb: move one of the two out"
            yield Objection("name", text, master)
        earlier[master.name] = hidden


def _secrets(assignment: Assignment, pairs: list[tuple[str, str]]) -> Iterator[Secret]:
    """One for each region between delimiters, and for each answer that is cleared whole."""
    delimiter = re.compile("|".join(f"^.*{re.escape(d)}.*$" for p in pairs for d in p), re.M)
    for master in assignment.masters:
        stubbed, cells = stubbed_answers(master), master.released.cells
        for index, solved in enumerate(master.solved.cells):
            kept = set(map(squashed, cells[index].source.splitlines()))
            top = delimiter.split(solved.source)[0] if delimiter.search(solved.source) else ""
            above = [*cells[:index], NotebookNode(cell_type=solved.cell_type, source=top)]
            for region in [] if grade_id(solved) in stubbed else delimiter.split(solved.source):
                secret = secret_of(grade_id(solved), region, kept)
                is_code = is_solution(solved) and solved.cell_type == "code"
                lines = [line for line in region.splitlines() if squashed(line) not in kept]
                if secret.lines and not (is_code and _is_taught(secret, lines, above)):
                    yield secret


def _is_taught(secret: Secret, lines: list[str], above: list[NotebookNode]) -> bool:
    """A tutorial shows what to type: a few lines in its text, or one statement as an example."""
    code = [line for line in lines if line.strip()[:1] not in ("", "#")]
    is_statement = len(code) == 1 and not code[0][0].isspace()
    for cell in above if len(code) <= TAUGHT_LINES else []:
        source = leaks.HTML_COMMENT.sub("", cell.source)
        prose = source if cell.cell_type == "markdown" else leaks.comments(source)
        shown = source if is_statement else prose
        if secret.mostly_in(squashed(shown)) and not leaks.PRIVATE_NOTE.search(prose):
            return True
    return False


def _hidden_calls(assignment: Assignment, answers: set[str]) -> set[str]:
    """Calls of answers that only hidden tests make. They may be too short to find as text."""
    cells = [cell for master in assignment.masters for cell in master.blank.cells]
    made = {call for cell in cells if is_test(cell) for call in calls(cell.source, answers)}
    for master in assignment.masters:
        for cell in master.released.cells:
            if cell.cell_type != "code":
                made = {call for call in made if squashed(call) not in squashed(cell.source)}
            elif not leaks.is_plain(cell.metadata):
                made -= calls(cell.source, answers)
    return made


def _set_by(stub: str) -> set[str]:
    """Read as text too: under markers that are not indented, a stub is not valid Python."""
    assigned = re.findall(r"(?m)^\s*(\w+) *=", stub)
    return {*names(stub).defines, *leaks.loop_variables(stub), *assigned}
