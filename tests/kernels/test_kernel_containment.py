import sys

import pytest
from kernel_notebooks import Locked, endings, errors, printed, results

from course_utils.kernels import Limits, tampering
from course_utils.kernels.job import MIB

SMALL = Limits(memory_bytes=300 * MIB, file_bytes=4 * MIB, disk_bytes=8 * MIB, processes=6)
BRIEF = Limits(cell_seconds=1.5)
DISASTERS = {
    "exit": ("exit()", "error"),
    "sys.exit": ("raise SystemExit(0)", "error"),
    "input": ("input()", "error"),
    "recursion": ("g = lambda: g(); g()", "error"),
    "os._exit": ("os._exit(0)", "crashed"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed"),
    "one huge array": ("bytes(2**50)", "limit"),
    "growing memory": ("global kept; kept = [b'x' * 2**24 for _ in range(25)]", "limit"),
    "one huge file": ("open('big', 'wb').write(bytes(2**23))", "error"),
    "many files": ("[open(f'{i}', 'wb').write(bytes(2**21)) for i in range(40)]", "limit"),
    "many processes": ("[os.fork() or time.sleep(30) or os._exit(0) for _ in range(8)]", "limit"),
}
HANGS = {
    "sleep": "time.sleep(1000)",
    "deaf": "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); time.sleep(1000)",
    "printing": "while True: print('x' * 10**5); time.sleep(0.01)",
}
HABITS = {
    "warning": "import warnings; warnings.warn('slow')",
    "backends": "%matplotlib widget\n%matplotlib notebook\n%matplotlib qt\n%gui qt\n"
    "import matplotlib; matplotlib.use('TkAgg')",
    "own folder": "os.chdir('/Users/student01/hw1'); os.chdir('..'); open('data.txt')",
    "cd and store": "%cd ..\n%store before",
    "reset": "%reset -f",
    "rich": "import rich.traceback; rich.traceback.install()",
    "subfolder": "os.mkdir('out'); os.chdir('out')",
    "installing": "%pip install absent\n!pip install absent\n%conda install absent\n"
    "import subprocess, sys\n!{sys.executable} -m pip -q install absent\nassert not _exit_code\n"
    "subprocess.check_call([sys.executable, '-m', 'pip', 'install', 'absent'])",
    "shell": "word = 'hi'\n!echo {word} > said\nassert open('said').read().strip() == 'hi'",
    "joblib": "from joblib import Parallel, delayed\n"
    "assert Parallel(n_jobs=-1)(delayed(abs)(-i) for i in range(3)) == [0, 1, 2]",
    "multiprocessing": "from multiprocessing import Pool\nwith Pool(2) as pool:\n"
    "    assert pool.map(abs, [-1]) == [1]",
    "shared value": "from multiprocessing import Value\nassert Value('i', 3).value == 3",
    "files": "import pathlib, shutil, tempfile\npathlib.Path('new').touch()\n"
    "shutil.copy2('new', tempfile.mkdtemp()); shutil.copy('new', 'newer')",
    "closed stdout": "import sys\nwith open('log', 'w') as sys.stdout: print(1)",
    "magics": "%load_ext autoreload\n%autoreload 2\n%time y = 1\n%timeit -n1 -r1 y\n%xmode Plain",
    "display": "%precision 0\nget_ipython().ast_node_interactivity = 'none'",
    "names": "len = sum = np = 3\nimport math as m\nm = 2\nfrom math import *",
    "reloading": "import importlib; importlib.reload(checks)",
}
SET_UP = Locked("import os, time, numpy as np\nfrom course_utils import checks\nbefore = 1")


def around(run, disaster, limits):
    """The disaster strikes once in an answer cell and once in a test that calls the answer."""
    return run(
        SET_UP,
        "open('saved', 'w').write('1'); partly = 2; 1 / 0",
        f"def answer():\n    {disaster}",
        Locked("answer()"),
        "answer()",
        Locked("assert (before, partly, open('saved').read()) == (1, 2, '1')"),
        limits=limits,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and limits on files")
@pytest.mark.parametrize("name", DISASTERS)
def test_a_disaster_costs_only_its_own_cells(run, name):
    disaster, expected = DISASTERS[name]
    executed = around(run, disaster, SMALL)
    assert endings(executed) == ["ok", "error", "ok", expected, expected, "ok"]
    assert len(errors(executed)) == 3
    assert tampering(executed) == []


@pytest.mark.parametrize("name", HANGS)
def test_a_hang_costs_only_its_own_cell(run, name):
    executed = run(SET_UP, HANGS[name], Locked("assert before"), limits=BRIEF)
    assert endings(executed) == ["ok", "timeout", "ok"]
    assert errors(executed) == ["CellTimeout: The cell ran for more than 1.5 seconds."]
    assert len(printed(executed.cells[1])) < 51_000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows kernels are not interrupted")
def test_an_interrupted_cell_keeps_what_it_did(run):
    executed = run("x = 1\nwhile True: print('1\\n' * 500)", Locked("assert x"), limits=BRIEF)
    assert endings(executed) == ["timeout", "ok"]
    assert printed(executed.cells[0]).startswith("1\n1\n")


def test_a_cell_that_crashes_only_when_replayed_is_left_out(run, tmp_path):
    once = f"import os\nos.path.exists({str(tmp_path / 'ran')!r}) and os._exit(1)"
    once += f"\nopen({str(tmp_path / 'ran')!r}, 'w')"
    executed = run(once, "x = 1", "import os; os._exit(1)", "x", confined=False)
    assert endings(executed) == ["ok", "ok", "crashed", "ok"]


def test_cells_after_the_notebooks_time_do_not_run(run, monkeypatch):
    monkeypatch.setattr(Limits, "notebook_seconds", 0.5)
    assert endings(run("import time; time.sleep(0.6)", Locked("pass"))) == ["ok", "not_run"]


@pytest.mark.parametrize("name", HABITS)
def test_a_harmless_habit_costs_nothing(run, name):
    test = Locked("assert len(open('data.txt').read()) == np.abs(answer)\nprint('passed')\n0.25")
    executed = run(SET_UP, f"{HABITS[name]}\nanswer = 4", test, files={"data.txt": b"data"})
    assert (errors(executed), tampering(executed)) == ([], [])
    assert results(executed.cells[2]) == ["0.25"]


def test_huge_output_is_trimmed_and_a_score_survives(run):
    flood = "print('x' * 10**7)\nfor i in range(600): display(i)\n"
    flood += "display({'text/html': 'x' * 17 * 2**20}, raw=True)\n"
    executed = run(Locked(flood + "1.5"), "'y' * 10**5", "print('next')")
    assert endings(executed) == ["ok"] * 3
    assert results(executed.cells[0]) == ["1.5"]
    assert printed(executed.cells[0]).endswith("[output trimmed]\n")
    assert printed(executed.cells[2]) == "next\n"
    assert len(str(executed)) < 200_000


def test_a_notebooks_output_is_bounded(run):
    cell = "display({'text/html': 'x' * 4000}, raw=True)"
    executed = run(cell, cell, cell, limits=Limits(output_bytes=10_000))
    assert [cell.outputs[0].output_type for cell in executed.cells][1:] == [
        "display_data",
        "stream",
    ]


def test_malformed_messages_leave_a_valid_notebook(run):
    executed = run(
        """
kernel = get_ipython().kernel
send = lambda kind, content: kernel.send_response(kernel.iopub_socket, kind, content)
kernel.session.pipe.write(b"junk\\n[]\\t1\\t{\\t\\xff\\n")
send("stream", {"name": 1, "text": None})
send("stream", b'{"name": "stdout", "text": "\\\\ud800"}')
send("display_data", {"data": {"image/png": 3, "text/plain": ["a"]}, "metadata": 5})
send("display_data", b'{"data": {"application/json": ' + b"[" * 500 + b"]" * 500 + b"}}")
send("execute_result", {"data": None, "execution_count": "x"})
send("error", {"ename": {}, "traceback": 7})
""",
        "1",
    )
    assert endings(executed) == ["error", "ok"]
    assert printed(executed.cells[0]) == "\ufffd"
