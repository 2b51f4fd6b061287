"""A master of one answer with judged tests, and a run of it."""

from dataclasses import replace

from tiny_course import answered, cell, code, make_course

from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.scoring.verdicts import score_notebook
from course_utils.kernels import Job, execute, kernel_pool, why_no_confinement

SET_UP = "import numpy as np\nfrom course_utils import checks"
SOLUTION = "def f(x, spy):\n    ### BEGIN SOLUTION\n    return 7 * x\n    ### END SOLUTION"


def warm_pool():
    return kernel_pool(1, [{"cells": [code(SET_UP + "\nimport sklearn.linear_model")]}])


def master_of(root, *tests, given=SET_UP):
    cells = [cell("code", given, "setup", locked=True), cell("code", SOLUTION, "q", solution=True)]
    cells += [cell("code", test, f"t{n}", 3, locked=True) for n, test in enumerate(tests)]
    make_course(root, cells)
    return load_assignment(open_course(root), "hw1").masters[0]


def run(pool, master, answer, judged=True, **options):
    names = master.names if judged else replace(master.names, judged={})
    job = Job(answered(master.blank, {"q": answer}), names=names, **options)
    executed = pool.submit(execute, replace(job, confined=not why_no_confinement())).result()
    return [result.score for result in score_notebook(master, executed).values()], executed
