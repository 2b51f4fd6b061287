"""The commands that a newcomer runs first."""

import os
import subprocess
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from course_utils.cli import scaffold
from course_utils.cli.common import say
lazy from course_utils.cli.demo import take_tour
lazy from course_utils.cli.next_term import CONFIG, copy_course
lazy from course_utils.grading.model.course import open_course


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    old: Annotated[
        Path | None,
        typer.Option("--from", metavar="OLD", help="Copy that course, without its students."),
    ] = None,
) -> None:
    """Make a new course folder: lectures, labs, assignments and the manual."""
    if old is None:
        scaffold.create_course(folder)
        advice = "run `course demo` for a tour or `course lab` for lectures."
    else:
        fill = partial(copy_course, open_course(old), old.resolve() / CONFIG)
        for note in scaffold.create_course(folder, fill):
            say(note, fg="yellow")
        advice = "enrol the class with `course roster`, and set dates with `course due`."
    typer.echo(f"Made {folder}. In it, {advice}")


def lab(
    options: Annotated[
        list[str] | None, typer.Argument(help="Passed to JupyterLab, after --.")
    ] = None,
) -> None:
    """Open JupyterLab on the lectures and labs."""
    command = scaffold.lab_command(Path.cwd(), options or [])
    if os.name == "posix":  # JupyterLab then gets Ctrl-C itself, and asks before it stops.
        os.execv(command[0], command)
    raise typer.Exit(subprocess.call(command))


def demo() -> None:
    """Build the course, grade a generated class in build/demo, and say what to open."""
    places = take_tour(Path.cwd())
    typer.secho("\nOpen these:", bold=True)
    for what, path in places.items():
        typer.echo(f"  {what:<24}{path.relative_to(Path.cwd())}")
    typer.echo(
        "\nThen try `course status` and `course mark hw1` in build/demo, or `course lab` here."
    )


COMMANDS = [init, lab, demo]
