"""Grade each master and its blank, as a student's work will be graded."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

from nbformat import NotebookNode

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import error_line, grade_id
from course_utils.grading.model.stubs import unsolved_cells
from course_utils.grading.scoring.retrying import SEEDS_OTHERWISE, source_of_luck
from course_utils.grading.scoring.verdicts import score_notebook
from course_utils.kernels import Job, execute, tampering, why_no_confinement
from course_utils.publish.release.leaks import waivers
from course_utils.publish.release.objections import Objection


def find_wrong_marks(assignment: Assignment, pool: Executor, root: Path) -> Iterator[Objection]:
    """The tests on which a master loses marks or its blank earns some. The runs start at once."""
    runs = [
        (check, master, pool.submit(execute, trial_job(notebook, assignment, master, root)))
        for master in assignment.masters
        for check, notebook in ((_lost, master.solved), (_unearned, master.blank))
    ]
    return (*check(master, run.result()) for check, master, run in runs)


def trial_job(notebook: NotebookNode, assignment: Assignment, master: Master, root: Path) -> Job:
    """Confined where possible, so that a master which needs a file out of reach fails now."""
    confined, names = why_no_confinement() is None, master.names
    return Job(notebook, assignment.files, confined=confined, private=(root,), names=names, seed=0)


def _lost(master: Master, solved: NotebookNode) -> Iterator[Objection]:
    results = score_notebook(master, solved)
    unsolved = unsolved_cells(master, solved)
    cells = {index: cell for index, cell in enumerate(solved.cells) if index not in unsolved}
    lost = {
        index: result
        for index, cell in cells.items()
        if (result := results.get(grade_id(cell))) and result.score != result.points
    }
    for index, cell in cells.items():
        error = error_line(cell)
        if result := lost.pop(index, None):
            earned = "no valid score" if result.score is None else f"{result.score:g}"
            text = f"the master earns {earned} of {result.points:g} points"
            yield Objection("fails", f"{error}: {text}" if error else text, master, index)
        elif error and any("fails" not in waivers(cells[later].metadata) for later in lost):
            yield Objection("fails", error, master, index)  # It may be why a later test fails.
    for change in tampering(solved):
        text = f"the master {change}, for which every submission would be flagged"
        yield Objection("tampering", text, master)
    if (drawing := source_of_luck(solved.cells)) is not None:
        text = (
            "it draws unseeded numbers, so grading must run every submission "
            f"{SEEDS_OTHERWISE} more times or so to look for luck: give it a seed"
        )
        yield Objection("unseeded", text, master, drawing, refuses=False)


def _unearned(master: Master, blank: NotebookNode) -> Iterator[Objection]:
    results = score_notebook(master, blank)
    for index, cell in enumerate(blank.cells):
        if (result := results.get(grade_id(cell))) and result.score:
            text = (
                f"a blank notebook earns {result.score:g} points, so the test checks nothing or "
                "the answer lies outside a solution region"
            )
            yield Objection("free-points", text, master, index)
