"""The commands that prepare a course, for one item and for all."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import print_table, run, seconds

COMMANDS = ["refresh 03", "refresh", "release hw1", "release", "demo"]


def timings(scratch: Path) -> Iterator[list[object]]:
    yield ["`course init`", seconds(partial(run, "course", "init", "mine", cwd=scratch))]
    for command in COMMANDS:
        taken = seconds(partial(run, "course", *command.split(), cwd=scratch / "mine"))
        yield [f"`course {command}`", taken]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table("Commands", ["Command", "Seconds"], timings(Path(scratch)))


if __name__ == "__main__":
    main()
