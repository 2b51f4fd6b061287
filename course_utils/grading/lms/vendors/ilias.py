"""ILIAS: an exercise's folders, with no times. It has no sheet to fill, and takes no feedback."""

from course_utils.grading.lms.downloads import Attempt, Upload
from course_utils.grading.lms.people import Person
from course_utils.grading.lms.vendors import Vendor
from course_utils.grading.model.archive import Entry


class Ilias(Vendor):
    name = "ILIAS"
    pattern = r"(?P<name>(?![^_]*\d)[^_]+_[^\d_][^_]*_.+)_(?P<key>\d+)"
    looseness = 1
    key_prefix = "ILIAS "

    def match(self, entry: Entry, depths: slice = slice(-1)) -> Upload | None:
        """Students' folders lie two levels down, below an exercise's title that may also fit."""
        upload = super().match(entry, slice(2, -1)) or super().match(entry, depths)
        wraps_the_class = (
            upload and entry.parts[0] == upload.label and not upload.label[0].isupper()
        )
        return None if wraps_the_class else upload

    def author(self, attempt: Attempt) -> Person:
        """Spaces have become "_" too, so it is not plain where "Last_First_login" divides."""
        last, *words = attempt.name.split("_")
        logins = tuple("_".join(words[start:]) for start in range(len(words) - 1, 0, -1))
        return Person(" ".join(words[:-1]), last, key=self.key_prefix + attempt.key, ids=logins)
