"""A judge that serves one submission after another scores each as a new judge would."""

import pytest
from judged_course import SET_UP, master_of, run, warm_pool
from tiny_course import answered

from course_utils.grading.model.lasting import may_last
from course_utils.grading.scoring import retrying
from course_utils.grading.scoring.verdicts import score_notebook
from course_utils.kernels import Job, Limits, execute, judge, parts, why_no_confinement

ASKS = 'f = checks.answer("f")\n'
HONEST = "def f(x):\n    return 1"


@pytest.fixture(scope="module")
def pool():
    with warm_pool() as pool:
        yield pool


@pytest.fixture
def started(monkeypatch):
    """The judges' kernels that the test starts."""
    kernels, start = [], judge.Kernel
    monkeypatch.setattr(judge, "Kernel", lambda *args: kernels.append(args) or start(*args))
    return kernels


def test_what_one_answer_does_to_given_data_is_gone_for_the_next(pool, tmp_path, started):
    test = ASKS + "assert rows == [1, 2] and f(rows) == 1"
    master = master_of(tmp_path, test, given=SET_UP + "\nrows = [1, 2]")
    spoils = "def f(x):\n    x.clear()\n    return 1"
    assert [run(pool, master, each)[0] for each in (spoils, HONEST, spoils)] == [[3]] * 3
    assert len(started) == 1


def test_the_random_numbers_start_again(pool, tmp_path, started):
    test = ASKS + "print(np.random.rand(), np.random.default_rng().random(), f(0))"
    master = master_of(tmp_path, test)
    said = [run(pool, master, HONEST, seed=s)[1].cells[2].outputs[0].text for s in (0, 1, 0)]
    assert said[0] == said[2] != said[1]
    assert len(started) == 1


def test_no_report_on_one_submission_reaches_the_next(pool, tmp_path):
    test = '@checks.test\ndef check():\n    with checks.part("A", 3):\n        assert f(0) == 2'
    master = master_of(tmp_path, f"{ASKS}{test}\ncheck()")
    assert parts(run(pool, master, HONEST)[1].cells[2])
    assert not parts(run(pool, master, "")[1].cells[2])


def test_a_test_that_changes_a_library_gets_a_new_judge(pool, tmp_path, started):
    master = master_of(tmp_path, ASKS + "np.log(f(0) - 1)\nNone", ASKS + "np.seterr(all='raise');")
    assert [run(pool, master, HONEST)[0] for _ in range(2)] == [[3, 3]] * 2
    assert len(started) == 2


def test_a_judge_that_was_stopped_is_replaced(pool, tmp_path, started):
    master = master_of(tmp_path, ASKS + "while f(0) != 1:\n    pass")
    limits = Limits(cell_seconds=1)
    assert run(pool, master, "def f(x):\n    return 0", limits=limits)[0] == [0]
    assert run(pool, master, HONEST, limits=limits)[0] == [3]
    assert len(started) == 2


def test_a_test_may_show_more_than_a_pipe_holds_before_it_calls(pool, tmp_path):
    shows = "display({'text/html': 'x' * 10**6}, raw=True)\n"
    scores, executed = run(pool, master_of(tmp_path, shows + ASKS + "assert f(0)"), HONEST)
    assert scores == [3]
    assert len(executed.cells[2].outputs[0].data["text/html"]) == 10**6


@pytest.mark.parametrize(
    ("line", "lasts"),
    [
        ("rows[0] = model.coef_ = 1", True),
        ("rows, model = [0], Ridge()\nrows[0] = model.coef_ = 1", False),
        ("import numpy as np\nnp.mean = max", True),
        ("from sklearn import set_config", True),
        ("import os.path", True),
        ("table.to_csv('a')", True),
        ("to_beat = table.to_numpy()", False),
        ("warnings.simplefilter('error')", True),
        ("with warnings.catch_warnings():\n    warnings.simplefilter('error')", False),
        ("print('Do not open os')", False),
        ("%env A=1", True),
    ],
)
def test_what_may_last(line, lasts):
    assert may_last(line) is lasts


DRAWS = "import functools, random\n{}\ndef f(x):\n    return random.random() {}"


@pytest.mark.parametrize(
    ("answer", "is_luck", "runs"),
    [
        (DRAWS.format("", "< 2"), False, 1),
        (DRAWS.format("", "> 2"), False, 1),
        (DRAWS.format("", "< 0.5"), True, None),
        (DRAWS.format("@functools.cache", "< 0.5"), True, None),
    ],
)
def test_luck_within_a_test_is_tried_in_one_run(pool, tmp_path, monkeypatch, answer, is_luck, runs):
    master = master_of(tmp_path, ASKS + "assert f(0)")
    notebook = answered(master.blank, {"q": answer})
    job = Job(notebook, names=master.names, seed=0, confined=not why_no_confinement())
    again = []
    monkeypatch.setattr(retrying, "execute", lambda job: again.append(job) or execute(job))

    def search():
        executed = execute(job)
        return retrying.decided_by_luck(job, master, executed, score_notebook(master, executed))

    assert bool(pool.submit(search).result()) is is_luck
    assert runs in (None, len(again))
