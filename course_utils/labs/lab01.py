"""Lab 1: two perfect fits to the fat in meat, of which one knows something."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from course_utils import checks
from course_utils.crossval import rmse
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
EXACT = 1e-3  # per cent of fat; rounding error is far smaller
ROUNDED = 0.005  # an error that is rounded to two decimals is still right
MOST_CHANNELS = 10
IS_R2 = "That is R², which `.score` gives. We want the RMSE."


def _require_fitted(model: Any, name: str) -> None:
    checks.require(
        isinstance(model, LinearRegression),
        f"`{name}` should be a `LinearRegression()`. Did you leave out the brackets?",
    )
    checks.require(hasattr(model, "coef_"), f"`{name}` is not fitted yet: call its `.fit`.")


@STEPS.add(
    "Count the samples",
    answers=["n_samples"],
    hint="Each row is one sample. Python's `len` gives the number of rows in a table.",
    solution="n_samples = len(meats)  # meats.shape[0] gives the same number",
    lesson="""
        Every step works like this one: write your answer, run its cell, and then run the check.
        If you change an answer, run its cell again *before* you check.
        """,
)
def count(mine: Variables, right: Variables) -> str:
    rows, columns = mine.meats.shape
    checks.require(
        not isinstance(mine.n_samples, tuple),
        "`.shape` gives two numbers: rows, then columns. Take only the first, with `[0]`.",
    )
    mistakes = {
        "That is the number of columns. Count the rows.": columns,
        "That is the number of cells. Count the rows.": rows * columns,
    }
    checks.equal(mine.n_samples, right.n_samples, "`n_samples`", mistakes=mistakes)
    return f"There are {rows} samples."


@STEPS.add(
    "Name the features and the target",
    answers=["X", "y"],
    hint="""
        Square brackets pick columns from a table. A list of names gives a table, and one name in
        quotes gives one column. `channels` is already a list, so it needs no quotes.
        """,
    solution="""
        X = meats[channels]  # a list of names gives a table
        y = meats["fat"]  # one name gives one column
        """,
    lesson="""
        scikit-learn always wants `X` as a table, with a row for each sample, and `y` as one column.
        We left out `water` and `protein` because they, too, need the slow chemical test.
        """,
)
def features(mine: Variables, right: Variables) -> str:
    checks.require(
        isinstance(mine.X, pd.DataFrame),
        "`X` should be a table: pick the columns from `meats`, with square brackets.",
    )
    checks.require(
        "fat" not in mine.X, "`X` holds the target, `fat`. The model would only have to copy it."
    )
    checks.require(
        not {"water", "protein"} & set(mine.X),
        "`water` and `protein` come from the chemical test too. Keep only the channels.",
    )
    checks.equal(mine.X, right.X, "`X`")
    checks.require(
        np.ndim(mine.y) == 1, "`y` should be one column of `meats`: use one pair of brackets."
    )
    checks.equal(mine.y, right.y, "`y`")
    return f"Each sample has p = {mine.X.shape[1]} features."


@STEPS.add(
    "Hide most of the samples",
    answers=["X_train", "X_test", "y_train", "y_test"],
    hint="`train_size` is the number of rows to train on. All the other rows become the test set.",
    solution="""
        # The order is: both parts of X, and then both parts of y.
        X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=25, random_state=1)
        """,
    lesson="""
        We split *before* we fit anything. Usually most rows go to training. Today we train on few,
        so that there are more features than rows, as there were for Oregon.
        """,
)
def split(mine: Variables, right: Variables) -> str:
    checks.require(
        np.ndim(mine.X_test) == 2,
        "The four names are in the wrong order. Both parts of `X` come first.",
    )
    checks.require(
        len(mine.X_train) == len(right.X_train),
        f"`X_train` has {len(mine.X_train)} rows, and we can pay for {len(right.X_train)}.",
    )
    checks.require(
        checks.matches(mine.X_train, right.X_train),
        "These are other rows than the rest of the lab expects. Keep `random_state=1`.",
    )
    for name in ("X_test", "y_train", "y_test"):
        checks.equal(getattr(mine, name), getattr(right, name), f"`{name}`")
    return f"{len(mine.X_train)} samples are for training, and {len(mine.X_test)} are hidden."


@STEPS.add(
    "Fit the meter",
    answers=["meter", "train_rmse"],
    hint="""
        `.fit` takes the training features and then the training target. `.predict` takes only
        features, and gives one prediction for each row.
        """,
    solution="""
        meter = LinearRegression().fit(X_train, y_train)  # learn the coefficients
        fitted = meter.predict(X_train)  # use them, on the same rows
        train_rmse = root_mean_squared_error(y_train, fitted)
        """,
    lesson="""
        A number such as `3e-12` means 3 × 10⁻¹². That is zero, apart from the computer's rounding.
        Every scikit-learn model is used in this way: make it, `fit`, and then `predict`.
        """,
)
def fit(mine: Variables, right: Variables) -> str:
    _require_fitted(mine.meter, "meter")
    checks.require(
        rmse(mine.X_train, mine.y_train, mine.meter) < EXACT,
        "Fit `meter` to the training rows only. The hidden rows must stay hidden.",
    )
    on_test = rmse(mine.X_test, mine.y_test, mine.meter)
    mistakes = {
        IS_R2: 1,
        "That is the error on the test rows. They must wait: score the training rows.": on_test,
    }
    checks.equal(mine.train_rmse, right.train_rmse, "`train_rmse`", mistakes=mistakes, atol=EXACT)
    return "The meter matches every training sample exactly."


STEPS.add_choice(
    "Predict what a broken meter does",
    hint="Count the columns and the training rows. What does the lecture say about rank?",
    solution='broken_guess = "c"  # 100 random columns have rank 25, the number of rows',
    lesson="""
        The 100 random columns have rank 25, which is the number of training rows. So least squares
        can reach any target. Now see it happen.
        """,
    replies={
        "a": "That would be true with no features. But least squares uses every column that it "
        "is given, even a random one.",
        "b": "It would be, with ten or twenty random columns. Here there are more columns than "
        "training rows.",
    },
)


@STEPS.add(
    "Fit the broken meter",
    answers=["broken", "broken_train_rmse"],
    hint="""
        Copy your three lines from step 4, and change the names. The features are now
        `noise_train`. The target is still `y_train`.
        """,
    solution="""
        broken = LinearRegression().fit(noise_train, y_train)  # same target, random features
        broken_train_rmse = root_mean_squared_error(y_train, broken.predict(noise_train))
        """,
    lesson="""
        We now have two perfect fits, and one of them was made from nothing. The training error
        cannot say which. Only the hidden samples can.
        """,
)
def fit_noise(mine: Variables, right: Variables) -> None:
    _require_fitted(mine.broken, "broken")
    checks.require(
        mine.broken is not mine.meter,
        "`broken` and `meter` are the same model, so the second fit replaced the first. Run "
        "step 4 again, and then make a new `LinearRegression()` here.",
    )
    mistakes = {"`broken` was fitted to the real channels. Use `noise_train`.": mine.meter.coef_}
    checks.equal(mine.broken.coef_, right.broken.coef_, "`broken`'s fit", mistakes=mistakes)
    real = rmse(mine.X_train, mine.y_train, mine.broken)
    slips = {
        IS_R2: 1,
        "`broken` must also *predict* from `noise_train`, and not from `X_train`.": real,
    }
    checks.equal(mine.broken_train_rmse, 0, "`broken_train_rmse`", mistakes=slips, atol=EXACT)


@STEPS.add(
    "Score a baseline",
    answers=["baseline_rmse"],
    hint="""
        Treat `DummyRegressor()` like any model. Fit it to the training rows, predict the test
        rows, and compare those predictions with `y_test`.
        """,
    solution="""
        baseline = DummyRegressor().fit(X_train, y_train)  # it learns only the mean of y_train
        baseline_rmse = root_mean_squared_error(y_test, baseline.predict(X_test))
        """,
    lesson="Now we know what a large error is. A meter is useful only if it does clearly better.",
)
def baseline(mine: Variables, right: Variables) -> str:
    mistakes = {
        "This baseline learned the mean of the *test* rows. Even a baseline must learn from "
        "training rows only.": np.std(mine.y_test),
        "That is its error on the training rows. Score the test rows.": np.std(mine.y_train),
        "That is the mean squared error. Take its root.": right.baseline_rmse**2,
        IS_R2: 1 - right.baseline_rmse**2 / np.var(mine.y_test),
    }
    checks.equal(
        mine.baseline_rmse, right.baseline_rmse, "`baseline_rmse`", mistakes=mistakes, atol=ROUNDED
    )
    return f"With no meter, we miss by about {right.baseline_rmse:.1f} points of fat."


@STEPS.add(
    "Test both meters",
    answers=["test_rmse", "broken_test_rmse"],
    hint="""
        Do not call `.fit` here. Each model predicts from its own kind of features: `X_test` for
        one, and `noise_test` for the other. Both are compared with `y_test`.
        """,
    solution="""
        # No new fit: the coefficients stay as the training rows left them.
        test_rmse = root_mean_squared_error(y_test, meter.predict(X_test))
        broken_test_rmse = root_mean_squared_error(y_test, broken.predict(noise_test))
        """,
    lesson="""
        The broken meter is worse than no meter. The real one is far from perfect, but it is
        useful. So a perfect fit does not show that a model is good, *or* that it is bad.
        """,
)
def hidden(mine: Variables, right: Variables) -> str:
    for model, rows in ((mine.meter, mine.X_train), (mine.broken, mine.noise_train)):
        checks.require(
            rmse(rows, mine.y_train, model) < EXACT,
            "A model has been fitted again, to other rows. Run steps 4 and 6 again, and use only "
            "`.predict` here.",
        )
    for name in ("test_rmse", "broken_test_rmse"):
        checks.require(
            not checks.matches(getattr(mine, name), 0, atol=EXACT),
            f"`{name}` is zero, so it is a training error. Use the test rows.",
        )
    checks.equal(mine.test_rmse, right.test_rmse, "`test_rmse`", atol=ROUNDED)
    real, expected = rmse(mine.X_test, mine.y_test, mine.broken), right.broken_test_rmse
    slips = {"The broken meter never sees the real channels. Give it `noise_test`.": real}
    checks.equal(
        mine.broken_test_rmse, expected, "`broken_test_rmse`", mistakes=slips, atol=ROUNDED
    )
    guessing = scores.guessing_rmse(mine.y_test, mine.y_train)
    return (
        f"Test RMSE: meter {mine.test_rmse:.1f}, broken meter {mine.broken_test_rmse:.1f}, "
        f"baseline {guessing:.1f}."
    )


@STEPS.add(
    "Plot the predictions",
    answers=["test_ax"],
    hint="""
        `scatter` takes the horizontal values first: here, `y_test` both times. The vertical values
        are the predictions that you scored in step 8. Axis labels are text, in quotes.
        """,
    solution="""
        _, test_ax = plt.subplots()
        test_ax.axline((0, 0), slope=1, color="grey")  # a perfect prediction lies on this line
        test_ax.scatter(y_test, meter.predict(X_test), label="meter")
        test_ax.scatter(y_test, broken.predict(noise_test), marker="x", label="broken meter")
        test_ax.set(xlabel="Measured fat (%)", ylabel="Predicted fat (%)")
        test_ax.legend()
        plt.show()
        """,
    lesson="""
        The meter's points follow the diagonal. The broken meter's form a flat cloud: whatever
        the fat is, it guesses the training mean plus a random error.
        """,
)
def plot(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.test_ax, "`test_ax`")
    checks.require(
        not figures.shows(ax, mine.y_train),
        "These are the training samples. Draw the test samples.",
    )
    predicted = {}
    for name, rows in (("meter", "X_test"), ("broken", "noise_test")):
        predicted[name] = getattr(mine, name).predict(getattr(mine, rows))
        missing = f"Draw `y_test` across, and the predictions of `{name}` from `{rows}` up."
        figures.require_shown(ax, (mine.y_test, predicted[name]), missing)
    figures.named_rightly(ax, {"broken": predicted["broken"], "real": predicted["meter"]})


@STEPS.add(
    "Build a cheaper, better meter",
    answers=["my_channels"],
    hint="""
        Neighbouring channels are almost equal, so they repeat much of the same information. Spread
        your choice over the whole range. A slice such as `channels[::50]` takes every 50th.
        """,
    solution="my_channels = channels[::20]  # five channels, spread over the whole range",
    lesson="""
        A worse fit gave better predictions. But you chose these channels by looking at the test
        rows, so this last score is a little too good. Lecture 2 shows how to compare models
        without using up the test set.
        """,
)
def cheaper(mine: Variables, right: Variables) -> str:
    chosen = list(mine.my_channels)
    checks.require(
        chosen and set(chosen) <= set(mine.channels),
        'Give a list of names from `channels`, such as `["x_001", "x_050"]`.',
    )
    checks.require(
        len(chosen) <= MOST_CHANNELS, f"That is {len(chosen)} channels. Use ten at most."
    )
    model = LinearRegression().fit(mine.X_train[chosen], mine.y_train)
    training = rmse(mine.X_train[chosen], mine.y_train, model)
    test = rmse(mine.X_test[chosen], mine.y_test, model)
    result = f"Your channels have a training RMSE of {training:.1f} and a test RMSE of {test:.1f}."
    checks.require(
        test < mine.test_rmse, f"{result} The RMSE to beat is {mine.test_rmse:.1f}: try others."
    )
    return result
