"""Which cells of a graded notebook a marker reads for a question."""

from typing import Any

from course_utils.grading.model.cells import is_test
from course_utils.grading.model.questions import Question

JsonCell = dict[str, Any]


def cells_for(question: Question, cells: list[JsonCell]) -> tuple[list[JsonCell], list[JsonCell]]:
    """The answer, and what to read beside it.

    For a test, that is the test as it ran. For a written answer, it is the code that the student
    added or changed between the tests on either side: their own analysis, with its figures.
    """
    place = next((i for i, cell in enumerate(cells) if cell_name(cell) == question.name), None)
    if place is None:
        return [], []
    named = [cell for cell in cells if cell_name(cell) in question.answers]
    added = [c for c in cells if not cell_name(c) and c["metadata"].get("answers") == question.name]
    if not question.manual:
        return named + added, [cells[place]]
    tests = [index for index, cell in enumerate(cells) if is_test(cell)]
    start = max((index for index in tests if index < place), default=0)
    end = min((index for index in tests if index > place), default=len(cells))
    answer = named + [cell for cell in added if cell["cell_type"] != "code" or not named]
    own = [
        cell
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and not cell_name(cell) and cell not in answer
        if cell in added or (start <= index < end and is_students(cell))
    ]
    return answer, own


def cell_name(cell: JsonCell) -> str:
    """The grade id of a test, an answer or a task."""
    marks = cell["metadata"].get("nbgrader", {})
    return marks.get("grade_id", "") if any(map(marks.get, ("grade", "solution", "task"))) else ""


def is_students(cell: JsonCell) -> bool:
    return "answers" in cell["metadata"] or "edited_from" in cell["metadata"]
