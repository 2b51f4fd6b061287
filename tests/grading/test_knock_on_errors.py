"""Feedback sends a student to the answer that is at fault, not to the one that relied on it."""

import pytest
from tiny_course import answered, cell, grade, make_course, submit

from course_utils.grading.results.feedback import feedback_path

STUB = "def half(x):\n    raise NotImplementedError()"
RIGHT = {"q1": "def half(x):\n    return x / 2", "q2": "quarter = half(half(1))"}
EARLIER, ANOTHER, DELETE = "An earlier answer should", "needs another answer", "delete that line"
#: What a student changed, and what the second question is told.
CASES = {
    "never_set": ({"q1": "raise NotImplementedError()"}, [EARLIER]),
    "misspelt": ({"q2": "quarter = halve(1)"}, []),
    "own_name": ({"q2": "quarter = quarter / 4"}, []),
    "unwritten": ({"q1": STUB}, [ANOTHER]),
    "left_in": ({"q2": "raise NotImplementedError()\nquarter = 0.25"}, [DELETE]),
    "of_a_library": ({"q2": "import numbers\nquarter = numbers.Complex.conjugate(1)"}, []),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root, cells = tmp_path_factory.mktemp("course"), []
    for (name, answer), test in zip(RIGHT.items(), ["half(2) == 1", "quarter < 1"], strict=True):
        cells.append(cell("code", answer, name, solution=True))
        cells.append(cell("code", f"assert {test}", f"{name}_test", 1, locked=True))
    blank = make_course(root, cells)
    for student, (changes, _) in CASES.items():
        submit(root, student, answered(blank, RIGHT, **changes))
    return grade(root)


@pytest.mark.parametrize("student", CASES)
def test_the_advice_fits_the_cause(graded, student):
    page = feedback_path(graded.course, graded.assignment, student).read_text()
    second = page.rpartition("<h2")[2]
    assert "Your answer cell" in second
    assert [each for each in (EARLIER, ANOTHER, DELETE) if each in second] == CASES[student][1]
