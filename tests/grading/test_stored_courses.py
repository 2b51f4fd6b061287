"""What an earlier release stored opens whole, and what a later one stored is refused."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from tiny_course import WRONG, grade, table

from course_utils.errors import CourseError
from course_utils.grading.gradebook.migrations import DOUBTS_1, FORMAT
from course_utils.grading.gradebook.records import Record, from_stored
from course_utils.grading.model import causes
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.course import open_course
from course_utils.grading.results.rewriting import rewrite_results

FROZEN = Path(__file__).parents[1] / "frozen" / "format_1"
#: Every doubt that format 1 could hold.
SENTENCES = {
    "a damaged file may hold later work": Cause("damaged_file"),
    "only a checkpoint holds the work, and it may be out of date": Cause("only_checkpoint"),
    "the submitted files have gone since they were graded": Cause("files_gone"),
    "the master's own solution fails a, b here: correct the master": Cause(
        "master_fails", tests="a, b"
    ),
    "v2: b.ipynb has other answers than a": Cause("rival_file", file="v2: b.ipynb", graded="a"),
    "the code b.ipynb has code that may be needed": Cause("scratch_file", file="the code b.ipynb"),
    "b does not look like the released notebook": Cause("unlike_release", file="b"),
    "the notebook is blank, but the work may be in another file": Cause("blank_notebook"),
    "part 2: no notebook was found, so its questions score 0": Cause("notebook_missing", "part 2"),
    "there are different answers to q2, and the last was tested": Cause(
        "rival_answers", answer="q2"
    ),
    "the answer to q5 may be under q4": Cause("answer_misplaced", answer="q5", other="q4"),
    "p1: rmse is defined in more than one cell": Cause("defined_twice", "p1", name="rmse"),
    "the code imports a.b, which is not installed here": Cause("missing_package", package="a.b"),
    "the code could not open C:/a: b.csv": Cause("missing_file", file="C:/a: b.csv"),
    "the code replaced np.allclose": Cause("tampering", change="replaced np.allclose"),
    "and 3 more": Cause("earlier_note", note="and 3 more"),
}


def execute(root, script):
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        db.executescript(script)


@pytest.fixture
def root(tmp_path):
    root = shutil.copytree(FROZEN, tmp_path / "course", ignore=shutil.ignore_patterns("*.csv"))
    execute(root, (root / "gradebook.sql").read_text("utf-8"))
    return root


def opened(root, name="hw1"):
    course = open_course(root)
    return {row.student: row for row in rewrite_results(course, load_assignment(course, name))}


def scores(rows):
    return {student: {**row, "notes": None} for student, row in rows.items()}


@pytest.mark.parametrize("name", ["hw1", "hw2"])
def test_it_opens_with_the_same_table_and_keeps_it_through_a_regrade(root, name):
    opened(root, name)
    assert table(root, name) == table(FROZEN, name)
    changes = grade(root, name).changes
    assert {change.reason for change in changes} == {"library changed"}
    assert table(root, name) == table(FROZEN, name)
    assert grade(root, name).changes == []


def test_comments_and_the_extension_are_kept(root):
    opened(root)
    assert "Say which rows." in (root / "feedback/1001/hw1/hw1.html").read_text("utf-8")
    with open_course(root).gradebook() as gradebook:
        assert str(gradebook.find_submission("hw1", "1003").duedate) == "2027-01-18 17:00:00"


def test_rewording_every_cause_reopens_no_review(root, monkeypatch):
    for code, kind in causes.KINDS.items():
        monkeypatch.setitem(causes.KINDS, code, replace(kind, wording=f"Now: {kind.wording}"))
    assert opened(root)["1004"].notes[0].startswith("accepted: Now: ")
    assert scores(table(root)) == scores(table(FROZEN))


def test_new_work_reopens_an_accepted_review(root):
    (root / "submitted/1004/hw1/scratch.py").write_text(WRONG["q1"])
    row = next(row for row in grade(root, student="1004").rows if row.student == "1004")
    assert (row.status, row.causes[0].code) == ("needs_review", "rival_file")


def test_a_later_cause_reopens_a_review_only_with_other_scores():
    old, new = Cause("damaged_file"), Cause("defined_twice", name="x")
    record = Record(doubts=[old, new], accepted=[old], accepted_scores={"hw1/q1": 1})
    assert replace(record, auto_scores={"hw1/q1": 1}).open_doubts == []
    assert replace(record, auto_scores={"hw1/q1": 0}).open_doubts == [new]


def test_every_sentence_of_format_1_becomes_its_cause():
    stored = {"doubts": list(SENTENCES), "accepted": list(SENTENCES)[1:], "auto_scores": {}}
    record = from_stored(stored)
    assert record.doubts == list(SENTENCES.values())
    assert {cause.code for cause in record.doubts} >= DOUBTS_1.keys()
    assert record.open_doubts == [Cause("damaged_file")]


@pytest.mark.parametrize(
    "change",
    [
        f"'$.format', {FORMAT + 1}",
        f"""'$.format', {FORMAT}, '$.doubts', json('[{{"code": "x"}}]')""",
    ],
)
def test_a_newer_format_is_refused_and_left_alone(root, change):
    with open_course(root).gradebook():  # A newer version has made all of today's tables.
        pass
    execute(root, f"UPDATE course_record SET record = json_set(record, {change})")
    before = (root / "gradebook.db").read_bytes()
    with pytest.raises(CourseError, match="newer version of course_utils"):
        grade(root)
    assert (root / "gradebook.db").read_bytes() == before


def test_a_new_gradebook_has_the_revision_that_alembic_gives(tmp_path):
    (tmp_path / "source").mkdir()
    with open_course(tmp_path).gradebook() as gradebook:
        stamped = MigrationContext.configure(gradebook.db.connection()).get_current_revision()
    assert stamped == ScriptDirectory(ALEMBIC_DIR).get_current_head()
