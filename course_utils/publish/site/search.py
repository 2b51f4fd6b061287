"""The site's search: a Pagefind index of sections, which also works from disk."""

import base64
import html
import json
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from latex2mathml.converter import convert
from turbohtml import Text, parse

from course_utils.publish.site.assets import finish, started
from course_utils.publish.site.cache import Cache

SEARCH_INDEX = "search-index.js"
_PARTS = "section, dl.py"  # A heading with what is under it, or an entry of the API reference.
_UNSEARCHED = "details, figure, .printed, .result, .buttons, .headerlink, .optional-part, .block"
# Someone who looks a term up wants the place that teaches it, before one that asks about it.
_WEIGHTS = {"lectures": 1.0, "help": 0.7}
_OTHER_WEIGHT = 0.4
_UNUSED = ("pagefind-*.js", "*.css", "wasm.unknown.*")


def write_search_index(pages: Iterable[str], cache: Cache) -> None:
    """A script that holds Pagefind and its index, since a page on disk may fetch no file."""
    records = []
    for page in pages:
        text = (cache.folder / f"html/{page}.html").read_bytes()
        kept = cache.update(f"search/{page}.json", [text], partial(_records, page, text))
        records += json.loads(kept.read_bytes())
    cache.drop_unwanted("search")
    cache.update(SEARCH_INDEX, records, partial(_indexed, records))


def _records(page: str, text: bytes) -> str:
    """Each section as a page of its own, in a JSON list."""
    article = parse(text.decode()).select("article.bd-article")[0].remove(_UNSEARCHED)
    for formula in article.select(".math"):
        formula.replace_with(Text(_as_text(formula.text)))
    title, records = article.select("h1")[0].text, []
    weight = _WEIGHTS.get(page.partition("/")[0], _OTHER_WEIGHT)
    for part in reversed(article.select(_PARTS)):  # Each is taken out of the one around it.
        heading = part.extract().select("h1, h2, h3, h4, h5, h6, dt")[0].extract()
        name = (heading.select_one(".sig-name") or heading).text
        about = {
            "title": name,
            "page": title,
            "address": f"{quote(page)}.html#{part.attr('id') or heading.attr('id', '')}",
        }
        # Kept out of the metadata, all of which Pagefind searches.
        place = base64.b16encode(json.dumps(about).encode()).decode()
        records.append(
            f'<html lang="en"><body data-pagefind-meta="place:{place}">'
            f'<h1 data-pagefind-weight="{10 * weight}">{html.escape(name)}</h1>'
            f'<div data-pagefind-weight="{weight}">{part.inner_html}</div></body></html>'
        )
    return json.dumps(records)


def _as_text(tex: str) -> str:
    """A formula's letters and signs, or nothing if it cannot be read."""
    try:
        text = parse(convert(tex.strip()[2:-2])).text
    except Exception:  # The converter has an unrelated class for each fault.
        return ""
    return "" if "\\" in text else text


def _indexed(records: list[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        for number, record in enumerate(records):
            Path(scratch, f"{number}.html").write_text(record, "utf-8")
        with started("pagefind", ["--site", scratch], Path()) as pagefind:
            finish(pagefind, "Pagefind could not index the site")
        index = Path(scratch, "pagefind")
        files = {
            path.relative_to(index).as_posix(): base64.b64encode(path.read_bytes()).decode()
            for path in sorted(index.rglob("*.*"))
            if not any(map(path.match, _UNUSED))
        }
    return f"const SEARCH_FILES = {json.dumps(files)};\n"
