"""Points lost to anything but the answer itself go to a person. A wrong answer stays final."""

import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest
from tiny_course import answered, cell, grade, make_course, submit, table

from course_utils.grading.scoring import retrying
from course_utils.grading.scoring.other_machines import other_version

RIGHT = {"q1": "choice = 'C'", "q2": "def size(x):\n    return fabs(x)", "q3": "names = ['a', 'b']"}
GIVEN = """from math import fabs
import numpy as np
from sklearn.linear_model import Lasso
from sklearn.model_selection import KFold
limit = 2"""


def master():
    tests = ["assert choice == 'C'", "assert size(-2) == limit", "assert names == ['a', 'b']"]
    cells = [cell("code", GIVEN, "given", locked=True)]
    for (name, answer), test, points in zip(RIGHT.items(), tests, (1, 2, 4), strict=True):
        cells.append(cell("code", answer, name, solution=True))
        cells.append(cell("code", test, f"{name}_test", points, locked=True))
    return cells


def first(line):
    return {"q1": f"{line}\n{RIGHT['q1']}"}


def coin(toss):
    return {"q1": f"import random\nchoice = 'AC'[int({toss})]"}


def fit(options):
    return first(f"Lasso({options}).fit(np.eye(3), [1, 2, 3])")


SQUARED = "from sklearn.metrics import mean_squared_error as e\ne([1], [1], squared=False)"
TWICE, LUCK = "is defined in more than one cell", "q1_test scores differently with other random"
#: What a student changed (`+` adds a cell below), and words of the cause.
DOUBTED = {
    "older_sklearn": (first(SQUARED), "squared, which needs scikit-learn before 1.6"),
    "older_numpy": (first("np.NaN"), "an older NumPy"),
    "older_pandas": (first("import pandas\npandas.DataFrame().append({})"), "pandas before 2"),
    "input": (first("input()"), "someone to answer"),
    "corrected_at_the_end": ({"q1": "choice = 'A'", "+q3_test": "choice = 'C'"}, TWICE),
    "corrected_in_place": ({"q3": "names = ['a']", "+q3_test": "names.append('b')"}, TWICE),
    "scratch_hides_an_import": ({"+q1_test": "fabs = 0.0"}, f"fabs {TWICE}"),
    "earlier_answer_hides_it": (first("fabs = 0.0"), f"fabs {TWICE}"),
    "scratch_hides_a_builtin": ({"+q1": "abs = 0", "q2": "size = lambda x: abs(x)"}, TWICE),
    "scratch_spoils_a_helper": (
        {"+q1": "fabs = 0", "+q1_test": "def f(x): return fabs(x)", "q2": "size = f"},
        f"fabs {TWICE}",
    ),
    "scratch_spoils_a_test": ({"+q1_test": "limit += 1"}, f"limit {TWICE}"),
    "set_order": ({"q3": "names = list({'a', 'b'})[::-1]"}, ""),
    "set_order_reversed": ({"q3": "names = list({'a', 'b'})"}, ""),
}
TOSSES = {
    "random": "random.random() < 0.5",
    "instance": "random.Random().random() < 0.5",
    "global": "np.random.rand() < 0.5",
    "reseeded": "np.random.seed() or np.random.rand() < 0.5",
    "generator": "np.random.default_rng().random() < 0.5",
    "legacy": "np.random.RandomState().rand() < 0.5",
    "sklearn": "next(KFold(2, shuffle=True).split([0, 1]))[0][0]",
}
#: Each is final, with its score and the number of times that it is run.
FINAL = {
    "right": ({}, 7, 1),
    "wrong": ({"q1": "choice = 'A'"}, 6, 1),
    "misspelt": (first("np.meen"), 6, 1),
    "unclosed": (first('f"{limit"'), 6, 1),
    "imports_again": ({"+q1": "from math import fabs", "q2": "size = lambda x: -fabs(x)"}, 5, 1),
    "sorted_set": ({"q3": "names = sorted({'a', 'c'})"}, 3, 1),
    "seeded": (first("np.random.seed(1)\nassert np.random.randint(100) == 37"), 7, 1),
    "seeded_generator": (first("np.random.default_rng(1).random()"), 7, 1),
    "seeded_folds": (first("list(KFold(2, shuffle=True, random_state=1).split([0, 1]))"), 7, 1),
    "copied": (first("import copy\ncopy.deepcopy(np.random.default_rng(1)).random()"), 7, 1),
    "temporary_file": (first("import tempfile\ntempfile.mkdtemp()"), 7, 1),
    "lasso": (fit(""), 7, 1),
    "random_lasso": (fit("selection='random'"), 7, 1 + retrying.SEEDS_OTHERWISE),
    "wrong_by_any_luck": ({"q1": "choice = np.random.rand()"}, 6, 1 + retrying.SEEDS_IF_LOST),
    "crashes": (first("import os; os._exit(1)"), 6, 2),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    blank = make_course(root, master())
    students = {name: row[0] for name, row in (DOUBTED | FINAL).items()}
    students |= {f"{name}{copy}": coin(toss) for name, toss in TOSSES.items() for copy in "123"}
    for student, changes in students.items():
        submit(root, student, answered(blank, RIGHT, **changes))
        submit(root, student, student, "who.dat")
    runs, execute = Counter(), retrying.execute

    def counted(job):
        who = job.student_files.get("who.dat")
        runs[who and who.read_text()] += 1
        return execute(job)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(retrying, "execute", counted)
        grade(root)
    return table(root), runs


@pytest.mark.parametrize("student", [name for name in DOUBTED if DOUBTED[name][1]])
def test_another_cause_is_named(graded, student):
    row = graded[0][student]
    assert row["status"] == "needs_review" and DOUBTED[student][1] in row["notes"], row


def test_the_order_of_a_set_costs_no_final_points(graded):
    rows = [graded[0][name] for name in ("set_order", "set_order_reversed")]
    outcomes = {(row["auto_score"], row["status"]) for row in rows}
    assert outcomes == {("7", "graded"), ("3", "needs_review")}


@pytest.mark.parametrize("toss", TOSSES)
def test_the_same_notebook_gets_the_same_score_and_luck_is_named(graded, toss):
    rows = [graded[0][f"{toss}{copy}"] for copy in "123"]
    assert len({row["auto_score"] for row in rows}) == 1
    assert all(row["status"] == "needs_review" and LUCK in row["notes"] for row in rows), rows


@pytest.mark.parametrize("student", FINAL)
def test_all_else_is_final_and_runs_no_more_than_it_must(graded, student):
    (rows, runs), (_, score, times) = graded, FINAL[student]
    row = rows[student]
    assert (row["auto_score"], row["status"], runs[student]) == (str(score), "graded", times), row


def test_a_name_from_the_students_own_python_is_told_from_a_misspelling():
    def cause(name, theirs):
        text = f"module 'sys' has no attribute '{name}'"
        return other_version("AttributeError", text, "", "3.11.2", theirs)

    assert "needs Python 3.13; here it ran on Python 3.11.2" in str(cause("monitoring", "3.13"))
    assert cause("monitoring", "3.11") is cause("monitoring", "") is cause("pth", "3.13") is None


def test_a_master_of_stubs_casts_no_doubt_on_a_wrong_answer(tmp_path):
    cells = master()[1:3]
    cells[0]["source"] = "# YOUR CODE HERE\nraise NotImplementedError()"
    submit(tmp_path, "student01", answered(make_course(tmp_path, cells), {"q1": "choice = 'A'"}))
    grade(tmp_path)
    assert table(tmp_path)["student01"]["status"] == "graded"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the running cell through /proc")
def test_a_suspended_grader_costs_a_right_answer_nothing(tmp_path):
    blank = make_course(tmp_path, master()[1:3])
    slow = "import time\nwith open('running.flag', 'w'):\n    time.sleep(2)\nchoice = 'C'"
    submit(tmp_path, "student01", answered(blank, {"q1": slow}))
    script = "from course_utils.cli import app; app()"
    command = [sys.executable, "-c", script, "grade", "hw1", "--timeout", "4", "--unconfined"]
    with subprocess.Popen(command, cwd=tmp_path) as grader:
        family = [psutil.Process(grader.pid)]
        while not any(map(is_in_the_cell, family)):
            time.sleep(0.05)
            family[1:] = family[0].children(recursive=True)
        send(signal.SIGSTOP, family)
        time.sleep(5)
        family[0].send_signal(signal.SIGCONT)
        time.sleep(0.5)  # So that the grader wakes first, and sees that the time is up.
        send(signal.SIGCONT, family[1:])
    row = table(tmp_path)["student01"]
    assert (row["auto_score"], row["status"], row["notes"]) == ("1", "graded", "")


def send(number, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # The grader ends kernels as it goes.
            process.send_signal(number)


def is_in_the_cell(process):
    try:
        return any(file.path.endswith("running.flag") for file in process.open_files())
    except psutil.Error:
        return False
