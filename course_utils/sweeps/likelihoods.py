"""Derivatives of the weighted log loss in the logits, which are alphas × outputs × rows.

`contrasts` turns the coefficients that we solve for into those of the outputs. `chances` and `bend`
overwrite the logits that they are given.
"""

from itertools import combinations

import numpy as np
from scipy.linalg import helmert

_LEAST_LOGIT = -50  # Far smaller chances are subnormal in single precision, which is slow.


class Binomial:
    """Two classes. The one output is the log odds of the second."""

    contrasts = np.ones((1, 1))

    def __init__(self, labels: np.ndarray, weights: np.ndarray) -> None:
        self.observed, self.weights = labels.astype(float), weights

    @staticmethod
    def chances(logits: np.ndarray) -> np.ndarray:
        # Several times faster than scipy's expit.
        odds = np.negative(logits, out=logits)
        np.exp(np.minimum(odds, -_LEAST_LOGIT, out=odds), out=odds)
        odds += 1
        return np.reciprocal(odds, out=odds)

    @staticmethod
    def curvature(chances: np.ndarray) -> np.ndarray:
        """What `bend` needs to know."""
        terms = 1 - chances
        return np.multiply(terms, chances, out=terms)

    @staticmethod
    def bend(curvature: np.ndarray, change: np.ndarray) -> np.ndarray:
        """How the chances follow a small change of the logits."""
        return np.multiply(change, curvature, out=change)

    def hessian(self, chances: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """In the coefficients, for one α."""
        return _gram(rows, self.weights * self.curvature(chances[0]))


class Multinomial:
    """k classes. At the optimum their logits sum to zero, so k - 1 orthonormal contrasts do."""

    def __init__(self, labels: np.ndarray, weights: np.ndarray) -> None:
        classes = np.arange(labels.max() + 1)
        self.observed, self.weights = (classes[:, None] == labels).astype(float), weights
        self.contrasts = helmert(len(classes)).T

    @staticmethod
    def chances(logits: np.ndarray) -> np.ndarray:
        logits -= logits.max(axis=1, keepdims=True)
        odds = np.exp(np.maximum(logits, _LEAST_LOGIT, out=logits), out=logits)
        odds *= 1 / odds.sum(axis=1, keepdims=True)
        return odds

    @staticmethod
    def curvature(chances: np.ndarray) -> np.ndarray:
        """What `bend` needs to know."""
        return chances

    @staticmethod
    def bend(curvature: np.ndarray, change: np.ndarray) -> np.ndarray:
        """How the chances follow a small change of the logits."""
        change -= np.einsum("akn,akn->an", curvature, change)[:, None]
        change *= curvature
        # The sum is zero but for rounding, which in a near-certain class would swamp the rest.
        change -= curvature * change.sum(axis=1, keepdims=True)
        return change

    def hessian(self, chances: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """In the coefficients, for one α: a sum over pairs of classes."""
        k, p = len(chances), rows.shape[1]
        blocks = np.zeros((k, k, p, p), rows.dtype)
        for i, j in combinations(range(k), 2):
            blocks[i, j] = blocks[j, i] = _gram(rows, self.weights * chances[i] * chances[j])
        blocks[range(k), range(k)] = -blocks.sum(axis=1)
        turn = self.contrasts.T.astype(rows.dtype)
        turned = turn @ (-turn @ blocks.reshape(k, -1)).reshape(k - 1, k, -1)
        return turned.reshape(k - 1, k - 1, p, p).swapaxes(1, 2).reshape((k - 1) * p, -1)


def _gram(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """XᵀWX without the rows that hardly count, which under a weak penalty are most."""
    counted = (weights > 1e-2 * weights.sum() / len(weights)).nonzero()[0]
    weighted = rows.T.take(counted, axis=1)
    weighted *= np.sqrt(weights[counted], dtype=rows.dtype)
    return weighted @ weighted.T


Likelihood = Binomial | Multinomial
