"""`course gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

lazy from course_utils.grading.gradescope.packing import write_autograder
lazy from course_utils.grading.model.course import open_course


def gradescope(
    hw: Annotated[str, typer.Argument(help="The assignment, such as hw1.")],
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


COMMANDS = [gradescope]
