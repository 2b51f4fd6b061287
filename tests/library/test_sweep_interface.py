import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.datasets import make_regression
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler
from sklearn.svm import SVR

from course_utils import AlphaSweep, do_Kfold, sweep_alpha, tuning

X, y = make_regression(40, 12, n_informative=4, noise=60, bias=30, random_state=0)


class DoubledRidge(Ridge):
    def predict(self, X):
        return 2 * super().predict(X)


@pytest.mark.parametrize("k", [2, np.int64(7), 10, 40])
@pytest.mark.parametrize("seed", [int, np.random.RandomState])
def test_a_number_of_folds_means_those_of_a_shuffled_kfold(k, seed):
    ours = tuning._splits(k, X, y, None, seed(3))
    np.testing.assert_equal(ours, list(KFold(k, shuffle=True, random_state=seed(3)).split(X)))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("model", "parameter", "scaler"),
    [
        (Ridge(fit_intercept=False), "alpha", StandardScaler()),
        (Ridge(solver="lsqr", tol=0.1), "alpha", None),
        (Ridge(), "alpha", MinMaxScaler()),
        (Ridge(), "alpha", StandardScaler(with_std=False)),
        (Ridge(), "alpha", StandardScaler(with_mean=False)),
        (Lasso(positive=True), "alpha", None),
        (Lasso(max_iter=1), "alpha", None),
        (DoubledRidge(), "alpha", None),
        (KernelRidge(kernel="rbf"), "alpha", None),
        (SVR(), "C", StandardScaler()),
        (make_pipeline(StandardScaler(), Ridge()), "ridge__alpha", None),
        (make_pipeline(PolynomialFeatures(), Ridge()), "ridge__alpha", None),
        (make_pipeline(PolynomialFeatures(), Ridge()), "ridge__alpha", StandardScaler()),
    ],
)
def test_any_model_gets_its_own_answer(model, parameter, scaler):
    sweep = sweep_alpha(model, X, y, [5, 0.5], 3, scaler=scaler)
    loop = [do_Kfold(clone(model).set_params(**{parameter: a}), X, y, 3, scaler) for a in [5, 0.5]]
    np.testing.assert_allclose(np.stack([sweep.train_scores, sweep.test_scores], 1), loop, 1e-8)


def test_leave_one_out_by_rmse():
    errors = abs(y - cross_val_predict(Ridge(3), X, y, cv=LeaveOneOut()))
    sweep = sweep_alpha(Ridge(), X, y, [3], LeaveOneOut(), scoring="rmse")
    np.testing.assert_allclose(sweep.test_scores[0], errors)


@pytest.mark.parametrize("model", [Ridge(), Lasso(), ElasticNet(l1_ratio=0.9)])
@pytest.mark.parametrize("units", [1e-2, 1, 1e3])
@pytest.mark.parametrize("scaler", [None, StandardScaler()])
def test_the_default_grid_surrounds_the_best_alpha(model, units, scaler):
    sweep = sweep_alpha(model, X * units, y, cv=5, scaler=scaler, scoring="rmse")
    assert np.ptp(np.diff(np.log(sweep.alphas))) < 1e-9
    assert not sweep.at_edge


def test_a_sparse_matrix_gets_the_same_default_grid():
    dense, sparse = (sweep_alpha(Lasso(), table, y, cv=2).alphas for table in (X, csr_array(X)))
    np.testing.assert_allclose(sparse, dense)


@pytest.mark.filterwarnings("ignore:'C' was deprecated")
def test_a_classifier_is_tuned_by_c_and_accuracy():
    sweep = sweep_alpha(LogisticRegression(), X, y > 30, cv=2)
    expected = do_Kfold(LogisticRegression(C=sweep.best_alpha), X, y > 30, 2)[1]
    assert sweep.test_scores.mean(axis=1).max() == np.mean(expected)
    assert "best C" in repr(sweep) and "accuracy" in repr(sweep)


@pytest.mark.parametrize(
    ("sign", "name", "symbol", "one_se"),
    [(1, "R²", "α", 10), (-1, "RMSE", "α", 10), (1, "R²", "C", 0.1)],
)
def test_one_standard_error_rule_prefers_the_stronger_penalty(sign, name, symbol, one_se):
    scores = sign * np.array([[0.45, 0.45], [0.4, 0.6], [0.1, 0.2], [0.42, 0.42]])
    sweep = AlphaSweep(np.array([10, 1, 100, 0.1]), scores, scores, name, symbol)
    assert (sweep.best_alpha, sweep.one_se_alpha, sweep.at_edge) == (1, one_se, False)


def test_the_edge_is_said_plainly():
    assert "edge of the grid: try larger" in repr(sweep_alpha(Ridge(), X, y, [1e-3, 1e-4]))
    assert "edge of the grid: try smaller" in repr(sweep_alpha(Ridge(), X, y, [1e4, 1e5]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"alphas": [1, -1]}, "cannot be negative"),
        ({"alphas": []}, "list of finite numbers"),
        ({"alphas": [np.nan]}, "list of finite numbers"),
        ({"scoring": "mse"}, "use 'r2' or 'rmse'"),
        ({"groups": np.arange(40)}, "GroupKFold"),
        ({"groups": [1, 2], "cv": GroupKFold(2)}, "one for each row"),
        ({"cv": GroupKFold(2)}, "groups"),
        ({"cv": LeaveOneOut()}, "only one row"),
        ({"cv": iter([])}, "fresh splitter"),
        ({"cv": [3, 5]}, "number of folds"),
        ({"cv": StandardScaler()}, "number of folds"),
        ({"model": GridSearchCV(Ridge(), {"alpha": [1, 2]})}, "its own penalty"),
        ({"scaler": StandardScaler}, "add parentheses"),
        ({"model": LinearRegression()}, "no `alpha` or `C`"),
    ],
)
def test_bad_arguments_say_what_to_do(arguments, message):
    with pytest.raises(ValueError, match=message):
        sweep_alpha(**{"model": Ridge(), "X": X, "y": y, **arguments})


def test_too_many_folds_are_refused(monkeypatch):
    monkeypatch.setattr(tuning, "MAX_FOLDS_TIMES_ROWS", 400)
    with pytest.raises(ValueError, match="over 10 folds"):
        sweep_alpha(Ridge(), X, y, cv=LeaveOneOut(), scoring="rmse")
