"""The bank in real kernels: under `course grade`'s scoring, and under stock nbgrader."""

import copy
import os
import shutil
import sysconfig
from functools import cache

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.validator import Validator

from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.model.findings import Outcome
from course_utils.grading.scoring.verdicts import score_notebook
from course_utils.kernels import Job, execute, kernel_pool, tampering
from course_utils.publish.release.bank import typed_id
from course_utils.publish.release.bank_check import banked_code, try_answers
from tests.assignments.masters import (
    ASSIGNMENTS,
    ROOT,
    banked,
    blank_answers,
    by_rank,
    grade_id,
    read_master,
    sources,
)


@pytest.fixture(scope="module")
def pool():
    with kernel_pool(1, preload=[read_master(name) for name in ASSIGNMENTS]) as pool:
        yield pool


def typed_into(notebook, answers):
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        cell.source = answers.get(grade_id(cell), cell.source)
    return notebook


@cache
def loaded(name):
    return load_assignment(open_course(ROOT), name)


def graded(pool, name, answers):
    assignment = loaded(name)
    (master,) = assignment.masters
    job = Job(
        typed_into(master.solved, answers), assignment.files, confined=False, names=master.names
    )
    executed = pool.submit(execute, job).result()
    assert tampering(executed) == []
    assert executed.cells[-1].outputs == [], "the check before handing in should do nothing here"
    return score_notebook(master, executed)


@pytest.mark.slow
def test_every_right_answer_earns_full_marks(assignment, pool):
    course = open_course(ROOT)
    right = [answer for answer in banked_code(course, loaded(assignment)) if answer.good]
    trials = list(try_answers(course, loaded(assignment), right, pool))
    assert len(trials) == len(right) > 0
    assert [(t.answer.cell, t.answer.label, t.fault, t.message) for t in trials if t.fault] == []


def test_a_mixed_submission_loses_just_its_wrong_and_blank_questions(assignment, pool):
    wrong, blank = banked(assignment, "wrong"), blank_answers(assignment)
    questions = list(wrong)
    answers = {q: wrong[q][0].source for q in questions[0::3]} | {
        q: blank[q] for q in questions[1::3]
    }
    outcomes, named = {question: set() for question in questions}, set()
    for test, result in graded(pool, assignment, answers).items():
        outcomes[test.split("_")[0]].add(result.outcome)
        if result.mistake:
            named.add(test.split("_")[0])
    assert named >= set(questions[0::3])
    assert all(outcomes[q] == {Outcome.NOT_ATTEMPTED} for q in questions[1::3])
    assert all(outcomes[q] == {Outcome.PASSED} for q in questions[2::3])


@pytest.mark.slow
def test_stock_nbgrader_with_no_configuration_releases_and_grades(tmp_path, monkeypatch):
    # It looks for `alembic` on PATH.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    course = CourseDirectory(root=str(tmp_path), assignment_id="hw2")
    shutil.copytree(ROOT / "source" / "hw2", tmp_path / "source" / "hw2")
    GenerateAssignment(coursedir=course).start()
    released = nbformat.read(tmp_path / "release" / "hw2" / "hw2.ipynb", as_version=4)
    assert not any("BEGIN" in cell.source or "1 point:" in cell.source for cell in released.cells)

    answers = sources(by_rank("hw2", "right")[0]) | typed_id("student01")
    answers["q4"] = banked("hw2", "wrong")["q4"][0].source
    answers["q5"] = next(a.source for a in banked("hw2", "wrong")["q5"] if "earns 1" in a.label)
    answers["q6"] = (
        "def soft_threshold(z, t):\n"
        "    np.log(0)  # A harmless warning.\n"
        "    return z - z.clip(-t, t)"
    )
    answers["q7"] = banked("hw2", "wrong")["q7"][2].source  # It earns no part.
    del answers["q8"]
    submission = tmp_path / "submitted" / "student01" / "hw2"
    submission.mkdir(parents=True)
    nbformat.write(typed_into(released, answers), submission / "hw2.ipynb")
    Autograde(coursedir=course).start()

    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as gradebook:
        grades = gradebook.find_submission_notebook("hw2", "hw2", "student01").grades
        lost = {grade.name: grade.score for grade in grades if grade.score != grade.max_score}
    assert lost == {"q4_test": 1, "q5_test": 1, "q7_test": 0, "q8_test": 0, "q10": 0, "q11": 0}

    # The student's copy has no parts, so there a nearly right answer simply fails.
    validated = Validator().validate(str(submission / "hw2.ipynb"))
    errors = " ".join(cell["raw_error"] for cell in validated["failed"])
    assert "The weights are ignored." in errors and "full residual" in errors


def test_every_test_runs_in_the_judge(assignment):
    (master,) = loaded(assignment).masters
    assert list(master.names.judged) == [q.name for q in master.questions if not q.manual]
