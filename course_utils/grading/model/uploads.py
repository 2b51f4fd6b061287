"""The files that a student handed in. Nothing here writes, or follows a link."""

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from course_utils.grading.model.archive import UNUSUAL, DamagedZip, zip_entries
from course_utils.grading.model.course import Course
from course_utils.grading.model.receipt import TIMESTAMP
from course_utils.layout import CHECKPOINTS, is_left_behind

MAX_FILES = 5000
MAX_BYTES = 500 * 2**20
MAX_UNZIPPED_BYTES = 100 * 2**20
#: nbgrader's exchange needs these beside the graded work, but they are no part of it.
EXCHANGE_FILES = (TIMESTAMP, "submission_secret.txt")

Content = Path | bytes


class Unreadable(Exception):
    """Why a file, or a whole submission, cannot be graded."""


@dataclass
class Uploads:
    """Files by their names in the assignment's folder; "../name" for one that lies beside it."""

    has_folder: bool
    files: dict[str, Path] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    size: int = 0

    @property
    def too_large(self) -> bool:
        return len(self.files) > MAX_FILES or self.size > MAX_BYTES


def list_uploads(course: Course, assignment: str) -> dict[str, Uploads]:
    """What each student has that may be work on this assignment."""
    found = {}
    all_assignments = course.assignment_names()
    ignore = [each for each in course.coursedir.ignore if each != CHECKPOINTS]
    for student in course.students_with_folders(assignment):
        folder = course.folder("submitted", student, assignment)
        home = folder.parent if folder.parent.name == student else folder
        uploads = Uploads(has_folder=folder.is_dir())
        if home.is_symlink() or folder.is_symlink():
            uploads.links.append("the folder itself")
        else:
            if uploads.has_folder:
                _add(uploads, folder, "", ignore, skip=[])
            if home != folder:
                _add(uploads, home, "../", ignore, skip=all_assignments)
        if uploads.has_folder or uploads.files:
            found[student] = uploads
    return found


def _add(uploads: Uploads, top: Path, prefix: str, ignore: list[str], skip: list[str]) -> None:
    pending = [(top, prefix)]
    while pending and not uploads.too_large:
        folder, start = pending.pop()
        try:
            entries = [(each, each.stat(follow_symlinks=False)) for each in os.scandir(folder)]
        except OSError:
            uploads.links.append(start or "the folder itself")
            continue
        for entry, details in sorted(entries, key=lambda pair: pair[0].name):
            name = start + entry.name
            if _is_litter(entry.name, ignore) or (folder == top and entry.name in skip):
                continue
            if stat.S_ISDIR(details.st_mode):
                pending.append((Path(entry), f"{name}/"))
            elif not stat.S_ISREG(details.st_mode):
                uploads.links.append(name)
            elif entry.name not in EXCHANGE_FILES:
                uploads.files[name] = Path(entry)
                uploads.size += details.st_size


def _is_litter(name: str, ignore: Iterable[str] = ()) -> bool:
    is_unwanted = is_left_behind(name) and name != CHECKPOINTS
    return is_unwanted or any(fnmatch(name, pattern) for pattern in ignore)


def unzip(path: Path, room: int = MAX_UNZIPPED_BYTES) -> dict[str, bytes]:
    """An archive's files, in memory, if they take no more than `room` bytes."""
    try:
        with path.open("rb") as file:
            entries = zip_entries(file)
            members = [m for m in entries if not (m.escapes or any(map(_is_litter, m.parts)))]
            if len(members) > MAX_FILES or sum(each.size for each in members) > room:
                limit = f"{MAX_FILES} files or {MAX_UNZIPPED_BYTES >> 20} MB"
                raise Unreadable(f"unpacks to more than {limit}")
            if any(each.defect == UNUSUAL for each in members):
                raise Unreadable("uses an unusual compression")
            return {"/".join(each.parts).replace(":", "_"): each.read() for each in members}
    except DamagedZip, OSError:
        raise Unreadable("is a damaged or encrypted archive") from None


def shown(name: str) -> str:
    """A file's name, fit for a note."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)[:120]


def read(content: Content, limit: int) -> bytes:
    """The first `limit` bytes."""
    if isinstance(content, bytes):
        return content[:limit]
    try:
        with content.open("rb") as file:
            return file.read(min(limit, content.stat().st_size))
    except OSError as problem:
        raise Unreadable(f"cannot be opened ({problem.strerror})") from None
