"""Files that are kept between builds, and made again only when their inputs change."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from course_utils.files import write_atomically


def cache_key(inputs: Iterable[object]) -> str:
    hashed = hashlib.sha256()
    for value in inputs:
        hashed.update(value if isinstance(value, bytes) else repr(value).encode())
    return hashed.hexdigest()


class Cache:
    """A folder that is emptied when `version` changes. A kill leaves no entry looking fresh."""

    def __init__(self, folder: Path, version: str) -> None:
        self.folder = folder
        self.made: list[str] = []
        self._wanted: set[str] = set()
        if not self.is_fresh("version", version):
            shutil.rmtree(folder, ignore_errors=True)
            self.stamp("version", version)

    def update(self, name: str, inputs: Iterable[object], make: Callable[[], str | bytes]) -> Path:
        """Bring the file `name` up to date, and return it."""
        return self.update_by(name, inputs, lambda path: write_atomically(path, make()))

    def update_by(self, name: str, inputs: Iterable[object], write: Callable[[Path], None]) -> Path:
        """The same for what `write` puts in place by itself, which may be a folder."""
        self._wanted.add(name)
        key, path = cache_key(inputs), self.folder / name
        if not (self.is_fresh(name, key) and path.exists()):
            self.stamp(name, "")
            write(path)
            self.stamp(name, key)
            self.made.append(name)
        return path

    def drop_unwanted(self, subfolder: str) -> None:
        """Delete the files there that this build has not asked for."""
        for path in list((self.folder / subfolder).rglob("*")):
            name = path.relative_to(self.folder).as_posix()
            if path.is_file() and name not in self._wanted:
                path.unlink()
                self._stamp_file(name).unlink(missing_ok=True)

    def is_fresh(self, name: str, key: str) -> bool:
        stamp = self._stamp_file(name)
        return stamp.exists() and stamp.read_text() == key

    def stamp(self, name: str, key: str) -> None:
        write_atomically(self._stamp_file(name), key)

    def _stamp_file(self, name: str) -> Path:
        return self.folder / "stamps" / name
