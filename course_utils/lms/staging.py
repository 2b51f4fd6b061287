"""Unpack a download's attempts out of the way first, so that a damaged one changes nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.grading.lateness import TIMESTAMP
from course_utils.lms import archive
from course_utils.lms.attempts import Receipt
from course_utils.lms.downloads import Attempt
from course_utils.lms.formats import PLAIN, Format
from course_utils.lms.times import moment, timestamp_text
from course_utils.lms.unpacking import Unpacked


@dataclass
class Stage:
    folder: Path
    download: Path
    system: Format
    zone: tzinfo
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    _attempts: int = 0
    _bytes: int = 0
    _files: int = 0

    def add(self, attempt: Attempt, key: str) -> Path:
        """A folder that holds the attempt's files, its time and its receipt."""
        time = attempt.time.replace(tzinfo=self.zone) if attempt.time else None
        if time is None and self.system is PLAIN:
            time = _own_timestamp(attempt)
        self._attempts += 1
        unpacked = Unpacked(self.folder / str(self._attempts))
        unpacked.add(attempt.uploads)
        self._bytes, self._files = self._bytes + unpacked.size, self._files + unpacked.count
        if self._bytes > archive.allowance(self.download) or self._files > archive.MAX_FILES:
            raise archive.too_large(self.download)
        self.unplaced += unpacked.unplaced
        if time:
            (unpacked.folder / TIMESTAMP).write_text(timestamp_text(time))
        Receipt(
            system=self.system.name,
            key="" if self.system.key_is_id else key,
            labels=unpacked.labels,
            digest=unpacked.digest,
            serial=max((upload.serial for upload in attempt.uploads), default=0),
            time=time.replace(tzinfo=None).isoformat() if time else "",
            timestamp=timestamp_text(time) if time else "",
            saved=max((upload.entry.saved.isoformat() for upload in attempt.uploads), default=""),
            late=attempt.late,
        ).save(unpacked.folder)
        return unpacked.folder


@contextmanager
def staging(submitted: Path, download: Path, system: Format, zone: tzinfo) -> Iterator[Stage]:
    """Hold the course's lock while you use this."""
    folder = submitted / ".collecting"
    shutil.rmtree(folder, ignore_errors=True)  # Left by a run that was killed.
    try:
        yield Stage(folder, download, system, zone)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _own_timestamp(attempt: Attempt) -> datetime | None:
    """Take nbgrader's record of the time out of a student's folder."""
    for upload in attempt.uploads:
        if upload.parts == (TIMESTAMP,) and not upload.entry.refusal:
            try:
                time = moment(upload.entry.read()[:100].decode("utf-8-sig", "replace"), UTC)
            except CourseError:
                return None
            attempt.uploads.remove(upload)
            return time
    return None
