"""What slow games cost while nobody looks at them: one server with a single table, beside one with many.

python -m benchmarks.at_rest [--postgres] [--tables 100000] [--seconds 180]
"""

import argparse
import time
from itertools import islice, product

import psutil
from sqlalchemy import text

from benchmarks.databases import scratch_database
from jackrow.bots.warmup import is_warm, warm_up
from jackrow.store import schema
from tests.support.client import RemotePlayer, RemoteTable
from tests.support.server import Server
from tests.support.sql import connected

MOVES = 20
SETTLING_SECONDS = 30
"""For the server to load its bots."""


def fill(url: str, count: int) -> RemoteTable:
    """One game is played, with three days to a turn, and copied. Gives the last of the tables."""
    with Server(url) as server:
        family = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
        table = RemoteTable.between(server, *family, settings={"pace": "slow", "turn_seconds": 259_200})
        for _ in range(MOVES):
            table.play_one()
    codes = ("".join(letters) for letters in product("BCDFGHJKLM", repeat=6))
    copies = [{"code": code} for code in islice((code for code in codes if code != table.code), count - 1)]
    if copies:
        with connected(url) as connection:
            connection.execute(text("CREATE TEMPORARY TABLE copies (code TEXT)"))
            connection.execute(text("INSERT INTO copies VALUES (:code)"), copies)
            for kind in (schema.tables, schema.games, schema.moves, schema.player_games):
                names = ", ".join(column.name for column in kind.columns if column.name != "code")
                rows = f"SELECT copies.code, {names} FROM copies CROSS JOIN {kind} WHERE {kind}.code = :code"
                connection.execute(text(f"INSERT INTO {kind} (code, {names}) {rows}"), {"code": table.code})
            connection.execute(schema.status.update().values(table_count=count))
            connection.commit()
        table.code = copies[-1]["code"]
    return table


def processor_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=100_000)
    parser.add_argument("--seconds", type=int, default=180)
    arguments = parser.parse_args()
    warm_up()
    is_warm(300)
    with scratch_database(arguments.postgres) as new_database:
        counts = (1, arguments.tables)
        tables = [fill(new_database(), count) for count in counts]
        with Server(tables[0].server.database_url) as few, Server(tables[1].server.database_url) as many:
            processes = [psutil.Process(server.process.pid) for server in (few, many)]
            time.sleep(SETTLING_SECONDS)
            starts = [processor_seconds(process) for process in processes]
            time.sleep(arguments.seconds)
            for count, process, start in zip(counts, processes, starts, strict=True):
                share = (processor_seconds(process) - start) / arguments.seconds
                memory = process.memory_info().rss / 1e6
                print(f"{count:,} at rest: {memory:.0f} MB, {share:.2%} of a core, {start:.1f} s to start")
            tables[1].server = many
            print(f"the last of them plays on: move {tables[1].play_one()['ply']}")


if __name__ == "__main__":
    main()
