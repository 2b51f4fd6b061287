"""Markdown, its links and code as HTML, the same on the slides and on the site."""

import base64
import html
import mimetypes
import os
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nh3
from docutils.nodes import make_id
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from course_utils.grading.model.safe_html import data_url
from course_utils.publish.notebooks import Cell
from course_utils.publish.storing import joined

# Maps a link, and the file that it stands in, to its address on the site, or to None.
Relink = Callable[[str, Path], str | None]

_CODE_FORMAT = HtmlFormatter()
_VERDICTS = {"Right.": "right", "Not quite.": "wrong"}
_DETAILS = re.compile(r"<details[^>]*>(?=\s*<summary>.*?</summary>\s*(.{0,30}))", re.DOTALL)
_BRACKETED = re.compile(r"(`+).*?\1|\\\\\((.+?)\\\\\)|\\\\\[(.+?)\\\\\]", re.DOTALL)
_HARMLESS_STYLES = {"color", "background-color", "font-style", "font-weight", "text-align", "width"}


def relinker(addresses: Mapping[Path, str], to_top: str = "../") -> Relink:
    """Rewrite links, given each published file's address on the site.

    A link to a file that is not published becomes plain text.
    """

    def relink(link: str, source: Path) -> str | None:
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            return link
        target = source.parent / unquote(parts.path) if parts.path else source
        address = addresses.get(Path(os.path.normpath(target)))
        fragment = f"#{make_id(unquote(parts.fragment))}" if parts.fragment else ""
        return address and f"{to_top}{quote(address)}{fragment}"

    return relink


@cache  # A lecture's page and its deck show the same code.
def code_html(code: str, language: str = "python") -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    return highlight(code, lexer, _CODE_FORMAT)


def _tex(tex: str, options: dict[str, Any]) -> str:
    opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
    return opening + html.escape(tex) + closing


def _with_dollars(found: re.Match[str]) -> str:
    """JupyterLab also takes maths in brackets with doubled backslashes, except in code."""
    return f"${found[2].strip()}$" if found[2] else f"$${found[3]}$$" if found[3] else found[0]


def _fence(renderer: object, tokens: list[Any], index: int, *_: object) -> str:
    return code_html(tokens[index].content, tokens[index].info.strip())


MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True})
    .enable(["table", "strikethrough", "smartquotes"])
    .use(dollarmath_plugin, renderer=_tex, allow_labels=False, double_inline=True)
    .use(amsmath_plugin, renderer=lambda tex: _tex(tex, {"display_mode": True}))
)
MARKDOWN.add_render_rule("fence", _fence)


def markdown_html(text: str, cell: Cell, relink: Relink) -> str:
    """Balanced HTML that runs no script and loads nothing; `text` comes from `cell`."""
    rendered = MARKDOWN.render(_BRACKETED.sub(_with_dollars, text))
    rendered = re.sub(r"<img\b[^>]*>", lambda tag: _embedded(tag[0], cell), rendered)

    def relinked(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return value if value.startswith("data:") else None
        return relink(value, cell.path) if attribute == "href" else value

    cleaned = nh3.clean(
        rendered,
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": {"class", "id", "style", "title"}},
        attribute_filter=relinked,
        filter_style_properties=_HARMLESS_STYLES,
        url_schemes={"data", "http", "https", "mailto"},
    )
    return _as_options(cleaned, cell) if "self-check" in cell.tags else cleaned


def _as_options(question: str, cell: Cell) -> str:
    """Mark each option right or wrong. Sharing a name, they open one at a time with no script."""

    def option(match: re.Match[str]) -> str:
        verdict = next((name for word, name in _VERDICTS.items() if word in match[1]), "")
        return f'<details class="option {verdict}" name="check-{cell.number}">'

    return _DETAILS.sub(option, question)


def _embedded(image_tag: str, cell: Cell) -> str:
    """The image with its file inside it, or a link in place of one that is on the web."""
    source = re.search(r"""\bsrc=["']?((?<=")[^"]*|(?<=')[^']*|[^\s>]+)""", image_tag)
    if source is None or source[1].startswith("data:"):
        return image_tag
    address = html.unescape(source[1])
    if host := urlsplit(address).netloc:
        return f'<a href="{html.escape(address)}">Image at {html.escape(host)}</a>'
    name = unquote(address)
    attachment = cell.stored.get("attachments", {}).get(name.removeprefix("attachment:"))
    file = cell.path.parent / name
    if attachment:
        kind, encoded = next(iter(attachment.items()))
    elif file.is_file() and (kind := mimetypes.guess_type(name)[0] or "").startswith("image/"):
        encoded = base64.b64encode(file.read_bytes()).decode()
    else:
        raise cell.error(f"there is no image {name}; add the file or correct the link.")
    start, end = source.span(1)
    return image_tag[:start] + html.escape(data_url(kind, joined(encoded))) + image_tag[end:]


def plain_text(markdown: str) -> str:
    """One line of Markdown without its marks, for a window title or a label."""
    return html.unescape(nh3.clean(MARKDOWN.renderInline(markdown), tags=set()))
