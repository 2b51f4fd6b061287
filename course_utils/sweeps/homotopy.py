"""Follow the lasso from corner to corner of its path, all folds in step, to spare Python's time.

An elastic net is a lasso with more on the diagonal, so each α has a path of its own. Collinear
columns can lead astray: NaN marks what fails the optimality conditions, and is left to `lasso`.
"""

import numpy as np


@np.errstate(all="ignore")  # A path that has ended keeps in step, with numbers that nobody reads.
def solve(grams: np.ndarray, xy: np.ndarray, penalties: np.ndarray, l1_ratio: float) -> np.ndarray:
    """Coefficients, folds × alphas × p, for `penalties` (n α) of shape folds × alphas."""
    squares = np.diagonal(grams, axis1=1, axis2=2)
    norms = np.sqrt(np.where(squares > 0, squares, 1))[:, None]
    grams, xy = grams / norms / norms.mT, xy[:, None] / norms
    l1, l2 = penalties[..., None] * l1_ratio, penalties[..., None] * (1 - l1_ratio) / norms**2
    paths = 1 if l1_ratio == 1 else penalties.shape[1]
    lanes = [np.repeat(each[:, 0], paths, axis=0) for each in (xy, 1 / norms)]
    extra, stops = l2[:, :paths].reshape(lanes[0].shape), l1.reshape(len(lanes[0]), -1)
    coefs = _follow(grams, extra, lanes[0], lanes[1], stops).reshape(l2.shape)
    gradient, l1 = xy - coefs @ grams - l2 * coefs, l1 / norms
    rounding = 1e-12 * np.abs(xy).max(axis=2, keepdims=True)
    # A column at zero must be clear of the threshold, or there may be other solutions.
    slack = np.where(coefs == 0, -1e-7 * l1 - np.abs(gradient) + l1, 2 * rounding)
    slack -= np.abs(gradient - l1 * np.sign(coefs)) * (coefs != 0)
    return np.where((slack > rounding).all(axis=2, keepdims=True), coefs / norms, np.nan)


def _follow(
    grams: np.ndarray, extra: np.ndarray, xy: np.ndarray, weights: np.ndarray, stops: np.ndarray
) -> np.ndarray:
    """Each path's coefficients where λ is at its `stops`; a column's penalty is `weights` × λ.

    Between corners, `level` + λ `slope` is a column's coefficient if it is in use, and its gradient
    if not. A corner sweeps the Gram matrix, which is kept as the terms of rank one taken from it.
    """
    count, p = xy.shape
    each, most = np.arange(count), 3 * p + 3
    folds, noise = each * len(grams) // count, 1e-13 * np.abs(xy).max(axis=1, keepdims=True)
    level, (slope, signs) = xy.copy(), np.zeros((2, count, p))
    terms, pivots = np.empty((count, most, p)), np.empty((count, most))
    coefs, ahead = np.full((*stops.shape, p), np.nan), np.ones(stops.shape, bool)
    for step in range(most):
        corners = level / (np.copysign(weights, level) * (signs == 0) - slope)
        corners[(level * signs > 0) | (np.abs(level) <= noise)] = 0
        j = corners.argmax(axis=1)
        at = each, j
        path, _ = passed = (ahead & (stops >= corners[at][:, None])).nonzero()
        coefs[passed] = (level[path] + stops[passed][:, None] * slope[path]) * (signs[path] != 0)
        ahead[passed] = False
        if not ahead.any():
            break
        before = terms[each, None, :step, j] / pivots[:, None, :step]
        row = grams[folds, j] - (before @ terms[:, :step])[:, 0]
        old, enters = signs[at], signs[at] == 0
        pivots[:, step] = pivot = row[at] + extra[at] - 2 * ~enters
        ahead[enters & (pivot < 1e-7)] = False  # The column is all but a mix of those in use.
        row[at], signs[at] = pivot + 1 - 2 * enters, np.sign(level[at]) * enters
        terms[:, step] = row
        slope[at] -= weights[at] * signs[at]
        level -= row * (level[at] / pivot)[:, None]
        slope -= row * (slope[at] / pivot)[:, None]
        slope[at] += weights[at] * old
    return coefs
