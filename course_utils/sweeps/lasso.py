"""Lasso and elastic net along a grid of α: by `homotopy` where it can, or else by active sets.

Once the non-zero coefficients and their signs are known, the solution is one linear solve, and
the next α needs nearly the same ones. Each solution is checked against the optimality conditions,
so there is no tolerance to choose. NaN marks an α that it could not solve.
"""

import warnings
from collections.abc import Sequence
from itertools import batched
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dposv, dpstrf
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path

from course_utils.sweeps import homotopy
from course_utils.sweeps.folds import Rows, batch_size

_MOST_FOR_LASSO, _MOST_FOR_NET = 512, 32  # Features, past which `homotopy` is the slower
_ROUNDING = 1e-13  # How far off a gradient may be, for columns of unit length
_DESCENT_PRODUCTS = 100_000_000  # What coordinate descent may spend on choosing one solution


class TallFold:
    """The products that the method needs, from XᵀX, Xᵀy, yᵀy and the held-out rows' XᵀX."""

    def __init__(self, xx: np.ndarray, xy: np.ndarray, yy: float, test: np.ndarray, n: int) -> None:
        self.xx, self.xy, self.yy, self.test, self.n = xx.copy(), xy.copy(), yy, test, n
        self.squares = xx.diagonal()
        self.rounding = _ROUNDING * np.sqrt(np.abs(self.squares * yy))

    def gram(self, active: np.ndarray, held_out: bool = False) -> np.ndarray:
        return (self.test if held_out else self.xx).take(active, axis=0).take(active, axis=1)

    def gradient(self, active: np.ndarray, coef: np.ndarray) -> np.ndarray:
        return self.xy - self.xx @ coef

    def for_descent(self) -> dict[str, Any]:
        # Given the products, `enet_path` reads only the shape of X and the length of y.
        X, y = np.zeros((1, len(self.xy))), np.sqrt([self.yy])
        return {"X": X, "y": y, "precompute": self.xx, "Xy": self.xy}


class WideFold:
    """The same products, computed from one fold's rows as they are needed."""

    def __init__(self, fold: Rows) -> None:
        self.features, self.y, self.test = fold.train[:-1], fold.train[-1], fold.test
        self.n, self.xy, self.yy = len(self.y), self.features @ self.y, self.y @ self.y
        self.squares = np.vecdot(self.features, self.features)
        self.rounding = _ROUNDING * np.sqrt(self.squares * self.yy)

    def gram(self, active: np.ndarray, held_out: bool = False) -> np.ndarray:
        return (part := (self.test if held_out else self.features).take(active, axis=0)) @ part.T

    def gradient(self, active: np.ndarray, coef: np.ndarray) -> np.ndarray:
        return self.features @ (self.y - coef[active] @ self.features.take(active, axis=0))

    def for_descent(self) -> dict[str, Any]:
        return {"X": self.features.T, "y": self.y, "precompute": False}


Products = TallFold | WideFold


def paths(folds: Sequence[Products], alphas: np.ndarray, l1_ratio: float) -> np.ndarray:
    """Coefficients, folds × p × alphas."""
    every = np.arange(p := len(folds[0].xy))
    coefs = np.full((len(folds), len(alphas), p), np.nan)
    lanes, most = (1, _MOST_FOR_LASSO) if l1_ratio == 1 else (len(alphas), _MOST_FOR_NET)
    in_step = len(folds) if p <= min(most, 128 * len(folds)) else 0  # Few folds share little.
    for some in batched(range(in_step), batch_size(p, p * lanes)):
        grams = np.array([folds[at].gram(every) for at in some])
        xy, n = np.array([folds[at].xy for at in some]), [folds[at].n for at in some]
        coefs[some, :] = homotopy.solve(grams, xy, np.outer(n, alphas), l1_ratio)
    for index in np.flatnonzero(np.isnan(coefs[..., 0]).any(axis=1)).tolist():
        _fill(coefs[index], folds[index], alphas, l1_ratio)
    return coefs.mT


def _fill(coefs: np.ndarray, fold: Products, alphas: np.ndarray, l1_ratio: float) -> None:
    """Solve for each α whose row is NaN, starting from the α above it."""
    coef, signs, pull = np.zeros((3, len(fold.xy)))
    for index in np.argsort(-alphas):
        if not np.isnan(coefs[index, 0]):
            coef, signs, pull = coefs[index].copy(), np.sign(coefs[index]), 0 * pull
            continue
        l1, l2 = fold.n * alphas[index] * l1_ratio, fold.n * alphas[index] * (1 - l1_ratio)
        if not (solved := solve(fold, coef, signs, l1, l2)):
            break
        if not len(flat := ways_to_differ(fold, coef, *solved, l1, l2)):
            coefs[index] = coef
        elif l1 and np.isfinite(flat).all():
            coefs[index] = _where_descent_ends(fold, coef, np.sign(solved[0]), flat, l1, l2)
        if l1:
            # Admit now the features whose pull, if it keeps growing so, passes the next threshold.
            last, pull = pull, solved[0] / l1
            soon = ((np.abs(2 * pull - last) > 1.001) & (signs == 0)).nonzero()[0]
            if last.any() and (np.count_nonzero(signs) + len(soon) < fold.n or l2):
                signs[soon] = np.sign(pull[soon])


def _where_descent_ends(
    fold: Products, coef: np.ndarray, signs: np.ndarray, flat: np.ndarray, l1: float, l2: float
) -> np.ndarray:
    """Of the solutions `coef` + z `flat` with these `signs`, the one that scikit-learn reaches.

    Cyclic descent crawls there, but its end can be foreseen. With L the lower triangle of XᵀX, a
    pass changes `flat` L b only by the pull of the penalty. In sum that is the push of the
    coefficients that end at zero, which Murty's pivoting finds.
    """
    data, p = fold.for_descent(), len(coef)
    most = np.clip(_DESCENT_PRODUCTS / p / min(p, fold.n), 1000, 100_000)
    most = int(most * np.clip(p / fold.n, 0.1, 1))  # With many rows the crawl begins sooner.
    options = {"max_iter": most, "tol": 1e-10, "random_state": 0, "check_input": False}
    penalty = {"alphas": [(l1 + l2) / len(data["y"])], "l1_ratio": l1 / (l1 + l2)}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        gap = enet_path(**data, **penalty, **options)[1][:, 0] - coef
    used = np.flatnonzero((gap != 0) | flat.any(axis=0))
    lower, units = flat[:, used] @ np.tril(fold.gram(used)), signs * np.sqrt(fold.squares)
    walls = (flat * units)[:, used]
    moves = np.linalg.solve(lower @ flat[:, used].T, np.c_[lower @ gap[used], walls])
    start, held = np.abs(coef * units)[used] + moves[:, 0] @ walls, np.zeros(len(used), bool)
    for _ in range(20 * len(used)):
        effects = walls.T @ (pushes := moves[:, 1:][:, held])
        force = np.linalg.solve(effects[held] + 1e-11 * np.eye(held.sum()), -start[held])
        wrong = start + effects @ force < -1e-10 * np.sqrt(fold.yy)
        wrong[held] = force < 0
        if not wrong.any():
            return coef + (moves[:, 0] + pushes @ force) @ flat
        held[wrong.argmax()] ^= True
    return coef * np.nan


def solve(
    fold: Products, coef: np.ndarray, signs: np.ndarray, l1: float | np.ndarray, l2: float
) -> tuple[np.ndarray, bool] | None:
    """Move `coef` and `signs` to the optimum; return the gradient there, and any collinearity."""
    threshold = l1 + fold.rounding
    for _ in range(100 + 20 * min(fold.n, len(coef))):
        active = signs.nonzero()[0]
        now = coef[active]
        target, collinear = _target(fold, active, now, (fold.xy - l1 * signs)[active], l2)
        if len(crossing := (target * signs[active] < 0).nonzero()[0]):
            # Go as far as the first coefficient that reaches zero, and drop it.
            steps = now[crossing] / (now[crossing] - target[crossing])
            coef[active] = now + (step := steps.min()) * (target - now)
            dropped = active[crossing[steps == step]]
            coef[dropped] = signs[dropped] = 0
            continue
        coef[active] = target
        gradient = fold.gradient(active, coef)
        excess = np.abs(gradient) - threshold
        excess[active] = 0
        if not len(entering := (excess > 0).nonzero()[0]):
            return gradient, collinear
        room = max(1, fold.n - 1 - len(active), len(active) // 4 if l2 else 0)
        entering = entering[np.argsort(-excess[entering])[:room]]
        signs[entering] = np.sign(gradient[entering])
    return None


def _target(
    fold: Products, active: np.ndarray, now: np.ndarray, right: np.ndarray, l2: float
) -> tuple[np.ndarray, bool]:
    """Solve (XᵀX + l2 I) b = right on the active columns; say if they are all but collinear."""
    if not len(active):
        return right, False
    is_firm = l2 and _is_firm(l2, fold.squares[active])
    if is_firm and isinstance(fold, WideFold) and len(active) > 1.5 * fold.n:
        # Woodbury's identity: an n × n system in place of a larger one.
        selected = fold.features[active]
        kernel = selected.T @ selected + l2 * np.eye(fold.n)
        return (right - selected @ dposv(kernel, right @ selected)[1]) / l2, False
    gram = fold.gram(active)
    diagonal = gram.reshape(-1)[:: len(active) + 1]
    diagonal += l2
    factor, solution, failed = dposv(gram.T, right, lower=True)
    if not failed and (factor.diagonal() ** 2 / diagonal).min() > 1e-10:
        return solution, False
    # A nudge makes a singular system solvable: the step then runs along any flat direction that
    # lowers the penalty, and along no other.
    unmet = right - gram @ now
    diagonal *= 1 + 1e-11
    _, step, failed = dposv(gram.T, unmet, lower=True)
    return now + (np.linalg.solve(gram, unmet) if failed else step), True


def _is_firm(l2: float, squares: np.ndarray) -> bool:
    """Whether the ridge term leaves only one solution for these columns, rounding and all."""
    return bool(l2 > 1e-6 * squares.max())


def ways_to_differ(
    fold: Products, coef: np.ndarray, gradient: np.ndarray, collinear: bool, l1: Any, l2: float
) -> np.ndarray:
    """Rows that span the changes of `coef` that fit as well; none if all of them predict alike."""
    none = np.empty((0, len(coef)))
    if l2 and _is_firm(l2, fold.squares):
        return none
    free = (np.abs(gradient) > l1 * (1 - 1e-7) - fold.rounding) | (coef != 0)
    tied = (free & (fold.squares > 0)).nonzero()[0]
    if len(tied) <= (0 if collinear else np.count_nonzero(coef)):
        return none
    if len(tied) > 4 * fold.n:  # Too many to work out
        return none if _is_firm(l2, fold.squares[tied]) else coef[None] * np.nan
    norms, gram = np.sqrt(fold.squares[tied]), fold.gram(tied) + l2 * np.eye(len(tied))
    factor, order, rank, _ = dpstrf(gram / np.outer(norms, norms), tol=1e-9)
    # Each column past the rank, less its expression in those before, is zero in the training rows.
    expressed = solve_triangular(factor[:rank, :rank], factor[:rank, rank:], check_finite=False)
    flat = np.vstack([-expressed, np.eye(len(tied) - rank)])
    flat /= np.linalg.norm(flat, axis=0) * norms[order - 1, None]
    test = fold.gram(tied := tied[order - 1], held_out=True)
    alike = np.vecdot(flat.T, flat.T @ test) < 1e-13 * (1 + test.diagonal() @ flat**2)
    ways = np.zeros((len(alike), len(coef)))
    ways[:, tied] = flat.T
    return none if alike.all() else ways
