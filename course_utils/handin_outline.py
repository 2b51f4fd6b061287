"""What a notebook held when it was released, so that the check before handing in can miss it.

`course release` stores the outline in the notebook. For one without, it is guessed from its cells.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

#: Its key in the release's stamp, which is in the notebook's metadata.
OUTLINE = "outline"
CALL = "check_before_handing_in"
_HEADING = re.compile(r"^#{1,6} +Question (\d{1,3})\b[:.]? *(.*)", re.MULTILINE)
_SECTION = re.compile(r"^## +(.*\S)", re.MULTILINE)
_NUMBERED_ID = re.compile(r"q(\d{1,3})(?!\d)", re.IGNORECASE)


@dataclass
class Outline:
    """`questions` each have a `key`, a `title`, and the ids of `answers` and `tests` as text."""

    questions: list[dict[str, str]]
    #: Marks of the cells that nbgrader does not tag, to tell them from a student's own.
    untagged: str = ""
    notebook: str = ""
    other_notebooks: list[str] = field(default_factory=list)
    #: The mark of each file that came with it.
    files: dict[str, str] = field(default_factory=dict)


def outline_of(cells: Sequence[Any]) -> Outline:
    """A cell belongs to the question in its id, such as `q3_test`, or else to the heading above."""
    prose = [cell for cell in cells if cell.cell_type != "code" and not tags(cell).get("solution")]
    titles = dict(_HEADING.findall("\n".join(cell.source for cell in prose)))
    questions: dict[str, dict[str, str]] = {}
    above = ""
    for cell in cells:
        name, is_answer = tags(cell).get("grade_id", ""), tags(cell).get("solution")
        if not (is_answer or tags(cell).get("grade")):
            above = heading_of(cell) or above
        elif name != "student_id":
            numbered = _NUMBERED_ID.match(name)
            key = str(int(numbered[1])) if numbered else above or name
            question = questions.setdefault(key, _question(key, titles))
            role = "answers" if is_answer else "tests"
            question[role] = f"{question[role]} {name}".strip()
    return Outline([*questions.values()], " ".join(mark(c.source) for c in cells if not tags(c)))


def stored_outline(notebook: Any) -> Outline | None:
    try:
        return Outline(**notebook["metadata"]["course_release"][OUTLINE])
    except (KeyError, TypeError):
        return None


def guessed_outline(cells: Sequence[Any]) -> Outline:
    """Questions are taken to count from 1, each with an answer and something that has points."""
    titles = dict(_HEADING.findall("\n".join(c.source for c in cells if c.cell_type != "code")))
    found = {question["key"]: question for question in outline_of(cells).questions}
    last = max((int(key) for key in (*titles, *found) if key.isdecimal()), default=0)
    numbered = {str(n): _question(str(n), titles) for n in range(1, last + 1)}
    graded = {tags(cell).get("grade_id") for cell in cells if tags(cell).get("grade")}
    questions = [*(numbered | found).values()]
    for question in questions:
        question["answers"] = question["answers"] or "?"
        if not question["tests"] and graded.isdisjoint(question["answers"].split()):
            question["tests"] = "?"
    return Outline(questions)


def heading_of(cell: Any) -> str:
    """The key of the question or section that a cell of text begins, if it begins one."""
    if cell.cell_type == "code":
        return ""
    if numbered := _HEADING.findall(cell.source):
        return str(int(numbered[-1][0]))
    return ["", *_SECTION.findall(cell.source)][-1]


def tags(cell: Any) -> dict[str, Any]:
    return cell.get("metadata", {}).get("nbgrader", {})


def mark(content: str | bytes) -> str:
    data = content.strip().encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:8]


def _question(key: str, titles: Mapping[str, str]) -> dict[str, str]:
    title = f"{key}. {titles[key]}" if titles.get(key) else key
    return {"key": key, "title": title, "answers": "", "tests": ""}
