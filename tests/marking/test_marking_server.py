"""The server's rules, without a browser. Stock nbgrader reads back what was stored."""

import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest
from marking_room import ESSAYS, QUESTION, Client, Room

from course_utils.errors import CourseError
from course_utils.grading.lms.groups import import_groups
from course_utils.grading.marking.server import serve
from course_utils.grading.model.course import open_course
from tests.grading import tiny_course

pytestmark = pytest.mark.slow
FROZEN = Path(__file__).parents[1] / "frozen" / "format_1"


def items_of(room, student):
    result = tiny_course.refreshed(room.root)[student].results[-1]
    return [(item.words[:7], item.ticked) for item in result.items]


def test_students_see_what_they_earned_and_missed(room):
    room.marker().tick("student01", 1, 3, comment="Nearly.")
    assert room.stored("student01") == (2, None, "Nearly.")
    assert items_of(room, "student01") == [("the fit", True), ("it foll", False), ("new row", True)]
    page = (room.root / "feedback/student01/hw1/hw1.html").read_text("utf-8")
    assert (page.count(">Earned 1<"), page.count(">Missed 1<")) == (2, 1)
    assert "Be kind" not in page and "MODEL-ANSWER" not in page
    assert "has seen" not in (room.root / "feedback/student02/hw1/hw1.html").read_text("utf-8")


def test_changing_an_item_updates_everyone_who_has_it_or_no_one(room):
    me = room.marker()
    me.tick("student01", 1, 2, 3), me.tick("student02", 1), me.tick("student03", 2)
    scores = lambda: [room.score(f"student0{n}") for n in (1, 2, 3)]  # noqa: E731
    assert me.edit_item(1, words="more", points="2")["status"] == 422
    assert scores() == [3, 1, 1]
    open_elsewhere = me.view("student02")
    me.edit_item(1, words="new words", points="0,5")
    assert scores() == [2.5, 0.5, 1] and items_of(room, "student02")[0] == ("new wor", True)
    assert me.save(open_elsewhere, comment="Fine.")["status"] == 200
    me.edit_item(2, remove="yes")
    assert scores() == [1.5, 0.5, 0]
    me.do("undo")
    assert scores() == [2.5, 0.5, 1]
    me.do("item", q=QUESTION, words="rambles", points="-1")
    assert me.tick("student04", 4)["status"] == 422
    me.tick("student04", 2, 3, 4)
    assert room.score("student04") == 1 and ("rambles", True) in items_of(room, "student04")
    assert "rambles" not in dict(items_of(room, "student02"))


def test_a_change_in_formgrader_is_neither_overwritten_nor_explained_by_old_items(room):
    me = room.marker()
    me.tick("student01", 1)
    seen = me.view("student01")
    tiny_course.mark(room.root, "student01", "q4", 2.5)
    assert me.save(seen, score="0")["status"] == me.do("undo")["status"] == 409
    me.edit_item(1, words="half", points="0.5")
    assert room.score("student01") == 2.5 and items_of(room, "student01") == []
    assert "Outside this page" in me.view("student01")["html"]


def test_identical_answers_are_marked_once_and_similar_ones_are_neighbours(room):
    me, order = room.marker(), []
    seen = me.view()
    for _ in range(6):
        order.append(re.search(r"training(?= rows)|Bananas|memorizes|penalty", seen["html"])[0])
        seen = me.view(**seen["place"], go="next")
    assert all(f"{word} {word}" in " ".join(order) for word in ("training", "Bananas"))
    me.tick("student05", 1)
    assert room.score("student05") == room.score("student06") == 1
    me.tick("student06", 1, 2, alone=True)
    me.tick("student05")
    assert (room.score("student05"), room.score("student06")) == (0, 2)
    for _ in range(3):
        me.do("undo")
    assert room.score("student05") is room.score("student06") is None
    assert me.do("undo")["status"] == 422


def test_a_request_sent_again_counts_once(room):
    me = room.marker()
    seen = me.view("student01")
    me.save(seen, "the first", score="1")
    me.save(me.view("student01"), score="2")
    assert me.save(seen, "the first", score="1")["status"] == 200
    assert room.score("student01") == 2


def test_an_autograded_score_is_overruled_until_the_points_are_cleared(room):
    me = room.marker()
    me.save(me.view("student01", q="hw1/q3_test"), score="1.5", comment="Slow.")
    assert room.stored("student01", "q3_test") == (1.5, None, "Slow.")
    assert room.stored("student02", "q3_test") == (None, None, None)
    me.save(me.view("student01", q="hw1/q3_test"), score="")
    assert tiny_course.refreshed(room.root)["student01"].auto_score == 7


def test_a_link_allows_marking_and_nothing_else_until_it_is_revoked(room):
    one, two = room.marker("One"), room.marker("Two")
    assert one.view()["place"]["a"] != two.view()["place"]["a"]
    assert one.tick("student01", 1)["status"] == 200
    assert "<strong>One</strong>" in two.view(page="history")["html"]
    for page in "review", "markers":
        assert one.view(page=page)["status"] == 403
    for action in "invite", "revoke", "settle":
        assert one.do(action, name="Two")["status"] == 403
    for path in "api/kernels", "gradebook.db", "../gradebook.db", "static/marking.js":
        assert one.ask(path)["status"] == 404
    assert one.view(hw="../source/hw1")["status"] == 422
    seen = one.view("student02")
    room.marker().do("revoke", name="One")
    for stranger in one, Client(room, ""), Client(room, "wrong"):
        assert stranger.view()["status"] == stranger.save(seen, score="3")["status"] == 403
    assert (room.score("student01"), room.score("student02")) == (1, None)
    assert two.key.encode() not in (room.root / "gradebook.db").read_bytes()


def test_malformed_requests_are_refused(room):
    me = room.marker()
    seen = me.view("student01")
    for body in b"{", b"[1]", b"{}":
        assert me.ask("do/mark", body)["status"] == 422
    for change in {"items": [99]}, {"items": 1}, {"extra": "25"}, {"comment": "x" * 20_001}:
        assert me.save(seen, **change)["status"] == 422
    assert room.stored("student01") == (None, None, None)


def test_names_are_hidden_until_asked_for(room):
    me = room.marker()
    me.tick("student01", 1)
    for page in "", "notebook", "history":
        assert "student0" not in json.dumps(me.view("student01", page=page))
    assert "student01" in me.view("student01", names="1")["html"]


def test_marks_of_the_first_release_show_unchanged(tmp_path):
    root = shutil.copytree(FROZEN, tmp_path / "course")
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        db.executescript((root / "gradebook.sql").read_text("utf-8"))
        before = [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("grade", "comment")]
    room, checked = Room(root).start(), 0
    try:
        with room.gradebook() as gradebook:
            students = [each.student_id for each in gradebook.assignment_submissions("hw1")]
        for student in students:
            for cell in (
                ("q4", "q1_test") if (root / "autograded" / student / "hw1").exists() else ()
            ):
                html = unescape(room.marker().view(student, q=f"hw1/{cell}")["html"])
                fields = [
                    re.search(f'id="{i}".*?value="(.*?)"', html)[1] for i in ("score", "extra")
                ]
                comment = re.search(r'id="comment".*?>(.*?)</textarea', html, re.DOTALL)[1]
                shown = (*(float(each) if each else None for each in fields), comment or None)
                assert shown == room.stored(student, cell)
                checked += shown[0] is not None
    finally:
        room.stop()
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        assert before == [db.execute(f"SELECT * FROM {n}").fetchall() for n in ("grade", "comment")]
    assert checked >= 3


def test_picking_a_file_inside_a_zip(room):
    work = tiny_course.answered(room.released, q4=ESSAYS["student01"], q3=tiny_course.WRONG["q3"])
    folder = room.root / "submitted/student01/hw1"
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        archive.writestr("hw1.ipynb", (folder / "hw1.ipynb").read_text())
        archive.writestr("final.ipynb", json.dumps(work))
    (folder / "hw1.ipynb").unlink()
    tiny_course.grade(room.root, jobs=1)
    me = room.marker()
    version = re.search(r'name="version" value="(\w+)"', me.view(page="review")["html"])[1]
    form = {"student": "student01", "remedy": "pick", "version": version}
    assert me.do("settle", **form, file="../../student02/hw1/hw1.ipynb")["status"] == 422
    assert me.do("settle", **form, file="all.zip/final.ipynb")["status"] == 200
    row = tiny_course.table(room.root)["student01"]
    assert (row["status"], row["auto_score"]) == ("needs_marking", "3")
    assert (folder / ".set-aside/1/all.zip").exists()
    assert me.do("settle", **form, file="all.zip/hw1.ipynb")["status"] == 409


def test_a_groups_work_is_marked_once(room):
    sheet = tiny_course.write(room.root / "groups.csv", "group,student\nA,student01\nA,student02")
    import_groups(room.course, "hw1", sheet, ())
    me = room.marker()
    assert "0 of 6 marked" in me.view()["html"]
    (version,) = re.findall(r'name="version" value="(\w+)"', me.view(page="review")["html"])
    me.do("settle", student="student01", remedy="use", version=version, member="student02")
    me.tick("student02", 1, 2)
    assert me.view("student01")["place"]["a"] != room.handle("student01")
    rows = tiny_course.refreshed(room.root)
    assert rows["student01"].score == rows["student02"].score == 9
    assert items_of(room, "student01") == items_of(room, "student02") != []


def test_there_is_nothing_to_mark_before_grading(tmp_path):
    tiny_course.submit(tmp_path, "student01", tiny_course.make_course(tmp_path))
    with pytest.raises(CourseError, match="course grade hw1"):
        serve(open_course(tmp_path), "hw1", 0, False, print)


@pytest.mark.parametrize("essay", ["", "See the PDF."])
def test_answers_beside_other_files_are_marked_one_by_one(room, essay):
    for student in "student01", "student02":
        tiny_course.submit(room.root, student, tiny_course.answered(room.released, q4=essay))
        tiny_course.submit(room.root, student, f"%PDF {student}", "answers.pdf")
    tiny_course.grade(room.root, jobs=1)
    assert "answers.pdf" in room.marker().view("student01")["html"]
    room.marker().tick("student01", 1)
    assert (room.score("student01"), room.score("student02")) == (1, None)


def test_a_mark_above_a_questions_new_points_cannot_be_kept(room):
    room.marker().save(room.marker().view("student01"), score="3")
    cells = tiny_course.master_cells()
    cells[-1]["metadata"]["nbgrader"]["points"] = 2
    tiny_course.make_course(room.root, cells)
    tiny_course.grade(room.root, jobs=1)
    refusal = room.marker().save(room.marker().view("student01"), keep=True)
    assert "from 0 to 2" in refusal["message"]
