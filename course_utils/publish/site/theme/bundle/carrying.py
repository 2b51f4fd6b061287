"""Carry what a student typed into a newer copy of the same notebook."""

import hashlib
import re
import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]
#: Of a notebook as the course gave it: each cell's id, and a digest of its text.
Given = dict[str, str]


@dataclass
class Carried:
    notebook: Notebook
    cells: int = 0
    #: The new starting text of answer cells where the student's answer now stands in its place.
    starters: list[str] = field(default_factory=list)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def as_given(notebook: Notebook) -> Given:
    return {c.get("id", f"#{n}"): _text_digest(c) for n, c in enumerate(notebook["cells"])}


def carry(theirs: Notebook, new: Notebook, given: Given | None) -> Carried:
    """`given` is None for a notebook that start.py did not put there."""
    cells, result = list(new["cells"]), Carried(new)
    added: dict[int, list[Cell]] = defaultdict(list)
    places, taken, last = _places(new), set(), -1
    homes = _homes(theirs, new, given)
    answered = {_question(cell) for cell in theirs["cells"] if text(cell).strip()}
    for cell in theirs["cells"]:
        began_as = (given or {}).get(cell.get("id", ""))
        keys = [("question", _question(cell)), ("text", began_as)]
        keys += [("id", cell.get("id")), ("text", _text_digest(cell))]
        free = (places[key] for key in keys if key in places and places[key] not in homes.values())
        place = homes.get(_question(cell), next(free, None))
        last = last if place is None else place
        ours = None if place is None else new["cells"][place]
        # Their answer may stand in a cell above, and the stub would undo it.
        is_cleared = _question(cell) in homes.keys() - answered and place not in taken
        if not (is_cleared or _is_typed(cell, given)) or (ours and text(ours) == text(cell)):
            continue
        result.cells += 1
        if ours is None or place in taken:
            added[last].append(_as_own(cell, new))
            continue
        is_corrected = not (began_as == _text_digest(ours) or _is_same_stub(cell, ours))
        if is_corrected and not _is_answer(ours):
            added[last].append(_as_own(cell, new))
            continue
        taken.add(place)
        cells[last] = _content(cell) | {key: ours[key] for key in ("id", "metadata") if key in ours}
        if is_corrected:
            result.starters.append(text(ours))
    merged = [each for index, cell in enumerate(cells) for each in (cell, *added[index])]
    result.notebook = new | {"cells": added[-1] + merged}
    return result


def _homes(theirs: Notebook, new: Notebook, given: Given | None) -> dict[str, int]:
    """Where each of their answers belongs. The wording goes first, as questions are renumbered."""
    cells = enumerate(new["cells"])
    places = {_question(cell): index for index, cell in cells if _grading(cell).get("solution")}
    asked = [c for c in theirs["cells"] if _grading(c).get("solution") or not _is_typed(c, given)]
    before, now = _by_wording(asked), _by_wording(new["cells"])
    homes: dict[str, int] = {}
    for wording, names in before.items():
        if any(wording) and len(names) == len(now[wording]):
            renamed = names if {*names} == {*now[wording]} else now[wording]
            homes |= {name: places[to] for name, to in zip(names, renamed, strict=True)}
    same = (name for names in before.values() for name in names if name in places)
    return {name: places[name] for name in same if places[name] not in homes.values()} | homes


def _by_wording(cells: list[Cell]) -> dict[tuple[str, str], list[str]]:
    """The answers' ids, by the heading and the text above them, each without its first number."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    seen: set[str] = set()
    heading = above = ""
    for cell in cells:
        if _grading(cell).get("solution"):
            found[heading, above] += {_question(cell)} - seen
            seen.add(_question(cell))
        elif cell["cell_type"] == "markdown" and text(cell).strip():
            above = re.sub(r"\d+", "", text(cell), count=1)
            heading = above if above.startswith("#") else heading
    return found


def _places(notebook: Notebook) -> dict[tuple[str, str | None], int]:
    """Each cell's position, by whatever tells it from all the others."""
    keys = [
        (key, index)
        for index, cell in enumerate(notebook["cells"])
        for key in [
            ("question", _question(cell)),
            ("id", cell.get("id")),
            ("text", _text_digest(cell)),
        ]
    ]
    counts = Counter(key for key, _ in keys)
    return {key: index for key, index in keys if key[1] and counts[key] == 1}


def _is_typed(cell: Cell, given: Given | None) -> bool:
    grading, metadata = _grading(cell), cell["metadata"]
    if not text(cell).strip():
        return False
    if grading.get("solution"):
        return _checksum(cell) != grading.get("checksum") and not _is_given(cell, given)
    if grading.get("checksum"):  # Locked: the student's version would undo a correction.
        return False
    if given is None:  # All that is left to go by: the course marks its cells for the slides.
        return not (metadata.get("tags") or metadata.get("slideshow", {}).get("slide_type"))
    return not _is_given(cell, given)


def _is_given(cell: Cell, given: Given | None) -> bool:
    return given is not None and _text_digest(cell) in given.values()


def _is_answer(cell: Cell) -> bool:
    return bool(_grading(cell).get("solution")) or "your-turn" in cell["metadata"].get("tags", [])


def _is_same_stub(cell: Cell, ours: Cell) -> bool:
    return _grading(cell).get("checksum", "") == _grading(ours).get("checksum")


def _checksum(cell: Cell) -> str:
    """As nbgrader computes it for an answer cell that it releases."""
    grading = _grading(cell)
    is_graded = bool(grading.get("grade"))
    parts = [text(cell), cell["cell_type"], is_graded, True, False, grading.get("grade_id")]
    parts += [float(grading.get("points", 0))] if is_graded else []
    joined = "".join(map(str, parts)).encode(errors="replace")
    return hashlib.md5(joined, usedforsecurity=False).hexdigest()


def _as_own(cell: Cell, notebook: Notebook) -> Cell:
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    return _content(cell) | {"metadata": {}} | ({"id": uuid.uuid4().hex} if has_ids else {})


def _content(cell: Cell) -> Cell:
    return {key: value for key, value in cell.items() if key not in ("id", "metadata")}


def _question(cell: Cell) -> str:
    return _grading(cell).get("grade_id", "")


def _grading(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def _text_digest(cell: Cell) -> str:
    return digest(text(cell).encode(errors="replace"))
