"""Checking each layout once gives what scikit-learn's own `check_array` gives every time."""

import random
import warnings

import numpy as np
import pandas as pd
import pytest
from kernel_notebooks import errors, notebook, printed
from sklearn.utils import check_array
from sklearn.utils.validation import _get_feature_names

from course_utils.kernels import Job, execute, kernel_pool, launcher
from course_utils.kernels.input_checks import once_a_header, once_a_layout


def read_only(values):
    values.flags.writeable = False
    return values


FORMS = {
    "array": lambda v: v,
    "Fortran": np.asfortranarray,
    "strided": lambda v: np.tile(v, 2)[:, ::2],
    "reversed": lambda v: v[::-1],
    "read-only": read_only,
    "single": lambda v: v.astype("f4"),
    "swapped": lambda v: v.astype(">f8"),
    "whole": lambda v: np.nan_to_num(v).clip(-9, 9).astype(int),
    "complex": lambda v: v + 0j,
    "objects": lambda v: v.astype(object),
    "masked": np.ma.masked_invalid,
    "column": lambda v: v[:, 0],
    "one column": lambda v: v[:, :1],
    "cube": lambda v: v[None],
    "empty": lambda v: v[:0],
    "list": lambda v: v.tolist(),
    "series": lambda v: pd.Series(v[:, 0]),
    "nullable series": lambda v: pd.Series(v[:, 0], dtype="Float64"),
    "frame": pd.DataFrame,
    "blocks": lambda v: pd.DataFrame(v).assign(more=1.5),
    "mixed": lambda v: pd.DataFrame(v).assign(count=2**53 + 1),
    "flags": lambda v: pd.DataFrame(v).assign(flag=True),
    "nullable": lambda v: pd.DataFrame(v).astype("Float64"),
    "sparse": lambda v: pd.DataFrame(v).astype({0: pd.SparseDtype()}),
    "any names": lambda v: pd.DataFrame(v, columns=["a", "b", "a" if v[1, 1] > 0 else "dtype"]),
}
OPTIONS = {
    "dtype": ["numeric", None, np.float32, [np.float64, np.float32], int, object, bool],
    "order": [None, "C", "F"],
    "copy": [False, True],
    "force_writeable": [False, True],
    "ensure_all_finite": [True, False, "allow-nan"],
    "ensure_non_negative": [True],
    "ensure_2d": [False],
    "allow_nd": [True],
    "ensure_min_samples": [2, 5],
    "estimator": ["Ridge", "Lasso"],
}


def outcome(check, array, options):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            got = check(array, **options)
        except (ValueError, TypeError) as problem:
            return repr(problem)
    sharing = got is array, np.may_share_memory(got, np.asarray(array)), got.flags.writeable
    order = got.flags.c_contiguous, got.flags.f_contiguous
    return repr(got.tolist()), got.dtype, sharing, order, {str(each.message) for each in warned}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("ignore:overflow encountered in cast")
def test_results_copies_warnings_and_errors_are_scikit_learns(form):
    rng, numbers = random.Random(form), np.random.default_rng(0)
    remembered = once_a_layout(check_array)
    for _ in range(25):
        options = {name: rng.choice(OPTIONS[name]) for name in rng.sample([*OPTIONS], 3)}
        for first in 1, 2, np.nan, -1, np.inf, 1e300, 3:
            values = abs(numbers.normal(size=(4, 3)))
            values[0, 0], values[1, 1] = first, rng.choice([0, 1])
            ours, theirs = (
                outcome(check, FORMS[form](values.copy()), options)
                for check in (remembered, check_array)
            )
            assert ours == theirs, options


@pytest.mark.parametrize("form", ["array", "whole", "series", "frame", "mixed"])
@pytest.mark.parametrize("options", [{}, {"copy": True}, {"dtype": np.float32, "order": "F"}])
def test_an_ordinary_layout_is_checked_once(form, options):
    calls = []
    check = once_a_layout(lambda *args, **more: calls.append(1) or check_array(*args, **more))
    for number in range(3):
        check(FORMS[form](np.eye(3) + number), ensure_2d=False, estimator=str(number), **options)
    assert len(calls) == 1


def test_column_names_and_their_errors_are_scikit_learns():
    def names_of(read, table):
        try:
            names = read(table)
        except Exception as problem:
            return repr(problem)
        shown = repr(names)
        if names is not None:
            names[0] = "changed by the caller"
        return shown

    headers = [["a", "b"], ["b", "a"], ["a", "a"], ["a", 1], [0, 1], ["a", None], []]
    headers += [pd.Index([np.str_("a"), "b"], dtype=object), [["a", "a"], ["b", "c"]]]
    tables = [np.eye(2), pd.Series([1], name="a"), *(pd.DataFrame(columns=h) for h in headers)]
    remembered = once_a_header(_get_feature_names)
    for table in tables * 2:
        assert names_of(remembered, table) == names_of(_get_feature_names, table)


SET_UP = """import numpy as np
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_array
print(hasattr(check_array, "__wrapped__"))"""
FITTING = """frame, y = load_wine(return_X_y=True, as_frame=True)
for X in frame, frame.to_numpy().copy():
    for model in Ridge(), LogisticRegression(), RandomForestClassifier(3, random_state=0):
        print(cross_val_predict(make_pipeline(StandardScaler(), model), X, y).tolist())
    print(np.asarray(X).sum())"""
FAILING = "Ridge().fit(X, y)\nX[0, 0] = np.nan\nRidge().fit(X, y)"


@pytest.mark.skipif(not launcher.CAN_FORK, reason="Every kernel is cold here.")
def test_a_warm_kernel_fits_and_fails_as_a_cold_one_does():
    fitting = notebook(SET_UP, FITTING, FAILING)
    job = Job(fitting, confined=False)
    with kernel_pool(1, [fitting]) as pool:
        warm, cold = pool.submit(execute, job).result(), execute(job)
    assert [printed(each.cells[0]) for each in (warm, cold)] == ["True\n", "False\n"]
    assert printed(warm.cells[1]) == printed(cold.cells[1])
    assert len(errors(warm)) == 1
    ours, theirs = (each.cells[2].outputs[0].traceback for each in (warm, cold))
    assert "contains NaN" in ours[-1]
    assert ours[2:] == theirs[2:]  # The first frame names the cell, each in its own way.
