"""What `match` adds to the kernel, what a second worker gives, and whether memory grows with the games."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil

from jackrow.arena import match
from jackrow.arena.kernel import play_games

RANDOM = ["random", "random"]
OWN = [f"{Path(__file__).parents[1] / 'examples' / 'my_bot.py'}:MyBot", "random"]
GAMES, OWN_GAMES = 500_000, 300


def seconds(run: Callable[[], object]) -> tuple[float, float]:
    """On the clock, and on the processor."""
    clock, processor = time.perf_counter(), time.process_time()
    run()
    return time.perf_counter() - clock, time.process_time() - processor


def peak_megabytes(games: int) -> float:
    process, sizes = psutil.Process(), []
    match(RANDOM, games, seed=1, progress=lambda _: sizes.append(process.memory_info().rss))
    return max(sizes) / 1e6


def main() -> None:
    warm = match(RANDOM, 10_000, seed=1)
    runs = {
        "the kernel alone": lambda: play_games(RANDOM, range(GAMES), seed=1),
        "match, 1 worker": lambda: match(RANDOM, GAMES, seed=1, workers=1),
        "match, 2 workers": lambda: match(RANDOM, GAMES, seed=1, workers=2),
    }
    rounds = [[seconds(run) for run in runs.values()] for _ in range(5)]
    print(f"random against random, median of 5 interleaved runs of {GAMES:,} games")
    for name, times in zip(runs, zip(*rounds, strict=True), strict=True):
        clock, processor = (GAMES / median(column) for column in zip(*times, strict=True))
        plies = clock * sum(warm.moves) / warm.games
        print(f"  {name:<17}{clock:>10,.0f} games and {plies:>11,.0f} plies a second", end="")
        print(f"; {processor:,.0f} games for each second of processor time")
    for games in (10_000, 3_000_000):
        print(f"peak memory over {games:,} games: {peak_megabytes(games):.1f} MB")
    for workers in (1, 2):
        speed = OWN_GAMES * workers / match(OWN, OWN_GAMES * workers, seed=1, workers=workers).seconds
        print(f"examples/my_bot.py against random, workers={workers}: {speed:.0f} games a second")


if __name__ == "__main__":
    main()
