"""The conclusions of Lecture 10."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

from course_utils import rmse, sweep_alpha

LECTURE = "10_bias_variance"
LOADS_DATA = True


@pytest.mark.parametrize("rule", ["last week", "last week × growth"])
def test_twelve_weeks_cannot_separate_ridge_from_a_baseline(as_published, rule):
    test = as_published.periods["test"]
    gain = test[rule] - test["ridge"]
    assert abs(gain.mean()) < 2 * gain.sem()


def test_flexibility_trades_bias_for_variance_and_the_parts_add_up(lecture):
    parts = lecture.parts
    assert parts["bias²"].is_monotonic_decreasing
    assert parts.sum(axis=1).idxmin() == "degree 3"
    assert parts.sum(axis=1).tolist() == pytest.approx(lecture.measured, rel=0.04)
    # In theory, least squares has a mean variance of σ² × coefficients / n.
    theory = lecture.sigma**2 * np.array([2, 4, 13]) / 20
    assert parts["variance"].tolist() == pytest.approx(theory, rel=0.1)


def test_the_best_penalty_accepts_some_bias(lecture):
    trade, ols = lecture.trade, lecture.parts.loc["degree 12"]
    assert trade["variance"].is_monotonic_decreasing
    assert trade["bias²"].iloc[2:].is_monotonic_increasing
    assert trade.loc[lecture.best, "bias²"] > 10 * ols["bias²"]
    assert trade.loc[lecture.best].sum() < 0.9 * min(ols.sum(), trade.iloc[-1].sum())


@pytest.mark.parametrize("p", [10, 79, 150])
def test_the_shortcut_gives_scikit_learns_fits(lecture, p):
    X, y = lecture.X_train[:, :p], lecture.y_train
    new = lecture.X_new[:, :p], lecture.y_new
    errors = dict(zip(lecture.penalties, lecture.ridge_fits(X, y, *new)[1], strict=True))
    for alpha, model in [(0, lecture.ols), (1, lecture.light)]:
        assert errors[alpha] == pytest.approx(rmse(*new, clone(model).fit(X, y)), rel=1e-6)


def test_error_and_length_peak_where_the_fit_first_becomes_exact(lecture):
    exact = lecture.train_error[0] < 1e-8
    assert exact.idxmax() == lecture.new_error[0].idxmax() == lecture.length[0].idxmax() == 79
    assert exact.loc[79:].all()
    assert lecture.length[0].loc[79:].is_monotonic_decreasing


@pytest.mark.parametrize("seed", range(5))
def test_the_error_descends_twice_and_the_first_descent_goes_lower(lecture, seed):
    redrawn = lecture.descent(np.random.default_rng(seed), draws=9)[1]
    for error in [lecture.new_error[0], redrawn[0]]:
        assert error.loc[:15].is_monotonic_decreasing
        assert error.idxmin() == 15
        assert error.idxmax() in (78, 79, 80)
        assert error[79] > 1.5 * error[160] > 1.5 * error[100] > 3 * error[15]
    assert redrawn.loc[79, 0] > 2 * redrawn.loc[79, 1]


def test_ridge_removes_the_peak_and_hardly_helps_far_past_it(lecture):
    error = lecture.new_error
    assert error.loc[79, 1] < error.loc[79, 0] / 3
    assert error.min(axis=1).loc[15:].diff().min() > -0.15
    assert error.loc[160].min() > 0.97 * error.loc[160, 0]
    assert (error[300] > error[1]).loc[3:].all()


def test_on_validation_the_growth_rule_wins_and_least_squares_is_last(lecture):
    assert not lecture.sweep.at_edge
    order = lecture.scores["validation"].sort_values().index.tolist()
    assert order == ["last week × growth", "ridge", "last week", "OLS"]
    assert lecture.scores["test"].idxmax() == "OLS"


def test_the_growth_rule_beats_ridge_on_the_test_weeks_too(as_published):
    assert as_published.scores["test"].drop("OLS").round().to_dict() == {
        "ridge": 975,
        "last week": 1203,
        "last week × growth": 892,
    }


def test_the_nowcasts_and_the_search_are_scikit_learns(lecture):
    grid, scoring = {"ridge__alpha": lecture.grid}, "neg_root_mean_squared_error"
    search = GridSearchCV(lecture.ridge, grid, cv=lecture.forward, scoring=scoring)
    search.fit(lecture.X_past.to_numpy(), lecture.y_past)
    assert search.best_params_["ridge__alpha"] == lecture.sweep.best_alpha
    misses = lecture.periods["validation"]["ridge"] ** 0.5
    assert -search.best_score_ == pytest.approx(misses.mean())


def test_whether_ridge_beats_the_last_known_count_depends_on_the_step(as_published):
    table = as_published.by_step.round()
    wins = table["validation: ridge"] < table["validation: baseline"]
    assert wins.tolist() == [True, True, False]
    assert table.loc["2 weeks"].tolist() == [100, 233, 256, 975]


def test_with_steps_of_one_week_the_baseline_is_last_week(lecture):
    last_week = lecture.y_past.diff().abs().tail(12).mean()
    assert lecture.by_step.loc["1 week", "validation: baseline"] == pytest.approx(last_week)


def test_long_steps_choose_a_penalty_that_loses_to_the_baseline(lecture):
    long = lecture.by_step.loc["6 weeks"]
    assert long["α"] > 5 * lecture.sweep.best_alpha
    assert long["test: ridge"] > lecture.scores.loc["last week", "test"]


def test_the_winter_wave_raises_every_error(lecture):
    growth = (lecture.scores["test"] / lecture.scores["validation"]).drop("OLS")
    assert growth.min() > 2.5
    assert growth.max() < 2 * growth.min()
    assert lecture.y.iloc[36:].max() > 2 * lecture.y_past.max()


@pytest.mark.parametrize("seed", range(3))
def test_the_lasso_is_far_better_than_ridge_when_most_columns_are_noise(lecture, seed):
    task = lecture.try_it
    assert rmse(task.X_new, task.y_new, task.lasso) < 2
    X, y = lecture.simulate(80, np.random.default_rng(seed))
    alpha = sweep_alpha(task.lasso, X, y, task.search.alphas, cv=5).best_alpha
    model = clone(task.lasso).set_params(lasso__alpha=alpha).fit(X, y)
    assert rmse(task.X_new, task.y_new, model) < 0.6 * lecture.new_error.loc[160].min()
