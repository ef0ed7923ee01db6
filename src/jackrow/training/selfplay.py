"""Games of the network against itself, and what TD(λ) learns from them."""

from typing import Annotated, Protocol

from jackrow.evaluation.compiled.features import invalidate
from jackrow.evaluation.compiled.policy import best_move, judge, outcome_for
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.tactics import drop_idle_jacks, sensible_moves
from jackrow.evaluation.layout import MOVER, ONLOOKER, OUTCOMES, Network
from jackrow.sim.bits import as_int, below, copy_record, stream
from jackrow.sim.game import act, deal, draw, random_move
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows, dtype_of
from jackrow.sim.moves import PASS, SWAP, target_of
from jackrow.sim.state import STATE, State
from jackrow.training.gradients import add_gradients

LONGEST = 400
"""Plies. A longer game is cut short, and learns from the network's last word in place of a result."""


class Step(Protocol):
    """A ply: the game after it but before the draw, and the mover's chances after its best move."""

    after: Annotated[State, STATE]
    seat: Annotated[int, "i8"]
    move: Annotated[int, "i8"]
    explored: Annotated[bool, "?"]
    chances: Annotated[Array, "f8", OUTCOMES]


STEP = dtype_of(Step)
_TRACE = 0.75
_EXPLORING = 200
"""One move in so many is random, so that the network knows what bad moves are worth."""
_ONLOOKING = 4
"""The onlooker learns from one moment in so many."""


@entry
def learn(
    tables: Rows[State],
    seeds: Array,
    networks: Rows[Network],
    gradients: Rows[Network],
    scratches: Rows[Scratch],
    steps: Rows[Step],
    targets: Array,
) -> int:
    """Play a game at each table, add to the gradients of both networks, and count the plies."""
    plies = 0
    for number in range(len(tables)):
        game = tables[number]
        deal(game, seeds[number])
        length = _play(game, networks[MOVER], scratches[0], steps)
        _look_back(game, length, networks, gradients, scratches[0], steps, targets)
        plies += length
    return plies


@inlined
def _play(game: State, network: Network, scratch: Scratch, steps: Rows[Step]) -> int:
    length, lots = 0, stream(game.seed, -1)
    while not game.is_over and length < LONGEST:
        step = steps[length]
        move = best_move(
            game, drop_idle_jacks(game, scratch, sensible_moves(game, scratch)), network, scratch
        )
        step.explored = below(stream(lots, 2 * length), _EXPLORING) == 0 and target_of(move) != SWAP
        if step.explored:
            move = random_move(game, stream(lots, 2 * length + 1))
        for outcome in range(OUTCOMES):
            step.chances[outcome] = scratch.best_chances[outcome]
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
    networks: Rows[Network],
    gradients: Rows[Network],
    scratch: Scratch,
    steps: Rows[Step],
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
        after, seat, is_swap = step.after, step.seat, target_of(step.move) == SWAP
        if known >> seat & 1 and not after.is_over:
            role = ONLOOKER if is_swap else MOVER
            _fit(after, seat, targets[seat], networks[role], gradients[role], scratch)
        onlooker = below(stream(lots, number), _ONLOOKING * game.players)
        if onlooker < game.players and known >> onlooker & 1 and not after.is_over:
            if step.move != PASS:
                draw(after, seat)
            _fit(after, onlooker, targets[onlooker], networks[ONLOOKER], gradients[ONLOOKER], scratch)
        if not is_swap:
            kept = _TRACE if known >> seat & 1 and not step.explored else 0.0
            for outcome in range(OUTCOMES):
                targets[seat, outcome] = kept * targets[seat, outcome] + (1 - kept) * step.chances[outcome]
            known |= 1 << seat


@inner
def _fit(
    game: State, seat: int, target: Array, network: Network, gradients: Network, scratch: Scratch
) -> None:
    invalidate(scratch)
    judge(game, seat, as_int(-1), network, scratch)
    add_gradients(network, scratch, target, gradients)
