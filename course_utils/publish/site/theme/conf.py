"""Sphinx settings for the course site. The build adds the course's title."""

import atexit
import gc
import sys
from typing import Any

# Sphinx keeps nearly all that it makes until it exits, so looking for garbage is time lost.
gc.set_threshold(500_000)
atexit.register(gc.freeze)

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
default_role = "code"
toc_object_entries_show_parents = "hide"
suppress_warnings = ["myst.header"]

autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "none"  # Annotations such as `Any` tell a student nothing.
# Importing these would take longer than all the rest of the build.
autodoc_mock_imports = ["IPython", "matplotlib", "pandas", "plotly", "scipy", "sklearn"]
autodoc_use_type_comments = False  # Or each function's source is parsed again.
napoleon_use_ivar = True

myst_enable_extensions = ["dollarmath"]
myst_update_mathjax = False
mathjax_path = "mathjax.js"

templates_path = ["templates"]
html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "max_navbar_depth": 1,  # Or every page's headings are copied for each page, and dropped.
    "navbar_persistent": [],
    "footer_content_items": [],
    "article_header_end": ["article-header-buttons.html"],
    "pygments_light_style": "a11y-high-contrast-light",
    "toc_title": "On this page",
}
# The figures are drawn on white.
html_context = {"default_mode": "light"}
html_favicon = "static/icon.svg"
html_css_files = ["cells.css", "site.css"]
html_js_files = ["light.js", "maths.js", ("site.js", {"defer": "defer"})]
html_copy_source = False
html_show_sourcelink = False
html_use_index = html_domain_indices = False


def _add_plotly(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if 'class="explorable"' in context.get("body", ""):
        app.add_js_file("plotly.js", loading_method="defer")
        app.add_js_file("explorable.js", loading_method="defer")


def _skip_sphinxs_index(app: Any, tree: Any) -> None:
    """The site searches with Pagefind."""
    app.env.metadata[app.env.docname]["no-search"] = True


def _wait_for_pages(app: Any) -> None:
    """The build starts Sphinx before it writes them, and sends a line when they are there."""
    if not sys.stdin.readline():
        sys.exit()


def setup(app: Any) -> None:
    # Sphinx does not see the maths inside raw HTML, and would leave MathJax out.
    app.set_html_assets_policy("always")
    app.connect("builder-inited", _wait_for_pages)
    app.connect("html-page-context", _add_plotly)
    app.connect("doctree-read", _skip_sphinxs_index)
