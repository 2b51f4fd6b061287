"""Given cells that only show something, and the same to everyone, run once for the whole class."""

import ast
import re
from dataclasses import replace

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_locked

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.code import BUILTINS, names, needed_names, parse
from course_utils.grading.model.lasting import may_last
from course_utils.kernels import Ending, Job, drew_unseeded, ending, execute

#: Such a call moves the random numbers that later cells would get.
GLOBAL_RANDOM = re.compile(r"\brandom\.(?!default_rng)")


def illustrations_of(master: Master) -> dict[str, NotebookNode]:
    return {grade_id(cell): cell for cell in master.blank.cells if _is_illustration(cell)}


def run_illustrations(job: Job, master: Master) -> dict[str, NotebookNode]:
    """By grade id, each such cell as it ran with no student's code or files near it."""
    if not (cells := [*illustrations_of(master).values()]):
        return {}
    ran = execute(replace(job, notebook=NotebookNode(master.blank, cells=cells), student_files={}))
    return {grade_id(c): c for c in ran.cells if ending(c) is Ending.OK and not drew_unseeded(c)}


def leave_out(notebook: NotebookNode, illustrations: dict[str, NotebookNode]) -> NotebookNode:
    """The notebook with those cells emptied, unless another cell mentions what they define."""
    cells = []
    for cell in notebook.cells:
        if grade_id(cell) in illustrations:
            others = [c.source for c in notebook.cells if c is not cell and c.cell_type == "code"]
            if not any(name in source for name in names(cell.source).defines for source in others):
                cell = NotebookNode(cell, source="")
        cells.append(cell)
    return NotebookNode(notebook, cells=cells)


def put_back(executed: NotebookNode, illustrations: dict[str, NotebookNode]) -> None:
    for cell in executed.cells:
        if (ran := illustrations.get(grade_id(cell))) and not cell.source:
            cell.update(source=ran.source, outputs=ran.outputs)


def _is_illustration(cell: NotebookNode) -> bool:
    """A locked cell that defines one function, which imports all that it needs, and calls it."""
    if cell.cell_type != "code" or is_grade(cell) or not is_locked(cell):
        return False
    match getattr(parse(cell.source), "body", None):
        case [ast.FunctionDef(name=name), ast.Expr(ast.Call(ast.Name(called), [], []))]:
            is_alone = name == called and needed_names(cell.source) <= BUILTINS
            return is_alone and not (may_last(cell.source) or GLOBAL_RANDOM.search(cell.source))
    return False
