"""Grade each answer in the bank as a student's would be, to show that the tests are fair."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass
from itertools import zip_longest

from nbgrader.utils import is_solution

from course_utils.errors import CourseError
from course_utils.grading.model.assignment import Assignment, Master
from course_utils.grading.model.cells import grade_id
from course_utils.grading.model.course import Course
from course_utils.grading.scoring.retrying import execute_patiently
from course_utils.grading.scoring.verdicts import Result, score_notebook
from course_utils.kernels import tampering
from course_utils.publish.release.bank import Answer, bank_folder, load_bank
from course_utils.publish.release.trial_grading import trial_job


@dataclass(frozen=True)
class Trial:
    """One answer, tried among right ones."""

    answer: Answer
    #: The results of its own question's tests.
    results: list[Result]
    #: The tests of other questions that lost points by it.
    spoilt: list[str]
    #: What it changed that grading flags.
    tampering: list[str]

    @property
    def score(self) -> float:
        return sum(result.score or 0 for result in self.results)

    @property
    def points(self) -> float:
        return sum(result.points for result in self.results)

    @property
    def mistake(self) -> str:
        return next(filter(None, (result.mistake for result in self.results)), "")

    @property
    def message(self) -> str:
        return self.mistake or next(filter(None, (result.message for result in self.results)), "")

    @property
    def fault(self) -> str:
        if not self.answer.good:
            return "this wrong answer earns full marks" if self.score == self.points else ""
        if self.score != self.points:
            return "this right answer loses marks"
        if self.spoilt:
            return f"this right answer makes {', '.join(self.spoilt)} fail"
        return f"this right answer {self.tampering[0]}, which is flagged" if self.tampering else ""


def banked_code(course: Course, assignment: Assignment) -> list[Answer]:
    """The bank's answers that a test can judge. Those to written questions are only samples."""
    bank = load_bank(course.root, assignment.name)
    cells = {grade_id(c) for m in assignment.masters for c in m.solved.cells if is_solution(c)}
    folder = bank_folder(course.root, assignment.name).relative_to(course.root)
    for cell, answers in bank.items():
        if cell not in cells:
            raise CourseError(
                f"{folder / cell} is named after no answer cell: "
                f"rename it to one of {', '.join(sorted(cells))}."
            )
        if not answers:
            raise CourseError(
                f"{folder / cell} holds no answer: start each with a line such as "
                "`# %% right: how it works` or `# %% wrong: what it gets wrong`."
            )
    tested = tested_cells(assignment)
    return [answer for cell in tested for answer in bank.get(cell, []) if answer.is_code]


def tested_cells(assignment: Assignment) -> list[str]:
    tested = (question for question in assignment.questions if not question.manual)
    return list(dict.fromkeys(cell for question in tested for cell in question.answers))


def try_answers(
    course: Course, assignment: Assignment, answers: list[Answer], pool: Executor
) -> Iterator[Trial]:
    """Right answers share notebooks until one fails. Each wrong one is tried alone."""
    for master in assignment.masters:
        cells = dict.fromkeys(cell for question in master.questions for cell in question.answers)
        right = ([a for a in answers if a.cell == cell and a.good] for cell in cells)
        ranks = [list(filter(None, rank)) for rank in zip_longest(*right)]
        alone = [answer for answer in answers if answer.cell in cells and not answer.good]
        for trials in _run(course, assignment, master, ranks, pool):
            if any(trial.fault for trial in trials):
                again = _run(course, assignment, master, ([t.answer] for t in trials), pool)
                apart = [trial for (trial,) in again]
                trials = apart if any(trial.fault for trial in apart) else trials
            yield from trials
        for trials in _run(course, assignment, master, ([answer] for answer in alone), pool):
            yield from trials


def _run(
    course: Course,
    assignment: Assignment,
    master: Master,
    notebooks: Iterable[list[Answer]],
    pool: Executor,
) -> Iterator[list[Trial]]:
    runs = []
    for answers in notebooks:
        notebook, sources = deepcopy(master.solved), {a.cell: a.source for a in answers}
        for cell in notebook.cells:
            cell.source = sources.get(grade_id(cell), cell.source)
        job = trial_job(notebook, assignment, master, course.root)
        runs.append((answers, pool.submit(execute_patiently, job, master)))
    for answers, run in runs:
        results, changes = score_notebook(master, run.result()), list(tampering(run.result()))
        lost = [test for test, result in results.items() if result.score != result.points]
        trials = []
        for answer in answers:
            own = [q.name for q in master.questions if answer.cell in q.answers and not q.manual]
            spoilt = [test for test in lost if test not in own]
            trials.append(Trial(answer, [results[test] for test in own], spoilt, changes))
        yield trials
