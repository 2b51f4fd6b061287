"""Make commands that suit a student's laptop, such as `%pip install` or `%cd`, harmless here."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from .loading import on_import
from .private_apis import lock_without_shared_files

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
INSTALLING = re.compile(
    r"\b(pip[\d.]*|conda|mamba|micromamba|apt|apt-get)(\.exe)?['\"]?\s+(-\S+\s+)*"
    r"(install|uninstall|update|upgrade|remove)\b"
)
SKIPPED = "Packages are not installed or removed here."


def make_harmless(shell: Any, graded: bool, confined: bool) -> None:
    _skip_installers(shell)
    _run_commands_without_a_terminal(shell)
    _draw_inline(shell)
    shell.register_magic_function(lambda line: None, magic_name="store")  # Nothing outlives us.
    shell.ask_exit = sys.exit  # Ends the cell and spares the kernel.
    if graded:
        _keep_streams(shell)
        _stay_in(Path(os.environ["COURSE_SCRATCH"]))
    if confined:
        _skip_time_changes(Path(os.environ["COURSE_SCRATCH"]))
        lock_without_shared_files()
        shell.db = {}  # %cd would write to IPython's folder, which is denied.


def _skip_installers(shell: Any) -> None:
    def installs(command: Any) -> bool:
        words = command if isinstance(command, (list, tuple)) else [command]
        return bool(INSTALLING.search(" ".join(map(str, words))))

    start, system = subprocess.Popen.__init__, os.system

    def start_unless_installing(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        if installs(args):
            args = "exit 0" if options.get("shell") else [sys.executable, "-S", "-c", ""]
        start(self, args, *rest, **options)

    subprocess.Popen.__init__ = start_unless_installing  # type: ignore[method-assign]
    os.system = lambda command: 0 if installs(command) else system(command)
    for name in INSTALLERS:
        shell.register_magic_function(lambda line: print(SKIPPED), magic_name=name)


def _draw_inline(shell: Any) -> None:
    shell.enable_matplotlib = lambda gui=None: ("inline", os.environ["MPLBACKEND"])
    shell.enable_gui = lambda gui=None: None
    on_import("matplotlib", lambda module: setattr(module, "use", lambda *args, **kwargs: None))


def _keep_streams(shell: Any) -> None:
    """The kernel cannot reply while `sys.stdout` is a file that a cell has closed."""
    streams = {"stdout": sys.stdout, "stderr": sys.stderr}
    shell.events.register("post_execute", lambda: vars(sys).update(streams))


def _stay_in(scratch: Path) -> None:
    """A folder on the student's own machine is not here, but the assignment's files are."""
    chdir = os.chdir

    def chdir_within_scratch(path: Any) -> None:
        if isinstance(path, int) or (_within(path, scratch) and Path(path).is_dir()):
            chdir(path)

    os.chdir = chdir_within_scratch


def _within(path: Any, scratch: Path) -> bool:
    return scratch in Path(os.fsdecode(path)).resolve().parents


def _run_commands_without_a_terminal(shell: Any) -> None:
    def system(command: str) -> None:
        command = shell.var_expand(command, depth=1)
        with subprocess.Popen(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            try:
                for chunk in iter(process.stdout.read1, b""):  # type: ignore[union-attr]
                    sys.stdout.write(chunk.decode(errors="replace"))
            except KeyboardInterrupt:
                process.kill()
                raise
        shell.user_ns["_exit_code"] = process.returncode

    shell.system = system


def _skip_time_changes(scratch: Path) -> None:
    """seccomp denies utime everywhere, yet `shutil.copy2` must work in the scratch folder."""
    utime = os.utime

    def utime_or_skip(path: Any, *args: Any, **kwargs: Any) -> None:
        if isinstance(path, int) or not _within(path, scratch):
            utime(path, *args, **kwargs)
        else:
            os.lstat(path)  # Path.touch relies on the error for a missing file.

    os.utime = utime_or_skip
