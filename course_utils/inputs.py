"""Check what students pass in, and say what to do when it cannot work."""

import re
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix, issparse
from sklearn.base import clone, is_classifier
from sklearn.pipeline import make_pipeline

from course_utils.errors import CourseError

type Table = np.ndarray | pd.DataFrame | csr_matrix


def rows(X: Table, which: np.ndarray) -> Table:
    """The rows of `X` at these positions, whatever its index."""
    return X.iloc[which] if isinstance(X, pd.DataFrame) else X[which]


def scaled(model: Any, scaler: Any) -> Any:
    """An unfitted copy of `model`, behind a copy of `scaler` if there is one."""
    return clone(model) if scaler is None else make_pipeline(clone(scaler), clone(model))


def checked(
    X: ArrayLike, y: ArrayLike, model: Any, scaler: Any = None, *, fitted: bool = False
) -> tuple[Table, np.ndarray]:
    """Return `X` as a table and `y` as a flat array that `model` can work with."""
    table, target = shaped(X, y, model, scaler)
    check_values(table, target, model, scaler, fitted=fitted)
    return table, target


def shaped(X: ArrayLike, y: ArrayLike, model: Any, scaler: Any) -> tuple[Table, np.ndarray]:
    """All of `checked` but the look at the values in `X`."""
    _check_estimator(model, "model", "predict", "Ridge")
    if scaler is not None:
        _check_estimator(scaler, "scaler", "transform", "StandardScaler")
    if isinstance(alpha := getattr(model, "alpha", None), Real) and float(alpha) < 0:
        raise CourseError(f"alpha is {alpha}, but a penalty cannot be negative: use 0 or more.")
    table = _table(X, model if scaler is None else scaler)
    target = _target(y, labels=hasattr(model, "classes_") or _classifies(model))
    if (n := table.shape[0]) != len(target):
        raise CourseError(
            f"X has {n} rows but y has {len(target)} values: take both from the same rows."
        )
    return table, target


def check_values(
    table: Table, target: np.ndarray, model: Any, scaler: Any, *, fitted: bool = False
) -> None:
    """Refuse missing values and text, unless a trial shows that `model` copes with them."""
    if flaws := _flaws(table):
        try:  # A pipeline that imputes or encodes copes with what a bare model cannot.
            if fitted:
                model.predict(table.copy())
            else:
                scaled(model, scaler).fit(table.copy(), target.copy())
        except (ValueError, TypeError) as refusal:
            # It may have coped, and then failed for a reason of its own.
            for complaint, advice in flaws.items():
                if re.search(complaint, str(refusal)):
                    raise CourseError(advice) from None
            raise


def check_has_rmse(model: Any) -> None:
    """Refuse a model that predicts labels."""
    if _classifies(model):
        raise CourseError("A classifier has no RMSE: use do_Kfold or model.score for its accuracy.")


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


def _flaws(X: Table) -> dict[str, str]:
    """Advice on all in `X` that is no finite number, by how scikit-learn complains of it."""
    if issparse(X):
        return {}
    kinds = set(X.dtypes) if isinstance(X, pd.DataFrame) else {X.dtype}
    plain = all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds)
    if plain and np.isfinite(np.asarray(X, dtype=None if len(kinds) == 1 else float).sum()):
        return {}
    frame = pd.DataFrame(X, copy=False).infer_objects()
    numeric = np.array([pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes])
    gaps = frame.isna().any().to_numpy(dtype=bool, copy=True)
    gaps[numeric] = ~np.isfinite(frame.loc[:, numeric].to_numpy(dtype=float)).all(axis=0)
    flaws = {}
    if gaps.any():
        flaws["NaN|NAType|infinity"] = (
            f"X has missing (NaN) or infinite values in columns {_some(frame.columns[gaps])}: "
            "drop those rows, or fill them in with SimpleImputer in a pipeline."
        )
    if not numeric.all():
        flaws["(?i)float|dtype|numeric"] = (
            f"X has columns that are not numbers ({_some(frame.columns[~numeric])}): "
            "drop them, or encode them with pd.get_dummies."
        )
    return flaws


def _some(names: pd.Index) -> str:
    return ", ".join(map(repr, names[:5].tolist())) + (", …" if len(names) > 5 else "")


def _classifies(model: Any) -> bool:
    is_estimator = hasattr(model, "__sklearn_tags__") and not isinstance(model, type)
    return is_estimator and is_classifier(model)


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


def _table(X: ArrayLike, reader: Any) -> Table:
    if issparse(X):
        return csr_matrix(X)
    while hasattr(reader, "steps"):
        reader = reader.steps[0][1]
    if hasattr(reader, "build_analyzer"):  # A text vectorizer takes a flat list of documents.
        return np.asarray(X, dtype=object).ravel()
    if isinstance(X, pd.Series):
        X = X.to_frame()
    table = X if isinstance(X, pd.DataFrame) else _array(X, "X")
    if table.ndim == 1:
        table = table.reshape(-1, 1)
    if table.ndim != 2 or 0 in table.shape:
        raise CourseError(
            f"X has shape {table.shape}: pass a table with a row for each observation "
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
