"""Lean, blocking clients for Jupyter's messages. Whatever arrives is untrusted."""

import hmac
import json
import os
import select
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

lazy import zmq

DELIMITER = b"<IDS|MSG>"
MESSAGE_BYTES = 16 * 2**20
#: The names of a forked kernel's two pipes.
REQUESTS, MESSAGES = "requests", "messages"


@dataclass(frozen=True)
class Message:
    kind: str
    request: str
    metadata: dict[str, Any]
    content: dict[str, Any]
    size: int


class SocketConnection:
    """To an ordinary kernel, by ZeroMQ."""

    def __init__(self, details: dict[str, Any]) -> None:
        self._key = details["key"].encode()
        self._poller = zmq.Poller()
        self._shell = self._connect(details, zmq.DEALER, "shell")
        self._iopub = self._connect(details, zmq.SUB, "iopub")
        self._iopub.subscribe(b"")

    def send(self, kind: str, content: dict[str, Any], metadata: dict[str, Any]) -> str:
        """Send a request, and give its id."""
        request, parts = _request(kind, content, metadata)
        signature = hmac.new(self._key, b"".join(parts), "sha256").hexdigest().encode()
        self._shell.send_multipart([DELIMITER, signature, *parts], zmq.NOBLOCK)
        return request

    def receive(self, seconds: float) -> list[Message]:
        """Wait up to that long for messages. Malformed ones are dropped."""
        ready = self._poller.poll(_milliseconds(seconds))
        received = [socket.recv_multipart() for socket, _ in ready]
        # The signature proves nothing here: the code that we distrust holds the key.
        parts = [each[each.index(DELIMITER) + 2 :] for each in received if DELIMITER in each]
        return [*filter(None, map(_parse, parts))]

    def close(self) -> None:
        self._shell.close(linger=0)
        self._iopub.close(linger=0)

    def _connect(self, details: dict[str, Any], kind: int, channel: str) -> zmq.Socket:
        socket: zmq.Socket = zmq.Context.instance().socket(kind)
        socket.maxmsgsize = 2 * MESSAGE_BYTES
        socket.rcvhwm = 8
        separator = "-" if details["transport"] == "ipc" else ":"
        port = details[f"{channel}_port"]
        socket.connect(f"{details['transport']}://{details['ip']}{separator}{port}")
        self._poller.register(socket, zmq.POLLIN)
        return socket


class PipeConnection:
    """To a forked kernel. A message is one line, with a tab between its four parts."""

    def __init__(self, folder: Path) -> None:
        # Open at both ends, a pipe neither waits for the kernel nor breaks when it is lost.
        self._requests, self._messages = (
            os.open(folder / name, os.O_RDWR | os.O_NONBLOCK) for name in (REQUESTS, MESSAGES)
        )
        self._unsent, self._unread = bytearray(), bytearray()

    def send(self, kind: str, content: dict[str, Any], metadata: dict[str, Any]) -> str:
        request, parts = _request(kind, content, metadata)
        self._unsent += b"\t".join(parts) + b"\n"
        self._write()
        return request

    def receive(self, seconds: float) -> list[Message]:
        poll = select.poll()
        poll.register(self._messages, select.POLLIN)
        poll.register(self._requests, select.POLLOUT if self._unsent else 0)
        ready = dict(poll.poll(_milliseconds(seconds)))
        if self._requests in ready:
            self._write()
        if self._messages not in ready:
            return []
        *lines, rest = self._read().split(b"\n")
        if lines:
            lines[0] = bytes(self._unread) + lines[0]
        if lines or len(self._unread) > 2 * MESSAGE_BYTES:
            self._unread.clear()
        self._unread += rest
        return [*filter(None, (_parse(line.split(b"\t", 3)) for line in lines))]

    def close(self) -> None:
        os.close(self._requests)
        os.close(self._messages)

    def _write(self) -> None:
        with suppress(BlockingIOError):  # The rest goes when the kernel has read this much.
            del self._unsent[: os.write(self._requests, self._unsent)]

    def _read(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._messages, 2**16)
        return b""


def _request(kind: str, content: Any, metadata: Any) -> tuple[str, list[bytes]]:
    request = uuid4().hex
    header = {"msg_id": request, "msg_type": kind, "session": "course", "version": "5.3"}
    return request, [json.dumps(part).encode() for part in (header, {}, metadata, content)]


def _parse(parts: Sequence[bytes]) -> Message | None:
    try:
        header, parent, metadata, content = (
            {**json.loads(part.decode(errors="replace"))} for part in parts[:4]
        )
        kind, request = str(header["msg_type"]), str(parent["msg_id"])
    except ValueError, TypeError, KeyError, RecursionError:
        return None
    return Message(kind, request, metadata, content, len(parts[3]))


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
