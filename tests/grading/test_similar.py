import csv
import json
import random
from contextlib import chdir

import pytest
from axe_playwright_python.sync_playwright import Axe
from typer.testing import CliRunner

from course_utils.cli import app
from course_utils.grading.gradebook.records import Record
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.repair.earlier_releases import stamp_of
from course_utils.grading.repair.reading import STAMP
from course_utils.grading.results.similarity.pairs import find_pairs
from course_utils.grading.results.similarity.writing import Author, Writing
from course_utils.grading.scoring.staleness import StudentState
from tests.grading import tiny_course
from tests.grading.copied_class import ESSAY, ODD_CODE, SENTENCE, disguised, write_class


def similar(root):
    with chdir(root):
        done = CliRunner().invoke(app, ["similar", "hw1"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    with (root / "grades/hw1-similar.csv").open(encoding="utf-8") as table:
        return {(row["student_a"], row["student_b"]) for row in csv.DictReader(table)}, done.output


def pairs_among(cells, given=(), records=None):
    authors = [
        Author(StudentState(f"s{n}", ids={f"s{n}"}, record=(records or {}).get(n)), each)
        for n, each in enumerate(cells)
    ]
    return [(pair.a.student, pair.b.student) for pair in find_pairs(authors, list(given), [])]


def test_planted_copies_are_found_among_200_with_no_false_pair(tmp_path):
    planted = write_class(tmp_path, 200)
    assert similar(tmp_path)[0] == planted.keys() and len(planted) == 9


def test_what_is_common_or_given_is_no_evidence():
    alone = [[] for _ in range(100)]
    copies = [[Writing(disguised(ODD_CODE[0], n), True)] for n in range(10)]
    assert pairs_among(copies[:2] + alone) == [("s0", "s1")]
    assert pairs_among(copies + alone) == []
    assert pairs_among(copies[:2] + alone, given=[Writing(ODD_CODE[0], True)]) == []


def test_a_whole_notebook_of_ordinary_answers_is_found_by_their_pattern():
    rng = random.Random(0)
    picks = [[rng.randrange(8) for _ in range(12)] for _ in range(200)]
    picks[7] = picks[3]
    cells = [
        [
            Writing(f"{ODD_CODE[0]} + {q}.{pick}", True, answer=f"q{q}")
            for q, pick in enumerate(each)
        ]
        for each in picks
    ]
    assert pairs_among(cells) == [("s3", "s7")]


def test_numbers_drawn_for_a_classmate_pair_the_two():
    records = {0: Record(drawn_for=["s2"]), 1: Record(drawn_for=["your-id"])}
    not_graded_yet = [Writing("student_id = 'S1'  # mine", True, answer="hw1/student_id")]
    assert pairs_among([[], [], [], not_graded_yet], records=records) == [
        ("s0", "s2"),
        ("s1", "s3"),
    ]


@pytest.fixture
def plain_course(tmp_path):
    released = tiny_course.make_course(tmp_path)
    hostile = f"{SENTENCE} <script>alert(1)</script> {'x' * 300}"
    for student, essay in {"=a": hostile, "b": hostile, "c": ESSAY, "d": "", "e": ""}.items():
        work = tiny_course.answered(released, q4=essay)
        work["cells"].append(tiny_course.code("") | {"id": "scratch-cell"})
        tiny_course.write(tmp_path / f"submitted/{student}/hw1/hw1.ipynb", json.dumps(work))
    tiny_course.write(tmp_path / "submitted/f/hw1/hw1.ipynb", "{")
    return tmp_path


def test_short_right_answers_raise_no_alarm_in_a_plain_course(plain_course):
    pairs, said = similar(plain_course)
    assert pairs == {("'=a", "b")}
    assert "no notebook could be read: f" in said
    assert not (plain_course / "grades/hw1.csv").exists()


@pytest.mark.parametrize(
    "where", ["source/hw1/README.md", "source/hw0/hw0.ipynb", "notebooks/week1/intro.ipynb"]
)
def test_whatever_the_course_gave_out_may_be_quoted(plain_course, where):
    notebook = tiny_course.notebook_of([tiny_course.text(SENTENCE)])
    tiny_course.write(plain_course / where, notebook if where.endswith(".ipynb") else SENTENCE)
    assert not similar(plain_course)[0]


def test_a_cell_of_an_earlier_release_is_no_evidence(tmp_path):
    cells = [tiny_course.text(SENTENCE) | {"id": "9f8e7d6c"}, *tiny_course.master_cells()]
    earlier = tiny_course.make_course(tmp_path, cells)
    assignment = load_assignment(open_course(tmp_path), "hw1")
    earlier["metadata"][STAMP] = stamp_of(assignment.masters[0], assignment)
    later = tiny_course.make_course(tmp_path)
    for student, released in zip("abc", [earlier, earlier, later], strict=True):
        tiny_course.submit(tmp_path, student, tiny_course.answered(released))
    assert not similar(tmp_path)[0]


@pytest.mark.slow
def test_the_page_shows_both_sides_as_text(plain_course, browser):
    similar(plain_course)
    with browser.new_page(viewport={"width": 390, "height": 800}, bypass_csp=True) as page:
        page.goto((plain_course / "grades/hw1-similar.html").as_uri())
        assert [SENTENCE in text for text in page.locator("mark").all_inner_texts()] == [True] * 2
        assert page.locator("script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert Axe().run(page).response["violations"] == []
