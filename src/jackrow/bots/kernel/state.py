"""A game as one flat record, and moves as integers. This module needs NumPy but not Numba.

A card is its `Card.id` and a space its `Space.id`. A set of cards has bit `card` set. Each card shows on two
spaces, so a set of spaces is a pair of card sets: one for the first space of each card, one for the second.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackrow.rules import moves
from jackrow.rules.cards import CARDS
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.moves import Move
from jackrow.rules.seating import HAND_SIZES, check_table
from jackrow.rules.spaces import LINES, SPACES

Array: TypeAlias = NDArray[Any]
State: TypeAlias = Any
"""One element of an array of `STATE`. Compiled code reads its fields as attributes: `game.turn`."""

NOBODY = -1
SWAP = 100
"""A move is `card << 8 | space`, with `SWAP` in place of the space for a swap; or it is `PASS`."""
PASS = 101
MOST_MOVES = 256
"""No position has as many legal moves."""
RECENT = 16

WILDS = sum(1 << card.id for card in CARDS if card.is_wild)
REMOVERS = sum(1 << card.id for card in CARDS if card.is_remover)
JACKS = WILDS | REMOVERS
PLAIN_CARDS = (1 << len(CARDS)) - 1 & ~JACKS

NO_LINE = len(LINES)
"""A spare line that takes the writes for diagonals too short to hold a five."""

STATE = np.dtype(
    [
        # The table and its house rules, which `deal` leaves alone.
        ("players", "i8"),
        ("sides", "i8"),
        ("hand_size", "i8"),
        ("needed", "i8"),  # sequences to win
        ("nine_is_two", "?"),
        ("breakable", "?"),
        ("play_on", "?"),
        ("card_at", "u1", 100),  # 0 in the corners
        ("copy_at", "u1", 100),  # whether a space is its card's first (0) or second (1)
        ("spaces_of", "u1", (52, 2)),
        # What the whole table can see.
        ("turn", "u1"),  # the seat to move
        ("side", "u1"),  # its side
        ("swapped", "?"),
        ("is_over", "?"),
        ("winner", "i8"),  # a side, or NOBODY
        ("passes", "i8"),
        ("turns", "i8"),  # moves so far, without the swaps
        ("pile_size", "i8"),
        ("discards", "i8", 2),  # the cards discarded at least once, and those discarded twice
        ("free", "i8", 2),  # a set of spaces
        ("locked", "i8", 2),  # the chips that no jack may take
        ("chips", "i8", (3, 2)),  # by side
        ("sequences", "i8", 3),  # how many each side has
        ("lines", "u2", (3, 48)),  # by side and line: its chips and the corners, a bit for each space
        ("made", "u1", (3, 48)),  # by side and line: a bit where each of its sequences starts
        ("owner", "i1", 100),  # a side, or NOBODY
        ("recent", "i2", RECENT),  # the latest moves but swaps, each at `turns % RECENT`
        # What is hidden.
        ("hands", "i8", (12, 2)),  # by seat: the cards held at least once, and those held twice
        ("pile", "u1", 104),  # in no order: a draw picks at random
        ("drawn", "u1"),  # the latest card drawn
        ("seed", "u8"),
        ("draws", "i8"),  # how many random numbers the draws have used
    ],
    align=True,
)


def new_states(
    count: int, players: int = 2, sides: int | None = None, rules: HouseRules = STANDARD_RULES
) -> Array:
    """`count` games at this table, each waiting for `engine.deal`."""
    blank = _blank(*check_table(players, sides), rules)
    return np.frombuffer(bytearray(blank * count), STATE)


@lru_cache(maxsize=64)
def _blank(players: int, sides: int, rules: HouseRules) -> bytes:
    game = np.zeros(1, STATE)[0]
    game["players"], game["sides"], game["hand_size"] = players, sides, HAND_SIZES[players]
    game["needed"] = rules.needed(sides)
    for rule in ("nine_is_two", "breakable", "play_on"):
        game[rule] = getattr(rules, rule)
    for card in CARDS:
        for copy, space in enumerate(rules.board.spaces_of(card)):
            game["card_at"][space.id], game["copy_at"][space.id] = card.id, copy
            game["spaces_of"][card.id, copy] = space.id
    return bytes(game.tobytes())


def encode(move: Move) -> int:
    """Any named fives are dropped: the kernel always takes the default ones."""
    if move.card is None:
        return PASS
    return move.card.id << 8 | (move.space.id if move.space else SWAP)


def decode(move: int) -> Move:
    card, target = CARDS[move >> 8], move & 255
    if target >= SWAP:
        return moves.swap(card) if target == SWAP else moves.PASS
    return (moves.remove if card.is_remover else moves.place)(card, SPACES[target])
