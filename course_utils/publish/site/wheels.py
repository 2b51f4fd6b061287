"""The student library as a wheel, and installed packages made into wheels again."""

import base64
import csv
import hashlib
import io
from importlib import metadata
from pathlib import Path

from course_utils.grading.model.archive import zipped
from course_utils.publish.site.cache import Cache

# The version never changes, because notebooks that students have downloaded name this address.
_NAME, _VERSION = "crossval_course_library", "1"
STUDENT_WHEEL = f"wheels/{_NAME}-{_VERSION}-py3-none-any.whl"
# No newer than what Colab and Pyodide have, so that installing upgrades nothing.
REQUIREMENTS = (
    "ipykernel>=6.17",
    "ipython>=7.34",
    "matplotlib>=3.8",
    "nbclient",
    "nbformat",
    "numpy>=2",
    "pandas>=2.2",
    "platformdirs",
    "plotly>=5.24",
    "pooch",
    "scikit-learn>=1.6",
    "scipy>=1.14",
    "seaborn>=0.13",
    "threadpoolctl",
    "tqdm",
    "traitlets",
)
_WHEEL = b"Wheel-Version: 1.0\nGenerator: course\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_OF_ONE_INSTALL = {"RECORD", "INSTALLER", "REQUESTED", "direct_url.json"}


def student_wheel(library: dict[str, bytes], cache: Cache) -> Path:
    """The wheel of these files, in the cache."""
    fields = [
        "Metadata-Version: 2.1",
        f"Name: {_NAME}",
        f"Version: {_VERSION}",
        "Summary: The students' part of course_utils, with its tables",
        "License: MIT",
        "Requires-Python: >=3.12",  # Pyodide's.
        *(f"Requires-Dist: {requirement}" for requirement in REQUIREMENTS),
    ]
    info = f"{_NAME}-{_VERSION}.dist-info"
    files = library | {f"{info}/METADATA": "\n".join([*fields, ""]).encode()}
    return cache.update(STUDENT_WHEEL, [*files, *files.values()], lambda: _wheel(files, info))


def repacked(package: str, cache: Cache) -> Path:
    """The wheel of an installed package that is pure Python, with its licence, in the cache."""
    installed = metadata.distribution(package)
    stem = f"{package}-{installed.version}"

    def wheel() -> bytes:
        kept = [
            file
            for file in installed.files or []
            if not {"..", "__pycache__"} & set(file.parts) and file.name not in _OF_ONE_INSTALL
        ]
        return _wheel({file.as_posix(): file.read_binary() for file in kept}, f"{stem}.dist-info")

    return cache.update(f"wheels/{stem}-py3-none-any.whl", [], wheel)


def _wheel(files: dict[str, bytes], info: str) -> bytes:
    files = files | {f"{info}/WHEEL": _WHEEL}
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(data)])
    rows.writerow([f"{info}/RECORD", "", ""])
    return zipped(files | {f"{info}/RECORD": record.getvalue().encode()})
