"""One level against another, each with its own weights, and with the luck of the draws taken out.

    python benchmarks/duel.py expert hard=old.weights [--games N] [--players N] [--sides N] [--seed N]

The first plays one side, and the second all others. Each deal is played from every side. At each turn, the
mover's chance with the card that it drew last is compared with its mean over the cards that could have come.
That luck averages zero however wrong the network is, so subtracting it keeps the mean and cuts the noise.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.policy import NARROW, promising_moves, quick_move, weigh
from jackrow.evaluation.compiled.scratch import Scratch, new_scratch
from jackrow.evaluation.compiled.search import think
from jackrow.evaluation.layout import MOVER, NETWORK, Network, kind_of
from jackrow.evaluation.weights import SHIPPED, read_weights
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.seating import check_table
from jackrow.sim.arguments import PASS, seed_word
from jackrow.sim.bits import as_int, below, copy_record, next_word, stream
from jackrow.sim.game import act, deal, play
from jackrow.sim.jit import entry, inner
from jackrow.sim.layout import Array, Rows, aligned
from jackrow.sim.state import NOBODY, State, new_states

LEVELS = ("medium", "playout", "hard", "expert")
"""`playout` is hard as it plays inside playouts."""
MEDIUM, PLAYOUT, HARD, EXPERT = range(4)


_NOW, _NEXT_ROUND = 0.45, 0.5
"""The blend of two opinions that leaves the least noise. The later one has met the others' true hands."""


@inner
def _move_on(game: State, side: int, network: Network, scratch: Scratch) -> float:
    """Make a move without drawing, and return the side's chance as the mover sees it."""
    if game.is_over:
        return 1.0 * (game.winner == side)
    game.swapped = True  # The mover network doesn't judge swaps.
    move = weigh(game, promising_moves(game, NARROW, scratch), network, scratch)
    chance: float = scratch.best_chances[(side - game.side) % game.sides]
    act(game, move)
    return chance


@inner
def _luck(game: State, drawn: int, side: int, network: Network, scratch: Scratch) -> float:
    """What the mover's latest card is worth to this side. Nobody else has seen it, so it can be exchanged."""
    other, total, actual = scratch.world, 0.0, 0.0
    for card in range(52):
        copies = as_int(card == drawn)
        for place in range(game.pile_size):
            copies += game.pile[place] == card
        if copies:
            copy_record(other, game)
            hand = other.hands[game.turn]
            hand[0] ^= 1 << drawn & ~hand[1]
            hand[1] &= ~(1 << drawn)
            hand[1] |= hand[0] & 1 << card
            hand[0] |= 1 << card
            chance = _NOW * _move_on(other, side, network, scratch)
            for _ in range(game.players - 1):
                _move_on(other, side, network, scratch)
            chance += _NEXT_ROUND * _move_on(other, side, network, scratch)
            total, actual = total + copies * chance, chance if card == drawn else actual
    return actual - total / (game.pile_size + 1)


@entry
def _play(
    games: Rows[State],
    seed: Any,
    side: int,
    levels: Array,
    networks: Rows[Network],
    scratches: Rows[Scratch],
    drawn: Array,
    weighs_luck: bool,
) -> tuple[bool, bool, float]:
    """Whether the first level won, on this side; whether anyone did; and its luck."""
    game, scratch, luck, lot = games[0], scratches[0], 0.0, stream(seed, -1 - side)
    deal(game, seed)
    for _ in range(MOST_PLIES):
        seat, bot, lot, pile = as_int(game.turn), as_int(game.side != side), next_word(lot), game.pile_size
        if weighs_luck and drawn[seat] != NOBODY:
            luck += _luck(game, drawn[seat], side, networks[2], scratch)
        if levels[bot] == MEDIUM:
            move = scratch.moves[
                below(lot, shortlist(game, levels[bot] == MEDIUM, scratch.moves, scratch.scores))
            ]
        elif levels[bot] == PLAYOUT:
            move = quick_move(game, networks[bot], scratch)
        else:
            move = think(game, levels[bot] == EXPERT, lot, networks[bot], scratch)
        play(game, move)
        for each in range(game.players if game.pile_size > pile else 0):  # Their pile is gone.
            drawn[each] = NOBODY
        drawn[seat] = NOBODY if move == PASS else as_int(game.drawn)
        if game.is_over:
            break
    return game.winner == side, game.winner != NOBODY, luck


def duel(bots: list[str], games: int, players: int = 2, sides: int | None = None, seed: int = 2026) -> str:
    players, sides = check_table(players, sides)
    names, files = zip(*(bot.partition("=")[::2] for bot in bots), strict=True)
    levels, networks = np.array([LEVELS.index(name) for name in names]), aligned(3, NETWORK)
    for row, file in enumerate([*files, SHIPPED]):
        networks[row] = read_weights(Path(file or SHIPPED))[2 * kind_of(players, sides) + MOVER]
    state, scratch = new_states(1, players, sides), new_scratch()
    weighs_luck = EXPERT in levels  # The others play ten games in the time that it takes.
    start = time.process_time()
    title, results = f"{' v '.join(bots)}, {players} players", []
    for number in range(games // sides):
        word = seed_word(seed, f"duel {number}")
        results.append(
            [
                _play(state, word, side, levels, networks, scratch, np.full(12, NOBODY), weighs_luck)
                for side in range(sides)
            ]
        )
        if weighs_luck and len(results) % 50 == 0:
            print(_summary(title, results, weighs_luck), file=sys.stderr)
    return f"{_summary(title, results, weighs_luck)}, in {time.process_time() - start:.0f} s"


def _summary(title: str, results: list[list[tuple[bool, bool, float]]], weighs_luck: bool) -> str:
    won, decided, luck = np.array(results).mean(axis=1).T
    return (
        f"{title}, {len(won) * len(results[0]):,} games: wins {_shown(won)}, "
        + (f"less luck {_shown(won - luck)}, " if weighs_luck else "")
        + f"draws {1 - decided.mean():.1%}"
    )


def _shown(deals: Array) -> str:
    return f"{deals.mean():.1%} ± {196 * deals.std(ddof=1) / len(deals) ** 0.5:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", nargs=2, metavar="LEVEL[=WEIGHTS]")
    for option, default in {"games": 1000, "players": 2, "sides": None, "seed": 2026}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    print(duel(**vars(parser.parse_args())))
