"""Run a whole notebook, so that a cell which takes the kernel down costs no other cell."""

import json
from contextlib import ExitStack, closing
from time import monotonic
from typing import Any

lazy from nbformat import NotebookNode, from_dict

from course_utils.errors import CourseError
from course_utils.kernels.confinement import why_no_confinement
from course_utils.kernels.connection import MESSAGE_BYTES
from course_utils.kernels.imports import COMMON, imports, top_level
from course_utils.kernels.job import Ending, Job
from course_utils.kernels.judge import HAS_PIPES, judge_for
from course_utils.kernels.kernel import CellRun, Kernel
from course_utils.kernels.launcher import Launcher
from course_utils.kernels.outputs import Outputs
from course_utils.kernels.pool import this_thread
from course_utils.kernels.shadows import module_names, without_shadows
from course_utils.kernels.specs import find_spec

JsonCell = dict[str, Any]
GIVEN = {"nbgrader": {"locked": True}}


def execute(job: Job) -> NotebookNode:
    """Run every code cell, and give a copy of the notebook with outputs and each cell's ending."""
    if hasattr(this_thread, "execute"):
        return this_thread.execute(job)
    if job.confined and (reason := why_no_confinement()):
        raise CourseError(f"The code cannot be confined, as {reason}: see docs/confinement.md.")
    notebook = json.loads(json.dumps(job.notebook))
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        cell.update(source="".join(cell["source"]), outputs=[], execution_count=None)
        cell["metadata"]["ended"] = Ending.NOT_RUN.value
        cell["metadata"].pop("parts", None)  # Of an earlier run.
    with ExitStack() as stack:
        # Outside a pool, kernels start cold.
        launcher = vars(this_thread).get("launcher") or stack.enter_context(closing(Launcher()))
        session = _Session(launcher, job, cells, stack)
        for count, cell in enumerate((cell for cell in cells if cell["source"].strip()), 1):
            run = session.run(cell)
            cell.update(outputs=run.outputs.finished(count), execution_count=count)
            cell["metadata"]["ended"] = run.ending.value
            if run.parts:
                cell["metadata"]["parts"] = run.parts
            if run.drew_unseeded:
                cell["metadata"]["drew_unseeded"] = True
            if job.stop_at_error and run.ending is not Ending.OK:
                break
        notebook["metadata"].update(session.metadata())
        session.warm_the_pool()
    for cell in cells:
        if not cell["source"].strip():
            cell["metadata"]["ended"] = Ending.OK.value
    return from_dict(notebook)


def _by_instructor(cell: JsonCell) -> bool:
    marks = cell["metadata"].get("nbgrader", {})
    return bool(marks.get("grade") or marks.get("locked")) and not marks.get("solution")


def _is_test(cell: JsonCell) -> bool:
    return _by_instructor(cell) and bool(cell["metadata"]["nbgrader"].get("grade"))


def _name(cell: JsonCell) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


class _Session:
    """A kernel that, when lost, is replaced by one in which the earlier cells have run again."""

    def __init__(
        self, launcher: Launcher, job: Job, cells: list[JsonCell], stack: ExitStack
    ) -> None:
        imported = imports(cell for cell in cells if _by_instructor(cell))
        for module, names in list(imported.items()):  # A name may be a module: `from a import b`.
            imported |= {f"{module}.{n}": [] for n in names if n in ("checks", "testing", "tools")}
        helpers = module_names(job.files)
        self._launcher = launcher
        self._job, self._tampering = without_shadows(job, top_level(imported))
        self._spec = find_spec(
            job.notebook["metadata"].get("kernelspec", {}).get("name", "python3")
        )
        self._judged = job.names.judged if self._spec.is_ipython and HAS_PIPES else {}
        in_kernel = [cell for cell in cells if _is_test(cell) and _name(cell) not in self._judged]
        self._settings = {
            "pipes": [],
            "is_judge": False,
            "watched": bool(in_kernel) if self._judged else any(map(_by_instructor, cells)),
            "seed": job.seed,
            "displays": job.displays,
            "graded": any(map(_by_instructor, cells)),
            "confined": job.confined,
            "imported": imported,
            "masters_names": sorted(job.names.defined),
            "temporary": sorted(job.names.temporary),
            "helpers": sorted(helpers),
            "text_characters": job.limits.text_characters,
            "message_bytes": MESSAGE_BYTES,
        }
        if self._judged:
            self._judge = stack.enter_context(judge_for(launcher, job, self._spec, self._settings))
            self._settings["pipes"] = self._judge.pipes
        stack.callback(self._drop_kernel)  # First, so that the judge's next student is alone.
        self._room = job.limits.output_bytes
        self._survived: list[JsonCell] = []
        self._kernel: Kernel | None = None
        self._interrupted = False
        self._language_info: dict[str, Any] = {}
        self._deadline: float | None = None

    def run(self, cell: JsonCell) -> CellRun:
        kernel = self._restored_kernel()
        if kernel is None:
            run, seconds = CellRun(Outputs(0, 0)), self._job.limits.notebook_seconds
            run.end(Ending.NOT_RUN, f"The notebook ran for more than {seconds:g} seconds.")
            return run
        judged = self._judged.get(_name(cell)) if _is_test(cell) else None
        if judged:
            run = self._judge.run(cell["source"], judged.set_up, kernel, self._room)
        else:
            run = kernel.run(cell["source"], _by_instructor(cell), self._room)
        if run.ending in (Ending.LIMIT, Ending.CRASHED) and self._interrupted:
            self._drop_kernel()  # What an interrupted cell left behind may be to blame.
            return self.run(cell)
        self._room = run.outputs.room
        self._tampering += run.tampering
        if run.fatal:
            self._drop_kernel()
        elif run.ending is Ending.TIMEOUT:
            self._interrupted = True
        elif not judged:
            self._survived.append(cell)
        elif judged.leaves not in ["", *(each["source"] for each in self._survived)]:
            self.run({**cell, "source": judged.leaves, "metadata": GIVEN})
        return run

    def metadata(self) -> dict[str, Any]:
        found: dict[str, Any] = {"tampering": list(dict.fromkeys(self._tampering))[:20]}
        return {**found, "language_info": self._language_info} if self._language_info else found

    def warm_the_pool(self) -> None:
        """Libraries load more of themselves on first use, which no import foretells."""
        loaded = self._kernel.loaded_modules() if self._kernel else []
        self._launcher.preload([m for m in loaded if self._job.is_trusted or m in COMMON])

    def _drop_kernel(self) -> None:
        kernel, self._kernel, self._interrupted = self._kernel, None, False
        if kernel:
            kernel.close()

    def _restored_kernel(self) -> Kernel | None:
        """The kernel, or None once the notebook's time is up."""
        while not self._out_of_time():
            if self._kernel:
                return self._kernel
            kernel = Kernel(self._launcher, self._job, self._spec, self._settings)
            self._kernel, self._language_info = kernel, kernel.language_info
            self._deadline = self._deadline or monotonic() + self._job.limits.notebook_seconds
            for cell in self._survived:
                if self._out_of_time() or kernel.run(cell["source"], _by_instructor(cell), 0).fatal:
                    self._survived = [other for other in self._survived if other is not cell]
                    self._drop_kernel()
                    break
        return None

    def _out_of_time(self) -> bool:
        return self._deadline is not None and monotonic() > self._deadline
