"""Read a student's plot, however it was drawn, for a lab's checks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.container import BarContainer
from numpy.typing import ArrayLike

from course_utils import checks

# The x and y values, as `shows` takes them.
Points = tuple[ArrayLike | None, ArrayLike | None]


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
    """Each line, cloud of points, set of stems and set of bars, as rows of (x, y)."""
    found = [line.get_xydata() for line in ax.lines]
    for drawn in ax.collections:
        if isinstance(drawn, PathCollection):
            found.append(drawn.get_offsets())
        elif isinstance(drawn, LineCollection):
            found.append([segment[-1] for segment in drawn.get_segments()])
    for bars in ax.containers:
        if isinstance(bars, BarContainer):
            middles = np.reshape([bar.get_center() for bar in bars], (-1, 2))
            middles[:, 0 if bars.orientation == "horizontal" else 1] = bars.datavalues
            found.append(middles)
    return [np.asarray(points, dtype=float).reshape(-1, 2) for points in found]


def shows(ax: Axes, x: ArrayLike | None = None, y: ArrayLike | None = None) -> bool:
    """Whether one series has these values, in any order. Leave out an axis that may be anything."""
    given = {axis: np.ravel(values) for axis, values in enumerate((x, y)) if values is not None}
    wanted = np.column_stack(list(given.values())).astype(float)
    return any(_same_rows(points[:, list(given)], wanted) for points in series(ax))


def require_shown(
    ax: Axes, points: Points, otherwise: str, mistakes: Mapping[str, Points] | None = None
) -> None:
    """Check that `ax` shows these points. `mistakes` holds the reply to each wrong plot."""
    for reply, wrong in (mistakes or {}).items():
        checks.require(not shows(ax, *wrong), reply)
    checks.require(shows(ax, *points), otherwise)


def has_level(ax: Axes, y: float) -> bool:
    """Whether a horizontal line is drawn at this height."""
    return any(len(points) and np.allclose(points[:, 1], y, rtol=0.02) for points in series(ax))


def _same_rows(drawn: np.ndarray, wanted: np.ndarray) -> bool:
    if drawn.shape != wanted.shape:
        return False
    drawn, wanted = (rows[np.lexsort(rows.T[::-1])] for rows in (drawn, wanted))
    return bool(np.allclose(drawn, wanted, rtol=1e-3, atol=1e-9, equal_nan=True))
