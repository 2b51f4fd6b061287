"""An assignment's masters and supporting files, read through the course's own preprocessors."""

import shlex
from contextlib import chdir
from copy import deepcopy
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.nbgraderformat import SchemaTooOldError, common
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions, SaveCells
from traitlets import import_item

from course_utils.errors import CourseError
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.code import names
from course_utils.grading.model.course import Course
from course_utils.grading.model.judged import judged_tests
from course_utils.grading.model.questions import Question, list_questions
from course_utils.kernels import MastersNames
from course_utils.kernels.inside.private_apis import trust_schema
from course_utils.layout import CHECKPOINTS, files_under


class Sources(NamedTuple):
    solved: str
    blank: str
    released: str


@dataclass(frozen=True, eq=False)
class Master:
    """One notebook in three states, each with the same cells in the same order."""

    name: str
    solved: NotebookNode  # With solutions and hidden tests.
    blank: NotebookNode  # With stubs and hidden tests.
    released: NotebookNode  # As students get it.
    questions: list[Question]
    files: frozenset[str] = frozenset()  # The supporting files that students cannot replace.

    @cached_property
    def sources(self) -> dict[str, Sources]:
        """By grade id, a cell's text in each state."""
        states = (self.solved, self.blank, self.released)
        texts = [{grade_id(cell): cell.source for cell in each.cells} for each in states]
        return {name: Sources(*(each.get(name, "") for each in texts)) for name in texts[1]}

    @cached_property
    def names(self) -> MastersNames:
        solved, blank, released = (
            [names(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
            for notebook in (self.solved, self.blank, self.released)
        )
        defined = frozenset().union(*(each.defines for each in solved))
        if any("%pylab" in cell.source for cell in self.solved.cells):
            defined |= {"*"}  # As for `from a import *`.
        hidden = frozenset().union(*(each.defines for each in blank))
        shared = [*(each.defines for each in released), *(each.needs for each in solved)]
        judged = judged_tests(self.solved, self.released, self.files)
        return MastersNames(defined, hidden.difference(*shared), judged)


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    masters: list[Master]
    files: dict[str, Path]
    #: Supporting files of which a student's own version is the one to use.
    editable: frozenset[str] = frozenset()

    @cached_property
    def questions(self) -> list[Question]:
        return [question for master in self.masters for question in master.questions]

    def master_of(self, question: Question) -> Master:
        return next(each for each in self.masters if each.name == question.notebook)

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.questions)


def load_assignment(course: Course, name: str) -> Assignment:
    course.check_assignment(name)
    trust_schema(common)
    folder = course.folder("source", ".", name)
    # Not nbgrader's find_all_files: with a bracket in the path, it would let the masters through.
    # Nor all of `JUNK`: stored fingerprints count the rest of it among the master's files.
    ignore = [*course.coursedir.ignore, "*.ipynb", CHECKPOINTS, ".DS_Store"]
    named = {
        inside: path
        for inside, path in files_under(folder).items()
        if not any(fnmatch(part, pattern) for part in inside.split("/") for pattern in ignore)
    }
    editable = Autograde(course.coursedir, config=course.config).exclude_overwriting.get(name, [])
    fixed = frozenset(named).difference(editable)
    masters = [_load_master(course, name, path, fixed) for path in course.master_paths(name)]
    return Assignment(name, masters, named, frozenset(editable))


def _load_master(course: Course, assignment: str, path: Path, files: frozenset[str]) -> Master:
    resources = {
        "metadata": {"path": str(path.parent)},
        "nbgrader": {"assignment": assignment, "notebook": path.stem, "student": "."},
    }
    before: dict[type, NotebookNode] = {}
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        with chdir(course.root):  # Headers and test templates are named relative to it.
            for step in GenerateAssignment(course.coursedir, config=course.config).preprocessors:
                step = import_item(step) if isinstance(step, str) else step
                for stage in (ClearSolutions, SaveCells, ClearHiddenTests):
                    if issubclass(step, stage):
                        before.setdefault(stage, deepcopy(notebook))
                preprocessor = step(config=course.config)
                if preprocessor.enabled and not isinstance(preprocessor, SaveCells):
                    notebook, resources = preprocessor.preprocess(notebook, resources)
    except Exception as problem:  # nbgrader's preprocessors raise all kinds, bare Exception too.
        cause = str(problem.__context__ or problem).strip().split("\n")[0][:200].rstrip(".")
        where = f"{assignment}/{path.name}"
        remedy = "correct it"
        if isinstance(problem, SchemaTooOldError):
            remedy = f"run `nbgrader update {shlex.quote(course.coursedir.source_directory)}`"
        raise CourseError(f"The master {where} cannot be used ({cause}): {remedy}.") from problem
    blank = before.get(SaveCells) or before.get(ClearHiddenTests) or notebook
    solved = before.get(ClearSolutions, blank)
    questions = list_questions(path.stem, solved, course.config)
    return Master(path.stem, solved, blank, notebook, questions, files)
