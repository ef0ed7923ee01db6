"""Teaches the network to read a hand, from games between players who each have a style of their own.

Hard itself would be a poor teacher. Its every whim gives its cards away, and a reader that has learned to
trust those misreads anybody else.
"""

import math
from typing import Any

from jackrow.evaluation.compiled.candidates import promising_moves
from jackrow.evaluation.compiled.cues import log_odds
from jackrow.evaluation.compiled.hands import PATIENT, forget_hands, read_turn
from jackrow.evaluation.compiled.lines import score, shortlist
from jackrow.evaluation.compiled.policy import weigh
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import add_to, broadcast, load, where_positive
from jackrow.evaluation.layout import LANES, SIGNS, Network
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, below, copy_record, stream
from jackrow.sim.game import act, draw
from jackrow.sim.jit import inlined, inner
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import JACKS, State
from jackrow.sim.views import unseen_by
from jackrow.training.ordering import through_layer

_LONGEST = 100
# How far a style strays from the network, in log-odds of winning.
_LEAST_WHIM, _WHIM_DOUBLINGS = 0.01, 5
_MOST_TASTE_FOR_LINES = 0.12
_MOST_TASTE_FOR_JACKS = 0.1
_CARELESS = 0.15
"""The share of styles that make some or all of their moves as easy does."""


@inner
def learn_to_read(game: State, seed: Any, network: Network, scratch: Scratch, gradients: Network) -> None:
    """Play a game that has been dealt, and add the gradients of reading each turn."""
    before = scratch.world
    forget_hands(game, scratch)
    for ply in range(_LONGEST):
        if game.is_over:
            break
        seat = as_int(game.turn)
        move = _move_in_style(game, stream(seed, -1 - seat), stream(seed, ply), network, scratch)
        copy_record(before, game)
        act(game, move)
        if target_of(move) < SWAP:
            read_turn(before, move, game, network, scratch)
            _add_gradients(game, seat, network, scratch, gradients)
        if move != PASS:
            draw(game, seat)


@inlined
def _move_in_style(game: State, style: Any, lot: Any, network: Network, scratch: Scratch) -> int:
    """The network's move, but for whims, and for a taste for long lines and for or against spending jacks."""
    if _fraction(style, 3) < _CARELESS and _fraction(lot, as_int(-1)) < 2 * _fraction(style, 4):
        count = shortlist(game, False, scratch.moves, scratch.scores)
        careless: int = scratch.moves[below(lot, count)]
        return careless
    whim = _LEAST_WHIM * math.exp(math.log(2) * _WHIM_DOUBLINGS * _fraction(style, 0) ** 2)
    for_lines = _MOST_TASTE_FOR_LINES * max(0.0, 2 * _fraction(style, 1) - 1)
    for_jacks = _MOST_TASTE_FOR_JACKS * (2 * _fraction(style, 2) - 1)
    count = promising_moves(game, network, scratch)
    chosen, most = weigh(game, count, network, scratch), -math.inf
    for number in range(count if count > 1 else 0):
        move = scratch.moves[number]
        liking = log_odds(scratch.worths[number]) + for_jacks * (JACKS >> card_of(move) & 1)
        liking += for_lines * math.log(10 + max(0, score(game, move, True)))
        liking += whim * math.sqrt(6) * (_fraction(lot, 2 * number) - _fraction(lot, 2 * number + 1))
        if liking > most:
            chosen, most = move, liking
    return chosen


@inlined
def _fraction(seed: Any, number: int) -> float:
    fraction: float = below(stream(seed, number), 1000) / 1000
    return fraction


@inlined
def _add_gradients(game: State, seat: int, network: Network, scratch: Scratch, gradients: Network) -> None:
    """Adds the gradients for the mover's hand, before it draws, as the next seat would guess it.

    A card's error is the copies expected less those held.
    """
    (once, twice), odds, total = unseen_by(game, as_int(game.turn)), scratch.odds[PATIENT, seat], 0.0
    for card in range(52):
        total += odds[card] * ((once >> card & 1) + (twice >> card & 1))
    for card in range(52):
        held = (game.hands[seat, 0] >> card & 1) + (game.hands[seat, 1] >> card & 1)
        share = odds[card] * ((once >> card & 1) + (twice >> card & 1)) / total
        error = (game.hand_size - 1) * share - held
        for cue in scratch.cues[card]:
            gradients.reading[cue // LANES, cue % LANES] += error
        low, high = load(scratch.read_hidden, 2 * card), load(scratch.read_hidden, 2 * card + 1)
        add_to(gradients.read_last, 0, broadcast(error) * low)
        add_to(gradients.read_last, 1, broadcast(error) * high)
        back = (
            where_positive(low, broadcast(error) * load(network.read_last, 0)),
            where_positive(high, broadcast(error) * load(network.read_last, 1)),
        )
        through_layer(scratch.signs[card], SIGNS, network.read_first, 0, back, gradients.read_first, scratch)
