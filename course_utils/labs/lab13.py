"""Lab 13: probabilities, costs and thresholds for a spam filter."""

from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.base import clone
from sklearn.model_selection import TunedThresholdClassifierCV, cross_val_predict
from sklearn.pipeline import Pipeline

from course_utils import checks
from course_utils.labs import figures
from course_utils.labs.steps import Steps, Variables, choice

STEPS = Steps()


def _seconds(truth: Any, warned: Any, false_alarm: int = 1, miss: int = 5) -> float:
    spam, warned = np.asarray(truth, dtype=bool), np.asarray(warned, dtype=bool)
    return 100 * float(np.mean(false_alarm * (warned & ~spam) + miss * (spam & ~warned)))


@STEPS.add(
    "Get out-of-fold probabilities",
    answers=["p_hat"],
    hint="The method that gives probabilities is named in a string. From its result, keep every "
    "row and one column.",
    solution="""
        both = cross_val_predict(model, X, y, cv=folds, method="predict_proba")
        p_hat = both[:, 1]  # spam is class 1
        """,
    lesson="Each probability comes from a model that did not see that email. So we can try "
    "thresholds on these, and leave the test set untouched.",
)
def probabilities(mine: Variables, right: Variables) -> str:
    checks.require(np.ndim(mine.p_hat) == 1, "Keep one column: `p_hat` should be a flat array.")
    checks.require(len(mine.p_hat) != 2, "That is one email's row. Take a column: `[:, …]`.")
    fitted = clone(mine.model).fit(mine.X, mine.y).predict_proba(mine.X)[:, 1]
    mistakes = {
        "That is the probability of a good email. Spam is column 1.": 1 - right.p_hat,
        'Those are decisions. Pass `method="predict_proba"`.': (right.p_hat > 0.5).astype(int),
        'Those are log-odds. Pass `method="predict_proba"`.': logit(right.p_hat),
        "Those come from a model that saw these emails. Use `cross_val_predict`.": fitted,
    }
    checks.equal(mine.p_hat, right.p_hat, "`p_hat`", mistakes=mistakes, atol=1e-4)
    return f"Their mean is {right.p_hat.mean():.1%}, and the base rate is {mine.y.mean():.1%}."


@STEPS.add(
    "Score the default threshold",
    answers=["precision", "recall"],
    hint="Both start from the spam that was flagged, at the bottom right. One divides by all that "
    "was flagged, and the other by all the spam.",
    solution="""
        (tn, fp), (fn, tp) = confusion_matrix(y, p_hat > 0.5)
        precision = tp / (tp + fp)  # of the flagged emails, the share that is spam
        recall = tp / (tp + fn)  # of the spam, the share that is flagged
        """,
    lesson="The accuracy is high, but hardly higher than with no filter. The recall shows why: at "
    "0.5, most of the spam gets through.",
)
def default_threshold(mine: Variables, right: Variables) -> str:
    tn, fp, fn, tp = right.tn, right.fp, right.fn, right.tp
    # Each has its own mistake, and leaves out the other.
    for name, other, wrong, unused in [
        ("precision", "recall", fp, fn),
        ("recall", "precision", fn, fp),
    ]:
        expected = getattr(right, name)
        mistakes = {
            f"`{name}` holds the {other}: the two are exchanged.": getattr(right, other),
            f"Give `{name}` as a share between 0 and 1, not in per cent.": 100 * expected,
            f"`{name}` holds the accuracy.": (tp + tn) / len(mine.y),
            f"`{name}` is that of the good emails. Spam is the second row.": tn / (tn + unused),
            f"`{name}` starts from the top left. Flagged spam is at the bottom right.": (
                tn / (tn + wrong)
            ),
            f"`{name}` divides by all the emails. Use one row or column.": tp / len(mine.y),
            f"`{name}` is above 1. Put brackets around the sum that you divide by.": 1 + wrong,
        }
        checks.equal(getattr(mine, name), expected, f"`{name}`", mistakes=mistakes, atol=0.006)
    return f"Precision {right.precision:.0%}, recall {right.recall:.0%}."


@STEPS.add(
    "Plot the calibration",
    answers=["calibration_ax"],
    hint="Unpack the two arrays into two names. The one that comes *second* belongs on the x axis.",
    solution="""
        fig, calibration_ax = plt.subplots()
        # The function returns the y values first.
        observed, predicted = calibration_curve(y, p_hat, n_bins=8, strategy="quantile")
        calibration_ax.plot(predicted, observed, "o-")
        calibration_ax.axline((0, 0), slope=1, color="grey", linestyle="--")
        calibration_ax.set(xlabel="Mean predicted probability", ylabel="Share that is spam")
        plt.show()
        """,
    lesson="The points lie near the diagonal. So we can treat `p_hat` as a probability, and use it "
    "to compute expected costs.",
)
def calibration(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.calibration_ax, "`calibration_ax`")
    missing = 'Plot the eight groups that `n_bins=8, strategy="quantile"` gives.'
    points = (right.predicted, right.observed)
    swapped = "The axes are exchanged: `calibration_curve` returns the y values first."
    figures.require_shown(ax, points, missing, {swapped: points[::-1]})
    checks.require(
        any(len(each) > 1 and np.allclose(*each.T) for each in figures.series(ax)),
        "Add the diagonal, to compare the points with.",
    )


@STEPS.add(
    "Work out the threshold",
    answers=["threshold"],
    hint="For an email with probability p of spam, write the expected waste with a warning, and "
    "without one. At which p are they equal?",
    solution="""
        # A warning wastes 1 × (1 − p) on average, and no warning wastes 5 × p.
        threshold = 1 / (1 + 5)  # where the two are equal
        """,
    lesson="We warn about an email that is probably good, because a miss costs five times as much "
    "as a false alarm. The base rate does not appear: it is already in the probability.",
)
def from_costs(mine: Variables, right: Variables) -> None:
    checks.require(
        0 <= checks.number(mine.threshold, "`threshold`") <= 1,
        "`threshold` is a probability, so it lies between 0 and 1.",
    )
    mistakes = {
        "That is the base rate, which `p_hat` already allows for. Use the costs.": mine.y.mean(),
        "The costs are exchanged. A costly miss should make the threshold low.": 5 / 6,
        "1 to 5 is the *odds* at the threshold. Turn it into a probability.": 1 / 5,
        "0.5 is right only when the two mistakes cost the same.": 0.5,
    }
    checks.equal(mine.threshold, right.threshold, "`threshold`", mistakes=mistakes, atol=0.004)


@STEPS.add(
    "Count the seconds",
    answers=["seconds"],
    hint="`(truth == 0) & (warned == 1)` marks one kind of mistake. Count each kind, multiply by "
    "its cost, and scale by the number of emails.",
    solution="""
        def seconds(truth, warned):
            false_alarms = np.sum((truth == 0) & (warned == 1))
            misses = np.sum((truth == 1) & (warned == 0))
            # A rate, so that sets of different sizes can be compared.
            return 100 * (1 * false_alarms + 5 * misses) / len(truth)
        """,
    lesson="The lower threshold makes more mistakes, and wastes less time. Accuracy would have "
    "chosen the wrong one.",
)
def count_seconds(mine: Variables, right: Variables) -> str:
    truth, warned = np.array([0, 0, 0, 0, 0, 1, 1, 1]), np.array([1, 1, 1, 0, 0, 0, 1, 1])
    for case in [(truth, warned), (truth, warned == 1), (mine.y, mine.p_hat > 0.3)]:
        expected = _seconds(*case)
        mistakes = {
            "The costs are exchanged: a missed spam costs 5.": _seconds(*case, 5, 1),
            "That is for one email. Multiply by 100.": expected / 100,
            "That is the total. Scale it to 100 emails.": expected * len(case[0]) / 100,
            "Divide the total by the number of emails, and then multiply by 100.": (
                expected * len(case[0]) / 100**2
            ),
            "That charges for every warning. A warning on spam costs nothing.": (
                expected + 100 * np.mean(case[0] * case[1])
            ),
        }
        if not checks.matches(mine.seconds(*case), expected):
            checks.require(
                not checks.matches(mine.seconds(*(each == 1 for each in case)), expected),
                "That works for `True` and `False`, but not for 0 and 1. Compare with `== 0` or "
                '`== 1` first: on numbers, `~` does not mean "not".',
            )
        checks.equal(mine.seconds(*case), expected, "`seconds(truth, warned)`", mistakes=mistakes)
    default, lower = (_seconds(mine.y, mine.p_hat > cut) for cut in (0.5, 1 / 6))
    return f"The default wastes {default:.0f} seconds, and the threshold from costs {lower:.0f}."


@STEPS.add(
    "Let cross-validation choose",
    answers=["tuned"],
    hint="First turn `seconds` itself, without calling it, into a scorer. Then pass the model, "
    "`scoring` and `cv`, and call `fit`.",
    solution="""
        scorer = make_scorer(seconds, greater_is_better=False)  # negates the cost
        tuned = TunedThresholdClassifierCV(model, scoring=scorer, cv=folds).fit(X, y)
        """,
    lesson="The two are close, as they should be for a calibrated model. Other folds would move "
    "the search's choice by a few hundredths, since nearby thresholds waste almost the same time. "
    "The search would also work for a model that is not calibrated.",
)
def search_threshold(mine: Variables, right: Variables) -> str:
    tuned = mine.tuned
    checks.require(
        isinstance(tuned, TunedThresholdClassifierCV),
        "`tuned` should be a `TunedThresholdClassifierCV`.",
    )
    checks.require(hasattr(tuned, "best_threshold_"), "Now fit `tuned` to `X` and `y`.")
    checks.require(
        not isinstance(tuned.scoring, str),
        "This search does not know our costs. Make its `scoring` from `seconds`.",
    )
    checks.require(
        tuned.best_score_ < 0,
        "This search found the threshold that wastes the *most* time. Tell `make_scorer` that "
        "greater is not better.",
    )
    checks.require(isinstance(tuned.estimator, Pipeline), "Search with `model`, scaler and all.")
    checks.require(
        tuned.estimator_[0].n_samples_seen_ == len(mine.X),
        "Fit the search to `X` and `y`, so that the test emails do not help to choose.",
    )
    checks.require(
        checks.matches(tuned.best_threshold_, right.tuned.best_threshold_, atol=1e-3),
        "The threshold is not the expected one. Use `model`, `cv=folds`, and `X` and `y`.",
    )
    return f"The search chose {tuned.best_threshold_:.2f}; the formula gave {1 / 6:.2f}."


@STEPS.add(
    "Predict what weights will do",
    answers=["prediction"],
    hint="What do balanced weights do to the size of the probabilities? How many emails are then "
    "above the same threshold?",
    solution="""
        # The weights raise nearly every probability, so far more emails pass the same threshold.
        prediction = "B"
        """,
    lesson="The weights and the low threshold both favour warnings, so together they go too far. "
    "A threshold from costs needs calibrated probabilities.",
)
def weights(mine: Variables, right: Variables) -> str:
    replies = {
        "A": "It would catch more spam, but the threshold already allows for the cost of a miss.",
        "C": "The weights raise the probabilities of spam, so less of it is missed.",
        "D": "The ranking does stay about the same. But a threshold depends on the values too.",
    }
    choice(mine.prediction, "B", replies)
    results = []
    for name, weight in [("Without weights", None), ("With them", "balanced")]:
        model = clone(mine.model).set_params(logisticregression__class_weight=weight)
        p = cross_val_predict(model, mine.X, mine.y, cv=mine.folds, method="predict_proba")[:, 1]
        warned = p > 1 / 6
        results.append(
            f"{name}, {warned.mean():.0%} of emails get a warning, and "
            f"{_seconds(mine.y, warned):.0f} seconds are wasted."
        )
    return " ".join(results)


@STEPS.add(
    "Choose a safer threshold",
    answers=["junk_threshold"],
    hint="`p_hat[y == 0]` holds the good emails' probabilities. For a few thresholds, print the "
    "share of them that is above it, and do the same for the spam.",
    solution="""
        # 2% of the good emails lie above this quantile of their probabilities.
        junk_threshold = np.quantile(p_hat[y == 0], 0.98)
        print(f"spam hidden: {np.mean(p_hat[y == 1] > junk_threshold):.0%}")
        """,
    lesson="Your two limits are a false positive rate and a recall, so you have chosen a point on "
    "the ROC curve. The model is the same as for warnings. A different action needs a different "
    "threshold.",
)
def junk(mine: Variables, right: Variables) -> str:
    hidden = np.asarray(mine.p_hat) > checks.number(mine.junk_threshold, "`junk_threshold`")
    good, spam = (hidden[np.asarray(mine.y) == label].mean() for label in (0, 1))
    # 2% is no whole number of emails, and the quantile for it rounds up.
    most = 0.02 + 1 / np.sum(mine.y == 0)
    checks.require(good < most, f"That hides {good:.2%} of the good emails. Raise the threshold.")
    checks.require(spam >= 0.2, f"That hides only {spam:.1%} of the spam. Lower the threshold.")
    return f"It hides {good:.1%} of the good emails, and {spam:.0%} of the spam."


@STEPS.add(
    "Run the warnings on March",
    answers=["march"],
    hint="Call `seconds` three times, always with `y_test` first. Only the decisions change: all "
    "zeros, all ones, and the predictions for `X_test`.",
    solution="""
        march = {
            "never": seconds(y_test, np.zeros_like(y_test)),
            "always": seconds(y_test, np.ones_like(y_test)),
            "tuned": seconds(y_test, tuned.predict(X_test)),  # uses the tuned threshold
        }
        """,
    lesson="The filter beats both baselines on a month that it had not seen. March has only 130 "
    "spam emails, so the size of the saving is uncertain by several seconds.",
)
def final_test(mine: Variables, right: Variables) -> str:
    def wasted(truth: Any, tuned: Any, cost: Any = _seconds) -> dict[str, float]:
        plans = {"never": np.zeros(len(truth)), "always": np.ones(len(truth)), "tuned": tuned}
        return {name: cost(truth, warned) for name, warned in plans.items()}

    march, y, p = right.march, mine.y_test, mine.tuned.predict_proba(mine.X_test)[:, 1]
    plans = {"never": 0 * y, "always": 0 * y + 1, "tuned": ...}
    opposite = march | {"never": march["always"], "always": march["never"]}
    exchanged = wasted(y, mine.tuned.predict(mine.X_test), lambda a, b: _seconds(b, a))
    training = wasted(mine.y, mine.tuned.predict(mine.X))
    mistakes = {
        "That uses the threshold 0.5. Call `tuned.predict`.": wasted(y, p > 0.5),
        "That uses step 4's threshold. Call `tuned.predict`.": wasted(y, p > 1 / 6),
        '"never" and "always" are exchanged: a 1 is a warning.': opposite,
        "Those are the plans. Give each to `seconds`, after `y_test`.": plans,
        "The arguments of `seconds` are exchanged. The truth comes first.": exchanged,
        "That scores the emails that the model was fitted to. Use the test set.": training,
    }
    checks.equal(mine.march, march, "`march`", mistakes=mistakes, rtol=1e-3)
    return (
        f"Seconds wasted: {march['never']:.0f} with no warnings, {march['always']:.0f} with a "
        f"warning on everything, and {march['tuned']:.0f} with your filter."
    )
