"""Grade sheets and class lists: CSV tables that remember every byte, so that cells can change."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.csv_files import column_key, find_header
from course_utils.errors import CourseError
from course_utils.grading.lms.people import Person, split_name
lazy from course_utils.grading.lms.downloads import Attempt
lazy from course_utils.grading.lms.vendors import Vendor
lazy from course_utils.grading.model.receipt import Receipt

MAX_MEGABYTES = 20

# Column names, without case, spaces or punctuation.
FIRST = "firstname first givenname forename vorname prénom nombre nome voornaam"
LAST = "lastname last surname familyname nachname nomdefamille nom apellidos cognome achternaam"
NAME = "fullname name studentname vollständigername nomcomplet nombrecompleto nomecompleto naam"
EMAIL = "email emailaddress mail emailadresse adressedecourriel courriel correo direccióndecorreo"
IDS = (
    "id username login loginid userid netid sisloginid sisuserid orgdefinedid studentid "
    "studentnumber idnumber anmeldename benutzername matrikelnummer idnummer identifiant "
    "nomdutilisateur numérodidentification numéroétudiant usuario nombredeusuario númerodeid "
    "matricola"
)
NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
#: What a report says of itself, and no name or id does.
LABEL = re.compile(r"(?i)^((sub|grand )?totals?|average|exported|generated|printed)(:|\s|$)|:$")
#: A colon, or a number among words: rare in a name or an id.
CAPTION = re.compile(r":|\s\d[\d./-]*(\s|$)|^\d+\s")


@dataclass
class SheetRow:
    """The cells as they are written, quotes included, and the line end."""

    written: list[str]
    end: str

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.written):
            return ""
        text = self.written[column].strip()
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        return text.strip()

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.written))]


class Grid:
    """The rows of a file. `body` holds those below the header that are not empty."""

    def __init__(self, text: str, separator: str, rows_above: int) -> None:
        self.separator = separator
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._rows = _split(text.removeprefix("\ufeff"), separator)
        self._header = self._rows[rows_above]
        self.header = self._header.cells
        self.keys = [column_key(name) for name in self.header]
        below = ((row, row.cells) for row in self._rows[rows_above + 1 :])
        self.body = [row for row, cells in below if any(cells) and cells != self.header]

    @classmethod
    def find(cls, text: str, is_header: Callable[[list[str]], object]) -> Grid | None:
        header = find_header(text, is_header)
        return cls(text, header.separator, header.rows_above) if header else None

    def columns(self, names: str) -> list[int]:
        """The columns that have one of these space-separated keys, in the order of the keys."""
        return [self.keys.index(name) for name in names.split() if name in self.keys]

    def column(self, names: str) -> int | None:
        return next(iter(self.columns(names)), None)

    def grade_columns(self, pattern: str) -> list[GradeColumn]:
        """The columns whose names fit a pattern of two groups: the title and the points."""
        titles = enumerate(re.fullmatch(pattern, name) for name in self.header)
        return [GradeColumn(i, title[1], title[2] or "") for i, title in titles if title]

    def people(
        self, rows: list[SheetRow], ids: list[int], name: int | None = None, key: int | None = None
    ) -> list[Person]:
        first, last = self.column(FIRST), self.column(LAST)
        if first is not None and last is None:
            last = name
        people = []
        for row in rows:
            names = (
                (row[first], row[last]) if first is not None else split_name(row[name] or row[last])
            )
            emails = (row[column] for column in (*self.columns(EMAIL), *ids) if "@" in row[column])
            own_ids = tuple(filter(None, (bare_id(row[column]) for column in ids)))
            people.append(Person(*names, bare_id(next(emails, "")), bare_id(row[key]), own_ids))
        return people

    def put_number(self, row: SheetRow, column: int, number: str) -> None:
        row.written += [""] * (column + 1 - len(row.written))
        quoted = row.written[column].startswith('"') or self.separator in number
        row.written[column] = f'"{number}"' if quoted else number

    def text(self) -> str:
        return self._mark + "".join(
            self.separator.join(row.written) + row.end for row in self._rows
        )

    def excerpt(self, rows: list[SheetRow], columns: list[int]) -> str:
        """The header and these rows, with only these columns."""
        cells = ([*row.written, *[""] * len(self.header)] for row in [self._header, *rows])
        lines = (self.separator.join(row[column] for column in columns) for row in cells)
        return self._mark + "".join(line + self._header.end for line in lines)


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    #: The points possible, as the sheet writes them.
    maximum: str


@dataclass
class Sheet:
    system: Vendor
    grid: Grid
    rows: list[SheetRow]
    people: list[Person]
    grade_columns: list[GradeColumn] = field(default_factory=list)
    #: The columns that say who a row is, if the LMS would take all others for new grades.
    identity: list[int] = field(default_factory=list)
    #: The rows between the header and the students that an upload keeps.
    preamble: list[SheetRow] = field(default_factory=list)

    @property
    def left_out(self) -> list[str]:
        """The rows that are no student's, in words."""
        used = {*map(id, self.rows + self.preamble)}
        return [", ".join(filter(None, row.cells)) for row in self.grid.body if id(row) not in used]

    def drop_footers(self) -> None:
        plain = [person for person in self.people if not _says(CAPTION, person)]
        usual = {_form(person.handle) for person in self.people[:1] + plain}
        pairs = zip(self.rows, self.people, strict=True)
        kept = [(row, person) for row, person in pairs if _is_student(person, usual)]
        self.rows, self.people = [row for row, _ in kept], [person for _, person in kept]

    def upload(self, filled: list[SheetRow], column: int, only_these: bool = False) -> str:
        """Old cells would undo what was entered since the download, so leave them out."""
        if not self.identity:
            every_column = list(range(len(self.grid.header)))
            return self.grid.excerpt(filled, every_column) if only_these else self.grid.text()
        return self.grid.excerpt([*self.preamble, *filled], sorted([*self.identity, column]))

    def check(self, authors: list[Person]) -> None:
        """Refuse a download that the sheet shows to be of a kind that cannot be collected."""

    def why_closed(self, row: SheetRow, receipt: Receipt) -> str:
        """Why the row must get no grade, or nothing."""
        return ""

    def version(self, row: SheetRow) -> str:
        """What the LMS compares, if it skips a row that it has changed since the download."""
        return ""

    def describe(self, attempt: Attempt, row: SheetRow) -> None:
        """Add what a student's row says of their work, such as when it was handed in."""


def _is_student(person: Person, usual_forms: set[str]) -> bool:
    if re.fullmatch(r"\S+@\S+", person.email):
        return True
    is_named = any(map(str.isalpha, person.name)) and not CAPTION.search(person.name)
    return not _says(LABEL, person) and (is_named or _form(person.handle) in usual_forms)


def _says(pattern: re.Pattern[str], person: Person) -> bool:
    texts = person.name, person.last_name, person.key, *person.ids
    return any(map(pattern.search, texts))


def _form(text: str) -> str:
    """The same for "ab 12" and "xyz 345"."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", text))


def sheet_text(path: Path) -> str:
    if not path.is_file():
        raise CourseError(f"There is no file {path}: check the path.")
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise CourseError(f"{path} is over {MAX_MEGABYTES} MB: check that it is the right file.")
    # Bytes that are not UTF-8 pass through to the filled-in sheet as they are.
    text = path.read_bytes().decode(errors="surrogateescape")
    if "\0" in text:
        raise CourseError(
            f"{path} is not UTF-8 text, but UTF-16 or a workbook: save it as 'CSV UTF-8'."
        )
    return text


def class_list(system: Vendor, text: str) -> Sheet | None:
    known = {*IDS.split(), *EMAIL.split(), *NAME.split(), *LAST.split(), "student"}
    grid = Grid.find(text, lambda keys: sum(key in known for key in keys) > 1) or Grid.find(
        text, lambda keys: known & set(keys)
    )
    if grid is None:
        return None
    ids, name = grid.columns(IDS), grid.column(NAME)
    if (student := grid.column("student")) is not None:
        cells = [row[student] for row in grid.body]
        cells[1:] = (cell for cell in cells[1:] if not (LABEL.search(cell) or CAPTION.search(cell)))
        if ids or any(" " in cell for cell in cells):
            name = student if name is None else name
        else:
            ids = [student]
    people = grid.people(grid.body, ids, name, grid.column("lmsuserid"))
    listed = {i: person for i, person in enumerate(people) if person.handle}
    return Sheet(system, grid, [grid.body[i] for i in listed], list(listed.values()))


def bare_id(text: str) -> str:
    """An id without what is added when it is taken for a number, or to prevent that."""
    return re.sub(r'^="(.*)"$|^(\d+)[.,]0+$', r"\1\2", text).lstrip("#'")


def number_in(text: str) -> float | None:
    """The value of a cell that holds a number, with a decimal point or a decimal comma."""
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def _split(text: str, separator: str) -> list[SheetRow]:
    mark = re.escape(separator)
    cell = re.compile(rf'((?:"(?:[^"]++|"")*+")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)')
    rows, written = [], []
    for found in cell.finditer(text):
        written.append(found[1])
        if found[2] != separator:
            rows.append(SheetRow(written, found[2]))
            written = []
    return rows
