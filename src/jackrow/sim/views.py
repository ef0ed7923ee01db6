"""From a view to a kernel game, and from there to a deal of the cards that it has not seen."""

from collections.abc import Iterable

import numpy as np

from jackrow.rules.cards import Card
from jackrow.rules.game import Game, View
from jackrow.sim.bits import lowest_bit
from jackrow.sim.game import clear_board, draw, lay_chip
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows
from jackrow.sim.moves import encode
from jackrow.sim.sequences import lock_sequences
from jackrow.sim.state import JACKS, NOBODY, PLAIN_CARDS, RECENT, State, new_states

_MASK_BYTES = 13


def state_of(view: View, whole: Game | None = None) -> Array:
    """One game that holds what the seat knows. The pile has only a size.

    The other hands are empty, unless the `whole` game behind the view is given.
    """
    games = new_states(1, view.players, view.sides, view.rules)
    game = games[0]
    game["turn"], game["side"], game["swapped"] = view.turn, view.turn % view.sides, view.swapped
    game["is_over"], game["winner"] = view.is_over, NOBODY if view.winner is None else view.winner
    game["passes"], game["pile_size"] = view.passes, view.pile_size
    game["discards"], hands = _card_sets(view.discards), game["hands"]
    for seat in range(view.players) if whole else (view.seat,):
        hands[seat] = _card_sets(whole.hand(seat) if whole else view.hand)
    game["hand_sizes"][: view.players] = view.hand_sizes
    turns = [move for _, move, _, _ in view.history if move.kind != "swap"]
    recent, newest = turns[-RECENT:], len(turns) % RECENT
    game["turns"] = len(turns)
    game["recent"][: len(recent)] = list(map(encode, recent[-newest:] + recent[:-newest]))
    for side, five in view.sequences:
        game["sequences"][side] += 1
        game["made"][side, five.line] |= 1 << five.start
    masks = b"".join([mask.to_bytes(_MASK_BYTES, "little") for mask in view.masks])
    lay_chips(games, np.frombuffer(masks, np.uint8))
    return games


def whole_state_of(game: Game) -> Array:
    """With every hand, and the pile in no order."""
    games = state_of(game.view(game.turn), game)
    pile = sorted([card.id for card in game.draw_pile])
    games[0]["pile"][: len(pile)] = pile
    return games


def _card_sets(cards: Iterable[Card]) -> tuple[int, int]:
    once = twice = 0
    for card in cards:
        bit = 1 << card.id
        if once & bit:
            twice |= bit
        else:
            once |= bit
    return once, twice


@entry
def lay_chips(games: Rows[State], masks: Array) -> None:
    game = games[0]
    clear_board(game)
    for side in range(game.sides):
        for space in range(100):
            if masks[_MASK_BYTES * side + space // 8] >> space % 8 & 1:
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
