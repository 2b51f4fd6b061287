"""Read a student's scores, and the training and validation curves made of them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error
from sklearn.model_selection import cross_val_score

from course_utils import checks
from course_utils.labs.steps import Variables

NEGATIVE = "The sign is wrong: scikit-learn gives *minus* the RMSE."
ERRORS = {
    "neg_root_mean_squared_error": "RMSE",
    "neg_mean_squared_error": "mean squared error",
    "neg_mean_absolute_error": "mean absolute error",
}

# Features and a target.
Rows = tuple[Any, Any]


def mean_error(
    actual: Any,
    name: str,
    call: Mapping[str, Any],
    slips: Mapping[str, Mapping[str, Any]] | None = None,
    rtol: float = 1e-6,
) -> float:
    """Check that `actual` is minus the mean of `cross_val_score(**call)`, and return that.

    Each of `slips` is a reply, and the arguments that a student who gets it has changed.
    They are run only for a wrong answer. An answer may be rounded.
    """

    def errors(**changed: Any) -> np.ndarray:
        return -cross_val_score(**{**call, **changed}, error_score="raise")

    each_fold = errors()
    expected = float(each_fold.mean())
    if _agrees(actual, expected, rtol):
        return expected
    checks.require(np.size(actual) != len(each_fold), f"{name} has every fold. Take their mean.")
    found = checks.number(actual, name)
    checks.require(
        not checks.matches(found, -expected, rtol=rtol),
        f"The sign is wrong in {name}: scikit-learn gives *minus* the error.",
    )
    checks.require(
        not checks.matches(abs(found), each_fold.sum(), rtol=rtol),
        f"{name} is the sum over the folds. Take their mean.",
    )
    usual: dict[str, dict[str, Any]] = {
        f"{name} is the default score, R² or accuracy. Pass `scoring`.": {"scoring": None},
        f"{name} is from the default folds. Pass the step's splitter as `cv`.": {"cv": None},
    }
    if asked := ERRORS.get(call["scoring"]):
        usual |= {
            f"{name} is the {error}, and the step asks for the {asked}.": {"scoring": scorer}
            for scorer, error in ERRORS.items()
            if error != asked
        }
    for reply, changed in {**(slips or {}), **usual}.items():
        slipped = abs(errors(**changed).mean())
        checks.require(not checks.matches(abs(found), slipped, rtol=rtol), reply)
    checks.require(
        not any(checks.matches(abs(found), error, rtol=rtol) for error in each_fold),
        f"{name} is the error of one fold. Take the mean of them all.",
    )
    raise checks.WrongAnswer(
        f"{name} is not the error that the step describes. Compare your call with the text: "
        "the model, the rows and columns, the folds and the scoring."
    )


def holdout_error(
    actual: Any,
    name: str,
    model: Any,
    train: Rows,
    test: Rows,
    slips: Mapping[str, tuple[Any, Rows, Rows]] | None = None,
    rtol: float = 1e-6,
) -> float:
    """Check that `actual` is the RMSE on `test` of `model` fitted to `train`, and return that.

    Each of `slips` is a reply, and the model and rows that a student who gets it has used.
    They are run only for a wrong answer. An answer may be rounded.
    """

    def forecast(model: Any, fitted_to: Rows, scored_on: Rows) -> tuple[Any, Any]:
        return scored_on[1], clone(model).fit(*fitted_to).predict(scored_on[0])

    pair = forecast(model, train, test)
    expected = float(root_mean_squared_error(*pair))

    def mistakes() -> Iterator[tuple[str, float]]:
        yield f"{name} is the mean squared error. Take its square root.", expected**2
        yield f"{name} is the mean absolute error, not the RMSE.", mean_absolute_error(*pair)
        yield f"{name} is R², which `score` gives, and not the RMSE.", r2_score(*pair)
        peeking = (model, test, test)
        usual = {
            f"{name} is the training error. Score the held-out rows.": (model, train, train),
            f"{name} is from a fit to the held-out rows. Fit to the training rows.": peeking,
        }
        for reply, used in {**(slips or {}), **usual}.items():
            yield reply, root_mean_squared_error(*forecast(*used))

    if not _agrees(actual, expected, rtol):
        checks.equal(actual, expected, name, mistakes=mistakes(), rtol=rtol)
    return expected


def _agrees(actual: Any, expected: float, rtol: float) -> bool:
    rounded = any(checks.matches(actual, round(expected, digits)) for digits in range(1, 5))
    return rounded or checks.matches(actual, expected, rtol=rtol)


def on_training_rows(model: Any, mine: Variables, scoring: str) -> dict[str, Any]:
    """The `call` that scores `model` on a lab's training rows and folds."""
    rows = {"X": mine.X_train, "y": mine.y_train}
    return {"estimator": model, **rows, "cv": mine.folds, "scoring": scoring}


def cv_score(model: Any, X: Any, y: Any, mine: Variables, scoring: str) -> float:
    """The size of the mean validation score on the lab's folds."""
    each = cross_val_score(model, X, y, cv=mine.folds, scoring=scoring, error_score="raise")
    return abs(float(each.mean()))


def all_rows(X: Any, y: Any) -> dict[str, dict[str, Any]]:
    """The slip of cross-validating on the whole table."""
    return {"That includes the test rows. Use `X_train` and `y_train`.": {"X": X, "y": y}}


def guessing_rmse(y_test: Any, y_train: Any) -> float:
    """The error of a baseline that always predicts the mean of `y_train`."""
    return float(np.sqrt(np.mean((y_test - np.mean(y_train)) ** 2)))


def not_r2(scores: Any) -> None:
    """Name a forgotten `scoring`. Only for a target whose RMSE is far above 1."""
    checks.require(
        not np.all(np.abs(np.asarray(scores, dtype=float)) <= 1),
        "That looks like R², the default score. Pass `scoring=RMSE`.",
    )


def curves(mine: Variables, right: Variables, point: str, otherwise: str) -> None:
    """Check `train_curve` and `valid_curve`, which hold a mean RMSE for each `point`."""
    training, validation = right.train_curve, right.valid_curve
    given = (mine.train_curve, mine.valid_curve)
    checks.require(
        all(np.shape(curve) == training.shape for curve in given),
        f"We want one number for each {point}. Average each row of scores, with `axis=1`.",
    )
    not_r2(mine.valid_curve)
    checks.require(np.min(given) >= 0, NEGATIVE)
    checks.require(
        not checks.matches(given, (validation, training)),
        "The two curves are swapped. The training scores come first.",
    )
    checks.require(checks.matches(given, (training, validation)), otherwise)
