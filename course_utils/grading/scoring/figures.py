"""A student's own plots, for the feedback on questions that are marked by hand.

A figure can show whatever the code has seen, so these come from a run with no hidden test in it.
"""

from dataclasses import replace

from nbformat import NotebookNode

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import grade_id, is_test
from course_utils.grading.model.dependencies import cut_to
from course_utils.grading.model.safe_html import figures_in
from course_utils.kernels import Job, execute

MOST_FIGURES = 6  # Of one cell.


def keep_figures(job: Job, master: Master, executed: NotebookNode) -> None:
    """Put them in each such cell's metadata, as `figures`: a list of data: URLs."""
    by_hand = {question.name for question in master.questions if question.manual}
    drawing = [
        index
        for index, cell in enumerate(executed.cells)
        if cell.metadata.get("answers") in by_hand and _figures(cell)
    ]
    if not drawing:
        return
    cells = executed.cells[: drawing[-1] + 1]
    visible = [_as_released(cell, master) for cell in cells]
    drawn, unjudged = {i: _figures(cells[i]) for i in drawing}, replace(job.names, judged={})
    if any(new.source != old.source for new, old in zip(visible, cells, strict=True)):
        # A short run will do if it gives the very figures of the graded one.
        for attempt in cut_to(drawing, visible, cautious=False), visible:
            notebook = NotebookNode(executed, cells=attempt)
            cells = execute(replace(job, notebook=notebook, names=unjudged)).cells
            if attempt == visible or all(_figures(cells[i]) == drawn[i] for i in drawing):
                break
    for index in drawing:
        executed.cells[index].metadata.figures = _figures(cells[index])


def _as_released(cell: NotebookNode, master: Master) -> NotebookNode:
    name = grade_id(cell)
    if is_test(cell) and name in master.names.judged:
        return NotebookNode(cell, source=master.names.judged[name].leaves)
    if name and name in master.sources and cell.source == master.sources[name].blank:
        return NotebookNode(cell, source=master.sources[name].released)
    return cell


def _figures(cell: NotebookNode) -> list[str]:
    outputs = cell.get("outputs", [])
    return [url for output in outputs for url in figures_in(output).values()][:MOST_FIGURES]
