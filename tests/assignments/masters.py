"""Read the masters, and run them in this process with other answers typed in."""

import ast
import contextlib
import io
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from nbgrader.preprocessors import ClearSolutions
from nbgrader.utils import is_grade, is_solution

from course_utils.demo.bank import load_bank

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = sorted(path.stem for path in ROOT.glob("source/*/*.ipynb"))


def read_master(assignment):
    return nbformat.read(ROOT / "source" / assignment / f"{assignment}.ipynb", as_version=4)


def grade_id(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def question_of(cell):
    """'q3' for the cells q3, q3_test and q3_honesty_test."""
    return grade_id(cell).split("_")[0]


def is_test(cell):
    return is_grade(cell) and not is_solution(cell)


@cache
def banked(assignment, kind):
    """For each question in notebook order, the bank's answers of this kind, if it has any."""
    bank = load_bank(ROOT, assignment)
    questions = [grade_id(cell) for cell in read_master(assignment).cells if is_solution(cell)]
    found = {q: [a for a in bank.get(q, []) if a.kind == kind] for q in questions}
    return {question: answers for question, answers in found.items() if answers}


def blank_answers(assignment):
    blank, _ = ClearSolutions().preprocess(read_master(assignment), {})
    return {grade_id(cell): cell.source for cell in blank.cells if is_solution(cell)}


@dataclass
class Run:
    #: By question: the error of the first test that failed, or the partial credit that it gave.
    lost: dict = field(default_factory=dict)
    #: By grade id: the error of each cell that is neither an answer nor a test.
    broken: dict = field(default_factory=dict)


def run(assignment, answers, folder, *, figures=False, after_test=lambda namespace: None):
    """Run every cell in order in one namespace, going on after errors as a grader does."""
    result, namespace = Run(), {"__name__": "__main__", "display": print}
    cells = [cell for cell in read_master(assignment).cells if cell.cell_type == "code"]
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()), plt.rc_context():
        for cell, following in zip(cells, [*cells[1:], cells[0]], strict=True):
            if "alt" in cell.metadata and not figures:
                continue
            try:
                value = _execute(answers.get(grade_id(cell), cell.source), namespace)
            except Exception as error:
                if is_test(cell):
                    result.lost.setdefault(question_of(cell), error)
                elif not is_solution(cell):
                    result.broken[grade_id(cell)] = error
            else:
                gives_credit = is_test(cell) and isinstance(value, int | float | np.generic)
                if gives_credit and value < cell.metadata.nbgrader.points:
                    result.lost.setdefault(question_of(cell), value)
            if is_test(cell) and not is_test(following):
                after_test(namespace)
    plt.close("all")
    return result


def _execute(source, namespace):
    body, last = _compiled(source)
    exec(body, namespace)
    return eval(last, namespace)


@cache
def _compiled(source):
    tree = ast.parse(re.sub(r"(?m)^\s*plt\.show\(\)$", "", source))
    ends_in_value = tree.body and isinstance(tree.body[-1], ast.Expr)
    last = ast.Expression(tree.body.pop().value) if ends_in_value else "None"
    return compile(tree, "<cell>", "exec"), compile(last, "<cell>", "eval")


def right_answers_by_rank(assignment):
    """Each question's first right answer, then each one's second, and so on."""
    right = banked(assignment, "right")
    return [
        {q: options[rank].source for q, options in right.items() if rank < len(options)}
        for rank in range(max(map(len, right.values())))
    ]
