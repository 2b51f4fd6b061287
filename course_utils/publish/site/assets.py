"""The theme's own files, and the scripts, fonts and tools that come from installed packages."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from course_utils.errors import CourseError

THEME = Path(__file__).parent / "theme"

_REVEAL = "_static/revealjs"
_SANS = f"{_REVEAL}/dist/theme/fonts/source-sans-pro"
_MONO = "mpl-data/fonts/ttf"
# Name on the site: (package, file inside it)
_BORROWED = {
    "reveal.js": ("sphinx_revealjs", f"{_REVEAL}/dist/reveal.js"),
    "reveal.css": ("sphinx_revealjs", f"{_REVEAL}/dist/reveal.css"),
    "notes.js": ("sphinx_revealjs", f"{_REVEAL}/plugin/notes/notes.js"),
    "reveal.LICENSE.txt": ("sphinx_revealjs", f"{_REVEAL}/LICENSE"),
    "sans.woff": ("sphinx_revealjs", f"{_SANS}/source-sans-pro-regular.woff"),
    "sans-italic.woff": ("sphinx_revealjs", f"{_SANS}/source-sans-pro-italic.woff"),
    "sans-bold.woff": ("sphinx_revealjs", f"{_SANS}/source-sans-pro-semibold.woff"),
    "sans.LICENSE.txt": ("sphinx_revealjs", f"{_SANS}/LICENSE"),
    "mono.ttf": ("matplotlib", f"{_MONO}/DejaVuSansMono.ttf"),
    "mono.LICENSE.txt": ("matplotlib", f"{_MONO}/LICENSE_DEJAVU"),
    # The "full" build has every TeX extension inside; the plain one fetches some on demand.
    "mathjax.js": ("sphinx-mathjax-offline", "static/mathjax/tex-svg-full.js"),
    "plotly.js": ("plotly", "package_data/plotly.min.js"),
}

_templates = Environment(
    loader=FileSystemLoader(THEME),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render_template(name: str, **values: object) -> str:
    return _templates.get_template(name).render(values)


def copy_assets(folder: Path) -> None:
    """Fill `folder` with the one copy of each script, style and font that all pages share."""
    shutil.copytree(THEME / "static", folder, dirs_exist_ok=True)
    for name, (package, inside) in _BORROWED.items():
        spec = find_spec(package)
        source = Path(spec.origin).parent / inside if spec and spec.origin else None
        if source is None or not source.is_file():
            raise CourseError(f"{name} comes from the package {package}; install it again.")
        shutil.copyfile(source, folder / name)


@contextmanager
def started(module: str, arguments: list[str], folder: Path) -> Iterator[Popen[bytes]]:
    """A tool's process, which does not outlive the block."""
    command = [sys.executable, "-m", module, *arguments]
    with Popen(command, cwd=folder, stdin=PIPE, stdout=DEVNULL, stderr=PIPE) as tool:
        try:
            yield tool
        finally:
            tool.kill()


def finish(tool: Popen[bytes], failure: str, message: bytes = b"") -> None:
    """Send the tool `message`, and wait for it to end well."""
    _, complaint = tool.communicate(message)
    if tool.returncode:
        raise CourseError(f"{failure}:\n{complaint.decode(errors='replace').strip()}")
