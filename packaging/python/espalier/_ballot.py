"""Lets the ranks of one machine agree to go on without a round trip to Espalier."""

from __future__ import annotations

import mmap
import os
import time
from pathlib import Path

# A rank spins for this long, and then sleeps in pieces of this length. Giving up its core at once, by yielding or
# by blocking, makes a short iteration several percent slower.
_EAGER_SECONDS = 0.0002


class Ballot:
    """Shared memory with two words for each rank, since one rank can be a boundary ahead of another.

    All ranks read the same words, so they all come to the same result.
    """

    def __init__(self, name: str, rank: int, ranks: int) -> None:
        self._file = Path("/dev/shm") / name
        self._rank, self._ranks = rank, ranks
        self._round = 0
        descriptor = os.open(self._file, os.O_RDWR | os.O_CREAT, 0o600)
        os.posix_fallocate(descriptor, 0, 16 * ranks)
        self._words = memoryview(mmap.mmap(descriptor, 16 * ranks)).cast("Q")
        os.close(descriptor)

    def seal(self) -> None:
        """For when all ranks have opened it."""
        self._file.unlink(missing_ok=True)

    def cast(self, step: int, goes_on: bool) -> int:
        self._round += 1
        word = (step % (1 << 55)) << 9 | goes_on << 8 | self._round % 256
        self._words[self._round % 2 * self._ranks + self._rank] = word
        return word

    def all_go_on(self, step: int, goes_on: bool) -> bool:
        """True if every rank is at this step and goes on."""
        own = self.cast(step, goes_on)
        first, began = self._round % 2 * self._ranks, time.monotonic()
        for place in range(first, first + self._ranks) if goes_on else ():
            while (word := self._words[place]) % 256 != own % 256:
                if time.monotonic() - began > _EAGER_SECONDS:
                    time.sleep(_EAGER_SECONDS)
            if word != own:
                return False
        return goes_on
