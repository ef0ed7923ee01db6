"""Finds positions with one clearly best idea: the search proposes, and playouts to the end confirm."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from jackrow.analysis.duels import Gap, wins_after
from jackrow.analysis.judging import is_jack
from jackrow.analysis.puzzles.themes import is_tempting, self_play, theme
from jackrow.analysis.reasons import merit
from jackrow.bots import load_bot
from jackrow.evaluation.search import analyse
from jackrow.records import parse_position
from jackrow.rules.moves import Move
from jackrow.rules.view import View

LEAD = 0.05
"""By how much a puzzle's best answer beats every wrong one, at least."""
_SURE_LEAD = 0.02
"""What must be left of each right answer's lead, less two standard errors."""
_SAME_IDEA = 0.025
_MOST_RIGHT = 4
_SHARES = {"win": 1, "block": 1, "double": 1, "jack": 0.6, "keep": 0.4, "corner": 1, "five": 0.5}
"""Of a lesson's usual size. It seldom matters much which five is made."""
_BATCH, _MOST_BATCHES = 200, 5


@dataclass(frozen=True)
class Puzzle:
    lesson: str
    position: str
    good: tuple[Move, ...]
    """Best first."""
    lead: Gap
    fooled: int
    """How many of easy and medium get it wrong."""


def mine(each: int, games: int, seed: int) -> Iterator[Puzzle]:
    """Until the lessons have their shares of `each`, or the games run out. A game gives each theme one."""
    found: Counter[str] = Counter()
    for views in islice(self_play(seed), games):
        wanted = {name for name, share in _SHARES.items() if found[name] < round(share * each)}
        if not wanted:
            return
        for view in views:
            name = _promising_theme(view, wanted)
            if name and (puzzle := _puzzle(name, position_text(view))):
                found[name] += 1
                wanted.remove(name)
                yield puzzle


def position_text(view: View) -> str:
    """A position file, in which the player to move is blue."""
    entries = {
        "Hand": view.hand,
        "Blue": [space for space, side in view.chips.items() if side == view.side],
        "Green": [space for space, side in view.chips.items() if side != view.side],
        "Sequences": [str(sequence.five) for sequence in view.sequences],
        "Discards": view.discards,
    }
    return "\n".join(f"{key}: {' '.join(words)}" for key, words in entries.items() if words)


def _promising_theme(view: View, wanted: set[str]) -> str | None:
    rated = analyse(view, effort=0, namings=True)
    best, lowest = rated[0], rated[: _MOST_RIGHT + 1][-1]
    if best.win_chance - lowest.win_chance < LEAD:
        return None
    name = theme(view, best.move)
    return name if name in wanted else None


def _puzzle(name: str, position: str) -> Puzzle | None:
    """It is judged as its solver will see it, without the moves that led there."""
    view = parse_position(position)
    good, rivals = _fives(view) if name == "five" else _proposal(view)
    if not rivals or any(theme(view, move) != name for move in good):
        return None
    if len({merit(view, move).code for move in good}) > 1 or not (lead := _confirmed(view, good, rivals)):
        return None
    tries = (load_bot(level, 0).choose(view) for level in ("easy", "medium"))
    fooled = sum(not {move, *view.choices(move)[:1]} & {*good} for move in tries)
    return Puzzle("jack" if name == "keep" else name, position, tuple(good), lead, fooled)


def _proposal(view: View) -> tuple[list[Move], list[Move]]:
    """The right answers and the likeliest wrong ones, or nothing if no wide gap lies between them."""
    opinions = analyse(view, effort=0, namings=True)
    tried = _likeliest(view, [each.move for each in opinions], _MOST_RIGHT + 2)
    if wins := [each.move for each in opinions if each.win_chance == 1]:
        others = [move for move in tried if move not in wins]
        return sorted(wins, key=is_jack), others[:2]
    rated = analyse(view, moves=tried, effort=6000, turns=12)
    best = rated[0].win_chance
    good = [each.move for each in rated if each.win_chance > best - _SAME_IDEA]
    wrong = rated[len(good) :]
    if len(good) > _MOST_RIGHT or not wrong or wrong[0].win_chance > best - LEAD:
        return [], []
    close = [each.move for each in wrong if each.win_chance > wrong[0].win_chance - LEAD]
    return good, close[:3]


def _fives(view: View) -> tuple[list[Move], list[Move]]:
    """Like `_proposal`, but the search can't try a naming, so it is left to the playouts."""
    rated = analyse(view, effort=0, namings=True)
    best = rated[0].win_chance
    good = [each.move for each in rated if each.win_chance > best - _SAME_IDEA / 2]
    wrong = rated[len(good) :]
    if not any(view.choices(each.move) for each in wrong) or wrong[0].win_chance > best - _SAME_IDEA:
        return [], []
    return good, _likeliest(view, [each.move for each in wrong], 3)


def _likeliest(view: View, moves: list[Move], count: int) -> list[Move]:
    """The first few, and the first of every kind: the network may be wrong about what a jack is worth."""
    kinds = {(is_jack(move) and move.card, is_tempting(view, move)): move for move in reversed(moves)}
    return list(dict.fromkeys([*moves[:count], *kinds.values()]))


def _confirmed(view: View, good: list[Move], rivals: list[Move]) -> Gap | None:
    """The best answer's lead over the best rival. Playing stops as soon as the matter is clear."""
    wins = {move: np.empty(0, bool) for move in (*good, *rivals)}
    for batch in range(_MOST_BATCHES):
        wins = {move: np.append(won, wins_after(view, move, _BATCH, batch)) for move, won in wins.items()}
        gaps = [[Gap.between(wins[move], wins[rival]) for rival in rivals] for move in good]
        lead = min(gaps[0], key=lambda gap: gap.size)
        if lead.size >= LEAD and all(gap.size - 2 * gap.error > _SURE_LEAD for row in gaps for gap in row):
            return lead
        if min(gap.size + gap.error / 2 for row in gaps for gap in row) < LEAD:
            break
    return None
