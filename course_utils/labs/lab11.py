"""Lab 11: an honest price range for each house."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

from course_utils import checks
from course_utils.crossval import rmse
from course_utils.labs import figures, scores
from course_utils.labs.scores import NEGATIVE
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
WIDEST = 110  # thousand dollars; one margin that covers the large houses needs about 130
SIZES = ("small", "medium", "large")


def _by_size(inside: Any, size: Any) -> dict[str, float]:
    return {name: float(np.asarray(inside)[np.asarray(size == name)].mean()) for name in SIZES}


def _listed(coverages: dict[str, float]) -> str:
    return ", ".join(f"{name} {coverage:.0%}" for name, coverage in coverages.items())


@STEPS.add(
    "Compute a learning curve",
    answers=["train_curve", "valid_curve"],
    hint="""
        The gaps in the call are the two variables above it. Each array of scores has a row for
        each size, so average along the rows, and then change the sign.
        """,
    solution="""
        _, train_scores, valid_scores = learning_curve(
            LinearRegression(), X_pool, y_pool, train_sizes=sizes, cv=splits, scoring=RMSE
        )
        train_curve = -train_scores.mean(axis=1)  # average over the splits, for each size
        valid_curve = -valid_scores.mean(axis=1)
        """,
    lesson="""
        Each entry of `valid_curve` averages over 30 training sets. So it estimates the error of
        the *method* at that size, and not the error of any one fitted model.
        """,
)
def curves(mine: Variables, right: Variables) -> None:
    otherwise = "These come from other splits or sizes. Pass `train_sizes=sizes` and `cv=splits`."
    scores.curves(mine, right, "size", otherwise)


@STEPS.add(
    "Plot the learning curve",
    answers=["curve_ax"],
    hint="""
        Call `curve_ax.plot` once for each curve, with the sizes first. `curve_ax.set` takes the
        labels, and also `xscale`.
        """,
    solution="""
        _, curve_ax = plt.subplots()
        curve_ax.plot(sizes, train_curve, "s-", label="training")
        curve_ax.plot(sizes, valid_curve, "o-", label="validation")
        curve_ax.axhline(y_pool.std(), color="grey", linestyle=":", label="predict the mean")
        curve_ax.set(xscale="log", xlabel="Training houses", ylabel="RMSE (thousand dollars)")
        curve_ax.legend()
        plt.show()
        """,
    lesson="On this scale, each step to the right doubles the data. Look at what each step gains.",
)
def plot(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.curve_ax, "`curve_ax`")
    for name in ("train_curve", "valid_curve"):
        missing = f"The plot does not show `{name}` against `sizes`."
        figures.require_shown(ax, (mine.sizes, getattr(mine, name)), missing)
    checks.require(ax.get_xscale() == "log", 'The sizes double, so set `xscale="log"`.')
    figures.named_rightly(ax, {"train": mine.train_curve, "valid": mine.valid_curve})


STEPS.add_choice(
    "Decide whether to buy more data",
    hint="With endless rows, the two curves would meet. How much room is left between them?",
    solution='more_sales = "c"  # the curves have already met',
    lesson="""
        To do better, this method needs better features or another shape of model. You can try one
        in step 9. More rows would help a *flexible* model, whose curves are still apart.
        """,
    replies={
        "a": "Four times the rows halve a *standard error*. The error on one house includes "
        "noise that no amount of data removes.",
        "b": "Training error rises with more rows, but only towards the validation error. The "
        "model itself does not get worse.",
    },
)


@STEPS.add(
    "Compare scores with the truth",
    answers=["study"],
    hint="""
        The first number comes from `cross_val_score` on the sample alone. For the second, fit a
        new model to the whole sample, and let it predict `X_test`.
        """,
    solution="""
        def study(X_small, y_small):
            scores = cross_val_score(LinearRegression(), X_small, y_small, cv=5, scoring=RMSE)
            fitted = LinearRegression().fit(X_small, y_small)  # the model that they would use
            return -scores.mean(), root_mean_squared_error(y_test, fitted.predict(X_test))


        results = pd.DataFrame([study(*sample) for sample in samples], columns=["score", "error"])
        print(results.agg(["mean", "std", "min", "max"]).round(1))
        """,
    lesson="""
        The two means are close, so the score is about right for the *method*. But the scores vary
        several times as much as the errors do. An agency with a very low score has a sample of
        easy houses, and an ordinary model.
        """,
)
def truth(mine: Variables, right: Variables) -> None:
    from_pool = LinearRegression().fit(mine.X_pool, mine.y_pool)
    for X, y in mine.samples[:2]:
        fitted = LinearRegression().fit(X, y)
        score = -cross_val_score(fitted, X, y, scoring=mine.RMSE).mean()
        error = rmse(mine.X_test, mine.y_test, fitted)
        training = rmse(X, y, fitted)
        pooled = (score, rmse(mine.X_test, mine.y_test, from_pool))
        r2 = cross_val_score(fitted, X, y).mean()
        mistakes = {
            NEGATIVE: (-score, error),
            "The first number is R², the default score. Pass `scoring=RMSE`.": (r2, error),
            "The first number is minus R², the default score. Pass `scoring=RMSE`.": (-r2, error),
            "An agency has only its own sample. Fit to `X_small`, and not to the pool.": pooled,
            "The two are swapped. Return the cross-validated score first.": (error, score),
            "The second number is a training error. Score on the test houses.": (score, training),
        }
        try:
            given = mine.study(X, y)
        except NotFittedError:
            raise checks.Mistake(
                "`cross_val_score` fits only copies of your model. Call `fit` before `predict`."
            ) from None
        checks.equal(given, (score, error), "`study`'s result", mistakes=mistakes)


@STEPS.add(
    "Collect calibration misses",
    answers=["model", "misses"],
    hint="""
        One set of houses fits the model, and the other measures its misses. `np.abs` removes the
        signs, because a miss can be too high or too low.
        """,
    solution="""
        model = LinearRegression().fit(X_fit, y_fit)
        misses = np.abs(y_cal - model.predict(X_cal))  # houses that the fit has not seen
        """,
    lesson="""
        The model has not seen these houses, so their misses are like those of any new house. From
        now on the model must stay as it is: a new fit would need new calibration.
        """,
)
def calibrate(mine: Variables, right: Variables) -> None:
    checks.require(hasattr(mine.model, "coef_"), "`model` should be a fitted `LinearRegression`.")
    checks.require(
        checks.matches(mine.model.coef_, right.model.coef_),
        "Fit `model` to `X_fit` and `y_fit` only. It must not see the calibration houses.",
    )
    checks.require(
        np.size(mine.misses) == len(mine.y_cal), "We want one miss for each *calibration* house."
    )
    checks.require(
        np.min(mine.misses) >= 0, "Some misses are negative. Take their absolute values."
    )
    checks.equal(np.sort(mine.misses), np.sort(right.misses), "`misses`")


@STEPS.add(
    "Find the margin",
    answers=["margin"],
    hint="""
        `np.sort` puts the misses in order, and `np.ceil` rounds up. An index must be an `int`.
        Python counts from zero, so miss number 1 is at index 0.
        """,
    solution="""
        rank = int(np.ceil(0.9 * (len(misses) + 1)))  # the + 1 is the future house
        margin = np.sort(misses)[rank - 1]  # Python counts from zero
        """,
    lesson="""
        This uses no formula for the noise, and no normal distribution. The margin is simply one
        of the misses that really happened.
        """,
)
def margin(mine: Variables, right: Variables) -> str:
    ordered, rank = np.sort(mine.misses), right.rank
    mistakes = {
        "That is one place too far. Miss number r is at index `r - 1`.": ordered[rank],
        "That is one place too early. Use m + 1, and round up.": ordered[rank - 2],
        "That quantile lies between two misses, and is slightly too small. Take the miss with "
        "the rank that the step gives.": np.quantile(ordered, 0.9),
        "Sort the misses first.": np.asarray(mine.misses)[rank - 1],
        "That is the number of the miss. Which miss has that number?": rank,
    }
    checks.equal(mine.margin, right.margin, "`margin`", mistakes=mistakes)
    return f"Each range is the prediction ± {mine.margin:.0f} thousand dollars."


@STEPS.add(
    "Measure the coverage",
    answers=["inside", "coverage", "coverage_se"],
    hint="""
        A house is inside if its absolute miss is at most the margin. The mean of an array of
        `True` and `False` is the share that is `True`.
        """,
    solution="""
        inside = np.abs(y_test - model.predict(X_test)) <= margin
        coverage = inside.mean()  # True counts as 1, and False as 0
        coverage_se = np.sqrt(coverage * (1 - coverage) / len(inside))
        """,
    lesson="""
        That agrees with the promise of 90%. This error bar counts only the luck of the test
        houses. The 400 calibration houses add more, about 1.5 points in one standard error.
        """,
)
def coverage(mine: Variables, right: Variables) -> str:
    checks.require(
        np.size(mine.inside) == len(mine.y_test), "`inside` needs one entry for each *test* house."
    )
    one_sided = mine.y_test - mine.model.predict(mine.X_test) <= mine.margin
    mistakes = {"A price can also be too far *below* its prediction. Use `np.abs`.": one_sided}
    checks.equal(mine.inside, right.inside, "`inside`", mistakes=mistakes)
    share, error = right.coverage, right.coverage_se
    slips = {"Give a share between 0 and 1, and not a percentage.": 100 * share}
    checks.equal(mine.coverage, share, "`coverage`", mistakes=slips)
    slips = {
        "That is the variance. Take its root.": error**2,
        "N is the number of *test* houses.": np.sqrt(share * (1 - share) / len(mine.y_cal)),
    }
    checks.equal(mine.coverage_se, error, "`coverage_se`", mistakes=slips, rtol=1e-3)
    return f"The ranges cover {share:.1%} ± {2 * error:.1%} of the test houses (2 SE)."


@STEPS.add(
    "Look at each size of house",
    answers=["by_size"],
    hint="""
        `inside[size == "small"]` keeps the entries of the small houses. Or, if `inside` is a
        pandas Series, `groupby` can do all three at once.
        """,
    solution="""
        covered = np.array(inside)
        by_size = {name: covered[size == name].mean() for name in ["small", "medium", "large"]}
        """,
    lesson="""
        The promise was **marginal**: 90% of all houses. Large houses have larger misses, so one
        width is too wide for a small house and too narrow for a large one.
        """,
)
def groups(mine: Variables, right: Variables) -> str:
    wanted = _by_size(mine.inside, mine.size)
    of_all = {name: share * np.mean(mine.size == name) for name, share in wanted.items()}
    mistakes = {
        "Divide by the number of houses of that size, and not by all the houses.": of_all,
        "Divide by the number of houses of that size, and not by all that are inside.": {
            name: share / np.mean(mine.inside) for name, share in of_all.items()
        },
        "These are counts. Give the share of each size that is inside.": {
            name: share * len(mine.size) for name, share in of_all.items()
        },
    }
    given = mine.by_size.squeeze() if isinstance(mine.by_size, pd.DataFrame) else mine.by_size
    checks.equal(given, wanted, "`by_size`", mistakes=mistakes)
    return f"Coverage: {_listed(wanted)}."


@STEPS.add(
    "Make the ranges fair",
    answers=["low", "high"],
    hint="""
        Misses grow with the price, so measure them in proportion. One way: do steps 5 and 6 again
        for `np.log` of the price, and turn the two ends back with `np.exp`. Another: find a
        separate margin for each size of house.
        """,
    solution="""
        # An equal miss in log price is an equal miss in per cent.
        log_model = LinearRegression().fit(X_fit, np.log(y_fit))
        log_misses = np.sort(np.abs(np.log(y_cal) - log_model.predict(X_cal)))
        log_margin = log_misses[int(np.ceil(0.9 * (len(log_misses) + 1))) - 1]
        centre = log_model.predict(X_test)
        low, high = np.exp(centre - log_margin), np.exp(centre + log_margin)
        """,
    lesson="""
        Conformal prediction gives 90% overall for *any* model and any measure of a miss. Your
        choice of those decides how wide the ranges are, and whom they cover. A model of the log
        price makes them fairer and also narrower.
        """,
)
def fair(mine: Variables, right: Variables) -> str:
    price = np.asarray(mine.y_test)
    low, high = (
        checks.array(getattr(mine, end), price.shape, f"`{end}`") for end in ("low", "high")
    )
    checks.require(np.mean(low > high) < 0.5, "`low` is above `high`. Are they swapped?")
    checks.require(
        (low <= high).all(),
        "For a few houses `low` is above `high`. A linear model can predict a price below zero, "
        "so measure a miss in proportion to something that is always positive.",
    )
    checks.require(
        not checks.matches((low + high) / 2, price),
        "These ranges are made from `y_test`. A seller does not know the price yet: predict it.",
    )
    checks.require(
        np.median(high) > np.log(price.max()) * 2,
        "These look like log prices. Turn them back with `np.exp`.",
    )
    inside = (low <= price) & (price <= high)
    shares = _by_size(inside, mine.size)
    result = (
        f"Coverage is {inside.mean():.0%} overall: {_listed(shares)}. The mean width is "
        f"{np.mean(high - low):.0f}, against {2 * mine.margin:.0f} with the one margin of step 6."
    )
    checks.require(min(shares.values()) >= 0.85, f"{result} Each size needs at least 85%.")
    checks.require(inside.mean() <= 0.94, f"{result} That is more than we promised: aim at 90%.")
    checks.require(
        np.mean(high - low) < WIDEST, f"{result} So wide a range is no use: get below {WIDEST}."
    )
    return result


STEPS.add_choice(
    "State the limits",
    hint="The promise needs a new house to be exchangeable with the calibration houses.",
    solution='limits = "b"  # only these come from the same population as the calibration houses',
    lesson="""
        The promise is about a random house from the population that you calibrated on. After
        **distribution shift**, calibrate again on recent sales. You need not even refit the model.
        """,
    replies={
        "a": "Prices change over the years, so later sales are not exchangeable with these.",
        "c": "Coverage is marginal. You checked three sizes, but nothing is promised for any "
        "other group.",
        "d": "The method needs no correct model, but it does need houses like the calibration "
        "houses.",
    },
)
