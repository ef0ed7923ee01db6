"""The built-in bots for compiled loops."""

from collections.abc import Sequence
from typing import Annotated, Any, Protocol

import numpy as np

from jackrow.bots.base import LEVELS
from jackrow.bots.built_in import BuiltIn
from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.search import think
from jackrow.evaluation.layout import MOVER, NETWORK, Network
from jackrow.evaluation.weights import networks_for
from jackrow.sim.bits import below
from jackrow.sim.game import random_move
from jackrow.sim.jit import inlined
from jackrow.sim.layout import Array, Rows, aligned, dtype_of
from jackrow.sim.state import NOBODY, State

RANDOM, EASY, MEDIUM, HARD, EXPERT = range(len(LEVELS))


class CompiledBot(Protocol):
    level: Annotated[int, "i8"]  # its place in `LEVELS`, or NOBODY where no bot sits
    effort: Annotated[int, "i8"]
    network: Annotated[int, "i8"]  # a row of the networks that come with it


_COMPILED_BOT = dtype_of(CompiledBot)


def compile_bots(bots: Sequence[BuiltIn | None], players: int, sides: int) -> tuple[Array, Array | None]:
    """Packs bots and their networks into arrays for the kernel.

    With no networks the second is None, for which Numba compiles a loop in a third of the time.
    """
    files = list(dict.fromkeys(bot.weights for bot in bots if bot and bot.weights))
    networks = aligned(len(files), NETWORK)
    for row, weights in enumerate(files):
        networks[row] = networks_for(players, sides, weights)[MOVER]
    rows = [
        (LEVELS.index(bot.level), bot.effort, files.index(bot.weights) if bot.weights else 0)
        if bot
        else (NOBODY, 0, 0)
        for bot in bots
    ]
    return np.array(rows, _COMPILED_BOT), networks if files else None


@inlined
def move_by(bot: CompiledBot, game: State, lot: Any, networks: Rows[Network] | None, scratch: Scratch) -> int:
    if bot.level == RANDOM:
        return random_move(game, lot)
    if networks is not None and bot.level >= HARD:
        return think(game, bot.effort, lot, networks[bot.network], scratch)
    move: int = scratch.moves[below(lot, shortlist(game, bot.level == MEDIUM, scratch.moves, scratch.scores))]
    return move
