"""Decide whose each attempt in a download is, with the help of the LMS's sheet if there is one."""

from collections import Counter
from dataclasses import dataclass, replace

from course_utils.errors import CourseError
from course_utils.lms.downloads import Attempt, Download
from course_utils.lms.formats import PLAIN, Format
from course_utils.lms.grid import Row
from course_utils.lms.people import Directory, Match
from course_utils.lms.person import Person, split_name
from course_utils.lms.sheets import Sheet
from course_utils.lms.times import wall_clock


@dataclass(frozen=True)
class Owner:
    person: Person
    #: Empty if there is doubt.
    student: str
    doubt: str = ""
    candidates: tuple[str, ...] = ()
    is_new: bool = False


def identify(download: Download, known: Directory, sheet: Sheet | None) -> list[Owner]:
    """The owner of each attempt. An attempt gets its times from the sheet, if that has them."""
    authors = [_author(download.format, attempt) for attempt in download.attempts]
    distinct = list(dict.fromkeys(authors))
    listed = _listed(distinct, sheet) if sheet else {}
    people = [listed[author][0] if author in listed else author for author in distinct]
    for attempt, author in zip(download.attempts, authors, strict=True):
        if sheet and author in listed:
            row = listed[author][1]
            attempt.extended_to = sheet.extension(row)
            if not attempt.time and row[sheet.time_column].strip("-"):
                attempt.time = wall_clock(row[sheet.time_column])
    keys = Counter(person.key for person in people if person.key)
    matches = [
        Match("", "its id is used under two names", match.candidates or (match.student,))
        if keys[person.key] > 1
        else match
        for person, match in zip(people, known.match_all(people), strict=True)
    ]
    new = [person for person, match in zip(people, matches, strict=True) if match == Match()]
    new_ids = iter(known.new_ids(new))
    owners = {}
    for author, person, match in zip(distinct, people, matches, strict=True):
        if download.format is PLAIN and author not in listed:
            person = Person(ids=person.ids)
        is_new = match == Match()
        owners[author] = Owner(
            person,
            next(new_ids) if is_new else match.student,
            match.doubt,
            match.candidates,
            is_new,
        )
    return [owners[author] for author in authors]


def _author(system: Format, attempt: Attempt) -> Person:
    if system is PLAIN:
        # A file may be named by an id or by a person's name.
        return Person(last_name=attempt.key, ids=(attempt.key,))
    first, last = split_name(attempt.name)
    if system.key_is_id:
        return Person(first, last, ids=(attempt.key,))
    return Person(first, last, key=system.key_prefix + attempt.key)


def _listed(authors: list[Person], sheet: Sheet) -> dict[Person, tuple[Person, Row]]:
    """What the sheet says of each author whose row is certain, and that row."""
    people = {person.handle: person for person in sheet.people}
    lines = {person.handle: row for person, row in zip(sheet.people, sheet.rows, strict=True)}
    rows = Directory(people, {handle: person.key for handle, person in people.items()})
    found = {}
    for author, match in zip(authors, rows.match_all(authors), strict=True):
        if person := people.get(match.student):
            found[author] = replace(person, key=author.key or person.key), lines[match.student]
    if authors and not found:
        raise CourseError(
            "No one in the download is on that sheet: download both from the same assignment."
        )
    return found
