"""Chances of winning, as one seat sees them. Safe in threads, and never waits for the compiler."""

import math

from jackrow.bots import lines
from jackrow.bots.base import legal_moves
from jackrow.rules.moves import Move
from jackrow.rules.spaces import CORNERS, FIVES
from jackrow.rules.view import View


def move_values(view: View) -> dict[Move, float]:
    """For each legal move, its side's chance of winning after it, before the draw is seen.

    Where a move has a choice of fives, each choice is listed, with its fives named.
    """
    moves = legal_moves(view)
    now = win_chances(view)[view.side]
    odds = math.log(now / (1 - now))
    values = {}
    for move in moves:
        gain = lines.score(view, move) if move.space else 200 * (move.kind == "swap")
        choices = view.choices(move)
        for named in choices if len(choices) > 1 else [move]:
            values[named] = 1.0 if gain > lines.WIN / 2 else 1 / (1 + math.exp(-odds - (gain - 100) / 800))
    return values


def win_chances(view: View) -> tuple[float, ...]:
    """Each side's chance of winning, on any seat's turn. What is left of 1 is the chance of a draw."""
    if view.is_over:
        return tuple(float(side == view.winner) for side in range(view.sides))
    position = view._position
    odds = []
    for side, mask in enumerate(position.masks):
        held = [
            (f.mask & (mask | CORNERS)).bit_count() for f in FIVES if not f.mask & position.covered & ~mask
        ]
        total = sum(lines.BLOCK[min(chips, 4)] for chips in held)
        odds.append(math.exp(min(total / 1500, 3) + len(position.fives_of(side))))
    return tuple(0.99 * each / sum(odds) for each in odds)
