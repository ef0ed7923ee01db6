"""The best moves for one seat, from what it can see."""

from collections import Counter
from dataclasses import dataclass, replace

from jackrow.analysis.reasons import Reason, merit
from jackrow.bots.values import move_values
from jackrow.rules.moves import Move
from jackrow.rules.view import View


@dataclass(frozen=True)
class Hint:
    move: str
    win_chance: float
    """Of the mover's side after this move, from 0 to 1."""
    reason: Reason


def hint(view: View, limit: int = 5) -> list[Hint]:
    """Up to `limit` moves, best first. ValueError says why if this seat is not to move."""
    if limit < 1:
        raise ValueError(f"the limit must be at least 1, not {limit}")
    values = ranked(_with_likely_discards(view))
    return [Hint(move, round(values[move], 4), merit(view, move)) for move in list(values)[:limit]]


def ranked(view: View) -> dict[Move, float]:
    """Each move's value, best first; between equals, one that keeps a jack."""
    values = move_values(view)
    order = sorted(values, key=lambda move: (-values[move], move.startswith("J")))
    return {move: float(values[move]) for move in order}


def _with_likely_discards(view: View) -> View:
    """Nobody types in the whole discard pile, but a chip was nearly always paid for with its own card."""
    if not isinstance(view, View) or view.history or len(view.discards) >= len(view.chips):
        return view
    under_chips = Counter(card for space in view.chips if (card := view.board.card_at(space)))
    unlisted = (under_chips - Counter(view.discards)) & Counter(view.unseen)
    likely = tuple(unlisted.elements())[: view.pile_size]
    return replace(view, discards=view.discards + likely, pile_size=view.pile_size - len(likely))
