"""The values of α to try."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, Ridge, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.sparsefuncs import mean_variance_axis

from course_utils.errors import CourseError
from course_utils.inputs import Table, rows
from course_utils.sweeps.pipelines import Parted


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


def default(steps: Parted, X: Table, y: np.ndarray) -> np.ndarray:
    """A logarithmic grid from hardly any shrinkage to nearly all, for the data the model sees.

    Ridge halves a coefficient where α equals its column's sum of squares. The lasso is all zero
    above the largest covariance of a column with y.
    """
    some = np.arange(0, len(y), 1 + len(y) // 5000)
    sample: Any = rows(X, some)
    target = y[some]
    *before, model = (step for _, step in steps.earlier + steps.later)
    if not type(model).__module__.startswith(("sklearn.linear_model", "course_utils.compat")):
        return np.logspace(-4, 4, 33)
    if before:
        sample = clone(make_pipeline(*before, "passthrough")).fit_transform(sample, target)
    if issparse(sample):  # Made dense, a table of word counts may not fit in memory.
        sample = sample.tocsr().astype(float)
        variances = mean_variance_axis(sample, axis=0)[1]
    else:
        sample = np.array(sample, dtype=float)
        sample -= sample.mean(axis=0)
        variances = sample.var(axis=0)
    variances = variances[variances > 1e-24 * variances.max()] if variances.any() else np.ones(1)
    range_of_scales = variances.min() / variances.max()
    if "C" in steps.penalty.names:
        Cs = np.geomspace(1e-2 / len(y) / variances.max(), 1e3 / variances.min(), 33)
        return Cs if steps.penalty.symbol == "C" else 1 / Cs[::-1]
    if isinstance(model, ElasticNet):
        covariance = np.abs((target - target.mean()) @ sample).max() / len(some) or 1.0
        top = 1.2 * covariance / max(model.l1_ratio, 0.01)
        bottom = top * 1e-4 * np.sqrt(range_of_scales)
        if model.l1_ratio < 1:  # Its ridge part has to fade too.
            bottom = min(bottom, 1e-3 * variances.min())
        return np.geomspace(bottom, top, 100)
    if isinstance(model, Ridge | RidgeClassifier):
        return np.geomspace(1e-2 * variances.min(), 100 * len(y) * variances.sum(), 100)
    return np.logspace(-6, 2, 33) * variances.mean()
