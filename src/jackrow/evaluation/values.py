"""Chances of winning, as one seat sees them. Safe in threads, and never waits for the compiler."""

from collections.abc import Sequence
from dataclasses import replace

from jackrow.evaluation.features import features
from jackrow.evaluation.layout import DRAW, ONLOOKER, OUTCOMES
from jackrow.evaluation.network import chances as network_chances
from jackrow.evaluation.tactics import winning_spaces
from jackrow.evaluation.weights import Weights, networks_for
from jackrow.rules.cards import Card
from jackrow.rules.game import View
from jackrow.rules.moves import Move

SHORT_OF_CERTAIN = 0.9999
"""The highest chance short of a win. Only a win is worth 1, so that it comes first however rounded."""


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


def chances_after(
    view: View, moves: Sequence[Move], role: int, weights: Weights | None = None
) -> list[float]:
    """The mover's chance of winning after each move, before the draw, by the network in this role."""
    return [chances[0] for chances in _outcomes([view.after(move) for move in moves], role, weights)]


def _outcomes(views: list[View], role: int, weights: Weights | None = None) -> list[list[float]]:
    if not views:
        return []
    network = networks_for(views[0].players, views[0].sides, weights)[role]
    rows = network_chances(network, [features(view) for view in views]) * SHORT_OF_CERTAIN
    return [_result(view) if view.is_over else row for view, row in zip(views, rows.tolist(), strict=True)]


def _result(view: View) -> list[float]:
    result = DRAW if view.winner is None else (view.winner - view.side) % view.sides
    return [float(outcome == result) for outcome in range(OUTCOMES)]
