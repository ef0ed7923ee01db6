"""The expert player: it tries the network's best few moves for one round, in many guessed worlds.

All candidates meet the same hands and the same draws, so most of the luck cancels between them.
A candidate drops out once it is too far behind to catch up.
"""

import math
from typing import Any

from jackrow.bots.kernel.bits import stream, whole
from jackrow.bots.kernel.engine import play, swappable
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.policy import best_move, hard_move, leaned, move_worth
from jackrow.bots.kernel.state import SWAP, State
from jackrow.bots.kernel.tactics import drop_idle_jacks, sensible_moves
from jackrow.bots.kernel.worlds import imagine, read_hands

BUDGET = 1800
"""The moves that one search may make, in all its worlds together."""
_CANDIDATES = 6
_MARGIN = 0.035
"""A move that the network puts further than this behind its best is not tried."""
_PRIOR_WORLDS = 4
"""For each seat at the table, the network's own opinion weighs as much as this many worlds."""
_NOISE = 0.026
"""How much the gap between two moves varies from world to world, over the root of the number of seats."""


@inner
def search(game: State, count: int, seed: Any, network: Network, mind: Mind) -> int:
    """The best of the first `count` of `mind.moves`."""
    move = hard_move(game, count, network, mind)
    if swappable(game):  # Then the moves are all swaps, or all wins.
        return move
    worlds = _PRIOR_WORLDS * game.players
    count = _pick_candidates(mind, count, worlds)
    read_hands(game, mind)
    mind.work = 0
    while count > 1 and mind.work < BUDGET:
        imagine(game, stream(seed, worlds), mind)
        for number in range(count):
            candidate = mind.candidates[number]
            worth = move_worth(_chance_a_round_later(candidate, network, mind), candidate)
            mind.sums[number] += leaned(game, candidate, worth)
        worlds += 1
        count = _keep_within(mind, count, 1.5 * _NOISE * math.sqrt(worlds * game.players))
    _keep_within(mind, count, 0.0)
    best: int = mind.candidates[0]
    return best


@inlined
def _pick_candidates(mind: Mind, count: int, weight: int) -> int:
    picks = min(count, _CANDIDATES)
    for place in range(picks):
        best = 0
        for number in range(count):
            if mind.worths[number] > mind.worths[best]:
                best = number
        mind.candidates[place], mind.sums[place] = mind.moves[best], weight * mind.worths[best]
        mind.worths[best] = -1
    return _keep_within(mind, picks, weight * _MARGIN)


@inner
def _keep_within(mind: Mind, count: int, margin: float) -> int:
    best, kept = mind.sums[0], 0
    for number in range(count):
        best = max(best, mind.sums[number])
    for number in range(count):
        if mind.sums[number] >= best - margin:
            mind.candidates[kept], mind.sums[kept] = mind.candidates[number], mind.sums[number]
            kept += 1
    return kept


@inlined
def _chance_a_round_later(move: int, network: Network, mind: Mind) -> float:
    """After this move in `mind.world`, each seat plays as hard would, up to the mover's next move."""
    game = mind.line
    copy_record(game, mind.world)
    seat, side = whole(game.turn), whole(game.side)
    mind.work += 1
    while True:
        play(game, move)
        if game.is_over:
            return 1.0 if game.winner == side else 0.0
        move = best_move(game, drop_idle_jacks(game, mind, sensible_moves(game, mind)), network, mind)
        mind.work += 1
        if game.turn == seat and move & 255 != SWAP:
            chance: float = mind.best_chances[0]
            return chance
