"""The line counter: what a move is worth, from the chips in the open fives through its space.

Scores are in half points, so that they are whole numbers here and in the kernel.
"""

from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import Space

BUILD = (2, 6, 18, 60, 800)
"""What building on a five is worth, by the mover's chips already in it."""
BLOCK = (0, 3, 12, 44, 300)
"""What blocking a five is worth, by the opponent's chips in it."""
BLOCK_OF_THREE_SIDES = (0, 0, 0, 0, 300)
"""`BLOCK` for three sides.

If they block any more than fours, they fill the board and draw half their games.
"""
BREAKING_A_FOUR = 4
WILD_COST = 220
REMOVER_COST = 140
WIN = 1_000_000


def sequences_gained(view: View, move: Move) -> int:
    return view.sequences_gained(move.space) if move.kind == "place" and move.space else 0


def wins_at(view: View, side: int, space: Space) -> bool:
    gained = view.sequences_gained(space, side)
    return gained > 0 and gained + sum(made.side == side for made in view.sequences) >= view.sequences_to_win


def wins(view: View, move: Move) -> bool:
    return move.kind == "place" and move.space is not None and wins_at(view, view.side, move.space)


def building(view: View, space: Space) -> int:
    return sum([BUILD[chips] for _, chips in view.open_fives(space)])


def blocking(view: View, space: Space) -> int:
    block = BLOCK if view.sides == 2 else BLOCK_OF_THREE_SIDES
    opponents = [side for side in range(view.sides) if side != view.side]
    return sum([block[chips] for side in opponents for _, chips in view.open_fives(space, side)])


def score(view: View, move: Move, *, blocks: bool = True) -> int:
    """The line counter's score for a move that places or removes a chip."""
    card, space = move.card, move.space
    assert card is not None
    assert space is not None
    if card.is_remover:
        block = BLOCK if view.sides == 2 else BLOCK_OF_THREE_SIDES
        chip_side = next(side for side, mask in enumerate(view.masks) if mask & space.bit)
        broken = [4 for made in view.sequences if made.five.mask & space.bit]
        broken += [min(chips, 4) for _, chips in view.open_fives(space, chip_side)]
        return sum(block[chips] * (BREAKING_A_FOUR if chips == 4 else 1) for chips in broken) - REMOVER_COST
    total = building(view, space) + (blocking(view, space) if blocks else 0)
    return total + WIN * wins(view, move) - WILD_COST * card.is_wild
