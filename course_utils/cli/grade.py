"""`course grade`."""

from collections import Counter
from typing import Annotated

import typer

from course_utils.errors import CourseError
lazy from course_utils.grading import run
lazy from course_utils.grading.results.pages import points
lazy from course_utils.grading.results.report import by_state, report_path
lazy from course_utils.grading.results.status import next_step, review_step
lazy from course_utils.grading.results.table import GradeRow
lazy from course_utils.grading.scoring.batch import Change


def grade(
    hw: Annotated[str, typer.Argument(help="The assignment, such as hw1.")],
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS_PER_CELL", help="How long a cell may run. Default: 60."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Kernels at a time. Default: one a core.")
    ] = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Grade only this student, changed or not.")
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Let the --student's flagged scores stand.")
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run students' code with all your own rights.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the code on this Dask scheduler.")
    ] = None,
) -> None:
    """Grade what is new or changed in submitted/, and write the grade table and the feedback."""
    if not accept:
        done = run.grade(
            ".",
            hw,
            timeout=timeout,
            jobs=jobs,
            student=student,
            confined=not unconfined,
            cluster=cluster,
        )
    elif student:
        done = run.accept(".", hw, student)
    else:
        raise CourseError("--accept is for one student whose work you have seen: add --student ID.")
    report = report_path(done.course, hw)
    if not accept:
        _print_changes(done.changes, done.rows)
    _print_summary(hw, done.rows)
    for label, path in [("Grades", done.course.table_path(hw)), ("Class report", report)]:
        typer.echo(f"{label}: {path.relative_to(done.course.root)}")
    typer.secho(f"Next: {next_step(done.course, hw, by_state(done.rows))}", bold=True)


def _print_changes(changes: list[Change], rows: list[GradeRow]) -> None:
    again = [change for change in changes if change.reason != "new"]
    if changes:
        typer.echo(f"Graded {len(changes) - len(again)} new and {len(again)} again.")
    elif any(row.status != "missing" for row in rows):
        typer.echo("Nothing has changed, so nothing was graded again.")
    else:
        typer.echo("Nothing has been handed in yet: `course collect` fills submitted/.")
    if again:
        typer.echo("Autograded scores, before and after:")
    for change in again:
        before, after = (points(score) or "none" for score in (change.before, change.after))
        line = f"  {change.student}: {before} -> {after} ({change.reason})"
        typer.secho(line, bold=before != after)


def _print_summary(hw: str, rows: list[GradeRow]) -> None:
    flagged = [r for r in rows if r.status in ("needs_review", "unreadable") and not r.waiting]
    for row in flagged:
        typer.secho(f"  {row.student} {row.status}: {'; '.join(row.notes)}", fg="yellow")
        typer.echo(f"    {' '.join(row.remedies)}")
        if row.status == "needs_review":
            typer.echo(f"    To settle it: {review_step(hw, row)}")
    counts = Counter(
        "not graded yet" if row.waiting else row.status.replace("_", " ") for row in rows
    )
    if counts:
        typer.echo(f"{hw}: {', '.join(f'{status} {n}' for status, n in sorted(counts.items()))}.")


COMMANDS = [grade]
