"""Laying a view's chips in a kernel game, and dealing the cards that it has not seen."""

from jackrow.sim.arguments import MASK_BYTES
from jackrow.sim.bits import lowest_bit
from jackrow.sim.game import clear_board, draw, lay_chip
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows
from jackrow.sim.sequences import lock_sequences
from jackrow.sim.state import JACKS, NOBODY, PLAIN_CARDS, State


@entry
def lay_chips(games: Rows[State], masks: Array) -> None:
    game = games[0]
    clear_board(game)
    for side in range(game.sides):
        for space in range(100):
            if masks[MASK_BYTES * side + space // 8] >> space % 8 & 1:
                lay_chip(game, side, space)
    lock_sequences(game)


@inlined
def unseen_by(game: State, seat: int) -> tuple[int, int]:
    """The cards of which the seat has not seen at least one copy, and those of which it has seen neither."""
    held, discards, cards = game.hands[seat], game.discards, PLAIN_CARDS | JACKS
    return cards & ~(held[1] | discards[1] | held[0] & discards[0]), cards & ~(held[0] | discards[0])


@inner
def take_back_unseen(game: State, viewer: int) -> None:
    """Empty the other hands, unless the viewer is `NOBODY`, and make the pile of all cards that are left."""
    (once, twice), size = (game.discards[0], game.discards[1]), 0
    for seat in range(game.players):
        for copy in range(2):
            game.hands[seat, copy] *= (viewer == seat) | (viewer == NOBODY)
            once, twice = once | game.hands[seat, copy], twice | once & game.hands[seat, copy]
    for placed in (twice, once):
        cards = (PLAIN_CARDS | JACKS) & ~placed
        while cards:
            game.pile[size] = lowest_bit(cards)
            cards &= cards - 1
            size += 1
    game.pile_size = size


@inlined
def deal_unseen(game: State, viewer: int) -> None:
    """After `take_back_unseen`: deal the other hands evenly, by the game's seed."""
    for seat in range(game.players):
        for _ in range(0 if seat == viewer else min(game.hand_sizes[seat], game.pile_size)):
            draw(game, seat)
