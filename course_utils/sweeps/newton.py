"""Minimize a log loss plus α/2 ‖b‖² by Newton's method, for several α at once.

Gradients are exact. Each step comes from conjugate gradients, in single precision where that is
safe, with the Hessian of a nearby α as preconditioner. Where that is costly, a stand-in serves for
as long as it passes a trial: the diagonal, a stronger penalty's factor, or a block for each class.
NaN marks an α that did not converge.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.linalg import get_lapack_funcs, helmert
from scipy.linalg.lapack import dgetrs, sgetrs

from course_utils.sweeps.likelihood import Likelihood, bend, chances_of, product

TOLERANCE, _ROUGH = 1e-6, 0.1  # The error that may be left in any row's log odds
MOST_STEPS = 40
MOST_COEFFICIENTS = 2000  # Past this, the Hessian costs more than it saves.
_MANY_COEFFICIENTS = 400  # Past this, a stand-in is worth a trial.
_COEFFICIENTS_PER_ITERATION = 300  # The larger the Hessian, the longer that trial may take.
# Smaller pivots, on a unit diagonal, mean columns that this precision cannot tell apart.
_LEAST_SINGLE_PIVOT, _LEAST_DOUBLE_PIVOT = 1e-5, 1e-14
_TINY = 1e-300  # Keeps 0 / 0 away where a gradient is exactly zero.
_Effort = tuple[float, int, float]  # Tolerance, most iterations, least pivot in single precision


class _Factor(NamedTuple):
    """A preconditioner."""

    matrix: np.ndarray  # By its dimensions: a diagonal, LU factors, or the blocks' inverses
    pivot: float  # The smallest
    stretch: float = 1  # By how much its steps may fall short


class Newton:
    """The solver for one fold."""

    def __init__(self, loss: Likelihood) -> None:
        self.loss, self.rows, self.single = loss, loss.rows, loss.rows.astype(np.float32)
        # At the optimum k logits sum to zero, so k - 1 orthonormal contrasts do.
        self.turn = helmert(k) if (k := len(loss.observed)) > 1 else np.ones((1, 1))
        self.penalized = np.tile(loss.penalized, (len(self.turn), 1))
        self.factors: dict[float, _Factor] = {}  # By α
        self.squares = np.einsum("np,np->p", self.rows, self.rows) / len(self.rows)
        self.hessian: np.ndarray = np.empty(0, np.float32)
        self.hessian_at = np.full(1, np.inf)
        self.is_large = self.penalized.size > _MANY_COEFFICIENTS
        self.by_class, self.random = k > 1 and self.is_large, np.random.default_rng(0)

    def scout(self, coefs: np.ndarray, alpha: float) -> np.ndarray:
        """A rough solution for one α, which leaves a preconditioner for those around it."""
        if not self.factors:
            self._prepare(coefs, alpha)
        for _ in range(MOST_STEPS // 2):
            coefs, is_settled = self.solve(coefs, np.array([alpha]), rough=True)
            if np.isnan(coefs).any() or self._prepare(coefs, alpha, is_settled):
                return coefs
        return coefs * np.nan

    def _prepare(self, coefs: np.ndarray, alpha: float, is_settled: bool = False) -> bool:
        """See that α has a factor that suits `coefs`; say if they are near enough its solution."""
        at = self._logits(coefs, self.rows)
        is_near = bool(np.abs(at - self.hessian_at).max() < 1)
        if is_near and alpha in self.factors:
            return True
        chances = chances_of(at.copy())
        if self.is_large and not (self.by_class and self.hessian.size):  # Blocks age too quickly.
            spread = (self.loss.weights * chances * (1 - chances)).mean(axis=1).sum()
            diagonal = _Factor(spread * self.squares + alpha * self.loss.penalized, 1)
            self.factors[alpha] = self.factors[min(self.factors)] if self.hessian.size else diagonal
            if self._will_do(chances, alpha, _COEFFICIENTS_PER_ITERATION):
                return is_settled
        self._factor(at, alpha, is_near)
        # Classes in clusters defeat the blocks, but the whole is so dear that they get far longer.
        if self.by_class and not self._will_do(chances, alpha, _COEFFICIENTS_PER_ITERATION // 5):
            self.by_class = is_near = False
            if self.penalized.size > MOST_COEFFICIENTS:
                self.factors[alpha].matrix[:] = np.nan
            else:
                self._factor(at, alpha, is_near)
        return is_near

    def _factor(self, at: np.ndarray, alpha: float, is_near: bool) -> None:
        """From the Hessian at these logits, or from the last one if that `is_near`."""
        precisions = [(self.single, _LEAST_SINGLE_PIVOT), (self.rows, _LEAST_DOUBLE_PIVOT)]
        chances = chances_of(at.copy())
        for rows, least in precisions[self.hessian.dtype == float :]:
            if not is_near or rows.dtype != self.hessian.dtype:
                self.hessian, self.hessian_at = self._hessian(chances[0], rows, alpha), at
            blocks, pivot = self.hessian.copy(), 1.0
            potrf, trtri = get_lapack_funcs(["potrf", "trtri"], [blocks])
            for block in blocks:
                diagonal = block.diagonal() + alpha * self.penalized.ravel()[: len(block)]
                np.fill_diagonal(block, diagonal)
                root, failed = potrf(block.T, lower=True, overwrite_a=True)
                pivot = 0 if failed else min((root.diagonal() ** 2 / diagonal).min(), pivot)
                if self.by_class:
                    block[:] = (inverse := trtri(root, lower=True)[0]).T @ inverse
                else:  # As LU, since SciPy's other triangular solvers stop every other thread.
                    lower = np.multiply(root, roots := root.diagonal().copy(), order="C")
                    block /= roots[:, None]
                    np.fill_diagonal(block, 0)
                    block += lower
            self.factors[alpha] = _Factor(blocks if self.by_class else blocks[0].T, pivot)
            if pivot > least:
                return
            # A trial costs less than a large Hessian in double precision, and may spare it.
            is_worth_a_trial = self.is_large and rows is self.single and pivot > 0
            if is_worth_a_trial and self._will_do(chances, alpha, _COEFFICIENTS_PER_ITERATION):
                return
        blocks[:] = np.nan

    def _will_do(self, chances: np.ndarray, alpha: float, per_iteration: int) -> bool:
        """Whether α's factor soon finds a known step. The trial also measures its stretch."""
        size = self.penalized.size
        unit = 1e-3 / np.sqrt(size * (self.squares + alpha / len(self.rows)))
        known = unit * self.random.normal(size=(1, *self.penalized.shape))
        curvature = chances * (1 - chances) if chances.shape[1] == 1 else chances
        pushed = self.loss.gather(bend(curvature, self._logits(known, self.rows)), self.rows)
        gradient = self.turn @ pushed + alpha * self.penalized * known
        effort = 0, 4 + size // per_iteration, _LEAST_SINGLE_PIVOT
        step, *_, stretch = self._step(gradient, chances, np.array([alpha]), effort)
        self.factors[alpha] = self.factors[alpha]._replace(stretch=stretch)
        return bool(np.abs((step + known) / unit).max() < 0.03)

    def solve(
        self, start: np.ndarray, alphas: np.ndarray, rough: bool = False
    ) -> tuple[np.ndarray, bool]:
        """The solutions from these guesses, or if `rough` a few steps' end; and if all settled."""
        coefs, going = start.copy(), np.arange(len(start))
        chances, gradient = self._slopes(coefs, alphas)
        tolerance, most = (_ROUGH, 8) if rough else (TOLERANCE, MOST_STEPS)
        for count in range(4 if rough else MOST_STEPS):
            # Single precision gives way sooner once it has proved slow.
            effort = tolerance, most, 1e-8 if count < 3 else _LEAST_SINGLE_PIVOT
            step, reach, error, _ = self._step(gradient, chances, alphas[going], effort)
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
        return coefs, not len(going)

    def _slopes(self, coefs: np.ndarray, alphas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chances, and the gradient of the cost."""
        chances, slopes = self.loss.slopes(self._logits(coefs, self.rows))
        return chances, self.turn @ slopes + alphas[:, None, None] * self.penalized * coefs

    def _step(
        self, gradient: np.ndarray, chances: np.ndarray, alphas: np.ndarray, effort: _Effort
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
        """Newton's step, about how far it moves any log odds, and by how much that may be off.

        Last comes the most that any iteration had to stretch its direction.
        """
        (tolerance, most, least_pivot), known = effort, np.array(list(self.factors))
        nearest = known[np.abs(np.log(alphas[:, None]) - np.log(known)).argmin(axis=1)]
        pivots, stretch = np.array([self.factors[alpha][1:] for alpha in nearest.tolist()]).T
        rows = self.single if pivots.min() > least_pivot else self.rows
        curvature = chances * (1 - chances) if chances.shape[1] == 1 else chances
        curvature = curvature.astype(rows.dtype, copy=False)
        penalties = alphas[:, None, None] * self.penalized
        step, (reach, error) = np.zeros_like(gradient), np.zeros((2, len(alphas)))
        going, residual, longest = np.arange(len(alphas)), -gradient, 1.0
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
            longest = max(longest, length.max())
            step[going] += length[:, None, None] * direction
            residual -= length[:, None, None] * pushed
            toward = self._precondition(residual, nearest)
            before, size = size, _dots(residual, toward)
            shrink = np.maximum(size / before, _dots(toward * self.squares, toward) / spread)
            direction = toward + (size / before)[:, None, None] * direction

            moved = np.abs(length) * largest
            reach[going] = far = np.maximum(reach[going], moved)
            error[going] = left = np.maximum(moved, largest * stretch[going]) * np.sqrt(shrink)
            on = left > np.maximum(tolerance, far * np.minimum(far, 1) / 10)
            if not on.any():
                break
            if not on.all():
                going, residual, direction, size = going[on], residual[on], direction[on], size[on]
                curvature, nearest, penalties = curvature[on], nearest[on], penalties[on]
        rounding = reach * stretch * np.finfo(rows.dtype).eps / pivots
        return step, reach, np.maximum(error, rounding), longest

    def _logits(self, coefs: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return product(self.turn.T @ coefs, rows.T)

    def _hessian(self, chances: np.ndarray, rows: np.ndarray, alpha: float) -> np.ndarray:
        """Its block for each class, or the whole as a single block."""
        k, turn = len(chances), self.turn.astype(rows.dtype)
        if k == 1 or self.by_class:
            return self.loss.blocks(chances, rows, alpha)
        matrix = self.loss.hessian(chances, rows, np.ones((k, rows.shape[1]), bool), alpha)
        # Turn the rows into contrasts, then the columns.
        matrix = turn @ (turn @ matrix.reshape(k, -1)).reshape(self.penalized.size, k, -1)
        return matrix.reshape(1, len(matrix), -1)

    def _precondition(self, residual: np.ndarray, nearest: np.ndarray) -> np.ndarray:
        solved, end = residual.copy(), 0
        for _, run in groupby((self.factors[alpha].matrix for alpha in nearest.tolist()), id):
            matrix, *others = run  # Those that share one take a single pass over it.
            some = solved[end : (end := end + 1 + len(others))]
            if matrix.ndim == 1:
                some /= matrix
            elif matrix.ndim == 3:
                by_class = (self.turn.T @ some).astype(matrix.dtype).swapaxes(0, 1)
                some[:] = self.turn @ (by_class @ matrix).swapaxes(0, 1)
            else:
                getrs = dgetrs if matrix.dtype == float else sgetrs
                columns, _ = getrs(matrix, np.arange(len(matrix)), some.reshape(len(some), -1).T)
                some.flat = columns.T
        return solved


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.vecdot(first.reshape(len(first), -1), second.reshape(len(first), -1)) + _TINY
