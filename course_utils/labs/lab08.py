"""Lab 8: which gains in predicting diabetes are real?"""

from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import RepeatedKFold, cross_val_score

from course_utils import checks
from course_utils.crossval import rmse
from course_utils.labs import figures
from course_utils.labs.scores import NEGATIVE, guessing_rmse, not_r2
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
REVERSED = "Subtract the other way round: a lower error should be a positive gain."
WHOLE_TABLE = "`X` holds the 100 markers too. Give the model only the columns that the step names."


def _fold_rmse(mine: Variables, columns: list[str]) -> np.ndarray:
    X, y = mine.X[columns].to_numpy(), np.asarray(mine.y)
    return -cross_val_score(LinearRegression(), X, y, cv=mine.repeated, scoring=mine.RMSE)


def _require_every_fold(values: Any, name: str) -> None:
    checks.require(
        np.shape(values) != (5,), f"`{name}` comes from five folds only. Pass `cv=repeated`."
    )
    checks.require(
        np.shape(values) == (50,),
        f"`{name}` should hold 50 numbers, one for each fold of `repeated`. Do not average yet.",
    )


@STEPS.add(
    "See the luck of the shuffle",
    answers=["seed_scores"],
    hint="""
        The folds must change each time round the loop, so their seed is the loop's variable. Each
        run gives five negative scores, and we want one positive number.
        """,
    solution="""
        seed_scores = []
        for seed in range(10):
            folds = KFold(5, shuffle=True, random_state=seed)  # a new shuffle each time
            scores = cross_val_score(LinearRegression(), X[everything], y, cv=folds, scoring=RMSE)
            seed_scores.append(-scores.mean())
        """,
    lesson="""
        The patients and the method were the same each time. So if two models differ by a point or
        two, on different shuffles, that tells you nothing.
        """,
)
def shuffles(mine: Variables, right: Variables) -> str:
    checks.require(np.ndim(mine.seed_scores) == 1, "Append one number for each seed: the mean.")
    scores = checks.array(mine.seed_scores, (10,), "`seed_scores`")
    checks.require(np.ptp(scores) > 0, "All ten are equal. Use `seed` as the `random_state`.")
    mistakes = {NEGATIVE: -np.array(right.seed_scores)}
    checks.equal(scores, right.seed_scores, "`seed_scores`", mistakes=mistakes)
    return f"The seed alone moves the RMSE from {scores.min():.1f} to {scores.max():.1f}."


@STEPS.add(
    "Repeat the folds",
    answers=["repeated", "full_scores"],
    hint="""
        `RepeatedKFold` takes `n_splits`, `n_repeats` and `random_state`. It always shuffles. Pass
        it to `cross_val_score` as `cv`, just as you passed a `KFold`.
        """,
    solution="""
        # The seed means that every later model is scored on these same 50 folds.
        repeated = RepeatedKFold(n_splits=5, n_repeats=10, random_state=0)
        ols = LinearRegression()
        full_scores = -cross_val_score(ols, X[everything], y, cv=repeated, scoring=RMSE)
        """,
    lesson="""
        The mean now hardly depends on the seed. But single folds differ a lot, because some hold
        patients who are hard to predict. Keep all 50 scores: the next step needs them.
        """,
)
def repeat(mine: Variables, right: Variables) -> str:
    cv = mine.repeated
    checks.require(
        isinstance(cv, RepeatedKFold) and (cv.n_repeats, cv.get_n_splits()) == (10, 50),
        "`repeated` should be a `RepeatedKFold`, with five folds and ten repeats.",
    )
    checks.require(
        cv.random_state == 0,
        "Set `random_state=0`. Without a seed, each model would get other folds.",
    )
    _require_every_fold(mine.full_scores, "full_scores")
    wanted = _fold_rmse(mine, mine.everything)
    not_r2(mine.full_scores)
    mistakes = {NEGATIVE: -wanted, WHOLE_TABLE: _fold_rmse(mine, list(mine.X))}
    checks.equal(mine.full_scores, wanted, "`full_scores`", mistakes=mistakes)
    return f"The mean RMSE is {wanted.mean():.1f}, and the SD over folds is {wanted.std():.1f}."


@STEPS.add(
    "Pair the scores",
    answers=["clinic_scores", "blood_gain"],
    hint="""
        Repeat step 2's call with other columns and the same `cv`. Subtracting two arrays pairs
        their entries. Which one must come first, if a lower error is to give a positive gain?
        """,
    solution="""
        ols = LinearRegression()
        clinic_scores = -cross_val_score(ols, X[clinic], y, cv=repeated, scoring=RMSE)
        blood_gain = clinic_scores - full_scores  # the error without, minus the error with
        """,
    lesson="""
        Both models met the same patients in each fold, so much of a fold's difficulty cancels.
        The differences vary less than either model's scores do.
        """,
)
def pair(mine: Variables, right: Variables) -> str:
    for name in ("clinic_scores", "blood_gain"):
        _require_every_fold(getattr(mine, name), name)
    not_r2(mine.clinic_scores)
    mistakes = {NEGATIVE: -right.clinic_scores}
    checks.equal(mine.clinic_scores, right.clinic_scores, "`clinic_scores`", mistakes=mistakes)
    gain = right.blood_gain
    mistakes = {
        REVERSED: -gain,
        "Keep the signs. A fold in which the blood test loses has a negative gain.": abs(gain),
    }
    checks.equal(mine.blood_gain, gain, "`blood_gain`", mistakes=mistakes)
    return f"The mean gain is {gain.mean():.1f}, and its SD over folds is {gain.std():.1f}."


@STEPS.add(
    "Plot the pairs",
    answers=["pair_ax"],
    hint="""
        `scatter` takes the horizontal values first. Each dot is one fold, so it needs that fold's
        score under both models, and not their difference.
        """,
    solution="""
        _, pair_ax = plt.subplots()
        pair_ax.scatter(clinic_scores, full_scores)
        pair_ax.axline((60, 60), slope=1, color="grey")  # below this line, the blood test helps
        pair_ax.set(xlabel="RMSE without the blood test", ylabel="RMSE with the blood test")
        plt.show()
        """,
    lesson="""
        The two ranges of scores overlap widely, and yet nearly every dot is below the diagonal.
        Two separate error bars would have hidden that.
        """,
)
def plot(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.pair_ax, "`pair_ax`")
    missing = "Draw one dot for each fold, with `clinic_scores` across and `full_scores` up."
    figures.require_shown(ax, (mine.clinic_scores, mine.full_scores), missing)
    checks.require(
        all(line.get_linestyle() == "None" for line in ax.lines if np.size(line.get_xdata()) == 50),
        "The folds have no order, so do not join them with a line. Use `scatter`.",
    )


@STEPS.add(
    "Write the corrected standard error",
    answers=["corrected_se"],
    hint="""
        J is the length of `gains`. NumPy's `std` divides by J unless you give it `ddof=1`. Both
        fractions go under the one square root.
        """,
    solution="""
        def corrected_se(gains, k):
            # More repeats shrink the first fraction. Only the second is left in the end.
            return np.std(gains, ddof=1) * np.sqrt(1 / len(gains) + 1 / (k - 1))
        """,
    lesson="""
        The gain is larger than its margin, so the blood test very probably helps. How *much* it
        helps is far less certain. This margin is a rough guide, as Lecture 11 shows.
        """,
)
def standard_error(mine: Variables, right: Variables) -> str:
    for count, k in ((20, 5), (30, 10)):
        gains = np.random.default_rng(k).normal(size=count)
        wanted, sd = right.corrected_se(gains, k), gains.std(ddof=1)
        mistakes = {
            "That is the usual SE, which treats the folds as independent.": sd / np.sqrt(count),
            "Use the sample SD, with `ddof=1`.": wanted * gains.std() / sd,
            "The second fraction is `1 / (k - 1)`.": sd * np.sqrt(1 / count + 1 / k),
            "Use the argument `k`, and not 5.": right.corrected_se(gains, 5),
            "J is the length of `gains`, which is not always 50.": sd
            * np.sqrt(1 / 50 + 1 / (k - 1)),
        }
        with np.errstate(invalid="ignore"):
            given, doubled = mine.corrected_se(gains, k), mine.corrected_se(2 * gains, k)
        checks.require(
            not np.isnan(given).any(),
            "That is the root of a negative number. Are there brackets around `k - 1`?",
        )
        checks.require(not checks.matches(given, doubled), "Take the SD of the argument, `gains`.")
        checks.equal(given, wanted, "`corrected_se`", mistakes=mistakes)
    gain = np.asarray(mine.blood_gain)
    return f"The blood test gains {gain.mean():.1f} ± {2 * right.corrected_se(gain, 5):.1f} (2 SE)."


@STEPS.add(
    "Measure what ridge gains",
    answers=["ridge_gain", "ridge_margin"],
    hint="""
        This is step 3 again, with `ridge` as the new model and `full_scores` as the old scores.
        In `corrected_se`, `k` is the number of folds in *one* repeat.
        """,
    solution="""
        ridge_scores = -cross_val_score(ridge, X[everything], y, cv=repeated, scoring=RMSE)
        ridge_gain = full_scores - ridge_scores  # same folds, so we can pair them
        ridge_margin = 2 * corrected_se(ridge_gain, k=5)
        """,
    lesson="The two margins tell different stories. The next step asks which one you believe.",
)
def ridge(mine: Variables, right: Variables) -> str:
    _require_every_fold(mine.ridge_gain, "ridge_gain")
    gain, margin = np.asarray(right.ridge_gain), right.ridge_margin
    mistakes = {REVERSED: -gain}
    checks.equal(mine.ridge_gain, gain, "`ridge_gain`", mistakes=mistakes)
    slips = {
        "That is one standard error. The margin is two.": margin / 2,
        "`k` is the number of folds in one repeat: 5, not 50.": 2 * mine.corrected_se(gain, 50),
        "`k` is the number of folds, 5. Ten is the number of repeats.": 2
        * mine.corrected_se(gain, 10),
    }
    checks.equal(mine.ridge_margin, margin, "`ridge_margin`", mistakes=slips)
    usual = 2 * gain.std(ddof=1) / np.sqrt(len(gain))
    return f"Ridge gains {gain.mean():.2f} ± {margin:.2f}. The usual SE would give ± {usual:.2f}."


STEPS.add_choice(
    "Tell the clinic about ridge",
    hint="Which margin allows for folds that reuse patients? Which gains does that margin include?",
    solution='ridge_verdict = "b"  # the corrected interval holds zero, and only small gains',
    lesson="""
        An interval that includes zero still says something: whatever ridge gains, it is small
        beside the gain from the blood test. Better measurements matter more here than the method.
        """,
    replies={
        "a": "The usual SE counts 50 folds as 50 independent samples. They reuse 150 patients.",
        "c": "The interval includes zero, but it includes real gains too. No evidence of a gain "
        "is not evidence of no gain.",
        "d": "Repeats shrink only the 1/J term, which is already small. It takes more patients.",
    },
)


@STEPS.add(
    "Pick the five best markers",
    answers=["best_markers", "marker_gain"],
    hint="""
        A low RMSE is good. `marker_rmse.nsmallest(5)` keeps five entries, and their names are its
        `.index`. Turn that into a `list`, because `+` joins only two lists.
        """,
    solution="""
        best_markers = list(marker_rmse.nsmallest(5).index)  # the names, not the scores
        wider = X[everything + best_markers]
        marker_scores = -cross_val_score(LinearRegression(), wider, y, cv=repeated, scoring=RMSE)
        marker_gain = full_scores - marker_scores
        """,
    lesson="""
        That is several times what ridge gained, and on new shuffles too. Should the clinic buy
        these markers? Look at how the second code cell made them, and decide.
        The test set will answer in step 10.
        """,
)
def markers(mine: Variables, right: Variables) -> str:
    checks.require(
        list(mine.everything) == list(mine.patients),
        "Your cell has changed `everything`, which later steps need. Run "
        "`everything = list(patients.columns)`, and then join the two lists with `+`, not `+=`.",
    )
    chosen = list(mine.best_markers)
    checks.require(
        all(isinstance(name, str) for name in chosen),
        "`best_markers` should hold names, and not scores. Take the `.index`.",
    )
    worst = set(mine.marker_rmse.nlargest(5).index)
    mistakes = {"Those have the *highest* RMSE. Lower is better.": worst}
    checks.equal(chosen, set(right.best_markers), "`best_markers`", mistakes=mistakes)
    _require_every_fold(mine.marker_gain, "marker_gain")
    gain = np.asarray(right.marker_gain)
    slips = {
        REVERSED: -gain,
        "Use the markers together with the columns in `everything`.": (
            mine.full_scores - _fold_rmse(mine, chosen)
        ),
    }
    checks.equal(mine.marker_gain, gain, "`marker_gain`", mistakes=slips)
    return f"The five markers gain {gain.mean():.1f} on average."


@STEPS.add(
    "Design a cheaper check-up",
    answers=["cheap"],
    hint="""
        Start from the clinic's four columns, and add each blood value in turn, in a loop. When
        you have found the useful one, see which of the clinic's columns you can do without.
        """,
    solution="""
        # Of the blood values, only s5 (triglycerides) adds much. Age and sex add little.
        cheap = ["bmi", "bp", "s5"]
        """,
    lesson="""
        When scores nearly tie, you are free to choose on other grounds, such as cost. The
        one-standard-error rule applies the same idea to a penalty.
        """,
)
def cheaper(mine: Variables, right: Variables) -> str:
    chosen = list(mine.cheap)
    checks.require(
        chosen and set(chosen) <= set(mine.everything),
        "`cheap` should be a list of names from `everything`, with no markers.",
    )
    checks.require(len(chosen) <= 4, f"That is {len(chosen)} columns. Use four at most.")
    loss = _fold_rmse(mine, chosen).mean() - np.mean(mine.full_scores)
    checks.require(
        loss < 1.5,
        f"Their mean RMSE is {loss:.3f} above that of all ten. The gap must be less than 1.5: "
        "try other columns.",
    )
    return f"Their mean RMSE differs from that of all ten by {loss:+.1f}."


@STEPS.add(
    "Use the test set, once",
    answers=["test_rmse"],
    hint="""
        There are no folds here. For each list of columns, fit to all of `X` and `y`, and predict
        from the same columns of `X_test`.
        """,
    solution="""
        finalists = {
            "clinic": clinic,
            "everything": everything,
            "markers": everything + list(best_markers),
            "cheap": cheap,
        }
        test_rmse = {}
        for name, columns in finalists.items():
            model = LinearRegression().fit(X[columns], y)  # the test patients play no part
            test_rmse[name] = root_mean_squared_error(y_test, model.predict(X_test[columns]))
        """,
    lesson="""
        The blood test's gain was real. The markers make the model *worse*: they are random
        numbers. We kept the five that were luckiest on these 150 patients, and new shuffles of
        the same patients could not remove that luck. This is the **winner's curse**. Nested
        cross-validation would have shown it too, by choosing the markers again in every fold.
        """,
)
def final(mine: Variables, right: Variables) -> str:
    def errors(fit_to: Any, score_on: Any, finalists: Any = right.finalists) -> dict[str, float]:
        found = {}
        for name, columns in finalists.items():
            model = LinearRegression().fit(fit_to[0][columns], fit_to[1])
            found[name] = rmse(score_on[0][columns], score_on[1], model)
        return found

    work, test = (mine.X, mine.y), (mine.X_test, mine.y_test)
    mistakes = {
        "These models were fitted to the test patients. Fit to `X` and `y`.": errors(test, test),
        "These are training errors. Predict the test patients.": errors(work, work),
        WHOLE_TABLE: errors(work, test, dict.fromkeys(right.finalists, list(mine.X))),
    }
    checks.equal(mine.test_rmse, right.test_rmse, "`test_rmse`", mistakes=mistakes)
    scores = ", ".join(f"{name} {error:.1f}" for name, error in right.test_rmse.items())
    baseline = guessing_rmse(mine.y_test, mine.y)
    return f"Test RMSE: {scores}. Predicting the mean gives {baseline:.1f}."
