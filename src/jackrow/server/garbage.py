"""Collecting garbage in steps too short to hold up a move.

Python collects when more objects have been made than freed. A busy server frees as many as it makes, so
left alone it collects seldom, finds that every table and socket holds new objects, and stops for long.
"""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.1
_STEPS_BETWEEN_WEIGHINGS = 100
_GROWTH = 1.5
"""A full collection stops every table, so it waits until the heap has grown by this much."""


async def collect_garbage() -> None:
    """Until cancelled."""
    gc.freeze()
    gc.set_threshold(20_000)
    smallest = sys.getallocatedblocks()
    while True:
        for _ in range(_STEPS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(_STEP_SECONDS)
            gc.collect(1)
        smallest = min(smallest, size := sys.getallocatedblocks())
        if size > _GROWTH * smallest:
            gc.collect()
            smallest = sys.getallocatedblocks()
