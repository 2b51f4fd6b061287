"""What two submissions have in common that few others have.

Each piece of evidence has a weight, on a scale where 1 in all is worth a look.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, groupby
from math import log
from zlib import crc32

import numpy as np
from copydetect.utils import winnow

from course_utils.grading.results.similarity.passages import CODE, Passages
from course_utils.grading.results.similarity.writing import Author, Writing
from course_utils.grading.scoring.identities import foreign_ids

#: Two cells are compared if they share this many rare passages in a row, and often with fewer.
WINDOW = 3
#: Below this, what two cells share is left out, or chance would add up over a long notebook.
SLIGHT = 1 / 3
#: An answer with fewer tokens can be written in only a few ways.
SHORT = 15
#: The share of their answers that one who copies a notebook is taken to leave as they are.
KEPT = 0.8
#: Answers that agree must be this much likelier by copying than by chance anywhere in the class.
ODDS = 30

SAME_ANSWER = "the same answer"

Span = tuple[int, int]


@dataclass(frozen=True)
class Evidence:
    what: str
    weight: float
    authors: tuple[int, int]
    #: A cell of each, with the stretches that the two share.
    cells: tuple[Writing, ...] = ()
    spans: tuple[list[Span], list[Span]] = field(default_factory=lambda: ([], []))
    #: How many submissions have it, these two among them.
    holders: int = 2


def few_of(authors: list[Author]) -> int:
    """What more submissions than this have is common, and no evidence."""
    return max(4, len(authors) // 40)


def rare_passages(authors: list[Author], given: list[Writing]) -> Iterator[Evidence]:
    """The same odd code under other names, or the same sentence, in whichever cells."""
    holders: Counter[int] = Counter()
    for author in authors:
        holders.update({h for cell in author.cells for part in cell.parts for h in part.hashes})
    known = {h for cell in given for part in cell.parts for h in part.hashes}
    few = few_of(authors)
    rare = {h: count for h, count in holders.items() if 2 <= count <= few and h not in known}
    # In a small class, code may be rare only because few have tried the question.
    certainty = min(1, log(1 + len(authors)) / log(100))
    for (a, cell_a, part_a), (b, cell_b, part_b) in _candidates(authors, rare):
        shared = rare.keys() & set(part_a.hashes) & set(part_b.hashes)
        runs_a, runs_b = _runs(part_a, shared), _runs(part_b, shared)
        weight = min(_weight(part_a, runs_a, rare), _weight(part_b, runs_b, rare))
        weight *= certainty if part_a.kind is CODE else 1
        if weight >= SLIGHT:
            spans = [part_a.span(*run) for run in runs_a], [part_b.span(*run) for run in runs_b]
            fewest = min(rare[h] for h in shared)
            what = f"the same {part_a.kind.name}"
            yield Evidence(what, weight, (a, b), (cell_a, cell_b), spans, fewest)


Place = tuple[int, Writing, Passages]


def _candidates(authors: list[Author], rare: dict[int, int]) -> list[tuple[Place, Place]]:
    """Cells with a fingerprint in common, which spares comparing each with every other."""
    index: dict[int, dict[int, Place]] = defaultdict(dict)
    for number, author in enumerate(authors):
        for cell in author.cells:
            for part in cell.parts:
                if hashes := [h for h in part.hashes if h in rare]:
                    for fingerprint in winnow(np.array(hashes), WINDOW)[0].tolist():
                        index[fingerprint].setdefault(number, (number, cell, part))
    pairs = (pair for places in index.values() for pair in combinations(places.values(), 2))
    return list(dict.fromkeys(pairs))


def _runs(part: Passages, shared: set[int]) -> list[Span]:
    """The first and last passage of each unbroken stretch of shared ones."""
    groups = groupby(range(len(part.hashes)), lambda index: part.hashes[index] in shared)
    runs = [list(run) for is_shared, run in groups if is_shared]
    return [(run[0], run[-1]) for run in runs]


def _weight(part: Passages, runs: list[Span], holders: dict[int, int]) -> float:
    weights: dict[int, float] = {}
    for first, last in runs:
        # One unusual token makes a whole run this short, so chance gives many of them.
        share = 1 if last - first >= part.kind.length else SLIGHT
        weights |= {h: share * 2 / holders[h] for h in part.hashes[first : last + 1]}
    return sum(weights.values()) / part.kind.enough


def same_cell_ids(authors: list[Author], given: list[Writing]) -> Iterator[Evidence]:
    """An editor draws each new cell's id at random, so only a copy of the file has the same."""
    known = {cell.random_id for cell in given} | {""}
    holders: dict[str, dict[int, Writing]] = defaultdict(dict)
    for number, author in enumerate(authors):
        for cell in author.cells:
            if cell.random_id not in known:
                holders[cell.random_id][number] = cell
    for id_, cells in holders.items():
        for a, b in combinations(cells, 2) if len(cells) <= few_of(authors) else ():
            what = f"an added cell with the same random id ({id_})"
            yield Evidence(what, 1, (a, b), (cells[a], cells[b]), holders=len(cells))


def borrowed_numbers(authors: list[Author]) -> Iterator[Evidence]:
    """One drew their own numbers for the id of the other."""
    borrowers: dict[str, list[int]] = defaultdict(list)
    for number, author in enumerate(authors):
        for id_ in author.drew_for:
            if foreign_ids([id_], author.state.ids):
                borrowers[id_].append(number)
    for id_, numbers in borrowers.items():
        owners = (n for n, each in enumerate(authors) if not foreign_ids([id_], each.state.ids))
        if len(numbers) < few_of(authors) and (owner := next(owners, None)) is not None:
            for number in numbers:
                pair = min(owner, number), max(owner, number)
                yield Evidence(f"numbers drawn for {id_}", 1, pair, holders=len(numbers) + 1)


def same_answers(authors: list[Author], given: list[Writing]) -> Iterator[Evidence]:
    """Answers that others gave too, but that agree on too many questions at once.

    Where a share p of the others gave an answer, agreeing on it is (KEPT + (1 - KEPT) p) / p times
    likelier for a copy, and differing is 1 - KEPT times as likely.
    """
    expected = {_gist(cell) for cell in given}
    answers = [
        {cell.answer: cell for cell in each.cells if cell.answer and _gist(cell) not in expected}
        for each in authors
    ]
    questions = sorted({question for each in answers for question in each})
    gists = np.array([[_gist(each.get(q)) for q in questions] for each in answers], dtype=np.int64)
    needed = log(ODDS * max(1, len(authors) * (len(authors) - 1) / 2))
    for a, own in enumerate(gists[:-1]):
        both = (gists != 0) & (own != 0)
        agree = both & (gists == own)
        holders = agree.sum(axis=0)
        share = np.maximum(holders - 1, 1) / (len(authors) - 1)
        gain = np.log(KEPT / share + 1 - KEPT)
        odds = agree @ gain + (both & ~agree).sum(axis=1) * log(1 - KEPT)
        for b in (a + 1 + np.flatnonzero(odds[a + 1 :] > needed)).tolist():
            for q in np.flatnonzero(agree[b]):
                weight = gain[q] / (agree[b] @ gain) * odds[b] / needed
                cells = answers[a][questions[q]], answers[b][questions[q]]
                yield Evidence(SAME_ANSWER, weight, (a, b), cells, holders=int(holders[q]))


def _gist(cell: Writing | None) -> int:
    """Equal for answers that differ only in names, comments and layout; 0 if blank or short."""
    if cell is None or len(cell.parts[0].tokens) < SHORT:
        return 0
    return hash(
        tuple(crc32(text.encode()) for text, *_ in cell.parts[0].tokens if text not in "()")
    )
