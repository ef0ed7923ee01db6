"""How right the review is, and how fast: python benchmarks/review.py [ROUNDS] [CACHE]

A round is six games: four of two players, one of two teams and one of three sides. The truth about a move
comes from whole games that hard plays out from paired deals, none of which the review has met. It takes
most of the time, so CACHE names a file that keeps it from run to run.
"""

import shelve
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from jackrow import Game, View
from jackrow.analysis import analyse, review
from jackrow.analysis.duels import Gap, wins_after
from jackrow.bots import load_bot
from jackrow.records import Record
from jackrow.sim.layout import Array

ROUND = [
    ("two players", ["medium", "medium"], 2),
    ("two players", ["easy", "medium"], 2),
    ("two teams", ["medium", "medium", "easy", "medium"], 2),
    ("two players", ["medium", "medium"], 2),
    ("two players", ["medium", "hard"], 2),
    ("three sides", ["medium", "easy", "medium"], 3),
]
GRAVE = 0.08
BATCH = 100
RACE, VERDICT = range(1000, 1004), range(2000, 2012)
"""The seeds of the batches that find a move's best rival, and of those that then measure the two."""
CALM_SAMPLE = 8
"""Of the moves that neither hard nor expert objects to, one in so many is played out, and counts for all."""


@dataclass
class Position:
    key: str
    view: View
    cache: MutableMapping[str, Array]

    def gap(self, move: str, played: str, seeds: range) -> Gap:
        return Gap.between(self._wins(move, seeds), self._wins(played, seeds))

    def _wins(self, move: str, seeds: range) -> Array:
        keys = {f"{self.key} {move} {seed}": seed for seed in seeds}
        for key in (key for key in keys if key not in self.cache):
            self.cache[key] = wins_after(self.view, move, BATCH, keys[key])
        return np.concatenate([self.cache[key] for key in keys])

    def loses_gravely(self, played: str, rivals: list[str]) -> bool:
        """A rival drops out as soon as it is unlikely to be that much better."""
        for batches in range(1, len(RACE) + 1):
            gaps = {rival: self.gap(rival, played, RACE[:batches]) for rival in rivals}
            rivals = [rival for rival, gap in gaps.items() if gap.size + 1.65 * gap.error > GRAVE]
            if not rivals:
                return False
        return self.gap(max(rivals, key=lambda rival: gaps[rival].size), played, VERDICT).size >= GRAVE

    def grave_weight(self, played: str) -> int:
        """How many gravely losing moves this one stands for."""
        if f"{self.key} grave" not in self.cache:
            opinions = [analyse(self.view, effort=0), analyse(self.view, effort=2000, seed=RACE[0])]
            losses = [
                rated[0].win_chance - next(each.win_chance for each in rated if each.move == played)
                for rated in opinions
            ]
            weight = 1 if max(losses) > 0.025 else CALM_SAMPLE * (len(self.view.history) % 16 in (4, 13))
            liked = [each.move for each in (*opinions[1][:2], *opinions[0][:3]) if each.move != played]
            rivals = list(dict.fromkeys(map(str, liked)))[:3]
            self.cache[f"{self.key} grave"] = np.array(weight and weight * self.loses_gravely(played, rivals))
        return int(self.cache[f"{self.key} grave"])


@dataclass
class Score:
    seconds: list[float] = field(default_factory=list)
    shown: list[tuple[float, float]] = field(default_factory=list)
    """Each mistake's stated and true size."""
    grave: list[tuple[int, bool]] = field(default_factory=list)
    """Each grave move's weight, and whether it was shown."""

    def __str__(self) -> str:
        stated, true = np.array(self.shown or [(0.0, 0.0)]).T
        weights, found = np.array(self.grave or [(1, False)]).T
        ratio = true.sum() / stated.sum()
        spread = 1.96 * np.std(true - ratio * stated) * len(true) ** 0.5 / stated.sum()
        return (
            f"{len(self.seconds)} games, {fmean(self.seconds):.1f} s each, at most {max(self.seconds):.1f}\n"
            f"  hold: {share(int((true > 0).sum()), len(true))}\n"
            f"  true size: {ratio:.0%} ± {spread:.0%} of the stated, whose mean is {stated.mean():.1%}\n"
            f"  found, of those that lose {GRAVE:.0%}: {share(int(weights @ found), int(weights.sum()))}"
        )


def share(some: int, count: int) -> str:
    """With Wilson's 95% interval."""
    middle = (some + 1.92) / (count + 3.84)
    half = 1.96 * (some * (count - some) / count + 0.96) ** 0.5 / (count + 3.84)
    return f"{some} of {count}, {some / count:.1%} ({abs(middle - half):.0%} to {middle + half:.0%})"


def played_game(levels: list[str], sides: int, seed: int) -> Record:
    game = Game(len(levels), sides, seed, first=seed % len(levels))
    bots = [load_bot(level, seed + seat) for seat, level in enumerate(levels)]
    while not game.is_over:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return Record.of(game)


def positions(record: Record, cache: MutableMapping[str, Array]) -> Iterator[tuple[int, Position, str]]:
    game = record.game(0)
    for ply, move in enumerate(record.moves, 1):
        if move.space:
            bare = move.partition("=")[0]
            yield ply, Position(f"{record.seed} {ply}", game.view(game.turn), cache), bare
        game.play(move)


def main(rounds: int, cache: MutableMapping[str, Array]) -> None:
    scores: dict[str, Score] = defaultdict(Score)
    review(Record.of(Game(seed=0)))
    for seed, (table, levels, sides) in enumerate(ROUND * rounds):
        record, score = played_game(levels, sides, seed), scores[table]
        start = time.process_time()
        mistakes = {mistake.ply: mistake for mistake in review(record).mistakes}
        score.seconds.append(time.process_time() - start)
        for ply, position, played in positions(record, cache):
            if mistake := mistakes.get(ply):
                score.shown.append((mistake.loss, position.gap(mistake.better, played, VERDICT).size))
            if weight := position.grave_weight(played):
                score.grave.append((weight, mistake is not None))
        print(f"{seed + 1} of {rounds * len(ROUND)} games", end="\r", file=sys.stderr)
    for table, score in scores.items():
        print(f"{table}: {score}")


if __name__ == "__main__":
    with shelve.open(sys.argv[2]) if len(sys.argv) > 2 else shelve.Shelf({}) as kept:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 2, kept)
