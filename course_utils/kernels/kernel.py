"""One running kernel, which runs cells within the job's limits."""

import os
import signal
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import psutil

from course_utils.errors import CourseError
from course_utils.kernels.connection import Message, PipeConnection, SocketConnection
from course_utils.kernels.job import Ending, Job
from course_utils.kernels.launcher import Launcher
from course_utils.kernels.outputs import Outputs, read_parts
from course_utils.kernels.scratch import Scratch, remove
from course_utils.kernels.shadows import is_installed
from course_utils.kernels.specs import HASH_SEED, Spec
from course_utils.kernels.usage import Usage, too_much_memory

# Seconds: between measurements, to start, to heed an interrupt, and for new processes to show.
TICK, STARTUP, GRACE, SETTLE = 0.1, 120, 1, 0.3
BRIEF = 0.005  # A cell this quick cannot have filled memory or disk.
MOST_MODULES = 10_000
LOAD_INSIDE = f"""
import importlib.util, sys
if "_course_inside" not in sys.modules:
    path = {str(Path(__file__).resolve().parent / "inside" / "__init__.py")!r}
    spec = importlib.util.spec_from_file_location("_course_inside", path)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
"""
ERROR_NAMES = {
    Ending.TIMEOUT: "CellTimeout",
    Ending.CRASHED: "KernelCrashed",
    Ending.LIMIT: "LimitExceeded",
    Ending.NOT_RUN: "NotRun",
}


@dataclass
class CellRun:
    """One cell's run. After a fatal one, the kernel is of no more use."""

    outputs: Outputs
    ending: Ending = Ending.OK
    fatal: bool = False
    drew_unseeded: bool = False
    reply: Message | None = None
    tampering: list[str] = field(default_factory=list)
    parts: list[dict[str, Any]] = field(default_factory=list)

    def end(self, ending: Ending, why: str, fatal: bool = True) -> None:
        self.ending, self.fatal = ending, fatal
        self.outputs.fail(ERROR_NAMES[ending], why)


class Kernel:
    def __init__(self, launcher: Launcher, job: Job, spec: Spec, settings: dict[str, Any]) -> None:
        # A fork has loaded its libraries already, too early for a kernel's variables or a file.
        warm = spec.is_this_python and not spec.environment
        warm &= not any(map(is_installed, settings["helpers"]))
        hash_seed = job.environment.get(HASH_SEED, launcher.hash_seed)
        launcher = launcher.for_hash_seed(hash_seed) if warm else launcher
        warm = warm and hash_seed == launcher.hash_seed and launcher.can_fork
        self._limits = job.limits
        self._reports_cells = False
        self._children: list[int] = []
        self._loaded: list[str] = []
        with ExitStack() as cleanup:
            self.scratch = Scratch(launcher.root)
            cleanup.callback(remove, self.scratch.folder)
            packages = launcher.packages - {*settings["helpers"]}
            self.scratch.prepare(job, spec, packages, warm, settings["pipes"])
            self._pid = launcher.start(self.scratch.folder)
            cleanup.callback(launcher.stop, self._pid)
            self._connection = (
                PipeConnection(self.scratch.folder)
                if warm
                else SocketConnection(self.scratch.connection)
            )
            cleanup.callback(self._connection.close)
            self._usage = Usage(self._pid, self.scratch.own, job.limits)
            self._next_measure = monotonic() + TICK
            self.language_info = self._wait_until_ready()
            self.scratch.seal()
            if spec.is_ipython:
                self._install(settings)
            self._cleanup = cleanup.pop_all()

    def close(self) -> None:
        if self._usage.children():
            descendants = self._usage.descendants()
            with suppress(ProcessLookupError):
                os.killpg(self._pid, signal.SIGKILL)  # At once, as they may be multiplying.
            for pid in descendants:  # Unconfined, they can leave the group.
                with suppress(psutil.Error):
                    psutil.Process(pid).kill()
        self._cleanup.close()

    def memory(self) -> int:
        return self._usage.memory()

    def loaded_modules(self) -> list[str]:
        """What it says that its cells have loaded, unless that may have started a thread."""
        return self._loaded if self._loaded and self._usage.threads() == 1 else []

    def run(self, source: str, by_instructor: bool, room: int) -> CellRun:
        """Run a cell, keeping up to `room` bytes of its output."""
        return self.finish(self.begin(source, by_instructor), room, self._limits.cell_seconds)

    def begin(self, source: str, by_instructor: bool, on_the_line: bool = False) -> str:
        """Start a cell. One that is `on_the_line` joins the judge and the student's kernel."""
        return self._execute(source, False, by_instructor=by_instructor, on_the_line=on_the_line)

    def finish(self, request: str, room: int, seconds: float) -> CellRun:
        """Wait that long for the cell that was begun, and then stop it."""
        run = CellRun(Outputs(self._limits.text_characters, room))
        started = monotonic()
        if not self._wait(request, run, seconds):
            stopped = self._interrupt() and self._wait(request, run, GRACE)
            why = f"The cell ran for more than {self._limits.cell_seconds:g} seconds."
            run.end(Ending.TIMEOUT, why, fatal=run.fatal or not stopped)
        if run.reply:
            self._read_reply(run, run.reply)
        if not run.fatal and monotonic() - started > BRIEF:
            self._measure(run)
        if not run.fatal:
            self._watch_new_processes(run)
        return run

    def _execute(self, code: str, silent: bool, **metadata: bool) -> str:
        content = {"code": code, "silent": silent, "store_history": not silent}
        content |= {"user_expressions": {}, "allow_stdin": False, "stop_on_error": False}
        return self._connection.send("execute_request", content, metadata)

    def _wait(self, request: str, run: CellRun, seconds: float) -> bool:
        """Collect output until the request is done or the kernel is lost. False on a timeout."""
        deadline, idle = monotonic() + seconds, False
        while not (idle and run.reply) and not run.fatal:
            if monotonic() > deadline:
                return run.reply is not None  # A flood of output can push out the idle message.
            for message in self._connection.receive(self._next_measure - monotonic()):
                if message.request != request:
                    continue
                if message.kind == "execute_reply":
                    run.reply = message
                elif message.kind == "status":
                    idle = message.content.get("execution_state") == "idle"
                else:
                    run.outputs.add(message)
                if run.reply or idle:
                    deadline = min(deadline, monotonic() + 10 * GRACE)
            if monotonic() >= self._next_measure:
                self._measure(run)
        return True

    def _measure(self, run: CellRun) -> None:
        started = monotonic()
        if not self._usage.is_alive():
            run.end(Ending.CRASHED, "The kernel stopped while running the cell.")
        elif excess := self._usage.excess():
            run.end(Ending.LIMIT, excess)
        self._next_measure = monotonic() + min(max(TICK, 5 * (monotonic() - started)), 5 * TICK)

    def _watch_new_processes(self, run: CellRun) -> None:
        """What a cell's processes do just after it ends is its doing, not the next cell's."""
        known, self._children = self._children, self._usage.children()
        if set(self._children) - set(known):
            deadline = monotonic() + SETTLE
            while monotonic() < deadline and not run.fatal:
                sleep(TICK / 2)
                self._measure(run)

    def _interrupt(self) -> bool:
        if sys.platform == "win32":
            return False
        with suppress(ProcessLookupError):
            os.killpg(self._pid, signal.SIGINT)
        return True

    def _read_reply(self, run: CellRun, reply: Message) -> None:
        content, outputs = reply.content, run.outputs
        report = reply.metadata.get("cell_report")
        if not isinstance(report, dict):
            report = {"reached_end": not self._reports_cells}
            report["tampering"] = ["replaced the kernel's replies"] * self._reports_cells
        run.drew_unseeded = report.get("drew") is True
        run.parts = read_parts(report.get("parts"))
        if isinstance(found := report.get("tampering"), list):
            run.tampering = [
                ascii(item)[1:-1][:100] for item in found[:20] if isinstance(item, str)
            ]
        if isinstance(loaded := report.get("loaded"), list):
            self._loaded = [*self._loaded, *(m for m in loaded if type(m) is str)][:MOST_MODULES]
        if run.ending is not Ending.OK:
            return
        if content.get("status") != "ok" and not outputs.error:
            outputs.fail(content.get("ename", "Error"), content.get("evalue"))
        if not outputs.error and report.get("reached_end") is not True:
            outputs.fail("Unfinished", "The cell did not run to its end.")
        if outputs.error and outputs.error["ename"].endswith("MemoryError"):
            run.end(Ending.LIMIT, too_much_memory(self._limits))  # It may still hold the rest.
        elif outputs.error:
            run.ending = Ending.ERROR
        elif "value" in report:
            outputs.set_result(report["value"])

    def _wait_until_ready(self) -> dict[str, Any]:
        """Ask until output is heard too: what is published before we subscribe is lost."""
        deadline, heard = monotonic() + STARTUP, False
        while monotonic() < deadline:
            self._connection.send("kernel_info_request", {}, {})
            info = None
            while monotonic() < deadline:
                messages = self._connection.receive(TICK if info is None else TICK / 20)
                for message in messages:
                    heard |= message.kind == "status"
                    if message.kind == "kernel_info_reply":
                        info = message.content.get("language_info", {})
                if heard and info is not None:
                    return dict(info)
                if not messages and info is not None:
                    break
                if not messages and not self._usage.is_alive():
                    deadline = 0
        log = (self.scratch.folder / "log").read_text(errors="replace").strip().splitlines()
        raise _cannot_start(log[-1] if log else "it gave no reason")

    def _install(self, settings: dict[str, Any]) -> None:
        code = f"{LOAD_INSIDE}sys.modules['_course_inside'].install(shell, {settings!r})"
        run = CellRun(Outputs(0, 0))
        request = self._execute(f"exec({code!r}, {{'shell': get_ipython()}})", silent=True)
        if not self._wait(request, run, STARTUP) or run.outputs.error:
            raise _cannot_start((run.outputs.error or {}).get("evalue", "it did not answer"))
        self._reports_cells = True


def _cannot_start(reason: str) -> CourseError:
    return CourseError(f"The kernel did not start ({reason}): check that it runs in JupyterLab.")
