"""Run jobs on a Dask cluster. Only `execute` goes there: repair, scores and grades stay here."""

import hashlib
import json
import logging
import os
import pickle
import socket
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.kernels.confinement import why_no_confinement
from course_utils.kernels.execution import execute
from course_utils.kernels.imports import NUMERICAL, likely_loaded, top_level
from course_utils.kernels.job import Job
from course_utils.kernels.launcher import Launcher
from course_utils.kernels.pool import this_thread
from course_utils.layout import package_files, student_library

#: Seconds to wait for the scheduler, and for a worker when there is none.
PATIENCE = 30
#: Jobs at a time, unless the cluster has more cores from the start.
MOST_JOBS = 128
GONE = "The cluster has gone: start it, and grade again."

_launchers: dict[str, Launcher] = {}  # On a worker, by what they have imported.
_starting = threading.Lock()


class JobFailed(Exception):
    """`execute` raised on the worker."""


@contextmanager
def cluster_pool(
    address: str, jobs: int | None, preload: Iterable[Mapping[str, Any]]
) -> Iterator[tuple[Executor, int]]:
    """An executor in which `execute` runs on the cluster, and how many jobs it takes at once."""
    try:
        from distributed import Client
    except ImportError:
        raise CourseError("--cluster needs Dask: run `pip install 'dask[distributed]'`.") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as problem:
        raise CourseError(
            f"No Dask scheduler answers at {address} ({problem}): start one with `dask scheduler`, "
            "and for a tls:// address set the certificates as in docs/cluster.md."
        ) from None
    with _quietly(), client:
        _wait_for_a_worker(client)
        modules = likely_loaded([cell for each in preload for cell in each.get("cells", [])])
        cores = _Cores(client, jobs)
        send = partial(_send, client, cores, modules, _versions(top_level(modules)))

        def join() -> None:
            this_thread.execute = send
            cores.free.acquire()

        jobs = jobs or max(cores.known, MOST_JOBS)
        with ThreadPoolExecutor(jobs, initializer=join) as pool:
            try:
                yield pool, jobs
            finally:  # Or Ctrl+C would wait for every job that has been sent.
                pool.shutdown(wait=False, cancel_futures=True)
                cores.free.release(jobs)
                client.close()


class _Cores:
    """Lets one thread begin for each core, also of workers that join later, or else `jobs`."""

    def __init__(self, client: Any, jobs: int | None) -> None:
        self._client, self._jobs, self._lock = client, jobs, threading.Lock()
        self.known, self.free = 0, threading.Semaphore(0)
        self.count()

    def count(self) -> None:
        now = self._jobs or max(1, sum(self._client.nthreads().values()))
        with self._lock:
            if now > self.known:
                self.free.release(now - self.known)
                self.known = now


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask logs a traceback for what we say in a sentence."""
    logger = logging.getLogger("distributed.client")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise CourseError(
            "The cluster has no workers: start one with `dask worker`, and grade again."
        ) from None
    except OSError:
        raise CourseError(GONE) from None


@dataclass
class _Call:
    """It runs when it is unpickled, which is Dask's whole task.

    A worker that cannot import a task's function dies, and is restarted for ever.
    """

    request: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_on_worker, (self.request,)


def _send(
    client: Any, cores: _Cores, modules: dict[str, list[str]], versions: dict[str, str], job: Job
) -> Any:
    """Dask gives the job to another worker if one is lost."""
    from distributed import KilledWorker
    from nbformat import from_dict

    task = pickle.dumps(_Call(pickle.dumps((_packed(job), modules, versions))))
    try:
        future = client.submit(pickle.loads, task, pure=False)
        while True:
            try:
                executed = future.result(timeout=PATIENCE)
                break
            except TimeoutError:
                _wait_for_a_worker(client)
        cores.count()
    except CourseError:
        raise
    except Exception as problem:
        if client.status != "running":
            raise CourseError(GONE) from None
        if isinstance(problem, JobFailed | KilledWorker) and not job.is_trusted:
            raise  # This one submission may be to blame, so the rest are graded.
        raise CourseError(
            f"The cluster could not run a notebook ({type(problem).__name__}: {problem}): "
            "see that each worker has this same course installed, and grade again."
        ) from None
    return from_dict(json.loads(executed))


def _packed(job: Job) -> bytes:
    """Without any `Path`, as Linux cannot unpickle one from Windows."""
    both = job.files, job.student_files
    programs = [
        {name for name, f in files.items() if isinstance(f, Path) and f.stat().st_mode & 0o100}
        for files in both
    ]
    ours, theirs = (
        {name: f if isinstance(f, bytes) else f.read_bytes() for name, f in files.items()}
        for files in both
    )
    plain = replace(job, files=ours, student_files=theirs, private=())
    return pickle.dumps((plain, programs, [*map(os.fspath, job.private)]))


def _unpacked(packed: bytes, folder: str) -> Job:
    job, programs, private = pickle.loads(packed)
    for files, names in zip((job.files, job.student_files), programs, strict=True):
        for name in names:  # Only a file has a mode.
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
                file.write(files[name])
            files[name] = Path(file.name)
            files[name].chmod(0o700)
    return replace(job, private=tuple(map(Path, private)), confined=True)


def _run_on_worker(request: bytes) -> str:
    packed, modules, wanted = pickle.loads(request)
    worker, have = f"The worker on {socket.gethostname()}", _versions(top_level(modules))
    for name in sorted({*wanted, *have}):
        if have.get(name) != wanted.get(name):
            raise CourseError(
                f"{worker} has {name} {have.get(name, 'missing')}, where this computer has "
                f"{wanted.get(name, 'none')}: install the same on both, and restart the worker."
            )
    if reason := why_no_confinement():
        raise CourseError(f"{worker} cannot confine students' code, as {reason}: stop that worker.")
    with _starting:
        key = json.dumps(modules, sort_keys=True)
        this_thread.launcher = _launchers[key] = _launchers.get(key) or Launcher(modules)
    try:
        with tempfile.TemporaryDirectory() as folder:
            return json.dumps(execute(_unpacked(packed, folder)))
    except Exception as problem:
        with _starting:  # Its server or its folder may be gone, and would be for every later run.
            if _launchers.get(key) is this_thread.launcher:
                del _launchers[key]
        if isinstance(problem, CourseError):
            raise
        raise JobFailed(repr(problem)) from problem


@cache
def _versions(modules: frozenset[str]) -> dict[str, str]:
    """All that could make a notebook score otherwise on another machine."""
    providers = metadata.packages_distributions()
    libraries = (modules | NUMERICAL) - {"course_utils"}
    packages = {package for module in libraries for package in providers.get(module, [])}
    ours = student_library() | package_files(["kernels"])
    # Git on Windows changes the line endings.
    code = b"".join(ours[name].read_bytes() for name in sorted(ours)).replace(b"\r", b"")
    return {
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "course_utils": hashlib.sha256(code).hexdigest()[:12],
        **{package: metadata.version(package) for package in packages},
    }
