"""Our end of the kernel server."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.kernels.confinement.paths import PACKAGE
from course_utils.kernels.imports import top_level
from course_utils.kernels.scratch import remove
from course_utils.kernels.specs import HASH_SEED, SETTINGS, clean_environment

# On macOS, forking is unsafe once the system's numerical libraries are loaded.
CAN_FORK = sys.platform == "linux"
LONGEST_FOLDER = 60  # A socket's whole path must fit in about 100 bytes.
# Or glibc hands each large array back to the system, and every new one is paged in afresh.
KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**24), "MALLOC_TRIM_THRESHOLD_": str(2**26)}
SERVE = f"""
import sys
sys.path.append({str(PACKAGE.parent)!r})
from course_utils.kernels.server import serve
sys.path.pop()
serve()
"""


class Launcher:
    """Starts kernels: forked from a server that has imported `preload`, or ordinary if None.

    A fork has its server's `hash_seed`. If `may_grow`, another seed gets a server of its own.
    """

    def __init__(
        self,
        preload: dict[str, list[str]] | None = None,
        hash_seed: str = SETTINGS[HASH_SEED],
        may_grow: bool = False,
    ) -> None:
        self.packages, self.hash_seed = top_level(preload or ()), hash_seed
        self._preload, self._may_grow = dict(preload or {}), may_grow
        self._others: dict[str, Launcher] = {}
        too_long = len(tempfile.gettempdir()) > LONGEST_FOLDER and sys.platform != "win32"
        self.root = Path(tempfile.mkdtemp(prefix="course-", dir="/tmp" if too_long else None))
        self.root = self.root.resolve()
        self._lock = threading.RLock()
        self._used = False
        self._is_warm = preload is not None and CAN_FORK
        self._told: set[str] = set()
        self.idle: list[Any] = []  # Judges that wait for another submission.
        self._start_server()

    @cached_property
    def can_fork(self) -> bool:
        """Whether the server is warm. This waits for its imports."""
        with self._lock:
            while (obstacle := self._ask("why_cold", None)) in self._preload and not self._used:
                del self._preload[obstacle]  # Kernels can import it for themselves.
                with self._server:
                    self._server.kill()
                self._start_server()
        return not obstacle

    def preload(self, modules: list[str]) -> None:
        """Import these too, for the kernels that are yet to start."""
        with self._lock, suppress(OSError):  # The next start says that the server has stopped.
            if new := [module for module in modules if self._is_warm and module not in self._told]:
                self._told.update(new)
                self._tell("preload", {module: [] for module in new})
                vars(self).pop("can_fork", None)

    def for_hash_seed(self, seed: str) -> Launcher:
        if seed == self.hash_seed or not (self._may_grow and self._is_warm):
            return self
        with self._lock:
            if seed not in self._others:
                self._others[seed] = Launcher(self._preload, seed)
                self._others[seed].preload(sorted(self._told))
            return self._others[seed]

    def start(self, folder: Path) -> int:
        """Start the kernel that `launch.json` in the folder describes, and give its process id."""
        self._used = True
        return int(self._ask("start", str(folder)))

    def stop(self, pid: int) -> None:
        self._ask("stop", pid)

    def close(self) -> None:
        """Kill all kernels and remove their folders."""
        while self.idle:
            with suppress(CourseError):  # The server has stopped.
                self.idle.pop().close()
        if not self._used:
            self._server.kill()  # It may still be importing.
        with self._lock, suppress(OSError):
            self._server.stdin.close()  # type: ignore[union-attr]
            self._server.stdout.close()  # type: ignore[union-attr]
        self._server.wait()
        remove(self.root)
        with self._lock:  # Only now: a kernel that waits for the imports holds it.
            others, self._others, self._may_grow = self._others, {}, False
        for other in others.values():
            other.close()

    def _start_server(self) -> None:
        # Forks can read the server's memory, so secrets must never enter its environment.
        environment = {**clean_environment(), **KEEP_FREED_MEMORY, "HOME": str(Path.home())}
        environment[HASH_SEED] = self.hash_seed
        self._server = subprocess.Popen(
            [sys.executable, "-P", "-c", SERVE, self.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.root.anchor,
            env=environment if sys.platform == "linux" else os.environ,
            start_new_session=True,  # It outlives a kill of our group, to clean up.
            text=True,
        )
        if self._is_warm:
            self._tell("preload", self._preload)

    def _tell(self, verb: str, argument: Any) -> None:
        print(json.dumps([verb, argument]), file=self._server.stdin, flush=True)

    def _ask(self, verb: str, argument: Any) -> Any:
        with self._lock:
            try:
                self._tell(verb, argument)
                return json.loads(self._server.stdout.readline())  # type: ignore[union-attr]
            except OSError, ValueError:
                raise CourseError("The kernel server has stopped: run the command again.") from None
