"""A lean, blocking client for Jupyter's messaging protocol. Whatever arrives is untrusted."""

import hmac
import json
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import zmq

DELIMITER = b"<IDS|MSG>"
MESSAGE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Message:
    kind: str
    request: str
    metadata: dict[str, Any]
    content: dict[str, Any]
    size: int


class Connection:
    def __init__(self, details: dict[str, Any]) -> None:
        self._key = details["key"].encode()
        self._session = uuid4().hex
        self._poller = zmq.Poller()
        self._shell = self._connect(details, zmq.DEALER, "shell")
        self._iopub = self._connect(details, zmq.SUB, "iopub")
        self._iopub.subscribe(b"")

    def send(self, kind: str, content: dict[str, Any], metadata: dict[str, Any]) -> str:
        """Send a request, and give its id."""
        request = uuid4().hex
        header = {"msg_id": request, "msg_type": kind, "session": self._session}
        header |= {"username": "course", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata, content)]
        signature = hmac.new(self._key, b"".join(parts), "sha256").hexdigest().encode()
        self._shell.send_multipart([DELIMITER, signature, *parts], zmq.NOBLOCK)
        return request

    def receive(self, seconds: float) -> list[Message]:
        """Wait up to that long for messages. Malformed ones are dropped."""
        ready = self._poller.poll(max(1, round(seconds * 1000)))
        messages = [_parse(socket.recv_multipart()) for socket, _ in ready]
        return [message for message in messages if message]

    def close(self) -> None:
        self._shell.close(linger=0)
        self._iopub.close(linger=0)

    def _connect(self, details: dict[str, Any], kind: int, channel: str) -> zmq.Socket:
        socket: zmq.Socket = zmq.Context.instance().socket(kind)
        socket.reconnect_ivl = 3  # milliseconds: the kernel is about to bind
        socket.maxmsgsize = 2 * MESSAGE_BYTES
        socket.rcvhwm = 8
        socket.connect(address(details, channel))
        self._poller.register(socket, zmq.POLLIN)
        return socket


def address(details: dict[str, Any], channel: str) -> str:
    separator = "-" if details["transport"] == "ipc" else ":"
    return f"{details['transport']}://{details['ip']}{separator}{details[f'{channel}_port']}"


def _parse(frames: list[bytes]) -> Message | None:
    # The signature proves nothing here: the code that we distrust holds the key.
    try:
        parts = frames[frames.index(DELIMITER) + 2 :][:4]
        header, parent, metadata, content = (
            {**json.loads(part.decode(errors="replace"))} for part in parts
        )
        kind, request = str(header["msg_type"]), str(parent["msg_id"])
    except ValueError, TypeError, KeyError, RecursionError:
        return None
    return Message(kind, request, metadata, content, len(parts[3]))
