"""Minimize a log loss plus λ/2 ‖b‖² for a grid of λ, by preconditioned conjugate gradients.

Neighbouring λ descend together, so that one matrix product serves them all, from the solution of
the stronger penalty before them. They share one Hessian, whose eigenvalues λ only shifts, and it is
kept for as long as it serves. NaN marks a λ that did not converge.
"""

import numpy as np

from course_utils.sweeps.likelihoods import Likelihood

_TOLERANCE = 1e-6  # Stop when a step moves no row's log odds by more.
_MOST_STEPS = 300
_TINY = 1e-300  # Keeps 0 / 0 away where a gradient is exactly zero.
_WORST_CONDITION = 1e14
_SPAN = 50  # The largest ratio of two λ that descend together
_BATCH_FLOATS = 2_000_000


def path(
    loss: Likelihood, features: np.ndarray, lambdas: np.ndarray, intercept: bool
) -> np.ndarray:
    """Coefficients, lambdas × outputs × features. An intercept is the last feature."""
    p, n = features.shape
    coefs = np.full((len(lambdas), loss.outputs, p), np.nan)
    penalized = np.ones((loss.outputs, p))
    penalized[:, -1] = not intercept
    start = np.zeros((loss.outputs, p))
    newton = _Preconditioner(loss, features, penalized.ravel() > 0)
    # With no penalty there may be no minimum.
    left = np.argsort(-lambdas)[: np.count_nonzero(lambdas)]
    most = np.clip(_BATCH_FLOATS // (n * loss.outputs), 1, 64)
    while len(left):
        size = min(most, np.count_nonzero(lambdas[left] >= lambdas[left[0]] / _SPAN))
        block, left = left[:size], left[size:]
        penalties = lambdas[block, None, None] * penalized
        coefs[block] = _descend(loss, features, penalties, start, newton)
        start = coefs[block[-1]]
        if np.isnan(start).any():  # A weaker penalty is harder still.
            break
    return coefs


def margins(coefs: np.ndarray, features: np.ndarray) -> np.ndarray:
    """`coefs @ features`, in one product rather than one for each λ."""
    return (coefs.reshape(-1, len(features)) @ features).reshape(*coefs.shape[:2], -1)


class _Preconditioner:
    """Newton's direction for any λ, from the Hessian at a point nearby."""

    def __init__(self, loss: Likelihood, features: np.ndarray, penalized: np.ndarray) -> None:
        self.loss, self.features, self.penalized = loss, features, penalized
        # A new Hessian and its eigenvectors cost about as much as this many steps for one λ.
        size, cells = len(penalized), loss.outputs * features.shape[1]
        self.price = 30 + size / 6 * (1 + 7 * size / cells)
        self.renew(loss.chances(np.zeros((1, loss.outputs, features.shape[1])))[0])

    @property
    def is_due(self) -> bool:
        """Whether the steps since the last Hessian have cost as much as a new one would."""
        return self.steps > self.price

    def renew(self, chances: np.ndarray) -> None:
        hessian = self.loss.hessian(chances, self.features)
        bound, free = self.penalized, ~self.penalized
        # With the intercepts eliminated, the penalty adds λ to every other eigenvalue.
        own, turn = np.linalg.eigh(hessian[np.ix_(free, free)])
        own, cross = own.clip(1e-12), turn.T @ hessian[np.ix_(free, bound)]
        slope = cross / own[:, None]
        values, vectors = np.linalg.eigh(hessian[np.ix_(bound, bound)] - cross.T @ slope)
        self.values, self.basis = np.empty(len(hessian)), np.zeros_like(hessian)
        self.values[free], self.values[bound] = own, values.clip(0)
        self.basis[np.ix_(bound, bound)] = vectors
        self.basis[np.ix_(free, bound)] = -turn @ slope @ vectors
        self.basis[np.ix_(free, free)] = turn
        self.steps = 0

    def solve(self, gradient: np.ndarray, penalties: np.ndarray) -> np.ndarray:
        self.steps += len(gradient)
        values = self.values + penalties.reshape(len(gradient), -1)
        least = values[:, self.penalized].min(axis=1)
        values[least * _WORST_CONDITION < self.values.max()] = np.nan
        turned = gradient.reshape(values.shape) @ self.basis
        return ((turned / values) @ self.basis.T).reshape(gradient.shape)


def _descend(
    loss: Likelihood,
    features: np.ndarray,
    penalties: np.ndarray,
    start: np.ndarray,
    newton: _Preconditioner,
) -> np.ndarray:
    solved, going = np.full(penalties.shape, np.nan), np.arange(len(penalties))
    # Until the first step, one row of these stands for all.
    coefs, fit = start[None], margins(start[None], features)
    direction = before = np.zeros(penalties.shape)
    size_before = np.full(len(going), np.inf)  # Infinity forgets the last direction.
    for count in range(_MOST_STEPS):
        chances = loss.chances(fit)
        gradient = margins(loss.slopes(chances), features.T) + penalties * coefs
        if count % 6 == 2 and newton.is_due:  # Two steps in, the middle λ is near its solution.
            newton.renew(chances[len(chances) // 2])
            size_before[:] = np.inf
        step = newton.solve(gradient, penalties)
        size = _dots(gradient, step)
        memory = np.maximum((size - _dots(before, step)) / size_before, 0)  # Polak and Ribière's
        direction = memory[:, None, None] * direction - step
        before, size_before = gradient, size + _TINY

        change = margins(direction, features)
        curvature = loss.curvature(chances, change) + _dots(penalties * direction, direction)
        length = -_dots(gradient, direction) / (curvature + _TINY)
        largest = np.maximum(change.max(axis=(1, 2)), -change.min(axis=(1, 2)))
        reach = np.abs(length) * largest
        # The curvature holds only nearby, so a step that moves log odds by tens is shortened.
        far = reach / 16 + _TINY
        length = (length * (np.log1p(far) / far))[:, None, None]
        coefs = coefs + length * direction
        change *= length
        fit = np.add(change, fit, out=change)

        on = np.maximum(reach, largest) > _TOLERANCE  # NaN stops too, and stays NaN.
        if not on.all():
            solved[going[~on]] = coefs[~on]
            if not on.any():
                break
            going, coefs, fit, penalties = going[on], coefs[on], fit[on], penalties[on]
            direction, before, size_before = direction[on], before[on], size_before[on]
    return solved


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("cop,cop->c", first, second)
