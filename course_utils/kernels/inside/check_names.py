"""Keep the names by which tests reach their checks, such as `assert_equal` or `np`, theirs."""

from __future__ import annotations

import ast
import re
from types import ModuleType
from typing import Any

from .private_apis import PANDAS_ASSERTS
from .tampering import CHECK_MODULES, COMPARISONS

CHECK_HOMES = (*CHECK_MODULES, PANDAS_ASSERTS, "unittest.case")


class CheckNames:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.checks: dict[str, Any] = {}
        self.borrowed: dict[str, Any] = {}

    def learn(self, tree: ast.Module, by_instructor: bool) -> None:
        """Note the checks that a cell has just imported or defined."""
        for node in tree.body:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                bound = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
                for name in list(self.namespace) if bound == ["*"] else bound:
                    value = self.namespace.get(name)
                    if _is_check(name, value) and (by_instructor or self._is_usual(name, value)):
                        self.checks[name] = value
            elif by_instructor and isinstance(node, ast.FunctionDef) and _asserts(node):
                self.checks[node.name] = self.namespace.get(node.name)

    def lend(self, tree: ast.Module) -> list[str]:
        """Bind the checks' names for one test, and name those that hid an imitation."""
        nodes = list(ast.walk(tree))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        used -= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        used -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        imitated = []
        for name in used.intersection(self.checks):
            now, original = self.namespace.get(name), self.checks[name]
            if now is not original:
                self._borrow(name, original)
                if _imitates(now, original, name, nodes):
                    imitated.append(name)
        return sorted(imitated)

    def give_back(self) -> None:
        self.namespace.update(self.borrowed)
        self.borrowed.clear()

    def _is_usual(self, name: str, value: Any) -> bool:
        """An alias of the student's, such as `m` for math, may later be the name of an answer."""
        usual = ("np", getattr(value, "__name__", "").rpartition(".")[2])
        return name not in self.checks and name in usual

    def _borrow(self, name: str, value: Any) -> None:
        self.borrowed[name] = self.namespace.get(name, value)
        self.namespace[name] = value


def _is_check(name: str, value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in (*CHECK_MODULES, *COMPARISONS)
    home = str(getattr(value, "__module__", ""))
    return callable(value) and (home.startswith(CHECK_HOMES) or name in ("isclose", "allclose"))


def _asserts(function: ast.FunctionDef) -> bool:
    named = re.match("_*(assert|check)", function.name)
    return bool(named) or any(isinstance(node, ast.Assert) for node in ast.walk(function))


def _imitates(now: Any, original: Any, name: str, nodes: list[ast.AST]) -> bool:
    if getattr(now, "__module__", None) not in (None, "__main__", "builtins", "unittest.mock"):
        return False  # Another library's function of the same name.
    if not isinstance(original, ModuleType):
        return callable(now)
    return type(now).__module__ != "numpy" and any(
        isinstance(node, ast.Attribute)
        and getattr(node.value, "id", None) == name
        and hasattr(now, node.attr)
        for node in nodes
    )
