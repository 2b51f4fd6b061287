"""Report with each reply whether the cell reached its end, and what it tampered with."""

from __future__ import annotations

import ast
import builtins
import os
import re
import sys
from contextlib import nullcontext, suppress
from numbers import Number
from pathlib import Path
from typing import Any, Callable  # noqa: UP035

from .check_names import CheckNames
from .loading import Loading
from .randomness import Randomness
from .shadowed_names import ShadowedNames
from .tampering import Watch
from .verdicts import holds_false, is_asserted, is_failed_suite

__builtins__ = dict(vars(builtins))  # type: ignore[assignment]

END = "__cell_ended__"


class CellReporter:
    def __init__(
        self, shell: Any, settings: dict[str, Any], before_each_cell: Callable[[], None]
    ) -> None:
        self.shell, self.before_each_cell = shell, before_each_cell
        self.graded = settings["graded"]
        self.judge: Any = None  # In the judge, its end of the line.
        self.watch: Watch | None = None
        self.randomness = None if settings["seed"] is None else Randomness(settings["seed"])
        self.loading = Loading(self.randomness.undrawn if self.randomness else nullcontext)
        self.names = CheckNames(shell.user_ns)
        self.shadowed = ShadowedNames(
            shell.user_ns, settings["masters_names"], settings["temporary"]
        )
        self.folder = Path.cwd()
        self.source = ""
        self.by_instructor = False
        self.tree: ast.Module | None = None
        self.before: list[ast.stmt] = []  # All of the cell but the value that it shows.
        self.shown: ast.expr | None = None
        self.report: dict[str, Any] = {"reached_end": True, "tampering": []}
        self.init_metadata = shell.kernel.init_metadata
        shell.kernel.init_metadata, shell.kernel.finish_metadata = self.begin, self.finish
        if self.graded:
            shell.ast_transformers.append(self)
            self._ignore_students_resets()

    def begin(self, request: dict[str, Any]) -> dict[str, Any]:
        self.before_each_cell()
        self.source = request["content"]["code"]
        self.by_instructor = request["metadata"].get("by_instructor", False)
        self.tree = None
        self.report = {"reached_end": not self.graded, "tampering": []}
        if self.graded:
            vars(builtins)[END] = self.end
            self.shell.ast_node_interactivity = "last_expr"
            if self.by_instructor:
                self._inspect()
                os.chdir(self.folder)
        if self.judge and request["metadata"].get("on_the_line"):
            with suppress(KeyboardInterrupt):  # The student's kernel never came.
                self.judge.open()
        return self.init_metadata(request)

    def visit(self, tree: ast.Module) -> ast.Module:
        """As IPython's AST transformer: make the cell's last act a call of `end`."""
        if self.tree is not None:  # A magic is running code of its own.
            return tree
        self.tree = tree
        if self.by_instructor and not self.judge:  # Where no name is a student's.
            self.report["tampering"] += [f"redefined {name}" for name in self.names.lend(tree)]
            self.shadowed.pin(tree)
        last = tree.body[-1] if tree.body else None
        shown = [tree.body.pop().value] if isinstance(last, ast.Expr) else []  # type: ignore[attr-defined]
        self.before, self.shown = list(tree.body), shown[0] if shown else None
        call = ast.Expr(ast.Call(ast.Name(END, ast.Load()), shown, []))
        tree.body.append(ast.copy_location(call, last) if last else call)
        return tree

    def end(self, value: Any = None) -> Any:
        failed = self.by_instructor and (
            is_failed_suite(value) or (holds_false(value) and not self._is_asserted())
        )
        score = False if failed else value
        self._inspect()
        self.report["reached_end"] = True
        # A score must not depend on how the student has asked for numbers to be shown.
        is_score = isinstance(score, Number) or type(score).__name__ in ("bool", "bool_")
        silenced = self.source.rstrip().endswith(";") and not is_failed_suite(value)
        if self.by_instructor and is_score and not silenced:
            self.report["value"] = repr(score)
        return value

    def finish(self, request: Any, metadata: dict[str, Any], reply: Any) -> dict[str, Any]:
        if self.judge:
            self.judge.close()
        if self.graded:
            if not self.report["reached_end"]:
                self._inspect()
            self.shadowed.give_back()
            self.names.give_back()
            if self.tree is not None and not self.judge:
                self.names.learn(self.tree, self.by_instructor)
                self.shadowed.learn(self.tree)
            if self.by_instructor and re.search(r"@checks\.test\b", self.source):
                with suppress(Exception):  # Outside the judge, a student's code may have broken it.
                    self.report["parts"] = sys.modules["course_utils.checks"].last_report()
            if self.by_instructor and re.search(r"chdir|\bcd ", self.source):
                self.folder = Path.cwd()
        self.report["drew"] = self.randomness is not None and self.randomness.drew()
        self.report["loaded"] = self.loading.news()
        return {**metadata, "cell_report": self.report}

    def _is_asserted(self) -> bool:
        return self.shown is not None and is_asserted(self.shown, ast.Module(self.before, []))

    def _ignore_students_resets(self) -> None:
        """`%reset` would take with it the given data and the earlier answers."""
        reset = self.shell.find_line_magic("reset")
        self.shell.register_magic_function(
            lambda line: reset(line) if self.by_instructor else None, magic_name="reset"
        )

    def _inspect(self) -> None:
        if self.watch is None:
            return
        changes = self.watch.undo_changes(spare=self._assigned_by_instructor)
        if self.by_instructor and sys.gettrace() is not None:  # A tracer can jump over a line.
            sys.settrace(None)
            changes.append("the trace function")
        self.report["tampering"] += [f"replaced {change}" for change in changes]

    def _assigned_by_instructor(self, name: str) -> bool:
        """A test may itself take a function away, to see that the answer does without it."""
        pattern = rf"\.{name}\s*=[^=]|del [\w.]+\.{name}\b|(setattr|patch).*\b{name}['\"]"
        return self.by_instructor and bool(re.search(pattern, self.source))
