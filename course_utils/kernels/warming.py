"""Do once, in the server, the work that every kernel would repeat."""

import builtins
import gc
import os
import sys
import threading
import warnings
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from course_utils.kernels.forked import create_kernel, import_without
from course_utils.kernels.imports import NUMERICAL, top_level
from course_utils.kernels.input_checks import remember_input_checks
from course_utils.kernels.inside.cell_reports import END
from course_utils.kernels.inside.private_apis import find_thread_pools
from course_utils.kernels.kernel import LOAD_INSIDE
from course_utils.kernels.remembering import remember_signatures, remember_table_kinds

# What a library loads or caches on first use, once a master has imported it.
FIRST_USES = {
    "IPython": """
import multiprocessing.heap, multiprocessing.synchronize, random, traceback, unittest
import tornado.platform.asyncio
get_ipython().find_line_magic("reset"), random.Random("a"), traceback.format_stack()
""",
    "numpy": """
import numpy as np, numpy.testing, numpy.random, numpy.linalg, numpy.ma, numpy.polynomial
np.testing.assert_allclose(np.linalg.solve(np.eye(2), np.ones(2)), 1), repr(np.ones(2))
""",
    "pandas": """
import pandas as pd
frame = pd.DataFrame({"a": [1.0, 2.0], "b": ["x", "y"]})
frame.describe(), frame.groupby("b").mean(), repr(frame), frame._repr_html_(), frame.to_csv()
import io
pd.read_csv(io.StringIO("a,b\\n2020-01-01,1"), index_col="a", parse_dates=True).tail()
""",
    "course_utils.checks": """
import _course_inside.answering, _course_inside.judging
""",
    "sklearn": """
import numpy as np
from sklearn import linear_model, metrics, model_selection, pipeline, preprocessing
model = pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.Ridge())
model_selection.cross_validate(model, np.eye(6), np.arange(6), cv=2)
import sys
if "pandas" in sys.modules:
    frame = sys.modules["pandas"].DataFrame(np.eye(6))
    model_selection.cross_validate(model, frame, frame[0], cv=2)
metrics.accuracy_score([0, 1], [0, 1])
repr(model)
""",
    "matplotlib.pyplot": """
import io, matplotlib.pyplot as plt
figure, ax = plt.subplots()
ax.plot([0, 1], "o-", label="$10^2$"), ax.legend(), ax.set_title("a", weight="bold")
ax.scatter([0], [1], c=[1]), ax.set(xticks=[0], yticks=[0])
figure.savefig(io.BytesIO())
plt.close(figure)
""",
    "plotly": """
import plotly.graph_objects as go, plotly.io
go.Figure([go.Scatter(x=[1]), go.Bar(x=[1])]).to_json()
""",
}

_warmed: set[str] = set()  # Of FIRST_USES.


def warm_up(modules: dict[str, list[str]], root: Path) -> str:
    """Import the modules and the names taken from them. Tell which makes forking unsafe, if any."""
    gc.disable()
    shell, threaded = _shell(root), ""
    if NUMERICAL & top_level(modules):
        import_without("numpy.testing", "pytest")  # Only NumPy's own tests use that.
    for module, names in modules.items():
        _quietly_import(module, names)
        threaded = threaded or (module if _has_threads() else "")
    remember_table_kinds()
    remember_input_checks()
    for module, code in FIRST_USES.items():
        if module in sys.modules and module not in _warmed:
            with suppress(Exception):
                exec(code, {})
            _warmed.add(module)
    with suppress(ImportError):
        find_thread_pools()
    with warnings.catch_warnings(action="ignore"), suppress(Exception):
        for _ in range(10):  # Python specializes code after a few runs, by writing to it.
            shell.run_cell("assert [1.0]\nNone")
            shell.display_formatter.format([1.0])
    gc.freeze()  # Or each fork's first collection would touch, and so copy, every page.
    gc.enable()
    return (threaded or "a first use") if _has_threads() else ""


@cache
def _shell(root: Path) -> Any:
    """Libraries look for a shell as they load, to choose how figures and tables are shown."""
    remember_signatures()
    shell: Any = create_kernel(root).shell
    exec(LOAD_INSIDE, {})
    # Each change to the set of built-in names makes Python look them all up slowly for a while,
    # and IPython would make some around every cell.
    shell.builtin_trap.__enter__()
    vars(builtins)[END] = None
    return shell


def _quietly_import(module: str, names: list[str]) -> None:
    """A failure is for the notebook to meet: the module may be one of its own files."""
    with suppress(Exception, SystemExit):
        __import__(module, fromlist=names)
        for name in names:
            getattr(import_module(module), name)


def _has_threads() -> bool:
    """A fork has no copy of a library's threads, and would wait on them for ever."""
    names = [task.read_text() for task in Path(f"/proc/{os.getpid()}/task").glob("*/comm")]
    return threading.active_count() > 1 or sum("jemalloc" not in name for name in names) > 1
