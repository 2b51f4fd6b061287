"""Tell which master a notebook comes from, by what is in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.cells import squeezed, telling_lines, text_of
from course_utils.grading.model.course import Course
from course_utils.grading.model.uploads import shown
from course_utils.grading.repair.answers import sort_out
from course_utils.grading.repair.other_files import LESSONS
from course_utils.grading.repair.reading import ReleaseStamp, StudentNotebook, readable_cells
from course_utils.grading.repair.slots import Role, Work, slots_of
from course_utils.layout import CHECKPOINTS

RECOGNIZED = 0.3  # The share of a master's lines that shows a notebook to come from it.
MOSTLY = 0.6


@dataclass
class Foreign:
    """Why a notebook is not taken for work on this assignment."""

    cause: Cause
    is_handout: bool  # A lecture, a lab or the like, whatever was typed into it.


@dataclass
class Candidate:
    name: str
    master: Master
    work: Work
    recognized: bool  # By more than its file name or its grade_ids.
    has_given_text: bool  # Enough of what today's release says.
    stamp: ReleaseStamp

    @cached_property
    def answers(self) -> set[tuple[int | None, str]]:
        """All that the student has typed, each with its place."""
        return {
            (cell.slot, squeezed(cell.source))
            for cell in self.work.cells
            if not (slot := self.work.slot_of(cell))
            or (slot.role in (Role.ANSWER, Role.FREE) and not slot.is_untouched(cell.source))
        }

    @property
    def is_from_a_release(self) -> bool:
        """This or an earlier one, as opposed to a notebook that the student began afresh."""
        has_checksums = any(cell.checksum for cell in self.work.cells)
        return self.has_given_text or has_checksums or bool(self.stamp.digests)

    @cached_property
    def judged(self) -> set[tuple[int | None, str]]:
        """What the student has typed, without scratch code that neither test nor marker reads."""
        slots = self.work.slots
        if not all(question.answers for question in self.master.questions):
            return self.answers  # A task may be answered in any cell.
        prose = {squeezed(cell.source) for cell in self.work.own() if cell.is_prose()}
        return {
            (slot, text)
            for slot, text in self.answers
            if (text in prose if slot is None else slots[slot].role is Role.ANSWER)
        }


class Catalogue:
    """The course's own notebooks, each by its telling lines, for grading one assignment."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.assignment = assignment
        self._masters = [
            (name, _lines_in(path))
            for name in course.assignment_names()
            for path in course.master_paths(name)
        ]
        self.lesson_files = {
            path.relative_to(course.root).as_posix(): path
            for folder in LESSONS
            for path in (course.root / folder).rglob("[!.]*")
            if path.is_file() and CHECKPOINTS not in path.parts
        }

    @cached_property
    def _lessons(self) -> list[set[str]]:
        return [_lines_in(path) for path in self.lesson_files.values() if path.suffix == ".ipynb"]

    def recognize(self, name: str, notebook: StudentNotebook, handout: bool) -> Candidate | Foreign:
        """`handout` says that it lies where the course put something else."""
        lines, stem = telling_lines(text_of(notebook.cells)), Path(name).stem
        unlike = Cause("other_notebook", file=shown(name), assignment=self.assignment.name)
        if other := self._other_assignment(lines):
            return Foreign(Cause("other_assignment", file=shown(name), assignment=other), handout)
        ours = max(_share(lines, _given_lines(master)) for master in self.assignment.masters)
        lessons = self._lessons if ours < MOSTLY else []
        lesson = max((_share(lines, each) for each in lessons), default=0)
        if (handout and ours < RECOGNIZED) or (lesson >= RECOGNIZED and ours < lesson):
            return Foreign(unlike, is_handout=True)
        ranked = sorted(
            self.assignment.masters,
            key=lambda master: (len(lines & _given_lines(master)), master.name == stem),
            reverse=True,
        )
        unsure = []
        for master in ranked:
            work = sort_out(notebook, slots_of(master))
            answers = [(s, c) for s in work.slots_for(Role.ANSWER) for c in work.claims(s)]
            has_given_text = _share(lines, _given_lines(master)) >= RECOGNIZED
            if has_given_text or any(slot.is_defined_by(cell.source) for slot, cell in answers):
                return Candidate(name, master, work, True, has_given_text, notebook.stamp)
            has_ids = any(cell.grade_id == slot.grade_id for slot, cell in answers)
            if has_ids or master.name == stem:
                sure = has_ids and not _given_lines(master)  # There is nothing else to go by.
                unsure.append(Candidate(name, master, work, sure, has_given_text, notebook.stamp))
        return unsure[0] if unsure else Foreign(unlike, is_handout=False)

    def _other_assignment(self, lines: set[str]) -> str | None:
        """Assignments share grade_ids and boilerplate, so go by the lines that differ."""
        ours = {*v for name, v in self._masters if name == self.assignment.name}
        leads = {
            (len(lines & theirs - ours) - len(lines & ours - theirs), name)
            for name, theirs in self._masters
            if name != self.assignment.name and _share(lines, theirs) >= RECOGNIZED / 2
        }
        lead, name = max(leads, default=(0, ""))
        return name if lead >= 3 else None


def _lines_in(path: Path) -> set[str]:
    return telling_lines(text_of(readable_cells(path)))


@lru_cache(64)
def _given_lines(master: Master) -> set[str]:
    """What students are given, but for the stubs, which every assignment has."""
    released, solved = text_of(master.released.cells), text_of(master.solved.cells)
    return telling_lines(released) & telling_lines(solved)


def _share(lines: set[str], masters: set[str]) -> float:
    return len(lines & masters) / max(len(masters), 1)
