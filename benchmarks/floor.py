"""What graded notebooks cost with no grader around them.

Run as a program, it is the least that keeps students apart: imports, and a fork for each.
"""

import gc
import json
import multiprocessing
import os
import re
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from multiprocessing.synchronize import Barrier
from pathlib import Path

import matplotlib.pyplot as plt
from threadpoolctl import threadpool_limits

CORES = os.process_cpu_count() or 1
MAGIC = re.compile(r"^%.*", re.MULTILINE)


def run_notebook(path: Path) -> None:
    """Its code and its figures, with no kernel, confinement or feedback."""
    names: dict[str, object] = {}
    os.chdir(path.parent)
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            with suppress(Exception), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                exec(MAGIC.sub("", cell["source"]), names)
            for number in plt.get_fignums():
                plt.figure(number).canvas.draw()
            plt.close("all")


def notebooks_in(course: Path) -> list[Path]:
    return sorted(course.glob("autograded/*/*/*.ipynb"))


def warm_up(path: Path, everyone: Barrier | None = None) -> None:
    plt.switch_backend("agg")
    run_notebook(path)
    threadpool_limits(1)
    if everyone:
        everyone.wait()


def code_alone(course: Path) -> float:
    """Every graded notebook, shared among one process a core, whose imports are done."""
    paths, everyone = notebooks_in(course), multiprocessing.Barrier(CORES + 1)
    with multiprocessing.Pool(CORES, warm_up, (paths[0], everyone)) as pool:
        everyone.wait()
        started = time.perf_counter()
        pool.map(run_notebook, paths, chunksize=1)
        return time.perf_counter() - started


def fork_for_each(course: Path) -> None:
    paths = notebooks_in(course)
    gc.disable()
    warm_up(paths[0])
    gc.freeze()
    gc.enable()
    for started, path in enumerate(paths):
        if started >= CORES:
            os.wait()
        if not os.fork():
            run_notebook(path)
            os._exit(0)
    for _ in paths[:CORES]:
        os.wait()
    os._exit(0)


if __name__ == "__main__":
    fork_for_each(Path(sys.argv[1]))
