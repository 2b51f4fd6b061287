"""What a student gets back: their own cells, and a verdict on each question.

Until the assignment is closed it holds nothing that the graded run printed or raised, as any of
that may quote a hidden test.
"""

import json
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_utils.files import write_atomically
from course_utils.grading.gradebook.autograded import copy_exchange_files, has_stamp, start_of
from course_utils.grading.gradebook.due_dates import Disclosure
from course_utils.grading.gradebook.rubrics import ItemResult
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.course import Course
from course_utils.grading.model.findings import Finding, Outcome
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.questions import HEADING, Question
from course_utils.grading.model.safe_html import clean_html, render_markdown
from course_utils.grading.repair.slots import Role, slots_of
from course_utils.grading.results.pages import environment, markdown, points, render
from course_utils.grading.results.table import GradeRow, QuestionResult, Status
from course_utils.grading.scoring.explaining import NOT_PASSED, WRONG_ANSWERS

MAX_HIGHLIGHTED = 20_000
UNEXPLAINED = {NOT_PASSED, WRONG_ANSWERS["not the right value"]}
LABELS = {
    Outcome.PASSED: "Right",
    Outcome.PARTIAL: "Partly right",
    Outcome.NOT_ATTEMPTED: "Not attempted",
    Outcome.MISTAKE: "A common mistake",
    Outcome.WRONG: "Not right",
    Outcome.ERROR: "Error",
    Outcome.STOPPED: "Stopped",
    Outcome.UNMARKED: "Not marked yet",
    Outcome.MARKED: "Marked",
}


@dataclass(frozen=True)
class Section:
    result: QuestionResult
    title: str
    prompt: Markup
    cells: list[dict[str, Any]]  # The student's, from the autograded notebook.
    is_closed: bool
    model_answer: list[dict[str, Any]]

    @property
    def label(self) -> str:
        return LABELS[self.result.outcome]

    @property
    def tone(self) -> str:
        score = self.result.score
        if score is None:
            return "open"
        return "good" if score >= self.result.question.points else "warn" if score else "bad"

    @property
    def findings(self) -> list[Finding]:
        """Each mistake is explained once, and a finding that stands alone needs no heading."""
        result, shown, seen = self.result, [], set[tuple[str, str]]()
        for each in result.findings or [Finding(result.outcome, result.message)]:
            key = each.message, each.line
            if key in seen or (seen and each.message in UNEXPLAINED):
                words = "As above." if key in seen else "Mend the above first: it may be the cause."
                shown += [replace(each, message=words, line="")] if each.points else []
            elif each.message or each.part:
                shown.append(each)
                seen |= {key} if each.message else set()
        return [replace(shown[0], part="")] if len(shown) == 1 else shown

    @property
    def hint(self) -> str:
        """Named parts say by themselves which case failed."""
        return "" if any(each.points for each in self.result.findings) else self.result.hint

    @property
    def reread(self) -> str:
        """The sections that explain the student's own mistakes, or else the question's."""
        question = self.result.question
        if self.tone not in ("warn", "bad"):
            return ""
        own = [each.reread for each in self.result.findings if each.reread]
        return "; ".join(
            f"{replace(question, reread=where).reread_label} (in {where.partition('#')[0]}.ipynb)"
            for where in dict.fromkeys(own or [question.reread])
            if where
        )

    @property
    def figures(self) -> list[str]:
        return [url for cell in self.cells for url in cell["metadata"].get("figures", [])]

    def evidence(self, finding: Finding) -> list[tuple[str, str]]:
        """What gives a hidden test away, so nothing until the assignment is closed."""
        told = any(finding.said.endswith(f.message) for f in self.result.findings if f.message)
        rows = [("The test ran", finding.call), ("It expected", finding.expected)]
        rows.append(("The message", "" if told else finding.said))
        return [(label, text) for label, text in rows if text and self.is_closed]


def feedback_path(course: Course, assignment: Assignment, student: str) -> Path:
    folder = course.folder("feedback", student, assignment.name)
    return folder / f"{assignment.masters[0].name}.html"


def update_feedback(course: Course, assignment: Assignment, row: GradeRow) -> None:
    """Write the page if it has changed, or remove it if its scores no longer hold.

    nbgrader's exchange wants a file for each notebook, so the one page is saved under each name.
    """
    folder = course.folder("feedback", row.student, assignment.name)
    paths = [folder / f"{master.name}.html" for master in assignment.masters]
    # nbgrader's own page shows the hidden tests, so it goes too once the work has been examined.
    examined = not row.waiting and row.status is not Status.MISSING
    for path in folder.glob("*.html"):
        if row.results and path in paths:
            continue
        if (examined and path in paths) or b"<!-- course feedback" in start_of(path):
            path.unlink()
    if not row.results:
        return
    stamp = _stamp(row).encode()
    if all(stamp in start_of(path) for path in paths) or not _is_kept(course, assignment, row):
        return
    page = feedback_page(course, assignment, row)
    folder.mkdir(parents=True, exist_ok=True)
    copy_exchange_files(course.folder("submitted", row.author, assignment.name), folder)
    for path in paths:
        write_atomically(path, page)


def prepare_feedback(assignment: Assignment) -> None:
    """Do what every page needs, when there is time to spare."""
    for template in environment().list_templates():
        environment().get_template(template)
    for question in assignment.questions:
        prompt_of(assignment, question)
    _highlighted("\n")


def feedback_page(course: Course, assignment: Assignment, row: GradeRow) -> str:
    return render(
        "feedback.html",
        title=assignment.name,
        row=row,
        sections=sections_of(course, assignment, row),
        stamp=_stamp(row),
        show=show_cell,
        item_verdict=item_verdict,
        code_style=code_style(),
    )


def item_verdict(item: ItemResult) -> str:
    verdict = "Lost" if item.points < 0 else "Earned" if item.ticked else "Missed"
    return f"{verdict} {points(abs(item.points))}" if item.points else "Note"


def sections_of(course: Course, assignment: Assignment, row: GradeRow) -> list[Section]:
    folder = course.folder("autograded", row.author, assignment.name)
    cells: dict[str, list[dict[str, Any]]] = {}
    for master in assignment.masters if _is_kept(course, assignment, row) else []:
        for cell in json.loads((folder / f"{master.name}.ipynb").read_bytes())["cells"]:
            if "answers" in cell["metadata"] and cell["source"].strip():
                cells.setdefault(f"{master.name}/{cell['metadata']['answers']}", []).append(cell)
    has_solutions = row.disclosure is Disclosure.SOLUTIONS
    return [
        Section(
            result,
            _titles(assignment)[result.question.key],
            prompt_of(assignment, result.question),
            cells.get(result.question.key, []),
            row.disclosure >= Disclosure.TESTS,
            _model_answer(assignment, result.question) if has_solutions else [],
        )
        for result in row.results
    ]


@lru_cache(8)
def _titles(assignment: Assignment) -> dict[str, str]:
    """Without the cell ids that tell questions apart for a marker, as students never saw them."""
    headings = {
        each.key: "" if each.title == each.name else each.title.removesuffix(f" ({each.name})")
        for each in assignment.questions
    }
    titles = {}
    for number, (key, heading) in enumerate(headings.items(), start=1):
        alike = [other for other in headings if headings[other] == heading]
        part = f", part {alike.index(key) + 1}" if len(alike) > 1 else ""
        titles[key] = heading + part if heading else f"Question {number}"
    return titles


def _model_answer(assignment: Assignment, question: Question) -> list[dict[str, Any]]:
    """Under the first question about its cells. It never holds the mark scheme."""
    master = assignment.master_of(question)
    first = next(each for each in master.questions if each.answers == question.answers)
    if first != question or not question.model_answer:
        return []
    kinds = [c.cell_type for c in master.solved.cells if grade_id(c) in question.answers]
    return [{"cell_type": kinds[-1], "source": question.model_answer, "metadata": {}}]


def _is_kept(course: Course, assignment: Assignment, row: GradeRow) -> bool:
    folder = course.folder("autograded", row.author, assignment.name)
    return has_stamp(folder, assignment, row.stamp)


@lru_cache(256)
def prompt_of(assignment: Assignment, question: Question) -> Markup:
    """The question as it was released, from its heading on."""
    master = assignment.master_of(question)
    slots = [s for s in slots_of(master) if s.question == question.name and s.role is Role.TEXT]
    last = max(s.index for s in slots_of(master) if s.grade_id == question.name)
    text = "\n\n".join(slot.text for slot in slots if slot.index <= last)
    titles = (h for h in HEADING.finditer(text) if h[1][:8] == question.title[:8])
    return markdown(text[max((title.end() for title in titles), default=0) :].strip())


def show_cell(cell: dict[str, Any]) -> Markup:
    source = cell["source"]
    if cell["cell_type"] != "code":
        html = clean_html(source) if "typed" in cell["metadata"] else render_markdown(source)
        return Markup(f'<div class="written">{html}</div>')
    lines = (_highlighted(line[0]) for line in _LINE.finditer(source.strip("\n") + "\n"))
    code = "".join(lines) if len(source) < MAX_HIGHLIGHTED else escape(source)
    return Markup(f'<pre class="code">{code}</pre>')


_FORMATTER = HtmlFormatter(nowrap=True, style="xcode")
#: A line of code, with the rest of any string that runs on from it. Most recur across a class.
_LINE = re.compile(r"""(?:("{3}|'{3})(?s:.*?)(?:\1|$)|\\\n|.)*\n""")


@lru_cache(4096)
def _highlighted(line: str) -> str:
    return highlight(line, PythonLexer(stripnl=False), _FORMATTER)


@cache
def code_style() -> Markup:
    return Markup("\n".join(_FORMATTER.get_token_style_defs(".code")))


def _stamp(row: GradeRow) -> str:
    results = [(r.score, r.message, r.hint, r.comment, r.question.reread) for r in row.results]
    totals = row.name, row.group, row.status, row.score, row.late_penalty, row.disclosure
    items = [(i.words, i.points, i.ticked) for r in row.results for i in r.items]
    return digest(row.stamp, totals, row.repairs, results, items, _design())


@cache
def _design() -> str:
    templates = sorted(Path(__file__).parent.glob("templates/*"))
    return digest([path.read_text("utf-8") for path in templates])
