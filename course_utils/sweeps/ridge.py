"""Ridge for every α from one eigendecomposition. NaN marks what rounding could have spoilt."""

import numpy as np

from course_utils.sweeps import Split
from course_utils.sweeps.folds import Moments, Rows

# Rounding errors grow by about the condition number, from 1e-16; we promise 1e-8.
_WORST_CONDITION = 1e6


def tall(folds: Moments, alphas: np.ndarray) -> np.ndarray:
    """Coefficients, folds × p × alphas."""
    gram, xy = folds.products[0, :, :-1, :-1], folds.products[0, :, :-1, -1:]
    values, vectors = np.linalg.eigh(gram)
    coefs = vectors @ (vectors.mT @ xy * _inverses(values, alphas, values[:, -1:]))
    for fold in np.flatnonzero(np.isnan(coefs[:, 0]).any(axis=1)):
        gaps = np.flatnonzero(np.isnan(coefs[fold, 0]))
        coefs[fold][:, gaps] = _in_common_units(gram[fold], xy[fold, :, 0], alphas[gaps])
    return coefs


def wide(fold: Rows, alphas: np.ndarray) -> np.ndarray:
    """Residual sums of squares, (train, test) × alphas, by the dual form."""
    features, y = fold.train[:-1], fold.train[-1]
    vectors, inverses = _dual(features.T @ features, alphas)
    dual = inverses * (y @ vectors)[:, None]
    held_out = fold.test[:-1].T @ features @ vectors @ dual - fold.test[-1][:, None]
    return np.array([(residuals**2).sum(axis=0) for residuals in (alphas * dual, held_out)])


def wide_unscaled(
    X: np.ndarray, y: np.ndarray, splits: list[Split], alphas: np.ndarray
) -> np.ndarray:
    """Residual sums of squares, (train, test) × folds × alphas, from one decomposition in all.

    This is the leave-one-out shortcut for a block F of rows. With G = (XXᵀ + αI)⁻¹, the held-out
    residuals r solve G[F, F] r = (Gy)[F], and the training residuals are α(Gy - G[:, F] r).
    """
    vectors, inverses = _dual(_centred_kernel(X), alphas)
    sums = np.full((2, len(splits), len(alphas)), np.nan)
    sound = ~np.isnan(inverses[0])
    inverses = inverses[:, sound]
    dual = inverses * ((y - y.mean()) @ vectors)[:, None]
    sizes = np.array([len(test) for _, test in splits])
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        batches = min(len(alike), 1 + len(alike) * size**2 * (len(y) + len(alphas)) // 500_000)
        for batch in np.array_split(alike, batches):
            held_out = vectors[np.array([splits[fold][1] for fold in batch]).T]
            residuals = _solve_blocks(held_out, inverses, dual)
            left = held_out.transpose(1, 2, 0) @ residuals.transpose(1, 0, 2)
            left *= inverses
            left -= dual
            train = alphas[sound] ** 2 * np.einsum("fna,fna->fa", left, left)
            sums[:, batch[:, None], sound] = train, (residuals**2).sum(axis=0)
    return sums


def _centred_kernel(X: np.ndarray) -> np.ndarray:
    """XXᵀ of the centred columns, a few at a time: a copy of X costs as much as the product."""
    kernel = np.zeros((len(X), len(X)))
    for start in range(0, X.shape[1], 256):
        block = X[:, start : start + 256]
        block = block - block.mean(axis=0)
        kernel += block @ block.T
    return kernel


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


def _inverses(values: np.ndarray, alphas: np.ndarray, largest: np.ndarray) -> np.ndarray:
    """1 / (λ + α) for ascending eigenvalues λ, with an axis of alphas added."""
    sound = (values[..., :1] + alphas) * _WORST_CONDITION > largest
    return 1 / (values[..., None] + np.where(sound, alphas, np.nan)[..., None, :])


def _dual(kernel: np.ndarray, alphas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvectors of a centred kernel and their `_inverses`, without the intercept's."""
    # Lifting the constant direction above all the others makes it the last eigenvector.
    lift = 1.5 * np.linalg.norm(kernel) or 1.0
    values, vectors = np.linalg.eigh(kernel + lift / len(kernel))
    # With no penalty, many coefficients fit equally well: which one to take is scikit-learn's call.
    alphas = np.where(alphas > 1e-12 * lift, alphas, np.nan)
    return vectors[:, :-1], _inverses(values[:-1], alphas, values[-1:])


def _in_common_units(gram: np.ndarray, xy: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """Columns of very different scale spoil eigenvalues, but not one solve for each α."""
    coefs = np.full((len(xy), len(alphas)), np.nan)
    used = np.diag(gram) > 0
    if not used.any():
        return coefs
    norms = np.sqrt(np.diag(gram)[used])
    unit = gram[np.ix_(used, used)] / np.outer(norms, norms)
    values = np.linalg.eigvalsh(unit)
    for index, alpha in enumerate(alphas):
        if (values[0] + alpha / norms.max() ** 2) * _WORST_CONDITION > values[-1]:
            solution = np.linalg.solve(unit + np.diag(alpha / norms**2), xy[used] / norms)
            coefs[:, index] = 0
            coefs[used, index] = solution / norms
    return coefs
