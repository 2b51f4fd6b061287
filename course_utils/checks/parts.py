"""Part marks: a test's named parts, its score, and the report of what each part found."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import wraps
from textwrap import shorten
from traceback import extract_tb
from typing import Any

import numpy as np

from course_utils.checks.failures import CheckFailed, Mistake, NotAttempted, WrongAnswer, named

EXAMPLE, METHOD, DETAIL = "The visible example", "The method", "One detail"
WHOLE_TEST = "The whole test"


@dataclass
class Call:
    """One call of the student's function. `result` is None if it raised."""

    name: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any = None


@dataclass(eq=False)
class Part:
    name: str
    points: float
    varies: str = ""
    reread: str = ""
    error: Exception | None = None
    call: Call | None = None
    expected: Any = None


@dataclass
class Run:
    """What one test has done so far."""

    parts: list[Part] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    flaws: dict[Callable[..., Any], list[tuple[str, Any]]] = field(default_factory=dict)
    varies: str = ""
    expected: Any = None
    is_open: bool = False


_runs = [Run()]  # Holds the latest alone.


def test(function: Callable[[], None]) -> Callable[[], float | None]:
    """Make `function` return what its parts earn, which nbgrader takes for the cell's score.

    If they earn nothing, it raises the failure that says most. A failure outside a part is raised
    at once.
    With no part that has points, as in the student's copy, it returns None or raises.
    """

    @wraps(function)
    def scored() -> float | None:
        run = _runs[0] = Run(is_open=True)
        try:
            function()
        except Exception as error:
            # Nothing is earned, so no part may be reported as passed.
            run.parts = [_failed(Part(WHOLE_TEST, 0), error)]
            raise
        finally:
            run.is_open = False
        run.parts = _with_slips_charged_once(run.parts)
        return _score(run.parts)

    return scored


@contextmanager
def part(name: str, points: float, *, varies: str = "", reread: str = "") -> Iterator[None]:
    """Checks that earn `points` together. A failure in the block costs this part alone.

    Parameters
    ----------
    name
        What the answer does to earn them, such as "Respects `delay`".
    varies
        How the part's inputs differ from the visible example's, in words that give no value away.
    reread
        The lecture section for this part, as "lecture#Heading".
    """
    run = _runs[0]
    if not run.is_open:
        raise RuntimeError("`checks.part` belongs in a function decorated with `@checks.test`.")
    this = Part(name, points, varies, reread)
    run.parts.append(this)
    run.varies, run.expected = varies, None
    try:
        yield
    except Exception as error:
        _failed(this, error)
    finally:
        run.varies = ""


def example() -> AbstractContextManager[None]:
    """The visible checks. They earn nothing, and the parts are tried even if they fail."""
    return part(EXAMPLE, 0)


def case(varies: str) -> None:
    """Say what the checks from here to the end of the part vary."""
    _runs[0].varies = varies


def slip(message: str) -> str:
    """`message`, for a right method with one detail wrong. It costs at most one point."""
    return named(message, is_slip=True)


def passed(message: str = "The visible checks pass.") -> None:
    """Tell the student that the checks so far pass."""
    print(f"✓ {message}")


def last_report() -> list[dict[str, Any]]:
    """What each part of the latest `test` found, as plain data. The vaguest failures come last.

    `failure` is "", "not_attempted", "mistake", "wrong" or "error". `call`, `expected` and the
    `message` of an error can give a hidden case away.
    """
    return [
        {
            "name": each.name,
            "points": float(each.points),
            "earned": 0.0 if each.error else float(each.points),
            "failure": _kind(each.error),
            "error": type(each.error).__name__ if each.error else "",
            "message": str(each.error or "")[:1000],
            "line": _students_line(each.error),
            "varies": each.varies,
            "reread": getattr(each.error, "reread", "") or each.reread,
            "call": _call_text(each.call) if each.call else "",
            "expected": "" if each.expected is None else _short(each.expected),
        }
        for each in sorted(_runs[0].parts, key=_vagueness)
    ]


def noted(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`function`, with its calls kept for the report and for diagnoses."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        this = Call(name, function, args, kwargs)
        if _runs[0].is_open:
            _runs[0].calls.append(this)
        this.result = function(*args, **kwargs)
        return this.result

    return call


def calls() -> list[Call]:
    """The calls that the running test has made."""
    return _runs[0].calls if _runs[0].is_open else []


def flaws_found(reference: Callable[..., Any]) -> list[tuple[str, Any]]:
    """The running test's list of the flaws of `reference` that the answer has shown."""
    return _runs[0].flaws.setdefault(reference, []) if _runs[0].is_open else []


def all_passed() -> bool:
    """Whether the earlier parts with points have passed. If there are none, the example counts."""
    earlier = _runs[0].parts[:-1] if _runs[0].is_open else []
    return not any(each.error for each in [each for each in earlier if each.points] or earlier)


def note_expected(expected: Any) -> None:
    """Keep the value that a failing check wanted."""
    _runs[0].expected = expected


def _failed(this: Part, error: Exception) -> Part:
    run = _runs[0]
    this.error, this.varies, this.expected = error, run.varies, run.expected
    this.call = run.calls[-1] if run.calls else None
    return this


def _with_slips_charged_once(parts: list[Part]) -> list[Part]:
    """The parts that one slip spoils become a point for the detail, and the rest for the method."""
    slipped = [each for each in parts if each.points and getattr(each.error, "is_slip", False)]
    for message in dict.fromkeys(str(each.error) for each in slipped):
        spoilt = [each for each in slipped if str(each.error) == message]
        if (rest := sum(each.points for each in spoilt) - 1) > 0:
            parts = [each for each in parts if each not in spoilt]
            parts += [Part(METHOD, rest), replace(spoilt[0], name=DETAIL, points=1)]
    return parts


def _score(parts: list[Part]) -> float | None:
    scored = [each for each in parts if each.points]
    failed = [each for each in parts if each.error]
    if failed and scored and not any(each.error for each in scored):
        # An answer that fails the example is not right, so it forfeits the smallest part.
        least, cause = min(scored, key=lambda each: each.points), failed[0]
        least.error, least.call, least.expected = cause.error, cause.call, cause.expected
        least.varies = cause.varies
    for each in scored:
        print(f"{each.name}: {0 if each.error else each.points:g} of {each.points:g}")
        if isinstance(each.error, CheckFailed):
            print(f"    {each.error}")
    earned = round(float(sum(each.points for each in scored if not each.error)), 6)
    errors = [each.error for each in sorted(failed, key=_vagueness) if each.error]
    if errors and not earned:
        raise errors[0]
    return earned if scored else None


def _vagueness(this: Part) -> tuple[int, bool]:
    """The example yields to a hidden case, as its few round numbers can match by chance."""
    if this.error is None:
        return 0, False
    if isinstance(this.error, Mistake):
        return int(this.error.is_vague), not this.points
    return 3 if isinstance(this.error, WrongAnswer) else 2, False


def _kind(error: Exception | None) -> str:
    kinds = {NotAttempted: "not_attempted", Mistake: "mistake", AssertionError: "wrong"}
    found = (word for kind, word in kinds.items() if isinstance(error, kind))
    return next(found, "error") if error else ""


def _students_line(error: Exception | None) -> str:
    """Where the answer raised. The judge has it as a note, since it ran in another process."""
    if error is None or hasattr(error, "__notes__"):
        return "\n".join(getattr(error, "__notes__", []))
    return "\n".join(frame.line or "" for frame in extract_tb(error.__traceback__)[-20:])


def _call_text(call: Call) -> str:
    keyed = (f"{key}={_short(value)}" for key, value in call.kwargs.items())
    return f"{call.name}({', '.join([*map(_short, call.args), *keyed])})"


def _short(value: Any) -> str:
    with np.printoptions(precision=4, threshold=24, edgeitems=2, legacy="1.25"):
        return shorten(repr(value)[:2000], 300, placeholder=" …")
