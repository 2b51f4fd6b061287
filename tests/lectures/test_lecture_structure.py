"""What every lecture promises, checked on the notebook as it is stored."""

import re
from pathlib import Path

import nbformat
import pytest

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


def test_lectures_are_numbered_one_to_ten():
    assert [int(path.name[:2]) for path in LECTURES] == list(range(1, 11))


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


def test_speaker_notes_are_folded_and_time_a_fifty_minute_class(cells):
    notes = [cell.source for cell in cells if slide_type(cell) == "notes"]
    assert all(FOLDED.fullmatch(note).group(1) == "Speaker notes" for note in notes)
    minutes = re.findall(r"\*\*([\d.]+) min\.\*\*", "\n".join(notes))
    assert 45 <= sum(map(float, minutes)) <= 55
    assert "confusion" in "\n".join(notes)


def test_outputs_are_from_one_clean_run_on_published_data(cells):
    code = code_cells(cells)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert not re.search(r"SIMULATED|Brand [A-T]\b| at 0x", str(output))


def test_no_warning_is_silenced_wholesale(cells):
    code = "\n".join(cell.source for cell in code_cells(cells))
    assert not re.search(r"""(filterwarnings|simplefilter)\(["']ignore["']\)""", code)


def test_no_cell_relies_on_a_semicolon_which_nbval_ignores(cells):
    assert [cell.source for cell in code_cells(cells) if cell.source.endswith(";")] == []
