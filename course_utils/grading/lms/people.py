"""Who someone is to an LMS, and which of the course's students that is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from course_utils.errors import CourseError
from course_utils.grading.lms import names
from course_utils.grading.model.receipt import Receipt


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

    @property
    def is_anonymous(self) -> bool:
        """Known only by a number that is of no use beyond one assignment."""
        return bool(kind(self.key)) and not (self.name or self.email or self.ids)

    def __str__(self) -> str:
        return self.handle if self.name in ("", self.handle) else f"{self.name} ({self.handle})"


def split_name(name: str) -> tuple[str, str]:
    """First and last name, from "First Last" or "Last, First"."""
    last, comma, first = name.partition(",")
    if not comma:
        first, _, last = " ".join(name.split()).rpartition(" ")
    return first.strip(), last.strip()


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def without_zeros(text: str) -> str:
    """An id as it is after a spreadsheet has taken it for a number."""
    return re.sub(r"^0*(\d+?)(?:[.,]0+)?$", r"\1", folded(text))


def spellings(person: Person) -> set[str]:
    orders = person.first_name + person.last_name, person.last_name + person.first_name
    return {re.sub(r"[\W_]", "", folded(name)) for name in orders} - {""}


def _names_clash(known: Person, person: Person) -> bool:
    """Whether two names are not even parts of one another, as a group's and a student's are not."""
    names = [re.findall(r"[^\W_]+", folded(each.name)) for each in (known, person)]
    if not all(names) or [folded(kind(person.key))] in names:
        return False
    # A zip may have lost the accents' encoding.
    plain = [{word.encode("ascii", "ignore") or word for word in name} for name in names]
    return not (
        plain[0] <= plain[1] or plain[1] <= plain[0] or spellings(known) & spellings(person)
    )


def kind(key: str) -> str:
    """Keys can be compared only within a kind: "Participant", "anon", or a lasting number."""
    return "" if key[:1].isdigit() else re.split("[ _]", key)[0]


@dataclass(frozen=True)
class Match:
    """The student; or else why there is doubt; or neither, for someone yet to be admitted."""

    student: str = ""
    doubt: str = ""
    #: Those whom the doubt is about.
    candidates: tuple[str, ...] = ()
    is_new: bool = False


class Directory:
    """The course's students, by everything that can identify them.

    `students` holds each one's gradebook entry. `receipts` holds those of the work that came in
    for the assignment at hand. `told` holds the instructor's own matches.
    """

    def __init__(
        self, students: dict[str, Person], receipts: dict[str, Receipt], told: Iterable[str] = ()
    ) -> None:
        self.students, self.receipts = dict.fromkeys(receipts, Person()) | students, receipts
        self._firm_keys: dict[tuple[str, str], str] = {}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student, person in self.students.items():
            self._enter(student, person, receipts.get(student, Receipt()).key)
        self._told = dict(map(self._read_match, told))

    def _enter(self, student: str, person: Person, handed_in_as: str) -> None:
        for key in filter(None, (person.key, handed_in_as)):
            if key == handed_in_as or not kind(key):
                self._firm_keys[student, kind(key)] = key
        entries = [("key", without_zeros(key)) for key in (person.key, handed_in_as)]
        entries += [
            ("email", person.email),
            ("id", person.email),
            ("login", person.email.split("@")[0]),
        ]
        for id_ in student, *person.ids:
            entries += [("id", id_), ("number", without_zeros(id_))]
        # A file in a plain folder may have been named after the student.
        named = person if person.name else Person(last_name=student)
        entries += [("name", spelling) for spelling in spellings(named)]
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
        listed = {*spellings(person) for person in people}
        found = [self._by_id(person, listed) for person in people]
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
        if self._only_a_name(student) and kind(person.key) and not self._find("key", person.key):
            return Match()
        return _in_doubt(f"more than one person here could be {student}", {student})

    def knows(self, id_: str) -> bool:
        return bool(self._find("id", id_) or self._find("login", id_))

    def _find(self, field: str, *values: str) -> set[str]:
        return {*self._index.get((field, folded(value)), ()) for value in values}

    def _by_id(self, person: Person, listed: set[str]) -> Match | None:
        for label in (person.key, person.key.rpartition(" ")[2], *person.ids, person.email):
            if folded(label) in self._told:
                return Match(self._told[folded(label)])
        for field, value in ("key", without_zeros(person.key)), ("email", person.email):
            found = self._find(field, value)
            if field == "key" and kind(value):
                found = {s for s in found if not self._by_chance(s, person, listed)}
                found = {s for s in found if not _names_clash(self.students[s], person)}
            if found:
                if fitting := {s for s in found if not self._has_other_key(s, person)}:
                    return _only_one(fitting)
                return _in_doubt(
                    f"{min(found)} has another id in the LMS for this assignment", found
                )
        ids = (*person.ids, person.email, person.email.split("@")[0], person.key)
        folders = map(names.student_id, filter(None, ids))
        for found in (
            self._find("id", *ids, *folders),
            self._find("number", *map(without_zeros, ids)),
            self._find("login", *person.ids),
        ):
            found = {s for s in found if not self._by_chance(s, person, listed)}
            if fitting := {student for student in found if not self._differs(student, person)}:
                namesakes = self._find("name", *spellings(person))
                agreed = fitting & namesakes
                return _only_one(
                    agreed or fitting | {s for s in namesakes if not self._differs(s, person)}
                )
        return None

    def _by_chance(self, student: str, person: Person, listed: set[str]) -> bool:
        """Whether an LMS's number only happens to fit, as one of the two names is someone else's.

        Brightspace's numbers are not its sheet's, and Moodle's are not last week's.
        """
        known = self.students[student]
        own, theirs = spellings(known), spellings(person)
        if not own or not theirs or own & theirs:
            return False
        if kind(person.key):
            is_weak = person.key == known.key and (student, kind(known.key)) not in self._firm_keys
        else:
            is_weak = student == known.key
        return is_weak and bool(own & listed or self._find("name", *theirs))

    def _by_name(self, person: Person, taken: set[str]) -> Match:
        has_own_id = person.ids and person.name not in person.ids
        found = {
            student
            for student in self._find("name", *spellings(person)) - taken
            if not self._differs(student, person) and not (has_own_id and self._has_own_id(student))
        }
        # Where no one is known by more than a name, a new id loses nothing and guesses nothing.
        if len(found) > 1 and kind(person.key) and all(map(self._only_a_name, found)):
            return Match()
        return _only_one(found) if found else Match()

    def _has_other_key(self, student: str, person: Person) -> bool:
        firm = self._firm_keys.get((student, kind(person.key)), person.key)
        return bool(person.key) and without_zeros(firm) != without_zeros(person.key)

    def _differs(self, student: str, person: Person) -> bool:
        emails = {folded(self.students[student].email), folded(person.email)} - {""}
        return len(emails) > 1 or self._has_other_key(student, person)

    def _has_own_id(self, student: str) -> bool:
        known = self.students[student]
        from_name = not known.name or student.startswith(names.id_from_name(known.name))
        return student != known.key and not from_name

    def _only_a_name(self, student: str) -> bool:
        known = self.students[student]
        return bool(known.name) and not known.email and not self._has_own_id(student)

    def admit(self, people: list[Person], matches: list[Match]) -> list[Match]:
        """The matches, with an unused id for each of these people who is new."""
        wanted = {n: _wanted_id(person) for n, person in enumerate(people) if matches[n] == Match()}
        uses = Counter(map(folded, [*self.students, *wanted.values()]))
        admitted = list(matches)
        for number, id_ in wanted.items():
            if uses[folded(id_)] > 1:
                while uses[folded(id_)]:
                    id_ += "-" + names.student_id(people[number].key.rpartition(" ")[2] or "2")
                uses[folded(id_)] += 1
            admitted[number] = Match(id_, is_new=True)
        return admitted


def _only_one(students: set[str]) -> Match:
    if len(students) == 1:
        return Match(min(students))
    return _in_doubt(f"could be {' or '.join(sorted(students))}", students)


def _in_doubt(why: str, students: set[str]) -> Match:
    return Match("", why, tuple(sorted(students)))


def _wanted_id(person: Person) -> str:
    if person.key and not kind(person.key):
        return names.student_id(person.key)
    if own := next(iter(person.ids), person.email.split("@")[0]):
        return names.student_id(own)
    return names.id_from_name(person.name) if person.name else names.student_id(person.key)
