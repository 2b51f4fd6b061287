"""Tell where a master holds only a stub, as when an instructor keeps the solutions elsewhere."""

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import error_of, grade_id
from course_utils.grading.model.code import NBGRADERS_STUB, PLACEHOLDER, is_stub


def stubbed_answers(master: Master) -> list[str]:
    """The grade ids of the answers in code for which the master has no solution."""
    stubbed = []
    for solved, released in zip(master.solved.cells, master.released.cells, strict=True):
        if is_solution(solved) and solved.cell_type == "code":
            kept = released.source.splitlines()
            cut = "\n".join(line for line in solved.source.splitlines() if line not in kept)
            # A question may ask for an import, and for nothing else.
            only_imports = "import " in cut and not PLACEHOLDER.search(cut)
            if NBGRADERS_STUB.search(solved.source) or (is_stub(cut) and not only_imports):
                stubbed.append(grade_id(solved))
    return stubbed


def unsolved_cells(master: Master, executed: NotebookNode) -> set[int]:
    """The cells of a master's own run that cannot be expected to work, for want of a solution."""
    stubbed = set(stubbed_answers(master))
    ids = stubbed | {q.name for q in master.questions if stubbed.intersection(q.answers)}
    found: set[int] = set()
    for index, cell in enumerate(executed.cells):
        is_knock_on = error_of(cell)[0] in ("NotImplementedError", "NameError")
        if grade_id(cell) in ids or (found and is_knock_on):
            found.add(index)
    return found
