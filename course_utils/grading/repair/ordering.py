"""The order in which cells run: the master's, with the student's own cells where they work."""

from collections import defaultdict
from dataclasses import dataclass

from course_utils.grading.model.code import names, statements
from course_utils.grading.repair.matching import NO_METADATA
from course_utils.grading.repair.reading import StudentCell
from course_utils.grading.repair.slots import Role, Slot, Work

MAX_DEPTH = 50


@dataclass(eq=False)
class Placed:
    typed: StudentCell
    slot: Slot | None
    question: str

    @property
    def is_students(self) -> bool:
        return self.slot is None or self.slot.role is Role.ANSWER

    @property
    def defines(self) -> frozenset[str]:
        if self.typed.kind != "code":
            return frozenset()
        found = names(self.typed.source).defines
        if self.slot and self.is_students and self.slot.is_untouched(self.typed.source):
            return found - self.slot.targets
        return found

    @property
    def lends(self) -> frozenset[str]:
        """Imports and functions, which a student still has on going back to an earlier cell."""
        found = names(self.typed.source if self.typed.kind == "code" else "")
        return found.imports | (found.functions & self.defines if self.is_students else frozenset())

    @property
    def needs(self) -> frozenset[str]:
        if self.slot and self.slot.role is Role.TEST:
            return self.slot.targets
        is_code = self.typed.kind == "code"
        return names(self.typed.source).needs if self.is_students and is_code else frozenset()


def put_in_order(work: Work, notes: list[str]) -> list[Placed]:
    order = [cell.slot for cell in work.cells if cell.slot is not None]
    if order != sorted(order):
        notes.append("cells were put back in the master's order")
    return _after_what_they_need(_in_masters_order(work, notes), work, notes)


def _in_masters_order(work: Work, notes: list[str]) -> list[Placed]:
    """Each cell of the student's own stays under the cell that it was under."""
    under = {above: run for above, run, _ in work.gaps()}
    first = work.slots[0].question if work.slots else ""
    placed = [Placed(cell, None, first) for cell in under.get(-1, [])]
    for slot in work.slots:
        theirs = work.claims(slot) if slot.role in (Role.ANSWER, Role.FREE) else []
        if slot.role is Role.ANSWER and not theirs and NO_METADATA not in notes:
            notes.append(f"the answer cell {slot.label} was missing")
        placed.append(Placed(theirs[-1] if theirs else slot.as_cell(), slot, slot.question))
        placed += [Placed(each, None, slot.question) for each in under.get(slot.index, [])]
    return placed


def _after_what_they_need(placed: list[Placed], work: Work, notes: list[str]) -> list[Placed]:
    """Bring forward a student's cell if an answer or a test needs a name that only it defines."""
    ordered: list[Placed] = []
    seen: set[Placed] = set()
    defined: set[str] = set()
    position = {cell: number for number, cell in enumerate(work.cells)}
    definers = defaultdict(list)
    lenders: dict[str, str] = {}
    for each in placed:
        for name in each.defines if each.is_students else ():
            definers[name].append(each)
        for name in each.lends:
            lenders.setdefault(name, each.typed.source)

    def may_serve(donor: Placed, user: Placed) -> bool:
        if donor.slot is None:
            return True
        if user.slot and user.slot.role is Role.TEST:
            return False
        return position.get(donor.typed, len(position)) < position.get(user.typed, 0)

    def place(each: Placed, depth: int) -> None:
        for name in sorted(each.needs) if depth < MAX_DEPTH else ():
            if name in defined:
                continue
            found = definers[name] or definers["*"]  # The latter stands for `from a import *`.
            donors = (d for d in found if d not in seen and may_serve(d, each))
            if donor := next(donors, None):
                seen.add(donor)
                place(Placed(donor.typed, None, each.question), depth + 1)
                notes.append(f"the cell that defines {name} was run before the cell that needs it")
            elif each.is_students and name in lenders:
                lent = next(s for s in statements(lenders[name]) if name in names(s).defines)
                defined.add(name)
                place(Placed(StudentCell("code", lent), None, each.question), depth + 1)
                notes.append(f"{name} was defined before the cell that needs it")
        ordered.append(each)
        defined.update(each.defines)

    for each in placed:
        if each.slot or each not in seen:  # An answer keeps its own place as well.
            seen.add(each)
            place(each, 0)
    return ordered
