"""The command that publishes the course."""

from pathlib import Path
from typing import Annotated

import typer


def build(
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--assignments",
            "-a",
            metavar="HW,HW",
            help="The assignments that are out, or 'none'. By default those listed in "
            "publish.toml, or else every released one.",
        ),
    ] = None,
) -> None:
    """Build the site, the slides and the student bundle from the stored outputs."""
    from course_utils.publish import build as builder

    names = ",".join(assignments or []).split(",")
    # A shell completes "hw1" to "release/hw1/".
    chosen = [Path(name.strip()).name for name in names if name.strip() not in ("", "none")]
    built = builder.build(Path.cwd(), chosen if assignments else None)
    contents = built.contents
    for advice in built.advice:
        typer.secho(f"Note: {advice}", fg="yellow", err=True)
    out = ", ".join(assignment.name for assignment in contents.assignments) or "none"
    held_back = f" (held back: {', '.join(contents.held_back)})" if contents.held_back else ""
    typer.echo(f"Lectures:     {len(built.rendered)} of {len(contents.lectures)} rendered")
    typer.echo(f"Assignments:  {out}{held_back}")
    typer.echo(f"Site:         {built.site}")
    typer.echo(f"Bundle:       {built.bundle}")


COMMANDS = [build]
