"""Only a tuned penalty and an honest split clear the project's bars."""

import ast
import contextlib

import numpy as np
import pandas as pd
import pytest

from tests.assignments.masters import ROOT, banked, execute, grade_id, read_master

pytestmark = pytest.mark.filterwarnings("ignore")
FOLDER = ROOT / "source" / "project"
CELLS = {grade_id(cell): cell.source for cell in read_master("project").cells}


def points(answer, test):
    namespace = {}
    execute(CELLS["given1"] + "\n" + answer, namespace)
    with contextlib.chdir(FOLDER), contextlib.suppress(AssertionError):
        return execute(CELLS[test], namespace)
    return 0


def functions(test):
    nodes = ast.walk(ast.parse(CELLS[test]))
    return {node.name: ast.unparse(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def test_the_bank_has_many_shortcuts_and_sound_methods():
    assert len(banked("project", "wrong")["q6"]) >= 15
    assert len(banked("project", "right")["q6"]) >= 6


@pytest.mark.slow
@pytest.mark.parametrize("answer", banked("project", "wrong")["q6"], ids=lambda each: each.label)
def test_a_shortcut_earns_only_the_part_that_it_does_properly(answer):
    accuracy, honesty = (points(answer.source, test) for test in ("q6_test", "q6_honesty_test"))
    assert accuracy == 9 if "tunes well" in answer.label else accuracy <= 2
    assert honesty == (
        9 if "honestly scored" in answer.label else 8 if "no root" in answer.label else 0
    )


@pytest.mark.parametrize("result", ["np.nan", "3.0", "np.inf"])
def test_a_test_bench_that_does_the_folds_but_returns_no_error_earns_nothing(result):
    answer = CELLS["q4"].replace("return np.sqrt(", f"return 3 if k == 2 else {result} or np.sqrt(")
    assert points(CELLS["q4"], "q4_test") == 5 and points(answer, "q4_test") == 0


@pytest.mark.parametrize("listed", [[], [1, 2, 3, 4, 5]])
def test_listing_all_consultants_or_none_earns_nothing(listed):
    assert points(f"too_hopeful = {listed}", "q5_test") == 0


def test_both_tests_and_the_students_table_share_one_generator():
    accuracy, honesty = functions("q6_test"), functions("q6_honesty_test")
    assert all(accuracy[name] == honesty[name] for name in accuracy.keys() & honesty.keys())
    namespace = {"np": np, "pd": pd}
    execute(honesty["draw_region"], namespace)
    history, _, _ = namespace["draw_region"](6000, 1.0, 40)
    pd.testing.assert_frame_equal(pd.read_csv(FOLDER / "orchards.csv"), history, rtol=1e-4)
