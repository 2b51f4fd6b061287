"""The HTML of each view. The page's script only swaps it in."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from nbgrader import api
from sqlalchemy.orm import Session

from course_utils.draws import STUDENT_ID
from course_utils.errors import CourseError
from course_utils.grading.gradebook.records import submissions
from course_utils.grading.gradebook.rubrics import Item, read_items
from course_utils.grading.marking import history
from course_utils.grading.marking.answers import summary
from course_utils.grading.marking.desk import Desk
from course_utils.grading.marking.markers import INSTRUCTOR, assistants
from course_utils.grading.marking.marks import starting_score
from course_utils.grading.marking.question import Marking, Pile, item_version, pile_of
from course_utils.grading.marking.review import read_cases
from course_utils.grading.model.answer_cells import cell_name, cells_for, is_students
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.safe_html import clean_html, figures_in, without_colours
from course_utils.grading.results import pages
from course_utils.grading.results.feedback import prompt_of, show_cell

#: Those beside the answers, each with an address of its own.
PAGES = ("history", "markers", "review")
ITEM_KEYS = "123456789qwerty"
MAX_REUSED, MAX_HISTORY = 30, 300


@dataclass
class Views:
    """For one request. `asked` holds the address: hw, page, q (question), a (answer) and so on."""

    desk: Desk
    db: Session
    marker: str
    assignment: Assignment
    asked: Mapping[str, str]

    def show(self, page: str) -> dict[str, Any]:
        return getattr(self, page if page in (*PAGES, "notebook") else "answer")()

    def answer(self) -> dict[str, Any]:
        marking = self._marking(self.asked.get("q") or self._first_open())
        question = marking.question
        piles, tab = marking.in_order(), self.marker + self.asked.get("tab", "")
        held = self.desk.held_by_others(tab, marking)
        pile = self._choose(marking, piles, held)
        self.desk.hold(tab, marking, pile)
        left, size = marking.left_to_mark(), sum(len(each.rows) for each in piles)
        shared = {"question": question, "left": left, "piles": piles, "size": size}
        if pile is None:
            place = {"q": question.key, "go": "end"}
            return self._render("done", place, held=sum(p.first.is_open for p in held), **shared)
        row = next((r for r in pile.rows if r.submission == self.asked.get("a")), pile.first)
        is_current = marking.is_current(row)
        stamp = digest(pile.version, list(map(item_version, marking.items)), is_current)
        if stamp == self.asked.get("unless"):
            return {}
        run, cells = marking.answers.notebook(row.student, question)
        # The file may have been replaced since the pile was made.
        is_current = is_current and summary(question, run, cells).digest == pile.answer.digest
        answer, beside = cells_for(question, cells)
        changes = history.latest(self.db, 20, submission_id=row.submission, question=question.key)
        comments = Counter(each.mark.comment for each in marking.rows if each.mark.comment)
        return {"stamp": stamp, "version": pile.version} | self._render(
            "answer",
            {"q": question.key, "a": row.submission},
            marking=marking,
            pile=pile,
            row=row,
            who=self._who([each.student for each in pile.rows]),
            is_current=is_current,
            is_held=pile in held,
            answer=answer,
            beside=beside,
            prints_id=any(cell_name(cell) == STUDENT_ID for cell in cells),
            prompt=prompt_of(self.assignment, question),
            items=[item for item in marking.items if not item.removed],
            start=starting_score(question, row),
            comments=[comment for comment, _ in comments.most_common(MAX_REUSED)],
            changes=changes,
            rubrics={question.key: marking.items},
            **shared,
        )

    def notebook(self) -> dict[str, Any]:
        marking = self._marking(self.asked.get("q"))
        row = next((r for r in marking.rows if r.submission == self.asked.get("a")), None)
        if row is None:
            raise CourseError("That work is no longer in the gradebook.")
        cells = marking.answers.notebook(row.student, marking.question)[1]
        if not self.asked.get("names"):
            cells = [cell for cell in cells if cell_name(cell) != STUDENT_ID]
        return self._render("notebook", cells=cells, question=marking.question)

    def history(self) -> dict[str, Any]:
        changes = history.latest(self.db, MAX_HISTORY, assignment=self.assignment.name)
        rubrics = read_items(self.db, self.assignment.name)
        return self._render("history", changes=changes, rubrics=rubrics, most=MAX_HISTORY)

    def markers(self) -> dict[str, Any]:
        return self._render(
            "markers", assistants=assistants(self.db), is_shared=self.desk.is_shared
        )

    def review(self) -> dict[str, Any]:
        cases = read_cases(self.desk.course, self.assignment)
        query = submissions(self.assignment.name).add_columns(api.SubmittedAssignment.id)
        handles: dict[str, str] = dict(self.db.execute(query).all())
        return self._render("review", cases=cases, handles=handles)

    def _marking(self, key: object) -> Marking:
        return self.desk.marking(self.db, self.assignment, key)

    def _choose(self, marking: Marking, piles: list[Pile], held: set[Pile]) -> Pile | None:
        """The answer that was asked for, its neighbour, or the next that nobody is marking."""
        go, here = self.asked.get("go"), pile_of(self.asked.get("a"), piles)
        if go == "end" or not piles:
            return None
        if here and not go:
            return here
        index = piles.index(here) if here else -1
        if go == "previous":
            return piles[max(index, 0) - 1]
        onward = [pile for pile in piles[index + 1 :] + piles[: index + 1] if pile is not here]
        if go == "next":
            return next(iter(onward), here)
        free = next((pile for pile in onward if pile.first.is_open and pile not in held), None)
        if free or any(pile.first.is_open for pile in piles) or (go and marking.question.manual):
            return free
        return next(iter(piles[index + 1 :]), None)

    def _first_open(self) -> str:
        questions = self.assignment.questions
        left = self._marking(questions[0].key).left_to_mark()
        return min(questions, key=lambda each: (not left[each.key], not each.manual)).key

    def _who(self, students: list[str]) -> list[str]:
        if not self.asked.get("names"):
            return []
        people = filter(None, (self.db.get(api.Student, student) for student in students))
        return [" ".join(filter(None, [p.first_name, p.last_name, f"({p.id})"])) for p in people]

    def _render(self, name: str, place: dict | None = None, **values: Any) -> dict[str, Any]:
        """`place` is the address of what is shown, if its name does not tell."""
        hw, place = self.assignment.name, {"page": name} if name in PAGES else place or {}
        template = _templates().get_template(f"{name}.html")
        html = template.render(
            assignment=self.assignment,
            titles={each.key: each.title for each in self.assignment.questions},
            others=[each for each in self.desk.names if each != hw],
            marker=self.marker,
            is_instructor=self.marker == INSTRUCTOR,
            page=place.get("page", ""),
            names=bool(self.asked.get("names")),
            link=lambda **where: "?" + urlencode({"hw": hw, **where}),
            **values,
        )
        return {"html": html, "place": {"hw": hw, **place}}


@cache
def _templates() -> Environment:
    views = pages.environment().overlay(loader=PackageLoader(__package__), cache_size=50)
    views.globals = views.globals | {
        "ITEM_KEYS": ITEM_KEYS,
        "as_mark": history.as_mark,
        "cell_name": cell_name,
        "clock": lambda time: f"{datetime.fromtimestamp(time):%d %b %H:%M:%S}",
        "is_students": is_students,
        "item_version": item_version,
        "show_cell": show_cell,
        "show_output": _show_output,
        "words_of": _words_of,
    }
    views.tests = views.tests | {"figure": lambda output: "image/png" in output.get("data", {})}
    return views


def _show_output(output: Mapping[str, Any]) -> Markup:
    data = output.get("data", {})
    for url in figures_in(output).values():
        return Markup('<img alt="A figure that the cell drew" src="{}">').format(url)
    if "text/html" in data:
        return _cleaned(data["text/html"])
    said = output.get("text") or data.get("text/plain", "")
    if output["output_type"] == "error":
        said = f"{output['ename']}: {output['evalue']}"
    return Markup("<pre>{}</pre>").format(without_colours(said))


@lru_cache(16)
def _cleaned(markup: str) -> Markup:
    return Markup(clean_html(markup))


def _words_of(ticked: tuple[int, ...], items: list[Item]) -> str:
    """Ticked items by their place in the rubric."""
    places = [
        str(n) for n, i in enumerate((i for i in items if not i.removed), 1) if i.id in ticked
    ]
    return f"item{'s' * (len(places) > 1)} {', '.join(places)}" if places else "no item"
