"""Cells as other people write them still give a page that is whole and loads nothing."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from small_course import code, printed, shown, text, write_notebook

from course_utils.publish.notebooks import read_lectures, read_notebook
from course_utils.publish.site.markup import relinker
from course_utils.publish.site.pages import page_source
from course_utils.publish.site.slides import deck_html


@pytest.fixture
def render(tmp_path):
    def deck(*cells):
        write_notebook(tmp_path / "lecture.ipynb", list(cells))
        html = deck_html(read_notebook(tmp_path / "lecture.ipynb"), lambda link, _: link)
        return BeautifulSoup(html, "html.parser").select_one(".slides")

    return deck


@pytest.mark.parametrize(
    "cell",
    [
        text("![Badge](https://example.org/badge.png)"),
        text("<IMG SRC=//example.org/badge.png>"),
        text('<iframe src="https://example.org"></iframe><script src="x.js"></script>'),
        text('<p style="background: url(https://example.org/a.png)">Hello</p>'),
        code(
            "x", shown({"text/html": '<script src="https://example.org/x.js">', "text/plain": "x"})
        ),
        code("x", shown({"text/html": '<img src="https://example.org/a.png">', "text/plain": "x"})),
    ],
)
def test_nothing_is_loaded_from_elsewhere(render, cell):
    slides = render(text("# Title"), cell)
    assert not slides.select("[src], [style*=url], script, iframe")


def test_an_unclosed_tag_stays_on_its_slide(render):
    slides = render(text("<div><details><b>Open", "slide"), text("</div></section>Next", "slide"))
    assert len(slides.find_all("section", recursive=False)) == 2
    assert "Next" in slides.select(".content")[1].text


def test_maths_reaches_mathjax_untouched_by_markdown(render):
    slides = render(text(r"$a_1 * b_2 < c_3 * \{d\}$ and `$x$`"))
    assert [math.text for math in slides.select(".math")] == [r"\(a_1 * b_2 < c_3 * \{d\}\)"]


def test_bracketed_maths_works_as_in_jupyterlab(render):
    slides = render(text(r"\\( a_1 \\), \\[b\\], `\\(c\\)`"))
    assert [math.text.strip() for math in slides.select(".math")] == [r"\(a_1\)", r"\[b\]"]


def test_code_that_jupyterlab_folds_is_folded_on_the_page(tmp_path):
    cells = [code("answer()"), code("check()", jupyter={"source_hidden": True})]
    write_notebook(tmp_path / "hw.ipynb", cells)
    page = page_source("Homework", {}, lambda link, _: link, read_notebook(tmp_path / "hw.ipynb"))
    folds = BeautifulSoup(page, "html.parser").select("details pre")
    assert [fold.text.strip() for fold in folds] == ["check()"]


def test_an_empty_notebook_is_no_lecture(tmp_path):
    write_notebook(tmp_path / "notebooks/01.ipynb", [text("# One")])
    write_notebook(tmp_path / "notebooks/Untitled.ipynb", [code("")])
    assert [lecture.title for lecture in read_lectures(tmp_path)] == ["One"]


def test_printed_text_looks_as_in_a_terminal(render):
    outputs = printed("10%\r100%\n"), printed("\x1b[31m<done>\x1b[0m\n")
    assert render(code("fit()", *outputs)).select_one(".printed").text == "100%\n<done>"


def test_a_long_lecture_with_no_headings_is_spread_over_slides(render):
    assert len(render(*[code("x = 1\n" * 6)] * 6).select("section")) == 3


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("02%20b.ipynb#The-winner's-curse", "../lectures/02%20b.html#the-winner-s-curse"),
        ("../docs/glossary.md", "../help/glossary.html"),
        ("../source/hw1/hw1.ipynb", None),
        ("https://example.org/a#b", "https://example.org/a#b"),
    ],
)
def test_links_lead_to_published_pages_only(link, expected):
    pages = {
        Path("/course/notebooks/02 b.ipynb"): "lectures/02 b.html",
        Path("/course/docs/glossary.md"): "help/glossary.html",
    }
    assert relinker(pages)(link, Path("/course/notebooks/01.ipynb")) == expected
