"""`course grade --cluster`, on a scheduler and workers that are processes of their own."""

import importlib
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest
from distributed import Client
from tiny_course import RIGHT, answered, grade, make_course, needs_confinement, submit, table, write

from course_utils.errors import CourseError
from course_utils.grading import run
from course_utils.kernels import Job, cluster

pytestmark = [pytest.mark.slow, needs_confinement]


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A client, and the workers' processes by name."""
    address, folder = free_address(), tmp_path_factory.mktemp("dask")

    def start(*arguments):
        local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local]
        return subprocess.Popen(command, cwd=folder, start_new_session=True)

    options = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--local-directory", folder]
    workers = {name: start("worker", address, "--name", name, *options) for name in "ab"}
    processes = [start("scheduler", "--host", address), *workers.values()]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, workers
    finally:
        for process in processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def make_class(root):
    released = make_course(root)
    first = next(iter(RIGHT))
    spying = f"open({str(root / 'source/hw1/hw1.ipynb')!r}).read()\n{RIGHT[first]}"
    for number, answer in enumerate([RIGHT[first], "1 / 0", spying] * 3):
        slow = {first: f"import time; time.sleep(0.5)\n{answer}"}
        submit(root, f"student{number:02}", answered(released, **slow))
    submit(root, "student09", "not a notebook")
    return root


def test_a_worker_with_other_libraries_refuses(dask, tmp_path, monkeypatch):
    versions = cluster._versions
    monkeypatch.setattr(cluster, "_versions", lambda names: versions(names) | {"numpy": "1.0"})
    with pytest.raises(CourseError, match=r"has numpy [\d.]+, where this computer has 1.0"):
        run.grade(make_class(tmp_path), "hw1", cluster=dask[0].scheduler.address)


def test_a_worker_without_the_course_says_so(dask, tmp_path, monkeypatch):
    call = importlib.import_module, ("not_on_the_worker",)
    monkeypatch.setattr(cluster._Call, "__reduce__", lambda _: call)
    with pytest.raises(CourseError, match="has this same course installed"):
        run.grade(make_class(tmp_path), "hw1", cluster=dask[0].scheduler.address)


def test_a_job_travels_with_its_programs_and_without_paths(tmp_path):
    tool = write(tmp_path / "tool.sh", "#!/bin/sh")
    tool.chmod(0o755)
    packed = cluster._packed(Job({}, {"tool.sh": tool}, private=(tmp_path,)))
    assert b"pathlib" not in packed
    job = cluster._unpacked(packed, tmp_path)
    assert os.access(job.files["tool.sh"], os.X_OK) and job.private == (tmp_path,)


def test_a_worker_that_joins_late_gets_jobs():
    workers = {"a": 1}
    cores = cluster._Cores(SimpleNamespace(nthreads=lambda: workers), None)
    workers["b"] = 2
    cores.count()
    assert [cores.free.acquire(blocking=False) for _ in range(4)] == [True] * 3 + [False]


def test_a_worker_replaces_a_kernel_server_that_died(dask, tmp_path):
    client, _ = dask
    submit(tmp_path, "student01", answered(make_course(tmp_path)))
    again = partial(
        run.grade, tmp_path, "hw1", student="student01", cluster=client.scheduler.address
    )
    again()
    client.run(lambda: [each._server.kill() for each in cluster._launchers.values()])
    for _ in range(2):  # Each worker finds out once.
        with suppress(CourseError):
            again()
    assert again().rows[0].auto_score == 7


def test_a_cluster_that_loses_a_worker_gives_the_local_table(dask, tmp_path):
    client, workers = dask
    here, there = make_class(tmp_path / "here"), make_class(tmp_path / "there")
    grade(here)
    names = {a: each["name"] for a, each in client.scheduler_info()["workers"].items()}
    with ThreadPoolExecutor(1) as thread:
        grading = thread.submit(run.grade, there, "hw1", cluster=client.scheduler.address)
        busy = []
        while not busy and not grading.done():
            time.sleep(0.05)
            if any(there.glob("autograded/*/hw1")):
                busy = [address for address, tasks in client.processing().items() if tasks]
        workers[names[busy[0]]].kill()
        grading.result()
    columns = ["status", "auto_score", "score"]
    local, remote = (
        [[row[c] for c in columns] for row in table(r).values()] for r in (here, there)
    )
    assert remote == local
    assert float(local[0][1]) > float(local[1][1]) == float(local[2][1])


def test_a_missing_scheduler_gets_one_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with pytest.raises(CourseError, match="No Dask scheduler answers at"):
        run.grade(make_class(tmp_path), "hw1", cluster=free_address())
