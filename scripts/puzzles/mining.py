"""Finds positions with one clearly best idea: the search proposes, and playouts to the end confirm.

A lesson starts on nearly empty boards. Those are positions from games too, with the idle chips taken off.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from jackrow.analysis.asking import answers
from jackrow.analysis.duels import Gap, wins_after
from jackrow.analysis.judging import NOISE, is_jack, searched
from jackrow.analysis.lines import Change
from jackrow.evaluation.search import analyse
from jackrow.records import ReadError, parse_position
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import Five, Space
from jackrow.rules.threats import fours
from scripts.puzzles.themes import TASKS, is_tempting, self_play

LEADS = {"win": 0.05, "block": 0.05, "jack": 0.05, "double": 0.03, "corner": 0.03, "five": 0.03}
"""By how much a puzzle's best answer beats every wrong one, at least; on jacks, those of the other kind.

The last three ideas seldom gain five points, and there the task's own words make an answer right.
"""
_SURE_SHARE = 0.4
"""What must be left of that in each right answer's lead, less two standard errors."""
_MOST_RIGHT = 6
SIZES = {14: 0.25, 26: 0.25, 100: 0.5}
"""The most chips on the board, and the share of a lesson that has such boards."""
_SHARES = {"win": 1, "block": 1, "double": 1, "spend": 0.5, "keep": 0.5, "corner": 1, "five": 0.6}
"""Of a lesson's usual size."""
_BATCH, _MOST_BATCHES = 200, 8


@dataclass(frozen=True)
class Puzzle:
    theme: str
    """Its lesson, but `spend` or `keep` in the one on jacks."""
    position: str
    good: tuple[Move, ...]
    """Best first."""
    lead: Gap
    chips: int

    @property
    def lesson(self) -> str:
        return self.theme if self.theme in TASKS else "jack"

    @property
    def size(self) -> int:
        return next(most for most in SIZES if self.chips <= most)


def mine(each: int, games: int, seed: int, earlier: Iterable[tuple[str, str]] = ()) -> Iterator[Puzzle]:
    """Until the lessons have their shares of `each`, or the games run out. A game gives each theme one.

    `earlier` are lessons and their positions. All that still hold are kept, since people have solved them.
    """
    found: Counter[tuple[str, int]] = Counter()
    for lesson, position in earlier:
        if puzzle := _puzzle(lesson, position):
            found[puzzle.theme, puzzle.size] += 1
            yield puzzle
    quotas = {
        (name, size): each * share * part for name, share in _SHARES.items() for size, part in SIZES.items()
    }
    for views in islice(self_play(seed), games):
        wanted = [key for key, quota in quotas.items() if found[key] < quota]
        if not wanted:
            return
        for view in views:
            for puzzle in chain(*(_puzzles_in(each, wanted) for each in _hands_to_try(view, wanted))):
                found[puzzle.theme, puzzle.size] += 1
                wanted = [key for key in wanted if key[0] != puzzle.theme]
                yield puzzle
                break


def position_text(view: View, kept: Iterable[Space] | None = None) -> str:
    """A position file, in which the player to move is blue. With `kept`, it has only those chips."""
    chips = view.chips if kept is None else {space: view.chips[space] for space in sorted(kept)}
    under_chips = Counter(card for space in chips if (card := view.board.card_at(space)))
    entries = {
        "Hand": view.hand,
        "Blue": [space for space, side in chips.items() if side == view.side],
        "Green": [space for space, side in chips.items() if side != view.side],
        "Sequences": [str(made.five) for made in view.sequences if {*made.spaces} & {*chips}],
        "Discards": view.discards
        if kept is None
        else list((under_chips & Counter(view.discards)).elements()),
    }
    return "\n".join(f"{key}: {' '.join(words)}" for key, words in entries.items() if words)


def _hands_to_try(view: View, wanted: list[tuple[str, int]]) -> Iterator[View]:
    """A choice of sequences is rare in play, so a player with two fours is also dealt the cards for both."""
    themes = {theme for theme, _ in wanted}
    if themes - {"five"}:
        yield view
    if "five" in themes and len(spaces := fours(view, view.side)) > 1:
        needed = {card for space in spaces if (card := view.board.card_at(space)) in view.unseen}
        others = [card for card in view.hand if card not in needed and card.rank != "J"]
        if len(hand := sorted([*sorted(needed), *others][: len(view.hand)])) == len(view.hand):
            yield replace(view, hand=tuple(hand))


def _puzzles_in(view: View, wanted: list[tuple[str, int]]) -> Iterator[Puzzle]:
    """The network's favourite shows which themes are worth a try."""
    move = analyse(view, effort=0, namings=True)[0].move
    has_jack = any(card.rank == "J" for card in view.hand)
    if not (has_jack and {"spend", "keep"} & {theme for theme, _ in wanted}) and not _is_near_a_four(
        view, move
    ):
        return
    view = parse_position(position_text(view))
    favourite = Change(view, move)
    themes = [name for name, task in TASKS.items() if task(favourite)]
    if has_jack and not favourite.wins:
        themes.append("spend" if is_jack(move) else "keep")
    for theme, size in wanted:
        if theme in themes and (position := _thinned(view, favourite, size)):
            puzzle = _puzzle(theme if theme in TASKS else "jack", position)
            if puzzle and (puzzle.theme, puzzle.size) in wanted:
                yield puzzle


def _is_near_a_four(view: View, move: Move) -> bool:
    """Every task is about one, and this is far quicker to tell."""
    return any(chips >= 3 for side in range(2) for _, chips in view.open_fives(move.space, side))


def _thinned(view: View, change: Change, most: int) -> str | None:
    """With the chips that the move bears on, and others by lot, which keep the sides about even."""
    if len(view.chips) <= most:
        return position_text(view) if most == min(size for size in SIZES if len(view.chips) <= size) else None
    fives: list[Five] = [*change.own.sequences, *change.after[1].sequences]
    for lines in (change.had, change.own, change.before[1]):
        fives += [five for each in lines.fours.values() for five in each]
    kept = {space for five in fives for space in five.spaces if space in view.chips}
    chance = random.Random(position_text(view))
    spare = [
        [each for each in view.chips if view.chips[each] == side and each not in kept] for side in (0, 1)
    ]
    while len(kept) < most - 1:
        fewer = int(2 * sum(view.chips[space] for space in kept) < len(kept))
        if not spare[fewer]:
            break
        kept.add(spare[fewer].pop(chance.randrange(len(spare[fewer]))))
    return position_text(view, kept) if len(kept) <= most else None


def _puzzle(lesson: str, position: str) -> Puzzle | None:
    """It is judged as its solver will see it, without the moves that led there."""
    try:
        view = parse_position(position)
    except ReadError:
        return None
    opinions = {each.move: each.win_chance for each in analyse(view, effort=0, namings=True)}
    moves = sorted(answers(view), key=lambda move: (-opinions[move], is_jack(move)))
    if lesson in TASKS and not TASKS[lesson](Change(view, moves[0])):
        return None
    if any(move.space is None for move in moves) or (lesson != "win" and opinions[moves[0]] == 1):
        return None
    changes = [Change(view, move) for move in moves]
    theme, good, rivals = _on_jacks(view, changes) if lesson == "jack" else _on_a_task(lesson, changes)
    if not (good and rivals):
        return None
    lead = _confirmed(view, good, rivals, LEADS[lesson])
    return Puzzle(theme, position, tuple(good), lead, len(view.chips)) if lead else None


def _on_a_task(lesson: str, changes: list[Change]) -> tuple[str, list[Move], list[Move]]:
    """The theme, the right answers, and the likeliest wrong ones."""
    good = [change.move for change in changes if TASKS[lesson](change)]
    wrong = [change for change in changes if change.move not in good]
    has_no_choice = lesson == "five" and not any(change.scores for change in wrong)
    if has_no_choice or len(good) > _MOST_RIGHT:
        return lesson, [], []
    return lesson, good, _likeliest([change.move for change in wrong])


def _on_jacks(view: View, changes: list[Change]) -> tuple[str, list[Move], list[Move]]:
    """Any move of the right kind counts that is no mistake."""
    jacks = [change.move for change in changes if is_jack(change.move)]
    plain = [change.move for change in changes if not is_jack(change.move)]
    theme, right, other = ("spend", jacks, plain) if is_jack(changes[0].move) else ("keep", plain, jacks)
    tempting = [change.move for change in changes if is_tempting(change)]
    if not (tempting and other):
        return theme, [], []
    rivals = list(dict.fromkeys([*other[:2], *(tempting[:1] if theme == "keep" else ())]))
    chances = searched(view, [*right[:13], *rivals], 60_000, 24, seed=0)
    ranked = sorted(right[:13], key=lambda move: -chances[move])
    good = [move for move in ranked if chances[move] > chances[ranked[0]] - NOISE]
    return theme, good if len(good) < 13 or len(right) == 13 else [], rivals


def _likeliest(moves: list[Move]) -> list[Move]:
    """The first few, and the first with each kind of card: the network may misjudge what a jack is worth."""
    kinds = {(is_jack(move) and move.kind): move for move in reversed(moves)}
    return list(dict.fromkeys([*moves[:3], *kinds.values()]))


def _confirmed(view: View, good: list[Move], rivals: list[Move], least: float) -> Gap | None:
    """The best answer's lead over the best rival. Playing stops as soon as the matter is clear."""
    wins = {move: np.empty(0, bool) for move in (*good, *rivals)}
    for batch in range(_MOST_BATCHES):
        wins = {move: np.append(won, wins_after(view, move, _BATCH, batch)) for move, won in wins.items()}
        gaps = [[Gap.between(wins[move], wins[rival]) for rival in rivals] for move in good]
        lead = min(gaps[0], key=lambda gap: gap.size)
        surely = min(gap.size - 2 * gap.error for row in gaps for gap in row)
        if lead.size >= least and surely > _SURE_SHARE * least:
            return lead
        if min(gap.size + gap.error / 2 for row in gaps for gap in row) < least:
            break
    return None
