"""Many four-player tables on one process: how long a move takes to reach the last screen.

Everyone is a player with a key in a cookie, as on the page.

python -m benchmarks.load [--postgres] [--tables 1000] [--rate 200] [--seconds 60]
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import time
from statistics import quantiles

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.databases import scratch_database
from benchmarks.wire import Wire
from tests.support.server import Server
from tests.support.sql import sql

PLAYERS = 4
PING_AFTER_QUIET_SECONDS = 8


class LoadedTable:
    def __init__(self, wire: Wire, path: str, tokens: list[str]) -> None:
        self.wire, self.path, self.tokens = wire, path, tokens
        self.sockets: list[ClientConnection] = []
        self.latest = [{"table": {"ply": -1}}] * PLAYERS
        self.arrived = asyncio.Event()
        self.heard_at = time.perf_counter()

    async def watch(self, port: int, seat: int) -> None:
        address = f"ws://127.0.0.1:{port}{self.path}/socket"
        options = {"additional_headers": {"Cookie": self.wire.cookies[self.tokens[seat]]}, "open_timeout": 60}
        async with connect(address, proxy=None, ping_interval=None, **options) as socket:
            await socket.send(json.dumps({"tokens": [self.tokens[seat]]}))
            self.sockets.append(socket)
            async for text in socket:
                self.heard_at = time.perf_counter()
                if (message := json.loads(text))["type"] == "table":
                    self.latest[seat] = message
                    self.arrived.set()

    async def shown(self, ply: int) -> None:
        while any(message["table"]["ply"] < ply for message in self.latest):
            self.arrived.clear()
            await self.arrived.wait()

    async def move(self) -> None:
        table = self.latest[0]["table"]
        move = random.choice(self.latest[table["turn"]]["hands"][0]["legal_moves"])
        body = {"ply": table["ply"], "move": move}
        sending = self.wire.send("POST", f"{self.path}/moves", self.tokens[table["turn"]], body)
        await asyncio.gather(sending, self.shown(table["ply"] + 1))

    async def keep_alive(self) -> None:
        """Pings as the page does."""
        while True:
            await asyncio.sleep(self.heard_at + PING_AFTER_QUIET_SECONDS - time.perf_counter())
            if time.perf_counter() >= self.heard_at + PING_AFTER_QUIET_SECONDS:
                self.heard_at = time.perf_counter()
                for socket in self.sockets:
                    await socket.send("ping")


async def run(server: Server, count: int, rate: int, seconds: int) -> None:
    wire, tables, background = Wire(server.port), [], []
    for _ in range(count):
        tables.append(table := LoadedTable(wire, *await wire.new_game(PLAYERS, with_keys=True)))
        background += [asyncio.create_task(table.watch(server.port, seat)) for seat in range(PLAYERS)]
        await table.shown(0)
        background.append(asyncio.create_task(table.keep_alive()))
    gc.disable()  # This client's own pauses would count against the server.
    idle, delays, moves = list(tables), [], []

    async def timed(table: LoadedTable, due: float) -> None:
        await table.move()
        # From when the move was due, so that a stall can't hide the moves that queued behind it.
        delays.append(1000 * (time.perf_counter() - due))
        if not table.latest[0]["table"]["is_over"]:
            idle.append(table)

    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    due, memory = time.perf_counter(), 0
    for number in range(rate * seconds):
        due += random.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        if not idle:
            raise SystemExit("Every table is waiting or has finished: lower --rate, or raise --tables.")
        moves.append(asyncio.create_task(timed(idle.pop(random.randrange(len(idle))), due)))
        if number % rate == 0:
            memory = max(memory, process.memory_info().rss)
    await asyncio.wait_for(asyncio.gather(*moves), 60)
    stored = sql(server.database_url, "SELECT count(*) FROM moves")[0][0]
    cuts = quantiles(delays, n=100)
    print(f"{count} tables, {count * PLAYERS} sockets, {rate} moves a second for {seconds} s")
    print(f"to the last screen: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {max(delays):.0f} ms")
    print(f"server: {memory / 1e6:.0f} MB, {process.cpu_percent():.0f}% of a core")
    print(f"moves: {len(moves)} sent, {len(delays)} seen on every screen, {stored} stored")
    for task in background:
        task.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with scratch_database(arguments.postgres) as new_database, Server(new_database()) as server:
        uvloop.run(run(server, arguments.tables, arguments.rate, arguments.seconds))


if __name__ == "__main__":
    main()
