"""The expert player: it tries the network's best few moves for some turns, in many guessed worlds.

All candidates meet the same hands and the same draws, so most of the luck cancels between them.
A candidate drops out once it is too far behind to catch up.
"""

import math
from typing import Any

from jackrow.evaluation.compiled.hands import determinize, read_hands
from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.policy import best_move, corrected, hard_move, move_worth
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.tactics import drop_idle_jacks, sensible_moves
from jackrow.evaluation.layout import Network
from jackrow.sim.bits import as_int, below, copy_record, next_word, stream
from jackrow.sim.game import play, swappable
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Rows
from jackrow.sim.moves import SWAP, target_of
from jackrow.sim.state import State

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
def search(game: State, count: int, seed: Any, network: Network, scratch: Scratch) -> int:
    """The best of the first `count` of `scratch.moves`."""
    move = hard_move(game, count, network, scratch)
    if swappable(game):  # Then the moves are all swaps, or all wins.
        return move
    rounds = max(1, _TURNS // game.players)
    turns = rounds * game.players
    worlds = _PRIOR_WORLDS * turns
    count = _pick_candidates(scratch, count, worlds)
    read_hands(game, scratch)
    scratch.work = 0
    while count > 1 and scratch.work < BUDGET:
        determinize(game, stream(seed, worlds), scratch)
        for number in range(count):
            candidate = scratch.candidates[number]
            worth = move_worth(_chance_later(candidate, rounds, network, scratch), candidate)
            scratch.sums[number] += corrected(game, candidate, worth)
        worlds += 1
        count = _keep_within(scratch, count, 1.5 * _NOISE * math.sqrt(worlds * turns))
    _keep_within(scratch, count, 0.0)
    best: int = scratch.candidates[0]
    return best


@inlined
def _pick_candidates(scratch: Scratch, count: int, weight: int) -> int:
    picks = min(count, _CANDIDATES)
    for place in range(picks):
        best = 0
        for number in range(count):
            if scratch.worths[number] > scratch.worths[best]:
                best = number
        scratch.candidates[place], scratch.sums[place] = scratch.moves[best], weight * scratch.worths[best]
        scratch.worths[best] = -1
    return _keep_within(scratch, picks, weight * _MARGIN)


@inner
def _keep_within(scratch: Scratch, count: int, margin: float) -> int:
    best, kept = scratch.sums[0], 0
    for number in range(count):
        best = max(best, scratch.sums[number])
    for number in range(count):
        if scratch.sums[number] >= best - margin:
            scratch.candidates[kept], scratch.sums[kept] = scratch.candidates[number], scratch.sums[number]
            kept += 1
    return kept


@inlined
def _chance_later(move: int, rounds: int, network: Network, scratch: Scratch) -> float:
    """After this move in `scratch.world`, the mover's side plays by the network, and the others as medium.

    The line counter is ten times as quick, and does not share the network's blind spots.
    """
    game = scratch.line
    copy_record(game, scratch.world)
    seat, side, lot = as_int(game.turn), as_int(game.side), next_word(game.seed)
    scratch.work += 1
    while True:
        play(game, move)
        if game.is_over:
            return 1.0 if game.winner == side else 0.0
        if game.side != side:
            move = scratch.moves[below(lot, shortlist(game, True, scratch.moves, scratch.scores))]
            continue
        move = best_move(
            game, drop_idle_jacks(game, scratch, sensible_moves(game, scratch)), network, scratch
        )
        scratch.work += 1
        rounds -= game.turn == seat and target_of(move) != SWAP
        if not rounds:
            chance: float = scratch.best_chances[0]
            return chance


@inner
def think(game: State, is_expert: bool, seed: Any, network: Network, scratch: Scratch) -> int:
    count = sensible_moves(game, scratch)
    if count == 1:
        only: int = scratch.moves[0]
        return only
    return (
        search(game, count, seed, network, scratch) if is_expert else hard_move(game, count, network, scratch)
    )


@entry
def think_once(
    games: Rows[State], is_expert: bool, seed: Any, networks: Rows[Network], scratches: Rows[Scratch]
) -> int:
    return think(games[0], is_expert, seed, networks[0], scratches[0])
