"""The moves that hard and expert will consider. The network judges only among these."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jackrow.evaluation import lines
from jackrow.rules.moves import Move
from jackrow.rules.sequences import choose
from jackrow.rules.spaces import CORNERS, FIVES, SPACES, Space
from jackrow.rules.view import View


def legal_moves(view: View) -> list[Move]:
    """The view's moves, or a ValueError that says why it has none."""
    if not isinstance(view, View):
        raise ValueError(f"a bot takes game.view(seat), not {type(view).__name__}")
    if view.is_over:
        raise ValueError("the game is over, so there is no move to choose")
    if view.turn != view.seat:
        raise ValueError(f"this is seat {view.seat}'s view, but seat {view.turn} is to move")
    return view.legal_moves()


def sensible_moves(view: View) -> list[Move]:
    """A win, by a plain card if one will do; or else a swap; or else what stops every open threat."""
    moves = [move for move in legal_moves(view) if not _is_needless(view, move)]
    winning = set(winning_spaces(view, view.side))
    if wins := [move for move in moves if move.kind == "place" and move.space in winning]:
        return [move for move in wins if move.card and not move.card.is_wild] or wins
    if swaps := [move for move in moves if move.kind == "swap"]:
        return swaps
    if not is_threatened(view):
        return moves
    return [move for move in moves if not is_threatened(after(view, move))] or moves


def _is_needless(view: View, move: Move) -> bool:
    """A jack where a plain card would do, or the second of two jacks that do the same."""
    jack = move.card
    if jack is None or move.space is None or jack.rank != "J":
        return False
    if jack.is_wild and view.board.cards[move.space.id] in view.hand:
        return True
    return any(card.rank == "J" and card.is_wild == jack.is_wild and card.id < jack.id for card in view.hand)


def winning_spaces(view: View, side: int) -> Iterator[Space]:
    position = view._position
    missing = ~(position.masks[side] | CORNERS)
    for gap in {gap for five in FIVES if (gap := five.mask & missing).bit_count() == 1}:
        space = SPACES[gap.bit_length() - 1]
        if not position.covered & gap and lines.wins_at(view, side, space):
            yield space


def is_threatened(view: View) -> bool:
    """Whether another side could win with a plain card that this seat has not seen."""
    seen = view.hand + view.discards
    return any(
        seen.count(view.board.cards[space.id]) < 2
        for side in range(view.sides)
        if side != view.side
        for space in winning_spaces(view, side)
    )


def after(view: View, move: Move) -> View:
    """The mover's view after a legal move, before the draw. The history is left as it was."""
    following = (view.turn + 1) % view.players
    if move.card is None:
        is_drawn = view.passes + 1 >= view.players and not view.rules.play_on
        return replace(view, turn=following, swapped=False, passes=view.passes + 1, is_over=is_drawn)
    hand = list(view.hand)
    hand.remove(move.card)
    cards: dict[str, Any] = {"hand": tuple(hand), "discards": (*view.discards, move.card)}
    if move.space is None:
        return replace(view, swapped=True, **cards)
    if move.kind == "remove":
        position = view._position.without_chip(move.space)
    else:
        position = view._position.with_chip(view.side, move.space)
        if options := position.options(view.side, move.space, view.rules):
            position = position.with_sequences(view.side, choose(options, move.fives))
    has_won = len(position.fives_of(view.side)) >= view.sequences_to_win
    ending: dict[str, Any] = {"is_over": has_won, "winner": view.side if has_won else None}
    return replace(view, turn=following, swapped=False, passes=0, _position=position, **cards, **ending)
