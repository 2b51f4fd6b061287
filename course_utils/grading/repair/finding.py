"""Find the student's work on each of an assignment's notebooks, by content and not by name."""

import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import is_zipfile

from course_utils.grading.model import uploads as limits
from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import text_of
from course_utils.grading.model.uploads import Content, Unreadable, Uploads, read, shown, unzip
from course_utils.grading.repair.other_files import BEFORE_UPDATE, OtherFile, handouts_among
from course_utils.grading.repair.reading import NO_CELLS, read_student_notebook
from course_utils.grading.repair.recognizing import Candidate, Catalogue
from course_utils.layout import CHECKPOINTS

MAX_NOTEBOOKS = 100
NOTEBOOK_KEYS = re.compile(rb'\W*\{\s*"(cells|metadata|nbformat\w*|worksheets)"')


@dataclass
class Found:
    assignment: str
    chosen: dict[str, Candidate] = field(default_factory=dict)  # By master.
    files: dict[str, Content] = field(default_factory=dict)  # Those that are not notebooks.
    opened: set[str] = field(default_factory=set)  # Archives, whose members are in `files`.
    #: The student's own files that were not graded, and may hold an answer.
    others: list[OtherFile] = field(default_factory=list)
    #: Their versions of the master's modules, in whose place the master's are run.
    overruled: list[str] = field(default_factory=list)
    handouts: list[Cause] = field(default_factory=list)  # Lectures and the like.
    notebooks: dict[str, Content] = field(default_factory=dict)
    links: list[Cause] = field(default_factory=list)
    broken: list[Cause] = field(default_factory=list)
    foreign: list[Cause] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[Cause] = field(default_factory=list)
    #: Other files that matter only if the graded one loses points.
    doubts_if_failed: list[Cause] = field(default_factory=list)

    @property
    def has_damaged(self) -> bool:
        return any(cause.arguments["problem"] != NO_CELLS for cause in self.broken)

    @property
    def has_more(self) -> bool:
        """Whether a notebook that is blank may not be the one that was meant."""
        return bool(self.broken or self.foreign or self.handouts or self.others or self.overruled)

    def unread(self, notebook: str) -> list[str]:
        """The files that may hold a blank answer, by the names that the notebook would use."""
        causes = [each for each in self.broken if each.arguments["problem"] != NO_CELLS]
        causes += [each for each in self.doubts_if_failed if each.code == "work_elsewhere"]
        names = [*(each.name for each in self.others), *(each.arguments["file"] for each in causes)]
        return [name.removeprefix(f"{posixpath.dirname(notebook)}/") for name in names]

    def concerns_us(self, name: str) -> bool:
        """A loose file beside the assignment's folder may belong to any assignment."""
        ours = not name.startswith("../") or self.assignment.lower() in name.lower()
        return ours and not _is_checkpoint(name)

    def cannot_read(self, name: str, problem: object) -> None:
        if self.concerns_us(name):
            self.broken.append(Cause("unreadable", file=shown(name), problem=str(problem)))


def find_work(uploads: Uploads, assignment: Assignment, catalogue: Catalogue) -> Found:
    found = Found(assignment.name)
    problem = "is a link or cannot be opened"
    found.links = [Cause("unreadable", file=shown(n), problem=problem) for n in uploads.links[:3]]
    if uploads.too_large:
        limit = f"{limits.MAX_FILES} files or {limits.MAX_BYTES >> 20} MB"
        found.cannot_read("the submission", f"holds more than {limit}")
        return found
    notebooks = found.notebooks = _sort_files(uploads, found)
    if len(notebooks) > MAX_NOTEBOOKS:
        found.cannot_read("the submission", f"holds more than {MAX_NOTEBOOKS} notebooks")
        return found
    candidates: dict[Master, list[Candidate]] = {master: [] for master in assignment.masters}
    handouts = handouts_among(found.files | notebooks, assignment, catalogue.lesson_files)
    for name, content in notebooks.items():
        try:
            notebook = read_student_notebook(content)
        except Unreadable as cause:
            if name not in handouts:
                found.cannot_read(name, cause)
            continue
        seen = catalogue.recognize(name, notebook, name in handouts)
        if isinstance(seen, Candidate):
            candidates[seen.master].append(seen)
        elif found.concerns_us(name):
            (found.handouts if seen.is_handout else found.foreign).append(seen.cause)
            if not seen.is_handout and seen.cause.code == "other_notebook":
                found.others.append(OtherFile(name, text_of(notebook.cells).encode()))
    if found.has_damaged:
        found.doubts_if_failed.append(Cause("damaged_file"))
    for master, rivals in candidates.items():
        if rivals:
            found.chosen[master.name] = _choose(master, rivals, found)
    if not found.chosen:
        found.foreign += found.handouts[:3]
    found.others += map(OtherFile, uploads.links)
    _sort_others(found, assignment, handouts)
    # The bundle's copy of the library, perhaps an older one, is no attempt to replace ours.
    found.files = {n: c for n, c in found.files.items() if not (n in handouts and n[-3:] == ".py")}
    return found


def _sort_others(found: Found, assignment: Assignment, handouts: set[str]) -> None:
    code = text_of(cell for each in found.chosen.values() for cell in each.work.code())
    supporting = {posixpath.basename(name): name for name in assignment.files}
    for name, content in found.files.items():
        if name in handouts or name in found.opened or not found.concerns_us(name):
            continue
        file, ours = OtherFile(name, content), supporting.get(posixpath.basename(name))
        if not file.is_used_by(code, supplied=bool(ours)):
            # An empty file with a suffix may be an upload that failed.
            if read(content, 1) or Path(name).suffix:
                found.others.append(file)
        elif ours and name.endswith(".py") and ours not in assignment.editable:
            found.overruled.append(name)
    found.others = [file for file in found.others if found.concerns_us(file.name)]


def _sort_files(uploads: Uploads, found: Found) -> dict[str, Content]:
    files: dict[str, Content] = dict(uploads.files)
    room = limits.MAX_UNZIPPED_BYTES
    for name, path in uploads.files.items():
        if name.lower().endswith(".zip") or _is_renamed_zip(name, path):
            try:
                members = unzip(path, room)
            except Unreadable as cause:
                found.cannot_read(name, cause)
                continue
            if not name.lower().endswith(".zip"):
                name = f"{name}.zip"
                files[name] = files.pop(name.removesuffix(".zip"))
            found.opened.add(name)
            room -= sum(map(len, members.values()))
            files |= {f"{name}/{member}": data for member, data in members.items()}
    notebooks: dict[str, Content] = {}
    for name, content in files.items():
        try:
            is_notebook = name.lower().endswith(".ipynb") or _looks_like_notebook(content)
        except Unreadable as cause:
            found.cannot_read(name, cause)
            continue
        (notebooks if is_notebook else found.files)[name] = content
    return notebooks


def _is_renamed_zip(name: str, path: Path) -> bool:
    """Upload forms that take only .ipynb lead students to rename an archive."""
    return name.lower().endswith(".ipynb") and is_zipfile(path) and b".ipynb" in read(path, 2**16)


def _looks_like_notebook(content: Content) -> bool:
    start = read(content, 2**16)
    return bool(NOTEBOOK_KEYS.match(start[:200]) and b'"cell_type"' in start)


def _choose(master: Master, rivals: list[Candidate], found: Found) -> Candidate:
    expected = f"{master.name}.ipynb"

    def rank(each: Candidate) -> tuple[bool, ...]:
        saved = list(filter(is_saved, rivals))
        return (
            each.recognized,
            bool(each.answers),
            is_saved(each),
            not any(each.judged < other.judged for other in saved),
            not any(each.answers < other.answers for other in saved),
            each.name == expected,
        )

    def is_saved(each: Candidate) -> bool:
        return not _is_checkpoint(each.name)

    best = max(rivals, key=rank)
    if best.name != expected:
        found.notes.append(f"graded {shown(best.name)}")
    if not is_saved(best):
        found.doubts.append(Cause("only_checkpoint"))
    if not best.recognized:
        found.doubts.append(Cause("unlike_release", file=shown(best.name)))
    for other in filter(is_saved, rivals):
        if other is best:
            continue
        if other.answers <= best.answers:
            found.notes.append(f"{shown(other.name)} adds nothing and was not graded")
        elif other.judged <= best.judged or _is_scratch_pad(other, best):
            found.notes.append(f"{shown(other.name)} was not graded")
            found.doubts_if_failed.append(Cause("scratch_file", file=shown(other.name)))
        else:
            found.doubts.append(
                Cause("rival_file", file=shown(other.name), graded=shown(best.name))
            )
    for other in rivals:
        filled = {slot for slot, _ in other.answers} - {slot for slot, _ in best.answers} - {None}
        if filled and not is_saved(other):
            found.doubts_if_failed.append(Cause("work_elsewhere", file=shown(other.name)))
    return best


def _is_scratch_pad(other: Candidate, best: Candidate) -> bool:
    is_code = not any(cell.is_prose() for cell in other.work.cells)
    return best.has_given_text and not other.has_given_text and is_code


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


def _is_checkpoint(name: str) -> bool:
    """A copy that Jupyter or an update made, and not the student."""
    return not {CHECKPOINTS, BEFORE_UPDATE}.isdisjoint(name.split("/"))
