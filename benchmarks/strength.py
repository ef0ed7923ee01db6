"""How often each bot wins, with 95% intervals over paired deals.

    python benchmarks/strength.py [levels] [tables]

Each part takes a few minutes of processor time.
"""

import sys

from jackrow.arena import Estimate, match
from jackrow.rules.seating import TABLES

SEED = 2026
"""Keep it for reporting: tune with any other."""


def _shown(rate: Estimate) -> str:
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def report(bots: list[str], games: int, players: int | None = None) -> None:
    result = match(bots, games, SEED, players=players, sides=len(bots))
    print(
        f"{' v '.join(bots):<26}{result.players:>2} players {games:>7,} games: "
        f"wins {_shown(result.win_rates[0])}, "
        f"of the decided {_shown(result.decided_rates[0])}, draws {result.draws / games:.1%}",
        flush=True,
    )


def levels() -> None:
    for bots in (["easy", "random"], ["medium", "random"], ["medium", "easy"], ["hard", "medium"]):
        report(bots, 40_000)


def tables() -> None:
    for players, sides in TABLES[1:]:
        report(["hard", *["medium"] * (sides - 1)], 4000, players)
    for level in ("medium", "hard"):
        report([level] * 3, 3000)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (levels, tables)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part called {min(unknown)}; choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
