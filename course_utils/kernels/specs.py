"""Find a notebook's kernel, and choose the environment variables that it gets."""

import os
import shutil
import site
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from course_utils.errors import CourseError

HARMLESS = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH")
HASH_SEED = "PYTHONHASHSEED"
SETTINGS = {
    # Kernels run side by side, so each keeps to one core; joblib then ignores n_jobs.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    HASH_SEED: "0",
    "PYTHONBREAKPOINT": "0",
    "PIP_NO_INDEX": "1",
    "PIP_DRY_RUN": "1",
}
THIS_PYTHON = ("python", "python3", f"python3.{sys.version_info.minor}")


@dataclass(frozen=True)
class Spec:
    argv: tuple[str, ...]
    environment: dict[str, str]
    folder: Path
    is_ipython: bool
    is_this_python: bool


@cache
def find_spec(name: str) -> Spec:
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    manager = KernelSpecManager()
    try:
        spec = manager.get_kernel_spec("python3" if name == "python" else name)
    except NoSuchKernel:
        installed = ", ".join(sorted(manager.find_kernel_specs()))
        raise CourseError(
            f"The notebook's kernel '{name}' is not installed: install it, or save the notebook "
            f"with one of these: {installed}."
        ) from None
    program, *arguments = (part.replace("{resource_dir}", spec.resource_dir) for part in spec.argv)
    program = sys.executable if program in THIS_PYTHON else shutil.which(program) or program
    is_ipython = bool({"ipykernel_launcher", "ipykernel"}.intersection(arguments))
    is_ours = is_ipython and Path(program).parent == Path(sys.executable).parent
    environment = {key: os.path.expandvars(value) for key, value in spec.env.items()}
    return Spec((program, *arguments), environment, Path(spec.resource_dir), is_ipython, is_ours)


def clean_environment() -> dict[str, str]:
    """Enough to run Python, and nothing that could be a secret."""
    kept = {name: os.environ[name] for name in HARMLESS if name in os.environ}
    return {**kept, "PYTHONUSERBASE": site.getuserbase(), **SETTINGS}
