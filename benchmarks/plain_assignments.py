"""Plain nbgrader assignments on scikit-learn that use nothing of this course, with classes."""

import json
import random
from pathlib import Path

from nbformat import NotebookNode, v4

from course_utils.files import write_atomically
from course_utils.publish.release.bank import answered

WINE_SET_UP = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = load_wine(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
X.describe()"""
#: A right answer, the edit that makes it wrong, a visible test and a hidden test.
WINE = [
    (
        "means = X.groupby(y).mean()",
        ("mean()", "max()"),
        "assert means.shape == (3, 13)",
        "assert abs(means.alcohol[0] - 13.745) < 0.01",
    ),
    (
        "Z = StandardScaler().fit_transform(X)",
        ("Scaler()", "Scaler(with_std=False)"),
        "assert Z.shape == X.shape",
        "np.testing.assert_allclose(Z.std(axis=0), 1)",
    ),
    (
        "model = make_pipeline(StandardScaler(), LogisticRegression(C=1)).fit(X_train, y_train)",
        ("C=1", "C=1e-5"),
        "assert len(model.predict(X_test)) == 45",
        "assert model.score(X_test, y_test) > 0.9",
    ),
    (
        "scores = cross_val_score(make_pipeline(StandardScaler(), KNeighborsClassifier()), X, y)",
        ("StandardScaler(), ", ""),
        "assert len(scores) == 5",
        "assert scores.mean() > 0.9",
    ),
    (
        'search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 9]}, cv=3).fit(X, y)',
        ("cv=3", "cv=2"),
        "assert search.best_score_ > 0.5",
        "assert search.n_splits_ == 3",
    ),
    (
        "forest = RandomForestClassifier(30, max_depth=4, random_state=0).fit(X_train, y_train)\n"
        "counts = confusion_matrix(y_test, forest.predict(X_test))",
        ("y_test, forest.predict(X_test)", "y_train, forest.predict(X_train)"),
        "assert counts.shape == (3, 3)",
        "assert counts.sum() == 45",
    ),
    (
        "clusters = KMeans(3, n_init=3, random_state=0).fit_predict(X)",
        ("KMeans(3", "KMeans(4"),
        "assert len(clusters) == len(X)",
        "assert len(set(clusters)) == 3",
    ),
    (
        "plane = PCA(2).fit_transform((X - X.mean()) / X.std())\nplt.scatter(*plane.T, c=y);",
        (" / X.std()", ""),
        "assert plane.shape == (178, 2)",
        "assert plane.std() < 3",
    ),
]
DIABETES_SET_UP = """import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LassoCV, LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
folds = KFold(5, shuffle=True, random_state=0)
X.head()"""
DIABETES = [
    (
        "baseline = root_mean_squared_error(y_test, np.full(len(y_test), y_train.mean()))",
        ("y_train.mean()", "y_train.max()"),
        "assert baseline > 0",
        "assert 65 < baseline < 75",
    ),
    (
        "scores = cross_val_score(LinearRegression(), X_train, y_train, cv=folds)",
        ("cv=folds", "cv=3"),
        "assert scores.mean() > 0.3",
        "assert len(scores) == 5",
    ),
    (
        "model = make_pipeline(PolynomialFeatures(2), StandardScaler(), Ridge())\n"
        "model.fit(X_train, y_train);",
        ("Features(2)", "Features(1)"),
        "assert len(model.predict(X_test)) == 111",
        "assert len(model[-1].coef_) == 66",
    ),
    (
        'search = GridSearchCV(model, {"ridge__alpha": np.logspace(-2, 3, 6)}, cv=folds)\n'
        "search.fit(X_train, y_train).best_params_",
        ("(-2, 3, 6)", "(-5, 0, 6)"),
        "assert search.best_score_ > 0.3",
        'assert search.cv_results_["params"][-1]["ridge__alpha"] == 1000',
    ),
    (
        'curve = search.cv_results_["mean_test_score"]\nplt.plot(curve, "o-");',
        ("mean_test", "std_test"),
        "assert len(curve) == 6",
        "assert curve.max() == search.best_score_",
    ),
    (
        "lasso = make_pipeline(StandardScaler(), LassoCV(cv=folds)).fit(X_train, y_train)",
        ("StandardScaler(), ", ""),
        "assert lasso.score(X_test, y_test) > 0.2",
        "assert abs(lasso[-1].coef_).max() > 20",
    ),
    (
        "trees = GradientBoostingRegressor(max_depth=2, random_state=0).fit(X_train, y_train)",
        ("max_depth=2", "max_depth=4"),
        "assert trees.score(X_test, y_test) > 0",
        "assert trees.score(X_train, y_train) < 0.85",
    ),
    (
        "error = root_mean_squared_error(y_test, search.predict(X_test))",
        ("y_test, search.predict(X_test)", "y_train, search.predict(X_train)"),
        "assert error < 75",
        "assert error > 55",
    ),
]
ASSIGNMENTS = {"wine": (WINE_SET_UP, WINE), "diabetes": (DIABETES_SET_UP, DIABETES)}


def _cell(source: str, name: str, points: int | None = None, answer: bool = False) -> NotebookNode:
    marks = {"grade_id": name, "schema_version": 3, "solution": answer, "locked": not answer}
    marks |= {"grade": False} if points is None else {"grade": True, "points": points}
    return v4.new_code_cell(source, metadata={"nbgrader": marks})


def write_master(course: Path, name: str) -> None:
    set_up, questions = ASSIGNMENTS[name]
    cells = [_cell(set_up, "set_up")]
    for number, (right, _, visible, hidden) in enumerate(questions, start=1):
        tests = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        cells += [
            v4.new_markdown_cell(f"## Question {number}\n\nDefine `{right.split()[0]}`."),
            _cell(right, f"q{number}", answer=True),
            _cell(tests, f"q{number}_test", points=1),
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    master = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    write_atomically(course / "source" / name / f"{name}.ipynb", json.dumps(master))


def write_class(course: Path, name: str, size: int) -> None:
    rng, (_, questions) = random.Random(0), ASSIGNMENTS[name]
    for number in range(1, size + 1):
        student = f"student{number:02}"
        answers = {
            f"q{place}": f"# {student}\n{right.replace(*slip) if rng.random() < 0.25 else right}"
            for place, (right, slip, *_) in enumerate(questions, start=1)
        }
        notebook = answered(course / "release" / name / f"{name}.ipynb", answers)
        write_atomically(course / "submitted" / student / name / f"{name}.ipynb", notebook)
