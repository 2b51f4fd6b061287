"""Commands that prepare lectures and assignments."""

from pathlib import Path
from typing import Annotated

import typer


def refresh(
    notebooks: Annotated[
        list[str] | None,
        typer.Argument(help="Paths, or how names in notebooks/ start, such as 03. Default: all."),
    ] = None,
) -> None:
    """Run lectures and store their outputs."""
    from course_utils.publish import refresh as lectures

    for path, changed in lectures.refresh(Path.cwd(), notebooks or []).items():
        typer.echo(f"{path.name}: {'outputs stored' if changed else 'unchanged'}")


def release(
    assignment: Annotated[
        str | None, typer.Argument(metavar="[HW]", help="A folder in source/. Default: all.")
    ] = None,
) -> None:
    """Check masters, then write the students' versions to release/."""
    from course_utils.publish import release as masters

    for name, changed in masters.release(Path.cwd(), assignment).items():
        typer.echo(f"{name}: {'released' if changed else 'checked, and unchanged'}")


COMMANDS = [refresh, release]
