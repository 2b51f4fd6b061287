"""Canvas: one folder of files, with a late mark but no times, and the gradebook's export."""

import re
from collections.abc import Callable
from dataclasses import replace

from course_utils.grading.lms.downloads import Attempt, Download, Expected, Upload
from course_utils.grading.lms.sheets import Grid, Sheet, SheetRow, bare_id
from course_utils.grading.lms.vendors import File, Vendor
from course_utils.grading.model.archive import Entry, zipped


class Canvas(Vendor):
    name = "Canvas"
    pattern = (
        r"(?:(?!LATE_|anon_)(?P<name>.*?)_)?(?P<late>LATE_)?(?P<key>anon_[^\W_]+|\d+)_"
        r"(?:(?P<serial>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
    )
    looseness = 1
    names_group_by_member = True
    upload_advice = (
        "If the gradebook has a late policy, Canvas takes its penalty on top of any in these "
        "grades: use one or the other."
    )

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        download = super().sort(entries, expected)
        download.attempts = [v for one in download.attempts for v in _versions(one, expected.files)]
        for attempt in download.attempts:
            if attempt.name == "studenttest":
                attempt.no_newcomer = "it is from Canvas's Test Student"
        return download

    def read_sheet(self, text: str) -> Sheet | None:
        grid = Grid.find(
            text,
            lambda keys: "id" in keys and "section" in keys and {"student", "lastname"} & {*keys},
        )
        if grid is None:
            return None
        key, name = grid.column("id"), grid.column("student lastname")
        possible = next((row for row in grid.body if not row[key] and row[name]), SheetRow([], ""))
        columns = grid.grade_columns(r"(.*\S)\s*\(\d+\)()")
        columns = [replace(column, maximum=possible[column.index]) for column in columns]
        rows = [row for row in grid.body if row[key] and not _is_test_student(grid, row)]
        is_numbered = all(bare_id(row[key])[:1].isdigit() for row in rows)
        if not (is_numbered and (columns or possible.written)):
            return None
        people = grid.people(rows, grid.columns("sisloginid sisuserid"), name, key)
        identity = list(range(max(grid.columns("id section")) + 1))
        return Sheet(self, grid, rows, people, columns, identity, [possible] * bool(possible.end))

    def feedback(self, label: str, page: File, notebook: Callable[[], str]) -> File | None:
        """It goes back under the name of the student's own file, and so in its type."""
        if label.lower().endswith(".zip"):
            return label, zipped(dict([page]))
        return (label, notebook().encode()) if label else None


def _is_test_student(grid: Grid, row: SheetRow) -> bool:
    """Its name is translated, but its login is always 40 hexadecimal digits."""
    name = [row[column] for column in grid.columns("student lastname firstname")]
    is_named = ", ".join(name) in ("Student, Test", "Test Student")
    return is_named or bool(re.fullmatch("[0-9a-f]{40}", row[grid.column("sisloginid")]))


def _versions(attempt: Attempt, own_files: set[str]) -> list[Attempt]:
    """Give "hw1-2.ipynb" its name back, and make each older copy an attempt of its own."""
    notebooks = {u.parts[0] for u in attempt.uploads if u.parts[0].endswith((".ipynb", ".zip"))}
    latest: dict[tuple[str, ...], Upload] = {}
    older = []
    for upload in sorted(attempt.uploads, key=lambda upload: upload.serial):
        first_name = re.sub(r"-\d+(?=\.|$)", "", upload.parts[-1], count=1)
        if upload.parts[-1] not in own_files and first_name in own_files | notebooks:
            upload.parts = (*upload.parts[:-1], first_name)
        if upload.parts in latest:
            older.append(replace(attempt, uploads=[latest[upload.parts]]))
        latest[upload.parts] = upload
    return [*older, replace(attempt, uploads=list(latest.values()))]
