"""The checks that a test calls."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np

from course_utils.checks import parts
from course_utils.checks.diagnoses import diagnose, misreading
from course_utils.checks.differences import difference, form
from course_utils.checks.failures import Mistake, WrongAnswer

Changes = Mapping[str, Any]


def equal(
    actual: Any,
    expected: Any,
    name: str,
    *,
    mistakes: Mapping[str, Any] | Iterable[tuple[str, Any]] | None = None,
    rtol: float = 1e-6,
    atol: float = 1e-8,
) -> None:
    """Check `actual` against `expected`.

    Parameters
    ----------
    expected
        A number, a bool, text ("C." and "(c)" both mean "c"), an array or list (lists, arrays
        and pandas objects are all accepted), a set (any order), or a tuple or dict of these,
        in which `...` stands for anything.
    name
        What to call the answer, such as "`rmse(y, predictions)`".
    mistakes
        For each known mistake, its message and the value that it leads to: a dict, or pairs.
    """
    problem = difference(actual, expected, rtol, atol)
    if problem is None:
        return
    parts.note_expected(expected)
    for message, wrong in mistakes.items() if isinstance(mistakes, Mapping) else mistakes or ():
        if difference(actual, wrong, rtol, atol) is None:
            raise Mistake(message)
    if diagnosis := diagnose(actual, expected, parts.calls(), rtol, atol):
        raise Mistake(diagnosis, is_vague=True)
    raise WrongAnswer(f"{name} {problem}.")


def agrees(
    function: Callable[..., Any],
    reference: Callable[..., Any],
    *args: Any,
    flaws: Mapping[str, Changes | list[Changes]] | None = None,
    item: int | str | None = None,
    otherwise: str = "",
    rtol: float = 1e-6,
    atol: float = 1e-8,
) -> None:
    """Check that the student's `function` returns what `reference` does for `args`.

    Parameters
    ----------
    flaws
        For each known mistake, its message and the keyword arguments that make `reference`
        commit it, or a list of such ways. They are tried only on a wrong answer. One that the test
        has already found is tried first, so that what follows from it is not charged again.
    item
        Look at just this item of the tuple or dict that is returned.
    otherwise
        The mistake to name if none of the others fits, and every earlier part has passed.
    """

    def result(changes: Changes, given: tuple[Any, ...] = args) -> Any:
        with warnings.catch_warnings(action="ignore"):  # Stock nbgrader would give 0 for one.
            whole = reference(*deepcopy(given), **changes)
        if item is None:
            return whole
        if isinstance(whole, Mapping):
            return {key: value if key == item else ... for key, value in whole.items()}
        return tuple(value if place == item else ... for place, value in enumerate(whole))

    listed = [
        (message, changes)
        for message, ways in (flaws or {}).items()
        for changes in (ways if isinstance(ways, list) else [ways])
    ]
    found = parts.flaws_found(reference)

    def mistakes() -> Iterator[tuple[str, Any]]:
        for message, changes in found:
            if message not in (flaws or {}):
                with suppress(Exception):  # It was written for other arguments.
                    yield message, result(changes)
        for message, changes in listed:
            yield message, result(changes)

    actual, expected = function(*deepcopy(args)), result({})
    try:
        equal(actual, expected, "Your result", mistakes=mistakes(), rtol=rtol, atol=atol)
    except Mistake as mistake:
        found += [flaw for flaw in listed if flaw[0] == str(mistake)]
        raise
    except WrongAnswer:
        if message := misreading(actual, expected, partial(result, {}), args):
            raise Mistake(message, is_vague=True) from None
        if otherwise and parts.all_passed():
            raise Mistake(otherwise, is_vague=True) from None
        raise


def matches(actual: Any, expected: Any, *, rtol: float = 1e-6, atol: float = 1e-8) -> bool:
    """Whether `equal` would pass."""
    return difference(actual, expected, rtol, atol) is None


def number(actual: Any, name: str) -> float:
    """`actual` as one finite number, for a test that goes on to check its range."""
    return float(array(actual, (), name))


def array(actual: Any, shape: tuple[int, ...], name: str) -> np.ndarray:
    """`actual` as finite numbers of this shape, for a test that goes on to check a property."""
    if problem := form(actual, np.zeros(shape)):
        raise WrongAnswer(f"{name} {problem}.")
    return np.asarray(actual, dtype=float).reshape(shape)


def option(actual: Any, options: Iterable[str], name: str) -> None:
    """Check that `actual` is one of `options`, without telling whether it is the right one."""
    options = list(options)
    if not any(matches(actual, each) for each in options):
        raise WrongAnswer(f"{name} should be one of {', '.join(map(repr, options))}.")


def require(condition: Any, mistake: str) -> None:
    """Name `mistake` unless `condition` holds."""
    if not condition:
        raise Mistake(mistake)
