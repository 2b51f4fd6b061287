"""Cut a notebook down to what some of its cells are tied to, so that a rerun is short."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from nbformat import NotebookNode

from course_utils.grading.model.code import imports_in, literals, names, needed_names
from course_utils.grading.model.lasting import may_last

#: What is changed in place, as by `model.fit(X)` or `table["a"] = 1`.
RECEIVER = re.compile(r"^[ \t]*(\w+)[.\[]", re.MULTILINE)


class Uses(NamedTuple):
    reads: frozenset[str]  # With its strings, as `checks.answer` takes a name as text.
    sets: frozenset[str]
    changes: frozenset[str]
    functions: frozenset[str]
    affects_all: bool


def uses_of(cells: list[NotebookNode]) -> dict[int, Uses]:
    """By the place of each code cell."""
    return {place: _uses(c.source) for place, c in enumerate(cells) if c.cell_type == "code"}


def cut_to(
    places: Collection[int], cells: list[NotebookNode], *, cautious: bool
) -> list[NotebookNode]:
    """Each cell whole if it is tied to those in `places`, and otherwise with only its imports.

    A cell is tied if it plainly changes what they read. To the `cautious`, so is one that reads
    the same or what such a reader sets, or that calls a function of a cell that is tied.
    """
    uses = uses_of(cells)
    variables = {*use.sets for use in uses.values()}
    kept: set[int] = set()
    readers = {*places}
    more = readers | {place for place, use in uses.items() if use.affects_all}
    while more := more - kept:
        kept |= more
        wanted = {*uses[place].reads for place in more} & variables
        shared = wanted | {*(uses[p].sets if p in readers else uses[p].functions) for p in more}
        readers = {place for place, use in uses.items() if cautious and shared & use.reads}
        more = readers | {place for place, use in uses.items() if wanted & use.changes}
    cut = {place: imports_in(cells[place].source) for place in uses.keys() - kept}
    return [NotebookNode(c, source=cut.get(place, c.source)) for place, c in enumerate(cells)]


@lru_cache(256)
def _uses(source: str) -> Uses:
    found = names(source)
    changes = found.sets | {*RECEIVER.findall(source)}
    try:
        reads = frozenset(needed_names(source) | literals(source))
        affects_all = "seed(" in source or may_last(source)
    except RecursionError:
        reads, affects_all = found.needs, True
    return Uses(reads, found.sets, changes, found.functions, affects_all)
