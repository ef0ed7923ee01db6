"""The time that a bot is charged for: what it computes and what it sleeps, but not its wait for a core."""

import time

import psutil

from jackrow.bots.isolation.process_tree import ProcessTree, Usage

_LONGEST_STEP = 0.2
"""The most seconds of waiting charged between readings.

If we were held up longer, so may the bot have been.
"""
_BUSY_PERCENT = 85
_LEAST_SHARE = 0.02
"""The least share of passing time that is charged, so that even a process stuck on a dead disk runs out."""
_SHARE_IN_DOUBT = 0.1


class Clock:
    """Times one move. It is started only for a slow one, since reading it takes longer than a quick move."""

    def __init__(self, tree: ProcessTree, usage: Usage) -> None:
        self._tree, self._usage = tree, usage
        self._started = self._read_at = time.monotonic()
        self._was_asleep = tree.is_asleep()
        self._charged = 0.0

    def read(self, usage: Usage) -> float:
        now, is_asleep = time.monotonic(), self._tree.is_asleep()
        if is_asleep is None:  # A bot that does not run while a core is free must be asleep.
            share = _SHARE_IN_DOUBT if psutil.cpu_percent() > _BUSY_PERCENT else 1
        else:
            share = 1 if is_asleep and self._was_asleep else _LEAST_SHARE
        computed = max(0, usage.processor_seconds - self._usage.processor_seconds)
        self._charged += max(computed, share * min(now - self._read_at, _LONGEST_STEP))
        self._usage, self._read_at, self._was_asleep = usage, now, is_asleep
        return min(self._charged, now - self._started)  # Threads may compute faster than time passes.
