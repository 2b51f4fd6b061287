"""`course build`: the site, the decks and the student bundle, from stored outputs."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from course_utils.files import replacing, write_atomically
from course_utils.grading.model.archive import zipped
from course_utils.publish.contents import Contents, files_in, read_contents
from course_utils.publish.release.before_build import refuse_secrets
from course_utils.publish.site.assembling import Site
from course_utils.publish.site.bundle import bundle_files, library_files, supporting_files
from course_utils.publish.site.cache import Cache, cache_key
from course_utils.publish.site.colab import write_colab
from course_utils.publish.site.hub import write_student_repository
from course_utils.publish.site.lite import write_lite
from course_utils.publish.site.outputs import lacks_alt_text
from course_utils.publish.site.staleness import refuse_stale, why_stale
from course_utils.publish.site.wheels import STUDENT_WHEEL, student_wheel

_RENDERERS = (
    "sphinx",
    "sphinx-book-theme",
    "myst-parser",
    "markdown-it-py",
    "pygments",
    "pagefind",
)


@dataclass(frozen=True)
class Built:
    """Where a build is, what it holds, which lectures it had to render, and what to improve."""

    site: Path
    bundle: Path
    repository: Path
    contents: Contents
    rendered: list[str]
    advice: list[str]


def build(root: Path, assignments: Sequence[str] | None = None) -> Built:
    """Build the course at `root` into `root/build`; on any failure the last build stays whole.

    `assignments` names those that are out, in place of the setting in publish.toml.
    """
    root = root.resolve()
    contents = read_contents(root, assignments)
    refuse_secrets(contents)
    out = root / "build"
    out.mkdir(exist_ok=True)
    with FileLock(out / ".lock"):
        tools = [*files_in(Path(__file__).parents[1]).values(), *map(version, _RENDERERS)]
        cache = Cache(out / ".cache", cache_key(tools))
        site = Site(contents, cache)
        with (
            replacing(out / "site") as staged,
            site.start_sphinx() as sphinx,
            ThreadPoolExecutor(1) as beside,
        ):
            site.write_pages()
            if any(map(why_stale, contents.lectures)):  # Quick to tell, so do not wait for Sphinx.
                refuse_stale(contents, cache)
            # Sphinx and Pagefind take one core, and all that does not need them takes another.
            html = beside.submit(site.write_html, sphinx)
            site.write_extras()
            refuse_stale(contents, cache)
            library = library_files(contents, cache)
            support = supporting_files(contents, library)
            files = bundle_files(contents, support)
            kept = cache.update("student.zip", [*files, *files.values()], lambda: zipped(files))
            (staged / "student.zip").write_bytes(bundle := kept.read_bytes())
            if library:
                write_atomically(staged / STUDENT_WHEEL, student_wheel(library, cache).read_bytes())
            write_lite(contents, cache, staged)
            write_colab(contents, staged)
            html.result()
            site.copy_to(staged)
            _write_download_scripts(staged)
        write_student_repository(contents, support, repository := out / "student-repository")
        write_atomically(out / "student.zip", bundle)
    rendered = [Path(name).stem for name in cache.made if name.startswith("extra/slides/")]
    advice = [
        f'{cell.place}: say what the figure shows in the cell\'s metadata, as "alt".'
        for lecture in contents.lectures
        for cell in filter(lacks_alt_text, lecture.cells)
    ]
    index = out / "site/index.html"
    return Built(index, out / "student.zip", repository, contents, rendered, advice)


def _write_download_scripts(site: Path) -> None:
    """From disk a browser shows a linked notebook as text, and lets a page read only scripts."""
    for folder in ("notebooks", "labs", "colab"):
        for path in (site / folder).rglob("*.ipynb"):
            text = json.dumps(path.read_bytes().decode(errors="replace"))
            path.with_suffix(".ipynb.js").write_text(f"saveNotebook({text});\n")
