"""Find a model's penalty, which scikit-learn spells `alpha`, or `C` for 1 / alpha, or both ways."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.errors import CourseError


@dataclass(frozen=True)
class Penalty:
    """`set_params` reaches it as `path` plus one of `names`. The grid's values are of `symbol`."""

    path: str
    names: frozenset[str]
    symbol: str

    def alphas(self, values: np.ndarray) -> np.ndarray:
        return 1 / values if self.symbol == "C" else values

    def options(self, value: float) -> dict[str, Any]:
        """What `set_params` needs for one value of the grid."""
        inverse = 1 / value if value else np.inf
        alpha, C = (inverse, value) if self.symbol == "C" else (value, inverse)
        # Where a model takes both, C is deprecated and has to stay unset.
        options = {"alpha": alpha, "C": "deprecated" if "alpha" in self.names else C}
        return {self.path + name: options[name] for name in self.names}


def penalty_of(model: Any, parameter: str | None) -> Penalty:
    """The one penalty to tune. Unless `parameter` says, it is `C` if the model has one."""
    options = model.get_params()
    path = _path(model, options)
    names = frozenset(name for name in ("alpha", "C") if path + name in options)
    if parameter is None:
        sets_alpha = "C" not in names or options.get(path + "alpha", 1) != 1
        parameter = "alpha" if sets_alpha else "C"
    if parameter not in (allowed := sorted({"alpha", *names}, key=str.lower)):
        raise CourseError(f"parameter is {parameter!r}: use {' or '.join(map(repr, allowed))}.")
    return Penalty(path, names, "C" if parameter == "C" else "α")


def _path(model: Any, options: dict[str, Any]) -> str:
    if any(name.endswith(("param_grid", "param_distributions")) for name in options):
        raise CourseError(
            "The model is a search, which would choose its own penalty: pass the model inside it."
        )
    found = [name for name in options if name.rpartition("__")[2] in ("alpha", "C")]
    if steps := getattr(model, "steps", None):
        found = [name for name in found if name.startswith(f"{steps[-1][0]}__")] or found
    if not found:
        raise CourseError(
            f"{type(model).__name__} has no `alpha` or `C` to tune: "
            "use a penalized model such as Ridge() or Lasso()."
        )
    found = [name for name in found if "__" not in name] or found
    paths = {name.removesuffix(name.rpartition("__")[2]) for name in found}
    if len(paths) > 1:
        raise CourseError(
            f"The model has several penalties ({', '.join(found)}): use GridSearchCV."
        )
    return paths.pop()
