"""Lab 9: what the coefficients of twenty correlated stations can and cannot say."""

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import checks
from course_utils.labs import figures, pipelines, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
FEWEST_ZEROS = 10


def _by_name(actual: object, expected: pd.Series, name: str) -> pd.Series:
    """The student's Series in the solution's order, so that sorting it is no mistake."""
    checks.require(
        isinstance(actual, pd.Series) and set(actual.index) == set(expected.index),
        f"{name} should be a pandas Series with the features' names as its index.",
    )
    return pd.Series(actual)[expected.index]


@STEPS.add(
    "Reproduce the analyst's model",
    answers=["ols_coefs"],
    hint="`ols[-1]` is the last step of the pipeline. Its coefficients are in the order of the "
    "columns of `X_train`.",
    solution="""
        ols = make_pipeline(StandardScaler(), LinearRegression()).fit(X_train, y_train)
        # After the scaler, each is in thousands of passengers per SD, so sizes can be compared.
        ols_coefs = pd.Series(ols[-1].coef_, index=X_train.columns)
        """,
    lesson="The analyst made no mistake in the fit. The question is what these numbers mean.",
)
def reproduce(mine: Variables, right: Variables) -> str:
    b = right.ols_coefs
    mistakes = {"These are in raw units. Standardize first.": b / mine.X_train.std(ddof=0)}
    checks.equal(_by_name(mine.ols_coefs, b, "`ols_coefs`"), b, "`ols_coefs`", mistakes=mistakes)
    return (
        f"The largest is `{b.idxmax()}`, at {b.max():.1f}. {(b < 0).sum()} are negative, "
        f"down to `{b.idxmin()}` at {b.min():.1f}."
    )


STEPS.add_choice(
    "Predict a correlation",
    hint="A coefficient holds the other nineteen stations fixed. A correlation does not. Think of "
    "a Tuesday and a Sunday, at both stations.",
    solution='oak_park_alone = "c"  # check it: X_train["Oak_Park"].corr(y_train)',
    lesson="Run `X_train.corrwith(y_train)`: all twenty are strongly positive, and almost equal. "
    "A coefficient says what a feature adds to the others, not how it is related to the target.",
    replies={
        "a": "The sign of a coefficient need not be the sign of the correlation. Are there days "
        "on which one station is busy while the rest of the city is quiet?",
        "b": "Stations are busy on the same kinds of day, so they are far from unrelated.",
    },
)


@STEPS.add(
    "Measure the multicollinearity",
    answers=["vif"],
    hint="The station is the target of this regression, and `X_train.drop(columns=station)` holds "
    "its features. A fitted model's `score` is R².",
    solution="""
        def vif(station):
            others, own = X_train.drop(columns=station), X_train[station]
            r2 = LinearRegression().fit(others, own).score(others, own)  # y_train plays no part
            return 1 / (1 - r2)
        """,
    lesson="A VIF above 5 or 10 is usually called high. Here the other stations almost determine "
    "this one, so its coefficient rests on the tiny part of it that is left.",
)
def inflation(mine: Variables, right: Variables) -> str:
    for station in ("Oak_Park", "Jefferson_Park"):
        with np.errstate(divide="ignore"):
            try:
                found = mine.vif(station)
            except ZeroDivisionError:
                found = np.inf
        checks.require(
            np.all(np.abs(found) < 1e9),
            "R² is 1, because the station is among its own features. Drop it from them.",
        )
        expected = right.vif(station)
        r2 = 1 - 1 / expected
        others = mine.X_train.drop(columns=station)
        target_r2 = LinearRegression().fit(others, mine.y_train).score(others, mine.y_train)
        mistakes = {
            "That predicts `y_train`. Predict the station's own column.": 1 / (1 - target_r2),
            "That is R². One more line turns it into the VIF.": r2,
            "`score` is already R²: do not square it again.": 1 / (1 - r2**2),
        }
        checks.equal(found, expected, f'`vif("{station}")`', mistakes=mistakes)
    return f"Jefferson Park's VIF is {expected:.0f}: the other stations explain {r2:.1%} of it."


@STEPS.add(
    "Repeat the study in other years",
    answers=["by_year"],
    hint="Loop over `years.items()`, and collect each fit's coefficients in a list. "
    "`pd.DataFrame` makes one row from each item of a list.",
    solution="""
        def by_year(model):
            # A fresh clone each time, so each year also gets a scaler of its own.
            rows = [clone(model).fit(X, y)[-1].coef_ for X, y in years.values()]
            return pd.DataFrame(rows, index=list(years), columns=stations)
        """,
    lesson="Each year is another study of the same question. Refitting on whole years also keeps "
    "neighbouring days together, which a bootstrap of single days would not.",
)
def repeat(mine: Variables, right: Variables) -> str:
    model = make_pipeline(StandardScaler(), Ridge(10))
    found, expected = mine.by_year(clone(model)), right.by_year(model)
    checks.require(
        np.shape(found) != expected.T.shape, "Rows and columns are swapped. Try `.T` on the table."
    )
    checks.require(
        isinstance(found, pd.DataFrame) and list(found.columns) == list(expected.columns),
        "Return a DataFrame whose columns are named by `stations`.",
    )
    checks.require(
        len(found.drop_duplicates()) > 1, "Every row is the same. Fit to each year's own `X, y`."
    )
    mistakes = {"That always fits `lasso`. Use the argument `model`.": right.by_year(mine.lasso)}
    checks.equal(found, expected, "`by_year(model)`", mistakes=mistakes)
    ols = right.by_year(make_pipeline(StandardScaler(), LinearRegression()))["Jefferson_Park"]
    return f"By least squares, Jefferson Park ranges from {ols.min():.1f} to {ols.max():.1f}."


@STEPS.add(
    "Plot what the lasso selects",
    answers=["chosen_ax"],
    hint="`by_year(lasso) != 0` is a table of True and False, and a sum counts the True ones. "
    "The axes have the methods `bar` and `barh`.",
    solution="""
        counts = (by_year(lasso) != 0).sum().sort_values()  # sums down each station's column
        _, chosen_ax = plt.subplots(figsize=(6, 6))
        chosen_ax.barh(counts.index, counts)  # horizontal bars leave room for the names
        chosen_ax.set(xlabel="Years selected, out of 8", ylabel="Station")
        """,
    lesson="Each year's short list looks like a discovery, but the lists disagree. When features "
    "carry the same information, small accidents decide which of them the lasso keeps.",
)
def selections(mine: Variables, right: Variables) -> str:
    ax, counts = figures.labelled(mine.chosen_ax, "`chosen_ax`"), right.counts
    coefs = mine.by_year(mine.lasso)
    wrong = {
        "The bars add up the coefficients. Count those that are not zero.": coefs.sum(),
        "The bars count the zeros. Count the years with any other value.": (coefs == 0).sum(),
        "There is a bar for each year. Draw one for each station.": (coefs != 0).sum(axis=1),
    }
    for reply, lengths in wrong.items():
        checks.require(not (figures.shows(ax, x=lengths) or figures.shows(ax, y=lengths)), reply)
    checks.require(
        figures.shows(ax, x=counts) or figures.shows(ax, y=counts),
        "I cannot find the counts. Draw one bar for each of the twenty stations: the number of "
        "years in which its coefficient is not zero.",
    )
    return (
        f"{(counts > 0).sum()} stations are selected at least once. "
        f"The most often selected is in {counts.max()} of the {len(mine.years)} years."
    )


@STEPS.add(
    "Make the coefficients steadier",
    answers=["net"],
    hint="Keep α at 0.3, and lower `l1_ratio` from 1. Which part of the penalty shares the weight, "
    "and which part makes zeros?",
    solution="""
        # The L2 part shares the weight among similar stations. The L1 part still drops a few.
        net = make_pipeline(StandardScaler(), ElasticNet(0.3, l1_ratio=0.3, max_iter=100_000))
        print(by_year(net).std().sum(), by_year(lasso).std().sum())
        """,
    lesson="The elastic net gives a similar answer every year: many stations, a little each. "
    "But that agreement comes from the penalty. The data still cannot tell the stations apart.",
)
def steadier(mine: Variables, right: Variables) -> str:
    pipelines.last_step(mine.net, ElasticNet, "`net`")
    net, lasso = mine.by_year(clone(mine.net)), mine.by_year(clone(mine.lasso))
    checks.require(
        net.sum().sum() >= 0.9 * lasso.sum().sum(),
        "The coefficients add up to too little. Shrinking everything is steady, but predicts "
        "badly: use a smaller α.",
    )
    zeros = (net == 0).sum().sum()
    checks.require(
        zeros >= FEWEST_ZEROS,
        f"Too few coefficients are zero: {zeros} of {net.size}. Use more L1, or a smaller α.",
    )
    ratio = net.std().sum() / lasso.std().sum()
    checks.require(
        ratio <= 0.5,
        f"Its variation is {ratio:.0%} of the lasso's, which is too much. Use more L2.",
    )
    kept = (net != 0).sum(axis=1).mean()
    return f"Its variation is {ratio:.0%} of the lasso's, and it keeps {kept:.0f} stations a year."


@STEPS.add(
    "Add the missing column",
    answers=["new_coefs"],
    hint="`X_train.assign(weekend=…)` returns a copy with one more column. Then it is step 1 "
    "again, with a clone of `lasso`.",
    solution="""
        wider = X_train.assign(weekend=weekend_train)  # a copy: X_train itself does not change
        new_coefs = pd.Series(clone(lasso).fit(wider, y_train)[-1].coef_, index=wider.columns)
        """,
    lesson="Fourteen days ago was the same day of the week. So the stations were mostly "
    "**proxies** for the calendar, which is a **confounder**: it drives both them and the target.",
)
def confounder(mine: Variables, right: Variables) -> str:
    checks.require(
        "weekend" not in mine.X_train,
        "You changed `X_train` itself, and other steps need it. Run "
        '`del X_train["weekend"]`, and add the column to a copy.',
    )
    b = right.new_coefs
    checks.require(
        len(mine.new_coefs) != len(b) - 1, "There is no coefficient for `weekend`. Add it first."
    )
    found = _by_name(mine.new_coefs, b, "`new_coefs`")
    checks.require((found == 0).any(), "No coefficient is zero. Did you fit a clone of `lasso`?")
    checks.equal(found, b, "`new_coefs`", atol=0.02)
    before = clone(mine.lasso).fit(mine.X_train, mine.y_train)[-1].coef_.sum()
    # The analyst's claim is about least squares. The lasso gives that station little either way.
    ols = make_pipeline(StandardScaler(), LinearRegression())
    park = [
        ols.fit(X, mine.y_train)[-1].coef_[X.columns.get_loc("Jefferson_Park")]
        for X in (mine.X_train, right.wider)
    ]
    return (
        f"`weekend` gets {b['weekend']:.1f}. The stations' coefficients added up to {before:.1f} "
        f"without it, and now add up to {b.drop('weekend').sum():.1f}. "
        f"In the analyst's model, Jefferson Park's falls from {park[0]:.1f} to {park[1]:.1f}."
    )


@STEPS.add(
    "Test three forecasts",
    answers=["test_rmse"],
    hint="The first forecast needs no model: it is a column of `X_test`. For the last, a model "
    "needs a table, and `weekend_train.to_frame()` makes one.",
    solution="""
        stations_fit = clone(lasso).fit(X_train, y_train)
        calendar_fit = LinearRegression().fit(weekend_train.to_frame(), y_train)
        forecasts = {
            "naive": X_test["Clark_Lake"],  # the same station, 14 days before
            "stations": stations_fit.predict(X_test),
            "weekend": calendar_fit.predict(weekend_test.to_frame()),
        }
        test_rmse = {name: root_mean_squared_error(y_test, f) for name, f in forecasts.items()}
        """,
    lesson="Twenty stations hardly beat the naive forecast, and one calendar column beats both. "
    "A station's count misleads whenever the day two weeks ago was a holiday.",
)
def tested(mine: Variables, right: Variables) -> str:
    errors = right.test_rmse
    mean = scores.guessing_rmse(mine.y_test, mine.y_train)
    twice = (mine.y_test - mine.X_test["Clark_Lake"].shift(14)).pow(2).mean() ** 0.5
    past = root_mean_squared_error(mine.y_train, mine.X_train["Clark_Lake"])
    mistakes = {
        "`Clark_Lake` is already 14 days old. Do not shift it again.": twice,
        "Your naive forecast is the mean. Use the column `Clark_Lake`.": mean,
        "The naive forecast is scored on the training days. Score the test days.": past,
        "That is the mean squared error. Take its square root.": errors["naive"] ** 2,
    }
    checks.equal(mine.test_rmse, dict.fromkeys(errors, ...), "`test_rmse`")
    naive = mine.test_rmse["naive"]
    checks.equal(naive, errors["naive"], '`test_rmse["naive"]`', mistakes=mistakes, atol=0.005)
    calendar = (mine.weekend_train.to_frame(), mine.weekend_test.to_frame())
    for key, model, (X_train, X_test) in [
        ("stations", mine.lasso, (mine.X_train, mine.X_test)),
        ("weekend", LinearRegression(), calendar),
    ]:
        rows = (X_train, mine.y_train), (X_test, mine.y_test)
        scores.holdout_error(mine.test_rmse[key], f'`test_rmse["{key}"]`', model, *rows, rtol=1e-3)
    return "Test RMSE: " + ", ".join(f"{name} {error:.2f}" for name, error in errors.items()) + "."


STEPS.add_choice(
    "Reply to the analyst",
    hint="Which reply claims only what you have measured? Beware of causes, and of tests that use "
    "the rows which chose the features.",
    solution='reply = "b"  # about prediction, and about the group',
    lesson="**The finding:** the largest coefficient belonged to a model, and not to a station. "
    "Before you report one, check its VIF, refit on other rows, and ask what column is missing.",
    replies={
        "a": "Being selected often shows stability, not cause. A proxy can be very stable.",
        "c": "Those p-values would be too small, since the same rows chose the stations. "
        "And even a valid p-value would not show a cause.",
        "d": "They are strongly related to it, as step 2 showed. A zero means only that a feature "
        "adds little to the others.",
    },
)
