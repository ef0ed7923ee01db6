"""A player's list with 100 games, and with 10,000: python -m benchmarks.my_games [--postgres]"""

import statistics
import sys
import time

from benchmarks.databases import scratch_database
from tests.support.client import RemotePlayer, RemoteTable, ok
from tests.support.server import Server
from tests.support.sql import sql

SIZES = (100, 10_000)
REQUESTS = ("/games", "/games?show=your_turn", "/games?show=finished", "/totals")
ROUNDS = 200


def player_with(server: Server, games: int) -> RemotePlayer:
    """Three running games, and copies of one finished game, each at a table of its own."""
    player = RemotePlayer(server, "Blue")
    played = RemoteTable.between(server, player, "bot:easy")
    played.play_out()
    numbers = (
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {games - 4})"
    )
    for table, columns, values in (
        ("tables", "version, state, changed_at", "version, state, changed_at"),
        ("games", "number, deal, result", "number, deal, result"),
        ("player_games", "player, game, seat, shelf, at", "player, game, seat, 'past', at - n"),
    ):
        copies = f"SELECT code || n, {values} FROM {table}, copies WHERE code = :code"
        sql(
            server.database_url, f"INSERT INTO {table} (code, {columns}) {numbers} {copies}", code=played.code
        )
    for _ in range(3):
        RemoteTable.between(server, player, "bot:easy").next_move()
    return player


def main() -> None:
    with (
        scratch_database("--postgres" in sys.argv) as new_database,
        Server(new_database()) as few,
        Server(new_database()) as many,
    ):
        players = [player_with(server, games) for server, games in zip((few, many), SIZES, strict=True)]
        for path in REQUESTS:
            times: list[list[float]] = [[], []]
            for _ in range(ROUNDS):
                for player, taken in zip(players, times, strict=True):
                    began = time.perf_counter()
                    ok(player.call("GET", path))
                    taken.append(time.perf_counter() - began)
            medians = (
                f"{1000 * statistics.median(taken):.1f} ms with {games:,}"
                for taken, games in zip(times, SIZES, strict=True)
            )
            print(f"{path}: {', '.join(medians)}")


if __name__ == "__main__":
    main()
