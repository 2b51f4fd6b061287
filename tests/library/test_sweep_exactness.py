"""`sweep_alpha` against scikit-learn fitted once for every α and fold."""

import tracemalloc

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, Lasso, LassoLars, Ridge
from sklearn.model_selection import GroupKFold, KFold, RepeatedKFold, ShuffleSplit, TimeSeriesSplit
from sklearn.preprocessing import StandardScaler

from course_utils import load_covid, load_covid_extract, sweep_alpha
from course_utils.sweeps import folds, homotopy, lasso, refit
from course_utils.sweeps.folds import rows_of

TIGHT = {"tol": 1e-13, "max_iter": 2_000_000}
SPLITTERS = [
    KFold(4, shuffle=True, random_state=0),
    GroupKFold(3),
    RepeatedKFold(n_splits=3, n_repeats=2, random_state=0),
    TimeSeriesSplit(3),
    ShuffleSplit(3, train_size=0.6, test_size=0.2, random_state=0),
]
SHAPES = [(40, 5), (24, 40), (30, 22), (60, 1)]
QUIRKS = ["none", "constant", "duplicate", "scales", "huge mean", "rare dummy", "outlier"]


def awkward_data(seed):
    rng = np.random.default_rng(seed)
    n, p = SHAPES[seed % len(SHAPES)]
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    y = X[:, :3].sum(axis=1) + rng.normal(size=n) + 50
    match QUIRKS[seed % len(QUIRKS)]:
        case "constant":
            X = np.c_[X, np.full(n, 0.1)]
        case "duplicate":
            X = np.c_[X, X[:, 0], -X[:, 0]]
        case "scales":
            X = X * np.logspace(-3, 3, p)
        case "huge mean":
            X = X + 1e6
        case "rare dummy":
            X = np.c_[X, np.arange(n) == n - 3]
        case "outlier":
            X[-1, 0] = 1e4
    return X, y


def loop(model, X, y, alphas, splits, scale, scoring):
    scores = np.empty((2, len(alphas), len(splits)))
    for fold, split in enumerate(splits):
        Z = StandardScaler().fit(X[split[0]]).transform(X) if scale else X
        for index, alpha in enumerate(alphas):
            fitted = clone(model).set_params(alpha=alpha).fit(Z[split[0]], y[split[0]])
            for side, part in enumerate(split):
                mse = np.mean((y[part] - fitted.predict(Z[part])) ** 2)
                scores[side, index, fold] = (
                    mse**0.5 if scoring == "rmse" else 1 - mse / y[part].var()
                )
    return scores


def assert_matches_loop(model, X, y, alphas, cv, scale, scoring="r2"):
    groups = np.arange(len(y)) // 3 if isinstance(cv, GroupKFold) else None
    scaler = StandardScaler() if scale else None
    sweep = sweep_alpha(model, X, y, alphas, cv, scaler=scaler, scoring=scoring, groups=groups)
    ridge = isinstance(model, Ridge)
    reference = model if ridge else clone(model).set_params(**TIGHT)
    expected = loop(reference, X, y, alphas, list(cv.split(X, y, groups)), scale, scoring)
    tolerance = 1e-8 if ridge else 1e-4
    np.testing.assert_allclose(
        [sweep.train_scores, sweep.test_scores], expected, tolerance, tolerance
    )


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning", "ignore:Singular matrix")
@pytest.mark.parametrize("seed", range(56))
def test_ridge_on_awkward_data(seed):
    scoring = "rmse" if seed % 3 == 0 else "r2"
    alphas = [3, 0, 1e4, 1e-3, 3]
    assert_matches_loop(
        Ridge(), *awkward_data(seed), alphas, SPLITTERS[seed % 5], seed >= 28, scoring
    )


@pytest.mark.parametrize("seed", range(56))
def test_lasso_and_elastic_net_on_awkward_data(seed):
    model = [Lasso(), ElasticNet(l1_ratio=0.5), Lasso(), ElasticNet(l1_ratio=0.05)][seed // 3 % 4]
    alphas = [0.1, 50, 0.02, 0.6, 0.5]
    assert_matches_loop(model, *awkward_data(seed), alphas, SPLITTERS[seed % 5], seed >= 28)


@pytest.mark.filterwarnings("ignore:With alpha=0", "ignore:.*no regularization", "ignore:Objective")
def test_lasso_with_no_penalty_is_least_squares():
    X, y = awkward_data(0)
    ols = sweep_alpha(Ridge(), X, y, [0]).test_scores
    np.testing.assert_allclose(sweep_alpha(Lasso(), X, y, [0, 1]).test_scores[:1], ols, atol=1e-8)


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning", "ignore:Singular matrix")
@pytest.mark.parametrize("cv", [KFold(5, shuffle=True, random_state=146), TimeSeriesSplit(3)])
@pytest.mark.parametrize(("load", "target"), [(load_covid, "OR"), (load_covid_extract, "WA")])
def test_ill_conditioned_covid_table(load, target, cv):
    X = load().astype(float)
    y, X = X.pop(target).to_numpy(), X.to_numpy()
    assert_matches_loop(Ridge(), X, y, [1e-4, 1, 1e4, 1e9], cv, scale=False)
    assert_matches_loop(Ridge(), X, y, [1e-6, 1e-2, 1, 100], cv, scale=True)
    assert_matches_loop(Lasso(), X, y, [3, 30, 300], cv, scale=True)


@pytest.mark.parametrize("model", [Ridge(), Lasso(), ElasticNet()])
@pytest.mark.parametrize("seed", [0, 1, 2, 8, 21, 24])
def test_ordinary_data_needs_no_refit(model, seed, monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    sweep = sweep_alpha(model, *awkward_data(seed), cv=4, scaler=StandardScaler())
    assert np.isfinite(sweep.test_scores).all()


def test_a_square_table_whose_folds_are_well_conditioned_needs_no_refit(monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(41, 38)), rng.normal(size=41)
    assert_matches_loop(Ridge(), X, y, [1e-6, 1], KFold(4), scale=False)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("model", [Ridge(), ElasticNet()])
def test_categories_that_are_held_out_whole_cost_no_further_pass(model, scale, monkeypatch):
    X, y = awkward_data(0)
    X, rows_read, products = np.c_[X, np.eye(len(y))[:, ::7]], [], folds._products

    def counted(X, y, rows, origin):
        rows_read.append(len(rows))
        return products(X, y, rows, origin)

    monkeypatch.setattr(folds, "_products", counted)
    assert_matches_loop(model, X, y, [0.01, 1], KFold(4), scale)
    assert sum(rows_read) == 2 * len(y)


def test_the_wide_unscaled_covid_table_needs_no_refit(monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    X = load_covid().astype(float)
    y, X = X.pop("OR").to_numpy(), X.to_numpy()
    assert_matches_loop(Ridge(solver="svd"), X, y, [1e3, 3e4, 1e9], KFold(4), False, "rmse")


def relative_duality_gap(X, y, coef, alpha):
    """No coefficients have a lasso objective that is lower by more than this share."""
    residuals, penalty = y - X @ coef, len(y) * alpha
    objective = residuals @ residuals / 2 + penalty * np.abs(coef).sum()
    dual = residuals * min(1, penalty / np.abs(X.T @ residuals).max())
    return 1 - (dual @ y - dual @ dual / 2) / objective


@pytest.mark.parametrize("seed", range(24))
def test_a_wide_scaled_lasso_is_optimal_even_where_coordinate_descent_stalls(seed, monkeypatch):
    # At α = 1e-4, Lasso(tol=1e-12, max_iter=100_000) stops with gaps up to 0.6, and R² off by 0.1.
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 200)) + seed % 3 * rng.normal(size=(60, 1))
    X *= rng.uniform(0.1, 10, 200)
    y = X[:, :5] @ rng.normal(size=5) + rng.normal(size=60)
    split = next(KFold(5, shuffle=True, random_state=seed).split(X))
    alphas = np.logspace(-4, 0, [3, 9, 41, 101][seed % 4])
    fold = lasso.WideFold(rows_of(X, y, split, scale=True))
    coefs = lasso.paths([fold] * (1 + seed // 12), alphas, 1)[0]  # Two go by homotopy.
    Z, centred = StandardScaler().fit_transform(X[split[0]]), y[split[0]] - y[split[0]].mean()
    for coef, alpha in zip(coefs.T, alphas, strict=True):
        assert relative_duality_gap(Z, centred, coef, alpha) < 1e-8

    # Least angle regression is scikit-learn's own exact method.
    sweep = sweep_alpha(Lasso(), X, y, alphas, [split], scaler=StandardScaler())
    some = [0, len(alphas) // 2]
    expected = loop(LassoLars(max_iter=5000), X, y, alphas[some], [split], True, "r2")
    np.testing.assert_allclose(sweep.test_scores[some], expected[1], atol=1e-8)


@pytest.mark.parametrize("n", [40, 160], ids=["wide", "tall"])
def test_of_several_lasso_solutions_one_is_found_even_where_descent_is_cut_short(n, monkeypatch):
    monkeypatch.setattr(lasso, "_DESCENT_PRODUCTS", 0)
    rng = np.random.default_rng(0)
    kinds = rng.geometric(0.15, (3, n))
    X = np.hstack([kind[:, None] == np.unique(kind) for kind in kinds]).astype(float)
    y, split = rng.normal(size=n), np.split(np.arange(n), [3 * n // 4])
    rows, alphas = rows_of(X, y, split, scale=False), np.array([1e-5, 1e-4])
    train, test = (part @ part.T for part in (rows.train, rows.test))
    tall = lasso.TallFold(train[:-1, :-1], train[-1, :-1], train[-1, -1], test, len(split[0]))
    fold = lasso.WideFold(rows) if n == 40 else tall
    for coef, alpha in zip(lasso.paths([fold], alphas, 1)[0].T, alphas, strict=True):
        assert relative_duality_gap(rows.train[:-1].T, rows.train[-1], coef, alpha) < 1e-7


@pytest.mark.parametrize("seed", range(4))
def test_the_end_of_a_slow_descent_is_foreseen(seed, monkeypatch):
    monkeypatch.setattr(lasso, "_DESCENT_PRODUCTS", 0)
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))
    rng = np.random.default_rng(seed)
    kinds = rng.geometric(0.3, (5, 300))
    X = np.hstack([kind[:, None] == np.unique(kind) for kind in kinds]).astype(float)
    y, split = X @ rng.normal(size=X.shape[1]) + rng.normal(size=300), np.split(range(300), [200])
    expected = loop(Lasso(precompute=True, tol=1e-11, max_iter=10**5), X, y, [2e-5], [split], 0, "")
    found = sweep_alpha(Lasso(), X, y, [2e-5], [split]).test_scores
    np.testing.assert_allclose(found, expected[1], 0, 3e-7)


@pytest.mark.parametrize("seed", range(12))
def test_the_homotopy_alone_agrees_with_active_sets_alone(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(35, 100), rng.integers(2, 25)
    X = (rng.normal(size=(n, p)) + seed * rng.normal(size=(n, 1))) * rng.lognormal(size=p)
    y, model = X[:, 0] - X[:, 1] + rng.normal(size=n), ElasticNet(l1_ratio=[1, 0.7][seed % 2])
    with monkeypatch.context() as patch:
        patch.setattr(lasso, "solve", lambda *_: pytest.fail("the homotopy left a gap"))
        at_once = sweep_alpha(model, X, y, cv=5)
    monkeypatch.setattr(homotopy, "solve", lambda *_: np.nan)
    np.testing.assert_allclose(
        at_once.test_scores, sweep_alpha(model, X, y, cv=5).test_scores, 1e-8
    )


def test_a_constant_validation_fold_scores_as_in_scikit_learn():
    X, y = awkward_data(0)
    y[:10] = 50
    assert (sweep_alpha(Ridge(), X, y, [1, 2], KFold(4)).test_scores[:, 0] == 0).all()


def test_memory_stays_below_the_size_of_a_tall_input():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(50_000, 100)), rng.normal(size=50_000)
    tracemalloc.start()
    sweep_alpha(Ridge(), X, y, scaler=StandardScaler())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes
