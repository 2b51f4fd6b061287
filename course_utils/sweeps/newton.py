"""Minimize a log loss plus α/2 ‖b‖² by Newton's method, for several α at once.

Gradients are exact. Each step comes from conjugate gradients, in single precision where that is
safe, with the Hessian of a nearby α as preconditioner, or just its block for each class. NaN marks
an α that did not converge.
"""

import numpy as np
from scipy.linalg import get_lapack_funcs, helmert
from scipy.linalg.blas import dtrsv, strsv

from course_utils.sweeps.likelihood import Likelihood, bend, chances_of, product

TOLERANCE, _ROUGH = 1e-6, 0.1  # The error that may be left in any row's log odds
MOST_STEPS = 40
MOST_COEFFICIENTS = 2000  # Past this, the Hessian costs more than it saves.
_MANY_COEFFICIENTS = 400  # Past this, its blocks are worth a trial.
# Smaller pivots, on a unit diagonal, mean columns that this precision cannot tell apart.
_LEAST_SINGLE_PIVOT, _LEAST_DOUBLE_PIVOT = 1e-5, 1e-14
_TINY = 1e-300  # Keeps 0 / 0 away where a gradient is exactly zero.
_Effort = tuple[float, int, float]  # Tolerance, most iterations, least pivot in single precision


class Newton:
    """The solver for one fold."""

    def __init__(self, loss: Likelihood) -> None:
        self.loss, self.rows, self.single = loss, loss.rows, loss.rows.astype(np.float32)
        # At the optimum k logits sum to zero, so k - 1 orthonormal contrasts do.
        self.turn = helmert(k) if (k := len(loss.observed)) > 1 else np.ones((1, 1))
        self.penalized = np.tile(loss.penalized, (len(self.turn), 1))
        self.factors: dict[float, np.ndarray] = {}  # By α: Cholesky's, or the blocks' inverses
        self.pivots: dict[float, float] = {}  # The smallest of each
        self.squares = np.einsum("np,np->p", self.rows, self.rows) / len(self.rows)
        self.hessian, self.hessian_at = np.empty(0, np.float32), np.full(1, np.inf)
        self.by_class = k > 1 and self.penalized.size > _MANY_COEFFICIENTS

    def scout(self, coefs: np.ndarray, alpha: float) -> np.ndarray:
        """A rough solution for one α, which leaves a preconditioner for those around it."""
        if not self.factors:
            self._factor(coefs, alpha)
        for _ in range(MOST_STEPS // 2):
            coefs = self.solve(coefs, np.array([alpha]), rough=True)
            if np.isnan(coefs).any() or self._factor(coefs, alpha):
                return coefs
        return coefs * np.nan

    def _factor(self, coefs: np.ndarray, alpha: float) -> bool:
        """See that α has a factor from near `coefs`; say if the last Hessian was near enough."""
        at = self._logits(coefs, self.rows)
        is_near = np.abs(at - self.hessian_at).max() < 1
        if is_near and alpha in self.factors:
            return True
        chances = chances_of(at.copy())
        if self.by_class:
            if not is_near:
                roots = np.sqrt(self.loss.weights * chances * (1 - chances))[0]
                self.blocks = np.array([(table := self.rows.T * root) @ table.T for root in roots])
                self.hessian_at = at
            if self._blocks_will_do(chances, alpha):
                return True
            self.by_class = is_near = False
            if self.penalized.size > MOST_COEFFICIENTS:
                self.factors[alpha] *= np.nan
                return False
        precisions = [(self.single, _LEAST_SINGLE_PIVOT), (self.rows, _LEAST_DOUBLE_PIVOT)]
        for rows, least in precisions[self.hessian.dtype == float :]:
            if not is_near or rows.dtype != self.hessian.dtype:
                self.hessian, self.hessian_at = self._hessian(chances[0], rows), at
            matrix = self.hessian.copy()
            np.fill_diagonal(matrix, diagonal := matrix.diagonal() + alpha * self.penalized.ravel())
            potrf = get_lapack_funcs("potrf", [matrix])
            factor, failed = potrf(matrix.T, lower=True, clean=False, overwrite_a=True)
            pivot = 0 if failed else (factor.diagonal() ** 2 / diagonal).min()
            if pivot > least:
                break
        else:
            factor[:] = np.nan
        self.factors[alpha], self.pivots[alpha] = factor, pivot
        return bool(is_near)

    def _blocks_will_do(self, chances: np.ndarray, alpha: float) -> bool:
        """Invert them, and see if they soon find a known step. Classes in clusters defeat them."""
        blocks = self.blocks + np.diag(alpha * self.loss.penalized)
        self.factors[alpha] = inverses = np.linalg.inv(blocks)
        self.pivots[alpha] = 1 / np.linalg.diagonal(blocks * inverses).max()
        unit = 1e-6 / np.sqrt(self.squares + alpha / len(self.rows))
        known = unit * np.random.default_rng(0).normal(size=(1, *self.penalized.shape))
        pushed = self.loss.gather(bend(chances, self._logits(known, self.rows)), self.rows)
        gradient = self.turn @ pushed + alpha * self.penalized * known
        step = self._step(gradient, chances, np.array([alpha]), (0, 6, _LEAST_SINGLE_PIVOT))[0]
        return bool(np.std((step + known) / unit) < 0.01)

    def solve(self, start: np.ndarray, alphas: np.ndarray, rough: bool = False) -> np.ndarray:
        """The solutions, from these guesses at them; if `rough`, where a few steps lead."""
        coefs, going = start.copy(), np.arange(len(start))
        chances, gradient = self._slopes(coefs, alphas)
        tolerance, most = (_ROUGH, 8) if rough else (TOLERANCE, MOST_STEPS)
        for count in range(4 if rough else MOST_STEPS):
            # Single precision gives way sooner once it has proved slow.
            effort = tolerance, most, 1e-8 if count < 3 else _LEAST_SINGLE_PIVOT
            step, reach, error = self._step(gradient, chances, alphas[going], effort)
            coefs[going] += step
            # What is left after a step is of the order of its square. NaN stops too, and stays.
            on = np.maximum(reach**2 / 4, error) > tolerance
            going, step, gradient, far = going[on], step[on], gradient[on], reach[on] > 1
            if not len(going):
                break
            limit = np.where(far, np.abs(_dots(gradient, step)) / 10, np.inf)
            chances, gradient = self._slopes(coefs[going], alphas[going])
            # The curvature holds only nearby, so a long step may end well uphill.
            while len(over := np.flatnonzero(_dots(gradient, step) > limit + 2 * _TINY)):
                step[over] /= 2
                limit[over] /= 2
                coefs[at := going[over]] -= step[over]
                chances[over], gradient[over] = self._slopes(coefs[at], alphas[at])
        if not rough:
            coefs[going] = np.nan
        return coefs

    def _slopes(self, coefs: np.ndarray, alphas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chances, and the gradient of the cost."""
        chances, slopes = self.loss.slopes(self._logits(coefs, self.rows))
        return chances, self.turn @ slopes + alphas[:, None, None] * self.penalized * coefs

    def _step(
        self, gradient: np.ndarray, chances: np.ndarray, alphas: np.ndarray, effort: _Effort
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Newton's step, about how far it moves any log odds, and by how much that may be off."""
        (tolerance, most, least_pivot), known = effort, np.array(list(self.factors))
        nearest = known[np.abs(np.log(alphas[:, None]) - np.log(known)).argmin(axis=1)]
        pivots = np.array([self.pivots[alpha] for alpha in nearest])
        rows = self.single if pivots.min() > least_pivot else self.rows
        curvature = chances * (1 - chances) if chances.shape[1] == 1 else chances
        curvature = curvature.astype(rows.dtype, copy=False)
        penalties = alphas[:, None, None] * self.penalized
        step, (reach, error) = np.zeros_like(gradient), np.zeros((2, len(alphas)))
        going, residual = np.arange(len(alphas)), -gradient
        direction = self._precondition(residual, nearest)
        size = _dots(residual, direction)
        for _ in range(most):
            change = self._logits(direction, rows)
            largest = np.maximum(change.max(axis=(1, 2)), -change.min(axis=(1, 2)))
            # A change that cancels out in the training rows need not in the held-out ones.
            spread = _dots(direction * self.squares, direction)
            largest = np.maximum(largest, np.sqrt(spread))
            pushed = self.turn @ self.loss.gather(bend(curvature, change), rows)
            pushed += penalties * direction
            length = size / _dots(direction, pushed)
            step[going] += length[:, None, None] * direction
            residual -= length[:, None, None] * pushed
            toward = self._precondition(residual, nearest)
            before, size = size, _dots(residual, toward)
            shrink = np.maximum(size / before, _dots(toward * self.squares, toward) / spread)
            direction = toward + (size / before)[:, None, None] * direction

            moved = np.abs(length) * largest
            reach[going] = far = np.maximum(reach[going], moved)
            error[going] = left = np.maximum(moved, largest) * np.sqrt(shrink)
            on = left > np.maximum(tolerance, far * np.minimum(far, 1) / 10)
            if not on.any():
                break
            if not on.all():
                going, residual, direction, size = going[on], residual[on], direction[on], size[on]
                curvature, nearest, penalties = curvature[on], nearest[on], penalties[on]
        return step, reach, np.maximum(error, reach * np.finfo(rows.dtype).eps / pivots)

    def _logits(self, coefs: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return product(self.turn.T @ coefs, rows.T)

    def _hessian(self, chances: np.ndarray, rows: np.ndarray) -> np.ndarray:
        k, turn = len(chances), self.turn.astype(rows.dtype)
        matrix = self.loss.hessian(chances, rows, np.ones((k, rows.shape[1]), bool), faint=1e-2)
        if k > 1:  # Turn the rows into contrasts, then the columns.
            matrix = turn @ (turn @ matrix.reshape(k, -1)).reshape(self.penalized.size, k, -1)
        return matrix.reshape(len(matrix), -1)

    def _precondition(self, residual: np.ndarray, nearest: np.ndarray) -> np.ndarray:
        solved = np.empty_like(residual)
        for at, alpha in enumerate(nearest.tolist()):
            if (factor := self.factors[alpha]).ndim == 3:
                solved[at] = self.turn @ (factor @ (self.turn.T @ residual[at])[..., None])[..., 0]
                continue
            trsv = dtrsv if factor.dtype == float else strsv
            half = trsv(factor, residual[at].ravel(), lower=True)
            solved[at].flat = trsv(factor, half, lower=True, trans=True)
        return solved


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.vecdot(first.reshape(len(first), -1), second.reshape(len(first), -1)) + _TINY
