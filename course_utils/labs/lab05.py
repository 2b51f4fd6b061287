"""Lab 5: tuning a model of the strength of concrete, and one better feature."""

import inspect
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import GridSearchCV

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
ALPHA, DEGREE = "ridge__alpha", "polynomialfeatures__degree"


def _results(search: Any, name: str, mine: Variables) -> pd.DataFrame:
    """A row for each candidate, if `search` was run as the lab asks."""
    checks.require(isinstance(search, GridSearchCV), f"{name} should be a `GridSearchCV`.")
    checks.require(hasattr(search, "best_estimator_"), f"{name} is not fitted yet: call `fit`.")
    checks.require(
        search.scoring == mine.RMSE, "Pass `scoring=RMSE`. Without it, the search uses R²."
    )
    checks.require(
        repr(search.cv) == repr(mine.folds),
        "Pass `cv=folds`, so that every model is compared on the same folds.",
    )
    checks.require(
        search.best_estimator_[0].n_samples_seen_ == len(mine.X_train),
        "Fit the search to the training rows only. The test rows must not help to choose.",
    )
    results = pd.DataFrame(search.cv_results_["params"])
    checks.require(ALPHA in results, f"The grid should have the key `{ALPHA}`.")
    return results.assign(error=-search.cv_results_["mean_test_score"])


@STEPS.add(
    "Put the test rows away",
    answers=["X_train", "X_test", "y_train", "y_test"],
    hint="Give it the features and the target. It returns both parts of the first, and then both "
    "parts of the second.",
    solution="""
        # Before any plot or fit, so that nothing we learn comes from the test rows.
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=1)
        """,
    lesson="From now on, every choice uses the training rows only. The test rows wait for step 9.",
)
def split(mine: Variables, right: Variables) -> str:
    checks.require(
        np.ndim(mine.X_test) == 2, "The order is `X_train, X_test, y_train, y_test`: both X first."
    )
    checks.require(
        len(mine.X_test) == len(right.X_test), "Hold out a quarter of the rows: `test_size=0.25`."
    )
    for name in ("X_train", "X_test", "y_train", "y_test"):
        checks.require(
            checks.matches(getattr(mine, name), getattr(right, name)),
            f"`{name}` holds other rows. Split `X` and `y` in one call, with `random_state=1`.",
        )
    return f"{len(mine.X_train)} mixtures for training, and {len(mine.X_test)} for the test."


@STEPS.add(
    "Find the scores to beat",
    answers=["mean_rmse", "linear_rmse"],
    hint="`cross_val_score(model, X, y, cv=…, scoring=…)` returns one score for each fold. "
    "Which rows are you allowed to give it?",
    solution="""
        def cv_rmse(model):
            return -cross_val_score(model, X_train, y_train, cv=folds, scoring=RMSE).mean()


        mean_rmse, linear_rmse = cv_rmse(DummyRegressor()), cv_rmse(LinearRegression())
        """,
    lesson="A tuned model is worth its extra work only if it beats the simple one.",
)
def baselines(mine: Variables, right: Variables) -> str:
    for name, model in [("linear_rmse", LinearRegression()), ("mean_rmse", DummyRegressor())]:
        call = scores.on_training_rows(model, mine, mine.RMSE)
        scores.mean_error(getattr(mine, name), f"`{name}`", call, scores.all_rows(mine.X, mine.y))
    return f"The mean is off by {mine.mean_rmse:.1f} MPa, least squares by {mine.linear_rmse:.1f}."


@STEPS.add(
    "Run a first search",
    answers=["narrow"],
    hint="The key is the step's name, two underscores, and the parameter's name. "
    "`cubic.get_params().keys()` lists every key that is allowed.",
    solution="""
        grid = {"ridge__alpha": [0.001, 0.01, 0.1, 1]}  # the step "ridge", its parameter "alpha"
        narrow = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)
        """,
    lesson="That was twenty fits, and one more to refit the winner on all the training rows.",
)
def first_search(mine: Variables, right: Variables) -> str:
    results = _results(mine.narrow, "`narrow`", mine)
    checks.require(
        checks.matches(sorted(results[ALPHA]), [0.001, 0.01, 0.1, 1]),
        "For now, try just the four values of α that the step lists.",
    )
    best = results.loc[results["error"].idxmin()]
    return f"The best α is {best[ALPHA]:g}, with a validation RMSE of {best['error']:.1f}."


STEPS.add_choice(
    "Decide what to do next",
    hint="Read the errors of step 3 in order of α. Have they started to rise again?",
    solution='next_move = "d"  # the error was still falling where the grid ended',
    lesson='`GridSearchCV` reports a "best" α even from a bad grid, and gives no warning. '
    "Always look at where the winner lies.",
    replies={
        "a": "Only the four values that we tried are worse. We have not seen this model's best.",
        "b": "The error fell at every step of the grid, so nothing suggests a minimum in there.",
        "c": "Then the test rows would choose the model, and could no longer give a fair test.",
    },
)


@STEPS.add(
    "Design a better grid",
    answers=["wide"],
    hint="`np.logspace(a, b, n)` gives `n` values from 10 to the power `a`, up to 10 to the power "
    "`b`. Two values for each power of ten are enough.",
    solution="""
        grid = {"ridge__alpha": np.logspace(-1, 4, 11)}  # each about 3 times the one before
        wide = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)
        """,
    lesson="The same model has gone from worse than the mean to a little better than least "
    "squares. Only the grid changed.",
)
def wider_search(mine: Variables, right: Variables) -> str:
    results = _results(mine.wide, "`wide`", mine)
    errors = results.groupby(ALPHA)["error"].min()
    alphas, place = errors.index.to_numpy(), int(errors.argmin())
    checks.require(
        0 < place < len(alphas) - 1,
        f"The best α, {alphas[place]:g}, is at an edge of your grid. Extend the grid past it.",
    )
    below, best, above = alphas[place - 1 : place + 2]
    checks.require(
        best <= 5.001 * below and above <= 5.001 * best,
        f"The neighbours of your best α are {below:g} and {above:g}, which are too far from it. "
        "Use smaller steps, of equal ratio.",
    )
    return f"The best α is {best:.3g}, with a validation RMSE of {errors.min():.1f}."


@STEPS.add(
    "Plot the validation curve",
    answers=["curve_ax"],
    hint="Each array has a row for each α and a column for each fold. You want one number for "
    "each row, with its sign changed.",
    solution="""
        train, valid = validation_curve(
            cubic, X_train, y_train, param_name="ridge__alpha", param_range=alphas,
            cv=folds, scoring=RMSE,
        )
        _, curve_ax = plt.subplots()
        curve_ax.plot(alphas, -train.mean(axis=1), "o-", label="Training")  # mean over the folds
        curve_ax.plot(alphas, -valid.mean(axis=1), "s-", label="Validation")
        curve_ax.set(xscale="log", xlabel="α", ylabel="RMSE (MPa)")
        curve_ax.legend()
        """,
    lesson="Your first grid lay wholly on the left, where the model **overfits**. On the right it "
    "**underfits**: the two curves are closest there, and both are bad. Choose by the height of "
    "the validation curve, never by the gap.",
)
def curve(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.curve_ax, "`curve_ax`")
    training, validation = -right.train.mean(axis=1), -right.valid.mean(axis=1)
    for name, errors in (("validation", validation), ("training", training)):
        missing = f"Draw `alphas` across, and the mean {name} RMSE up."
        figures.require_shown(ax, (mine.alphas, errors), missing)
    checks.require(ax.get_xscale() == "log", "Make the α axis logarithmic.")
    checks.require(
        ax.get_legend() or ax.figure.legends,
        "Add a legend, so that a reader can tell the curves apart.",
    )
    figures.named_rightly(ax, {"train": training, "valid": validation})


@STEPS.add(
    "Tune two hyperparameters",
    answers=["both"],
    hint="One dict with two keys makes the search try every pair. The step that makes the "
    "products is called `polynomialfeatures`.",
    solution="""
        # The best α depends on the degree, so we search every pair.
        grid = {"polynomialfeatures__degree": [1, 2, 3], "ridge__alpha": alphas}
        both = GridSearchCV(cubic, grid, cv=folds, scoring=RMSE).fit(X_train, y_train)
        """,
    lesson="More features usually need a stronger penalty, so the degrees cannot be compared "
    "at one fixed α. But notice how little all this searching has gained over least squares.",
)
def two_at_once(mine: Variables, right: Variables) -> str:
    results = _results(mine.both, "`both`", mine)
    checks.require(DEGREE in results, "The grid has no key for the degree yet.")
    checks.require(
        results.notna().all(axis=None),
        "A list of two dicts searches each one alone. Put both keys in one dict.",
    )
    degrees = sorted(set(results[DEGREE]))
    checks.require(degrees == [1, 2, 3], f"The search tried the degrees {degrees}. Try 1, 2 and 3.")
    checks.require(
        checks.matches(set(results[ALPHA]), set(mine.alphas)),
        "The search tried other values of α. Give it `alphas`.",
    )
    best = results.loc[results.groupby(DEGREE)["error"].idxmin()]
    return " ".join(
        f"Degree {row[DEGREE]:.0f}: RMSE {row['error']:.1f} at α = {row[ALPHA]:g}."
        for _, row in best.iterrows()
    )


@STEPS.add(
    "Find one better feature",
    answers=["improve"],
    hint="Try `plt.scatter(X_train['age'], y_train)`. Is that a straight line? Which function "
    "rises quickly at first, and then more and more slowly?",
    solution="""
        def improve(X):
            # Concrete hardens fast at first, then slowly: each doubling of age adds about as much.
            return X.assign(log_age=np.log(X["age"]))
        """,
    lesson="One column beats the whole search. The logarithm of age does especially well: strength "
    "rises fast and then slowly, and a polynomial imitates that shape badly. Look at the data "
    "before you tune.",
)
def better_feature(mine: Variables, right: Variables) -> str:
    X = mine.X_train.copy()
    table = mine.improve(X)
    inspect.unwrap(mine.improve)(X)  # Unwrapped, it gets X itself and not a copy.
    checks.require(
        X.equals(mine.X_train),
        "Your function changes the table that it is given. Return a changed copy instead.",
    )
    checks.require(
        np.ndim(table) == 2 and len(table) == len(X) and np.shape(table)[1] <= X.shape[1] + 1,
        "Return a table with the same rows, and at most one more column.",
    )
    values = checks.array(table, np.shape(table), "Your table")
    as_new = X[:5].set_axis(range(-5, 0))  # Labels that match no row of `y`.
    checks.require(
        checks.matches(mine.improve(as_new), values[:5]),
        "Compute the new feature from each row of the argument `X` alone. It must work for new "
        "mixtures, whose strength is unknown.",
    )
    error = scores.cv_score(LinearRegression(), values, mine.y_train, mine, mine.RMSE)
    target = -mine.both.best_score_
    checks.require(
        error < target,
        f"Least squares now scores {error:.2f}. The score to beat is {target:.2f}. Look for a "
        "feature whose plot is clearly curved, and for a function with the same shape.",
    )
    return f"Least squares now scores {error:.2f}, against the search's {target:.2f}."


@STEPS.add(
    "Tune again, and test once",
    answers=["final", "test_rmse"],
    hint="`clone(both)` is the same search, not yet fitted. Whatever you do to the training "
    "features, you must do to the test features.",
    solution="""
        final = clone(both).fit(improve(X_train), y_train)
        # The search has refitted its winner on all the training rows, and predicts with it.
        test_rmse = root_mean_squared_error(y_test, final.predict(improve(X_test)))
        """,
    lesson="**The finding:** a bad grid ruined the flexible model, and a good grid only "
    "rescued it. The real gain came from one feature. "
    "Report the test error, whether it is above or below the validation error: it is the only "
    "number here that helped to choose nothing.",
)
def tested(mine: Variables, right: Variables) -> str:
    _results(mine.final, "`final`", mine)
    train, test = mine.improve(mine.X_train), mine.improve(mine.X_test)
    checks.require(
        checks.matches(mine.final.best_estimator_[0].mean_, np.mean(train, axis=0)),
        "Fit `final` to `improve(X_train)`, so that it has your new feature.",
    )
    error = root_mean_squared_error(mine.y_test, mine.final.predict(test))
    mistakes = {
        "That is the validation error, which helped to choose the model.": -mine.final.best_score_,
        "The sign is wrong: this search's `score` is minus the RMSE.": -error,
    }
    checks.equal(mine.test_rmse, error, "`test_rmse`", mistakes=mistakes)
    baseline = scores.guessing_rmse(mine.y_test, mine.y_train)
    return (
        f"Validation RMSE {-mine.final.best_score_:.1f}, test RMSE {error:.1f} MPa. "
        f"Predicting the mean scores {baseline:.1f} on the test rows."
    )
