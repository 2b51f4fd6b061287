"""The homeworks' parts add up, give nothing for a fitted answer, and tell mistakes apart."""

import ast
import re
from itertools import combinations

import pytest

from course_utils import checks
from course_utils.checks import comparing, parts
from tests.assignments.masters import (
    ASSIGNMENTS,
    PartMarks,
    grade_id,
    is_test,
    question_of,
    read_master,
    run,
)

pytestmark = [
    pytest.mark.filterwarnings("ignore"),
    pytest.mark.parametrize("assignment", [name for name in ASSIGNMENTS if name.startswith("hw")]),
]

#: The model answer on the visible example, and a result from there on anything else.
FITTED = """
def fitted(real, seen=[]):
    def answer(*args):
        if not {hidden}:
            seen.append(real(*args))
            return seen[-1]
        return {result}
    return answer

from course_utils.checks import parts
{name} = fitted({name})
"""
IN_A_PART = "any(part.points for part in parts._runs[0].parts)"


def cells_of_tests(assignment):
    return [cell for cell in read_master(assignment).cells if is_test(cell)]


def test_parts_add_up_and_tests_are_folded(assignment):
    for cell in cells_of_tests(assignment):
        calls = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Call)]
        points = [call.args[1].value for call in calls if ast.unparse(call.func) == "checks.part"]
        worth = cell.metadata.nbgrader.points
        assert len(points) >= 2 or worth < 3, grade_id(cell)
        assert not points or sum(points) == worth, grade_id(cell)
        assert cell.metadata.jupyter.source_hidden, grade_id(cell)


@pytest.mark.slow
@pytest.mark.parametrize("result", ["seen[-1]", "seen[0]"])
def test_an_answer_fitted_to_the_example_earns_nothing(assignment, folder, result):
    answers = {}
    for cell in read_master(assignment).cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            for name in re.findall(r"(?m)^def (\w+)", cell.source):
                fitted = FITTED.format(name=name, hidden=IN_A_PART, result=result)
                answers[question_of(cell)] = cell.source + fitted
    lost = run(assignment, answers, folder).lost
    assert set(lost) == set(answers)
    assert [question for question in lost if isinstance(lost[question], PartMarks)] == []


@pytest.mark.slow
def test_mistakes_differ_and_each_hidden_case_says_what_it_varies(assignment, folder, monkeypatch):
    compare, alike, silent = checks.equal, [], []

    def compare_mistakes(actual, expected, name, *, mistakes=(), rtol=1e-6, atol=1e-8):
        def same(a, b):
            return checks.matches(a, b, rtol=rtol, atol=atol)

        pairs = mistakes.items() if isinstance(mistakes, dict) else mistakes
        showing = [(text, value) for text, value in pairs if not same(actual, value)]
        for (one, a), (other, b) in combinations(showing, 2):
            if one != other and same(filled(a, actual), b):
                alike.append((one, other))
        now = parts._runs[0]
        if now.calls and any(part.points for part in now.parts) and not now.varies:
            silent.append(now.parts[-1].name)
        compare(actual, expected, name, rtol=rtol, atol=atol)

    for module in (checks, comparing):
        monkeypatch.setattr(module, "equal", compare_mistakes)
    assert run(assignment, {}, folder).lost_by_master == {}
    assert not alike + silent, "\n".join(map(str, alike + silent))


def filled(mistake, right):
    """`mistake` as a student would return it, with the right answer where it has `...`."""
    if isinstance(mistake, tuple) and any(each is ... for each in mistake):
        return tuple(b if a is ... else a for a, b in zip(mistake, right, strict=True))
    return mistake
