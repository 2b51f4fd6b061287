"""What a student may be told about a test that cost them points, and when.

Student code sees the hidden tests' inputs, and can put them in anything that it prints, returns or
raises. So until the assignment is closed no text is copied from a kernel: each is ours, or is
looked up in the master or in the student's own cells.
"""

import builtins
import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_utils.checks import DIAGNOSES
from course_utils.checks.parts import DETAIL, EXAMPLE, METHOD, WHOLE_TEST
from course_utils.checks.python_errors import advice_for
from course_utils.errors import familiar_name
from course_utils.grading.model.answer_cells import cells_for
from course_utils.grading.model.assignment import Master
from course_utils.grading.model.cells import error_of, grade_id, is_test
from course_utils.grading.model.code import literals, names
from course_utils.grading.model.findings import Finding, Outcome
from course_utils.grading.model.questions import Question
from course_utils.grading.model.safe_html import without_colours
from course_utils.kernels import Ending, ending, parts

STOPS = {
    Ending.TIMEOUT: "ran out of time: look for a loop that never ends, or needless refitting",
    Ending.CRASHED: "stopped the kernel: look for `exit()`, or an array too large for memory",
    Ending.LIMIT: "used more memory, disk space or processes than is allowed",
    Ending.NOT_RUN: "was not reached, because earlier cells used up the notebook's time",
}
#: A phrase in a message from `course_utils.checks`, and what we say in its place.
WRONG_ANSWERS = {
    "returned None": "Your function returns None: end it with a `return`, not a `print`.",
    "but is of type": "Your answer is not of the type that the question asks for.",
    "but has shape": "Your answer does not have the shape that the question asks for.",
    "NaN or infinity": "Your answer holds NaN or infinity: look for a division by zero.",
    "things, in the order": "Your answer does not have the parts that the question asks for.",
    "dict with the keys": "Your answer does not have the keys that the question asks for.",
    "should be one of": "Your answer is not one of the options.",
    "not the right value": "Your answer has the right type and shape, but not the right value.",
}
LIBRARY_ERRORS = {"AxisError", "InvalidParameterError", "LinAlgError", "NotFittedError"}
#: What `checks` calls the parts that an author does not name.
OUR_PARTS = {EXAMPLE, WHOLE_TEST, METHOD, DETAIL}
NOT_PASSED = "Your answer did not pass a test."
LONGEST = 1000


class Explainer:
    """For one test of one executed notebook."""

    def __init__(self, master: Master, executed: NotebookNode, question: Question) -> None:
        self.master, self.question, self.name = master, question, question.name
        self.test = next(cell for cell in executed.cells if grade_id(cell) == self.name)
        own = [c for c in executed.cells if is_solution(c) or "answers" in c.metadata]
        self.own = [cell.source for cell in own if cell.cell_type == "code"]
        self.answer = "\n".join(cell["source"] for cell in cells_for(question, executed.cells)[0])

    def of_answer(self, cell: NotebookNode) -> Finding:
        """An answer cell that failed before any test."""
        outcome, message = self._failure("Your answer cell", ending(cell), *error_of(cell))
        return Finding(outcome, message, line=self._own_line(_trace(cell)), said=_said(cell))

    def of_test(self) -> list[Finding]:
        """One for each named part, or else one for the test."""
        reported = [] if ending(self.test) in STOPS else parts(self.test)
        found = [self._of_part(each) for each in reported if each["points"] or each["failure"]]
        if found:
            return found
        if ending(self.test) is Ending.OK:
            return []
        outcome, message = self._verdict(ending(self.test), *error_of(self.test))
        line = self._own_line(_trace(self.test)) if outcome is Outcome.ERROR else ""
        whole = self.master.sources[self.name].blank.splitlines()
        failed = [whole[n - 1].strip() for n in self._failed_lines() if 0 < n <= len(whole)]
        check = "".join(failed[-1:])
        return [Finding(outcome, message, line=line, call=check, said=_said(self.test))]

    def hint(self) -> str:
        """Whether a visible or a hidden test failed."""
        if not (lines := self._failed_lines()):
            return ""
        if _hidden_lines(self.master, self.name).intersection(lines):
            return "This showed in a hidden test, which checks more than the one that you saw."
        return "This shows in the visible test: run your notebook to see more."

    def _of_part(self, part: dict[str, Any]) -> Finding:
        authors = _authors_words(self.master, self.name)
        name, varies, reread = (
            part[key] if part[key] in authors else "" for key in ("name", "varies", "reread")
        )
        name = name or "A part of the test"
        if not part["failure"]:
            return Finding(Outcome.PASSED, part=name, points=part["points"])
        raised = "AssertionError" if part["failure"] == "wrong" else part["error"]
        outcome, message = self._verdict(Ending.ERROR, raised, part["message"])
        is_error = outcome is Outcome.ERROR
        return Finding(
            outcome,
            message,
            part=name,
            points=part["points"],
            line=self._own_line(part["line"]) if is_error else "",
            varies=varies,
            reread=reread,
            call=part["call"],
            expected=part["expected"],
            said=f"{familiar_name(raised)}: {part['message']}" if is_error else part["message"],
        )

    def _verdict(self, ended: Ending, raised: str, text: str) -> tuple[Outcome, str]:
        if raised == "NotAttempted":
            return Outcome.NOT_ATTEMPTED, "A name that the question asks for has no value."
        if raised == "Mistake" and text in _named_mistakes(self.master, self.name):
            return Outcome.MISTAKE, text
        if raised not in ("Mistake", "WrongAnswer", "AssertionError"):
            return self._failure("When tested, your code", ended, raised, text)
        if text and text in literals(self.master.sources[self.name].released):
            return Outcome.WRONG, text
        known = (ours for phrase, ours in WRONG_ANSWERS.items() if phrase in text)
        return Outcome.WRONG, next(known, NOT_PASSED)

    def _failure(self, subject: str, ended: Ending, raised: str, text: str) -> tuple[Outcome, str]:
        if ended in STOPS:
            return Outcome.STOPPED, f"{subject} {STOPS[ended]}."
        raised = familiar_name(raised)
        undefined = re.match(r"name '(\w+)' is not defined", text)
        if raised == "NotImplementedError" and raised in self.answer:
            what = "reached `raise NotImplementedError()`: delete that line"
        elif raised == "NotImplementedError" and any(raised in each for each in self.own):
            what = "needs another answer, which still has `raise NotImplementedError()`"
        elif raised == "TooLarge":
            what = "returned something too large, or nested too deeply, to be the answer"
        elif undefined and any(undefined[1] in re.findall(r"\w+", each) for each in self.own):
            what = f"raised `NameError`: `{undefined[1]}` is not defined"
            if self._is_asked_for_earlier(undefined[1]):
                what += ". An earlier answer should have set it, so begin there"
        elif raised in LIBRARY_ERRORS or isinstance(getattr(builtins, raised, None), type):
            what = f"raised `{raised}`"
        else:
            what = "raised an error"
        return Outcome.ERROR, f"{subject} {what}. {advice_for(text)}".strip()

    def _is_asked_for_earlier(self, name: str) -> bool:
        sources, questions = self.master.sources, self.master.questions
        is_set = [
            any(name in names(sources[answer].solved).defines for answer in question.answers)
            for question in questions
        ]
        place = questions.index(self.question)
        return any(is_set[:place]) and not is_set[place]

    def _own_line(self, trace: str) -> str:
        """The last line of a traceback that the student wrote."""
        own = {line.strip() for source in self.own for line in source.splitlines()} - {""}
        lines = map(str.strip, reversed(without_colours(trace).splitlines()))
        return next((line for line in lines if line in own), "")[:LONGEST]

    def _failed_lines(self) -> list[int]:
        frames = re.findall(r'^  File "(.*)", line (\d{1,9})', _trace(self.test), re.MULTILINE)
        return [int(line) for file, line in frames if file == frames[0][0]]


def _said(cell: NotebookNode) -> str:
    raised, text = error_of(cell)
    return f"{familiar_name(raised)}: {text.strip()}"[:LONGEST] if text.strip() else ""


def _trace(cell: NotebookNode) -> str:
    return "\n".join(line for out in cell.outputs for line in out.get("traceback", []))


@lru_cache(256)
def _hidden_lines(master: Master, test: str) -> set[int]:
    _, whole, visible = map(str.splitlines, master.sources[test])
    changes = SequenceMatcher(None, whole, visible, autojunk=False).get_opcodes()
    return {n + 1 for kind, start, end, *_ in changes if kind != "equal" for n in range(start, end)}


@lru_cache(256)
def _authors_words(master: Master, test: str) -> set[str]:
    """The text in a test, or in the given code that it may call."""
    cells = [c for c in master.blank.cells if c.cell_type == "code"]
    code = [c.source for c in cells if grade_id(c) == test or not is_test(c)]
    if not any("course_utils" in source for source in code):
        return set()
    return OUR_PARTS.union(*map(literals, code))


@lru_cache(256)
def _named_mistakes(master: Master, test: str) -> set[str]:
    """Its sentences. Its inputs are shorter."""
    return {text for text in _authors_words(master, test) if len(text.split()) >= 3} | DIAGNOSES
