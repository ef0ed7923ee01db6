"""The speed of `playouts` against a Python loop, in processor time: python benchmarks/playouts.py"""

import random
import time
from collections.abc import Callable
from statistics import median

from jackrow import Game, View
from jackrow.analysis import playouts
from jackrow.bots import load_bot

RUNS = 5


def seconds(work: Callable[[], object], times: int = 1) -> float:
    work()
    runs = []
    for _ in range(RUNS):
        start = time.thread_time()
        for _ in range(times):
            work()
        runs.append((time.thread_time() - start) / times)
    return median(runs)


def loop(view: View, games: int) -> None:
    chance = random.Random(1)
    for seed in range(games):
        game = view.sample(seed)
        while not game.is_over:
            game.play(chance.choice(game.legal_moves()))


def report(game: Game) -> None:
    view = game.view(game.turn)
    looped = 100 / seconds(lambda: loop(view, 100))
    print(f"Two players, after {game.ply} moves\n  a Python loop: {looped:,.0f} random playouts a second")
    for policy, games in {"random": 50_000, "medium": 2000, "hard": 200}.items():
        rate = games / seconds(lambda policy=policy, games=games: playouts(view, games, policy, seed=1))
        print(
            f"  {policy}: {rate:,.0f} a second"
            + f", {rate / looped:.0f} times the loop" * (policy == "random")
        )
    first = view.legal_moves()[0]
    for start in (view, game):
        call = seconds(lambda start=start: playouts(start, 1, first=first, seed=1), 500)
        print(f"  a call of one, from a {type(start).__name__}: {call * 1e6:.0f} µs")


if __name__ == "__main__":
    game, bot = Game(seed=1), load_bot("medium", 1)
    report(game)
    for _ in range(24):
        game.play(bot.choose(game.view(game.turn)))
    report(game)
