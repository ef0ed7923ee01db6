"""Many games between built-in bots. The GIL is released, so threads can each take a range of games.

With `sides` bots, game `n` is deal `n // sides`, and bot `i` plays side `(i + n) % sides`: each deal is
played from every side. A game depends only on the seed and its number.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol

import numpy as np

from jackrow.bots.base import LEVELS
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.compiled import RANDOM, CompiledBot, compile_bots, move_by
from jackrow.bots.names import is_built_in
from jackrow.evaluation.compiled.scratch import Scratch, new_scratch
from jackrow.evaluation.layout import Network
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES, STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote
from jackrow.sim.arguments import seed_word
from jackrow.sim.bits import as_int, copy_record, next_word, stream
from jackrow.sim.game import deal, play, play_two_at_random
from jackrow.sim.jit import entry, inner
from jackrow.sim.layout import Array, Rows, dtype_of
from jackrow.sim.state import NOBODY, State, new_states
from jackrow.sim.transcripts import game_of


class _Totals(Protocol):
    wins: Annotated[Array, "i8", 3]
    moves: Annotated[Array, "i8", 3]
    turns: Annotated[int, "i8"]
    stopped: Annotated[int, "i8"]
    deal_wins: Annotated[int, "i8"]  # in the deal under way, two bits for each bot
    deals: Annotated[Array, "i8", 64]  # how many ended with each value of that


_TOTALS = dtype_of(_Totals)


@dataclass(frozen=True)
class Score:
    """The totals of a range of games. Tuples have an entry for each bot, in the order given."""

    games: int
    wins: tuple[int, ...]
    draws: int
    stopped: int
    """The draws that were games stopped at `MOST_PLIES`."""
    turns: int
    """The turns of all games, which leave out the swaps."""
    moves: tuple[int, ...]
    """Each bot's moves, swaps and passes included."""
    deals: Counter[tuple[int, ...]]
    """How many deals ended with each tuple of wins. Only deals played wholly within the range count."""


def play_games(
    names: Sequence[str | BuiltIn],
    games: range,
    *,
    seed: int,
    players: int | None = None,
    rules: HouseRules = STANDARD_RULES,
) -> Score:
    """Play consecutive game numbers between `names`, a built-in bot for each side.

    `players` is one for each side unless given. Ctrl-C waits for the call, so keep ranges short.
    """
    totals = _run(names, games, seed, new_states(2, players or len(names), len(names), rules), 0)[0]
    sides = range(len(names))
    wins = tuple(totals["wins"][: len(names)].tolist())
    deals = enumerate(totals["deals"].tolist())
    return Score(
        games=len(games),
        wins=wins,
        draws=len(games) - sum(wins),
        stopped=int(totals["stopped"]),
        turns=int(totals["turns"]),
        moves=tuple(totals["moves"][: len(names)].tolist()),
        deals=Counter({tuple(key >> 2 * bot & 3 for bot in sides): count for key, count in deals if count}),
    )


def transcribe(
    names: Sequence[str | BuiltIn],
    number: int,
    *,
    seed: int,
    players: int | None = None,
    rules: HouseRules = STANDARD_RULES,
) -> Game:
    """The game that `play_games` plays under this number, on the rules library."""
    states = new_states(2, players or len(names), len(names), rules)
    totals, log = _run(names, range(number, number + 1), seed, states, MOST_PLIES)
    return game_of(players or len(names), len(names), rules, states[1]["seed"], log[: totals["moves"].sum()])


def _run(
    names: Sequence[str | BuiltIn], games: range, seed: int, states: Array, logged: int
) -> tuple[Any, Array]:
    for name in names:
        if not is_built_in(str(name)):
            raise ValueError(f"the kernel plays {', '.join(LEVELS)}, not {quote(name)}")
    if games.step != 1 or not 0 <= games.start <= games.stop < 2**62:
        raise ValueError(f"games must be consecutive numbers from 0 up, not {games}")
    parsed = [BuiltIn.parse(name) if isinstance(name, str) else name for name in names]
    bots, networks = compile_bots(parsed, states[0]["players"], len(names))
    totals, log = np.zeros(1, _TOTALS), np.zeros(logged, np.int64)
    seeds = seed_word(seed, "deals"), seed_word(seed, "bots")
    _play_range(states, bots, games.start, games.stop, seeds, networks, new_scratch(), totals, log)
    return totals[0], log


@entry
def _play_range(
    states: Rows[State],
    bots: Rows[CompiledBot],
    start: int,
    stop: int,
    seeds: Any,
    networks: Rows[Network] | None,
    scratches: Rows[Scratch],
    out: Rows[_Totals],
    log: Array,
) -> None:
    game, other, scratch, totals, sides = states[0], states[1], scratches[0], out[0], len(bots)
    by_twos = bots[0].level == bots[1].level == bots[-1].level == RANDOM and not len(log)
    number = start
    while number < stop:
        deal(game, stream(seeds[0], number // sides))
        copy_record(other, game)
        lot = stream(seeds[1], number)
        if by_twos and number + 1 < stop:
            if (number + 1) % sides == 0:
                deal(other, stream(seeds[0], (number + 1) // sides))
            moves, others_moves = play_two_at_random(game, lot, other, stream(seeds[1], number + 1))
            _count(game, moves, number, start, totals)
            _count(other, others_moves, number + 1, start, totals)
            number += 2
        else:
            moves = _play_one(game, bots, number % sides, lot, networks, scratch, log)
            _count(game, moves, number, start, totals)
            number += 1


@inner
def _count(game: State, moves: int, number: int, start: int, totals: _Totals) -> None:
    sides = game.sides
    rotation = number % sides
    for bot in range(sides):
        side = bot + rotation - sides * (bot + rotation >= sides)
        totals.moves[bot] += moves >> 16 * side & 0xFFFF
    totals.turns += game.turns
    totals.stopped += not game.is_over
    if game.winner != NOBODY:
        bot = (game.winner - rotation) % sides
        totals.wins[bot] += 1
        totals.deal_wins += 1 << 2 * bot
    if rotation == sides - 1:
        totals.deals[totals.deal_wins] += number - rotation >= start
        totals.deal_wins = 0


@inner
def _play_one(
    game: State,
    bots: Rows[CompiledBot],
    rotation: int,
    lot: Any,
    networks: Rows[Network] | None,
    scratch: Scratch,
    log: Array,
) -> int:
    """Plays a game to its end. Returns how many moves each side made, in 16 bits each."""
    moves = 0
    for ply in range(MOST_PLIES):
        lot = next_word(lot)
        move = move_by(bots[as_int(game.side) - rotation], game, lot, networks, scratch)
        moves += 1 << 16 * as_int(game.side)
        play(game, move)
        if len(log):
            log[ply] = move
        if game.is_over:
            break
    return moves
