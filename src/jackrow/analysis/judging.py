"""What a move gave away, judged only on what its player could see.

Every move gets a glance: a short search against its likeliest rivals. A suspect then gets a trial, which
looks further ahead in fresh deals, so that the luck which made it a suspect can't also convict it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from jackrow.analysis.duels import duel
from jackrow.analysis.threats import better_blocks
from jackrow.evaluation.search import RatedMove, analyse
from jackrow.rules.moves import Move
from jackrow.rules.view import View

NOISE = 0.04
"""A move that loses no more than this is no mistake."""
SUSPECT = 0.025
_RIVALS = 3
_MOST_TRIED = 10
_GLANCE_TURNS, _TRIAL_TURNS = 12, 24
_MOVES_IN_A_PLAYOUT = 40


@dataclass(frozen=True)
class Finding:
    better: Move
    loss: float
    good: tuple[Move, ...] = ()
    """The moves that are about as good as `better`. Empty unless the move was a mistake."""


@dataclass(frozen=True)
class Decision:
    view: View
    played: Move

    @cached_property
    def _opinions(self) -> dict[Move, float]:
        """The network's, best first."""
        return self._rated(analyse(self.view, effort=0, namings=True))

    @cached_property
    def _duties(self) -> list[Move]:
        """The moves that win or else stop a win, if the player neglected to. Best first."""
        if not self.is_choice or self._opinions[self.played] == 1:
            return []
        moves = [move for move in self._opinions if move.space]
        wins = [move for move in moves if self._opinions[move] == 1]
        return wins or better_blocks(self.view, self.played, moves)

    @property
    def is_choice(self) -> bool:
        """A swap costs nothing, since the turn goes on."""
        return self.played.space is not None and len(self._opinions) > 1

    def glance(self, effort: int) -> list[Finding]:
        """What the move loses against each of its rivals, most first. Empty if it has none."""
        if not self.is_choice or self._opinions[self.played] == 1:
            return []
        moves = self._duties or [move for move in self._opinions if move.space and move != self.played]
        # The network is least sure about jacks, so both keeping one and spending one get a hearing.
        kinds = {move.card if _is_jack(move) else None: move for move in reversed(moves)}
        rivals = [
            move
            for move in dict.fromkeys([*moves[:_RIVALS], *kinds.values()])
            if self._duties or self._opinions[move] > self._opinions[self.played] - 2 * NOISE
        ]
        return self._against(rivals, effort, _GLANCE_TURNS, seed=1)

    def is_suspect(self, glanced: list[Finding]) -> bool:
        return bool(self._duties or self._neglected_swap or (glanced and glanced[0].loss > SUSPECT))

    def trial(self, glanced: list[Finding], effort: int) -> Finding:
        rivals = [each.better for each in glanced[:2] if each.loss > glanced[0].loss - SUSPECT]
        found = self._against(rivals, effort * 3 // 4, _TRIAL_TURNS, seed=2)
        best = found[0] if found else Finding(self.played, 0)
        if best.loss > NOISE and best.better.space is self.played.space and best.better.fives:
            best = self._played_out(best.better, effort)
        if best.loss <= NOISE and not self._duties and (swap := self._neglected_swap):
            # Only now, since a better chip teaches more than a better draw.
            best = max(best, self._played_out(swap, effort), key=lambda finding: finding.loss)
        if best.loss <= NOISE and not self._duties:
            return best
        return Finding(best.better, best.loss, self._as_good_as(best, effort // 4))

    @property
    def _neglected_swap(self) -> Move | None:
        first = next(iter(self._opinions))
        loses = self.is_choice and self._opinions[first] - self._opinions[self.played] > NOISE
        return first if loses and first.kind == "swap" else None

    def _against(self, rivals: list[Move], effort: int, turns: int, seed: int) -> list[Finding]:
        if not rivals:
            return []
        chances = self._searched([self.played, *rivals], effort, turns, seed)
        own = chances.pop(self.played)
        return [Finding(move, max(chance - own, 0.0)) for move, chance in chances.items()]

    def _played_out(self, rival: Move, effort: int) -> Finding:
        """For what the search can't try: a swap, and the choice of a five."""
        gap = duel(self.view, rival, self.played, max(1, effort // _MOVES_IN_A_PLAYOUT), seed=3)
        return Finding(rival, gap.size if gap.size > 2 * gap.error else 0.0)

    def _as_good_as(self, best: Finding, effort: int) -> tuple[Move, ...]:
        if self._opinions[best.better] == 1:
            return tuple(self._duties)
        if best.better.kind == "swap":
            return tuple(move for move in self._opinions if move.kind == "swap")
        moves = self._duties or [move for move in self._opinions if move.space and move != self.played]
        tried = self._searched([best.better, *moves[:_MOST_TRIED]], effort, _GLANCE_TURNS, seed=4)
        # The search and the network differ mostly in what a jack is worth, so each kind gets its own shift.
        shifts = {
            kind: median(gaps or [tried[best.better] - self._opinions[best.better]])
            for kind in (False, True)
            for gaps in [[tried[move] - self._opinions[move] for move in tried if _is_jack(move) == kind]]
        }
        chances = {move: tried.get(move, self._opinions[move] + shifts[_is_jack(move)]) for move in moves}
        # An answer must also win back half of the loss, or a small mistake would be its own cure.
        margin = NOISE if self._duties else min(NOISE, best.loss / 2)
        return tuple(move for move in moves if chances[move] >= tried[best.better] - margin)

    def _searched(self, moves: list[Move], effort: int, turns: int, seed: int) -> dict[Move, float]:
        return self._rated(analyse(self.view, moves=moves, effort=effort, turns=turns, seed=seed))

    @staticmethod
    def _rated(rated: Iterable[RatedMove]) -> dict[Move, float]:
        return {each.move: each.win_chance for each in rated}


def _is_jack(move: Move) -> bool:
    return move.startswith("J")
