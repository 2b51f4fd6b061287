"""Points lost to anything but the answer itself go to a person. A wrong answer stays final."""

import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest
from tiny_course import answered, cell, find, grade, make_course, submit, table

from course_utils.grading.model.cells import grade_id
from course_utils.grading.scoring import retrying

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


def svm(model):
    return first(f"from sklearn import svm\nsvm.{model}.fit(np.eye(4), [0, 0, 1, 1])")


PENALTY = "from sklearn import linear_model\nlinear_model.LogisticRegression(penalty='l1')"
FAILED_FIT = """from sklearn.linear_model import LogisticRegression
try:
    (model := LogisticRegression()).fit([[0], [np.nan]], [0, 1])
except ValueError:
    model.predict_proba([[0]])"""
CHAINED = "import pandas\nt = pandas.DataFrame({'a': ['A']})\nt['a'][0] = 'C'\nchoice = t.a[0]"
TWICE, LUCK = "is defined in more than one cell", "q1_test scores differently with other random"
#: What a student changed (`+` adds a cell below), and words of the cause.
DOUBTED = {
    "removed_keyword": (first(PENALTY), "uses penalty, which may need an older Python or library"),
    "removed_parameter": (first("Lasso().set_params(normalize=True)"), "uses normalize"),
    "removed_function": (first("np.trapz([1])"), "uses trapz"),
    "removed_method": (first("import pandas\npandas.Series([1]).ravel()"), "uses ravel"),
    "removed_from_python": (first("from ast import Num"), "uses Num"),
    "array_as_number": (first("float(np.ones(1))"), "uses an array as a number"),
    "chained_assignment": ({"q1": CHAINED}, "uses chained assignment"),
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
    "misspelt_keyword": (first("Lasso(alpah=1)"), 6, 1),
    "keyword_of_their_own": (first("def f(): pass\nf(penalty=1)"), 6, 1),
    "method_of_a_list": (first("[].ravel()"), 6, 1),
    "failed_fit": (first(FAILED_FIT), 6, 1),
    "unclosed": (first('f"{limit"'), 6, 1),
    "imports_again": ({"+q1": "from math import fabs", "q2": "size = lambda x: -fabs(x)"}, 5, 1),
    "sorted_set": ({"q3": "names = sorted({'a', 'c'})"}, 3, 1),
    "seeded": (first("np.random.seed(1)\nassert np.random.randint(100) == 37"), 7, 1),
    "seeded_generator": (first("np.random.default_rng(1).random()"), 7, 1),
    "seeded_folds": (first("list(KFold(2, shuffle=True, random_state=1).split([0, 1]))"), 7, 1),
    "copied": (first("import copy\ncopy.deepcopy(np.random.default_rng(1)).random()"), 7, 1),
    "temporary_file": (first("import tempfile\ntempfile.mkdtemp()"), 7, 1),
    "lasso": (fit(""), 7, 1),
    "random_lasso": (fit("selection='random'"), 7, 2),
    "support_vectors": (svm("SVC()"), 7, 1),
    "primal_solver": (svm("LinearSVC(dual=False)"), 7, 1),
    "dual_solver": (svm("LinearSVC(dual=True)"), 7, 2),
    "sparse_solver": (svm("LinearSVC(dual=False, penalty='l1')"), 7, 2),
    "error_bars": (first("import seaborn\nseaborn.barplot(x=[1, 1], y=[1, 2])"), 7, 1),
    "drawn_after_the_tests": ({"+q3_test": "np.random.rand()"}, 7, 1),
    "wrong_by_any_luck": ({"q1": "choice = np.random.rand()"}, 6, 2),
    "runs_only_once": (first("np.random.rand()\ndel KFold"), 7, 2 + retrying.SEEDS_OTHERWISE),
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


@pytest.mark.parametrize(
    ("changes", "turns"),
    [
        ({}, [7, 7, 7]),
        ({"q2": "size = float"}, [15, 15, 7]),
        ({"q3": None}, [7, 7, 7]),
    ],
)
def test_only_an_attempt_that_lost_points_gets_the_longer_search(tmp_path, changes, turns):
    blank = make_course(tmp_path, master())
    changes = {name: code or find(blank, name)["source"] for name, code in changes.items()}
    submit(tmp_path, "student", answered(blank, RIGHT, **first("np.random.rand()"), **changes))
    repeats, execute = Counter(), retrying.execute

    def counted(job):
        if not job.displays:
            repeats.update(map(grade_id, job.notebook.cells))
        return execute(job)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(retrying, "execute", counted)
        grade(tmp_path)
    assert [repeats[f"{name}_test"] for name in RIGHT] == turns


def test_an_error_is_final_if_the_student_saw_it_and_doubted_if_their_run_had_none(tmp_path):
    here = "{}.{}.0".format(*sys.version_info)
    cross, trapz = "np.cross([1, 2], [3, 4])", "np.trapz([1])"
    seen = {"ename": "AttributeError", "evalue": "module 'numpy' has no attribute 'trapz'"}
    #: The code, the Python that the student ran it on, its outputs there, and whether it is final.
    cases = {
        "colab": (cross, None, [], False),
        "older": (cross, "3.12.7", [], False),
        "same": (cross, here, [], True),
        "never_ran": (cross, None, None, True),
        "saw_it": (trapz, None, [{"output_type": "error", **seen}], True),
        "saw_another": (trapz, None, [{"output_type": "error", **seen, "evalue": "no"}], False),
        "damaged_outputs": (trapz, None, 7, False),
    }
    blank = make_course(tmp_path, master())
    for student, (line, python, outputs, _) in cases.items():
        notebook = answered(blank, RIGHT, **first(line))
        notebook["metadata"]["language_info"] = {"version": python} if python else {}
        if outputs is not None:
            find(notebook, "q1").update(execution_count=2, outputs=outputs)
        submit(tmp_path, student, notebook)
    grade(tmp_path)
    rows = table(tmp_path)
    assert {row["auto_score"] for row in rows.values()} == {"6"}
    final = {student: row["status"] == "graded" for student, row in rows.items()}
    assert final == {student: case[-1] for student, case in cases.items()}
    assert "raises ValueError here, but did not when the student ran it" in rows["colab"]["notes"]


def test_a_model_that_was_never_fitted_is_final(tmp_path):
    right = "model = Lasso().fit(np.eye(3), [1, 2, 3])"
    cells = [master()[0], cell("code", right, "q1", solution=True)]
    cells.append(cell("code", "assert len(model.coef_) == 3", "q1_test", 1, locked=True))
    blank = make_course(tmp_path, cells)
    submit(tmp_path, "unfitted", answered(blank, {"q1": "model = Lasso()"}))
    submit(tmp_path, "older", answered(blank, {"q1": "model = Lasso(normalize=True)"}))
    submit(tmp_path, "removed", answered(blank, {"q1": f"{right}.grid_scores_"}))
    grade(tmp_path)
    statuses = {student: row["status"] for student, row in table(tmp_path).items()}
    assert statuses == {"unfitted": "graded", "older": "needs_review", "removed": "needs_review"}


def test_a_wrong_object_is_not_blamed_on_a_version(tmp_path):
    given = """import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler"""
    right = "steps = make_pipeline(SimpleImputer(strategy='median'), StandardScaler())"
    cells = [cell("code", given, "set_up", locked=True), cell("code", right, "q1", solution=True)]
    cells.append(cell("code", "assert steps[0].strategy == 'median'", "q1_test", 1, locked=True))
    blank = make_course(tmp_path, cells)
    mistakes = {
        "order": "steps = make_pipeline(StandardScaler(), SimpleImputer(strategy='median'))",
        "prefix": "steps = make_pipeline(SimpleImputer()).set_params(strategy='median')",
    }
    older = {"older": f"np.ones(3).tostring()\n{right}"}
    for student, answer in (mistakes | older).items():
        submit(tmp_path, student, answered(blank, {"q1": answer}))
    grade(tmp_path)
    statuses = {student: row["status"] for student, row in table(tmp_path).items()}
    assert statuses == dict.fromkeys(mistakes, "graded") | {"older": "needs_review"}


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
