"""Read a student's pipeline, however it was built, for a lab's checks."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import checks


def last_step(model: Any, kind: type, name: str) -> Any:
    """The last step of `model`, if that is a `kind` with a `StandardScaler` just before it."""
    is_pipeline = isinstance(model, Pipeline)
    last = model[-1] if is_pipeline else model
    checks.require(
        isinstance(last, kind),
        f"{name} should be a pipeline that ends in `{kind.__name__}(…)`, "
        f"but I found `{getattr(last, '__name__', type(last).__name__)}`.",
    )
    checks.require(
        is_pipeline and len(model) > 1 and isinstance(model[-2], StandardScaler),
        f"{name} has no scaler. Put a `StandardScaler()` before the model, in a pipeline.",
    )
    return last


def fitted_on(model: Pipeline, X_train: pd.DataFrame, name: str) -> None:
    """Check that a pipeline which starts with a scaler was fitted, and to these rows."""
    checks.require(hasattr(model[0], "mean_"), f"{name} is not fitted yet: call its `fit`.")
    checks.require(
        checks.matches(model[0].mean_, np.mean(X_train, axis=0)),
        f"{name} was fitted to other rows or columns. Fit it to `X_train` and `y_train` only.",
    )
