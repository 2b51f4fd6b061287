"""Grade each master and its blank, as a student's work will be graded."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

from nbformat import NotebookNode

from course_utils.grading.assignment import Assignment, Master
from course_utils.grading.cells import grade_id
from course_utils.grading.scoring import score_notebook
from course_utils.kernels import Ending, Job, ending, execute, tampering, why_no_confinement
from course_utils.publish.refresh_reading import describe_failure, name_cell


def find_wrong_marks(assignments: list[Assignment], pool: Executor, root: Path) -> list[str]:
    """Each test on which a master loses marks or its blank earns some."""
    # Confined where possible, so that a master which needs a file out of reach fails now.
    confined = why_no_confinement() is None
    masters = [(assignment, master) for assignment in assignments for master in assignment.masters]
    jobs = [
        Job(
            notebook,
            assignment.files,
            confined=confined,
            private=(root,),
            names=master.names,
        )
        for assignment, master in masters
        for notebook in (master.solved, master.blank)
    ]
    executed = list(pool.map(execute, jobs))
    return [
        f"{assignment.name}/{master.name}.ipynb, {problem}"
        for (assignment, master), solved, blank in zip(
            masters, executed[::2], executed[1::2], strict=True
        )
        for problem in (*_lost(master, solved), *_unearned(master, blank))
    ]


def _lost(master: Master, solved: NotebookNode) -> Iterator[str]:
    results = score_notebook(master, solved)
    lost = {name: result for name, result in results.items() if result.score != result.points}
    for cell in solved.cells if lost else []:
        failed = cell.cell_type == "code" and ending(cell) is not Ending.OK
        where = describe_failure(solved, cell) if failed else name_cell(solved, cell)
        if result := lost.get(grade_id(cell)):
            earned = "no valid score" if result.score is None else f"{result.score:g}"
            yield f"{where}: the master earns {earned} of {result.points:g} points"
        elif failed:
            yield where
    for change in tampering(solved):
        yield f"the master {change}, for which every submission would be flagged"


def _unearned(master: Master, blank: NotebookNode) -> Iterator[str]:
    results = score_notebook(master, blank)
    for cell in blank.cells:
        if (result := results.get(grade_id(cell))) and result.score:
            yield (
                f"{name_cell(blank, cell)}: a blank notebook earns {result.score:g} points, so the "
                "test checks nothing or the answer lies outside a solution region"
            )
