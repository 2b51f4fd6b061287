"""Gather the evidence into pairs worth a look, and write their table and their page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from markupsafe import Markup

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.results.pages import render
from course_utils.grading.results.rewriting import as_text, write_csv
from course_utils.grading.results.similarity import evidence
from course_utils.grading.results.similarity.evidence import Evidence, Span
from course_utils.grading.results.similarity.writing import (
    Author,
    Writing,
    given_cells,
    read_authors,
)
from course_utils.grading.scoring.staleness import StudentState, read_states


@dataclass(frozen=True)
class Pair:
    a: StudentState
    b: StudentState
    weight: float
    evidence: list[Evidence]

    @property
    def summary(self) -> str:
        places: dict[str, list[str]] = defaultdict(list)
        for each in self.evidence:
            places[each.what] += [cell.place for cell in each.cells[:1]]
        return "; ".join(
            f"{what} [{', '.join(dict.fromkeys(where))}]" if where else what
            for what, where in places.items()
        )


@dataclass(frozen=True)
class Comparison:
    pairs: list[Pair]
    compared: int
    #: Those who handed in nothing that can be read as this assignment.
    unread: list[str]
    table: Path
    page: Path


def compare(course: Course, name: str, foreseen: Iterable[Writing] = ()) -> Comparison:
    """`foreseen` holds answers that the instructor expects students to find by themselves."""
    assignment = load_assignment(course, name)
    with course.lock():
        with course.gradebook() as gradebook:
            states = [
                each for each in read_states(course, assignment, gradebook.db) if each.uploads
            ]
        authors = list(read_authors(course, assignment, states))
    if not states:
        raise CourseError(f"No one has handed in {name}: run `course collect` first.")
    read = {author.state.student for author in authors}
    table = course.table_path(name).with_name(f"{name}-similar.csv")
    done = Comparison(
        find_pairs(authors, list(given_cells(course, assignment)), list(foreseen)),
        len(authors),
        [each.student for each in states if each.student not in read],
        table,
        table.with_suffix(".html"),
    )
    write_atomically(done.page, render("similar.html", title=name, done=done, marked=_marked))
    write_csv(table, ["student_a", "student_b", "weight", "evidence"], map(_fields, done.pairs))
    return done


def find_pairs(authors: list[Author], given: list[Writing], foreseen: list[Writing]) -> list[Pair]:
    """The weightiest first."""
    found: dict[tuple[int, int], list[Evidence]] = defaultdict(list)
    for each in chain(
        evidence.same_cell_ids(authors, given),
        evidence.borrowed_numbers(authors),
        evidence.rare_passages(authors, given + foreseen),
        evidence.same_answers(authors, given),
    ):
        found[each.authors].append(each)
    pairs = [
        Pair(authors[a].state, authors[b].state, weight, _each_cell_once(pieces))
        for (a, b), pieces in sorted(found.items())
        if (weight := round(sum(each.weight for each in pieces), 2)) >= 1
    ]
    return sorted(pairs, key=lambda pair: -pair.weight)


def _each_cell_once(pieces: list[Evidence]) -> list[Evidence]:
    """That two answers are the same goes without saying where their passages are marked."""
    marked = {each.cells for each in pieces if each.spans[0]}
    return [e for e in pieces if e.what != evidence.SAME_ANSWER or e.cells not in marked]


def _marked(source: str, spans: list[Span]) -> Markup:
    html, done = Markup(), 0
    for start, end in spans:
        start = max(start, done)
        html += Markup("{}<mark>{}</mark>").format(source[done:start], source[start:end])
        done = end
    return html + source[done:]


def _fields(pair: Pair) -> list[str]:
    return [*map(as_text, (pair.a.student, pair.b.student, f"{pair.weight:.1f}", pair.summary))]
