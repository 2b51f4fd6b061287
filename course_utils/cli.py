"""The `course` command. Its subcommands are in `course_utils.commands`."""

import sys

import typer

from course_utils.commands import authoring, building, classroom, grading, starting
from course_utils.errors import CourseError

app = typer.Typer(
    help="Teach, publish and grade the nbgrader course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for panel, area in [
    ("Start", starting),
    ("Prepare", authoring),
    ("Prepare", building),
    ("Grade", grading),
    ("Grade", classroom),
]:
    for command in area.COMMANDS:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    # jsonschema would spend a second on this optional grammar for a format that no notebook uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        app()
    except (CourseError, OSError) as problem:
        typer.secho(f"Error: {problem}", fg="red", err=True)
        sys.exit(1)


if __name__ == "__main__":
    main()
