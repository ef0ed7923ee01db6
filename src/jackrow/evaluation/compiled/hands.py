"""Guesses at the hidden cards, from what the seat to move can see.

A hand is no random sample: its owner has played the good cards and kept the rest. So the recent turns are
replayed, and a card loses odds each time that it would have given a better move than the one made.
"""

from typing import Any

import numpy as np

from jackrow.evaluation.compiled.lines import score
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.sim.bits import as_int, below, copy_record, lowest_bit, stream
from jackrow.sim.game import draw, give, jack_targets, put_chip, remove_chip
from jackrow.sim.jit import inlined, inner
from jackrow.sim.moves import PASS, card_of, pack, target_of
from jackrow.sim.sequences import break_sequences
from jackrow.sim.state import JACKS, RECENT, REMOVERS, State

_RATIOS = (0.3, 0.5, 0.75, 1.0, 1.5, 2.5, 100.0)
"""Steps in a card's line count, as a multiple of the move's. Past them all, it would have won."""
_PASSED_OVER = np.array([1, 0.97, 0.92, 0.8, 0.3, 0.15, 0.08, 0.01])
"""By step, the chance that a player with the card would still make the move. Nobody is taken for perfect."""
_DEAD_CARD_KEPT = 0.05
_SLACK = 10
"""Added to both line counts, so that the ratio of two small ones means little."""


@inner
def read_hands(game: State, scratch: Scratch) -> None:
    """Fill `scratch.odds`, for all but the latest card of each other seat."""
    kept, then = game.hand_size - 1, scratch.world
    for seat in range(game.players):
        for card in range(52):
            scratch.odds[seat, card] = kept
    for turns_back in range(min(game.turns, RECENT), 0, -1):
        copy_record(then, game)
        move = PASS
        for _ in range(turns_back):
            move = _unplay(then)
        if move == PASS or then.turn == game.turn:
            continue
        odds, played, total = scratch.odds[then.turn], score(then, move, True), 0.0
        for card in range(52):
            odds[card] = (odds[card] + 1) * _chance_passed_over(then, card, played)  # 1 for the card it drew.
            total += odds[card]
        _scale(odds, 52 * kept / total)
    for seat in range(game.players):
        best = 0.0
        for card in range(52):
            best = max(best, scratch.odds[seat, card])
        _scale(scratch.odds[seat], 1 / best)


@inlined
def _scale(odds: Any, factor: float) -> None:
    for card in range(52):
        odds[card] *= factor


@inlined
def _unplay(game: State) -> int:
    """Undo a turn on the board, well enough for the line counter, and return its move."""
    game.turns -= 1
    game.turn = (game.turn + game.players - 1) % game.players
    game.side = game.turn % game.sides
    move: int = as_int(game.recent[game.turns % RECENT])
    if REMOVERS >> card_of(move) & 1:
        put_chip(
            game, (game.side + 1) % game.sides, target_of(move)
        )  # With three sides, its owner is a guess.
    elif move != PASS:
        break_sequences(game, as_int(game.owner[target_of(move)]), target_of(move))
        remove_chip(game, target_of(move))
    return move


@inlined
def _chance_passed_over(game: State, card: int, played: int) -> float:
    is_jack = JACKS >> card & 1
    spaces = jack_targets(game, card) if is_jack else (game.free[0] & 1 << card, game.free[1] & 1 << card)
    if not is_jack and not spaces[0] | spaces[1]:
        return _DEAD_CARD_KEPT
    best = -_SLACK
    for copy in range(2):
        left = spaces[copy]
        while left:
            best = max(best, score(game, pack(card, as_int(game.spaces_of[lowest_bit(left), copy])), True))
            left &= left - 1
    steps = 0
    for ratio in _RATIOS:
        steps += best + _SLACK > ratio * (max(played, 0) + _SLACK)
    chance: float = _PASSED_OVER[steps]
    return chance


@inner
def determinize(game: State, seed: Any, scratch: Scratch) -> None:
    """After `read_hands`: copy the game to `scratch.world`, and deal anew all that the mover has not seen."""
    world = scratch.world
    copy_record(world, game)
    held, discards, size = game.hands[game.turn], game.discards, 0
    for cards in (~(held[1] | discards[1] | held[0] & discards[0]), ~(held[0] | discards[0])):
        cards &= (1 << 52) - 1
        while cards:
            world.pile[size] = lowest_bit(cards)
            cards &= cards - 1
            size += 1
    world.pile_size, world.seed, world.draws = size, seed, 0
    others = game.players - 1
    for number in range(max(size - game.pile_size, others)):
        seat = (game.turn + 1 + number % others) % game.players
        if number < others:
            world.hands[seat, 0] = world.hands[seat, 1] = 0
        if world.pile_size <= game.pile_size:
            continue
        if number < others:
            draw(world, seat)  # Its latest card, of which nothing is known.
            continue
        while True:
            world.draws += 2
            place = below(stream(seed, world.draws - 1), world.pile_size)
            if below(stream(seed, world.draws), 1000) <= 1000 * scratch.odds[seat, world.pile[place]]:
                give(world, seat, place)
                break
