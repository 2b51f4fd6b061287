"""Hand the submissions that need grading to the pool, and store each result as it comes."""

import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice

from tqdm import tqdm

from course_utils.errors import CourseError, command_line
from course_utils.grading.gradebook.autograded import write_autograded
from course_utils.grading.gradebook.recording import Recorder
from course_utils.grading.gradebook.records import Record
from course_utils.grading.gradebook.syncing import sync_assignment
from course_utils.grading.model import fingerprints
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.course import Course
from course_utils.grading.repair.recognizing import Catalogue
from course_utils.grading.scoring.notebook import GradedSubmission, answer_digest
from course_utils.grading.scoring.staleness import StudentState, read_states
from course_utils.grading.scoring.submission import SubmissionGrader
from course_utils.kernels import Job, Limits


@dataclass(frozen=True)
class Change:
    """A submission that was graded, with its autograded score before and after."""

    student: str
    reason: str
    before: float | None
    after: float | None


@dataclass
class Batch:
    course: Course
    assignment: Assignment
    limits: Limits
    confined: bool

    def run(
        self, pool: Callable[[], Executor], jobs: int | None, student: str | None
    ) -> list[Change]:
        with self.course.gradebook() as gradebook:
            states = read_states(self.course, self.assignment, gradebook.db)
            if student is not None:
                states = [_find(states, student, self.assignment.name)]
            library = fingerprints.of_library(self.assignment)
            reasons = {
                each.student: self._reason(each, library) or ("asked for" if student else "")
                for each in states
                if each.uploads
            }
            due = [each for each in states if reasons.get(each.student)]
            sync_assignment(gradebook, self.assignment)
            if not due:
                return []
            recorder, changes = Recorder(gradebook, self.assignment.name), []
            results = self._grade(due, library, pool(), jobs or os.process_cpu_count() or 1)
            for each, graded in tqdm(results, "Grading", len(due), disable=None, leave=False):
                self._store(each, graded, recorder)
                before = each.record.auto_score if each.record else None
                after = graded.record.auto_score
                changes.append(Change(each.student, reasons[each.student], before, after))
        return sorted(changes, key=lambda change: change.student)

    def _reason(self, each: StudentState, library: str) -> str:
        record = each.record
        if each.outdated or record is None:
            return each.outdated
        if record.library != library:
            return "library changed"
        # Never for a shorter limit, which could take away points that more time had earned.
        if record.timed_out_after and record.timed_out_after < self.limits.cell_seconds:
            return "more time allowed"
        return "tried again" if record.blocked and not record.accepted else ""

    def _grade(
        self, due: list[StudentState], library: str, pool: Executor, workers: int
    ) -> Iterator[tuple[StudentState, GradedSubmission]]:
        job = partial(
            Job,
            limits=self.limits,
            seed=0,
            confined=self.confined,
            private=(self.course.root,),
            environment={"NBGRADER_EXECUTION": "autograde"},
        )
        grader = SubmissionGrader(self.assignment, Catalogue(self.course, self.assignment), job)
        master = fingerprints.of_master(self.assignment)
        failures = pool.submit(grader.failures)
        running: dict[Future[GradedSubmission], StudentState] = {}
        waiting = iter(due)
        while True:
            # Only a few at a time, so that memory does not grow with the class.
            for each in islice(waiting, 2 * workers - len(running)):
                assert each.uploads
                record = Record(work=each.work, master=master, library=library)
                if each.record and each.record.work == each.work:
                    record.accepted_scores = each.record.accepted_scores
                running[pool.submit(grader.grade, each.uploads, record)] = each
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                _doubt_failures(future.result().record, failures.result())
                yield running.pop(future), future.result()

    def _store(self, each: StudentState, graded: GradedSubmission, recorder: Recorder) -> None:
        """The gradebook comes last: until it is written, the submission counts as not graded."""
        folders = {
            step: self.course.folder(step, each.student, self.assignment.name)
            for step in ("submitted", "autograded")
        }
        earlier = each.record or Record(answers=self._answers_graded_by_nbgrader(each))
        write_autograded(
            folders["autograded"], graded.notebooks, self.assignment, folders["submitted"]
        )
        recorder.record(each.student, graded.record, earlier, graded.blank)

    def _answers_graded_by_nbgrader(self, each: StudentState) -> dict[str, str]:
        """What any marks were given for, if they were given before `course grade` was first run."""
        folder = self.course.folder("autograded", each.student, self.assignment.name)
        answers: dict[str, str] = {}
        for master in self.assignment.masters if each.grades else []:
            try:
                cells = json.loads((folder / f"{master.name}.ipynb").read_bytes())["cells"]
            except OSError, ValueError:
                continue
            answers |= {q.key: answer_digest(q, cells) for q in master.questions if q.answers}
        return answers


def accept_doubts(course: Course, assignment: Assignment, student: str) -> None:
    with course.lock(), course.gradebook() as gradebook:
        states = read_states(course, assignment, gradebook.db)
        each = _author(states, student)
        if each is None or each.record is None or each.outdated:
            raise CourseError(
                f"{student} has no current grade to accept: "
                f"run `{command_line('grade', assignment.name)}`."
            )
        if each.record.unscored:
            raise CourseError(f"{student} has no score to accept: collect the right file first.")
        if too_high := each.marks_too_high(assignment):
            raise CourseError(
                f"For {student}, {'; '.join(map(str, too_high))}: "
                f"give a new mark with `{command_line('mark', assignment.name)}`."
            )
        doubts = each.record.doubts + each.unstored_doubts
        Recorder(gradebook, assignment.name).accept(each.student, each.record, doubts)


def _author(states: list[StudentState], student: str) -> StudentState | None:
    by_id = {each.student: each for each in states}
    return by_id[by_id[student].author] if student in by_id else None


def _find(states: list[StudentState], student: str, assignment: str) -> StudentState:
    if (each := _author(states, student)) and each.uploads:
        return each
    raise CourseError(f"{student!r} has not handed in {assignment}: check the id in submitted/.")


def _doubt_failures(record: Record, failed_by_master: set[str]) -> None:
    lost = [key for key in failed_by_master if record.verdicts.get(key, ["passed"])[0] != "passed"]
    if lost:
        tests = ", ".join(sorted(key.partition("/")[2] for key in lost))
        record.doubts.append(Cause("master_fails", tests=tests))
        record.blocked = True
