"""The learning-management systems. Each is one file here, with a `Vendor` class of that name."""

import pkgutil
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.grading.lms.downloads import Attempt, Download, Expected, Upload
from course_utils.grading.lms.people import Person, split_name
from course_utils.grading.lms.sheets import Sheet, sheet_text
from course_utils.grading.model.archive import DamagedZip, Entry, zip_entries
from course_utils.grading.model.times import wall_clock

NAMELESS = "its name does not say whose it is"
File = tuple[str, bytes]  # Its name in a zip, and its content.


def common_start(sequences: Iterable[Sequence[str]]) -> list[str]:
    """The letters, or the folders, that all of these begin with."""
    columns = zip(*sequences, strict=False)
    return [first for first, *_ in takewhile(lambda column: len(set(column)) == 1, columns)]


class Vendor:
    """How one system names the files of a download, writes its grade sheet and takes feedback."""

    name: str
    #: Matches a file's name or a folder's. Its groups are `key` (who, to the system), `file` (the
    #: student's own name for it) and, where the system gives them, `name`, `time`, `late` and
    #: `serial` (a number that grows with each upload).
    pattern: str
    #: 1 if the pattern also fits the odd name that a student made up; 2 if it fits anything.
    looseness = 0
    #: What the system's grade sheet puts before the key.
    key_prefix = ""
    #: Whether the key is one that a roster lists: a username, a student number.
    key_is_id = False
    #: Whether its grade sheet is downloaded from one assignment, not from the gradebook.
    one_assignment_a_sheet = False
    #: Whether a group's file has one member's key, and feedback on it reaches every member.
    names_group_by_member = False
    #: What to say of an author who fits no student, and what to know before uploading grades.
    stranger = "is not on the roster"
    upload_advice = ""

    def match(self, entry: Entry, depths: slice = slice(None)) -> Upload | None:
        """The file as an upload, if its name or a folder's fits the pattern."""
        for depth, part in list(enumerate(entry.parts))[depths]:
            if len(part) < 1000 and (found := re.fullmatch(self.pattern, part)):
                said = defaultdict(str, found.groupdict(""))
                inside = (said["file"],) * bool(said["file"]) + entry.parts[depth + 1 :]
                return Upload(entry, inside or (part,), part, said)
        return None

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        return self.group({entry: self.match(entry) or NAMELESS for entry in entries})

    def group(self, files: Mapping[Entry, Upload | str]) -> Download:
        """Make attempts of the uploads. Text in place of one says why the file is not placed."""
        attempts: dict[tuple[str, str, str], Attempt] = {}
        unplaced = []
        for entry, upload in files.items():
            if isinstance(upload, str):
                unplaced.append((entry.name, entry.refusal or upload))
                continue
            key, name, time = (upload.said[group] for group in ("key", "name", "time"))
            new = Attempt(key, name, wall_clock(time) if time else None)
            attempt = attempts.setdefault((key.casefold(), name, time), new)
            attempt.uploads.append(upload)
            if "(?P<late>" in self.pattern:
                attempt.late = attempt.late or bool(upload.said["late"])
        return Download(sorted(attempts.values(), key=lambda a: a.time or datetime.min), unplaced)

    def author(self, attempt: Attempt) -> Person:
        if self.key_is_id:
            return Person(*split_name(attempt.name), ids=(attempt.key,))
        return Person(
            *split_name(attempt.name), key=self.key_prefix + attempt.key, ids=attempt.logins
        )

    def read_sheet(self, text: str) -> Sheet | None:
        """The sheet, if it is this system's."""
        return None

    def label_for(self, person: Person) -> str:
        """The name under which feedback reaches one whose work did not come from this system."""
        return ""

    def feedback(self, label: str, page: File, notebook: Callable[[], str]) -> File | None:
        """A student's file in the feedback zip, if the system takes one.

        `label` is the name under which it handed over their work, if it did. The page goes in
        that folder, or gets that prefix where the download had no folders.
        """
        found = re.fullmatch(self.pattern, label)
        if found is None:
            return None
        start = label[: found.start("file")] if found["file"] else f"{label}/"
        return start + page[0], page[1]


def vendors() -> list[Vendor]:
    """All of them, the strictest first. The last is the plain folder."""
    classes = {m.name: m.name.title().replace("_", "") for m in pkgutil.iter_modules(__path__)}
    found = [pkgutil.resolve_name(f"{__name__}.{file}:{name}")() for file, name in classes.items()]
    return sorted(found, key=lambda vendor: vendor.looseness)


def read_sheet(path: Path) -> Sheet:
    """An LMS's grade sheet, or a plain class list."""
    text = sheet_text(path)
    for vendor in vendors():
        if sheet := vendor.read_sheet(text):
            sheet.drop_footers()
            if not sheet.people:
                raise CourseError(f"{path} lists no students: download it again.")
            return sheet
    raise CourseError(
        f"{path} is no LMS's grade sheet, and has no column such as id, username or email: "
        "give the LMS's own file, or a class list saved as 'CSV UTF-8'."
    )


def sort_download(entries: list[Entry], expected: Expected) -> tuple[Vendor, Download]:
    """Recognize the system by its file names, and sort the files into attempts."""
    *systems, plain = vendors()
    whole = dict.fromkeys(entry for entry in entries if _is_a_download(entry, systems))
    entries = [entry for entry in entries if entry not in whole]
    vendor = _recognize(entries, systems) or plain
    download = vendor.sort(entries, expected)
    download.unplaced[:0] = [
        (entry.name, "it is a whole download, so collect it by itself") for entry in whole
    ]
    return vendor, download


def _recognize(entries: list[Entry], systems: list[Vendor]) -> Vendor | None:
    files = {vendor: set(filter(vendor.match, entries)) for vendor in systems}
    best = max(systems, key=lambda vendor: len(files[vendor]))
    others = set(entries) - files[best] if best.looseness else set()
    return best if len(files[best]) > sum(e.name.endswith(".ipynb") for e in others) else None


def _is_a_download(entry: Entry, systems: list[Vendor]) -> bool:
    """Whether this is an LMS's zip of several students, which would pass for one student's."""
    if entry.refusal or not entry.name.lower().endswith(".zip") or _recognize([entry], systems):
        return False
    try:
        notebooks = [e for e in zip_entries(entry.read()) if e.name.endswith(".ipynb")]
    except DamagedZip:
        return False
    vendor = _recognize(notebooks, systems)
    uploads = filter(None, map(vendor.match, notebooks)) if vendor else ()
    return len({upload.said["key"] for upload in uploads}) > 1
