"""What the check before handing in finds in a notebook's cells, and how it is shown."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from html import escape
from textwrap import shorten

from nbformat import NotebookNode

PASSES, WRITTEN = "✓ Passes the visible tests", "✓ Written"
FAILS, BLANK, DAMAGED = "✗ Fails", "○ Blank", "! Damaged"
_HEADING = re.compile(r"^## Question (\d+): *(.*)", re.MULTILINE)
_REPAIR = "Copy your answers into a fresh copy of the assignment."


@dataclass
class Report:
    """A verdict, a row (question, state, detail) for each question, and notes."""

    verdict: str
    rows: list[tuple[str, str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)

    def text(self) -> str:
        rows = [f"{question}: {state}. {detail}".strip() for question, state, detail in self.rows]
        return "\n".join([self.verdict, *rows, *self.problems, *self.reminders])

    def html(self) -> str:
        # States are words, and colours are the theme's, so this reads aloud and in dark mode.
        left = 'style="text-align:left;vertical-align:top'
        head = "".join(f'<th scope="col" {left}">{x}</th>' for x in ("Question", "State", "Note"))
        body = "".join(
            f'<tr><th scope="row" {left};font-weight:normal">{escape(question)}</th>'
            f'<td {left};white-space:nowrap;font-weight:{"normal" if "✓" in state else "bold"}">'
            f'{state}</td><td {left}">{escape(detail)}</td></tr>'
            for question, state, detail in self.rows
        )
        table = (
            '<table style="font-size:inherit;margin-left:0;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.problems + self.reminders)
        return (
            f'<p role="status"><strong>{escape(self.verdict)}</strong></p>'
            f"{table if body else ''}{f'<ul>{notes}</ul>' if notes else ''}"
        )


def examine(cells: list[NotebookNode], errors: list[str | None]) -> Report:
    """Judge each question from its cells and the error, if any, that each cell ended in."""
    titles = dict(_HEADING.findall("\n".join(c.source for c in cells if c.cell_type != "code")))
    owners = [_question(cell) for cell in cells]
    last = max([*map(int, titles), *owners], default=0)
    rows = []
    for number in range(1, last + 1):
        own = [(c, e) for c, e, owner in zip(cells, errors, owners, strict=True) if owner == number]
        title = f"{number}. {titles.get(str(number), '(its heading is missing)')}"
        rows.append((title, *_judge(own)))

    problems = []
    for cell, error, owner in zip(cells, errors, owners, strict=True):
        start = shorten(cell.source[:200], 50, placeholder="…")
        if not owner and _is_altered(cell):
            problems.append(f"The given cell that starts “{start}” has been changed. {_REPAIR}")
        elif not owner and error and not error.startswith("Not run"):
            problems.append(f"The cell that starts “{start}” stops with {_brief(error)}")

    states = Counter(state for _, state, _ in rows)
    done = states[PASSES] + states[WRITTEN]
    if not rows:
        return Report(f"No questions are left in this notebook. {_REPAIR}")
    if done == len(rows):
        ending = "but see the notes below" if problems else "and no cell is damaged"
        return Report(
            f"All {done} questions are answered and none fails, {ending}.", rows, problems
        )
    counts = [f"{states[s]} {word}" for s, word in _WORDS.items() if states[s]]
    return Report(
        f"{done} of {len(rows)} questions are ready: {', '.join(counts)}.", rows, problems
    )


_WORDS = {FAILS: "failing", BLANK: "blank", DAMAGED: "damaged"}


def _judge(own: list[tuple[NotebookNode, str | None]]) -> tuple[str, str]:
    if damage := _damage([cell for cell, _ in own]):
        return DAMAGED, damage
    (answer, answer_error), *tests = own
    if not answer.source.replace("YOUR ANSWER HERE", "").strip():
        return BLANK, ""
    if not tests:
        return WRITTEN, ""
    error = next((error for _, error in tests if error), None)
    if error is None:
        return (
            PASSES,
            f"But its answer cell stops with {_brief(answer_error)}" if answer_error else "",
        )
    if answer_error and not answer_error.startswith("NotImplementedError"):
        return FAILS, _brief(answer_error)
    if not error.startswith("NotAttempted"):
        return FAILS, _brief(error)
    return BLANK, _brief(error.removeprefix("NotAttempted: "))


def _damage(cells: list[NotebookNode]) -> str | None:
    answers = [cell for cell in cells if _tags(cell).get("solution")]
    if len({_tags(cell)["grade_id"] for cell in cells}) < len(cells):
        return "Its answer or test cell appears twice. Keep one, with your final answer in it."
    if not answers:
        return f"Its answer cell is missing. {_REPAIR}"
    kind = "markdown" if _tags(answers[0]).get("grade") else "code"
    if answers[0].cell_type != _tags(answers[0]).get("cell_type", kind):
        return f"Its answer cell has changed type. Make it a {kind} cell again."
    if len(cells) == 1 and not _tags(answers[0]).get("grade"):
        return f"Its test cell is missing. {_REPAIR}"
    if cells[0] is not answers[0]:
        return "Its answer cell is below its test. Move it back up."
    if any(map(_is_altered, cells)):
        return f"Its test cell has been changed. {_REPAIR}"
    return None


def _tags(cell: NotebookNode) -> dict:
    return cell.get("metadata", {}).get("nbgrader", {})


def _question(cell: NotebookNode) -> int:
    """3 for the answer and the tests of question 3, and 0 for a cell of no question."""
    tags = _tags(cell)
    found = re.match(r"q(\d{1,3})(_|$)", tags.get("grade_id", ""))
    return int(found[1]) if found and (tags.get("grade") or tags.get("solution")) else 0


def _is_altered(cell: NotebookNode) -> bool:
    """Whether a locked cell no longer has the checksum that nbgrader gave it on release."""
    tags = _tags(cell)
    if tags.get("solution") or "checksum" not in tags:
        return False
    grade = tags.get("grade", False)
    parts = [cell.source, cell.cell_type, grade, False, True, tags.get("grade_id")]
    parts += [float(tags.get("points", 0))] if grade else []
    digest = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return digest.hexdigest() != tags["checksum"]


def _brief(error: str) -> str:
    return shorten(error[:1000], 200, placeholder="…").rstrip(":")
