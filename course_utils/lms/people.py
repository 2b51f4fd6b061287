"""Tell which of the course's students a row of a sheet or a file of a download belongs to."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from course_utils.errors import CourseError
from course_utils.lms import names


@dataclass(frozen=True)
class Person:
    """All that one row, or one file's name, says about who someone is."""

    first_name: str = ""
    last_name: str = ""
    email: str = ""
    #: The LMS's own number for them. Moodle's, "Participant 7", changes with the assignment.
    key: str = ""
    #: Usernames and student numbers.
    ids: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def handle(self) -> str:
        """What the instructor types to name this person."""
        return self.key or next(iter(self.ids), self.email or self.name)

    def __str__(self) -> str:
        return self.handle if self.name in ("", self.handle) else f"{self.name} ({self.handle})"


@dataclass(frozen=True)
class Match:
    """The student; or else why there is doubt; or neither, for someone new."""

    student: str = ""
    doubt: str = ""


def split_name(name: str) -> tuple[str, str]:
    """First and last name, from "First Last" or "Last, First"."""
    last, comma, first = name.partition(",")
    if not comma:
        first, _, last = " ".join(name.split()).rpartition(" ")
    return first.strip(), last.strip()


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _without_zeros(text: str) -> str:
    """An id as it is after a spreadsheet has taken it for a number."""
    return re.sub(r"^0*(\d+?)(?:[.,]0+)?$", r"\1", folded(text))


def _spellings(person: Person) -> set[str]:
    orders = person.first_name + person.last_name, person.last_name + person.first_name
    return {re.sub(r"[\W_]", "", folded(name)) for name in orders} - {""}


def _kind(key: str) -> str:
    """Keys can be compared only within a kind: "Participant", "anon", or a lasting number."""
    return "" if key[:1].isdigit() else re.split("[ _]", key)[0]


class Directory:
    """The course's students, by everything that can identify them.

    `students` holds each one's gradebook entry. `handed_in_as` holds the keys under which work
    for the assignment at hand came in. `told` holds the instructor's own matches.
    """

    def __init__(
        self,
        students: Mapping[str, Person],
        handed_in_as: Mapping[str, str],
        told: Iterable[str] = (),
    ) -> None:
        self.students = dict.fromkeys(handed_in_as, Person()) | dict(students)
        self._firm_keys: dict[tuple[str, str], str] = {}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student, person in self.students.items():
            self._enter(student, person, handed_in_as.get(student, ""))
        self._told = dict(map(self._read_match, told))

    def _enter(self, student: str, person: Person, handed_in_as: str) -> None:
        for key in filter(None, (person.key, handed_in_as)):
            if key == handed_in_as or not _kind(key):
                self._firm_keys[student, _kind(key)] = key
        entries = [("key", _without_zeros(key)) for key in (person.key, handed_in_as)]
        entries += [
            ("email", person.email),
            ("id", person.email),
            ("login", person.email.split("@")[0]),
        ]
        for id_ in student, *person.ids:
            entries += [("id", id_), ("number", _without_zeros(id_))]
        entries += [("name", spelling) for spelling in _spellings(person)]
        for field, value in entries:
            if value:
                self._index[field, folded(value)].add(student)

    def _read_match(self, text: str) -> tuple[str, str]:
        who, _, student = (part.strip() for part in text.rpartition("="))
        if not who or student not in self.students:
            raise CourseError(
                f'--match "{text}" must be an id in the LMS, then "=", then the id of a student '
                "in this course, as `course roster` lists them."
            )
        return folded(who.lstrip("#")), student

    def match_all(self, people: list[Person]) -> list[Match]:
        """Match each person. No student is given to two, and an id counts for more than a name."""
        found = [self._by_id(person) for person in people]
        taken = {match.student for match in found if match}
        matches = [
            match or self._by_name(person, taken)
            for person, match in zip(people, found, strict=True)
        ]
        claims = Counter(match.student for match in matches if match.student)
        return [
            self._contested(person, match.student) if claims[match.student] > 1 else match
            for person, match in zip(people, matches, strict=True)
        ]

    def _contested(self, person: Person, student: str) -> Match:
        if self._only_a_name(student) and _kind(person.key) and not self._find("key", person.key):
            return Match()
        return Match(doubt=f"more than one person here could be {student}")

    def _find(self, field: str, *values: str) -> set[str]:
        return set().union(*(self._index.get((field, folded(value)), ()) for value in values))

    def _by_id(self, person: Person) -> Match | None:
        for label in (person.key, person.key.rpartition(" ")[2], *person.ids, person.email):
            if folded(label) in self._told:
                return Match(self._told[folded(label)])
        for field, value in ("key", _without_zeros(person.key)), ("email", person.email):
            if found := self._find(field, value):
                if fitting := {s for s in found if not self._has_other_key(s, person)}:
                    return _only_one(fitting)
                return Match(doubt=f"{min(found)} has another id in the LMS for this assignment")
        ids = (*person.ids, person.email, person.email.split("@")[0], person.key)
        folders = map(names.student_id, filter(None, ids))
        for found in (
            self._find("id", *ids, *folders),
            self._find("number", *map(_without_zeros, ids)),
            self._find("login", *person.ids),
        ):
            if fitting := {student for student in found if not self._differs(student, person)}:
                # Numbers from two systems can be equal by chance.
                namesakes = self._find("name", *_spellings(person))
                agreed = fitting & namesakes
                return _only_one(
                    agreed or fitting | {s for s in namesakes if not self._differs(s, person)}
                )
        return None

    def _by_name(self, person: Person, taken: set[str]) -> Match:
        has_own_id = person.ids and person.name not in person.ids
        found = {
            student
            for student in self._find("name", *_spellings(person)) - taken
            if not self._differs(student, person) and not (has_own_id and self._has_own_id(student))
        }
        # Where no one is known by more than a name, a new id loses nothing and guesses nothing.
        if len(found) > 1 and _kind(person.key) and all(map(self._only_a_name, found)):
            return Match()
        return _only_one(found) if found else Match()

    def _has_other_key(self, student: str, person: Person) -> bool:
        firm = self._firm_keys.get((student, _kind(person.key)), person.key)
        return bool(person.key) and _without_zeros(firm) != _without_zeros(person.key)

    def _differs(self, student: str, person: Person) -> bool:
        emails = {folded(self.students[student].email), folded(person.email)} - {""}
        return len(emails) > 1 or self._has_other_key(student, person)

    def _has_own_id(self, student: str) -> bool:
        known = self.students[student]
        return student != known.key and not student.startswith(names.id_from_name(known.name))

    def _only_a_name(self, student: str) -> bool:
        return not self.students[student].email and not self._has_own_id(student)

    def new_ids(self, people: list[Person]) -> list[str]:
        """An unused id for each of these new students."""
        wanted = list(map(_wanted_id, people))
        uses = Counter(map(folded, [*self.students, *wanted]))
        ids = []
        for person, id_ in zip(people, wanted, strict=True):
            if uses[folded(id_)] > 1:
                while uses[folded(id_)]:
                    id_ += "-" + names.student_id(person.key.rpartition(" ")[2] or "2")
                uses[folded(id_)] += 1
            ids.append(id_)
        return ids


def _only_one(students: set[str]) -> Match:
    if len(students) == 1:
        return Match(min(students))
    return Match(doubt=f"could be {' or '.join(sorted(students))}")


def _wanted_id(person: Person) -> str:
    if person.key and not _kind(person.key):
        return names.student_id(person.key)
    if own := next(iter(person.ids), person.email.split("@")[0]):
        return names.student_id(own)
    return names.id_from_name(person.name) if person.name else names.student_id(person.key)
