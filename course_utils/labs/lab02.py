"""Lab 2: choose a model of house prices with scikit-learn's cross-validation."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.scores import NEGATIVE
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
UNSHUFFLED = "These are not your folds. Pass `cv=folds`, so that every model gets the same ones."
SWAPPED = 'The two are swapped. scikit-learn calls the validation scores `"test_score"`.'
LEAK_RMSE = 15  # thousand dollars; no honest linear model of these columns is so good


def _errors(model: Any, X: Any, y: Any, cv: Any) -> tuple[float, float]:
    scoring = "neg_root_mean_squared_error"
    result = cross_validate(model, X, y, cv=cv, scoring=scoring, return_train_score=True)
    return -result["train_score"].mean(), -result["test_score"].mean()


def _check_errors(given: Any, model: Any, mine: Variables, name: str) -> None:
    checks.require(
        np.ndim(given) < 2, "That is one score for each fold. Take the mean of each array."
    )
    scores.not_r2(given)
    training, validation = _errors(model, mine.X, mine.y, mine.folds)
    mistakes = {
        NEGATIVE: (-training, -validation),
        SWAPPED: (validation, training),
        UNSHUFFLED: _errors(model, mine.X, mine.y, 5),
    }
    checks.equal(given, (training, validation), name, mistakes=mistakes)


@STEPS.add(
    "Make the folds",
    answers=["folds"],
    hint="`n_splits` is the lecture's k. `shuffle` is either `True` or `False`, with no quotes.",
    solution="""
        # With a seed, every model that we score gets exactly the same folds.
        folds = KFold(n_splits=5, shuffle=True, random_state=0)
        """,
    lesson="""
        `folds` holds no data. It is a rule for splitting rows, which you hand to other functions
        as `cv=folds`. Without the shuffle, each fold would be about one year of sales.
        """,
)
def folds(mine: Variables, right: Variables) -> None:
    checks.require(isinstance(mine.folds, KFold), "`folds` should be a `KFold(…)` itself.")
    checks.require(mine.folds.n_splits == 5, "We want five folds.")
    checks.require(mine.folds.shuffle, "`KFold` does not shuffle unless you ask it to.")
    checks.require(
        isinstance(mine.folds.random_state, int),
        "Give `random_state` a whole number. Without a seed, each model would get other folds.",
    )


@STEPS.add(
    "Score the baseline",
    answers=["baseline_rmse"],
    hint="""
        The two gaps in the call are variables that you already have. `scores` then holds five
        negative numbers: average them, and change the sign.
        """,
    solution="""
        scores = cross_val_score(DummyRegressor(), X, y, cv=folds, scoring=RMSE)
        baseline_rmse = -scores.mean()  # the scorer gives minus the RMSE, so undo that
        """,
    lesson="Any model that we keep must do much better than this. Always start with a baseline.",
)
def baseline(mine: Variables, right: Variables) -> str:
    checks.require(
        np.size(mine.baseline_rmse) == 1, "That is one score for each fold. Take their mean."
    )
    scores.not_r2(checks.number(mine.baseline_rmse, "`baseline_rmse`"))
    mistakes = {
        NEGATIVE: -right.baseline_rmse,
        UNSHUFFLED: _errors(DummyRegressor(), mine.X, mine.y, 5)[1],
    }
    checks.equal(mine.baseline_rmse, right.baseline_rmse, "`baseline_rmse`", mistakes=mistakes)
    return f"Guessing the mean misses by about {mine.baseline_rmse:.0f} thousand dollars."


@STEPS.add(
    "Score least squares",
    answers=["linear_train", "linear_valid"],
    hint="""
        Print `result` to see its keys. The one that scikit-learn calls "test" holds what we call
        validation scores. Each needs a mean and a change of sign, as in step 2.
        """,
    solution="""
        linear = LinearRegression()
        result = cross_validate(linear, X, y, cv=folds, scoring=RMSE, return_train_score=True)
        linear_train = -result["train_score"].mean()
        linear_valid = -result["test_score"].mean()  # "test" here means the validation folds
        """,
    lesson="""
        That is less than half of the baseline's error. The two errors are almost equal, so seven
        coefficients are too few to overfit so many rows. Could a more flexible model do better?
        """,
)
def linear(mine: Variables, right: Variables) -> str:
    given = (mine.linear_train, mine.linear_valid)
    _check_errors(given, LinearRegression(), mine, "Your pair of errors")
    return f"Training RMSE {mine.linear_train:.1f}, validation RMSE {mine.linear_valid:.1f}."


STEPS.add_choice(
    "Predict what a tree does",
    hint="""
        What does such a tree predict for a house that it was trained on? And for a new house,
        which ends in the same group as one similar house?
        """,
    solution='tree_guess = "b"  # it memorizes its rows, but similar houses do have similar prices',
    lesson="A model can overfit badly and still know something. The next step measures how much.",
    replies={
        "a": "A validation house has no group of its own. It gets another house's price, with "
        "all of that sale's luck.",
        "c": "That would be so if the features were noise. But the tree gives a new house the "
        "price of a *similar* house.",
        "d": "With no limit, nearly every training house gets its own group, and so its own price.",
    },
)


@STEPS.add(
    "Write a function for both errors",
    answers=["errors"],
    hint="""
        Put the lines of step 3 inside the function, with `model` in place of the linear model.
        `return a, b` returns two values.
        """,
    solution="""
        def errors(model):
            # cross_validate fits a fresh copy of the model in each fold.
            result = cross_validate(model, X, y, cv=folds, scoring=RMSE, return_train_score=True)
            return -result["train_score"].mean(), -result["test_score"].mean()


        print(np.round(errors(DecisionTreeRegressor(random_state=0)), 1))
        """,
    lesson="""
        The tree's training error is almost zero. (A few houses share all six features but not a
        price.) Its validation error is worse than that of least squares: it **overfits**.
        """,
)
def both_errors(mine: Variables, right: Variables) -> None:
    small = DecisionTreeRegressor(max_depth=2, random_state=0)
    try:
        given = mine.errors(small)
    except KeyError as missing:
        checks.require(
            missing.args != ("train_score",),
            "There are no training scores unless you pass `return_train_score=True`.",
        )
        raise
    checks.require(
        not checks.matches(given, mine.errors(LinearRegression())),
        "`errors` gives the same answer for every model. Use its argument, `model`.",
    )
    _check_errors(given, small, mine, "`errors(model)`")


@STEPS.add(
    "Try many depths",
    answers=["train_curve", "valid_curve"],
    hint="""
        `param_name` is the name of the tree's setting, in quotes. `.mean(axis=1)` averages along
        each row of an array, and so leaves one number for each row.
        """,
    solution="""
        tree = DecisionTreeRegressor(random_state=0)
        train_scores, valid_scores = validation_curve(
            tree, X, y, param_name="max_depth", param_range=depths, cv=folds, scoring=RMSE
        )
        train_curve = -train_scores.mean(axis=1)  # average over the folds, for each depth
        valid_curve = -valid_scores.mean(axis=1)
        """,
    lesson="""
        `validation_curve` is a loop over your `errors` function. A setting such as the depth,
        which we choose and the fit does not, is called a **hyperparameter**.
        """,
)
def curves(mine: Variables, right: Variables) -> None:
    otherwise = 'Vary `"max_depth"` over `depths`, with `cv=folds`, and keep `random_state=0`.'
    scores.curves(mine, right, "depth", otherwise)


@STEPS.add(
    "Plot the validation curve",
    answers=["curve_ax"],
    hint="""
        Call `curve_ax.plot` once for each curve, with the depths first. Then label the axes with
        `curve_ax.set`, and show the curves' labels with `curve_ax.legend`.
        """,
    solution="""
        _, curve_ax = plt.subplots()
        curve_ax.plot(depths, train_curve, "s-", label="training")
        curve_ax.plot(depths, valid_curve, "o-", label="validation")
        curve_ax.axhline(linear_valid, color="grey", linestyle=":", label="least squares")
        curve_ax.set(xlabel="Depth of the tree", ylabel="RMSE (thousand dollars)")
        curve_ax.legend()
        plt.show()
        """,
    lesson="""
        On the left both errors are high: **underfitting**. On the right they move apart:
        **overfitting**. Depth does here what the number of columns did in the lecture.
        """,
)
def plot(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.curve_ax, "`curve_ax`")
    for name in ("train_curve", "valid_curve"):
        missing = f"The plot does not show `{name}` against `depths`."
        figures.require_shown(ax, (mine.depths, getattr(mine, name)), missing)
    figures.named_rightly(ax, {"train": mine.train_curve, "valid": mine.valid_curve})


@STEPS.add(
    "Choose the depth",
    answers=["best_depth"],
    hint="""
        Which curve estimates the error on new houses? `.argmin()` gives the *position* of an
        array's smallest value. Look that position up in `depths`.
        """,
    solution="best_depth = depths[np.argmin(valid_curve)]  # only validation error chooses",
    lesson="""
        The best tree overfits a little, and that is fine. But it is no real improvement on least
        squares. More flexible does not mean better, and only validation could tell us so.
        """,
)
def depth(mine: Variables, right: Variables) -> str:
    training, validation = np.asarray(mine.train_curve), np.asarray(mine.valid_curve)
    mistakes = {
        "That depth has the lowest *training* error, which always favours the deepest tree.": (
            mine.depths[training.argmin()]
        ),
        "That depth has the smallest gap, but both of its errors are high.": (
            mine.depths[np.abs(validation - training).argmin()]
        ),
        "That is a position in `depths`. Which depth is at that position?": validation.argmin(),
        "That is the lowest RMSE itself. Which depth has it?": validation.min(),
    }
    best = mine.depths[validation.argmin()]
    checks.equal(mine.best_depth, best, "`best_depth`", mistakes=mistakes)
    return f"Its validation RMSE is {validation.min():.1f}, against {mine.linear_valid:.1f}."


@STEPS.add(
    "Find better features",
    answers=["my_X"],
    hint="""
        Two ideas. The six features say nothing about the basement, `"Total.Bsmt.SF"`. And an
        extra square foot may be worth more in a house of high quality: multiply two columns.
        """,
    solution="""
        my_X = X.assign(
            basement=houses["Total.Bsmt.SF"].fillna(0),  # one house has no value
            good_area=X["area"] * X["Overall.Qual"],  # space is worth more in a good house
        )
        """,
    lesson="""
        Better features did what no depth of tree could. You tried several tables on the same
        folds, so the winner's score is slightly too good. Lecture 8 deals with that.
        """,
)
def features(mine: Variables, right: Variables) -> str:
    table = pd.DataFrame(mine.my_X)
    checks.require(len(table) == len(mine.y), "`my_X` needs one row for each house.")
    checks.require(
        all(map(pd.api.types.is_numeric_dtype, table.dtypes)),
        "Least squares needs numbers. `pd.get_dummies` turns a column of text into 0s and 1s.",
    )
    checks.require(
        table.notna().all(axis=None), "Some values are missing. Replace them, with `.fillna(0)`."
    )
    # Unscaled, one huge column makes scikit-learn 1.9 ignore the small ones.
    least_squares = make_pipeline(StandardScaler(), LinearRegression())
    error = _errors(least_squares, table.to_numpy(float), mine.y, mine.folds)[1]
    ranks = table.astype(float).rank().loc[:, table.nunique() > 1].to_numpy()
    likeness = [
        abs(np.corrcoef(column, leak)[0, 1])
        for leak in (mine.y.rank(), (mine.y / mine.X["area"]).rank())
        for column in ranks.T
    ]
    checks.require(
        error > LEAK_RMSE and max(likeness, default=0) < 0.99,
        f"An RMSE of {error:.1f} is too good. Is a column made from the price? We would not know "
        "it for a house that is still for sale.",
    )
    checks.require(error < 30, f"The validation RMSE is {error:.2f}. Get it below 30.")
    return f"The validation RMSE is now {error:.2f}."


STEPS.add_choice(
    "Deliver a model",
    hint="What were the five fitted models for? And which rows may the final model learn from?",
    solution='deliver = "c"  # the folds only measured the method; now use every row',
    lesson="""
        Cross-validation chooses and scores a *method*. The model that you deliver is one more fit,
        to all the rows. The cross-validated score is your estimate of its error.
        """,
    replies={
        "a": "That fold probably had the easiest houses. Its model is no better, and it saw only "
        "four fifths of the rows.",
        "b": "The model is right, but its training error is too optimistic. We cross-validated "
        "to get a better estimate.",
    },
)
