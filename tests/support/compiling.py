"""Fills Numba's cache, so that the tests' processes don't all compile the same code at once."""

from jackrow.arena import match
from jackrow.bots.warmup import load_kernel
from jackrow.env import BatchEnv

if __name__ == "__main__":
    load_kernel()
    for bots in (["easy", "medium"], ["hard", "medium"]):
        match(bots, 2, without_luck=True, workers=1)
        match(bots, 2, workers=1)
    for bot in ("medium", "hard"):
        BatchEnv(1, bots=bot).reset()
