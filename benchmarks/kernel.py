"""The speed of random games and of each bot's move, and how soon a bot answers on a first start.

    python benchmarks/kernel.py [PEER]

PEER is a program that prints "N games/s M plies/s" for another engine. It takes turns with our runs.
benchmarks/arena.py has two workers against one, and memory.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from statistics import fmean, median

from jackrow import Game
from jackrow.arena import match
from jackrow.bots import LEVELS, load_bot

GAMES, RUNS = 300_000, 7
FIRST_START = """
import time
start = time.perf_counter()
from jackrow import Game
from jackrow.bots import warmup
warmup.warm_up()
game, waits = Game(seed=1), []
while not warmup.is_warm(0.1):
    before = time.perf_counter() if waits else start
    warmup.choose_promptly("expert", game.view(0), 1)
    waits.append(time.perf_counter() - before)
print(f"first move after {waits[0]:.2f} s, slowest {max(waits):.2f} s", end="")
print(f", compiled after {time.perf_counter() - start:.1f} s")
"""


def ours() -> tuple[float, float]:
    start = time.process_time()
    result = match(["random", "random"], GAMES, seed=1, workers=1)
    seconds = time.process_time() - start
    return GAMES / seconds, sum(result.moves) / seconds


def theirs(program: str) -> tuple[float, float]:
    games, plies = re.findall(r"([\d.]+) (?:games|plies)/s", subprocess.check_output([program], text=True))
    return float(games), float(plies)


def random_games(peers: list[str]) -> None:
    match(["random", "random"], 2, seed=1)
    runs = [[ours(), *map(theirs, peers)] for _ in range(RUNS)]
    print(f"Random two-player games on one core, median of {RUNS} runs")
    for name, figures in zip(["jackrow", *peers], zip(*runs, strict=True), strict=True):
        games, plies = map(median, zip(*figures, strict=True))
        print(f"  {name}: {games:,.0f} games and {plies:,.0f} plies a processor second")
    if peers:
        print(f"  {median(run[0][0] / run[1][0] for run in runs):.1f} times as many games as {peers[0]}")


def moves() -> None:
    print("bot.choose(view) in three games, in processor time")
    for level in LEVELS:
        for players in (2, 12):
            bot, times = load_bot(level, 1), []
            bot.choose(Game(players, seed=0).view(0))
            for game in (Game(players, seed=seed) for seed in range(3)):
                while not game.is_over:
                    view, start = game.view(game.turn), time.process_time()
                    move = bot.choose(view)
                    times.append(1000 * (time.process_time() - start))
                    game.play(move)
            print(
                f"  {level:<7}{players:>2} players: mean {fmean(times):.2f} ms, slowest {max(times):.2f} ms"
            )


def first_start() -> None:
    print("A new process with an empty cache: ", end="", flush=True)
    with tempfile.TemporaryDirectory() as cache:
        subprocess.run(
            [sys.executable, "-c", FIRST_START], env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True
        )


if __name__ == "__main__":
    random_games(sys.argv[1:2])
    moves()
    first_start()
