"""Unpack a download's attempts out of the way first, so that a damaged one changes nothing."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from pathlib import Path

from course_utils.grading.lms.downloads import Attempt
from course_utils.grading.lms.names import FolderPlan
from course_utils.grading.model import archive
from course_utils.grading.model.archive import MB, DamagedZip, Entry
from course_utils.grading.model.receipt import RECEIPT, TIMESTAMP, Receipt
from course_utils.grading.model.times import timestamp_text
from course_utils.grading.model.uploads import EXCHANGE_FILES

MAX_ATTEMPT_BYTES = 200 * MB
MAX_ATTEMPT_FILES = 2000
MAX_NESTING = 2
MAX_PATH_BYTES = 500
# A student's file must not pass for the record of when it was handed in.
RESERVED = (RECEIPT, *EXCHANGE_FILES)
TOO_MUCH = f"one attempt may hold {MAX_ATTEMPT_BYTES // MB} MB and {MAX_ATTEMPT_FILES} files"


@contextmanager
def staging(folder: Path, download: Path, attempts: list[Attempt]) -> Iterator[list[Unpacked]]:
    """Each attempt's files in a folder of their own. Hold the course's lock while you use this."""
    shutil.rmtree(folder, ignore_errors=True)  # Left by a run that was killed.
    try:
        staged, size, count = [], 0, 0
        for number, attempt in enumerate(attempts):
            staged.append(unpacked := Unpacked(attempt, folder / str(number)))
            size, count = size + unpacked.size, count + unpacked.count
            archive.check_size(download, size, count)
        yield staged
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class Unpacked:
    """An attempt's files, written to a new staging folder."""

    def __init__(self, attempt: Attempt, folder: Path) -> None:
        self.attempt, self.folder = attempt, folder
        self.size = self.count = 0  # Files in the student's zips count, and refused ones too.
        self.labels: dict[str, str] = {}
        self.unplaced: list[tuple[str, str]] = []
        self._digests: list[str] = []
        folder.mkdir(parents=True)
        plan = FolderPlan(RESERVED)
        for upload in sorted(attempt.uploads, key=lambda upload: _notebooks_first(upload.entry)):
            for parts, data in self._files(upload.entry, upload.parts, upload.entry.name, 0):
                path = plan.place(parts)
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
                self._digests.append(f"{hashlib.sha256(data).hexdigest()} {path}")
                self.labels[str(path)] = upload.label

    def save_receipt(self, system: str, key: str, zone: tzinfo) -> None:
        attempt = self.attempt
        time = attempt.time and attempt.time.replace(tzinfo=attempt.time.tzinfo or zone)
        if time:
            (self.folder / TIMESTAMP).write_text(timestamp_text(time))
        Receipt(
            system=system,
            key=key,
            labels=self.labels,
            digest=hashlib.sha256("\n".join(sorted(self._digests)).encode()).hexdigest(),
            serial=max((upload.serial for upload in attempt.uploads), default=0),
            time=time.replace(tzinfo=None).isoformat() if time else "",
            timestamp=timestamp_text(time) if time else "",
            saved=max((upload.entry.saved.isoformat() for upload in attempt.uploads), default=""),
            late=attempt.late,
            draft=attempt.draft,
            group=attempt.group,
        ).save(self.folder)

    def _has_room(self, size: int, count: int) -> bool:
        return self.size + size <= MAX_ATTEMPT_BYTES and self.count + count <= MAX_ATTEMPT_FILES

    def _files(
        self, entry: Entry, parts: tuple[str, ...], shown: str, nesting: int
    ) -> Iterator[tuple[tuple[str, ...], bytes]]:
        refusal = entry.refusal or ("" if self._has_room(entry.size, 1) else TOO_MUCH)
        if sum(min(len(part.encode(errors="replace")), 120) for part in parts) > MAX_PATH_BYTES:
            refusal = "its path is too long"
        self.count += 1
        if refusal:
            self.unplaced.append((shown, refusal))
            return
        self.size += entry.size
        try:
            data = entry.read()
        except DamagedZip:
            if not nesting:
                raise
            self.unplaced.append((shown, "it is damaged"))
            return
        inside = self._contents(data, shown, nesting) if parts[-1].lower().endswith(".zip") else []
        if not inside:
            yield parts, data
        for inner in inside:
            yield from self._files(
                inner, parts[:-1] + inner.parts, f"{shown}/{inner.name}", nesting + 1
            )

    def _contents(self, data: bytes, shown: str, nesting: int) -> list[Entry]:
        """What is in a student's zip: nothing, if it has to be kept closed."""
        why = f"zips are opened only {MAX_NESTING} deep"
        if nesting < MAX_NESTING:
            try:
                entries = archive.zip_entries(data)
                if self._has_room(0, len(entries)):
                    return sorted(entries, key=_notebooks_first)
                why = TOO_MUCH
            except DamagedZip:
                why = "it is not a whole zip file"
        self.unplaced.append((shown, f"kept, but not opened: {why}"))
        return []


def _notebooks_first(entry: Entry) -> tuple[bool, str]:
    return not entry.name.lower().endswith(".ipynb"), entry.name
