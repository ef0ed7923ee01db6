"""Whether ten games tell the levels apart: python benchmarks/progress.py [GAMES]

Each level plays so many games, against every other level in turn. Then ten of each one's games are
drawn, again and again, to see how often their figures put the levels in order.
"""

import random
import sys
from collections import defaultdict
from itertools import pairwise
from statistics import fmean

from jackrow import Game
from jackrow.analysis import SeatSummary, progress, review
from jackrow.analysis.skill import LEVELS, WINDOW
from jackrow.bots import load_bot
from jackrow.records import Record

PAIRS = (("easy", "medium"), ("medium", "hard"), ("hard", "easy"))
DRAWS = 2000


def summaries(levels: tuple[str, str], seed: int) -> tuple[SeatSummary, ...]:
    game, bots = Game(seed=seed, first=seed % 2), [load_bot(level, seed) for level in levels]
    while not game.is_over:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return review(Record.of(game)).seats


def report(played: dict[str, list[SeatSummary]]) -> None:
    chance = random.Random(0)
    tens = {
        level: [progress(chance.choices(played[level], k=WINDOW)) for _ in range(DRAWS)] for level in LEVELS
    }
    errors = {level: [100 * (ten.error or 0) for ten in tens[level]] for level in LEVELS}
    print(f"{'':8}{'games':>6}{'points a move':>15}{'95% of tens':>16}{'named rightly':>15}")
    for level, games in played.items():
        rate = 100 * sum(game.error for game in games) / sum(game.moves for game in games)
        low, *_, high = sorted(errors[level])[DRAWS // 40 : -DRAWS // 40]
        named = fmean(ten.level == level for ten in tens[level])
        print(f"{level:8}{len(games):>6}{rate:>15.2f}{f'{low:.2f} to {high:.2f}':>16}{named:>15.0%}")
    rows = zip(*(errors[level] for level in LEVELS), strict=True)
    in_order = fmean(all(worse > better for worse, better in pairwise(row)) for row in rows)
    print(f"Ten games each put easy, medium and hard in order in {in_order:.1%} of {DRAWS:,} draws.")


def main(games: int) -> None:
    played: dict[str, list[SeatSummary]] = defaultdict(list)
    for seed in range(3 * games // 2):
        levels = PAIRS[seed % len(PAIRS)]
        for level, summary in zip(levels, summaries(levels, 3000 + seed), strict=True):
            played[level].append(summary)
    report(played)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
