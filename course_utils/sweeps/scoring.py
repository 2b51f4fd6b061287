"""What `scoring=` asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import isfunction
from typing import Any

import numpy as np
from sklearn.base import is_classifier, is_regressor
from sklearn.metrics import get_scorer, get_scorer_names, log_loss, root_mean_squared_error

from course_utils.errors import CourseError
from course_utils.inputs import check_fold_size
from course_utils.sweeps import Split

LOWER_IS_BETTER = ("RMSE", "log loss")


@dataclass(frozen=True)
class Scoring:
    """`scorer(model, X, y)` gives the score, which is `sign` times the `measure`.

    A scorer of the user's own has no `measure`.
    """

    name: str
    scorer: Callable[[Any, Any, np.ndarray], float]
    measure: str | None
    sign: int = 1

    def check_folds(self, y: np.ndarray, splits: list[Split]) -> None:
        """Refuse folds on which the score has no meaning."""
        parts = [part for split in splits for part in split]
        if self.measure == "R²":
            check_fold_size(min(map(len, parts)), len(y))
        if self.measure == "ROC AUC":
            if len(np.unique(y)) > 2:
                raise CourseError("'roc_auc' is for two classes: use scoring='roc_auc_ovr'.")
            if any((y[part] == y[part[0]]).all() for part in parts):
                raise CourseError(
                    "A fold holds only one class, where ROC AUC is undefined: "
                    "use fewer folds, with cv=StratifiedKFold(5, shuffle=True, random_state=0)."
                )


def scoring_for(scoring: Any, model: Any) -> Scoring:
    """The meaning of a name or a scorer, for this model."""
    if callable(scoring):
        if isfunction(scoring) and scoring.__module__.startswith("sklearn.metrics"):
            raise CourseError(
                f"{scoring.__name__} is a metric, not a scorer: pass it through make_scorer, "
                "with greater_is_better=False if it is an error."
            )
        return Scoring("score", scoring, None)
    if not isinstance(scoring, str) or scoring not in _NAMES:
        close = get_close_matches(str(scoring), _NAMES, n=1, cutoff=0.8)
        raise CourseError(
            f"scoring is {scoring!r}: use 'r2' or 'rmse', or for a classifier 'accuracy', "
            "'log_loss' or 'roc_auc', or any scikit-learn scorer."
            + "".join(f" Did you mean {name!r}?" for name in close)
        )
    if scoring == "r2":
        name = "accuracy" if is_classifier(model) else "R²"
        return Scoring(name, lambda fitted, X, y: fitted.score(X, y), name)
    if scoring == "rmse" and is_classifier(model):
        raise CourseError("A classifier has no RMSE: leave out `scoring` to get its accuracy.")
    found = _KNOWN.get(scoring) or Scoring(scoring, get_scorer(scoring), scoring)
    if found.measure in ("accuracy", "log loss", "ROC AUC") and is_regressor(model):
        raise CourseError(f"{scoring!r} scores a classifier: for this model, use 'r2' or 'rmse'.")
    if found.measure == "log loss" and not hasattr(model, "predict_proba"):
        raise CourseError("The model gives no probabilities, so no log loss: try 'roc_auc'.")
    return found


def _rmse(model: Any, X: Any, y: np.ndarray) -> float:
    return root_mean_squared_error(y, model.predict(X))


def _log_loss(model: Any, X: Any, y: np.ndarray) -> float:
    # With the labels given, a fold need not hold every class.
    return log_loss(y, model.predict_proba(X), labels=model.classes_)


_KNOWN = {
    "rmse": Scoring("RMSE", _rmse, "RMSE"),
    "log_loss": Scoring("log loss", _log_loss, "log loss"),
    "neg_log_loss": Scoring("neg_log_loss", lambda *given: -_log_loss(*given), "log loss", -1),
    "roc_auc": Scoring("ROC AUC", get_scorer("roc_auc"), "ROC AUC"),
    "accuracy": Scoring("accuracy", get_scorer("accuracy"), "accuracy"),
} | {
    name: Scoring(name, get_scorer(name), measure, -1)
    for name, measure in [
        ("neg_root_mean_squared_error", "RMSE"),
        ("neg_mean_squared_error", "MSE"),
    ]
}
_NAMES = [*_KNOWN, *get_scorer_names()]
