"""No graded function can be copied from a lecture or from a lab's solutions."""

import ast
import contextlib
import inspect
import io
import keyword
import re
import tokenize
from difflib import SequenceMatcher
from functools import cache

import matplotlib.pyplot as plt
import nbformat
import pytest

from tests.assignments.masters import (
    ROOT,
    banked,
    execute,
    grade_id,
    is_answer,
    is_test,
    lost_by,
    question_of,
    read_master,
    run,
)
from tests.labs.lab_files import LABS, solved

SHORTEST_RUN = 6  # Of tokens. A shorter match is an idiom.
SHORTEST_ANSWER = 20  # A shorter one is a single formula or call, which a lecture has to state.
MOST_SHOWN = 0.8


@cache
def shown_code():
    """For each lecture and solved lab, the parsed code of each cell, with that in its text."""
    lectures = {path: nbformat.read(path, 4) for path in sorted(ROOT.glob("notebooks/*.ipynb"))}
    return {
        path.relative_to(ROOT).as_posix(): [ast.parse(code_in(cell)) for cell in notebook.cells]
        for path, notebook in (lectures | {path: solved(path) for path in LABS}).items()
    }


def code_in(cell):
    fenced = re.findall(r"(?s)```python\n(.+?)```", cell.source)
    return cell.source if cell.cell_type == "code" else "\n".join(fenced)


def functions(tree):
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


@cache
def tokens(*nodes):
    """With one word for every variable and literal, so that renaming changes nothing."""
    code = io.StringIO("\n".join(map(ast.unparse, nodes)))
    words = [each.string for each in tokenize.generate_tokens(code.readline) if each.string.strip()]
    return [
        word if before == "." or after == "(" or not is_free(word) else "_"
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
    ]


def is_free(word):
    return re.match(r"""[\w'"]""", word) and not keyword.iskeyword(word)


def cells_that_show(answer, notebooks):
    """Those that hold most of the body of the answer's functions, in the same order."""
    lines = [line for function in functions(ast.parse(answer)) for line in function.body]
    words = tokens(*(line for line in lines if not isinstance(line, ast.Import | ast.ImportFrom)))
    if len(words) < SHORTEST_ANSWER:
        return
    matcher, most = SequenceMatcher(b=words, autojunk=False), MOST_SHOWN * len(words)
    runs = runs_of(tuple(words))
    for name, cells in notebooks.items():
        for number, cell in enumerate(cells):
            # Matching is slow, and a copy shares many runs.
            if len(runs & runs_of(tuple(tokens(cell)))) > len(runs) / 4:
                matcher.set_seq1(tokens(cell))
                sizes = [block.size for block in matcher.get_matching_blocks()]
                if sum(size for size in sizes if size >= SHORTEST_RUN) > most:
                    yield f"{name}, cell {number}"


@cache
def runs_of(words):
    return set(zip(*(words[start:] for start in range(SHORTEST_RUN)), strict=False))


def own_answers(assignment):
    cells = read_master(assignment).cells
    return {grade_id(c): c.source for c in cells if is_answer(c) and c.cell_type == "code"}


def test_a_copy_is_found_under_other_names_and_outside_a_function():
    answer = "def shrink(z, t):\n    return np.sign(z) * np.maximum(np.abs(z) - t, 0)"
    cells = [
        "hard = np.where(np.abs(slope) > alpha, slope, 0)",
        "soft = np.sign(slope) * np.maximum(np.abs(slope) - 0.5, 0)\nprint(soft)",
    ]
    found = cells_that_show(answer, {"lecture": [ast.parse(cell) for cell in cells]})
    assert list(found) == ["lecture, cell 1"]


def test_no_cell_holds_most_of_a_right_answer(assignment):
    shown = {
        (question, where)
        for question, own in own_answers(assignment).items()
        for answer in [own, *(each.source for each in banked(assignment, "right")[question])]
        for where in cells_that_show(answer, shown_code())
    }
    assert shown == set()


def pasted(cells):
    """The notebook's functions, as they work beside its imports but without its variables."""
    namespace = {}
    for node in (node for cell in cells for node in cell.body):
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
            with contextlib.suppress(NameError):  # A default that is one of the variables.
                execute(ast.unparse(node), namespace)
    return [namespace[f.name] for cell in cells for f in functions(cell) if f.name in namespace]


def takes(function, count):
    parameters = inspect.signature(function).parameters.values()
    return sum(each.default is each.empty for each in parameters) <= count <= len(parameters)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_no_function_that_is_shown_earns_full_marks(assignment, folder):
    """However differently it is written from the answers that we know."""
    shown = [(name, each) for name, cells in shown_code().items() for each in pasted(cells)]
    namespaces, passing = [], []
    run(assignment, {}, folder, after_question=namespaces.append)
    tests = list(filter(is_test, read_master(assignment).cells))
    for question, own in own_answers(assignment).items():
        its_tests = [cell for cell in tests if question_of(cell) == question]
        for asked in functions(ast.parse(own)):
            execute(own, namespaces[-1])
            right = [("the master", namespaces[-1][asked.name])]  # To show that one can pass.
            for where, function in right + shown:
                if takes(function, len(asked.args.args)):
                    namespace = namespaces[-1] | {asked.name: function}
                    with contextlib.chdir(folder):
                        if not lost_by(question, "", its_tests, namespace):
                            passing.append((question, where, function.__name__))
            passing.remove((question, "the master", asked.name))
    plt.close("all")
    assert passing == []
