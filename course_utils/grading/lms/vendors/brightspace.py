"""Brightspace: a folder for each attempt, with its time, and the gradebook's export."""

import re

from course_utils.grading.lms.downloads import Download, Expected
from course_utils.grading.lms.sheets import Grid, Sheet
from course_utils.grading.lms.vendors import Vendor
from course_utils.grading.model.archive import Entry


class Brightspace(Vendor):
    name = "Brightspace"
    pattern = (
        r"(?P<key>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (?P<file>.+))?"
    )

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        work = [e for e in entries if e.parts[-1:] != ("index.html",) or self.match(e)]
        download = super().sort(work, expected)
        # Some sites put the username before every name.
        if 2 * sum(_starts_with_login(a.name) for a in download.attempts) > len(download.attempts):
            for attempt in download.attempts:
                login, _, attempt.name = attempt.name.partition(" ")
                attempt.logins = (login,)
        return download

    def read_sheet(self, text: str) -> Sheet | None:
        grid = Grid.find(text, lambda keys: {"orgdefinedid", "username"} & {*keys})
        if grid is None or not any("pointsgrade" in key or "endofline" in key for key in grid.keys):
            return None
        title = r"(?i)(.*\S)\s+Points Grade(?:\s*<(?:.*?Max\W?Points:\s*([\d.,]+))?.*>)?"
        ids = grid.columns("username orgdefinedid")
        rows = [row for row in grid.body if any(row[column] for column in ids)]
        identity = ids + grid.columns("lastname firstname email endoflineindicator")
        return Sheet(self, grid, rows, grid.people(rows, ids), grid.grade_columns(title), identity)


def _starts_with_login(name: str) -> bool:
    first, *rest = name.split() or [""]
    is_spelt_otherwise = first.islower() and not name.islower() and "," not in name
    has_mark = bool(re.search(r"[\d@_]", first))
    return bool(rest) and has_mark or len(rest) > 1 and is_spelt_otherwise
