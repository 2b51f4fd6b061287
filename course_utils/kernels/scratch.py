"""One kernel's folder: the notebook's files, a home, and what the kernel is told at its start."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from course_utils.errors import CourseError
from course_utils.kernels.confinement import is_by_user, paths, users
from course_utils.kernels.connection import MESSAGES, REQUESTS
from course_utils.kernels.job import Job
from course_utils.kernels.specs import SETTINGS, Spec, clean_environment

CHANNELS = ("shell", "iopub", "stdin", "control", "hb")


class Scratch:
    def __init__(self, parent: Path) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=parent))
        # The kernel can write only under `own`, so it cannot swap its sockets or instructions.
        self.own, self.sockets, self.links = (self.folder / name for name in ("own", "s", "lib"))
        self.work, self.home = self.own / "work", self.own / "home"
        for folder in (self.own, self.sockets, self.links, self.work, self.home):
            folder.mkdir()
        self.connection: dict[str, Any] = {}
        self._has_own_user = False

    def prepare(
        self, job: Job, spec: Spec, packages: frozenset[str], warm: bool, pipes: list[str]
    ) -> None:
        """Write the job's files and `launch.json`. `packages` are those that masters import."""
        self._copy_files(job)
        if warm:
            os.mkfifo(self.folder / REQUESTS, 0o600)
            os.mkfifo(self.folder / MESSAGES, 0o600)
        connection_file = "" if warm else str(self._write_connection_file())
        environment = clean_environment() if job.confined else {**os.environ, **SETTINGS}
        environment["COURSE_SCRATCH"] = str(self.own)
        environment["IPYTHONDIR"] = str(self.home / ".ipython")
        environment.pop("JPY_PARENT_PID", None)
        launch: dict[str, Any] = {
            "argv": [part.replace("{connection_file}", connection_file) for part in spec.argv],
            "warm": warm,
            "work": str(job.folder or self.work),
            "memory_bytes": job.limits.memory_bytes,
            "file_bytes": job.limits.file_bytes,
        }
        if job.confined:
            environment |= dict.fromkeys(("HOME", "TMPDIR"), str(self.home))
            if not warm:
                self._copy_font_list()
            linked = paths.linked_packages(packages) if spec.is_this_python else ()
            for package in linked:
                (self.links / package.name).symlink_to(package)
            environment["PYTHONPATH"] = str(self.links)
            needed = (spec.folder, *linked)
            readable, listable = paths.readable(spec.argv[0], needed, tuple(job.private))
            launch["confine"] = {
                "readable": [*readable, str(self.links), "/proc/self"],
                "listable": listable,
                "writable": [str(self.own), os.devnull, *pipes],
                "sockets": str(self.sockets),
            }
            if is_by_user():
                self._has_own_user = True
                self.folder.parent.chmod(0o711)
                given = [self.own, self.sockets, self.links]
                launch["user"] = users.hand_over(self.folder, given, pipes, job.private)
                environment["USER"] = "student"  # `getpass` finds no account to ask.
        launch["environment"] = {**environment, **spec.environment, **job.environment}
        (self.folder / "launch.json").write_text(json.dumps(launch))

    def seal(self) -> None:
        """Once the sockets are made: a link in the place of one would lead us to another kernel."""
        if self._has_own_user:
            self.sockets.chmod(0o500)

    def _copy_files(self, job: Job) -> None:
        for name, content in job.files.items():
            self._copy(name, content)
        for name, content in job.student_files.items():
            with suppress(OSError, CourseError):  # Its name clashes with the assignment's files.
                if not (self.work / name).exists():
                    self._copy(name, content)

    def _copy(self, name: str, content: bytes | Path) -> None:
        path = self.work / name
        if ".." in PurePosixPath(name.replace("\\", "/")).parts or self.work not in path.parents:
            raise CourseError(f"The file name '{name}' leads out of the notebook's folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            shutil.copy(content, path)
            path.chmod(path.stat().st_mode & 0o777 | 0o600)

    def _copy_font_list(self) -> None:
        """In a new home, matplotlib would spend seconds on listing the fonts again."""
        cache = Path(".cache", "matplotlib")
        (self.home / cache).mkdir(parents=True)
        for fonts in (Path.home() / cache).glob("fontlist-*.json"):
            shutil.copyfile(fonts, self.home / cache / fonts.name)

    def _write_connection_file(self) -> Path:
        path, key = self.home / "connection.json", secrets.token_hex(16)
        if sys.platform == "win32":
            from jupyter_client.connect import write_connection_file

            self.connection = dict(write_connection_file(str(path), key=key.encode())[1])
            return path
        self.connection = {
            **{f"{channel}_port": number for number, channel in enumerate(CHANNELS, 1)},
            "transport": "ipc",
            "ip": str(self.sockets / "k"),
            "key": key,
            "signature_scheme": "hmac-sha256",
        }
        path.write_text(json.dumps(self.connection))
        return path


def remove(folder: Path) -> None:
    """Remove a folder, however deep or unreadable a notebook has made it."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists() and sys.platform != "win32":
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, folder], stderr=subprocess.DEVNULL, check=False)
