"""Who someone is to an LMS, and the forms in which names and ids are compared."""

import re
import unicodedata
from dataclasses import dataclass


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


def kind(key: str) -> str:
    """Keys can be compared only within a kind: "Participant", "anon", or a lasting number."""
    return "" if key[:1].isdigit() else re.split("[ _]", key)[0]
