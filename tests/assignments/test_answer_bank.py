"""The grading is fair: right answers pass, and a wrong one costs its own question only.

`pytest tests/assignments/test_answer_bank.py -s -k "wrong and hw1"` lists each message.
"""

import ast
import inspect
import warnings

import pytest

from course_utils.checks import Mistake, NotAttempted
from tests.assignments.masters import (
    banked,
    blank_answers,
    is_test,
    question_of,
    read_master,
    run,
)

# Wrong answers overflow and divide by zero; the masters are held to no warnings below.
pytestmark = pytest.mark.filterwarnings("ignore")


def mixtures(wrong):
    """Few sets of wrong answers, such that each meets every later question answered right.

    Number the questions downwards in binary, and let run `bit` get wrong those with that bit set.
    Where two numbers first differ, the earlier question is wrong and the later one right. So nine
    questions need four runs, not nine. An answer cannot affect the tests that ran before it.
    """
    for rank in range(max(map(len, wrong.values()))):
        answers = [options[rank] for options in wrong.values() if rank < len(options)]
        numbered = list(enumerate(reversed(answers), start=1))
        for bit in range(len(answers).bit_length()):
            yield {answer.cell: answer for number, answer in numbered if number >> bit & 1}


def literals(assignment, question):
    tests = [c for c in read_master(assignment).cells if is_test(c) and question_of(c) == question]
    nodes = [node for cell in tests for node in ast.walk(ast.parse(cell.source))]
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


def test_mixtures_try_each_wrong_answer_before_each_later_question(assignment):
    wrong = banked(assignment, "wrong")
    runs, questions = list(mixtures(wrong)), list(wrong)
    for place, question in enumerate(questions):
        for answer in wrong[question]:
            holding = [mixture for mixture in runs if mixture.get(question) == answer]
            assert holding
            for later in questions[place + 1 :]:
                assert any(later not in mixture for mixture in holding)


def test_wrong_answers_lose_only_their_own_marks_and_are_named(assignment, folder):
    outcomes = {}
    for wrong in mixtures(banked(assignment, "wrong")):
        result = run(assignment, {q: answer.source for q, answer in wrong.items()}, folder)
        passed = [(q, answer.label) for q, answer in wrong.items() if q not in result.lost]
        failed = {q: why for q, why in result.lost.items() if q not in wrong}
        assert not passed, "wrong answers earned full marks"
        assert not failed, f"right answers lost marks beside {[a.label for a in wrong.values()]}"
        assert not result.broken
        outcomes |= {answer: result.lost[q] for q, answer in wrong.items()}

    for answer, why in sorted(outcomes.items(), key=lambda pair: pair[0].cell):
        print(f"{assignment} {answer.cell} {answer.label}\n    {type(why).__name__}: {why}")
    named = {answer: str(why) for answer, why in outcomes.items() if isinstance(why, Mistake)}
    print(f"{assignment}: {len(named)} of {len(outcomes)} wrong answers are named")
    assert len(named) >= 0.9 * len(outcomes)
    assert not any(isinstance(why, NotAttempted) for why in outcomes.values())
    # Feedback shows a message only if it can find it in the master.
    assert all(text in literals(assignment, answer.cell) for answer, text in named.items())


def test_blank_is_not_attempted_and_stops_no_given_cell(assignment, folder):
    result = run(assignment, blank_answers(assignment), folder, figures=True)
    assert {q: type(why) for q, why in result.lost.items()} == dict.fromkeys(
        banked(assignment, "right"), NotAttempted
    )
    assert not result.broken


def test_master_passes_without_warnings_though_variables_are_overwritten(assignment, folder):
    def overwrite(namespace):
        data = [k for k, v in namespace.items() if not (callable(v) or inspect.ismodule(v))]
        for name in [*data, "X", "y", "model", "rng", "alpha", "alphas", "n", "k"]:
            if not name.startswith("__"):
                namespace[name] = "overwritten"

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = run(assignment, {}, folder, figures=True, after_test=overwrite)
    assert (result.lost, result.broken) == ({}, {})
    assert [str(warning.message) for warning in caught] == []
