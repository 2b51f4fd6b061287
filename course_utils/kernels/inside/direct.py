"""Run the grader's own code, which comes again and again, without IPython's work on each cell."""

from __future__ import annotations

import ast
import sys
from functools import lru_cache
from typing import Any, Callable  # noqa: UP035

from .cell_reports import CellReporter


def run_directly(shell: Any, reporter: CellReporter, is_ours: Callable[[str], bool]) -> None:
    """Compile each such cell once. One that is not plain Python takes the usual way."""
    usual, new_result = shell.run_cell, sys.modules["IPython.core.interactiveshell"].ExecutionResult

    @lru_cache(256)
    def compiled(source: str) -> tuple[Any, ...]:
        name = shell.compile.cache(source, 0)  # So that a traceback can quote it.
        try:
            tree = ast.parse(source)
            has_value = tree.body and isinstance(tree.body[-1], ast.Expr)
            shown = tree.body.pop().value if has_value else None  # type: ignore[attr-defined]
            last = ast.Expression(shown) if shown else "None"
            body = compile(tree, name, "exec", dont_inherit=True)
            return body, compile(last, name, "eval", dont_inherit=True), tree.body, shown
        except SyntaxError:
            return ()

    def run_cell(source: str, *args: Any, **options: Any) -> Any:
        if not (is_ours(source) and compiled(source)):
            return usual(source, *args, **options)
        body, last, reporter.before, reporter.shown = compiled(source)
        result = new_result(None)
        with shell.builtin_trap:
            try:
                exec(body, shell.user_ns)
                value = reporter.end(eval(last, shell.user_ns))
                if not ("value" in reporter.report or source.rstrip().endswith(";")):
                    shell.displayhook(value)
            except BaseException as error:
                result.error_in_exec = error
                shell.showtraceback()
        shell.events.trigger("post_execute")
        return result

    shell.run_cell = run_cell
