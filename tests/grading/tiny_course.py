"""A plain nbgrader course: three questions worth 1, 2 and 4, and a written one worth 3."""

import csv
import json
from copy import deepcopy

import pytest
from nbgrader.api import Gradebook

from course_utils.grading import run
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.kernels import why_no_confinement

RIGHT = {
    "q1": "def double(x):\n    return x + x",
    "q2": "def mean(values):\n    total = sum(values)\n    return total / len(values)",
    "q3": "def largest(values):\n    return sorted(values)[-1]",
}
WRONG = {
    "q1": "def double(x):\n    return x + 2",
    "q2": "def mean(values):\n    return 2",
    "q3": "def largest(values):\n    return values[-1]",
}
POINTS = {"q1": 1, "q2": 2, "q3": 4}
ESSAY = "Because the training rows were used to choose the fit."
#: In the master, and never to be seen by a student.
SECRETS = ["31337", "27182", "16180", "MODEL-ANSWER", "RUBRIC", "max(values)"]


def cell(kind, source, grade_id=None, points=None, solution=False, locked=False, task=False):
    made = {"cell_type": kind, "metadata": {}, "source": source}
    if kind == "code":
        made |= {"outputs": [], "execution_count": None}
    if grade_id:
        made["metadata"]["nbgrader"] = {
            "grade": points is not None and not task,
            "grade_id": grade_id,
            "locked": locked,
            "schema_version": 3,
            "solution": solution,
            "task": task,
        } | ({} if points is None else {"points": points})
    return made


def code(source):
    return cell("code", source)


def text(source):
    return cell("markdown", source)


def question(number, title, head, body, visible, hidden, points):
    solution = f"{head}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    tests = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    test = cell("code", tests, f"q{number}_test", points, locked=True)
    test["metadata"]["course"] = {"reread": f"0{number}_basics#{title}"}
    return [
        text(f"## Question {number}: {title}\n\nWrite the function for {title.lower()}."),
        cell("code", solution, f"q{number}", solution=True),
        test,
    ]


def master_cells():
    model = "=== BEGIN SOLUTION ===\nMODEL-ANSWER\n=== BEGIN MARK SCHEME ===\nRUBRIC\n"
    model += "=== END MARK SCHEME ===\n=== END SOLUTION ==="
    return [
        text("# A small assignment\n\nAnswer every question in its own cell."),
        cell("code", 'NUMBERS = open("numbers.txt").read().split()', "setup", locked=True),
        *question(
            1, "Doubling", "def double(x):", "return 2 * x",
            "assert double(2) == 4, 'Twice two is four.'",
            "assert double(31337) == 62674, 'Twice 31337 is 62674.'", 1,
        ),
        *question(
            2, "Averaging", "def mean(values):", "return sum(values) / len(values)",
            "assert mean([1, 2, 3]) == 2 and len(NUMBERS) == 3",
            "assert mean([27182, 0]) == 13591", 2,
        ),
        *question(
            3, "Choosing", "def largest(values):", "return max(values)",
            "assert largest([1, 2, 3]) == len(open('numbers.txt').read().split())",
            "assert largest([16180, 5]) == 16180", 4,
        ),
        text("## Question 4: Explaining\n\nWhy is the training error too hopeful?"),
        cell("markdown", model, "q4", 3, solution=True),
    ]  # fmt: skip


def notebook_of(cells):
    cells = [{"id": f"cell-{each['metadata'].get('nbgrader', {}).get('grade_id', number)}", **each}
             for number, each in enumerate(cells)]  # fmt: skip
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content, indent=1) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def make_course(root, cells=None, name="hw1"):
    """Write the master, and return the notebook that students would be given."""
    write(root / "source" / name / f"{name}.ipynb", notebook_of(cells or master_cells()))
    write(root / "source" / name / "numbers.txt", "1 2 3")
    return json.loads(json.dumps(load_assignment(open_course(root), name).masters[0].released))


def place(notebook, grade_id):
    ids = [each["metadata"].get("nbgrader", {}).get("grade_id") for each in notebook["cells"]]
    return ids.index(grade_id)


def find(notebook, grade_id):
    return notebook["cells"][place(notebook, grade_id)]


def inserted(notebook, after, new):
    notebook = deepcopy(notebook)
    notebook["cells"].insert(place(notebook, after) + 1, new)
    return notebook


def answered(released, base=RIGHT, **answers):
    notebook = deepcopy(released)
    for where, source in (base | answers).items():
        if where.startswith("+"):  # A new cell below that one.
            notebook["cells"].insert(place(notebook, where[1:]) + 1, code(source))
        else:
            find(notebook, where)["source"] = source
    return notebook


def submit(root, student, notebook, name="hw1.ipynb", assignment="hw1"):
    return write(root / "submitted" / student / assignment / name, notebook)


def table(root, assignment="hw1"):
    with (root / "grades" / f"{assignment}.csv").open(newline="", encoding="utf-8") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def refreshed(root, name="hw1"):
    course = open_course(root)
    return {row.student: row for row in rewrite_results(course, load_assignment(course, name))}


def mark(root, student, grade_id, score, comment=None, extra=None):
    """Do what Formgrader does when a marker types a score."""
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        grade = gradebook.find_grade(grade_id, "hw1", "hw1", student)
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
        if comment:
            gradebook.find_comment(grade_id, "hw1", "hw1", student).manual_comment = comment
        gradebook.db.commit()


def grade(root, assignment="hw1", **options):
    """Grade, confined wherever that is possible: the code is the tests' own."""
    return run.grade(root, assignment, confined=not why_no_confinement(), **options)


needs_confinement = pytest.mark.skipif(
    bool(why_no_confinement()), reason=f"code cannot be confined: {why_no_confinement()}"
)
