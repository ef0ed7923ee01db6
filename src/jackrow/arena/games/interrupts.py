"""Ctrl-C that can't get lost.

Python drops an error that is raised inside a finaliser, and a bot's bare `except:` swallows one too.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_is_pending = False


def check() -> None:
    if _is_pending and threading.current_thread() is threading.main_thread():
        raise KeyboardInterrupt


@contextmanager
def remembered() -> Iterator[None]:
    """Remembers a Ctrl-C inside the block, so that `check` raises it again if it was swallowed."""
    global _is_pending
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return

    def hear(number: int, frame: FrameType | None) -> None:
        global _is_pending
        try:
            before(number, frame)
        except KeyboardInterrupt:
            _is_pending = True
            raise

    signal.signal(signal.SIGINT, hear)
    try:
        yield
        check()
    finally:
        signal.signal(signal.SIGINT, before)
        _is_pending = False
