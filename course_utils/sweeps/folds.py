"""Folds made ready for linear algebra: centred, and scaled if asked, by their training rows.

A fold with more training rows than features is reduced to its sums of products (`Moments`).
A wide one keeps its `Rows`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.sweeps import Split

_BATCH_FLOATS = 1_000_000


@dataclass(frozen=True)
class Moments:
    """Several folds: `products` is (train, test) × folds × (p + 1) × (p + 1), with y last."""

    products: np.ndarray

    def squared_errors(self, coefs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Residual sums of squares for coefs (folds × p × alphas), and their rounding error."""
        weights = np.concatenate([coefs, -np.ones_like(coefs[:, :1])], axis=1)
        sums = np.einsum("sfpa,fpa->sfa", self.products @ weights, weights)
        norms = np.sqrt(np.abs(np.linalg.diagonal(self.products)))
        return sums, 1e-15 * (norms[:, :, None] @ np.abs(weights))[:, :, 0] ** 2


@dataclass(frozen=True)
class Rows:
    """One fold. Each part has a row for each feature, then one for y."""

    train: np.ndarray
    test: np.ndarray

    def squared_errors(self, coefs: np.ndarray) -> np.ndarray:
        """Residual sums of squares, (train, test) × alphas, for coefs (p × alphas)."""
        residuals = (coefs.T @ part[:-1] - part[-1] for part in (self.train, self.test))
        return np.array([np.einsum("an,an->a", each, each) for each in residuals])


def rows_of(X: np.ndarray, y: np.ndarray, split: Split, scale: bool) -> Rows:
    """Centre and scale one fold."""
    train, test = (np.vstack([X[part].T, y[part]]) for part in split)
    # Taking off one of its own values first leaves a constant column at exactly zero.
    origin = train[:, :1].copy()
    train -= origin
    mean = train.mean(axis=1, keepdims=True)
    train -= mean
    test = test - origin - mean
    if scale:
        n = train.shape[1]
        spread = _spread(np.einsum("pn,pn->p", train, train) / n, (origin + mean)[:, 0], n)[:, None]
        train /= spread
        test /= spread
    return Rows(np.ascontiguousarray(train), test)


def moments_of(
    X: np.ndarray, y: np.ndarray, splits: list[Split], scale: bool, alphas: int
) -> Iterator[Moments]:
    """The folds in order, as many at a time as keeps memory small."""
    everything = np.arange(len(y))
    origin = _typical_row(X, y, everything)
    total = _products(X, y, everything, origin)
    size = batch_size(len(total), alphas)
    for start in range(0, len(splits), size):
        batch = splits[start : start + size]
        raw = np.empty((2, len(batch), *total.shape))
        origins = np.tile(origin, (len(batch), 1))
        for fold, (train, test) in enumerate(batch):
            raw[1, fold] = _products(X, y, test, origin)
            whole = uses_each_row_once((train, test), len(y))
            raw[0, fold] = total - raw[1, fold] if whole else _products(X, y, train, origin)
        # Subtraction loses the digits of a column that hardly varies in the training rows.
        spread = np.linalg.diagonal(raw[0]) - raw[0, :, -1] ** 2 / raw[0, :, -1, -1:]
        faint = (spread < 1e-2 * np.diag(total))[:, :-1]
        for fold in np.flatnonzero(faint.any(axis=1)).tolist():
            train, columns = batch[fold][0], np.flatnonzero(faint[fold])
            # Mostly these are rare categories, all of whose rows are held out.
            if not faint[fold, -1] and (X[np.ix_(train, columns)] == origin[columns]).all():
                raw[0, fold, columns] = raw[0, fold, :, columns] = 0
                continue
            origins[fold] = _typical_row(X, y, train)
            raw[:, fold] = [_products(X, y, part, origins[fold]) for part in batch[fold]]
        yield _centred(raw, origins, scale)


def batch_size(p: int, alphas: int) -> int:
    """How many folds to take at a time."""
    return max(1, _BATCH_FLOATS // (p * (p + alphas)))


def uses_each_row_once(split: Split, n: int) -> bool:
    """Whether the training rows are exactly those that are not held out."""
    return sum(map(len, split)) == n == np.count_nonzero(np.bincount(np.concatenate(split)))


def _typical_row(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Medians of a sample: near the mean, and exactly the value of a constant column."""
    sample = rows[:: 1 + len(rows) // 200]
    return np.sort(np.column_stack([X[sample], y[sample]]), axis=0)[len(sample) // 2]


def _products(X: np.ndarray, y: np.ndarray, rows: np.ndarray, origin: np.ndarray) -> np.ndarray:
    """Sums of products of the columns (X - origin, y - origin, 1), without a copy of X."""
    width = len(origin) + 1
    total = np.zeros((width, width))
    for start in range(0, len(rows), 2048):
        some = rows[start : start + 2048]
        block = np.ones((len(some), width))
        block[:, :-2], block[:, -2] = X[some], y[some]
        block[:, :-1] -= origin
        total += block.T @ block
    return total


def _centred(raw: np.ndarray, origins: np.ndarray, scale: bool) -> Moments:
    counts, sums = raw[..., -1:, -1:], raw[..., :-1, -1:]
    mean = sums[0] / counts[0]
    cross = (sums - counts * mean / 2) * mean.mT
    products = raw[..., :-1, :-1] - cross - cross.mT
    if scale:
        n = counts[0, :, 0]
        spread = _spread(np.linalg.diagonal(products[0]) / n, origins + mean[..., 0], n)
        products /= spread[:, :, None] * spread[:, None, :]
    return Moments(products)


def _spread(variance: np.ndarray, mean: np.ndarray, n: np.ndarray | int) -> np.ndarray:
    """What StandardScaler divides by: it leaves alone a column that is constant to rounding."""
    constant = variance <= (n * mean * np.finfo(float).eps) ** 2
    constant[..., -1] = True  # y is never scaled
    return np.sqrt(np.where(constant, 1, variance))
