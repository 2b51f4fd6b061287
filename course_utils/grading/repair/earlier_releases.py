"""Notice work that was made from an earlier release, in which a question was not the same.

A release's stamp, or else nbgrader's checksum, tells whether a cell has changed since the student
got it. The cell's text tells whether that matters, and is all there is when the metadata is lost.
"""

import re
from dataclasses import asdict
from functools import cached_property

from rapidfuzz import fuzz

from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import text_of
from course_utils.grading.model.code import bare_statements, names, names_changed_by, statements
from course_utils.grading.model.fingerprints import of_file
from course_utils.grading.model.questions import HEADING, Question
from course_utils.grading.repair.reading import ReleaseStamp
from course_utils.grading.repair.recognizing import Candidate
from course_utils.grading.repair.rewording import Added, is_reworded
from course_utils.grading.repair.slots import Role, Slot, slots_of

ALIKE = 70  # Out of 100: two versions of one statement.
PLACEHOLDER = re.compile(
    r"^.*(YOUR \w+ HERE|NotImplementedError).*$|^ *pass$|= *(\.\.\.|None|\"\"|''|0) *(?=#|$)",
    re.MULTILINE,
)
DUE_DATE = re.compile(r"^.*\b(due|deadline)\b.*$", re.IGNORECASE | re.MULTILINE)


def stamp_of(master: Master, assignment: Assignment) -> dict[str, object]:
    """For a released notebook's metadata. It tells of nothing that students do not get."""
    slots = slots_of(master)
    parts = [*(slot.squeezed for slot in slots), *map(of_file, assignment.files.values())]
    stubs = {slot.grade_id: _stub(slot) for slot in slots if slot.role is Role.ANSWER}
    digests = " ".join(map(ReleaseStamp.mark, parts))
    return asdict(ReleaseStamp(digests, {k: v for k, v in stubs.items() if v}))


def _stub(slot: Slot) -> str:
    return PLACEHOLDER.sub("", slot.text).strip()


class Differences:
    """How the notebook that a student was given differs from today's release."""

    def __init__(self, chosen: Candidate, assignment: Assignment) -> None:
        self.work, self.master, self.stamp = chosen.work, chosen.master, chosen.stamp
        self.assignment = assignment

    def touch(self, question: Question) -> bool:
        """Whether the question itself was put otherwise, or was not there."""
        slots = self.work.slots
        own = [s for s in slots if s.grade_id in (question.name, *question.answers)]
        sharing = {q.name for q in self.master.questions if {*q.answers} & {*question.answers}}
        texts = [s for s in self._texts if s.index <= own[-1].index and s not in self._preamble]
        heading = [s for s in texts if HEADING.search(s.text)][-1:]
        texts = [s for s in texts if s.question in {question.name, *sharing} or s in heading]
        absent = not any(map(self._is_there, own)) and any(
            self._has_changed(s) is not False for s in own
        )
        return absent or self._preamble_differs or any(map(self._differs, {*texts, *own}))

    @cached_property
    def names(self) -> frozenset[str]:
        """Those that locked cells or supporting files set otherwise."""
        given = self.work.slots_for(Role.GIVEN)
        files = self.assignment.files.items() if self.stamp.digests else ()
        changed = (name for name, path in files if not self.stamp.has(of_file(path)))
        return frozenset().union(
            *(names_changed_by(each) for slot in given for each in self._replaced(slot)),
            *(_names_read_from(name, self.master) for name in changed),
        )

    def _has_changed(self, slot: Slot) -> bool | None:
        """Since the student got it; None if there is no telling."""
        if self.stamp.digests:
            return not self.stamp.has(slot.squeezed)
        checksums = {cell.checksum for cell in self.work.claims(slot)} - {""}
        return slot.checksum not in checksums if checksums and slot.checksum else None

    def _is_there(self, slot: Slot) -> bool:
        # Without metadata, an untouched stub is not matched, but the text above it is.
        above = [s for s in self._texts if s.index == slot.index - 1]
        return any(map(self.work.claims, [slot, *above]))

    def _differs(self, slot: Slot) -> bool:
        changed = self._has_changed(slot)
        if changed is False:
            return False
        if slot.role is Role.TEXT:
            return self._text_differs(slot, Added.NOWHERE if changed else Added.AFTER_LINES)
        if slot.role is not Role.ANSWER:
            return bool(self._replaced(slot))
        if self.stamp.digests:
            return is_reworded(
                _stub(slot), self.stamp.stubs.get(slot.grade_id, ""), Added.NOWHERE
            ) or self._is_renamed(slot)
        typed = text_of(self.work.claims(slot))
        reworded = bool(changed and typed) and is_reworded(_stub(slot), typed, Added.ANYWHERE)
        return reworded or self._is_renamed(slot)

    def _is_renamed(self, slot: Slot) -> bool:
        """Whether the answer may go by the function's former name."""
        typed = names(text_of(self.work.claims(slot)))
        return bool(typed.functions and names(slot.text).functions & slot.targets - typed.defines)

    def _text_differs(self, slot: Slot, added: Added) -> bool:
        text, claims = slot.text, self.work.claims(slot)
        beside = [cell for cell in self.work.near(slot) if cell.kind != "code"]
        if not claims and not beside:  # It is new, unless the student clears away such cells.
            kept = sum(bool(self.work.claims(each)) for each in self._texts)
            return bool(self.stamp.digests) or 2 * kept >= len(self._texts)
        whole = [cell for cell in self.work.cells if cell in claims or cell in beside]
        readings = [text_of(whole), *(cell.source for cell in whole)]  # It may have been split.
        if slot in self._preamble:
            text, *readings = (DUE_DATE.sub("", each) for each in (text, *readings))
        return all(is_reworded(text, each, added) for each in readings)

    def _replaced(self, slot: Slot) -> list[str]:
        """The master's statements of which the student has another version."""
        changed = self._has_changed(slot)
        if changed is False:
            return []
        cells = self.work.claims(slot) or [c for c in self.work.near(slot) if c.kind == "code"]
        ours = bare_statements(slot.text)
        theirs = {each for cell in cells for each in bare_statements(cell.source)}
        others = theirs.difference(ours)
        return [
            each
            for each in ours
            if each not in theirs
            and any(changed or fuzz.ratio(each, other, score_cutoff=ALIKE) for other in others)
        ]

    @cached_property
    def _texts(self) -> list[Slot]:
        return [slot for slot in self.work.slots_for(Role.TEXT) if slot.squeezed]

    @cached_property
    def _preamble(self) -> list[Slot]:
        """The text above the first question's heading."""
        first = [s for s in self._texts if s.question == self.master.questions[0].name]
        headed = [number for number, slot in enumerate(first) if HEADING.search(slot.text)]
        return first[: max([*headed, 1])] if len(first) > 1 else []

    @cached_property
    def _preamble_differs(self) -> bool:
        """Only a stamp can show it, since students type their names over this text."""
        changed = filter(self._has_changed, self._preamble)
        return any(self._text_differs(slot, Added.NOWHERE) for slot in changed)


def _names_read_from(file: str, master: Master) -> set[str]:
    """The names that the master sets from one of its supporting files."""
    stem = re.escape(file.rpartition("/")[2].partition(".")[0])
    cells = [cell.source for cell in master.solved.cells if cell.cell_type == "code"]
    reading = (s for cell in cells for s in statements(cell) if re.search(rf"\b{stem}\b", s))
    return {*names(statement).defines for statement in reading}
