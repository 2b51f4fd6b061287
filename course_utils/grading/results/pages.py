"""The templates and filters that feedback pages and class reports share."""

from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from course_utils.grading.model.safe_html import render_markdown


@cache
def environment() -> Environment:
    """Everything that is put into a template is escaped."""
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    pages.filters.update(points=points, markdown=markdown, inline=inline)
    return pages


def render(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)


def points(score: float | None, digits: int = 2) -> str:
    """2.0 as "2", and an unknown score as nothing."""
    return "" if score is None else f"{round(score, digits) + 0:.12g}"


@lru_cache(256)
def markdown(text: str) -> Markup:
    return Markup(render_markdown(text))


def inline(text: str) -> Markup:
    """A title or a phrase, with its code and maths."""
    # After a word, "1." starts no list and "#" no heading.
    html = markdown("x " + " ".join(text.split())).strip()
    return Markup(str(html).removeprefix("<p>x").removesuffix("</p>").strip())
