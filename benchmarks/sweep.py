"""`sweep_alpha` beside scikit-learn's searches: 100 alphas and 10 folds."""

import tracemalloc
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, ElasticNetCV, Lasso, LassoCV, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.timing import print_table, seconds
from course_utils import load_pockets, sweep_alpha

FOLDS = KFold(10, shuffle=True, random_state=146)
SHAPES = [(80, 9), (2000, 50), (20_000, 100), (48, 200), (100, 1000), (300, 3000), (400, 400)]


def generated(n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    """Correlated, standardized features, of which at most ten matter."""
    rng = np.random.default_rng(n + p)
    X = StandardScaler().fit_transform(rng.normal(size=(n, p)) + 0.6 * rng.normal(size=(n, 1)))
    return X, X[:, :10] @ rng.normal(size=min(p, 10)) + rng.normal(size=n)


def at_its_best(search: BaseEstimator, X: np.ndarray, y: np.ndarray, repeats: int) -> float:
    """Seconds with the default number of threads or with one, whichever is faster."""
    default = seconds(partial(search.fit, X, y), repeats)
    with threadpool_limits(1):
        return min(default, seconds(partial(search.fit, X, y), repeats))


def against_grid_search() -> Iterator[list[object]]:
    X = load_pockets().select_dtypes("number")
    y, alphas = X.pop("maxHeightFront"), np.logspace(-3, 2, 100)
    for model in (Ridge(), Lasso(), ElasticNet()):
        pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
        search = GridSearchCV(pipeline, {"model__alpha": alphas}, cv=FOLDS, refit=False)
        theirs = seconds(partial(search.fit, X, y))
        ours = seconds(partial(sweep_alpha, model, X, y, alphas, scaler=StandardScaler()), 5)
        yield [type(model).__name__, theirs * 1e3, ours * 1e3, theirs / ours]


def against_built_in_searches() -> Iterator[list[object]]:
    for n, p in SHAPES:
        X, y = generated(n, p)
        lasso_grid = np.abs(X.T @ (y - y.mean())).max() / n * np.logspace(-3, 0, 100)
        ridge_grid = np.logspace(-2, 4, 100)
        # RidgeCV is fastest by far with its leave-one-out shortcut, except on very tall tables.
        ridge_searches = [RidgeCV(ridge_grid)] + [RidgeCV(ridge_grid, gcv_mode="svd")] * (n > p)
        for model, alphas, searches in [
            (Ridge(), ridge_grid, ridge_searches),
            (Lasso(), lasso_grid, [LassoCV(alphas=lasso_grid, cv=FOLDS)]),
            (ElasticNet(), 2 * lasso_grid, [ElasticNetCV(alphas=2 * lasso_grid, cv=FOLDS)]),
        ]:
            repeats = 2 if n * p > 150_000 and not isinstance(model, Ridge) else 9
            theirs = min(at_its_best(search, X, y, repeats) for search in searches)
            ours, scaling = (
                seconds(partial(sweep_alpha, model, X, y, alphas, scaler=scaler), repeats)
                for scaler in (None, StandardScaler())
            )
            name = type(model).__name__
            yield [f"{n} × {p}", name, theirs * 1e3, ours * 1e3, theirs / ours, theirs / scaling]


def memory() -> Iterator[list[object]]:
    X, y = generated(200_000, 100)
    for model in (Ridge(), Lasso()):
        sweep = partial(sweep_alpha, model, X, y, scaler=StandardScaler())
        tracemalloc.start()
        sweep()
        extra = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [type(model).__name__, seconds(sweep), 1 + extra / X.nbytes]


def main() -> None:
    # scikit-learn's searches stop early at the smallest alphas, which only flatters their time.
    warnings.simplefilter("ignore", ConvergenceWarning)
    header = ["Model", "GridSearchCV, ms", "sweep_alpha, ms", "Ratio"]
    print_table("Pockets, scaled in each fold", header, against_grid_search())
    header = [
        "n × p",
        "Model",
        "…CV, ms",
        "sweep_alpha, ms",
        "Ratio",
        "Ratio, also scaling each fold",
    ]
    print_table("RidgeCV, LassoCV and ElasticNetCV", header, against_built_in_searches())
    print_table(
        "200,000 × 100", ["Model", "Seconds", "Peak memory ÷ input, input included"], memory()
    )


if __name__ == "__main__":
    main()
