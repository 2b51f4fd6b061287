"""What `course build` makes, makes again, and refuses."""

import io
import json
import shutil
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from small_course import code, png, printed, shown, text, write_notebook, zeros_lecture
from typer.testing import CliRunner

from course_utils.cli import app
from course_utils.errors import CourseError
from course_utils.layout import student_library
from course_utils.publish.contents import read_contents
from course_utils.publish.site import assembling
from course_utils.publish.site.build import build
from course_utils.publish.site.schedule import schedule

ERROR = {"output_type": "error", "ename": "NameError", "evalue": "x", "traceback": []}


def read(root, name):
    return BeautifulSoup((root / "build/site" / name).read_bytes(), "html.parser")


def published(root):
    paths = [*(root / "build/site").rglob("*.*"), root / "build/student.zip"]
    return {path: path.read_bytes() for path in paths if path.is_file()}


def unpacked(name, data):
    """A file's name and content, or those of each file in it if it is an archive."""
    if not data.startswith(b"PK"):
        return [name.encode(), data]
    archive = zipfile.ZipFile(io.BytesIO(data))
    return [part for inner in archive.namelist() for part in unpacked(inner, archive.read(inner))]


def test_every_lecture_has_outputs_and_every_figure_has_alt_text(real_build):
    assert len(real_build.rendered) == 13
    assert real_build.advice == []


def test_each_cell_goes_where_its_metadata_says(small_build):
    root = small_build.contents.root
    deck = read(root, "slides/01_shrinkage.html").text
    page = read(root, "lectures/01_shrinkage.html").article.text
    download = (root / "build/site/notebooks/01_shrinkage.ipynb").read_text()
    for words, places in {
        "Pause for guesses": (True, False, False),
        "An aside for readers": (False, True, True),
        "import rmse": (False, True, True),
        "draw_paths": (False, True, True),
        "From $5 to $8": (True, True, True),
    }.items():
        assert (words in deck, words in page, words in download) == places, words


def test_a_lecture_without_slide_metadata_breaks_at_its_headings(small_build):
    deck = read(small_build.contents.root, "slides/02_zeros.html")
    headings = [slide.select_one("h1, h2").text for slide in deck.select("section")]
    assert headings == ["Lecture 2: Zeros", "Exact zeros", "Takeaways"]


def test_the_schedule_puts_each_assignment_after_its_lectures(small_build):
    rows = read(small_build.contents.root, "index.html").select(".schedule .about")
    assert [list(row.stripped_strings) for row in rows] == [
        ["Shrinkage", "Can a worse fit predict better?"],
        ["Aardvarks", "3 points"],
        ["Zeros", "Which features can go?"],
        ["Zebras", "3 points"],
    ]


def test_the_exam_moves_no_homework_in_the_schedule():
    out = ["exam", "hw1", "hw4", "hw6", "project"]
    contents = read_contents(Path(__file__).parents[2], out)
    lines = [line.badge or line.item.name for line in schedule(contents, lambda *link: "")]
    assert " ".join(lines) == "1 2 hw1 3 4 5 6 7 8 hw4 project 9 10 11 12 13 hw6 exam"
    assert [one.name for one in contents.assignments] == ["hw1", "hw4", "project", "hw6", "exam"]


def test_lectures_labs_and_homework_lead_to_each_other(small_build):
    for page, label, address in [
        ("index.html", "Lab", "labs/01_shrinkage.html"),
        ("lectures/01_shrinkage.html", "Do the lab", "../labs/01_shrinkage.html"),
        ("lectures/01_shrinkage.html", "Aardvarks", "../assignments/hw1.html"),
        ("lectures/02_zeros.html", "Zebras", "../assignments/hw2.html"),
        ("lectures/02_zeros.html", "lab 1", "../labs/01_shrinkage.html"),
        ("slides/02_zeros.html", "lab 1", "../labs/01_shrinkage.html"),
        ("labs/01_shrinkage.html", "Read the lecture", "../lectures/01_shrinkage.html"),
        ("labs/01_shrinkage.html", "the penalty", "../lectures/01_shrinkage.html#the-penalty"),
    ]:
        links = read(small_build.contents.root, page).main.find_all("a", string=label)
        assert [link["href"] for link in links] == [address], (page, label)


def test_a_lab_that_was_worked_in_stops_the_build(course):
    solved = code("lab.solution(1)", shown({"text/markdown": "model = Ridge()"}))
    write_notebook(course / "labs/01_shrinkage.ipynb", [text("# Lab 1"), solved])
    with pytest.raises(CourseError, match=r"labs/01_shrinkage\.ipynb, cell 2: .*has been run"):
        build(course)


def test_no_hint_or_solution_of_a_lab_is_on_the_site(real_build):
    assert real_build.contents.labs
    for lab in real_build.contents.labs:
        page = read(real_build.contents.root, f"labs/{lab.name}.html").article.text
        for step in import_module(f"course_utils.labs.lab{lab.name[:2]}").STEPS:
            assert f"lab.check({step.number})" in page
            assert [part for part in (step.hint, step.solution, step.lesson) if part in page] == []


def test_only_the_students_documents_are_on_the_site(small_build):
    pages = sorted(path.name for path in (small_build.site.parent / "help").iterdir())
    assert pages == ["api.html", "glossary.html"]


def test_the_reference_describes_the_whole_library(small_build):
    import course_utils

    reference = read(small_build.contents.root, "help/api.html")
    for name in course_utils.__all__:
        entry = reference.find(id=f"course_utils.{name}").find_next("dd")
        assert getattr(course_utils, name).__doc__.split()[0].strip("`") in entry.text
    for name in ("datasets.load_covid_totals", "labs.Lab.hint", "plots.plot_folds", "explore.line"):
        assert reference.find(id=f"course_utils.{name}")
    assert not reference.select(".problematic, .system-message")


@pytest.mark.slow
def test_only_the_changed_lecture_is_rendered_again(built_course):
    build(built_course)  # Sphinx starts afresh in a folder that has moved.
    pages = [
        built_course / "build/site" / kind / "01_shrinkage.html" for kind in ("lectures", "slides")
    ]
    written = [path.stat().st_mtime_ns for path in pages]
    write_notebook(built_course / "notebooks/02_zeros.ipynb", [*zeros_lecture(), text("Quokkas.")])
    assert build(built_course).rendered == ["02_zeros"]
    assert [path.stat().st_mtime_ns for path in pages] == written
    for name in ("slides/02_zeros.html", "lectures/02_zeros.html"):
        assert "quokka" in (built_course / "build/site" / name).read_text("utf-8").lower()
    archive = zipfile.ZipFile(built_course / "build/student.zip")
    assert b"Quokkas" in archive.read("course/.course/originals/notebooks/02_zeros.ipynb")


@pytest.mark.slow
def test_what_is_taken_back_leaves_no_trace(built_course, monkeypatch):
    monkeypatch.chdir(built_course)
    (built_course / "notebooks/02_zeros.ipynb").unlink()
    result = CliRunner().invoke(app, ["build", "--assignments", "release/hw1/"])
    assert "hw1 (held back: hw2)" in result.output
    files = [path for path in (built_course / "build").rglob("*") if path.is_file()]
    parts = [part for path in files for part in unpacked(path.name, path.read_bytes())]
    library = {path.read_bytes() for path in student_library().values()}  # A lab has that topic.
    everything = b"\n".join(part for part in set(parts) - library if len(part) < 100_000).lower()
    assert b"aardvark" in everything
    for trace in (b"zebra", b"hw2", b"soft-thresholding"):
        assert trace not in everything


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (code("x", ERROR), "NameError"),
        (code("load()", printed("SIMULATED DATA. These numbers")), "simulated data"),
        (code("load()", shown({"text/html": "<b>SIMULATED DATA.</b>"})), "simulated data"),
        (text("![A fold](gone.png)"), "no image gone.png"),
        (text("Words", "sldie"), "'sldie' is no slide type"),
        (code("x", {"output_type": "display_data"}), "damaged"),
        ({"cell_type": "markdown"}, "damaged"),
        (text("Words", slideshow="slide"), "damaged"),
    ],
)
def test_a_failed_build_names_the_cell_and_keeps_the_last_one(built_course, cell, cause):
    before = published(built_course)
    write_notebook(built_course / "notebooks/02_zeros.ipynb", [*zeros_lecture(), cell])
    with pytest.raises(CourseError, match=rf"notebooks/02_zeros\.ipynb, cell 5: .*{cause}"):
        build(built_course)
    assert published(built_course) == before


def test_a_failure_of_sphinx_keeps_the_last_build(built_course, monkeypatch):
    before = published(built_course)
    write_notebook(built_course / "notebooks/02_zeros.ipynb", [*zeros_lecture(), text("New.")])
    monkeypatch.setattr(assembling, "THEME", built_course / "no settings here")
    with pytest.raises(CourseError, match="Sphinx could not"):
        build(built_course)
    assert published(built_course) == before


@pytest.mark.slow
def test_a_build_that_fails_while_sphinx_starts_does_not_spoil_the_next(built_course):
    build(built_course)
    before = read(built_course, "lectures/02_zeros.html")
    write_notebook(added := built_course / "notebooks/00.ipynb", [text("![A fold](gone.png)")])
    with pytest.raises(CourseError, match="no image"):
        build(built_course)
    added.unlink()
    build(built_course)
    assert read(built_course, "lectures/02_zeros.html") == before


@pytest.mark.parametrize("content", ["", "<html>", "[]", json.dumps({"cells": 3}), '{"cells": ['])
def test_an_unreadable_lecture_is_named(course, content):
    (course / "notebooks/03_bad.ipynb").write_text(content)
    with pytest.raises(CourseError, match=r"notebooks/03_bad\.ipynb is not a readable notebook"):
        build(course)
    assert not (course / "build").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [("docs/glossary.md", b"# Caf\xe9"), ("nbgrader_config.py", b"c.X.source_directory = oops")],
)
def test_another_unreadable_file_is_named(course, name, content):
    (course / name).write_bytes(content)
    with pytest.raises(CourseError, match=name):
        build(course)


@pytest.mark.slow
def test_files_beside_the_lectures_can_be_linked_to_and_hold_no_speaker_notes(built_course):
    lectures = built_course / "notebooks"
    write_notebook(lectures / "more/extra reading.ipynb", [text("Read."), text("Pause.", "notes")])
    write_notebook(lectures / "02_zeros.ipynb", [text("[More](more/extra%20reading.ipynb)")])
    bundle = zipfile.ZipFile(build(built_course).bundle)
    for page in ("lectures/02_zeros.html", "slides/02_zeros.html"):
        link = read(built_course, page).find("a", string="More")
        assert link["href"] == "../notebooks/more/extra%20reading.ipynb"
    download = (built_course / "build/site/notebooks/more/extra reading.ipynb").read_bytes()
    assert download == bundle.read("course/.course/originals/notebooks/more/extra reading.ipynb")
    assert b"Read." in download and b"Pause." not in download


def test_a_folder_that_is_no_course_is_left_alone(tmp_path):
    with pytest.raises(CourseError, match="nothing to publish"):
        build(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_another_nbgrader_course_builds_with_no_lectures_or_documents(course):
    for folder in ("notebooks", "labs", "docs", "source"):
        shutil.rmtree(course / folder)
    (course / "release").rename(course / "out")
    (course / "nbgrader_config.py").write_text("c.CourseDirectory.release_directory = 'out'")
    (course / "out/hw1/a logo.png").write_bytes(png())
    second = [text("# Part two\n\n![Logo](a%20logo.png)"), code("import jinja2")]
    write_notebook(course / "out/hw1/problem 2.ipynb", second)
    archive = zipfile.ZipFile(build(course).bundle)
    page = read(course, "assignments/hw1.html").article
    assert [heading.text for heading in page.select("h2")] == ["Aardvarks#", "Part two#"]
    assert page.img["src"].startswith("data:image/png")
    assert "course/.course/originals/assignments/hw1/a logo.png" in archive.namelist()
    assert not [name for name in archive.namelist() if "course_utils" in name]
    assert b"jinja2" in archive.read("course/requirements.txt")


@pytest.mark.parametrize("says_so", ["source", "release"])
def test_an_exam_is_out_only_if_it_is_named(course, says_so):
    def out(chosen=None):
        return [each.name for each in read_contents(course, chosen).assignments]

    path = course / says_so / "hw2" / "hw2.ipynb"
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["course"] = {"publish_only_if_named": True}
    path.write_text(json.dumps(notebook))
    assert out() == ["hw1"] and out(["hw2"]) == ["hw2"]
    (course / "publish.toml").write_text('assignments = ["hw1", "hw2"]')
    assert out() == ["hw1", "hw2"]


@pytest.mark.parametrize(
    ("said", "is_out"),
    [
        ({"publish_only_if_named": True}, False),
        ({"Course": {"publish-only-if-named": "yes"}}, False),
        ({"course": {"publish_only_if_named": False}}, True),
    ],
)
def test_an_exam_is_held_back_wherever_its_metadata_asks(course, said, is_out):
    write_notebook(course / "source/hw2/hw2.ipynb", [text("# Exam", **said)])
    assert read_contents(course).held_back == ([] if is_out else ["hw2"])


def test_no_file_of_the_courses_own_build_holds_the_exam(real_build):
    def contents(name, data):
        if name.endswith((".zip", ".whl")):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for member in archive.namelist():
                    yield from contents(member, archive.read(member))
        yield name, data

    assert real_build.contents.held_back == ["exam"]
    paths = [real_build.bundle, *filter(Path.is_file, real_build.site.parent.rglob("*"))]
    for path in paths:
        for name, data in contents(path.name, path.read_bytes()):
            assert not name.endswith(("exam.ipynb", "exam.html")), name
            assert b"shrinking_alpha" not in data and b"How this exam works" not in data, name
