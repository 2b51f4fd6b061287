"""The stored outputs of a code cell as HTML."""

import base64
import html
import json
import re
from itertools import groupby
from typing import Any

from course_utils.grading.model.safe_html import data_url, without_colours
from course_utils.publish.notebooks import Cell
from course_utils.publish.site.markup import Relink, markdown_html
from course_utils.publish.storing import joined

PLOTLY = "application/vnd.plotly.v1+json"
EXPLORABLE = '<figure class="explorable">'
_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_NEEDS_MORE_THAN_A_PAGE = re.compile(
    r"""<(script|iframe|link|object|embed)\b|(src=|url\()["']?(https?:)?//|@import""", re.I
)


def outputs_html(cell: Cell, relink: Relink) -> str:
    parts = []
    for is_printed, outputs in groupby(cell.outputs, lambda out: out["output_type"] == "stream"):
        if is_printed:
            parts.append(_text("".join(joined(output["text"]) for output in outputs)))
        else:
            parts.extend(_displayed(output, cell, relink) for output in outputs)
    return "".join(parts)


def lacks_alt_text(cell: Cell) -> bool:
    kinds = {kind for output in cell.outputs for kind in output.get("data", {})}
    return not kinds.isdisjoint({PLOTLY, *_IMAGES}) and not cell.metadata.get("alt")


def _displayed(output: dict[str, Any], cell: Cell, relink: Relink) -> str:
    """The richest form of an output that works with no kernel and no network."""
    if output["output_type"] == "error":
        return _text(f"{output['ename']}: {output['evalue']}")
    data = output["data"]
    alt = html.escape(cell.metadata.get("alt") or f"Figure drawn by cell {cell.number}")
    if PLOTLY in data:
        figure = json.dumps(data[PLOTLY], separators=(",", ":")).replace("<", r"\u003c")
        return (
            f'{EXPLORABLE}<div class="plot" role="img" aria-label="{alt}"></div>'
            f'<script type="application/json">{figure}</script></figure>'
        )
    if kind := next((kind for kind in _IMAGES if kind in data), None):
        image = joined(data[kind])
        if kind == "image/svg+xml":
            image = base64.b64encode(image.encode()).decode()
        url = html.escape(data_url(kind, image))
        return f'<figure class="drawn"><img src="{url}" alt="{alt}"></figure>'
    page = joined(data.get("text/html", ""))
    if page and not _NEEDS_MORE_THAN_A_PAGE.search(page):
        # pandas sends the same "scoped" rules with every table, and browsers apply them to all.
        page = re.sub(r"<style scoped>.*?</style>", "", page, flags=re.DOTALL)
        return f'<div class="result">{page}</div>'
    if text := joined(data.get("text/markdown") or data.get("text/latex", "")):
        return f'<div class="prose">{markdown_html(text, cell, relink)}</div>'
    return _text(joined(data.get("text/plain", "")))


def _text(text: str) -> str:
    # A progress bar rewrites its line: keep what a terminal would show last.
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n")]
    shown = without_colours("\n".join(lines))
    return f'<pre class="printed">{html.escape(shown)}</pre>' if shown else ""
