"""The landing page's schedule, worked out from the notebooks."""

import re
from dataclasses import dataclass

from course_utils.publish.contents import Contents, ReleasedAssignment
from course_utils.publish.notebooks import Notebook
from course_utils.publish.site.markup import MARKDOWN, Relink, markdown_html, plain_text


@dataclass(frozen=True)
class ScheduleLine:
    """A row of the schedule. `summary` is HTML."""

    item: Notebook | ReleasedAssignment
    badge: str
    title: str
    summary: str
    lab: Notebook | None = None

    @property
    def is_lecture(self) -> bool:
        return isinstance(self.item, Notebook)


def schedule(contents: Contents, relink: Relink) -> list[ScheduleLine]:
    """Lectures in order, and each assignment after the last lecture that it says to reread."""
    placed = []
    for number, lecture in enumerate(contents.lectures, 1):
        title = plain_text(lecture.title)
        own = re.fullmatch(r"Lecture (\d+)\W+(.+)", title)
        badge, title = own.groups() if own else (str(number), title)
        question = _opening_paragraph(lecture, relink)
        placed.append(
            (number, ScheduleLine(lecture, badge, title, question, contents.lab_of(lecture)))
        )
    for assignment in contents.assignments:
        after = assignment.lectures_before(contents.lectures)
        graded = (c for c in assignment.cells if c.grading.get("grade") or c.grading.get("task"))
        points = sum(float(cell.grading.get("points") or 0) for cell in graded)
        summary = f"<p>{points:g} points</p>"
        placed.append((after, ScheduleLine(assignment, "", plain_text(assignment.title), summary)))
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def _opening_paragraph(lecture: Notebook, relink: Relink) -> str:
    for cell in lecture.cells[:1]:
        tokens = MARKDOWN.parse(cell.source) if cell.kind == "markdown" else []
        for token, inline in zip(tokens, tokens[1:], strict=False):
            if token.type == "paragraph_open":
                return markdown_html(inline.content, cell, relink)
    return ""
