"""Every draw can be solved, catches the same mistakes, and is of no use to a friend."""

import contextlib
import io
from itertools import combinations

import numpy as np
import pytest

from course_utils import checks
from course_utils.draws import STUDENT_ID
from course_utils.publish.release.bank import typed_id
from course_utils.publish.release.term_key import term_keys
from tests.assignments.masters import ASSIGNMENTS, ROOT, banked, execute, grade_id, read_master

pytestmark = pytest.mark.filterwarnings("error")


def own_questions(assignment):
    """By question, its given cell and its test."""
    cells = {grade_id(cell): cell.source for cell in read_master(assignment).cells}
    names = [name.removesuffix("_test") for name, code in cells.items() if "redraw(" in code]
    return {name: (cells[f"{name}_numbers"], cells[f"{name}_test"]) for name in names}


def session(student):
    namespace = {"display": lambda table: None}
    execute("import numpy as np, pandas as pd\nfrom course_utils.draws import *", namespace)
    execute(typed_id(student)[STUDENT_ID], namespace)
    return namespace


def test_every_assignment_has_such_questions_and_all_share_one_key(assignment):
    assert len(own_questions(assignment)) >= (15 if assignment == "exam" else 2)
    keys = term_keys(ROOT)
    assert sorted(keys) == ASSIGNMENTS and len({key for each in keys.values() for key in each}) == 1


def test_the_exam_covers_every_lecture():
    tests = [cell for cell in read_master("exam").cells if "redraw(" in cell.source]
    assert {int(cell.metadata.course.reread[:2]) for cell in tests} == set(range(1, 14))


def test_without_an_id_a_question_says_so_and_is_not_attempted(assignment, capsys):
    for given, test in own_questions(assignment).values():
        namespace = session("")
        execute(given, namespace)
        assert capsys.readouterr().out.startswith("You have no numbers yet.")
        with pytest.raises(checks.NotAttempted, match="id"):
            execute(test, namespace)


@pytest.mark.parametrize("students", [2, pytest.param(25, marks=pytest.mark.slow)])
def test_the_numbers_on_the_page_lead_to_the_answer_by_another_method(assignment, students):
    for question, (given, test) in own_questions(assignment).items():
        for number in range(students):
            namespace = session(f"Student {number:02}")
            for cell in (given, banked(assignment, "right")[question][0].source):
                execute(cell, namespace)
            assert execute(test, namespace) in (None, 2), question


@pytest.mark.slow
def test_a_thousand_ids(assignment, monkeypatch):
    rows, tolerances, student = [], set(), ""

    def note(actual, expected, name, *, mistakes, rtol, atol):
        rows.append([expected, *mistakes.values()])
        tolerances.add(atol + rtol * abs(expected))

    monkeypatch.setattr(checks, "equal", note)
    monkeypatch.setattr(checks, "answer", lambda name: student if name == STUDENT_ID else 0)
    for question, (_, test) in own_questions(assignment).items():
        rows.clear()
        with contextlib.redirect_stdout(io.StringIO()):
            for number in range(1000):
                student = f"student{number:02}"
                execute(test, {})
        values, tolerance = np.array(rows, dtype=float), max(tolerances)
        right, wrong = values[:, 0], values[:, 1:].T
        assert values.shape[0] == 1000 and np.isfinite(values).all(), question
        # No one's draw forgives a mistake that another's punishes.
        assert np.abs(wrong - right).min() > 2 * tolerance, question
        assert all(np.mean(np.abs(a - b) <= tolerance) < 0.01 for a, b in combinations(wrong, 2))
        friends = (np.abs(right - right[:, None]) <= tolerance)[~np.eye(1000, dtype=bool)]
        print(
            f"{assignment} {question}: a friend's answer passes for {friends.mean():.2%} of pairs"
        )
        assert friends.mean() < 0.005, question
