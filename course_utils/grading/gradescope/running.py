"""Grade the one submission in Gradescope's container."""

import json
import shutil
import signal
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from uuid import uuid4

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.gradescope import results
from course_utils.grading.lms.people import Person
from course_utils.grading.lms.roster import enrol
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.run import GradingRun, grade

VISIBLE_CELL_SECONDS = 30


class OutOfTime(BaseException):
    """Like Ctrl+C, it passes every handler and ends the kernels."""


def run_autograder(home: Path, seconds: float = 555) -> None:
    """`home` is /autograder. The results are written after each run, in case the next is killed.

    An endless loop costs a cell's limit in every test that calls it, which can add up to more than
    all the `seconds`. So each run has a deadline, and the last quarter is kept for a hurried one.
    """
    start = monotonic()
    scored = results.not_scored(results.UNFINISHED)
    _write(home, results.not_checked(results.UNFINISHED), scored)
    visible = results.not_checked(f"they took over {seconds / 4:.0f} seconds. {results.LOOPING}")
    with suppress(OutOfTime), _until(start + seconds / 4):
        visible = _visible(home)
    _write(home, visible, scored)
    try:
        with _until(start + seconds * 3 / 4):
            scored = _scored(home)
    except OutOfTime:
        timeout = _share_of_a_test(home, seconds / 4)
        scored = results.hurried(_scored(home, timeout), timeout)
    _write(home, visible, scored)


@contextmanager
def _until(deadline: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime

    before = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, max(deadline - monotonic(), 0.001))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _share_of_a_test(home: Path, seconds: float) -> float:
    """Every test may be stopped twice, and a third of the time is left for all else."""
    course = open_course(home / "source" / "scored")
    (name,) = course.assignment_names()
    tests = sum(not question.manual for question in load_assignment(course, name).questions)
    return round(seconds / (3 * tests), 1)


def rehearse(home: Path) -> None:
    """Hand in the master itself, and refuse unless it passes its tests."""
    (masters,) = (home / "source" / "scored" / "source").iterdir()
    with tempfile.TemporaryDirectory(dir=home) as folder:
        (row,) = _grade(home, "scored", masters, Path(folder)).rows
    blocking = [str(cause) for cause in row.causes if cause.code == "master_fails"]
    if blocking or not row.results:
        raise CourseError(f"The autograder does not work: {'; '.join(blocking or row.notes)}.")


def _visible(home: Path) -> results.RunResults:
    return _part(home, "visible", VISIBLE_CELL_SECONDS, results.visible_part, results.not_checked)


def _scored(home: Path, timeout: float | None = None) -> results.RunResults:
    return _part(home, "scored", timeout, results.scored_part, results.not_scored)


def _part(
    home: Path,
    which: str,
    timeout: float | None,
    describe: Callable[[GradingRun], results.RunResults],
    failed: Callable[[str], results.RunResults],
) -> results.RunResults:
    try:
        with tempfile.TemporaryDirectory(dir=home) as folder:
            return describe(_grade(home, which, home / "submission", Path(folder), timeout))
    except Exception as problem:  # Whatever it is, the results must say so.
        traceback.print_exc()
        return failed((str(problem) or repr(problem)).rstrip("."))


def _grade(
    home: Path, which: str, submission: Path, folder: Path, timeout: float | None = None
) -> GradingRun:
    shutil.copytree(home / "source" / which, folder, dirs_exist_ok=True)
    course = open_course(folder)
    (name,) = course.assignment_names()
    student = uuid4().hex  # A student's id counts as their own, so it must be one that none types.
    shutil.copytree(submission, course.folder("submitted", student, name), symlinks=True)
    with course.gradebook() as gradebook:
        enrol(gradebook, {student: Person(ids=_own_ids(home))}, roster=True)
    return grade(course, name, timeout=timeout, jobs=1)


def _own_ids(home: Path) -> tuple[str, ...]:
    """All that the submitters may type as their id. With none, own numbers go to review."""
    ids: list[str] = []
    with suppress(OSError, ValueError, KeyError, TypeError):
        for user in json.loads((home / "submission_metadata.json").read_bytes())["users"]:
            with suppress(AttributeError):
                email = user.get("email") or ""
                ids += [email, email.partition("@")[0], str(user.get("sid") or "")]
    return tuple(filter(None, ids))


def _write(home: Path, visible: results.RunResults, scored: results.RunResults) -> None:
    text = json.dumps(results.combined(visible, scored), indent=1)
    write_atomically(home / "results" / "results.json", text)
