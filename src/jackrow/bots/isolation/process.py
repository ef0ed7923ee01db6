"""Asks a bot's process for a line, and ends it if it breaks a limit first."""

import os
import signal
import subprocess
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress

from jackrow.bots.failures import BotFailure, Cause
from jackrow.bots.isolation.clock import Clock
from jackrow.bots.isolation.family import Family, Usage
from jackrow.bots.isolation.pipes import Pipes

_FIRST_LOOK, _BETWEEN_LOOKS = 0.04, 0.025
_BETWEEN_WEIGHINGS = 0.25
_GRACE_SECONDS = 0.02
"""A bot that thinks until its time is up still has to answer."""
_LONGEST_LINE = 1 << 17
_KEPT_BYTES, _LAST_BYTES = 16_000, 2000


class Printed:
    """What a bot prints, in bounded memory: the start of it for a log, and the end for a failure."""

    def __init__(self) -> None:
        self._first, self._last, self._size = b"", b"", 0

    def add(self, data: bytes) -> None:
        self._first += data[: _KEPT_BYTES - len(self._first)]
        self._last = (self._last + data[-_LAST_BYTES:])[-_LAST_BYTES:]
        self._size += len(data)

    def last(self) -> str:
        return self._last.decode(errors="replace")

    def take(self) -> str:
        text, left_out = self._first.decode(errors="replace"), self._size - len(self._first)
        self._first, self._last, self._size = b"", b"", 0
        return f"{text}\n[{left_out:,} more bytes are left out]\n" if left_out > 0 else text


class BotProcess:
    """It ends, with all that it started, when it fails, is closed or is dropped, or when Python exits."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], memory: float | None, printed: Printed
    ) -> None:
        # The processes fill the cores already, so a bot's matrices get one thread each.
        environment = {"OMP_NUM_THREADS": "1", **os.environ, **environment}
        try:
            self._family = Family(command, environment, stderr=subprocess.PIPE)
        except OSError as error:
            raise BotFailure("crash", f"{command[0]} can't be run: {error.strerror}") from None
        self._pipes = Pipes(self._family.head, printed.add)
        self._ending = weakref.finalize(self, _end, self._family, self._pipes)
        self._memory, self._printed = memory, printed
        self._unread, self._weigh_at = b"", 0.0
        self.megabytes = 0.0
        """The most that it has been seen to use."""

    @property
    def is_open(self) -> bool:
        return self._ending.alive

    def ask(self, request: bytes, seconds: float | None, doing: str) -> str:
        """The next line that it writes. `doing` ends the sentence "it took more than 2 s ..."."""
        self._pipes.send(request)
        look_at, clock = time.monotonic() + min(_FIRST_LOOK, (seconds or 1) / 10), None
        is_late = has_ended = False
        while b"\n" not in self._unread:
            received = self._pipes.receive(max(0, look_at - time.monotonic()))
            self._unread += received or b""
            if b"\n" in self._unread:
                break  # An answer counts though we were slow to read it.
            if received == b"" or has_ended:
                raise self._ended()
            if is_late:
                raise self.fail("time", f"it took more than {seconds:g} s {doing}")
            if len(self._unread) > _LONGEST_LINE:
                raise self.fail("illegal", "its answer is a line without an end")
            if time.monotonic() >= look_at:
                usage, has_ended = self._weigh(), self._family.head.poll() is not None
                clock = clock or Clock(self._family, usage)
                is_late = seconds is not None and clock.read(usage) > seconds + _GRACE_SECONDS
                look_at = time.monotonic() + (0 if is_late else _BETWEEN_LOOKS)
        if clock or time.monotonic() > self._weigh_at:
            self._weigh()
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()

    def fail(self, cause: Cause, message: str) -> BotFailure:
        self.close()
        return BotFailure(cause, message, self._printed.last())

    def close(self) -> None:
        self._ending()

    def _weigh(self) -> Usage:
        usage = self._family.usage()
        self._weigh_at = time.monotonic() + _BETWEEN_WEIGHINGS
        self.megabytes = max(self.megabytes, usage.megabytes)
        if self._memory is not None and usage.megabytes > self._memory:
            raise self.fail("memory", f"it used more than {self._memory:g} MB of memory")
        return usage

    def _ended(self) -> BotFailure:
        try:
            return self.fail("crash", f"its process {how_it_ended(self._family.head.wait(2))}")
        except subprocess.TimeoutExpired:
            return self.fail("crash", "it closed its output")


def how_it_ended(code: int) -> str:
    if code < 0:
        with suppress(ValueError):
            return f"was ended by {signal.Signals(-code).name}"
    return f"ended with code {code}"


def _end(family: Family, pipes: Pipes) -> None:
    family.end()
    pipes.close()
