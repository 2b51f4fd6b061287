"""Read a student's plot, however it was drawn, for a lab's checks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils import checks

# The x and y values, as `shows` takes them.
Points = tuple[ArrayLike | None, ArrayLike | None]
FEWEST_FOLDS = 5  # No step asks for as many curves as this.


def labelled(ax: Any, name: str) -> Axes:
    """`ax`, if it is a pair of axes that has something on it and a label on each axis."""
    checks.require(
        isinstance(ax, Axes),
        f"{name} should be the axes that you drew on, as `plt.subplots()` returns second, "
        f"but is of type {type(ax).__name__}.",
    )
    checks.require(ax.has_data(), f"Nothing is drawn on {name} yet. Draw with its own methods.")
    checks.require(
        ax.get_xlabel() and ax.get_ylabel(),
        "A reader needs a label on each axis: use `.set(xlabel=…, ylabel=…)`.",
    )
    return ax


def series(ax: Axes) -> list[np.ndarray]:
    """Each line, cloud of points, set of stems and set of bars, as rows of (x, y).

    A student may draw one series in pieces, by colour or in a loop. So all the pieces of one
    kind, taken together, count as a series too.
    """
    kinds = defaultdict(list)
    for drawn in _everything(ax):
        if len(points := _points(drawn)):
            is_joined = (
                isinstance(drawn, Line2D) and len(points) > 1 and drawn.get_linestyle() != "None"
            )
            kinds[type(drawn), is_joined].append(points)
    found = [points for pieces in kinds.values() for points in pieces]
    return found + [np.vstack(pieces) for pieces in kinds.values() if len(pieces) > 1]


def shows(ax: Axes, x: ArrayLike | None = None, y: ArrayLike | None = None) -> bool:
    """Whether one series has these values, in any order. Leave out an axis that may be anything."""
    return any(_holds(points, x, y) for points in series(ax))


def require_shown(
    ax: Axes, points: Points, otherwise: str, mistakes: Mapping[str, Points] | None = None
) -> None:
    """Check that `ax` shows these points. `mistakes` holds the reply to each wrong plot.

    The mistakes that any plot can have are named here, before the words of `otherwise`.
    """
    for reply, wrong in (mistakes or {}).items():
        checks.require(not shows(ax, *wrong), reply)
    checks.require(shows(ax, *points), f"{_fault(ax, *points)} {otherwise}".strip())


def named_rightly(ax: Axes, curves: Mapping[str, ArrayLike]) -> None:
    """Check that no curve has another's label. Each key is a word for the y values under it."""
    for word, values in curves.items():
        called = [
            (label, _points(drawn))
            for label, drawn in _labels(ax)
            if [each for each in curves if each in label.lower()] == [word]
        ]
        if not any(_holds(points, None, values) for _, points in called):
            for label, points in called:
                checks.require(
                    not any(_holds(points, None, other) for other in curves.values()),
                    f'The labels are swapped: "{label}" names the other series.',
                )


def has_level(ax: Axes, y: float) -> bool:
    """Whether a horizontal line is drawn at this height."""
    return any(np.allclose(points[:, 1], y, rtol=0.02) for points in series(ax))


def _fault(ax: Axes, x: Any, y: Any) -> str:
    """How the plot differs from one of `y` against `x`, if that can be told."""
    if shows(ax, y, x):
        return "The axes are swapped."
    if shows(ax, y=-np.asarray(y, dtype=float)):
        return "Your curve is upside down: scores are *minus* the errors. Change their sign."
    if shows(ax, y=y):
        is_counted = shows(ax, np.arange(np.size(y)), y)
        return f"The horizontal axis shows {'positions' if is_counted else 'the wrong values'}."
    across = sum(_holds(points, x, None) for points in series(ax)) if x is not None else 0
    if across >= FEWEST_FOLDS:
        return "There is a line for each split. Average over the folds."
    return "Some points are missing, or are at the wrong height." if across else ""


def _labels(ax: Axes) -> Iterator[tuple[str, Any]]:
    """Each label as a reader takes it: `legend([…])` gives one to whatever has its style."""
    for drawn in _everything(ax):
        yield str(drawn.get_label()), drawn
    if legend := ax.get_legend():
        keys = filter(None, legend.legend_handles)  # One that cannot be drawn has no text.
        for text, key in zip(legend.get_texts(), keys, strict=True):
            if isinstance(key, Line2D):
                yield from ((text.get_text(), ln) for ln in ax.lines if _style(ln) == _style(key))


def _style(line: Line2D) -> tuple[Any, ...]:
    return to_hex(line.get_color()), line.get_linestyle(), line.get_marker()


def _everything(ax: Axes) -> list[Any]:
    return [*ax.lines, *ax.collections, *ax.containers]


def _points(drawn: Any) -> np.ndarray:
    found: Any = []
    if isinstance(drawn, Line2D):
        found = drawn.get_xydata()
    elif isinstance(drawn, PathCollection):
        found = drawn.get_offsets()
    elif isinstance(drawn, LineCollection):
        found = [segment[-1] for segment in drawn.get_segments()]
    elif isinstance(drawn, BarContainer):
        found = np.reshape([bar.get_center() for bar in drawn], (-1, 2))
        found[:, 0 if drawn.orientation == "horizontal" else 1] = drawn.datavalues
    return np.asarray(found, dtype=float).reshape(-1, 2)


def _holds(points: np.ndarray, x: ArrayLike | None, y: ArrayLike | None) -> bool:
    given = {axis: np.ravel(values) for axis, values in enumerate((x, y)) if values is not None}
    drawn, wanted = points[:, list(given)], np.column_stack(list(given.values())).astype(float)
    if drawn.shape != wanted.shape:
        return False
    drawn, wanted = (rows[np.lexsort(rows.T[::-1])] for rows in (drawn, wanted))
    return bool(np.allclose(drawn, wanted, rtol=1e-3, atol=1e-9, equal_nan=True))
