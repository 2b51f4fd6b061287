"""The conclusions of Lecture 7."""

import numpy as np
import pytest
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import sweep_alpha

LECTURE = "07_splits_that_lie"
LOADS_DATA = True


def test_oregons_errors_are_the_known_ones(as_published):
    assert as_published.errors.round().to_dict("index") == {
        "OLS": {"shuffled": 1058, "blocked": 4999, "forward": 5674},
        "lasso": {"shuffled": 315, "blocked": 621, "forward": 785},
    }


@pytest.mark.parametrize("seed", range(3))
def test_measurements_alone_give_siblings_away(as_published, seed):
    nearest = make_pipeline(StandardScaler(), KNeighborsRegressor(1))
    table = as_published.pockets[as_published.sizes]

    def miss(cv, groups=None):
        guess = cross_val_predict(nearest, table, as_published.price, cv=cv, groups=groups)
        return np.mean(np.abs(as_published.price - guess))

    brands = GroupKFold(5, shuffle=True, random_state=seed)
    assert miss(KFold(5, shuffle=True, random_state=seed)) < miss(brands, as_published.brand)


def test_selecting_first_promises_much_and_delivers_chance(lecture):
    assert lecture.claimed.mean() > 0.8
    assert lecture.fresh == pytest.approx(0.5, abs=0.04)


def test_the_luck_of_chosen_columns_carries_into_validation(lecture):
    agree = np.sign(lecture.in_train) == np.sign(lecture.in_valid)
    assert agree[lecture.chosen].mean() > 0.85
    assert agree.mean() == pytest.approx(0.5, abs=0.05)


def test_the_pipeline_is_the_loop_by_hand(lecture):
    assert lecture.piped == pytest.approx(lecture.honest)


def test_on_every_data_set_the_leak_lies_and_the_pipeline_averages_chance(lecture):
    leaky, honest = lecture.repeats["select, then split"], lecture.repeats["pipeline"]
    assert leaky.min() > 0.75 > honest.max()
    assert honest.mean() == pytest.approx(0.5, abs=0.06)
    assert leaky.std() < honest.std()


def test_the_folds_by_hand_keep_brands_whole(lecture):
    for train, valid in lecture.by_hand:
        assert set(lecture.brand[train]).isdisjoint(lecture.brand[valid])
    assert sorted(np.concatenate([valid for _, valid in lecture.by_hand])) == list(range(80))


@pytest.mark.parametrize("seed", [146, 0, 1, 2, 3])
def test_prices_are_predictable_for_known_brands_only(lecture, seed):
    rows = KFold(5, shuffle=True, random_state=seed)
    brands = GroupKFold(5, shuffle=True, random_state=seed)
    known = lecture.mean_miss(lecture.pricer, rows)
    new = lecture.mean_miss(lecture.pricer, brands, lecture.brand)
    assert known < 0.65 * lecture.mean_miss(lecture.mean_only, rows)
    assert new > 1.7 * known
    assert new > 0.95 * lecture.mean_miss(lecture.mean_only, brands, lecture.brand)


def test_the_forward_splits_by_hand_are_scikit_learns(lecture):
    np.testing.assert_equal(lecture.forward_by_hand, list(lecture.forward.split(lecture.week)))


def test_neighbouring_weeks_are_alike_and_the_penalty_helps_under_every_split(lecture):
    assert lecture.oregon.autocorr() > 0.9
    assert (lecture.errors.loc["lasso"] < lecture.errors.loc["OLS"]).all()


@pytest.mark.parametrize("seed", [146, *range(8)])
def test_shuffling_weeks_flatters_both_models(lecture, seed):
    X, y, cv = lecture.others, lecture.oregon, KFold(5, shuffle=True, random_state=seed)
    lasso = sweep_alpha(lecture.models["lasso"], X, y, [30], cv, scoring="rmse")
    in_order = lecture.errors[["blocked", "forward"]].min(axis=1)
    assert lasso.test_scores.mean() < in_order["lasso"]
    assert lecture.cv_rmse(lecture.models["OLS"], X, y, cv) < in_order["OLS"]


@pytest.mark.parametrize("seed", range(5))
def test_brands_matter_little_for_pocket_depth(lecture, seed):
    task = lecture.try_it
    problem = task.ridge, task.X, task.height
    known = task.cv_rmse(*problem, KFold(5, shuffle=True, random_state=seed))
    unknown = task.cv_rmse(*problem, GroupKFold(5, shuffle=True, random_state=seed), task.brand)
    assert unknown == pytest.approx(known, rel=0.15)
    assert task.unknown == pytest.approx(task.known, rel=0.15)
    assert task.height.groupby(task.brand).transform("mean").var() < task.height.var() / 2


def test_the_baselines_beat_the_lasso_that_looks_eight_weeks_ahead(as_published):
    assert {name: round(score) for name, score in as_published.scores.items()} == {
        "lasso, fitted every 8 weeks": 785,
        "last week": 488,
        "last week × growth": 355,
    }


def test_weekly_refits_halve_the_error_and_land_between_the_baselines(lecture):
    scores, weekly = lecture.scores, lecture.forward_rmse(lecture.refitted)
    assert scores["last week × growth"] < weekly < scores["last week"]
    assert weekly < 0.6 * scores["lasso, fitted every 8 weeks"]


def test_without_weekly_reports_the_last_known_count_loses_to_the_lasso(lecture):
    last_known = lecture.oregon.copy()
    for train, valid in lecture.forward_by_hand:
        last_known.iloc[valid] = lecture.oregon.iloc[train[-1]]
    assert lecture.forward_rmse(last_known) > lecture.errors.loc["lasso", "forward"]
