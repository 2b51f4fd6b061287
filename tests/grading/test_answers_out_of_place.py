"""Pictures, plots and files: the marker sees them, and a mark does not outlast them."""

import base64
import json
import shutil
from copy import deepcopy

import damage
import pytest
from tiny_course import (
    ESSAY,
    RIGHT,
    answered,
    cell,
    code,
    find,
    grade,
    inserted,
    make_course,
    mark,
    master_cells,
    place,
    submit,
    table,
    text,
)

from course_utils.grading.model.answer_cells import cells_for
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course

PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1], [1, 0])"
PASTED = "![image.png](attachment:image.png)"
BLANK = "YOUR ANSWER HERE"


def encoded(picture):
    return base64.b64encode(picture.encode()).decode()


def attached(picture):
    return {"attachments": {"image.png": {"image/png": encoded(picture)}}}


def master():
    cells, solution = master_cells(), "### BEGIN SOLUTION\nprint(1)\n### END SOLUTION"
    cells[-1] |= attached("the model answer")
    return [
        *cells,
        text("## Question 5: Drawing\n\nPlot the error."),
        cell("code", solution, "q5", 2, solution=True),
        text("## Question 6: Measuring\n\nTime it, and say what you found."),
        cell("code", solution, "q6_code", solution=True),
        cell("markdown", "Slow.", "q6", 2, solution=True),
    ]


def having(notebook, name, **fields):
    notebook = deepcopy(notebook)
    find(notebook, name).update(fields)
    return notebook


def cases(good):
    """Each student's files, a question, and all that its marker has to see."""
    one, two = encoded("one"), encoded("two")
    pictured = having(good, "q4", source=PASTED, **attached("one"))
    colab, asked = having(good, "q4", source="", **attached("one")), deepcopy(good)
    damage.save_from_colab(colab)
    asked["cells"][place(asked, "q4") - 1] |= attached("one")
    inline = text(f"![](data:image/png;base64,{one})")
    second = find(pictured, "q4") | {"source": f"And {PASTED}"} | attached("two")
    notebooks = {
        "attached_to_the_stub": (having(good, "q4", **attached("one")), "q4", [one]),
        "attached_without_metadata": (colab, "q4", [one]),
        "attached_to_the_question": (asked, "q4", [one]),
        "pasted": (pictured, "q4", [one]),
        "pasted_far_away": (inserted(good, "q1", text(PASTED) | attached("one")), "q4", [one]),
        "inline_far_away": (inserted(good, "q1", inline), "q4", [one]),
        "pasted_in_two_cells": (inserted(pictured, "q4", second), "q4", [one, two]),
        "plot_beside_the_stub": (inserted(good, "q5", code(PLOT)), "q5", ["plt.plot"]),
        "plot_far_away": (inserted(good, "q1", code(PLOT)), "q5", ["plt.plot"]),
        "plot_in_the_next_answer": (answered(good, q6_code=PLOT), "q5", ["plt.plot"]),
        "plot_pasted": (inserted(good, "q5", text(PASTED) | attached("one")), "q5", [one]),
        "half_of_an_answer": (answered(good, q6_code="took = 3"), "q6", ["took = 3"]),
    }
    files = {name: ({"hw1.ipynb": each}, *rest) for name, (each, *rest) in notebooks.items()}
    return files | {
        "photo": ({"a/hw1.ipynb": good, "a/my page.png": "one"}, "q4", ["my page.png", one]),
        "pdf": ({"hw1.ipynb": good, "plot.pdf": "%PDF"}, "q5", ["plot.pdf"]),
        "checkpoint": (
            {"hw1.ipynb": good, ".ipynb_checkpoints/hw1.ipynb": answered(good, q4=ESSAY)},
            "q4",
            [".ipynb_checkpoints/hw1.ipynb"],
        ),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    good = answered(make_course(root, master()), RIGHT)
    submit(root, "blank", good)
    submit(root, "replaced", having(good, "q4", source=ESSAY, **attached("one")))
    for student, (files, *_) in cases(good).items():
        for name, content in files.items():
            submit(root, student, content, name)
    grade(root)
    return root, good


def shown(root, student, name):
    questions = load_assignment(open_course(root), "hw1").questions
    cells = json.loads((root / "autograded" / student / "hw1/hw1.ipynb").read_bytes())["cells"]
    answer, beside = cells_for(next(each for each in questions if each.name == name), cells)
    return "\n".join(each["source"] for each in answer + beside)


def test_the_marker_sees_the_answer(graded):
    root, good = graded
    for student, (_, question, expected) in cases(good).items():
        page = (root / "feedback" / student / "hw1/hw1.html").read_text("utf-8")
        section = page.split('id="question-')[int(question[1])]
        assert "There is no answer" not in section, student
        assert all(each in shown(root, student, question) for each in expected), student


def test_a_model_answers_picture_and_a_discarded_one_are_no_answer(graded):
    root, good = graded
    assert find(good, "q4")["attachments"]  # As stock nbgrader releases it.
    assert table(root)["blank"]["score"] == "7"
    assert (shown(root, "blank", "q4"), shown(root, "replaced", "q4")) == (BLANK, ESSAY)


def test_a_mark_is_held_when_what_it_was_given_for_changes(graded, tmp_path):
    root, good = graded
    for folder in "source", "submitted/pasted", "submitted/photo", "submitted/replaced":
        shutil.copytree(root / folder, tmp_path / folder)
    submit(tmp_path, "stray", inserted(good, "q1", text(ESSAY)))
    grade(tmp_path)
    for student in table(tmp_path):
        mark(tmp_path, student, "q4", 3)
    submit(tmp_path, "pasted", having(good, "q4", source=PASTED, **attached("two")))
    submit(tmp_path, "photo", "two", "a/my page.png")
    submit(tmp_path, "stray", inserted(good, "q1", text("Something else.")))
    kept = having(good, "q4", source=ESSAY, **attached("one"))
    submit(tmp_path, "replaced", answered(kept, q1=f"{RIGHT['q1']} + 0"))
    grade(tmp_path)
    held = {student for student, row in table(tmp_path).items() if "marked before" in row["notes"]}
    assert held == {"pasted", "photo", "stray"}
