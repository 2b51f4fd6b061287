"""Mistakes that can be told from any wrong answer, without a word from the test's author.

Each message states a relation that was seen to hold, and then its usual cause.
"""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from itertools import combinations, permutations
from typing import Any

import numpy as np

from course_utils.checks.differences import difference, is_collection
from course_utils.checks.failures import named
from course_utils.checks.parts import Call, slip

FORBIDDEN = "Your code calls a library that this question asks you to do without."
CONSTANT = "Your function returns the same thing whatever it is given: it uses no argument."
UNREPEATABLE = (
    "Your function gives different results for the same input: look for a shuffle, a random draw "
    "or a variable that is kept between calls."
)
FIXED_SIZE = "Your result keeps the size that it had in the example: a size is fixed in your code."
GAP_SPREADS = (
    "A NaN in the input has spread to your result: NumPy's `mean`, `median` and `std` give NaN if "
    "any value is missing."
)
SWAPPED = "You return the right things in the wrong order."
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
UNUSED = [
    f"Your function never uses its {nth} argument. Does a fixed value, an object of your own or "
    "a variable of the notebook stand in its place?"
    for nth in ORDINALS
]
#: What an answer may do to an argument by mistake.
MISREAD = {
    "one": "were larger or smaller by one: check the ends of your ranges, and `<` against `<=`.",
    "two": "were doubled or halved: look for a stray or a missing 2.",
    "power": "were squared, or its root were taken.",
    "inverse": "were upside down: check what multiplies and what divides.",
    "sign": "had the opposite sign: check what is added and what is subtracted.",
    "complement": "were one minus itself: you count the opposite case.",
    "count": "were multiplied or divided by a number of rows or columns: mind sums and means.",
    "centred": "had its mean taken away first.",
    "sorted": "were sorted or reversed, and the others were not.",
}
AS_IF = [f"Your result is what it would be if the {nth} argument" for nth in ORDINALS]
EXCHANGED = "Your result is what it would be if two of the arguments changed places."
ROW_LOST = "Your result is what it would be without the first or the last row: check your ranges."
WHOLE, ENTRY = "Your result", "An entry of your result"
ITEMS = [f"The {nth} thing that you return" for nth in ORDINALS]
RELATIONS = {
    "transposed": "has its rows and columns swapped.",
    "flattened": "has the right values, laid out in the wrong shape.",
    "uncombined": "holds a value for each row or fold, but they should be combined into one.",
    "combined": "is one sum or mean, but there should be a value for each item.",
    "one only": "covers only the first or the last item: is a `return` or a store misplaced?",
    "one item": "is right, but has one item too few or too many: check the ends of your range.",
    "short": "is right as far as it goes, but stops short at one end.",
    "long": "holds the right values, and more at one end that should not be there.",
    "wrapped": "is right, but sits inside a list or tuple of one item, as `np.where` returns it.",
    "square": "is a square table, not a flat array: was a column combined with a flat array?",
    "opposite": "is True where it should be False, and False where it should be True.",
    "zero": "is zero throughout: is a value never stored, or subtracted from itself?",
    "sign": "has the right size but the wrong sign.",
    "reversed": "is in reverse order.",
    "unsigned": "has the right sizes, but some of its signs are wrong.",
    "shifted": "is shifted by one place.",
    "order": "has the right values in the wrong order.",
    "two": "is off by a factor of two.",
    "squared": "is the square of what is asked for: is a square root missing?",
    "root": "is the square root of what is asked for: a root too many, or a square too few.",
    "inverse": "is upside down: it is one over what is asked for.",
    "complement": "is one minus what is asked for: it counts the opposite case.",
    "remainder": "is 100 minus what is asked for: it is the percentage of the opposite case.",
    "per cent": "is off by a factor of 100: mind percentages and shares.",
    "base": "is off by the factor between two bases of logarithm: `np.log` is the natural one.",
    "count": "is off by a factor that is a count of rows or items: mind sums and means.",
    "other count": "is off by the ratio of two counts: do you divide by the wrong one?",
    "root count": "is off by the square root of a count: check what is divided, and when.",
    "ddof": "is off by the difference between dividing by n and by n - 1.",
    "rounded": "has lost decimals: it was rounded, or stored as integers.",
    "one": "is off by one throughout: counting starts at 0, and a range leaves out its end.",
    "factor": "is off by a constant factor.",
    "offset": "is off by a constant amount: a term is missing, or one is added too many.",
    "uniform": "has one and the same value throughout, but the values should differ.",
    "end": "is right except at its first or its last place: check the ends of your loop or slice.",
    "missing": "leaves out some items that belong in it.",
    "extra": "holds the right items, but also repeats or others that do not belong.",
}
#: The relations that leave the method right.
SLIPS = {"transposed", "flattened", "uncombined", "wrapped", "sign", "two", "squared", "per cent"}
SLIPS |= {"base", "count", "ddof", "rounded", "one item"}
MISREAD_SLIPS = {"one", "two", "sign", "count"}
#: Every message that is not an author's. None depends on an input, so feedback may show them.
DIAGNOSES = frozenset(
    {FORBIDDEN, CONSTANT, UNREPEATABLE, FIXED_SIZE, GAP_SPREADS, SWAPPED, EXCHANGED, ROW_LOST}
    | {*UNUSED, *(f"{subject} {words}" for subject in AS_IF for words in MISREAD.values())}
    | {f"{subject} {words}" for subject in (WHOLE, ENTRY, *ITEMS) for words in RELATIONS.values()}
)

Same = Callable[[Any, Any], bool]


def diagnose(actual: Any, expected: Any, calls: Sequence[Call], rtol: float, atol: float) -> str:
    """One of `DIAGNOSES` for an `actual` that is not `expected`, or "" if none fits."""

    def same(got: Any, wanted: Any) -> bool:
        return difference(got, wanted, rtol, atol) is None

    with np.errstate(all="ignore"):
        return (
            (_by_probing(calls[-1]) if calls else "")
            or _by_value(actual, expected, WHOLE, same, _counts(calls))
            or (FIXED_SIZE if _keeps_its_size(actual, expected, calls) else "")
            or (GAP_SPREADS if calls and _spreads_a_gap(actual, expected, calls[-1]) else "")
        )


def misreading(
    actual: Any, expected: Any, reference: Callable[[tuple], Any], args: tuple[Any, ...]
) -> str:
    """One of `DIAGNOSES` if `reference` gives `actual` for slightly other `args`, or else ""."""
    if not _is_telling(expected):
        return ""
    for message, changed in _misread(args):
        # The reference need not accept what it was not written for.
        with suppress(Exception), np.errstate(all="ignore"):
            if difference(actual, reference(changed), 1e-5, 1e-9) is None:
                return message
    return ""


def _misread(args: tuple[Any, ...]) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Each is a message, and the arguments for which a right answer would earn it."""
    shapes = {place: arg.shape for place, arg in enumerate(args) if isinstance(arg, np.ndarray)}
    counts = {size for shape in shapes.values() for size in shape if size > 2}
    for place, (arg, subject) in enumerate(zip(args, AS_IF, strict=False)):
        for name, values in _variants(arg, counts).items():
            message = named(f"{subject} {MISREAD[name]}", is_slip=name in MISREAD_SLIPS)
            for value in values:
                yield message, (*args[:place], value, *args[place + 1 :])
    kinds = [shapes.get(place, type(arg)) for place, arg in enumerate(args)]
    for a, b in combinations(range(len(args)), 2):
        if kinds[a] == kinds[b]:
            yield EXCHANGED, tuple(args[{a: b, b: a}.get(i, i)] for i in range(len(args)))
    if rows := next((shape[:1] for shape in shapes.values()), None):
        cut = {place for place, shape in shapes.items() if shape[:1] == rows}
        for kept in (slice(1, None), slice(-1)):
            fewer = tuple(arg[kept] if i in cut else arg for i, arg in enumerate(args))
            yield slip(ROW_LOST), fewer


def _variants(arg: Any, counts: set[int]) -> dict[str, list[Any]]:
    if type(arg) is int:
        return {"one": [arg + 1, arg - 1]}
    is_flat = isinstance(arg, np.ndarray) and arg.ndim == 1 and _numbers(arg) is not None
    if not (is_flat or isinstance(arg, float)):
        return {}
    x = arg * 1.0
    found = {
        "sign": [-x],
        "complement": [1 - x] if np.all(abs(x - 0.5) <= 0.5) else [],
        "power": [x**2, abs(x) ** 0.5],
        "inverse": [1 / x] if np.all(x) else [],
        "two": [2 * x, x / 2],
    }
    if is_flat:
        return found | {"centred": [x - x.mean()], "sorted": [np.sort(arg), arg[::-1]]}
    return found | {"count": [x * n**power for n in counts for power in (1, -1)]}


def _is_telling(value: Any) -> bool:
    """Whether it holds a number of over two significant digits, seldom met by chance."""
    if isinstance(value, tuple | Mapping):
        return any(map(_is_telling, value.values() if isinstance(value, Mapping) else value))
    found: Any = [] if (numbers := _numbers(value)) is None else numbers.flat
    return any(not np.isclose(each, float(f"{each:.2g}"), 1e-9, 0) for each in found)


def _by_probing(call: Call) -> str:
    """Call again with nonsense for an argument: if nothing changes, it was never used."""

    def repeats(*replaced: int) -> bool | None:
        args = ["unused" if place in replaced else arg for place, arg in enumerate(call.args)]
        try:
            with redirect_stdout(io.StringIO()):
                again = call.function(*args, **call.kwargs)
            return difference(again, _by_item(call.result), 1e-9, 0) is None
        except Exception:
            return None

    if call.result is None or not call.args:
        return ""
    if not call.kwargs and repeats(*range(len(call.args))):
        return CONSTANT
    if any(isinstance(arg, np.random.Generator) for arg in call.args):
        return ""
    for place, (arg, message) in enumerate(zip(call.args, UNUSED, strict=False)):
        if not (callable(arg) or isinstance(arg, bool)) and repeats(place):
            return message
    plain = _numbers(call.result) is not None or (
        isinstance(call.result, tuple) and all(_numbers(x) is not None for x in call.result)
    )
    return (
        UNREPEATABLE if plain and not any(map(callable, call.args)) and repeats() is False else ""
    )


def _by_item(value: Any) -> Any:
    """Lists as tuples, which are compared item by item and so may be ragged."""
    return tuple(map(_by_item, value)) if isinstance(value, list | tuple) else value


def _by_value(actual: Any, expected: Any, subject: str, same: Same, counts: set[int]) -> str:
    if isinstance(expected, Mapping):
        if not hasattr(actual, "keys") or set(actual.keys()) != set(expected):
            return ""
        actual, expected = [actual[key] for key in expected], tuple(expected.values())
        subject = ENTRY
    if isinstance(expected, tuple):
        if not is_collection(actual) or len(actual) != len(expected):
            return ""
        items = list(actual)
        whole = subject == WHOLE and not any(each is Ellipsis for each in expected)
        if whole and len(items) <= 4 and any(same(each, expected) for each in permutations(items)):
            return slip(SWAPPED)
        subjects = ITEMS if subject == WHOLE and len(items) <= 3 else [ENTRY] * len(items)
        rows = zip(items, expected, subjects, strict=False)
        found = [_by_value(*row, same, counts) for row in rows if not same(*row[:2])]
        return named(found[0], is_slip=all(getattr(each, "is_slip", False) for each in found))
    if isinstance(expected, set | frozenset):
        is_alone = isinstance(actual, tuple | list) and len(actual) == 1
        wrapped = ("wrapped", is_alone and same(actual[0], expected))
        tried: Iterator[tuple[str, Any]] = iter([wrapped, *_as_sets(actual, expected)])
    elif (got := _numbers(actual)) is None or (wanted := _numbers(expected)) is None:
        return ""
    elif got.shape not in (wanted.shape, (*wanted.shape, 1)) and not got.size == wanted.size == 1:
        tried = _in_shape(got, wanted, same)
    elif np.asarray(expected).dtype == bool:
        tried = iter([("opposite", wanted.size > 1 and same(1 - got, wanted))])
    else:
        tried = _in_value(got.reshape(wanted.shape), wanted, same, counts)
    name = next((name for name, holds in tried if holds), "")
    is_guess = np.isscalar(actual) and not _is_telling(actual)
    return name and named(f"{subject} {RELATIONS[name]}", is_slip=name in SLIPS and not is_guess)


def _as_sets(actual: Any, expected: set | frozenset) -> Iterator[tuple[str, Any]]:
    if is_collection(actual):
        found = sum(any(not difference(item, wanted) for item in actual) for wanted in expected)
        yield "missing", found == len(actual) < len(expected)
        yield "extra", found == len(expected) < len(actual)


def _in_shape(got: np.ndarray, wanted: np.ndarray, same: Same) -> Iterator[tuple[str, Any]]:
    def summaries(values: np.ndarray) -> list[float]:
        return [values.mean(), values.sum(), np.sqrt(np.mean(values**2))]

    yield "transposed", got.ndim == 2 and same(got.T, wanted)
    yield "flattened", got.size == wanted.size and same(got.ravel(), wanted.ravel())
    if wanted.size == 1:
        yield "uncombined", any(same(each, wanted) for each in summaries(got))
    elif wanted.ndim:
        yield "combined", any(same(got, each) for each in summaries(wanted))
        yield "one only", any(same(got.squeeze(), wanted[end]) for end in (0, -1))
        yield "square", wanted.ndim == 1 and got.shape == wanted.shape * 2
        if got.ndim:
            n, m = len(got), len(wanted)
            short = n < m and (same(got, wanted[:n]) or same(got, wanted[-n:]))
            long = n > m and (same(got[:m], wanted) or same(got[-m:], wanted))
            yield "one item", (short or long) and abs(n - m) == 1
            yield "short", short
            yield "long", long


def _in_value(
    got: np.ndarray, wanted: np.ndarray, same: Same, counts: set[int]
) -> Iterator[tuple[str, Any]]:
    def close(values: np.ndarray) -> bool:
        # Stricter than the test, so that one of many relations seldom holds by chance.
        return np.allclose(values, wanted, 2e-4, 1e-12) and same(values, wanted)

    def off_by(*factors: float) -> bool:
        return telling and any(close(got * each) or close(got / each) for each in factors)

    # Two round numbers, such as 5 and 10, often stand in a simple relation by chance.
    telling = np.count_nonzero(wanted) > 1 or _is_telling(got) or _is_telling(wanted)
    varied = len(np.unique(wanted))
    yield "zero", wanted.size > 1 and not got.any()
    yield "sign", same(-got, wanted)
    if wanted.size > 1:
        yield "transposed", got.ndim == 2 and same(got.T, wanted)
        yield "reversed", same(got[::-1], wanted)
        yield "unsigned", same(abs(got), abs(wanted))
        shifted = same(got[1:], wanted[:-1]) or same(got[:-1], wanted[1:])
        yield "shifted", varied > 3 and len(wanted) > 3 and shifted
        yield "order", same(np.sort(got, axis=None), np.sort(wanted, axis=None))
    yield "two", off_by(2)
    yield "squared", wanted.any() and same(np.sqrt(got), abs(wanted))
    yield "root", wanted.any() and same(got**2, wanted)
    yield "inverse", telling and close(1 / got)
    yield "complement", telling and (abs(wanted - 0.5) < 0.5).any() and close(1 - got)
    yield "remainder", telling and close(100 - got)
    yield "per cent", off_by(100)
    yield "base", off_by(np.log(2), np.log(10))
    yield "rounded", any(np.array_equal(got, wanted.round(places)) for places in range(1, 7))
    yield "rounded", got.any() and any(np.array_equal(got, f(wanted)) for f in (np.trunc, np.round))
    for n in counts:
        yield "count", off_by(n)
        yield "root count", off_by(n**0.5)
        yield "ddof", off_by(n / (n - 1), (n / (n - 1)) ** 0.5)
    yield "other count", off_by(*(n / m for n, m in combinations(counts, 2)))
    if varied > 1:
        yield "uniform", np.ptp(got) == 0
        yield "one", close(got + 1) or close(got - 1)
        several = np.count_nonzero(np.unique(wanted)) > 2
        yield "factor", several and close(got * abs(wanted).sum() / abs(got).sum())
        yield "offset", varied > 2 and np.ptp(got - wanted) < 1e-6 * np.ptp(wanted)
        yield "end", len(got) > 4 and varied > 4 and same(got[1:-1], wanted[1:-1])


def _spreads_a_gap(actual: Any, expected: Any, call: Call) -> bool:
    """Whether just the columns with a gap in some argument have come back as NaN throughout."""
    arrays = [each for each in (actual, *call.args) if isinstance(each, np.ndarray)]
    tables = [each for each in arrays if each.ndim == 2 and each.dtype.kind == "f"]
    if _numbers(expected) is None or not tables or tables[0] is not actual:
        return False
    lost = np.isnan(actual).any(axis=0)
    gaps = [np.isnan(each).any(axis=0) for each in tables[1:]]
    return bool(lost.any()) and any(
        np.array_equal(lost, each) and np.isnan(actual[:, each]).all() for each in gaps
    )


def _keeps_its_size(actual: Any, expected: Any, calls: Sequence[Call]) -> bool:
    if len(calls) < 2 or actual is not calls[-1].result:
        return False
    got, wanted, first = map(_numbers, (actual, expected, calls[0].result))
    if got is None or wanted is None or first is None:
        return False
    return got.size > 1 and got.ndim == wanted.ndim and first.shape == got.shape != wanted.shape


def _counts(calls: Sequence[Call]) -> set[int]:
    """The numbers of rows and columns in the last call's arguments."""
    shapes = [getattr(arg, "shape", ()) for call in calls[-1:] for arg in call.args]
    return {size for shape in shapes for size in shape if size > 2}


def _numbers(value: Any) -> np.ndarray | None:
    try:
        values = np.asarray(value)
    except (TypeError, ValueError):
        return None
    is_plain = values.size and values.dtype.kind in "biuf" and np.isfinite(values).all()
    return values.astype(float) if is_plain else None
