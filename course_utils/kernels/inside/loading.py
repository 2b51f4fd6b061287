"""Notice the modules that cells load."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import find_spec
from typing import Any, Callable  # noqa: UP035


class Loading:
    """A finder that lists each installed module as it loads, which it does within `guard()`."""

    def __init__(self, guard: Callable[[], AbstractContextManager]) -> None:
        self.guard = guard
        self.loaded: list[str] = []
        self.installed = tuple(filter(None, sys.path))  # Before a notebook adds its own folders.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path, target)
        loader: Any = spec and spec.loader
        if type(loader) is SourceFileLoader and spec.origin.startswith(self.installed):

            def exec_module(module: Any) -> None:
                self.loaded.append(name)
                with self.guard():
                    SourceFileLoader.exec_module(loader, module)

            spec.loader.exec_module = exec_module
        return spec

    def news(self) -> list[str]:
        """What has been loaded since the last call."""
        loaded, self.loaded = self.loaded, []
        return loaded


def on_import(name: str, then: Callable[[Any], None]) -> None:
    """Call `then` with the module, now or when a cell first imports it."""

    class Finder:
        def find_spec(self, wanted: str, *details: Any) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = find_spec(name)
            if spec is not None:
                load = spec.loader.exec_module

                def load_and_tell(module: Any) -> None:
                    load(module)
                    then(module)

                spec.loader.exec_module = load_and_tell
            return spec

    if name in sys.modules:
        then(sys.modules[name])
    else:
        sys.meta_path.insert(0, Finder())
