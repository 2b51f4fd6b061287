"""The fast way for logistic regression with an L2 penalty."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import qr_multiply
from sklearn import linear_model
from sklearn.base import clone
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import type_of_target

from course_utils import compat
from course_utils.sweeps import descent, newton
from course_utils.sweeps.likelihoods import Binomial, Multinomial
from course_utils.sweeps.options import Rules, honoured
from course_utils.sweeps.pipelines import Fold

_MODELS = linear_model.LogisticRegression, compat.LogisticRegression
_RULES: Rules = {
    "class_weight": lambda weights: weights in (None, "balanced") or isinstance(weights, dict),
    "fit_intercept": lambda fit: isinstance(fit, bool),
    "intercept_scaling": lambda _: True,
    "dual": lambda dual: dual in (False, "deprecated"),
    "penalty": lambda penalty: penalty in ("l2", "deprecated"),
    "l1_ratio": lambda ratio: not ratio,
    "multi_class": lambda way: way in ("auto", "deprecated"),
    # liblinear is left out because it penalizes the intercept.
    "solver": lambda solver: solver in ("auto", "lbfgs", "sag", "saga") or "newton-" in solver,
    "max_iter": lambda limit: limit >= 100,
}
_MOST_COEFFICIENTS = 2000  # Past this, the Hessian costs more than it saves.
_BATCH_FLOATS = 500_000


@dataclass(frozen=True)
class Problem:
    """Penalized maximum likelihood, for two classes or more."""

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
        if not has_every_class or _is_too_large(fold) or not _are_labels(classes):
            return found
        weights = (
            compute_sample_weight(self.class_weight, y) if self.class_weight else np.ones(len(y))
        )
        if not (weights > 0).all():
            return found

        likelihood = (Binomial if len(classes) == 2 else Multinomial)(labels[0], weights)
        inputs, *parts = self._features(fold)
        coefs = descent.path(likelihood, inputs, alphas, self.intercept)
        solved = np.flatnonzero(np.isfinite(coefs).all(axis=(1, 2)))
        step = max(1, _BATCH_FLOATS // (len(codes) * len(classes)))
        for start in range(0, len(solved), step):
            some = solved[start : start + step]
            for side, part in enumerate(parts):
                logits = newton.logits(likelihood, coefs[some], part)
                found[side, some] = _MEASURES[self.measure](logits, labels[side])
        return found

    def converging(self, model: Any, fold: Fold) -> Any:
        """A copy of `model` that is as exact as `scores` on this fold, or else warns."""
        if _is_too_large(fold):
            return model
        tol, steps = min(model.tol, 1e-10), max(model.max_iter, 1000)
        return clone(model).set_params(solver="newton-cg", tol=tol, max_iter=steps)

    def _features(self, fold: Fold) -> list[np.ndarray]:
        """The inputs and both parts, centred, with the intercept's ones as the last column."""
        n, p = fold.inputs.shape
        mean = fold.inputs.mean(axis=0, dtype=float) if self.intercept else np.zeros(p)
        train, test = fold.parts
        tables = [fold.inputs, test] if train is fold.inputs else [fold.inputs, train, test]
        if p > n:  # The solution lies in the span of the training rows, of at most n dimensions.
            others, own = qr_multiply((fold.inputs - mean).T, np.vstack(tables[1:]) - mean)
            tables, mean = [own.T, *np.split(others, [len(train)][: len(tables) - 2])], np.zeros(n)
        # Products with a few vectors are a third faster on a tall table stored by columns.
        features = [np.ones((len(mean) + self.intercept, len(table))).T for table in tables]
        for table, centred in zip(tables, features, strict=True):
            np.subtract(table, mean, out=centred[:, : len(mean)])
        return [features[0], *features[-2:]]


def recognize(model: Any, measure: str | None) -> Problem | None:
    """The problem that this model poses, if it is exactly one that we solve and score."""
    if type(model) in _MODELS and measure in _MEASURES and honoured(model, _RULES):
        return Problem(model.fit_intercept, model.class_weight, measure)
    return None


def _is_too_large(fold: Fold) -> bool:
    return min(fold.inputs.shape) * (len(pd.unique(fold.targets[0])) - 1) > _MOST_COEFFICIENTS


def _are_labels(classes: np.ndarray) -> bool:
    # Repeated, or scikit-learn warns that so many different values look like measurements.
    return type_of_target(classes.repeat(3)) in ("binary", "multiclass")


# Each measure takes logits, alphas × classes × rows. Two classes have only the second one's.


def _accuracy(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    chosen = logits[:, 0] > 1e-12 if logits.shape[1] == 1 else logits.round(12).argmax(axis=1)
    return (chosen == labels).mean(axis=1)


def _log_loss(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    if logits.shape[1] == 1:
        chances = Binomial.chances(logits[:, 0])
        chances -= 1.0 - labels
        np.abs(chances, out=chances)
    else:
        chances = Multinomial.chances(logits)[:, labels, np.arange(len(labels))]
    eps = np.finfo(float).eps  # scikit-learn's own limit
    return -np.log(chances.clip(eps, 1 - eps, out=chances), out=chances).mean(axis=1)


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
