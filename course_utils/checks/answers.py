"""The one way by which a test reaches the student's work."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import redirect_stderr
from copy import deepcopy
from functools import wraps
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from course_utils.checks import parts
from course_utils.checks.diagnoses import FORBIDDEN
from course_utils.checks.failures import Mistake, NotAttempted, WrongAnswer

#: In the grader's judge, its line to the process that holds the notebook. Otherwise None.
students_process: Any = None


def answer(name: str, *, without: Collection[str] = ()) -> Any:
    """The notebook's variable or function `name`, or `NotAttempted` if it is still blank.

    A function gets its own copy of each array or table, so it cannot spoil a test's inputs.
    It fails if it calls into a package in `without`, such as `("sklearn", "scipy")`.
    """
    variables = inspect.currentframe().f_back.f_globals  # type: ignore[union-attr]
    return answer_in(variables, name, without=without)


def answer_in(variables: Mapping[str, Any], name: str, *, without: Collection[str] = ()) -> Any:
    """As `answer`, from these variables."""
    value = (students_process or variables).get(name)
    if value is None or value is Ellipsis:
        raise NotAttempted(f"`{name}` has no value yet: write your answer and run its cell.")
    # By name, as the judge has only a stand-in for the function.
    if type(value).__name__ == "function" or (without and callable(value)):
        return parts.noted(_attempted(value, name, without), name)
    return value


def _attempted(
    function: Callable[..., Any], name: str, without: Collection[str]
) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        args, kwargs = tuple(map(_own, args)), {k: _own(v) for k, v in kwargs.items()}
        try:
            # Stock nbgrader fails a test that writes to stderr, as a harmless warning does.
            with redirect_stderr(sys.stdout):
                if students_process and without:  # The watch must be where the function runs.
                    result = students_process.call(_call, without, function, *args, **kwargs)
                else:
                    result = _call(without, function, *args, **kwargs)
        except NotImplementedError:
            raise NotAttempted(
                f"`{name}` is not written yet: put your code in place of the `raise` line."
            ) from None
        if result is None:
            raise WrongAnswer(f"`{name}` returned None: end it with a `return`, not a `print`.")
        return result

    return call


def _own(argument: Any) -> Any:
    is_data = isinstance(argument, np.ndarray | pd.DataFrame | pd.Series)
    return deepcopy(argument) if is_data else argument


def _call(without: Collection[str], function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Fail if any function of these packages runs, under whatever name. Importing is allowed."""
    if not without:
        return function(*args, **kwargs)
    used = False

    def watch(frame: FrameType, event: str, _: Any) -> None:
        nonlocal used
        if event == "call" and not used:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            used = package in without and not _is_importing(frame)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        result = function(*args, **kwargs)
    finally:
        sys.setprofile(before)
    if used:
        raise Mistake(FORBIDDEN)
    return result


def _is_importing(frame: FrameType | None) -> bool:
    if frame and frame.f_code.co_name == "__getattr__":  # A package that loads its parts lazily.
        return True
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
