"""Derivatives of the weighted log loss in the logits, which are alphas × outputs × rows.

Two classes have one output, the log odds of the second. More have one each.
"""

import numpy as np

_LEAST_LOGIT = -40  # Products of far smaller chances are subnormal in single precision: slow.


class Likelihood:
    """For one fold's training rows, and labels from 0. An intercept is the last column."""

    def __init__(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, intercept: bool
    ) -> None:
        k, p = labels.max() + 1, rows.shape[1]
        self.rows, self.penalized = rows, 1.0 * (np.arange(p) < p - intercept)
        self.observed = (np.arange(k == 2, k)[:, None] == labels).astype(float)
        self.weights, self.is_weighted = weights, bool((weights != 1).any())
        self.batch = max(1, 500_000 // self.observed.size)  # How many α to take at a time

    def slopes(self, logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chances, which overwrite the logits, and the gradient in the coefficients."""
        chances = chances_of(logits)
        return chances, self.gather(chances - self.observed, self.rows)

    def gather(self, slopes: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Turn slopes in the logits, which are overwritten, into slopes in the coefficients."""
        if self.is_weighted:
            slopes *= self.weights
        return product(slopes, rows)

    def blocks(self, chances: np.ndarray, rows: np.ndarray, alpha: float) -> np.ndarray:
        """For one α, the Hessian's block for each output, less rows that hardly count."""
        blocks = np.zeros((len(chances), rows.shape[1], rows.shape[1]), rows.dtype)
        for block, spread in zip(blocks, self.weights * chances * (1 - chances), strict=True):
            counts, table = _counts(spread, alpha), rows.T
            if counts.mean() < 0.8:  # Otherwise picking them out costs more than it saves.
                table, spread = table.compress(counts, axis=1), spread[counts]
            roots = np.sqrt(spread, dtype=rows.dtype)
            for start in range(0, len(roots), 2048):
                part = table[:, start : start + 2048] * roots[start : start + 2048]
                block += part @ part.T
        return blocks

    def hessian(
        self, chances: np.ndarray, rows: np.ndarray, chosen: np.ndarray, alpha: float = 0
    ) -> np.ndarray:
        """For one α, in the `chosen` of outputs × columns, less rows that hardly count."""
        outputs, columns = chosen.nonzero()
        ends = np.cumsum(chosen.sum(axis=1)).tolist()
        spreads = self.weights * chances * (1 - chances)
        kept = _counts(spreads, alpha).any(axis=0).nonzero()[0]
        shares = (chances * np.sqrt(self.weights)).astype(rows.dtype)
        spreads = np.sqrt(spreads, dtype=rows.dtype)
        total, part = np.zeros((2, len(columns), len(columns)), rows.dtype)
        for some in np.array_split(kept, 1 + len(kept) // 1024):
            table = rows.T.take(some, axis=1)[columns]
            if len(chosen) > 1:
                shared = table * shares[:, some][outputs]
                np.negative(shared @ shared.T, out=part)
            for spread, own in zip(spreads, map(slice, [0, *ends], ends), strict=True):
                table[own] *= spread[some]
                part[own, own] = table[own] @ table[own].T
            total += part
        return total


def _counts(spreads: np.ndarray, alpha: float) -> np.ndarray:
    """Which rows matter beside both the other rows and an L2 penalty.

    The rows of a category that holds one class are faint, yet all the curvature its column has.
    """
    return spreads >= np.minimum(spreads.mean(axis=-1, keepdims=True) / 100, alpha / spreads.size)


def chances_of(logits: np.ndarray) -> np.ndarray:
    """This overwrites the logits, and is several times faster than scipy's expit and softmax."""
    if logits.shape[-2] == 1:
        odds = np.negative(logits, out=logits)
        np.exp(np.minimum(odds, -_LEAST_LOGIT, out=odds), out=odds)
        odds += 1
        return np.reciprocal(odds, out=odds)
    logits -= logits.max(axis=-2, keepdims=True)
    odds = np.exp(np.maximum(logits, _LEAST_LOGIT, out=logits), out=logits)
    odds *= 1 / odds.sum(axis=-2, keepdims=True)
    return odds


def bend(curvature: np.ndarray, change: np.ndarray) -> np.ndarray:
    """How the chances follow a small change of the logits, which is overwritten.

    `curvature` is p(1 - p) for a single output, and the chances for several.
    """
    if change.shape[1] == 1:
        return np.multiply(change, curvature, out=change)
    change -= np.einsum("akn,akn->an", curvature, change)[:, None]
    change *= curvature
    # The sum is zero but for rounding, which in a near-certain class would swamp the rest.
    change -= curvature * change.sum(axis=1, keepdims=True)
    return change


def product(stack: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`stack @ matrix` in the precision of `matrix`, as one product rather than one for each α."""
    flat = stack.reshape(-1, len(matrix)).astype(matrix.dtype, copy=False)
    if 1 < len(flat) < 4 and matrix.size > 50_000:  # Too few to repay BLAS for packing the matrix
        flat = flat[:, None]
    return (flat @ matrix).reshape(*stack.shape[:-1], -1)
