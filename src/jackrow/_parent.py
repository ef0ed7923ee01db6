"""Ends a helper process with the one that started it, also if that is killed."""

import os
import threading
from collections.abc import Callable


def exit_with_parent(wait_for_its_end: Callable[[], object]) -> None:
    """Starts a thread that exits this process once its parent ends.

    Only a process that reads no requests needs this: one that does ends when its pipe closes.
    """

    def watch() -> None:
        wait_for_its_end()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
