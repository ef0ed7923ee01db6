"""One seat's views on their way to a bot's process, each as its difference from the one before.

Pickling a whole view takes longer than a quick bot's move, and this takes a fraction of one.
"""

from functools import lru_cache
from typing import Any

from jackrow.rules.cards import CARDS
from jackrow.rules.game import Ply, View
from jackrow.rules.moves import Move
from jackrow.rules.position import Position

Change = tuple[Any, ...]

LOAD_KERNEL = "kernel"
"""The request to load the compiled kernel, which is not on the bot's clock."""

read_move = lru_cache(maxsize=2048)(Move)


def change(before: View, view: View, is_new_game: bool) -> Change:
    """Encodes a view as its difference from `before`, the latest view that was sent."""
    masks, covered, sequences = view._position
    kept = 0 if is_new_game else len(before.history)
    return (
        (view.hand_sizes, view.pile_size, view.swapped, view.passes, masks, covered, kept),
        bytes([card.id for card in view.hand]),
        bytes([card.id for card in view.discards]),
        [(seat, str(move), made, reshuffled) for seat, move, made, reshuffled in view.history[kept:]],
        None if before.sequences is sequences else sequences,
    )


def changed(before: View, difference: Change) -> View:
    """Applies a difference, giving the same seat's view at its next turn at the same table."""
    numbers, hand, discards, plies, sequences = difference
    hand_sizes, pile_size, swapped, passes, masks, covered, kept = numbers
    new = tuple.__new__  # Twice as fast as calling a named tuple's class, as the copy below is for a view's.
    latest = [new(Ply, (seat, read_move(move), made, reshuffled)) for seat, move, made, reshuffled in plies]
    view = object.__new__(View)
    vars(view).update(
        vars(before),
        hand=tuple([CARDS[card] for card in hand]),
        hand_sizes=hand_sizes,
        discards=tuple([CARDS[card] for card in discards]),
        pile_size=pile_size,
        swapped=swapped,
        passes=passes,
        history=before.history[:kept] + tuple(latest),
        _position=new(Position, (masks, covered, before.sequences if sequences is None else sequences)),
    )
    return view
