"""The order in which L2 logistic regression solves a grid of α: coarse to fine.

The solution is a smooth function of log α. So a few are scouted, from the strongest penalty down,
and each later round starts from a curve through those before it. Most α then need a single step.
"""

from itertools import batched

import numpy as np

from course_utils.sweeps.likelihood import Likelihood
from course_utils.sweeps.newton import Newton

_SCOUTS_APART, _ROUNDS_APART = 2.9, (0.7, 0)  # In log α


@np.errstate(all="ignore")  # What overflows ends as NaN.
def path(loss: Likelihood, alphas: np.ndarray) -> np.ndarray:
    """Coefficients, alphas × outputs × columns; NaN where they were not found."""
    times, firsts, order = np.unique(-np.log(alphas), return_index=True, return_inverse=True)
    newton, grid = Newton(loss), alphas[firsts]
    coefs = np.full((len(grid), *newton.penalized.shape), np.nan)
    end = int(np.count_nonzero(grid))  # With no penalty there may be no minimum.
    last = trend = np.zeros_like(coefs[:1])
    for at in _spaced(times[:end], _SCOUTS_APART):
        coefs[at] = found = newton.scout(last + trend, grid[at])
        # Where classes are separable the coefficients keep growing, in step with log α.
        last, trend = found, (found - last) * (at > 0)
        if np.isnan(coefs[at]).any():  # A weaker penalty is harder still.
            end = at
            break
    solved, tried = np.full_like(coefs, np.nan), set[int]()
    for gap in _ROUNDS_APART:
        new = [at for at in _spaced(times[:end], gap) if at not in tried]
        for some in map(list, batched(new, loss.batch)):
            solved[some] = newton.solve(_guess(times, coefs, some), grid[some])[0]
        tried.update(new)
        coefs = solved.copy()
    return newton.turn.T @ solved[order]


def _spaced(times: np.ndarray, gap: float) -> list[int]:
    """The positions of the first time, the last, and others that are about `gap` apart."""
    chosen: list[int] = []
    for at, time in enumerate(times):
        if at in (0, len(times) - 1) or min(time - times[chosen[-1]], 3 * (times[-1] - time)) > gap:
            chosen.append(at)
    return chosen


def _guess(times: np.ndarray, coefs: np.ndarray, wanted: list[int]) -> np.ndarray:
    """Interpolate the coefficients that are known.

    Unlike a polynomial, a kernel is tame on any grid. This one suits functions such as
    1 / (1 + α), whose poles in log α lie π from the real line.
    """
    known = np.flatnonzero(~np.isnan(coefs[:, 0, 0]))
    kernel = 1 + 1 / np.cosh((times[known, None] - times[[*known, *wanted]]) / 5)
    own, others = np.hsplit(kernel, [len(known)])
    weights = np.linalg.solve(own + 1e-12 * np.eye(len(known)), others)
    return np.tensordot(weights.T, coefs[known], 1)
