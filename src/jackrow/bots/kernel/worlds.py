"""Guesses at the hidden cards, from what the seat to move can see.

A hand is no random sample: its owner has played the good cards and kept the jacks. So each unseen card
gets odds of being held, by how its best move compares with the one that the owner last made.
"""

from typing import Any

import numpy as np

from jackrow.bots.kernel.bits import below, lowest_bit, stream, whole
from jackrow.bots.kernel.counter import score
from jackrow.bots.kernel.engine import draw, give, remove_chip
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind
from jackrow.bots.kernel.state import NOBODY, REMOVERS, WILDS, State

_RATIOS = (0.3, 0.5, 0.75, 1.0, 1.5, 2.5, 100.0)
"""Steps in a card's line count, as a multiple of the last move's. Past them all, it would have won."""
DEAD, WILD, REMOVER, UNREAD = range(len(_RATIOS) + 1, len(_RATIOS) + 5)
_ODDS = np.array([135, 128, 115, 78, 52, 38, 22, 2, 12, 160, 112, 100])
"""Against 100 for a card of which nothing is known. Counted in games of hard and of medium, and blended."""
_BEST_ODDS = int(_ODDS.max())


@inner
def read_hands(game: State, mind: Mind) -> None:
    """Fill `mind.readings`: for each other seat and each card, its place in `_ODDS`."""
    before = mind.world
    for seat in range(game.players):
        copy_record(before, game)
        space, before.side = whole(game.last_space[seat]), seat % game.sides
        is_readable = space != NOBODY and game.owner[space] == before.side
        played = 0
        if is_readable:
            remove_chip(before, space)
            played = score(before, whole(game.card_at[space]) << 8 | space, True)
        for card in range(52):
            reading = WILD if WILDS >> card & 1 else REMOVER if REMOVERS >> card & 1 else UNREAD
            if reading == UNREAD and is_readable:
                reading = _compare(before, card, played)
            mind.readings[seat, card] = reading


@inlined
def _compare(before: State, card: int, played: int) -> int:
    best = -1
    for copy in range(2):
        if before.free[copy] >> card & 1:
            best = max(best, score(before, card << 8 | whole(before.spaces_of[card, copy]), True))
    steps = 0
    for ratio in _RATIOS:
        steps += best > ratio * (played + 10)
    return DEAD if best < 0 else steps


@inner
def imagine(game: State, seed: Any, mind: Mind) -> None:
    """After `read_hands`: copy the game to `mind.world`, and deal anew all that the mover has not seen."""
    world = mind.world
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
            if below(stream(seed, world.draws), _BEST_ODDS) < _ODDS[mind.readings[seat, world.pile[place]]]:
                give(world, seat, place)
                break
