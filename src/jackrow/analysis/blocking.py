"""Wins that are one chip away."""

from collections.abc import Iterable

from jackrow.evaluation.tactics import winning_spaces
from jackrow.rules.game import View
from jackrow.rules.moves import Move


def open_wins(view: View, side: int | None = None) -> tuple[int, int]:
    """Counts the spaces where a side, or else any opponent, could win with a card unseen by this seat.

    Returns how many it could take with a plain card, and how many with any card.
    """
    sides = [each for each in range(view.sides) if each != view.side] if side is None else [side]
    spaces = [space for each in sides for space in winning_spaces(view, each)]
    unseen = view.unseen if spaces else ()
    plain = sum(view.board.card_at(space) in unseen for space in spaces)
    return plain, len(spaces) if any(card.is_wild for card in unseen) else plain


def better_blocks(view: View, played: Move, moves: Iterable[Move]) -> list[Move]:
    """The moves that leave the fewest wins open, if that is fewer than `played` does.

    Nobody has to spend a jack on a win that only a wild jack could take.
    """
    left = open_wins(view.after(played))
    if not any(left):
        return []
    still_open = {move: open_wins(view.after(move)) for move in moves}
    fewest = min(plain for plain, _ in still_open.values())
    if fewest < left[0]:
        return [move for move, (plain, _) in still_open.items() if plain == fewest]
    return [move for move, count in still_open.items() if count < left and not move.startswith("J")]
