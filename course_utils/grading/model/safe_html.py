"""Turn what students wrote or printed into HTML that runs no script and makes no request."""

import html
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
lazy from latex2mathml.converter import convert

MAX_RENDERED = 50_000  # Characters, pictures apart. Longer text is shown as it was typed.
MAX_TAGS = 20_000  # Parsing deeply nested tags takes quadratic time.
MATH_TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle
    msub msubsup msup mtable mtd mtext mtr munder munderover""".split()  # noqa: SIM905
MATH_ATTRIBUTES = {"accent", "display", "displaystyle", "fence", "form", "linethickness"}
MATH_ATTRIBUTES |= {"mathvariant", "movablelimits", "stretchy", "columnalign"}
#: Code and tags, which stay as they are, or else maths.
MATHS_IN_HTML = re.compile(r"<(?:code|pre)\b[^<]*|<[^<>]*>|(\$\$?)([^$<]+)\1(?!\d)")
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
RASTER = re.compile(r".*\.(png|jpe?g|gif|webp)", re.IGNORECASE)


def data_url(kind: str | None, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"


def without_colours(printed: str) -> str:
    """Without a terminal's escape codes. nbconvert's `strip_ansi` is slow to import."""
    return re.sub(r"\x1b\[[0-?]*[@-~]", "", printed)


def figures_in(output: Mapping[str, Any]) -> dict[str, str]:
    """By kind, a cell output's pictures that are safe to show, as data: URLs."""
    data = output.get("data", {})
    urls = {kind: data_url(kind, data.get(kind, "")) for kind in ("image/png", "image/jpeg")}
    return {kind: url for kind, url in urls.items() if PICTURE.fullmatch(url)}


def render_markdown(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Markdown as safe HTML, with maths as MathML. `pictures` maps addresses to data: URLs."""
    pictures = dict(pictures or {})

    def set_aside(match: re.Match[str]) -> str:
        pictures[name := f"inline-{len(pictures)}"] = match[0]
        return name

    text = PICTURE.sub(set_aside, text)
    if len(text) > MAX_RENDERED:
        return f"<pre>{html.escape(text[: 4 * MAX_RENDERED])}</pre>"
    return clean_html(_markdown().render(text), pictures)


def clean_html(markup: str, pictures: Mapping[str, str] | None = None) -> str:
    if markup.count("<") > MAX_TAGS:
        return "<p>(Too long to show.)</p>"
    return (_cleaner(dict(pictures)) if pictures else _plain_cleaner()).clean(markup)


@cache
def _plain_cleaner() -> nh3.Cleaner:
    return _cleaner({})


def _cleaner(unused: dict[str, str]) -> nh3.Cleaner:
    """It shows each picture once, or a short text could fill the disk."""

    def allowed(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            value = unused.pop(value, value)
            return value if PICTURE.fullmatch(value) else None
        return value

    # No links either: one to Formgrader's own address would act with the marker's rights.
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS - {"a", "area", "map"} | set(MATH_TAGS),
        attributes={
            "img": {"src", "alt"},
            "ol": {"start"},
            **dict.fromkeys(("td", "th"), {"colspan", "rowspan"}),
            **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
        },
        attribute_filter=allowed,
        url_schemes={"data", "attachment"},
    )


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, double_inline=True, allow_digits=False, allow_labels=False)
    parser.use(amsmath_plugin)
    parser.add_render_rule("html_block", _render_block)
    for rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _render_maths)
    parser.add_render_rule("html_inline", _render_tag)
    parser.add_render_rule("link_open", _render_address)
    return parser


def _render_maths(_: Any, tokens: list[Any], index: int, *context: Any) -> str:
    return _mathml(tokens[index].content, tokens[index].type == "math_inline")


def _render_block(_: Any, tokens: list[Any], index: int, *context: Any) -> str:
    """Jupyter typesets the maths within HTML too, as in a coloured box around a question."""
    return MATHS_IN_HTML.sub(
        lambda found: _mathml(html.unescape(found[2]), found[1] == "$") if found[1] else found[0],
        tokens[index].content,
    )


def _mathml(latex: str, inline: bool) -> str:
    if not re.search(r"\\(newcommand|def|newenvironment)\b", latex):  # They can explode.
        try:
            return convert(latex, display="inline" if inline else "block")
        except Exception:  # The converter has no common error type.
            pass
    return f"<code>{html.escape(latex)}</code>"


def _render_tag(_: Any, tokens: list[Any], index: int, *context: Any) -> str:
    """Keep `p<n and n>k` as text, which a browser would take for a tag and hide."""
    tag = tokens[index].content
    name = re.match(r"</?(\w*)", tag)
    return tag if name and name[1].lower() in nh3.ALLOWED_TAGS else html.escape(tag)


def _render_address(_: Any, tokens: list[Any], index: int, *context: Any) -> str:
    address = str(tokens[index].attrs.get("href", ""))
    cited = address.startswith("http") and tokens[index].markup != "autolink"
    return html.escape(f"<{address}> ") if cited else ""
