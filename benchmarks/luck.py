"""Checks luck against skill by experiment: python benchmarks/luck.py [GAMES]"""

import sys
from collections.abc import Iterable
from statistics import correlation, fmean, stdev

from jackrow import Game
from jackrow.analysis import Review, review
from jackrow.bots import load_bot
from jackrow.records import Record


def reviewed_game(levels: list[str], seed: int) -> Review:
    game = Game(seed=seed, first=seed % 2)
    bots = [load_bot(level, seed) for level in levels]
    while not game.is_over:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return review(Record.of(game), effort=0)


def interval(values: Iterable[float], scale: int = 100) -> str:
    scaled = [scale * value for value in values]
    return f"{fmean(scaled):+.1f} ± {1.96 * stdev(scaled) / len(scaled) ** 0.5:.1f}"


def main(games: int) -> None:
    print(f"{games} games against hard each; a game's mean in points of win chance, with 95% intervals")
    print(
        f"{'':8}{'luck':>14}{'given away':>14}{'spare jacks':>14}{'luckier side won':>18}{'correlation':>13}"
    )
    for number, level in enumerate(("easy", "medium", "hard")):
        reviews = [reviewed_game([level, "hard"], number * games + seed) for seed in range(games)]
        rows = [each.summary[0] for each in reviews]
        edges = [each.summary[0].luck - each.summary[1].luck for each in reviews]
        results = [{0: 1, None: 0, 1: -1}[each.winner] for each in reviews]
        luckier_won = fmean(edge * result > 0 for edge, result in zip(edges, results, strict=True))
        agreement = f"{correlation(edges, results):.2f}" if len(set(results)) > 1 else "-"
        print(
            f"{level:8}{interval(row.luck for row in rows):>14}{interval(row.given_away for row in rows):>14}"
            f"{interval((row.jacks - row.jacks_expected for row in rows), 1):>14}"
            f"{luckier_won:>18.0%}{agreement:>13}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 15)
