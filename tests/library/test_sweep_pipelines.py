"""Sweeps of pipelines against scikit-learn fitting the whole pipeline for every α and fold."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectFromModel, SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder

from course_utils import load_table, sweep_alpha
from course_utils.sweeps import pipelines, refit

FOLDS = KFold(2, shuffle=True, random_state=0)
NUMBERS, KINDS = ["a", "b"], ["common", "rare"]


def mixed(seed, n=90):
    """Numbers with gaps, and categories of which some turn up in only one fold."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.normal(size=n), "b": 1000 * rng.lognormal(size=n)})
    X["common"] = rng.choice(list("xyz"), n)
    X["rare"] = rng.geometric(0.2 if seed % 2 else 0.03, n).astype(str)
    y = (X["a"] + (X["common"] == "x") + rng.normal(size=n)).to_numpy()
    X.loc[::9, "a"] = np.nan
    return X.set_axis(rng.permutation(n)), y


def prepare(sparse=False, scale=True, encoder=None, numbers=NUMBERS, kinds=KINDS):
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler() if scale else None), numbers),
        (encoder or OneHotEncoder(handle_unknown="ignore"), kinds),
        sparse_threshold=float(sparse),
    )


def assert_same(model, reference, X, y, alphas, tolerance, scoring="r2", parameter=None):
    name, last = reference.steps[-1]
    parameter = parameter or f"{name}__{'alpha' if hasattr(last, 'alpha') else 'C'}"
    own = parameter.rpartition("__")[2]
    sweep = sweep_alpha(model, X, y, alphas, FOLDS, parameter=own, scoring=scoring)
    expected = validation_curve(
        reference, X, y, param_name=parameter, param_range=alphas, cv=FOLDS, scoring=scoring
    )
    found = [sweep.train_scores, sweep.test_scores]
    np.testing.assert_allclose(found, expected, tolerance, tolerance)


@pytest.fixture
def no_refit(monkeypatch):
    monkeypatch.setattr(refit, "fitted", lambda *_: pytest.fail("refitted"))


@pytest.mark.parametrize("seed", range(8))
def test_ridge_behind_one_hot_columns(seed, no_refit):
    scale = seed < 6
    model = make_pipeline(prepare(sparse=seed % 4 < 2, scale=scale), Ridge())
    reference = make_pipeline(prepare(scale=scale), Ridge(solver="svd"))
    alphas = [1e-2, 1, 100]
    assert_same(model, reference, *mixed(seed, 90 if scale else 300), alphas, 1e-8)


@pytest.mark.parametrize("seed", range(6))
def test_lasso_and_elastic_net_behind_one_hot_columns(seed, no_refit):
    last = [Lasso(), ElasticNet()][seed // 4]
    model = make_pipeline(prepare(sparse=seed % 4 < 2), last)
    reference = make_pipeline(prepare(), clone(last).set_params(tol=1e-13, max_iter=10**6))
    assert_same(model, reference, *mixed(seed), [0.003, 0.03, 0.3], 1e-4)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "roc_auc"])
def test_logistic_regression_behind_sparse_columns(scoring, no_refit):
    X, y = mixed(1)
    model = make_pipeline(prepare(sparse=True), LogisticRegression())
    reference = make_pipeline(prepare(), LogisticRegression(solver="newton-cholesky", tol=1e-12))
    assert_same(model, reference, X, np.where(y > 0, "up", "down"), [0.01, 100], 1e-5, scoring)


def test_ames_with_every_column(no_refit):
    X = load_table("ames").drop(columns=["Order", "PID"])
    y, numbers = np.log(X.pop("price")), list(X.select_dtypes("number"))
    columns = {"numbers": numbers, "kinds": [name for name in X if name not in numbers]}
    model = make_pipeline(prepare(sparse=True, **columns), Ridge())
    assert_same(model, make_pipeline(prepare(**columns), Ridge()), X, y, [1e-3, 10], 1e-8)


@pytest.mark.filterwarnings("ignore:.*(shuffle|random_state).*:FutureWarning")
@pytest.mark.parametrize(
    "steps",
    [
        # Fitting gives other values than transforming the same rows does.
        [prepare(encoder=TargetEncoder(random_state=0)), Ridge()],
        # What it gives for a row depends on the rows that come with it.
        [prepare(), FunctionTransformer(lambda X: X - X.mean(axis=0)), Ridge()],
        [prepare(), "passthrough", SelectKBest(f_regression, k=3), None, Ridge()],
        [
            prepare(encoder=OneHotEncoder(handle_unknown="ignore", sparse_output=False)).set_output(
                transform="pandas"
            ),
            Ridge(),
        ],
        # These overwrite what they are given.
        [prepare(), StandardScaler(copy=False), Ridge(copy_X=False, solver="lsqr", tol=1e-3)],
        [prepare(sparse=True), Ridge(fit_intercept=False)],
    ],
)
def test_any_earlier_steps(steps):
    model = make_pipeline(*steps)
    assert_same(model, model, *mixed(1), [0.1, 10], 1e-8)


@pytest.mark.parametrize(
    ("later", "parameter"),
    [
        ([make_pipeline(StandardScaler(), Ridge())], "pipeline__ridge__alpha"),
        ([SelectFromModel(Lasso()), LinearRegression()], "selectfrommodel__estimator__alpha"),
    ],
)
def test_a_penalty_that_is_not_in_the_last_step(later, parameter):
    model = make_pipeline(prepare(), StandardScaler(), *later)
    assert_same(model, model, *mixed(1), [0.01, 0.2], 1e-8, parameter=parameter)


def test_documents():
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(["red", "green", "blue", "grey"], 6)) for _ in range(40)]
    y = [text.count("red") for text in texts]
    dense = FunctionTransformer(lambda X: X.toarray())
    model = make_pipeline(TfidfVectorizer(), Ridge())
    assert_same(model, make_pipeline(TfidfVectorizer(), dense, Ridge()), texts, y, [0.1, 1], 1e-8)


def test_a_large_sparse_table_is_refitted_as_it_is(monkeypatch):
    monkeypatch.setattr(pipelines, "_MOST_CELLS", 100)
    model = make_pipeline(prepare(sparse=True), Ridge())
    assert_same(model, model, *mixed(1), [0.1, 10], 1e-12)


@pytest.mark.parametrize("last", [Ridge(), Ridge(positive=True)])
def test_earlier_steps_are_fitted_once_a_fold_and_on_its_training_rows(last):
    seen = []

    class Watched(SimpleImputer):
        def fit(self, X, y=None):
            seen.append(list(X.index))
            return super().fit(X, y)

    X, y = mixed(0)
    model = make_pipeline(Watched(), last)
    sweep_alpha(model, X[NUMBERS], y, [1, 2, 3], FOLDS)
    assert seen == [list(X.index[train]) for train, _ in FOLDS.split(X)]
    assert not hasattr(model[0], "statistics_")


def test_a_scorer_of_your_own_gets_the_whole_pipeline_and_the_original_columns():
    def worst_error_of_x(model, X, y):
        assert model.named_steps["ridge"].coef_.any()
        return -np.abs(model.predict(X) - y)[X["common"] == "x"].max()

    model = make_pipeline(prepare(), Ridge())
    assert_same(model, model, *mixed(0), [0.1, 10], 1e-12, worst_error_of_x)


@pytest.mark.parametrize("alphas", [None, [1]])
@pytest.mark.parametrize(
    ("columns", "message"), [(NUMBERS, "missing .* 'a'"), (["b", "common"], "not numbers")]
)
def test_what_the_steps_leave_unusable_is_named(columns, message, alphas):
    X, y = mixed(0)
    with pytest.raises(ValueError, match=message):
        sweep_alpha(make_pipeline(FunctionTransformer(), Ridge()), X[columns], y, alphas)
