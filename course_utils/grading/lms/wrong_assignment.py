"""Notice that work is another assignment's. It would pass for a later attempt at this one."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from course_utils.errors import CourseError, command_line
from course_utils.grading.lms.downloads import Attempt
from course_utils.grading.model.archive import DamagedZip, Entry, zip_entries
from course_utils.grading.model.course import Course
from course_utils.grading.model.uploads import Content
from course_utils.grading.repair.reading import readable_cells

#: How many students speak for a whole class, and how many notebooks of each are read.
SAMPLE, MAX_NOTEBOOKS = 20, 100
Notebooks = Iterable[tuple[str, Content]]


def check_assignment_of(course: Course, name: str, path: Path, attempts: list[Attempt]) -> set[str]:
    """Refuse another assignment's download. If one was collected before, say whose work it is."""
    guesser, folders = _Guesser(course, name), course.submitted_folders(name)
    other = guesser.mostly_other([_notebooks_of(attempt) for attempt in attempts])
    # One student's wrong file that displaces nothing is for the grader to flag.
    if other and (len(attempts) > 1 or folders):
        raise CourseError(
            f"{path} holds work on {other}, not on {name}: "
            f"run `{command_line('collect', other, path)}`."
        )
    if len(folders) > 1 and guesser.mostly_other([*map(_notebooks_in, folders.values())]):
        return {s for s, folder in folders.items() if guesser.other(_notebooks_in(folder))}
    return set()


class _Guesser:
    """Tells the course's assignments apart by their cells, or else by their names."""

    def __init__(self, course: Course, expected: str) -> None:
        self._expected = expected
        self._cells: dict[str, set[str | None]] = {}
        self._titles: dict[str, str] = {}
        for name in sorted(course.assignment_names(), key=lambda name: name == expected):
            folders = (course.folder(step, ".", name) for step in ("source", "release"))
            files = [path for folder in folders for path in folder.glob("*.ipynb")]
            self._cells[name] = {*_cells(path) for path in files}
            self._titles |= dict.fromkeys([name, *(path.stem for path in files)], name)

    def other(self, notebooks: Notebooks) -> str:
        """The other assignment that one student's notebooks are for, if any."""
        found = {self._of(name, content) for name, content in islice(notebooks, MAX_NOTEBOOKS)}
        return "" if self._expected in found else max(found, default="")

    def mostly_other(self, class_work: list[Notebooks]) -> str:
        sample = class_work[:: max(1, len(class_work) // SAMPLE)]
        votes = Counter(map(self.other, sample))
        return next((name for name, count in votes.items() if count > len(sample) / 2), "")

    def _of(self, file: str, content: Content) -> str:
        cells = _cells(content)
        shared = {name: len(cells & own) for name, own in self._cells.items()}
        best = max(shared, key=shared.__getitem__)
        # A lead of one cell may be a typo that was corrected in only one of two like masters.
        close = {name for name, count in shared.items() if count >= shared[best] - 1}
        for title in sorted(self._titles, key=len, reverse=True):
            is_named = re.search(rf"(?i)(?<![^\W_]){re.escape(title)}(?![^\W_])", file)
            if is_named and self._titles[title] in close:
                return self._titles[title]
        if shared[best] <= 2:
            return ""
        return self._expected if self._expected in close else best


def _notebooks_of(attempt: Attempt) -> Notebooks:
    for upload in attempt.uploads:
        files: list[tuple[str, Entry]] = [(upload.parts[-1], upload.entry)]
        with suppress(DamagedZip):
            if upload.parts[-1].lower().endswith(".zip") and not upload.entry.refusal:
                files = [(each.name, each) for each in zip_entries(upload.entry.read())]
            for name, entry in files:
                if name.lower().endswith(".ipynb") and not entry.refusal:
                    yield name, entry.read()


def _notebooks_in(folder: Path) -> Notebooks:
    return ((p.name, p) for p in folder.rglob("*.ipynb") if p.is_file() and not p.is_symlink())


def _cells(notebook: Content) -> set[str | None]:
    """The text and the nbgrader id of each cell."""
    cells = readable_cells(notebook)
    return {part for cell in cells for part in (cell.grade_id or None, cell.source.strip())}
