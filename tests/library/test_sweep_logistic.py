"""Logistic sweeps against tightly converged scikit-learn, and every kind of `scoring`."""

import threading

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import f1_score, log_loss, make_scorer
from sklearn.model_selection import KFold, StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight
from threadpoolctl import threadpool_limits

from course_utils import compat, sweep_alpha
from course_utils.sweeps import likelihood, logistic, newton, refit

FOLDS = StratifiedKFold(2, shuffle=True, random_state=0)
TIGHT = {"solver": "newton-cg", "tol": 1e-12, "max_iter": 1000}
SHAPES = [(80, 5), (36, 60), (60, 25), (120, 1), (200, 12)]
QUIRKS = ["none", "separated", "constant", "duplicate", "scales", "repeated rows", "rare dummy"]
# scikit-learn's line search complains once it has reached rounding error.
pytestmark = pytest.mark.filterwarnings(
    "ignore:.*[Ll]ine [Ss]earch", "error::FutureWarning", "ignore:.*liblinear:FutureWarning"
)


def labelled(seed, classes=2):
    rng = np.random.default_rng(seed)
    n, p = SHAPES[seed % len(SHAPES)]
    quirk = QUIRKS[seed % len(QUIRKS)]
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    signal = X[:, :3].sum(axis=1) + rng.logistic(size=n) * (quirk != "separated")
    y = np.searchsorted(np.quantile(signal, [0.3, 0.55, 0.8][: classes - 1]), signal)
    match quirk:
        case "constant":
            X = np.c_[X, np.full(n, 0.1)]
        case "duplicate":
            X = np.c_[X, X[:, 0], -X[:, 0]]
        case "scales":
            X = X * np.logspace(-2, 2, p) + 5
        case "repeated rows":
            X[n // 2 :] = X[: n // 2]
        case "rare dummy":
            X = np.c_[X, np.arange(n) == 3]
    return X, y


def at_c(model, C):
    """Before scikit-learn 1.10, logistic regression takes no alpha."""
    return model.set_params(**{"alpha": 1 / C} if hasattr(model, "alpha") else {"C": C})


def loop(model, X, y, Cs, scoring, cv=FOLDS):
    found = []
    for C in Cs:
        each = clone(model)
        at_c(each[-1] if hasattr(each, "steps") else each, C)
        scores = cross_validate(each, X, y, cv=cv, scoring=scoring, return_train_score=True)
        found.append([scores["train_score"], scores["test_score"]])
    return np.swapaxes(found, 0, 1)


def both(sweep):
    return np.array([sweep.train_scores, sweep.test_scores])


def test_a_large_tables_folds_use_the_threads_that_numpy_may(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 30))
    y, Cs, cv = X[:, 0] > rng.logistic(size=2000), [1e-3, 0.1, 10], StratifiedKFold(5)
    model = make_pipeline(StandardScaler(), LogisticRegression(**TIGHT))
    expected, scores = loop(model, X, y, Cs, "neg_log_loss", cv), logistic.MaximumLikelihood.scores
    used = set()

    def noted(*arguments):
        used.add(threading.current_thread())
        return scores(*arguments)

    monkeypatch.setattr(logistic.MaximumLikelihood, "scores", noted)
    for threads in (1, 2):
        used.clear()
        with threadpool_limits(threads):
            sweep = sweep_alpha(model, X, y, Cs, cv, scoring="neg_log_loss")
        np.testing.assert_allclose(np.abs(both(sweep)), -expected, atol=1e-6)
        assert (threading.current_thread() in used) == (threads == 1)


@pytest.mark.parametrize("seed", range(42))
def test_awkward_data_is_solved_exactly_with_no_refit(seed, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(seed)
    classes = rng.choice([2, 2, 3, 4])
    X, y = labelled(seed, classes)
    names = [np.array(["yes", "no", "maybe", "also"], dtype=object), np.array([7, -1, 3, 0])]
    y = names[seed % 2][y]
    weights = [None, "balanced", {y[0]: 3.5}][rng.integers(3)]
    model = LogisticRegression(class_weight=weights, fit_intercept=bool(rng.integers(4)))
    scoring = ["neg_log_loss", "accuracy", "roc_auc" if classes == 2 else "neg_log_loss"][seed % 3]
    scaler, Cs = [None, StandardScaler()][rng.integers(2)], [1, 1e-3, 300, 0.5]
    sweep = sweep_alpha(model, X, y, Cs, FOLDS, scaler=scaler, scoring=scoring)
    expected = loop(make_pipeline(scaler, clone(model).set_params(**TIGHT)), X, y, Cs, scoring)
    np.testing.assert_allclose(both(sweep), expected, 1e-5, 1e-5)


def exact_log_losses(X, y, alphas, train, test):
    """Plain Newton steps from scikit-learn's answer, as its own stop is too early for tiny α."""
    k, rows = y.max() + 1, np.c_[X - X[train].mean(axis=0), np.ones(len(y))]
    onehot, ridge = np.eye(k)[y[train]], np.tile(np.arange(rows.shape[1]) < X.shape[1], k)
    for alpha in alphas:
        model = at_c(LogisticRegression(**TIGHT), 1 / alpha).fit(rows[train, :-1], y[train])
        b = np.c_[model.coef_, model.intercept_]
        b, penalty = (np.r_[-b, b] / 2, 2 * alpha * ridge) if k == 2 else (b, alpha * ridge)
        for _ in range(8):
            chances = softmax(rows[train] @ b.T, axis=1)
            gradient = ((chances - onehot).T @ rows[train]).ravel() + penalty * b.ravel()
            spread = chances[:, :, None] * (np.eye(k) - chances[:, None])
            hessian = np.einsum("nij,np,nq->ipjq", spread, rows[train], rows[train])
            hessian = hessian.reshape(b.size, -1) + np.diag(penalty) + np.outer(~ridge, ~ridge)
            b = b - np.linalg.solve(hessian, gradient).reshape(b.shape)
        yield log_loss(y[test], softmax(rows[test] @ b.T, axis=1), labels=range(k))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning", "ignore:newton-cg")
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("quirk", ["faint column", "copy in training", "outliers", "powers"])
def test_a_fine_grid_down_to_a_faint_penalty(quirk, classes, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    X, y = labelled(0, classes)
    split, noise = np.split(np.arange(80), [60]), np.random.default_rng(1).normal(size=80)
    X = {
        "faint column": np.c_[X, 1e-3 * (y + noise)],
        "copy in training": np.c_[X, X[:, 0] + (np.arange(80) >= 60)],
        "outliers": X**5,
        "powers": (2 + X[:, :1] / 3) ** np.arange(1, 6),
    }[quirk]
    alphas = np.logspace(-6, 4, 61)
    options = {"parameter": "alpha", "scoring": "log_loss"}
    found = sweep_alpha(compat.LogisticRegression(), X, y, alphas, [split], **options).test_scores
    expected = list(exact_log_losses(X, y, alphas[1::11], *split))
    np.testing.assert_allclose(found[1::11, 0], expected, 0, 1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning", "ignore:newton-cg")
@pytest.mark.parametrize("quirk", ["none", "faint column", "copy in training", "dummies"])
def test_stand_ins_for_a_large_hessian_are_as_exact(quirk, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(0)
    X, split = rng.normal(size=(700, 410)), np.split(np.arange(700), [600])
    y = 1 * (X[:, :5].sum(axis=1) > rng.logistic(size=700))
    X = {
        "none": X,
        "faint column": np.c_[X, 1e-3 * (y + rng.normal(size=700))],
        "copy in training": np.c_[X, X[:, 0] + (np.arange(700) >= 600)],
        "dummies": np.c_[X, np.eye(9)[np.arange(700) // 80][:, :8]],
    }[quirk]
    model, Cs = LogisticRegression(**TIGHT), np.logspace(-4, 4, 25)
    found = both(sweep_alpha(model, X, y, Cs, [split], scoring="neg_log_loss"))
    expected = loop(model, X, y, Cs[2::7], "neg_log_loss", [split])
    np.testing.assert_allclose(found[:, 2::7], expected, 0, 1e-5)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("quirk", ["none", "twins", "one large column"])
def test_a_wide_table_is_exact_whether_or_not_its_kernel_is(quirk, intercept, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    X, y = np.random.default_rng(0).normal(size=(40, 70)), np.arange(40) % 2
    if quirk == "twins":  # Of opposite classes, so they must tie.
        X[1::4] = X[::4]
    X[:, 0] *= 1e4 if quirk == "one large column" else 1
    model, Cs = LogisticRegression(fit_intercept=intercept, **TIGHT), [0.01, 100]
    for scoring in ("neg_log_loss", "roc_auc"):
        found = both(sweep_alpha(model, X, y, Cs, KFold(2), scoring=scoring))
        np.testing.assert_allclose(found, loop(model, X, y, Cs, scoring, KFold(2)), 0, 1e-5)


@pytest.mark.parametrize("alpha", [1e-4, 1])
def test_the_hessian_keeps_faint_rows_unless_the_penalty_drowns_them(alpha):
    is_rare = np.arange(100) < 30
    rows, chances = np.c_[is_rare, np.ones(100)], np.where(is_rare, 1e-4, 0.5)[None]
    loss = likelihood.Likelihood(rows, np.arange(100) // 65, np.ones(100), True)
    whole = loss.hessian(chances, rows, np.ones((1, 2), bool), alpha)
    np.testing.assert_allclose(loss.blocks(chances, rows, alpha)[0], whole)
    assert whole[0, 0] == pytest.approx(30e-4 * (alpha < 1), 1e-3)


def clustered(gap):
    """Four classes, in two pairs that lie `gap` apart in the training rows only."""
    X, y = labelled(4, 4)
    X = StandardScaler().fit_transform(X)
    X[:150, -1] += gap * (y[:150] % 2)
    return X, y, np.split(np.arange(200), [150])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning", "ignore:newton-cg")
@pytest.mark.parametrize("gap", [0, 30])
def test_a_block_for_each_class_is_as_exact_as_the_whole_hessian(gap, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    monkeypatch.setattr(newton, "_MANY_COEFFICIENTS", 0)
    (X, y, split), alphas = clustered(gap), np.logspace(-5, 3, 17)
    options = {"parameter": "alpha", "scoring": "log_loss"}
    found = sweep_alpha(compat.LogisticRegression(), X, y, alphas, [split], **options).test_scores
    expected = list(exact_log_losses(X, y, alphas[::5], *split))
    np.testing.assert_allclose(found[::5, 0], expected, 0, 1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_what_blocks_cannot_solve_is_refitted_if_the_whole_hessian_is_too_large(monkeypatch):
    monkeypatch.setattr(newton, "_MANY_COEFFICIENTS", 0)
    monkeypatch.setattr(likelihood.Likelihood, "hessian", lambda *_: pytest.fail("a whole Hessian"))
    for module in (newton, logistic):
        monkeypatch.setattr(module, "MOST_COEFFICIENTS", 30)
    (X, y, split), Cs = clustered(30), [1e-3, 100]
    found = both(sweep_alpha(LogisticRegression(), X, y, Cs, [split], scoring="neg_log_loss"))
    for at, model in enumerate([LogisticRegression(**TIGHT), LogisticRegression()]):
        expected = loop(model, X, y, [Cs[at]], "neg_log_loss", [split])
        np.testing.assert_allclose(found[:, [at]], expected, 1e-6)


def test_what_does_not_converge_is_refitted_as_exactly(monkeypatch):
    X, y = labelled(0)
    expected = sweep_alpha(LogisticRegression(), X, y, [0.1, 10], FOLDS, scoring="log_loss")
    monkeypatch.setattr(newton, "MOST_STEPS", 1)
    sweep = sweep_alpha(LogisticRegression(), X, y, [0.1, 10], FOLDS, scoring="log_loss")
    np.testing.assert_allclose(both(sweep), both(expected), 1e-6)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "neg_brier_score"], ids=["fast", "refitted"])
@pytest.mark.parametrize("model", [LogisticRegression(**TIGHT), LogisticRegression(C=7, **TIGHT)])
def test_alpha_is_one_over_c(model, scoring):
    X, y = labelled(0)
    Cs = np.array([0.01, 5, np.inf])
    expected = loop(LogisticRegression(**TIGHT), X, y, Cs, scoring)
    model = make_pipeline(None, model)
    by_c = sweep_alpha(model, X, y, Cs[:2], FOLDS, scoring=scoring)
    by_alpha = sweep_alpha(model, X, y, 1 / Cs, FOLDS, parameter="alpha", scoring=scoring)
    np.testing.assert_allclose(both(by_c), expected[:, :2], 1e-6)
    np.testing.assert_allclose(both(by_alpha), expected, 1e-6)
    assert (by_c.symbol, by_alpha.symbol) == ("C", "α")


def test_the_default_grid_and_the_choices_are_the_same_by_alpha_and_by_c():
    by_c, by_alpha = (
        sweep_alpha(LogisticRegression(), *labelled(0), cv=FOLDS, parameter=name)
        for name in ("C", "alpha")
    )
    np.testing.assert_allclose(by_alpha.alphas, 1 / by_c.alphas[::-1])
    assert by_alpha.best_alpha == pytest.approx(1 / by_c.best_alpha)
    assert by_alpha.one_se_alpha == pytest.approx(1 / by_c.one_se_alpha)


def test_a_model_that_sets_alpha_is_tuned_by_alpha():
    model = at_c(LogisticRegression(), 0.2)
    sweep = sweep_alpha(model, *labelled(0), [1, 2], FOLDS)
    assert sweep.symbol == ("α" if hasattr(model, "alpha") else "C")


def test_a_class_that_the_training_rows_lack_counts_as_missed():
    X, y = labelled(0)
    y[0] = 2
    sweep = sweep_alpha(LogisticRegression(), X, y, [1], KFold(2))
    expected = loop(LogisticRegression(**TIGHT), X, y, [1], "accuracy", KFold(2))
    np.testing.assert_allclose(both(sweep), expected)


def lasso_like(**options):
    old = getattr(LogisticRegression(), "penalty", None) == "l2"  # Before scikit-learn 1.8
    return LogisticRegression(**({"penalty": "l1"} if old else {"l1_ratio": 1}), **options)


def l1_log_losses(model, X, y, alpha, split):
    """By L-BFGS-B on the coefficients' positive and negative parts, in which the cost is smooth."""
    train, k, ratio = split[0], y.max() + 1, model.l1_ratio
    weights = compute_sample_weight(model.class_weight, y[train])
    spread = X[train].std(axis=0).clip(1e-3)
    rows = np.c_[(X - model.fit_intercept * X[train].mean(axis=0)) / spread, np.ones(len(y))]
    rows[:, -1], units = model.fit_intercept, np.r_[1 / spread, 0]
    outputs = np.eye(k)[:, int(k == 2) :]

    def log_chances(parts, some):
        b = np.subtract(*parts.reshape(2, -1, len(units)))
        return b, log_softmax(rows[some] @ (outputs @ b).T, axis=1)

    def cost(parts):
        b, logs = log_chances(parts, train)
        slope = outputs.T @ ((np.exp(logs) - np.eye(k)[y[train]]).T * weights) @ rows[train]
        l1, l2 = np.resize(alpha * ratio * units, len(parts)), alpha * (1 - ratio) * units**2
        value = l1 @ parts + (l2 * b**2).sum() / 2 - weights @ logs[range(len(train)), y[train]]
        return value, l1 + np.r_[slope + l2 * b, -slope - l2 * b].ravel()

    start, options = np.zeros(2 * outputs.shape[1] * len(units)), {"ftol": 0, "gtol": 1e-9}
    best = minimize(cost, start, jac=True, bounds=[(0, None)] * len(start), options=options).x
    return [-log_chances(best, some)[1][range(len(some)), y[some]].mean() for some in split]


@pytest.mark.parametrize("seed", range(14))
def test_an_l1_penalty_is_solved_exactly_with_no_refit(seed, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(seed)
    X, y = labelled(seed, rng.choice([2, 2, 3, 4]))
    model = compat.LogisticRegression(
        l1_ratio=rng.choice([1, 1, 0.4]),
        class_weight=[None, "balanced", {0: 3.5}][rng.integers(3)],
        fit_intercept=bool(rng.integers(4)),
    )
    alphas, split = [1, 1e4, 0.2, 1.5], next(FOLDS.split(X, y))
    sweep = sweep_alpha(model, X, y, alphas, [split], parameter="alpha", scoring="log_loss")
    expected = [l1_log_losses(model, X, y, alpha, split) for alpha in alphas[:3]]
    np.testing.assert_allclose(both(sweep)[:, :3, 0].T, expected, 1e-5, 1e-5)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "accuracy", "roc_auc"])
def test_an_l1_penalty_is_scikit_learns(scoring, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    X, y = labelled(0)
    model = lasso_like(solver="saga", tol=1e-10, max_iter=100_000, random_state=0)
    sweep = sweep_alpha(model, X, y, [0.3, 3], FOLDS, scoring=scoring)
    np.testing.assert_allclose(both(sweep), loop(model, X, y, [0.3, 3], scoring), 1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_of_several_l1_solutions_the_models_own_is_taken():
    X, y = labelled(0)
    X, split = np.c_[X, X[:, 0] + (np.arange(80) >= 60)], [np.split(np.arange(80), [60])]
    model = lasso_like(solver="saga", random_state=0)
    sweep = sweep_alpha(model, X, y, [1], split, scoring="neg_log_loss")
    np.testing.assert_allclose(both(sweep), loop(model, X, y, [1], "neg_log_loss", split), 1e-12)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("model", "scoring"),
    [
        (lasso_like(solver="liblinear", random_state=0), "neg_log_loss"),
        (lasso_like(solver="saga", tol=0.01, random_state=0), "roc_auc"),
        (LogisticRegression(solver="liblinear"), "neg_log_loss"),
        (LogisticRegression(max_iter=2), "neg_log_loss"),
        (LogisticRegression(tol=0.1), "neg_log_loss"),
        (LogisticRegression(), "neg_brier_score"),
        (LogisticRegression(), make_scorer(f1_score, pos_label=0)),
        (make_pipeline(StandardScaler(), LogisticRegression()), "average_precision"),
        (SVC(), "roc_auc"),
    ],
)
def test_other_models_and_scorers_get_their_own_answer(model, scoring):
    X, y = labelled(0)
    sweep = sweep_alpha(model, X, y, [0.1, 10], FOLDS, scoring=scoring)
    np.testing.assert_allclose(both(sweep), loop(model, X, y, [0.1, 10], scoring), 1e-12)


@pytest.mark.skipif(not hasattr(LogisticRegression, "set_callbacks"), reason="old scikit-learn")
def test_a_callback_that_stops_the_fit_is_obeyed():
    from sklearn.callback import FitCallback

    class StopEarly(FitCallback):
        def setup(self, estimator, context):
            pass

        teardown = on_fit_task_begin = setup

        def on_fit_task_end(self, estimator, context):
            return True

    X, y = labelled(0)
    model = LogisticRegression(solver="lbfgs").set_callbacks(StopEarly())
    stopped, plain = (
        both(sweep_alpha(each, X, y, [10], FOLDS, scoring="neg_log_loss"))
        for each in (model, LogisticRegression().fit(X, y))
    )
    np.testing.assert_allclose(stopped, loop(model, X, y, [10], "neg_log_loss"), 1e-12)
    assert not np.allclose(stopped, plain, 1e-2)


@pytest.mark.parametrize("scoring", ["neg_mean_squared_error", "neg_root_mean_squared_error"])
def test_scikit_learns_names_keep_their_sign(scoring):
    X, y = labelled(0)
    expected = cross_validate(Ridge(2), X, y, cv=KFold(3), scoring=scoring)["test_score"]
    sweep = sweep_alpha(Ridge(), X, y, [1e6, 2], KFold(3), scoring=scoring)
    np.testing.assert_allclose(sweep.test_scores[1], expected)
    assert sweep.best_alpha == 2


def test_log_loss_is_positive_and_lower_is_better():
    X, y = labelled(0)
    ours, theirs = (
        sweep_alpha(LogisticRegression(), X, y, cv=FOLDS, scoring=name)
        for name in ("log_loss", "neg_log_loss")
    )
    np.testing.assert_array_equal(ours.test_scores, -theirs.test_scores)
    assert ours.best_alpha == theirs.best_alpha == ours.to_frame()["test_mean"].idxmin()
    assert ours.one_se_alpha == theirs.one_se_alpha < ours.best_alpha
    assert not ours.at_edge and "log loss" in repr(ours)


@pytest.mark.parametrize("model", [LogisticRegression(), LogisticRegression(solver="liblinear")])
def test_log_loss_needs_no_validation_fold_to_hold_both_classes(model):
    X, y = labelled(0)
    sweep = sweep_alpha(model, X, y, [1], [(np.arange(1, 80), [0])], scoring="log_loss")
    chance = clone(model).set_params(tol=1e-8).fit(X[1:], y[1:]).predict_proba(X[:1])[0, y[0]]
    assert sweep.test_scores[0, 0] == pytest.approx(-np.log(chance), 1e-2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scoring": "rmse"}, "no RMSE"),
        ({"parameter": "c"}, "use 'alpha' or 'C'"),
        ({"parameter": "C", "model": Ridge()}, "use 'alpha'[.]"),
        ({"scoring": "rocauc"}, "Did you mean 'roc_auc'"),
        ({"scoring": ["roc_auc"]}, "any scikit-learn scorer"),
        ({"scoring": f1_score}, "make_scorer"),
        ({"scoring": "roc_auc", "cv": 40}, "StratifiedKFold"),
        ({"scoring": "roc_auc", "y": np.arange(80) % 3}, "roc_auc_ovr"),
        ({"scoring": "log_loss", "model": Ridge()}, "scores a classifier"),
        ({"scoring": "log_loss", "model": RidgeClassifier()}, "no probabilities"),
        ({"scoring": lambda *_: np.nan}, "undefined"),
        ({"y": np.arange(80) % 2 + 0.5}, "continuous"),
        ({"model": lasso_like(solver="lbfgs")}, "supports only"),
        ({"y": np.ones(80)}, "2 classes"),
        ({"X": np.full((80, 2), np.nan)}, "SimpleImputer"),
    ],
)
def test_bad_arguments_say_what_to_do(arguments, message):
    X, y = labelled(0)
    with pytest.raises(ValueError, match=message):
        sweep_alpha(**{"model": LogisticRegression(), "X": X, "y": y, "alphas": [1], **arguments})
