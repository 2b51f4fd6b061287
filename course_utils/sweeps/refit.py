"""The general way: scikit-learn fits the tuned step again."""

from copy import deepcopy
from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from course_utils.inputs import Table, rows
from course_utils.sweeps import Split
from course_utils.sweeps.pipelines import Fold, Parted
from course_utils.sweeps.scoring import Scoring


def fitted(model: Any, options: dict[str, Any], fold: Fold) -> Any:
    """A copy of `model` with these options, fitted on copied data, which it may overwrite."""
    model = clone(model).set_params(**options)
    return model.fit(deepcopy(fold.inputs), fold.targets[0].copy())


def scores(
    model: Any, steps: Parted, fold: Fold, X: Table, split: Split, scoring: Scoring
) -> list[float]:
    """The training and validation scores of a model from `fitted`."""
    if scoring.measure is None and fold.earlier:
        # A scorer of the user's own may look at any step, and at the columns of X.
        later = model.steps if len(steps.later) > 1 else [(steps.later[0][0], model)]
        model, parts = Pipeline(fold.earlier + later), [rows(X, part) for part in split]
    else:
        parts = [deepcopy(part) for part in fold.parts]
    return [scoring.scorer(model, *pair) for pair in zip(parts, fold.targets, strict=True)]
