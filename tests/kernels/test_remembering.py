"""What a warm kernel remembers for its libraries changes nothing that a notebook sees."""

import io
from contextlib import nullcontext

import numpy as np
import pytest
from kernel_notebooks import errors, notebook, printed
from matplotlib.figure import Figure

from course_utils.kernels import Job, execute, kernel_pool, launcher
from course_utils.kernels.inside.private_apis import placing_ticks_once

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


FIGURES = {
    "log": "ax.loglog([1e-3, 1e3], [1, 5]); ax.set_ylabel('y')",
    "offset": "ax.plot([1e9, 1e9 + 1]); ax.twinx().plot([0, 1e-9])",
    "equal": "ax.plot([0, 9], [0, 1]); ax.set_aspect('equal', 'datalim'); ax.set_ylabel('y')",
    "spines": "ax.plot([-1, 2]); ax.spines[:].set_position('zero'); ax.set_xlabel('x')",
    "bar": "figure.colorbar(ax.imshow([[1, 2000]]), label='c'); ax.xaxis.tick_top()",
    "aligned": "ax.plot([1e4]); [a.set_ylabel('y') for a in figure.axes]; figure.align_labels()",
    "secondary": "ax.plot([1, 2]); ax.secondary_xaxis('top', (np.negative,) * 2)",
}


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("drawing", FIGURES)
def test_placing_ticks_once_changes_no_pixel(drawing, layout):
    pictures = []
    for around in nullcontext, placing_ticks_once:
        figure = Figure(figsize=(4, 3), layout=layout)
        exec(FIGURES[drawing], {"figure": figure, "ax": figure.subplots(2)[0], "np": np})
        with around(figure):
            figure.savefig(file := io.BytesIO(), format="rgba", bbox_inches="tight")
        pictures.append(file.getvalue())
    assert pictures[0] == pictures[1]
