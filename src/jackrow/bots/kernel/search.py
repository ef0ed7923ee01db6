"""The expert player: it tries the network's best few moves for some turns, in many guessed worlds.

All candidates meet the same hands and the same draws, so most of the luck cancels between them.
A candidate drops out once it is too far behind to catch up.
"""

import math
from typing import Any

from jackrow.bots.kernel.bits import below, next_word, stream, whole
from jackrow.bots.kernel.counter import shortlist
from jackrow.bots.kernel.engine import play, swappable
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.policy import best_move, hard_move, leaned, move_worth
from jackrow.bots.kernel.state import SWAP, State
from jackrow.bots.kernel.tactics import drop_idle_jacks, sensible_moves
from jackrow.bots.kernel.worlds import imagine, read_hands

BUDGET = 2700
"""How often one search may ask the network for a move, in all its worlds together."""
_TURNS = 6
"""How far to look: as many whole rounds as fit in these, and at least one."""
_CANDIDATES = 8
_MARGIN = 0.05
"""A move that the network puts further than this behind its best is not tried."""
_PRIOR_WORLDS = 4
"""For each turn looked ahead, the network's own opinion weighs as much as this many worlds."""
_NOISE = 0.029
"""How much the gap between two moves varies from world to world, over the root of the turns."""


@inner
def search(game: State, count: int, seed: Any, network: Network, mind: Mind) -> int:
    """The best of the first `count` of `mind.moves`."""
    move = hard_move(game, count, network, mind)
    if swappable(game):  # Then the moves are all swaps, or all wins.
        return move
    rounds = max(1, _TURNS // game.players)
    turns = rounds * game.players
    worlds = _PRIOR_WORLDS * turns
    count = _pick_candidates(mind, count, worlds)
    read_hands(game, mind)
    mind.work = 0
    while count > 1 and mind.work < BUDGET:
        imagine(game, stream(seed, worlds), mind)
        for number in range(count):
            candidate = mind.candidates[number]
            worth = move_worth(_chance_later(candidate, rounds, network, mind), candidate)
            mind.sums[number] += leaned(game, candidate, worth)
        worlds += 1
        count = _keep_within(mind, count, 1.5 * _NOISE * math.sqrt(worlds * turns))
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
def _chance_later(move: int, rounds: int, network: Network, mind: Mind) -> float:
    """After this move in `mind.world`, the mover's side plays by the network, and the others as medium.

    The line counter is ten times as quick, and does not share the network's blind spots.
    """
    game = mind.line
    copy_record(game, mind.world)
    seat, side, lot = whole(game.turn), whole(game.side), next_word(game.seed)
    mind.work += 1
    while True:
        play(game, move)
        if game.is_over:
            return 1.0 if game.winner == side else 0.0
        if game.side != side:
            move = mind.moves[below(lot, shortlist(game, True, mind.moves, mind.scores))]
            continue
        move = best_move(game, drop_idle_jacks(game, mind, sensible_moves(game, mind)), network, mind)
        mind.work += 1
        rounds -= game.turn == seat and move & 255 != SWAP
        if not rounds:
            chance: float = mind.best_chances[0]
            return chance
