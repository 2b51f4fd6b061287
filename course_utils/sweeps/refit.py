"""The general way: scikit-learn fits the tuned step again, unless a fast way may."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from course_utils.inputs import Table, rows
from course_utils.sweeps import Split
from course_utils.sweeps.pipelines import Fold, Parted
from course_utils.sweeps.scoring import Scoring

Rules = dict[str, Callable[[Any], bool]]

_HARMLESS = {"alpha", "C", "copy_X", "n_jobs", "random_state", "selection", "verbose", "warm_start"}


def honoured(model: Any, rules: Rules) -> bool:
    """Whether a fast way's answer is what the options ask for. An unknown one means a refit."""
    # A clone also keeps what was set by a method, such as a callback that stops the fit early.
    usual = vars(type(model)()).keys()
    if vars(model).keys() - usual and vars(clone(model)).keys() - usual:
        return False
    rules = {"tol": lambda tol: tol <= 1e-4, **rules}
    return all(
        name in _HARMLESS or (name in rules and rules[name](value))
        for name, value in model.get_params(deep=False).items()
    )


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
