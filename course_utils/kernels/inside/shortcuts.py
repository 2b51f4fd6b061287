"""Skip work of IPython's that cannot change what a cell does or shows."""

from __future__ import annotations

import ast
import re
import warnings
from functools import lru_cache
from typing import Any

ASYNC = re.compile(r"\b(await|async)\b")
PROMPT = re.compile(r"^\s*(>>>|\.\.\.[: ]|In \[)", re.MULTILINE)


def take(shell: Any) -> None:
    _tokenize_only_magics(shell)
    is_async = shell.should_run_async
    shell.should_run_async = lambda raw, **more: bool(ASYNC.search(raw)) and is_async(raw, **more)
    ends_quietly = shell.displayhook.semicolon_at_end_of_expression
    shell.displayhook.semicolon_at_end_of_expression = lambda raw: ";" in raw and ends_quietly(raw)


def _tokenize_only_magics(shell: Any) -> None:
    """IPython's search for magics takes longer than most cells do, and it is made twice."""
    transform = shell.transform_cell

    def transform_cell(code: str) -> str:
        is_plain = not shell.input_transformers_post and _is_python(code)
        return code + "\n" if is_plain else str(transform(code))

    shell.transform_cell = transform_cell


@lru_cache(256)
def _is_python(code: str) -> bool:
    # One line, such as `pwd`, may be a magic without its `%`. IPython drops leading blank lines.
    if len(code.splitlines()) < 2 or code[0].isspace() or PROMPT.search(code):
        return False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The cell gives them when it is compiled.
            ast.parse(code)
    except Exception:
        return False
    return True
