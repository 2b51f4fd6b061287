"""Skip work of IPython's that changes neither what a cell does nor what a marker reads."""

from __future__ import annotations

import ast
import io
import re
import warnings
import zlib
from functools import lru_cache
from importlib import import_module
from typing import Any

from .loading import on_import
from .private_apis import placing_ticks_once, stop_redrawing

MARGIN = 0.1  # Inches around a figure, as `savefig` leaves.
PNG = {"compress_type": zlib.Z_RLE}  # For a plot, as small as the default and quicker.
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


def draw_once(shell: Any, pyplot: Any) -> None:
    """Jupyter draws each inline figure three times."""
    stop_redrawing(shell, pyplot)
    # Each canvas would parse a formula anew, and every label of a logarithmic axis is one.
    agg: Any = import_module("matplotlib.backends.backend_agg")
    agg.MathTextParser = lru_cache(agg.MathTextParser)
    formatter = shell.display_formatter.formatters["image/png"]
    if pyplot.Figure in formatter:
        usual = formatter.lookup_by_type(pyplot.Figure)
        formatter.for_type(pyplot.Figure, lambda figure: _cropped(figure) or usual(figure))


def show_estimators_as_text() -> None:
    """A diagram takes longer than many a fit, and is unreadable once its styles are taken out."""
    on_import("sklearn", lambda module: module.set_config(display="text"))


def draw_nothing(shell: Any) -> None:
    """Nor lay a figure out, which takes as long."""

    def skip_layout(module: Any) -> None:
        module.Figure.tight_layout = lambda *args, **options: None

    shell.display_formatter.format = lambda *value, **options: ({}, {})
    on_import("matplotlib.figure", skip_layout)


def _cropped(figure: Any) -> bytes | None:
    """Jupyter draws once to measure and once to keep. Only a layout engine needs the first."""
    from PIL import Image

    if not (figure.axes and hasattr(figure.canvas, "buffer_rgba")):
        return None
    has_engine, canvas, file = figure.get_layout_engine(), figure.bbox_inches, io.BytesIO()
    with placing_ticks_once(figure):
        if has_engine:
            figure.canvas.draw()
        used = figure.get_tightbbox()
        fits = canvas.contains(*used.min) and canvas.contains(*used.max)
        if fits and not has_engine:
            figure.canvas.draw()
    kept = used.padded(MARGIN)
    if not fits:
        options = {"dpi": "figure", "facecolor": "auto", "pil_kwargs": {**PNG}}
        with placing_ticks_once(figure):
            figure.savefig(file, format="png", bbox_inches=kept, **options)
        return file.getvalue()
    edges = used.intersection(kept, canvas).extents
    left, bottom, right, top = (round(edge * figure.dpi) for edge in edges)
    pixels = figure.canvas.buffer_rgba()
    height, width, _ = pixels.shape
    image = Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)
    image.crop((left, height - top, right, height - bottom)).save(file, "png", **PNG)
    return file.getvalue()
