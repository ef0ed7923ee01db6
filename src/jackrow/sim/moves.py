"""The parts of a move, which `arguments` makes one integer of."""

from jackrow.sim.arguments import TARGET_BITS
from jackrow.sim.jit import inlined


@inlined
def pack(card: int, target: int) -> int:
    return card << TARGET_BITS | target


@inlined
def card_of(move: int) -> int:
    return move >> TARGET_BITS


@inlined
def target_of(move: int) -> int:
    return move & (1 << TARGET_BITS) - 1
