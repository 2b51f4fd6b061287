"""The `course` command. Each subcommand parses and prints, and imports lazily what it calls."""

import atexit
import gc
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from course_utils.cli import classroom, grade, prepare, start
from course_utils.errors import CourseError

#: Modules in these import on first use. Importing any part of nbgrader would otherwise load all of
#: it, with Formgrader's server. Not every library can bear this: SQLAlchemy registers on import.
LAZY = ("course_utils.", "nbgrader.", "nbconvert.", "nbformat.", "nbclient.", "jupyter_client.")
#: Loaded where they can be, for nothing: grammars of jsonschema's, and nbconvert's web server.
UNUSED = (
    *("rfc3987_syntax", "rfc3986_validator", "isoduration", "uri_template"),
    "nbconvert.postprocessors.serve",
)

app = typer.Typer(
    help="Teach, publish and grade the nbgrader course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for panel, area in ("Start", start), ("Prepare", prepare), ("Grade", grade), ("Grade", classroom):
    for command in area.COMMANDS:
        app.command(rich_help_panel=panel)(command)


@app.callback(invoke_without_command=True)
def _options(
    asked: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if asked:
        typer.echo(f"course {version('crossval-course')}")
        raise typer.Exit


def _start_quickly() -> None:
    """This holds in the command's process only, and so in no kernel."""
    sys.set_lazy_imports_filter(lambda importer, *_: f"{importer}.".startswith(LAZY))
    sys.set_lazy_imports("all")
    for name in UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    # Imports make many objects and little garbage, and at the exit none is worth collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main() -> None:
    _start_quickly()
    try:
        app()
    except (CourseError, OSError) as problem:
        typer.secho(f"Error: {problem}", fg="red", err=True)
        sys.exit(1)
