"""`course new`, `course check-bank` and `course init --from`."""

import json
from contextlib import chdir
from pathlib import Path

import pytest
from nbgrader.api import Student
from typer.testing import CliRunner

from course_utils.cli import app
from course_utils.cli.scaffold import copy_parts
from course_utils.errors import CourseError
from course_utils.grading.model.course import open_course
from course_utils.publish.release.releasing import stale_releases
from course_utils.publish.release.term_key import term_keys
from tests.grading.tiny_course import make_course, write

ROOT = Path(__file__).parents[2]


def course(root, *arguments, status=0):
    with chdir(root):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def files_in(root):
    paths = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def test_a_new_master_releases_in_a_plain_course_with_its_own_delimiters(tmp_path):
    (tmp_path / "source").mkdir()
    write(tmp_path / "nbgrader_config.py", 'c.ClearSolutions.begin_solution_delimeter = "LÖSUNG"')
    course(tmp_path, "new", "Lab 1 (a)")
    course(tmp_path, "release", "Lab 1 (a)")
    released = (tmp_path / "release/Lab 1 (a)/Lab 1 (a).ipynb").read_text(encoding="utf-8")
    assert "[1, -7]" in released
    assert not [s for s in ("**2", "[6, 6, 6]", "squaring", "course_utils") if s in released]


@pytest.mark.slow
def test_a_new_master_in_this_course_has_parts_and_a_fair_bank(tmp_path):
    copy_parts(ROOT, tmp_path, ["source/hw1", "nbgrader_config.py"])
    course(tmp_path, "new", "hw7")
    course(tmp_path, "release", "hw7")
    said = course(tmp_path, "check-bank", "hw7")
    assert "3 answers tried" in said and "nothing was squared" in said


@pytest.mark.parametrize("name", ["HW1", "../up", ".hidden", "a+b", ""])
def test_new_overwrites_nothing_and_stays_in_source(tmp_path, name):
    make_course(tmp_path)
    before = files_in(tmp_path)
    with pytest.raises(CourseError):
        course(tmp_path, "new", name)
    assert files_in(tmp_path) == before


def test_the_bank_check_names_each_unfair_result(tmp_path):
    make_course(tmp_path)
    write(
        tmp_path / "tests/answer_bank/hw1/q1.py",
        "\ufeff#%% Right: whole numbers only\r\ndef double(x):\r\n    return x % 100 * 2\r\n"
        "# %% wrong: drops the sign\ndef double(x):\n    return abs(2 * x)\n"
        "# %% wrong: squares\ndef double(x):\n    return x * x\n",
    )
    write(tmp_path / "tests/answer_bank/hw1/q3.py", "# %% right: the built-in\nlargest = max\n")
    said = course(tmp_path, "check-bank", status=1)
    assert said.split("Unfair (2):\n")[1].splitlines() == [
        "  hw1 q1 right: whole numbers only: this right answer loses marks",
        "  hw1 q1 wrong: drops the sign: this wrong answer earns full marks",
    ]
    assert "no wrong one, for: q2, q3" in said


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("q9.py", "# %% right: x\n1", "no answer cell"),
        ("q1.py", "double = 2", "holds no answer"),
        ("q1.py", "# %% correct: x\n1", "'correct'"),
        ("q4.md", "# %% strong: x\nBecause.", "no answers to try"),
    ],
)
def test_a_bank_that_would_test_nothing_is_refused(tmp_path, file, text, cause):
    make_course(tmp_path)
    write(tmp_path / "tests/answer_bank/hw1" / file, text)
    with pytest.raises(CourseError, match=cause):
        course(tmp_path, "check-bank", "hw1")


def test_next_term_has_the_content_and_a_new_key_but_no_students(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    copy_parts(ROOT, old, ["source/exam", "release/exam", "nbgrader_config.py", "publish.toml"])
    ours = ["figures/plot.svg", "syllabus.md", "data/own.csv", "late_rule.py"]
    for name in ours:
        write(old / name, "# ours")
    for name in "submitted/s1/exam/a", "feedback/s1/a", "grades/exam.csv", "canvas.zip":
        write(old / name, "theirs")
    write(old / "extensions.txt", "Two days for s2@example.edu.")
    write(old / "emailed/exam.ipynb", json.dumps({"checksum": "0"}))
    write(old / "scans/s1_exam.pdf", b"\0")
    with open_course(old).gradebook() as gradebook:
        gradebook.db.add(Student(id="1002", email="s2@example.edu"))
        gradebook.db.commit()
    before = files_in(old)
    said = course(tmp_path, "init", "new", "--from", "old")
    assert "canvas.zip, emailed, extensions.txt, scans." in said
    content = {name for name in before if name.startswith(("source/", "release/"))}
    assert files_in(new).keys() == {*content, *ours, "nbgrader_config.py", "publish.toml"}
    assert files_in(old) == before
    assert term_keys(new)["exam"] != term_keys(old)["exam"] and not stale_releases(new)


def test_settings_with_full_paths_do_not_lead_back_to_the_old_course(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    make_course(old)
    settings = {"root": old, "db_url": f"sqlite:///{old}/g.db", "source_directory": old / "source"}
    lines = [f"c.CourseDirectory.{name} = {str(value)!r}" for name, value in settings.items()]
    write(old / "nbgrader_config.py", "\n".join(lines))
    course(tmp_path, "init", "new", "--from", "old")
    made = open_course(new)
    assert (made.root, made.coursedir.db_url) == (new, f"sqlite:///{new}/gradebook.db")
    assert (made.folder("source", ".", "hw1"), made.assignment_names()) == (
        new / "source/hw1",
        ["hw1"],
    )


def test_the_next_term_is_not_copied_into_itself(tmp_path):
    make_course(tmp_path)
    before = files_in(tmp_path / "source")
    with pytest.raises(CourseError, match="cannot lie among"):
        course(tmp_path, "init", "source/spring", "--from", ".")
    assert files_in(tmp_path / "source") == before
