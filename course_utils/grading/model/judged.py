"""Which of a master's tests can run in the judge: those that reach the student's work only through
`checks.answer`. This reads the master alone, so no submission can change the outcome."""

import ast
import re
from collections.abc import Collection, Iterator

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_utils.grading.model.cells import grade_id, is_test
from course_utils.grading.model.code import (
    BUILTINS,
    imports_in,
    literals,
    names,
    needed_names,
    parse,
)
from course_utils.grading.model.lasting import may_last
from course_utils.kernels import JudgedTest, is_installed, module_names

#: These look at the test's own process, or change it in order that the answer should notice.
OWN_PROCESS = re.compile(
    r"(?<![\w.])(?<! in )(globals|eval|exec|setattr|delattr|__import__)\(|\b(vars|dir)\(\)"
    r"|\b(patch|inspect|__main__|redirect_stdout|capture_output|setprofile|settrace|warns)\b"
    r"|\.(seed|gca|gcf|subplots|figure|get_fignums|chdir)\(|\bsys\.(modules|stdout)\b"
    r"|\.__(code|doc|globals)__\b|record=True"
)
FILE_NAME = re.compile(r"[\w./-]+\.(csv|tsv|txt|json|npy|npz|pkl|png|pdf|py|parquet|xlsx)")


def judged_tests(
    solved: NotebookNode, released: NotebookNode, files: Collection[str]
) -> dict[str, JudgedTest]:
    """By grade id. `files` are the supporting files that a student cannot replace."""
    cells = [cell for cell in solved.cells if cell.cell_type == "code"]
    visible = {grade_id(cell): cell.source for cell in released.cells}
    candidates = {grade_id(c) for c in cells if is_test(c) and _may_qualify(c, files)}
    while True:
        set_ups = dict(_set_ups(cells, candidates))
        in_kernel = [cell for cell in cells if grade_id(cell) not in set_ups]
        wanted = {*needed_names(cell.source) for cell in in_kernel}
        wanted = wanted.difference(*(names(cell.source).defines for cell in in_kernel))
        kept = {
            name
            for cell in cells
            if (name := grade_id(cell)) in set_ups
            and not wanted & (names(cell.source).defines - names(visible[name]).defines)
        }
        if kept == candidates:
            code = {grade_id(cell): cell.source for cell in cells}
            lasts = {n: any(map(may_last, [code[n], *set_ups[n]])) for n in set_ups}
            return {n: JudgedTest(set_ups[n], _leaves(visible[n]), lasts[n]) for n in set_ups}
        candidates = kept


def _may_qualify(test: NotebookNode, files: Collection[str]) -> bool:
    asks = re.search(r"\bchecks\.answer\(", test.source)
    allowed = test.metadata.get("course", {}).get("judge", True)
    return bool(asks and allowed) and _stands_alone(test.source, files)


def _stands_alone(source: str, files: Collection[str]) -> bool:
    """Whether code does the same in another process, beside the assignment's files alone."""
    tree = parse(source)
    if tree is None or any(FILE_NAME.fullmatch(s) and s not in files for s in literals(source)):
        return False
    modules = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module or "")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""  # A message may use any word.
    theirs = {module.partition(".")[0] for module in modules} - module_names(files)
    return all(map(is_installed, theirs)) and not OWN_PROCESS.search(ast.unparse(tree))


def _set_ups(
    cells: list[NotebookNode], candidates: set[str]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each test that needs no name of the student's, with the given code that it does need."""
    known = {*BUILTINS, "display"} - {"get_ipython"}
    given: list[str] = []
    for cell in cells:
        found, needs = names(cell.source), needed_names(cell.source)
        if grade_id(cell) in candidates and needs <= known:
            yield grade_id(cell), _given_code(needs - BUILTINS, given)
            known |= found.defines
        elif needs <= known and not (is_solution(cell) or is_test(cell)):
            given.append(cell.source)
            known |= found.defines
        else:
            known -= found.sets


def _given_code(wanted: set[str], given: list[str]) -> tuple[str, ...]:
    """The cells that make or may alter the wanted data, and the imports of the others."""
    imported = {*names(source).imports for source in given}
    functions = {*names(source).functions for source in given}
    needed = []
    for source in reversed(given):
        found, data = names(source), wanted - imported
        if data & (found.defines | (found.needs - functions)) or (data and ".seed(" in source):
            needed.append(source)
            wanted = wanted | needed_names(source)
        elif wanted & found.imports:
            needed.append(imports_in(source))
    return tuple(reversed(needed))


def _leaves(visible: str) -> str:
    """As much of a visible test as it takes to set the names that it leaves in a notebook."""
    found = names(visible)
    return visible if found.sets - found.functions else imports_in(visible)
