import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeCV
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import do_Kfold, kfold, rmse, sweep_alpha

rng = np.random.default_rng(0)
X = rng.normal(size=(23, 3)) * [1, 10, 100]
y = X @ [1, 0.2, 0.01] + rng.normal(size=23)
shuffled_index = rng.permutation(23) + 100
with_nan = np.where(X[2, 1] == X, np.nan, X)

HELPERS = {
    "kfold": lambda model, X, y, k: kfold(k, X, y, model, rng=1).to_numpy(),
    "do_Kfold": lambda model, X, y, k: do_Kfold(model, X, y, k),
    "sweep_alpha": lambda model, X, y, k: sweep_alpha(model, X, y, [1, 2], k).test_scores,
}
every_helper = pytest.mark.parametrize("helper", HELPERS.values(), ids=HELPERS)


def test_rmse_does_not_broadcast_a_column():
    expected = root_mean_squared_error(y, LinearRegression().fit(X, y).predict(X))
    for fitted_on in (y, y[:, None]):
        model = LinearRegression().fit(X, fitted_on)
        assert [rmse(X, y, model), rmse(X, y[:, None], model)] == pytest.approx([expected] * 2)


def test_do_kfold_equals_cross_validate_on_a_pipeline():
    folds = KFold(5, shuffle=True, random_state=146)
    pipeline = make_pipeline(StandardScaler(), Ridge(5))
    expected = cross_validate(pipeline, X, y, cv=folds, return_train_score=True)
    scores = do_Kfold(Ridge(5), X, y, 5, StandardScaler())
    np.testing.assert_allclose(scores, [expected["train_score"], expected["test_score"]])


@pytest.mark.parametrize("k", [2, 7, 22, 23])
def test_kfold_leaves_no_fold_empty(k):
    errors = kfold(k, X, y, LinearRegression())
    assert errors.shape == (k, 2)
    assert np.isfinite(errors).all(axis=None)


@every_helper
def test_lists_frames_and_columns_give_the_same_scores(helper):
    expected = helper(Ridge(), X, y, 4)
    for same_X, same_y in [
        (X.tolist(), y.tolist()),
        (X, y[:, None]),
        (X.astype(object), y.astype(object)),
        (pd.DataFrame(X, shuffled_index, list("abc")), pd.Series(y, shuffled_index)),
        (pd.DataFrame(X).convert_dtypes(), pd.DataFrame({"y": y}, shuffled_index)),
    ]:
        np.testing.assert_allclose(helper(Ridge(), same_X, same_y, 4), expected)
    np.testing.assert_allclose(helper(Ridge(), X[:, 0], y, 4), helper(Ridge(), X[:, :1], y, 4))


@every_helper
def test_the_callers_model_and_data_are_left_alone(helper):
    model, my_X, my_y = Ridge(7, copy_X=False), X.copy(), y.copy()
    np.testing.assert_allclose(helper(model, my_X, my_y, 4), helper(Ridge(7), X, y, 4))
    assert vars(model) == vars(Ridge(7, copy_X=False))
    assert (my_X == X).all() and (my_y == y).all()


@every_helper
@pytest.mark.parametrize(
    ("model", "bad_X", "bad_y", "k", "message"),
    [
        (Ridge(), with_nan, y, 4, r"missing \(NaN\).*columns 1"),
        (Ridge(), X, with_nan[:, 1], 4, "y has missing"),
        (Ridge(), pd.DataFrame({"a": y, "brand": "A"}), y, 4, r"not numbers \('brand'\)"),
        (Ridge(), X, ["a"] * 23, 4, "y holds text"),
        (Ridge(), X, y[1:], 4, "23 rows but y has 22"),
        (Ridge(), X, X, 4, "pass one column"),
        (Ridge(), [[1, 2], [3]], [1, 2], 2, "differ in length"),
        (Ridge(), X, y, 1, "from 2 to the number of rows"),
        (Ridge(), X, y, 24, "from 2 to the number of rows"),
        (Ridge(), X, y, 2.5, "whole number"),
        (Ridge(-1), X, y, 4, "cannot be negative"),
        (Ridge, X, y, 4, r"as in Ridge\(\)"),
        (X, y, Ridge(), 4, "order of the arguments"),
    ],
)
def test_bad_input_says_what_to_do(helper, model, bad_X, bad_y, k, message):
    with pytest.raises(ValueError, match=message):
        helper(model, bad_X, bad_y, k)


@pytest.mark.parametrize("name", ["do_Kfold", "sweep_alpha"])
def test_one_row_folds_have_no_r2(name):
    with pytest.raises(ValueError, match="at most 11 folds"):
        HELPERS[name](Ridge(), X, y, 12)


@every_helper
def test_a_pipeline_may_fill_in_missing_values(helper):
    assert np.isfinite(helper(make_pipeline(SimpleImputer(), Ridge()), with_nan, y, 4)).all()


def encoding(column, model):
    columns = make_column_transformer((OneHotEncoder(), [column]), remainder="passthrough")
    return make_pipeline(columns, model)


def test_a_fitted_pipeline_is_scored_on_fewer_rows_than_it_could_be_fitted_on():
    table = pd.DataFrame({"a": X[:, 0], "brand": ["A", "B"] * 11 + ["A"]})
    assert kfold(23, table, y, encoding("brand", RidgeCV(cv=3))).shape == (23, 2)


@every_helper
def test_text_that_a_pipeline_encodes_is_not_blamed_for_its_failure(helper):
    table = pd.DataFrame({"a": with_nan[:, 1], "brand": "A"})
    with pytest.raises(ValueError, match=r"missing \(NaN\).*columns 'a'"):
        helper(encoding("brand", Ridge()), table, y, 4)
    with pytest.raises(ValueError, match="columns? of the dataframe"):
        helper(encoding("Brand", Ridge()), table, y, 4)


@every_helper
def test_sparse_matrices_and_documents_score_as_their_dense_table(helper):
    documents = pd.Series([" ".join(["aa"] * (i % 3) + ["bb"] * (i % 5)) for i in range(23)])
    counts = CountVectorizer().fit_transform(documents)
    expected = helper(Ridge(), counts.toarray(), y, 4)
    np.testing.assert_allclose(helper(Ridge(), coo_array(counts), y, 4), expected)
    reader = make_pipeline(CountVectorizer(), Ridge())
    np.testing.assert_allclose(helper(reader, documents, y, 4), expected)


def test_a_classifier_has_no_rmse():
    with pytest.raises(ValueError, match="use do_Kfold"):
        kfold(3, X, y > 0, LogisticRegression())


def test_a_classifier_may_have_text_labels():
    labels = np.where(y > 0, "high", "low")
    expected = cross_validate(
        LogisticRegression(), X, labels, cv=KFold(3, shuffle=True, random_state=146)
    )
    assert do_Kfold(LogisticRegression(), X, labels, 3)[1] == list(expected["test_score"])


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from course_utils import *", {"nbgrader", "sphinx", "course_utils.grading", "pooch"}),
        ("import course_utils.cli", {"numpy", "pandas", "sklearn", "nbgrader", "nbformat"}),
    ],
)
def test_imports_stay_light(code, unwanted):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not unwanted & set(loaded)
