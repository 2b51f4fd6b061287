"""Measure what a kernel and its descendants use."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from course_utils.kernels.job import MIB, Limits

BLOCK = 4096  # The least that a file counts for, so that a flood of empty ones is a full disk too.
MOST_FILES = 50_000


class Usage:
    def __init__(self, pid: int, folder: Path, limits: Limits) -> None:
        self._pid, self._folder, self._limits = pid, folder, limits
        self._given_files, self._given_bytes = _disk(folder, sys.maxsize)

    def is_alive(self) -> bool:
        try:
            return psutil.Process(self._pid).status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    def threads(self) -> int:
        try:
            return int(psutil.Process(self._pid).num_threads())
        except psutil.Error:
            return 0

    def children(self) -> list[int]:
        """The kernel's own children, orphans included. Cheap on Linux, and empty elsewhere."""
        return _children(self._pid, tasks=[str(self._pid)])

    def descendants(self) -> list[int]:
        """Up to one more than the limit, since a fork bomb grows faster than it can be listed."""
        if not Path("/proc/thread-self/children").exists():
            with suppress(psutil.Error):
                return [child.pid for child in psutil.Process(self._pid).children(recursive=True)]
        found = [self._pid]
        for pid in found:
            if len(found) <= self._limits.processes + 1:
                with suppress(OSError):
                    found += _children(pid, os.listdir(f"/proc/{pid}/task"))  # noqa: PTH208
        return found[1:]

    def memory(self) -> int:
        return _memory(self._pid, self.descendants())

    def excess(self) -> str | None:
        """Which limit is passed, if any."""
        limits, descendants = self._limits, self.descendants()
        if len(descendants) > limits.processes:
            return f"The cell started more than {limits.processes} processes."
        if _memory(self._pid, descendants) > limits.memory_bytes:
            return too_much_memory(limits)
        files, size = _disk(self._folder, MOST_FILES + self._given_files)
        if files - self._given_files > MOST_FILES:
            return f"The cell made more than {MOST_FILES:,} files."
        if size - self._given_bytes > limits.disk_bytes:
            return f"The cell wrote more than {limits.disk_bytes // MIB:,} MB of files."
        return None


def too_much_memory(limits: Limits) -> str:
    return f"The cell needed more than {limits.memory_bytes // MIB:,} MB of memory."


def _children(pid: int, tasks: list[str]) -> list[int]:
    found: list[int] = []
    for task in tasks:
        with suppress(OSError):
            found += map(int, Path(f"/proc/{pid}/task/{task}/children").read_bytes().split())
    return found


def _memory(kernel: int, descendants: list[int]) -> int:
    """Forks share most pages with their parent, so only their own count."""
    total = 0
    for pid in (kernel, *descendants):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            total += process.memory_info().rss if pid == kernel else process.memory_full_info().uss
    return total


def _disk(folder: Path, most_files: int) -> tuple[int, int]:
    files = size = 0
    folders = [str(folder)]
    while folders and files <= most_files:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                files += 1
                size += max(BLOCK, entry.stat(follow_symlinks=False).st_size)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return files, size
