"""Every use of another project's private API, each with its reason.

tests/kernels/test_private_apis.py fails, and names the part, when one of them moves.
"""

from __future__ import annotations

import ctypes
import mmap
import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from types import SimpleNamespace
from typing import Any, Callable  # noqa: UP035

#: Where `numpy.testing`'s asserts look up their helpers, so where those could be replaced.
NUMPY_ASSERTS = "numpy.testing._private.utils"
#: Where `pandas.testing`'s asserts say that they come from.
PANDAS_ASSERTS = "pandas._testing"
#: Makes a generator only to give it another's state, which is no draw.
NUMPY_UNPICKLER = "numpy.random._pickle"
#: These draw a seed for every fit. By module: whether a fit with these arguments leaves it unused.
IDLE_SEEDS: dict[str, Callable[[dict[str, Any]], bool]] = {
    "sklearn.linear_model._coordinate_descent": lambda fit: fit.get("selection") == "cyclic",
    "sklearn.svm._base": lambda fit: (
        fit.get("probability") in (False, "deprecated")
        or (
            (fit.get("dual"), fit.get("penalty")) == (False, "l2")
            and fit.get("multi_class") != "crammer_singer"
        )
    ),
}
#: In `sklearn.utils.validation`, reads a table's column names.
FEATURE_NAMES = "_get_feature_names"
#: The shell's methods on the way to running a cell or showing its error: a cell could replace them.
SHELL_METHODS = ["_run_cell", "_showtraceback"]
#: ipykernel sleeps after every cell, for the sake of a browser.
KERNEL_SETTINGS = {"_execute_sleep": 0.0}


def skip_signature_checks(ipkernel: Any) -> None:
    """Before each cell ipykernel asks anew whether IPython takes cell ids, which we never send."""
    ipkernel._accepts_parameters = lambda method, names: dict.fromkeys(names, False)


def keep_no_history(shell: Any) -> None:
    """IPython would keep a copy of all that is printed, and format each traceback again."""
    shell._tee = lambda channel: nullcontext()
    shell._format_exception_for_storage = lambda error: {}


def send_traceback(shell: Any, kind: Any, error: Any, lines: list[str]) -> None:
    """The public way parses and colours every frame's file, which can outlast the cell."""
    shell._showtraceback(kind, error, lines)


def stop_redrawing(shell: Any, pyplot: Any) -> None:
    """After each cell pyplot draws its figures for a window, and then again to show them inline."""
    with suppress(ValueError):
        shell.events.unregister("post_execute", pyplot._draw_all_if_interactive)


@contextmanager
def placing_ticks_once(figure: Any) -> Iterator[None]:
    """Drawing and measuring place an axis's ticks six times. Once will do, until the axes move."""
    plain = [axes for axes in figure.axes if axes.name == "rectilinear"]
    lines = {line for axes in plain for line in (axes.xaxis, axes.yaxis)}
    methods = [(ln, name) for ln in lines for name in ("_update_ticks", "_get_ticklabel_bboxes")]
    for line, name in methods:
        setattr(line, name, until_moved(line.axes, getattr(line, name)))
    try:
        yield
    finally:
        for line, name in methods:
            delattr(line, name)


def until_moved(axes: Any, method: Callable[..., Any]) -> Callable[..., Any]:
    last: dict[object, Any] = {}

    def remembered(*args: Any) -> Any:
        place = axes.viewLim.bounds, axes.bbox.bounds
        if place not in last:
            last.clear()
            last[place] = method(*args)
        return last[place]

    return remembered


def supply_entropy(numpy_random: Any, draw: Callable[[int], int]) -> None:
    """`default_rng()`, `RandomState()` and `SeedSequence()` have no public source to replace."""
    numpy_random.bit_generator.randbits = draw


def find_thread_pools() -> None:
    """scikit-learn scans the loaded libraries on its first fit. Once, before forking, is enough."""
    if "sklearn" in sys.modules:
        from sklearn.utils.parallel import _get_threadpool_controller

        _get_threadpool_controller()


def column_types(frame: Any) -> tuple[Any, ...]:
    """The public `dtypes` builds a series, which takes twenty times as long."""
    return tuple(frame._mgr.get_dtypes())


def how_to_load(manifest: dict[str, Any]) -> dict[str, Any]:
    """A JupyterLab extension's scripts. The public way imports a server, and reads its settings."""
    return {"name": manifest["name"], **manifest["jupyterlab"]["_build"]}


def trust_schema(nbgrader_format: Any) -> None:
    """nbgrader checks its own schema anew for each cell, which is most of loading a master."""
    from jsonschema.validators import validator_for

    def validate(metadata: Any, schema: Any) -> None:
        validator_for(schema)(schema).validate(metadata)

    nbgrader_format.jsonschema = SimpleNamespace(validate=validate)


def lock_without_shared_files() -> None:
    """multiprocessing keeps locks in /dev/shm, which is denied. Forks can share memory instead."""
    import _multiprocessing
    from multiprocessing.heap import Arena

    Arena._dir_candidates = []  # type: ignore[attr-defined]  # So `Value` uses the scratch folder.
    named = _multiprocessing.SemLock
    pages = []

    class SemLock:
        SEM_VALUE_MAX = named.SEM_VALUE_MAX

        def __new__(cls, kind: int, value: int, maximum: int, *name: Any) -> Any:
            pages.append(mmap.mmap(-1, mmap.PAGESIZE))
            address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
            return named._rebuild(address, kind, maximum, None)

    _multiprocessing.SemLock = SemLock
    with suppress(RuntimeError):
        multiprocessing.set_start_method("fork", force=True)
