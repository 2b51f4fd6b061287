"""What every lecture promises, checked on the notebook as it is stored."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from course_utils.grading.model.code import names
from course_utils.publish.storing import lecture_bytes

LECTURES = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
SLIDE_TYPES = {"slide", "fragment", "-", "notes", "skip"}
FIGURE_TYPES = {"image/png", "image/svg+xml", "application/vnd.plotly.v1+json"}
FOLDED = re.compile(r"<details><summary>(.+?)</summary>\n\n(.+?)\n\n</details>", re.DOTALL)
LARGEST_NOTEBOOK = 1_000_000  # bytes; GitHub is slow to show more


@pytest.fixture(scope="module", params=LECTURES, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def cells(path):
    return nbformat.read(path, as_version=4).cells


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def code_cells(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def figures(cell):
    return [output for output in cell.outputs if FIGURE_TYPES & set(output.get("data", {}))]


def has(cell, tag):
    return tag in cell.metadata.get("tags", [])


def core_path(cells):
    """The cells that are not part of an optional slide."""
    is_core = True
    for cell in cells:
        if slide_type(cell) == "slide":
            is_core = not has(cell, "optional")
        if is_core:
            yield cell


def test_lectures_are_numbered_one_to_thirteen():
    assert [int(path.name[:2]) for path in LECTURES] == list(range(1, 14))


def test_lectures_are_short_enough_to_review():
    lines = [path.read_bytes().count(b"\n") for path in LECTURES]
    assert sum(lines) / len(lines) < 2500


def test_is_stored_as_course_refresh_stores_it(path):
    """So its answers are folded, its optional parts are marked, and a figure is one line."""
    is_as_refreshed = path.read_bytes() == lecture_bytes(json.loads(path.read_bytes()))
    assert is_as_refreshed, f"run `course refresh {path.stem}`"


def test_is_a_valid_small_notebook(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert path.stat().st_size < LARGEST_NOTEBOOK


def test_opens_with_a_question_and_ends_with_takeaways(path, cells):
    assert cells[0].source.startswith(f"# Lecture {int(path.name[:2])}: ")
    assert "?" in cells[0].source
    sections = re.findall(r"^## (.+)$", prose(cells), re.MULTILINE)
    assert len(sections) == len(set(sections))
    assert sections[-1] == "Takeaways"


def test_every_cell_has_a_slide_type_and_every_slide_a_heading(cells):
    assert {slide_type(cell) for cell in cells} <= SLIDE_TYPES
    openings = [cell.source for cell in cells if slide_type(cell) == "slide"]
    assert [text for text in openings if not re.match(r"#{1,3} ", text)] == []


def test_every_figure_is_alone_in_its_cell_and_described(cells):
    drawn = [cell for cell in code_cells(cells) if figures(cell)]
    assert drawn
    for cell in drawn:
        assert len(figures(cell)) == 1, cell.source
        assert len(cell.metadata.get("alt", "").split()) >= 10, cell.source


def test_explorables_are_stored_for_use_without_a_kernel(cells):
    for cell in tagged(cells, "explorable"):
        assert figures(cell)[0].data["application/vnd.plotly.v1+json"]["layout"]["sliders"]


def test_self_checks_have_one_right_option_and_explain_the_others(cells):
    positions = []
    for cell in tagged(cells, "self-check"):
        replies = [reply for _, reply in FOLDED.findall(cell.source)]
        right = [reply.startswith("**Right.** ") for reply in replies]
        wrong = [reply.startswith("**Not quite.** ") for reply in replies]
        assert sum(right) == 1, cell.source
        assert sum(wrong) == len(replies) - 1 >= 2, cell.source
        assert min(len(reply.split()) for reply in replies) >= 8, cell.source
        positions.append(right.index(True))
    assert len(positions) >= 4
    assert len(set(positions)) > 1


def test_has_a_try_it_with_a_folded_solution(cells):
    (cell,) = tagged(cells, "try-it")
    ((summary, solution),) = FOLDED.findall(cell.source)
    assert summary == "Solution"
    assert solution.count("```python") == 1


def test_speaker_notes_are_folded_and_time_a_core_of_forty_minutes(cells):
    notes = [cell.source for cell in cells if slide_type(cell) == "notes"]
    assert all(FOLDED.fullmatch(note).group(1) == "Speaker notes" for note in notes)
    core = [cell.source for cell in core_path(cells) if slide_type(cell) == "notes"]
    minutes = re.findall(r"\*\*([\d.]+) min\.\*\*", "\n".join(core))
    assert 39 <= sum(map(float, minutes)) <= 41
    assert "about 40 minutes" in prose(cells[:5]).lower()
    assert "confusion" in "\n".join(notes)


def test_only_the_opening_cell_of_a_later_slide_is_tagged_optional(cells):
    assert [cell.source for cell in tagged(cells, "optional") if slide_type(cell) != "slide"] == []
    assert not has(cells[0], "optional")


def test_the_core_needs_no_variable_of_an_optional_slide(cells):
    core = [names(cell.source) for cell in code_cells(core_path(cells))]
    anywhere = {name for cell in code_cells(cells) for name in names(cell.source).defines}
    optional_only = anywhere.difference(*(each.defines for each in core))
    assert {name for each in core for name in each.needs} & optional_only == set()


def test_every_prediction_is_tagged_and_followed_by_its_answer(cells):
    shown = [cell for cell in cells if slide_type(cell) != "notes"]
    asked = [cell for cell in shown if re.search(r"(\*\*|# )Predict[:.*]", prose([cell]))]
    assert asked
    assert [cell.source for cell in asked if not has(cell, "predict")] == []
    for question in tagged(shown, "predict"):
        # The answer may be on the next slide, under a heading that does not give it away.
        after = shown[shown.index(question) + 1 :]
        answer = next(cell for cell in after if slide_type(cell) != "slide" or has(cell, "predict"))
        assert has(answer, "reveal"), question.source


def test_every_answer_follows_a_prediction_and_is_folded(cells):
    answers = tagged(cells, "reveal")
    assert all(cells.index(cell) > cells.index(tagged(cells, "predict")[0]) for cell in answers)
    for cell in answers:
        if cell.cell_type == "markdown":
            fold = FOLDED.fullmatch(cell.source.strip())
            assert fold and fold[1] == "Answer", cell.source


def test_leads_to_its_lab(path, cells):
    assert f"(../labs/{path.name})" in prose(cells)


def test_outputs_are_from_one_clean_run_on_published_data(cells):
    code = code_cells(cells)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert not re.search(r"SIMULATED|Brand [A-T]\b| at 0x", str(output))


@pytest.mark.parametrize("early", LECTURES[:7], ids=lambda path: path.stem)
def test_the_one_se_rule_is_not_shown_before_lecture_8_explains_it(early):
    """A printed sweep shows it."""
    assert "one-SE" not in early.read_text(encoding="utf-8")


def test_no_warning_is_silenced_wholesale(cells):
    code = "\n".join(cell.source for cell in code_cells(cells))
    assert not re.search(r"""(filterwarnings|simplefilter)\(["']ignore["']\)""", code)


def test_no_cell_relies_on_a_semicolon_which_nbval_ignores(cells):
    assert [cell.source for cell in code_cells(cells) if cell.source.endswith(";")] == []
