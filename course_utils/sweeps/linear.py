"""The fast way, for the models whose whole path can be solved at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils.inputs import Table
from course_utils.sweeps import Split, lasso, ridge
from course_utils.sweeps.folds import moments_of, rows_of, uses_each_row_once

# For each option, the values that lead to the converged answer. An unknown option means a refit.
_HONOURED = {
    "alpha": lambda _: True,
    "copy_X": lambda _: True,
    "random_state": lambda _: True,
    "selection": lambda _: True,
    "warm_start": lambda _: True,
    "l1_ratio": lambda ratio: 0 <= ratio <= 1,
    "fit_intercept": lambda fit: fit is True,
    "positive": lambda positive: positive is False,
    "precompute": lambda precompute: isinstance(precompute, bool),
    "solver": lambda solver: solver in ("auto", "cholesky", "svd"),
    "max_iter": lambda limit: limit is None or limit >= 1000,
    "tol": lambda tol: tol <= 1e-4,
}


@dataclass(frozen=True)
class Problem:
    """Penalized least squares with an intercept. Ridge has no `l1_ratio`."""

    l1_ratio: float | None
    scale: bool


def recognize(model: Any, scaler: Any) -> Problem | None:
    """The problem that this model and scaler pose, if it is exactly one that `fill` solves."""
    if type(model) is Pipeline and scaler is None and len(model) == 2:
        scaler, model = (step for _, step in model.steps)
    if type(model) not in (Ridge, Lasso, ElasticNet):
        return None
    if scaler is not None and type(scaler) is not StandardScaler:
        return None
    options = model.get_params(deep=False).items()
    if not all(name in _HONOURED and _HONOURED[name](value) for name, value in options):
        return None
    return Problem(getattr(model, "l1_ratio", None), scaler is not None and scaler.with_std)


def fill(
    scores: np.ndarray,
    problem: Problem,
    X: Table,
    y: np.ndarray,
    alphas: np.ndarray,
    splits: list[Split],
    scoring: str,
) -> None:
    """Write into `scores`, (train, test) × alphas × folds, all that are sure to be accurate."""
    sizes = np.array([[len(part) for part in split] for split in splits]).T
    if sizes[0].min() < 2:
        return
    X = np.asarray(X)
    X = X if X.dtype.kind in "fiu" else X.astype(float)
    sums, rounding = np.zeros((2, 2, len(splits), len(alphas)))
    is_wide = sizes[0] <= X.shape[1]
    wide, tall = np.flatnonzero(is_wide), np.flatnonzero(~is_wide)
    if len(wide):
        sums[:, wide] = _wide(problem, X, y, alphas, [splits[fold] for fold in wide])
    if len(tall):
        sums[:, tall], rounding[:, tall] = _tall(problem, X, y, alphas, [splits[f] for f in tall])

    with np.errstate(divide="ignore", invalid="ignore"):
        if scoring == "rmse":
            found, sure = np.sqrt(sums / sizes[..., None]), rounding <= 1e-8 * sums
        else:
            totals = np.array([[_variation(y[part]) for part in split] for split in splits])
            totals = totals.T[..., None]
            found, sure = 1 - sums / totals, rounding <= 1e-9 * np.maximum(sums, totals)
    scores[:] = np.where(sure.all(axis=0), found, np.nan).mT


def _variation(y: np.ndarray) -> float:
    """The sum of squares about the mean; NaN for a constant, whose R² is a convention."""
    shifted = y - y[0]
    shifted -= shifted.sum() / len(y)
    return shifted @ shifted or np.nan


def _wide(
    problem: Problem, X: np.ndarray, y: np.ndarray, alphas: np.ndarray, splits: list[Split]
) -> np.ndarray:
    n = len(y)
    sums = np.full((2, len(splits), len(alphas)), np.nan)
    small_blocks = all(len(s[1]) <= min(64, n / 3) and uses_each_row_once(s, n) for s in splits)
    if problem == Problem(None, scale=False) and small_blocks:
        sums = ridge.wide_unscaled(X.astype(float, copy=False), y, splits, alphas)
    # Near p = n, all the rows together can be ill-conditioned where a fold's rows are not.
    gaps = np.isnan(sums[0, 0])
    for index, split in enumerate(splits if gaps.any() else []):
        fold = rows_of(X, y, split, problem.scale)
        if problem.l1_ratio is None:
            sums[:, index, gaps] = ridge.wide(fold, alphas[gaps])
        else:
            coefs = lasso.path(lasso.WideFold(fold), alphas, problem.l1_ratio)
            sums[:, index] = fold.squared_errors(coefs)
    return sums


def _tall(
    problem: Problem, X: np.ndarray, y: np.ndarray, alphas: np.ndarray, splits: list[Split]
) -> np.ndarray:
    results, sizes = [], (len(train) for train, _ in splits)
    for batch in moments_of(X, y, splits, problem.scale, len(alphas)):
        if problem.l1_ratio is None:
            coefs = ridge.tall(batch, alphas)
        else:
            folds = [lasso.TallFold(each, next(sizes)) for each in batch.products.swapaxes(0, 1)]
            coefs = np.array([lasso.path(fold, alphas, problem.l1_ratio) for fold in folds])
        results.append(batch.squared_errors(coefs))
    return np.concatenate(results, axis=2)
