"""Remember what scikit-learn works out anew at every call."""

import inspect
import sys
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any

#: It reads the signatures of their functions, which do not change.
LIBRARIES = ("sklearn.", "numpy", "scipy.")
#: Where it asks whether an argument is a data frame or a series, several times for each.
TABLE_TESTS = "narwhals.stable.v2.dependencies"
#: For objects from these packages, the type alone settles that.
PLAIN = ("builtins", "numpy", "pandas")


@cache
def remember_signatures() -> None:
    """It reads them at each call and clone. This must come before it is imported."""
    read = inspect.signature
    remembered = lru_cache(1024)(read)

    @wraps(read)
    def signature(obj: Any, **options: Any) -> inspect.Signature:
        is_function = inspect.isfunction(obj) or inspect.ismethoddescriptor(obj)
        is_theirs = is_function and str(getattr(obj, "__module__", "")).startswith(LIBRARIES)
        return remembered(obj) if is_theirs and not options else read(obj, **options)

    inspect.signature = signature


def remember_table_kinds() -> None:
    module = sys.modules.get(TABLE_TESTS)
    for name in "is_into_dataframe", "is_into_series":
        if (test := getattr(module, name, None)) and not hasattr(test, "__wrapped__"):
            setattr(module, name, _by_type(test))


def _by_type(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    known: dict[type, bool] = {}

    @wraps(test)
    def remembered(value: Any) -> bool:
        kind = type(value)
        if getattr(kind, "__module__", "") not in PLAIN:
            return test(value)
        if kind not in known:
            known[kind] = test(value)
        return known[kind]

    return remembered
