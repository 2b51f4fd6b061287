"""Ridge for every α from one eigendecomposition. NaN marks what rounding could have spoilt."""

import numpy as np
from scipy.linalg.lapack import dpocon, dpotrf, dpotrs

from course_utils.sweeps import Split
from course_utils.sweeps.folds import Moments, Rows

# Rounding errors grow by about the condition number, from 1e-16; we promise 1e-8.
_WORST_CONDITION = 1e6
# Up to here, `_is_steady` can tell whether they reach the scores.
_WORST_CHECKED_CONDITION = 1e13


def tall(folds: Moments, alphas: np.ndarray) -> np.ndarray:
    """Coefficients, folds × p × alphas."""
    gram, xy = folds.products[0, :, :-1, :-1], folds.products[0, :, :-1, -1:]
    values, vectors = np.linalg.eigh(gram)
    inverses = _inverses(values, alphas, values[:, -1:], _WORST_CHECKED_CONDITION)
    coefs = vectors @ (vectors.mT @ xy * inverses)
    doubtful = np.isnan(_inverses(values[:, :1], alphas, values[:, -1:])[:, 0])
    for fold in np.flatnonzero(doubtful.any(axis=1)):
        products, some = folds.products[:, fold], np.flatnonzero(doubtful[fold])
        sums, slopes = _errors_and_slopes(products, coefs[fold][:, some])
        pulls = vectors[fold].T @ slopes * inverses[fold][:, some]
        steady = _is_steady(sums, pulls * values[fold, -1], coefs[fold][:, some])
        for index in some[~steady]:
            coefs[fold, :, index] = _in_common_units(products, alphas[index])
    return coefs


def wide(fold: Rows, alphas: np.ndarray) -> np.ndarray:
    """Residual sums of squares, (train, test) × alphas, by the dual form."""
    features, y = fold.train[:-1], fold.train[-1]
    vectors, inverses = _dual(features.T @ features, alphas)
    test, seen = fold.test[:-1], fold.test[:-1].T @ features @ vectors
    if is_hard := np.isnan(inverses[0, alphas > 0]).any():  # SVD does not square the condition.
        axes, lengths, rows = np.linalg.svd(features, full_matrices=False)
        vectors, seen, values = rows.T, test.T @ axes * lengths, lengths[:, None] ** 2
        # Past 1e9, scikit-learn's own rounding shows, and a loop would not agree with us.
        sound = np.minimum(alphas + values[-2], 1e3 * alphas) * 1e9 > values[0]
        inverses = 1 / (values + np.where(sound, alphas, np.nan))
    dual = inverses * (y @ vectors)[:, None]
    held_out = seen @ dual - fold.test[-1][:, None]
    sums = np.array([(residuals**2).sum(axis=0) for residuals in (alphas * dual, held_out)])
    if is_hard:
        pulls = (test @ held_out - axes @ (axes.T @ test @ held_out * inverses * values))[None]
        sums[:, ~_is_steady(sums[1:], lengths[0] * pulls, dual)] = np.nan
    return sums


def wide_unscaled(
    X: np.ndarray, y: np.ndarray, splits: list[Split], alphas: np.ndarray
) -> np.ndarray:
    """Residual sums of squares, (train, test) × folds × alphas, from one decomposition in all.

    This is the leave-one-out shortcut for a block F of rows. With G = (XXᵀ + αI)⁻¹, the held-out
    residuals r solve G[F, F] r = (Gy)[F], and the training residuals are α(Gy - G[:, F] r).
    """
    vectors, inverses = _dual((centred := X - X.mean(axis=0)) @ centred.T, alphas)
    sums = np.full((2, len(splits), len(alphas)), np.nan)
    sound = ~np.isnan(inverses[0])
    inverses = inverses[:, sound]
    dual = inverses * ((y - y.mean()) @ vectors)[:, None]
    sizes = np.array([len(test) for _, test in splits])
    for size in np.unique(sizes).tolist():
        alike = np.flatnonzero(sizes == size)
        batches: int = min(len(alike), 1 + len(alike) * size**2 * (len(y) + len(alphas)) // 500_000)
        for batch in np.array_split(alike, batches):
            held_out = vectors[np.array([splits[fold][1] for fold in batch]).T]
            residuals = _solve_blocks(held_out, inverses, dual)
            left = held_out.transpose(1, 2, 0) @ residuals.transpose(1, 0, 2)
            left *= inverses
            left -= dual
            train = alphas[sound] ** 2 * np.einsum("fna,fna->fa", left, left)
            sums[:, batch[:, None], sound] = train, (residuals**2).sum(axis=0)
    return sums


def _solve_blocks(held_out: np.ndarray, inverses: np.ndarray, dual: np.ndarray) -> np.ndarray:
    """Solve G[F, F] r = (Gy)[F] for all folds and alphas (the last two axes) at once.

    This is Cholesky's method; LAPACK's cost per call would dominate a thousand tiny systems.
    """
    size, folds, n = held_out.shape
    lower = np.empty((size + 1, size, folds, inverses.shape[1]))
    lower[-1] = held_out @ dual
    for j in range(size):
        pairs = (held_out[j:] * held_out[j]).reshape(-1, n)
        lower[j:-1, j] = (pairs @ inverses).reshape(size - j, folds, -1)
        lower[j:, j] -= np.einsum("ikfa,kfa->ifa", lower[j:, :j], lower[j, :j])
        lower[j:, j] /= np.sqrt(lower[j, j])
    solution = lower[-1]
    for j in reversed(range(size)):
        solution[j] /= lower[j, j]
        solution[:j] -= lower[j, :j] * solution[j]
    return solution


def _inverses(
    values: np.ndarray, alphas: np.ndarray, largest: np.ndarray, worst: float = _WORST_CONDITION
) -> np.ndarray:
    """1 / (λ + α) for ascending eigenvalues λ, with an axis of alphas added."""
    sound = (values[..., :1] + alphas) * worst > largest
    return 1 / (values[..., None] + np.where(sound, alphas, np.nan)[..., None, :])


def _dual(kernel: np.ndarray, alphas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvectors of a centred kernel and their `_inverses`, without the intercept's."""
    # Lifting the constant direction above all the others makes it the last eigenvector.
    lift = 1.5 * np.linalg.norm(kernel) or 1.0
    values, vectors = np.linalg.eigh(kernel + lift / len(kernel))
    # With no penalty, many coefficients fit equally well: which one to take is scikit-learn's call.
    alphas = np.where(alphas > 1e-12 * lift, alphas, np.nan)
    return vectors[:, :-1], _inverses(values[:-1], alphas, values[-1:])


def _in_common_units(products: np.ndarray, alpha: float) -> np.ndarray:
    """Columns of very different scale spoil eigenvalues, but not one solve for each α."""
    squares = products[0].diagonal()[:-1]
    norms = np.sqrt(np.where(squares > 0, squares + alpha, 1))[:, None]
    unit = products[0, :-1, :-1] / norms
    unit /= norms.T
    np.fill_diagonal(unit, 1)
    size = np.abs(unit).sum(axis=0).max()
    factor, failed = dpotrf(unit.T, lower=True, clean=False, overwrite_a=True)
    if not failed and dpocon(factor, size, uplo="L")[0] * _WORST_CHECKED_CONDITION > 1:
        scaled = dpotrs(factor, products[0, :-1, -1:] / norms, lower=True)[0]
        sums, slopes = _errors_and_slopes(products, scaled / norms)
        pulls = dpotrs(factor, (slopes / norms)[..., 0].T, lower=True)[0].T[..., None]
        if _is_steady(sums, pulls, scaled)[0]:
            return (scaled / norms)[:, 0]
    return np.full(len(squares), np.nan)


def _errors_and_slopes(products: np.ndarray, coefs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One fold's residual sums of squares, (train, test) × alphas, and half their gradients."""
    weights = np.vstack([coefs, -np.ones(coefs.shape[1])])
    slopes = products @ weights
    return (slopes * weights).sum(axis=1), slopes[:, :-1]


def _is_steady(sums: np.ndarray, pulls: np.ndarray, coefs: np.ndarray) -> np.ndarray:
    """Whether rounding leaves the scores alone, though it may move the coefficients.

    An error E in A = XᵀX + αI moves a sum of squares with gradient 2g by 2 (A⁻¹g)ᵀ E b. `pulls` is
    A⁻¹g, for A in units in which E is of the size of rounding. One-hot columns are always
    collinear, but mostly in the held-out rows too, and then this is small.
    """
    drift = 2e-15 * np.linalg.norm(pulls, axis=1) * np.linalg.norm(coefs, axis=0)
    return (drift <= 1e-9 * sums).all(axis=0)
