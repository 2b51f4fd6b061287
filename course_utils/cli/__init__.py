"""The `course` command. Each subcommand parses and prints, and imports lazily what it calls."""

import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from course_utils.cli import classroom, grade, prepare, start
from course_utils.cli.starting import start_quickly
from course_utils.errors import CourseError

app = typer.Typer(
    help="Teach, publish and grade the nbgrader course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for panel, area in ("Start", start), ("Prepare", prepare), ("Grade", grade), ("Grade", classroom):
    for command in area.COMMANDS:
        app.command(rich_help_panel=panel)(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"course {version('crossval-course')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    start_quickly()
    try:
        app()
    except (CourseError, OSError) as problem:
        typer.secho(f"Error: {problem}", fg="red", err=True)
        sys.exit(1)
