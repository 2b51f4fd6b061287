"""The conclusions of Lecture 5."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from course_utils import sweep_alpha

LECTURE = "05_tuning_alpha"
LOADS_DATA = True


def test_the_scores_are_the_known_ones(as_published):
    table = as_published.scoreboard
    assert table.loc["OLS"].tolist() == pytest.approx([0, 0.6481278808, 0.4215096960])
    assert table.loc["Ridge"].tolist() == pytest.approx([12.0202020202, 0.6344576594, 0.4425864321])
    assert table.loc["Lasso"].tolist() == pytest.approx([0.1353567677, 0.63671, 0.44531], abs=1e-4)
    assert np.median(as_published.ols_train) == pytest.approx(0.6380743981)
    assert np.median(as_published.ols_valid) == pytest.approx(0.6180569218)
    assert round(as_published.pooled, 2) == 0.55
    assert round(as_published.alpha_max, 2) == 3.36
    assert round(np.mean(as_published.one_column), 3) == 0.756
    assert as_published.reshuffled["OLS"].agg(["min", "max"]).round(2).tolist() == [0.19, 0.55]


def test_the_coefficients_are_the_known_ones(as_published):
    known = {
        "price": (-0.351614, -0.277680),
        "minHeightFront": (1.923563, 1.722177),
        "rivetHeightFront": (1.402808, 1.145859),
        "maxWidthFront": (-0.360150, -0.054689),
        "minWidthFront": (1.379461, 1.043168),
        "maxHeightBack": (1.665685, 1.153286),
        "minHeightBack": (0.175957, 0.496883),
        "maxWidthBack": (-0.360566, -0.367243),
        "minWidthBack": (-1.215077, -0.751640),
    }
    table = as_published.coefficients
    for feature, values in known.items():
        assert tuple(table.loc[feature, ["OLS", "Ridge"]]) == pytest.approx(values, abs=1e-6)
    assert list(table.index[table["Lasso"] == 0]) == ["maxWidthFront"]


def test_price_dwarfs_the_other_features(lecture, source):
    assert lecture.pockets.attrs["source"] == source
    spread = lecture.X.std()
    assert spread["price"] > 5 * spread.drop("price").max()


def test_bad_folds_drag_the_mean_below_the_median_and_the_pooled_score(lecture):
    assert np.mean(lecture.ols_valid) < min(np.median(lecture.ols_valid), lecture.pooled) - 0.03
    assert np.std(lecture.ols_valid) > 5 * np.std(lecture.ols_train)


def test_the_sweep_equals_the_loop_and_both_end_at_the_edge(lecture):
    assert lecture.narrow.test_scores.mean(axis=1) == pytest.approx(lecture.means, abs=1e-8)
    assert lecture.narrow.best_alpha == max(lecture.grid)


def test_wider_grids_trap_both_peaks_and_zooming_gains_nothing(lecture):
    for wide, zoomed in [(lecture.wide, lecture.ridge), (lecture.lasso_wide, lecture.lasso)]:
        table = wide.to_frame()
        assert not wide.at_edge
        assert not zoomed.at_edge
        assert (np.diff(table["train_mean"]) < 0).all()
        assert table["test_mean"].iloc[-1] < 0
        assert zoomed.to_frame()["test_mean"].max() == pytest.approx(
            table["test_mean"].max(), abs=0.002
        )
    assert lecture.ridge.best_alpha > lecture.alpha_max


def test_the_smallest_gap_would_choose_too_large_an_alpha(lecture):
    table = lecture.wide.to_frame()
    assert (table["train_mean"] - table["test_mean"]).idxmin() > lecture.wide.best_alpha


def test_even_a_flat_model_shows_much_of_the_gap(lecture):
    table = lecture.wide.to_frame()
    gap = table["train_mean"] - table["test_mean"]
    assert gap.iloc[-1] > gap.iloc[0] / 2
    assert gap.min() > 0.05


def test_both_penalties_fit_a_little_worse_and_validate_a_little_better(lecture):
    change = lecture.scoreboard.drop("OLS") - lecture.scoreboard.loc["OLS"]
    assert change["training R²"].between(-0.05, 0, inclusive="neither").all()
    assert change["validation R²"].between(0, 0.05, inclusive="neither").all()


def test_shrinkage_is_mild_and_the_lasso_drops_a_feature(lecture):
    size = lecture.coefficients.abs().sum()
    assert (size[["Ridge", "Lasso"]] / size["OLS"]).between(0.6, 1).all()
    assert (lecture.coefficients["Lasso"] == 0).any()
    assert (lecture.coefficients["Ridge"].abs() > lecture.coefficients["OLS"].abs()).any()


def test_the_least_depth_is_the_last_survivor(lecture):
    last = Lasso(0.95 * lecture.alpha_max).fit(lecture.Z, lecture.y).coef_
    assert list(lecture.X.columns[last != 0]) == ["minHeightFront"]


def test_a_width_correlates_positively_but_has_a_negative_coefficient(lecture):
    flipped = lecture.flipped.index[lecture.flipped]
    assert any("Width" in name and lecture.coefficients["OLS"][name] < 0 for name in flipped)


def test_every_length_correlates_positively_and_only_widths_turn_negative(as_published):
    assert (as_published.correlations.drop("price") > 0).all()
    ols = as_published.coefficients["OLS"].drop("price")
    assert list(ols.index[ols < 0]) == ["maxWidthFront", "maxWidthBack", "minWidthBack"]


def test_the_test_rows_have_no_say_in_the_final_model(lecture):
    assert lecture.X_train.index.intersection(lecture.X_test.index).empty
    search = lecture.search
    assert search.best_estimator_[0].mean_ == pytest.approx(lecture.X_train.mean().to_numpy())
    assert 0 < search.best_index_ < len(search.cv_results_["params"]) - 1


def test_the_tuned_ridge_beats_the_mean_on_test_rows_in_most_splits(lecture):
    assert lecture.search.score(lecture.X_test, lecture.y_test) > lecture.baseline.score(
        lecture.X_test, lecture.y_test
    )
    wins = []
    for seed in range(20):
        X, X_test, y, y_test = lecture.train_test_split(lecture.X, lecture.y, random_state=seed)
        alpha = sweep_alpha(lecture.pipeline, X, y, np.logspace(-1, 3, 13)).best_alpha
        ridge = clone(lecture.pipeline).set_params(ridge__alpha=alpha).fit(X, y)
        wins.append(ridge.score(X_test, y_test) > DummyRegressor().fit(X, y).score(X_test, y_test))
    assert np.mean(wins) >= 0.9


def test_each_helper_equals_its_scikit_learn_equivalent(lecture):
    assert lecture.plain["train_score"] == pytest.approx(lecture.ols_train)
    assert lecture.plain["test_score"] == pytest.approx(lecture.ols_valid)
    assert lecture.train_scores == pytest.approx(lecture.narrow.train_scores)
    assert lecture.valid_scores == pytest.approx(lecture.narrow.test_scores)


def test_ridge_usually_wins_by_far_less_than_the_seed_moves_the_score(lecture):
    assert (lecture.gain > 0).mean() > 0.7
    assert 0 < 5 * lecture.gain.mean() < np.ptp(lecture.reshuffled["OLS"])


def test_the_seed_moves_the_best_alpha_and_moves_the_curve_more_than_its_hill(lecture):
    curves = lecture.curves
    assert curves.idxmax().max() > 2 * curves.idxmax().min()
    assert np.ptp(curves.max()) > 2 * (curves.max() - curves.iloc[0]).max()


def test_pooled_scores_move_far_less_with_the_seed(lecture):
    def pooled(seed):
        options = {"scoring": "rmse", "random_state": seed}
        errors = sweep_alpha(Ridge(), lecture.X, lecture.y, [0], **options).test_scores
        return 1 - np.mean(errors**2) / np.var(lecture.y)

    assert np.std([pooled(seed) for seed in range(40)]) < lecture.reshuffled["OLS"].std() / 2


def test_one_column_beats_any_tuning_whatever_the_seed(lecture):
    def best_score(X, seed):
        options = {"scaler": lecture.scaler, "random_state": seed}
        sweep = sweep_alpha(Ridge(), X, lecture.y, lecture.wide.alphas, **options)
        return sweep.to_frame()["test_mean"]

    assert np.mean(lecture.one_column) > lecture.scoreboard["validation R²"].max() + 0.15
    for seed in range(20):
        assert best_score(lecture.womens, seed).iloc[0] > best_score(lecture.X, seed).max()


def test_the_measurements_mostly_guess_whom_the_jeans_are_for(lecture):
    within = lecture.y - lecture.y.groupby(lecture.pockets["menWomen"]).transform("mean")
    assert LinearRegression().fit(lecture.X, within).score(lecture.X, within) < 0.35
    assert lecture.try_it.top_feature == "menWomen"
    together = lecture.try_it.tuned.to_frame()["test_mean"].max()
    assert together < np.mean(lecture.one_column) + 0.06
