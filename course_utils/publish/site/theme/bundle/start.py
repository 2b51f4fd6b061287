"""Set up or update this course, then open JupyterLab. Other options go to JupyterLab."""

import argparse
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 15)
HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
REQUIREMENTS, PINS = HERE / "requirements.txt", HERE / "constraints.txt"


def installed_python() -> Path:
    """The Python of `.venv`, after installing whatever it lacks."""
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = b"".join(path.read_bytes() for path in (REQUIREMENTS, PINS) if path.exists())
    receipt = VENV / "installed.txt"
    check = [str(python), "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"]
    is_usable = python.exists() and subprocess.call(check) == 0
    if is_usable and receipt.exists() and receipt.read_bytes() == wanted:
        return python
    print("Installing the course's packages. This takes a few minutes, once.", flush=True)
    venv.create(VENV, with_pip=True, clear=not is_usable, symlinks=os.name != "nt")
    install = [str(python), "-m", "pip", "install", "--prefer-binary", "-r", str(REQUIREMENTS)]
    pinned = [*install, "--only-binary=:all:", "-c", str(PINS)]
    # The pinned versions may have no ready-made build for a Python that is newer than they are.
    attempts = [pinned, install] if PINS.exists() else [install]
    if all(subprocess.call(attempt) != 0 for attempt in attempts):
        sys.exit("The installation failed: check your internet connection and run this again.")
    # Lets an editor that uses .venv import course_utils too.
    for packages in [*VENV.glob("lib/*/site-packages"), *VENV.glob("Lib/site-packages")]:
        (packages / "course.pth").write_text(os.path.relpath(HERE, packages))
    receipt.write_bytes(wanted)
    return python


def bring_up_to_date() -> None:
    sys.path.insert(0, str(HERE / ".course"))
    try:
        from updating import update
    except ImportError:
        sys.exit("The hidden folder .course is missing: unzip all of student.zip here again.")
    try:
        news = update(HERE)
    except OSError as problem:
        sys.exit(f"The update stopped ({problem}). Your work is safe: mend that, and start again.")
    if news:
        print("The course was updated: Welcome.md says what is new.", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--no-install", action="store_true", help="use the active environment")
    parser.add_argument("--update-only", action="store_true", help="update the notebooks and stop")
    arguments, for_jupyter = parser.parse_known_args()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("This course needs Python 3.15 or later: get it from python.org.")
    bring_up_to_date()
    if arguments.update_only:
        return 0
    python = Path(sys.executable) if arguments.no_install else installed_python()
    path = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
    env = dict(os.environ, PATH=path, PYTHONPATH=str(HERE), JUPYTER_PREFER_ENV_PATH="1")
    env["JUPYTER_CONFIG_PATH"] = str(HERE / ".jupyter")
    lab = subprocess.Popen([str(python), "-m", "jupyterlab", *for_jupyter], cwd=HERE, env=env)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is JupyterLab's to answer.
    signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    return lab.wait()


if __name__ == "__main__":
    sys.exit(main())
