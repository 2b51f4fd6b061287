"""The one leak detector: every rule by which a cell or a file gives a secret away.

`before_release` and `before_build` tell it what is secret, and put to it what students would get.
It must not import nbgrader, which takes longer than a whole incremental build.
"""

import io
import json
import re
import zipfile
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from course_utils.grading.model.archive import LOCKED, DamagedZip, zip_entries
from course_utils.grading.model.code import calls, is_stub, names
from course_utils.publish.notebooks import Cell

REGION_NAME = r"(SOLUTION|HIDDEN[ _-]*TEST|MARK[ _-]*SCHEME)"
MARKER = re.compile(
    rf"(?:#+|==+) *(?:BEGIN|END) +{REGION_NAME}|# %% (?:right|wrong|strong|weak):", re.I
)
RESULT = re.compile(r"^\s*(\w+ *=(?!=)|return |assert )(?=.{20})")
TELLING_NAME = re.compile(
    r"(?<![a-z])(solutions?|solns?|sols?|solved|answers?|answerkey|rubrics?|mark.?scheme|hidden"
    r"|scratch|backup|checkpoints?|untitled|copy)(?![a-z])|(~|#|\.bak|\.orig|\.old|\.sw[op])$",
    re.IGNORECASE,
)
TELLING_KEY = re.compile(r'"[^"]*(solution|answer|rubric|mark.?scheme)[^"]*": ', re.IGNORECASE)
PRIVATE_NOTE = re.compile(
    r"^\W*(scratch( work| cell|pad)?|solution|(model )?answer key|model answer|rubric)"
    r"\W*?(:.*\w.*)?$|(delete|remove) (me |this (cell )?)?before releas|do not release",
    re.IGNORECASE | re.MULTILINE,
)
DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
# A shorter line, such as "return total", turns up by chance.
TELLING = 16
# Characters that a given cell may share with an answer, as a worked example does.
TELLING_IN_GIVEN_CODE = 120


class Leak(NamedTuple):
    waiver: str  # The word that lets it out, if any does.
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.problem}: {self.remedy}"


@dataclass(frozen=True)
class Secret:
    """A solution, hidden test, rubric or bank answer: the lines of it that are not public."""

    origin: str
    lines: list[str]
    #: No master shows any of these lines, so that even one of them is a leak.
    is_unique: bool = False

    def mostly_in(self, text: str, least: int = TELLING, share: float = 0.5) -> bool:
        """Whether squashed `text` holds `least` characters of it, and over `share` of it."""
        found = sum(len(line) for line in self.lines if line in text)
        return found >= least and found > share * sum(map(len, self.lines))


def secret_of(origin: str, hidden: str, public: Container[str], is_unique: bool = False) -> Secret:
    """The lines of `hidden` that tell something, given the squashed ones that are `public`."""
    lines = [line for line in hidden.splitlines() if not re.match(r"\s*(import|from) ", line)]
    # A copy may give the result another name, or none.
    forms = [(squashed(line), squashed(RESULT.sub("", line))) for line in lines]
    telling = [bare for line, bare in forms if line and not (line in public or bare in public)]
    return Secret(origin, telling, is_unique)


@dataclass
class Detector:
    """For one assignment."""

    secrets: list[Secret]
    answers: set[str]  # The functions and classes that students are to define.
    public: str  # The text of the released cells.
    delimiters: Iterable[str] = ()  # Those that begin a region, if the course has its own.
    searched_bytes: int = 5_000_000

    def in_cell(
        self, cell: Cell, asked: Set[str] = frozenset(), hidden_calls: Set[str] = frozenset()
    ) -> Iterator[Leak]:
        """The answers above it set the variables `asked`; the tests above make `hidden_calls`."""
        if marker := MARKER.search(cell.source):
            yield Leak("delimiter", f"it holds `{marker[0]}`", "take that out")
        if cell.outputs:
            problem = "it stores the output of a run, and that output would be released"
            yield Leak("output", problem, "clear it")
        yield from self.in_metadata(cell.metadata)
        text = squashed(cell.source)
        for secret in self.secrets:
            own = secret.origin.endswith(f"{cell.path.name}, {cell.grade_id}")
            telling = (line for line in secret.lines if own or len(line) >= TELLING)
            if secret.is_unique and any(line in text for line in telling):
                yield Leak("", f"it holds a secret line of {secret.origin}", "take that out")
        plain = is_plain(cell.metadata)
        least, share = (TELLING, 0.5) if plain else (TELLING_IN_GIVEN_CODE, 0.9)
        if problem := self._repeats(text, least, share):
            yield Leak("repeats", problem, "delete it, or reword it")
        elif plain and cell.kind == "code" and not is_stub(cell.source):
            yield from self._in_unlocked_code(cell, asked, hidden_calls)

    def in_metadata(self, metadata: Mapping[str, Any]) -> Iterator[Leak]:
        """`nbgrader` is checked against its schema, and `widgets` is not released."""
        rest = {k: v for k, v in metadata.items() if k not in ("nbgrader", "widgets")}
        text = json.dumps(rest, ensure_ascii=False)
        if TELLING_KEY.search(text) or self._repeats(_unescaped(text)):
            yield Leak("metadata", "its metadata holds an answer", "remove it")

    def in_file(self, name: str, data: bytes) -> Iterator[Leak]:
        """A supporting file, which may share a line with a solution, but not most of one."""
        path, remedy = PurePosixPath(name), "move it out of the assignment's folder"
        is_named = re.search(rf"\b{re.escape(path.stem)}\b", self.public)
        try:
            texts = list(self._texts(path, data))
        except DamagedZip as damage:
            yield Leak(name, f"it cannot be searched for answers ({damage})", "zip it again")
            return
        for text in texts:
            if problem := self.in_text(text):
                yield Leak(name, problem, remedy)
            defined = self.answers & definitions([text]) if path.suffix == ".py" else None
            if defined and not is_named:
                yield Leak(name, f"it defines {min(defined)}, which is an answer", remedy)
        is_named_data = path.name in self.public and path.suffix not in (".py", ".ipynb")
        if TELLING_NAME.search(name) and not is_named_data:
            yield Leak(name, "it is named like a solution or a stray copy", remedy)

    def in_text(self, text: str) -> str:
        """What is wrong with the text of a whole file, or nothing."""
        if marker := MARKER.search(text):
            return f"it holds `{marker[0]}`"
        if any(begin in text for begin in self.delimiters):
            return "it holds a master's delimiters"
        return self._repeats(_unescaped(text))

    def _repeats(self, text: str, least: int = TELLING, share: float = 0.5) -> str:
        found = (secret for secret in self.secrets if secret.mostly_in(text, least, share))
        return next((f"it repeats what is hidden in {secret.origin}" for secret in found), "")

    def _in_unlocked_code(self, cell: Cell, asked: Set[str], hidden: Set[str]) -> Iterator[Leak]:
        source, remedy = cell.source, "delete it, or make it read-only"
        sets = names(source).defines - names(source).needs - loop_variables(source)
        if defined := self.answers & definitions([source]) or asked & sets:
            yield Leak("defines", f"it defines {min(defined)}, an answer", remedy)
        if made := hidden & calls(source, self.answers):
            yield Leak("calls", f"it calls {min(made)}, as a hidden test does", "change the input")
        if PRIVATE_NOTE.search(comments(source)) or "scratch" in cell.tags:
            yield Leak("scratch", "it looks like a scratch cell", remedy)

    def _texts(self, path: PurePosixPath, data: bytes) -> Iterator[str]:
        yield data[: self.searched_bytes].decode(errors="replace")
        if path.suffix == ".zip" and zipfile.is_zipfile(io.BytesIO(data)):
            for entry in zip_entries(data, with_junk=True):
                if entry.name.endswith((".py", ".ipynb", ".md")) and entry.defect != LOCKED:
                    yield entry.read()[: self.searched_bytes].decode(errors="replace")


def waivers(metadata: Mapping[str, Any]) -> list[str]:
    listed = metadata.get("course", {}).get("waive", [])
    return listed if isinstance(listed, list) else [listed]


def is_plain(metadata: Mapping[str, Any]) -> bool:
    return not any(map(metadata.get("nbgrader", {}).get, ("grade", "solution", "locked")))


def definitions(sources: Iterable[str]) -> set[str]:
    return {name for source in sources for name in DEFINITION.findall(source)}


def comments(code: str) -> str:
    return "\n".join(re.findall(r"#.*", code))


def loop_variables(code: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(re.findall(r"\bfor (.+?) in\b", code))))


def _unescaped(text: str) -> str:
    """Squashed, with lines that were stored in JSON strings read as plain ones."""
    return squashed(text.replace("\\n", "").replace('\\"', '"'))


def squashed(text: str) -> str:
    return "".join(text.split())
