"""Grade the one submission in Gradescope's container."""

import json
import shutil
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.gradescope import results
from course_utils.grading.lms.people import Person
from course_utils.grading.lms.roster import enrol
from course_utils.grading.model.course import open_course
from course_utils.grading.run import GradingRun, grade

VISIBLE_CELL_SECONDS = 30  # So that an endless loop leaves time for the scored run.


def run_autograder(home: Path) -> None:
    """`home` is /autograder. The results are written after each run, in case the next is killed."""
    scored = results.not_scored(results.UNFINISHED)
    _write(home, results.not_checked(results.UNFINISHED), scored)
    visible = _part(home, "visible", results.visible_part, results.not_checked)
    _write(home, visible, scored)
    _write(home, visible, _part(home, "scored", results.scored_part, results.not_scored))


def rehearse(home: Path) -> None:
    """Hand in the master itself, and refuse unless it passes its tests."""
    (masters,) = (home / "source" / "scored" / "source").iterdir()
    with tempfile.TemporaryDirectory(dir=home) as folder:
        (row,) = _grade(home, "scored", masters, Path(folder)).rows
    blocking = [str(cause) for cause in row.causes if cause.code == "master_fails"]
    if blocking or not row.results:
        raise CourseError(f"The autograder does not work: {'; '.join(blocking or row.notes)}.")


def _part(
    home: Path,
    which: str,
    describe: Callable[[GradingRun], results.RunResults],
    failed: Callable[[str], results.RunResults],
) -> results.RunResults:
    try:
        with tempfile.TemporaryDirectory(dir=home) as folder:
            return describe(_grade(home, which, home / "submission", Path(folder)))
    except Exception as problem:  # Whatever it is, the results must say so.
        traceback.print_exc()
        return failed((str(problem) or repr(problem)).rstrip("."))


def _grade(home: Path, which: str, submission: Path, folder: Path) -> GradingRun:
    shutil.copytree(home / "source" / which, folder, dirs_exist_ok=True)
    course = open_course(folder)
    (name,) = course.assignment_names()
    student = uuid4().hex  # A student's id counts as their own, so it must be one that none types.
    shutil.copytree(submission, course.folder("submitted", student, name), symlinks=True)
    with course.gradebook() as gradebook:
        enrol(gradebook, {student: Person(ids=_own_ids(home))}, roster=True)
    timeout = VISIBLE_CELL_SECONDS if which == "visible" else None
    return grade(course, name, timeout=timeout, jobs=1)


def _own_ids(home: Path) -> tuple[str, ...]:
    """All that the submitters may type as their id. With none, own numbers go to review."""
    ids: list[str] = []
    with suppress(OSError, ValueError, KeyError):
        for user in json.loads((home / "submission_metadata.json").read_bytes())["users"]:
            email = user.get("email") or ""
            ids += [email, email.partition("@")[0], str(user.get("sid") or "")]
    return tuple(filter(None, ids))


def _write(home: Path, visible: results.RunResults, scored: results.RunResults) -> None:
    text = json.dumps(results.combined(visible, scored), indent=1)
    write_atomically(home / "results" / "results.json", text)
