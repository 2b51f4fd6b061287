"""The values of α to try."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.errors import CourseError
from course_utils.inputs import Table
from course_utils.sweeps.linear import Problem


def given(alphas: ArrayLike, symbol: str) -> np.ndarray:
    """The user's values as a flat array of their own."""
    try:
        grid = np.array(alphas, dtype=float).ravel()
    except (TypeError, ValueError):
        grid = np.array([])
    if not len(grid) or not np.isfinite(grid).all():
        raise CourseError("alphas should be a list of finite numbers, such as np.logspace(-3, 3).")
    if symbol == "C" and grid.min() <= 0:
        raise CourseError(f"The grid holds {grid.min():g}, but C must be above 0: use np.logspace.")
    if grid.min() < 0:
        raise CourseError(f"alphas holds {grid.min():g}, but α cannot be negative: use 0 or more.")
    return grid


def default(problem: Problem | None, X: Table, y: np.ndarray) -> np.ndarray:
    """A logarithmic grid from hardly any shrinkage to nearly all."""
    return np.logspace(-4, 4, 33)
