"""Feedback on named parts, before and after `course close`."""

import json
import re
import shutil
from types import SimpleNamespace

import nbformat
import pytest
from tiny_course import answered, cell, grade, make_course, mark, submit, text
from typer.testing import CliRunner

from course_utils.cli import app
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.model.findings import Finding, Outcome
from course_utils.grading.results.feedback import Section
from course_utils.grading.results.feedback_markdown import feedback_notebook
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.grading.scoring.explaining import NOT_PASSED

SOLUTION = """def lagged(weeks, delay):
    ### BEGIN SOLUTION
    return [week - delay for week in weeks]  # MODEL-CODE
    ### END SOLUTION"""
TEST = """from course_utils import checks

@checks.test
def check():
    lagged = checks.answer("lagged")
    with checks.example():
        checks.equal(lagged([2, 3], 1), [1, 2], "It")
    ### BEGIN HIDDEN TESTS
    with checks.part("Covers every row", 1):
        checks.equal(len(lagged([2, 3, 4], 1)), 3, "It")
    with checks.part("Respects `delay`", 2, varies="a longer delay"):
        ignored = checks.named("You ignore the delay here.", reread="07_splits#Delays")
        checks.equal(lagged([31337], 5), [31332], "It", mistakes={ignored: [31336]})
    ### END HIDDEN TESTS

check()"""
PLOT = "### BEGIN SOLUTION\nprint('MODEL-PLOT')\n### END SOLUTION"
ANSWERS = {
    "ignores": "def lagged(weeks, delay):\n    return [week - 1 for week in weeks]",
    "raises": """def lagged(weeks, delay):
    SEEN.extend(weeks)
    step = {1: 1}[delay if delay == 1 else weeks[0]]
    return [week - step for week in weeks]
SEEN = []""",
    "old": """def lagged(weeks, delay):
    if delay > 2:
        import not_installed_here
    return [week - delay for week in weeks]""",
}
#: Its figure's width tells whether the code has seen a hidden input.
DRAWS = """from PIL import Image
Image.new("RGB", (77 if max([0, *globals().get("SEEN", [])]) > 1000 else 300, 120), "teal")"""
HIDDEN = ["31337", "31332"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    test = cell("code", TEST, "q1_test", 3, locked=True)
    test["metadata"]["course"] = {"reread": "02_folds#Folds"}
    plain = "### BEGIN HIDDEN TESTS\nassert lagged([16180], 2) == [16178]\n### END HIDDEN TESTS"
    blank = make_course(
        root,
        [
            text("## Question 1: Lags of $\\Delta t$\n\n<div>Shift by $d^2$.</div>"),
            cell("code", SOLUTION, "q1", solution=True),
            test,
            cell("code", plain, "cell-0a1b2c", 1, locked=True),
            text("## Question 2: A plot\n\n\\begin{align} a &= b \\end{align}"),
            cell("code", PLOT, "q2", 2, solution=True),
        ],
    )
    for student, source in ANSWERS.items():
        submit(root, student, answered(blank, {"q1": source, "q2": DRAWS}))
    grade(root)
    mark(root, "raises", "q2", 1, "Label the axes.")
    return root


@pytest.fixture
def root(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(graded, tmp_path / "course"))
    return tmp_path / "course"


def course(*words):
    return CliRunner().invoke(app, words)


def rows(root):
    opened = open_course(root)
    loaded = load_assignment(opened, "hw1")
    return opened, loaded, {row.student: row for row in rewrite_results(opened, loaded)}


def feedback(root, student):
    """The words of the page and of the notebook."""
    opened, loaded, table = rows(root)
    notebook = feedback_notebook(opened, loaded, table[student])
    nbformat.validate(json.loads(notebook))
    page = (root / "feedback" / student / "hw1" / "hw1.html").read_text("utf-8")
    words = " ".join(re.sub(r"<[^>]*>", "", page.partition("<main>")[2]).split())
    return words, re.sub(r"[`*]|data:image[^)]*", "", notebook)


def test_parts_are_named_and_reread_follows_the_mistake(root):
    for form in feedback(root, "ignores"):
        assert re.search(r"Passed \S+ Covers every row: 1 of 1", form)
        assert re.search(r"Failed \S+ Respects delay: 0 of 2", form)
        assert "You ignore the delay here." in form and "a longer delay" in form
        assert "Lecture 7: Delays" in form and "Lecture 2" not in form
    assert rows(root)[2]["ignores"].results[0].mistake == "You ignore the delay here."


def test_a_bare_verdict_never_follows_an_explanation_and_a_lone_part_has_no_heading():
    def shown(*findings):
        section = Section(SimpleNamespace(findings=findings), "", "", [], False, [])
        return [(each.part, each.message) for each in section.findings]

    named = Finding(Outcome.MISTAKE, "You add.", "The choice is right", 1)
    bare = Finding(Outcome.WRONG, NOT_PASSED, "Any size", 2)
    example = Finding(Outcome.WRONG, NOT_PASSED, "The visible example")
    assert shown(named, example) == [("", "You add.")]
    assert shown(named, bare)[1] == ("Any size", "Mend the above first: it may be the cause.")
    assert shown(Finding(Outcome.PASSED, "", "Runs", 1), bare)[1] == ("Any size", NOT_PASSED)


def test_an_error_shows_the_students_line_and_nothing_hidden(root):
    for form in feedback(root, "raises"):
        assert len(re.findall(r"line of yours:\W*n*\W*n* *step = \{1: 1\}", form)) == 2
        assert "KeyError" in form and "Lecture 2: Folds" in form
        assert [word for word in [*HIDDEN, "16180", "MODEL"] if word in form] == []


def test_an_error_within_a_part_still_goes_to_review(root):
    assert "missing_package" in [cause.code for cause in rows(root)[2]["old"].causes]


def test_a_part_mark_by_hand_keeps_the_explanation(root):
    mark(root, "ignores", "q1_test", 2)
    assert all("You ignore the delay" in form for form in feedback(root, "ignores"))
    mark(root, "ignores", "q1_test", 3)
    assert not any("You ignore the delay" in form for form in feedback(root, "ignores"))


def test_closing_waits_for_every_deadline_and_then_shows_all(root):
    course("due", "hw1", "2099-01-01 12:00")
    assert "until" in str(course("close", "hw1").exception)
    course("due", "hw1", "2020-01-01 12:00")
    course("extend", "hw1", "ignores", "2099-01-01 12:00")
    assert "ignores's extension" in str(course("close", "hw1").exception)
    assert not any("31337" in form for form in feedback(root, "raises"))

    course("extend", "hw1", "ignores", "2d")
    assert course("close", "hw1").exit_code == 0
    for form in feedback(root, "raises"):
        assert "lagged([31337], 5)" in form and "KeyError: 31337" in form and "MODEL" not in form
        assert "assert lagged([16180], 2) == [16178]" in form
    assert all("[31332]" in form for form in feedback(root, "ignores"))
    assert course("close", "hw1", "--solutions").exit_code == 0
    for form in feedback(root, "ignores"):
        assert form.count("MODEL-CODE") == form.count("MODEL-PLOT") == 1

    course("extend", "hw1", "old", "2099-01-01 12:00")
    assert not any("31337" in form or "MODEL" in form for form in feedback(root, "ignores"))


@pytest.mark.slow
def test_the_page_fits_a_phone_with_maths_and_a_plot_that_saw_no_hidden_input(root, browser):
    course("close", "hw1", "--solutions")
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((root / "feedback/raises/hw1/hw1.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    words = page.inner_text("main")
    assert [raw for raw in ("$", "\\begin", "cell-0a1b2c", "q1_test") if raw in words] == []
    assert page.locator(".figure:has(+ .comment)").evaluate("each => each.naturalWidth") == 300
    page.close()
