"""The conclusions of Lecture 2."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_validate

LECTURE = "02_cross_validation"
SEEDS = range(20)


def redraw(lecture, seed, noise_columns):
    rng = np.random.default_rng(seed)
    X, y = lecture.easy_problem(100, rng)
    return np.column_stack([np.ones(100), X, rng.normal(size=(100, noise_columns))]), y


def errors(X, y, k=5, seed=0):
    """Pooled training and validation RMSE, in bare NumPy so that many seeds are cheap."""
    folds = np.random.default_rng(seed).permutation(len(y)) % k
    held = folds == np.arange(k)[:, None]
    squares = np.array([(y - X @ np.linalg.lstsq(X[~out], y[~out])[0]) ** 2 for out in held])
    return np.sqrt([squares[~held].mean(), squares[held].mean()])


def test_the_easy_problem_gives_the_known_fold_scores(lecture):
    validation = [1.002842, 1.280119, 1.342009, 1.042074, 0.939767]
    training = [1.102181, 1.030386, 1.017593, 1.093432, 1.114522]
    assert lecture.scores["test"].tolist() == pytest.approx(validation, abs=1e-6)
    assert lecture.scores["train"].tolist() == pytest.approx(training, abs=1e-6)
    assert lecture.fold_errors == pytest.approx(validation, abs=1e-6)


def test_scikit_learn_gives_the_helpers_scores_on_the_same_folds(lecture):
    options = {"cv": PredefinedSplit(lecture.fold_of_row), "scoring": "neg_root_mean_squared_error"}
    result = cross_validate(lecture.model, lecture.X, lecture.y, return_train_score=True, **options)
    for name in ("test", "train"):
        assert -result[f"{name}_score"] == pytest.approx(lecture.scores[name].to_numpy())
    assert -lecture.result["test_score"].mean() == pytest.approx(1.1, abs=0.05)


def test_the_score_is_right_on_average_and_uncorrelated_with_the_fitted_models_error(lecture):
    new = np.column_stack([np.ones(len(lecture.y_new)), lecture.X_new])
    signal = new @ [2.5, 1.5, -4.2]
    scores, true_errors = [], []
    for seed in range(1000):
        X, y = redraw(lecture, seed, 0)
        scores.append(errors(X, y)[1])
        true_errors.append(np.sqrt(1 + np.mean((new @ np.linalg.lstsq(X, y)[0] - signal) ** 2)))
    assert np.mean(scores) == pytest.approx(np.mean(true_errors), abs=0.01)
    assert abs(np.corrcoef(scores, true_errors)[0, 1]) < 0.1


def test_the_error_on_new_rows_is_just_above_the_irreducible_error(lecture):
    assert 1 < lecture.rmse(lecture.X_new, lecture.y_new, lecture.model) < 1.05


def test_one_split_is_a_lottery_that_cross_validation_steadies(lecture):
    assert lecture.single_splits.min() < 0.8 < 1.4 < lecture.single_splits.max()
    assert lecture.single_splits.std() > 4 * lecture.reshuffled.std()


def test_no_shuffle_cures_a_noisy_sample_and_other_samples_err_either_way(lecture):
    noise = lecture.y - (2.5 + lecture.X @ [1.5, -4.2])
    assert np.sqrt(np.mean(noise**2)) > 1.05
    assert lecture.reshuffled.min() > lecture.on_new_rows
    too_high = []
    for seed in range(100):
        X, y = redraw(lecture, seed, 0)
        fitted = LinearRegression().fit(X[:, 1:], y)
        too_high.append(errors(X, y)[1] > lecture.rmse(lecture.X_new, lecture.y_new, fitted))
    assert 0.35 < np.mean(too_high) < 0.65


def test_out_of_fold_predictions_are_in_row_order_and_pool_to_a_similar_score(lecture):
    X, y = lecture.X, lecture.y
    for train, held in PredefinedSplit(lecture.fold_of_row).split():
        expected = LinearRegression().fit(X[train], y[train]).predict(X[held])
        assert lecture.predictions[held] == pytest.approx(expected)
    assert 0.001 < lecture.pooled - lecture.scores["test"].mean() < 0.05


def test_noise_lowers_training_error_and_raises_validation_error(lecture):
    assert lecture.by_tens.loc["train"].is_monotonic_decreasing
    assert lecture.by_tens.loc["test"].is_monotonic_increasing
    for seed in SEEDS:
        X, y = redraw(lecture, seed, 70)
        training, validation = np.transpose([errors(X[:, : 3 + m], y) for m in (0, 40, 70)])
        assert (np.diff(training) < 0).all()
        assert (np.diff(validation) > 0).all()


def test_the_grid_of_tens_steps_over_a_peak_near_77_columns(lecture):
    assert lecture.peak == 77
    assert lecture.by_ones.loc["test", 77] > 1.5 * lecture.by_tens.loc["test"].max()
    for seed in SEEDS:
        X, y = redraw(lecture, seed, 120)
        none, before, peak, after = (errors(X[:, : 3 + m], y)[1] for m in (0, 70, 77, 120))
        assert peak > before
        assert peak > after > none


def test_the_smallest_gap_picks_the_worst_model(lecture):
    table = lecture.diagnosis
    assert (table["test"] - table["train"]).idxmin() == table["test"].idxmax()
    assert table["test"].idxmin() == "The two real features"


def test_two_folds_are_pessimistic_and_variable_and_ten_are_close_to_leave_one_out(lecture):
    def check(by_k):
        assert np.mean(by_k[2]) > np.mean(by_k[10])
        assert np.std(by_k[2]) > np.std(by_k[10])
        assert np.mean(by_k[10]) == pytest.approx(by_k[100][0], rel=0.06)

    check(lecture.by_k)
    for seed in range(10):
        X, y = redraw(lecture, seed, 20)
        by_k = {k: [errors(X, y, k, deal)[1] for deal in range(12)] for k in (2, 10)}
        check(by_k | {100: [errors(X, y, 100)[1]]})


def test_duplicated_rows_flatter_the_model(lecture):
    assert lecture.twice < lecture.truth < lecture.once
    flattered = []
    for seed in SEEDS:
        X, y = redraw(lecture, seed, 50)
        X_new, y_new = redraw(lecture, 1000 + seed, 50)
        truth = np.sqrt(np.mean((y_new - X_new @ np.linalg.lstsq(X, y)[0]) ** 2))
        flattered.append(errors(np.vstack([X, X]), np.tile(y, 2))[1] < truth)
    assert np.mean(flattered) >= 0.9


def test_more_folds_help_the_honest_estimate_and_worsen_the_leak(lecture):
    def mean_error(X, y, k):
        X = np.column_stack([np.ones(len(y)), X])
        return np.mean([errors(X, y, k, seed)[1] for seed in range(5)])

    honest, leaky = (lecture.X_50, lecture.y), (lecture.X_twice, lecture.y_twice)
    assert lecture.truth < mean_error(*honest, 20) < mean_error(*honest, 5)
    assert mean_error(*leaky, 20) < mean_error(*leaky, 5) < lecture.truth


def test_dropping_a_real_feature_underfits(lecture):
    assert lecture.try_it.without_x1.tolist() == pytest.approx([np.hypot(4.2, 1)] * 2, rel=0.15)
