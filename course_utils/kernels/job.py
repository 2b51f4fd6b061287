"""What goes into running a notebook, and how to read what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # A lazy import would not do, as `dataclass` looks at the annotations.
    from nbformat import NotebookNode

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    """What one notebook may use. Output past its limit is dropped; other limits end the cell."""

    cell_seconds: float = 60
    memory_bytes: int = 2048 * MIB
    text_characters: int = 50_000  # printed by one cell
    output_bytes: int = 20 * MIB  # shown by the whole notebook
    file_bytes: int = 256 * MIB
    disk_bytes: int = 1024 * MIB
    processes: int = 64
    total_seconds: float | None = None  # for all the cells, in place of the usual

    @property
    def notebook_seconds(self) -> float:
        return self.total_seconds or max(900, 20 * self.cell_seconds)


@dataclass(frozen=True)
class JudgedTest:
    """A test that runs in the judge, and not in the notebook's kernel."""

    set_up: tuple[str, ...] = ()  # The master's given code that it needs.
    leaves: str = ""  # Visible code of it that sets names, which the student may go on to use.
    is_lasting: bool = True  # Whether it may change more than its own variables.


@dataclass(frozen=True)
class MastersNames:
    """What keeps a student's names and the tests' apart."""

    defined: frozenset[str] = frozenset()  # Any other built-in's name means the built-in in a test.
    temporary: frozenset[str] = frozenset()  # After a test, these get their earlier values back.
    judged: Mapping[str, JudgedTest] = field(default_factory=dict)  # By grade id.


@dataclass(frozen=True)
class Job:
    """A notebook and all that it needs to run.

    `files` and `student_files` map names in the working folder to contents, or to files to copy.
    `private` folders stay unreadable even if they lie among the system's or Python's own.
    A `folder` is worked in instead of a scratch one: for the instructor's own code, unconfined.
    With a `seed`, an IPython kernel's unseeded random numbers are the same in every run.
    Unless it `displays`, it spends no time on figures and tables, which are then left out.
    Only the instructor's own code `is_trusted`: the pool's server, which is not confined, goes on
    to import every module that it loads.
    """

    notebook: NotebookNode
    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    limits: Limits = Limits()
    confined: bool = True
    student_files: Mapping[str, bytes | Path] = field(default_factory=dict)
    private: tuple[Path, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    stop_at_error: bool = False
    folder: Path | None = None
    names: MastersNames = MastersNames()
    seed: int | None = None
    displays: bool = True
    is_trusted: bool = False


class Ending(StrEnum):
    """How a code cell ended. Only OK means that it ran to its last statement."""

    OK = "ok"
    ERROR = "error"
    TIMEOUT = "timeout"
    CRASHED = "crashed"
    LIMIT = "limit"
    NOT_RUN = "not_run"


def ending(cell: NotebookNode) -> Ending:
    """How a code cell of an executed notebook ended."""
    return Ending(cell.metadata.get("ended", Ending.NOT_RUN))


def drew_unseeded(cell: NotebookNode) -> bool:
    """Whether a cell drew random numbers that only the job's `seed` made repeatable."""
    return bool(cell.metadata.get("drew_unseeded"))


def parts(test: NotebookNode) -> list[dict[str, Any]]:
    """What each named part of a test found: see `checks.last_report`."""
    return list(test.metadata.get("parts", []))


def tampering(notebook: NotebookNode) -> list[str]:
    """What an executed notebook did to disable its checks; empty for honest work."""
    return list(notebook.metadata.get("tampering", []))
