"""An ipykernel in two halves: its shell is made in the server, its sockets in the fork."""

import logging
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from ipykernel.iostream import IOPubThread
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets.config import Config

SETTINGS = {
    "HistoryManager": {"enabled": False, "hist_file": ":memory:"},
    "IPKernelApp": {"capture_fd_output": False, "log_level": logging.CRITICAL},
    "Kernel": {"_execute_sleep": 0.0},
}


def create_shell(root: Path) -> ZMQInteractiveShell:
    os.environ["IPYTHONDIR"] = str(root / "ipython")
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # ipykernel then has no debugger.
    import_module("ipykernel.debugger")
    del sys.modules["debugpy"]
    app = IPKernelApp.instance(config=Config(SETTINGS))
    app.init_profile_dir()
    app.init_pdb()
    IPKernelApp.init_pdb = _skip  # type: ignore[method-assign]
    shell = ZMQInteractiveShell.instance(parent=app, profile_dir=app.profile_dir)
    app.shell = shell
    app.init_path()
    return shell


def run_kernel(connection_file: str) -> None:
    """Serve requests until killed. These are the steps of `IPKernelApp.initialize` that we need."""
    tempfile.tempdir = None
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()  # Python's `random` reseeds itself in a fork.
    sys.path_importer_cache.pop(str(Path.cwd()), None)
    # Its pipe for the output of forks needs a TCP port.
    IOPubThread._setup_pipe_in = _no_pipe  # type: ignore[method-assign]
    app = IPKernelApp.instance()
    app.connection_file = connection_file
    app.load_connection_file()
    app.init_sockets()
    app.init_io()
    app.init_signal()
    app.init_kernel()
    app.shell.kernel = app.shell.parent = app.kernel
    app.start()


def _skip(self: Any) -> None:
    pass


def _no_pipe(self: IOPubThread) -> None:
    self._pipe_flag = False
