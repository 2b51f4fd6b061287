"""Controlled experiments behind the causes and comparisons in the labs."""

import numpy as np
import pytest
from lab_files import on_other_splits
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


def as_given(name, steps, text="random_state=0"):
    """The variables after these steps, on the students' own split."""
    return next(on_other_splits(name, text, steps, [text.rpartition("=")[2]]))


def test_a_flexible_model_of_the_six_features_reaches_the_goal_that_no_tree_does():
    v = as_given("02_cross_validation", {1, 5, 6})
    quadratic = make_pipeline(StandardScaler(), PolynomialFeatures(2), LinearRegression())
    assert v["errors"](quadratic)[1] < 30 < v["valid_curve"].min()


def test_the_steadiest_method_is_not_the_safest():
    v = as_given("03_ridge", {2, 6, 7, 8})
    assert np.std(v["prices"](DummyRegressor())) < np.std(v["opinions"]["Ridge"]) / 2
    assert v["test_rmse"]["mean"] > 2 * v["test_rmse"]["ridge"]


@pytest.mark.parametrize(("alphas", "is_shrinkage"), [((10, 5), True), ((1, 0.2), False)])
def test_lassos_of_one_size_differ_by_shrinkage_or_by_their_sensors(alphas, is_shrinkage):
    v = as_given("04_lasso", set())
    X, y, found = v["X_train"], v["y_train"], []
    for alpha in alphas:
        lasso = make_pipeline(StandardScaler(), Lasso(alpha, max_iter=100_000)).fit(X, y)
        kept = X.loc[:, lasso[-1].coef_ != 0]
        errors = [
            -cross_val_score(model, kept, y, cv=v["folds"], scoring=v["RMSE"]).mean()
            for model in (lasso, LinearRegression())
        ]
        found.append([kept.shape[1], *errors])
    sensors, gap, gap_without_shrinkage = np.subtract(*found)
    assert sensors == 0
    assert (gap_without_shrinkage < gap / 2) == is_shrinkage


def test_on_nonsense_an_honest_model_beats_the_mean_but_not_the_median():
    v = as_given("07_splits_that_lie", {2, 4, 6, 10})
    honest, mean, median = (
        -cross_val_score(model, v["X"], v["nonsense"], cv=v["shuffled"], scoring=v["MAE"]).mean()
        for model in (v["better_model"], DummyRegressor(), DummyRegressor(strategy="median"))
    )
    assert v["nonsense_error"] < 0.75 * median < median < honest < mean - 2


def test_the_weekend_takes_jefferson_parks_weight_in_least_squares_not_in_the_lasso():
    v = as_given("09_reading_coefficients", {1, 7}, "alpha=0.3")
    park = v["stations"].index("Jefferson_Park")
    before, after, lasso_before = (
        clone(v[model]).fit(v[table], v["y_train"])[-1].coef_[park]
        for model, table in [("ols", "X_train"), ("ols", "wider"), ("lasso", "X_train")]
    )
    assert 0 < after < before / 4
    assert abs(lasso_before) < before / 50
