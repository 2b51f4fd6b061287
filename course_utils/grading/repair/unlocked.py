"""Given code that is not locked. Students fill it in or change it, and it often has no id."""

import ast
import re
from collections.abc import Iterator

from course_utils.grading.model.code import names, names_changed_by, statements, tree_of
from course_utils.grading.repair.slots import Role, Slot, Work

#: A statement, in `ast.unparse`'s layout, that is there to be filled in.
TO_FILL_IN = re.compile(r"= (''|0|0\.0|None|\.\.\.|\[\]|\{\})$|NotImplementedError|\n +pass$")


def link_unlocked(work: Work) -> None:
    """Find such a cell by the names that it sets, lest the master's version undo the student's."""
    targets = {*slot.targets for slot in work.slots}
    for slot in work.slots_for(Role.FREE):
        if work.claims(slot) or not (sets := names(slot.text).sets):
            continue
        given = names(slot.text).defines
        near = [c for c in work.near(slot) if c.kind == "code" and names(c.source).sets & sets]
        whole = [c for c in near if given <= names(c.source).defines]
        alike = [c for c in work.own() if c.kind == "code" and names(c.source).sets == sets]
        moved = [c for c in alike if _form(c.source) == _form(slot.text)]
        if found := [c for c in whole + moved if not names(c.source).defines & (targets - given)]:
            found[0].slot = slot.index
        elif near:  # It was split or cut down, so the master's runs first.
            work.cells.insert(work.cells.index(near[0]), slot.as_cell())


def unlocked_changes(work: Work) -> Iterator[tuple[Slot, frozenset[str]]]:
    """The names that an unlocked cell leaves other than the master or the student meant them."""
    for slot in work.slots_for(Role.FREE):
        given, claims = statements(slot.text), work.claims(slot)
        run = statements(claims[0].source) if claims else given
        changed = [s for s in given if s not in run and not TO_FILL_IN.search(s)]
        resets = [s for s in given if s in run and (TO_FILL_IN.search(s) or not claims)]
        above = (c for after, cells, _ in work.gaps() if after < slot.index for c in cells)
        typed = {*names(c.source).sets for c in above if c.kind == "code"}
        affected = frozenset().union(
            *(names_changed_by(s) - names(s).imports for s in changed),
            *(names(s).sets & typed for s in resets),
        )
        if affected:
            yield slot, affected


def _form(source: str) -> list[type]:
    """Equal for two cells that differ only in the names and values typed into them."""
    return [type(node) for node in ast.walk(tree_of(source))]
