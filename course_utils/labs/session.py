"""One student at work on one lab: check, hint, solution and progress."""

import inspect
import re
import traceback
import warnings
from copy import deepcopy
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from course_utils.checks import CheckFailed, NotAttempted
from course_utils.checks.python_errors import advice_for
from course_utils.errors import CourseError
from course_utils.labs.gaps import StopAtGap, has_gap
from course_utils.labs.steps import Step, Variables

DONE, TAKEN, WRONG, BLANK = "✓ Done", "✓ Took the solution", "✗ Not right yet", "○ To do"


def open_lab(number: int) -> "Lab":
    """The checks, hints and solutions of lab `number`, for the notebook that calls this."""
    from IPython import get_ipython

    module = f"{__package__}.lab{number:0>2}"
    if find_spec(module) is None:
        raise CourseError(f"There is no lab {number}: give the number in the notebook's title.")
    if shell := get_ipython():
        others = [each for each in shell.ast_transformers if not isinstance(each, StopAtGap)]
        shell.ast_transformers = [*others, StopAtGap()]
    notebook = inspect.currentframe().f_back.f_globals  # type: ignore[union-attr]
    return Lab(import_module(module).STEPS, notebook)


class Lab:
    """What `open_lab` returns. Each method but `progress` takes the number of a step."""

    def __init__(self, steps: list[Step], notebook: dict[str, Any]) -> None:
        self.steps = steps
        self.status = dict.fromkeys(range(1, len(steps) + 1), BLANK)
        self._notebook = notebook
        self._taken: dict[str, Any] = {}

    def check(self, step: int) -> None:
        """Say whether your answer is right and, if it is not, what may be wrong."""
        task = self._step(step)
        remark = self._judge(task)
        # A cell that did not reach its end leaves no answer, or an older one.
        error, gap = _how_cell_stopped(task)
        if self._passed(task):
            if error:
                _show(f"{_stopped(error)} What follows is about the answer that last ran.")
            _show(f"**✓ Step {step} is right.** {remark}", task.lesson)
            return
        if error:
            seen = (
                ""
                if self.status[step] == BLANK
                else f"\n\nAbout the answer that last ran: {remark}"
            )
            self.status[step] = WRONG
            remark = f"{_stopped(error)} Correct it, and run it again.{seen}"
        elif gap:
            self.status[step] = BLANK
            remark = "Its cell still has a gap. Replace every `...`, and run the cell again."
        opening = "○ Step {} is still to do." if self.status[step] == BLANK else "✗ Not yet."
        _show(f"**{opening.format(step)}** {remark}", f"Stuck? Run `lab.hint({step})`.")

    def hint(self, step: int) -> None:
        """Point the way, without the code."""
        _show(f"**Hint.** {self._step(step).hint}", f"Still stuck? Run `lab.solution({step})`.")

    def solution(self, step: int) -> None:
        """Show a worked solution. It changes none of your variables."""
        task = self._step(step)
        _show(
            f"**One solution to step {step}**",
            f"```python\n{task.solution}\n```",
            task.lesson,
            f"Type it in yourself, or run `lab.use_solution({step})` to take it and go on.",
        )

    def use_solution(self, step: int) -> None:
        """Run the solution in your notebook, and those of unfinished steps that it builds on."""
        task = self._step(step)
        while earlier := self._unfinished_before(task):
            self._take(earlier[0])
        self._take(task)

    def progress(self) -> None:
        """List the steps, each as it stood when you last checked it."""
        rows = [
            f"| {each.number} | {each.title} | {self.status[each.number]} |" for each in self.steps
        ]
        left = [each.number for each in self.steps if not self._passed(each)]
        taken = [str(number) for number, status in self.status.items() if status == TAKEN]
        advice = f"Next is step {left[0]}." if left else "You have finished the lab."
        if taken and not left:
            advice += f" Tomorrow, try these steps again on your own: {', '.join(taken)}."
        _show(
            f"**{len(self.steps) - len(left)} of {len(self.steps)} steps done.** {advice}",
            "\n".join(["| Step | Task | Status |", "|--:|:--|:--|", *rows]),
        )

    def _step(self, number: int) -> Step:
        if number not in self.status:
            raise CourseError(f"Give the number of a step, from 1 to {len(self.steps)}.")
        return self.steps[int(number) - 1]

    def _passed(self, task: Step) -> bool:
        return self.status[task.number] in (DONE, TAKEN)

    def _judge(self, task: Step) -> str:
        """Set the step's status, and return what there is to say about it."""
        mine, right = Variables(lambda: self._notebook), Variables(lambda: self._solved(task))
        self.status[task.number] = WRONG
        try:
            for name in task.answers:
                getattr(mine, name)
            if earlier := self._unfinished_before(task):
                first = earlier[0].number
                raise NotAttempted(
                    f"It builds on step {first}. Finish that one first, or run "
                    f"`lab.use_solution({first})`; then run this step's cell again."
                )
            with warnings.catch_warnings():
                # The student may fit to an array, where the check predicts from a table.
                warnings.filterwarnings("ignore", ".*feature names")
                remark = task.check(mine, right) or ""
        except NotAttempted as failure:
            self.status[task.number] = BLANK
            return str(failure)
        except CheckFailed as failure:
            return str(failure)
        except Exception as error:
            return _explain(error)
        taken = all(self._notebook[name] is self._taken.get(name) for name in task.answers)
        self.status[task.number] = TAKEN if taken else DONE
        return remark

    def _unfinished_before(self, task: Step) -> list[Step]:
        """The earlier steps that `task` builds on, directly or not, and that do not pass."""
        unfinished = []
        for earlier in self.steps[: task.number - 1]:
            if task.uses.isdisjoint(earlier.answers) or self._passed(earlier):
                continue
            self._judge(earlier)
            if not self._passed(earlier):
                unfinished += [*self._unfinished_before(earlier), earlier]
        return unfinished

    def _take(self, task: Step) -> None:
        exec(compile(task.solution, f"<solution {task.number}>", "exec"), self._notebook)
        self._taken |= {name: self._notebook[name] for name in task.answers}
        self.status[task.number] = TAKEN
        names = ", ".join(f"`{name}`" for name in task.answers)
        _show(f"Step {task.number}'s solution has set {names}. You can go on.")

    def _solved(self, task: Step) -> dict[str, Any]:
        """The variables after the solution has run, unseen, on copies of the student's.

        So no expected value is stored, and none depends on a library's version.
        """
        import matplotlib.pyplot as plt
        from IPython.utils.capture import capture_output

        variables = dict(self._notebook)
        for name in task.uses & variables.keys() - set(task.answers):
            if not isinstance(variables[name], ModuleType):
                variables[name] = deepcopy(variables[name])
        open_figures = set(plt.get_fignums())
        try:
            with capture_output():
                exec(task.solution, variables)
        except Exception as error:
            raise CheckFailed(
                f"A variable that the lab gave you is missing or has changed ({_named(error)}). "
                "Choose *Kernel → Restart Kernel and Run up to Selected Cell*."
            ) from error
        finally:
            for figure in set(plt.get_fignums()) - open_figures:
                plt.close(figure)
        return variables


def _how_cell_stopped(task: Step) -> tuple[BaseException | None, bool]:
    """The error of the cell that ran last, and whether it has a gap, if it is `task`'s cell."""
    from IPython import get_ipython

    shell = get_ipython()
    last = shell and shell.last_execution_result
    # A pattern, and no parser, since the error may be one of syntax.
    names = "|".join(task.answers)
    defines = rf"(^|;)(def ({names})\b|[\w, ]*\b({names})\b[\w, ]*=)"
    if not last or not re.search(defines, last.info.raw_cell, re.MULTILINE):
        return None, False
    error = last.error_before_exec or last.error_in_exec
    return error, not error and has_gap(shell.transform_cell(last.info.raw_cell))


def _explain(error: Exception) -> str:
    """An error during a check, with the student's own line if it came from their function."""
    frames = traceback.walk_tb(error.__traceback__)
    theirs = [each for each in frames if each[0].f_globals.get("__name__") == "__main__"]
    if lines := [each.line for each in traceback.StackSummary.extract(theirs) if each.line]:
        return f"Your code raised {_named(error)} at `` {lines[-1]} ``."
    return (
        f"The check could not use your answer ({_named(error)}). "
        "Print the answer, and compare its type and shape with what the step asks for."
    )


def _stopped(error: BaseException) -> str:
    return f"Your cell stopped with {_named(error)}. {advice_for(_cause(error))}".strip()


def _named(error: BaseException) -> str:
    return f"`` {_cause(error)[:220]} ``"


def _cause(error: BaseException) -> str:
    """The error in a line. Cross-validation says only that its fits failed, and then quotes why."""
    quoted = re.findall(r"^[\w.]+Error: .*", str(error), re.MULTILINE)
    first_line = str(error).strip().partition("\n")[0]
    return quoted[-1] if quoted else f"{type(error).__name__}: {first_line}"


def _show(*paragraphs: str) -> None:
    from IPython.display import display

    text = "\n\n".join(paragraphs)
    display({"text/markdown": text, "text/plain": text}, raw=True)
