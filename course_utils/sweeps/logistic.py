"""The fast way for logistic regression."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import batched
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import qr_multiply, solve_triangular
from sklearn import linear_model
from sklearn.base import clone
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import type_of_target

from course_utils import compat
from course_utils.sweeps import descent, proximal
from course_utils.sweeps.likelihood import Likelihood, chances_of, product
from course_utils.sweeps.newton import MOST_COEFFICIENTS
from course_utils.sweeps.pipelines import Fold
from course_utils.sweeps.refit import Rules, honoured

_MODELS = linear_model.LogisticRegression, compat.LogisticRegression
_RULES: Rules = {
    "class_weight": lambda weights: weights in (None, "balanced") or isinstance(weights, dict),
    "fit_intercept": lambda fit: isinstance(fit, bool),
    "intercept_scaling": lambda _: True,
    "dual": lambda dual: dual in (False, "deprecated"),
    "penalty": lambda penalty: penalty in ("l2", "l1", "elasticnet", "deprecated"),
    "l1_ratio": lambda ratio: ratio is None or 0 <= ratio <= 1,
    "multi_class": lambda way: way in ("auto", "deprecated"),
    # liblinear is left out because it penalizes the intercept.
    "solver": lambda solver: solver in ("auto", "lbfgs", "sag", "saga") or "newton-" in solver,
    "max_iter": lambda limit: limit >= 100,
}
_L1_SOLVERS = "auto", "saga", "newton-cd", "newton-cd-gram"


@dataclass(frozen=True)
class MaximumLikelihood:
    """Penalized maximum likelihood, for two classes or more."""

    l1_ratio: float
    intercept: bool
    class_weight: Any
    measure: str

    def scores(self, fold: Fold, alphas: np.ndarray) -> np.ndarray:
        """(train, test) × alphas for one dense fold; NaN where it is for scikit-learn to say."""
        found = np.full((2, len(alphas)), np.nan)
        y = fold.targets[0]
        codes, classes = pd.factorize(np.concatenate(fold.targets), sort=True)
        labels = codes[: len(y)], codes[len(y) :]
        has_every_class = len(classes) > 1 and np.bincount(labels[0], minlength=len(classes)).all()
        # Repeated, or scikit-learn warns that so many different values look like measurements.
        kind = type_of_target(classes.repeat(3)) if has_every_class else None
        blocks = min(fold.inputs.shape) ** 2 * (len(classes) - 1)
        if kind not in ("binary", "multiclass") or blocks > MOST_COEFFICIENTS**2:
            return found
        weights = compute_sample_weight(self.class_weight or None, y)
        if not (weights > 0).all():
            return found

        inputs, *parts = self._features(fold)
        loss, l1 = Likelihood(inputs, labels[0], weights, self.intercept), self.l1_ratio
        coefs = proximal.path(loss, parts[1], alphas, l1) if l1 else descent.path(loss, alphas)
        solved = np.flatnonzero(np.isfinite(coefs).all(axis=(1, 2)))
        measure = _MEASURES[self.measure]
        for some in map(list, batched(solved, loss.batch)):
            for side, part in enumerate(parts):
                found[side, some] = measure(product(coefs[some], part.T), labels[side])
        return found

    def converging(self, model: Any, fold: Fold) -> Any:
        """A copy of `model` that is as exact as `scores` on this fold, or else warns."""
        size = min(fold.inputs.shape) * (len(pd.unique(fold.targets[0])) - 1)
        if self.l1_ratio or size > MOST_COEFFICIENTS:  # A tight L1 solver may stall, or even raise.
            return model
        tol, steps = min(model.tol, 1e-10), max(model.max_iter, 1000)
        return clone(model).set_params(solver="newton-cg", tol=tol, max_iter=steps)

    def _features(self, fold: Fold) -> list[np.ndarray]:
        """The inputs and both parts, centred, with the intercept's ones as the last column."""
        n, p = fold.inputs.shape
        mean = fold.inputs.mean(axis=0, dtype=float) if self.intercept else np.zeros(p)
        train, test = fold.parts
        tables = [fold.inputs, test] if train is fold.inputs else [fold.inputs, train, test]
        if p > n and not self.l1_ratio:  # The solution lies in the span of the n training rows.
            own, others = self._in_span(fold.inputs - mean, np.vstack(tables[1:]) - mean)
            tables = [own, *np.split(others, [len(train)][: len(tables) - 2])]
            mean = np.zeros(own.shape[1])
        # Products with a few vectors are a third faster on a tall table stored by columns.
        features = [np.ones((len(mean) + self.intercept, len(table))).T for table in tables]
        for table, centred in zip(tables, features, strict=True):
            np.subtract(table, mean, out=centred[:, : len(mean)])
        return [features[0], *features[-2:]]

    def _in_span(self, rows: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Both in an orthonormal basis for `rows`: by Cholesky where that is exact, else by QR."""
        basis = rows[: len(rows) - self.intercept]  # Centred rows add up to zero.
        with suppress(np.linalg.LinAlgError):
            root = np.linalg.cholesky(kernel := basis @ basis.T)
            if root.diagonal().min() ** 2 > 1e-4 * kernel.diagonal().max():
                others = solve_triangular(root, basis @ others.T, lower=True, check_finite=False)
                return np.vstack([root, -root.sum(axis=0)])[: len(rows)], others.T
        others, own = qr_multiply(rows.T, others)
        return own.T, others


def recognize(model: Any, measure: str | None) -> MaximumLikelihood | None:
    """The problem that this model poses, if it is exactly one that we solve and score."""
    if type(model) not in _MODELS or measure not in _MEASURES or not honoured(model, _RULES):
        return None
    ratio = {"l2": 0, "l1": 1}.get(getattr(model, "penalty", ""), model.l1_ratio)
    if ratio is None or (ratio and model.solver not in _L1_SOLVERS):
        return None  # It is for scikit-learn to refuse.
    return MaximumLikelihood(ratio, model.fit_intercept, model.class_weight, measure)


# Each measure takes logits, alphas × classes × rows. Two classes have only the second one's.


def _accuracy(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    chosen = logits[:, 0] > 1e-12 if logits.shape[1] == 1 else logits.round(12).argmax(axis=1)
    return (chosen == labels).mean(axis=1)


def _log_loss(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    if logits.shape[1] == 1:
        chances = chances_of(logits)[:, 0]
        chances -= 1.0 - labels
        np.abs(chances, out=chances)
    else:
        chances = chances_of(logits)[:, labels, np.arange(len(labels))]
    eps = np.finfo(float).eps  # scikit-learn's own limit
    chances.clip(eps, 1 - eps, out=chances)
    products = np.multiply.reduceat(chances, range(0, len(labels), 16), axis=1)  # Logs are slow.
    return -np.log(products).sum(axis=1) / len(labels)


def _roc_auc(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The share of pairs that are in the right order, a tie counting half."""
    low, high = (np.sort(logits[:, 0, labels == label]) for label in (0, 1))
    # Equal rows must tie, though a matrix product may round them differently.
    slack = 1e-13 * np.abs(logits).max(axis=(1, 2))
    below = [
        lows.searchsorted(highs - gap).sum() + lows.searchsorted(highs + gap, "right").sum()
        for lows, highs, gap in zip(low, high, slack, strict=True)
    ]
    return np.array(below) / (2 * low.shape[1] * high.shape[1])


_MEASURES = {"accuracy": _accuracy, "log loss": _log_loss, "ROC AUC": _roc_auc}
