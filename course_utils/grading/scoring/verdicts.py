"""What each test earned in an executed notebook."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import error_of, grade_id, squeezed
from course_utils.grading.model.findings import Finding, Outcome, first_mistake
from course_utils.grading.model.questions import Question
from course_utils.grading.scoring.explaining import NOT_PASSED, Explainer
from course_utils.kernels import Ending, ending

WRAPPED_NUMBER = re.compile(r"(?:np\.\w+|array|tensor)\(([^,\[]+)(?:, \w+=.*)?\)")
FALSE = re.compile(r"(np\.)?False_?")


@dataclass(frozen=True)
class Result:
    score: float | None
    points: float
    outcome: Outcome
    message: str = ""
    hint: str = ""  # Whether a visible or a hidden test failed.
    findings: tuple[Finding, ...] = ()  # Only where points were lost.

    @property
    def is_full(self) -> bool:
        return self.score == self.points

    @property
    def mistake(self) -> str:
        return first_mistake(self.findings)


def score_notebook(master: Master, executed: NotebookNode) -> dict[str, Result]:
    """The result of each test, by its grade_id."""
    cells = {grade_id(cell): cell for cell in executed.cells}
    return {
        question.name: _result(question, cells, master, executed)
        for question in master.questions
        if not question.manual
    }


def is_blank(cell: NotebookNode, master: Master) -> bool:
    """Whether an answer cell is empty, or still as it was released."""
    return squeezed(cell.source) in ("", squeezed(master.sources[grade_id(cell)].released))


def _result(
    question: Question, cells: dict[str, NotebookNode], master: Master, executed: NotebookNode
) -> Result:
    test, points = cells[question.name], question.points
    ran = ending(test) is Ending.OK
    score = earned(test, points)
    if ran and abs(score - points) < 1e-9:
        return Result(points, points, Outcome.PASSED)
    if ran and not 0 <= score < points:
        return Result(None, points, Outcome.UNMARKED)
    explainer = Explainer(master, executed, question)
    answers = [cells[name] for name in question.answers if cells[name].cell_type == "code"]
    if error_of(test)[0] in ("NotAttempted", "NotImplementedError", "NameError"):
        if answers and all(is_blank(cell, master) for cell in answers):
            message = "There is no answer to this question."
            return Result(0.0, points, Outcome.NOT_ATTEMPTED, message)
        broken = [cell for cell in answers if ending(cell) is not Ending.OK]
        if broken and not is_blank(broken[0], master):
            cause = explainer.of_answer(broken[0])
            return Result(0.0, points, cause.outcome, cause.message, findings=(cause,))
    findings = tuple(explainer.of_test())
    if score:
        message = "Your answer passed some of the tests."
        return Result(score, points, Outcome.PARTIAL, message, findings=findings)
    first = next((each for each in findings if not each.passed), Finding(Outcome.WRONG, NOT_PASSED))
    hint = "" if first.outcome is Outcome.NOT_ATTEMPTED else explainer.hint()
    return Result(0.0, points, first.outcome, first.message, hint, findings)


def earned(test: NotebookNode, points: float) -> float:
    """A test that ran to its end earns all its points, unless it ends in a number or in False."""
    if ending(test) is not Ending.OK:
        return 0.0
    shown = [out.data.get("text/plain", "") for out in test.outputs if "execution_count" in out]
    text = shown[-1].strip() if shown else ""
    try:
        wrapped = WRAPPED_NUMBER.fullmatch(text)
        return 0.0 if FALSE.fullmatch(text) else float(wrapped[1] if wrapped else text)
    except ValueError:
        return points
