"""A master's cells as places to be filled, and a student's cells as they are sorted into them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_locked, is_solution

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import grade_id, has_points, is_test, squeezed
from course_utils.grading.model.code import MAX_PARSED, meaning, names, unfenced
from course_utils.grading.repair.reading import ReleaseStamp, StudentCell


class Role(Enum):
    ANSWER = auto()
    TEST = auto()
    GIVEN = auto()  # Locked code.
    FREE = auto()  # Code that students may change.
    TEXT = auto()


class Slot:
    """One cell of the master, as it is released."""

    def __init__(self, index: int, cell: NotebookNode, question: str, targets: set[str]) -> None:
        self.index, self.role, self.graded = index, _role(cell), is_grade(cell)
        self.kind = "code" if cell.cell_type == "code" else "markdown"
        self.text, self.squeezed = cell.source, squeezed(cell.source)
        self.pictures = list(cell.get("attachments", {}).values())
        self.grade_id, self.cell_id = grade_id(cell), cell.get("id", "")
        self.label = self.grade_id or f"cell {index + 1}"
        marks = cell.metadata.get("nbgrader", {})
        self.checksum, self.points = marks.get("checksum", ""), marks.get("points")
        self.question = question  # The grade_id of the question that it leads up to.
        #: For an answer, the names that its tests look for; for a test, those that it looks for.
        self.targets = frozenset(targets)

    def as_cell(self) -> StudentCell:
        return StudentCell(self.kind, self.text, slot=self.index)

    def is_defined_by(self, source: str) -> bool:
        is_short = len(source) < MAX_PARSED
        return bool(self.targets and is_short and self.targets & names(unfenced(source)).defines)

    def is_untouched(self, source: str) -> bool:
        if squeezed(source) in ("", self.squeezed):
            return True
        if self.graded or self.kind != "code":  # A marker reads comments too.
            return False
        # The names are known already, and tell most answers from the stub.
        alike = (blank for blank in (self.text, "") if names(blank) == names(source))
        return any(meaning(blank) == meaning(source) for blank in alike)


@lru_cache(64)
def slots_of(master: Master) -> list[Slot]:
    solved = {grade_id(cell): cell.source for cell in master.solved.cells}
    targets: dict[str, set[str]] = defaultdict(set)
    for question in master.questions:
        for answer in question.answers:
            asked = solved[question.name] if not question.manual else ""
            found = names(solved[answer]).sets & set(re.findall(r"\w+", asked))
            for cell in (answer, question.name):
                targets[cell] |= found
    cells, slots = master.released.cells, []
    question_id = master.questions[-1].name if master.questions else ""
    for index, cell in reversed(list(enumerate(cells))):
        question_id = grade_id(cell) if has_points(cell) else question_id
        slots.append(Slot(index, cell, question_id, targets[grade_id(cell)]))
    return slots[::-1]


def _role(cell: NotebookNode) -> Role:
    if is_solution(cell):
        return Role.ANSWER
    if cell.cell_type != "code":
        return Role.TEXT
    return Role.TEST if is_test(cell) else Role.GIVEN if is_locked(cell) else Role.FREE


@dataclass
class Work:
    """A student's cells in their own order, at most one for each place in the master."""

    slots: list[Slot]
    cells: list[StudentCell] = field(default_factory=list)
    #: The cells as they were matched, with those that a repair has since left out.
    typed: list[StudentCell] = field(default_factory=list)
    stamp: ReleaseStamp = field(default_factory=ReleaseStamp)
    notes: list[str] = field(default_factory=list)
    doubts: list[Cause] = field(default_factory=list)

    def slots_for(self, role: Role) -> list[Slot]:
        return [slot for slot in self.slots if slot.role is role]

    def slot_of(self, cell: StudentCell) -> Slot | None:
        return None if cell.slot is None else self.slots[cell.slot]

    def code(self) -> list[StudentCell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    def claims(self, slot: Slot) -> list[StudentCell]:
        return [cell for cell in self.cells if cell.slot == slot.index]

    def answered(self, slot: Slot) -> bool:
        return any(not slot.is_untouched(cell.source) for cell in self.claims(slot))

    def unanswered(self) -> list[Slot]:
        return [slot for slot in self.slots_for(Role.ANSWER) if not self.answered(slot)]

    def own(self) -> list[StudentCell]:
        return [cell for cell in self.cells if cell.slot is None]

    def gaps(self) -> list[tuple[int, list[StudentCell], int]]:
        """Each run of the student's own cells, between the slots of its two neighbours."""
        runs = [list(run) for _, run in groupby(self.cells, lambda cell: cell.slot is None)]
        runs = [[StudentCell("", "", slot=-1)], *runs, [StudentCell("", "", slot=len(self.slots))]]
        return [
            (above[-1].slot or 0, run, below[0].slot or 0)
            for above, run, below in zip(runs, runs[1:], runs[2:], strict=False)
            if run[0].slot is None
        ]

    def near(self, slot: Slot) -> list[StudentCell]:
        """The student's own cells that stand where this answer belongs."""
        present = {cell.slot for cell in self.cells if cell.slot is not None}
        before = max((index for index in present if index < slot.index), default=-1)
        return [
            cell
            for above, run, below in self.gaps()
            if above in (before, slot.index) or below == slot.index
            for cell in run
        ]
