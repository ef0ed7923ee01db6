"""Asks a bot's process for a line, and ends it if it breaks a limit first."""

import math
import os
import signal
import subprocess
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jackrow.bots.failures import BotFailure, Cause
from jackrow.bots.isolation.clock import Clock
from jackrow.bots.isolation.pipes import Pipes
from jackrow.bots.isolation.process_tree import ProcessTree, Usage
from jackrow.rules.notation import quote

_FIRST_LOOK, _BETWEEN_LOOKS = 0.04, 0.025
_BETWEEN_WEIGHINGS = 0.25
_LOOKS_AFTER_THE_END = 40
_GRACE_SECONDS = 0.02
"""Seconds allowed past the limit, since a bot that thinks until its time is up still has to answer."""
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
    """A bot's process, held to its limits.

    It ends, with all that it started, when it fails, is closed or is dropped, or when Python exits.
    """

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        memory: float | None,
        printed: Printed,
        folder: Path | None,
    ) -> None:
        # The processes fill the cores already, so a bot's matrices get one thread each. With fixed hashes,
        # a bot that loops over a set of strings repeats too.
        environment = {"OMP_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0", **environment}
        try:
            self._tree = ProcessTree(command, environment, subprocess.PIPE, folder)
        except OSError as error:
            raise BotFailure("crash", f"{command[0]} can't be run: {error.strerror}") from None
        self._pipes = Pipes(self._tree.head, printed.add)
        self._ending = weakref.finalize(self, _end, self._tree, self._pipes)
        self._memory, self._printed = memory, printed
        self._unread, self._weigh_at = b"", 0.0
        self.megabytes = 0.0
        """The most memory that it has been seen to use."""
        self.charged = 0.0
        """The seconds that its latest answer took, by the clock that is enforced."""

    @property
    def is_open(self) -> bool:
        return self._ending.alive

    def ask(self, request: bytes, seconds: float | None, doing: str, may_buffer: bool = False) -> str:
        """Sends a request, and returns the next line that is not blank, or raises BotFailure.

        `doing` ends the sentence "it took more than 2 s ...".
        """
        self._pipes.send(request)
        asked_at, first_look = time.monotonic(), min(_FIRST_LOOK, (seconds or 1) / 10)
        look_at, clock, charged = asked_at + first_look, None, 0.0
        is_late = has_ended = False
        while b"\n" not in self._unread:
            received = self._pipes.receive(max(0, look_at - time.monotonic()))
            self._unread = (self._unread + (received or b"")).lstrip()
            if b"\n" in self._unread:
                break  # An answer counts though we were slow to read it.
            if received == b"" or has_ended:
                raise self._ended()
            if is_late:
                cause = self._why_silent() if may_buffer else ""
                raise self.fail("time", f"it took more than {seconds:g} s {doing}{cause}")
            if len(self._unread) > _LONGEST_LINE:
                raise self.fail("illegal", "its answer is a line without an end")
            if time.monotonic() >= look_at:
                usage, has_ended = self._weigh(), self._tree.head.poll() is not None
                clock = clock or Clock(self._tree, usage)
                charged = clock.read(usage)
                is_late = seconds is not None and charged > seconds + _GRACE_SECONDS
                look_at = time.monotonic() + (0 if is_late else _BETWEEN_LOOKS)
        now = time.monotonic()
        if clock or now > self._weigh_at:
            self._weigh()
        self.charged = min(min(now - asked_at, first_look) + charged, seconds or math.inf)
        line, _, rest = self._unread.partition(b"\n")
        self._unread = rest.lstrip()
        return line.decode(errors="replace").strip()

    def fail(self, cause: Cause, message: str) -> BotFailure:
        self.close()
        return BotFailure(cause, message, self._printed.last())

    def close(self) -> None:
        self._ending()

    def _weigh(self) -> Usage:
        usage = self._tree.usage()
        self._weigh_at = time.monotonic() + _BETWEEN_WEIGHINGS
        self.megabytes = max(self.megabytes, usage.megabytes)
        if self._memory is not None and usage.megabytes > self._memory:
            raise self.fail("memory", f"it used more than {self._memory:g} MB of memory")
        return usage

    def _why_silent(self) -> str:
        """Finds out why a program has not answered, as words to add to its failure.

        A program that has not flushed waits for more input, and gives its answer up when that ends.
        """
        if self._unread or self._tree.is_asleep() is False:
            return self._unended_line()
        self._pipes.end_input()
        for _ in range(_LOOKS_AFTER_THE_END):
            received = self._pipes.receive(_BETWEEN_LOOKS)
            if received and received.strip():
                return "; its answer stayed in its buffer, so flush standard output after each one"
            if received == b"" or (received is None and self._tree.is_asleep()):
                break
        return ""

    def _unended_line(self) -> str:
        written = quote(self._unread.decode(errors="replace").strip())
        return f"; it wrote {written} without a line end, and each answer needs one" if self._unread else ""

    def _ended(self) -> BotFailure:
        try:
            ending = f"its process {how_it_ended(self._tree.head.wait(2))}"
        except subprocess.TimeoutExpired:
            ending = "it closed its output"
        return self.fail("crash", ending + self._unended_line())


def how_it_ended(code: int) -> str:
    if code < 0:
        with suppress(ValueError):
            return f"was ended by {signal.Signals(-code).name}"
    return f"ended with code {code}"


def _end(tree: ProcessTree, pipes: Pipes) -> None:
    tree.end()
    pipes.close()
