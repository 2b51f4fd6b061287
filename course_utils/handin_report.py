"""What the check before handing in finds in a notebook's cells, and how it is shown."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from html import escape
from textwrap import shorten

from traitlets import Bunch

from course_utils.handin_outline import Outline, guessed_outline, heading_of, mark, tags

PASSES, WRITTEN = "✓ Passes the visible tests", "✓ Written"
FAILS, BLANK, DAMAGED = "✗ Fails", "○ Blank", "! Damaged"
UNSEEN = "? Not checked"
_PLACEHOLDER = re.compile(r"your (answer|code) here|raise NotImplementedError", re.IGNORECASE)
_DEFINED = re.compile(r"^(?:def +(\w+)|(\w+) *=(?!=))", re.MULTILINE)
_REPAIR = "Copy your answers into a fresh copy of the assignment."
#: A cell, and the error that it ended in.
Ran = tuple[Bunch, str | None]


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


def examine(
    cells: list[Bunch],
    errors: list[str | None],
    outline: Outline | None = None,
    own_files: Sequence[str] = (),
) -> Report:
    """Judge each question from its cells and the error, if any, that each cell ended in."""
    outline = outline or guessed_outline(cells)
    keys = {i: q["key"] for q in outline.questions for i in f"{q['answers']} {q['tests']}".split()}
    owners = [keys.get(tags(cell).get("grade_id", "")) for cell in cells]
    added, rows = _added_cells(cells, owners, outline), []
    for question in outline.questions:
        key = question["key"]
        own = [(c, e) for c, e, owner in zip(cells, errors, owners, strict=True) if owner == key]
        rows.append((question["title"], *_state_of(question, own, added.get(key, []))))

    problems = [
        f"Your code uses {name}, which the grader will not have as you do. Put what you need in "
        "the notebook, unless your instructor asks for that file too."
        for name in own_files
    ]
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


def _added_cells(
    cells: list[Bunch], owners: list[str | None], outline: Outline
) -> dict[str, list[Bunch]]:
    """The cells that the student has added under each question."""
    added: dict[str, list[Bunch]] = {}
    key = ""
    for cell, owner in zip(cells, owners, strict=True):
        heading = heading_of(cell)
        if tags(cell) or heading.isdecimal() or mark(cell.source) in outline.untagged:
            key = owner or heading or key
        else:
            added.setdefault(key, []).append(cell)
    return added


def _state_of(question: dict[str, str], own: list[Ran], added: list[Bunch]) -> tuple[str, str]:
    """A question is as ready as the least ready of its answers."""
    if damage := _damage(question, [cell for cell, _ in own]):
        return DAMAGED, damage
    # A cell that was split or pasted cannot be deleted, so the grader takes all parts as one.
    answers: dict[str, list[Ran]] = {}
    for cell, error in own:
        if tags(cell).get("solution"):
            answers.setdefault(tags(cell)["grade_id"], []).append((cell, error))
    tested = [parts for parts in answers.values() if question["tests"] and _is_tested(parts[0][0])]
    states = []
    if question["tests"]:
        failures = (error for cell, error in own if error and not tags(cell).get("solution"))
        states.append(_state_of_tested(tested, added, next(failures, None)))
    states += [_state_of_marked(parts, added) for parts in answers.values() if parts not in tested]
    return min(states, key=lambda found: [FAILS, BLANK, PASSES, WRITTEN].index(found[0]))


def _state_of_marked(parts: list[Ran], added: list[Bunch]) -> tuple[str, str]:
    """An answer in words or code that a person marks."""
    for _, error in parts:
        if error and not error.startswith("NotImplementedError"):
            return FAILS, _brief(error)
    if any(_is_filled_in(cell) for cell, _ in parts):
        return WRITTEN, ""
    if any(
        _is_filled_in(c) for c in added if c.cell_type in ("markdown", "raw", _kind(parts[0][0]))
    ):
        return WRITTEN, "In a cell that you added. If that is only a note, write the answer too."
    return BLANK, ""


def _state_of_tested(
    answers: list[list[Ran]], added: list[Bunch], failure: str | None
) -> tuple[str, str]:
    cells = [cell for parts in answers for cell, _ in parts]
    stops = [error for parts in answers for _, error in parts if error]
    state, note = _state_of_code(cells, added, stops, failure)
    is_elsewhere = any(_is_filled_in(cell) for cell in added if cell.cell_type == "code")
    is_blank = not all(any(_is_filled_in(cell) for cell, _ in parts) for parts in answers)
    if state == PASSES and is_blank and not is_elsewhere:  # All of its tests may be hidden.
        return BLANK, "Nothing is typed in its answer cell."
    if any(sum(bool(cell.source.strip()) for cell, _ in parts) > 1 for parts in answers):
        note += " It is in several cells, which all run. If one is a spare copy, empty it."
    return state, note.strip()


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


def _damage(question: dict[str, str], cells: list[Bunch]) -> str | None:
    kinds = {(tags(cell)["grade_id"], cell.cell_type) for cell in cells}
    present = {name for name, _ in kinds}
    if not present.issuperset(question["answers"].split()):
        return f"Its answer cell is missing. {_REPAIR}"
    for cell in cells:
        if tags(cell).get("solution") and (tags(cell)["grade_id"], _kind(cell)) not in kinds:
            return f"Its answer cell has changed type. Make it a {_kind(cell)} cell again."
    if not present.issuperset(question["tests"].split()):
        return f"Its test cell is missing. {_REPAIR}"
    tests = [index for index, cell in enumerate(cells) if not tags(cell).get("solution")]
    if tests and any(_is_tested(cell) and cell.source.strip() for cell in cells[tests[-1] + 1 :]):
        return "Its answer cell is below its test. Move it back up."
    if any(map(_is_altered, cells)):
        return f"Its test cell has been changed. {_REPAIR}"
    return None


def _kind(answer: Bunch) -> str:
    """The type of cell that it was released as."""
    return tags(answer).get("cell_type", "markdown" if tags(answer).get("grade") else "code")


def _is_tested(answer: Bunch) -> bool:
    return _kind(answer) == "code" and not tags(answer).get("grade")


def _is_filled_in(cell: Bunch) -> bool:
    """A stub may have words of its own, so it counts only once it is edited."""
    is_as_given = "checksum" in tags(cell) and not _is_edited(cell)
    return not is_as_given and bool(re.search(r"[^\W_]", _PLACEHOLDER.sub("", cell.source)))


def _is_altered(cell: Bunch) -> bool:
    """Whether a cell that is no answer has been edited."""
    return not tags(cell).get("solution") and _is_edited(cell)


def _is_edited(cell: Bunch) -> bool:
    """Whether a cell no longer has the checksum that nbgrader gave it on release."""
    given = tags(cell)
    if "checksum" not in given:
        return False
    grade, solution = given.get("grade", False), given.get("solution", False)
    parts = [cell.source, cell.cell_type, grade, solution, not solution, given.get("grade_id")]
    parts += [float(given.get("points", 0))] if grade else []
    digest = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return digest.hexdigest() != given["checksum"]


def _brief(error: str) -> str:
    return shorten(error[:1000], 200, placeholder="…").rstrip(":")
