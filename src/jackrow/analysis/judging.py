"""What a move gave away, judged only on what its player could see.

Every move gets a glance: a short search against its likeliest rivals. A suspect gets a hearing, which looks
further ahead, and if it stays one, a trial. Each meets fresh deals, so that the luck which made a move a
suspect can't also convict it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from jackrow.analysis.duels import duel
from jackrow.analysis.threats import better_blocks
from jackrow.evaluation.policy import usual_error
from jackrow.evaluation.search import analyse
from jackrow.rules.moves import Move
from jackrow.rules.view import View

NOISE = 0.04
"""A move that loses no more than this is no mistake."""
_SLIGHT = 0.01
"""Leaving a win open is a mistake only if that loses more than this. It may well be the best chance."""
_SUSPECT = 0.028
_RIVALS = 3
_MOST_TRIED = 10
_NEAR, _FAR = 10, 24
"""How many turns the searches look ahead."""
_DOUBT = 3
"""The search trusts the network as far as it is usually right. A review is after the exceptions."""
_MOVES_IN_A_PLAYOUT = 40


@dataclass(frozen=True)
class Finding:
    better: Move
    loss: float
    good: tuple[Move, ...] = ()
    """The moves that are about as good as `better`. Empty unless the move was a mistake."""


class Decision:
    """One move. Each search makes its `finding` surer."""

    def __init__(self, view: View, played: Move) -> None:
        # Without the history, no hands are read: people overlook too much for their moves to give them away.
        self.view, self.played = replace(view, history=()), played
        self._findings: list[Finding] = []
        """What the move loses against each rival that is left, most first."""

    @property
    def finding(self) -> Finding:
        return self._findings[0] if self._findings else Finding(self.played, 0.0)

    @property
    def error(self) -> float:
        """A slip is too small for a short search to measure, so there the network's opinion stands."""
        best = next(chance for move, chance in self._opinions.items() if move.space)
        slip = best - self._opinions[self.played]
        return self.finding.loss if self.finding.good or slip > NOISE else slip

    @property
    def is_choice(self) -> bool:
        """A swap costs nothing, since the turn goes on."""
        return self.played.space is not None and len(self._opinions) > 1

    @property
    def is_suspect(self) -> bool:
        return bool(self._duties or self._neglected_swap or self.finding.loss > _SUSPECT)

    def glance(self, effort: int) -> None:
        if not self.is_choice or self._opinions[self.played] == 1:
            return
        # The network is least sure about jacks, so both keeping one and spending one are tried.
        kinds = {move.card if is_jack(move) else None: move for move in reversed(self._others)}
        rivals = [
            move
            for move in dict.fromkeys([*self._others[:_RIVALS], *kinds.values()])
            if self._duties or self._opinions[move] > self._opinions[self.played] - 2 * NOISE
        ]
        self._search(rivals, effort, _NEAR, seed=1)

    def hear(self, effort: int) -> None:
        close = [each.better for each in self._findings[:2] if each.loss > self.finding.loss - _SUSPECT]
        self._search(close, effort, _FAR, seed=2)

    def decide(self, effort: int) -> None:
        self._search([each.better for each in self._findings[:1]], effort * 3 // 4, _FAR, seed=3)
        best = self.finding
        if best.loss > NOISE and best.better.space is self.played.space and best.better.fives:
            best = self._played_out(best.better, effort)
        if best.loss <= NOISE and not self._duties and (swap := self._neglected_swap):
            # Only now, since a better chip teaches more than a better draw.
            best = max(best, self._played_out(swap, effort), key=lambda finding: finding.loss)
        if (
            best.loss > (_SLIGHT if self._duties else NOISE)
            or self._opinions[best.better] == 1 > self._opinions[self.played]
        ):
            best = replace(best, good=self._as_good_as(best, effort // 4))
        self._findings = [best]

    @cached_property
    def _opinions(self) -> dict[Move, float]:
        """The network's, best first."""
        return {each.move: each.win_chance for each in analyse(self.view, effort=0, namings=True)}

    @cached_property
    def _duties(self) -> list[Move]:
        """The moves that win or else stop a win, if the player neglected to. Best first."""
        if not self.is_choice or self._opinions[self.played] == 1:
            return []
        moves = [move for move in self._opinions if move.space]
        wins = [move for move in moves if self._opinions[move] == 1]
        return wins or better_blocks(self.view, self.played, moves)

    @cached_property
    def _others(self) -> list[Move]:
        return self._duties or [move for move in self._opinions if move.space and move != self.played]

    @property
    def _neglected_swap(self) -> Move | None:
        if not self.is_choice:
            return None
        first = next(iter(self._opinions))
        loses = self._opinions[first] - self._opinions[self.played] > NOISE
        return first if loses and first.kind == "swap" else None

    def _search(self, rivals: list[Move], effort: int, turns: int, seed: int) -> None:
        if rivals:
            worths = searched(self.view, [self.played, *rivals], effort, turns, seed)
            rivals = sorted(rivals, key=lambda move: -worths[move])
            self._findings = [Finding(move, max(worths[move] - worths[self.played], 0.0)) for move in rivals]

    def _played_out(self, rival: Move, effort: int) -> Finding:
        """For what the search can't try: a swap, and the choice of a five."""
        gap = duel(self.view, rival, self.played, max(1, effort // _MOVES_IN_A_PLAYOUT), seed=4)
        return Finding(rival, gap.size if gap.size > 2 * gap.error else 0.0)

    def _as_good_as(self, best: Finding, effort: int) -> tuple[Move, ...]:
        if self._opinions[best.better] == 1:
            return tuple(self._duties)
        if best.better.kind == "swap":
            return tuple(move for move in self._opinions if move.kind == "swap")
        likeliest = [best.better, self.played, *self._others[:_MOST_TRIED]]
        rated = analyse(self.view, moves=likeliest, effort=effort, turns=_NEAR, seed=5)
        tried = {each.move: each.win_chance for each in rated}
        # The search and the network differ mostly in what a jack is worth, so each kind gets its own shift.
        shifts = {
            kind: median(gaps or [tried[best.better] - self._opinions[best.better]])
            for kind in (False, True)
            for gaps in [[tried[move] - self._opinions[move] for move in tried if is_jack(move) == kind]]
        }
        # An answer must also win back half of the loss, or a small mistake would be its own cure.
        half = max(min(best.loss, tried[best.better] - tried[self.played]) / 2, NOISE / 4)
        least = tried[best.better] - (NOISE if self._duties else min(NOISE, half))
        return tuple(
            move
            for move in self._others
            if tried.get(move, self._opinions[move] + shifts[is_jack(move)]) >= least
        )


def searched(view: View, moves: list[Move], effort: int, turns: int, seed: int) -> dict[Move, float]:
    """Each move's worth beside the others: what the search finds, and a little of the network's opinion."""
    priors = {each.move: each.win_chance for each in analyse(view, moves=moves, effort=0)}
    leader, *others = analyse(view, moves=moves, effort=effort, turns=turns, seed=seed)
    worths = {leader.move: 0.0}
    for each in others:
        worths[each.move] = prior = priors[each.move] - priors[leader.move]
        if each.search_margin and each.search_chance is not None and leader.search_chance is not None:
            # Each counts by the inverse of its variance.
            share = 1 / (1 + (each.search_margin / 1.96 / (_DOUBT * usual_error(prior))) ** 2)
            worths[each.move] += share * (each.search_chance - leader.search_chance - prior)
    return worths


def is_jack(move: Move) -> bool:
    return move.startswith("J")
