"""Find the student's work on each of an assignment's notebooks, by content and not by name."""

import posixpath
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from course_utils.grading.assignment import Assignment, Master
from course_utils.grading.cells import squeezed, telling_lines
from course_utils.grading.course import Course
from course_utils.grading.repair import uploads as limits
from course_utils.grading.repair.answers import sort_out
from course_utils.grading.repair.reading import Typed, read_cells
from course_utils.grading.repair.slots import Role, slots_of
from course_utils.grading.repair.uploads import Content, Unreadable, Uploads, read, unzip
from course_utils.grading.repair.work import Work

MAX_NOTEBOOKS = 100
RECOGNIZED = 0.3  # The share of a master's lines that shows a notebook to come from it.
NOTEBOOK_KEYS = re.compile(rb'\W*\{\s*"(cells|metadata|nbformat\w*|worksheets)"')

#: The telling lines of every master in the course, by assignment and notebook.
Catalogue = dict[tuple[str, str], set[str]]


@dataclass
class Candidate:
    name: str
    work: Work
    recognized: bool
    answers: set[tuple[int | None, str]]  # Empty if the student has typed nothing.


@dataclass
class Found:
    chosen: dict[str, Candidate] = field(default_factory=dict)  # By master.
    files: dict[str, Content] = field(default_factory=dict)  # Those that are not notebooks.
    broken: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def catalogue_masters(course: Course) -> Catalogue:
    catalogue = {}
    for name in course.assignment_names():
        for path in course.folder("source", ".", name).glob("*.ipynb"):
            try:
                catalogue[name, path.stem] = _lines(read_cells(path))
            except Unreadable:
                continue
    return catalogue


def find_work(uploads: Uploads, assignment: Assignment, catalogue: Catalogue) -> Found:
    found = Found()
    found.notes += [f"{shown(name)} is a link or cannot be opened" for name in uploads.links[:3]]
    if uploads.too_large:
        limit = f"{limits.MAX_FILES} files or {limits.MAX_BYTES >> 20} MB"
        found.broken.append(f"the submission holds more than {limit}")
        return found
    notebooks = _sort_files(uploads, found)
    if len(notebooks) > MAX_NOTEBOOKS:
        found.broken.append(f"the submission holds more than {MAX_NOTEBOOKS} notebooks")
        return found
    candidates: dict[Master, list[Candidate]] = {master: [] for master in assignment.masters}
    for name, content in notebooks.items():
        try:
            _consider(name, read_cells(content), assignment, catalogue, candidates, found)
        except Unreadable as cause:
            if not _is_checkpoint(name):
                found.broken.append(f"{shown(name)} {cause}")
    for master, rivals in candidates.items():
        if rivals:
            found.chosen[master.name] = _choose(master, rivals, found)
    return found


def shown(name: str) -> str:
    """A file's name, fit for a note."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)[:120]


def _sort_files(uploads: Uploads, found: Found) -> dict[str, Content]:
    files: dict[str, Content] = dict(uploads.files)
    room = limits.MAX_UNZIPPED_BYTES
    for name, path in uploads.files.items():
        if name.lower().endswith(".zip"):
            try:
                members = unzip(path, room)
            except Unreadable as cause:
                found.broken.append(f"{shown(name)} {cause}")
                continue
            room -= sum(map(len, members.values()))
            files |= {f"{name}/{member}": data for member, data in members.items()}
    notebooks: dict[str, Content] = {}
    for name, content in files.items():
        try:
            named = name.lower().endswith(".ipynb")
            is_notebook = named or _looks_like_notebook(content)
        except Unreadable as cause:
            found.broken.append(f"{shown(name)} {cause}")
            continue
        (notebooks if is_notebook else found.files)[name] = content
    return notebooks


def _looks_like_notebook(content: Content) -> bool:
    start = read(content, 2**16)
    return bool(NOTEBOOK_KEYS.match(start[:200]) and b'"cell_type"' in start)


def _consider(
    name: str,
    cells: list[Typed],
    assignment: Assignment,
    catalogue: Catalogue,
    candidates: dict[Master, list[Candidate]],
    found: Found,
) -> None:
    """Add a notebook to the candidates of the master that it comes from, if any."""
    lines, stem = _lines(cells), Path(name).stem
    ours = {master: _share(lines, _released_lines(master)) for master in assignment.masters}
    master = max(ours, key=lambda each: (round(ours[each], 2), each.name == stem))
    if other := _other_assignment(lines, assignment.name, catalogue):
        if not _is_checkpoint(name):
            found.foreign.append(f"{shown(name)} is the notebook of {other}")
        return
    recognized = ours[master] >= RECOGNIZED
    for each in [master] if recognized else assignment.masters:
        work = sort_out(cells, slots_of(each))
        answers = [(s, c) for s in work.slots if s.role is Role.ANSWER for c in work.claims(s)]
        fits = recognized or any(slot.is_defined_by(cell.source) for slot, cell in answers)
        if fits or each.name == stem or any(cell.grade_id for _, cell in answers):
            candidates[each].append(Candidate(name, work, fits, _typed_text(work)))
            return
    if not _is_checkpoint(name):
        found.foreign.append(f"{shown(name)} does not look like {assignment.name}")


def _other_assignment(lines: set[str], assignment: str, catalogue: Catalogue) -> str | None:
    """Assignments share grade_ids and boilerplate, so go by the lines that they do not share."""
    ours = set().union(*(v for (name, _), v in catalogue.items() if name == assignment))
    leads = {
        (len(lines & theirs - ours) - len(lines & ours - theirs), name)
        for (name, _), theirs in catalogue.items()
        if name != assignment and _share(lines, theirs) >= RECOGNIZED / 2
    }
    lead, name = max(leads, default=(0, ""))
    return name if lead >= 3 else None


def _choose(master: Master, rivals: list[Candidate], found: Found) -> Candidate:
    expected = f"{master.name}.ipynb"

    def rank(each: Candidate) -> tuple[bool, ...]:
        outdone = any(each.answers < other.answers for other in rivals if is_saved(other))
        return (
            each.recognized,
            bool(each.answers),
            is_saved(each),
            not outdone,
            each.name == expected,
        )

    def is_saved(each: Candidate) -> bool:
        return not _is_checkpoint(each.name)

    best = max(rivals, key=rank)
    if best.name != expected:
        found.notes.append(f"graded {shown(best.name)}")
    if not is_saved(best):
        found.doubts.append("only a checkpoint holds the work, and it may be out of date")
    if not best.recognized:
        found.doubts.append(f"{shown(best.name)} does not look like the released notebook")
    for other in filter(is_saved, rivals):
        if other is best:
            continue
        if other.answers <= best.answers:
            found.notes.append(f"{shown(other.name)} adds nothing and was not graded")
        else:
            found.doubts.append(f"{shown(other.name)} has other answers than {shown(best.name)}")
    return best


def files_beside(notebook: str, files: dict[str, Content]) -> dict[str, Content]:
    """The files that a notebook can open, by the names that it would use."""
    reachable: dict[str, Content] = {}
    for folder in ("", posixpath.dirname(notebook)):
        for name, content in files.items():
            relative = name.removeprefix(f"{folder}/") if folder else name
            inside = not folder or relative != name
            if inside and not re.search(r"^\.\./|\.ipynb_checkpoints/|\.zip/", relative, re.I):
                reachable[relative] = content
    return reachable


def _typed_text(work: Work) -> set[tuple[int | None, str]]:
    return {
        (cell.slot, squeezed(cell.source))
        for cell in work.cells
        if cell.slot is None
        or (
            work.slots[cell.slot].role in (Role.ANSWER, Role.FREE)
            and not work.slots[cell.slot].is_untouched(cell.source)
        )
    }


def _is_checkpoint(name: str) -> bool:
    return limits.CHECKPOINTS in name.split("/")


def _lines(cells: list[Typed]) -> set[str]:
    return telling_lines("\n".join(cell.source for cell in cells))


@lru_cache(64)
def _released_lines(master: Master) -> set[str]:
    return telling_lines("\n".join(cell.source for cell in master.released.cells))


def _share(lines: set[str], masters: set[str]) -> float:
    return len(lines & masters) / max(len(masters), 1)
