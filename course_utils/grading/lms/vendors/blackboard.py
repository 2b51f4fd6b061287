"""Blackboard: files named by username and time, and the Grade Center's offline sheet."""

import re
from itertools import takewhile

from course_utils.grading.lms.downloads import Download, Expected
from course_utils.grading.lms.sheets import Sheet, class_list
from course_utils.grading.lms.vendors import Vendor, common_start
from course_utils.grading.model.archive import Entry

RECEIPT_NAME = re.compile(r"\w+: *(?P<name>.*) \((?P<key>[^()]+)\)\s*")


class Blackboard(Vendor):
    name = "Blackboard"
    pattern = r"(?P<key>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
    key_is_id = True

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        """The username follows the assignment's title. Only the receipt says where."""
        download, receipts = super().sort(entries, expected), {}
        for attempt in download.attempts:
            for upload in attempt.uploads:
                if not upload.said["file"] and not upload.entry.refusal:
                    upload.parts = ("receipt.txt",)
                    text = upload.entry.read()[:300].decode("utf-8-sig", "replace")
                    receipts[attempt.key] = text.partition("\n")[0]
        shared = "".join(common_start(attempt.key for attempt in download.attempts))
        for attempt in download.attempts:
            found = RECEIPT_NAME.fullmatch(receipts.get(attempt.key, ""))
            if found and attempt.key.endswith(f"_{found['key']}"):
                attempt.key, attempt.name = found["key"], found["name"]
            else:
                attempt.key = attempt.key[shared.rfind("_") + 1 :]
        return download

    def read_sheet(self, text: str) -> Sheet | None:
        """A class list with grade columns. Those shown as letters or percentages take no points."""
        if sheet := class_list(self, text):
            title = r"(?i)(.*\S)\s*\[Total Pts: ([\d.,]+) Score\]\s*\|\d+"
            sheet.grade_columns = sheet.grid.grade_columns(title)
            sheet.identity = list(range(len(list(takewhile(_is_no_grade, sheet.grid.header)))))
        return sheet if sheet and sheet.grade_columns else None

    def feedback(self, *_: object) -> None:
        """It takes no zip."""


def _is_no_grade(title: str) -> bool:
    return not re.search(r"\|\d+$", title)
