"""The conclusions of Lecture 12."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap, gmean
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import OneHotEncoder

LECTURE = "12_a_whole_analysis"


def test_each_house_is_one_row_and_each_column_is_in_one_group(lecture):
    assert lecture.ames["PID"].is_unique
    assert not set(lecture.X.index) & set(lecture.X_test.index)
    assert sorted(lecture.numbers + lecture.curved + lecture.categories) == sorted(lecture.X)


def test_no_row_is_complete_and_a_missing_pool_quality_means_no_pool(lecture):
    assert lecture.X.dropna().empty
    assert (lecture.X["Pool.QC"].isna() == (lecture.X["Pool.Area"] == 0)).all()


def test_one_hot_by_hand_is_the_librarys(lecture):
    encoded = OneHotEncoder(sparse_output=False).fit_transform(lecture.fence.to_frame())
    assert encoded.shape[1] > 1
    assert (pd.DataFrame(lecture.by_hand).sort_index(axis=1) == encoded).all(axis=None)


def test_the_slope_rises_at_the_knot(lecture):
    assert lecture.change > 5 * abs(lecture.before)


def test_many_knots_ruin_least_squares_but_not_ridge(lecture):
    assert "least squares over 10, ridge 0.3" in lecture.draw_knots(20)[0]


def test_the_columns_gain_more_than_the_penalty_and_the_tuned_models_are_close(lecture):
    means = lecture.table.mean()
    tuned = means.iloc[3:]
    assert means["Mean price"] > means["Line on log area"] > 1.8 * means["Least squares"]
    assert tuned.max() < means["Least squares"] < 1.15 * tuned.min()
    assert tuned.max() < 1.08 * tuned.min()
    assert np.ptp(lecture.table[tuned.index], axis=0).min() > np.ptp(tuned)


def test_the_gain_is_large_on_few_rows_and_shrinks(lecture):
    assert lecture.sizes[0] > lecture.p > 0.8 * lecture.sizes[0]
    assert lecture.gain[0] > 0.3 and 0 < lecture.gain[-1] < 0.15
    assert (np.diff(lecture.gain) < 0).all()
    assert lecture.typical[0, 1] < 1.2 * lecture.typical[-1, 1]


def test_the_scores_reused_for_all_rows_are_those_of_compare(lecture):
    train, validation = next(lecture.folds.split(lecture.X))
    assert lecture.sizes[-1] == len(train)
    again = lecture.compare(len(train), train, validation)
    assert lecture.curves[-1][0] == pytest.approx(again, rel=1e-3)


def gain(lecture, n, seed):
    folds = KFold(5, shuffle=True, random_state=seed).split(lecture.X)
    least_squares, ridge = gmean([lecture.compare(n, *fold) for fold in folds])
    return 1 - ridge / least_squares


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_ridge_gains_fifteen_percent_on_few_rows_and_less_on_all_whatever_the_seed(lecture, seed):
    few, every = gain(lecture, 400, seed), gain(lecture, 1875, seed)
    assert few > 0.15
    assert few > 1.5 * abs(every)


def test_alpha_is_inside_the_grid_and_matters_more_than_the_knots(lecture):
    assert (lecture.grid_rmse.argmin(axis=1) == 1).all()
    assert np.ptp(lecture.grid_rmse[:, 1]) < 0.5 * np.ptp(lecture.grid_rmse, axis=1).min()


def test_boosting_by_hand_is_the_librarys_and_overfits_whichever_houses_it_sees(lecture):
    year, y, few = lecture.year, lecture.y.to_numpy(), lecture.few
    model = GradientBoostingRegressor(n_estimators=400, max_depth=2, random_state=0)
    fitted = model.fit(year[few], y[few]).predict(year[few])
    assert fitted == pytest.approx(lecture.guesses[-1][few], abs=1e-6)
    for start in range(0, 360, 60):
        model.fit(year[start : start + 60], y[start : start + 60])
        stages = np.array(list(model.staged_predict(year[360:])))
        curve = np.sqrt(np.mean((stages - y[360:]) ** 2, axis=1))
        assert 1.03 * curve.min() < min(curve[0], curve[-1])


def test_boosting_stopped_early(lecture):
    assert lecture.stopped < lecture.trees.max_iter


@pytest.mark.slow
def test_thirty_draws_do_a_little_better_than_three_and_do_not_beat_ridge(lecture):
    longer = clone(lecture.search).set_params(n_iter=30, refit=False).fit(lecture.X, lecture.y)
    ridge, thirty, three = (-s.best_score_ for s in (lecture.ridge_search, longer, lecture.search))
    assert ridge < thirty <= three < 1.03 * thirty


def test_the_interval_is_scipys_and_a_few_houses_make_it_wide(lecture):
    squared = bootstrap([lecture.errors**2], np.mean, method="percentile", random_state=1)
    expected = np.sqrt(squared.confidence_interval)
    assert [lecture.low, lecture.high] == pytest.approx(expected, abs=0.005)
    assert lecture.low < -lecture.ridge_search.best_score_ < lecture.high < lecture.baseline
    assert lecture.share > 0.25


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_ridge_beats_the_line_and_boosting_is_no_clear_gain_whatever_the_split(lecture, seed):
    X, X_test, y, y_test = train_test_split(
        lecture.X_all, lecture.y_all, test_size=0.2, random_state=seed
    )
    ridge, boosting = (
        rmse(y_test, clone(search.best_estimator_).fit(X, y).predict(X_test))
        for search in (lecture.ridge_search, lecture.search)
    )
    assert ridge < 0.6 * lecture.baseline
    assert ridge < 1.1 * boosting


def test_merging_rare_categories_helps_least_squares_more(lecture):
    least_squares, ridge = lecture.typical[0] - lecture.try_it.after
    assert least_squares > 5 * abs(ridge)
