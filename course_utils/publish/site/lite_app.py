"""JupyterLite's own files, and Pyodide's, put on the site without a download.

`jupyter lite build` lays out the same files, but takes longer than all the rest of a rebuild. The
layout is that of the versions pinned in pyproject.toml.
"""

import json
import os
import shutil
import tarfile
from importlib import metadata
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.kernels.inside.private_apis import how_to_load
from course_utils.publish.site.cache import Cache

PYODIDE_VERSION = "0.27.7"
PYODIDE_HOST = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# JupyterLab extension: the package that installs it
_EXTENSIONS = {KERNEL: "jupyterlite-pyodide-kernel", "jupyterlab-plotly": "plotly"}
_UNUSED = (".map", ".eot", "-400.svg", "-900.svg")  # Source maps, and fonts for old browsers.
_ASKED_AT_START = {
    "build/schemas/all_federated.json": [],  # Neither extension has settings.
    "api/translations/all.json": {"data": {"en": {"nativeName": "English"}}, "message": ""},
    "api/translations/en.json": {"data": {}, "message": ""},
}


def copy_app(cache: Cache, folder: Path) -> list[dict[str, Any]]:
    """Put the application into `folder`; return how it is to load each extension."""
    versions = map(metadata.version, ["jupyterlite-core", *_EXTENSIONS.values()])
    app = cache.update_by("lite", versions, _unpack)
    shutil.copytree(app, folder, copy_function=_link_or_copy)
    manifests = (app / "extensions" / name / "package.json" for name in _EXTENSIONS)
    return [how_to_load(json.loads(manifest.read_bytes())) for manifest in manifests]


def pyodide_address(folder: Path, packages: list[str]) -> str:
    """Where the browser gets Pyodide. One that COURSE_PYODIDE names is copied into `folder`."""
    if not (named := os.environ.get("COURSE_PYODIDE")):
        return f"{PYODIDE_HOST}/pyodide.js"
    source = Path(named).expanduser()
    remedy = f"name the folder of an unpacked Pyodide {PYODIDE_VERSION} with its packages"
    try:
        lock = json.loads((source / "pyodide-lock.json").read_bytes())
        version = lock["info"]["version"]
        needed = ["pyodide.js", *(lock["packages"][name]["file_name"] for name in packages)]
    except OSError, ValueError, LookupError, TypeError:
        raise CourseError(f"COURSE_PYODIDE={named} has no usable lock file: {remedy}.") from None
    if version.split(".")[:2] != PYODIDE_VERSION.split(".")[:2]:
        raise CourseError(f"COURSE_PYODIDE={named} is Pyodide {version}: {remedy}.")
    if missing := [name for name in needed if not (source / name).is_file()]:
        raise CourseError(f"COURSE_PYODIDE={named} lacks {missing[0]}: {remedy}.")
    shutil.copytree(source, folder / "pyodide", copy_function=_link_or_copy)
    return "./pyodide/pyodide.js"


def _unpack(app: Path) -> None:
    shutil.rmtree(app, ignore_errors=True)
    with tarfile.open(_installed_file("jupyterlite-core", ".tgz"), "r:gz") as archive:
        for member in archive:
            if not member.name.endswith(_UNUSED) and (content := archive.extractfile(member)):
                target = app / member.name.removeprefix("package/")
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())
    for name, package in _EXTENSIONS.items():
        source = _installed_file(package, f"labextensions/{name}/package.json").parent
        shutil.copytree(source, app / "extensions" / name, ignore=shutil.ignore_patterns("*.map"))
    for name, answer in _ASKED_AT_START.items():
        write_atomically(app / name, json.dumps(answer))


def _installed_file(package: str, ending: str) -> Path:
    for file in metadata.files(package) or []:
        if file.as_posix().endswith(ending):
            return Path(file.locate())
    raise CourseError(f"JupyterLite needs files of the package {package}; install it again.")


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(os.path.realpath(source), target)
    except OSError:  # Another disk, or one that has no links.
        shutil.copyfile(source, target)
