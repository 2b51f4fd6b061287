"""Lab 4: the lasso picks the wavelengths for a cheap instrument."""

import numpy as np
from sklearn.linear_model import Lasso, LassoCV, LinearRegression

from course_utils import checks
from course_utils.crossval import rmse
from course_utils.labs import figures, pipelines, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
MOST_SENSORS, LARGEST_ERROR = 4, 3.2


@STEPS.add(
    "Fit a lasso",
    answers=["lasso"],
    hint="A pipeline lists its steps in the order in which the data meets them. Each step is an "
    "object, so it needs its brackets.",
    solution="""
        # The penalty treats all coefficients alike, so the features must share a scale.
        lasso = make_pipeline(StandardScaler(), Lasso(alpha=1, max_iter=100_000))
        lasso.fit(X_train, y_train)
        """,
    lesson="Coordinate descent is slow when features are highly correlated. That is why we raise "
    "`max_iter`. A `ConvergenceWarning` means that it stopped before the minimum.",
)
def first_fit(mine: Variables, right: Variables) -> str:
    model = pipelines.last_step(mine.lasso, Lasso, "`lasso`")
    checks.require(model.alpha == 1, "Use α = 1 for now. Other values come later.")
    pipelines.fitted_on(mine.lasso, mine.X_train, "`lasso`")
    checks.require(
        model.n_iter_ < model.max_iter, "The solver stopped too early: pass `max_iter=100_000`."
    )
    return f"The solver needed {model.n_iter_:,} sweeps."


@STEPS.add(
    "See what it kept",
    answers=["kept"],
    hint="Comparing an array with a number gives an array of True and False. You can use that to "
    "index `X_train.columns`.",
    solution="""
        # The lasso's zeros are exact. A negative coefficient is in use too.
        kept = list(X_train.columns[lasso[-1].coef_ != 0])
        """,
    lesson="One fit has both selected the features and estimated their coefficients. Find these "
    "wavelengths on the first plot: fat absorbs light near 930 nm.",
)
def kept_features(mine: Variables, right: Variables) -> str:
    b, names = mine.lasso[-1].coef_, mine.X_train.columns
    mistakes = {
        "You missed the negative coefficients. They are in use too.": set(names[b > 0]),
        "Those are the features that it dropped.": set(names[b == 0]),
        "Those are positions. Use them to look up the names.": set(np.flatnonzero(b)),
    }
    checks.equal(mine.kept, set(right.kept), "`kept`", mistakes=mistakes)
    return f"It kept {len(right.kept)} of {len(names)}: {', '.join(right.kept)}."


STEPS.add_choice(
    "Predict the effect of a change of units",
    hint="Soft-thresholding sets a coefficient to zero if its size is below α. What happens to "
    "the coefficients when `y` is divided by 100?",
    solution='after_rescaling = "b"  # every coefficient is now far below the threshold',
    lesson="The lasso's α is in the units of `y`. Here α = 0.01 would give the old selection back. "
    "So never copy an α from another problem, and never trust the default.",
    replies={
        "a": "The scaler standardizes the features, but not `y`. Every least-squares coefficient "
        "becomes 100 times smaller, while the threshold stays at 1.",
        "c": "Smaller coefficients do pay less penalty, but the RSS shrinks even more: by 100². "
        "So the penalty matters more than before.",
    },
)


@STEPS.add(
    "Count the features along the path",
    answers=["n_kept"],
    hint="Repeat steps 1 and 2 in a loop over `alphas`. `np.count_nonzero` does the counting.",
    solution="""
        n_kept = []
        for alpha in alphas:
            model = make_pipeline(StandardScaler(), Lasso(alpha=alpha, max_iter=100_000))
            n_kept.append(np.count_nonzero(model.fit(X_train, y_train)[-1].coef_))
        """,
    lesson="A smaller α usually keeps more features, but not always. With correlated features, "
    "one can leave the model when another enters.",
)
def counts(mine: Variables, right: Variables) -> str:
    found = checks.array(mine.n_kept, np.shape(mine.alphas), "`n_kept`")
    checks.require(
        found.any(),
        "Every model is empty. The raw slopes are tiny numbers: did you leave out the scaler?",
    )
    checks.require(np.ptp(found) > 0, "All the counts are equal. Pass each `alpha` to `Lasso`.")
    checks.require(
        checks.matches(found, right.n_kept, atol=1) or np.any(found > right.n_kept),
        "These counts are too low. A negative coefficient is in use too.",
    )
    mistakes = {
        "You counted the zeros. Count the other coefficients.": mine.X_train.shape[1]
        - np.array(right.n_kept)
    }
    # Where a feature is just entering, two solvers may differ on whether it is in.
    checks.equal(found, right.n_kept, "`n_kept`", mistakes=mistakes, atol=1)
    return f"From {found[0]:.0f} features to {found[-1]:.0f}."


@STEPS.add(
    "Score each model",
    answers=["cv_errors"],
    hint="Use the loop of step 4, but pass the pipeline to `cross_val_score`. Each α gives five "
    "negative scores; turn them into one positive number.",
    solution="""
        cv_errors = []
        for alpha in alphas:
            model = make_pipeline(StandardScaler(), Lasso(alpha=alpha, max_iter=100_000))
            # Each fold scales and selects again, from its own training rows.
            scores = cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE)
            cv_errors.append(-scores.mean())
        """,
    lesson="The selection happens inside each fold, so the validation rows have no part in it. "
    "These errors are fair to the whole method.",
)
def errors(mine: Variables, right: Variables) -> str:
    checks.require(np.ndim(mine.cv_errors) < 2, "For each α, take the mean over the five folds.")
    found = checks.array(mine.cv_errors, np.shape(mine.alphas), "`cv_errors`")
    checks.require(np.ptp(found) > 0, "All the errors are equal. Make a new model for each α.")
    scores.not_r2(found)
    checks.require(found.max() > 0, scores.NEGATIVE)
    checks.require(
        checks.matches(found, right.cv_errors, rtol=2e-3),
        "These are not the validation errors on our folds. Pass the whole pipeline, with its "
        "scaler, to `cross_val_score`, with `cv=folds` and `scoring=RMSE`.",
    )
    return f"The error falls from {found[0]:.1f} to {found.min():.1f} points of fat."


@STEPS.add(
    "Plot the error against the cost",
    answers=["cost_ax"],
    hint="You already have both lists. α itself is on neither axis of this plot.",
    solution="""
        _, cost_ax = plt.subplots()
        cost_ax.plot(n_kept, cv_errors, "o-")
        cost_ax.set(xlabel="Sensors used", ylabel="Validation RMSE (points of fat)")
        cost_ax.set_ylim(bottom=0)  # from zero, so that a small gain looks small
        """,
    lesson="The point with no sensors is the baseline: the mean. The first few sensors remove most "
    "of its error, and the others add little. Two points with the same count can differ, because "
    "a larger α **shrinks** the coefficients more, and may keep other sensors.",
)
def trade_off(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.cost_ax, "`cost_ax`")
    by_alpha = "That is the error against α. The buyer pays for sensors, so put `n_kept` across."
    missing = "Draw `n_kept` across, and `cv_errors` up."
    errors = mine.cv_errors
    figures.require_shown(ax, (mine.n_kept, errors), missing, {by_alpha: (mine.alphas, errors)})


@STEPS.add(
    "Let LassoCV choose",
    answers=["tuned"],
    hint="This is step 1 with `LassoCV` in place of `Lasso`. It takes `alphas` (plural) and `cv`, "
    "as well as `max_iter`.",
    solution="""
        search = LassoCV(alphas=wider_alphas, cv=folds, max_iter=100_000)
        tuned = make_pipeline(StandardScaler(), search).fit(X_train, y_train)
        """,
    lesson="`LassoCV` looks only at the error. It does not know what a sensor costs, so it keeps "
    "every feature that helps even a little.",
)
def search(mine: Variables, right: Variables) -> str:
    model = pipelines.last_step(mine.tuned, LassoCV, "`tuned`")
    pipelines.fitted_on(mine.tuned, mine.X_train, "`tuned`")
    checks.require(
        checks.matches(np.sort(model.alphas_), np.sort(mine.wider_alphas)),
        "It searched another grid. Pass `alphas=wider_alphas`.",
    )
    checks.require(
        repr(model.cv) == repr(mine.folds), "Pass `cv=folds`. The default folds are not shuffled."
    )
    return f"It chose α = {model.alpha_:.3g}, and keeps {np.count_nonzero(model.coef_)} sensors."


@STEPS.add(
    "Design the cheap instrument",
    answers=["sensors"],
    hint="Which α in step 4 kept few enough features? Several did, and they kept different ones. "
    "Neighbouring wavelengths say almost the same, so prefer a list that is spread out.",
    solution="""
        # Of the models that we can afford, take the one with the smallest α.
        alpha = min(alpha for alpha, count in zip(alphas, n_kept) if count <= 4)
        model = make_pipeline(StandardScaler(), Lasso(alpha=alpha, max_iter=100_000))
        sensors = list(X_train.columns[model.fit(X_train, y_train)[-1].coef_ != 0])
        """,
    lesson="One way is to select with the lasso, and then refit without the penalty: a simple "
    "**relaxed lasso**. Your score is a little optimistic, since the same rows chose the sensors. "
    "Many other lists do as well: move a sensor to the next wavelength, and check again.",
)
def design(mine: Variables, right: Variables) -> str:
    sensors = list(mine.sensors)
    checks.require(
        sensors and set(sensors) <= set(mine.X_train.columns),
        'Give a list of column names of `X_train`, such as `["851 nm", "853 nm"]`.',
    )
    checks.require(
        len(sensors) <= MOST_SENSORS, f"That is {len(sensors)} sensors, which costs too much."
    )
    X = mine.X_train[sensors]
    error = scores.cv_score(LinearRegression(), X, mine.y_train, mine, mine.RMSE)
    advice = (
        "You can afford more sensors."
        if len(set(sensors)) < MOST_SENSORS
        else "Try others. Neighbours measure almost the same thing, so spread them out."
    )
    checks.require(
        error < LARGEST_ERROR,
        f"Their validation RMSE is {error:.2f}, which is not good enough: it must be below "
        f"{LARGEST_ERROR}. {advice}",
    )
    return f"{', '.join(sensors)}: validation RMSE {error:.2f}."


@STEPS.add(
    "Test, once",
    answers=["cheap_rmse", "tuned_rmse"],
    hint="The cheap model must see the same columns when it is fitted and when it predicts. "
    "`tuned` is already fitted, and takes all the columns.",
    solution="""
        columns = list(sensors)  # the same columns for fitting and for predicting
        cheap = LinearRegression().fit(X_train[columns], y_train)
        cheap_rmse = root_mean_squared_error(y_test, cheap.predict(X_test[columns]))
        tuned_rmse = root_mean_squared_error(y_test, tuned.predict(X_test))
        """,
    lesson="**The finding:** a few well-chosen sensors remove most of the baseline's error. The "
    "tuned lasso usually does better, at several times the cost. Using every sensor with no "
    "penalty is the most expensive design, and it is not the best. The test set is small, so do "
    "not trust small differences.",
)
def tested(mine: Variables, right: Variables) -> str:
    sensors = list(mine.sensors)
    train, test = (mine.X_train[sensors], mine.y_train), (mine.X_test[sensors], mine.y_test)
    scores.holdout_error(mine.cheap_rmse, "`cheap_rmse`", LinearRegression(), train, test)
    checks.equal(mine.tuned_rmse, right.tuned_rmse, "`tuned_rmse`")
    full = LinearRegression().fit(mine.X_train, mine.y_train)
    full_rmse = rmse(mine.X_test, mine.y_test, full)
    mean_rmse = scores.guessing_rmse(mine.y_test, mine.y_train)
    return (
        f"Test RMSE: your instrument {right.cheap_rmse:.1f}, the tuned lasso "
        f"{right.tuned_rmse:.1f}. For comparison, least squares on every sensor scores "
        f"{full_rmse:.1f}, and the mean {mean_rmse:.1f}."
    )
