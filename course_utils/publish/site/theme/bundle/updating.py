"""Bring a student's lectures, labs and assignments up to date with the course's originals.

student.zip holds no file at a path where students work, so unzipping it replaces nothing of theirs.
"""

import json
import shutil
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

from carrying import Carried, as_given, carry, digest, text

KEPT = "before-update"
WELCOME = "Welcome.md"
_NOT_A_NOTEBOOK = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def update(folder: Path) -> list[str]:
    """Update the files in `folder`, write its welcome page, and return the news as Markdown."""
    originals, record = folder / ".course/originals", folder / ".course/received.json"
    try:
        state = json.loads(record.read_bytes())
    except (FileNotFoundError, ValueError):
        state = {"files": {}, "news": []}
    names = sorted(p.relative_to(originals).as_posix() for p in originals.rglob("*") if p.is_file())
    is_first_start = not any((folder / name).exists() for name in names)
    news = []
    for name in names:
        new, received = (originals / name).read_bytes(), state["files"].get(name, {})
        if not (folder / name).exists():
            _write(folder / name, new)
            if name.endswith(".ipynb") and not is_first_start:
                news.append(f"{_link(name)} is new.")
        elif received.get("file") != digest(new):
            news += _replace(folder, name, new, received)
        else:
            continue
        state["files"][name] = {"file": digest(new), "cells": _cells_of(name, new)}
    state["news"] = news or state["news"]
    _write(record, json.dumps(state).encode())
    page = (folder / ".course/welcome.md").read_text("utf-8")
    listed = "".join(f"- {line}\n" for line in state["news"])
    page = page.replace("<!-- news -->", listed and f"## In the last update\n\n{listed}")
    _write(folder / WELCOME, page.encode())
    return news


def _replace(folder: Path, name: str, new: bytes, received: dict[str, Any]) -> list[str]:
    path = folder / name
    old = path.read_bytes()
    if old == new:
        return []
    if digest(old) == received.get("file"):
        _write(path, new)
        return [f"{_link(name)} was updated."]
    if path.suffix != ".ipynb" and (received or path.suffix == ".py"):
        beside = path.with_stem(f"{path.stem}-new")
        if beside.exists():
            _keep(folder, beside)
        _write(beside, new)
        return [f"Your {_link(name)} stays as it is. The course's new one is `{beside.name}`."]
    try:
        theirs = json.loads(old)
        carried = carry(theirs, json.loads(new), received.get("cells"))
        if not received and _is_same_edition(theirs, carried):
            return []
        new = json.dumps(carried.notebook, indent=1).encode()
        how = _how_it_went(carried)
    except _NOT_A_NOTEBOOK:
        how = " It could not be read, so copy your work across." * (path.suffix == ".ipynb")
    kept = _keep(folder, path)
    _write(path, new)
    return [f"{_link(name)} was updated. Your [earlier file]({quote(kept)}) is kept.{how}"]


def _is_same_edition(theirs: dict[str, Any], carried: Carried) -> bool:
    """As when the student fetched this very notebook from the site."""
    first, second = (
        (list(map(text, book["cells"])), book["metadata"].get("course_release"))
        for book in (theirs, carried.notebook)
    )
    return first == second and not carried.starters


def _how_it_went(carried: Carried) -> str:
    if not carried.cells:
        return ""
    said = f" Cells of yours that were carried over: {carried.cells}. Read it and run it again."
    for starter in carried.starters:
        shown = "".join(f"\n      {line}" for line in starter.splitlines())
        said += f"\n\n  Check your answer in the cell that now starts out as:\n{shown}\n"
    return said


def _keep(folder: Path, path: Path) -> str:
    """Copy a file to where no update touches it. Read-only, so that work goes on in the new one."""
    today, name = time.strftime("%Y-%m-%d"), path.relative_to(folder).as_posix()
    kept, count = f"{KEPT}/{today}/{name}", 1
    while (folder / kept).exists():
        count += 1
        kept = f"{KEPT}/{today}-{count}/{name}"
    (folder / kept).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, folder / kept)
    (folder / kept).chmod(0o444)
    return kept


def _cells_of(name: str, data: bytes) -> dict[str, str] | None:
    try:
        return as_given(json.loads(data)) if name.endswith(".ipynb") else None
    except _NOT_A_NOTEBOOK:
        return None


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(data)
    unfinished.replace(path)


def _link(name: str) -> str:
    return f"[`{name}`]({quote(name)})"
