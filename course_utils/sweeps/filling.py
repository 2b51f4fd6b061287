"""Fill in the table of scores, each by the fastest way that is exact. NaN marks a gap."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.preprocessing import StandardScaler
from threadpoolctl import ThreadpoolController

from course_utils.inputs import Table
from course_utils.sweeps import Split, linear, logistic, refit
from course_utils.sweeps.pipelines import Parted, as_numbers
from course_utils.sweeps.scoring import Scoring

_BLAS = ThreadpoolController().select(user_api="blas")

Problem = linear.LeastSquares | logistic.MaximumLikelihood


def all_scores(
    steps: Parted, X: Table, y: np.ndarray, grid: np.ndarray, splits: list[Split], score: Scoring
) -> np.ndarray:
    """(train, test) × grid × folds."""
    model, measure, alphas = steps.tuned, score.measure, steps.penalty.alphas(grid)
    problem = linear.recognize(model, measure) or logistic.recognize(model, measure)
    problem = None if issparse(X) else problem
    # NumPy and SciPy each bring a pool of threads, and the two fight when small calls alternate.
    with _BLAS.limit(limits=1 if problem else None):
        shared = _all_folds_at_once(problem, steps, X, y, alphas, splits)
        shape = 2, len(alphas), len(splits)
        scores = np.full(shape, np.nan) if shared is None else score.sign * shared
        gaps = np.isnan(scores[1])
        if not gaps.any():
            return scores
        consistent = False  # Until one fold has shown it
        with _progress_bar(int(gaps.sum())) as progress:
            for index in np.flatnonzero(gaps.any(axis=0)):
                split, found = splits[index], scores[:, :, index]
                fold, model = steps.fold(X, y, split, consistent), steps.tuned
                if problem and (dense := fold.dense()):
                    fold, model = dense, problem.converging(model, dense)
                    consistent = fold.parts[0] is fold.inputs
                    if shared is None:
                        found[:] = score.sign * problem.scores(fold, alphas)
                left = np.flatnonzero(np.isnan(found).any(axis=0))
                progress.update(gaps[:, index].sum() - len(left))
                for at in left:
                    fitted = refit.fitted(model, steps.penalty.options(float(grid[at])), fold)
                    found[:, at] = refit.scores(fitted, steps, fold, X, split, score)
                    progress.update()
    return scores


def _progress_bar(total: int) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # Its monitor is a thread, which Python in a browser cannot start.

    return Bar(total=total, desc="Fitting", unit="fit", miniters=1, delay=1, leave=False)


def _all_folds_at_once(
    problem: Problem | None,
    steps: Parted,
    X: Table,
    y: np.ndarray,
    alphas: np.ndarray,
    splits: list[Split],
) -> np.ndarray | None:
    """Least squares can standardize a fold from its sums, so its folds can share one table."""
    scalers = [step for _, step in steps.earlier]
    plain = all(type(step) is StandardScaler for step in scalers)
    if not (isinstance(problem, linear.LeastSquares) and plain) or (table := as_numbers(X)) is None:
        return None
    scale = any(scaler.with_std for scaler in scalers)
    return replace(problem, scale=scale).all_scores(table, y, alphas, splits)
