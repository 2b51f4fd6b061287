"""A small master that releases as it stands, to edit into an assignment of one's own."""

import json
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.model.course import Course
from course_utils.grading.model.questions import delimiter_pairs
from course_utils.publish.release.bank import bank_folder

NAME = re.compile(r"\w(?:[\w .()-]{0,58}[\w)])?")
OPENING = """# {name}

Answer each question in its own cell. This assignment is worth 4 points."""
CODE_QUESTION = """## Question 1: The typical miss (2 points)

Write `typical_miss(errors)`. It returns the root mean square of a list of errors."""
SOLUTION = """def typical_miss(errors):
    ### {begin_solution}
    return (sum(error**2 for error in errors) / len(errors)) ** 0.5
    ### {end_solution}"""
PLAIN_TEST = """assert abs(typical_miss([1, -7]) - 5) < 1e-9
### {begin_hidden}
assert abs(typical_miss([2, -4, 4, 0]) - 3) < 1e-9
assert abs(typical_miss([6, 6, 6]) - 6) < 1e-9
### {end_hidden}"""
CHECKED_TEST = """from course_utils import checks


@checks.test
def check_q1():
    typical_miss = checks.answer("typical_miss")
    with checks.example():
        mistakes = {{"This is the mean absolute error: nothing was squared.": 4}}
        checks.equal(typical_miss([1, -7]), 5, "Your result", mistakes=mistakes)
        checks.passed()
    ### {begin_hidden}
    with checks.part("Scores a longer list", 1, varies="the number of errors"):
        checks.equal(typical_miss([2, -4, 4, 0]), 3, "Your result")
    with checks.part("Counts a steady miss", 1, varies="errors that are all alike"):
        mistakes = {{"This is the errors' standard deviation.": 0}}
        checks.equal(typical_miss([6, 6, 6]), 6, "Your result", mistakes=mistakes)
    ### {end_hidden}


check_q1()"""
WRITTEN_QUESTION = """## Question 2: Two measures (2 points)

When is the root mean square of some errors far above their mean absolute size, and why?"""
MODEL_ANSWER = """=== {begin_solution} ===
When a few errors are much larger than the rest, since squaring gives those the most weight.
=== {begin_scheme} ===
- 1 point: names a few large errors as the case.
- 1 point: explains it by the squaring.
=== {end_scheme} ===
=== {end_solution} ==="""
HAND_IN = """from course_utils.handin import check_before_handing_in

check_before_handing_in({literal})"""
BANK = """# %% right: the length of the list as a vector, over the root of n
import math


def typical_miss(errors):
    return math.hypot(*errors) / math.sqrt(len(errors))


# %% wrong: the mean absolute error
def typical_miss(errors):
    return sum(map(abs, errors)) / len(errors)


# %% wrong: a constant that passes the visible test
def typical_miss(errors):
    return 5
"""


def create_assignment(course: Course, name: str) -> list[Path]:
    """Write the master and the start of its answer bank, and return the two files."""
    if not NAME.fullmatch(name):
        raise CourseError(
            f"{name!r} cannot name an assignment: use up to 60 letters, digits, - or _, as in hw7."
        )
    folder, bank = course.folder("source", ".", name), bank_folder(course.root, name)
    for place in folder, bank:
        for other in place.parent.glob("*"):
            if other.name.casefold() == name.casefold():
                raise CourseError(f"{other.relative_to(course.root)} exists: choose another name.")
    paths = [folder / f"{name}.ipynb", bank / "q1.py"]
    write_atomically(paths[0], nbformat.writes(_master(course, name)) + "\n")
    write_atomically(paths[1], BANK)
    return paths


def _master(course: Course, name: str) -> nbformat.NotebookNode:
    # The students of another course may not have our library.
    masters = course.raw_masters(course.assignment_names())
    uses_checks = any("course_utils" in json.dumps(master) for master in masters)
    test = CHECKED_TEST if uses_checks else PLAIN_TEST
    cells = [
        new_markdown_cell(OPENING, id="opening"),
        new_markdown_cell(CODE_QUESTION, id="q1_prompt"),
        new_code_cell(SOLUTION, **_graded("q1", solution=True)),
        new_code_cell(test, **_graded("q1_test", grade=True, locked=True, points=2)),
        new_markdown_cell(WRITTEN_QUESTION, id="q2_prompt"),
        new_markdown_cell(MODEL_ANSWER, **_graded("q2", grade=True, solution=True, points=2)),
    ]
    if uses_checks:
        cells[3].metadata.jupyter = {"source_hidden": True}
        cells.append(new_code_cell(HAND_IN, **_graded("hand_in_check", locked=True)))
        cells[-1].metadata.tags = ["hand-in-check"]
    words = {"name": name, "literal": json.dumps(name, ensure_ascii=False)}
    pairs = delimiter_pairs(course.config)
    for region, (begin, end) in zip(("solution", "hidden", "scheme"), pairs, strict=True):
        words |= {f"begin_{region}": begin, f"end_{region}": end}
    for cell in cells:
        cell.source = cell.source.format_map(words)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _graded(grade_id: str, **role: object) -> dict[str, Any]:
    plain = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    nbgrader = {**plain, **role, "grade_id": grade_id, "schema_version": 3}
    return {"id": grade_id, "metadata": {"nbgrader": nbformat.from_dict(nbgrader)}}
