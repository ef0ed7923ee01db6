"""The moves that hard and expert will consider. The network judges only among these."""

from math import comb

from jackrow.evaluation import lines
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.notation import quote
from jackrow.rules.spaces import CORNERS, FIVES, Space, spaces_in

_MOST = 10**9


def legal_moves(view: View) -> list[Move]:
    """The view's moves, or a ValueError that says why it has none."""
    if not isinstance(view, View):
        raise ValueError(f"a bot takes game.view(seat), not {type(view).__name__}")
    if view.is_over:
        raise ValueError("the game is over, so there is no move to choose")
    if view.turn != view.seat:
        raise ValueError(f"this is seat {view.seat}'s view, but seat {view.turn} is to move")
    return view.legal_moves()


def check_count(count: int, name: str, least: int) -> int:
    if isinstance(count, bool) or not hasattr(count, "__index__") or not least <= count <= _MOST:
        raise ValueError(f"{name} must be a whole number from {least} to {_MOST:,}, not {quote(count)}")
    return int(count)


def sensible_moves(view: View, must_block: bool = False) -> list[Move]:
    """Lists a win, by a plain card if one will do; or else a swap; or else any move that wastes no jack."""
    moves = [move for move in legal_moves(view) if not _is_needless(view, move)]
    winning = set(winning_spaces(view, view.side))
    if wins := [move for move in moves if move.kind == "place" and move.space in winning]:
        return [move for move in wins if move.card and not move.card.is_wild] or wins
    if swaps := [move for move in moves if move.kind == "swap"]:
        return swaps
    if not (must_block and is_threatened(view)):
        return moves
    return [move for move in moves if not is_threatened(view.after(move))] or moves


def _is_needless(view: View, move: Move) -> bool:
    """Whether a move spends a jack where a plain card would do, or the second of two that do the same."""
    jack = move.card
    if jack is None or move.space is None or jack.rank != "J":
        return False
    if jack.is_wild and view.board.cards[move.space.id] in view.hand:
        return True
    return any(card.rank == "J" and card.is_wild == jack.is_wild and card.id < jack.id for card in view.hand)


def winning_spaces(view: View, side: int) -> list[Space]:
    missing = ~(view.masks[side] | CORNERS)
    gaps = {gap for five in FIVES if (gap := five.mask & missing).bit_count() == 1}
    return [space for space in spaces_in(sum(gaps)) if lines.wins_at(view, side, space)]


def chance_to_survive(view: View, move: Move) -> float:
    """The chance that the next seat, dealt evenly, holds no card that wins straight after this move."""
    after = view.after(move)
    spaces = [] if after.is_over else winning_spaces(after, after.turn % view.sides)
    wanted, unseen = {view.board.cards[space.id] for space in spaces}, view.unseen
    harmless = sum(not (card in wanted or (card.is_wild and wanted)) for card in unseen)
    held = min(view.hand_sizes[after.turn], len(unseen))
    return comb(harmless, held) / comb(len(unseen), held)


def is_threatened(view: View) -> bool:
    """Whether another side could win with a plain card that this seat has not seen."""
    seen = view.hand + view.discards
    return any(
        seen.count(view.board.cards[space.id]) < 2
        for side in range(view.sides)
        if side != view.side
        for space in winning_spaces(view, side)
    )
