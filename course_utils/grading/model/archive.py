"""List and read the files of a zip or a folder within fixed limits."""

import io
import re
import stat
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from course_utils.errors import CourseError
from course_utils.layout import is_junk

MB = 10**6
MAX_FILES = 50_000
MAX_BYTES = 5000 * MB
MAX_FILE_BYTES = 100 * MB
MAX_DEPTH = 16
# One notebook full of repeated output can shrink a thousandfold; a whole class does not.
MAX_EXPANSION, ALWAYS_ALLOWED_BYTES = 100, 500 * MB

UNUSUAL, LOCKED = "it is not compressed in the usual way", "it has a password"


class DamagedZip(CourseError):
    """A zip, or a file in it, that cannot be read."""


@dataclass(frozen=True)
class Entry:
    """One file. `name` is text from outside, and never used as a path."""

    name: str
    size: int
    saved: datetime
    read: Callable[[], bytes]
    defect: str = ""

    @property
    def parts(self) -> tuple[str, ...]:
        name = unicodedata.normalize("NFC", self.name)
        return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))

    @property
    def escapes(self) -> bool:
        is_absolute = re.match(r"[/\\]|[A-Za-z]:[/\\]", self.name)
        return bool(is_absolute) or ".." in self.parts or not self.parts

    @property
    def refusal(self) -> str:
        """Why this file cannot be taken, or nothing."""
        if self.escapes:
            return "its path leads out of the download"
        if len(self.parts) > MAX_DEPTH:
            return f"it lies more than {MAX_DEPTH} folders deep"
        if self.size > MAX_FILE_BYTES:
            return f"it is larger than {MAX_FILE_BYTES // MB} MB"
        return self.defect


@contextmanager
def opened(download: Path) -> Iterator[list[Entry]]:
    """The files of a zip or a folder, or one notebook; or a refusal, if past the limits."""
    if download.is_dir():
        yield _within_limits(download, list(islice(_folder_entries(download), MAX_FILES + 1)))
    elif download.is_file() and download.suffix.lower() == ".ipynb":
        yield [_file_entry(download.resolve(), download.name)]
    elif download.is_file():
        with download.open("rb") as file:
            try:
                yield _within_limits(download, zip_entries(file))
            except DamagedZip as problem:
                raise CourseError(
                    f"{download.name} is not a whole zip file ({problem}): download it again."
                    if download.suffix.lower() in (".zip", "")
                    else f"{download.name} is not a zip file: give the LMS's zip or a folder."
                ) from None
    else:
        raise CourseError(f"There is no {download}: give the LMS's zip file or a folder.")


def zipped(files: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    packed = io.BytesIO()
    write_zip(packed, sorted(files.items()), comment)
    return packed.getvalue()


def write_zip(
    target: IO[bytes], files: Iterable[tuple[str, bytes]], comment: bytes, level: int = 6
) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        archive.comment = comment
        for name, content in files:
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.create_system = 3  # Unix, or a script's mode would be ignored.
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, level)


def check_size(download: Path, size: int, files: int) -> None:
    """Refuse a download that unpacks to too many bytes or files."""
    allowed = MAX_BYTES
    if not download.is_dir():
        allowed = min(allowed, max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * download.stat().st_size))
    if size > allowed or files > MAX_FILES:
        raise CourseError(
            f"{download.name} unpacks to more than {allowed // MB} MB or {MAX_FILES} "
            "files: take out what is not student work, or collect the class in parts."
        )


def _within_limits(download: Path, entries: list[Entry]) -> list[Entry]:
    check_size(download, sum(entry.size for entry in entries if not entry.refusal), len(entries))
    return sorted(entries, key=lambda entry: entry.name)


def _folder_entries(folder: Path, inside: str = "") -> Iterator[Entry]:
    for path in folder.iterdir():
        if is_junk(path.name):
            continue
        name = inside + path.name
        if not stat.S_ISDIR(path.lstat().st_mode):
            yield _file_entry(path, name)
        elif name.count("/") >= MAX_DEPTH:
            yield Entry(name, 0, datetime.min, bytes)
        else:
            yield from _folder_entries(path, f"{name}/")


def _file_entry(path: Path, name: str) -> Entry:
    info = path.lstat()
    defect = "" if stat.S_ISREG(info.st_mode) else "it is a link, not a file"
    saved = datetime.fromtimestamp(int(info.st_mtime))
    return Entry(name, info.st_size, saved, path.read_bytes, defect)


def zip_entries(source: IO[bytes] | bytes, with_junk: bool = False) -> list[Entry]:
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        try:
            # macOS writes UTF-8 names without saying so.
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except Exception as problem:  # zipfile and zlib have no common error type.
        raise DamagedZip(str(problem)) from None
    files = (info for info in archive.infolist() if not info.filename.endswith(("/", "\\")))
    entries = (_zip_entry(archive, info) for info in files)
    return [entry for entry in entries if with_junk or not is_junk(*entry.parts)]


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    try:
        saved = datetime(*info.date_time)
    except ValueError:
        saved = datetime.min
    return Entry(info.filename, info.file_size, saved, partial(_read, archive, info), _defect(info))


def _defect(info: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(info.external_attr >> 16):
        return "it is a link, not a file"
    if info.flag_bits & 1:
        return LOCKED
    # zipfile bounds the memory that it uses for these two methods only.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return UNUSUAL
    return ""


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except Exception as problem:
        raise DamagedZip(str(problem)) from None
