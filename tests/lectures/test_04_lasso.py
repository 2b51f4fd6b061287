"""The conclusions of Lecture 4."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import sweep_alpha

LECTURE = "04_lasso"


def test_on_the_toy_the_lasso_is_exactly_flat_and_ridge_is_not(lecture):
    ridge, lasso = lecture.toy_fits
    assert ridge.coef_[0] == pytest.approx(0.086, abs=5e-4)
    assert lasso.coef_[0] == 0
    assert lasso.score(lecture.X_test, lecture.y_test) == pytest.approx(-0.140, abs=5e-4)


def test_a_shrinking_diamond_catches_the_fit_in_a_corner_and_a_disc_never_does(lecture):
    def second_is_zero(shape):
        return [lecture.cheapest(budget * shape)[0][1] == 0 for budget in lecture.budgets]

    lasso = second_is_zero(lecture.diamond)
    assert lasso == sorted(lasso)
    assert (lasso[0], lasso[-1]) == (False, True)
    assert not any(second_is_zero(lecture.circle))
    assert 0.5 < lecture.zeros["Lasso"].mean() < 1
    assert not lecture.zeros["Ridge"].any()


def test_the_budget_picture_shows_real_lasso_fits(lecture):
    X = np.sqrt(2) * np.linalg.cholesky(lecture.curvature).T
    for alpha in (0.5, 1, 1.8):
        fit = Lasso(alpha, fit_intercept=False, tol=1e-10).fit(X, X @ lecture.best).coef_
        drawn, _ = lecture.cheapest(np.abs(fit).sum() * lecture.diamond)
        assert drawn == pytest.approx(fit, abs=0.01)


def test_the_lasso_subtracts_and_ridge_multiplies(lecture):
    Z = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    z = np.array([3, -0.4, -2])
    assert [lecture.soft_threshold(each, 0.5) for each in z] == pytest.approx([2.5, 0, -1.5])
    assert Lasso(0.5).fit(Z, Z @ z).coef_ == pytest.approx([2.5, 0, -1.5])
    assert Ridge(alpha=len(Z)).fit(Z, Z @ z).coef_ == pytest.approx(z / 2)


def test_coordinate_descent_by_hand_matches_scikit_learn(lecture):
    assert lecture.ours == pytest.approx(lecture.theirs, abs=1e-6)
    assert np.array_equal(lecture.ours == 0, lecture.theirs == 0)


def test_the_staircase_only_descends_and_ends_at_the_lasso_fit(lecture):
    X = np.sqrt(2) * np.linalg.cholesky([[1, 0.8], [0.8, 1]]).T
    fit = Lasso(0.5, fit_intercept=False, tol=1e-10).fit(X, X @ [1, 2]).coef_
    steps = np.array(lecture.steps)
    assert steps[-1] == pytest.approx(fit, abs=1e-4)
    assert (np.diff(lecture.two_feature_cost(*steps.T)) < 0).all()
    assert steps[1, 0] > 2 * fit[0]


def test_the_lasso_pays_a_little_without_noise_and_hardly_notices_it(lecture):
    ols, ridge, lasso = (lecture.errors[name] for name in lecture.contenders)
    assert ols[0] < lasso[0] < 1.1 * ols[0]
    assert lasso.max() < 1.05 * lasso[0]
    assert lasso[80] < ridge[80] < ols[80]


def test_no_alpha_lets_ridge_catch_up(lecture):
    sweep = sweep_alpha(Ridge(), lecture.X_wide, lecture.y, np.logspace(-2, 4), 5, scoring="rmse")
    assert sweep.test_scores.mean(axis=1).min() > 1.5 * lecture.errors["Lasso, α = 0.3"][80]


def test_the_lasso_finds_the_two_features_and_predicts_well_whatever_the_seed(lecture):
    def check(b, X, y):
        unpenalized = LinearRegression().fit(X[:, :2], y).coef_
        assert (np.abs(b[:2]) < np.abs(unpenalized)).all()
        assert b[:2] == pytest.approx([1.5, -4.2], rel=0.2)
        assert np.count_nonzero(b[2:]) <= 6
        assert np.abs(b[2:]).max() < 0.25

    check(lecture.found["Lasso"], lecture.X, lecture.y)
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = lecture.easy_problem(600, rng)
        X = np.column_stack([X, rng.normal(size=(600, 80))])
        models = Lasso(alpha=0.3), Ridge(alpha=10), LinearRegression()
        lasso, *others = (m.fit(X[:100], y[:100]).score(X[100:], y[100:]) for m in models)
        assert lasso > max(others)
        check(models[0].coef_, X[:100], y[:100])


def test_a_scaler_would_not_change_the_story(lecture):
    scaled = make_pipeline(StandardScaler(), Lasso(alpha=0.3))
    assert lecture.validation_error(scaled, 80) < 1.1 * lecture.errors["Lasso, α = 0.3"][80]


def test_the_alpha_that_predicts_best_usually_lets_in_more_noise(lecture):
    more = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X, y = lecture.easy_problem(100, rng)
        X = np.column_stack([X, rng.normal(size=(100, 80))])
        tuned = sweep_alpha(Lasso(), X, y, np.logspace(-1.2, 0, 13), 5, scoring="rmse").best_alpha
        kept = [np.count_nonzero(Lasso(alpha).fit(X, y).coef_) for alpha in (tuned, 0.3)]
        more.append(kept[0] > kept[1])
    assert np.mean(more) >= 0.8


def test_ridge_usually_wins_when_many_features_each_matter_a_little():
    def best_error(model, X, y):
        sweep = sweep_alpha(model, X, y, np.logspace(-1.5, 2.5, 20), 5, scoring="rmse")
        return sweep.test_scores.mean(axis=1).min()

    wins = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(60, 40))
        y = X @ np.full(40, 0.3) + rng.normal(size=60)
        wins.append(best_error(Ridge(), X, y) < best_error(Lasso(), X, y))
    assert np.mean(wins) >= 0.8


def test_the_path_ends_at_alpha_max_with_the_most_correlated_feature(lecture):
    in_model = lecture.path != 0
    assert np.array_equal(in_model.any(axis=0), lecture.alphas < lecture.alpha_max)
    just_below = Lasso(0.99 * lecture.alpha_max, tol=1e-10).fit(lecture.Z, lecture.progress)
    assert list(lecture.patients.columns[just_below.coef_ != 0]) == ["bmi"]
    assert np.abs(lecture.Z.T @ lecture.centred).argmax() == just_below.coef_.argmax()


def test_a_feature_can_leave_and_return_and_a_large_one_can_leave_early(lecture):
    path = dict(zip(lecture.patients.columns, lecture.path, strict=True))
    assert np.count_nonzero(np.diff(path["s3"] != 0)) == 3
    assert lecture.patients.columns[np.abs(lecture.path[:, -1]).argmax()] == "s1"
    assert np.count_nonzero(path["s1"]) < np.count_nonzero(path["bmi"]) - 20


def test_a_dropped_feature_is_related_and_returns_without_its_rivals(lecture):
    assert lecture.both.loc["Lasso", "s4"] == 0
    assert lecture.try_it.s4_correlation > 0.4
    assert lecture.try_it.s4_alone > 5


def test_both_penalties_beat_the_mean_and_least_squares_on_the_molecules(lecture):
    other_splits = [
        [lecture.held_out_rmse(model, seed) for seed in range(20, 40)]
        for model in lecture.models.values()
    ]
    for mean, ols, ridge, lasso in (lecture.by_split.to_numpy().T, np.array(other_splits)):
        assert np.median(lasso / ols) < 0.7
        assert np.median(lasso / mean) < 0.85
        assert np.mean(np.maximum(ridge, lasso) < np.minimum(mean, ols)) >= 0.85
        assert np.mean(ols > mean) > 0.6
        assert 0.9 < np.median(lasso / ridge) < 1.1


def test_the_lasso_needs_few_fragments_and_both_alphas_are_inside_their_grids(lecture):
    assert 5 < lecture.used < lecture.fragments.shape[1] / 10
    for name in ("Ridge", "Lasso"):
        fit = lecture.models[name].fit(lecture.fragments, lecture.target)
        assert fit.alphas.min() < fit.alpha_ < fit.alphas.max()


def test_least_squares_on_the_molecules_is_the_minimum_norm_solution(lecture):
    X, y = lecture.fragments, lecture.target
    shortest = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ (y - y.mean())
    assert LinearRegression().fit(X, y).coef_ == pytest.approx(shortest, abs=1e-6)


def test_bmi_and_s5_stay_longest(lecture):
    longest = np.argsort(lecture.path.astype(bool).argmax(axis=1), kind="stable")[:2]
    assert set(lecture.patients.columns[longest]) == {"bmi", "s5"}
