"""Sequences that are one chip away, and the cards that could bring that chip."""

from collections.abc import Collection, Iterable

from jackrow.rules.cards import Card
from jackrow.rules.game import View
from jackrow.rules.spaces import CORNERS, FIVES, FIVES_THROUGH, Five, Space, spaces_in


def fours(view: View, side: int) -> dict[Space, list[Five]]:
    """Each free space on which a chip would give this side a sequence, with one five for each direction."""
    own = view.masks[side] | CORNERS
    gaps = {gap for five in FIVES if (gap := five.mask & ~own).bit_count() == 1}
    found = {}
    for space in spaces_in(sum(gaps)):
        if view.sequences_gained(space, side):
            scoring = [five for five, chips in view.open_fives(space, side) if chips == 4]
            # Under "nine is two", a row scores again though each of its fives overlaps its sequence.
            filled = (five for five in FIVES_THROUGH[space.id] if five.mask & ~own == space.bit)
            found[space] = one_for_each_line(scoring or filled)
    return found


def one_for_each_line(fives: Iterable[Five]) -> list[Five]:
    firsts: dict[int, Five] = {}
    for five in fives:
        firsts.setdefault(five.line, five)
    return list(firsts.values())


def count_outs(view: View, spaces: Collection[Space], cards: Iterable[Card] | None = None) -> int:
    """How many of these cards, or else of the unseen ones, could put a chip on any of these spaces."""
    if not spaces:
        return 0
    wanted = {view.board.card_at(space) for space in spaces}
    return sum(card in wanted or card.is_wild for card in (view.unseen if cards is None else cards))
