"""The general way: fit the model again for every α and fold."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.metrics import root_mean_squared_error

from course_utils.errors import CourseError
from course_utils.inputs import Table, rows, scaled
from course_utils.sweeps import Split


def penalty_parameter(model: Any) -> str:
    """The name under which `set_params` reaches the model's `alpha` or `C`."""
    options = model.get_params()
    if any(name.endswith(("param_grid", "param_distributions")) for name in options):
        raise CourseError(
            "The model is a search, which would choose its own penalty: pass the model inside it."
        )
    found = [name for name in options if name.rpartition("__")[2] in ("alpha", "C")]
    if steps := getattr(model, "steps", None):
        found = [name for name in found if name.startswith(f"{steps[-1][0]}__")] or found
    if not found:
        raise CourseError(
            f"{type(model).__name__} has no `alpha` or `C` to tune: "
            "use a penalized model such as Ridge() or Lasso()."
        )
    found = [name for name in found if "__" not in name] or found
    if len(found) > 1:
        raise CourseError(
            f"The model has several penalties ({', '.join(found)}): use GridSearchCV."
        )
    return found[0]


def converging(model: Any, parameter: str) -> Any:
    """A copy of a lasso or elastic net that is as exact as the fast way, or else warns."""
    step, options = parameter.removesuffix("alpha"), model.get_params()
    tol, steps = min(options[f"{step}tol"], 1e-10), max(options[f"{step}max_iter"], 100_000)
    return clone(model).set_params(**{f"{step}tol": tol, f"{step}max_iter": steps})


def fill(
    scores: np.ndarray,
    model: Any,
    parameter: str,
    scaler: Any,
    X: Table,
    y: np.ndarray,
    alphas: np.ndarray,
    splits: list[Split],
    scoring: str,
) -> None:
    """Fill the gaps (NaN) in `scores`, which is (train, test) × alphas × folds."""
    gaps = np.argwhere(np.isnan(scores[1]))
    if not len(gaps):
        return
    from tqdm import tqdm

    for index, fold in tqdm(gaps, desc="Refitting", unit="fit", delay=1, leave=False):
        train = splits[fold][0]
        fitted = scaled(model, scaler)
        (fitted if scaler is None else fitted[-1]).set_params(**{parameter: float(alphas[index])})
        fitted.fit(rows(X, train), y[train])
        scores[:, index, fold] = [
            fitted.score(rows(X, part), y[part])
            if scoring == "r2"
            else root_mean_squared_error(y[part], fitted.predict(rows(X, part)))
            for part in splits[fold]
        ]
