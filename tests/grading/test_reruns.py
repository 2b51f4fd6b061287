"""Grading again: only what changed, with every mark kept."""

import shutil
import subprocess
import sys
import time

import damage
import pytest
from nbgrader.api import Gradebook
from tiny_course import (
    ESSAY,
    WRONG,
    answered,
    cell,
    grade,
    make_course,
    mark,
    master_cells,
    refreshed,
    submit,
    table,
    write,
)  # fmt: skip

from course_utils.errors import CourseError
from course_utils.grading import run
from course_utils.grading.model import fingerprints
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.results.rewriting import as_text
from course_utils.kernels import why_no_confinement

COMMAND = [sys.executable, "-m", "course_utils.cli", "grade", "hw1"]
COMMAND += ["--unconfined"] * bool(why_no_confinement())


@pytest.fixture(scope="module")
def marked_once(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    blank = make_course(root)
    submit(root, "s1", answered(blank, q4=ESSAY))
    submit(root, "s2", answered(blank, q3=WRONG["q3"]))
    grade(root)
    mark(root, "s1", "q4", 2, "Say why.", extra=0.5)
    return root, blank


@pytest.fixture
def root(marked_once, tmp_path):
    return shutil.copytree(marked_once[0], tmp_path / "a [copy]")


@pytest.fixture
def blank(marked_once):
    return marked_once[1]


def changes(root, **options):
    return [(c.student, c.reason, c.before, c.after) for c in grade(root, **options).changes]


def page(root, student):
    return root / "feedback" / student / "hw1/hw1.html"


def test_marks_reach_table_and_feedback_with_no_kernel(root, monkeypatch):
    monkeypatch.setattr(run, "kernel_pool", None)
    untouched = page(root, "s2").stat().st_mtime_ns
    assert changes(root) == []
    assert list(table(root)["s1"].values())[1:7] == ["graded", "7", "2.5", "0", "9.5", "10"]
    assert "Say why." in page(root, "s1").read_text("utf-8")
    assert page(root, "s2").stat().st_mtime_ns == untouched


def test_a_marker_can_overrule_a_test(root):
    mark(root, "s2", "q3_test", 3)
    assert refreshed(root)["s2"].score == 6


def test_a_worse_resubmission_gets_the_new_score_and_keeps_its_mark(root, blank):
    worse = answered(blank, WRONG, q4=ESSAY)
    damage.strip_metadata(worse)
    submit(root, "s1", worse)
    row = refreshed(root)["s1"]
    assert row.waiting and row.score is None and not page(root, "s1").exists()
    assert changes(root) == [("s1", "submission changed", 7, 0)]
    assert table(root)["s1"]["score"] == "2.5"


@pytest.mark.parametrize("settle", ["accept", "resolve"])
def test_a_mark_on_a_changed_answer_is_kept_but_flagged(root, blank, settle):
    submit(root, "s1", answered(blank, q4="Something else."))
    grade(root)
    grade(root, student="s1")
    row = table(root)["s1"]
    assert (row["status"], row["manual_score"], row["score"]) == ("needs_review", "2.5", "")
    if settle == "accept":
        run.accept(root, "hw1", "s1")
    else:
        mark(root, "s1", "q4", 2, extra=0.5)
    assert refreshed(root)["s1"].score == 9.5


def test_a_mark_above_lowered_points_cannot_be_confirmed(root):
    cells = master_cells()
    cells[12]["metadata"]["nbgrader"]["points"] = 1
    make_course(root, cells)
    grade(root)
    with pytest.raises(CourseError, match="q4 is marked 2, but is worth 1"):
        run.accept(root, "hw1", "s1")
    mark(root, "s1", "q4", 2, extra=0.5)  # As Formgrader's Resolve does.
    row = refreshed(root)["s1"]
    assert (row.score, row.manual_score, row.review_step("hw1")) == (None, 2.5, "course mark hw1")
    mark(root, "s1", "q4", 1, extra=0.5)
    assert run.accept(root, "hw1", "s1").rows[0].score == 8.5


def test_a_mark_stands_when_only_the_grader_reads_its_answer_differently(root):
    with open_course(root).gradebook() as gradebook:
        earlier = """json_set(record, '$.answers."hw1/q4"', 'a', '$.analyses."hw1/q4"', 'b')"""
        gradebook.db.connection().exec_driver_sql(f"UPDATE course_record SET record = {earlier}")
        gradebook.db.commit()
    assert grade(root, student="s1").rows[0].score == 9.5


@pytest.mark.parametrize("change", [{"q4": "Something else."}, {"+q4": "print(sum([1, 2]))"}])
def test_a_failed_run_hides_no_change_from_the_next(root, blank, monkeypatch, change):
    submit(root, "s1", answered(blank, **{"q4": ESSAY} | change))
    with monkeypatch.context() as patch:
        patch.setattr("course_utils.grading.scoring.submission.find_work", None)
        assert grade(root).rows[0].causes[0].code == "grader_failed"
    assert [cause.code for cause in grade(root).rows[0].causes] == ["stale_mark"]


def test_a_mark_is_flagged_when_only_the_analysis_beside_its_answer_changes(root, blank):
    submit(root, "s1", answered(blank, q4=ESSAY, **{"+q4": "print(sum([1, 2]))"}))
    grade(root)
    row = table(root)["s1"]
    assert (row["status"], row["manual_score"]) == ("needs_review", "2.5")
    assert "q4 was marked before" in row["notes"]


def test_an_unreadable_resubmission_loses_no_mark(root, blank):
    submit(root, "s1", "")
    assert changes(root) == [("s1", "submission changed", 7, None)]
    assert not page(root, "s1").exists() and not (root / "autograded/s1/hw1").exists()
    with pytest.raises(CourseError, match="no score to accept"):
        run.accept(root, "hw1", "s1")
    submit(root, "s1", answered(blank, q4=ESSAY))
    assert grade(root).rows[0].score == 9.5


def test_acceptance_lasts_until_the_work_changes(root, blank):
    submit(root, "s2", answered(blank), "hw1 (1).ipynb")
    assert grade(root).rows[1].status == "needs_review"
    assert run.accept(root, "hw1", "s2").rows[1].score == 3
    assert grade(root, student="s2").rows[1].score == 3
    submit(root, "s2", answered(blank, WRONG))
    assert grade(root).rows[1].status == "needs_review"


def test_tests_can_be_fixed_added_repointed_and_removed(root):
    cells = master_cells()
    cells[10]["source"] = "assert largest([1, 2, 3]) == 3"
    cells[7]["metadata"]["nbgrader"]["points"] = 5
    cells[4] = cell("code", "assert double(0) == 0", "added", 0.5)
    make_course(root, cells)
    assert changes(root) == [("s1", "master changed", 7, 9.5), ("s2", "master changed", 3, 9.5)]
    assert (table(root)["s1"]["score"], table(root)["s1"]["max_score"]) == ("12", "12.5")
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        submission = gradebook.find_submission("hw1", "s1")
        assert (submission.score, submission.max_score) == (12, 12.5)


def test_marks_return_with_a_question_that_was_removed(root):
    make_course(root, master_cells()[:-2])
    assert grade(root).rows[0].score == 7
    make_course(root)
    row = grade(root).rows[0]
    assert (row.score, row.results[-1].comment) == (9.5, "Say why.")


def test_marks_follow_a_notebook_that_is_renamed(root):
    mark(root, "s2", "q3_test", 3)
    (root / "source/hw1/hw1.ipynb").rename(root / "source/hw1/basics.ipynb")
    rows = grade(root).rows
    assert [row.score for row in rows] == [9.5, 6]
    assert rows[0].results[-1].comment == "Say why."
    assert [path.name for path in root.glob("feedback/s1/hw1/*.html")] == ["basics.html"]


def test_marks_follow_a_renamed_question_and_are_flagged(root):
    mark(root, "s2", "q3_test", 3)
    cells = master_cells()
    for place in (10, 12):
        cells[place]["metadata"]["nbgrader"]["grade_id"] += "_renamed"
    make_course(root, cells)
    rows = grade(root).rows
    assert [(row.status, row.manual_score) for row in rows] == [
        ("needs_review", 2.5),
        ("needs_review", 3),
    ]
    assert rows[0].results[-1].comment == "Say why."
    assert run.accept(root, "hw1", "s1").rows[0].score == 9.5


def test_nbgraders_page_does_not_outlast_an_unreadable_resubmission(root):
    write(page(root, "s1"), "assert double(31337) == 62674")
    submit(root, "s1", "")
    grade(root)
    assert not page(root, "s1").exists()


def test_a_master_that_fails_its_own_test_gives_no_final_score(root):
    write(root / "source/hw1/numbers.txt", "1 2 3 4")
    row = grade(root).rows[0]
    assert (row.status, row.score) == ("needs_review", None)
    assert "own solution fails q2_test, q3_test" in row.notes[0]


def test_a_change_to_a_library_that_the_master_imports_is_noticed(root, tmp_path, monkeypatch):
    library = write(tmp_path / "lib/shared_helpers.py", "A = 1")
    monkeypatch.syspath_prepend(library.parent)
    make_course(root, [cell("code", "import shared_helpers"), *master_cells()], "hw2")
    assignment = load_assignment(open_course(root), "hw2")
    before = fingerprints.of_library(assignment)
    write(library, "A = 2")
    assert fingerprints.of_library(assignment) != before
    monkeypatch.setattr(fingerprints, "of_library", lambda assignment: "another")
    assert [reason for _, reason, *_ in changes(root)] == ["library changed"] * 2


def test_absent_students_and_vanished_work_have_no_score(root):
    with open_course(root).gradebook() as gradebook:
        gradebook.add_student("absent")
        gradebook.add_submission("hw1", "absent")  # As an extension does.
    shutil.rmtree(root / "submitted/s2")
    rows = refreshed(root)
    assert (rows["absent"].status, rows["absent"].score) == ("missing", None)
    assert (rows["s2"].status, rows["s2"].auto_score) == ("needs_review", 3)


def test_after_a_kill_two_runs_at_once_finish_the_job(root, blank):
    for number in range(10):
        submit(root, f"t{number}", answered(blank))
    killed = subprocess.Popen(COMMAND, cwd=root)
    while killed.poll() is None and not list(root.glob("autograded/t*/hw1")):
        time.sleep(0.005)
    killed.kill()
    killed.wait()
    runs = [subprocess.Popen(COMMAND, cwd=root, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    said = sorted(each.communicate()[0].split()[0] for each in runs)
    assert [each.returncode for each in runs] == [0, 0] and said == ["Graded", "Nothing"]
    assert [row["score"] for row in table(root).values()] == ["9.5", "3", *"7" * 10]
    assert len(list(root.glob("feedback/*/hw1/hw1.html"))) == 12


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"assignment": "hw9"}, "choose from hw1"),
        ({"student": "nobody"}, "has not handed in"),
        ({"timeout": 0}, "above 0"),
        ({"jobs": 0}, "1 or more"),
    ],
)
def test_bad_options_are_explained(root, options, advice):
    with pytest.raises(CourseError, match=advice):
        grade(root, **options)


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("gradebook.db", "restore it from a backup"),
        ("source/hw1/hw1.ipynb", "master hw1/hw1.ipynb cannot be used"),
        ("nbgrader_config.py", "does not run"),
    ],
)
def test_a_damaged_course_is_explained(root, path, advice):
    write(root / path, "not what it should be " * 99)
    with pytest.raises(CourseError, match=advice):
        grade(root)


def test_a_master_whose_metadata_breaks_nbgraders_schema_is_refused(root):
    master = root / "source/hw1/hw1.ipynb"
    write(master, master.read_text().replace('"solution": true', '"solution": "yes"'))
    with pytest.raises(CourseError, match="'yes' is not of type 'boolean'"):
        grade(root)


def test_without_confinement_grading_is_refused(root, monkeypatch):
    monkeypatch.setattr(run, "why_no_confinement", lambda: "this is not Linux")
    with pytest.raises(CourseError, match="--unconfined"):
        run.grade(root, "hw1")


def test_text_never_becomes_a_formula(root):
    submit(root, "=1+1", "", "@SUM(A1);=2.ipynb")
    grade(root)
    assert table(root)["'=1+1"]["notes"] == "'@SUM(A1);'=2.ipynb is empty"
    assert as_text("hw1-final, 2+2") == "hw1-final, 2+2"


def test_a_path_that_would_open_another_gradebook_is_refused(tmp_path):
    submit(tmp_path / "why?", "s1", answered(make_course(tmp_path / "why?")))
    with pytest.raises(CourseError, match="out of that path"):
        grade(tmp_path / "why?")
    assert [path.name for path in tmp_path.iterdir()] == ["why?"]


@pytest.mark.parametrize(("given", "status"), [(2, "needs_review"), (4, "graded")])
def test_a_mark_does_not_silently_hold_a_student_below_a_corrected_test(root, given, status):
    mark(root, "s2", "q3_test", given)
    cells = master_cells()
    cells[10]["source"] = "assert largest([1, 2, 3]) == 3"
    make_course(root, cells)
    mark(root, "s1", "q3_test", 1)  # A deduction, from a score that does not change.
    grade(root)
    assert (table(root)["s1"]["score"], table(root)["s2"]["status"]) == ("6.5", status)
