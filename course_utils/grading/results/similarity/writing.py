"""What each student wrote, and what the course gave them to write with."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from course_utils.draws import STUDENT_ID
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.cells import squeezed
from course_utils.grading.model.course import Course
from course_utils.grading.model.uploads import Content, read
from course_utils.grading.repair.finding import find_work
from course_utils.grading.repair.other_files import LESSONS
from course_utils.grading.repair.reading import StudentCell, readable_cells
from course_utils.grading.repair.recognizing import Candidate, Catalogue
from course_utils.grading.repair.slots import Role
from course_utils.grading.results.similarity.passages import Passages, passages, readable
from course_utils.grading.scoring.staleness import StudentState

#: As JupyterLab, VS Code and nbformat, and Colab make them. "cell-12" is no one's own.
RANDOM_ID = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?!0000)[0-9a-f]{8,32}"
    r"|(?=.*[a-z])(?=.+[A-Z])[\w-]{12}"
)
TYPED_ID = re.compile(rf"""(?m)^{STUDENT_ID} *= *["']?([^\s"'#]+)""")
TEXTS = (".py", ".md", ".rst", ".txt")
MOST_BYTES = 200_000


@dataclass(frozen=True, eq=False)
class Writing:
    source: str
    is_code: bool
    #: The title of the question that it answers, or stands under.
    place: str = ""
    #: "notebook/grade_id" if it is an answer cell, and not one that the student added.
    answer: str = ""
    random_id: str = ""

    @cached_property
    def parts(self) -> list[Passages]:
        return passages(self.source, self.is_code)


@dataclass(frozen=True, eq=False)
class Author:
    state: StudentState
    cells: list[Writing]

    @property
    def drew_for(self) -> list[str]:
        """The ids of their own numbers: as the tests saw them, or before grading as typed."""
        if self.state.record and not self.state.outdated:
            return self.state.record.drawn_for
        typed = (TYPED_ID.search(c.source) for c in self.cells if c.answer.endswith(STUDENT_ID))
        return list(dict.fromkeys(found[1] for found in typed if found))


def read_authors(
    course: Course, assignment: Assignment, states: Iterable[StudentState]
) -> Iterator[Author]:
    """Everyone with a notebook that can be read. It is found as for grading, but nothing is run."""
    catalogue = Catalogue(course, assignment)
    for state in states:
        if state.uploads and (found := find_work(state.uploads, assignment, catalogue)).chosen:
            cells: list[Writing] = []
            for each in found.chosen.values():
                cells += [*_own(each), *_empty(found.notebooks[each.name])]
            yield Author(state, cells)


def _empty(notebook: Content) -> Iterator[Writing]:
    """Grading leaves empty cells out, but their ids tell as much as any."""
    for cell in readable_cells(notebook):
        if not cell.source.strip() and _random_id(cell):
            yield Writing("", True, "An empty cell", random_id=cell.cell_id)


def _random_id(cell: StudentCell) -> str:
    return cell.cell_id if not cell.grade_id and RANDOM_ID.fullmatch(cell.cell_id) else ""


def _own(found: Candidate) -> Iterator[Writing]:
    work, master = found.work, found.master
    titles = {question.name: question.title for question in master.questions}
    place = master.name
    for cell in work.cells:
        slot = work.slot_of(cell)
        place = titles.get(slot.question, place) if slot else place
        if slot is None and not (cell.given or found.stamp.has(squeezed(cell.source))):
            yield _cell(cell, f"Added near {place}", random_id=_random_id(cell))
        elif slot and slot.role is Role.ANSWER and not slot.is_untouched(cell.source):
            yield _cell(cell, place, f"{master.name}/{slot.grade_id}")


def _cell(cell: StudentCell, place: str = "", answer: str = "", random_id: str = "") -> Writing:
    # Words typed into a code cell would all be read as the same name.
    is_code = cell.kind == "code" and (bool(answer) or not cell.is_prose())
    return Writing(readable(cell.source), is_code, place, answer, random_id)


def given_cells(course: Course, assignment: Assignment) -> Iterator[Writing]:
    """All that anyone may quote: assignments with their model answers, files, lectures and labs."""
    for master in assignment.masters:
        for cell in (*master.solved.cells, *master.released.cells):
            yield Writing(cell.source, cell.cell_type == "code", random_id=cell.get("id", ""))
    others = [name for name in course.assignment_names() if name != assignment.name]
    paths = [path for name in others for path in course.master_paths(name)]
    folders = [course.folder("release", ".", assignment.name), *(course.root / f for f in LESSONS)]
    paths += [path for folder in folders for path in folder.rglob("*")]
    for path in (*paths, *assignment.files.values()):
        if path.suffix == ".ipynb":
            for cell in readable_cells(path):
                yield Writing(cell.source, cell.kind == "code", random_id=cell.cell_id)
        elif path.suffix in TEXTS and path.is_file():
            text = read(path, MOST_BYTES).decode(errors="replace")
            yield Writing(text, path.suffix == ".py")
