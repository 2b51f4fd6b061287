"""The conclusions of Lecture 13."""

from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss, precision_score, recall_score, roc_auc_score
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)

LECTURE = "13_rare_classes"
SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))]


@pytest.fixture(scope="module", params=SEEDS)
def redrawn(request, lecture):
    """The analysis with another test set and other folds. Seed 0 is the lecture's own."""
    X, X_test, y, y_test = train_test_split(
        lecture.features,
        lecture.bought,
        test_size=0.3,
        stratify=lecture.bought,
        random_state=request.param,
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=request.param)
    plain, weighted = (
        cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
        for model in [lecture.logistic(), lecture.logistic(class_weight="balanced")]
    )
    return SimpleNamespace(
        X=X, y=y, X_test=X_test, y_test=y_test, folds=folds, plain=plain, weighted=weighted
    )


def test_the_opening_figures_and_the_weight_of_a_buyer(lecture):
    assert round(100 * lecture.y.mean()) == 6
    assert round(100 * np.mean((lecture.p_hat > 0.5) == lecture.y)) == 94
    assert round(lecture.w) == 16


def test_the_penalty_is_the_best_power_of_ten(lecture):
    def loss(alpha):
        model = lecture.logistic(max_iter=1000).set_params(logisticregression__alpha=alpha)
        return log_loss(lecture.y, lecture.out_of_fold(model))

    assert min([1, 10, 100, 1000], key=loss) == 100


def test_the_scores_by_hand_are_scikit_learns(lecture):
    assert lecture.tp / (lecture.tp + lecture.fp) == pytest.approx(lecture.precision)
    assert lecture.tp / (lecture.tp + lecture.fn) == pytest.approx(lecture.recall)
    auc = roc_auc_score(lecture.y, lecture.p_hat)
    assert lecture.pairs.mean() == pytest.approx(auc, abs=1e-3)
    curve = calibration_curve(lecture.y, lecture.p_hat, n_bins=5, strategy="quantile")
    np.testing.assert_allclose(lecture.fifths[["bought", "predicted"]].T, curve)


def test_a_rarer_class_changes_only_the_precision(lecture):
    y, weight = lecture.y, np.where(lecture.y == 1, 1, 10)
    for score, guess in [(roc_auc_score, lecture.p_hat), (recall_score, lecture.phoned)]:
        assert score(y, guess, sample_weight=weight) == pytest.approx(score(y, guess))
    assert precision_score(y, lecture.phoned, sample_weight=weight) < lecture.precision / 5


def test_the_model_is_no_more_accurate_than_doing_nothing_but_it_ranks(redrawn):
    y, p = redrawn.y, redrawn.plain
    assert np.mean((p > 0.5) == y) < np.mean(y == 0) + 0.0005
    assert precision_score(y, p > 0.1) > 2 * y.mean()
    assert 0.7 < roc_auc_score(y, p) < 0.8
    assert roc_auc_score(y, p / 10) == pytest.approx(roc_auc_score(y, p))


def test_the_plain_model_is_calibrated(redrawn):
    bought, predicted = calibration_curve(redrawn.y, redrawn.plain, n_bins=5, strategy="quantile")
    error = np.sqrt(predicted * (1 - predicted) / (len(redrawn.y) / 5))
    assert np.all(np.abs(bought - predicted) < 3 * error)
    assert bought[-1] > 5 * bought[0]


def test_weights_keep_the_ranking_and_spoil_the_probabilities(lecture, redrawn):
    y, plain, weighted = redrawn.y, redrawn.plain, redrawn.weighted
    assert roc_auc_score(y, weighted) == pytest.approx(roc_auc_score(y, plain), abs=0.02)
    assert log_loss(y, weighted) > 2 * log_loss(y, plain)
    assert weighted.mean() > 5 * y.mean()
    assert lecture.profit(y, weighted > 0.08) < 0
    odds = weighted / (1 - weighted) / lecture.w
    assert log_loss(y, odds / (1 + odds)) == pytest.approx(log_loss(y, plain), rel=0.06)


def test_the_search_and_the_formula_agree_and_beat_every_baseline(lecture, redrawn):
    tuned = clone(lecture.tuned).set_params(cv=redrawn.folds).fit(redrawn.X, redrawn.y)
    assert tuned.best_threshold_ == pytest.approx(4 / 50, abs=0.035)
    y, p = redrawn.y_test, tuned.predict_proba(redrawn.X_test)[:, 1]
    baselines = [lecture.profit(y, plan) for plan in [0, 1, p > 0.5]]
    for phoned in [tuned.predict(redrawn.X_test), p > 4 / 50]:
        assert lecture.profit(y, phoned) > max(baselines) + 200
        assert np.mean(phoned == y) < 0.9


def test_copying_before_the_split_leaks(lecture, redrawn):
    tree, X, y = clone(lecture.tree), redrawn.X, redrawn.y
    copied = lecture.oversample(X, y)
    leaky = cross_val_score(tree, *copied, cv=redrawn.folds, scoring="roc_auc").mean()
    new = roc_auc_score(redrawn.y_test, tree.fit(*copied).predict_proba(redrawn.X_test)[:, 1])
    assert leaky > 0.9
    assert new < roc_auc_score(y, redrawn.plain)
    assert np.mean(lecture.split_first) == pytest.approx(new, abs=0.08)


def test_two_hundred_calls_need_only_the_ranking(lecture, redrawn):
    at_random = 200 * redrawn.y.mean()
    assert min(lecture.try_it.reached.values()) > 3 * at_random
    for p in [redrawn.plain, redrawn.weighted]:
        assert redrawn.y.iloc[np.argsort(-p)[:200]].sum() > 2.5 * at_random
