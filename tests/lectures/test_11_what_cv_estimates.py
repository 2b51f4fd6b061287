"""The conclusions of Lecture 11."""

import numpy as np
import pytest
from scipy import stats
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score, train_test_split

LECTURE = "11_what_cv_estimates"


@pytest.fixture(scope="module")
def problems(lecture):
    """The lecture's two simulations, and the same two from another seed."""
    rng = np.random.default_rng(0)
    again = {"A": lecture.run_studies(60, 20, rng), "B": lecture.run_studies(100, 2, rng)}
    return [lecture.problems, again]


def correlation(a, b):
    return np.corrcoef(a, b)[0, 1]


def test_the_fast_studies_are_scikit_learns(lecture):
    study = lecture.run_studies(60, 20, np.random.default_rng(1), count=1)
    X, y = lecture.draw(60, 20, np.random.default_rng(1))
    model = LinearRegression().fit(X, y)
    scores = cross_val_score(model, X, y, cv=lecture.five_by_five, scoring=lecture.SCORE)
    assert study["folds"][0] == pytest.approx(-scores)
    on_new_rows = np.sqrt(np.mean((lecture.y_new - model.predict(lecture.X_new)) ** 2))
    assert study["error"][0] == pytest.approx(on_new_rows, rel=0.01)


def test_the_score_follows_the_residuals_and_not_the_fitted_models_error(problems):
    for studies in (each for both in problems for each in both.values()):
        assert abs(correlation(studies["score"], studies["error"])) < 0.05
        assert abs(correlation(studies["absorbed"], studies["left"])) < 0.05
        assert correlation(studies["absorbed"], studies["error"]) > 0.7
        assert correlation(studies["left"], studies["score"]) > 0.8
        assert studies["score"].std() > 1.8 * studies["error"].std()
        assert studies["score"].mean() == pytest.approx(studies["error"].mean(), rel=0.07)


@pytest.mark.parametrize(
    "problem, interval, of_method, of_model",
    [
        ("A", "Usual, 5 folds", 0.865, 0.835),
        ("A", "Usual, 5 × 5", 0.455, 0.41),
        ("A", "Corrected, 5 × 5", 0.90, 0.855),
        ("B", "Usual, 5 folds", 0.94, 0.935),
        ("B", "Usual, 5 × 5", 0.58, 0.575),
        ("B", "Corrected, 5 × 5", 0.945, 0.94),
    ],
)
def test_coverage_holds_within_its_monte_carlo_error(
    lecture, problems, problem, interval, of_method, of_model
):
    for both in problems:
        hits = lecture.coverages(both[problem])[interval]
        for whose, expected in {"the method": of_method, "this model": of_model}.items():
            assert hits[whose].mean() == pytest.approx(expected, abs=3 * stats.sem(hits[whose]))


def test_the_scores_are_pessimistic_but_that_does_not_explain_the_low_coverage(lecture, problems):
    for both in problems:
        folds, method_error = both["A"]["folds"], both["A"]["error"].mean()
        assert folds.mean() > 1.03 * method_error
        for scores, margin in [
            (folds[:, :5], lecture.usual_margin),
            (folds, lecture.corrected_margin),
        ]:
            as_it_is, centred = (
                lecture.covers(scores, margin(scores), target).mean()
                for target in (method_error, scores.mean())
            )
            assert centred == pytest.approx(as_it_is, abs=0.02)
            assert centred < 0.92


def test_a_share_states_two_standard_errors(lecture):
    assert lecture.share(np.arange(100) < 93) == "93.0% ± 5.1%"
    assert stats.binom.cdf(93, 100, 0.95) == pytest.approx(0.25, abs=0.03)


def test_the_spread_of_folds_misses_the_variance_that_they_share(problems):
    for both in problems:
        rho = {}
        for name, studies in both.items():
            folds = studies["folds"][:, :5]
            rho[name] = np.corrcoef(folds.T)[np.triu_indices(5, 1)].mean()
            seen = folds.var(axis=1, ddof=1).mean() / 5
            assert seen + rho[name] * folds.var() == pytest.approx(studies["score"].var(), rel=0.02)
        assert rho["A"] > 0.15 > 0.04 > rho["B"]


def test_the_learning_curves_fall_steeply_and_then_meet(lecture):
    training, validation = -lecture.training.mean(axis=1), -lecture.validation.mean(axis=1)
    steps = -np.diff(validation)
    assert steps[0] > 3 > 0.3 > steps[-1] > 0
    assert training[0] < training[-1] == pytest.approx(validation[-1], rel=0.02)
    assert validation.max() < 0.7 * lecture.y_pool.std()


def test_a_hotel_study_has_the_score_of_cross_val_score(lecture):
    for rows, score in zip(lecture.samples[:10], lecture.real["score"], strict=False):
        X, y = lecture.X_pool[rows], lecture.y_pool[rows]
        folds = cross_val_score(lecture.ridge, X, y, scoring=lecture.SCORE)
        assert score == pytest.approx(-folds.mean())


def test_on_real_rows_the_score_is_right_on_average_but_not_for_each_model(lecture):
    score, error = lecture.real["score"], lecture.real["error"]
    assert score.mean() == pytest.approx(error.mean(), rel=0.04)
    assert score.std() > 1.8 * error.std()
    assert abs(correlation(score, error)) < 0.2


def test_pairing_lets_the_score_see_a_gap_smaller_than_its_spread(lecture):
    gap = lecture.gap
    assert 0 < gap["error"].mean() < lecture.real["score"].std() / 2
    assert (gap["score"] * gap["error"] > 0).mean() > 0.9


def test_the_conformal_margin_is_the_ranked_miss(lecture):
    assert lecture.conformal_margin(np.arange(9, 0, -1)) == 9
    assert lecture.conformal_margin(np.arange(1, 101)) == 91
    assert lecture.conformal_margin(np.arange(1, 20), level=0.5) == 10
    assert lecture.conformal_margin(np.arange(8)) == np.inf


def test_more_calibration_rows_remove_luck_and_leave_the_mean(lecture):
    coverages = np.array([lecture.calibration_luck(m) for m in lecture.counts])
    assert (np.abs(coverages.mean(axis=1) - 90) < 3.5 * stats.sem(coverages, axis=1)).all()
    assert (np.diff(coverages.std(axis=1)) < 0).all()


@pytest.mark.parametrize("seed", range(10))
def test_coverage_is_marginal_and_holds_for_a_poor_model_too(lecture, seed):
    rows = np.random.default_rng(seed).permutation(len(lecture.y))
    fit, calibrate, hold = np.split(rows, [1000, 5402])
    august = lecture.hotel["arrival_date"].dt.month.to_numpy()[hold] == 8
    margins = []
    for model in (DummyRegressor(), clone(lecture.ridge)):
        misses = np.abs(lecture.y - model.fit(lecture.X[fit], lecture.y[fit]).predict(lecture.X))
        margins.append(lecture.conformal_margin(misses[calibrate]))
        inside = misses[hold] <= margins[-1]
        assert inside.mean() == pytest.approx(0.9, abs=0.02)
        assert inside[august].mean() < 0.82
    assert margins[0] > 2 * margins[1]

    ratios = misses / lecture.X[:, 0]
    inside = ratios[hold] <= lecture.conformal_margin(ratios[calibrate])
    assert inside.mean() == pytest.approx(0.9, abs=0.02)
    assert inside[august].mean() > 0.9


def test_the_try_it_covers_august(lecture):
    inside = lecture.try_it.inside
    assert inside[lecture.month == 8].mean() > inside.mean() == pytest.approx(0.9, abs=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_distribution_shift_breaks_the_promise(lecture, seed):
    X, y, past = lecture.X, lecture.y, lecture.past
    X_fit, X_cal, y_fit, y_cal = train_test_split(
        X[past], y[past], train_size=1000, random_state=seed
    )
    model = clone(lecture.ridge).fit(X_fit, y_fit)
    margin = lecture.conformal_margin(np.abs(y_cal - model.predict(X_cal)))
    assert np.mean(np.abs(y[~past] - model.predict(X[~past])) <= margin) < 0.8
    assert lecture.summer.mean() < 0.8
