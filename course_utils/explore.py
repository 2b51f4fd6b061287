"""Figures with a slider. Every position is computed in advance, so they need no kernel.

They are Plotly figures: a mark is a Plotly trace, and takes any of its options as keywords.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.palette import BLUE, GREY, INK

Trace = dict[str, Any]
PLOTLY = "application/vnd.plotly.v1+json"


@dataclass(frozen=True)
class Panel:
    """One pair of axes. A range that is not given covers every position of the slider.

    `x_options` and `y_options` are further Plotly axis options, such as `tickvals`.
    """

    x: str
    y: str
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    log_x: bool = False
    log_y: bool = False
    square: bool = False
    x_options: dict[str, Any] | None = None
    y_options: dict[str, Any] | None = None


@dataclass(frozen=True, repr=False)
class Explorable:
    """A Plotly figure, as JupyterLab and the slides show it."""

    figure: dict[str, Any]

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if "google.colab" not in sys.modules:
            return {PLOTLY: self.figure}
        from plotly.io import to_html  # Colab has no Plotly extension, but runs scripts.

        options = {"include_plotlyjs": "cdn", "full_html": False, "validate": False}
        return {"text/html": to_html(self.figure, self.figure["config"], **options)}

    def __repr__(self) -> str:
        return "An interactive figure: open this lecture in JupyterLab or its slides to move it."


def line(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = BLUE,
    *,
    width: float = 3,
    dash: str = "solid",
    **options: Any,
) -> Trace:
    """A curve. NaN breaks it, so one mark can draw many curves."""
    style = {"color": color, "width": width, "dash": dash}
    return _mark("scatter", x, y, name, {"mode": "lines", "line": style, **options})


def points(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = INK,
    *,
    size: float = 10,
    symbol: str = "circle",
    **options: Any,
) -> Trace:
    """Dots."""
    style = {"color": color, "size": size, "symbol": symbol}
    return _mark("scatter", x, y, name, {"mode": "markers", "marker": style, **options})


def bars(x: ArrayLike, y: ArrayLike, name: str = "", color: str = BLUE, **options: Any) -> Trace:
    """Upright bars. `x` may hold labels."""
    return _mark("bar", x, y, name, {"marker": {"color": color}, **options})


def explorable(
    label: str,
    values: Sequence[Any] | np.ndarray,
    draw: Callable[[Any], tuple[str, Sequence[Sequence[Trace]]]],
    panels: Sequence[Panel],
    *,
    start: int = 0,
    credit: str = "",
) -> Explorable:
    """A figure with a slider called `label` that moves through `values`.

    Parameters
    ----------
    draw
        Given a value, returns a headline and, for each panel, its list of marks. Every value
        must give the same kinds of mark in the same order. What stays the same is stored once.
    start
        The position of the slider at first.
    credit
        The source of the data, such as `frame.attrs["credit"]`.

    Examples
    --------
    >>> x = np.linspace(0, 1, 20)
    >>> def draw(power):
    ...     return f"x to the power {power}", [[line(x, x**power)]]
    >>> figure = explorable("Power", [1, 2, 3], draw, [Panel("x", "y")])
    """
    headlines, drawn = zip(*map(draw, values), strict=True)
    frames = [
        [
            {**mark, "xaxis": f"x{_suffix(index)}", "yaxis": f"y{_suffix(index)}"}
            for index, marks in enumerate(scene)
            for mark in marks
        ]
        for scene in drawn
    ]
    axes: dict[str, Any] = {}
    for index, panel in enumerate(panels):
        own = [mark for frame in frames for mark in frame if mark["xaxis"] == f"x{_suffix(index)}"]
        _round(own, "x", panel.x_range)
        _round(own, "y", panel.y_range)
        axes |= _panel_axes(panel, own, index, len(panels))
    changes = {
        (index, key)
        for frame in frames
        for index, (mark, first) in enumerate(zip(frame, frames[0], strict=True))
        for key in mark
        if mark[key] != first.get(key)
    }
    moving, keys = sorted({index for index, _ in changes}), sorted({key for _, key in changes})
    steps = [
        {
            "label": f"{float(f'{value:.3g}'):g}" if isinstance(value, float) else str(value),
            "method": "update",
            "args": [
                {key: [frame[index].get(key) for index in moving] for key in keys},
                {"title.text": headline},
                moving,
            ],
        }
        for value, headline, frame in zip(values, headlines, frames, strict=True)
    ]
    slider = {
        "steps": steps,
        "active": start,
        "currentvalue": {"prefix": f"{label}: ", "font": {"size": 20}},
        "pad": {"t": 70},
        "bgcolor": BLUE,
        "activebgcolor": BLUE,
        "tickcolor": GREY,
    }
    layout = {
        "height": 520,
        "font": {"size": 18, "color": INK},
        "title": {"text": headlines[start], "x": 0.01, "y": 0.97, "font": {"size": 21}},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "margin": {"l": 80, "r": 40, "t": 90, "b": 20},
        "hovermode": False,
        "dragmode": False,
        "sliders": [slider],
    }
    if credit:
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "yshift": -100}
        layout["annotations"] = [{"text": credit, "showarrow": False, **corner}]
    # Not "responsive". JupyterLab resizes the figure itself, which deletes its height; Plotly then
    # makes a responsive figure 100% as high as its cell, which has no height of its own.
    config = {"displayModeBar": False}
    return Explorable({"data": frames[start], "layout": layout | axes, "config": config})


def _suffix(index: int) -> str:
    return str(index + 1) if index else ""


def _mark(kind: str, x: ArrayLike, y: ArrayLike, name: str, options: Trace) -> Trace:
    return {
        "type": kind,
        "x": _short(x, 17),
        "y": _short(y, 17),
        "name": name,
        "showlegend": bool(name),
        **options,
    }


def _short(values: ArrayLike, digits: int) -> list[Any]:
    flat = np.ravel(values)
    if flat.dtype.kind != "f":
        return flat.tolist()
    return [float(f"{v:.{digits}g}") + 0.0 if np.isfinite(v) else None for v in flat.round(9)]


def _digits(values: Sequence[Any]) -> int:
    """Four, unless rounding would show: on an axis that is short and far from zero, as of years."""
    numbers = [value for value in values if isinstance(value, int | float)]
    if not numbers or max(numbers) == min(numbers):
        return 4
    unit = 10 ** np.floor(np.log10(max(map(abs, numbers))))
    steps = 1000 * (max(numbers) - min(numbers)) / unit  # Along the axis, with four digits.
    return 4 if steps >= 200 else 4 + int(np.ceil(np.log10(1000 / steps)))


def _round(marks: list[Trace], key: str, limits: tuple[float, float] | None) -> None:
    """No more digits than a screen shows, which keeps notebooks small and reproducible."""
    digits = _digits(limits or [value for mark in marks for value in mark[key]])
    for mark in marks:
        mark[key] = [float(f"{v:.{digits}g}") if isinstance(v, float) else v for v in mark[key]]


def _panel_axes(panel: Panel, marks: list[Trace], index: int, count: int) -> dict[str, Any]:
    gap, suffix = 0.12, _suffix(index)
    width = (1 - gap * (count - 1)) / count
    left = index * (width + gap)
    x = _axis(panel.x, panel.x_range, panel.log_x, marks, "x")
    y = _axis(panel.y, panel.y_range, panel.log_y, marks, "y")
    x |= {"anchor": f"y{suffix}", "domain": [round(left, 3), round(left + width, 3)]}
    x["title"]["standoff"] = 8  # In JupyterLab it would otherwise sink to the credit.
    y |= {"anchor": f"x{suffix}"}
    if panel.square:
        x |= {"constrain": "domain"}
        y |= {"constrain": "domain", "scaleanchor": f"x{suffix}"}
    return {
        f"xaxis{suffix}": x | (panel.x_options or {}),
        f"yaxis{suffix}": y | (panel.y_options or {}),
    }


def _axis(
    title: str, limits: tuple[float, float] | None, log: bool, marks: list[Trace], key: str
) -> dict[str, Any]:
    axis = {"title": {"text": title}, "gridcolor": "#ebedf0", "zerolinecolor": "#b9bfc7"}
    values = [value for mark in marks for value in mark[key] if value is not None]
    has_bars = any(mark["type"] == "bar" for mark in marks)
    if limits is None and (not values or isinstance(values[0], str) or (has_bars and key == "x")):
        return axis
    span = np.array(limits or values + [0] * has_bars, dtype=float)
    span = np.log10(span[span > 0]) if log else span
    if limits is None:
        span = np.array([span.min(), span.max()]) + np.array([-0.04, 0.04]) * np.ptp(span)
    ends = _short(span, _digits(span.tolist()))
    return axis | {"range": ends} | ({"type": "log", "dtick": 1} if log else {})
