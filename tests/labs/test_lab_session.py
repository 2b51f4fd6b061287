"""Check, hint, solution and progress, on a small lab in a real IPython shell."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from sklearn.linear_model import LinearRegression

from course_utils import checks, open_lab
from course_utils.errors import CourseError
from course_utils.labs import Lab, figures
from course_utils.labs.gaps import StopAtGap
from course_utils.labs.steps import Steps, choice

STEPS = Steps()


@STEPS.add("Sort", answers=["ordered"], hint="Up.", solution="x.sort(); ordered = x", lesson="Tidy")
def sort(mine, right):
    mistakes = {"That is descending.": right.ordered[::-1]}
    checks.equal(mine.ordered, right.ordered, "`ordered`", mistakes=mistakes)


@STEPS.add("Least", answers=["least"], hint="", solution="least = ordered[0]", lesson="")
def least(mine, right):
    checks.equal(mine.least, right.least, "`least`")
    return f"It is {mine.least}."


@STEPS.add("Shift", answers=["shift"], hint="", solution="shift = lambda v: v - least", lesson="")
def shift(mine, right):
    checks.equal(mine.shift(10), right.shift(10), "`shift(10)`")


@pytest.fixture
def cell(monkeypatch):
    """Runs a cell, and returns all that it shows."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it.
    shell = InteractiveShell.instance()
    shell.ast_transformers = [StopAtGap()]
    shell.user_ns |= {"x": [3, 1, 2], "lab": Lab(STEPS, shell.user_ns), "np": np}

    def run(code):
        with capture_output() as shown:
            shell.run_cell(code, store_history=False).raise_error()
        return shown.stdout + "".join(each.data.get("text/markdown", "") for each in shown.outputs)

    yield run
    InteractiveShell.clear_instance()


def test_a_check_tells_blank_from_wrong_from_right_and_shows_no_solution(cell):
    assert "still to do" in cell("lab.check(1)")
    wrong = cell("ordered = [3, 2, 1]; lab.check(1)")
    assert "That is descending." in wrong and "lab.hint(1)" in wrong
    assert "Tidy" not in wrong and "sort" not in wrong + cell("lab.hint(1)")
    assert "Tidy" in cell("ordered = sorted(x); lab.check(1)")
    assert "It is 1." in cell("least = 1; lab.check(2)")


def test_checking_and_reading_the_solution_change_no_variable(cell):
    assert "x.sort()" in cell("ordered = 0; lab.check(1); lab.solution(1)")
    assert cell("print(x, ordered)") == "[3, 1, 2] 0\n"


def test_a_step_waits_for_the_first_unfinished_one_that_it_builds_on(cell):
    assert "builds on step 1" in cell("least = 1; shift = lambda v: v - 1; lab.check(3)")
    assert "is right" in cell("ordered = sorted(x); lab.check(3)")


def test_a_stuck_student_takes_solutions_and_progress_tells_which(cell):
    cell("ordered = sorted(x); lab.use_solution(3); lab.check(3)")
    progress = cell("lab.progress()")
    assert "3 of 3 steps done" in progress and "on your own: 2, 3." in progress
    assert "on your own: 2." in cell("shift = lambda v: v - 1; lab.check(3); lab.progress()")


def test_an_error_in_the_students_function_shows_their_line(cell):
    cell("lab.use_solution(2)")
    cell("def shift(v):\n    return v - lest")
    reply = cell("lab.check(3)")
    assert "NameError" in reply and "return v - lest" in reply


def test_a_spoilt_given_variable_is_blamed_and_not_the_answer(cell):
    assert "Restart Kernel" in cell("x = 5; ordered = [1, 2, 3]; lab.check(1)")


def test_a_cell_runs_up_to_its_first_gap(cell):
    assert cell("print(1)\nprint(max(2, ...))\nprint(3)").startswith("1\nLine 2 still has a gap.")
    assert cell("print(np.eye(2)[..., 0])") == "[1. 0.]\n"
    assert "Line 1 still has a gap" in cell("x[...]")


@pytest.mark.parametrize(
    "code", ["ordered = sortd(x)", "_, ordered = 1, sorted(x", "y = x; ordered = sortd(y)"]
)
def test_a_check_says_that_the_cell_failed_and_its_answer_is_an_older_one(cell, code):
    for older in (False, True):
        with pytest.raises((NameError, SyntaxError)):
            cell(code)
        reply = cell("lab.check(1)")
        assert "Your cell stopped with" in reply and "no value yet" not in reply
        assert ("That is descending." in reply) == older
        cell("ordered = [3, 2, 1]")


def test_a_right_answer_is_not_taken_for_the_one_that_has_just_failed(cell):
    assert "stopped" not in cell("ordered = sorted(x)") + cell("lab.check(1)")
    with pytest.raises(TypeError):
        cell("ordered = sorted(x, rising=True)")
    reply = cell("lab.check(1)")
    assert reply.index("rising") < reply.index("that last ran") < reply.index("is right")


def test_failed_fits_are_explained_by_their_cause(cell):
    cell("from sklearn import linear_model, model_selection")
    cell("X, y = np.full((10, 1), np.nan), np.arange(10)")
    with pytest.raises(ValueError, match="fits failed"):
        cell("ordered = model_selection.cross_val_score(linear_model.Ridge(), X, y)")
    reply = cell("lab.check(1)")
    assert "Input X contains NaN" in reply and "A missing value reaches a model" in reply


def test_an_error_in_another_cell_is_not_blamed_on_the_step(cell):
    with pytest.raises(NameError):
        cell("least = ordered[0]")
    assert "stopped" not in cell("lab.check(1)")


def test_a_cell_that_stopped_at_a_gap_is_still_to_do_and_not_wrong(cell):
    cell("ordered = []\nordered.extend(...)")
    assert "still to do.** Its cell still has a gap" in cell("lab.check(1)")


def test_a_check_does_not_warn_about_a_model_that_was_fitted_to_an_array(cell, recwarn):
    steps = Steps()
    add = steps.add("Fit", answers=["model"], hint="", solution="", lesson="")
    add(lambda mine, _: str(mine.model.predict(pd.DataFrame({"x": [2]})).round()))
    lab = Lab(steps, {"model": LinearRegression().fit([[0], [1]], [0, 2])})
    with capture_output() as shown:
        lab.check(1)
    assert "[4.]" in shown.outputs[0].data["text/markdown"] and not recwarn


def test_a_wrong_number_is_explained(cell):
    with pytest.raises(CourseError, match="from 1 to 3"):
        Lab(STEPS, {}).hint(0)
    with pytest.raises(CourseError, match="no lab 99"):
        open_lab(99)


def test_a_choice_gets_the_reply_to_that_option():
    choice("(B)", "b", {"a": "Too small."})
    with pytest.raises(checks.Mistake, match="Too small"):
        choice("a", "b", {"a": "Too small."})
    with pytest.raises(checks.WrongAnswer, match="one of 'a', 'b'"):
        choice("z", "b", {"a": "Too small."})


@pytest.mark.parametrize("draw", ["plot", "semilogx", "scatter", "bar", "stem", "errorbar"])
def test_a_plot_is_read_however_it_was_drawn(draw):
    ax = plt.Figure().subplots()
    getattr(ax, draw)([3, 1, 2], [30, -10, 20])
    assert figures.shows(ax, [1, 2, 3], [-10, 20, 30]) and figures.shows(ax, y=[20, 30, -10])
    assert not figures.shows(ax, [1, 2, 3], [20, -10, 30])
    with pytest.raises(checks.Mistake, match="label on each axis"):
        figures.labelled(ax, "`ax`")


@pytest.mark.parametrize("draw", ["plot", "scatter", "bar"])
def test_a_series_may_be_drawn_a_point_at_a_time(draw):
    ax = plt.Figure().subplots()
    ax.axhline(5)
    for x, y in [(3, 30), (1, -10), (2, 20)]:
        getattr(ax, draw)(x, y)
    assert figures.shows(ax, [1, 2, 3], [-10, 20, 30])
    assert not figures.shows(ax, [1, 2], [-10, 20])


@pytest.mark.filterwarnings("ignore:Legend does not support")
def test_labels_are_read_from_the_legend_even_if_it_left_an_entry_out():
    ax = plt.Figure().subplots()
    [low], [high] = ax.plot([1, 2]), ax.plot([3, 4])
    curves = {"train": [1, 2], "valid": [3, 4]}
    ax.legend([[low], high], ["training", "validation"])
    figures.named_rightly(ax, curves)
    ax.legend([high, low], ["training", "validation"])
    with pytest.raises(checks.Mistake, match="labels are swapped"):
        figures.named_rightly(ax, curves)
