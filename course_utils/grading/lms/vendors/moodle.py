"""Moodle: a folder for each participant, and the assignment's offline grading worksheet."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from statistics import mode, multimode

from course_utils.csv_files import column_key
from course_utils.errors import CourseError
from course_utils.grading.lms.downloads import Attempt, Download, Expected
from course_utils.grading.lms.names import file_name
from course_utils.grading.lms.people import Person
from course_utils.grading.lms.sheets import (
    EMAIL,
    IDS,
    NAME,
    GradeColumn,
    Grid,
    Sheet,
    SheetRow,
    number_in,
)
from course_utils.grading.lms.vendors import Vendor
from course_utils.grading.model.archive import Entry
from course_utils.grading.model.receipt import Receipt
from course_utils.grading.model.times import wall_clock

PARTICIPANT = re.compile(r"([^\d@]+?)\s*(\d+)")
STATUS = "status statut estado stato estat tila stav durum статус 状態 ステータス 상태 状态"
TIME = re.compile(r".*\d{4}.*\d[:.]\d\d.*|.*\d:\d\d.*\d{4}.*")
# The status is translated, but keeps these forms: "Draft (not submitted)", "… until: DATE".
DRAFT = re.compile(r"[^-\n(（]+[(（]")
EXTENDED = re.compile(r"(?::\s|：)(.*\d{4}.*)")


@dataclass
class Worksheet(Sheet):
    """`time`, `status` and `due` are the numbers of those columns."""

    time: int | None = None
    status: int = 0
    #: There is one only if the assignment has overrides.
    due: int | None = None

    def describe(self, attempt: Attempt, row: SheetRow) -> None:
        if row[self.time].strip("-"):
            attempt.time = attempt.time or wall_clock(row[self.time])
        attempt.draft = bool(DRAFT.match(row[self.status]))
        ends = []
        if TIME.fullmatch(row[self.due]):
            ends.append(wall_clock(row[self.due]))
            attempt.due_earlier = ends[0] < self._usual_due_date
        for cell in self._from_status(row):
            if (found := EXTENDED.search(cell)) and TIME.fullmatch(found[1]):
                ends.append(wall_clock(found[1].rstrip("- ")))
        attempt.extended_to = max(ends, default=None)

    def _from_status(self, row: SheetRow) -> list[str]:
        """The cells from the status up to the grade."""
        return row.cells[self.status : self.grade_columns[0].index if self.grade_columns else None]

    @cached_property
    def _usual_due_date(self) -> datetime:
        dates = (row[self.due] for row in self.rows)
        return min(map(wall_clock, multimode(filter(TIME.fullmatch, dates))))

    def check(self, authors: list[Person]) -> None:
        """A group's folder has the group's number, which may be some participant's too."""
        groups = {column_key(cell) for row in self.rows for cell in self._from_status(row)[1:]}
        groups.discard("")
        if group := next((a.name for a in authors if column_key(a.name) in groups), None):
            raise CourseError(
                f'"{group}" is a group: first give this worksheet to `course groups`, and then '
                "collect again."
            )

    def why_closed(self, row: SheetRow, receipt: Receipt) -> str:
        if DRAFT.match(row[self.status]) and receipt.draft is not False:
            return "a draft, never submitted; `course handed-in` makes it count"
        return "locked in Moodle" if row[self.grid.column("gradecanbechanged")] == "No" else ""

    def version(self, row: SheetRow) -> str:
        """The grade and its date, among the rest."""
        return "\t".join(row.cells[self.grade_columns[0].index :])


class Moodle(Vendor):
    name = "Moodle"
    pattern = r"(?P<name>.*?)_(?P<key>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?"
    key_prefix = "Participant "
    one_assignment_a_sheet = True
    stranger = "is not on the roster, or is a group that `course groups` has not been told of"
    upload_advice = (
        "Upload the worksheet before the feedback: Moodle skips a row whose grade or feedback is "
        "newer than the worksheet. For a second upload, download the worksheet again, or tick "
        '"Allow updating records that have been modified more recently".'
    )

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        """Under blind marking every folder has the same word for a name."""
        download = super().sort(entries, expected)
        names = [attempt.name for attempt in download.attempts]
        is_blind = len(names) > 1 and len(set(names)) == 1 and " " not in names[0]
        for attempt in download.attempts:
            if is_blind or attempt.name in ("Participant", f"Participant {attempt.key}"):
                attempt.name = ""
        return download

    def read_sheet(self, text: str) -> Sheet | None:
        """Headers are translated, so a column without its English name is found by content."""
        grid = Grid.find(text, lambda keys: {"identifier", "grade"} <= set(keys)) or Grid.find(
            text, lambda keys: sum(map(bool, keys)) >= 6
        )
        if grid is None:
            return None
        key = grid.column("identifier") or next(i for i, name in enumerate(grid.keys) if name)
        numbered = [(row, found) for row in grid.body if (found := PARTICIPANT.fullmatch(row[key]))]
        # A footer such as "Total: 7" is numbered too, but has next to nothing beside it.
        numbered = [
            (row, found)
            for row, found in numbered
            if found[1] == numbered[0][1][1] or sum(map(bool, row.cells)) > 2
        ]
        rows = [row for row, _ in numbered]
        if not rows or len({found[1].casefold() for _, found in numbered}) > 1:
            return None
        values = [Counter(row[column] for row in rows) for column in range(len(grid.header))]
        grade, maximum = grid.column("grade"), grid.column("maximumgrade")
        if grade is None:
            constant = [
                i for i, seen in enumerate(values) if len(seen) == 1 and number_in(min(seen))
            ]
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
        status = grid.column(STATUS)
        name = grid.column(NAME) or (key + 1 if len(values[key + 1]) > len(rows) / 2 else None)
        name = None if name in (*emails, status) or grade == key + 2 else name
        status = status or max(i for i in (key, name or 0, *emails, *ids) if i < grade) + 1
        # Overrides add three columns after the status: from when, due, and cut off.
        has_due = grade > status + 3 and any(map(TIME.fullmatch, values[status + 2]))
        due = grid.column("duedate") or (status + 2 if has_due else None)
        email = grid.column(EMAIL) or next(iter(emails), None)
        people = [
            replace(person, key=self.key_prefix + found[2], email=row[email])
            for person, (row, found) in zip(grid.people(rows, ids, name), numbered, strict=True)
        ]
        possible = mode(row[maximum] for row in rows)
        columns = [] if "scale" in grid.keys else [GradeColumn(grade, grid.header[grade], possible)]
        return Worksheet(self, grid, rows, people, columns, time=time, status=status, due=due)

    def label_for(self, person: Person) -> str:
        name, key = file_name(person.name).replace("_", " "), person.key.split()[-1]
        return f"{name}_{key}_assignsubmission_file"
