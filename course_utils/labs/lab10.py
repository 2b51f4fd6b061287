"""Lab 10: double descent as patients are added, on proteins in spinal fluid."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import Pipeline

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()


def _fitted(model: Any, n: int, mine: Variables) -> Any:
    return clone(model).fit(mine.X_pool[:n], mine.y_pool[:n])


def _error(model: Any, n: int, mine: Variables) -> float:
    return root_mean_squared_error(mine.y_valid, _fitted(model, n, mine).predict(mine.X_valid))


def _curves(ax: Any, name: str, mine: Variables, curves: list[str]) -> None:
    """Check that `ax` shows each of these variables against the sizes, on a log scale."""
    figures.labelled(ax, name)
    for curve in curves:
        missing = f"Plot `{curve}` on the y axis, against `sizes` on the x axis."
        figures.require_shown(ax, (mine.sizes, getattr(mine, curve)), missing)
    checks.require(ax.get_yscale() == "log", 'Make the y axis logarithmic: `yscale="log"`.')


@STEPS.add(
    "Score the baseline",
    answers=["baseline"],
    hint="A baseline is a model too, so it may learn only from the rows that models train on.",
    solution="""
        guess = y_pool.mean()  # learned without the validation patients
        baseline = np.sqrt(np.mean((y_valid - guess) ** 2))
        """,
    lesson="This model has almost no variance, and as much bias as a model can sensibly have. "
    "Any model with a larger error does harm.",
)
def mean_only(mine: Variables, right: Variables) -> str:
    of_all = scores.guessing_rmse(mine.y_valid, mine.y)
    mistakes = {
        "That guess is the mean of the validation patients. Use the pool.": mine.y_valid.std(),
        "That guess includes the validation patients. Use the pool.": of_all,
    }
    checks.equal(mine.baseline, right.baseline, "`baseline`", mistakes=mistakes)
    return f"Guessing the mean has an RMSE of {right.baseline:.2f}."


@STEPS.add(
    "Train on the first n patients",
    answers=["error_with"],
    hint="`X_pool[:n]` is the first `n` rows, and the target needs the same slice. Predict for "
    "all of `X_valid`, and remember to `return`.",
    solution="""
        def error_with(model, n):
            model.fit(X_pool[:n], y_pool[:n])
            # The validation patients stay the same, so only n changes the result.
            return root_mean_squared_error(y_valid, model.predict(X_valid))
        """,
    lesson="With three times as many features as patients, least squares still beats the baseline. "
    "Surely more patients will make it better?",
)
def first_rows(mine: Variables, right: Variables) -> str:
    pool, valid = (mine.X_pool, mine.y_pool), (mine.X_valid, mine.y_valid)
    for model, n in [(mine.ols, 40), (mine.ols, 200), (Ridge(), 40)]:
        train, of_all, few = ((X[:n], y[:n]) for X, y in (pool, (mine.X, mine.y), valid))
        slips = {
            "That scores only `n` validation patients. Score them all.": (model, train, few),
            "That fits the whole pool. Use only the first `n` rows.": (model, pool, valid),
            "That always fits `ols`. Use the argument `model`.": (mine.ols, train, valid),
            "`X` holds the validation patients too. Fit to `X_pool`.": (model, of_all, valid),
        }
        error, name = mine.error_with(clone(model), n), f"`error_with(model, {n})`"
        scores.holdout_error(error, name, model, train, valid, slips, rtol=1e-4)
    return f"With 40 patients, the RMSE is {_error(mine.ols, 40, mine):.2f}."


@STEPS.add(
    "Plot error against patients",
    answers=["ols_errors", "curve_ax"],
    hint="A list comprehension can call your function for each size. `curve_ax.set` takes "
    "`yscale`, `xlabel` and `ylabel`.",
    solution="""
        ols_errors = [error_with(ols, n) for n in sizes]
        fig, curve_ax = plt.subplots()
        curve_ax.plot(sizes, ols_errors, "o-", label="least squares")
        curve_ax.axhline(baseline, color="grey", linestyle="--", label="baseline")
        # On a linear axis, the largest error would flatten all the others.
        curve_ax.set(yscale="log", xlabel="Training patients", ylabel="Validation RMSE")
        curve_ax.legend()
        plt.show()
        """,
    lesson="More patients made the model far worse than guessing, and then better again. This is "
    "the peak of double descent. The lecture reached it by adding columns; you reached it by "
    "adding rows.",
)
def learning_curve(mine: Variables, right: Variables) -> str:
    checks.equal(mine.ols_errors, right.ols_errors, "`ols_errors`", rtol=1e-3)
    _curves(mine.curve_ax, "`curve_ax`", mine, ["ols_errors"])
    has_baseline = figures.has_level(mine.curve_ax, mine.baseline)
    checks.require(has_baseline, "Add a horizontal line at `baseline`.")
    worst = int(np.argmax(right.ols_errors))
    return f"The RMSE reaches {right.ols_errors[worst]:.1f} with {mine.sizes[worst]} patients."


@STEPS.add(
    "Change the number of features",
    answers=["worst_n"],
    hint="Compare the position of your peak with `p`, which was printed with the data. How many "
    "numbers does the model fit?",
    solution="""
        worst_n = 60 + 1  # as many patients as coefficients, counting the intercept
        """,
    lesson="At the interpolation threshold there is exactly one fit through every row, however "
    "large its coefficients must be. In one data set, the worst error can be a row or two away.",
)
def other_peak(mine: Variables, right: Variables) -> None:
    mistakes = {
        "Nearly. The intercept is one more coefficient.": 60,
        "The intercept adds a coefficient; it does not remove one.": 59,
        "That is the peak for all 127 features. It moves with their number.": 128,
    }
    checks.equal(mine.worst_n, right.worst_n, "`worst_n`", mistakes=mistakes)


@STEPS.add(
    "Measure the coefficients",
    answers=["norms"],
    hint="Start with an empty list. Inside a loop over `sizes`, fit first, and then append the "
    "norm.",
    solution="""
        norms = []
        for n in sizes:
            ols.fit(X_pool[:n], y_pool[:n])  # each fit replaces the last, so measure it now
            norms.append(np.linalg.norm(ols[-1].coef_))
        """,
    lesson="The norm peaks where the error does. To pass through every noisy row, the fit needs "
    "large coefficients, which cancel on the training rows but not on new ones.",
)
def coefficient_norms(mine: Variables, right: Variables) -> str:
    norms = checks.array(mine.norms, (len(mine.sizes),), "`norms`")
    checks.require(np.ptp(norms) > 0, "All the norms are the same. Fit again for each size.")
    mistakes = {"Those are squared norms. Take the square root.": np.square(right.norms)}
    checks.equal(norms, right.norms, "`norms`", mistakes=mistakes, rtol=1e-3)
    return f"The largest norm is {norms.max() / norms[-1]:.0f} times the whole pool's."


STEPS.add_choice(
    "Explain the left side",
    hint="Look at your norms for the small sizes. With 40 equations and 128 unknowns, how many "
    "solutions are there?",
    solution="""
        # With fewer rows than coefficients, the solver returns the minimum-norm solution.
        reason = "A"
        """,
    lesson="The minimum-norm fit is what ridge gives as α goes to zero. Each new patient is one "
    "more equation to satisfy, which leaves less freedom to keep the coefficients small.",
    replies={
        "B": "Fit it and print `ols[-1].coef_`: no coefficient is zero. It selects nothing.",
        "C": "Bias is about the average prediction for new patients. Exact fits can be biased.",
        "D": "The irreducible error is the noise in a new patient. Training rows do not change it.",
    },
)


@STEPS.add(
    "See the variance",
    answers=["ols_spread", "ridge_spread"],
    hint="One patient is one *column* of the table that `many_predictions` returns. Arrays have a "
    "`std` method.",
    solution="""
        # Column 0 is one patient, as predicted from 30 different training sets.
        ols_spread = many_predictions(ols)[:, 0].std()
        ridge_spread = many_predictions(ridge)[:, 0].std()
        """,
    lesson="The square of this spread is the variance in the bias–variance decomposition. Our "
    "training sets share many patients, so separate studies would differ even more.",
)
def spread(mine: Variables, right: Variables) -> str:
    for name, model in [("ols_spread", mine.ols), ("ridge_spread", mine.ridge)]:
        table, expected = mine.many_predictions(model), getattr(right, name)
        one_row = table[0].std()
        mistakes = {
            "That is the spread across patients, in one row. Take the first column.": one_row,
            "That is the spread of the whole table. Take the first column.": table.std(),
            "That is the variance. Take its square root.": expected**2,
        }
        # The tolerance allows either divisor, 30 or 29.
        checks.equal(getattr(mine, name), expected, f"`{name}`", mistakes=mistakes, rtol=0.02)
    return (
        f"This patient's prediction varies by {right.ols_spread:.2f} under least squares, and by "
        f"{right.ridge_spread:.2f} under ridge."
    )


STEPS.add_choice(
    "Split the rest of the error",
    hint="The error has three parts. To measure the bias, the lecture used something that only a "
    "simulation can give.",
    solution="""
        # Bias is measured from the true function, and we see only noisy values of it.
        remainder = "C"
        """,
    lesson="On real data we can estimate the total error and the variance, but not the bias alone. "
    "That is enough: to choose a model, we need only the total.",
    replies={
        "A": "Even the true function would miss these measurements, which are noisy.",
        "B": "Only if the average prediction were exactly right, and we cannot know that.",
        "D": "A penalty adds bias, and no model removes the noise.",
    },
)


@STEPS.add(
    "Add a tuned penalty",
    answers=["ridge_errors", "both_ax"],
    hint="This is step 3 with another model. Give each call of `plot` a `label`, for the legend.",
    solution="""
        ridge_errors = [error_with(ridge, n) for n in sizes]  # α is chosen again for each n
        fig, both_ax = plt.subplots()
        both_ax.plot(sizes, ols_errors, "o-", label="least squares")
        both_ax.plot(sizes, ridge_errors, "s-", label="tuned ridge")
        both_ax.set(yscale="log", xlabel="Training patients", ylabel="Validation RMSE")
        both_ax.legend()
        plt.show()
        """,
    lesson="With a tuned penalty there is no peak, and extra patients help. The fault was in the "
    "method, not in the data.",
)
def with_ridge(mine: Variables, right: Variables) -> str:
    mistakes = {"Those are the errors of `ols`. Pass `ridge`.": mine.ols_errors}
    errors = right.ridge_errors
    checks.equal(mine.ridge_errors, errors, "`ridge_errors`", mistakes=mistakes, rtol=1e-3)
    ax = mine.both_ax
    _curves(ax, "`both_ax`", mine, ["ridge_errors", "ols_errors"])
    checks.require(ax.get_legend() or ax.figure.legends, "Add a legend: `both_ax.legend()`.")
    figures.named_rightly(ax, {"ridge": mine.ridge_errors, "ols": mine.ols_errors})
    return (
        f"Ridge with 60 patients scores {errors[mine.sizes.index(60)]:.2f}. Least squares with all "
        f"233 scores {_error(mine.ols, 233, mine):.2f}."
    )


@STEPS.add(
    "Do it without a penalty",
    answers=["plain_model"],
    hint="The peak is where the coefficients are as many as the patients. You cannot add patients, "
    "so which number can you change?",
    solution="""
        # Ten combinations of the columns leave 11 coefficients for 128 patients.
        plain_model = make_pipeline(StandardScaler(), PCA(10), LinearRegression())
        print(error_with(plain_model, 128) / baseline)
        """,
    lesson="Using fewer features is regularization too. Like a penalty, it accepts some bias to "
    "remove much variance, and how many to keep is a hyperparameter.",
)
def no_penalty(mine: Variables, right: Variables) -> str:
    model = mine.plain_model
    checks.require(
        isinstance(model, Pipeline) and type(model[-1]) is LinearRegression,
        "`plain_model` should be a pipeline whose last step is `LinearRegression()`.",
    )
    share = _error(model, 128, mine) / mine.baseline
    width = _fitted(model, 128, mine)[-1].n_features_in_
    checks.require(
        share < 0.8,
        f"Its error is {share:.0%} of the baseline's, with {width} features. Too "
        "many leave it near the peak, and too few lose the signal.",
    )
    ridge = _error(mine.ridge, 128, mine) / mine.baseline
    return f"Its error is {share:.0%} of the baseline's. Tuned ridge has {ridge:.0%}."
