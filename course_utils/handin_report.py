"""What the check before handing in finds in a notebook's cells, and how it is shown."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from html import escape
from textwrap import shorten

from traitlets import Bunch

PASSES, WRITTEN = "✓ Passes the visible tests", "✓ Written"
FAILS, BLANK, DAMAGED = "✗ Fails", "○ Blank", "! Damaged"
UNSEEN = "? Not checked"
_HEADING = re.compile(r"^## Question (\d+): *(.*)", re.MULTILINE)
_DEFINED = re.compile(r"^(?:def +(\w+)|(\w+) *=(?!=))", re.MULTILINE)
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


def examine(cells: list[Bunch], errors: list[str | None]) -> Report:
    """Judge each question from its cells and the error, if any, that each cell ended in."""
    titles = dict(_HEADING.findall("\n".join(c.source for c in cells if c.cell_type != "code")))
    owners = [_question(cell) for cell in cells]
    last = max([*map(int, titles), *owners], default=0)
    added, rows = _added_cells(cells), []
    for number in range(1, last + 1):
        own = [(c, e) for c, e, owner in zip(cells, errors, owners, strict=True) if owner == number]
        title = f"{number}. {titles.get(str(number), '(its heading is missing)')}"
        rows.append((title, *_state_of(own, added.get(number, []))))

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


def examine_tests(failures: dict[int, str | None]) -> Report:
    """Without the notebook: judge the questions whose tests ran, from each one's error or None."""
    if not failures:
        return Report("No test has been run yet. Run every cell, and then this one again.")
    rows = [
        (str(n), *_state_of_code([], [], [], failures[n]))
        if n in failures
        else (str(n), UNSEEN, "Its answer is written, or its test has not been run.")
        for n in range(1, max(failures) + 1)
    ]
    passing = sum(state == PASSES for _, state, _ in rows)
    return Report(
        f"{passing} of the {len(failures)} questions whose tests you have run pass. "
        f"Nothing after question {max(failures)} was checked.",
        rows,
    )


def _added_cells(cells: list[Bunch]) -> dict[int, list[Bunch]]:
    """The cells that the student has added under each question."""
    added: dict[int, list[Bunch]] = {}
    number = 0
    for cell in cells:
        if cell.cell_type != "code" and (heading := _HEADING.search(cell.source)):
            number = int(heading[1])
        elif not _tags(cell):
            added.setdefault(number, []).append(cell)
        elif cell.source.startswith("## ") and not _question(cell):
            number = 0
    return added


def _state_of(own: list[tuple[Bunch, str | None]], added: list[Bunch]) -> tuple[str, str]:
    if damage := _damage([cell for cell, _ in own]):
        return DAMAGED, damage
    # A cell that was split or pasted cannot be deleted, so the grader takes all parts as one.
    answers = [cell for cell, _ in own if _tags(cell).get("solution")]
    if len(answers) == len(own):
        return _state_of_words(answers, added)
    errors = [(_tags(cell).get("solution"), error) for cell, error in own if error]
    stops = [error for is_answer, error in errors if is_answer]
    failure = next((error for is_answer, error in errors if not is_answer), None)
    state, note = _state_of_code(answers, added, stops, failure)
    if sum(bool(cell.source.strip()) for cell in answers) > 1:
        note += " It is in several cells, which all run. If one is a spare copy, empty it."
    return state, note.strip()


def _state_of_words(answers: list[Bunch], added: list[Bunch]) -> tuple[str, str]:
    def has_words(cell: Bunch) -> bool:
        return bool(re.search(r"[^\W_]", re.sub(r"(?i)your answer here", "", cell.source)))

    if any(map(has_words, answers)):
        return WRITTEN, ""
    if any(has_words(cell) for cell in added if cell.cell_type != "code"):
        return WRITTEN, "In a cell that you added. If that is only a note, write the answer too."
    return BLANK, ""


def _state_of_code(
    answers: list[Bunch], added: list[Bunch], stops: list[str], failure: str | None
) -> tuple[str, str]:
    """`stops` are the errors of the answer's cells, and `failure` is that of its first test."""
    if failure is None:
        return PASSES, f"But its answer cell stops with {_brief(stops[0])}" if stops else ""
    faults = [error for error in stops if not error.startswith("NotImplementedError")]
    if faults or not failure.startswith("NotAttempted"):
        return FAILS, _brief([*faults, failure][0])
    if missing := re.search(r"`(\w+)` has no value", failure):
        typed = [c for c in (*filter(_is_edited, answers), *added) if c.cell_type == "code"]
        defined = [a or b for cell in typed for a, b in _DEFINED.findall(cell.source)]
        spellings = {name.lower(): name for name in defined if name != missing[1]}
        for near in get_close_matches(missing[1].lower(), spellings, 1, cutoff=0.7):
            return (
                FAILS,
                f"The question asks for `{missing[1]}`, but you wrote `{spellings[near]}`.",
            )
        code = "\n".join(cell.source for cell in answers)
        if re.search(r"(?m)^\s*[^#\s]", code) and "NotImplementedError" not in code:
            return FAILS, f"Your code gives no value to `{missing[1]}`, which the test looks for."
    return BLANK, _brief(failure.removeprefix("NotAttempted: "))


def _damage(cells: list[Bunch]) -> str | None:
    answers = [cell for cell in cells if _tags(cell).get("solution")]
    if not answers:
        return f"Its answer cell is missing. {_REPAIR}"
    kind = "markdown" if _tags(answers[0]).get("grade") else "code"
    kind = _tags(answers[0]).get("cell_type", kind)
    if all(cell.cell_type != kind for cell in answers):
        return f"Its answer cell has changed type. Make it a {kind} cell again."
    if len(cells) == len(answers) and not _tags(answers[0]).get("grade"):
        return f"Its test cell is missing. {_REPAIR}"
    if any(_tags(cell).get("solution") and cell.source.strip() for cell in cells[len(answers) :]):
        return "Its answer cell is below its test. Move it back up."
    if any(map(_is_altered, cells)):
        return f"Its test cell has been changed. {_REPAIR}"
    return None


def _tags(cell: Bunch) -> dict:
    return cell.get("metadata", {}).get("nbgrader", {})


def _question(cell: Bunch) -> int:
    """3 for the answer and the tests of question 3, and 0 for a cell of no question."""
    tags = _tags(cell)
    found = re.match(r"q(\d{1,3})(_|$)", tags.get("grade_id", ""))
    return int(found[1]) if found and (tags.get("grade") or tags.get("solution")) else 0


def _is_altered(cell: Bunch) -> bool:
    """Whether a cell that is no answer has been edited."""
    return not _tags(cell).get("solution") and _is_edited(cell)


def _is_edited(cell: Bunch) -> bool:
    """Whether a cell no longer has the checksum that nbgrader gave it on release."""
    tags = _tags(cell)
    if "checksum" not in tags:
        return False
    grade, solution = tags.get("grade", False), tags.get("solution", False)
    parts = [cell.source, cell.cell_type, grade, solution, not solution, tags.get("grade_id")]
    parts += [float(tags.get("points", 0))] if grade else []
    digest = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return digest.hexdigest() != tags["checksum"]


def _brief(error: str) -> str:
    return shorten(error[:1000], 200, placeholder="…").rstrip(":")
