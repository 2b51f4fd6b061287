"""The judge: a second kernel, which runs a master's tests and never a student's code.

Its folder holds the assignment's files alone. The student's kernel is told only to answer calls,
which come through a pipe. Nothing that it prints, returns or reports can become a score.
"""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from course_utils.kernels.inside import ANSWER_CALLS, START_AFRESH
from course_utils.kernels.job import Ending, Job
from course_utils.kernels.kernel import GRACE, CellRun, Kernel
from course_utils.kernels.launcher import Launcher
from course_utils.kernels.scratch import remove
from course_utils.kernels.shadows import module_names
from course_utils.kernels.specs import HASH_SEED, Spec

HAS_PIPES = hasattr(os, "mkfifo")
LEAST_ROOM = 2**16  # For what a test prints, however much the student's code has.
MOST_IDLE = 2 * (os.process_cpu_count() or 1)
UNHARMED = (Ending.OK, Ending.ERROR)

_choosing = threading.Lock()


def make_pipes(root: Path) -> list[str]:
    """For calls and for replies, in a folder that neither kernel can change."""
    folder = Path(tempfile.mkdtemp(dir=root))
    pipes = [str(folder / name) for name in ("calls", "replies")]
    for pipe in pipes:
        os.mkfifo(pipe, 0o600)
    return pipes


@contextmanager
def judge_for(
    launcher: Launcher, job: Job, spec: Spec, settings: dict[str, Any]
) -> Iterator[Judge]:
    """A judge that has served this master before and forgotten all of it, or else a new one."""
    environment = {key: text for key, text in job.environment.items() if key != HASH_SEED}
    job = replace(job, student_files={}, folder=None, environment=environment)
    duty = (spec, vars(job) | {"notebook": None, "seed": job.seed is None})
    with _choosing:
        known = [index for index, each in enumerate(launcher.idle) if each.duty == duty]
        judge = launcher.idle.pop(known[-1]) if known else Judge(launcher, spec, duty)
    try:
        judge.begin(job, settings)
        yield judge
        if judge.can_serve_again(job):
            with _choosing:
                launcher.idle.append(judge)
                judge = launcher.idle.pop(0) if len(launcher.idle) > MOST_IDLE else None
    finally:
        if judge:
            judge.close()


class Judge:
    """It starts at the first test, and outlives the crashes of the student's kernel."""

    def __init__(self, launcher: Launcher, spec: Spec, duty: object) -> None:
        self.duty, self.pipes = duty, make_pipes(launcher.root)
        self._launcher, self._spec = launcher, spec
        self._kernel: Kernel | None = None

    def begin(self, job: Job, settings: dict[str, Any]) -> None:
        """Take on a submission."""
        settings = {**settings, "pipes": self.pipes, "is_judge": True, "watched": False}
        self._start = lambda: Kernel(self._launcher, job, self._spec, settings)
        self._seconds = job.limits.cell_seconds
        self._done: list[str] = []  # Given code and tests, in the order in which they ran.
        self._was_disturbed = False
        if self._kernel:
            afresh = self._kernel.run(START_AFRESH.format(job.seed), False, 0)
            has_room = self._kernel.memory() < job.limits.memory_bytes / 4
            if afresh.ending is not Ending.OK or not has_room:
                self._drop_kernel()

    def run(self, test: str, set_up: tuple[str, ...], student: Kernel, room: int) -> CellRun:
        """The test's run, which is `fatal` if the student's kernel is lost."""
        judge = self._prepared(set_up)
        deadline = monotonic() + self._seconds
        request = judge.begin(test, by_instructor=True, on_the_line=True)
        served = student.run(ANSWER_CALLS, True, room)
        seconds = max(GRACE, deadline - monotonic()) if served.ending is Ending.OK else GRACE
        verdict = judge.finish(request, max(served.outputs.room, LEAST_ROOM), seconds)
        self._was_disturbed |= verdict.ending not in UNHARMED or served.ending not in UNHARMED
        if verdict.fatal:
            self._drop_kernel()
        else:
            self._done.append(test)
        if served.ending not in UNHARMED:
            return served
        shown = [each for each in served.outputs.items if each["output_type"] != "execute_result"]
        verdict.outputs.items += shown
        verdict.fatal, verdict.tampering = served.fatal, served.tampering
        verdict.drew_unseeded |= served.drew_unseeded
        return verdict

    def can_serve_again(self, job: Job) -> bool:
        """Whether all that this submission has changed lies in the tests' own variables."""
        is_lasting = any(test.is_lasting for test in job.names.judged.values())
        return not (is_lasting or self._was_disturbed or module_names(job.files))

    def close(self) -> None:
        try:
            self._drop_kernel()
        finally:
            remove(Path(self.pipes[0]).parent)

    def _drop_kernel(self) -> None:
        kernel, self._kernel = self._kernel, None
        if kernel:
            kernel.close()

    def _prepared(self, set_up: tuple[str, ...]) -> Kernel:
        """A new kernel runs the earlier tests too, off the line, for the names that they define."""
        due = [source for source in set_up if source not in self._done]
        self._done += due
        if self._kernel is None:
            self._kernel, due = self._start(), self._done
        for source in due:
            self._was_disturbed |= self._kernel.run(source, True, 0).ending not in UNHARMED
        return self._kernel
