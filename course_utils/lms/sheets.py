"""Read an LMS's grade sheet, or a plain class list."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from statistics import mode

from course_utils.errors import CourseError
from course_utils.lms.formats import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, PLAIN, Format
from course_utils.lms.grid import Grid, Row, number_in
from course_utils.lms.person import Person, split_name
from course_utils.lms.times import wall_clock

MAX_MEGABYTES = 20

# Column names, without case, spaces or punctuation.
FIRST = "firstname first givenname forename vorname prénom nombre nome voornaam"
LAST = "lastname last surname familyname nachname nomdefamille nom apellidos cognome achternaam"
NAME = "fullname name studentname vollständigername nomcomplet nombrecompleto nomecompleto naam"
EMAIL = "email emailaddress mail emailadresse adressedecourriel courriel correo direccióndecorreo"
IDS = (
    "id username login userid netid sisloginid sisuserid orgdefinedid studentid studentnumber "
    "idnumber anmeldename benutzername matrikelnummer idnummer identifiant nomdutilisateur "
    "numérodidentification numéroétudiant usuario nombredeusuario númerodeid matricola"
)
PARTICIPANT = re.compile(r"([^\d@]+?)\s*(\d+)")


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    #: The points possible, as the sheet writes them.
    maximum: str


@dataclass
class Sheet:
    system: Format
    grid: Grid
    rows: list[Row]
    people: list[Person]
    grade_columns: list[GradeColumn] = field(default_factory=list)
    #: The column that says when work was handed in.
    time_column: int | None = None

    def extension(self, row: Row) -> datetime | None:
        """The date that ends Moodle's status, in any language: "… granted until: DATE"."""
        if self.system is MOODLE and self.grade_columns:
            for cell in row.cells[: self.grade_columns[0].index]:
                if found := re.search(r"(?::\s|：)(.*\d{4}.*)", cell):
                    with suppress(CourseError):
                        return wall_clock(found[1].rstrip("- "))
        return None


def read_sheet(path: Path) -> Sheet:
    if not path.is_file():
        raise CourseError(f"There is no file {path}: check the path.")
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise CourseError(f"{path} is over {MAX_MEGABYTES} MB: check that it is the right file.")
    # Bytes that are not UTF-8 pass through to the filled-in sheet as they are.
    text = path.read_bytes().decode(errors="surrogateescape")
    for reader in _canvas, _brightspace, _moodle, _blackboard, _class_list:
        if sheet := reader(text):
            if not sheet.people:
                raise CourseError(f"{path} lists no students: download it again.")
            return sheet
    raise CourseError(
        f"{path} is no LMS's grade sheet, and has no column such as id, username or email: "
        "give the LMS's own file, or a class list saved as 'CSV UTF-8'."
    )


def _bare_id(text: str) -> str:
    """An id without what is added when it is taken for a number, or to prevent that."""
    return re.sub(r'^="(.*)"$|^(\d+)[.,]0+$', r"\1\2", text).lstrip("#'")


def _people(
    grid: Grid, rows: list[Row], ids: list[int], name: int | None, key: int | None = None
) -> list[Person]:
    first, last = grid.column(FIRST), grid.column(LAST)
    if first is not None and last is None:
        last = name
    people = []
    for row in rows:
        names = (row[first], row[last]) if first is not None else split_name(row[name] or row[last])
        emails = (row[column] for column in (*grid.columns(EMAIL), *ids) if "@" in row[column])
        own_ids = tuple(filter(None, (_bare_id(row[column]) for column in ids)))
        people.append(Person(*names, _bare_id(next(emails, "")), _bare_id(row[key]), own_ids))
    return people


def _canvas(text: str) -> Sheet | None:
    grid = Grid.find(
        text,
        lambda keys: {"id", "section"} <= set(keys) and bool({"student", "lastname"} & set(keys)),
    )
    if grid is None:
        return None
    key, name = grid.column("id"), grid.column("student lastname")
    possible = next((row for row in grid.body if not row[key] and row[name]), Row([], ""))
    titles = {i: re.fullmatch(r"(.*\S)\s*\(\d+\)", title) for i, title in enumerate(grid.header)}
    columns = [GradeColumn(i, title[1], possible[i]) for i, title in titles.items() if title]
    rows = [row for row in grid.body if row[key] and row[name] != "Student, Test"]
    if not (columns or possible.written) or not all(
        _bare_id(row[key])[:1].isdigit() for row in rows
    ):
        return None
    people = _people(grid, rows, grid.columns("sisloginid sisuserid"), name, key)
    return Sheet(CANVAS, grid, rows, people, columns)


def _brightspace(text: str) -> Sheet | None:
    grid = Grid.find(text, lambda keys: bool({"orgdefinedid", "username"} & set(keys)))
    if grid is None or not any("pointsgrade" in key or "endofline" in key for key in grid.keys):
        return None
    pattern = r"(?i)(.*\S)\s+Points Grade(?:\s*<(?:.*?Max\W?Points:\s*([\d.,]+))?.*>)?"
    titles = {i: re.fullmatch(pattern, title) for i, title in enumerate(grid.header)}
    columns = [GradeColumn(i, title[1], title[2] or "") for i, title in titles.items() if title]
    ids = grid.columns("username orgdefinedid")
    rows = [row for row in grid.body if any(row[column] for column in ids)]
    return Sheet(BRIGHTSPACE, grid, rows, _people(grid, rows, ids, None), columns)


def _moodle(text: str) -> Sheet | None:
    """Moodle translates its headers, so a column without its English name is found by content."""
    grid = Grid.find(text, lambda keys: {"identifier", "grade"} <= set(keys)) or Grid.find(
        text, lambda keys: sum(map(bool, keys)) >= 6
    )
    if grid is None:
        return None
    key = grid.column("identifier") or next(i for i, name in enumerate(grid.keys) if name)
    numbered = [(row, found) for row in grid.body if (found := PARTICIPANT.fullmatch(row[key]))]
    rows = [row for row, _ in numbered]
    if not rows or len({found[1].casefold() for _, found in numbered}) > 1:
        return None
    values = [Counter(row[column] for row in rows) for column in range(len(grid.header))]
    grade, maximum = grid.column("grade"), grid.column("maximumgrade")
    if grade is None:
        constant = [i for i, seen in enumerate(values) if len(seen) == 1 and number_in(min(seen))]
        maximum = max((i for i in constant if key + 2 < i < len(values) - 1), default=None)
        if maximum is None or not re.search("[(（]", "".join(grid.header[maximum:])):
            return None
        grade = maximum - 1
    dated = [
        i
        for i, seen in enumerate(values)
        if i > grade
        and re.search("[(（]", grid.header[i])
        and all(v in "-" or ":" in v for v in seen)
    ]
    time = grid.column("lastmodifiedsubmission") or (dated[0] if len(dated) > 1 else None)
    emails = [i for i, seen in enumerate(values[:grade]) if any("@" in value for value in seen)]
    ids = [column for column in grid.columns(IDS) if column != key]
    name = grid.column(NAME) or (key + 1 if len(values[key + 1]) > len(rows) / 2 else None)
    name = None if name in emails else name
    email = grid.column(EMAIL) or next(iter(emails), None)
    people = [
        replace(person, key=MOODLE.key_prefix + found[2], email=row[email])
        for person, (row, found) in zip(_people(grid, rows, ids, name), numbered, strict=True)
    ]
    possible = mode(row[maximum] for row in rows)
    columns = [] if "scale" in grid.keys else [GradeColumn(grade, grid.header[grade], possible)]
    return Sheet(MOODLE, grid, rows, people, columns, time)


def _blackboard(text: str) -> Sheet | None:
    """A class list with grade columns. Those shown as letters or percentages take no points."""
    if (sheet := _class_list(text)) is None:
        return None
    pattern = r"(?i)(.*\S)\s*\[Total Pts: ([\d.,]+) Score\]\s*\|\d+"
    titles = {i: re.fullmatch(pattern, title) for i, title in enumerate(sheet.grid.header)}
    columns = [GradeColumn(i, title[1], title[2]) for i, title in titles.items() if title]
    return replace(sheet, system=BLACKBOARD, grade_columns=columns) if columns else None


def _class_list(text: str) -> Sheet | None:
    known = {*IDS.split(), *EMAIL.split(), *NAME.split(), *LAST.split(), "student"}
    grid = Grid.find(text, lambda keys: sum(key in known for key in keys) > 1) or Grid.find(
        text, lambda keys: bool(known & set(keys))
    )
    if grid is None:
        return None
    ids, name = grid.columns(IDS), grid.column(NAME)
    if (student := grid.column("student")) is not None:
        if ids or any(" " in row[student] for row in grid.body):
            name = student if name is None else name
        else:
            ids = [student]
    people = _people(grid, grid.body, ids, name, grid.column("lmsuserid"))
    listed = {i: person for i, person in enumerate(people) if person.handle}
    return Sheet(PLAIN, grid, [grid.body[i] for i in listed], list(listed.values()))
