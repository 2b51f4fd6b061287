"""Tell whether a test's last value says that it failed. Its printed form may not show."""

from __future__ import annotations

import ast
from typing import Any


def holds_false(value: Any) -> bool:
    """Whether comparisons failed, in a list, an array or a table."""
    for item in value if isinstance(value, (list, tuple)) else [value]:
        if type(item).__name__ in ("Series", "DataFrame") and hasattr(item, "to_numpy"):
            item = item.to_numpy()
        is_mask = str(getattr(item, "dtype", "")).endswith("bool") and hasattr(item, "all")
        if item is False or (is_mask and not item.all()):
            return True
    return False


def is_failed_suite(value: Any) -> bool:
    """unittest, doctest and pytest return their failures, and raise nothing."""
    kinds = {kind.__name__ for kind in type(value).__mro__}
    if "TestProgram" in kinds:
        return is_failed_suite(value.result)
    if "TestResult" in kinds and hasattr(value, "wasSuccessful"):
        return not value.wasSuccessful()
    if "TestResults" in kinds:
        return bool(getattr(value, "failed", 0))
    return "ExitCode" in kinds and value != 0


def is_asserted(shown: ast.expr, test: ast.Module) -> bool:
    """Whether the test has compared this with what it expects, so it is an answer on show."""
    checks = [
        node
        for node in ast.walk(test)
        if isinstance(node, ast.Assert) or _called(node).startswith("assert")
    ]
    parts = [part for check in checks for part in ast.walk(check)]
    # Counting a list of comparisons says nothing of how they came out.
    counted = [arg for part in parts if _called(part) == "len" for arg in ast.walk(part)]
    return ast.dump(shown) in (ast.dump(part) for part in parts if part not in counted)


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "attr", "") or getattr(function, "id", "")
