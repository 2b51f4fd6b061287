"""A student unzips a newer bundle over their folder, and loses nothing."""

import copy
import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.utils import compute_checksum

from course_utils.grading import run
from course_utils.kernels import why_no_confinement
from course_utils.publish.site.bundle import ORIGINALS

HW, LAB, LECTURE = "assignments/hw9/hw9.ipynb", "labs/09.ipynb", "notebooks/09.ipynb"
STUB = "def f(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


def released(name, source, make=new_code_cell, **flags):
    flags = {"grade": False, "solution": False, "locked": not flags, "grade_id": name} | flags
    cell = make(source, metadata={"nbgrader": flags})
    cell.metadata.nbgrader.checksum = compute_checksum(cell)
    return cell


def homework(test="assert f(1) == 3", stub=STUB, essay="YOUR ANSWER HERE"):
    return [
        released("q1", stub, solution=True),
        released("q1_test", test),
        released("q2", essay, new_markdown_cell, solution=True, grade=True, points=2),
    ]


def lesson(**sources):
    marks = {"slideshow": {"slide_type": "-"}}
    return [
        new_code_cell(
            source, id=name, metadata={"tags": ["your-turn"]} if "..." in source else marks
        )
        for name, source in sources.items()
    ]


class Student:
    def __init__(self, bundle, home):
        self.bundle, self.folder = bundle, home / "course"

    def receive(self, files):
        """Unzip the bundle, with these among its originals, and start."""
        zipfile.ZipFile(self.bundle).extractall(self.folder.parent)
        for name, content in files.items():
            self.save(f"{ORIGINALS}/{name}", content)
        # With -S there are no packages, as before the first install.
        subprocess.run(
            [sys.executable, "-S", self.folder / "start.py", "--update-only"], check=True
        )

    def save(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str):
            minor = 5 if "id" in content[0] else 4
            content = json.dumps(new_notebook() | {"cells": content, "nbformat_minor": minor})
        (self.folder / name).write_text(content)

    def cells(self, name):
        notebook = nbformat.read(self.folder / name, 4)
        nbformat.validate(notebook)
        return notebook.cells

    def sources(self, name):
        return [cell.source for cell in self.cells(name)]

    def edit(self, name, typed, added=()):
        cells = self.cells(name)
        for index, source in typed.items():
            cells[index].source = source
        cells[1:1] = added
        self.save(name, cells)
        return (self.folder / name).read_bytes()

    def kept(self, name):
        return [path.read_bytes() for path in sorted(self.folder.glob(f"before-update/*/{name}"))]

    @property
    def welcome(self):
        return (self.folder / "Welcome.md").read_text("utf-8")


@pytest.fixture
def student(small_build, tmp_path):
    return Student(small_build.bundle, tmp_path)


def test_unzipping_and_starting_again_changes_no_work_and_brings_what_is_new(student):
    student.receive({})
    assert "[Aardvarks](assignments/hw1/hw1.ipynb)" in student.welcome
    assert "last update" not in student.welcome
    names = ["assignments/hw1/hw1.ipynb", "labs/01_shrinkage.ipynb", "notebooks/02_zeros.ipynb"]
    typed = [student.edit(name, {1: "mine"}) for name in names]
    student.receive({HW: homework()})
    assert [(student.folder / name).read_bytes() for name in names] == typed
    assert student.sources(HW)[0] == STUB
    assert f"({HW}) is new" in student.welcome
    assert not (student.folder / "before-update").exists()


@pytest.mark.parametrize("from_first_release", [False, True])
def test_answers_are_carried_into_a_corrected_assignment(student, from_first_release):
    if from_first_release:  # Its zip put each notebook in place, and kept no record.
        student.save(HW, homework())
    else:
        student.receive({HW: homework()})
    typed = student.edit(HW, {0: "f = double", 1: "pass"}, [new_code_cell("scratch")])
    corrected = homework("assert f(1) == 2", essay="YOUR ANSWER HERE, briefly")
    student.receive({HW: corrected})
    expected = ["f = double", "scratch", "assert f(1) == 2", "YOUR ANSWER HERE, briefly"]
    assert student.sources(HW) == expected
    assert student.cells(HW)[0].metadata == corrected[0].metadata
    assert "now starts out as" not in student.welcome

    again = student.edit(HW, {3: "Because."})
    student.receive({HW: homework(stub=STUB.replace("(x)", "(x, y)"))[:2]})
    assert student.sources(HW) == ["f = double", "scratch", "assert f(1) == 3", "Because."]
    assert "def f(x, y):" in student.welcome
    assert sorted(student.kept(HW)) == sorted([typed, again])


def test_a_pasted_answer_cell_is_carried_too(student):
    student.receive({HW: homework()})
    pasted = copy.deepcopy(student.cells(HW)[0]) | {"id": "pasted", "source": "second"}
    student.edit(HW, {0: "first"}, [pasted])
    student.receive({HW: homework("assert f(1) == 2")})
    assert student.sources(HW)[:3] == ["first", "second", "assert f(1) == 2"]


def test_a_lab_keeps_its_answers_though_its_cells_are_numbered_anew(student):
    student.receive({LAB: lesson(c0="a = ...", c1="b = ...", c2="chek()")})
    student.edit(LAB, {0: "a = 1", 1: "b = 2"})
    student.receive({LAB: lesson(c0="setup()", c1="a = ...", c2="b = ...", c3="check()")})
    assert student.sources(LAB) == ["setup()", "a = 1", "b = 2", "check()"]


def test_a_lecture_keeps_notes_and_edits_beside_its_corrections(student):
    student.receive({LECTURE: lesson(a="one", b="tow", c="three", d="gone")})
    student.edit(LECTURE, {0: "one!", 1: "tow!"}, [new_markdown_cell("My note")])
    student.receive({LECTURE: lesson(a="one", b="two", c="3")})
    assert student.sources(LECTURE) == ["one!", "My note", "two", "tow!", "3"]


def test_a_lecture_of_the_first_release_keeps_the_students_own_cells(student):
    student.save(LECTURE, lesson(a="one", b="gone"))
    typed = student.edit(LECTURE, {}, [new_markdown_cell("My note")])
    student.receive({LECTURE: lesson(a="1", c="2")})
    assert student.sources(LECTURE) == ["1", "My note", "2"]
    assert student.kept(LECTURE) == [typed]


def test_untouched_files_are_replaced_and_no_other_is_lost(student):
    data, module = "assignments/hw9/rows.csv", "assignments/hw9/mine.py"
    student.receive({HW: homework(), data: "1", module: "todo"})
    student.save(HW, '{"cells": [{"source": "cut sho')
    student.save(module, "done")
    student.receive({HW: homework("fixed"), data: "2", module: "to do"})
    folder = student.folder / "assignments/hw9"
    texts = [(folder / name).read_text() for name in ("rows.csv", "mine.py", "mine-new.py")]
    assert texts == ["2", "done", "to do"]
    assert student.sources(HW)[1] == "fixed"
    assert student.kept(HW) == [b'{"cells": [{"source": "cut sho']
    assert student.kept(data) == []


@pytest.mark.slow
def test_the_whole_folder_is_graded_by_its_current_notebook(student, built_course, tmp_path):
    hw1, answer = "assignments/hw1/hw1.ipynb", "def double(x):\n    return 2 * x"
    student.receive({})
    student.edit(hw1, {1: "def double(x):\n    return 0"})
    corrected = student.folder / ORIGINALS / hw1
    corrected.write_bytes(corrected.read_bytes() + b"\n")
    subprocess.run([sys.executable, student.folder / "start.py", "--update-only"], check=True)
    assert student.kept(hw1)
    student.edit(hw1, {1: answer})
    shutil.rmtree(student.folder / "assignments/hw2")  # In this course, a twin of hw1.
    shutil.copytree(student.folder, built_course / "submitted/folder/hw1/course")
    shutil.make_archive(built_course / "submitted/zipped/hw1/all", "zip", tmp_path, "course")
    rows = run.grade(built_course, "hw1", confined=not why_no_confinement()).rows
    assert [(row.status, row.auto_score) for row in rows] == [("graded", 2)] * 2


def essays(*prompts):
    flags = {"solution": True, "grade": True, "points": 2}
    return [
        cell
        for n, prompt in enumerate(prompts, 1)
        for cell in (
            released(f"q{n}_prompt", f"## Question {n}: {prompt}", new_markdown_cell),
            released(f"q{n}", "YOUR ANSWER HERE", new_markdown_cell, **flags),
        )
    ]


@pytest.mark.parametrize(
    ("prompts", "answers"),
    [
        (["Who?", "Why?", "How?"], ["YOUR ANSWER HERE", "Because.", "So."]),
        (["How?", "Why?"], ["So.", "Because."]),
        (["Why so?", "How?"], ["Because.", "So."]),
        (["How?"], ["So."]),
    ],
)
def test_answers_follow_their_questions_when_those_are_numbered_anew(student, prompts, answers):
    student.receive({HW: essays("Why?", "How?")})
    student.edit(HW, {1: "Because.", 3: "So."})
    student.receive({HW: essays(*prompts)})
    graded = [c.source for c in student.cells(HW) if c.metadata.get("nbgrader", {}).get("grade")]
    assert graded == answers and "Because." in student.sources(HW)


def test_a_stub_that_was_cleared_does_not_come_back_over_the_answer(student):
    student.receive({HW: [new_markdown_cell("Write f."), *homework()]})
    student.edit(HW, {1: ""}, [new_code_cell("f = double")])
    student.receive({HW: [new_markdown_cell("Write f."), *homework("assert f(1) == 2")]})
    assert student.sources(HW)[1:4] == ["f = double", "", "assert f(1) == 2"]


def test_the_student_is_told_if_nothing_could_be_carried(student):
    student.receive({HW: homework()})
    student.save(HW, "<<<<<<< mine")
    student.receive({HW: homework("fixed")})
    assert "copy your work across" in student.welcome
