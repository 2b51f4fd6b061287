"""Copies of the notebooks for Colab, each with a first cell that fetches what it needs."""

import json
from pathlib import Path
from urllib.parse import quote

from course_utils.files import write_atomically
from course_utils.publish.contents import Contents
from course_utils.publish.site.assets import render_template
from course_utils.publish.site.wheels import STUDENT_WHEEL


def write_colab(contents: Contents, site: Path) -> None:
    """Write `site/colab`, if the settings say where the site will be."""
    if not contents.address:
        return
    files = contents.work_files
    needs: dict[str, list[str]] = {name: [] for name in contents.lesson_notebooks}
    for assignment in contents.assignments:
        books = [book.path.name for book in assignment.notebooks]
        beside = [name for name in assignment.files if name not in books]
        needs |= {f"assignments/{assignment.name}/{book}": beside for book in books}
    for name, beside in needs.items():
        code = render_template(
            "colab_setup.txt",
            wheel=f"{contents.address}/{STUDENT_WHEEL}" if contents.uses_library else "",
            folder=f"{contents.address}/lite/files/{quote(name.rpartition('/')[0])}/",
            files=beside,
        )
        needs_nothing = not (contents.uses_library or beside)
        copy = files[name] if needs_nothing else _starting_with(code.strip(), files[name])
        write_atomically(site / "colab" / name, copy)


def _starting_with(code: str, data: bytes) -> str:
    notebook = json.loads(data)
    cell: dict[str, object] = {"cell_type": "code", "source": code, "metadata": {}}
    cell |= {"execution_count": None, "outputs": []}
    if notebook.get("nbformat_minor", 0) >= 5:
        cell["id"] = "colab-set-up"
    return json.dumps(notebook | {"cells": [cell, *notebook["cells"]]}, indent=1)
