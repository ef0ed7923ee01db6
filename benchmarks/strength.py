"""How often each bot wins, with 95% intervals over paired deals.

    python benchmarks/strength.py [levels] [tables] [expert]

The parts take about half a minute, one minute and an hour of processor time.
"""

import sys

from jackrow.arena import match
from jackrow.rules.seating import TABLES

SEED = 2026
"""Keep it for reporting: tune with any other."""


def report(bots: list[str], games: int, players: int | None = None) -> None:
    result = match(bots, games, SEED, players=players, sides=len(bots))
    print(
        f"{' v '.join(bots):<26}{result.players:>2} players {games:>7,} games: wins {result.win_rates[0]}, "
        f"of the decided {result.decided_rates[0]}, draws {result.draws / games:.1%}",
        flush=True,
    )


def levels() -> None:
    for bots in (["easy", "random"], ["medium", "random"], ["medium", "easy"], ["hard", "medium"]):
        report(bots, 40_000)


def tables() -> None:
    for players, sides in TABLES[1:]:
        report(["hard", *["medium"] * (sides - 1)], 6000, players)
    for level in ("medium", "hard"):
        report([level] * 3, 3000)


def expert() -> None:
    for other in ("hard", "medium"):
        report(["expert", other], 2000)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (levels, tables, expert)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part called {min(unknown)}; choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
