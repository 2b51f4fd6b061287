"""`LogisticRegression` minimizes the same cost on every version. CI runs this on Colab's too."""

import pickle

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV

from course_utils.compat import LogisticRegression

pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning", "ignore:'C' was deprecated"
)


def sample(classes=2):
    shares = [0.7] + [0.3 / (classes - 1)] * (classes - 1)
    return make_classification(
        150, 8, n_informative=4, n_redundant=0, n_classes=classes, weights=shares, random_state=0
    )


def test_it_is_scikit_learns_own_class_wherever_that_has_alpha():
    own = linear_model.LogisticRegression
    assert (LogisticRegression is own) == ("alpha" in own().get_params())
    assert issubclass(LogisticRegression, own)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("alpha", [0, 0.5, 8])
def test_no_step_from_the_fit_lowers_the_cost(alpha, l1_ratio, classes):
    X, y = sample(classes)
    model = LogisticRegression(alpha=alpha, l1_ratio=l1_ratio, tol=1e-7).fit(X, y)
    b = model.coef_
    misses = (model.predict_proba(X) - np.eye(classes)[y])[:, -len(b) :]
    slope, pull = misses.T @ X + alpha * (1 - l1_ratio) * b, alpha * l1_ratio
    assert slope[b != 0] == pytest.approx(-pull * np.sign(b[b != 0]), abs=0.01)
    assert (abs(slope[b == 0]) <= pull).all()
    assert misses.mean(axis=0) == pytest.approx(0, abs=1e-3)  # The intercept is free.


def test_c_is_one_over_alpha_and_both_are_refused():
    X, y = sample()
    by_c, by_alpha = LogisticRegression(C=0.05).fit(X, y), LogisticRegression(alpha=20).fit(X, y)
    assert by_c.coef_ == pytest.approx(by_alpha.coef_)
    with pytest.raises(ValueError, match="not both"):
        LogisticRegression(alpha=20, C=0.05).fit(X, y)
    with pytest.raises(ValueError, match="alpha"):
        LogisticRegression(alpha=-1).fit(X, y)


def test_it_can_be_searched_stored_and_fitted_again():
    X, y = sample()
    search = GridSearchCV(LogisticRegression(), {"alpha": [1e4, 2]}, scoring="neg_log_loss")
    best = pickle.loads(pickle.dumps(search.fit(X, y).best_estimator_))
    assert repr(best) == "LogisticRegression(alpha=2)"
    assert (best.predict(X) == search.predict(X)).all()
    assert best.fit(X[:, :3], y).coef_.shape == (1, 3)
