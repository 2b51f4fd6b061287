"""Keep what the kernel sends small and cheap."""

from __future__ import annotations

import sys
import traceback
from pathlib import Path
from typing import Any, Callable  # noqa: UP035

from .private_apis import keep_no_history, send_traceback

FRAMES, MESSAGE_CHARACTERS = 8, 5000
OURS = str(Path(__file__).parents[1])  # Our stand-ins' frames were in no student's own run.


class Printing:
    """Stops sending a cell's text just past the limit, at which the client cuts it."""

    def __init__(self, characters: int) -> None:
        self.characters = self.left = characters
        self.unlimited: list[Any] = [sys.stdout, sys.stderr]

    def reset(self) -> None:
        self.left = self.characters
        # Not sooner: IPython puts `write` back as it was when the installing request ends.
        while self.unlimited:
            stream = self.unlimited.pop()
            stream.write = self.limited(stream.write)

    def limited(self, write: Callable[[str], Any]) -> Callable[[str], int]:
        def limited_write(text: str) -> int:
            if self.left >= 0:
                write(text[: self.left + 1])
                self.left -= len(text)
            return len(text)

        return limited_write


def limit(shell: Any, characters: int, message_bytes: int) -> Printing:
    printing = Printing(characters)
    keep_no_history(shell)
    pack = shell.kernel.session.pack

    def limited_pack(content: Any) -> bytes:
        packed: bytes = pack(content)
        if len(packed) > message_bytes:
            smaller = {"data": {"text/plain": "[output too large to keep]"}, "evalue": "[too long]"}
            packed = pack({**content, **smaller, "metadata": {}, "traceback": [], "payload": []})
        return packed

    shell.kernel.session.pack = limited_pack
    return printing


def shorten_tracebacks(shell: Any) -> None:
    def showtraceback(exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        kind, error, trace = exc_tuple or sys.exc_info()
        if kind is None:
            return
        stack = traceback.extract_tb(trace and (trace.tb_next or trace), limit=2 * FRAMES)
        theirs = [frame for frame in stack if not frame.filename.startswith(OURS)]
        frames = traceback.format_list(theirs[:FRAMES])
        try:
            message = "".join(traceback.format_exception_only(kind, error))
        except Exception:  # To suggest a module, Python lists folders that we may not list.
            message = f"{kind.__name__}: {error}"
        lines = ["Traceback (most recent call last):", *frames, message[:MESSAGE_CHARACTERS]]
        send_traceback(shell, kind, error, [line.rstrip() for line in lines])

    shell.showtraceback = showtraceback
