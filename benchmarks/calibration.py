"""Whether a stated chance of winning comes true that often, in fresh games of hard against itself.

python benchmarks/calibration.py [GAMES [PLAYERS]]
"""

import random
import sys
from collections import defaultdict
from statistics import fmean

from jackrow.analysis import analyse
from jackrow.arena.games.kernel import transcribe
from jackrow.evaluation.values import win_chances
from jackrow.records import Record
from jackrow.rules.seating import check_table

SEED = 2026
MOMENTS = 8
"""From each game, on average. Many more would add little, since they share its result."""


def gather(games: int, players: int) -> dict[str, list[tuple[int, float, bool]]]:
    """For each kind of estimate: the game's number, the stated chance, and whether that side won."""
    sides, chance, found = check_table(players)[1], random.Random(SEED), defaultdict(list)
    for number in range(games):
        record = Record.of(transcribe(["hard"] * sides, number * sides, seed=SEED, players=players))
        game, stated = record.game(0), []
        for move in record.moves:
            if chance.random() < MOMENTS / 45:
                mover, onlooker = game.view(game.turn), game.view(chance.randrange(players))
                stated.append(
                    ("after a move", mover.side, analyse(mover, effort=0, moves=[move])[0].win_chance)
                )
                stated.append(("at any moment", onlooker.side, win_chances(onlooker)[onlooker.side]))
            game.play(move)
        for kind, side, estimate in stated:
            found[kind].append((number, estimate, game.winner == side))
    return found


def report(rows: list[tuple[int, float, bool]]) -> None:
    for tenth in range(10):
        own = [row for row in rows if min(int(row[1] * 10), 9) == tenth]
        if not own:
            continue
        stated, won = fmean(row[1] for row in own), fmean(row[2] for row in own)
        by_game: dict[int, float] = defaultdict(float)
        for number, estimate, has_won in own:
            by_game[number] += has_won - estimate - (won - stated)
        margin = 1.96 * sum(error**2 for error in by_game.values()) ** 0.5 / len(own)
        print(
            f"  stated {stated:5.1%}, won {won:5.1%}: {100 * (won - stated):+.1f} ± {100 * margin:.1f} points"
        )


if __name__ == "__main__":
    games, players = [*map(int, sys.argv[1:]), *(10_000, 2)[len(sys.argv) - 1 :]]
    for kind, rows in sorted(gather(games, players).items()):
        print(f"Chances {kind}: {len(rows):,} from {games:,} games of {players} players")
        report(rows)
