"""A review's time, and the noise in its judgement of a move: python benchmarks/review.py [MOVES]

For the noise, medium's moves are compared with the review's favourites. Then both are played on by hard
for two rounds, in many deals of the unseen cards, which gives a second opinion of the difference.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import fmean, median, variance
from typing import NamedTuple

from jackrow import Game, Move, View
from jackrow.analysis import analyse
from jackrow.analysis.reviewing import NOISE
from jackrow.bots import load_bot
from jackrow.evaluation.values import win_chances
from jackrow.records import Record, write_record

TIMED_GAMES = 5
DEALS = 48
TURNS = 4


class Opinions(NamedTuple):
    claimed: float
    found: float
    variance: float
    """Of `found`, from the number of deals."""


def medium_game(seed: int) -> Game:
    game, bot = Game(seed=seed), load_bot("medium", seed)
    while not game.is_over:
        game.play(bot.choose(game.view(game.turn)))
    return game


def time_the_command() -> None:
    seconds, games = [], [medium_game(seed) for seed in range(TIMED_GAMES)]
    with tempfile.TemporaryDirectory() as folder:
        for game in games:
            write_record(Record.of(game), path := Path(folder, "game.txt"))
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "jackrow", "review", path], check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
    lengths = f"{min(game.ply for game in games)} to {max(game.ply for game in games)} moves"
    print(f"jackrow review, {lengths}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    if used := os.times().children_user + os.times().children_system:  # Windows does not tell.
        print(f"processor time: mean {used / TIMED_GAMES:.2f} s")


def played_on(view: View, move: Move, deal: int) -> float:
    hands = [None] * view.seat + [view.hand]
    game = Game.setup(2, 2, view.seat, deal, view.chips, view.sequences, hands, view.discards)
    game.play(move)
    bot, turns = load_bot("hard", deal), 1
    while turns < TURNS and not game.is_over:
        reply = bot.choose(game.view(game.turn))
        game.play(reply)
        turns += reply.kind != "swap"
    return win_chances(game.view(view.seat))[view.side]


def disputed_moves() -> Iterator[Opinions]:
    for seed in count():
        game = medium_game(seed)
        while game.ply:
            played = game.history[-1].move
            game.undo()
            view = game.view(game.turn)
            if (
                (game.ply + seed) % 5
                or view.swapped
                or any(move.kind == "swap" for move in view.legal_moves())
            ):
                continue
            values = {each.move: each.win_chance for each in analyse(view, effort=0, namings=True)}
            best = next(iter(values))
            if values[best] > values[played]:
                deals = range(1000 * seed, 1000 * seed + DEALS)
                gaps = [played_on(view, best, deal) - played_on(view, played, deal) for deal in deals]
                yield Opinions(values[best] - values[played], fmean(gaps), variance(gaps) / DEALS)


def measure_noise(moves: int) -> None:
    opinions = list(islice(disputed_moves(), moves))
    print(f"{'claimed loss':>14}{'moves':>7}{'claimed':>9}{'found':>7}{'agree':>7}{'error':>7}")
    edges = sorted({0, 0.01, 0.02, NOISE, 0.06, 1})
    for low, high in pairwise(edges):
        if band := [each for each in opinions if low < each.claimed <= high]:
            squares = fmean((each.found - each.claimed) ** 2 - each.variance for each in band)
            print(
                f"{f'{low:.0%} to {high:.0%}':>14}{len(band):>7}{fmean(each.claimed for each in band):>9.1%}"
                f"{fmean(each.found for each in band):>7.1%}{fmean(each.found > 0 for each in band):>7.0%}"
                f"{max(squares, 0) ** 0.5:>7.1%}"
            )
    print("agree: the second opinion prefers the same move; error: root mean square, less the deals' own")


if __name__ == "__main__":
    time_the_command()
    measure_noise(int(sys.argv[1]) if len(sys.argv) > 1 else 120)
