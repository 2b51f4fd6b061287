"""A student's notebook as a plain list of cells. Outputs, tags and settings are left behind."""

import json
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from course_utils.grading.model.code import is_code
from course_utils.grading.model.fingerprints import digest
from course_utils.grading.model.safe_html import PICTURE
from course_utils.grading.model.uploads import Content, Unreadable, read

MAX_NOTEBOOK_BYTES = 100 * 2**20
MAX_JSON_VALUES = 4_000_000
MAX_CELLS = 2000
MAX_CHARACTERS = 1_000_000
STAMP = "course_release"  # In a notebook's metadata.
NO_CELLS = "has no cells"
NOT_NOTEBOOKS = {
    b"%PDF": "is a PDF",
    b"PK\x03\x04": "is a zip archive or a Word file",
    b"<": "is an HTML page",
    b"version https://git-lfs": "is a Git LFS pointer",
}


@dataclass(eq=False)
class StudentCell:
    """One cell as the student left it."""

    kind: str  # "code", or "markdown" for any text.
    source: str
    grade_id: str = ""
    cell_id: str = ""
    checksum: str = ""  # nbgrader's, of the cell as it was released.
    given: bool = False  # Its metadata says that it is the instructor's.
    points: Any = None
    tags: list[Any] = field(default_factory=list)
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    #: The place in the master that it has been matched to; None for a cell of the student's own.
    slot: int | None = None

    def is_prose(self) -> bool:
        """Whether it holds words, which some students type into a code cell."""
        return self.kind != "code" or not is_code(self.source)


@dataclass(frozen=True)
class ReleaseStamp:
    """What a release was like, as its notebook's metadata tells. Empty if it does not."""

    digests: str = ""  # Of each cell and supporting file.
    stubs: dict[str, str] = field(default_factory=dict)  # By grade_id. Students type over these.

    @staticmethod
    def mark(part: str | None) -> str:
        return digest(part)[:6]

    def has(self, part: str | None) -> bool:
        """Whether the release had this cell's squeezed text, or this file's digest."""
        return self.mark(part) in self.digests


@dataclass
class StudentNotebook:
    cells: list[StudentCell]
    stamp: ReleaseStamp


def read_student_notebook(content: Content) -> StudentNotebook:
    notebook = _parse(read(content, MAX_NOTEBOOK_BYTES + 1))
    cells = _get(notebook, "cells", list) or [
        cell for sheet in _get(notebook, "worksheets", list) for cell in _get(sheet, "cells", list)
    ]
    if not cells:
        raise Unreadable(NO_CELLS)
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"has more than {MAX_CELLS} cells")
    typed = [_cell(cell) for cell in cells]
    # Colab pastes pictures into the text itself.
    if sum(len(PICTURE.sub("", cell.source)) for cell in typed) > MAX_CHARACTERS:
        raise Unreadable(f"has more than {MAX_CHARACTERS:,} characters of code and text")
    stamp = _get(_get(notebook, "metadata", dict), STAMP, dict)
    stubs = _get(stamp, "stubs", dict)
    stubs = {name: _get(stubs, name, str)[:MAX_CHARACTERS] for name in stubs}
    return StudentNotebook(typed, ReleaseStamp(_get(stamp, "digests", str)[:MAX_CHARACTERS], stubs))


def showing(address: str) -> str:
    """The Markdown for a picture."""
    return f"![A picture]({quote(address, '/:', errors='replace')})"


def readable_cells(content: Content) -> list[StudentCell]:
    """A notebook's cells, or none if it cannot be read."""
    try:
        return read_student_notebook(content).cells
    except Unreadable:
        return []


def _parse(data: bytes) -> Any:
    start = data[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.strip(b"\0 \r\n\t"):
        raise Unreadable("is empty")
    for signature, what in NOT_NOTEBOOKS.items():
        if start.startswith(signature):
            raise Unreadable(f"{what}, not a notebook")
    if len(data) > MAX_NOTEBOOK_BYTES or sum(map(data.count, b",[{")) > MAX_JSON_VALUES:
        limit = f"{MAX_NOTEBOOK_BYTES >> 20} MB or {MAX_JSON_VALUES:,} values"
        raise Unreadable(f"is too large (over {limit}): clear its outputs")
    try:
        return json.loads(data, strict=False)
    except UnicodeDecodeError:
        raise Unreadable("is cut short, or was not saved as UTF-8") from None
    except RecursionError:
        raise Unreadable("is nested too deeply to be a notebook") from None
    except ValueError:
        if b"\n<<<<<<< " in data:
            raise Unreadable("holds an unresolved Git merge conflict") from None
        cause = "is cut short or damaged" if start.startswith(b"{") else "is not a notebook"
        raise Unreadable(cause) from None


def _cell(cell: Any) -> StudentCell:
    source = cell.get("source", cell.get("input", "")) if isinstance(cell, dict) else None
    lines = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise Unreadable("has a damaged cell")
    text = "".join(map(str, lines)).encode(errors="replace").decode().replace("\r\n", "\n")
    metadata = _get(cell, "metadata", dict)
    nbgrader = _get(metadata, "nbgrader", dict)
    return StudentCell(
        kind="code" if cell.get("cell_type") == "code" else "markdown",
        source=text.replace("\0", ""),
        grade_id=_get(nbgrader, "grade_id", str),
        cell_id=_get(cell, "id", str) or _get(metadata, "id", str),
        checksum=_get(nbgrader, "checksum", str),
        given=bool(nbgrader.get("grade") or nbgrader.get("locked"))
        and not nbgrader.get("solution"),
        points=nbgrader.get("points"),
        tags=_get(metadata, "tags", list),
        attachments=_attachments(_get(cell, "attachments", dict)),
    )


def _attachments(bundles: dict[str, Any]) -> dict[str, dict[str, str]]:
    return {
        name: {kind: data for kind, data in bundle.items() if isinstance(data, str)}
        for name, bundle in bundles.items()
        if isinstance(bundle, dict)
    }


def _get(parent: Any, key: str, kind: type) -> Any:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, kind) else kind()
