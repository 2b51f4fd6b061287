"""Print as JSON the lines of code that name a public part of Python or of a library here, and the
`HABITS` that work here. test_other_versions.py runs this on Colab's versions."""

import inspect
import json
import warnings
from importlib import import_module

MODULES = """ast collections.abc itertools math pathlib random statistics typing
numpy numpy.linalg numpy.random pandas scipy.linalg scipy.optimize scipy.special scipy.stats
matplotlib.cm matplotlib.pyplot sklearn.compose sklearn.ensemble sklearn.linear_model
sklearn.metrics sklearn.model_selection sklearn.pipeline sklearn.preprocessing"""
SET_UP = """import numpy as np, pandas as pd
from sklearn.linear_model import LogisticRegression
table = pd.DataFrame({"a": [1, 2], "b": [3.0, 4.0]})
"""
HABITS = (
    "LogisticRegression().set_params(penalty='l1')",
    "LogisticRegression().penalty",
    "float(np.ones(1))",
    "np.zeros(2)[0] = np.ones(1)",
    "'%f' % np.ones(1)",
    "np.sum(each for each in [1])",
    "np.array_split(table, 2)[0].iloc[0]",
    "table.mean()[0]",
    "np.random.shuffle(table.a.values)",
    "table.b.to_numpy()[0] = 1",
    "table.loc[0, 'a'] = 0.5",
    "table.fillna(method='ffill')",
    "pd.date_range('2020', periods=2, freq='M')",
)


def uses(module):
    """Its names, a table's and an array's methods, and the keywords of its estimators."""
    for name in dir(module):
        if name.startswith("_") or inspect.ismodule(thing := getattr(module, name)):
            continue
        imported = f"from {module.__name__} import {name}"
        yield imported
        yield f"import {module.__name__}; {module.__name__}.{name}"
        if name in ("ndarray", "DataFrame", "Series"):
            yield from (f"{imported}; {name}.{each}" for each in dir(thing) if each[0] != "_")
        elif hasattr(thing, "get_params"):
            for keyword, parameter in inspect.signature(thing).parameters.items():
                if parameter.default is not parameter.empty:
                    yield f"{imported}; {name}({keyword}=None)"


def error_of(line):
    try:
        exec(SET_UP * (line in HABITS) + line, {})
    except Exception as error:
        return error
    return None


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    lines = [line for name in MODULES.split() for line in uses(import_module(name))]
    print(json.dumps([line for line in [*lines, *HABITS] if error_of(line) is None]))
