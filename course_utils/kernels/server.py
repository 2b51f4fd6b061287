"""The process that starts and kills kernels, and kills them all when its parent is gone.

It is told only module names, folder names and process ids, so a fork of it inherits nothing of
any notebook. Each request and each answer is one line of JSON.
"""

import json
import os
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path
lazy import resource

import psutil

from course_utils.kernels import confinement
from course_utils.kernels.confinement.system import PR_SET_CHILD_SUBREAPER, PR_SET_PDEATHSIG, prctl
from course_utils.kernels.connection import MESSAGES, REQUESTS
from course_utils.kernels.scratch import remove
lazy from course_utils.kernels.forked import run_kernel
lazy from course_utils.kernels.warming import warm_up


def serve() -> None:
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    os.close(nothing)
    root = Path(sys.argv[1])
    why_cold = "nothing was imported"
    try:
        if sys.platform == "linux":
            prctl(PR_SET_CHILD_SUBREAPER, 1)  # Orphans become our children, to be found and reaped.
        confinement.compile_filter()
        for line in requests:
            verb, argument = json.loads(line)
            if verb == "preload":
                why_cold = _warm_up(argument, root)
                continue
            answer: int | str = why_cold
            if verb == "start":
                answer = _start(Path(argument), [requests.fileno(), answers.fileno()])
            elif verb == "stop":
                _stop(argument)
            print(json.dumps(answer), file=answers, flush=True)
    except BrokenPipeError:
        pass
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        while children := psutil.Process().children():
            for child in children:
                _stop(child.pid)
        remove(root)
        os._exit(0)


def _warm_up(modules: dict[str, list[str]], root: Path) -> str:
    try:
        return warm_up(modules, root)
    except Exception as problem:  # Such as an ipykernel that is built differently.
        print(f"Kernels will start cold, which is slower: {problem!r}", file=sys.__stderr__)
        return "it failed"


def _start(folder: Path, pipes: list[int]) -> int:
    if not hasattr(os, "fork"):
        launch = json.loads((folder / "launch.json").read_text())
        with (folder / "log").open("w") as log:
            options = {"cwd": launch["work"], "env": launch["environment"], "stderr": log}
            return subprocess.Popen(launch["argv"], **options).pid
    if pid := os.fork():
        return pid
    try:
        os.setsid()
        for pipe in pipes:
            os.close(pipe)
        os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT, 0o600), 2)
        _become_kernel(folder)
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


def _become_kernel(folder: Path) -> None:
    launch = json.loads((folder / "launch.json").read_text())
    os.chdir(launch["work"])
    os.environ.clear()
    os.environ.update(launch["environment"])
    if launch["warm"]:  # Once confined, it could not.
        pipes = (folder / REQUESTS).open("rb"), (folder / MESSAGES).open("wb")
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: launch["file_bytes"]}
    if sys.platform == "linux":
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        prctl(PR_SET_CHILD_SUBREAPER, 1)
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        # Address space runs ahead of use, so this only backs up the client's measurements.
        limits[resource.RLIMIT_DATA] = launch["memory_bytes"] + 2**30
    for kind, value in limits.items():
        with suppress(ValueError):  # Ours is lower already.
            resource.setrlimit(kind, (value, value))
    if "user" in launch:
        confinement.confine_as_user(**launch["user"])
    elif "confine" in launch:
        confinement.confine(**launch["confine"])
    if launch["warm"]:
        run_kernel(*pipes)
    else:
        os.execvp(launch["argv"][0], launch["argv"])


def _stop(pid: int) -> None:
    """Kill a kernel and its descendants, and wait until they are gone."""
    if sys.platform == "win32":
        with suppress(psutil.Error):
            kernel = psutil.Process(pid)
            family = [*kernel.children(recursive=True), kernel]
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(family, timeout=5)
        return
    for target in (pid, -pid):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, signal.SIGKILL)
    with suppress(ChildProcessError):
        os.waitpid(pid, 0)
        while True:
            os.waitpid(-pid, 0)
