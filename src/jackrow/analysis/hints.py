"""The best moves for one seat, from what it can see."""

from collections import Counter
from dataclasses import dataclass, replace

from jackrow.analysis.reasons import Reason, merit
from jackrow.evaluation.search import analyse
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.threats import count_outs, fours


@dataclass(frozen=True)
class Threats:
    """The sequences that the mover's side is one chip away from."""

    spaces: tuple[str, ...]
    """The free spaces on which one more chip would give the mover's side a sequence."""
    outs: int
    """How many of the cards that the mover has not seen could put a chip on any of them."""


@dataclass(frozen=True)
class Hint:
    """A suggested move, with its chance of winning and the reason for it."""

    move: str
    win_chance: float
    """The chance that the mover's side wins after this move, from 0 to 1."""
    reason: Reason
    threats: Threats
    """The side's threats once this move is made."""

    @classmethod
    def of(cls, view: View, move: Move, win_chance: float) -> "Hint":
        spaces = tuple(fours(view.after(move), view.side))
        return cls(move, round(win_chance, 4), merit(view, move), Threats(spaces, count_outs(view, spaces)))


def hint(view: View, limit: int = 5) -> list[Hint]:
    """Suggests up to `limit` moves, best first. ValueError says why if this seat is not to move.

    A move names its five only where another is better than the default.
    """
    if limit < 1:
        raise ValueError(f"the limit must be at least 1, not {limit}")
    rated = analyse(_with_likely_discards(view), effort=0, namings=True, compiled=False)
    values = {each.move: each.win_chance for each in rated}
    best_naming: dict[str, Move] = {}
    for move in values:
        best_naming.setdefault(move.partition("=")[0], move)
    return [
        replace(Hint.of(view, move, values[move]), move=bare if view.choices(move)[:1] == [move] else move)
        for bare, move in list(best_naming.items())[:limit]
    ]


def _with_likely_discards(view: View) -> View:
    """Adds the cards under the chips to the discards of a typed position.

    Nobody types in the whole discard pile, but a chip was nearly always paid for with its own card.
    """
    if not isinstance(view, View) or view.history or len(view.discards) >= len(view.chips):
        return view
    under_chips = Counter(card for space in view.chips if (card := view.board.card_at(space)))
    unlisted = (under_chips - Counter(view.discards)) & Counter(view.unseen)
    likely = tuple(unlisted.elements())[: view.pile_size]
    return replace(view, discards=view.discards + likely, pile_size=view.pile_size - len(likely))


def in_colours(hints: list[Hint], colours: tuple[int, ...]) -> list[Hint]:
    """Rewords hints in the colours that people chose.

    `colours` has, for each side, the side whose colour it took.
    """
    names = {SIDE_NAMES[side]: SIDE_NAMES[colour] for side, colour in enumerate(colours)}

    def recoloured(reason: Reason) -> Reason:
        details = {key: names.get(value, value) for key, value in reason.details.items()}
        sketch = reason.sketch and replace(reason.sketch, side=colours[reason.sketch.side])
        return Reason(reason.code, details, sketch=sketch, also=reason.also and recoloured(reason.also))

    return [replace(each, reason=recoloured(each.reason)) for each in hints]
