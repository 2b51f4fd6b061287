"""Recognize a download, and sort its files into students' attempts."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePosixPath

from course_utils.lms.archive import DamagedZip, Entry, inner_entries
from course_utils.lms.formats import BRIGHTSPACE, CANVAS, PLAIN, SYSTEMS, Format
from course_utils.lms.times import wall_clock

NAMELESS = "its name does not say whose it is"
RECEIPT_NAME = re.compile(r"\w+: *(?P<name>.*) \((?P<key>[^()]+)\)\s*")


@dataclass(frozen=True)
class Upload:
    """A file of the download, and where it goes in the student's folder."""

    entry: Entry
    parts: tuple[str, ...]
    #: The name of the file or folder by which the system knows it.
    label: str
    serial: int = 0


@dataclass
class Attempt:
    """What one student handed in at one time."""

    key: str
    name: str
    #: On the LMS's clock, with no zone.
    time: datetime | None = None
    #: The end of an extension that was granted in the LMS, on the same clock.
    extended_to: datetime | None = None
    late: bool | None = None
    uploads: list[Upload] = field(default_factory=list)


@dataclass
class Download:
    format: Format
    #: Each student's oldest first.
    attempts: list[Attempt]
    #: File names, each with the reason.
    unplaced: list[tuple[str, str]]


def sort_download(
    entries: list[Entry], assignment: str, own_files: set[str], others: set[str]
) -> Download:
    """Sort files into attempts.

    `own_files` names the assignment's source files, and `others` the course's other assignments.
    """
    whole = dict.fromkeys(filter(_is_a_download, entries))
    unplaced = [(entry.name, "it is a whole download, so collect it by itself") for entry in whole]
    entries = [entry for entry in entries if not entry.is_clutter and entry not in whole]
    system = _recognize(entries)
    titles = {assignment, *(n.removesuffix(".ipynb") for n in own_files if n.endswith(".ipynb"))}
    skip = _wrapping_folders(entries, assignment, titles, own_files) if system is PLAIN else 0
    attempts: dict[tuple[str, str, str], Attempt] = {}
    receipts = {}
    for entry in entries:
        found = _match(system, entry.parts[skip:])
        if found is None:
            if entry.parts[-1:] != ("index.html",) or system is not BRIGHTSPACE:
                unplaced.append((entry.name, entry.refusal or NAMELESS))
            continue
        fields, label, parts = found
        key = fields["key"]
        if system is PLAIN:
            key = _without_titles(key, titles)
            parts = parts[1:] if parts[0] == assignment and parts[1:] else parts
            if why := _not_this_work(key, parts, label in own_files, others):
                unplaced.append((entry.name, why))
                continue
        who = key.casefold(), fields["name"], fields["time"]
        if who not in attempts:
            attempts[who] = Attempt(key, fields["name"], late=False if system.marks_late else None)
            attempts[who].time = wall_clock(fields["time"]) if fields["time"] else None
        if fields["late"]:
            attempts[who].late = True
        if fields["receipt"] and not entry.refusal:
            receipts[key] = entry.read()[:300].decode("utf-8-sig", "replace").partition("\n")[0]
        attempts[who].uploads.append(Upload(entry, parts, label, int(fields["serial"][:18] or 0)))
    found_attempts = sorted(attempts.values(), key=lambda attempt: attempt.time or datetime.min)
    if system.titled:
        _drop_titles(found_attempts, receipts)
    if system.copy_suffix:
        found_attempts = [
            version for one in found_attempts for version in _versions(one, system, own_files)
        ]
    return Download(system, found_attempts, unplaced)


def _is_a_download(entry: Entry) -> bool:
    """Whether this is an LMS's zip of several students, which would pass for one student's."""
    if entry.refusal or not entry.name.lower().endswith(".zip") or _recognize([entry]) is not PLAIN:
        return False
    try:
        notebooks = [e for e in inner_entries(entry.read()) if e.name.endswith(".ipynb")]
    except DamagedZip:
        return False
    system = _recognize(notebooks)
    owners = {found[0]["key"] for e in notebooks if (found := _match(system, e.parts))}
    return system is not PLAIN and len(owners) > 1


def _recognize(entries: list[Entry]) -> Format:
    files = {system: [e for e in entries if _match(system, e.parts)] for system in SYSTEMS}
    best = max(SYSTEMS, key=lambda system: len(files[system]))
    # Canvas's pattern is loose enough to fit the odd file that a student named with a date.
    others = set(entries) - set(files[best]) if best is CANVAS else set()
    notebooks = sum(entry.name.endswith(".ipynb") for entry in others)
    return best if len(files[best]) > notebooks else PLAIN


def _match(
    system: Format, parts: tuple[str, ...]
) -> tuple[dict[str, str], str, tuple[str, ...]] | None:
    """The pattern's groups, the name that fits it, and the path below that name."""
    for index, part in enumerate(parts[:1] if system is PLAIN else parts):
        if len(part) < 1000 and (found := re.fullmatch(system.pattern, part)):
            fields = defaultdict(str, found.groupdict(""))
            inside = (fields["file"],) * bool(fields["file"]) + parts[index + 1 :]
            return fields, part, inside or ("receipt.txt" if fields["receipt"] else part,)
    return None


def _wrapping_folders(
    entries: list[Entry], assignment: str, titles: set[str], own_files: set[str]
) -> int:
    """How many folders lie around the whole class. One student's own folder is not one."""
    paths = [entry.parts for entry in entries if not entry.refusal]
    shared = os.path.commonprefix([parts[:-1] for parts in paths])
    work = {parts[len(shared)] for parts in paths if parts[-1].endswith((".ipynb", ".zip"))}
    named = (re.fullmatch(PLAIN.pattern, name) for name in work - own_files)
    if len({_without_titles(found["key"], titles) for found in named if found} - {""}) > 1:
        return len(shared)
    return max(
        (depth for depth, name in enumerate(shared) if name != assignment), default=len(shared)
    )


def _not_this_work(key: str, parts: tuple[str, ...], is_own_file: bool, others: set[str]) -> str:
    if is_own_file or re.fullmatch(r"(Untitled\d*)?", key):
        return NAMELESS
    return f"it belongs to {parts[0]}" if parts[0] in others else ""


def _without_titles(key: str, titles: set[str]) -> str:
    """A name without the assignment's or its notebooks', before or after it."""
    title = f"(?:{'|'.join(map(re.escape, sorted(titles, key=len, reverse=True)))})"
    return re.sub(rf"(?i)^(?:{title}(?:[-_ ]+|$))+|(?:[-_ ]+{title})+$", "", key)


def _drop_titles(attempts: list[Attempt], receipts: dict[str, str]) -> None:
    shared = os.path.commonprefix([attempt.key for attempt in attempts])
    for attempt in attempts:
        found = RECEIPT_NAME.fullmatch(receipts.get(attempt.key, ""))
        if found and attempt.key.endswith(f"_{found['key']}"):
            attempt.key, attempt.name = found["key"], found["name"]
        else:
            attempt.key = attempt.key[shared.rfind("_") + 1 :]


def _versions(attempt: Attempt, system: Format, own_files: set[str]) -> list[Attempt]:
    """Give "hw1-2.ipynb" its name back, and make each older copy an attempt of its own."""
    notebooks = {u.parts[0] for u in attempt.uploads if u.parts[0].endswith((".ipynb", ".zip"))}
    latest: dict[tuple[str, ...], Upload] = {}
    older = []
    for upload in sorted(attempt.uploads, key=lambda upload: upload.serial):
        name = PurePosixPath(*upload.parts).name
        first_name = re.sub(system.copy_suffix, "", name, count=1)
        if name not in own_files and first_name in own_files | notebooks:
            upload = replace(upload, parts=(*upload.parts[:-1], first_name))
        if upload.parts in latest:
            older.append(replace(attempt, uploads=[latest[upload.parts]]))
        latest[upload.parts] = upload
    return [*older, replace(attempt, uploads=list(latest.values()))]
