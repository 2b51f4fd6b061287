"""Check what students pass in, and say what to do when it cannot work."""

from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.pipeline import make_pipeline

from course_utils.errors import CourseError

Table: TypeAlias = np.ndarray | pd.DataFrame


def rows(X: Table, which: np.ndarray) -> Table:
    """The rows of `X` at these positions, whatever its index."""
    return X.iloc[which] if isinstance(X, pd.DataFrame) else X[which]


def scaled(model: Any, scaler: Any) -> Any:
    """An unfitted copy of `model`, behind a copy of `scaler` if there is one."""
    return clone(model) if scaler is None else make_pipeline(clone(scaler), clone(model))


def checked(X: ArrayLike, y: ArrayLike, model: Any, scaler: Any = None) -> tuple[Table, np.ndarray]:
    """Return `X` as a table and `y` as a flat array that `model` can work with."""
    _check_estimator(model, "model", "predict", "Ridge")
    if scaler is not None:
        _check_estimator(scaler, "scaler", "transform", "StandardScaler")
    if isinstance(alpha := getattr(model, "alpha", None), Real) and float(alpha) < 0:
        raise CourseError(f"alpha is {alpha}, but a penalty cannot be negative: use 0 or more.")
    table, target = _table(X), _target(y, labels=hasattr(model, "classes_") or _classifies(model))
    if len(table) != len(target):
        raise CourseError(
            f"X has {len(table)} rows but y has {len(target)} values: take both from the same rows."
        )
    if problem := flaw_in(table):
        try:  # A pipeline that imputes or encodes copes with what a bare model cannot.
            scaled(model, scaler).fit(table, target)
        except (ValueError, TypeError):
            raise CourseError(problem) from None
    return table, target


def check_fold_count(k: Any, n: int, *, r2: bool = False) -> None:
    """Refuse a number of folds that `n` rows cannot fill."""
    if not isinstance(k, Integral) or not 2 <= int(k) <= n:
        raise CourseError(
            f"The number of folds is {k!r}: use a whole number from 2 to the number of rows ({n})."
        )
    if r2:
        check_fold_size(n // int(k), n)


def check_fold_size(smallest: int, n: int) -> None:
    """Refuse a fold on which R² has no meaning."""
    if smallest < 2:
        raise CourseError(
            f"A fold would hold only one row, where R² is undefined: use at most {n // 2} folds, "
            "or score by RMSE with kfold or sweep_alpha(..., scoring='rmse')."
        )


def flaw_in(X: Table) -> str | None:
    """Say why `X` is not a table of finite numbers, if it is not."""
    kinds = set(X.dtypes) if isinstance(X, pd.DataFrame) else {X.dtype}
    plain = all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds)
    if plain and np.isfinite(np.asarray(X, dtype=None if len(kinds) == 1 else float).sum()):
        return None
    frame = pd.DataFrame(X, copy=False).infer_objects()
    numeric = np.array([pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes])
    if not numeric.all():
        return (
            f"X has columns that are not numbers ({_some(frame.columns[~numeric])}): "
            "drop them, or encode them with pd.get_dummies."
        )
    finite = np.isfinite(frame.to_numpy(dtype=float)).all(axis=0)
    if not finite.all():
        return (
            f"X has missing (NaN) or infinite values in columns {_some(frame.columns[~finite])}: "
            "drop those rows, or fill them in with SimpleImputer in a pipeline."
        )
    return None


def _some(names: pd.Index) -> str:
    return ", ".join(map(repr, names[:5].tolist())) + (", …" if len(names) > 5 else "")


def _classifies(model: Any) -> bool:
    return hasattr(model, "__sklearn_tags__") and is_classifier(model)


def _check_estimator(thing: Any, role: str, method: str, example: str) -> None:
    if isinstance(thing, type):
        raise CourseError(f"The {role} is a class: add parentheses, as in {thing.__name__}().")
    if not hasattr(thing, method):
        raise CourseError(
            f"The {role} should be something like {example}(), but is a {type(thing).__name__}: "
            "check the order of the arguments."
        )


def _array(values: ArrayLike, name: str) -> np.ndarray:
    try:
        return np.asarray(values)
    except ValueError:
        raise CourseError(f"The rows of {name} differ in length: make them equal.") from None


def _table(X: ArrayLike) -> Table:
    if isinstance(X, pd.Series):
        X = X.to_frame()
    table = X if isinstance(X, pd.DataFrame) else _array(X, "X")
    if table.ndim == 1:
        table = table.reshape(-1, 1)
    if table.ndim != 2 or 0 in table.shape:
        raise CourseError(
            f"X has shape {table.shape}: pass a dense table with a row for each observation "
            "and a column for each feature."
        )
    return table


def _target(y: ArrayLike, *, labels: bool) -> np.ndarray:
    target = _array(y, "y")
    if target.ndim == 2 and target.shape[1] == 1:
        target = target[:, 0]
    if target.ndim != 1:
        raise CourseError(f"y has shape {target.shape}: pass one column, with one value a row.")
    missing = pd.isna(target).any()
    if not labels and not missing:
        try:
            target = target.astype(float, copy=False)
        except (ValueError, TypeError):
            raise CourseError("y holds text: choose a numeric column to predict.") from None
        missing = np.isinf(target).any()
    if missing:
        raise CourseError("y has missing (NaN) or infinite values: drop those rows from X and y.")
    return target
