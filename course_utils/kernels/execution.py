"""Run one notebook in an ordinary kernel."""

import copy
import os
import tempfile
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from course_utils.kernels.job import Job


def why_no_confinement() -> str | None:
    return "confinement is not built yet"


def kernel_pool(workers: int | None = None, preload: Any = ()) -> Executor:
    return ThreadPoolExecutor(workers or os.cpu_count())


def execute(job: Job) -> Any:
    from nbclient import NotebookClient

    notebook = copy.deepcopy(job.notebook)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**job.student_files, **job.files}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.read_bytes())
        NotebookClient(
            notebook,
            allow_errors=True,
            record_timing=False,
            coalesce_streams=True,
            timeout=int(job.limits.cell_seconds),
            interrupt_on_timeout=True,
        ).execute(cwd=folder, env={**os.environ, **job.environment})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            failed = any(output.output_type == "error" for output in cell.outputs)
            cell.metadata["ended"] = "error" if failed else "ok"
    return notebook
