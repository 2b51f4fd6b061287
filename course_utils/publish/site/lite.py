"""The course in JupyterLite: its files, the packages that the kernel starts with, and settings."""

import json
import shutil
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from course_utils.files import write_atomically
from course_utils.publish.contents import Contents
from course_utils.publish.site.assets import THEME, render_template
from course_utils.publish.site.bundle import data_files
from course_utils.publish.site.cache import Cache, cache_key
from course_utils.publish.site.lite_app import KERNEL, copy_app, pyodide_address
from course_utils.publish.site.wheels import STUDENT_WHEEL, repacked
from course_utils.publish.storing import joined

# The kernel loads what a cell imports, but not what the library or seaborn imports in turn.
_FOR_THE_KERNEL = ["micropip", "ssl", "sqlite3", "ipython", "jedi"]
_FOR_THE_LIBRARY = ["numpy", "pandas", "scipy", "scikit-learn", "matplotlib"]
_NOT_IN_PYODIDE = ["platformdirs", "seaborn", "tqdm"]
# Pyodide reads a wheel's address from the kernel's script, in lite/extensions/KERNEL/static/.
_TO_THE_SITE = "../../../../../"
_LONG_AGO = "2000-01-01T00:00:00Z"  # So that a student's own save is always the later one.
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    "@jupyterlab/filebrowser-extension:browser": {"showLastModifiedColumn": False},
}


def lite_address(path: str) -> str:
    """From the top of the site, the address that opens this file of a student's folder, if any."""
    query = f"?path={quote(quote(path))}" if path else ""  # JupyterLite decodes it twice.
    return f"lite/lab/index.html{query}"


def write_lite(contents: Contents, cache: Cache, site: Path) -> None:
    """Write `site/lite`, from the same files that the leak detector has passed."""
    folder = site / "lite"
    extensions = copy_app(cache, folder)
    files = contents.work_files | data_files(contents)
    editions = {}
    for name, data in files.items():
        if name.endswith(".ipynb"):
            editions[name], data = _with_edition(data)
        write_atomically(folder / "files" / name, data)
    for name, entries in _listings(files).items():
        listing = json.dumps({"content": list(entries.values())})
        write_atomically(folder / "api/contents" / name / "all.json", listing)

    settings = json.loads((folder / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"] |= {
        "appName": contents.title,
        "exposeAppInBrowser": True,  # For course.js.
        "courseEditions": editions,
        "federated_extensions": extensions,
        "settingsOverrides": _SETTINGS,
        "litePluginSettings": {f"{KERNEL}:kernel": _kernel_settings(contents, cache, folder)},
    }
    # Replaced, never written into: these two are links to the cache's files.
    write_atomically(folder / "jupyter-lite.json", json.dumps(settings, indent=1))
    page = (folder / "lab/index.html").read_text("utf-8")
    bar = render_template("lite/bar.html", title=contents.title)
    write_atomically(folder / "lab/index.html", page.replace("</body>", f"{bar}</body>"))
    for name in ("course.js", "course.css"):
        shutil.copyfile(THEME / "lite" / name, folder / name)


def _kernel_settings(contents: Contents, cache: Cache, folder: Path) -> dict[str, Any]:
    packages, carried = [*_FOR_THE_KERNEL], ["comm"]
    if contents.uses_library or any("seaborn" in cell.source for cell in contents.cells):
        packages += _FOR_THE_LIBRARY
        carried += _NOT_IN_PYODIDE
    wheels = [STUDENT_WHEEL] if contents.uses_library else []
    for wheel in (repacked(package, cache) for package in carried):
        write_atomically(folder / "wheels" / wheel.name, wheel.read_bytes())
        wheels.append(f"lite/wheels/{wheel.name}")
    return {
        "pyodideUrl": pyodide_address(folder, packages),
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages + [_TO_THE_SITE + name for name in wheels]},
    }


def _with_edition(data: bytes) -> tuple[str, bytes]:
    """A saved copy hides the site's, so each says which text it began as."""
    try:
        notebook = json.loads(data)
        edition = cache_key(joined(cell["source"]) for cell in notebook["cells"])[:12]
    except ValueError, LookupError, TypeError:  # An assignment's data, for all its name.
        return "", data
    notebook.setdefault("metadata", {})["course_edition"] = edition
    return edition, json.dumps(notebook).encode()


def _listings(files: dict[str, bytes]) -> dict[str, dict[str, dict[str, Any]]]:
    """For each folder, its entries as Jupyter's contents API gives them."""
    listings: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict, {".": {}})
    for name, data in files.items():
        path = PurePosixPath(name)
        kind = "notebook" if path.suffix == ".ipynb" else "file"
        listings[str(path.parent)][path.name] = _entry(path, kind, len(data))
        for folder in path.parents[:-1]:
            listings[str(folder.parent)][folder.name] = _entry(folder, "directory", None)
    return listings


def _entry(path: PurePosixPath, kind: str, size: int | None) -> dict[str, Any]:
    times = {"created": _LONG_AGO, "last_modified": _LONG_AGO}
    unread = {"content": None, "format": None, "mimetype": None}
    about = {"name": path.name, "path": str(path), "type": kind, "size": size, "writable": True}
    return about | times | unread
