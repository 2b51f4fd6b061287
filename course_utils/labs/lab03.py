"""Lab 3: ridge regression prices houses from 150 sales."""

import numpy as np
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import checks
from course_utils.crossval import rmse
from course_utils.labs import figures, pipelines, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()


@STEPS.add(
    "Score the baseline",
    answers=["baseline_rmse"],
    hint="`scores` holds five negative numbers. You want their mean, as a positive number.",
    solution="""
        scores = cross_val_score(DummyRegressor(), X_train, y_train, cv=folds, scoring=RMSE)
        baseline_rmse = -scores.mean()  # the scorer returns minus the RMSE
        """,
    lesson="This is the error of knowing nothing about a house. Every model must beat it.",
)
def baseline(mine: Variables, right: Variables) -> str:
    call = scores.on_training_rows(DummyRegressor(), mine, mine.RMSE)
    error = scores.mean_error(mine.baseline_rmse, "`baseline_rmse`", call)
    return f"Guessing the mean is off by about {error:.0f} thousand dollars."


@STEPS.add(
    "Try least squares",
    answers=["ols", "ols_train_rmse", "ols_cv_rmse"],
    hint="The training error compares `y_train` with the fitted model's predictions for "
    "`X_train`. The validation error is step 1 again, with another model.",
    solution="""
        ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
        ols_train_rmse = root_mean_squared_error(y_train, ols.predict(X_train))
        # cross_val_score fits a fresh copy in each fold, so `ols` itself does not change.
        ols_cv_rmse = -cross_val_score(ols, X_train, y_train, cv=folds, scoring=RMSE).mean()
        """,
    lesson="The fit is exact on the sales that it has seen, and poor on the others.",
)
def least_squares(mine: Variables, right: Variables) -> str:
    pipelines.last_step(mine.ols, LinearRegression, "`ols`")
    pipelines.fitted_on(mine.ols, mine.X_train, "`ols`")
    mistakes = {"`ols_train_rmse` is an R², which is what `score` returns. Use the RMSE.": 1}
    checks.equal(
        mine.ols_train_rmse, right.ols_train_rmse, "`ols_train_rmse`", mistakes=mistakes, atol=1e-4
    )
    call = scores.on_training_rows(right.ols, mine, mine.RMSE)
    scores.mean_error(mine.ols_cv_rmse, "`ols_cv_rmse`", call, scores.all_rows(mine.X, mine.y))
    return f"Training RMSE {mine.ols_train_rmse:.1f}, validation RMSE {mine.ols_cv_rmse:.1f}."


STEPS.add_choice(
    "Explain the two errors",
    hint="Compare the two numbers in `X_train.shape`. Think of Oregon, in lecture 1.",
    solution='reason = "c"  # more unknowns than equations',
    lesson="With more coefficients than rows, least squares can fit any prices at all, even random "
    "ones. It fits the noise too, so its predictions have a high variance.",
    replies={
        "a": "Then it would predict the validation houses exactly too.",
        "b": "A column that revealed the price would make the validation error small as well.",
        "d": "The scaler only changes units. It never sees a price, and cannot remove noise.",
    },
)


@STEPS.add(
    "Cross-validate ridge",
    answers=["ridge_rmse"],
    hint="Build a pipeline as in step 2, with `Ridge` as its last step, inside the function. "
    "Then score it as in step 1.",
    solution="""
        def ridge_rmse(alpha):
            # In the pipeline, the scaler is fitted again on each fold's training rows.
            model = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
            return -cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE).mean()
        """,
    lesson="Now one call scores any α, and the scaler never sees a validation row.",
)
def cross_validated(mine: Variables, right: Variables) -> str:
    def ridge(alpha: float) -> object:
        return make_pipeline(StandardScaler(), Ridge(alpha))

    leaked = StandardScaler().fit_transform(mine.X_train)
    for alpha in (500, 30):
        slips = scores.all_rows(mine.X, mine.y) | {
            "There is no scaler, so the penalty depends on each column's units.": {
                "estimator": Ridge(alpha)
            },
            "You scaled all the rows before the folds were made, which is a leak. "
            "Put the scaler in a pipeline.": {"estimator": Ridge(alpha), "X": leaked},
            "`Ridge()` uses α = 1 unless you pass it your `alpha`.": {"estimator": ridge(1)},
            "That always uses α = 30. Pass the argument `alpha`.": {"estimator": ridge(30)},
        }
        call = scores.on_training_rows(ridge(alpha), mine, mine.RMSE)
        error = scores.mean_error(mine.ridge_rmse(alpha), f"`ridge_rmse({alpha})`", call, slips)
    return f"At α = 30 the validation RMSE is {error:.1f}."


@STEPS.add(
    "Plot the error against α",
    answers=["curve_ax"],
    hint="First make a list with one error for each α. The axes have a method `set_xscale`, and "
    "`axhline` draws a horizontal line.",
    solution="""
        _, curve_ax = plt.subplots()
        curve_ax.plot(alphas, [ridge_rmse(alpha) for alpha in alphas], "o-", label="Ridge")
        curve_ax.axhline(baseline_rmse, color="grey", linestyle="--", label="The mean")
        # The values of α grow by equal ratios, so they need a logarithmic axis.
        curve_ax.set(xscale="log", xlabel="α", ylabel="Validation RMSE ($1000)")
        curve_ax.legend()
        """,
    lesson="On the left, ridge is almost least squares: too much variance. On the right it is "
    "almost the baseline: too much bias. The default, α = 1, is far from the best.",
)
def curve(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.curve_ax, "`curve_ax`")
    errors = right.curve_ax.lines[0].get_ydata()
    logs = 'Plot `alphas` themselves, so that a reader sees α, and set `xscale="log"`.'
    missing = "Draw `alphas` across, and the `ridge_rmse` of each one up."
    points, mistakes = (mine.alphas, errors), {logs: (np.log10(mine.alphas), errors)}
    figures.require_shown(ax, points, missing, mistakes)
    checks.require(
        ax.get_xscale() == "log",
        "Most of the points are crowded at the left. Make the α axis logarithmic.",
    )
    checks.require(
        figures.has_level(ax, mine.baseline_rmse),
        "Add a horizontal line at `baseline_rmse`, so that a reader can judge the curve.",
    )


@STEPS.add(
    "Let RidgeCV choose",
    answers=["ridge", "best_alpha"],
    hint="`RidgeCV` takes its candidates as `alphas=`. In scikit-learn, what a model has learned "
    "has a name that ends in an underscore.",
    solution="""
        ridge = make_pipeline(StandardScaler(), RidgeCV(alphas=alphas))
        ridge.fit(X_train, y_train)  # chooses α by leave-one-out, then refits on all 150 sales
        best_alpha = ridge[-1].alpha_
        """,
    lesson="Find this α on your plot. It should be near the bottom of the curve, but it need not "
    "be the lowest point: by default `RidgeCV` leaves out one row at a time, and your plot "
    "used five folds.",
)
def tuned(mine: Variables, right: Variables) -> str:
    search = pipelines.last_step(mine.ridge, RidgeCV, "`ridge`")
    checks.require(
        checks.matches(np.sort(search.alphas), mine.alphas),
        "Give `RidgeCV` our `alphas`. By default it tries only 0.1, 1 and 10.",
    )
    pipelines.fitted_on(mine.ridge, mine.X_train, "`ridge`")
    mistakes = {"That is the whole grid. The chosen value is `alpha_`.": mine.alphas}
    checks.equal(mine.best_alpha, search.alpha_, "`best_alpha`", mistakes=mistakes)
    return f"It chose α = {search.alpha_:.0f}."


@STEPS.add(
    "Eight agents price one house",
    answers=["prices"],
    hint="Loop with `for X_agent, y_agent in agents`. Each time, fit a clone, and keep the first "
    "(and only) number that `predict` returns.",
    solution="""
        def prices(model):
            # clone makes an unfitted copy, so the model that we were given does not change.
            return [clone(model).fit(X, y).predict(house)[0] for X, y in agents]


        opinions = pd.DataFrame({"Least squares": prices(ols), "Ridge": prices(ridge)})
        print(opinions.T.round())
        """,
    lesson="This scatter is the **variance** of a method: how much its prediction depends on "
    "which sales it happened to see. You get only one sample, so variance adds to your error.",
)
def variance(mine: Variables, right: Variables) -> str:
    model = make_pipeline(StandardScaler(), Ridge(50))
    found = np.ravel(mine.prices(model))
    checks.require(
        len(found) < 2 or np.ptp(found) > 0,
        "All the prices are the same. Fit again on each agent's own sales.",
    )
    checks.require(
        not hasattr(model[-1], "coef_"),
        "Your function refits the model that it is given, which would spoil `ridge`. "
        "Fit `clone(model)` instead.",
    )
    checks.equal(found, right.prices(model), "`prices(model)`")
    ols, ridge = right.opinions.std()
    return f"The SD of the eight prices is {ols:.0f} for least squares, and {ridge:.0f} for ridge."


@STEPS.add(
    "Test, once",
    answers=["test_rmse"],
    hint="Fit on the training sales, predict for `X_test`, and compare with `y_test`. "
    "`DummyRegressor` is fitted like any other model.",
    solution="""
        test_rmse = {}
        for name, model in {"mean": DummyRegressor(), "ols": ols, "ridge": ridge}.items():
            fitted = clone(model).fit(X_train, y_train)  # even the mean is learned in training
            test_rmse[name] = root_mean_squared_error(y_test, fitted.predict(X_test))
        """,
    lesson="No test house helped to fit a model or to choose α, so these numbers estimate the "
    "**generalization error**. The penalty turned a poor model into a useful one. Least squares "
    "is even worse here than in validation: it is so unstable that its fit to 150 sales can be "
    "worse than its fits to a fold's 120. Lecture 10 explains this.",
)
def tested(mine: Variables, right: Variables) -> str:
    models = {"mean": DummyRegressor(), "ols": mine.ols, "ridge": mine.ridge}
    checks.equal(mine.test_rmse, dict.fromkeys(models, ...), "`test_rmse`")
    train, test = (mine.X_train, mine.y_train), (mine.X_test, mine.y_test)
    other, errors = (mine.X_other, mine.y_other), {}
    for key, model in models.items():
        name = f'`test_rmse["{key}"]`'
        slips = {f"{name} is the error on `X_other`. Use `X_test`.": (model, train, other)}
        if key == "mean":
            reply = "Your baseline uses the mean of the test prices. Use the training mean."
            slips[reply] = (model, test, test)
        errors[key] = scores.holdout_error(mine.test_rmse[key], name, model, train, test, slips)
    return f"Ridge's error is {1 - errors['ridge'] / errors['ols']:.0%} below least squares'."


@STEPS.add(
    "What is the penalty worth, in sales?",
    answers=["n_sales"],
    hint="`X_other[:n]` and `y_other[:n]` are the first `n` sales. Print the test RMSE for "
    "n = 100, 200, 300 and so on, and read down the list.",
    solution="""
        errors = {}
        for n in range(100, 1201, 100):
            fitted = clone(ols).fit(X_other[:n], y_other[:n])
            errors[n] = root_mean_squared_error(y_test, fitted.predict(X_test))
        print(pd.Series(errors).round(1))  # it does not fall steadily: see lecture 10
        n_sales = min(n for n in errors if errors[n] < test_rmse["ridge"])
        """,
    lesson="**The finding:** yes, 150 sales can price a house, if the coefficients are penalized. "
    "Least squares needs several times as many sales to do as well. Regularization matters most "
    "when rows are few, or expensive to collect.",
)
def worth(mine: Variables, right: Variables) -> str:
    number = checks.number(mine.n_sales, "`n_sales`")
    most = len(mine.X_other)
    checks.require(
        number.is_integer() and 2 <= number <= most, f"Give a whole number, from 2 to {most}."
    )
    n = int(number)
    fitted = clone(mine.ols).fit(mine.X_other[:n], mine.y_other[:n])
    error = rmse(mine.X_test, mine.y_test, fitted)
    target = mine.test_rmse["ridge"]
    checks.require(
        error < target,
        f"With {n} sales, least squares has a test RMSE of {error:.1f}, "
        f"which is still above ridge's {target:.1f}.",
    )
    return f"With {n} sales it scores {error:.1f}. Ridge scored {target:.1f} with 150."
