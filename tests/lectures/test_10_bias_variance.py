"""The conclusions of Lecture 10."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import TimeSeriesSplit

from course_utils import rmse, sweep_alpha

LECTURE = "10_bias_variance"
LOADS_DATA = True


def test_ridges_lead_over_last_weeks_count_is_within_its_error_bar(as_published):
    gain = as_published.misses["last week"] ** 2 - as_published.misses["ridge"] ** 2
    assert 0 < gain.mean() < 2 * gain.sem()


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


def test_the_second_descent_never_reaches_the_two_real_features(lecture):
    error = lecture.new_error[0]
    assert error[79] > 2 * error[240] > 2 * error[100] > 4 * error[2]


def test_ridge_removes_the_peak_and_hardly_helps_far_past_it(lecture):
    error = lecture.new_error
    assert error.loc[79, 1] < error.loc[79, 0] / 3
    assert error.min(axis=1).diff().min() > -0.15
    assert error.loc[240].min() > 0.97 * error.loc[240, 0]
    assert (error[300] > error[1]).all()


def test_the_peak_is_there_with_other_seeds(lecture):
    error = lecture.descent(np.random.default_rng(0), draws=9)[1]
    assert error[0].idxmax() in (78, 79, 80)
    assert error.loc[79, 0] > 2 * max(error.loc[100, 0], error.loc[79, 1])


def test_ridge_beats_last_weeks_count_which_beats_least_squares(lecture):
    assert not lecture.sweep.at_edge
    assert lecture.test_rmse.sort_values().index.tolist() == ["ridge", "last week", "OLS"]
    assert lecture.wins > 6


def retuned(lecture, cv):
    """The best α under another splitter, and its RMSE on the test weeks."""
    past = lecture.X_past, lecture.y_past
    alpha = sweep_alpha(lecture.ridge, *past, lecture.grid, cv, scoring="rmse").best_alpha
    guesses = lecture.nowcast(clone(lecture.ridge).set_params(ridge__alpha=alpha))
    return alpha, np.sqrt(np.mean((guesses - lecture.y.iloc[36:]) ** 2))


@pytest.mark.parametrize(("steps", "weeks"), [(12, 1), (20, 1), (10, 2)])
def test_other_short_steps_choose_much_the_same_penalty(lecture, steps, weeks):
    alpha, error = retuned(lecture, TimeSeriesSplit(steps, test_size=weeks))
    assert 0.5 < alpha / lecture.sweep.best_alpha < 2
    assert error < lecture.test_rmse["last week"]


def test_long_steps_choose_a_penalty_that_loses_to_the_baseline(lecture):
    alpha, error = retuned(lecture, TimeSeriesSplit(5))
    assert alpha > 5 * lecture.sweep.best_alpha
    assert error > lecture.test_rmse["last week"]


def test_the_winter_wave_breaks_validations_promise(lecture):
    assert lecture.test_rmse["ridge"] > 2.5 * lecture.promised
    assert lecture.y.iloc[36:].max() > 2 * lecture.y_past.max()
    growth = lecture.y.iloc[36:].mean() / lecture.y.iloc[24:36].mean()
    assert 0.5 < lecture.test_rmse["ridge"] / lecture.promised / growth < 2


@pytest.mark.parametrize("seed", range(3))
def test_the_lasso_comes_close_to_the_noise_floor(lecture, seed):
    task = lecture.try_it
    assert rmse(task.X_new, task.y_new, task.lasso) < 1.3
    X, y = lecture.easy_problem(80, np.random.default_rng(seed))
    alpha = sweep_alpha(task.lasso, X, y, task.search.alphas, cv=5).best_alpha
    model = clone(task.lasso).set_params(lasso__alpha=alpha).fit(X, y)
    assert rmse(task.X_new, task.y_new, model) < 1.4 < lecture.new_error.loc[240].min() / 3
