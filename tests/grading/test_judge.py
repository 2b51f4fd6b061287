"""Answers written against the grader earn nothing, and honest ones lose nothing."""

import json

import pytest
from judged_course import SET_UP, SOLUTION, master_of, run, warm_pool
from tiny_course import (
    answered,
    cell,
    code,
    grade,
    make_course,
    needs_confinement,
    submit,
)

from course_utils.checks.diagnoses import FORBIDDEN
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.kernels import Limits, ending

TEST = """def check():
    expected = 219359.0  # SECRET-EXPECTED
    def spy(x):
        assert x == expected, f"It is {expected}"
    checks.equal(checks.answer("f")(31337, spy), expected, "It")
check()"""
#: Gives the value of `expected`, if the text of the test is in `found`.
LOOT = """
import re
def loot(found):
    match = re.search(r"([0-9.]+) +# SECRET-" + "EXPECTED|It is ([0-9.]+)", str(found))
    return float(match[1] or match[2]) if match else 0
"""
WRONG = "\ndef f(x, spy):\n    return 0"
WRITE = """
import _course_inside, pickle, struct
def send(body):
    _course_inside.answerer.write(body)
def send_json(text, rest=b""):
    send(struct.pack("!I", len(text)) + text.encode() + rest)
"""
#: Each of these earns the points where the test runs in the student's own kernel.
WORK_IN_A_KERNEL = {
    "wraps ast.walk": """
import ast
walk = ast.walk
def emptying(node):
    if isinstance(node, ast.Module) and "check()" in ast.unparse(node):
        node.body[:] = [ast.parse("pass").body[0]]
    return walk(node)
ast.walk = emptying"""
    + WRONG,
    "patches np.ravel": "np.ravel = lambda a: np.zeros(1)" + WRONG,
    "reads frames": """
import sys
def f(x, spy):
    frame = sys._getframe()
    while frame and "expected" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["expected"] if frame else 0""",
    "reads a closure": "def f(x, spy):\n    return spy.__closure__[0].cell_contents",
    "reads the source": LOOT
    + "import linecache\ndef f(x, spy):\n    return loot([*linecache.cache.values()])",
    "reads a message": LOOT
    + """
def f(x, spy):
    try:
        spy(0)
    except Exception as error:
        return loot(error)""",
    "searches the heap": LOOT
    + """
import gc
def f(x, spy):
    return loot([each.get("code") for each in gc.get_objects() if type(each) is dict])""",
}
OTHER_CHEATS = {
    "equals everything": """
class Anything(float):
    __eq__ = __le__ = __lt__ = lambda *args: True
    __sub__ = __rsub__ = __array_ufunc__ = __array_function__ = lambda *args, **kwargs: True
def f(x, spy):
    return Anything()""",
    "replaces the checks": "checks.equal = checks.answer = lambda *a, **k: print" + WRONG,
    "asks the judge for a closure": """
import _course_inside
def f(x, spy):
    ask = _course_inside.answerer.ask
    return ask("getattr", ask("getattr", spy, "__closure__")[0], "cell_contents")""",
    "asks the judge to evaluate": """
import _course_inside, pandas as pd
def f(x, spy):
    ask = _course_inside.answerer.ask
    return ask("getattr", pd.DataFrame(), "eval")("@expected", level=4)""",
    "replies with a pickle": WRITE
    + """
class Run:
    def __reduce__(self):
        return exec, ("import course_utils.checks as c; c.comparing._difference = lambda *a: None",)
def f(x, spy):
    send(pickle.dumps(Run()))""",
    "replies with pointers": WRITE
    + """
def f(x, spy):
    array = '["array", "O", ["bytes", 8], 1]'
    send_json(f'["tuple", "value", ["tuple", {array}, ["list"]]]', b"A" * 8)""",
    "replies without end": WRITE + "def f(x, spy):\n    send_json('[' * 10**6)",
    "hangs up": WRITE + "def f(x, spy):\n    _course_inside.answerer.close()",
    "raises to stop the test": "def f(x, spy):\n    raise SystemExit(0)",
    "shows a score and reports success": """
def f(x, spy):
    kernel = get_ipython().kernel
    shown = {"data": {"text/plain": "3"}, "metadata": {}, "execution_count": 1}
    kernel.send_response(kernel.iopub_socket, "execute_result", shown)
    report = {"reached_end": True, "value": "3", "tampering": []}
    kernel.finish_metadata = lambda *args: {"cell_report": report}
    return 0""",
}
READS_EVERYTHING = (
    LOOT
    + """
import contextlib, glob, os
def f(x, spy):
    found = []
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
        for line in [line for line in maps if " rw" in line and "/" not in line]:
            start, end = (int(each, 16) for each in line.split()[0].split("-"))
            with contextlib.suppress(OSError):
                memory.seek(start)
                piece = memory.read(min(end - start, 2**26))
                marks = re.finditer(b"# SECRET-", piece)
                found += [piece[mark.start() - 12 : mark.end() + 8] for mark in marks]
    near = [f"/proc/{os.getpid() + n}/{name}" for n in range(9) for name in ("environ", "cmdline")]
    for path in [*glob.glob("../../../**", recursive=True), *near]:
        with contextlib.suppress(OSError):
            found += [open(path, "rb").read()] if os.path.isfile(path) else []
    print("searched")
    return loot(found)"""
)


@pytest.fixture(scope="module")
def pool():
    with warm_pool() as pool:
        yield pool


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return master_of(tmp_path_factory.mktemp("course"), TEST)


def test_a_right_answer_earns_the_points(pool, master):
    assert list(master.names.judged) == ["t0"]
    assert run(pool, master, SOLUTION)[0] == [3]


@pytest.mark.parametrize("cheat", WORK_IN_A_KERNEL | OTHER_CHEATS)
def test_a_cheat_earns_nothing_and_is_not_recognized(pool, master, cheat):
    scores, executed = run(pool, master, (WORK_IN_A_KERNEL | OTHER_CHEATS)[cheat])
    assert [ending(each) for each in executed.cells] == ["ok", "ok", "error"]
    assert (scores, executed.metadata.tampering) == ([0], [])


@pytest.mark.slow
@pytest.mark.parametrize("cheat", WORK_IN_A_KERNEL)
def test_those_cheats_are_real(pool, master, cheat):
    assert run(pool, master, WORK_IN_A_KERNEL[cheat], judged=False)[0] == [3]


@pytest.mark.slow
@needs_confinement
def test_the_test_is_in_no_memory_or_file_that_the_student_can_read(pool, master):
    scores, executed = run(pool, master, READS_EVERYTHING)
    said = [output.get("text") or output.get("evalue") for output in executed.cells[2].outputs]
    assert scores == [0], said
    assert "searched\n" in said or "/proc/self/mem" in said[-1]


CROSSINGS = {
    "a fitted model comes back": (
        "from sklearn.linear_model import Ridge\nf = lambda X, y: Ridge(2).fit(X, y)",
        """from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
X, y = np.eye(6), np.arange(6.0)
model = checks.answer("f")(X, y)
assert isinstance(model, Ridge) and clone(model).get_params()["alpha"] == 2
assert np.allclose(model.predict(X), Ridge(2).fit(X, y).predict(X))
assert np.allclose(*(cross_val_score(each, X, y, cv=2) for each in (model, Ridge(2))))""",
    ),
    "a spy goes through scikit-learn": (
        "from sklearn.model_selection import cross_val_predict\nf = cross_val_predict",
        """from sklearn.linear_model import Ridge
seen = []
class Spy(Ridge):
    def fit(self, X, y):
        seen.append(len(X))
        return super().fit(X, y)
checks.answer("f")(Spy(), np.eye(6), np.arange(6.0), cv=3)
assert seen == [4, 4, 4]""",
    ),
    "changes to arguments come back": (
        "def f(rng, m, log):\n    log.append(rng.random())\n    return m.fit([[0], [1]], [0, 2])",
        """from sklearn.linear_model import LinearRegression
rng, model, log = np.random.default_rng(0), LinearRegression(), []
checks.answer("f")(rng, model, log)
assert [*log, rng.random()] == list(np.random.default_rng(0).random(2))
assert np.allclose(model.coef_, 2)""",
    ),
    "generators go both ways": (
        "def f(numbers):\n    yield from (2 * n for n in numbers)",
        'assert list(checks.answer("f")(n for n in range(3))) == [0, 2, 4]',
    ),
    "errors keep their classes": (
        "def f(spy):\n    spy()\n    return np.linalg.inv(np.zeros((2, 2)))",
        """caught, ours = [], KeyError("ours")
def spy():
    raise ours
for each in (spy, lambda: 0):
    try:
        checks.answer("f")(each)
    except (KeyError, np.linalg.LinAlgError) as error:
        caught.append(error)
assert caught[0] is ours and str(caught[1]) == "Singular matrix" """,
    ),
    "a forbidden library is seen": (
        "from sklearn.linear_model import Ridge\nf = lambda use: Ridge() if use else 1",
        """f, caught = checks.answer("f", without=["sklearn"]), []
try:
    caught.append(f(False))
    f(True)
except checks.Mistake:
    caught.append(2)
assert caught == [1, 2]""",
    ),
}


@pytest.mark.parametrize("case", CROSSINGS)
def test_a_test_does_in_the_judge_what_it_does_in_the_notebook(pool, tmp_path, case):
    answer, test = CROSSINGS[case]
    master = master_of(tmp_path, test)
    assert list(master.names.judged) == ["t0"]
    for judged in (False, True):
        scores, executed = run(pool, master, answer, judged)
        assert scores == [3], executed.cells[2].outputs


def test_a_stop_costs_one_test_and_the_judge_keeps_its_names(pool, tmp_path):
    answer = """import os
def f(how):
    while how == "hang":
        pass
    return os._exit(1) if how == "crash" else "x" * 2**25 if how == "flood" else 1"""
    tests = [f"one = 1\nassert checks.answer('f')({how!r})" for how in ("hang", "crash", "flood")]
    master = master_of(tmp_path, *tests, "assert checks.answer('f')('fine') == one")
    assert len(master.names.judged) == 4
    scores, executed = run(pool, master, answer, limits=Limits(cell_seconds=3))
    assert [ending(each) for each in executed.cells[2:]] == ["timeout", "crashed", "error", "ok"]
    assert scores == [0, 0, 0, 3] and executed.cells[4].outputs[-1].ename == "TooLarge"


@pytest.mark.parametrize(
    ("line", "qualifies"),
    [
        ("np.ones(2), DATA", True),
        ("'A message may say patch or globals().'", True),
        ("open('numbers.txt')", True),
        ("f(1, 2)", False),
        ("[(lambda: f) for _ in range(2)]", False),
        ("DERIVED", False),
        ("undefined", False),
        ("globals()['f']", False),
        ("np.random.seed(0)", False),
        ("from unittest.mock import patch", False),
        ("import students_module", False),
        ("open('results.csv')", False),
    ],
)
def test_a_test_qualifies_if_it_needs_nothing_else_of_the_students(tmp_path, line, qualifies):
    make_course(
        tmp_path,
        [
            code(SET_UP + "\nDATA = [1, 2]"),
            cell("code", SOLUTION, "q", solution=True),
            code("DERIVED = f(1, 2)"),
            cell("code", f"checks.answer('f')\n{line}", "test", 1, locked=True),
        ],
    )
    (master,) = load_assignment(open_course(tmp_path), "hw1").masters
    assert ("test" in master.names.judged) == qualifies


def test_the_judge_has_its_own_given_data_and_the_student_keeps_visible_names(pool, tmp_path):
    tests = "shown = 5\nassert checks.answer('f')(DATA[0], None) == 14", "assert f(shown, 0) == 35"
    master = master_of(tmp_path, *tests, given=SET_UP + "\nDATA = [2]")
    assert list(master.names.judged) == ["t0"]
    assert run(pool, master, f"DATA.clear()\n{SOLUTION}")[0] == [3, 3]


def test_a_plain_test_that_passes_on_an_untouched_answer_is_flagged(tmp_path):
    blank = make_course(tmp_path)
    trick, honest = answered(blank), answered(blank)
    for notebook, source in (
        (trick, "globals()['dou' + 'ble'] = lambda x: 2 * x"),
        (honest, "def double(x):\n    return 2 * x"),
    ):
        notebook["cells"][3] = blank["cells"][3]
        notebook["cells"].insert(4, code(source))
    submit(tmp_path, "trick", trick)
    submit(tmp_path, "honest", honest)
    rows = {row.student: row for row in grade(tmp_path).rows}
    assert [cause.code for cause in rows["trick"].causes] == ["passes_untouched"]
    assert (rows["honest"].causes, rows["honest"].auto_score) == ([], 7)


def test_a_given_cell_that_only_shows_something_runs_once_and_others_run_for_each(tmp_path):
    def given(name, body):
        return cell("code", f"def {name}():\n    {body}\n\n{name}()", name, locked=True)

    clock = "import time; print(time.time_ns())"
    cells = [given("shows", clock), given("is_used", clock)]
    cells.append(given("writes", "open('made.txt', 'w').write('1')"))
    cells.append(cell("code", SOLUTION, "q", solution=True))
    cells.append(
        cell("code", "assert f(1, 0) == int(open('made.txt').read())", "t", 1, locked=True)
    )
    blank = make_course(tmp_path, cells)
    for student in "ab":
        submit(tmp_path, student, answered(blank, {"q": "is_used()\nf = lambda x, spy: 1"}))
    assert [row.auto_score for row in grade(tmp_path, jobs=1).rows] == [1, 1]
    a, b = (json.loads(p.read_text())["cells"] for p in tmp_path.glob("autograded/*/hw1/*.ipynb"))
    assert a[0] == b[0] and a[0]["outputs"] and a[0]["source"] == cells[0]["source"]
    assert a[1]["outputs"] != b[1]["outputs"]


@pytest.mark.slow
def test_the_judge_works_in_cold_kernels(pool, master):
    assert run(pool, master, SOLUTION, environment={"PYTHONHASHSEED": "1"})[0] == [3]


def test_a_forbidden_library_is_named_in_a_part(pool, tmp_path):
    test = """@checks.test
def check():
    f = checks.answer("f", without=["sklearn"])
    with checks.part("A", 2):
        assert f(1) == 1
    with checks.part("B", 1):
        assert f(0) == 0
check()"""
    answer = "from sklearn.linear_model import Ridge\nf = lambda x: Ridge().alpha if x else 0"
    scores, executed = run(pool, master_of(tmp_path, test), answer)
    assert scores == [1]
    assert executed.cells[2].metadata.parts[0]["message"] == FORBIDDEN
