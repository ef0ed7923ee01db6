"""The bots that need no network: random, easy and medium. The kernel holds the same three players."""

import random

from jackrow.evaluation import lines
from jackrow.evaluation.tactics import legal_moves
from jackrow.rules.game import View
from jackrow.rules.moves import Move


class SimpleBot:
    def __init__(self, level: str, seed: int | None = None) -> None:
        self._level = level
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Move:
        moves = shortlist(self._level, view)
        # Only `random()` is promised to give the same numbers in every Python version.
        return moves[int(self._chance.random() * len(moves))]

    def __repr__(self) -> str:
        return f"<{self._level} bot>"


def shortlist(level: str, view: View) -> list[Move]:
    """The moves among which this level draws lots."""
    moves = legal_moves(view)
    if level == "random" or len(moves) == 1:
        return moves
    if swaps := [move for move in moves if move.kind == "swap"]:
        return [move for move in moves if level == "medium" and lines.wins(view, move)] or swaps
    return _easy(view, moves) if level == "easy" else _medium(view, moves)


def _medium(view: View, moves: list[Move]) -> list[Move]:
    scores = [lines.score(view, move) for move in moves]
    best = max(scores)
    return [move for move, score in zip(moves, scores, strict=True) if score == best]


def _easy(view: View, moves: list[Move]) -> list[Move]:
    """Lists each card's best move, or only those that make a sequence if any does.

    It never plans to block.
    """
    ranked = sorted(
        moves, key=lambda move: (-lines.score(view, move, blocks=False), move.space and move.space.id)
    )
    best_of_each = [
        next(move for move in ranked if move.card is card) for card in dict.fromkeys(m.card for m in moves)
    ]
    return [move for move in best_of_each if lines.sequences_gained(view, move)] or best_of_each
