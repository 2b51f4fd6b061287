"""Lab 12: a whole analysis of hotel prices, tested on the next summer."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.metrics import root_mean_squared_error

from course_utils import checks
from course_utils.labs import figures, scores
from course_utils.labs.steps import Steps, Variables

STEPS = Steps()
SLIPS = {
    "estimator instance": "A step is a class, and not an object. Add its brackets: `()`.",
    "2-dimensional": 'A transformer needs a *list* of columns, even for one: `["day"]`.',
    "could not convert string": "This model cannot read text. Put `prepare` before it in a "
    "pipeline, or name the text columns in boosting's `categorical_features`.",
    "dense data is required": "This model cannot use the sparse table that the encoder makes. "
    "Give `OneHotEncoder` the option `sparse_output=False`, and run its cell again.",
}


@STEPS.add(
    "Find the columns that come too late",
    answers=["too_late"],
    hint="Imagine that the guest has just pressed “Book”. Which values can still change?",
    solution="""
        # Both are recorded after the booking. The other three are known when it is made.
        too_late = ["booking_changes", "assigned_room_type"]
        """,
    lesson="No score can find this kind of leakage. You must ask when each value is recorded.",
)
def late_columns(mine: Variables, right: Variables) -> None:
    chosen = {mine.too_late} if isinstance(mine.too_late, str) else set(mine.too_late)
    known = {"babies", "is_repeated_guest", "previous_cancellations"}
    checks.require(chosen <= known | set(right.too_late), "Use names from the table, in quotes.")
    checks.require(
        not chosen & known,
        "One of these is known in time: the hotel has the booking and the guest's history.",
    )
    checks.require(
        chosen == set(right.too_late), "You still keep a column that is filled in after booking."
    )


@STEPS.add(
    "Set the future aside",
    answers=["past", "future", "X", "y"],
    hint="Comparing the `arrival_date` column with a date gives True or False for each row.",
    solution="""
        is_future = bookings["arrival_date"] >= "2017-07-01"
        past = bookings[~is_future]  # one condition and its opposite: no row is lost or shared
        future = bookings[is_future]

        X = past[features].sample(3000, random_state=0)
        y = past.loc[X.index, "price"]
        """,
    lesson="The past covers one year, so it has every season. We leave `future` until step 10.",
)
def split(mine: Variables, right: Variables) -> str:
    past, future = set(mine.past.index), set(mine.future.index)
    checks.require(not past & future, "Some bookings are in both tables.")
    checks.require(
        mine.past["arrival_date"].max() < mine.future["arrival_date"].min(),
        "Every booking in `past` should arrive before every booking in `future`.",
    )
    checks.require(
        mine.future["arrival_date"].min() != pd.Timestamp("2017-01-07"),
        'pandas read your date as 7 January. Write the year first, then the month: `"2017-07-01"`.',
    )
    checks.require(
        (past, future) == (set(right.past.index), set(right.future.index)),
        "Check the boundary: 1 July 2017 is the first day of `future`, and no row is left out.",
    )
    checks.require(
        set(mine.X.index) <= past and mine.y.index.equals(mine.X.index),
        "Keep the last two lines of the cell, which take `X` and `y` from `past`.",
    )
    return f"{len(past):,} past bookings, and {len(future):,} for the test."


@STEPS.add(
    "Score a baseline",
    answers=["cv_rmse"],
    hint="`cross_val_score` returns one score for each fold, and each is minus the RMSE.",
    solution="""
        def cv_rmse(model):
            scores = cross_val_score(model, X, y, cv=folds, scoring=RMSE)
            return -scores.mean()  # scores are "higher is better", so the RMSE comes negated
        """,
    lesson="A model is useful only as far as it gets below this number.",
)
def baseline(mine: Variables, right: Variables) -> str:
    slips = {"Score the `model` that is passed in.": {"estimator": DummyRegressor()}}
    for model in (DummyRegressor(strategy="constant", constant=0), DummyRegressor()):
        call = {"estimator": model, "X": mine.X, "y": mine.y, "cv": mine.folds}
        call["scoring"] = mine.RMSE
        error = scores.mean_error(mine.cv_rmse(model), "Your result", call, slips)
    return f"Guessing the mean price has an RMSE of €{error:.0f}."


@STEPS.add(
    "Look before you model",
    answers=["season_ax"],
    hint="Give `season_ax.scatter` the days, and the prices `y`. Then use `season_ax.set`.",
    solution="""
        fig, season_ax = plt.subplots()
        season_ax.scatter(X["day"], y, s=5, alpha=0.3)  # working rows only, never the test rows
        season_ax.set(xlabel="Day of arrival (1 = 1 January)", ylabel="Price (€ a night)")
        plt.show()
        """,
    lesson="Prices rise to a peak in August, and jump at Easter and New Year. No straight line "
    "does that. Notice also that the prices are most spread out in summer.",
)
def season(mine: Variables, right: Variables) -> None:
    ax = figures.labelled(mine.season_ax, "`season_ax`")
    missing = 'Draw `X["day"]` across, and `y` up.'
    everyone = "That is every booking. Use `X` and `y`, so that the test rows stay unseen."
    mistakes = {everyone: (mine.bookings["day"], mine.bookings["price"])}
    figures.require_shown(ax, (mine.X["day"], mine.y), missing, mistakes)


@contextmanager
def _naming_slips() -> Iterator[None]:
    """Say what to change in the model, where scikit-learn's error speaks of arrays."""
    try:
        yield
    except (TypeError, ValueError) as error:
        for words, advice in SLIPS.items():
            checks.require(words not in str(error), advice)
        raise


def _features(prepare: Any, X: pd.DataFrame) -> np.ndarray:
    Z = prepare.transform(X)
    return Z.toarray() if sparse.issparse(Z) else np.asarray(Z, dtype=float)


@STEPS.add(
    "Prepare every column",
    answers=["prepare"],
    hint="Each entry is a name, a transformer and a list of columns. Read about the encoder's "
    "`handle_unknown` option with `OneHotEncoder?`.",
    solution="""
        prepare = ColumnTransformer(
            [
                ("numbers", StandardScaler(), numbers),
                ("season", StandardScaler(), ["day"]),
                # A category that training never saw becomes all zeros, and not an error.
                ("categories", OneHotEncoder(handle_unknown="ignore"), categories),
            ]
        )
        """,
    lesson="Ridge now beats the baseline, but it still treats the season as a straight line.",
)
def preparation(mine: Variables, right: Variables) -> str:
    X = mine.X
    with _naming_slips():
        prepare = clone(mine.prepare).fit(X)
    try:
        prepare.transform(X.head().assign(country="never seen", agent="never seen"))
    except ValueError:
        raise checks.Mistake(
            "A new country stops it with an error. Tell the encoder how to `handle_unknown` values."
        ) from None
    Z = _features(prepare, X)
    for name in [*mine.numbers, "day"]:
        standard = ((X[name] - X[name].mean()) / X[name].std(ddof=0)).to_numpy()
        found = np.isclose(Z, standard[:, None], atol=0.01).all(axis=0).any()
        checks.require(found, f"`{name}` does not come out standardized.")
    zero_or_one = Z[:, np.isin(Z, [0, 1]).all(axis=0)]
    for name in mine.categories:
        commonest = X[name].isin(X[name].mode()[:1]).to_numpy()
        found = (zero_or_one == commonest[:, None]).all(axis=0).any()
        # With `drop=`, the commonest category may be the one without a column.
        second = X[name].isin(X[name].value_counts().index[1:2]).to_numpy()
        found |= (zero_or_one == second[:, None]).all(axis=0).any()
        checks.require(found, f"`{name}` does not come out as a 0/1 column for each category.")
    return f"{X.shape[1]} columns became {Z.shape[1]} features."


def _cv_rmse(mine: Variables, model: Any) -> float:
    """A failed fit or prediction shows its own error, and not NaN."""
    with _naming_slips():
        return scores.cv_score(model, mine.X, mine.y, mine, "neg_root_mean_squared_error")


@STEPS.add(
    "Fit a curve to the season",
    answers=["curved_model"],
    hint="Copy your `ColumnTransformer`, and change one entry. Then join it to `Ridge()` with "
    "`make_pipeline`. The number of knots is `n_knots`.",
    solution="""
        curved_model = make_pipeline(
            ColumnTransformer(
                [
                    ("numbers", StandardScaler(), numbers),
                    ("season", SplineTransformer(n_knots=12), ["day"]),  # the only change
                    ("categories", OneHotEncoder(handle_unknown="ignore"), categories),
                ]
            ),
            Ridge(),
        )
        """,
    lesson="One better feature removed about half of the error. It came from looking at a plot.",
)
def curved(mine: Variables, right: Variables) -> str:
    model = mine.curved_model
    checks.require(hasattr(model, "predict"), "This cannot predict: end a pipeline with `Ridge()`.")
    settings = model.get_params()
    knots = [value for name, value in settings.items() if name.endswith("n_knots")]
    checks.require(knots == [12], "Use one `SplineTransformer`, with `n_knots=12`.")
    checks.require(any(name.endswith("__alpha") for name in settings), "End with `Ridge()`.")
    error = _cv_rmse(mine, model)
    checks.require(
        error < 1.1 * _cv_rmse(mine, right.curved_model),
        "The error is too high. Does the spline get `day`, and are the other columns still there?",
    )
    names = " and ".join(f"`{name}`" for name in settings if name.endswith(("n_knots", "__alpha")))
    return f"The validation RMSE is €{error:.1f}. Its hyperparameters are called {names}."


@STEPS.add(
    "Search for the knots and the penalty",
    answers=["search"],
    hint="The grid is a dict from each parameter's name to a list of values. `GridSearchCV` takes "
    "the model, the grid, `cv` and `scoring`, and does nothing until you call `fit`.",
    solution="""
        # You can simply type the two names that step 6 showed, such as "ridge__alpha".
        # These two lines find them, whatever you called the parts of your pipeline.
        knots_name = next(name for name in curved_model.get_params() if name.endswith("n_knots"))
        alpha_name = next(name for name in curved_model.get_params() if name.endswith("__alpha"))
        grid = {knots_name: [4, 50, 200], alpha_name: [0.01, 1, 100]}
        search = GridSearchCV(curved_model, grid, cv=folds, scoring=RMSE).fit(X, y)

        results = search.cv_results_
        for setting, score in zip(results["params"], results["mean_test_score"]):
            print(list(setting.values()), round(-score, 1))
        """,
    lesson="Four knots underfit, and 200 are no better than 50. The best α can change with the "
    "number of knots, so we search the two together, and not one after the other.",
)
def grid_search(mine: Variables, right: Variables) -> str:
    search = mine.search
    checks.require(hasattr(search, "cv_results_"), "The search has not run: call its `fit`.")
    tried = pd.DataFrame(search.cv_results_["params"])
    wanted: dict[str, set[float]] = {"n_knots": {4, 50, 200}, "alpha": {0.01, 1, 100}}
    for ending, values in wanted.items():
        checks.require(
            values <= set(tried.filter(like=ending).to_numpy().flat),
            f"The grid should try these values of `{ending}`: {sorted(values)}.",
        )
    checks.require(search.best_score_ < 0, "These scores are R², the default. Pass `scoring=RMSE`.")
    checks.require(
        checks.matches(-search.best_score_, _cv_rmse(mine, search.best_estimator_), rtol=1e-4),
        "Use `cv=folds` and `scoring=RMSE` on `X` and `y`, so that all our scores compare.",
    )
    return f"The best validation RMSE is €{-search.best_score_:.1f}."


STEPS.add_choice(
    "Explain the penalty's gain",
    hint="Each fold trains on 2,000 rows. How many features did step 5 report? Compare that with "
    "the houses.",
    solution="""
        # About 2,000 rows for about 200 features. The houses had 400 rows for about 300.
        why_little_gain = "b"
        """,
    lesson="A penalty removes variance. Here most of the error is bias and noise, so a lower error "
    "needs better features or a more flexible model.",
    replies={
        "a": "It acts on every coefficient: see how much α = 100 changed the scores.",
        "c": "A penalty works on any target. The units of the price do not change its gain.",
    },
)


@STEPS.add(
    "Beat your best ridge",
    answers=["challenger"],
    hint="Trees can combine columns. `HistGradientBoostingRegressor` needs no preparation if you "
    "name the text columns in `categorical_features`. Use early stopping.",
    solution="""
        # One of many answers. Each tree can ask about the day and then about the room,
        # so the effect of one column can depend on another: an interaction.
        challenger = HistGradientBoostingRegressor(
            categorical_features=categories, max_iter=500, early_stopping=True, random_state=0
        )
        """,
    lesson="On the houses, boosting did not beat ridge. Here columns interact, and a model that "
    "allows this wins. Only a comparison can tell you which kind of table you have.",
)
def beat_ridge(mine: Variables, right: Variables) -> str:
    checks.require(hasattr(mine.challenger, "predict"), "`challenger` should be a model.")
    checks.require(hasattr(mine.search, "best_score_"), "Finish step 7 first.")
    error, best = _cv_rmse(mine, mine.challenger), -mine.search.best_score_
    checks.require(
        error <= 0.95 * best,
        f"It scores €{error:.1f}, and the goal is €{0.95 * best:.1f}. Can your model combine "
        "columns? If it adds trees, does it have enough of them?",
    )
    return f"€{error:.1f}, against ridge's €{best:.1f}."


@STEPS.add(
    "Test once",
    answers=["test_rmse", "mean_miss"],
    hint="`fit` on `X` and `y`, then `predict` on `future[features]`. Subtract the predictions "
    "from the `price` column of `future`.",
    solution="""
        predicted = challenger.fit(X, y).predict(future[features])  # fitted to the past only
        test_rmse = root_mean_squared_error(future["price"], predicted)
        mean_miss = (future["price"] - predicted).mean()  # above zero: we estimated too low
        """,
    lesson="The error is about twice what cross-validation said, for two reasons. The folds held "
    "all seasons, and summer is the hardest. And prices rose in a year, which no fold could show: "
    "this is distribution shift.",
)
def final_test(mine: Variables, right: Variables) -> str:
    error, miss = checks.number(mine.test_rmse, "`test_rmse`"), right.mean_miss
    ridge = mine.search.best_estimator_.predict(mine.future[mine.features])
    checks.require(
        not checks.matches(error, root_mean_squared_error(mine.future["price"], ridge)),
        "That is the error of the ridge search. Test the model that you chose, `challenger`.",
    )
    # A challenger with no `random_state` gives a slightly different fit each time.
    checks.require(error < 3 * right.test_rmse, "This is too large. Did you take the square root?")
    checks.require(
        error > 0.85 * right.test_rmse,
        "This is too small. Fit on `X` and `y` only, and take the RMSE on `future`.",
    )
    checks.equal(error, right.test_rmse, "`test_rmse`", rtol=0.15)
    checks.require(
        checks.number(mine.mean_miss, "`mean_miss`") * miss > 0,
        "The sign of `mean_miss` is wrong: take actual minus predicted.",
    )
    checks.require(
        abs(mine.mean_miss - miss) < 5, "`mean_miss` is a plain mean: keep the sign of each miss."
    )
    last_summer = mine.past.loc[mine.past["arrival_date"].dt.month.isin([7, 8]), "price"]
    simple = scores.guessing_rmse(mine.future["price"], last_summer)
    return (
        f"The test RMSE is €{error:.0f}, with a mean miss of €{mine.mean_miss:.0f}. "
        f"Guessing last summer's mean price has an RMSE of €{simple:.0f}."
    )


STEPS.add_choice(
    "Report to the manager",
    hint="Which score came from a split that copies the manager's question, and is still honest?",
    solution="""
        # Only the test trained on the past and predicted a later summer, and it chose nothing.
        report = "c"
        """,
    lesson="Give the mean miss too, and say that both numbers come from only one summer. An "
    "error belongs to a model *and* to the rows on which it will be used.",
    replies={
        "a": "Those folds predict days that the model has already seen, in all seasons. That is "
        "another job, however many times you repeat it.",
        "b": "A test set that guides tuning becomes a validation set, and its score is optimistic.",
    },
)
