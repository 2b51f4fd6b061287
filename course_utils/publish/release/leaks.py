"""The one leak detector: every rule by which a cell or a file gives a secret away.

`before_release` and `before_build` tell it what is secret, and put to it what students would get.
It must not import nbgrader, which takes longer than a whole incremental build.
"""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from course_utils.grading.model.archive import DamagedZip
from course_utils.grading.model.code import calls, is_stub, names
from course_utils.publish.notebooks import Cell, course_metadata
from course_utils.publish.release.unpacking import texts_in

REGION_NAME = r"(SOLUTION|HIDDEN[ _-]*TEST|MARK[ _-]*SCHEME)"
MARKER = re.compile(
    rf"(?:#+|==+) *(?:BEGIN|END) +{REGION_NAME}|# %% (?:right|wrong|strong|weak):", re.I
)
RESULT = re.compile(r"^\s*(\w+ *=(?!=)|return |assert )(?=.{20})")
TELLING_NAME = re.compile(
    r"(?<![a-z])(solutions?|solns?|sols?|solved|answers?|answerkey|rubrics?|mark.?scheme|hidden"
    r"|scratch|backup|checkpoints?|untitled|copy|key(?=\.|$))(?![a-z])"
    r"|(~|#|\.bak|\.orig|\.old|\.sw[op])$",
    re.IGNORECASE,
)
TELLING_KEY = re.compile(r'"[^"]*(solution|answer|rubric|mark.?scheme)[^"]*": ', re.IGNORECASE)
PRIVATE_NOTE = re.compile(
    r"^\W*(scratch( work| cell|pad)?|solution|(model )?answer key|model answer|rubric)"
    r"\W*?(:.*\w.*)?$|do not release",
    re.IGNORECASE | re.MULTILINE,
)
#: These words are never meant for students, whichever cell they stand in.
NOTE_TO_SELF = re.compile(
    r"(delete|remove) (me |this (cell )?)?before releas"
    r"|do not release( this cell| to students|\W*$)"
    r"|^\W*(answer key|(model|reference|alternat\w+) (answer|solution))\W*:\W*(?!YOUR )\w",
    re.IGNORECASE | re.MULTILINE,
)
#: Its writer does not see it in the rendered cell. A student does, at a double click.
HTML_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
LABELLED = re.compile(r"\b(solution|answer|key|rubric|correct)( is\b|\W*[:=])\W*\w", re.IGNORECASE)
WRITES = re.compile(r"\bto_\w+\(|save|dump|write|[\"']wb?[\"']")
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
    solved: list[Cell]  # The masters' cells.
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
        unseen = "\n".join(HTML_COMMENT.findall(cell.source))
        asides = squashed(comments(cell.source) if cell.kind == "code" else unseen)
        if problem := self._repeats(text, least, share) or self._repeats(asides):
            yield Leak("repeats", problem, "delete it, or reword it")
        elif note := NOTE_TO_SELF.search(cell.source) or LABELLED.search(unseen):
            line = note.string[note.start() :].strip().splitlines()[0][:60]
            yield Leak("scratch", f"`{line}` looks like a note to yourself", "take it out")
        elif plain and cell.kind != "markdown" and not is_stub(cell.source):
            yield from self._in_unlocked_code(cell, asked, hidden_calls)

    def in_metadata(self, metadata: Mapping[str, Any]) -> Iterator[Leak]:
        """`nbgrader` is checked against its schema, and the other two are not released as is."""
        skipped = ("nbgrader", "widgets", "course_release")
        rest = {k: v for k, v in metadata.items() if k not in skipped}
        text = json.dumps(rest, ensure_ascii=False)
        if TELLING_KEY.search(text) or self._repeats(_unescaped(text)):
            yield Leak("metadata", "its metadata holds an answer", "remove it")

    def in_file(self, name: str, data: bytes) -> Iterator[Leak]:
        """A supporting file, which may share a line with a solution, but not most of one."""
        path, remedy = PurePosixPath(name), "move it out of the assignment's folder"
        is_named = names_file(self.public, path)
        try:
            texts = list(texts_in(data, self.searched_bytes))
        except DamagedZip as damage:
            yield Leak(name, f"it cannot be searched for answers ({damage})", "zip it again")
            return
        for text in texts:
            if problem := self.in_text(text):
                yield Leak(name, problem, remedy)
            defined = self.answers & definitions([text]) if path.suffix == ".py" else None
            if defined and not is_named:
                yield Leak(name, f"it defines {min(defined)}, which is an answer", remedy)
        if is_telling(name) and not (is_named and path.suffix not in (".py", ".ipynb")):
            yield Leak(name, "it is named like a solution or a stray copy", remedy)
        if is_named:
            return
        remedy += ", or name it in the notebook if students need it"
        if user := self._hidden_user(path):
            yield Leak(name, f"only the hidden part of {user} uses it", remedy)
        is_in_named_folder = any(f"{folder}/" in self.public for folder in path.parts[:-1])
        if data.startswith(b"%PDF") and not is_in_named_folder:
            yield Leak(name, "a PDF cannot be searched for answers", remedy)

    def in_text(self, text: str) -> str:
        """What is wrong with the text of a whole file, or nothing."""
        if marker := MARKER.search(text):
            return f"it holds `{marker[0]}`"
        if any(begin in text for begin in self.delimiters):
            return "it holds a master's delimiters"
        return self._repeats(_unescaped(text))

    def _hidden_user(self, path: PurePosixPath) -> str:
        """The cell that uses a file which no released one names. Not data that an answer reads."""
        hiding = (cell for cell in self.solved if cell.grade_id or MARKER.search(cell.source))
        users = [cell for cell in hiding if names_file(cell.source, path)]
        for cell in users if path.suffix != ".py" else []:
            lines = "\n".join(line for line in cell.source.splitlines() if names_file(line, path))
            if cell.kind == "code" and cell.grading.get("solution") and not WRITES.search(lines):
                return ""
        return next((cell.grade_id or f"cell {cell.number}" for cell in users), "")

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


def is_telling(name: str) -> bool:
    """Whether a name looks like a solution's or a stray copy's. A capital starts a word."""
    return bool(TELLING_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def names_file(text: str, path: PurePosixPath) -> bool:
    """Whether the text names this file, or imports it."""
    forms = [re.escape(name) for name in (path.name, path.name.replace(" ", "%20"))]
    if path.suffix == ".py":
        module = re.escape(path.parent.name if path.stem == "__init__" else path.stem)
        forms += [rf"(import|from) +(\w+(, *| +import +|\.))*{module}", f"`{module}[`.]\\w*"]
    return bool(re.search(rf"(?<![\w-])({'|'.join(forms)})(?!\w)", text))


def waivers(metadata: Mapping[str, Any]) -> list[str]:
    listed = course_metadata(metadata).get("waive", [])
    return list(map(str, listed if isinstance(listed, list) else [listed]))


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
