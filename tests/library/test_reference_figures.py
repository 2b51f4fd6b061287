"""The numbers that the lectures are built around, straight from the library."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import do_Kfold, kfold, load_covid, load_pockets, rmse, sweep_alpha


@pytest.fixture(scope="module")
def pockets(published):
    X = load_pockets().select_dtypes("number")
    return X, X.pop("maxHeightFront")


def test_easy_problem():
    rng = np.random.default_rng(123)
    X = np.c_[rng.uniform(0, 10, 100), rng.normal(size=100)]
    y = 2.5 + X @ [1.5, -4.2] + rng.normal(size=100)
    errors = kfold(5, X, y, LinearRegression(), rng=rng).round(6)
    assert errors["test"].tolist() == [1.002842, 1.280119, 1.342009, 1.042074, 0.939767]
    assert errors["train"].tolist() == [1.102181, 1.030386, 1.017593, 1.093432, 1.114522]


@pytest.mark.parametrize(
    ("model", "alpha", "slope", "r2"),
    [
        (Ridge, 0, 2.937, 0.7),
        (Ridge, 2, 1.766, 0.431),
        (Ridge, 100, 0.086, -0.107),
        (Lasso, 100, 0, -0.14),
    ],
)
def test_ten_point_toy(model, alpha, slope, r2):
    rng = np.random.RandomState(147)
    noise, x = rng.normal(size=10), rng.normal(size=10)
    y = 1 + 2 * x + noise
    y[4] = 0.2
    train = np.delete(np.arange(10), [1, 7])
    assert model(alpha).fit(x[train, None], y[train]).coef_[0] == approx(slope, abs=5e-4)
    sweep = sweep_alpha(model(), x, y, [alpha], cv=[(train, [1, 7])])
    assert sweep.test_scores.item() == approx(r2, abs=5e-4)


def test_pockets_least_squares(pockets):
    scores = do_Kfold(LinearRegression(), *pockets, 10)
    assert np.mean(scores, axis=1) == approx([0.6481278808, 0.4215096960], abs=1e-10)
    assert np.median(scores, axis=1) == approx([0.6380743981, 0.6180569218], abs=1e-10)


@pytest.mark.parametrize(
    ("model", "ends", "best", "scores", "tolerance"),
    [
        (Ridge(), (10, 20), 12.0202020202, [0.6344576594, 0.4425864321], 1e-10),
        (Lasso(), (1e-5, 0.2), 0.1353567677, [0.63671, 0.44531], 1e-5),
    ],
)
def test_pockets_best_alpha(pockets, model, ends, best, scores, tolerance):
    sweep = sweep_alpha(model, *pockets, np.linspace(*ends, 100), scaler=StandardScaler())
    assert sweep.best_alpha == approx(best, abs=1e-10)
    assert sweep.to_frame().loc[sweep.best_alpha].iloc[:2].tolist() == approx(scores, abs=tolerance)


def test_pockets_coefficients(pockets):
    X, y = pockets
    Z = StandardScaler().fit_transform(X)
    ols = [
        -0.351614,
        1.923563,
        1.402808,
        -0.360150,
        1.379461,
        1.665685,
        0.175957,
        -0.360566,
        -1.215077,
    ]
    ridge = [
        -0.277680,
        1.722177,
        1.145859,
        -0.054689,
        1.043168,
        1.153286,
        0.496883,
        -0.367243,
        -0.751640,
    ]
    assert LinearRegression().fit(Z, y).coef_ == approx(ols, abs=1e-6)
    assert Ridge(12.0202020202).fit(Z, y).coef_ == approx(ridge, abs=1e-6)
    assert X.columns[Lasso(0.1353567677).fit(Z, y).coef_ == 0].tolist() == ["maxWidthFront"]
    assert [Lasso(a, tol=1e-12).fit(Z, y).coef_.any() for a in (3.35, 3.37)] == [True, False]


def test_pockets_seeds_pooling_and_one_better_feature(pockets):
    X, y = pockets
    by_seed = [
        sweep_alpha(Ridge(), X, y, [0], random_state=s).test_scores.mean() for s in range(40)
    ]
    assert [min(by_seed), max(by_seed)] == approx([0.19, 0.55], abs=0.005)
    folds = KFold(10, shuffle=True, random_state=146)
    pooled = cross_val_predict(LinearRegression(), X, y, cv=folds)
    assert 1 - np.mean((y - pooled) ** 2) / np.var(y) == approx(0.55, abs=0.005)
    is_men = load_pockets()["menWomen"] == "men"
    assert np.mean(do_Kfold(LinearRegression(), is_men, y, 10)[1]) == approx(0.756, abs=5e-4)


@pytest.mark.parametrize(
    ("cv", "ols", "lasso"),
    [
        (KFold(5, shuffle=True, random_state=146), 1058, 315),
        (KFold(5), 4999, 621),
        (TimeSeriesSplit(5), 5674, 785),
    ],
)
def test_oregon(published, cv, ols, lasso):
    X = load_covid()
    y = X.pop("OR")
    errors = [
        rmse(
            X.iloc[test],
            y.iloc[test],
            LinearRegression(tol=1e-14).fit(X.iloc[train], y.iloc[train]),
        )
        for train, test in cv.split(X)
    ]
    assert np.mean(errors) == approx(ols, abs=0.5)
    sweep = sweep_alpha(Lasso(), X, y, [30], cv, scaler=StandardScaler(), scoring="rmse")
    # The published figure is scikit-learn's at its default `tol`, which stops a little early.
    assert sweep.test_scores.mean() == approx(lasso, rel=0.006)
    stopping_early = make_pipeline(StandardScaler(), Lasso(max_iter=100_000, tol=1.0001e-4))
    sweep = sweep_alpha(stopping_early, X, y, [30], cv, scoring="rmse")
    assert sweep.test_scores.mean() == approx(lasso, abs=0.5)
