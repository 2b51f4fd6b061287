"""A master's questions: one for each cell that is worth points."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from textwrap import dedent

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from nbgrader.utils import is_solution
from traitlets.config import Config

from course_utils.grading.model.cells import grade_id, has_points, is_test

HEADING = re.compile(r"^#{1,6} +(.+?)[ #]*$", re.MULTILINE)
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
NAMES_A_QUESTION = re.compile(r"(question|exercise|problem|part|task|q ?\d)", re.IGNORECASE)
STATED_POINTS = re.compile(r"\s*[(\[][\d.]+ (points?|pts?|marks?)\b[^()]*[)\]]$")


@dataclass(frozen=True)
class Question:
    notebook: str
    name: str  # The graded cell's grade_id.
    title: str
    points: float
    manual: bool
    answers: tuple[str, ...]  # The grade_ids of the cells that students fill in for it.
    reread: str = ""
    model_answer: str = ""
    rubric: str = ""

    @property
    def key(self) -> str:
        return f"{self.notebook}/{self.name}"

    @property
    def reread_label(self) -> str:
        """The section as a reader would name it: `03_ridge#Scale` is "Lecture 3: Scale"."""
        lecture, _, section = self.reread.partition("#")
        if numbered := re.match(r"(\d+)_", lecture):
            lecture = f"Lecture {int(numbered[1])}"
        return ": ".join(filter(None, [lecture, section]))


def list_questions(name: str, solved: NotebookNode, config: Config) -> list[Question]:
    questions: list[Question] = []
    headings: list[str] = []
    fresh: list[NotebookNode] = []  # Answer cells since the last graded cell.
    answers: list[NotebookNode] = []
    title = ""
    solution, _, scheme = delimiter_pairs(config)
    for cell in solved.cells:
        if is_solution(cell):
            fresh.append(cell)
        elif cell.cell_type == "markdown":
            headings += HEADING.findall(FENCED.sub("", _split_rubric(cell.source, scheme)[0]))
        if not has_points(cell):
            continue
        if is_test(cell):
            answers = mine = fresh or answers  # Several tests may follow one answer.
        else:
            answers, mine = [each for each in fresh if each is not cell] or answers, fresh
        title = ([*filter(NAMES_A_QUESTION.match, headings)] or headings or [title])[-1]
        text, rubric = _split_rubric(cell.source, scheme)
        solutions = [text] if is_solution(cell) else [each.source for each in mine]
        questions.append(
            Question(
                notebook=name,
                name=grade_id(cell),
                title=STATED_POINTS.sub("", title),
                points=float(cell.metadata.nbgrader.get("points", 0)),
                manual=not is_test(cell),
                answers=tuple(map(grade_id, mine)),
                reread=cell.metadata.get("course", {}).get("reread", ""),
                model_answer=_without_delimiters("\n\n".join(solutions), solution),
                rubric=rubric,
            )
        )
        headings, fresh = [], []
    return _with_distinct_titles(questions)


def _with_distinct_titles(questions: list[Question]) -> list[Question]:
    uses = Counter(question.title for question in questions)
    return [
        each
        if each.title and uses[each.title] == 1
        else replace(each, title=f"{each.title} ({each.name})" if each.title else each.name)
        for each in questions
    ]


def delimiter_pairs(config: Config) -> list[tuple[str, str]]:
    """What begins and ends a solution, hidden tests and a mark scheme in this course."""
    solutions, tests, schemes = (
        step(config=config) for step in (ClearSolutions, ClearHiddenTests, ClearMarkScheme)
    )
    return [
        (solutions.begin_solution_delimeter, solutions.end_solution_delimeter),
        (tests.begin_test_delimeter, tests.end_test_delimeter),
        (schemes.begin_mark_scheme_delimeter, schemes.end_mark_scheme_delimeter),
    ]


def _split_rubric(source: str, delimiters: tuple[str, str]) -> tuple[str, str]:
    """A cell's text without its mark scheme, and the mark scheme."""
    begin, end = map(re.escape, delimiters)
    region = re.compile(rf"^.*{begin}.*\n((?:.*\n)*?).*{end}.*", re.MULTILINE)
    return region.sub("", source), dedent("\n".join(region.findall(source))).strip()


def _without_delimiters(source: str, delimiters: tuple[str, str]) -> str:
    lines = [line for line in source.splitlines() if not any(d in line for d in delimiters)]
    return "\n".join(lines).strip()
