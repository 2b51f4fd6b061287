"""An IPython kernel in two halves: it is made in the server, and gets its pipes in the fork.

It serves one client, one request at a time. So it goes without ZeroMQ and the threads that
ipykernel starts, whose hand-overs cost more than most cells do.
"""

import asyncio
import io
import json
import logging
import os
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from ipykernel import ipkernel
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from IPython.core.compilerop import CachingCompiler
from jupyter_client.session import Session
from tornado.ioloop import IOLoop
from traitlets.config import Config

from course_utils.kernels.inside.private_apis import KERNEL_SETTINGS, skip_signature_checks

SETTINGS = {
    "HistoryManager": {"enabled": False, "hist_file": ":memory:"},
    "IPKernelApp": {},  # Libraries look for this section, to tell that they are in a notebook.
    "Kernel": KERNEL_SETTINGS,
}


class _PipeSession(Session):
    """Writes each message as a line, from any thread. What a notebook's forks send is dropped."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.disconnect()
        os.register_at_fork(after_in_child=self.disconnect)

    def disconnect(self) -> None:
        self.pipe: BinaryIO | None = None
        self.lock = threading.RLock()
        self.request: dict[str, Any] = {}
        self.unsent: list[bytes] = []

    def send(  # type: ignore[override]
        self, stream: Any, kind: Any, content: Any = None, *rest: Any, **options: Any
    ) -> dict[str, Any]:
        if isinstance(kind, dict):
            kind, content = kind["msg_type"], kind["content"]
        if self.pipe and kind != "execute_input":
            parent = {"msg_id": self.request["msg_id"]}
            parts = ({"msg_type": kind}, parent, options.get("metadata") or {}, content or {})
            line = b"\t".join(p if type(p) is bytes else self.pack(p) for p in parts) + b"\n"
            with self.lock:
                self.unsent.append(line)
            # While the judge is on the line, nobody reads from it, and a full pipe would stop it.
            if not (kind.endswith("_reply") or self.request["metadata"].get("on_the_line")):
                self.flush()
        return {"content": content}

    def flush(self) -> None:
        # An interrupt within a line would garble this message and the next.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with self.lock:
                if self.pipe:
                    self.pipe.writelines(self.unsent)
                    self.pipe.flush()
                    self.unsent.clear()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, session: _PipeSession) -> None:
        self.name, self._session = name, session
        self._unsent: list[str] = []

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._unsent.append(text)
        return len(text)

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if text := "".join(unsent):
            self._session.send(None, "stream", {"name": self.name, "text": text})

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """A notebook's streams stay open."""


class _NoThread:
    """Stands in for the subshells' thread, of which a cell with `await` asks the parent."""

    parent_thread = threading.main_thread()

    def __bool__(self) -> bool:
        return False


class _Kernel(IPythonKernel):
    # It names cells without a process id or a path.
    compiler_class = CachingCompiler  # type: ignore[assignment]


def import_without(module: str, optional: str) -> None:
    """Load the module as where a slow package, which it can do without, is not installed."""
    if optional not in sys.modules:
        sys.modules[optional] = None  # type: ignore[assignment]
        with suppress(ImportError):
            import_module(module)
        del sys.modules[optional]


def create_kernel(root: Path) -> IPythonKernel:
    os.environ["IPYTHONDIR"] = str(root / "ipython")
    import_without("ipykernel.debugger", "debugpy")
    skip_signature_checks(ipkernel)
    app = IPKernelApp.instance(config=Config(SETTINGS))
    app.log.setLevel(logging.CRITICAL)
    app.init_profile_dir()
    session = app.session = _PipeSession(parent=app)
    app.kernel = _Kernel.instance(
        parent=app, session=session, log=app.log, profile_dir=app.profile_dir
    )
    app.kernel.shell_channel_thread = _NoThread()
    app.init_shell()
    # Before any import, since libraries keep these for their logs.
    sys.stdout, sys.stderr = _Stream("stdout", session), _Stream("stderr", session)
    return app.kernel


def run_kernel(requests: BinaryIO, messages: BinaryIO) -> None:
    """Serve requests until killed."""
    tempfile.tempdir = None
    packages = [i for i, entry in enumerate(sys.path) if entry.endswith("-packages")]
    sys.path.insert(min(packages, default=0), "")  # Where IPython puts the working folder.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()  # Python's `random` reseeds itself in a fork.
    sys.stdout.flush()  # To nowhere: what the imports printed.
    sys.stderr.flush()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # ipykernel heeds it while a cell runs.
    kernel: Any = _Kernel.instance()
    kernel.session.pipe = messages
    # As in Jupyter, cells run within an event loop.
    asyncio.new_event_loop().run_until_complete(_serve(kernel, requests))


async def _serve(kernel: Any, requests: BinaryIO) -> None:
    kernel.io_loop, session = IOLoop.current(), kernel.session
    for line in requests:
        header, _, metadata, content = map(json.loads, line.split(b"\t"))
        request = {**header, "header": header, "metadata": metadata, "content": content}
        session.request = request
        kernel.set_parent([], request)
        with suppress(Exception, KeyboardInterrupt):
            kernel.pre_handler_hook()
            try:
                await kernel.shell_handlers[header["msg_type"]](None, [], request)
            finally:
                kernel.post_handler_hook()
        session.send(None, "status", {"execution_state": "idle"})
        if session.unsent:
            session.flush()
        await asyncio.sleep(0)  # A turn for the tasks that a cell has started.
