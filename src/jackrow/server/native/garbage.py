"""Collecting garbage in steps too short to hold up a move.

Python collects when more objects have been made than freed. A busy server frees as many as it makes, so
left alone it collects seldom, finds that every table and socket holds new objects, and stops for long.
Under `benchmarks.load` with 2,000 sockets, such stops last 0.15 to 0.4 s.
"""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.5
_STEPS_BETWEEN_WEIGHINGS = 40
_GROWTH = 1.5
"""The factor by which the heap, for each task, must grow before a full collection, which stops every table.

Growth that comes with more sockets, and so more tasks, is no sign of garbage.
"""


async def collect_garbage() -> None:
    """Collects young garbage twice a second, and all of it when the heap has grown.

    It runs until cancelled.
    """
    gc.freeze()
    gc.set_threshold(20_000)
    frozen = sys.getallocatedblocks()

    def weigh() -> float:
        return max(sys.getallocatedblocks() - frozen, 1) / len(asyncio.all_tasks())

    lightest = weigh()
    while True:
        for _ in range(_STEPS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(_STEP_SECONDS)
            gc.collect(1)
        lightest = min(lightest, weight := weigh())
        if weight > _GROWTH * lightest:
            gc.collect()
            lightest = weigh()
