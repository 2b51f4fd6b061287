"""A student's other files. One of any kind may hold an answer, unless it is shown not to."""

import html
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from posixpath import basename

from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import telling_lines
from course_utils.grading.model.code import names
from course_utils.grading.model.questions import Question
from course_utils.grading.model.uploads import MAX_UNZIPPED_BYTES, Content, read
from course_utils.grading.repair.slots import Work
from course_utils.layout import POINTER_TO_LIBRARY

#: The course's folders of notebooks that are taught, and not graded.
LESSONS = ("notebooks", "labs")
#: What `course build` puts at the top of the bundle, besides lessons and assignments.
IN_THE_BUNDLE = {
    "LICENSE", "README.md", "constraints.txt", "course_utils", "data", "environment.yml",
    "requirements.txt", "start.py", "Welcome.md",
}  # fmt: skip
#: Where the bundle's start.py keeps a student's files as they were before an update.
BEFORE_UPDATE = "before-update"
MAX_BUNDLES = 10
DATA = {".csv", ".tsv", ".json", ".npy", ".npz", ".parquet", ".pkl", ".joblib"}
MAX_READ = 10 * 2**20
COPY = 0.8  # The share of a notebook's lines of code that shows a file to be an export of it.
#: A function, a class or an assignment, with the indented lines under it.
DEFINITION = re.compile(
    r"^(?:(?:def|class) +(\w+)|(\w[\w, ]{0,200})=(?!=)).*(?:\n[ \t)\]}].*)*", re.MULTILINE
)


@dataclass
class OtherFile:
    name: str
    content: Content = b""  # Nothing, for a link.

    @cached_property
    def text(self) -> str:
        text = read(self.content, MAX_READ).decode("utf-8-sig", errors="replace")
        if self.name.lower().endswith((".html", ".htm")):
            listings = (part.partition("</pre>")[0] for part in re.split(r"<pre[^<>]*>", text)[1:])
            text = html.unescape(re.sub(r"<[^<>]*>", "", "\n".join(listings) or text))
        return text

    @cached_property
    def definitions(self) -> dict[str, set[str]]:
        return _definitions([self.text])

    def is_used_by(self, code: str, supplied: bool) -> bool:
        """Whether it is a module or a data file that the notebook's code names."""
        path = PurePosixPath(self.name)
        if path.suffix == ".py":
            module = path.parent.name if path.stem == "__init__" else path.stem
            loading = re.findall(r"^[ \t]*(?:import|from|%run) .*", code, re.MULTILINE)
            return module in re.findall(r"\w+", "\n".join(loading))
        return (supplied or path.suffix in DATA) and path.name in code

    def may_answer(self, question: Question, work: Work) -> bool:
        """A wrong answer is doubted only for another version, since exports are often asked for."""
        slots = [slot for slot in work.slots if slot.grade_id in question.answers]
        typed = (names(cell.source).defines for slot in slots for cell in work.claims(slot))
        asked = frozenset().union(*typed, *(slot.targets for slot in slots))
        code = [cell.source for cell in work.code()]
        if asked & self.definitions.keys():
            known = _definitions([*code, *(slot.text for slot in work.slots)])
            if any(self.definitions.get(name, set()) - known.get(name, set()) for name in asked):
                return True
        if not slots or all(map(work.answered, slots)):
            return False
        lines = telling_lines("\n".join(code))
        return len(lines & telling_lines(self.text)) < COPY * len(lines)


def _definitions(sources: Iterable[str]) -> dict[str, set[str]]:
    """Each version of each name, without comments or layout."""
    found: dict[str, set[str]] = {}
    for source in sources:
        lines = (line.partition("#")[0].rstrip() for line in source.splitlines())
        for match in DEFINITION.finditer("\n".join(filter(None, lines))):
            for name in re.findall(r"\w+", match[1] or match[2]):
                found.setdefault(name, set()).add("".join(match[0].replace("'", '"').split()))
    return found


def handouts_among(
    files: Mapping[str, Content], assignment: Assignment, lesson_files: Collection[str]
) -> set[str]:
    """What the course gave out, which comes back when a student hands in their whole folder."""
    # A folder that is kept only for grading has no lessons to compare with.
    whole = IN_THE_BUNDLE | set(LESSONS) - {path.partition("/")[0] for path in lesson_files}

    def is_bundled(path: str) -> bool:
        first, *rest = path.split("/")
        if first == "assignments":
            return len(rest) > 1 and rest[0] != assignment.name
        return first in whole or path in lesson_files

    ours_in_bundle = f"/assignments/{assignment.name}/"
    parts = (f"/{name}".partition(ours_in_bundle) for name in files)
    tops = sorted({f"{top}/"[1:] for top, found, _ in parts if found})[:MAX_BUNDLES]
    supporting = {basename(name): path for name, path in assignment.files.items()}
    return {
        name
        for name, content in files.items()
        if any(name.startswith(top) and is_bundled(name.removeprefix(top)) for top in tops)
        or ((ours := supporting.get(basename(name))) and _is_same(content, ours))
        or (basename(name) == "course_utils.py" and _is_pointer(content))
    }


def _is_pointer(content: Content) -> bool:
    return read(content, MAX_READ).startswith(POINTER_TO_LIBRARY.encode())


def _is_same(one: Content, other: Content) -> bool:
    first, second = (read(each, MAX_UNZIPPED_BYTES).splitlines() for each in (one, other))
    return first == second
