"""`sweep_alpha` beside scikit-learn's searches, in the tables of docs/performance.md."""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.datasets import load_breast_cancer, load_digits, load_wine, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import (
    ElasticNet,
    Lasso,
    LassoCV,
    LogisticRegression,
    LogisticRegressionCV,
    Ridge,
    RidgeCV,
)
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, scale
from threadpoolctl import threadpool_limits

from benchmarks.timing import print_table, seconds
from course_utils import load_pockets, load_table, sweep_alpha

FOLDS = KFold(10, shuffle=True, random_state=146)
SHAPES = [(80, 9), (2000, 50), (20_000, 100), (48, 200), (100, 1000), (300, 3000), (400, 400)]
LABELLED_SHAPES = [  # Rows, columns, classes
    (2000, 50, 2),
    (20_000, 100, 2),
    (100, 1000, 2),
    (1500, 400, 2),
    (3000, 600, 2),
    (1000, 1000, 2),
    (5000, 40, 5),
    (2000, 30, 20),
]
RIDGE_GRID = np.logspace(-2, 4, 100)


def generated(n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    """Correlated, standardized features, of which at most ten matter."""
    rng = np.random.default_rng(n + p)
    X = StandardScaler().fit_transform(rng.normal(size=(n, p)) + 0.6 * rng.normal(size=(n, 1)))
    return X, X[:, :10] @ rng.normal(size=min(p, 10)) + rng.normal(size=n)


def quickest(work: Callable[[], object]) -> float:
    """Seconds for the best of as many calls, up to ten, as fit in a third of a second."""
    first = seconds(work)
    more = min(9, int(0.33 / first) - 1)
    return min(first, seconds(work, more)) if more > 0 else first


def at_its_best(search: Any, X: Any, y: Any) -> float:
    """Seconds on one thread or, if that is under three and they are faster, on all."""
    with threadpool_limits(1):
        one = quickest(partial(search.fit, X, y))
    return min(one, quickest(partial(search.fit, X, y))) if one < 3 else one


def sweeping(*arguments: Any, **options: Any) -> float:
    return quickest(partial(sweep_alpha, *arguments, **options))


def figure(value: float) -> str:
    """Two significant digits."""
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def duration(time: float) -> str:
    return f"{figure(time)} s" if time >= 1 else f"{figure(time * 1e3)} ms"


def ratio(theirs: float, ours: float, goal: int) -> str:
    """In bold if it misses the goal."""
    text = f"{figure(theirs / ours)}×"
    return text if theirs >= goal * ours else f"**{text}**"


def compared(theirs: float, ours: float, goal: int) -> list[str]:
    return [duration(theirs), duration(ours), ratio(theirs, ours, goal), f"{goal}×"]


def against_grid_search(
    step: Any, model: Any, X: Any, y: Any, alphas: Any, cv: Any, goal: int
) -> list[str]:
    pipeline = Pipeline([("prepare", step), ("model", model)])
    search = GridSearchCV(pipeline, {"model__alpha": alphas}, cv=cv, refit=False)
    times = at_its_best(search, X, y), sweeping(pipeline, X, y, alphas, cv)
    return [type(model).__name__, *compared(*times, goal)]


def small_tables() -> Iterator[list[object]]:
    X = load_pockets().select_dtypes("number")
    y, alphas = X.pop("maxHeightFront"), np.logspace(-3, 2, 100)
    for name, table, model in [
        ("Pockets", (X, y), Ridge()),
        ("Pockets", (X, y), ElasticNet()),
        ("90 × 11", generated(90, 11), Lasso()),
    ]:
        yield [name, *against_grid_search(StandardScaler(), model, *table, alphas, FOLDS, 100)]


def encoder() -> ColumnTransformer:
    """Impute and scale the numbers, and one-hot encode the rest."""
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )


def lending() -> tuple[np.ndarray, np.ndarray]:
    X = load_table("lending_club")
    y = X.pop("Class") == "bad"
    return encoder().set_params(sparse_threshold=0).fit_transform(X), y.to_numpy()


def ames() -> Iterator[list[object]]:
    every: pd.DataFrame = load_table("ames").drop(columns=["Order", "PID"])
    y = np.log(every.pop("price"))
    few = every[["area", "Lot.Area", "Year.Built", "Overall.Qual", "Neighborhood", "Bldg.Type"]]
    cv = KFold(5, shuffle=True, random_state=146)
    for X, model, alphas in [
        (every, Ridge(), np.logspace(-3, 3, 50)),
        (every, Lasso(), np.logspace(-4, 0, 50)),
        (few, Ridge(), np.logspace(-3, 3, 50)),
        (few, Lasso(), np.logspace(-4, 0, 50)),
    ]:
        name = f"Ames, {X.shape[1]} columns"
        yield [name, *against_grid_search(encoder(), model, X, y, alphas, cv, 25)]


def logistic(l1_ratio: float) -> Iterator[list[object]]:
    Cs, cv = np.logspace(-4, 4, 50), StratifiedKFold(5, shuffle=True, random_state=146)
    bundled = {"Breast cancer": load_breast_cancer, "Wine": load_wine, "Digits": load_digits}
    raw = {name: load(return_X_y=True) for name, load in bundled.items()} | {
        f"{n:,} × {p:,}": make_classification(n, p, n_informative=10, n_classes=k, random_state=0)
        for n, p, k in LABELLED_SHAPES[: 3 if l1_ratio else None]
    }
    tables = {name: (scale(X), y) for name, (X, y) in raw.items()}
    if not l1_ratio:
        tables["Lending, 9,857 × 119"] = lending()
    for name, (X, y) in tables.items():
        classes, times = len(np.unique(y)), []
        for scoring in ["neg_log_loss", "roc_auc"][: 2 if classes == 2 else 1]:
            # It starts each fit from the one before, so it gets the strongest penalty first.
            search = LogisticRegressionCV(
                alphas=1 / Cs, l1_ratios=[l1_ratio], cv=cv, scoring=scoring, refit=False
            )
            ours = sweeping(LogisticRegression(l1_ratio=l1_ratio), X, y, Cs, cv, scoring=scoring)
            times.append((at_its_best(search, X, y), ours))
        *by_log_loss, goal = compared(*times[0], 2)
        yield [name, classes, *by_log_loss, ratio(*times[1], 2) if classes == 2 else "", goal]


def ridge_on_the_same_folds() -> Iterator[list[object]]:
    for (n, p), scaler in [((60, 150), StandardScaler()), ((400, 400), None)]:
        X, y = generated(n, p)
        same, shortcut = (
            at_its_best(make_pipeline(scaler, RidgeCV(RIDGE_GRID, cv=cv)), X, y)
            for cv in (10, None)
        )
        ours = sweeping(Ridge(), X, y, RIDGE_GRID, KFold(10), scaler=scaler)
        name = f"{n} × {p}" + (", with a scaler" if scaler else "")
        yield [name, *compared(same, ours, 10), ratio(shortcut, ours, 0)]


def against_built_in_searches() -> Iterator[list[object]]:
    for n, p in SHAPES:
        X, y = generated(n, p)
        lasso_grid = np.abs(X.T @ (y - y.mean())).max() / n * np.logspace(-3, 0, 100)
        # RidgeCV is fastest by far with its leave-one-out shortcut, except on very tall tables.
        ridge_searches = [RidgeCV(RIDGE_GRID)] + [RidgeCV(RIDGE_GRID, gcv_mode="svd")] * (n > p)
        cells = []
        for model, alphas, searches in [
            (Lasso(), lasso_grid, [LassoCV(alphas=lasso_grid, cv=FOLDS)]),
            (Ridge(), RIDGE_GRID, ridge_searches),
        ]:
            theirs = min(at_its_best(search, X, y) for search in searches)
            ours = sweeping(model, X, y, alphas)
            cells.append(f"{duration(ours)}, {ratio(theirs, ours, 2)}")
        scaling = sweeping(Ridge(), X, y, RIDGE_GRID, scaler=StandardScaler())
        yield [f"{n:,} × {p:,}", *cells, ratio(theirs, scaling, 2), "2×"]


def memory() -> Iterator[list[object]]:
    X, y = generated(200_000, 100)
    for model in (Ridge(), Lasso()):
        sweep = partial(sweep_alpha, model, X, y, scaler=StandardScaler())
        tracemalloc.start()
        sweep()
        extra = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [type(model).__name__, duration(seconds(sweep)), f"{1 + extra / X.nbytes:.2f}"]


def main() -> None:
    # scikit-learn's searches stop early at the weakest penalties, which only flatters their time.
    warnings.simplefilter("ignore", ConvergenceWarning)
    print_table(
        "Against GridSearchCV",
        ["Table", "Model", "`GridSearchCV`", "Ours", "Ratio", "Goal"],
        chain(small_tables(), ames()),
    )
    for title, l1_ratio in [("Logistic regression", 0), ("With an L1 penalty", 1)]:
        print_table(
            title,
            ["Table", "Classes", "`LogisticRegressionCV`", "Ours", "Ratio", "By ROC AUC", "Goal"],
            logistic(l1_ratio),
        )
    print_table(
        "Wide and square ridge",
        ["n × p", "`RidgeCV(cv=10)`", "Ours", "Ratio", "Goal", "Ratio to plain `RidgeCV`"],
        ridge_on_the_same_folds(),
    )
    print_table(
        "Against the built-in searches",
        ["n × p", "`LassoCV`", "Plain `RidgeCV`", "The same, if we also scale each fold", "Goal"],
        against_built_in_searches(),
    )
    print_table("Memory", ["200,000 × 100", "Time", "Peak ÷ input, input included"], memory())


if __name__ == "__main__":
    main()
