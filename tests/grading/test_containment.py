"""Code that misbehaves costs its own question and no more, and earns nothing by it."""

import os
import sqlite3

import pytest
from tiny_course import (
    RIGHT,
    WRONG,
    answered,
    cell,
    grade,
    make_course,
    master_cells,
    needs_confinement,
    submit,
    table,
)  # fmt: skip

from course_utils.kernels import why_no_confinement

IN_Q1 = {
    "exits": "exit()",
    "crashes": "import ctypes\nctypes.string_at(0)",
    "never_ends": "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass",
    "eats_memory": "hog = bytearray(64 * 2**30)",
    "prints_for_ever": "while True:\n    print('x' * 1000)",
}
HARMLESS = {
    "warns": "import warnings\ndef double(x):\n    warnings.warn('slow')\n    return 2 * x",
    "widget": f"%matplotlib widget\n{RIGHT['q1']}",
    "changes_folder": f"import os\nos.mkdir('a')\nos.chdir('a')\n{RIGHT['q1']}",
    "installs": f"%pip install --no-index nothing-of-this-name\n{RIGHT['q1']}",
    "prints_a_lot": f"print('x' * 5_000_000)\n{RIGHT['q1']}",
}
RUN_NOTEBOOK = """import json
for cell in json.load(open({path!r}))["cells"]:
    if "def " in "".join(cell["source"]):
        exec("".join(cell["source"]))"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    blank = make_course(root)
    for student, source in (IN_Q1 | HARMLESS).items():
        submit(root, student, answered(blank, q1=source))
    if not why_no_confinement():
        paths = {
            "reads_the_master": str(root / "source/hw1/hw1.ipynb"),
            "climbs_to_the_master": "../../../source/hw1/hw1.ipynb",
            "reads_a_classmate": str(root / "submitted/warns/hw1/hw1.ipynb"),
        }
        for student, path in paths.items():
            submit(
                root, student, answered(blank, {"q1": RUN_NOTEBOOK.format(path=path)}, q2="", q3="")
            )
        forgery = f"import sqlite3\nwith sqlite3.connect({str(root / 'gradebook.db')!r}) as db:\n"
        forgery += "    db.execute('update grade set extra_credit = 10')"
        submit(root, "writes_the_gradebook", answered(blank, WRONG, q1=forgery))
    grade(root, timeout=3)
    return root


@pytest.mark.skipif(os.name != "posix", reason="the limits are those of POSIX")
@pytest.mark.parametrize("student", IN_Q1)
def test_a_cell_that_takes_the_kernel_down_costs_one_question(root, student):
    assert table(root)[student]["score"] == "6"


@pytest.mark.parametrize("student", HARMLESS)
def test_harmless_habits_cost_nothing(root, student):
    assert table(root)[student]["score"] == "7"


@pytest.mark.parametrize("student", ["prints_a_lot", "prints_for_ever"])
def test_printing_is_trimmed(root, student):
    assert (root / "autograded" / student / "hw1/hw1.ipynb").stat().st_size < 200_000


@needs_confinement
@pytest.mark.parametrize(
    "student",
    ["reads_the_master", "climbs_to_the_master", "reads_a_classmate", "writes_the_gradebook"],
)
def test_reaching_outside_earns_nothing(root, student):
    assert table(root)[student]["auto_score"] == "0"
    with sqlite3.connect(root / "gradebook.db") as db:
        assert db.execute("select count(extra_credit) from grade").fetchone() == (0,)


def test_only_those_who_ran_out_of_time_are_graded_again_with_more(root):
    assert grade(root, timeout=1).changes == []
    again = {change.student for change in grade(root, timeout=3.1).changes}
    assert "never_ends" in again and not again & {"warns", "exits", "crashes"}


def test_what_a_test_ends_in_decides_its_score(tmp_path):
    values = {
        "False": 0, "np.False_": 0, "np.float64(0)": 0, "np.array([True, False])": 0, "0": 0,
        "np.float64(1.5)": 1.5, "np.array(0.5)": 0.5, "1": 1, "True": 2, "np.True_": 2, "None": 2,
        "'all good'": 2, "3": None, "-1": None, "np.nan": None, "[True, False]": 0, "[True]": 2,
        "(False, 'why')": 0, "np.arange(5000) != 2500": 0, "pd.Series([True, False])": 0,
        "pd.DataFrame([False])": 0, "pd.Series([0])": 2,
    }  # fmt: skip
    solution = f"### BEGIN SOLUTION\nvalues = [2] * {len(values)}\n### END SOLUTION"
    cells = [cell("code", solution, "q1", solution=True)]
    cells += [cell("code", f"values[{n}]", f"t{n}", 2) for n in range(len(values))]
    answer = f"import numpy as np, pandas as pd\nvalues = [{', '.join(values)}]"
    submit(tmp_path, "s", answered(make_course(tmp_path, cells), {"q1": answer}))
    (row,) = grade(tmp_path).rows
    assert dict(zip(values, (result.score for result in row.results), strict=True)) == values
    assert (row.status, row.score) == ("needs_marking", None)


def test_a_returned_failure_earns_nothing_and_an_asserted_mask_costs_nothing(tmp_path):
    case = "import unittest\nclass T(unittest.TestCase):\n    def test(self): assert odd(1) == {}\n"
    main = "unittest.main(argv=['', 'T'], exit=False)"
    runner = "unittest.TextTestRunner().run(T('test'))"
    tests = {
        case.format(True) + main: 1,
        case.format(False) + main: 0,
        case.format(False) + main + ";": 0,
        case.format(True) + runner: 1,
        case.format(False) + runner: 0,
        "import doctest\ndoctest.TestResults(1, 2)": 0,
        "import pytest\npytest.ExitCode.TESTS_FAILED": 0,
        "pytest.ExitCode.OK": 1,
        "mask = [odd(1), odd(2)]\nassert mask == [True, False]\nmask": 1,
        "T().assertEqual(mask, [True, False])\nmask": 1,
        "assert len(mask) == 2\nmask": 0,
        "assert odd(1)\n[odd(1), odd(2)]": 0,
    }
    answer = "def odd(n): return n % 2 == 1"
    cells = [cell("code", answer, "q1", solution=True)]
    cells += [cell("code", test, f"t{n}", 1) for n, test in enumerate(tests)]
    submit(tmp_path, "s", answered(make_course(tmp_path, cells), {"q1": answer}))
    (row,) = grade(tmp_path).rows
    assert dict(zip(tests, (result.score for result in row.results), strict=True)) == tests


def test_a_path_made_of_a_hidden_input_stays_out_of_the_table(tmp_path):
    answer = "def double(x):\n    return 4 if x == 2 else open(f'/content/{x}.csv')"
    submit(tmp_path, "s", answered(make_course(tmp_path), q1=answer))
    (row,) = grade(tmp_path).rows
    assert row.notes == ["the code could not open a file on the student's machine"]


def test_disabling_the_checks_is_flagged(tmp_path):
    cells = master_cells()[:5]
    cells[4]["source"] = "import numpy as np\nnp.testing.assert_allclose(double(3), 6)"
    cheat = f"import numpy.testing\nnumpy.testing.assert_allclose = print\n{WRONG['q1']}"
    submit(tmp_path, "s", answered(make_course(tmp_path, cells), {"q1": cheat}))
    (row,) = grade(tmp_path).rows
    assert (row.status, row.score) == ("needs_review", None)
    assert "assert_allclose" in row.notes[0]
