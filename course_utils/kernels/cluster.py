"""Run jobs on a Dask cluster. Only `execute` goes there: repair, scores and grades stay here."""

import hashlib
import json
import pickle
import socket
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError
from course_utils.kernels.confinement import why_no_confinement
from course_utils.kernels.execution import execute
from course_utils.kernels.imports import NUMERICAL, imports, top_level
from course_utils.kernels.job import Job
from course_utils.kernels.launcher import Launcher
from course_utils.kernels.pool import this_thread
from course_utils.layout import package_files, student_library

#: Seconds to wait for the scheduler, and for a worker when there is none.
PATIENCE = 30

_launchers: dict[str, Launcher] = {}  # On a worker, by what they have imported.
_starting = threading.Lock()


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
    with client:
        _wait_for_a_worker(client)
        modules = imports(cell for notebook in preload for cell in notebook.get("cells", []))
        send = partial(_send, client, modules, _versions(top_level(modules)))
        join = partial(setattr, this_thread, "execute", send)
        jobs = jobs or sum(client.nthreads().values())
        with ThreadPoolExecutor(jobs, initializer=join) as pool:
            try:
                yield pool, jobs
            finally:  # Or Ctrl+C would wait for every job that has been sent.
                pool.shutdown(wait=False, cancel_futures=True)
                client.close()


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise CourseError(
            "The cluster has no workers: start one with `dask worker`, and grade again."
        ) from None


def _send(client: Any, modules: dict[str, list[str]], versions: dict[str, str], job: Job) -> Any:
    """Dask gives the job to another worker if one is lost."""
    from distributed.client import FutureCancelledError
    from nbformat import from_dict

    job = replace(job, files=_contents(job.files), student_files=_contents(job.student_files))
    # As bytes, or Dask would search the notebook for tasks of its own.
    future = client.submit(_run_on_worker, pickle.dumps((job, modules, versions)), pure=False)
    while True:
        try:
            return from_dict(json.loads(future.result(timeout=PATIENCE)))
        except TimeoutError:
            _wait_for_a_worker(client)
        except FutureCancelledError:
            raise CourseError("The cluster has gone: start it, and grade again.") from None


def _contents(files: Mapping[str, bytes | Path]) -> dict[str, bytes]:
    return {name: f if isinstance(f, bytes) else f.read_bytes() for name, f in files.items()}


def _run_on_worker(request: bytes) -> str:
    job, modules, wanted = pickle.loads(request)
    worker, have = f"The worker on {socket.gethostname()}", _versions(top_level(modules))
    for name in sorted({*wanted, *have}):
        if have.get(name) != wanted.get(name):
            raise CourseError(
                f"{worker} has {name} {have.get(name, 'missing')}, where this computer has "
                f"{wanted.get(name, 'none')}: install the same on both."
            )
    if reason := why_no_confinement():
        raise CourseError(f"{worker} cannot confine students' code, as {reason}: stop that worker.")
    with _starting:
        key = json.dumps(modules, sort_keys=True)
        this_thread.launcher = _launchers[key] = _launchers.get(key) or Launcher(modules)
    return json.dumps(execute(replace(job, confined=True)))


@cache
def _versions(modules: frozenset[str]) -> dict[str, str]:
    """All that could make a notebook score otherwise on another machine."""
    providers = metadata.packages_distributions()
    libraries = (modules | NUMERICAL) - {"course_utils"}
    packages = {package for module in libraries for package in providers.get(module, [])}
    ours = student_library() | package_files(["kernels"])
    # Git on Windows changes the line endings.
    code = b"".join(path.read_bytes() for path in ours.values()).replace(b"\r", b"")
    return {
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "course_utils": hashlib.sha256(code).hexdigest()[:12],
        **{package: metadata.version(package) for package in packages},
    }
