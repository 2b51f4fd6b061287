"""The built site in Chromium, which may ask no other host for anything."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from course_utils.publish.site.build import build
from tests.labs.lab_files import LABS, solved, steps_of
from tests.platforms.handing_in import (
    assert_graded_as_on_a_laptop,
    by_index,
    checked_on_a_laptop,
    mixed_answers,
)
from tests.platforms.in_the_browser import MINUTES, Student

expect.set_options(timeout=2 * MINUTES)
each_lesson = pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def watched(browser, address):
    context, outside = browser.new_context(viewport={"width": 1280, "height": 900}), []
    inside = (address.removesuffix("site"), "blob:", "data:")
    context.on("request", lambda sent: sent.url.startswith(inside) or outside.append(sent.url))
    yield Student(context.new_page(), address), outside
    context.close()


@pytest.fixture
def student(watched):
    yield watched[0]
    assert watched[1] == []


def said(outputs):
    texts = [each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs]
    return "".join("".join(text) for text in texts)


def faults(cells):
    """Errors, warnings and made-up data."""
    return [
        f"{''.join(cell['source'])[:80]}: {output.get('evalue') or said([output])}"
        for cell in cells
        for output in cell["outputs"]
        if output["output_type"] == "error"
        or (output.get("name") == "stderr" and "Warning" in said([output]))
        or "SIMULATED DATA." in said([output])
    ]


def test_homework_from_the_click_to_the_grade(student, course, tmp_path):
    student.open("assignments/hw1")
    expect(student.page.get_by_text("saved in this browser only")).to_be_visible()
    answers = mixed_answers("hw1")
    typed = by_index(student.notebook(), answers)
    for index, source in typed.items():
        student.type_into(index, source)
    student.wait_until_saved()  # With no Ctrl+S.
    student.reload()
    cells = student.notebook()["cells"]
    assert {index: cells[index]["source"] for index in typed} == typed

    report = said(student.run(-1))
    assert "This checked hw1.ipynb" in report and "Download this notebook" in report

    download = student.download()
    assert download.suggested_filename == "hw1.ipynb"
    notebook = json.loads(download.path().read_bytes())
    on_a_laptop = checked_on_a_laptop(notebook, tmp_path)
    assert report.startswith(replace(on_a_laptop, reminders=[]).text())
    assert_graded_as_on_a_laptop(course, answers, notebook, tmp_path)


def test_an_assignments_own_files_are_beside_it(student, course):
    student.load("assignments/project/project.ipynb")
    rows = len((course / "release/project/orchards.csv").read_text().splitlines())
    assert said(student.run_code("len(open('orchards.csv').readlines())")) == str(rows)


def test_a_lab_says_what_is_wrong_and_what_is_right(student):
    student.load(f"labs/{LABS[0].name}")
    cells = student.notebook()["cells"]
    turn = next(
        n for n, cell in enumerate(cells) if "your-turn" in cell["metadata"].get("tags", [])
    )
    step = steps_of(LABS[0])[0]
    student.cell(turn)
    student.command("notebook:run-all-above")
    for source, reply in [
        (cells[turn]["source"], "still to do"),
        (f"{' = '.join(step.answers)} = 'a guess'", "Not yet"),
        (step.solution, "is right"),
    ]:
        student.type_into(turn, source)
        student.run(turn)
        assert reply in said(student.run(turn + 1))


@each_lesson
def test_a_lecture_runs_to_its_end(student, path):
    student.load(f"notebooks/{path.name}")
    cells = student.run_all()
    assert faults(cells) == []
    assert all(cell["execution_count"] for cell in cells)
    assert any("image/png" in output.get("data", {}) for c in cells for output in c["outputs"])


@each_lesson
def test_a_solved_lab_runs_to_its_end(student, path):
    student.load(f"labs/{path.name}")
    student.fill({n: cell.source for n, cell in enumerate(solved(path).cells)})
    cells, steps = student.run_all(), len(steps_of(path))
    assert faults(cells) == []
    assert f"{steps} of {steps} steps done" in said(cells[-1]["outputs"])


def test_a_slider_moves_its_figure(student):
    student.load("notebooks/01_cautionary_tale.ipynb")
    cells = student.notebook()["cells"]
    index = next(n for n, c in enumerate(cells) if "vnd.plotly" in json.dumps(c))
    student.keep_only(index)  # So that nothing scrolls it out of view.
    cell = student.cell(0)
    student.command("notebook:show-cell-outputs")  # It is folded until the student has guessed.
    before = cell.wait_for_selector(".gtitle").text_content()
    cell.wait_for_selector(".slider-rail-touch-rect").click()
    student.page.wait_for_function(
        "([cell, before]) => cell.querySelector('.gtitle').textContent !== before",
        arg=[cell, before],
    )


def test_slow_saves_are_not_taken_for_another_tabs(student):
    student.open("assignments/hw3")
    student.page.evaluate("""async () => {
        const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
        const {contents} = jupyterapp.serviceManager, save = contents.save.bind(contents);
        contents.save = (...args) => save(...args).finally(() => pause(2500));
        const cell = jupyterapp.shell.currentWidget.model.sharedModel.cells[0];
        for (let key = 0; key < 16; key++) await pause(500, cell.setSource(`key ${key}`));
    }""")
    expect(student.page.get_by_role("dialog")).to_have_count(0, timeout=1000)
    student.wait_until_saved()
    saved = "jupyterapp.serviceManager.contents.get('assignments/hw3/hw3.ipynb', {content: true})"
    assert "key 15" in json.dumps(student.page.evaluate(saved))


def test_work_survives_a_newer_site_which_is_offered_beside_it(student, course):
    page, name = student.page, LABS[1].stem
    student.open(f"labs/{name}")
    first = next(n for n, c in enumerate(student.notebook()["cells"]) if c["cell_type"] == "code")
    student.type_into(first, "mine = 1")
    student.wait_until_saved()
    expect(page.get_by_role("button", name="Open the newer version")).to_be_hidden()

    lab = course / f"labs/{name}.ipynb"
    lab.write_text(lab.read_text("utf-8").replace("# Lab 2: ", "# Lab 2: Corrected. "), "utf-8")
    build(course)
    student.reload()
    assert student.notebook()["cells"][first]["source"] == "mine = 1"

    page.get_by_role("button", name="Open the newer version").click()
    expect(page.get_by_role("heading", name="Corrected.")).to_be_visible()
    kept = page.evaluate(
        "path => jupyterapp.serviceManager.contents.get(path, {content: true})",
        f"labs/{name}-earlier-1.ipynb",
    )
    assert kept["content"]["cells"][first]["source"] == "mine = 1"
