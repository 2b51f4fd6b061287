"""The conclusions of Lecture 6."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.base import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from course_utils.compat import LogisticRegression

LECTURE = "06_logistic_regression"
LOADS_DATA = True


def separable(X, y):
    """Whether some hyperplane puts every row strictly on the side of its class."""
    signed = np.column_stack([np.ones(len(y)), X]) * (2 * np.asarray(y)[:, None] - 1)
    return linprog(
        np.zeros(signed.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)
    ).success


def test_the_classes_overlap_and_a_line_gives_negative_probabilities(lecture):
    assert not separable(lecture.depth, lecture.y)
    assert lecture.straight.predict(lecture.depth).min() < 0


def test_the_formula_for_log_loss_is_scikit_learns(lecture):
    y, p_hat = lecture.y, lecture.curve.predict_proba(lecture.depth)[:, 1]
    formula = -np.mean(y * np.log(p_hat) + (1 - y) * np.log(1 - p_hat))
    assert lecture.log_loss(y, p_hat) == pytest.approx(formula)
    assert lecture.log_loss(y, np.full(len(y), 0.5)) == pytest.approx(np.log(2))


def test_the_fits_by_hand_are_the_librarys(lecture):
    library = [lecture.curve.intercept_[0], lecture.curve.coef_[0, 0]]
    assert lecture.by_hand == pytest.approx(library, rel=1e-3)
    assert lecture.hand_slope == pytest.approx(lecture.penalized.coef_[0, 0], rel=1e-3)


def test_under_separation_steeper_is_always_better(lecture):
    assert len(lecture.few) == 12
    scores = -np.outer([0.25, 0.5, 1, 2, 4], lecture.x_few - lecture.middle)
    losses = [log_loss(lecture.y_few, lecture.sigmoid(z)) for z in scores]
    assert np.all(np.diff(losses) < 0)
    assert separable(lecture.few[["maxHeightFront"]], lecture.y_few)


def test_ten_columns_separate_all_the_jeans(lecture):
    assert separable(lecture.X, lecture.y)
    assert lecture.free.score(lecture.X, lecture.y) == 1


@pytest.mark.parametrize("seed", range(10))
def test_noise_separates_random_labels_past_half_as_many_columns_as_rows(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(80, 56)), rng.integers(2, size=80)
    assert separable(X, y)
    assert not separable(X[:, :24], y)


def test_large_alpha_is_a_strong_penalty(lecture):
    x, y = lecture.x_few.to_frame(), lecture.y_few
    models = [LogisticRegression(alpha=a, tol=1e-8).fit(x, y) for a in [1e5, 100, 1, 0.01]]
    assert np.all(np.diff([abs(model.coef_[0, 0]) for model in models]) > 0)
    assert models[0].predict_proba(x) == pytest.approx(0.5, abs=0.01)


def test_only_l1_gives_zeros_and_it_keeps_the_front_depth_longest(lecture):
    assert (lecture.paths["L2"] != 0).all(axis=None)
    in_use = lecture.paths["L1"] != 0
    assert not in_use.iloc[-1].any()
    assert in_use.sum().idxmax() == lecture.leader == "maxHeightFront"


def test_shuffling_nearly_always_starves_a_fold_and_stratifying_never_does(lecture):
    def starved(splitter):
        return np.mean([0 in lecture.women_per_fold(splitter, seed) for seed in range(100)])

    assert starved(lecture.KFold) > 0.85
    assert starved(StratifiedKFold) == 0


def test_log_loss_has_a_valley_where_accuracy_is_flat(lecture):
    loss = lecture.scores["log loss"]
    assert min(loss.iloc[0], loss.iloc[-1]) > 1.5 * loss.min()
    assert np.ptp(lecture.scores["accuracy"]) * len(lecture.y) < 8


@pytest.mark.parametrize("seed", range(5))
def test_timid_and_overconfident_models_lose_on_any_folds(lecture, seed):
    folds, y = StratifiedKFold(5, shuffle=True, random_state=seed), lecture.y
    timid, tuned, sure = (
        cross_val_predict(lecture.logistic(alpha), lecture.X, y, cv=folds, method="predict_proba")[
            np.arange(len(y)), y
        ]
        for alpha in (1000, lecture.best_alpha, 0.0001)
    )
    assert np.log(tuned).mean() > max(np.log(timid).mean(), np.log(sure).mean())
    assert np.mean(timid > 0.5) > 0.85
    assert timid.max() < 0.6
    assert sure.min() < 0.01


def test_the_cautious_forecaster_wins_on_log_loss(lecture):
    rain = np.array([1] * 8 + [0] * 2)
    assert lecture.log_loss(rain, [0.8] * 10) == pytest.approx(0.5, abs=0.01)
    assert lecture.log_loss(rain, [0.999] * 10) == pytest.approx(1.4, abs=0.02)


def test_back_pockets_beat_nothing_and_lose_to_all_ten_columns(lecture):
    assert 2 * lecture.scores["log loss"].min() < min(lecture.try_it.losses.values()) < np.log(2)


@pytest.mark.parametrize(
    "seed", [146, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12))]
)
def test_on_voices_the_tuned_penalty_wins_by_fifteen_per_cent(as_published, seed):
    held_out = as_published.compare(StratifiedKFold(5, shuffle=True, random_state=seed))
    loss, accuracy = held_out["log loss"], held_out["accuracy"]
    assert loss["tuned α"] < 0.85 * loss["base rate"]
    assert loss["base rate"] < loss["default, α = 1"] < loss["no penalty"]
    assert accuracy.idxmin() == "base rate"


def test_the_voices_are_separable_and_their_best_alpha_is_inside_the_grid(as_published):
    voice, ill = as_published.voice, as_published.ill
    assert np.linalg.matrix_rank((voice - voice.mean()) / voice.std()) + 1 == len(voice)
    assert as_published.logistic(0).fit(voice, ill).score(voice, ill) == 1
    search = clone(as_published.rivals["tuned α"]).fit(voice.to_numpy(), ill)
    assert 0 < search.best_index_ < len(search.cv_results_["params"]) - 1
