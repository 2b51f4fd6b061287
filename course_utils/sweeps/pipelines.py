"""Part a model at the step that is tuned: the steps before it are the same for every α."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from course_utils.inputs import Table, rows
from course_utils.sweeps import Split
from course_utils.sweeps.penalties import Penalty, penalty_of

NamedSteps = list[tuple[str, Any]]

# Past these sizes, refitting on a sparse matrix beats decomposing a dense one.
_MOST_CELLS, _LONGEST_SHORT_SIDE = 25_000_000, 1500


@dataclass(frozen=True)
class Fold:
    """One fold as the tuned step sees it, after the fitted `earlier` steps.

    The model is fitted on `inputs` and scored on `parts`, which are (train, test). A step such as
    `TargetEncoder` makes `inputs` differ from the training part.
    """

    earlier: NamedSteps
    inputs: Any
    parts: tuple[Any, Any]
    targets: tuple[np.ndarray, np.ndarray]

    def dense(self) -> "Fold | None":
        """The same fold in arrays, if it is all finite numbers and not too large."""
        inputs, test = as_numbers(self.inputs), as_numbers(self.parts[1])
        train = inputs if self.parts[0] is self.inputs else as_numbers(self.parts[0])
        if inputs is None or train is None or test is None:
            return None
        train = inputs if train is inputs or np.array_equal(inputs, train) else train
        return replace(self, inputs=inputs, parts=(train, test))


@dataclass(frozen=True)
class Parted:
    """The `earlier` steps, and the `later` ones, of which the first holds the penalty."""

    earlier: NamedSteps
    later: NamedSteps
    penalty: Penalty

    @property
    def tuned(self) -> Any:
        """The later steps as one model, in which `penalty` has its path."""
        return self.later[0][1] if len(self.later) == 1 else Pipeline(self.later)

    def fold(self, X: Table, y: np.ndarray, split: Split, consistent: bool) -> Fold:
        """Fit the earlier steps on the training rows.

        They are `consistent` if fitting is known to give what transforming the same rows does.
        """
        train, test = split
        parts, targets = (rows(X, train), rows(X, test)), (y[train], y[test])
        if not self.earlier:
            return Fold([], parts[0], parts, targets)
        steps = clone(Pipeline([*self.earlier, (self.later[0][0], "passthrough")]))
        inputs = steps.fit_transform(rows(X, train), y[train])
        earlier = steps.steps[:-1]
        for _, step in earlier:
            parts = inputs if consistent else step.transform(parts[0]), step.transform(parts[1])
        return Fold(earlier, inputs, parts, targets)


def parted(model: Any, scaler: Any, parameter: str | None) -> Parted:
    """Find the penalty of `model`, which stands behind `scaler` if there is one."""
    earlier = [] if scaler is None else [("scaler=", scaler)]
    later, penalty = [("model", model)], penalty_of(model, parameter)
    while len(later) == 1 and type(later[0][1]) is Pipeline:
        steps = later[0][1].steps
        name, _, inner = penalty.path.partition("__")
        at = [each for each, _ in steps].index(name)
        earlier += [step for step in steps[:at] if step[1] not in (None, "passthrough")]
        later = steps[at:]
        penalty = replace(penalty, path=inner) if len(later) == 1 else penalty
    return Parted(_apart(earlier, later), later, penalty)


def as_numbers(table: Any) -> np.ndarray | None:
    """A table as an array of finite numbers, if it can be one."""
    if issparse(table):
        if table.shape[0] * table.shape[1] > _MOST_CELLS or min(table.shape) > _LONGEST_SHORT_SIDE:
            return None
        table = table.toarray()
    try:
        array = np.asarray(table)
        array = array.astype(float) if array.dtype.kind in "bO" else array
    except (TypeError, ValueError):
        return None
    is_table = array.dtype.kind in "fiu" and array.ndim == 2 and array.size
    with np.errstate(invalid="ignore"):
        return array if is_table and np.isfinite(array.sum(dtype=float)) else None


def _apart(earlier: NamedSteps, later: NamedSteps) -> NamedSteps:
    """Rename the earlier steps where nested pipelines used one name twice."""
    taken, steps = {name for name, _ in later}, []
    for name, step in earlier:
        while name in taken:
            name += "'"
        taken.add(name)
        steps.append((name, step))
    return steps
