"""Whether a model's options ask for the converged answer that a fast way gives."""

from collections.abc import Callable
from typing import Any

from sklearn.base import clone

Rules = dict[str, Callable[[Any], bool]]

_HARMLESS = {"alpha", "C", "copy_X", "n_jobs", "random_state", "selection", "verbose", "warm_start"}


def honoured(model: Any, rules: Rules) -> bool:
    """Whether each option passes its rule. An option that we do not know means a refit."""
    # A clone also keeps what was set by a method, such as a callback that stops the fit early.
    usual = vars(type(model)()).keys()
    if vars(model).keys() - usual and vars(clone(model)).keys() - usual:
        return False
    rules = {"tol": lambda tol: tol <= 1e-4, **rules}
    return all(
        name in _HARMLESS or (name in rules and rules[name](value))
        for name, value in model.get_params(deep=False).items()
    )
