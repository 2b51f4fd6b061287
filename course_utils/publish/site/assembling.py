"""The course site: pages and decks kept in the cache, then put together by Sphinx."""

import shutil
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from subprocess import Popen
from urllib.parse import quote, unquote

from course_utils.errors import CourseError
from course_utils.grading.model.archive import zipped
from course_utils.layout import student_library
from course_utils.publish.contents import SETTINGS, Contents, ReleasedAssignment
from course_utils.publish.notebooks import Cell, Notebook
from course_utils.publish.site.assets import THEME, copy_assets, finish, render_template, started
from course_utils.publish.site.cache import Cache, cache_key
from course_utils.publish.site.hub import hub_address
from course_utils.publish.site.lite import lite_address
from course_utils.publish.site.markup import markdown_html, plain_text, relinker
from course_utils.publish.site.pages import heading_text, page_source, raw
from course_utils.publish.site.schedule import schedule
from course_utils.publish.site.search import SEARCH_INDEX, write_search_index
from course_utils.publish.site.slides import deck_html

# Page on the site: file in the course
STUDENT_DOCUMENTS = {
    "help/students": "docs/students.md",
    "help/glossary": "docs/glossary.md",
    "help/data": "data/README.md",
}


class Site:
    """In the cache, `source/` goes to Sphinx, which writes `html/`; `extra/` is copied as it is."""

    def __init__(self, contents: Contents, cache: Cache) -> None:
        self.contents, self.cache = contents, cache
        documents = {contents.root / file: page for page, file in STUDENT_DOCUMENTS.items()}
        self.documents = [_as_notebook(path) for path in documents if path.exists()]
        self.pages = {book.path: f"lectures/{book.name}" for book in contents.lectures}
        self.pages |= {book.path: f"labs/{book.name}" for book in contents.labs}
        for assignment in contents.assignments:
            page = f"assignments/{assignment.name}"
            self.pages |= {book.path: page for book in assignment.notebooks}
        self.pages |= {book.path: documents[book.path] for book in self.documents}
        if contents.uses_library:
            self.pages[contents.root / "docs" / "api.md"] = "help/api"
        self.addresses = {contents.root / name: name for name in contents.lesson_files}
        self.addresses |= {path: f"{page}.html" for path, page in self.pages.items()}
        self.relink = relinker(self.addresses)
        lessons = contents.lesson_files.items()
        self.images = cache_key(data for name, data in lessons if not name.endswith(".ipynb"))
        titles = [book.title for book in (*contents.notebooks, *self.documents)]
        self.navigation = cache_key([contents.title, titles, self.pages.values()])

    def write_pages(self) -> None:
        """Bring `source/` up to date."""
        contents, cache = self.contents, self.cache
        for lecture in contents.lectures:
            self._render_lecture(lecture)
        for lab in contents.labs:
            self._render_lab(lab)
        for assignment in contents.assignments:
            self._render_assignment(assignment)
        for document in self.documents:
            page = page_source(document.title, {}, self.relink, document)
            self._keep(f"source/{self.pages[document.path]}.md", page)
        if contents.uses_library:
            # Written again when the library changes, so that Sphinx reads its docstrings again.
            library = map(Path.read_bytes, student_library().values())
            cache.update("source/help/api.rst", library, (THEME / "api.rst").read_bytes)
        self._keep("source/index.md", self._landing_page())
        cache.drop_unwanted("source")

    def write_extras(self) -> None:
        """Bring `extra/` up to date: the decks and the downloads."""
        contents, cache = self.contents, self.cache
        for lecture in contents.lectures:
            deck = partial(deck_html, lecture, self.relink)
            cache.update(f"extra/slides/{lecture.name}.html", self._inputs(lecture), deck)
        for name, data in contents.lesson_files.items():
            self._keep(f"extra/{name}", data)
        for one in contents.assignments:
            files = {f"{one.name}/{inside}": data for inside, data in one.files.items()}
            inputs = [*files, *files.values()]
            cache.update(f"extra/assignments/{one.name}.zip", inputs, partial(zipped, files))
        cache.drop_unwanted("extra")

    def start_sphinx(self) -> AbstractContextManager[Popen[bytes]]:
        """Its start takes as long as writing the pages, and it then waits for `write_html`."""
        cache, title = self.cache, self.contents.title
        # Sphinx rewrites only changed pages, so start afresh when what all pages show changes.
        if not cache.is_fresh("navigation", self.navigation):
            cache.stamp("navigation", "")
            shutil.rmtree(cache.folder / "html", ignore_errors=True)
        (cache.folder / "source").mkdir(exist_ok=True)
        options = ["-q", "-c", str(THEME), "-D", f"project={title}", "-D", f"html_title={title}"]
        return started("sphinx", [*options, "source", "html"], cache.folder)

    def write_html(self, sphinx: Popen[bytes]) -> None:
        """Bring `html/` up to date with `source/`, and the search with that."""
        cache = self.cache
        sources = cache_key(p.stat().st_mtime_ns for p in (cache.folder / "source").rglob("*.*"))
        if cache.is_fresh("navigation", self.navigation) and cache.is_fresh("sources", sources):
            sphinx.kill()
        else:
            cache.stamp("navigation", "")
            finish(sphinx, "Sphinx could not build the site", b"The pages are written.\n")
            cache.stamp("sources", sources)
            cache.stamp("navigation", self.navigation)
        write_search_index(dict.fromkeys(self.pages.values()) or ["index"], cache)

    def copy_to(self, folder: Path) -> None:
        unused = shutil.ignore_patterns(".*", "*.map", "locales", "_sources")
        shutil.copytree(self.cache.folder / "html", folder, ignore=unused, dirs_exist_ok=True)
        if (extra := self.cache.folder / "extra").exists():
            shutil.copytree(extra, folder, dirs_exist_ok=True)
        copy_assets(folder / "_static")
        shutil.copyfile(self.cache.folder / SEARCH_INDEX, folder / "_static" / SEARCH_INDEX)
        (folder / "searchindex.js").write_text("")  # Sphinx's own, which the theme always loads.
        (folder / ".nojekyll").touch()  # Or GitHub Pages hides _static/.

    def _render_lecture(self, lecture: Notebook) -> None:
        name = lecture.name
        buttons = self._ways_to_run(f"notebooks/{name}.ipynb")
        buttons["Open the slides"] = f"../slides/{quote(name)}.html"
        buttons["Download the notebook"] = f"../notebooks/{quote(name)}.ipynb"
        if self.contents.lab_of(lecture):
            buttons["Do the lab"] = f"../labs/{quote(name)}.html"
        # Later assignments send students back to a lecture too, but the first one is its own.
        for homework in [a for a in self.contents.assignments if name in a.lectures_to_reread][:1]:
            label = plain_text(homework.title).partition(":")[0]
            buttons[label] = f"../assignments/{quote(homework.name)}.html"
        page = partial(page_source, lecture.title, buttons, self.relink, lecture)
        self.cache.update(f"source/lectures/{name}.md", [*self._inputs(lecture), buttons], page)

    def _render_lab(self, lab: Notebook) -> None:
        buttons = self._ways_to_run(f"labs/{lab.name}.ipynb")
        buttons["Download the notebook"] = f"{quote(lab.name)}.ipynb"
        if any(lecture.name == lab.name for lecture in self.contents.lectures):
            buttons["Read the lecture"] = f"../lectures/{quote(lab.name)}.html"
        page = partial(page_source, lab.title, buttons, self.relink, lab)
        self.cache.update(f"source/labs/{lab.name}.md", [*self._inputs(lab), buttons], page)

    def _render_assignment(self, assignment: ReleasedAssignment) -> None:
        name = assignment.name
        inputs = [*assignment.files, *assignment.files.values()]
        books = [f"assignments/{name}/{book.path.name}" for book in assignment.notebooks]
        buttons = self._ways_to_run(*books) | {"Download the assignment": f"{quote(name)}.zip"}
        page = partial(page_source, assignment.title, buttons, self.relink, *assignment.notebooks)
        self.cache.update(f"source/assignments/{name}.md", [*inputs, self.addresses, buttons], page)

    def _ways_to_run(self, *paths: str) -> dict[str, str]:
        """The buttons for these notebooks, given by their path in a student's folder."""
        buttons = {}
        for path in paths:
            which = f": {Path(path).stem}" if len(paths) > 1 else ""
            buttons[f"Run in the browser{which}"] = f"../{lite_address(path)}"
            if self.contents.hub:
                buttons[f"Open on the hub{which}"] = hub_address(self.contents, path)
            if self.contents.address:
                buttons[f"Download for Colab{which}"] = f"../colab/{quote(path)}"
        return buttons

    def _landing_page(self) -> str:
        contents = self.contents
        from_top = relinker(self.addresses, to_top="")
        about = _text_cell(contents.root / SETTINGS, contents.introduction)
        first = contents.lectures[:1]
        opening = render_template(
            "opening.html",
            introduction=markdown_html(about.source, about, from_top),
            lite=lite_address(f"notebooks/{first[0].path.name}" if first else ""),
            has_guide="help/students" in self.pages.values(),
        )
        groups: dict[str, list[str]] = {}
        for page in dict.fromkeys(self.pages.values()):
            groups.setdefault(page.partition("/")[0].capitalize(), []).append(page)
        return render_template(
            "index.md",
            title=heading_text(contents.title),
            opening=raw(opening),
            schedule=raw(render_template("schedule.html", entries=schedule(contents, from_top))),
            groups=groups,
        )

    def _keep(self, name: str, content: str | bytes) -> None:
        self.cache.update(name, [content], lambda: content)

    def _inputs(self, book: Notebook) -> list[object]:
        """Of the addresses, only those it may link to, so that other files can come and go."""
        text = unquote("".join(cell.source for cell in book.cells))
        linked = [address for path, address in self.addresses.items() if path.name in text]
        return [book.path.read_bytes(), self.images, linked]


def _text_cell(path: Path, text: str) -> Cell:
    return Cell(path, 1, {"cell_type": "markdown", "source": text})


def _as_notebook(document: Path) -> Notebook:
    try:
        return Notebook(document, {}, [_text_cell(document, document.read_text("utf-8-sig"))])
    except UnicodeDecodeError:
        name = f"{document.parent.name}/{document.name}"
        raise CourseError(f"{name} is not UTF-8 text; save it as that.") from None
