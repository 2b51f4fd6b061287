"""autograded/: the executed notebooks, in a form that is safe for Formgrader to show."""

import base64
import json
import mimetypes
import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from course_utils.files import replacing
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.safe_html import (
    RASTER,
    clean_html,
    data_url,
    figures_in,
    render_markdown,
)
from course_utils.grading.model.uploads import EXCHANGE_FILES, Content, read

MAX_PICTURE_BYTES = 10 * 2**20
#: Text with none of these has no HTML, link, maths or diagram, and can stay as it is.
MARKUP = re.compile(r"[<\[\\$]|```|~~~")


def for_formgrader(executed: NotebookNode, stamp: str, files: dict[str, Content]) -> str:
    """The notebook's text. Formgrader trusts whatever is in it, so nothing active is left."""
    cells = []
    for cell in executed.cells:
        if cell.cell_type == "code":
            cell = {**cell, "outputs": [_safe_output(output) for output in cell.outputs]}
        elif "answers" in cell.metadata and MARKUP.search(cell.source):
            markup = render_markdown(cell.source, _pictures(cell, files))
            cell = {
                "cell_type": "markdown",
                "id": cell.id,
                "metadata": {**cell.metadata, "typed": cell.source},
                "source": _inert(markup),
            }
        cells.append(cell)
    # The kernel reports the language, and templates paste its name in unescaped.
    kernelspec = executed.metadata.get("kernelspec", {})
    metadata = {"graded": stamp, **({"kernelspec": kernelspec} if kernelspec else {})}
    metadata["language_info"] = {"name": kernelspec.get("language", "python")}
    return json.dumps({"metadata": metadata, "nbformat": 4, "nbformat_minor": 5, "cells": cells})


def has_stamp(folder: Path, assignment: Assignment, stamp: str) -> bool:
    """Whether the folder holds what the gradebook says, and not the work of some other run."""
    paths = (folder / f"{master.name}.ipynb" for master in assignment.masters)
    return all((start := start_of(path)) and stamp.encode() in start for path in paths)


def start_of(path: Path) -> bytes:
    """Enough of a file to hold its stamp; nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(200)
    except OSError:
        return b""


def write_autograded(
    folder: Path, notebooks: dict[str, str], assignment: Assignment, submitted: Path
) -> None:
    """Students' other files stay out: Formgrader would serve their HTML as its own."""
    for leftover in folder.parent.glob(".partial-*"):  # Of a run that was killed.
        shutil.rmtree(leftover, ignore_errors=True)
    if not notebooks:
        shutil.rmtree(folder, ignore_errors=True)
        return
    with replacing(folder) as staged:
        for name, path in assignment.files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, staged / name)
        for name, text in notebooks.items():
            (staged / f"{name}.ipynb").write_text(text, encoding="utf-8")
        copy_exchange_files(submitted, staged)


def copy_exchange_files(submitted: Path, folder: Path) -> None:
    for name in EXCHANGE_FILES:
        if (submitted / name).is_file() and not (submitted / name).is_symlink():
            (folder / name).unlink(missing_ok=True)
            (folder / name).write_bytes(read(submitted / name, 1000))


def _inert(markup: str) -> str:
    """One line of HTML, which Markdown passes through and MathJax leaves alone."""
    one_line = re.sub(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]", "&#10;", markup)
    return f'<div class="tex2jax_ignore mathjax_ignore">{one_line}</div>'


def _pictures(cell: NotebookNode, files: dict[str, Content]) -> dict[str, str]:
    pictures = {
        f"attachment:{name}": data_url(kind, data)
        for name, bundle in cell.get("attachments", {}).items()
        for kind, data in bundle.items()
    }
    room = MAX_PICTURE_BYTES
    for name, content in files.items():
        mentioned = RASTER.fullmatch(name) and name in cell.source.replace("%20", " ")
        if mentioned and len(data := read(content, room + 1)) <= room:
            room -= len(data)
            pictures[name] = pictures[f"./{name}"] = _encoded(mimetypes.guess_type(name)[0], data)
    return pictures | {quote(name, "/:", errors="replace"): url for name, url in pictures.items()}


def _encoded(kind: str | None, data: bytes) -> str:
    return data_url(kind, base64.b64encode(data).decode())


def _safe_output(output: NotebookNode) -> dict[str, Any]:
    if output.output_type == "stream":
        name = "stderr" if output.name == "stderr" else "stdout"
        return {"output_type": "stream", "name": name, "text": _text(output.text)}
    if output.output_type == "error":
        return {
            "output_type": "error",
            "ename": _text(output.ename),
            "evalue": _text(output.evalue),
            "traceback": [_text(line) for line in output.traceback],
        }
    data = {kind: _text(value) for kind, value in output.data.items() if isinstance(value, str)}
    safe = {"text/plain": data.get("text/plain", "")}
    safe |= {kind: url.partition(",")[2] for kind, url in figures_in({"data": data}).items()}
    if "image/svg+xml" in data:  # As a picture, SVG runs no script.
        url = _encoded("image/svg+xml", data["image/svg+xml"].encode())
        safe["text/html"] = f'<img alt="Figure" src="{url}">'
    elif "text/html" in data:
        safe["text/html"] = _inert(clean_html(data["text/html"]))
    elif text := data.get("text/markdown") or data.get("text/latex"):
        safe["text/html"] = _inert(render_markdown(text))
    counted = {key: output[key] for key in ("execution_count",) if key in output}
    return {"output_type": output.output_type, "data": safe, "metadata": {}, **counted}


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()
