"""Writes that either happen whole or not at all."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


def _hidden_sibling(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".partial-{uuid4().hex}")


def write_atomically(path: Path, data: str | bytes) -> None:
    """Replace the file at `path`, so that a reader sees the old content or the new."""
    with replacing_file(path) as staged:
        staged.write_bytes(data.encode() if isinstance(data, str) else data)


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """Yield where to write a file that takes the place of `path` if the block ends well."""
    staged = _hidden_sibling(path)
    try:
        yield staged
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def replace_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Make `folder` hold these files and no others."""
    with replacing(folder) as staged:
        for name, content in files.items():
            write_atomically(staged / name, content)


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `folder` if the block ends without error."""
    staged, old = _hidden_sibling(folder), _hidden_sibling(folder)
    staged.mkdir()
    try:
        yield staged
        if folder.exists():
            folder.rename(old)
        staged.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(staged, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
