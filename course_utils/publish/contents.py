"""What a course folder offers to students: lectures, labs, and the assignments that are out."""

import json
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.errors import CourseError, command_line
from course_utils.layout import files_under, is_left_behind
from course_utils.publish.notebooks import (
    Cell,
    Notebook,
    natural_order,
    notebook_paths,
    read_labs,
    read_lectures,
    read_notebook,
)
lazy from course_utils.grading.model.course import load_config

SETTINGS = "publish.toml"
#: `"publish_only_if_named": true`, in any metadata and spelling: a slip must not put an exam out.
ONLY_IF_NAMED = re.compile(r'only.?if.?named\w*"(?!: false)', re.IGNORECASE)
_ADDRESSES = {
    "address": "https://example.edu/course",
    "hub": "https://hub.example.edu",
    "repository": "https://github.com/example/course-for-students",
}
_SETTING_TYPES = {"assignments": list} | dict.fromkeys(["title", "introduction", *_ADDRESSES], str)


@dataclass(frozen=True)
class ReleasedAssignment:
    """A released assignment. `files` holds its notebooks too, by name within its folder."""

    name: str
    notebooks: list[Notebook]
    files: dict[str, bytes]

    @property
    def title(self) -> str:
        return self.notebooks[0].title if len(self.notebooks) == 1 else self.name

    @property
    def cells(self) -> list[Cell]:
        return [*notebook.cells for notebook in self.notebooks]

    @property
    def lectures_to_reread(self) -> set[str]:
        rereads = (cell.metadata.get("course", {}).get("reread", "") for cell in self.cells)
        return {str(reread).partition("#")[0] for reread in rereads}

    def lectures_before(self, lectures: list[Notebook]) -> int:
        """It follows the last one that it says to reread, or else the last of all."""
        named = self.lectures_to_reread
        numbers = (number for number, each in enumerate(lectures, 1) if each.name in named)
        return max(numbers, default=len(lectures))


@dataclass(frozen=True)
class Contents:
    """Everything that a build may publish. `masters` is read only to check that it stays out."""

    root: Path
    masters: Path
    title: str
    introduction: str
    #: Where the site will be, with no slash at the end; or "".
    address: str
    #: A JupyterHub, and the students' repository that it pulls; or "".
    hub: str
    repository: str
    lectures: list[Notebook]
    labs: list[Notebook]
    #: What students get of notebooks/ and labs/, by path within the course.
    lesson_files: dict[str, bytes]
    #: Every notebook among those files, whether it is a lecture, a lab or neither.
    lesson_notebooks: dict[str, Notebook]
    assignments: list[ReleasedAssignment]
    held_back: list[str]

    @property
    def notebooks(self) -> list[Notebook]:
        assigned = (*one.notebooks for one in self.assignments)
        return [*self.lectures, *self.labs, *assigned]

    @property
    def cells(self) -> list[Cell]:
        return [*notebook.cells for notebook in self.notebooks]

    @property
    def work_files(self) -> dict[str, bytes]:
        """The lectures, labs and assignments that are out, by their path in a student's folder."""
        return self.lesson_files | {
            f"assignments/{one.name}/{name}": data
            for one in self.assignments
            for name, data in one.files.items()
        }

    def lab_of(self, lecture: Notebook) -> Notebook | None:
        return next((lab for lab in self.labs if lab.name == lecture.name), None)

    @property
    def uses_library(self) -> bool:
        return any("course_utils" in cell.source for cell in self.cells)


def read_contents(root: Path, chosen: Sequence[str] | None = None) -> Contents:
    """`chosen` names the assignments that are out, and by default the settings do.

    If neither does, all are out but those that must be named, as an exam must.
    """
    settings = _read_settings(root / SETTINGS)
    masters, releases = _nbgrader_folders(root)
    folders = sorted({path.parent for path in releases.glob("[!.]*/*.ipynb")}, key=natural_order)
    released = [folder.name for folder in folders]
    out = settings.get("assignments") if chosen is None else chosen
    if out is None:
        out = [name for name in released if not _must_be_named(masters / name, releases / name)]
    for name in out:
        if name not in released:
            remedy = f"choose among {', '.join(released)}, or " if released else ""
            raise CourseError(
                f"{name} has not been released: {remedy}run `{command_line('release', name)}`."
            )
    lectures, labs = read_lectures(root), read_labs(root)
    if not lectures and not released:
        raise CourseError(
            f"There is nothing to publish in {root}: run this in a course folder that has "
            "lectures in notebooks/, or after `course release`."
        )
    files = {
        f"{folder}/{name}": data
        for folder in ("notebooks", "labs")
        for name, data in files_in(root / folder).items()
    }
    known = {book.path: book for book in (*lectures, *labs)}
    books = {
        name: known.get(root / name) or read_notebook(root / name)
        for name in files
        if name.endswith(".ipynb")
    }
    assignments = [_read_assignment(folder) for folder in folders if folder.name in out]
    # In the order of the term. After the same lecture, hw6 comes before an exam or a project.
    assignments.sort(key=lambda one: (one.lectures_before(lectures), one.name.isalpha()))
    return Contents(
        root=root,
        masters=masters,
        title=settings.get("title", root.name),
        introduction=settings.get("introduction", ""),
        address=_web_address(settings, "address").removesuffix("/index.html"),
        hub=re.sub(r"/hub(/home|/login)?$", "", _web_address(settings, "hub")),
        repository=_web_address(settings, "repository").removesuffix(".git"),
        lectures=lectures,
        labs=labs,
        lesson_files=files | {name: book.for_students() for name, book in books.items()},
        lesson_notebooks=books,
        assignments=assignments,
        held_back=[name for name in released if name not in out],
    )


def files_in(folder: Path) -> dict[str, bytes]:
    """The files under `folder` by relative name, without hidden ones and Python's caches."""
    files = files_under(folder).items()
    return {name: path.read_bytes() for name, path in files if not is_left_behind(name)}


def _must_be_named(*folders: Path) -> bool:
    """Either the master or its release may say so, since the other may be out of date or gone."""
    books = (read_notebook(path) for folder in folders for path in notebook_paths(folder))
    metadata = [[book.metadata, *(cell.metadata for cell in book.cells)] for book in books]
    return bool(ONLY_IF_NAMED.search(json.dumps(metadata)))


def _read_assignment(folder: Path) -> ReleasedAssignment:
    notebooks = [read_notebook(path) for path in notebook_paths(folder)]
    return ReleasedAssignment(folder.name, notebooks, files_in(folder))


def _read_settings(path: Path) -> dict:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as problem:
        raise CourseError(f"{SETTINGS} cannot be read ({problem}); correct it.") from problem
    for name, value in settings.items():
        # A misspelt "assignments" must not put every assignment out.
        if not isinstance(value, _SETTING_TYPES.get(name, ())):
            raise CourseError(
                f"{SETTINGS} cannot have {name} = {value!r}: it takes "
                'title, introduction, address, hub and repository = "…", '
                'and assignments = ["…", "…"].'
            )
    if settings.get("hub") and not settings.get("repository"):
        raise CourseError(f'{SETTINGS} names a hub, so it needs repository = "…" for it to pull.')
    return settings


def _web_address(settings: dict, name: str) -> str:
    address = settings.get(name, "")
    # It goes into a command in the notebooks for Colab, so only what a plain address needs.
    if address and not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%+@/-]*)?", address):
        raise CourseError(
            f"{SETTINGS} cannot have {name} = {address!r}: give its web address, "
            f'such as "{_ADDRESSES[name]}".'
        )
    return address.rstrip("/")


def _nbgrader_folders(root: Path) -> tuple[Path, Path]:
    """Where the masters and the releases are."""
    config, folders = root / "nbgrader_config.py", {}
    # Running the file may import all of nbgrader, so it is run only if it moves these folders.
    if config.exists() and re.search(rb"(?m)^[^#\n]*(source|release)_dir", config.read_bytes()):
        folders = load_config(config).CourseDirectory
    source, release = (folders.get(f"{name}_directory", name) for name in ("source", "release"))
    return root / source, root / release
