"""Decide whose each attempt in a download is, with the help of the LMS's sheet if there is one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from course_utils.csv_files import column_key
from course_utils.errors import CourseError
from course_utils.grading.gradebook.groups import Group
from course_utils.grading.lms.downloads import Attempt
from course_utils.grading.lms.people import Directory, Match, Person
from course_utils.grading.lms.sheets import Sheet, SheetRow
from course_utils.grading.lms.vendors import Vendor
from course_utils.grading.model.receipt import Receipt


def identify(
    vendor: Vendor,
    attempts: list[Attempt],
    known: Directory,
    sheet: Sheet | None,
    groups: list[Group],
) -> list[Attempt]:
    """Give each attempt its owner. One that is named after a group is filed under one member."""
    by_name = {column_key(group.name): group for group in groups if column_key(group.name)}
    rows: dict[str, SheetRow] = {}
    if sheet and groups:
        matches = known.match_all(sheet.people)
        rows = {match.student: row for match, row in zip(matches, sheet.rows, strict=True)}
    own, shared = [], []
    for attempt in attempts:
        group = by_name.get(column_key(attempt.name or attempt.key * vendor.key_is_id))
        if group is None or (vendor.key_is_id and known.knows(attempt.key)):
            attempt.name = _without_group(attempt.name, by_name)
            own.append(attempt)
            continue
        attempt.group = group.name
        if sheet:
            _describe(attempt, sheet, [rows[each] for each in group.members if each in rows])
        attempt.person, attempt.match = _holder(vendor, attempt, group, known)
        shared.append(attempt)
    _identify_alone(vendor, own, known, sheet)
    return own + shared


def _identify_alone(
    vendor: Vendor, attempts: list[Attempt], known: Directory, sheet: Sheet | None
) -> None:
    """Each attempt gets its times from the sheet, if that has them."""
    authors = [vendor.author(attempt) for attempt in attempts]
    distinct = list(dict.fromkeys(authors))
    if sheet:
        sheet.check(distinct)
    listed = _listed(distinct, sheet) if sheet else {}
    people = [listed[author][0] if author in listed else author for author in distinct]
    asked = people
    if not any(known.knows(id_) for author in distinct for id_ in author.ids):
        # The roster has other ids than these usernames, so they set no one apart from a namesake.
        asked = [
            replace(p, ids=()) if p.key and a not in listed else p
            for a, p in zip(distinct, people, strict=True)
        ]
    keys = Counter(person.key for person in people if person.key)
    matches = [
        Match("", "its id is used under two names", match.candidates or (match.student,))
        if keys[person.key] > 1
        else match
        for person, match in zip(people, known.match_all(asked), strict=True)
    ]
    matched = zip(people, known.admit(people, matches), strict=True)
    owners = dict(zip(distinct, matched, strict=True))
    for attempt, author in zip(attempts, authors, strict=True):
        person, attempt.match = owners[author]
        # A name that is also an id may be no name at all.
        attempt.person = Person(ids=person.ids) if person.name in person.ids else person
        if sheet and author in listed:
            attempt.on_sheet = True
            sheet.describe(attempt, listed[author][1])


def _listed(authors: list[Person], sheet: Sheet) -> dict[Person, tuple[Person, SheetRow]]:
    """What the sheet says of each author whose row is certain, and that row."""
    people = {person.handle: person for person in sheet.people}
    lines = {person.handle: row for person, row in zip(sheet.people, sheet.rows, strict=True)}
    rows = Directory(people, {handle: Receipt(key=each.key) for handle, each in people.items()})
    found = {}
    for author, match in zip(authors, rows.match_all(authors), strict=True):
        if person := people.get(match.student):
            found[author] = replace(person, key=author.key or person.key), lines[match.student]
    if authors and not found:
        raise CourseError(
            "No one in the download is on that sheet: download both from the same assignment."
        )
    return found


def _without_group(name: str, groups: Mapping[str, Group]) -> str:
    """Older Moodles give each member a copy, named "Team A-Full Name"."""
    cuts = [i for i, mark in enumerate(name) if mark == "-" and column_key(name[:i]) in groups]
    return name[cuts[-1] + 1 :] if cuts else name


def _describe(attempt: Attempt, sheet: Sheet, rows: list[SheetRow]) -> None:
    """The members' rows give one time, but each may have an extension of their own."""
    ends: list[datetime] = []
    drafts = []
    for row in rows:
        sheet.describe(attempt, row)
        ends += filter(None, [attempt.extended_to])
        drafts.append(attempt.draft)
    attempt.extended_to = max(ends, default=None)
    attempt.draft = any(drafts) or attempt.draft


def _holder(
    vendor: Vendor, attempt: Attempt, group: Group, known: Directory
) -> tuple[Person, Match]:
    """The member who has the group's earlier attempt, or else one who has no work of their own."""
    sender = ""
    if vendor.names_group_by_member:
        sender = known.match_all([Person(key=attempt.key)])[0].student
    if sender and sender not in group.members:
        doubt = f'it is from {sender}, whom `course groups` does not have in "{group.name}"'
        return Person(key=attempt.key), Match("", doubt, tuple(group.members))

    def preference(student: str) -> tuple[bool, ...]:
        receipt = known.receipts.get(student, Receipt())
        has_earlier = column_key(receipt.group) == column_key(group.name)
        came_with_it = student == sender and receipt.key == attempt.key
        return has_earlier, came_with_it, student not in known.receipts, student == sender

    student = max(group.members, key=preference)
    # The download's number is not this member's, and must never be taken for it.
    return replace(known.students.get(student, Person()), key=f"Group {group.name}"), Match(student)
