"""Whether Try again is right about an answer: python -m benchmarks.answers [ROUNDS] [CACHE]

The games and the playouts are those of benchmarks/review.py. The best answer is the one that wins most in a
first set of deals, among the review's right answers and the search's favourites. Each answer is then
measured against it in other deals. Playing stops early for one that is plainly on the safe side of its limit.
"""

import random
import shelve
import sys
from collections import defaultdict
from collections.abc import MutableMapping
from dataclasses import dataclass

from benchmarks.review import GRAVE, ROUND, Position, played_game, share
from jackrow.analysis import Question, analyse, questions, review
from jackrow.sim.layout import Array

CLOSE = 0.02
RACE, VERDICT = range(3000, 3004), range(4000, 4020)
SAMPLE = 6
"""So many of the likeliest wrong answers are measured, and as many others by lot for the rest."""


@dataclass
class Score:
    questions: int = 0
    accepted: int = 0
    grave: int = 0
    rejected: float = 0
    close: float = 0

    def __str__(self) -> str:
        return (
            f"{self.questions} questions\n"
            f"  accepted, and lose {GRAVE:.0%}: {share(self.grave, self.accepted)}\n"
            f"  rejected, but within {CLOSE:.0%}: {share(round(self.close), round(self.rejected))}"
        )


def loss(position: Position, best: str, move: str, limit: float) -> float:
    for batches in (2, 4, 8, len(VERDICT)):
        gap = position.gap(best, move, VERDICT[:batches])
        if abs(gap.size - limit) > 2.5 * gap.error:
            break
    return gap.size


def measure(position: Position, question: Question, score: Score) -> None:
    rated = analyse(position.view, seed=RACE[0], namings=True)
    ranked = [str(each.move) for each in rated if each.move in question.legal_moves]
    rivals = dict.fromkeys([*question.good[:3], *ranked[:2]])
    best = max(rivals, key=lambda move: position.gap(move, question.best, RACE).size)
    score.questions += 1
    score.accepted += len(question.good)
    score.grave += sum(loss(position, best, move, GRAVE) >= GRAVE for move in question.good if move != best)
    wrong = [move for move in ranked if move not in question.good]
    likely, rest = wrong[:SAMPLE], wrong[SAMPLE:]
    sampled = random.Random(position.key).sample(rest, min(SAMPLE, len(rest)))
    score.rejected += len(wrong)
    for moves, weight in ((likely, 1.0), (sampled, len(rest) / max(len(sampled), 1))):
        score.close += weight * sum(loss(position, best, move, CLOSE) < CLOSE for move in moves)


def main(rounds: int, cache: MutableMapping[str, Array]) -> None:
    scores: dict[str, Score] = defaultdict(Score)
    for seed, (table, levels, sides) in enumerate(ROUND * rounds):
        record = played_game(levels, sides, seed)
        reviewed = review(record)
        for seat in range(record.players):
            for question in questions(record, reviewed, seat):
                view = record.game(int(question.id) - 1).view(seat)
                measure(Position(f"{record.seed} {question.id}", view, cache), question, scores[table])
        print(f"{seed + 1} of {rounds * len(ROUND)} games", end="\r", file=sys.stderr)
    for table, score in scores.items():
        print(f"{table}: {score}")


if __name__ == "__main__":
    with shelve.open(sys.argv[2]) if len(sys.argv) > 2 else shelve.Shelf({}) as kept:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 2, kept)
