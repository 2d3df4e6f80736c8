"""The socket to the Espalier process that launched this script. docs/architecture.md lists the messages."""

from __future__ import annotations

import json
import os
import socket
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

from . import _ranks

_LENGTH = struct.Struct("<I")


def leave(status: int) -> NoReturn:
    """Ends the process in a way that the script cannot catch."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def warn(text: str) -> None:
    whose = f" (rank {_ranks.rank})" if _ranks.rank else ""
    # One write, so that the lines of several ranks do not mix.
    print(f"espalier{whose}: {text}\n", end="", file=sys.stderr, flush=True)


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.setblocking(True)
        self._socket.set_inheritable(False)

    @classmethod
    def inherit(cls) -> Channel | None:
        """None unless Espalier launched this very process."""
        if connection := _ranks.join():
            return cls(connection.detach())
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
        self.read_into(data)
        return data

    def read_into(self, buffer: Any) -> None:
        rest = memoryview(buffer).cast("B")
        while rest:
            try:
                count = self._socket.recv_into(rest)
            except ConnectionError:
                count = 0
            if count == 0:
                leave(1)
            rest = rest[count:]


class RemoteParts(Mapping[str, bytearray]):
    """A checkpoint's parts. Espalier sends each one when it is asked for, so they are never all in memory twice."""

    def __init__(self, channel: Channel, sizes: dict[str, int]) -> None:
        self.sizes = sizes
        self._channel = channel

    def reader(self, name: str) -> Callable[[Any], None]:
        self._channel.send("read", name=name)
        return self._channel.read_into

    def __getitem__(self, name: str) -> bytearray:
        data = bytearray(self.sizes[name])
        self.reader(name)(data)
        return data

    def __contains__(self, name: object) -> bool:
        return name in self.sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)
