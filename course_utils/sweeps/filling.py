"""Fill in the table of scores, each by the fastest way that is exact. NaN marks a gap."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn.preprocessing import StandardScaler
from threadpoolctl import ThreadpoolController

from course_utils.inputs import Table
from course_utils.sweeps import Split, linear, logistic, refit
from course_utils.sweeps.pipelines import Fold, Parted, as_numbers
from course_utils.sweeps.scoring import Scoring

_BLAS = ThreadpoolController().select(user_api="blas")
# A smaller table's time goes to Python, which threads share. Each thread holds copies of its fold.
_CELLS_FOR_THREADS, _MOST_THREADS = 50_000, 4

Problem = linear.LeastSquares | logistic.MaximumLikelihood


class _Task(NamedTuple):
    fold: Fold
    model: Any  # To refit where the fast way leaves a gap.
    problem: Problem | None  # If the fast way can take this fold.

    def solve(self, alphas: np.ndarray) -> np.ndarray | None:
        return self.problem.scores(self.fold, alphas) if self.problem else None


def all_scores(
    steps: Parted, X: Table, y: np.ndarray, grid: np.ndarray, splits: list[Split], score: Scoring
) -> np.ndarray:
    """(train, test) × grid × folds."""
    model, measure, alphas = steps.tuned, score.measure, steps.penalty.alphas(grid)
    problem = linear.recognize(model, measure) or logistic.recognize(model, measure)
    problem = None if issparse(X) else problem
    threads = _threads(problem, X)
    # NumPy and SciPy each bring a pool of threads, and the two fight when small calls alternate.
    with _BLAS.limit(limits=1 if problem else None):
        shared = _all_folds_at_once(problem, steps, X, y, alphas, splits)
        shape = 2, len(alphas), len(splits)
        scores = np.full(shape, np.nan) if shared is None else score.sign * shared
        gaps = np.isnan(scores[1])
        if not gaps.any():
            return scores
        unfilled = np.flatnonzero(gaps.any(axis=0))
        tasks = _tasks(problem, steps, X, y, [splits[index] for index in unfilled])
        if shared is not None:  # The fast way has had its turn.
            tasks = (task._replace(problem=None) for task in tasks)
        solved = _solved(tasks, alphas, threads)
        with _progress_bar(int(gaps.sum())) as progress:
            for index, ((fold, model, _), fast) in zip(unfilled, solved, strict=True):
                split, found = splits[index], scores[:, :, index]
                if fast is not None:
                    found[:] = score.sign * fast
                left = np.flatnonzero(np.isnan(found).any(axis=0))
                progress.update(gaps[:, index].sum() - len(left))
                for at in left:
                    fitted = refit.fitted(model, steps.penalty.options(float(grid[at])), fold)
                    found[:, at] = refit.scores(fitted, steps, fold, X, split, score)
                    progress.update()
    return scores


def _tasks(
    problem: Problem | None, steps: Parted, X: Table, y: np.ndarray, splits: list[Split]
) -> Iterator[_Task]:
    consistent = False  # Until one fold has shown it
    for split in splits:
        fold = steps.fold(X, y, split, consistent)
        if problem and (dense := fold.dense()):
            consistent = dense.parts[0] is dense.inputs
            yield _Task(dense, problem.converging(steps.tuned, dense), problem)
        else:
            yield _Task(fold, steps.tuned, None)


def _solved(
    tasks: Iterator[_Task], alphas: np.ndarray, threads: int
) -> Iterator[tuple[_Task, np.ndarray | None]]:
    """Each with the fast way's scores. None of the user's code runs in a thread."""
    if threads == 1:  # Python in a browser can start none.
        yield from ((task, task.solve(alphas)) for task in tasks)
        return
    with ThreadPoolExecutor(threads) as pool:
        # One waits ready, so that a thread that finishes early need not stand idle.
        jobs = ((task, pool.submit(task.solve, alphas)) for task in tasks)
        started = deque(islice(jobs, threads))
        while started:
            started.extend(islice(jobs, 1))
            task, job = started.popleft()
            yield task, job.result()


def _threads(problem: Problem | None, X: Table) -> int:
    """How many folds to solve side by side: no more than the threads that NumPy may use."""
    if not isinstance(problem, logistic.MaximumLikelihood) or np.size(X) < _CELLS_FOR_THREADS:
        return 1
    allowed = [each["num_threads"] or 1 for each in _BLAS.info()]
    return min(_MOST_THREADS, *allowed or [1])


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
