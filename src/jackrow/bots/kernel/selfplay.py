"""Games of the network against itself, and what TD(λ) learns from them."""

import numpy as np

from jackrow.bots.kernel.bits import below, stream, whole
from jackrow.bots.kernel.engine import act, deal, draw, random_move
from jackrow.bots.kernel.features import forget
from jackrow.bots.kernel.gradient import add_slopes
from jackrow.bots.kernel.jit import entry, inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.policy import best_move, judge, outcome_for
from jackrow.bots.kernel.state import PASS, STATE, SWAP, Array, State
from jackrow.bots.kernel.tactics import drop_idle_jacks, sensible_moves
from jackrow.bots.network.layout import MOVER, OUTCOMES, WATCHER

LONGEST = 400
"""Plies. A longer game is cut short, and learns from the network's last word in place of a result."""
STEP = np.dtype(
    [("after", STATE), ("seat", "i8"), ("move", "i8"), ("explored", "?"), ("chances", "f8", OUTCOMES)],
    align=True,
)
"""A ply: the game after it but before the draw, and the mover's chances after its best move."""

_TRACE = 0.75
_EXPLORING = 200
"""One move in so many is random, so that the network knows what bad moves are worth."""
_WATCHING = 4
"""The watcher learns from one moment in so many."""


@entry
def learn(
    tables: Array,
    seeds: Array,
    networks: Array,
    slopes: Array,
    minds: Array,
    steps: Array,
    targets: Array,
) -> int:
    """Play a game at each table, add to the slopes of both networks, and count the plies."""
    plies = 0
    for number in range(len(tables)):
        game = tables[number]
        deal(game, seeds[number])
        length = _play(game, networks[MOVER], minds[0], steps)
        _look_back(game, length, networks, slopes, minds[0], steps, targets)
        plies += length
    return plies


@inlined
def _play(game: State, network: Network, mind: Mind, steps: Array) -> int:
    length, lots = 0, stream(game.seed, -1)
    while not game.is_over and length < LONGEST:
        step = steps[length]
        move = best_move(game, drop_idle_jacks(game, mind, sensible_moves(game, mind)), network, mind)
        step.explored = below(stream(lots, 2 * length), _EXPLORING) == 0 and move & 255 != SWAP
        if step.explored:
            move = random_move(game, stream(lots, 2 * length + 1))
        for outcome in range(OUTCOMES):
            step.chances[outcome] = mind.best_chances[outcome]
        step.seat, step.move = game.turn, move
        act(game, move)
        copy_record(step.after, game)
        if move != PASS:
            draw(game, step.seat)
        length += 1
    return length


@inlined
def _look_back(
    game: State,
    length: int,
    networks: Array,
    slopes: Array,
    mind: Mind,
    steps: Array,
    targets: Array,
) -> None:
    """Going backwards, `targets` holds each seat's λ-return. A seat learns only from its own later views."""
    known = (1 << game.players) - 1 if game.is_over else 0
    for seat in range(game.players):
        for outcome in range(OUTCOMES):
            targets[seat, outcome] = outcome == outcome_for(game, seat)
    lots = stream(game.seed, -2)
    for number in range(length - 1, -1, -1):
        step = steps[number]
        after, seat, is_swap = step.after, step.seat, step.move & 255 == SWAP
        if known >> seat & 1 and not after.is_over:
            role = WATCHER if is_swap else MOVER
            _fit(after, seat, targets[seat], networks[role], slopes[role], mind)
        watcher = below(stream(lots, number), _WATCHING * game.players)
        if watcher < game.players and known >> watcher & 1 and not after.is_over:
            if step.move != PASS:
                draw(after, seat)
            _fit(after, watcher, targets[watcher], networks[WATCHER], slopes[WATCHER], mind)
        if not is_swap:
            kept = _TRACE if known >> seat & 1 and not step.explored else 0.0
            for outcome in range(OUTCOMES):
                targets[seat, outcome] = kept * targets[seat, outcome] + (1 - kept) * step.chances[outcome]
            known |= 1 << seat


@inner
def _fit(game: State, seat: int, target: Array, network: Network, slopes: Network, mind: Mind) -> None:
    forget(mind)
    judge(game, seat, whole(-1), network, mind)
    add_slopes(network, mind, target, slopes)
