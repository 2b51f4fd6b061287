"""Put all that a build would publish to the leak detector, as `release/` may be stale, edited by
hand or made by nbgrader itself. The masters are read as plain text, which is quick."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from course_utils.errors import CourseError, command_line
from course_utils.grading.model.archive import DamagedZip
from course_utils.publish.contents import Contents, ReleasedAssignment
from course_utils.publish.notebooks import Cell, Notebook, notebook_paths, read_notebook
from course_utils.publish.release import leaks
from course_utils.publish.release.bank import load_bank
from course_utils.publish.release.leaks import MARKER, Detector, Secret, squashed, waivers
from course_utils.publish.release.unpacking import texts_in

REGION = re.compile(
    rf"[#= ]*BEGIN +{leaks.REGION_NAME}[^\n]*\n(.*?)(?:[#= ]*END +\1[^\n]*|\Z)", re.DOTALL
)
STUBS = "# YOUR CODE HERE raise NotImplementedError() YOUR ANSWER HERE"
SEARCHED_BYTES = 1_000_000


def refuse_secrets(contents: Contents) -> None:
    """Raise CourseError if anything meant for students holds what only the masters should."""
    masters = [read_notebook(path) for path in sorted(contents.masters.glob("[!.]*/*.ipynb"))]
    secrets = _secrets(contents, masters)
    for name, data in contents.lesson_files.items():
        # A lecture may well show the very line that an answer needs, so only markers and
        # a master's own answer cells count here.
        book = contents.lesson_notebooks.get(name)
        for cell in book.cells if book else []:
            if marker := MARKER.search(cell.source):
                raise cell.error(f"`{marker[0]}` marks a master's text; take it out.")
            if origin := _copied_answer(cell, secrets):
                raise cell.error(f"it holds the answer of {origin}; take it out.")
        with suppress(DamagedZip):  # Students cannot open it either.
            for text in texts_in(data, max(len(data), SEARCHED_BYTES)):
                if marker := MARKER.search(text):
                    raise CourseError(f"{name}: `{marker[0]}` marks a master's text; take it out.")
    _refuse_telling_names(contents, {master.path.parent.name for master in masters})
    headers = [read_notebook(path) for path in notebook_paths(contents.masters)]
    for one in contents.assignments:
        own = [master for master in masters if master.path.parent.name == one.name]
        _check(one, own + headers, secrets)


def _refuse_telling_names(contents: Contents, assignments: set[str]) -> None:
    """A PDF or a tidied copy holds no marker, so a name such as hw1_solutions is the only sign."""
    for name in filter(leaks.is_telling, contents.lesson_files):
        about = [each for each in assignments if _words(each) in _words(name)]
        path = PurePosixPath(name)
        if about and not any(leaks.names_file(cell.source, path) for cell in contents.cells):
            raise CourseError(
                f"{name} is named like the answers to {max(about)}: move it out, "
                "or name it in a lecture or lab if students should have it."
            )


def _words(name: str) -> str:
    """The same for "HW 01" and "hw1"."""
    return f" {' '.join(re.findall(r'[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[1-9]\d*', name))} ".lower()


def _check(assignment: ReleasedAssignment, masters: list[Notebook], secrets: list[Secret]) -> None:
    remedy = f"run `{command_line('release', assignment.name)}` to make the release afresh."
    solved = [cell for master in masters for cell in master.cells]
    answers = leaks.definitions(cell.source for cell in solved if cell.grading.get("solution"))
    public = "\n".join(cell.source for cell in assignment.cells)
    detector = Detector(secrets, answers, public, solved, searched_bytes=SEARCHED_BYTES)
    # Few secrets have any line in these cells, and only those are worth trying on each.
    text = squashed(public)
    near = replace(detector, secrets=[s for s in secrets if s.mostly_in(text, 1, 0)])
    waived = defaultdict(set)  # A release holds no waivers, so they are taken from its masters.
    for cell in solved:
        waived[cell.grade_id or cell.source].update(waivers(cell.metadata))
    # What only looks like a delimiter was taken for one above, and its text for a secret.
    lookalikes = {cell.source for cell in solved if "delimiter" in waivers(cell.metadata)}
    for cell in (cell for cell in assignment.cells if cell.source not in lookalikes):
        for leak in near.in_cell(cell):
            if leak.waiver not in waived[cell.grade_id or cell.source]:
                raise cell.error(f"{leak.problem}; {remedy}")
    files = {word for master in masters for word in waivers(master.metadata)}
    books = {notebook.path.name for notebook in assignment.notebooks}
    for name, data in assignment.files.items():
        if name in files or (name in books and (files or lookalikes)):
            continue
        if name in books:
            problem = detector.in_text(data[:SEARCHED_BYTES].decode(errors="replace"))
        else:
            problem = next((leak.problem for leak in detector.in_file(name, data)), "")
        if problem:
            raise CourseError(f"{assignment.name}/{name}: {problem}; {remedy}")


def _copied_answer(cell: Cell, secrets: list[Secret]) -> str | None:
    """An answer that fills its cell has no marker, but a copy of it keeps the cell's id."""
    namesakes = (s for s in secrets if cell.grade_id and s.origin.endswith(f", {cell.grade_id}"))
    return next((s.origin for s in namesakes if s.mostly_in(squashed(cell.source), 1)), None)


def _is_marked(master: Notebook) -> bool:
    return any(cell.grading.get("solution") or cell.grading.get("grade") for cell in master.cells)


def _secrets(contents: Contents, masters: list[Notebook]) -> list[Secret]:
    public, hidden = [STUBS], []
    # A notebook with no marked cell may be a worked copy, which must not make its answers public.
    marked = [m for m in masters if _is_marked(m) or "unmarked" in waivers(m.metadata)]
    folders = {master.path.parent for master in marked}
    for cell in (*master.cells for master in masters if master.path.parent in folders):
        origin = f"{contents.masters.name}/{cell.path.parent.name}/{cell.path.name}, "
        origin += cell.grade_id or f"cell {cell.number}"
        regions = list(REGION.finditer(cell.source))
        hidden += [(origin, region[2]) for region in regions]
        rest = REGION.sub("", cell.source)
        if cell.grading.get("solution") and all(region[1] != "SOLUTION" for region in regions):
            # As one line, in case the course has delimiters of its own around a part of it.
            hidden.append((origin, squashed(rest)))
        else:
            public.append(rest)
    for one in contents.assignments:
        for name, answers in load_bank(contents.root, one.name).items():
            hidden += [(f"the answer bank for {one.name}, {name}", a.source) for a in answers]
    seen = squashed("".join(public))
    return [leaks.secret_of(origin, text, seen, is_unique=True) for origin, text in hidden]
