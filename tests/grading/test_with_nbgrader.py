"""Against stock nbgrader, and through nbgrader's own commands with this course's settings."""

import csv
import os
import shutil
import sys
from pathlib import Path

import damage
import nbgrader
import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderAPI
from nbgrader.plugins import CsvExportPlugin
from tiny_course import (
    ESSAY,
    SECRETS,
    answered,
    cell,
    grade,
    make_course,
    mark,
    master_cells,
    needs_confinement,
    notebook_of,
    submit,
    table,
    write,
)  # fmt: skip
from traitlets import import_item

from course_utils.grading.model.course import open_course

SAMPLE = Path(nbgrader.__file__).parent / "docs/source/user_guide"
OUR_SETTINGS = Path(__file__).parents[2] / "nbgrader_config.py"


@pytest.fixture(autouse=True)
def programs_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def buttons(root):
    """What Formgrader calls."""
    course = open_course(root)
    return NbGraderAPI(coursedir=course.coursedir, config=course.config)


def cell_scores(root):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        return {
            (submission.student_id, notebook.name, each.name): (
                each.auto_score, each.max_score, each.needs_manual_grade,
            )
            for submission in gradebook.assignment_submissions("ps1")
            for notebook in submission.notebooks
            for each in notebook.grades
        }  # fmt: skip


@pytest.mark.slow
def test_the_sample_course_scores_as_under_stock_nbgrader(tmp_path):
    ours, stock = tmp_path / "ours", tmp_path / "stock"
    shutil.copytree(SAMPLE / "source", ours / "source")
    shutil.copytree(SAMPLE / "submitted", ours / "submitted")
    # The sample has no test that gives partial credit, so a third notebook adds one.
    cells = [
        cell("code", "share = 1", "share", solution=True),
        cell("code", "2 * share", "part", 2),
    ]
    write(ours / "source/ps1/partial.ipynb", notebook_of(cells))
    for student, share in [("bitdiddle", 0.25), ("hacker", 1)]:
        cells[0]["source"] = f"share = {share}"
        submit(ours, student, notebook_of(cells), "partial.ipynb", "ps1")
    shutil.copytree(ours, stock)
    assert buttons(stock).generate_assignment("ps1")["success"]
    assert buttons(stock).autograde("ps1", "*")["success"]
    expected = cell_scores(stock)
    assert len(expected) == 20 and expected["bitdiddle", "partial", "part"][0] == 0.5

    assert [row.status for row in grade(ours, "ps1").rows] == ["needs_marking"] * 2
    assert cell_scores(ours) == expected
    assert buttons(ours).generate_feedback("ps1", "hacker")["success"]

    # A course that was begun with stock nbgrader carries on, marks and all.
    with Gradebook(f"sqlite:///{stock / 'gradebook.db'}") as gradebook:
        gradebook.find_grade("part-a", "problem2", "ps1", "hacker").manual_score = 1
        gradebook.db.commit()
    row = grade(stock, "ps1").rows[1]
    assert (row.status, row.manual_score) == ("needs_marking", 1)


@needs_confinement
def test_nbgraders_own_buttons_repair_confine_and_keep_secrets(tmp_path):
    shutil.copy(OUR_SETTINGS, tmp_path)
    blank = make_course(tmp_path)
    peek = f"open({str(tmp_path / 'source/hw1/hw1.ipynb')!r})\ndef double(x):\n    return 2 * x"
    work = answered(blank, q1=peek, q4=ESSAY)
    damage.paste_answer(work, "q3")
    damage.delete_test(work, "q2")
    submit(tmp_path, "s1", work, "hw1 (1).ipynb")
    submit(tmp_path, "s2", "cut sho")
    api = buttons(tmp_path)
    assert api.autograde("hw1", "s1")["success"]
    assert not api.autograde("hw1", "s2")["success"]
    assert table(tmp_path)["s1"]["auto_score"] == "6"
    report = tmp_path / "grades/hw1-report.html"
    assert "s2" in report.read_text("utf-8") and "is not a notebook" in report.read_text("utf-8")
    unmarked = report.read_bytes()

    mark(tmp_path, "s1", "q4", 3, "Well put.")
    assert api.generate_feedback("hw1", "s1")["success"]
    page = (tmp_path / "feedback/s1/hw1/hw1.html").read_text("utf-8")
    assert "Well put." in page and not any(secret in page for secret in SECRETS)
    assert table(tmp_path)["s1"]["score"] == "9" and report.read_bytes() != unmarked

    done = grade(tmp_path)
    assert done.changes == [] and [row.score for row in done.rows] == [9, None]
    plugin = import_item(done.course.config.ExportApp.plugin_class)
    assert issubclass(plugin, CsvExportPlugin)
    with done.course.gradebook() as gradebook:
        plugin(to=str(tmp_path / "export.csv")).export(gradebook)
    with (tmp_path / "export.csv").open() as file:
        assert {r["student_id"]: r["score"] for r in csv.DictReader(file)} == {
            "s1": "9.0",
            "s2": "",
        }


def test_scores_that_stock_nbgrader_overwrote_are_put_right(tmp_path):
    work = answered(make_course(tmp_path))
    damage.move_below_test(work)
    submit(tmp_path, "s1", work)
    grade(tmp_path)
    assert buttons(tmp_path).autograde("hw1", "s1")["success"]
    (change,) = grade(tmp_path).changes
    assert (change.reason, change.after) == ("results were overwritten", 7)


def test_another_courses_settings_are_followed(tmp_path):
    settings = """
c.CourseDirectory.directory_structure = "{nbgrader_step}/{assignment_id}/{student_id}"
c.CourseDirectory.submitted_directory = "in"
c.CourseDirectory.student_id_exclude = "auditor"
c.IncludeHeaderFooter.header = "header.ipynb"
c.ClearHiddenTests.begin_test_delimeter = "BEGIN SECRET"
c.Autograde.exclude_overwriting = {"hw1": ["numbers.txt"]}
"""
    write(tmp_path / "nbgrader_config.py", settings)
    write(tmp_path / "header.ipynb", notebook_of([cell("code", "OFFSET = 0", "top", locked=True)]))
    cells = master_cells()
    for each in cells:
        each["source"] = each["source"].replace("BEGIN HIDDEN TESTS", "BEGIN SECRET")
    work = answered(make_course(tmp_path, cells), q1="def double(x):\n    return 2 * x + OFFSET")
    for student in ("s1", "s2", "auditor"):
        write(tmp_path / "in/hw1" / student / "hw1.ipynb", work)
    write(tmp_path / "in/hw1/s2/numbers.txt", "1")
    assert [(row.student, row.score) for row in grade(tmp_path).rows] == [("s1", 7), ("s2", 1)]
    assert "31337" not in (tmp_path / "feedback/hw1/s2/hw1.html").read_text("utf-8")
