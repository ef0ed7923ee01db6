"""What each lesson's advice is worth, wherever self-play offers the choice, and not just in its puzzles."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from statistics import fmean, stdev

from jackrow.analysis.duels import duel
from jackrow.analysis.judging import is_jack
from jackrow.analysis.reasons import merit
from jackrow.evaluation.search import analyse
from jackrow.evaluation.tactics import is_threatened
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from scripts.puzzles.themes import BLOCKS, growth, self_play, uses_corner

_PLAYOUTS = 100
_JACK_MOVES = 6
_GAMES_FOR_A_CASE = 10
"""The most, for a choice that seldom comes up."""

Choice = tuple[Move, Move] | None
Rule = Callable[[View, dict[Move, str]], Choice]
"""From a view and what each move does, best first: the move that follows the advice, and one that doesn't."""


@dataclass(frozen=True)
class Figure:
    value: int
    """In points of win chance, as the advice quotes it."""
    mean: float
    margin: float
    """Half the 95% interval of `mean`."""
    cases: int


def _best_two(
    moves: dict[Move, str], follows: Callable[[Move], bool], breaks: Callable[[Move], bool]
) -> Choice:
    one, other = next(filter(follows, moves), None), next(filter(breaks, moves), None)
    return (one, other) if one and other else None


def _plain_move_that(*codes: str) -> Rule:
    """Against the best plain move that does something else."""
    return lambda _, moves: _best_two(
        moves,
        lambda move: not is_jack(move) and moves[move] in codes,
        lambda move: not is_jack(move) and moves[move] not in (*codes, "wins", "makes_sequence"),
    )


def _keeping_a_wild_from(*codes: str) -> Rule:
    """The best plain move, against the best use of a wild jack for this."""

    def rule(view: View, moves: dict[Move, str]) -> Choice:
        if {"wins", *BLOCKS} & {*moves.values()}:
            return None
        spends = {move for move in moves if is_jack(move) and move.kind == "place" and moves[move] in codes}
        needed = {move for move in spends if move.space and view.board.card_at(move.space) not in view.hand}
        return _best_two(moves, lambda move: not is_jack(move), needed.__contains__)

    return rule


def _opposite(rule: Rule) -> Rule:
    return lambda view, moves: (choice[1], choice[0]) if (choice := rule(view, moves)) else None


def _block_of_a_win(view: View, moves: dict[Move, str]) -> Choice:
    if "wins" in moves.values() or not is_threatened(view):
        return None
    plain = {move: code for move, code in moves.items() if not is_jack(move)}
    safe = {move for move in plain if not is_threatened(view.after(move))}
    return _best_two(plain, safe.__contains__, lambda move: move not in safe)


def _jack_for_a_block(view: View, moves: dict[Move, str]) -> Choice:
    if any(code == "wins" or (code in BLOCKS and not is_jack(move)) for move, code in moves.items()):
        return None
    return _best_two(moves, lambda move: moves[move] in BLOCKS, lambda move: not is_jack(move))


def _corner(least: int) -> Rule:
    """A chip in a corner's five that has so many spaces, against the same card on its other space."""

    def rule(view: View, moves: dict[Move, str]) -> Choice:
        for move in sorted(moves):
            if (
                not is_jack(move)
                and uses_corner(view, move, least)
                and not uses_corner(view, move, least + 1)
            ):
                others = [
                    other for other in moves if other.card is move.card and other.space is not move.space
                ]
                return (move, others[0]) if others else None
        return None

    return rule


def _five(view: View, moves: dict[Move, str]) -> Choice:
    """The naming that leaves the side nearest to its next sequence, against the opposite."""
    move = next(iter(moves))
    ways = sorted(view.choices(move), key=lambda way: growth(view, way)) if moves[move] != "wins" else []
    return (ways[-1], ways[0]) if ways and growth(view, ways[-1]) > growth(view, ways[0]) else None


RULES: dict[str, dict[str, Rule]] = {
    "win": {"gain": _plain_move_that("wins")},
    "block": {
        "win": _block_of_a_win,
        "four": _plain_move_that("blocks_four"),
        "three": _plain_move_that("blocks_three"),
    },
    "double": {"two": _plain_move_that("double_threat"), "one": _plain_move_that("makes_four")},
    "jack": {
        "four": _keeping_a_wild_from("makes_four"),
        "sequence": _opposite(_keeping_a_wild_from("makes_sequence")),
        "block": _jack_for_a_block,
    },
    "corner": {"first": _opposite(_corner(1)), "third": _corner(3)},
    "five": {"gain": _five},
}


def measure(cases: int, seed: int) -> dict[str, dict[str, Figure]]:
    """By lesson. A game gives each rule one case at most, so that the cases are independent."""
    rules = {(lesson, key): rule for lesson, own in RULES.items() for key, rule in own.items()}
    gaps: dict[tuple[str, str], list[float]] = {name: [] for name in rules}
    for number, views in enumerate(islice(self_play(seed), cases * _GAMES_FOR_A_CASE)):
        wanted = [name for name in rules if len(gaps[name]) < cases]
        if not wanted:
            break
        for view in random.Random(number).sample(views, len(views)):
            if wanted == [("five", "gain")] and all(
                len(view.choices(each)) < 2 for each in view.legal_moves()
            ):
                continue
            moves = {move: merit(view, move).code for move in _likeliest(view)} if wanted else {}
            for name in list(wanted):
                if choice := rules[name](view, moves):
                    gaps[name].append(duel(view, *choice, _PLAYOUTS, number).size)
                    wanted.remove(name)
    return {lesson: {key: _figure(gaps[lesson, key]) for key in own} for lesson, own in RULES.items()}


def _likeliest(view: View) -> list[Move]:
    """Best first: every plain move, and the best few of a jack's many."""
    moves = [each.move for each in analyse(view, effort=0)]
    jacks = [move for move in moves if is_jack(move)][:_JACK_MOVES]
    return [move for move in moves if not is_jack(move) or move in jacks]


def _figure(gaps: list[float]) -> Figure:
    mean, margin = 100 * fmean(gaps), 196 * stdev(gaps) / len(gaps) ** 0.5
    return Figure(round(mean), round(mean, 1), round(margin, 1), len(gaps))
