"""Lab 7: a leak, groups and time in a model of hotel prices."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import GroupKFold, TimeSeriesSplit, cross_val_score

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
SIGN = "The sign is wrong: the scorer returns minus the error, so negate it."
TOLERANCE = 0.004  # ridge's solver for sparse tables is not exact


def _call(model: Any, X: Any, y: Any, cv: Any) -> dict[str, Any]:
    return {"estimator": model, "X": X, "y": y, "cv": cv, "scoring": "neg_mean_absolute_error"}


def _errors(model: Any, X: Any, y: Any, cv: Any) -> np.ndarray:
    return -cross_val_score(**_call(model, X, y, cv), error_score="raise")


def _same_error(actual: Any, expected: Any, name: str, mistakes: dict[str, Any]) -> None:
    checks.equal(actual, expected, name, mistakes={SIGN: -expected, **mistakes}, rtol=TOLERANCE)


@STEPS.add(
    "Reproduce the score",
    answers=["claimed"],
    hint="The splitter and the scoring are both defined above. You get five scores, and each is "
    "minus an error.",
    solution="""
        scores = cross_val_score(their_model, their_X, price, cv=shuffled, scoring=MAE)
        claimed = -scores.mean()  # the scorer negates the error, so undo that
        """,
    lesson="The number is as your colleague said, and the model is in a pipeline. That a score can "
    "be reproduced does not show that it is honest.",
)
def reproduce(mine: Variables, right: Variables) -> str:
    call = _call(mine.their_model, mine.their_X, mine.price, mine.shuffled)
    error = scores.mean_error(mine.claimed, "`claimed`", call, rtol=TOLERANCE)
    return f"The claimed error is €{error:.1f} a night."


@STEPS.add(
    "Give it nonsense",
    answers=["nonsense_error"],
    hint="Your colleague used `price` twice: once in `cross_val_score`, and once before it.",
    solution="""
        nonsense = price.sample(frac=1, random_state=0).set_axis(price.index)
        nonsense_X = add_similar(X, nonsense)  # this step used the target too, so repeat it
        scores = cross_val_score(their_model, nonsense_X, nonsense, cv=shuffled, scoring=MAE)
        nonsense_error = -scores.mean()
        """,
    lesson="The analysis clearly beats guessing on a target that is pure noise. So something tells "
    "it the answers. This test finds a step of your own that leaks the target. It cannot find a "
    "leak in a column that came with the table.",
)
def permute(mine: Variables, right: Variables) -> str:
    of_mean, guessing = ((mine.price - c).abs().mean() for c in mine.price.agg(["mean", "median"]))
    checks.require(
        # With no leak, ridge predicts about the mean.
        not checks.matches(mine.nonsense_error, of_mean, rtol=0.04),
        "You repeated only the last step. `their_X` was made from the real prices: make it again, "
        "from `nonsense`.",
    )
    _same_error(mine.nonsense_error, right.nonsense_error, "`nonsense_error`", {})
    return f"It is off by €{right.nonsense_error:.0f}, and guessing by €{guessing:.0f}."


STEPS.add_choice(
    "Find the cause",
    hint="Imagine a booking that is the only one with its date, room type and agent. What is in "
    "each of its columns?",
    solution="""
        # `similar_price` is a mean of prices that includes the row's own.
        cause = "D"
        """,
    lesson="`similar_price` was made before the split, from every row's target. For a quarter of "
    "the bookings, which have no similar one, it *is* the target. A mean of the target is a fitted "
    "step: scikit-learn's `TargetEncoder` does it safely, inside a pipeline.",
    replies={
        "A": "The scaler is inside the pipeline, so it sees only training rows.",
        "B": "Overfitting makes validation errors larger. Here the error is too small.",
        "C": "It comes from earlier records, and it knows nothing about the shuffled prices.",
    },
)


@STEPS.add(
    "Remove the leak",
    answers=["model", "shuffled_error"],
    hint="`make_model` takes a list of column names. One list, defined with the data, has no "
    "column that was made from the target.",
    solution="""
        model = make_model(numbers)  # without `similar_price`
        shuffled_error = -cross_val_score(model, X, price, cv=shuffled, scoring=MAE).mean()
        """,
    lesson="This is an honest score for one job: filling in a missing price, when other bookings "
    "for the same day and the same agent are known.",
)
def remove_leak(mine: Variables, right: Variables) -> str:
    checks.require(hasattr(mine.model, "steps"), "`model` should be what `make_model` returns.")
    used = set(mine.model[0].transformers[0][2])
    checks.require("similar_price" not in used, "`model` still uses `similar_price`.")
    checks.require(
        used == set(mine.numbers),
        "Keep every column in `numbers`: each is known when the booking is made.",
    )
    call = _call(mine.model, mine.X, mine.price, mine.shuffled)
    error = scores.mean_error(mine.shuffled_error, "`shuffled_error`", call, rtol=TOLERANCE)
    return f"Without the leak, the error is €{error:.1f}."


@STEPS.add(
    "A new travel agent",
    answers=["by_agent", "agent_error"],
    hint="No agent may be on both sides of a split. That takes two arguments of `cross_val_score`: "
    "the splitter, and each row's group.",
    solution="""
        # The splitter keeps groups whole, and `groups` says which group each row is in.
        by_agent = GroupKFold(5)
        scores = cross_val_score(model, X, price, cv=by_agent, groups=X["agent"], scoring=MAE)
        agent_error = -scores.mean()
        """,
    lesson="The model cannot use what it learned about each agent's own prices. A few "
    "large agents fill whole folds here, so this estimate is rough.",
)
def new_agent(mine: Variables, right: Variables) -> str:
    splitter = mine.by_agent
    checks.require(
        isinstance(splitter, GroupKFold),
        "`by_agent` should be a splitter that keeps groups whole. `KFold`, or a plain number of "
        "folds, ignores `groups`.",
    )
    checks.require(splitter.n_splits == 5, "Use five folds, as in the other steps.")
    checks.require(
        not splitter.shuffle or isinstance(splitter.random_state, int),
        "Give the shuffle a `random_state`, so that your score can be repeated.",
    )
    folds = list(splitter.split(mine.X, groups=mine.X["agent"]))
    call = _call(mine.model, mine.X, mine.price, folds)
    slips = {"That is the error on `shuffled`. Pass `cv=by_agent`.": {"cv": mine.shuffled}}
    for column in ("market_segment", "reserved_room_type", "arrival_date"):
        reply = f"Those groups are `{column}`. The hotel asks about a new agent."
        slips[reply] = {"cv": splitter, "groups": mine.X[column]}
    error = scores.mean_error(mine.agent_error, "`agent_error`", call, slips, rtol=TOLERANCE)
    return f"For a new agent, the error is about €{error:.0f}."


@STEPS.add(
    "The coming weeks",
    answers=["forward", "forward_errors"],
    hint="Every training row must come before every validation row. The rows are already sorted, "
    "and one of the imported splitters does just that.",
    solution="""
        forward = TimeSeriesSplit(5)  # six stretches of about ten weeks; the first only trains
        forward_errors = -cross_val_score(model, X, price, cv=forward, scoring=MAE)
        """,
    lesson="Every validation date is now new, so the 0/1 columns for dates are of no help. And "
    "the five errors differ greatly: their mean alone would hide that.",
)
def coming_weeks(mine: Variables, right: Variables) -> str:
    checks.require(
        isinstance(mine.forward, TimeSeriesSplit),
        "`forward` should be a splitter that never trains on the future. `KFold` does, even "
        "without shuffling.",
    )
    checks.require(
        repr(mine.forward) == repr(right.forward), "Use five splits, and the default sizes."
    )
    checks.require(np.ndim(mine.forward_errors), "Keep all five errors, and not their mean.")
    _same_error(mine.forward_errors, right.forward_errors, "`forward_errors`", {})
    errors = right.forward_errors
    return f"They run from €{errors.min():.0f} to €{errors.max():.0f}, mean €{errors.mean():.0f}."


@STEPS.add(
    "A baseline on the same rows",
    answers=["baseline_errors"],
    hint="First find each row's absolute error. Then loop over the splits, and take the mean over "
    "the second array of each pair.",
    solution="""
        misses = (price - X["historical_adr"]).abs()  # this guess needs no fitting
        baseline_errors = [misses.iloc[valid].mean() for _, valid in forward.split(X)]
        """,
    lesson="Some seasons are harder than others. So a baseline must be scored on the same rows as "
    "the model, or the comparison means nothing.",
)
def baseline(mine: Variables, right: Variables) -> str:
    splits, signed = list(mine.forward.split(mine.X)), mine.price - mine.X["historical_adr"]
    cancelled = np.array([signed.iloc[valid].mean() for _, valid in splits])
    cancel = "Errors in opposite directions cancel. Take absolute values before the mean"
    mistakes = {
        "Those are the training rows. Use the second array of each pair.": [
            right.misses.iloc[train].mean() for train, _ in splits
        ],
        "That guesses the mean price. Use `historical_adr` as the guess.": _errors(
            DummyRegressor(), mine.X, mine.price, splits
        ),
        f"{cancel}.": cancelled,
        f"{cancel} of each fold.": -cancelled,
        f"{cancel}, not after it.": np.abs(cancelled),
    }
    expected = np.array(right.baseline_errors)
    _same_error(mine.baseline_errors, expected, "`baseline_errors`", mistakes)
    return f"With no model, the mean error is €{expected.mean():.0f}."


@STEPS.add(
    "Plot the errors over time",
    answers=["error_ax"],
    hint="`splits` is what you looped over in step 7. Call `error_ax.plot` twice, each time with "
    "`starts` first and a `label`. Then use `axhline`, `set` and `legend`.",
    solution="""
        starts = [X["arrival_date"].iloc[valid[0]] for _, valid in forward.split(X)]
        fig, error_ax = plt.subplots()
        error_ax.plot(starts, forward_errors, "o-", label="model")
        error_ax.plot(starts, baseline_errors, "s--", label="usual price")
        error_ax.axhline(claimed, color="grey", linestyle=":", label="claimed")
        error_ax.set(xlabel="First day of the fold", ylabel="Mean absolute error (€)")
        error_ax.legend()
        plt.show()
        """,
    lesson="At first the model has seen little but summer, and is asked about autumn and winter: "
    "it loses to the baseline. That is distribution shift. Later it wins clearly, but every split "
    "is worse than the claim.",
)
def plot_errors(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.error_ax, "`error_ax`")
    for name in ["forward_errors", "baseline_errors"]:
        missing = f"Draw `{name}` too, against `starts`."
        figures.require_shown(ax, (None, getattr(mine, name)), missing)
    checks.require(figures.has_level(ax, mine.claimed), "Add a horizontal line at `claimed`.")
    checks.require(ax.get_legend() or ax.figure.legends, "Add a legend: `error_ax.legend()`.")
    figures.named_rightly(ax, {"forward": mine.forward_errors, "baseline": mine.baseline_errors})


STEPS.add_choice(
    "Answer the hotel",
    hint="Which splitter copies the hotel's plan? Then look at your plot: do the errors fall "
    "steadily?",
    solution="""
        # Only the forward splits copy the plan, and their errors depend on the season.
        report = "B"
        """,
    lesson="The honest error is more than twice the claimed one. The model is still worth having, "
    "since on average it beats the usual price.",
    replies={
        "A": "Shuffled folds train on other bookings for the same day, and on the future.",
        "C": "Look at the last split. It has the most training rows, and a large error.",
        "D": "They answer three different questions, and the hotel has asked only one.",
    },
)


@STEPS.add(
    "Improve it honestly",
    answers=["better_model"],
    hint="Copy the inside of `make_model`, and change it. If the log of the price is the target, "
    "then `historical_adr` should be on a log scale too. Do the dates help at all?",
    solution="""
        # On a log scale, the room and the meal multiply the usual price for the season.
        prepare = make_column_transformer(
            (FunctionTransformer(np.log), ["historical_adr"]),
            (StandardScaler(), ["lead_time", "adults", "children"]),
            # No dates: the date of a future booking is never in the training rows.
            (
                OneHotEncoder(handle_unknown="ignore"),
                ["reserved_room_type", "meal", "market_segment", "agent"],
            ),
        )
        better_model = TransformedTargetRegressor(
            make_pipeline(prepare, Ridge()), func=np.log, inverse_func=np.exp
        )
        errors = -cross_val_score(better_model, X, price, cv=forward, scoring=MAE)
        print(f"€{errors.mean():.1f} against €{np.mean(forward_errors):.1f}")
        """,
    lesson="An honest splitter rewards the changes that will help in use. But you chose this model "
    "by its forward score, so that score is now a little optimistic. New weeks are the real test.",
)
def improve(mine: Variables, right: Variables) -> str:
    checks.require(hasattr(mine.better_model, "fit"), "`better_model` should be a model.")
    error = _errors(mine.better_model, mine.X, mine.price, mine.forward).mean()
    before = np.mean(mine.forward_errors)
    checks.require(
        error <= 0.95 * before,
        f"Its forward error is €{error:.1f}, and it must be at most €{0.95 * before:.1f}. Changing "
        "the features helps more here than changing the penalty. If you fit the log of the price, "
        "take the log of `historical_adr` too.",
    )
    return f"The forward error fell from €{before:.1f} to €{error:.1f}."
