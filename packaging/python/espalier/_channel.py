"""The socket to the Espalier process that launched this script. docs/architecture.md lists the messages."""

from __future__ import annotations

import json
import os
import socket
import struct
import sys
from typing import Any, NoReturn

_LENGTH = struct.Struct("<I")


def leave(status: int) -> NoReturn:
    """Ends the process in a way that the script cannot catch."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def warn(text: str) -> None:
    print(f"espalier: {text}", file=sys.stderr, flush=True)


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.setblocking(True)
        self._socket.set_inheritable(False)

    @classmethod
    def inherit(cls) -> Channel | None:
        """None unless Espalier launched this very process."""
        address = os.environ.pop("ESPALIER_CHANNEL", None)
        if address is None:
            return None
        descriptor, inode = map(int, address.split(":"))
        try:
            if os.fstat(descriptor).st_ino == inode:
                return cls(descriptor)
        except OSError:
            pass
        raise RuntimeError(
            "The channel to Espalier was closed on the way. Set script.python to the interpreter itself, "
            "not to a wrapper such as 'conda run'."
        )

    def close(self) -> None:
        self._socket.close()

    def send(self, kind: str, **fields: Any) -> None:
        text = json.dumps({"is": kind, **fields}, ensure_ascii=False, allow_nan=False).encode(errors="replace")
        self.write(_LENGTH.pack(len(text)) + text)

    def write(self, data: Any) -> None:
        try:
            self._socket.sendall(data)
        except ConnectionError:
            leave(1)

    def receive(self) -> dict[str, Any]:
        (length,) = _LENGTH.unpack(self.read(_LENGTH.size))
        message: dict[str, Any] = json.loads(self.read(length))
        return message

    def read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            try:
                count = self._socket.recv_into(rest)
            except ConnectionError:
                count = 0
            if count == 0:
                leave(1)
            rest = rest[count:]
        return data
