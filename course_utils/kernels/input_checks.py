"""Let scikit-learn check each layout of input once, and after that only its values.

On a class's small tables, `check_array` takes up to a fifth of a notebook's time. What it does with
a numeric table follows from the table's layout and the options, apart from refusing values that
are not finite. So the first call shows what to do, and anything in doubt goes to it again.
"""

import math
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

lazy import numpy as np

from course_utils.kernels.inside.private_apis import FEATURE_NAMES, column_types

HOME = "sklearn.utils.validation"
#: None of these looks at the values, but to see that they are finite. A new option might.
OPTIONS = {
    *("accept_sparse", "accept_large_sparse", "dtype", "order", "copy", "force_writeable"),
    *("ensure_all_finite", "ensure_2d", "allow_nd", "ensure_min_samples", "ensure_min_features"),
    *("estimator", "input_name"),
}
MOST_VALUES = 10**6  # Beyond this, its own pass over the values is what takes the time.


def remember_input_checks() -> None:
    for name, remember in ("check_array", once_a_layout), (FEATURE_NAMES, once_a_header):
        usual = getattr(sys.modules.get(HOME), name, None)
        if usual and not hasattr(usual, "__wrapped__"):
            remembered = remember(usual)
            for module_name, module in list(sys.modules.items()):
                if module_name.startswith("sklearn.") and vars(module).get(name) is usual:
                    setattr(module, name, remembered)


def once_a_header(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Every fit and prediction also reads a data frame's column names."""
    known: dict[tuple[str, ...], Any] = {}

    @wraps(read)
    def feature_names(X: Any) -> Any:
        is_frame = type(X) is getattr(sys.modules.get("pandas"), "DataFrame", None)
        header = tuple(X.columns.tolist()) if is_frame else ()
        if {*map(type, header)} != {str}:
            return read(X)
        if header not in known:
            known[header] = read(X)
        return known[header].copy()

    return feature_names


def once_a_layout(check: Callable[..., Any]) -> Callable[..., Any]:
    ways: dict[object, Callable[[Any], Any] | None] = {}

    @wraps(check)
    def check_array(array: Any, *args: Any, **options: Any) -> Any:
        values, kinds = _numbers_in(array)
        if values is None or args or not options.keys() <= OPTIONS:
            return check(array, *args, **options)
        # The estimator only gives its name to messages.
        asked = tuple((name, _frozen(options[name])) for name in options if name != "estimator")
        layout = type(array), kinds, values.shape, values.strides, values.flags.writeable, asked
        if (way := ways.get(layout)) and np.isfinite(result := way(values)).all():
            return result
        result = check(array, **options)
        ways[layout] = _way_from(values, result)
        return result

    return check_array


def _numbers_in(array: Any) -> tuple[Any, tuple[Any, ...]]:
    """The values and the columns' types, if this is a small and quite ordinary table of numbers."""
    pandas = sys.modules.get("pandas")
    if type(array) is np.ndarray or (pandas and type(array) is pandas.Series):
        kinds = (array.dtype,)
    elif pandas and type(array) is pandas.DataFrame and array.columns.is_unique:
        kinds = column_types(array)
    else:
        return None, ()
    is_numeric = all(isinstance(kind, np.dtype) and kind.kind in "fiu" for kind in kinds)
    if not (is_numeric and 0 < array.ndim <= 2 and 0 < math.prod(array.shape) <= MOST_VALUES):
        return None, ()
    return array if type(array) is np.ndarray else array.to_numpy(), kinds


def _frozen(option: Any) -> Any:
    if type(option) in (list, tuple):
        return tuple(map(_frozen, option))
    return option if isinstance(option, (type, np.dtype)) else repr(option)


def _way_from(values: Any, result: Any) -> Callable[[Any], Any] | None:
    """How to get such a result from such values: as they are, or as a copy in floating point."""
    if type(result) is not np.ndarray:
        return None
    if result.__array_interface__ == values.__array_interface__:
        return lambda same: same
    kind, is_copy = result.dtype, result.flags.writeable and not np.may_share_memory(result, values)
    if is_copy and (kind.kind == "f" or kind == values.dtype):
        order: Any = "C" if result.flags.c_contiguous else "F"
        return lambda other: np.array(other, kind, order=order)
    return None
