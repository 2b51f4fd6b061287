"""Notebooks and documents as MyST pages for Sphinx.

Headings stay Markdown, so that Sphinx makes the contents, anchors and search from them. What lies
between them is the same HTML that the slides show.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from course_utils.publish.notebooks import Cell, Notebook
from course_utils.publish.site.assets import render_template
from course_utils.publish.site.markup import MARKDOWN, Relink, code_html, markdown_html
from course_utils.publish.site.outputs import outputs_html

OPTIONAL_BADGE = '<p class="optional-part"><span class="badge-optional">Optional</span></p>'


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


def page_source(title: str, buttons: dict[str, str], relink: Relink, *books: Notebook) -> str:
    """A page from the cells of one or more files, with links from `buttons` under its title."""
    lines = [f"# {heading_text(title)}", raw(render_template("buttons.html", buttons=buttons))]
    for cell in (*book.cells for book in books):
        with cell.named_on_failure():
            blocks = list(_blocks(cell, relink))
        for block in blocks:
            if isinstance(block, str):
                lines.append(raw(block))
            elif block != Heading(1, title):
                level = max(2, block.level + (len(books) > 1))
                lines.append(f"{'#' * min(level, 6)} {heading_text(block.text)}")
    return "\n\n".join(lines) + "\n"


def raw(html: str) -> str:
    """HTML that MyST passes through, whatever lines it holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", html))])
    return f"{fence}{{raw}} html\n\n{html}\n{fence}" if html.strip() else ""


def heading_text(markdown: str) -> str:
    """The words, code and maths of a heading, without links, images or HTML."""
    forms = {"code_inline": "`{}`", "math_inline": "${}$"}
    return "".join(
        re.sub(r"([^\w\s]|_)", lambda mark: f"&#{ord(mark[1])};", token.content)
        if token.type == "text"
        else forms.get(token.type, "").format(token.content)
        for token in MARKDOWN.parseInline(markdown)[0].children or []
    )


def _blocks(cell: Cell, relink: Relink) -> Iterator[Heading | str]:
    if cell.slide_type == "notes" or not cell.source.strip():
        return
    if cell.kind == "code":
        code = code_html(cell.source)
        if "hide-input" in cell.tags or cell.is_folded:
            code = f'<details class="folded-code"><summary>Show the code</summary>{code}</details>'
        outputs = outputs_html(cell, relink)
        if outputs and "reveal" in cell.tags:
            outputs = (
                f'<details class="reveal"><summary>Show the result</summary>{outputs}</details>'
            )
        yield f'<div class="code-cell">{code}{outputs}</div>'
    elif cell.kind == "markdown":
        kind = "self-check" if "self-check" in cell.tags else ""
        badge = OPTIONAL_BADGE if "optional" in cell.tags else ""
        for part in _split_at_headings(cell.source):
            if isinstance(part, Heading):
                yield part
            elif part.strip():
                yield f'{badge}<div class="prose {kind}">{markdown_html(part, cell, relink)}</div>'
                badge = ""
        yield badge


def _split_at_headings(markdown: str) -> Iterator[Heading | str]:
    lines, start = re.split(r"\r\n?|\n", markdown), 0
    tokens = MARKDOWN.parse(markdown)
    for token, inline in zip(tokens, tokens[1:], strict=False):
        if token.type != "heading_open" or token.level or not token.map:
            continue
        before = "\n".join(lines[start : token.map[0]])
        if before.count("<details") <= before.count("</details"):
            yield before
            yield Heading(int(token.tag[1]), inline.content)
            start = token.map[1]
    yield "\n".join(lines[start:])
