"""Read the masters, and run them in this process with other answers typed in."""

import ast
import contextlib
import io
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from nbgrader.preprocessors import ClearSolutions
from nbgrader.utils import is_grade, is_solution

from course_utils import checks
from course_utils.draws import STUDENT_ID
from course_utils.publish.release.bank import load_bank

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = sorted(path.stem for path in ROOT.glob("source/*/*.ipynb"))


def read_master(assignment):
    return nbformat.read(ROOT / "source" / assignment / f"{assignment}.ipynb", as_version=4)


def grade_id(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def question_of(cell):
    """'q3' for the cells q3, q3_test and q3_honesty_test."""
    return grade_id(cell).split("_")[0]


def is_answer(cell):
    """Whether students answer a question here. Their id answers none."""
    return is_solution(cell) and grade_id(cell) != STUDENT_ID


def is_test(cell):
    return is_grade(cell) and not is_solution(cell)


@cache
def banked(assignment, kind):
    """For each question in notebook order, the bank's answers of this kind, if it has any."""
    bank = load_bank(ROOT, assignment)
    questions = [grade_id(cell) for cell in read_master(assignment).cells if is_solution(cell)]
    found = {q: [a for a in bank.get(q, []) if a.kind == kind] for q in questions}
    return {question: answers for question, answers in found.items() if answers}


def by_rank(assignment, kind):
    """Each question's first answer of this kind, then each one's second, and so on."""
    ranks = zip_longest(*banked(assignment, kind).values())
    return [[answer for answer in rank if answer] for rank in ranks]


def sources(answers):
    return {answer.cell: answer.source for answer in answers}


def blank_answers(assignment):
    blank, _ = ClearSolutions().preprocess(read_master(assignment), {})
    return {grade_id(cell): cell.source for cell in blank.cells if is_answer(cell)}


@dataclass
class PartMarks:
    score: float
    report: list


def named_mistake(loss):
    """The first mistake that a test named, or ""."""
    if isinstance(loss, PartMarks):
        return next((row["message"] for row in loss.report if row["failure"] == "mistake"), "")
    return str(loss) if isinstance(loss, checks.Mistake) else ""


@dataclass
class Run:
    #: By question: the error of the first test that failed, or its `PartMarks`.
    lost: dict = field(default_factory=dict)
    #: The same for the master's own answers, each tried where the given answers had left things.
    lost_by_master: dict = field(default_factory=dict)
    #: By grade id: the error of each cell that is neither an answer nor a test.
    broken: dict = field(default_factory=dict)


def run(assignment, answers, folder, *, figures=False, after_question=lambda namespace: None):
    """Run the cells in order in one namespace, going on after errors as a grader does.

    Before each of `answers`, the master's answer is tested in a copy of the namespace. So one run
    shows both what an answer loses, and that no earlier answer would have cost a right one marks.
    """
    result, namespace = Run(), {"__name__": "__main__", "display": print}
    cells = [cell for cell in read_master(assignment).cells if cell.cell_type == "code"]
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()), plt.rc_context():
        for cell in cells:
            name = grade_id(cell)
            if is_solution(cell):
                tests = [each for each in cells if is_test(each) and question_of(each) == name]
                scratch = namespace.copy() if name in answers else namespace
                if list(answers) != [name]:  # A lone answer has none before it to spoil it.
                    result.lost_by_master |= lost_by(name, cell.source, tests, scratch)
                if name in answers:
                    result.lost |= lost_by(name, answers[name], tests, namespace)
                after_question(namespace)
            elif not is_test(cell) and (figures or "alt" not in cell.metadata):
                try:
                    execute(cell.source, namespace)
                except Exception as error:
                    result.broken[name] = error
    plt.close("all")
    return result


def lost_by(question, answer, tests, namespace):
    with contextlib.suppress(Exception):
        execute(answer, namespace)
    for test in tests:
        try:
            value = execute(test.source, namespace)
        except Exception as error:
            return {question: error}
        if isinstance(value, int | float | np.generic) and value < test.metadata.nbgrader.points:
            return {question: PartMarks(value, checks.last_report())}
    return {}


def execute(source, namespace):
    body, last = _compiled(source)
    exec(body, namespace)
    return eval(last, namespace)


@cache
def _compiled(source):
    tree = ast.parse(re.sub(r"(?m)^\s*plt\.show\(\)$", "", source))
    ends_in_value = tree.body and isinstance(tree.body[-1], ast.Expr)
    last = ast.Expression(tree.body.pop().value) if ends_in_value else "None"
    return compile(tree, "<cell>", "exec"), compile(last, "<cell>", "eval")
