"""The conclusions of Lecture 9."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import ElasticNet, Lasso, LassoCV, LinearRegression, Ridge
from sklearn.model_selection import train_test_split

from course_utils import sweep_alpha

LECTURE = "09_reading_coefficients"
LOADS_DATA = True


def test_least_squares_knows_the_sum_but_not_the_split(lecture):
    assert lecture.ols["b1"].std() > 5 * lecture.total.std()
    assert lecture.ols.mean().tolist() == pytest.approx([1, 1], abs=0.25)
    assert (lecture.ols < 0).any(axis=1).mean() > 0.25


def test_ridge_shares_and_the_lasso_drops_either_feature(lecture):
    assert (lecture.ridge["b1"] - lecture.ridge["b2"]).abs().max() < 0.8
    assert (lecture.ridge > 0).all(axis=None)
    assert (lecture.lasso == 0).mean().min() > 0.15


def test_the_elastic_net_by_hand_is_the_librarys_and_keeps_a_dropped_feature(lecture):
    assert lecture.by_hand == pytest.approx(lecture.by_library, abs=1e-3)
    assert (lecture.lasso.loc[1] == 0).any()
    assert lecture.by_library.min() > 0.5


def test_the_elastic_net_without_l1_is_ridge_at_n_times_alpha(lecture):
    X, y = lecture.studies[0]
    net = ElasticNet(alpha=0.2, l1_ratio=1e-9, tol=1e-10, max_iter=10_000).fit(X, y)
    assert net.coef_ == pytest.approx(Ridge(alpha=len(y) * 0.2).fit(X, y).coef_, abs=1e-5)


def test_exact_copies_get_equal_coefficients(lecture):
    X, y = lecture.studies[0]
    first, second = ElasticNet(0.2, l1_ratio=0.5, tol=1e-10).fit(X[:, [0, 0]], y).coef_
    assert first == pytest.approx(second, abs=1e-4)
    assert first > 0


def test_a_little_l2_reunites_the_group_long_before_noise_comes_in(lecture):
    studies = [lecture.group_study(np.random.default_rng(seed)) for seed in range(20)]

    def kept(r):
        model = ElasticNet(alpha=0.6, l1_ratio=r, max_iter=100_000)
        used = np.array([model.fit(X, y).coef_ != 0 for X, y in studies])
        return used[:, :5].sum(axis=1).mean(), used[:, 5:].sum(axis=1).mean()

    assert kept(1)[0] < 3.5
    assert kept(0.8) == pytest.approx((5, 1), abs=1)
    assert kept(0.8)[0] > 4.9
    assert kept(0.01)[1] > 13


@pytest.mark.parametrize("r", [0.9, 0.5])
def test_no_mix_is_clearly_better_or_worse_than_the_lasso(lecture, r):
    gain = lecture.pure - lecture.best_folds(r)
    assert abs(gain.mean()) < gain.std(ddof=1) * np.sqrt(1 / 10 + 1 / 9)


@pytest.mark.parametrize("seed", range(5))
def test_validation_can_barely_tell_the_mixes_apart(lecture, seed):
    X, y = lecture.group_study(np.random.default_rng(seed))
    net, lasso = (
        sweep_alpha(model, X, y, np.logspace(-1, 0, 8), scoring="rmse").to_frame()
        for model in (ElasticNet(l1_ratio=0.9), Lasso())
    )
    assert abs(net["test_mean"].min() - lasso["test_mean"].min()) < lasso["test_se"].min()


def test_one_feature_is_a_regular_and_the_list_seldom_comes_back(lecture):
    assert lecture.frequency["minHeightFront"] > 0.95
    assert lecture.frequency.between(0.1, 0.9).sum() >= 3
    assert lecture.frequency[lecture.ours == 0].max() > 0.05
    assert lecture.frequency[lecture.ours != 0].min() < 0.8
    assert lecture.same_list < 0.4


def test_correlated_features_replace_each_other(lecture):
    assert lecture.X[lecture.back.columns].corr().iloc[0, 1] > 0.7
    again = lecture.bootstrap(lecture.X, lecture.y, np.random.default_rng(1)) != 0
    for selected in (lecture.selected, again):
        steps_in = selected.groupby("maxHeightBack")["minHeightBack"].mean()
        assert steps_in[False] > steps_in[True] + 0.1


def test_ridge_is_the_peak_of_the_posterior_under_a_normal_prior(lecture):
    (X, y), sigma, tau = lecture.studies[0], lecture.sigma, lecture.tau
    # The mean of b given y, from their joint normal distribution.
    covariance_of_y = tau**2 * X @ X.T + sigma**2 * np.eye(len(y))
    peak = tau**2 * X.T @ np.linalg.solve(covariance_of_y, y)
    assert Ridge(sigma**2 / tau**2, fit_intercept=False).fit(X, y).coef_ == pytest.approx(peak)


def test_cross_validation_finds_the_prior(lecture):
    theory = lecture.sigma**2 / lecture.tau**2
    for half in np.split(lecture.curves, 2):
        assert theory / 1.6 < lecture.alphas[half.mean(axis=0).argmin()] < theory * 1.6


def test_the_measurements_stood_in_for_the_missing_column(lecture):
    before, after = lecture.without.abs(), lecture.knowing.abs()
    assert after.idxmax() == "women"
    assert before.idxmax() == lecture.frequency.idxmax()
    assert after[before.idxmax()] < before.max() / 2
    assert after.drop("women").sum() < 0.6 * before.sum()


@pytest.mark.parametrize("seed", range(1, 5))
def test_some_decoy_outranks_a_real_feature_with_other_noise_too(lecture, seed):
    rng = np.random.default_rng(seed)
    decoys = pd.DataFrame(rng.normal(size=(80, 10))).add_prefix("noise")
    rates = (lecture.bootstrap(lecture.X.join(decoys), lecture.y, rng, draws=60) != 0).mean()
    assert (rates[lecture.X.columns] < rates[decoys.columns].max()).sum() >= 2


def test_the_luckiest_decoy_outranks_some_real_features(lecture):
    rates = lecture.try_it.rates
    assert (rates[lecture.X.columns] < rates.filter(like="noise").max()).sum() >= 2


def test_the_elastic_net_beats_least_squares_and_the_mean_on_the_spectra(lecture):
    errors = lecture.errors
    assert lecture.saved.median() > 0.4
    assert (errors["Elastic net"] < errors.drop(columns="Elastic net").min(axis=1)).all()
    net = lecture.models["Elastic net"]
    assert net.alphas_.min() < net.alpha_ < net.alphas_.max()


def test_least_squares_predicts_as_badly_without_the_multicollinearity(lecture):
    uncorrelated, _ = np.linalg.qr(lecture.slopes - lecture.slopes.mean(axis=0))
    for seed, error in lecture.errors["Least squares"].items():
        X, X_new, y, y_new = train_test_split(uncorrelated, lecture.protein, random_state=seed)
        misses = y_new - LinearRegression().fit(X, y).predict(X_new)
        assert np.sqrt(np.mean(misses**2)) == pytest.approx(error)


@pytest.mark.slow
def test_the_elastic_net_wins_on_other_splits_too(as_published):
    mean, ols, net = np.array(
        [
            [as_published.held_out_rmse(model, seed) for seed in range(6, 26)]
            for model in as_published.models.values()
        ]
    )
    assert np.median(net / ols) < 0.6
    assert np.mean(net / ols < 0.85) >= 0.9
    assert (net < 0.5 * mean).all()


def test_the_elastic_net_keeps_bands_of_wavelengths_for_the_same_error(lecture):
    lasso, net = lecture.rivals.values()
    errors = [np.sqrt(fit.mse_path_.mean(axis=1).min()) for fit in (lasso, net)]
    assert errors[0] == pytest.approx(errors[1], rel=0.05)
    neighbours = [np.sum(fit.coef_[1:] * fit.coef_[:-1] > 0) for fit in (lasso, net)]
    assert neighbours[1] > 2 * neighbours[0]


def test_stability_selection_keeps_its_bound_where_lasso_cv_keeps_noise(lecture):
    assert lecture.shares[:3].min() >= 0.7
    assert np.sum(lecture.shares[3:] >= 0.7) == 1
    assert np.count_nonzero(lecture.one_fit[3:]) >= 5
    stable, tuned = [], []
    for seed in range(1, 13):
        rng = np.random.default_rng(seed)
        X, y = lecture.sparse_study(rng)
        stable.append(lecture.stability(X, y, rng, draws=40) >= 0.7)
        tuned.append(LassoCV(alphas=np.logspace(-1, 0, 11)).fit(X, y).coef_ != 0)
    stable, tuned = np.mean(stable, axis=0), np.mean(tuned, axis=0)
    assert stable[3:].sum() <= 8**2 / ((2 * 0.7 - 1) * 200) < 5 < tuned[3:].sum()
    assert stable[:3].mean() > 0.75


def test_the_p_values_are_the_usual_ones(lecture):
    X, y = np.random.default_rng(0).normal(size=(2, 30))
    assert lecture.p_values(X[:, None], y) == pytest.approx([stats.linregress(X, y).pvalue])


def test_p_values_after_selection_are_valid_only_on_other_rows(lecture):
    def check(same_rows, other_rows):
        assert 0.6 < np.mean(same_rows < 0.05) < 0.75
        assert np.mean(other_rows < 0.05) == pytest.approx(0.05, abs=0.02)

    check(lecture.same_rows, lecture.other_rows)
    for seed in range(2, 5):
        rng = np.random.default_rng(seed)
        studies = [lecture.select_then_test(rng) for _ in range(200)]
        check(*map(np.concatenate, zip(*studies, strict=True)))


@pytest.mark.slow
def test_the_printed_rates_hold_for_other_seeds(as_published):
    lecture = as_published
    rng = np.random.default_rng(100)
    studies = [lecture.pair_study(rng) for _ in range(2000)]
    ols = np.array([LinearRegression().fit(*study).coef_ for study in studies])
    lasso = np.array([Lasso(0.2, max_iter=10_000).fit(*study).coef_ for study in studies])
    draws = lecture.bootstrap(lecture.X, lecture.y, rng, draws=1000) != 0
    printed_and_recomputed = [
        ((lecture.ols < 0).any(axis=1).mean(), (ols < 0).any(axis=1).mean()),
        ((lecture.lasso == 0).any(axis=1).mean(), (lasso == 0).any(axis=1).mean()),
        (lecture.same_list, (draws == (lecture.ours != 0)).all(axis=1).mean()),
    ]
    for printed, recomputed in printed_and_recomputed:
        assert printed == pytest.approx(recomputed, abs=0.07)  # Two SEs of a share of 200.
