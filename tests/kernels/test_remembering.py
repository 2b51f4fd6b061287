"""What a warm kernel remembers for scikit-learn changes nothing that a notebook sees."""

import pytest
from kernel_notebooks import errors, notebook, printed

from course_utils.kernels import Job, execute, kernel_pool, launcher

SET_UP = """import inspect, numpy as np, pandas as pd, scipy.sparse
from sklearn.linear_model import Ridge
from sklearn.utils import validation
tests = validation.nw.dependencies
print(hasattr(tests.is_into_dataframe, "__wrapped__"))"""
ASKING = """class Frame(pd.DataFrame): pass
class Own: pass
posing = Own()
posing.__narwhals_dataframe__ = None
frame = pd.DataFrame({"a": [1.0, 2, 4], "b": [0.0, 1, 0]})
values = [frame, frame.a, frame.index, frame.values, np.float64(1), [1], None, Frame(frame)]
for value in 2 * [*values, scipy.sparse.eye(2), Own(), posing]:
    print(tests.is_into_dataframe(value), tests.is_into_series(value))
for X in 2 * [frame, frame.values, frame.values.tolist()]:
    model = Ridge(2).fit(X, frame.a)
    print(model, model.coef_, getattr(model, "feature_names_in_", None))
print(inspect.signature(Ridge.__init__), inspect.signature(Ridge.fit))"""


@pytest.mark.skipif(not launcher.CAN_FORK, reason="Every kernel is cold here.")
def test_a_warm_kernel_answers_as_a_cold_one_does():
    asking = notebook(SET_UP, ASKING)
    job = Job(asking, confined=False)
    with kernel_pool(1, [asking]) as pool:
        warm, cold = pool.submit(execute, job).result(), execute(job)
    assert errors(warm) == errors(cold) == []
    assert [printed(each.cells[0]) for each in (warm, cold)] == ["True\n", "False\n"]
    assert printed(warm.cells[1]) == printed(cold.cells[1])
