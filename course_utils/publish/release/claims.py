"""Check what a master says of itself: its points, and the lecture sections to reread."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from math import isclose
from pathlib import Path

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import has_points
from course_utils.grading.model.questions import FENCED, HEADING, NAMES_A_QUESTION
from course_utils.publish.notebooks import notebook_paths, read_notebook
from course_utils.publish.release.objections import Objection

NUMBER, UNIT = r"(\d+(?:\.\d+)?)", r"(?:points?|pts?|marks?)\b"
WORK = r"(?:assignment|homework|problem set|lab|exam|quiz|project|notebook)"
TOTAL = re.compile(
    rf"(?:^|[·|,;.(]|total)\W*(?:points|marks)(?: possible| available)? ?: ?{NUMBER}(?![\d.]* each)"
    rf"|\btotal(?: of|:)? {NUMBER} {UNIT}|{NUMBER} {UNIT}(?: in)? total"
    rf"|\bthis {WORK} is (?:worth|out of) {NUMBER} {UNIT}",
    re.IGNORECASE,
)
SHARE = re.compile(rf"{NUMBER} (autograded|written)[,)]")
IN_HEADING = re.compile(rf"[(\[]{NUMBER} {UNIT}(?! each| per| ?\+)", re.IGNORECASE)
SUBHEADING = re.compile(r"##+ +(?! |problem set)(.+)", re.IGNORECASE)
EXTRA = re.compile(r"bonus|extra.credit|optional", re.IGNORECASE)


@dataclass
class _Section:
    cell: int
    level: int
    title: str
    points: float = 0  # Of the cells up to the next heading of any level.


def false_claims(assignment: Assignment, root: Path) -> Iterator[Objection]:
    lectures = _lecture_sections(root)
    for master in assignment.masters:
        sections = _sections(master)
        yield from _wrong_totals(master, sections, assignment.max_score)
        yield from _wrong_headings(master, sections, assignment.max_score)
        for index, cell in enumerate(master.solved.cells if lectures else []):
            reread = str(cell.metadata.get("course", {}).get("reread", ""))
            if reread and reread not in lectures:
                near = "".join(f': is it "{n}"?' for n in get_close_matches(reread, lectures, 1))
                text = f'its reread, "{reread}", is no section of a lecture in notebooks/{near}'
                yield Objection("reread", text, master, index)


def _wrong_totals(master: Master, sections: list[_Section], overall: float) -> Iterator[Objection]:
    """In the opening, which ends where the first question begins."""
    total = sum(question.points for question in master.questions)
    written = sum(question.points for question in master.questions if question.manual)
    for index, cell in enumerate(master.released.cells):
        if has_points(cell):
            return
        for line in _prose(cell).replace("*", "").splitlines():
            if (heading := SUBHEADING.match(line)) and NAMES_A_QUESTION.match(heading[1]):
                return
            if not (found := TOTAL.search(line)) or EXTRA.search(line[: found.end()]):
                continue
            claims = [(found[found.lastindex or 0], "", [*_worth(sections), overall])]
            for number, kind in SHARE.findall(line):
                real = written if kind == "written" else total - written
                claims.append((number, f" {kind}", [real]))
            for number, kind, right in claims:
                if total and not any(isclose(float(number), each) for each in right):
                    text = f"it states {number}{kind} points, but the cells give {right[0]:g}"
                    yield Objection("points", text, master, index)


def _wrong_headings(
    master: Master, sections: list[_Section], overall: float
) -> Iterator[Objection]:
    for place, section in enumerate(sections):
        if not (stated := IN_HEADING.search(section.title)):
            continue
        later = sections[place + 1 :]
        # Headings are not always nested, so a section may also run to the next that states points.
        by_level = next((i for i, s in enumerate(later) if s.level <= section.level), len(later))
        by_points = next((i for i, s in enumerate(later) if IN_HEADING.search(s.title)), len(later))
        right = [each for end in (by_level, by_points) for each in _worth([section, *later[:end]])]
        right += [*_worth(sections), overall] if place == 1 else []
        if overall and not any(isclose(float(stated[1]), each) for each in right):
            text = f"its heading states {stated[1]} points, but the cells give {right[0]:g}"
            yield Objection("points", text, master, section.cell)


def _worth(sections: list[_Section]) -> list[float]:
    """With any extra credit, and without it."""
    counted = (section for section in sections if not EXTRA.search(section.title))
    return [sum(section.points for section in each) for each in (sections, counted)]


def _sections(master: Master) -> list[_Section]:
    sections = [_Section(0, 0, "")]
    for index, cell in enumerate(master.released.cells):
        for found in HEADING.finditer(_prose(cell)):
            sections.append(_Section(index, found[0].index(" "), found[1]))
        if has_points(cell):
            sections[-1].points += float(cell.metadata.nbgrader.get("points", 0))
    return sections


def _prose(cell: dict) -> str:
    return FENCED.sub("", "".join(cell["source"])) if cell["cell_type"] == "markdown" else ""


def _lecture_sections(root: Path) -> list[str]:
    """All that a `reread` may name. A course with no lectures here may name anything."""
    known = []
    for path in notebook_paths(root / "notebooks"):
        prose = "\n".join(_prose(cell.stored) for cell in read_notebook(path).cells)
        known += [path.stem, *(f"{path.stem}#{title}" for title in HEADING.findall(prose))]
    return known
