"""What a move gave away, judged only on what its player could see.

The first search is short, and sets every move against its likeliest rivals. If it finds a loss, the second
tries every move that could be right, and the final one measures those that still may be. Each meets fresh
deals, so that the luck which cast suspicion on a move can't also confirm it.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from jackrow.analysis.blocking import better_blocks
from jackrow.analysis.duels import duel
from jackrow.evaluation.policy import usual_error
from jackrow.evaluation.search import analyse
from jackrow.evaluation.values import SHORT_OF_CERTAIN
from jackrow.rules.game import View
from jackrow.rules.moves import Move

NOISE = 0.04
"""A move that loses less than this is no mistake."""
_SLIGHT = 0.01
"""Leaving a win open is a mistake only if that loses more than this. It may well be the best chance."""
_SUSPECT = 0.028
_AS_GOOD = 0.032
"""An answer that is no further than this behind the best is right, however small the mistake."""
_RIVALS = 3
_MOST_RIVALS = 15
"""The most rivals in a search. With the move played, they are as many as one search takes."""
_WORTH_TRYING, _WORTH_MEASURING = 0.1, 0.06
"""How far behind the best a move may seem, and still enter the second search, or the final one."""
_OVERTAKES = 0.015
"""How far the final search's leader must beat the earlier favourite to replace it.

Among many equal moves, the leader is mostly the luckiest, and would swell the loss.
"""
_NEAR, _FURTHER, _FAR = 10, 12, 24
"""How many turns each search looks ahead."""
_DOUBT = 3
"""What the network's usual error is multiplied by here.

The search trusts the network as far as it is usually right, but a review is after the exceptions.
"""
_MOVES_IN_A_PLAYOUT = 40
_OPTIONS = 3
_EFFORT_FOR_A_TRY = 40_000


@dataclass(frozen=True)
class Finding:
    better: Move
    loss: float
    good: tuple[Move, ...] = ()
    """The moves that are about as good as `better`, which is the first. Empty unless it was a mistake."""


class Decision:
    """One played move under review. Each search makes its `finding` surer."""

    def __init__(self, view: View, played: Move) -> None:
        self.view, self.played = view, played
        self.finding = Finding(played, 0.0)
        self._rivals: list[Move] = []
        """The rivals of the latest search, best first."""
        self._tried: set[Move] = set()

    @property
    def is_choice(self) -> bool:
        """Whether there is a choice to judge. A swap is none: it costs nothing, since the turn goes on."""
        return self.played.space is not None and len(self._opinions) > 1

    @property
    def is_suspect(self) -> bool:
        return bool(self._duties or self._neglected_swap or self.finding.loss > _SUSPECT)

    def first_search(self, effort: int) -> None:
        if not self.is_choice or self._opinions[self.played] == 1:
            return
        # The network is least sure about jacks, so both keeping one and spending one are tried.
        least = self._opinions[self.played] - 2 * NOISE
        likely = [*self._others[:_RIVALS], *_first_of_each_card_kind(self._others)]
        rivals = [move for move in likely if self._opinions[move] > least]
        self._search([*rivals, *self._duties[:1]], effort, _NEAR, seed=1)

    def second_search(self, effort: int) -> None:
        if not self._misses_win:
            likely = [*self._duties[:_RIVALS], *self._rivals, *self._within(_WORTH_TRYING, self._others)]
            self._search(likely, effort, _FURTHER, seed=2)

    def final_search(self, effort: int) -> None:
        if self._misses_win:
            self._search(self._duties[:1], effort // 2, _FAR, seed=3)
            self.finding = Finding(self._duties[0], self.finding.loss, tuple(self._duties))
            return
        favourite = self.finding.better
        self._search(self._within(_WORTH_MEASURING, self._rivals), effort, _FAR, seed=3)
        found = self.finding
        if favourite != self.played and self._gain(favourite) > found.loss - _OVERTAKES:
            found = Finding(favourite, max(self._gain(favourite), 0.0))
        if found.loss > NOISE and found.better.space is self.played.space and found.better.fives:
            found = self._played_out(found.better, effort)
        if found.loss <= NOISE and not self._duties and (swap := self._neglected_swap):
            # Only now, since a better chip teaches more than a better draw.
            found = max(found, self._played_out(swap, effort), key=lambda finding: finding.loss)
        is_mistake = found.loss > (_SLIGHT if found.better in self._duties else NOISE)
        self.finding = replace(found, good=self._as_good_as(found)) if is_mistake else found

    def options(self) -> list[tuple[Move, float]]:
        """The best few moves and the one played, best first, with chances that agree with `finding`."""
        better, loss, good = self.finding.better, self.finding.loss, self.finding.good
        own = min(self._chances[self.played], (1 if self._misses_win else SHORT_OF_CERTAIN) - loss)
        if self._opinions[self.played] == 1:
            own = 1.0
        best = 1.0 if self._misses_win else own + loss
        shown = {better if loss else self.played: best, self.played: own}
        for move in sorted(self._others if self.is_choice else (), key=lambda move: -self._chances[move]):
            if len(shown) <= _OPTIONS and _gist(move) not in map(_gist, shown):
                is_wrong = bool(good) and move not in good
                shown[move] = max(0.0, min(self._chances[move], best - is_wrong * min(loss, _AS_GOOD)))
        ranked = sorted(shown.items(), key=lambda option: -option[1])
        return [option for place, option in enumerate(ranked) if place < _OPTIONS or option[0] == self.played]

    def remedies(self) -> list[Move]:
        """The right answers, and others that win back most of the loss.

        A fault that they share is not the cause.
        """
        loss, good = self.finding.loss, self.finding.good
        if loss <= NOISE or self._misses_win or self.finding.better.kind == "swap":
            return list(good)
        nearly = (move for move in self._others if move in self._tried and self._gain(move) > 2 * loss / 3)
        return list(dict.fromkeys([*good, *nearly]))

    @cached_property
    def _opinions(self) -> dict[Move, float]:
        """The network's win chance for each move, best first."""
        return {each.move: each.win_chance for each in analyse(self.view, effort=0, namings=True)}

    @cached_property
    def _chances(self) -> dict[Move, float]:
        """Each move's win chance, by the latest search that tried it, or else by the network."""
        return dict(self._opinions)

    @cached_property
    def _duties(self) -> list[Move]:
        """The moves that win or else stop a win, if the player neglected to. Best first."""
        if not self.is_choice or self._opinions[self.played] == 1:
            return []
        moves = [move for move in self._opinions if move.space]
        wins = [move for move in moves if self._opinions[move] == 1]
        return wins or better_blocks(self.view, self.played, moves)

    @property
    def _misses_win(self) -> bool:
        return bool(self._duties) and self._opinions[self._duties[0]] == 1

    @cached_property
    def _others(self) -> list[Move]:
        """The other moves that use a space, best first, with only one of two jacks that do the same."""
        firsts = {_gist(self.played): self.played}
        for move in self._opinions:
            if move.space:
                firsts.setdefault(_gist(move), move)
        return list(firsts.values())[1:]

    @property
    def _neglected_swap(self) -> Move | None:
        if not self.is_choice:
            return None
        first = next(iter(self._opinions))
        loses = self._opinions[first] - self._opinions[self.played] > NOISE
        return first if loses and first.kind == "swap" else None

    def _gain(self, move: Move) -> float:
        return self._chances[move] - self._chances[self.played]

    def _within(self, distance: float, moves: list[Move]) -> list[Move]:
        ranked = sorted(moves, key=lambda move: -self._chances[move])
        return [move for move in ranked if self._chances[move] > self._chances[ranked[0]] - distance]

    def _search(self, rivals: list[Move], effort: int, turns: int, seed: int) -> None:
        rivals = list(dict.fromkeys(rivals))[:_MOST_RIVALS]
        if not rivals:
            return
        found, known = searched(self.view, [self.played, *rivals], effort, turns, seed), self._chances
        for move in known.keys() - found.keys():
            # An untried move follows the tried one that is most like it.
            alike = [each for each in found if _card_kind(each) == _card_kind(move)] or list(found)
            guide = min(alike, key=lambda each: abs(known[each] - known[move]))
            known[move] += found[guide] - known[guide]
        self._tried |= found.keys()
        known |= found
        self._rivals = sorted(rivals, key=lambda move: -found[move])
        self.finding = Finding(self._rivals[0], max(self._gain(self._rivals[0]), 0.0))

    def _played_out(self, rival: Move, effort: int) -> Finding:
        """Judges a rival by whole games, for what the search can't try: a swap, and the choice of a five."""
        gap = duel(self.view, rival, self.played, max(1, effort // _MOVES_IN_A_PLAYOUT), seed=4)
        return Finding(rival, gap.size if gap.size > 2 * gap.error else 0.0)

    def _as_good_as(self, found: Finding) -> tuple[Move, ...]:
        """The moves about as good as the best, by the final search, that also win back half the loss."""
        if found.better.kind == "swap":
            right = [move for move in self._opinions if move.kind == "swap"]
        else:
            least = self._chances[found.better] - min(NOISE, max(_AS_GOOD, found.loss / 2))
            allowed = self._rivals if found.loss > NOISE else set(self._rivals) & set(self._duties)
            gists = {_gist(move) for move in allowed if self._chances[move] >= least}
            right = [move for move in self._opinions if move.space and _gist(move) in gists]
        return tuple(dict.fromkeys([found.better, *right]))


def loss_against(view: View, move: Move, best: Move) -> float:
    """What any move loses beside the best one, as the final search would measure it."""
    if _gist(move) == _gist(best):
        return 0.0
    found = searched(view, [move, best], _EFFORT_FOR_A_TRY, _FAR, seed=5)
    return max(found[best] - found[move], 0.0)


def searched(view: View, moves: list[Move], effort: int, turns: int, seed: int) -> dict[Move, float]:
    """Each move's win chance: what the search finds, and a little of the network's opinion."""
    priors = {each.move: each.win_chance for each in analyse(view, moves=moves, effort=0)}
    # People overlook too much for their moves to give their hands away.
    leader, *others = analyse(view, moves=moves, effort=effort, turns=turns, seed=seed, read_hands=False)
    chances = {leader.move: leader.win_chance}
    for each in others:
        gap = priors[each.move] - priors[leader.move]
        if each.search_margin and each.search_chance is not None and leader.search_chance is not None:
            # Each counts by the inverse of its variance.
            share = 1 / (1 + (each.search_margin / 1.96 / (_DOUBT * usual_error(gap))) ** 2)
            gap += share * (each.search_chance - leader.search_chance - gap)
        chances[each.move] = max(leader.win_chance + gap, 0.0)
    return chances


def is_jack(move: Move) -> bool:
    return move.startswith("J")


def _card_kind(move: Move) -> str:
    return move.kind if is_jack(move) else "plain"


def _first_of_each_card_kind(moves: list[Move]) -> list[Move]:
    return list({_card_kind(move): move for move in reversed(moves)}.values())


def _gist(move: Move) -> str:
    """A move's text without a jack's suit, so that it is the same for both jacks of a kind."""
    return f"J{move[2:]}" if is_jack(move) else move
