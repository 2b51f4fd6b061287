"""What a lab's module is written with: its steps, and the variables that their checks read."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from typing import Any

from course_utils import checks


class Variables:
    """A notebook's variables as attributes. They are fetched when a check first asks for one."""

    def __init__(self, fetch: Callable[[], Mapping[str, Any]]) -> None:
        self._fetch = cache(fetch)

    def __getattr__(self, name: str) -> Any:
        return checks.answer_in(self._fetch(), name)


# Given the student's variables and the solution's, raises `CheckFailed`, or may return a remark.
Check = Callable[[Variables, Variables], str | None]


@dataclass(frozen=True)
class Step:
    """One task. `answers` are the names that the student must define."""

    number: int
    title: str
    answers: tuple[str, ...]
    hint: str
    solution: str
    lesson: str
    check: Check

    @property
    def uses(self) -> set[str]:
        """Every name that the solution reads."""
        names = (node for node in ast.walk(ast.parse(self.solution)) if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Load)}


class Steps(list[Step]):
    """A lab's steps, numbered in the order in which they are added."""

    def add(
        self, title: str, *, answers: list[str], hint: str, solution: str, lesson: str
    ) -> Callable[[Check], Check]:
        """Add the step that the decorated function checks."""

        def register(check: Check) -> Check:
            nudge, code, moral = (dedent(text).strip() for text in (hint, solution, lesson))
            self.append(Step(len(self) + 1, title, tuple(answers), nudge, code, moral, check))
            return check

        return register

    def add_choice(
        self, title: str, *, hint: str, solution: str, lesson: str, replies: Mapping[str, str]
    ) -> None:
        """Add a multiple-choice step. Its `solution` sets one name to the right option."""
        key: dict[str, str] = {}
        exec(dedent(solution), {}, key)
        [(name, option)] = key.items()
        register = self.add(title, answers=[name], hint=hint, solution=solution, lesson=lesson)
        register(lambda mine, _: choice(getattr(mine, name), option, replies))


def choice(actual: Any, right: str, replies: Mapping[str, str]) -> None:
    """Check a multiple-choice answer. `replies` says why each other option is wrong."""
    checks.option(actual, sorted([right, *replies]), "Your choice")
    mistakes = {reply: option for option, reply in replies.items()}
    checks.equal(actual, right, "Your choice", mistakes=mistakes)
