"""The built-in levels for compiled loops, which know a level by its place in `LEVELS`."""

from typing import Any

from jackrow.bots.base import LEVELS
from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.search import think
from jackrow.evaluation.layout import MOVER, Network
from jackrow.sim.bits import below
from jackrow.sim.game import random_move
from jackrow.sim.jit import inlined
from jackrow.sim.layout import Rows
from jackrow.sim.state import State

RANDOM, EASY, MEDIUM, HARD, EXPERT = range(len(LEVELS))


@inlined
def move_at_level(game: State, level: int, lot: Any, networks: Rows[Network] | None, scratch: Scratch) -> int:
    if level == RANDOM:
        return random_move(game, lot)
    if networks is not None and level >= HARD:
        return think(game, level == EXPERT, lot, networks[MOVER], scratch)
    move: int = scratch.moves[below(lot, shortlist(game, level == MEDIUM, scratch.moves, scratch.scores))]
    return move
