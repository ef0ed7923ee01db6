"""Many four-player tables on one process: how long a move takes to reach the last screen.

Everyone is a player with a key in a cookie, as on the page.

python -m benchmarks.load [--postgres] [--tables 1000] [--rate 200] [--seconds 60] [--beside FOLDER]

With `--beside`, another checkout's server takes the same load at the same time, and the two are compared.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import time
from contextlib import ExitStack
from pathlib import Path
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


async def run(
    name: str, server: Server, count: int, rate: int, seconds: int, ready: asyncio.Barrier
) -> float:
    """Gives the server's processor seconds."""
    wire, tables, background = Wire(server.port), [], []
    for _ in range(count):
        tables.append(table := LoadedTable(wire, *await wire.new_game(PLAYERS, with_keys=True)))
        background += [asyncio.create_task(table.watch(server.port, seat)) for seat in range(PLAYERS)]
        await table.shown(0)
        background.append(asyncio.create_task(table.keep_alive()))
    await ready.wait()
    gc.disable()  # This client's own pauses would count against the server.
    idle, delays, moves = list(tables), [], []

    async def timed(table: LoadedTable, due: float) -> None:
        await table.move()
        # From when the move was due, so that a stall can't hide the moves that queued behind it.
        delays.append(1000 * (time.perf_counter() - due))
        if not table.latest[0]["table"]["is_over"]:
            idle.append(table)

    process = psutil.Process(server.process.pid)
    used, began = -sum(process.cpu_times()[:2]), time.perf_counter()
    due, memory = began, 0
    for number in range(rate * seconds):
        due += random.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        if not idle:
            raise SystemExit("Every table is waiting or has finished: lower --rate, or raise --tables.")
        moves.append(asyncio.create_task(timed(idle.pop(random.randrange(len(idle))), due)))
        if number % rate == 0:
            memory = max(memory, process.memory_info().rss)
    await asyncio.wait_for(asyncio.gather(*moves), 60)
    used, lasted = used + sum(process.cpu_times()[:2]), time.perf_counter() - began
    await ready.wait()
    stored = sql(server.database_url, "SELECT count(*) FROM moves")[0][0]
    cuts = quantiles(delays, n=100)
    print(f"{name}: {count} tables, {count * PLAYERS} sockets, {rate} moves a second for {seconds} s")
    print(f"to the last screen: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {max(delays):.0f} ms")
    print(f"server: {memory / 1e6:.0f} MB, {used / lasted:.0%} of a core")
    print(f"moves: {len(moves)} sent, {len(delays)} seen on every screen, {stored} stored")
    for task in background:
        task.cancel()
    return used


async def run_all(servers: dict[str, Server], count: int, rate: int, seconds: int) -> None:
    ready = asyncio.Barrier(len(servers))
    used = await asyncio.gather(*(run(*each, count, rate, seconds, ready) for each in servers.items()))
    if len(used) > 1:
        print(f"This checkout takes {used[0] / used[1]:.2f} of the other's processor time.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--beside", type=Path, help="another checkout of jackrow")
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with scratch_database(arguments.postgres) as new_database, ExitStack() as stack:
        servers = {"this checkout": stack.enter_context(Server(new_database()))}
        if arguments.beside:
            other = Server(new_database(), env={"PYTHONPATH": str(arguments.beside / "src")})
            servers[str(arguments.beside)] = stack.enter_context(other)
        uvloop.run(run_all(servers, arguments.tables, arguments.rate, arguments.seconds))


if __name__ == "__main__":
    main()
