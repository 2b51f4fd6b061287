"""Feedback as Markdown, for where the page cannot go: a notebook, or Gradescope."""

import json
import re
from textwrap import indent
from typing import Any

from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.course import Course
from course_utils.grading.model.findings import Finding
from course_utils.grading.model.safe_html import PICTURE
from course_utils.grading.repair.rebuilding import SHOWS_A_PICTURE
from course_utils.grading.results.feedback import Section, item_verdict, sections_of
from course_utils.grading.results.pages import points
from course_utils.grading.results.table import GradeRow


def feedback_notebook(course: Course, assignment: Assignment, row: GradeRow) -> str:
    """The same feedback as a notebook, for an LMS that takes back only what it was given."""
    total = f"{points(row.score)} / {points(row.max_score)}"
    lines = [f"# Feedback on {assignment.name}"]
    lines.append(f"**Score: {total}**" if row.score is not None else "The score is not final yet.")
    if row.late_penalty:
        lines.append(f"That is after a late penalty of {points(row.late_penalty)}.")
    parts = [("markdown", "\n\n".join(lines))]
    for section in sections_of(course, assignment, row):
        result, question = section.result, section.result.question
        lines = [
            f"## {section.title}",
            f"**{section.label}: {points(result.score) or '?'} / {points(question.points)}**",
            explanation(section),
        ]
        parts.append(("markdown", "\n\n".join(filter(None, lines))))
        parts += [(cell["cell_type"], _with_pictures(cell)) for cell in section.cells]
        parts += [("markdown", f"![Your plot]({url})") for url in section.figures]
        if section.model_answer:
            parts.append(("markdown", "**A model answer**"))
            parts += [(cell["cell_type"], cell["source"]) for cell in section.model_answer]
    cells: list[dict[str, Any]] = [
        {"cell_type": kind, "id": f"feedback-{number}", "metadata": {}, "source": source}
        | ({"outputs": [], "execution_count": None} if kind == "code" else {})
        for number, (kind, source) in enumerate(parts)
    ]
    ours = assignment.masters[0].released.metadata
    metadata = {key: ours[key] for key in ("kernelspec",) if key in ours}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1)


def _with_pictures(cell: dict[str, Any]) -> str:
    """The text as it was typed, holding the pictures that the page shows: no file goes with it."""
    if (typed := cell["metadata"].get("typed")) is None:
        return cell["source"]
    tags = re.findall(r"<img\b[^<>]*>", cell["source"])
    urls = [found[0] if (found := PICTURE.search(tag)) else "" for tag in tags]
    if len(urls) != len(SHOWS_A_PICTURE.findall(typed)):  # Then their places are not known.
        below = (f"![Your picture]({url})" for url in urls if url and url not in typed)
        return "\n\n".join([typed, *below])

    def embedded(mention: re.Match[str]) -> str:
        if not (url := urls.pop(0)):
            return mention[0]
        label = mention[0].partition("](")[0]
        return f"{label}]({url})" if label.startswith("!") else f'<img src="{url}">'

    return SHOWS_A_PICTURE.sub(embedded, typed)


def explanation(section: Section) -> str:
    """Why a question scored as it did, in Markdown."""
    result = section.result
    lines = [
        *(line for finding in section.findings for line in _as_markdown(finding, section)),
        section.hint,
        *(f"- {item_verdict(item)}: {item.words}" for item in result.items),
        result.comment and f"**From your marker:** {result.comment}",
        section.reread and f"**Reread** {section.reread}",
    ]
    return "\n\n".join(filter(None, lines))


def _as_markdown(finding: Finding, section: Section) -> list[str]:
    earned = f": {points(finding.earned)} of {points(finding.points)}" if finding.points else ""
    quoted = [("At this line of yours", finding.line), *section.evidence(finding)]
    return [
        finding.part and f"**{'Passed' if finding.passed else 'Failed'} · {finding.part}{earned}**",
        finding.message,
        finding.varies and f"What the hidden case varied: {finding.varies}",
        *(f"{label}:\n\n{indent(text, '    ')}" for label, text in quoted if text),
    ]
