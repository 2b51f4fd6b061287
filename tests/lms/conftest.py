from itertools import count
from pathlib import Path

import pytest
from generated_class import zipped

from course_utils.grading.course import open_course
from course_utils.lms.collect import collect


class Inbox:
    """A course with two empty assignments, and ways to see what was collected into it."""

    def __init__(self, folder):
        for name in "hw1", "hw2":
            (folder / "course/source" / name).mkdir(parents=True)
            (folder / "course/source" / name / f"{name}.ipynb").touch()
        self.course = open_course(folder / "course")
        self._paths = (folder / f"download{number}" for number in count())

    def file(self, content):
        path = next(self._paths)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def collect(self, files, assignment="hw1", saved=(2027, 1, 16, 9, 0, 0), **options):
        path = files if isinstance(files, Path) else self.file(zipped(files, saved))
        return collect(self.course, assignment, path, **options)

    def current(self, assignment="hw1"):
        """The text of each student's own files, by "student/file"."""
        return {
            f"{folder.parent.name}/{path.relative_to(folder).as_posix()}": path.read_text("latin-1")
            for folder in self.course.root.glob(f"submitted/*/{assignment}")
            for path in folder.rglob("*")
            if path.is_file() and path.name not in ("timestamp.txt", ".collected.json")
        }

    def earlier(self, student):
        folder = self.course.root / "submitted" / student / ".attempts"
        return sorted(path.read_text() for path in folder.rglob("*.ipynb"))

    def handed_in(self, student):
        folder = self.course.folder("submitted", student, "hw1")
        return self.course.coursedir.get_existing_timestamp(folder)


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path)
