"""The review queue: work that is flagged or unreadable, its evidence, and the remedies."""

import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import unified_diff
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.lms import deadlines
from course_utils.grading.lms.groups import use_work_of
from course_utils.grading.marking.marks import Outdated, text
from course_utils.grading.model import causes
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import text_of
from course_utils.grading.model.course import Course
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.receipt import Receipt
from course_utils.grading.model.uploads import Content, Unreadable, list_uploads, read, shown, unzip
from course_utils.grading.repair.reading import read_student_notebook
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.grading.results.table import GradeRow, read_table
from course_utils.grading.scoring.batch import accept_doubts

SET_ASIDE = ".set-aside"  # Grading skips hidden folders.
MAX_LINES, MAX_CHARACTERS, MAX_FILES = 2000, 3000, 20


@dataclass
class Case:
    row: GradeRow
    uploads: dict[str, Path]
    receipt: Receipt

    @property
    def version(self) -> str:
        scores = [result.score for result in self.row.results if not result.question.manual]
        return digest(self.row.stamp, list(map(str, self.row.causes)), scores)

    @property
    def remedies(self) -> set[str]:
        commands = {cause.kind.command for cause in self.row.causes}
        codes = {cause.code for cause in self.row.causes}
        needs_mark = codes & {"stale_mark", "mark_too_high"}
        offered = {
            # Accepting would also confirm a mark on an answer that nobody has read.
            "accept": causes.ACCEPT in commands and self.row.results and not needs_mark,
            "pick": "rival_file" in codes,
            "use": "rival_members" in codes,
            "time": causes.HANDED_IN in commands or "damaged_receipt" in codes,
            "due": causes.DUE in commands,
            "grade": causes.GRADE in commands,
        }
        return {name for name, applies in offered.items() if applies}

    @property
    def files(self) -> list[str]:
        return [shown(name) for name in islice(self.uploads, MAX_FILES)]

    @property
    def members(self) -> list[str]:
        """Those of a group whose work differs."""
        named = (c.arguments["students"] for c in self.row.causes if c.code == "rival_members")
        return next(named).split(", ")

    @property
    def candidates(self) -> list[str]:
        named = (pair[role] for pair in self._pairs for role in ("graded", "file"))
        return list(dict.fromkeys(named))

    @property
    def _pairs(self) -> list[dict[str, str]]:
        return [cause.arguments for cause in self.row.causes if cause.code == "rival_file"]

    def rivals(self, name: str) -> set[str]:
        """The files that compete to be graded with this one, and itself."""
        pairs = self._pairs
        graded = {pair["graded"] for pair in pairs if name in pair.values()}
        return graded | {pair["file"] for pair in pairs if pair["graded"] in graded}

    def evidence(self, cause: causes.Cause) -> str:
        """How the file that a cause names differs from the graded one, or else how it begins."""
        lines = self._lines(name := cause.arguments.get("file", ""))
        if cause.code == "rival_file":
            graded = cause.arguments["graded"]
            lines = list(unified_diff(self._lines(graded), lines, graded, name, n=0, lineterm=""))
        return "\n".join(lines)[:MAX_CHARACTERS]

    def _lines(self, name: str) -> list[str]:
        said = ""
        with suppress(Unreadable):
            content = self._content(name)
            said = read(content, MAX_CHARACTERS).decode(errors="replace")
            said = text_of(read_student_notebook(content).cells)  # If it is a notebook.
        return [] if "\0" in said else said.splitlines()[:MAX_LINES]

    def _content(self, name: str) -> Content:
        for upload, path in self.uploads.items():
            if shown(upload) == name:
                return path
            if name.startswith(f"{shown(upload)}/"):
                members = unzip(path).items()
                return next((data for m, data in members if shown(f"{upload}/{m}") == name), b"")
        return b""


def read_cases(course: Course, assignment: Assignment) -> list[Case]:
    name = assignment.name
    files = {student: each.files for student, each in list_uploads(course, name).items()}
    folder = partial(course.folder, "submitted", assignment=name)
    return [
        Case(row, files.get(row.student, {}), Receipt.of(folder(row.student)))
        for row in read_table(course, assignment)
        if row.causes and row.author == row.student
    ]


def settle(course: Course, assignment: Assignment, form: Mapping[str, Any]) -> str:
    """Apply the remedy that was pressed, if the case is still what was shown. Say what was done."""
    student, remedy, name = form["student"], form["remedy"], assignment.name
    with course.lock():
        case = next((c for c in read_cases(course, assignment) if c.row.student == student), None)
        if case is None or case.version != form["version"] or remedy not in case.remedies:
            raise Outdated("This work has changed since you opened the queue. Look at it again.")
        if remedy == "accept":
            accept_doubts(course, assignment, student)
            rewrite_results(course, assignment)
            return f"The scores of {student} stand."
        when = text(form["when"], "A time", 100) if remedy in ("time", "due") else ""
        if remedy == "time":
            time = deadlines.set_hand_in_time(course, name, student, when)
            return f"{student} handed in on {time}."
        if remedy == "due":
            return f"{name} is due {deadlines.set_due_date(course, name, when)[0]}."
        if remedy == "use":
            student = use_work_of(course, name, text(form["member"], "A student", 200))
        if remedy == "pick":
            _keep_only(case, form["file"], course.folder("submitted", student, name))
    _grade(name, None if remedy == "grade" else student)
    return f"{name if remedy == 'grade' else student} is graded again."


def _keep_only(case: Case, picked: str, folder: Path) -> None:
    """Move the rivals to a hidden folder. A zip that holds one goes too, and leaves the rest."""
    if not (rivals := case.rivals(picked) - {picked}):
        raise CourseError("Pick one of the files that are listed.")
    home = next(path for n in count(1) if not (path := folder / SET_ASIDE / str(n)).exists())
    for name, path in case.uploads.items():
        if any(rival.startswith(f"{shown(name)}/") for rival in rivals):
            for member, data in unzip(path).items():
                if shown(f"{name}/{member}") not in rivals:
                    write_atomically(path.with_name(f"{path.stem} unpacked") / member, data)
        elif shown(name) not in rivals:
            continue
        target = home / name.replace("../", "beside/", 1)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)


def _grade(assignment: str, student: str | None) -> None:
    """As a command of its own: kernels are not forked from a server."""
    command = [sys.executable, "-P", "-m", "course_utils.cli", "grade"]
    command += [f"--student={student}"] * bool(student) + ["--", assignment]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(f"Grading failed: {done.stderr.strip()[-500:]}")
