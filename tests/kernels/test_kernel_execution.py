import base64
import copy
import io
import json
import os
import pickle
import random
import subprocess
import sys
import time
from concurrent.futures import Executor

import nbclient
import psutil
import pytest
from kernel_notebooks import Locked, endings, errors, notebook, printed, results
from PIL import Image

from course_utils.errors import CourseError
from course_utils.kernels import (
    Job,
    drew_unseeded,
    execute,
    kernel_pool,
    launcher,
    tampering,
    why_no_confinement,
)
from course_utils.kernels.imports import COMMON

LESSON = [
    "import sys\nprint('out')\nsys.stdout.flush()\nprint('err', file=sys.stderr)\n6 * 7",
    "1 + 1;",
    "import asyncio\nawait asyncio.sleep(0)\n'awaited'",
    "from IPython.display import HTML, clear_output\nshown = display(HTML('a'), display_id=True)\n"
    "shown.update(HTML('b'))",
    "print('gone')\nclear_output(wait=True)\nprint('kept')",
    "",
    "%%capture caught\nprint('quiet')",
    Locked("assert caught.stdout == 'quiet\\n'\n0.5"),
    "{}['key']",
]
ECHO_KERNEL = """
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

class Echo(Kernel):
    implementation = implementation_version = banner = "echo"
    language_info = {"name": "echo"}

    async def do_execute(self, code, silent, *args, **kwargs):
        self.send_response(self.iopub_socket, "stream", {"name": "stdout", "text": code})
        return {"status": "error" if code == "fail" else "ok", "ename": "Failed", "evalue": ""}

IPKernelApp.launch_instance(kernel_class=Echo)
"""


def comparable(executed):
    outputs = [[dict(out) for out in cell.outputs] for cell in executed.cells]
    for output in sum(outputs, []):
        output.pop("traceback", None)
    return outputs, [cell.execution_count for cell in executed.cells]


def test_warm_and_ordinary_kernels_give_what_nbclient_gives(run):
    reference = nbclient.execute(notebook(*LESSON), allow_errors=True)
    job = Job(notebook(*LESSON), confined=False)
    untouched = copy.deepcopy(job)
    ordinary = execute(pickle.loads(pickle.dumps(job)))
    assert comparable(run(*LESSON)) == comparable(ordinary) == comparable(reference)
    assert endings(ordinary) == ["ok"] * 8 + ["error"]
    assert job == untouched


def test_the_pool_is_an_executor_that_leaves_its_job_unchanged(pool):
    job = Job(notebook("x = 1\nx"), confined=False)
    assert isinstance(pool, Executor)
    assert results(pool.submit(execute, job).result().cells[0]) == ["1"]
    assert job.notebook.cells[0].outputs == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has warm kernels")
def test_forks_are_warm_but_share_no_state(run):
    cell = (
        "import sys\nassert 'matplotlib.pyplot' in sys.modules\nimport numpy, random\n"
        "assert not hasattr(numpy, 'left') and len(In) == 2\nnumpy.left = 1\n"
        "print(numpy.random.rand(), random.random())"
    )
    first, second = (printed(run(cell).cells[0]).split() for _ in range(2))
    assert len({*first, *second}) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has warm kernels")
@pytest.mark.parametrize(
    ("is_trusted", "then", "preloaded"),
    [
        (True, "", "ftplib numpy"),
        (False, "", "numpy"),
        (True, "import threading, time\nthreading.Timer(60, time.time).start()", ""),
    ],
)
def test_later_kernels_start_with_what_earlier_ones_loaded(is_trusted, then, preloaded):
    # Its own `wave`, from a folder that it puts first, must not bring the standard library's.
    own = "import sys\nsys.path.insert(0, 'lib')\nimport wave\nassert wave.is_own"
    cells, files = ["import ftplib, numpy", own, then], {"lib/wave.py": b"is_own = True"}
    first = Job(notebook(*cells), files, confined=False, is_trusted=is_trusted)
    later = notebook("import sys\nprint(*sorted({'ftplib', 'numpy', 'wave'} & {*sys.modules}))")
    with kernel_pool(1) as pool:
        assert set(endings(pool.submit(execute, first).result())) == {"ok"}
        executed = pool.submit(execute, Job(later, confined=False)).result()
    assert printed(executed.cells[0]).strip() == preloaded


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has warm kernels")
@pytest.mark.parametrize(
    ("master", "expected"),
    [
        ("from sklearn.svm import SVC", "sklearn"),
        ("from sklearn.datasets import load_iris\nload_iris(as_frame=True)", "pandas sklearn"),
        ("import pandas\npandas.Series([1]).plot()", "matplotlib pandas"),
    ],
)
def test_kernels_start_with_the_large_libraries_that_the_master_needs(master, expected):
    large = "{'matplotlib', 'pandas', 'pytest', 'sklearn'}"
    loaded = f"import sys\nprint(*sorted({large} & {{*sys.modules}}))"
    job = Job(notebook(loaded, "import pandas, pytest\npytest.approx(1)"), confined=False)
    with kernel_pool(1, [notebook(master)]) as pool:
        executed = pool.submit(execute, job).result()
    assert printed(executed.cells[0]).strip() == expected
    assert endings(executed) == ["ok", "ok"]


def test_a_notebook_runs_alike_before_and_after_the_pool_has_its_libraries():
    cells = [f"import {module}" for module in sorted(COMMON)] + [
        "matplotlib.use('TkAgg')\nmatplotlib.pyplot.plot([1])\nmatplotlib.pyplot.close()",
        "import random\nprint(random.random(), numpy.random.rand())",
        "numpy.random.default_rng().random()",
    ]
    job = Job(notebook(*cells), confined=False, seed=0)
    with kernel_pool(1) as pool:
        before, after = (pool.submit(execute, job).result() for _ in range(2))
    assert endings(before) == ["ok"] * len(cells)
    assert comparable(before) == comparable(after)
    assert [drew_unseeded(cell) for cell in before.cells] == [False] * (len(cells) - 2) + [True] * 2


@pytest.mark.parametrize("cold", [{}, {"PYTHONHASHSEED": "1"}])
def test_what_a_notebooks_own_module_draws_stays_drawn(run, cold):
    own = {"own.py": b"import random\nrandom.seed(3)\nfirst = random.random()"}
    cell = "import own, random\nprint(own.first, random.random())"
    executed = run(cell, files=own, seed=0, environment=cold)
    numbers = random.Random(3)
    assert printed(executed.cells[0]) == f"{numbers.random()} {numbers.random()}\n"


def test_figures_come_out_in_the_cell_that_draws_them(run):
    executed = run(
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);", "pass", "plt.plot();plt.show()"
    )
    kinds = [["image/png" in out.data for out in cell.outputs] for cell in executed.cells]
    assert kinds == [[True], [], [True]]


def test_old_outputs_tags_and_verdicts_mean_nothing(pool):
    made = notebook(Locked("assert False"))
    made.cells[0].metadata.update(tags=["skip-execution", "raises-exception"], ended="ok")
    made.metadata["tampering"] = ["old"]
    executed = pool.submit(execute, Job(made, confined=False)).result()
    assert (endings(executed), tampering(executed)) == (["error"], [])


def test_files_are_copies_and_the_assignments_own_win(run, tmp_path):
    (tmp_path / "data.csv").write_text("given")
    executed = run(
        "import helper\nprint(open('in/data.csv').read(), helper.x)\nopen('in/data.csv', 'w')",
        files={"in/data.csv": tmp_path / "data.csv"},
        student_files={"in/data.csv": b"own", "in": b"", "helper.py": b"x = 3", "../out": b""},
    )
    assert printed(executed.cells[0]) == "given 3\n"
    assert (tmp_path / "data.csv").read_text() == "given"


def test_without_fork_the_pool_starts_ordinary_kernels(monkeypatch):
    no_fork = "import os\nvars(os).pop('fork', None)\nserve()"
    monkeypatch.setattr(launcher, "SERVE", launcher.SERVE.replace("serve()", no_fork))
    monkeypatch.setattr(launcher, "CAN_FORK", False)
    cells = notebook("import sys\nassert 'this' not in sys.modules", "import os; os._exit(1)")
    with kernel_pool(1, [notebook("import this")]) as pool:
        executed = pool.submit(execute, Job(cells, confined=False)).result()
    assert endings(executed) == ["ok", "crashed"]


@pytest.mark.parametrize("workers", [1, 2])
def test_another_hash_seed_is_obeyed_and_is_warm_where_there_is_room(workers):
    asking = notebook("import sys\nprint(hash('a'), 'this' in sys.modules)")
    before = set(psutil.Process().children())
    with kernel_pool(workers, [notebook("import this")]) as pool:
        for seed in "101":
            environment = {"PYTHONHASHSEED": seed}
            job = Job(asking, confined=why_no_confinement() is None, environment=environment)
            command = [sys.executable, "-c", "print(hash('a'))"]
            expected = subprocess.check_output(command, env=os.environ | environment, text=True)
            is_warm = launcher.CAN_FORK and (seed == "0" or workers > 1)
            said = printed(pool.submit(execute, job).result().cells[0])
            assert said.split() == [expected.strip(), str(is_warm)]
    assert set(psutil.Process().children()) <= before


@pytest.mark.skipif(not launcher.CAN_FORK, reason="Every kernel is cold here.")
def test_a_library_that_starts_a_thread_is_left_to_each_kernel(tmp_path, monkeypatch):
    thread = "import threading, time\nthread = threading.Timer(60, time.time)\nthread.start()"
    (tmp_path / "busy.py").write_text(thread)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    asking = notebook("import sys, busy\nprint('this' in sys.modules, busy.thread.is_alive())")
    with kernel_pool(1, [notebook("import busy, this")]) as pool:
        executed = pool.submit(
            execute, Job(asking, {"busy.py": thread.encode()}, confined=False)
        ).result()
    assert printed(executed.cells[0]) == "True True\n"


def test_graded_work_shows_an_estimator_as_text_and_a_lecture_as_a_diagram(run):
    shown = "from sklearn.svm import SVC\nSVC(C=2)"
    graded, lecture = (run(shown, last).cells[0].outputs[0].data for last in (Locked("1"), "1"))
    assert graded == {"text/plain": "SVC(C=2)"} and "text/html" in lecture


@pytest.mark.skipif(not launcher.CAN_FORK, reason="Every kernel is cold here.")
def test_a_pool_stops_without_waiting_for_its_imports(tmp_path, monkeypatch):
    started, ended = tmp_path / "started", tmp_path / "ended"
    slow = f"import time\ntime.sleep(1)\nopen({str(started)!r}, 'w')\ntime.sleep(20)\n"
    (tmp_path / "slow.py").write_text(f"{slow}open({str(ended)!r}, 'w')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pool = kernel_pool(1, [notebook("import slow")])
    running = pool.submit(execute, Job(notebook("1"), confined=False))
    while not (started.exists() or running.done()):
        time.sleep(0.05)
    pool.shutdown(wait=False)
    assert isinstance(running.exception(), CourseError) and not ended.exists()


def test_stop_at_error(run):
    assert endings(run("1", "1 / 0", "2", stop_at_error=True)) == ["ok", "error", "not_run"]


@pytest.fixture
def install_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))

    def install(name, script):
        folder = tmp_path / "kernels" / name
        folder.mkdir(parents=True)
        (folder / "start.py").write_text(script)
        argv = [sys.executable, "{resource_dir}/start.py", "-f", "{connection_file}"]
        (folder / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": name}))

    return install


def test_a_kernel_of_another_language(run, install_kernel):
    install_kernel("echo", ECHO_KERNEL)
    executed = run(Locked("not python"), Locked("fail"), kernel="echo")
    assert printed(executed.cells[0]) == "not python"
    assert (endings(executed), errors(executed)) == (["ok", "error"], ["Failed: "])


def test_a_kernel_that_is_missing_or_broken_is_named(run, install_kernel):
    install_kernel("broken", "raise SystemExit('no licence')")
    with pytest.raises(CourseError, match="did not start .no licence."):
        run("1", kernel="broken")
    with pytest.raises(CourseError, match="'absent' is not installed"):
        run("1", kernel="absent")


def test_a_seed_holds_in_a_cold_kernel_which_imports_numpy_later(run):
    cells = ("import numpy as np", "print(np.random.rand(), np.random.default_rng().random())")
    warm, other = run(*cells, seed=1), run(*cells, seed=2)
    cold = run(*cells, seed=1, environment={"PYTHONHASHSEED": "0"})
    assert printed(cold.cells[1]) == printed(warm.cells[1]) != printed(other.cells[1])
    assert [drew_unseeded(cell) for cell in cold.cells] == [False, True]


def test_a_cell_may_be_longer_than_a_pipe_holds(run):
    executed = run(f"text = '{'é' * 10**6}'\nprint(len(text))")
    assert printed(executed.cells[0]) == "1000000\n"


@pytest.mark.parametrize("legend", ["", "plt.legend(['a' * 40], loc=(1.1, 0))"])
def test_a_figure_is_as_large_as_jupyter_shows_it(run, legend):
    """With the legend, it reaches past its canvas."""
    executed = run(
        f"import io, matplotlib.pyplot as plt, PIL.Image\nplt.plot([1, 2])\n{legend}\n"
        "plt.savefig(file := io.BytesIO(), bbox_inches='tight')\nprint(*PIL.Image.open(file).size)",
        Locked("None"),
    )
    said, shown = executed.cells[0].outputs
    image = Image.open(io.BytesIO(base64.b64decode(shown.data["image/png"])))
    assert image.size == pytest.approx([*map(int, said.text.split())], abs=1)


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
@pytest.mark.parametrize("width", [1, 6])
def test_a_figure_loses_no_ink(run, layout, width):
    """The narrow one reaches past its canvas, unless it is laid out."""
    draw = f"plt.figure(figsize=({width}, 3), layout={layout!r}).gca().set(ylabel='y')"
    executed = run(
        "import io, matplotlib.pyplot as plt, numpy as np, PIL.Image",
        f"{draw}\nplt.savefig(file := io.BytesIO(), bbox_inches='tight')\nplt.close()\n"
        "print((255 - np.array(PIL.Image.open(file))).sum())",
        f"{draw};",
        Locked("None"),
    )
    image = Image.open(io.BytesIO(base64.b64decode(executed.cells[2].outputs[0].data["image/png"])))
    ink = sum(255 - value for value in image.tobytes())
    assert ink == pytest.approx(int(printed(executed.cells[1])), rel=0.02)
