"""What is stored beside collected work: where it came from, and when."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.model.course import Course

TIMESTAMP = "timestamp.txt"
RECEIPT = ".collected.json"
#: Format 1 has no `format`, `draft` or `group`.
FORMAT = 2


@dataclass(frozen=True)
class Receipt:
    """Where a collected folder came from. It is stored in that folder, as JSON."""

    system: str = ""
    key: str = ""
    #: For each file, the name by which the LMS knows it and takes feedback back.
    labels: dict[str, str] = field(default_factory=dict)
    digest: str = ""
    serial: int = 0
    #: When it was handed in, on the LMS's clock.
    time: str = ""
    #: The same in UTC, as it was written to timestamp.txt.
    timestamp: str = ""
    #: The newest of its files' own dates. That orders downloads, but is no evidence of lateness.
    saved: str = ""
    #: The LMS's own verdict, where it gives one.
    late: bool | None = None
    #: Whether it was uploaded but never submitted, where the LMS or the instructor says.
    draft: bool | None = None
    #: The group under whose name it came, if it did.
    group: str = ""
    #: The stored receipt cannot be read, so none of the above is known.
    damaged: bool = False

    @classmethod
    def of(cls, folder: Path) -> Receipt:
        """The folder's receipt: a blank one if it was not collected by this tool."""
        try:
            stored: dict[str, Any] = {"format": 1, "draft": None, "group": ""}
            stored |= json.loads((folder / RECEIPT).read_bytes())
            is_too_new = stored["format"] > FORMAT
        except FileNotFoundError:
            return cls()
        except OSError, ValueError, TypeError:
            return cls(damaged=True)
        if is_too_new:
            raise CourseError(
                f"{folder / RECEIPT} was written by a newer version of course_utils: "
                "install that version or a later one."
            )
        blank = cls().as_stored()
        for name, value in blank.items():
            kind = bool | None if value is None else type(value)
            if name not in stored or not isinstance(stored[name], kind):
                return cls(damaged=True)
        return cls(**{name: stored[name] for name in blank})

    def as_stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "damaged"}

    def save(self, folder: Path) -> None:
        write_atomically(
            folder / RECEIPT, json.dumps({"format": FORMAT} | self.as_stored(), indent=1)
        )

    def label_in(self, system: str) -> str:
        """The name under which that LMS handed over the work, a notebook's if possible."""
        files = sorted(self.labels, key=lambda file: not file.lower().endswith(".ipynb"))
        return self.labels[files[0]] if files and system == self.system else ""

    def order(self, other: Receipt, *evidence: str) -> int:
        """1 if this is the later attempt, -1 if `other` is, and 0 if nothing tells."""
        for name in evidence:
            mine, theirs = getattr(self, name), getattr(other, name)
            if mine and theirs and mine != theirs:
                return 1 if mine > theirs else -1
        return 0


def read_unplaced(course: Course, assignment: str) -> dict[str, list[str]]:
    """For each author's id in the LMS, the students who may be meant."""
    path = _unplaced_path(course, assignment)
    return json.loads(path.read_bytes()) if path.exists() else {}


def update_unplaced(course: Course, assignment: str, authors: Mapping[str, Sequence[str]]) -> None:
    """An author who has no candidates now has been placed."""
    merged = {**read_unplaced(course, assignment), **authors}
    write_atomically(
        _unplaced_path(course, assignment), json.dumps({k: v for k, v in merged.items() if v})
    )


def _unplaced_path(course: Course, assignment: str) -> Path:
    return course.root / ".course" / "unplaced" / f"{assignment}.json"
