"""`course grade`. Kernels start to warm up here, before nbgrader is imported."""

from __future__ import annotations  # Or `dataclass` would load the lazy imports.

from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.grading.model.course import Course, open_course
from course_utils.kernels import Limits, kernel_pool, why_no_confinement
lazy from course_utils.grading.model.assignment import Assignment, load_assignment
lazy from course_utils.grading.results.feedback import prepare_feedback
lazy from course_utils.grading.results.rewriting import rewrite_results
lazy from course_utils.grading.results.table import GradeRow
lazy from course_utils.grading.scoring.batch import Batch, Change, accept_doubts
lazy from course_utils.kernels.cluster import cluster_pool


@dataclass(frozen=True)
class GradingRun:
    course: Course
    assignment: Assignment
    rows: list[GradeRow]
    changes: list[Change]


def grade(
    root: Path | str | Course,
    assignment: str,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    student: str | None = None,
    confined: bool = True,
    cluster: str | None = None,
) -> GradingRun:
    """Grade what has changed, or `student` in any case, and rewrite what is written from it."""
    course = root if isinstance(root, Course) else open_course(root)
    course.check_assignment(assignment)
    if timeout is not None and not 0 < timeout < float("inf"):
        raise CourseError("--timeout should be a number of seconds above 0.")
    if jobs is not None and jobs < 1:
        raise CourseError("--jobs should be 1 or more.")
    if cluster and not confined:
        raise CourseError("A cluster's workers always confine the code: leave out --unconfined.")
    with course.lock():
        with ExitStack() as stack:
            masters, remote = course.raw_masters([assignment]), None
            if cluster:
                remote, jobs = stack.enter_context(cluster_pool(cluster, jobs, masters))
            pool = cache(lambda: remote or stack.enter_context(kernel_pool(jobs, masters)))
            if is_certain := bool(student) or not course.table_path(assignment).exists():
                pool()
            if confined and not cluster:
                _require_confinement()
            loaded = load_assignment(course, assignment)
            if is_certain:  # The kernels' imports leave this process a second with nothing to do.
                prepare_feedback(loaded)
            limits = Limits(cell_seconds=timeout or _configured_timeout(course))
            changes = Batch(course, loaded, limits, confined).run(pool, jobs, student)
        return GradingRun(course, loaded, rewrite_results(course, loaded), changes)


def accept(root: Path | str, assignment: str, student: str) -> GradingRun:
    """Let a student's scores stand, although they were flagged for review."""

    course = open_course(root)
    loaded = load_assignment(course, assignment)
    accept_doubts(course, loaded, student)
    return GradingRun(course, loaded, rewrite_results(course, loaded), [])


def _require_confinement() -> None:
    if reason := why_no_confinement():
        raise CourseError(
            f"Students' code cannot be confined here, as {reason}: grade in the container of "
            "docs/platforms.md, or use `course grade --unconfined` to run it with all your own "
            "rights."
        )


def _configured_timeout(course: Course) -> float:
    for section in ("Execute", "ExecutePreprocessor"):
        if (seconds := course.config[section].get("timeout") or 0) > 0:
            return seconds
    return Limits.cell_seconds
