"""Chances of winning, as one seat sees them. Safe in threads, and never waits for the compiler."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jackrow.evaluation.features import features
from jackrow.evaluation.layout import DRAW, MOVER, ONLOOKER, OUTCOMES, worth
from jackrow.evaluation.network import chances as network_chances
from jackrow.evaluation.tactics import legal_moves, winning_spaces
from jackrow.evaluation.weights import networks_for
from jackrow.rules.cards import Card
from jackrow.rules.moves import Move
from jackrow.rules.view import View

_SHORT_OF_CERTAIN = 0.9999
"""Only a win is worth 1, so that it comes first however rounded."""


def move_values(view: View) -> dict[Move, float]:
    """For each legal move, its side's chance of winning after it, before the draw is seen.

    Where a move has a choice of fives, each choice is listed, with its fives named.
    """
    moves = _with_choices(view, legal_moves(view))
    values = worths(view, moves)
    # Every other move is still there after a swap, so it is worth at least the best of them.
    best = min(max(values.values()), _SHORT_OF_CERTAIN)
    swaps = {move: value for move, value in values.items() if move.kind == "swap"}
    return values | {move: value + max(0, best + 1e-6 - max(swaps.values())) for move, value in swaps.items()}


def win_chances(view: View) -> tuple[float, ...]:
    """Each side's chance of winning, on any seat's turn. What is left of 1 is the chance of a draw."""
    return win_chances_holding(view, [view.hand])[0]


def win_chances_holding(view: View, hands: Sequence[tuple[Card, ...]]) -> list[tuple[float, ...]]:
    """`win_chances` with each of these in place of the seat's hand, a few times as fast as one by one."""
    views = [replace(view, hand=hand) for hand in hands]
    is_to_move = not view.is_over and view.turn == view.seat
    winning = {view.board.cards[space.id] for space in winning_spaces(view, view.side)} if is_to_move else ()
    results = []
    for hand, chances in zip(hands, _outcomes(views, ONLOOKER), strict=True):
        if winning and any(card.is_wild or card in winning for card in hand):
            chances = [1.0, 0.0, 0.0]
        results.append(tuple(chances[(side - view.side) % view.sides] for side in range(view.sides)))
    return results


def _with_choices(view: View, moves: Iterable[Move]) -> list[Move]:
    ways = ((move, view.choices(move)) for move in moves)
    return [named for move, choices in ways for named in (choices if len(choices) > 1 else [move])]


def worths(view: View, moves: Sequence[Move], swaps_by: int = ONLOOKER) -> dict[Move, float]:
    """What the network makes of each of these moves. To choose among swaps, hard asks the `MOVER`."""
    found = {}
    for role in (MOVER, ONLOOKER):
        own = [move for move in moves if (swaps_by if move.kind == "swap" else MOVER) == role]
        rows = _outcomes([view.after(move) for move in own], role)
        for move, chances in zip(own, rows, strict=True):
            found[move] = worth(chances[0], bool(move.card and move.card.is_wild))
    return {move: found[move] for move in moves}


def _outcomes(views: list[View], role: int) -> list[list[float]]:
    if not views:
        return []
    network = networks_for(views[0].players, views[0].sides)[role]
    rows = network_chances(network, [features(view) for view in views]) * _SHORT_OF_CERTAIN
    return [_result(view) if view.is_over else row for view, row in zip(views, rows.tolist(), strict=True)]


def _result(view: View) -> list[float]:
    result = DRAW if view.winner is None else (view.winner - view.side) % view.sides
    return [float(outcome == result) for outcome in range(OUTCOMES)]
