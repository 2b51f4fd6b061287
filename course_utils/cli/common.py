"""What the commands share: arguments, and ways to print what may be students' own text."""

from collections.abc import Iterable, Sized
from typing import Annotated

import typer

from course_utils.grading.lms.names import printable

AssignmentName = Annotated[str, typer.Argument(metavar="HW", help="The assignment's folder name.")]
AnyAssignment = Annotated[str | None, typer.Argument(metavar="[HW]", help="Default: all of them.")]
Student = Annotated[str, typer.Argument(help="An id, email or name.")]
Matches = Annotated[
    list[str] | None,
    typer.Option("--match", metavar="LMS_ID=STUDENT", help="Say who someone is. May be repeated."),
]
MOST_LISTED = 12


def say(text: str, **style: object) -> None:
    typer.secho(printable(text), **style)  # type: ignore[arg-type]


def counted(things: Sized, noun: str) -> str:
    return f"{len(things)} {noun}{'s' * (len(things) != 1)}"


def name_all(heading: str, students: list[str]) -> None:
    if students:
        say(f"{heading}: {', '.join(students)}")


def explain_all(heading: str, reasons: Iterable[tuple[str, str]]) -> None:
    if reasons := list(reasons):
        say(f"{heading} ({len(reasons)}):", fg="yellow")
    for what, why in reasons:
        say(f"  {what}: {why}")
