"""A child's three pipes, used so that nothing it does can block us."""

import os
import queue
import select
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

_CHUNK = 1 << 16


def _streams(child: subprocess.Popen[bytes]) -> tuple[IO[bytes], IO[bytes], IO[bytes]]:
    assert child.stdin
    assert child.stdout
    assert child.stderr
    return child.stdin, child.stdout, child.stderr


if sys.platform != "win32":

    class Pipes:
        def __init__(self, child: subprocess.Popen[bytes], on_stderr: Callable[[bytes], None]) -> None:
            self._streams, self._on_stderr = _streams(child), on_stderr
            self._input, self._output, self._errors = (stream.fileno() for stream in self._streams)
            self._unsent = b""
            self._poll = select.poll()
            for pipe in (self._errors, self._output):
                self._poll.register(pipe, select.POLLIN)
            for pipe in (self._input, self._errors):
                os.set_blocking(pipe, False)

        def send(self, data: bytes) -> None:
            was_full, self._unsent = bool(self._unsent), self._unsent + data
            try:
                self._unsent = self._unsent[os.write(self._input, self._unsent) :]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                self._unsent = b""
            if self._unsent:
                self._poll.register(self._input, select.POLLOUT)
            elif was_full:
                self._poll.unregister(self._input)

        def receive(self, seconds: float) -> bytes | None:
            """Reads some of its standard output: empty at the end, and None if there is nothing yet."""
            received = None
            for pipe, _ in self._poll.poll(seconds * 1000):
                if pipe == self._output:
                    received = os.read(pipe, _CHUNK)
                elif pipe == self._input:
                    self.send(b"")
                elif printed := os.read(pipe, _CHUNK):
                    self._on_stderr(printed)
                else:
                    self._poll.unregister(pipe)
            return received

        def end_input(self) -> None:
            if self._unsent:
                self._unsent = b""
                self._poll.unregister(self._input)
            self._streams[0].close()

        def close(self) -> None:
            """Reads the last of its standard error, and closes the pipes.

            Call it once the child has ended.
            """
            with suppress(BlockingIOError):
                self._on_stderr(os.read(self._errors, _CHUNK))
            for stream in self._streams:
                stream.close()

else:

    class Pipes:
        """A child's pipes on Windows, which can't poll a pipe, so each gets a thread."""

        def __init__(self, child: subprocess.Popen[bytes], on_stderr: Callable[[bytes], None]) -> None:
            self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
            self._received: queue.Queue[bytes] = queue.Queue(maxsize=2)
            self._is_closed = False
            given, output, errors = _streams(child)
            self._threads = [
                threading.Thread(target=self._write, args=(given,), daemon=True),
                threading.Thread(target=self._read, args=(output, self._received.put), daemon=True),
                threading.Thread(target=self._read, args=(errors, on_stderr), daemon=True),
            ]
            for thread in self._threads:
                thread.start()

        def send(self, data: bytes) -> None:
            self._unsent.put(data)

        def receive(self, seconds: float) -> bytes | None:
            try:
                return self._received.get(timeout=seconds)
            except queue.Empty:
                return None

        def end_input(self) -> None:
            self._unsent.put(b"")

        def close(self) -> None:
            self.end_input()
            self._threads[-1].join(1)
            self._is_closed = True
            while self.receive(0) is not None:  # Frees a reader that waits for room.
                pass

        def _write(self, stream: IO[bytes]) -> None:
            with suppress(OSError), stream:
                while data := self._unsent.get():
                    stream.write(data)
                    stream.flush()

        def _read(self, stream: IO[bytes], deliver: Callable[[bytes], None]) -> None:
            with suppress(OSError), stream:
                while not self._is_closed and (data := os.read(stream.fileno(), _CHUNK)):
                    deliver(data)
            deliver(b"")
