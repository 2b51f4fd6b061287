"""Write one attempt's files into a staging folder, opening the zips that the student made."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.grading.lateness import RECEIPT, TIMESTAMP
from course_utils.lms import archive
from course_utils.lms.archive import MB, DamagedZip, Entry
from course_utils.lms.downloads import Upload
from course_utils.lms.names import FolderPlan

MAX_ATTEMPT_BYTES = 200 * MB
MAX_ATTEMPT_FILES = 2000
MAX_NESTING = 2
MAX_PATH_BYTES = 500
# A student's file must not pass for the record of when it was handed in.
RESERVED = (RECEIPT, TIMESTAMP, "submission_secret.txt")
TOO_MUCH = f"one attempt may hold {MAX_ATTEMPT_BYTES // MB} MB and {MAX_ATTEMPT_FILES} files"


@dataclass
class Unpacked:
    """A staging folder, and what has gone into it."""

    folder: Path
    size: int = 0
    #: Files met, those in the student's zips and those refused included.
    count: int = 0
    labels: dict[str, str] = field(default_factory=dict)
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    _digests: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(sorted(self._digests)).encode()).hexdigest()

    def add(self, uploads: list[Upload]) -> None:
        self.folder.mkdir(parents=True)
        plan = FolderPlan(RESERVED)
        for upload in sorted(uploads, key=lambda upload: _notebooks_first(upload.entry)):
            for parts, data in self._files(upload.entry, upload.parts, upload.entry.name, 0):
                path = plan.place(parts)
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / path).write_bytes(data)
                self._digests.append(f"{hashlib.sha256(data).hexdigest()} {path}")
                self.labels[str(path)] = upload.label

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
                entries = [e for e in archive.inner_entries(data) if not e.is_clutter]
                if self._has_room(0, len(entries)):
                    return sorted(entries, key=_notebooks_first)
                why = TOO_MUCH
            except DamagedZip:
                why = "it is not a whole zip file"
        self.unplaced.append((shown, f"kept, but not opened: {why}"))
        return []


def _notebooks_first(entry: Entry) -> tuple[bool, str]:
    return not entry.name.lower().endswith(".ipynb"), entry.name
