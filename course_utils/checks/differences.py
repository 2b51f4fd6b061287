"""How a value differs from the one expected: in type, then shape, then value."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def difference(actual: Any, expected: Any, rtol: float = 1e-6, atol: float = 1e-8) -> str | None:
    """How `actual` differs from `expected`, as the end of a sentence; None if it does not."""
    if expected is Ellipsis:
        return None
    if isinstance(expected, Mapping):
        if not hasattr(actual, "keys") or set(actual.keys()) != set(expected):
            return f"should be a dict with the keys {', '.join(map(repr, expected))}"
        pieces = [(f"under {key!r}", actual[key], expected[key]) for key in expected]
    elif isinstance(expected, tuple):
        if not is_collection(actual) or len(actual) != len(expected):
            return f"should be {len(expected)} things, in the order that the question gives"
        pairs = enumerate(zip(actual, expected, strict=True), start=1)
        pieces = [(f"in part {place}", *pair) for place, pair in pairs]
    elif isinstance(expected, set | frozenset):
        if not is_collection(actual):
            return f"should be a list or a set, but is of type {type(actual).__name__}"
        same = len(actual) == len(expected) and all(
            any(not difference(item, wanted) for item in actual) for wanted in expected
        )
        return None if same else "does not hold the right items"
    else:
        return form(actual, np.asarray(expected)) or _value(actual, expected, rtol, atol)
    for where, got, wanted in pieces:
        if problem := difference(got, wanted, rtol, atol):
            return f"{problem} ({where})"
    return None


def is_collection(value: Any) -> bool:
    sized = hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0
    return sized and not isinstance(value, str | bytes)


def _is_text(values: np.ndarray) -> bool:
    return values.dtype.kind in "UO" and any(isinstance(each, str) for each in values.flat)


def form(actual: Any, expected: np.ndarray) -> str | None:
    """Type, then shape. One value in a list, or a column for a flat array, is the right shape."""
    text = _is_text(expected)
    wanted = "text" if text else "an array of numbers" if expected.ndim else "a number"
    wrong_type = f"should be {wanted}, but is of type {type(actual).__name__}"
    try:
        got = np.asarray(actual)
        if got.size and _is_text(got) != text:
            return wrong_type
        finite = text or np.isfinite(got.astype(float)).all()
    except (TypeError, ValueError):
        return wrong_type
    if (
        got.shape not in (expected.shape, (*expected.shape, 1))
        and not got.size == expected.size == 1
    ):
        shape = f"have shape {expected.shape}" if expected.ndim else "be a single value"
        return f"should {shape}, but has shape {got.shape}"
    if not finite and np.isfinite(expected.astype(float)).all():
        return "holds NaN or infinity: look for a division by zero or the mean of nothing"
    return None


def _value(actual: Any, expected: Any, rtol: float, atol: float) -> str | None:
    got, wanted = np.ravel(np.asarray(actual)), np.ravel(np.asarray(expected))
    if _is_text(wanted):
        plain = [[str(x).strip().strip("().").casefold() for x in each] for each in (got, wanted)]
        same = plain[0] == plain[1]
    else:
        same = np.allclose(got.astype(float), wanted.astype(float), rtol, atol, equal_nan=True)
    return None if same else "has the right type and shape, but not the right value"
