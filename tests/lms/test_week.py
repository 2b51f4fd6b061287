"""A generated class of 30 goes from the LMS's download back to the LMS."""

import zipfile
from datetime import datetime

import nbformat
import pytest
from classroom import MISTAKE, Classroom
from generated_class import (
    as_csv,
    canvas_name,
    canvas_rows,
    canvas_upload,
    moodle_folder,
    moodle_rows,
    pupils,
    zipped,
)

from course_utils.grading.model.course import open_course

pytestmark = pytest.mark.slow

CLASS = pupils(30)
LATE, RESUBMITS, PDF, ABSENT, UNMARKED = (CLASS[n - 1] for n in (2, 7, 8, 9, 10))
PRESENT = [pupil for pupil in CLASS if pupil is not ABSENT]
FINAL = [pupil for pupil in PRESENT if pupil not in (PDF, UNMARKED)]
COMMENT = "Say which rows you mean."
COSTS = {"q1": 1, "q2": 2, "q3": 4}


def wrong_answers(pupil):
    """Each question is wrong for a pattern of numbers, so namesakes 5 and 6 differ."""
    return [name for name, cost in COSTS.items() if pupil.number & cost]


def written_mark(pupil):
    return pupil.number % 6 / 2


def expected_grade(pupil):
    score = 7 - pupil.number % 8 + written_mark(pupil)
    return f"{round(score * 0.8, 2) if pupil is LATE else score:g}"


def hand_in(room, pupil, first_try=False):
    if pupil is PDF:
        return "hw1.pdf", b"%PDF-1.7\n"
    wrong = ["q2"] if first_try and pupil is RESUBMITS else wrong_answers(pupil)
    return "hw1.ipynb", room.work(*wrong, essay=f"The essay of {pupil.login}.")


def start_course(root):
    room = Classroom.new(root)
    room.configure(
        'c.Exchange.timezone = "Europe/Berlin"',
        'c.AssignLatePenalties.plugin_class = "course_utils.grading.lateness.PercentPerDay"',
    )
    room.run("due", "hw1", "2027-01-15 23:59")
    return room


def check_the_gaps_are_listed(said):
    for pupil, why in (PDF, "unreadable"), (ABSENT, "missing"), (UNMARKED, "needs marking"):
        assert any(pupil.name in line and why in line for line in said.splitlines())


def mark_on_the_page(room, browser, student, score):
    with open_course(room.root).gradebook() as gradebook:
        answer = gradebook.find_submission("hw1", student).id
    with room.marking_page() as address, browser.new_page() as page:
        page.goto(address.replace("#", f"?q=hw1/q4&a={answer}#"))
        page.fill("#score", str(score))
        page.fill("#comment", COMMENT)
        page.keyboard.press("Control+Enter")
        page.wait_for_selector("#news:has-text('Saved')")


def test_the_canvas_week(tmp_path, browser):
    room = start_course(tmp_path)
    sheet = room.file("canvas.csv", as_csv(canvas_rows(CLASS, 10)))
    room.run("roster", sheet)
    names = {}
    for upload in 1, 2:
        files = {}
        for pupil in PRESENT:
            file, content = hand_in(room, pupil, first_try=upload == 1)
            again = upload == 2 and pupil is RESUBMITS
            names[pupil] = canvas_name(
                pupil, "hw1-1.ipynb" if again else file, pupil is LATE, 1 + again
            )
            files[names[pupil]] = content
        said = room.run("collect", "hw1", room.file("submissions.zip", zipped(files)))
    assert "1 replaced by a later attempt, 28 unchanged" in said
    assert "Next: course grade hw1" in room.run("status")
    room.grade()
    assert "Next: course mark hw1" in room.run("status")
    room.mark({pupil.canvas_id: written_mark(pupil) for pupil in FINAL[1:]})
    mark_on_the_page(room, browser, FINAL[0].canvas_id, written_mark(FINAL[0]))
    assert room.table()[FINAL[0].canvas_id]["score"] == expected_grade(FINAL[0])
    assert COMMENT in (tmp_path / "feedback/1001/hw1/hw1.html").read_text(encoding="utf-8")
    room.run("handed-in", "hw1", LATE.canvas_id, "2027-01-17 09:00")

    check_the_gaps_are_listed(room.run("export", "hw1", "--into", sheet, "--out", "up.csv"))
    grades = {pupil.number: expected_grade(pupil) for pupil in FINAL}
    assert (tmp_path / "up.csv").read_bytes() == as_csv(canvas_upload(CLASS, 10, grades)).encode()
    with zipfile.ZipFile(tmp_path / "up-feedback.zip") as archive:
        assert sorted(archive.namelist()) == sorted(names[pupil] for pupil in FINAL)
        for pupil in FINAL:
            text = archive.read(names[pupil]).decode()
            nbformat.validate(nbformat.reads(text, as_version=4))
            assert f"The essay of {pupil.login}." in text
            assert (MISTAKE in text) == ("q1" in wrong_answers(pupil))
            assert (COMMENT in text) == (pupil is FINAL[0])
            assert "RUBRIC" not in text and "31337" not in text


def test_the_moodle_week(tmp_path):
    room = start_course(tmp_path)
    room.run("roster", room.file("roster.csv", as_csv(moodle_rows(CLASS, 10))))
    times = {LATE.number: datetime(2027, 1, 17, 0, 5), ABSENT.number: None}
    for day in 15, 17:
        rows = moodle_rows(CLASS, 10, times | {RESUBMITS.number: datetime(2027, 1, 15, day)})
        sheet = room.file("worksheet.csv", "\ufeff" + as_csv(rows))
        work = {pupil: hand_in(room, pupil, first_try=day == 15) for pupil in PRESENT}
        files = {f"{moodle_folder(p)}/{file}": content for p, (file, content) in work.items()}
        download = room.file("submissions.zip", zipped(files, (2027, 1, day, 9, 0, 0)))
        room.run("collect", "hw1", download, "--sheet", sheet)
    room.grade()
    room.mark({pupil.login: written_mark(pupil) for pupil in FINAL})

    check_the_gaps_are_listed(room.run("export", "hw1", "--into", sheet, "--out", "up.csv"))
    for pupil in FINAL:
        rows[pupil.number][4] = expected_grade(pupil)
    assert (tmp_path / "up.csv").read_bytes() == ("\ufeff" + as_csv(rows)).encode()
    with zipfile.ZipFile(tmp_path / "up-feedback.zip") as archive:
        pages = {f"{moodle_folder(pupil)}/hw1-feedback.html": pupil for pupil in FINAL}
        assert sorted(archive.namelist()) == sorted(pages)
        for name, pupil in pages.items():
            assert f"The essay of {pupil.login}." in archive.read(name).decode()
    assert room.table()[LATE.login]["notes"] == "1 d 6 min late"
