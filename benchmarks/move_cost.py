"""A move beside a bare route, and a move and a start as the stored games grow tenfold.

python -m benchmarks.move_cost [--postgres] [--games 2000]
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from statistics import median

from benchmarks.databases import scratch_database
from benchmarks.wire import Wire
from tests.support.client import RemoteTable
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for

MOVES = 2000
STARTS = 5


def fill(url: str, games: int) -> None:
    """Copies of one finished game, under codes that are spread among those of the games to come."""
    with Server(url) as server:
        table = RemoteTable.started(server, ["bot:medium"] * 4)
        table.wait(lambda view: view["is_over"])
    counting = f"WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {games})"
    letters = [f"substr('BCFGHJKLMPQRSTWXZ', n / {17**place} % 17 + 1, 1)" for place in range(5)]
    columns = {
        "tables": "version, state, due_at, changed_at",
        "games": "number, deal",
        "moves": "game, ply, move, request, mover",
    }
    for name, rest in columns.items():
        copied = f"SELECT {' || '.join(letters)}, {rest} FROM copies, {name} WHERE code = '{table.code}'"
        sql(url, f"{counting} INSERT INTO {name} (code, {rest}) {copied}")


async def timed_moves(wire: Wire) -> AsyncIterator[float]:
    while True:
        path, tokens = await wire.new_game(4)
        view = await wire.send("GET", path)
        while not view["is_over"]:
            token = tokens[view["turn"]]
            view = await wire.send("GET", path, token)
            began = time.perf_counter()
            view = await wire.send(
                "POST", f"{path}/moves", token, {"ply": view["ply"], "move": view["legal_moves"][0]}
            )
            yield time.perf_counter() - began


async def timed_rows(wire: Wire) -> AsyncIterator[float]:
    while True:
        began = time.perf_counter()
        await wire.send("POST", "/")
        yield time.perf_counter() - began


async def in_turns(*sources: AsyncIterator[float]) -> list[float]:
    """Short runs of each in turn, so that all meet the same disk and the same neighbours."""
    times: list[list[float]] = [[] for _ in sources]
    for _ in range(MOVES // 20):
        for source, kept in zip(sources, times, strict=True):
            kept += [await anext(source) for _ in range(20)]
    return [1000 * median(kept) for kept in times]


def start_time(server: Server) -> float:
    server.stop()
    began = time.perf_counter()
    server.start()
    return time.perf_counter() - began


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--games", type=int, default=2000)
    arguments = parser.parse_args()
    sizes = (arguments.games, 10 * arguments.games)
    with scratch_database(arguments.postgres) as new_database, ExitStack() as stack:
        servers = []
        for games in sizes:
            fill(url := new_database(), games)
            servers.append(stack.enter_context(Server(url)))
        starts = zip(*([start_time(server) for server in servers] for _ in range(STARTS)), strict=True)
        port = free_port()
        bare = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.bare_route", servers[0].database_url, str(port)]
        )
        stack.callback(bare.kill)
        wait_for(lambda: is_listening(port))
        row, *moves = asyncio.run(
            in_turns(timed_rows(Wire(port)), *(timed_moves(Wire(each.port)) for each in servers))
        )
    print(f"bare route: {row:.2f} ms")
    for games, move, start in zip(sizes, moves, starts, strict=True):
        print(f"{games} games: a move {move:.2f} ms ({move / row:.1f} times), a start {median(start):.2f} s")


if __name__ == "__main__":
    main()
