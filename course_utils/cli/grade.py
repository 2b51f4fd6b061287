"""Commands that grade and compare the work, here or on Gradescope."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from course_utils.cli.common import MOST_LISTED, AssignmentName, counted, name_all, say
from course_utils.errors import CourseError
lazy from course_utils.grading import run
lazy from course_utils.grading.gradescope.packing import write_autograder
lazy from course_utils.grading.model.course import open_course
lazy from course_utils.grading.results.pages import points
lazy from course_utils.grading.results.report import by_state, report_path
lazy from course_utils.grading.results.similarity.pairs import compare
lazy from course_utils.grading.results.similarity.writing import Writing
lazy from course_utils.grading.results.status import next_step
lazy from course_utils.grading.results.table import GradeRow
lazy from course_utils.grading.scoring.batch import Change
lazy from course_utils.publish.release.bank import load_bank


def grade(
    hw: AssignmentName,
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
    flagged = [r for r in rows if r.state in ("needs_review", "unreadable")]
    for row in flagged:
        typer.secho(f"  {row.student} {row.status}: {'; '.join(row.notes)}", fg="yellow")
        typer.echo(f"    {' '.join(row.remedies)}")
        if row.status == "needs_review":
            typer.echo(f"    To settle it: {row.review_step(hw)}")
    counts = Counter(
        "not graded yet" if row.waiting else row.status.replace("_", " ") for row in rows
    )
    if counts:
        typer.echo(f"{hw}: {', '.join(f'{status} {n}' for status, n in sorted(counts.items()))}.")


def similar(assignment: AssignmentName) -> None:
    """List pairs of submissions that are worth a look, with the evidence. No grade changes."""
    course = open_course()
    bank = [answer for each in load_bank(course.root, assignment).values() for answer in each]
    done = compare(course, assignment, [Writing(answer.source, answer.is_code) for answer in bank])
    say(f"{counted(done.pairs, 'pair')} worth a look; {done.compared} submissions compared.")
    for pair in done.pairs[:MOST_LISTED]:
        kinds = dict.fromkeys(each.what for each in pair.evidence)
        say(f"  {pair.a.student} and {pair.b.student}: {', '.join(kinds)}")
    name_all("Not compared, as no notebook could be read", done.unread)
    say(f"Pairs: {done.table.relative_to(course.root)}")
    say(f"Side by side: {done.page.relative_to(course.root)}")


def gradescope(
    hw: AssignmentName,
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="Where to write the autograder.")],
    minutes: Annotated[
        int, typer.Option(min=2, metavar="N", help="The timeout that you set in Gradescope.")
    ] = 10,
) -> None:
    """Write an autograder for Gradescope. It holds the master: never give it to students."""
    questions = write_autograder(open_course(), hw, out, minutes).questions
    typer.echo(f"Wrote {out}. Upload it to a Programming Assignment in Gradescope.")
    typer.echo(f"Autograder points: {sum(each.points for each in questions if not each.manual):g}")
    if by_hand := [each for each in questions if each.manual]:
        typer.echo("Enable manual grading, and add these to the outline:")
        for question in by_hand:
            typer.echo(f"  {question.title}: {question.points:g}")


COMMANDS = [grade, similar, gradescope]
