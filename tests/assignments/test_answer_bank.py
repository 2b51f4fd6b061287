"""The grading is fair: a wrong or blank answer costs its own question, and no other.

`pytest tests/assignments/test_answer_bank.py -s -k "wrong and hw1"` lists each message.
"""

import ast
import inspect
import re
import warnings

import pytest

from course_utils.checks import DIAGNOSES, NotAttempted
from course_utils.draws import STUDENT_ID
from tests.assignments.masters import (
    banked,
    blank_answers,
    by_rank,
    is_test,
    named_mistake,
    question_of,
    read_master,
    run,
    sources,
)
from tests.seen_warnings import on_any_warning

# Wrong answers overflow and divide by zero; the masters are held to no warnings below.
pytestmark = pytest.mark.filterwarnings("ignore")


def literals(assignment, question):
    tests = [c for c in read_master(assignment).cells if is_test(c) and question_of(c) == question]
    nodes = [node for cell in tests for node in ast.walk(ast.parse(cell.source))]
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


@pytest.mark.slow
def test_wrong_answers_lose_only_their_own_marks_and_are_named(assignment, folder):
    outcomes = {}
    for wrong in by_rank(assignment, "wrong"):
        result = run(assignment, sources(wrong), folder)
        assert not [a for a in wrong if a.cell not in result.lost], "these earned full marks"
        labels = [f"{answer.cell}: {answer.label}" for answer in wrong]
        assert (result.lost_by_master, result.broken) == ({}, {}), f"spoilt by one of {labels}"
        outcomes |= {answer: result.lost[answer.cell] for answer in wrong}

    for answer, why in sorted(outcomes.items(), key=lambda pair: pair[0].cell):
        said = named_mistake(why) or repr(why)
        print(
            f"{assignment} {answer.cell} {answer.label}\n    {getattr(why, 'score', 0):g}: {said}"
        )
    stated = {a: found[1] for a in outcomes if (found := re.search(r"\(earns (.+)\)$", a.label))}
    assert {a: f"{getattr(outcomes[a], 'score', 0):g}" for a in stated} == stated
    named = {answer: text for answer, why in outcomes.items() if (text := named_mistake(why))}
    print(f"{assignment}: {len(named)} of {len(outcomes)} wrong answers are named")
    assert len(named) >= 0.9 * len(outcomes)
    assert not any(isinstance(why, NotAttempted) for why in outcomes.values())
    # Feedback shows a message only if it is a general one, or stands in the master.
    for answer, text in named.items():
        assert text in DIAGNOSES or text in literals(assignment, answer.cell)


def test_blank_is_not_attempted_and_stops_no_given_cell(assignment, folder):
    result = run(assignment, blank_answers(assignment), folder, figures=True)
    assert {q: type(why) for q, why in result.lost.items()} == dict.fromkeys(
        banked(assignment, "right"), NotAttempted
    )
    assert (result.lost_by_master, result.broken) == ({}, {})


def test_master_passes_without_warnings_though_variables_are_overwritten(assignment, folder):
    def overwrite(namespace):
        data = [k for k, v in namespace.items() if not (callable(v) or inspect.ismodule(v))]
        for name in [*data, "X", "y", "model", "rng", "alpha", "alphas", "n", "k"]:
            if not name.startswith("__") and name != STUDENT_ID:
                namespace[name] = "overwritten"

    with warnings.catch_warnings(record=True) as caught:
        on_any_warning("always")
        result = run(assignment, {}, folder, figures=True, after_question=overwrite)
    assert (result.lost_by_master, result.broken) == ({}, {})
    assert [str(warning.message) for warning in caught] == []
