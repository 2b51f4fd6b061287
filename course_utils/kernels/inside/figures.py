"""Draw each inline figure once, where Jupyter draws it three times."""

from __future__ import annotations

import io
from typing import Any

from .private_apis import measure_as_drawn, stop_redrawing

MARGIN = 0.1  # Inches, as `savefig` leaves.


def draw_once(shell: Any, pyplot: Any) -> None:
    stop_redrawing(shell, pyplot)
    formatter = shell.display_formatter.formatters["image/png"]
    if pyplot.Figure in formatter:
        usual = formatter.lookup_by_type(pyplot.Figure)
        formatter.for_type(pyplot.Figure, lambda figure: _cropped(figure) or usual(figure))


def _cropped(figure: Any) -> bytes | None:
    """Jupyter draws once to measure and once to keep. What fits the canvas can be cut out of it."""
    from PIL import Image

    if not (figure.axes and hasattr(figure.canvas, "buffer_rgba")):
        return None
    figure.canvas.draw()
    used, canvas = measure_as_drawn(figure), figure.bbox_inches
    if not (canvas.contains(*used.min) and canvas.contains(*used.max)):
        return None
    kept = used.intersection(used.padded(MARGIN), canvas)
    left, bottom, right, top = (round(edge * figure.dpi) for edge in kept.extents)
    pixels = figure.canvas.buffer_rgba()
    height, width, _ = pixels.shape
    image = Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)
    file = io.BytesIO()
    image.crop((left, height - top, right, height - bottom)).save(file, "png")
    return file.getvalue()
