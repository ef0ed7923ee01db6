"""A game as one flat record.

A card is its `Card.id` and a space its `Space.id`. A set of cards has bit `card` set. Each card shows on two
spaces, so a set of spaces is a pair of card sets: one for the first space of each card, one for the second.
"""

from functools import lru_cache
from typing import Annotated, Any, Protocol

import numpy as np

from jackrow.rules.cards import CARDS
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.seating import HAND_SIZES, check_table
from jackrow.rules.spaces import LINES
from jackrow.sim.layout import Array, dtype_of

NOBODY = -1
MOST_MOVES = 256
"""The length of an array of moves. No position has as many legal ones."""
RECENT = 32

WILDS = sum(1 << card.id for card in CARDS if card.is_wild)
REMOVERS = sum(1 << card.id for card in CARDS if card.is_remover)
JACKS = WILDS | REMOVERS
PLAIN_CARDS = (1 << len(CARDS)) - 1 & ~JACKS

NO_LINE = len(LINES)
"""A spare line that takes the writes for diagonals too short to hold a five."""


class State(Protocol):
    # The table and its house rules, which `deal` leaves alone.
    players: Annotated[int, "i8"]
    sides: Annotated[int, "i8"]
    hand_size: Annotated[int, "i8"]
    hand_sizes: Annotated[Array, "u1", 12]  # by seat; a position may be set up with short hands
    needed: Annotated[int, "i8"]  # sequences to win
    nine_is_two: Annotated[bool, "?"]
    breakable: Annotated[bool, "?"]
    play_on: Annotated[bool, "?"]
    card_at: Annotated[Array, "u1", 100]  # 0 in the corners
    copy_at: Annotated[Array, "u1", 100]  # whether a space is its card's first (0) or second (1)
    spaces_of: Annotated[Array, "u1", (52, 2)]
    # What the whole table can see.
    turn: Annotated[int, "u1"]  # the seat to move
    side: Annotated[int, "u1"]  # its side
    swapped: Annotated[bool, "?"]
    is_over: Annotated[bool, "?"]
    winner: Annotated[int, "i8"]  # a side, or NOBODY
    passes: Annotated[int, "i8"]
    turns: Annotated[int, "i8"]  # moves so far, without the swaps
    pile_size: Annotated[int, "i8"]
    discards: Annotated[Array, "i8", 2]  # the cards discarded at least once, and those discarded twice
    free: Annotated[Array, "i8", 2]  # a set of spaces
    locked: Annotated[Array, "i8", 2]  # the chips that no jack may take
    chips: Annotated[Array, "i8", (3, 2)]  # by side
    sequences: Annotated[Array, "i8", 3]  # how many each side has
    lines: Annotated[
        Array, "u2", (3, 48)
    ]  # by side and line: its chips and the corners, a bit for each space
    made: Annotated[Array, "u1", (3, 48)]  # by side and line: a bit where each of its sequences starts
    chip_side: Annotated[Array, "i1", 100]  # a side, or NOBODY
    recent: Annotated[Array, "i2", RECENT]  # the latest moves but swaps, each at `turns % RECENT`
    # What is hidden.
    hands: Annotated[Array, "i8", (12, 2)]  # by seat: the cards held at least once, and those held twice
    pile: Annotated[Array, "u1", 104]  # in no order: a draw picks at random
    drawn: Annotated[int, "u1"]  # the latest card drawn
    seed: Annotated[Any, "u8"]
    draws: Annotated[int, "i8"]  # how many random numbers the draws have used


STATE = dtype_of(State)


def new_states(
    count: int, players: int = 2, sides: int | None = None, rules: HouseRules = STANDARD_RULES
) -> Array:
    """`count` games at this table, each waiting for `game.deal`."""
    blank = _blank(*check_table(players, sides), rules)
    return np.frombuffer(bytearray(blank * count), STATE)


@lru_cache(maxsize=64)
def _blank(players: int, sides: int, rules: HouseRules) -> bytes:
    game = np.zeros(1, STATE)[0]
    game["players"], game["sides"], game["hand_size"] = players, sides, HAND_SIZES[players]
    game["hand_sizes"][:players] = HAND_SIZES[players]
    game["needed"] = rules.needed(sides)
    for rule in ("nine_is_two", "breakable", "play_on"):
        game[rule] = getattr(rules, rule)
    for card in CARDS:
        for copy, space in enumerate(rules.board.spaces_of(card)):
            game["card_at"][space.id], game["copy_at"][space.id] = card.id, copy
            game["spaces_of"][card.id, copy] = space.id
    return bytes(game.tobytes())
