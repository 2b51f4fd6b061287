"""No LMS: files or folders named after students, and a class list."""

import re
from contextlib import suppress
from datetime import UTC

from course_utils.errors import CourseError
from course_utils.grading.lms.downloads import Attempt, Download, Expected, Upload
from course_utils.grading.lms.people import Person
from course_utils.grading.lms.sheets import Sheet, class_list
from course_utils.grading.lms.vendors import NAMELESS, Vendor, common_start
from course_utils.grading.model.archive import Entry
from course_utils.grading.model.receipt import TIMESTAMP
from course_utils.grading.model.times import moment

WORK = (".ipynb", ".zip")


class Plain(Vendor):
    name = "plain folder"
    pattern = (
        r"(?P<key>[^.].*?)(?: ?\(\d+\))?"
        r"(?:\.(?i:ipynb|zip|pdf|html?|py|txt|csv|md|docx?|xlsx?|json|png|jpe?g))?"
    )
    key_is_id = True
    looseness = 2

    def sort(self, entries: list[Entry], expected: Expected) -> Download:
        depth = self._wrapping_folders(entries, expected)
        download = self.group({entry: self._place(entry, depth, expected) for entry in entries})
        for attempt in download.attempts:
            _take_timestamp(attempt)
            if not any(upload.parts[-1].lower().endswith(WORK) for upload in attempt.uploads):
                attempt.no_newcomer = (
                    "it is no notebook, and is not named after a student on the roster"
                )
        return download

    def author(self, attempt: Attempt) -> Person:
        # A file may be named by an id or by a person's name.
        return Person(last_name=attempt.key, ids=(attempt.key,))

    def read_sheet(self, text: str) -> Sheet | None:
        return class_list(self, text)

    def _place(self, entry: Entry, depth: int, expected: Expected) -> Upload | str:
        if (upload := self.match(entry, slice(depth, depth + 1))) is None:
            return NAMELESS
        key = upload.said["key"] = _without_titles(upload.said["key"], expected)
        if upload.parts[0] == expected.assignment and upload.parts[1:]:
            upload.parts = upload.parts[1:]
        if upload.label in expected.files or re.fullmatch(r"(Untitled\d*)?", key):
            return NAMELESS
        return f"it belongs to {upload.parts[0]}" if upload.parts[0] in expected.others else upload

    def _wrapping_folders(self, entries: list[Entry], expected: Expected) -> int:
        """How many folders lie around the whole class. One student's own folder is not one."""
        paths = [entry.parts for entry in entries if not entry.refusal]
        shared = common_start(parts[:-1] for parts in paths)
        work = {parts[len(shared)] for parts in paths if parts[-1].endswith(WORK)}
        named = (re.fullmatch(self.pattern, name) for name in work - expected.files)
        if len({_without_titles(found["key"], expected) for found in named if found} - {""}) > 1:
            return len(shared)
        depths = (depth for depth, name in enumerate(shared) if name != expected.assignment)
        return max(depths, default=len(shared))


def _without_titles(key: str, expected: Expected) -> str:
    """A name without the assignment's or its notebooks', before or after it."""
    notebooks = (name.removesuffix(".ipynb") for name in expected.files if name.endswith(".ipynb"))
    titles = sorted({expected.assignment, *notebooks}, key=len, reverse=True)
    title = f"(?:{'|'.join(map(re.escape, titles))})"
    return re.sub(rf"(?i)^(?:{title}(?:[-_ ]+|$))+|(?:[-_ ]+{title})+$", "", key)


def _take_timestamp(attempt: Attempt) -> None:
    """Take nbgrader's record of the time out of a student's folder."""
    for upload in attempt.uploads:
        if upload.parts == (TIMESTAMP,) and not upload.entry.refusal:
            with suppress(CourseError):
                attempt.time = moment(upload.entry.read()[:100].decode("utf-8-sig", "replace"), UTC)
                attempt.uploads.remove(upload)
            return
