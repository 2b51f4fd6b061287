"""The class report: what a class did on one assignment, as one offline page."""

import os
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from math import ceil
from pathlib import Path
from urllib.parse import quote

from docutils.nodes import make_id

from course_utils.errors import command_line
from course_utils.files import write_atomically
from course_utils.grading.model.assignment import Assignment, Question
from course_utils.grading.model.course import Course
from course_utils.grading.model.findings import Outcome
from course_utils.grading.results.feedback import feedback_path
from course_utils.grading.results.pages import render
from course_utils.grading.results.table import GradeRow, QuestionResult

#: How an answer turned out, in the order drawn.
ANSWER_KINDS = {
    "full": "Full marks",
    "part": "Part marks",
    "named": "Named mistake",
    "wrong": "Wrong otherwise",
    "blank": "Not attempted",
    "unmarked": "Not marked yet",
}
STATES = ("graded", "waiting", "needs_marking", "needs_review", "unreadable", "missing")
MOST_BINS = 12


@dataclass(frozen=True)
class CommonMistake:
    message: str
    question: Question
    students: list[str]
    #: "told" for a test's message; "missed" or "deducted" for a rubric item.
    kind: str = "told"
    #: The lecture section, where the mistake names another than its question.
    own_reread: str = ""

    @property
    def taught_in(self) -> Question:
        return replace(self.question, reread=self.own_reread or self.question.reread)


class QuestionSummary:
    """How one question went, from each student's result."""

    def __init__(self, question: Question, results: dict[str, QuestionResult]) -> None:
        self.question = question
        kinds = {student: kind_of(result) for student, result in results.items()}
        self.kinds = Counter(kinds.values())
        self.lost_by = {who for who, kind in kinds.items() if kind not in ("full", "unmarked")}
        scores = [min(r.score, question.points) for r in results.values() if r.score is not None]
        # Blank answers are scored first, so the first few scores say nothing about the class.
        if len(scores) < len(results) / 2:
            scores = []
        possible = question.points * len(scores)
        #: The share of its points that those with a score earned; None until half have one.
        self.earned = sum(scores) / possible if possible else None
        self.points_lost = possible - sum(scores)
        made_by = defaultdict(list)
        for student, result in results.items():
            if kinds[student] == "named":
                rereads = (f.reread for f in result.findings if f.message == result.mistake)
                made_by[result.mistake, "told", next(rereads, "")].append(student)
            for item in result.items:
                if item.is_mistake:
                    made_by[item.words, "deducted" if item.ticked else "missed", ""].append(student)
        self.mistakes = commonest(
            CommonMistake(text, question, who, *more) for (text, *more), who in made_by.items()
        )


class Topic:
    """A lecture section, or in a course that names none a question, and how it went."""

    def __init__(self, label: str, questions: list[QuestionSummary]) -> None:
        self.label, self.questions = label, questions
        self.points_lost = sum(question.points_lost for question in questions)
        self.students = len({*question.lost_by for question in questions})  # Who lost points on it.
        self.mistakes = commonest([*question.mistakes for question in questions])


@dataclass(frozen=True)
class Distribution:
    #: Whether these are whole scores. Until all is marked, they are the autograded part.
    is_whole: bool
    maximum: float
    scores: list[float]

    @property
    def quartiles(self) -> list[float]:
        if len(self.scores) == 1:
            return self.scores * 3
        return statistics.quantiles(self.scores, method="inclusive")

    @property
    def bins(self) -> list[tuple[float, float, int]]:
        """Start, end and count. The last bin includes the maximum, and any extra credit."""
        top = self.maximum or 1
        width = next(
            w * 10**e for e in range(9) for w in (1, 2, 2.5, 5) if top / (w * 10**e) <= MOST_BINS
        )
        last = ceil(top / width) - 1
        counts = Counter(min(int(score // width), last) for score in self.scores)
        return [(i * width, (i + 1) * width, counts[i]) for i in range(last + 1)]


def by_state(rows: list[GradeRow]) -> dict[str, list[GradeRow]]:
    groups = {state: [row for row in rows if row.state == state] for state in STATES}
    return {state: group for state, group in groups.items() if group}


def distribution(assignment: Assignment, rows: list[GradeRow]) -> Distribution:
    """Scores before any late penalty, since the report is about what was learned."""
    scored = [row.results for row in rows if row.results]
    automatic = sum(question.points for question in assignment.questions if not question.manual)
    whole = [results for results in scored if all(r.score is not None for r in results)]
    if len(whole) == len(scored) or not automatic:
        totals = [sum(result.score or 0 for result in results) for results in whole]
        return Distribution(True, assignment.max_score, totals)
    parts = [sum(r.score or 0 for r in results if not r.question.manual) for results in scored]
    return Distribution(False, automatic, parts)


def kind_of(result: QuestionResult) -> str:
    if result.score is None:
        return "unmarked"
    if result.score >= result.question.points and (result.question.points or not result.mistake):
        return "full"
    if result.mistake:
        return "named"
    if result.outcome is Outcome.NOT_ATTEMPTED:
        return "blank"
    return "part" if result.score else "wrong"


def question_summaries(assignment: Assignment, rows: list[GradeRow]) -> list[QuestionSummary]:
    scored = [row for row in rows if row.results]
    return [
        QuestionSummary(question, {row.student: row.results[number] for row in scored})
        for number, question in enumerate(assignment.questions)
    ]


def commonest(mistakes: Iterable[CommonMistake]) -> list[CommonMistake]:
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))


def topics(questions: list[QuestionSummary]) -> list[Topic]:
    """The sections on which points were lost, the costliest first."""
    grouped = defaultdict(list)
    for summary in questions:
        if summary.points_lost > 0:
            grouped[summary.question.reread_label or summary.question.title].append(summary)
    found = [Topic(label, group) for label, group in grouped.items()]
    return sorted(found, key=lambda topic: (-topic.points_lost, -topic.students))


def report_path(course: Course, assignment: str) -> Path:
    return course.table_path(assignment).with_name(f"{assignment}-report.html")


class Links:
    """Relative, so that the course's folder may move; "" where there is nothing to open."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.course, self.assignment = course, assignment
        self._start = report_path(course, assignment.name).parent
        self._page = cache(lambda student: self._to(feedback_path(course, assignment, student)))

    def lecture(self, reread: str) -> str:
        """The section on the built site, or else in the notebook."""
        name, _, section = reread.partition("#")
        for path, anchor in [
            (f"build/site/lectures/{name}.html", make_id(section)),
            (f"notebooks/{name}.ipynb", section.replace(" ", "-")),
        ]:
            if link := self._to(self.course.root / path):
                return f"{link}#{quote(anchor)}"
        return ""

    def work(self, row: GradeRow, question: Question | None = None) -> str:
        """The student's answers on their feedback page, or else their files."""
        if not row.results:
            return self.files(row)
        if (link := self._page(row.student)) and question:
            link += f"#question-{self.assignment.questions.index(question) + 1}"
        return link

    def files(self, row: GradeRow) -> str:
        return self._to(self.course.folder("submitted", row.author, self.assignment.name))

    def _to(self, path: Path) -> str:
        link = Path(os.path.relpath(path, self._start)).as_posix()
        return quote(os.fsencode(link)) if path.exists() else ""


def write_report(course: Course, assignment: Assignment, rows: list[GradeRow]) -> None:
    questions = question_summaries(assignment, rows)
    page = render(
        "report.html",
        assignment=assignment,
        rows=rows,
        by_state=by_state(rows),
        scored=sum(bool(row.results) for row in rows),
        distribution=distribution(assignment, rows),
        questions=questions,
        topics=topics(questions),
        mistakes=commonest([m for question in questions for m in question.mistakes]),
        kinds=ANSWER_KINDS,
        row_of={row.student: row for row in rows},
        links=Links(course, assignment),
        command=command_line,
    )
    write_atomically(report_path(course, assignment.name), page)
