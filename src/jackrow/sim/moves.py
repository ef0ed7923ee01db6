"""A move as one integer: its card, and its target, which is a space or else `SWAP`; or it is `PASS`."""

from functools import cache

from jackrow.rules import moves
from jackrow.rules.cards import CARDS
from jackrow.rules.moves import Move
from jackrow.rules.spaces import SPACES
from jackrow.sim.jit import inlined

SWAP = 100
PASS = 101
_TARGET_BITS = 8


@inlined
def pack(card: int, target: int) -> int:
    return card << _TARGET_BITS | target


@inlined
def card_of(move: int) -> int:
    return move >> _TARGET_BITS


@inlined
def target_of(move: int) -> int:
    return move & (1 << _TARGET_BITS) - 1


@cache
def encode(move: Move) -> int:
    """Any named fives are dropped: the kernel always takes the default ones."""
    if move.card is None:
        return PASS
    return move.card.id << _TARGET_BITS | (move.space.id if move.space else SWAP)


@cache
def decode(move: int) -> Move:
    number, target = divmod(move, 1 << _TARGET_BITS)
    card = CARDS[number]
    if target >= SWAP:
        return moves.swap(card) if target == SWAP else moves.PASS
    return (moves.remove if card.is_remover else moves.place)(card, SPACES[target])
