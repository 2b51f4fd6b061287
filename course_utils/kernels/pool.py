"""An executor whose jobs get warm kernels."""

import os
import sys
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any

from course_utils.kernels.imports import likely_loaded
from course_utils.kernels.launcher import Launcher

#: In a pool, the `launcher` of warm kernels, or an `execute` that runs jobs on a cluster.
this_thread = threading.local()


def kernel_pool(workers: int | None = None, preload: Iterable[Mapping[str, Any]] = ()) -> Executor:
    """An executor for `execute`, with one worker a core by default.

    It returns at once, while another process imports what the `preload` notebooks import.
    """
    cells = [cell for notebook in preload for cell in notebook.get("cells", [])]
    workers = workers or os.process_cpu_count() or 1
    # With one worker, as on Gradescope, there may be no memory for a second server.
    return _KernelPool(workers, Launcher(likely_loaded(cells), may_grow=workers > 1))


class _KernelPool(ThreadPoolExecutor):
    """Threads are enough, as each only waits on a kernel's process."""

    def __init__(self, workers: int, launcher: Launcher) -> None:
        super().__init__(workers, initializer=lambda: setattr(this_thread, "launcher", launcher))
        self._launcher = launcher
        # A worker takes Python's lock dozens of times a cell. At the default of 5 ms a turn, every
        # kernel would stand still whenever the caller's thread is busy.
        self._switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(0.0002)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Without `wait`, running jobs fail, as their kernels are killed."""
        try:
            super().shutdown(wait, cancel_futures=cancel_futures)
        finally:
            self._launcher.close()
            sys.setswitchinterval(self._switch_interval)

    def __exit__(self, kind: Any, *details: Any) -> None:
        if kind is not None:
            self.shutdown(wait=False, cancel_futures=True)
        self.shutdown()
