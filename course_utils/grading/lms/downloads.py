"""What a download holds: files, sorted into students' attempts."""

from dataclasses import dataclass, field
from datetime import datetime

from course_utils.grading.lms.people import Match, Person
from course_utils.grading.model.archive import Entry


@dataclass(frozen=True)
class Expected:
    """The assignment that is being collected."""

    assignment: str
    #: The names of its source files, and of the course's other assignments.
    files: set[str]
    others: set[str]


@dataclass
class Upload:
    """A file of the download, and where it goes in the student's folder."""

    entry: Entry
    parts: tuple[str, ...]
    #: The name of the file or folder by which the system knows it.
    label: str
    #: What that name says: the groups of the vendor's pattern.
    said: dict[str, str]

    @property
    def serial(self) -> int:
        return int(self.said["serial"][:18] or 0)


@dataclass
class Attempt:
    """What one student handed in at one time."""

    key: str
    name: str
    #: On the LMS's clock, unless it has a zone.
    time: datetime | None = None
    late: bool | None = None
    uploads: list[Upload] = field(default_factory=list)
    #: The student's own due date in the LMS, on its clock.
    extended_to: datetime | None = None
    #: Whether the LMS had it due before the class's work.
    due_earlier: bool = False
    draft: bool | None = None
    #: Usernames that the file's name holds beside the key.
    logins: tuple[str, ...] = ()
    #: Why it must not make a new student, if its author is unknown.
    no_newcomer: str = ""
    #: The group that it is named after, if it is.
    group: str = ""
    #: Whose it is, once `identify` has said, and whether the LMS's sheet has them.
    person: Person = Person()
    match: Match = Match()
    on_sheet: bool = False


@dataclass
class Download:
    #: Each student's oldest first.
    attempts: list[Attempt]
    #: File names, each with the reason.
    unplaced: list[tuple[str, str]]
