"""What the server keeps between requests: the masters, the answers, and who is looking at which."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine
from sqlalchemy.orm import Session, sessionmaker

from course_utils.errors import CourseError
from course_utils.grading.gradebook.database import start_writing
from course_utils.grading.gradebook.groups import read_groups
from course_utils.grading.gradebook.records import submissions
from course_utils.grading.marking.answers import Answers
from course_utils.grading.marking.markers import instructors_key
from course_utils.grading.marking.question import Marking, Pile
from course_utils.grading.marking.rewriter import Rewriter
from course_utils.grading.model.assignment import Assignment, load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.scoring.staleness import read_states

#: An open page asks for news every few seconds, and so keeps its answer.
HOLD_SECONDS = 120


class Desk:
    """For the assignments in `names`. `address` is where assistants reach the server."""

    def __init__(self, course: Course, names: list[str], address: str, is_shared: bool) -> None:
        self.course, self.names, self.address, self.is_shared = course, names, address, is_shared
        self.instructors_key, self.rewriter = instructors_key(course), Rewriter(course)
        with course.gradebook():  # Adds the tables that an older gradebook lacks.
            pass
        # With no pool, a gradebook that is restored from a backup is the one that is written to.
        self.reading = sessionmaker(create_engine(course.coursedir.db_url, poolclass=NullPool))
        self._loaded: dict[str, tuple[object, Answers]] = {}
        self._known_partners: dict[str, tuple[object, set[str]]] = {}
        self._held: dict[str, tuple[object, float]] = {}  # By browser tab.

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All of it is on disk when the block ends, or none of it."""
        with self.reading.begin() as db:
            start_writing(db)
            yield db

    def assignment(self, name: str) -> Assignment:
        if name not in self.names:
            raise CourseError(f"This page marks {', '.join(self.names)}, and not {name}.")
        version = [(path, path.stat().st_mtime_ns) for path in self.course.master_paths(name)]
        if name not in self._loaded or self._loaded[name][0] != version:
            loaded = load_assignment(self.course, name)
            if not loaded.questions:
                raise CourseError(f"{name} has no question that is worth points.")
            self._loaded[name] = version, Answers(self.course, loaded)
            with self.writing() as db:
                for question in loaded.questions:
                    Marking(db, self._loaded[name][1], question).adopt_scheme()
        return self._loaded[name][1].assignment

    def marking(self, db: Session, assignment: Assignment, key: object) -> Marking:
        question = next((each for each in assignment.questions if each.key == key), None)
        if question is None:
            raise CourseError(f"{assignment.name} no longer has that question.")
        answers = self._loaded[assignment.name][1]
        return Marking(db, answers, question, self._partners(db, assignment))

    def _partners(self, db: Session, assignment: Assignment) -> set[str]:
        """Members of a group who have rows of their own, though another's work counts for them."""
        if not (groups := read_groups(db, assignment.name)):
            return set()
        stored = set(db.scalars(submissions(assignment.name)))
        if all(len(stored.intersection(group.members)) < 2 for group in groups):
            return set()
        version = groups, stored, self.course.table_path(assignment.name).stat().st_mtime_ns
        known = self._known_partners.get(assignment.name)
        if known is None or known[0] != version:
            states = read_states(self.course, assignment, db)
            known = version, {each.student for each in states if each.author != each.student}
            self._known_partners[assignment.name] = known
        return known[1]

    def hold(self, tab: str, marking: Marking, pile: Pile | None) -> None:
        now = time.monotonic()
        self._held = {each: held for each, held in self._held.items() if held[1] > now}
        self._held[tab] = pile and (marking.question.key, pile.first.submission), now + HOLD_SECONDS

    def held_by_others(self, tab: str, marking: Marking) -> set[Pile]:
        now = time.monotonic()
        held = {what for each, (what, until) in self._held.items() if each != tab and until > now}
        return {p for p in marking.piles if (marking.question.key, p.first.submission) in held}
