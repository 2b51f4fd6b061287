"""The fast way for ridge, the lasso and the elastic net."""

from dataclasses import dataclass
from itertools import batched
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from course_utils.sweeps import Split, lasso, ridge
from course_utils.sweeps.folds import Rows, batch_size, moments_of, rows_of, uses_each_row_once
from course_utils.sweeps.pipelines import Fold
from course_utils.sweeps.refit import Rules, honoured

_RULES: Rules = {
    "l1_ratio": lambda ratio: 0 <= ratio <= 1,
    "fit_intercept": lambda fit: fit is True,
    "positive": lambda positive: positive is False,
    "precompute": lambda precompute: isinstance(precompute, bool),
    "solver": lambda solver: solver in ("auto", "cholesky", "svd"),
    "max_iter": lambda limit: limit is None or limit >= 1000,
}


@dataclass(frozen=True)
class LeastSquares:
    """Penalized least squares with an intercept. Ridge has no `l1_ratio`."""

    l1_ratio: float | None
    measure: str
    scale: bool = False

    def scores(self, fold: Fold, alphas: np.ndarray) -> np.ndarray:
        """(train, test) × alphas for one dense fold; NaN where rounding could spoil them."""
        tables, targets = [fold.inputs, fold.parts[1]], list(fold.targets)
        if fold.parts[0] is not fold.inputs:  # Then the training part is a second held-out one.
            tables, targets = [*tables, fold.parts[0]], [*targets, targets[0]]
        y = np.concatenate(targets)
        fit, *others = np.split(np.arange(len(y)), np.cumsum([len(t) for t in targets[:-1]]))
        found = self.all_scores(np.vstack(tables), y, alphas, [(fit, part) for part in others])
        return found[:, :, 0] if len(others) == 1 else found[1].T[::-1]

    def all_scores(
        self, X: np.ndarray, y: np.ndarray, alphas: np.ndarray, splits: list[Split]
    ) -> np.ndarray:
        """(train, test) × alphas × folds, for folds of one table, which share much of the work."""
        sizes = np.array([[len(part) for part in split] for split in splits]).T
        if sizes[0].min() < 2:
            return np.full((2, len(alphas), len(splits)), np.nan)
        sums, rounding = np.zeros((2, 2, len(splits), len(alphas)))
        is_wide = sizes[0] <= X.shape[1]
        wide, tall = np.flatnonzero(is_wide), np.flatnonzero(~is_wide)
        if len(wide):
            sums[:, wide] = _wide(self, X, y, alphas, [splits[fold] for fold in wide])
        if len(tall):
            sums[:, tall], rounding[:, tall] = _tall(self, X, y, alphas, [splits[f] for f in tall])

        with np.errstate(divide="ignore", invalid="ignore"):
            if self.measure == "R²":
                variations = [[_variation(y[part]) for part in split] for split in splits]
                totals = np.array(variations).T[..., None]
                found, sure = 1 - sums / totals, rounding <= 1e-9 * np.maximum(sums, totals)
            else:
                found, sure = sums / sizes[..., None], rounding <= 1e-8 * sums
                found = np.sqrt(found) if self.measure == "RMSE" else found
        return np.where(sure.all(axis=0), found, np.nan).mT

    def converging(self, model: Any, fold: Fold) -> Any:
        """A copy of `model` that is as exact as `scores` on this fold, or else warns."""
        if self.l1_ratio is None:
            return model
        n, p = fold.inputs.shape
        tol, steps = min(model.tol, 1e-10), max(model.max_iter, 100_000)
        return clone(model).set_params(tol=tol, max_iter=steps, precompute=n > p)


def recognize(model: Any, measure: str | None) -> LeastSquares | None:
    """The problem that this model poses, if it is exactly one that we solve and score."""
    if type(model) not in (Ridge, Lasso, ElasticNet) or measure not in ("R²", "RMSE", "MSE"):
        return None
    return (
        LeastSquares(getattr(model, "l1_ratio", None), measure) if honoured(model, _RULES) else None
    )


def _variation(y: np.ndarray) -> float:
    """The sum of squares about the mean; NaN for a constant, whose R² is a convention."""
    shifted = y - y[0]
    shifted -= shifted.sum() / len(y)
    return shifted @ shifted or np.nan


def _wide(
    problem: LeastSquares, X: np.ndarray, y: np.ndarray, alphas: np.ndarray, splits: list[Split]
) -> np.ndarray:
    n, sums = len(y), np.full((2, len(splits), len(alphas)), np.nan)
    if problem.l1_ratio is not None:
        for some in batched(range(len(splits)), batch_size(X.shape[1], len(alphas))):
            folds = [rows_of(X, y, splits[index], problem.scale) for index in some]
            coefs = lasso.paths([*map(lasso.WideFold, folds)], alphas, problem.l1_ratio)
            sums[:, some] = np.stack([*map(Rows.squared_errors, folds, coefs)], axis=1)
        return sums
    small_blocks = all(len(s[1]) <= min(64, n / 3) and uses_each_row_once(s, n) for s in splits)
    if not problem.scale and small_blocks:
        sums = ridge.wide_unscaled(X.astype(float, copy=False), y, splits, alphas)
    # Near p = n, all the rows together can be ill-conditioned where a fold's rows are not.
    gaps = np.isnan(sums[0, 0])
    for index, split in enumerate(splits if gaps.any() else []):
        sums[:, index, gaps] = ridge.wide(rows_of(X, y, split, problem.scale), alphas[gaps])
    return sums


def _tall(
    problem: LeastSquares, X: np.ndarray, y: np.ndarray, alphas: np.ndarray, splits: list[Split]
) -> np.ndarray:
    results, sizes = [], (len(train) for train, _ in splits)
    for batch in moments_of(X, y, splits, problem.scale, len(alphas)):
        if problem.l1_ratio is None:
            coefs = ridge.tall(batch, alphas)
        else:
            folds = [
                lasso.TallFold(train[:-1, :-1], train[-1, :-1], train[-1, -1], test, next(sizes))
                for train, test in zip(*batch.products, strict=True)
            ]
            coefs = lasso.paths(folds, alphas, problem.l1_ratio)
        results.append(batch.squared_errors(coefs))
    return np.concatenate(results, axis=2)
