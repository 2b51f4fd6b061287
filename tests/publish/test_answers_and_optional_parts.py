"""The tags `predict`, `reveal` and `optional`: in the stored file, on the site and in a deck."""

import json
import zipfile

import nbformat
import pytest
from page_checks import serious_violations
from playwright.sync_api import expect
from small_course import code, explorable, predicting_lecture, shown, text, write_notebook

from course_utils.publish.rerunning import rerun_lectures
from course_utils.publish.site.build import build
from course_utils.publish.storing import OPTIONAL_NOTE, lecture_bytes


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("predicting")
    write_notebook(root / "notebooks/03.ipynb", predicting_lecture())
    return build(root)


def open_deck(page, built, address=""):
    page.goto((built.site.parent / "slides/03.html").as_uri() + address)
    page.wait_for_selector(".reveal.ready")
    return page.locator("section.present")


def test_refresh_gives_the_same_bytes_whoever_saved_last(tmp_path):
    write_notebook(path := tmp_path / "notebooks/03.ipynb", predicting_lecture())
    rerun_lectures(tmp_path)
    stored, notebook = path.read_bytes(), nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert notebook.cells[1].source == f"## A detour\n\n{OPTIONAL_NOTE}\n\nBy the river."
    notebook.cells[4].metadata.pop("jupyter")  # The answer was unfolded.
    nbformat.write(notebook, path)
    rerun_lectures(tmp_path)
    assert path.read_bytes() == stored

    notebook.cells[1].metadata.tags = notebook.cells[4].metadata.tags = []
    untagged = json.loads(lecture_bytes(notebook))["cells"]
    assert "".join(untagged[1]["source"]) == "## A detour\n\nBy the river."
    assert len(untagged[4]["outputs"]) == 1 and "collapsed" not in untagged[4]["metadata"]


def test_a_stored_lecture_reads_back_the_same_and_a_figure_is_one_line(tmp_path):
    table = shown({"text/html": "<table>\n<tr>\n</table>", "text/plain": "α\n1\u2028\r\n"})
    cells = [text('"Words"\n\nλ', "slide"), code("a\nb", explorable(), table)]
    write_notebook(path := tmp_path / "a.ipynb", cells)
    stored = lecture_bytes(json.loads(path.read_bytes()))
    assert nbformat.reads(stored.decode(), 4) == nbformat.read(path, 4)
    (line,) = (line for line in stored.splitlines() if b"restyle" in line)
    assert b"plotly" in line


def test_the_students_copy_is_folded_even_if_the_stored_lecture_is_not(built):
    cells = json.loads(
        zipfile.ZipFile(built.bundle).read("course/.course/originals/notebooks/03.ipynb")
    )["cells"]
    assert cells[4]["metadata"]["jupyter"] == {"outputs_hidden": True}
    assert "42" not in json.dumps(cells[4]["outputs"][0])
    assert OPTIONAL_NOTE in "".join(cells[2]["source"])


def test_a_page_shows_an_answer_only_when_asked_and_marks_what_is_optional(page, built):
    page.goto((built.site.parent / "lectures/03.html").as_uri())
    for label, answer in [("Show the result", "42 in all"), ("Answer", "It is a lot.")]:
        expect(page.get_by_text(answer)).to_be_hidden()
        page.locator("summary", has_text=label).click()
        expect(page.get_by_text(answer)).to_be_visible()
    expect(page.locator("article").get_by_text("Optional")).to_have_count(3)
    assert serious_violations(page) == []


def test_a_deck_shows_an_answer_on_a_click_with_no_fold(page, built):
    slide = open_deck(page, built, "#/3")
    expect(slide.locator("details")).to_have_count(0)
    for answer in ("42 in all", "It is a lot."):
        expect(slide.get_by_text(answer)).to_be_hidden()
        page.keyboard.press("Space")
        expect(slide.get_by_text(answer)).to_be_visible()


def test_one_key_skips_the_optional_slides_both_ways(page, built):
    slide = open_deck(page, built, "#/1")
    expect(slide.locator(".badge-optional")).to_be_visible()
    for keys, heading in [
        (["x"], "Six sevens"),
        (["ArrowLeft"], "Products"),
        (["ArrowRight"] * 5, "Six sevens"),
        (["x"], "Six sevens"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect(slide).to_contain_text(heading)
    expect(slide.get_by_text("skipping optional slides")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("An encore")
    page.keyboard.press("Shift+Slash")
    expect(page.get_by_text("Skip the optional slides")).to_be_in_viewport(ratio=1)


def test_the_speaker_view_skips_with_the_deck(page, built):
    slide = open_deck(page, built)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    current, upcoming = (
        speaker.frame_locator(f"#{name}-slide iframe").locator("section.present")
        for name in ("current", "upcoming")
    )
    expect(upcoming).to_contain_text("A detour", timeout=60_000)
    expect(current).to_contain_text("Products", timeout=60_000)
    speaker.keyboard.press("x")
    expect(upcoming).to_contain_text("Six sevens", timeout=30_000)
    speaker.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("Six sevens", timeout=30_000)
    expect(current.get_by_text("skipping optional slides")).to_be_visible()
