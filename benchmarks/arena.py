"""What `match` adds to the kernel, what a second worker gives, and whether memory grows with the games.

With `limits`: what a process of its own costs a quick bot. With `class`: a round robin of fifty entries.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from jackrow.arena import match, round_robin
from jackrow.arena.games.kernel import play_games

RANDOM = ["random", "random"]
OWN = [f"{Path(__file__).parents[1] / 'examples' / 'my_bot.py'}:MyBot", "random"]
QUICK = "class Quick:\n    def choose(self, view):\n        return view.legal_moves()[0]\n"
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


def processor_seconds(run: Callable[[], object]) -> float:
    """With those of the workers and the bots."""
    before = psutil.Process().cpu_times()
    run()
    return sum(psutil.Process().cpu_times()[:4]) - sum(before[:4])


def limits(folder: Path) -> None:
    (folder / "quick.py").write_text(QUICK)
    quick = str(folder / "quick.py")
    print("Games a second on one worker, by the clock and by the processor; median of 3 interleaved runs")
    for name, bots, games in [
        ("a bot that plays its first move, against random", [quick, "random"], 2000),
        ("the same bot against itself", [quick, quick], 2000),
        ("examples/my_bot.py against random", OWN, 500),
    ]:
        speeds: dict[float | None, list[tuple[float, float]]] = {None: [], 1: []}
        for move_time in [*speeds] * 3:
            start = time.perf_counter()
            spent = processor_seconds(partial(match, bots, games, seed=1, workers=1, move_time=move_time))
            speeds[move_time].append((games / (time.perf_counter() - start), games / spent))
        here, apart = ([median(column) for column in zip(*each, strict=True)] for each in speeds.values())
        pairs = (
            f"{one:.0f} here and {other:.0f} apart ({other / one:.0%})"
            for one, other in zip(here, apart, strict=True)
        )
        print(f"  {name}: {'; '.join(pairs)}")


def a_class(folder: Path) -> None:
    for number in range(50):
        (folder / f"entry{number:02}.py").write_text(QUICK if number % 10 else QUICK.replace("[0]", "[99]"))
    process, sizes, start = psutil.Process(), [], time.perf_counter()

    def weigh(_: object) -> None:
        sizes.append(process.memory_info().rss / 1e6)

    spent = processor_seconds(partial(round_robin, folder, 2, 1, out=folder / "results", progress=weigh))
    print(f"50 entries, 5 of them failing, in 1,225 matches of 2 games: {time.perf_counter() - start:.0f} s,")
    print(
        f"and {spent:.0f} s of processor time. Megabytes at each quarter:",
        *map(round, sizes[:: len(sizes) // 4]),
    )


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
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            {"limits": limits, "class": a_class}[sys.argv[1]](Path(scratch))
    else:
        main()
