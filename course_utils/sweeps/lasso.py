"""Lasso and elastic net along a grid of α, by an active-set method.

Once the non-zero coefficients and their signs are known, the solution is one linear solve, and
the next α needs nearly the same ones. Each solution is checked against the optimality conditions,
so there is no tolerance to choose. (scikit-learn's `lars_path` is slower, has no elastic net, and
drops collinear columns.) NaN marks an α that it could not solve.
"""

import warnings
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dposv, dpstrf
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path

from course_utils.sweeps.folds import Rows

_DESCENT_PRODUCTS = 100_000_000  # What coordinate descent may spend on choosing one solution


class TallFold:
    """The products that the method needs, looked up in one fold's moments."""

    def __init__(self, products: np.ndarray, n: int) -> None:
        self.train, self.test, self.n = *products, n
        self.squares = np.diag(self.train)
        self.xy = self.train[-1, :-1]

    def select(self, active: np.ndarray) -> np.ndarray:
        return self.train.take(active, axis=0)

    def gram(self, selected: np.ndarray, active: np.ndarray) -> np.ndarray:
        return selected.take(active, axis=1)

    def gradient(self, selected: np.ndarray, coef: np.ndarray) -> np.ndarray:
        return self.xy - (coef @ selected)[:-1]

    def test_gram(self, active: np.ndarray) -> np.ndarray:
        return self.test.take(active, axis=0).take(active, axis=1)

    def for_descent(self) -> dict[str, Any]:
        # Given the products, `enet_path` reads only the shape of X and the length of y.
        X, y = np.zeros((1, len(self.xy))), np.sqrt(self.squares[-1:])
        return {"X": X, "y": y, "precompute": self.train[:-1, :-1].copy(), "Xy": self.xy.copy()}


class WideFold:
    """The same products, computed from one fold's rows as they are needed."""

    def __init__(self, fold: Rows) -> None:
        self.features, self.y, self.test = fold.train[:-1], fold.train[-1], fold.test
        self.n = len(self.y)
        self.squares = np.einsum("pn,pn->p", fold.train, fold.train)
        self.xy = self.features @ self.y

    def select(self, active: np.ndarray) -> np.ndarray:
        return self.features.take(active, axis=0)

    def gram(self, selected: np.ndarray, active: np.ndarray) -> np.ndarray:
        return selected @ selected.T

    def gradient(self, selected: np.ndarray, coef: np.ndarray) -> np.ndarray:
        return self.features @ (self.y - coef @ selected)

    def test_gram(self, active: np.ndarray) -> np.ndarray:
        return self.test[active] @ self.test[active].T

    def for_descent(self) -> dict[str, Any]:
        return {"X": self.features.T, "y": self.y, "precompute": False}


Fold = TallFold | WideFold


def path(fold: Fold, alphas: np.ndarray, l1_ratio: float) -> np.ndarray:
    """Coefficients, p × alphas."""
    p = len(fold.xy)
    coefs = np.full((len(alphas), p), np.nan)
    coef, signs = np.zeros(p), np.zeros(p)
    rounding = 1e-13 * np.sqrt(np.abs(fold.squares[:-1] * fold.squares[-1]))
    pull = np.zeros(p)
    for index in np.argsort(-alphas):
        l1, l2 = fold.n * alphas[index] * l1_ratio, fold.n * alphas[index] * (1 - l1_ratio)
        solved = _solve(fold, coef, signs, l1, l2, rounding)
        if solved is None:
            break
        gradient, collinear = solved
        tied = (np.abs(gradient) > l1 * (1 - 1e-7) - rounding) | (signs != 0)
        doubtful = collinear or np.count_nonzero(tied) > np.count_nonzero(signs)
        if not doubtful or _predictions_are_unique(fold, np.flatnonzero(tied), l2):
            coefs[index] = coef
        elif l1:
            coefs[index] = _as_scikit_learn_chooses(fold, l1, l2, rounding)
        if l1:
            # Admit now the features whose pull, if it keeps growing so, passes the next threshold.
            last, pull = pull, gradient / l1
            if last.any():
                soon = ((np.abs(2 * pull - last) > 1.001) & (signs == 0)).nonzero()[0]
                if np.count_nonzero(signs) + len(soon) < fold.n or l2:
                    signs[soon] = np.sign(pull[soon])
    return coefs.T


def _as_scikit_learn_chooses(fold: Fold, l1: float, l2: float, rounding: np.ndarray) -> np.ndarray:
    """Of several solutions, the one that coordinate descent reaches, or else one near its end."""
    data = fold.for_descent()
    size = max(data["X"].size, np.size(data["precompute"]))
    most = int(np.clip(_DESCENT_PRODUCTS // size, 1000, 100_000))
    options = {"max_iter": most, "tol": 1e-10, "random_state": 0, "check_input": False}
    penalty = {"alphas": [(l1 + l2) / len(data["y"])], "l1_ratio": l1 / (l1 + l2)}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, coefs, _, (passes,) = enet_path(**data, **penalty, **options, return_n_iter=True)
    coef, signs = coefs[:, 0], np.sign(coefs[:, 0])
    if passes < most:
        return coef
    for _ in range(3):  # A nudged step falls a little short.
        if (solved := _solve(fold, coef, signs, l1, l2, rounding)) is None:
            break
        if (np.abs(solved[0] - l1 * signs - l2 * coef) <= rounding)[signs != 0].all():
            return coef
    return coef * np.nan


def _solve(
    fold: Fold, coef: np.ndarray, signs: np.ndarray, l1: float, l2: float, rounding: np.ndarray
) -> tuple[np.ndarray, bool] | None:
    """Move `coef` and `signs` to the optimum; return the gradient there, and any collinearity."""
    threshold = l1 + rounding
    for _ in range(100 + 20 * min(fold.n, len(coef))):
        active = signs.nonzero()[0]
        selected, sign = fold.select(active), signs[active]
        now, right = coef[active], fold.xy[active] - l1 * sign
        target, collinear = _target(fold, selected, active, now, right, l2)
        crossing = (target * sign < 0).nonzero()[0]
        if len(crossing):
            # Go as far as the first coefficient that reaches zero, and drop it.
            steps = now[crossing] / (now[crossing] - target[crossing])
            step = steps.min()
            coef[active] = now + step * (target - now)
            dropped = active[crossing[steps == step]]
            coef[dropped] = signs[dropped] = 0
            continue
        coef[active] = target
        gradient = fold.gradient(selected, target)
        excess = np.abs(gradient) - threshold
        excess[active] = 0
        entering = (excess > 0).nonzero()[0]
        if not len(entering):
            return gradient, collinear
        room = max(1, fold.n - 1 - len(active), len(active) // 4 if l2 else 0)
        if len(entering) > room:
            entering = entering[np.argsort(-excess[entering])[:room]]
        signs[entering] = np.sign(gradient[entering])
    return None


def _target(
    fold: Fold,
    selected: np.ndarray,
    active: np.ndarray,
    now: np.ndarray,
    right: np.ndarray,
    l2: float,
) -> tuple[np.ndarray, bool]:
    """Solve (XᵀX + l2 I) b = right on the active columns; say if they are all but collinear."""
    if not len(active):
        return right, False
    if len(active) > 1.5 * fold.n and l2 > 1e-6 * fold.squares[active].max():
        # Woodbury's identity: an n × n system in place of a larger one.
        kernel = selected.T @ selected + l2 * np.eye(fold.n)
        return (right - selected @ dposv(kernel, right @ selected)[1]) / l2, False
    gram = fold.gram(selected, active)
    diagonal = gram.reshape(-1)[:: len(active) + 1]
    diagonal += l2
    factor, solution, failed = dposv(gram.T, right, lower=True)
    if not failed and (factor.diagonal() ** 2 / diagonal).min() > 1e-10:
        return solution, False
    # A nudge makes a singular system solvable: the step then runs along any flat direction that
    # lowers the penalty, and along no other.
    unmet = right - gram @ now
    diagonal *= 1 + 1e-11
    return now + np.linalg.solve(gram, unmet), True


def _predictions_are_unique(fold: Fold, tied: np.ndarray, l2: float) -> bool:
    """Whether columns that are collinear in the training rows are so in the held-out rows too."""
    tied = tied[fold.squares[tied] > 0]
    if not len(tied):
        return True
    if len(tied) > 4 * fold.n:
        return bool(l2 > 1e-6 * fold.squares[tied].max())
    norms = np.sqrt(fold.squares[tied])
    gram = fold.gram(fold.select(tied), tied) + l2 * np.eye(len(tied))
    factor, order, rank, _ = dpstrf(gram / np.outer(norms, norms), tol=1e-9)
    # Each column past the rank, less its expression in those before, is zero in the training rows.
    expressed = solve_triangular(factor[:rank, :rank], factor[:rank, rank:], check_finite=False)
    flat = np.vstack([-expressed, np.eye(len(tied) - rank)])
    flat /= np.linalg.norm(flat, axis=0) * norms[order - 1, None]
    tied = tied[order - 1]
    return bool(np.abs(flat.T @ fold.test_gram(tied) @ flat).max(initial=0) < 1e-13)
