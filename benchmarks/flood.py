"""How long a move and a hint take, in quiet and while one visitor keeps 40 requests for thinking in flight.

python -m benchmarks.flood [--ask hint|outline|qr] [--rounds 6] [--postgres]
"""

import argparse
import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.databases import scratch_database
from benchmarks.wire import Wire
from tests.support.server import Server

IN_FLIGHT = 40
POSITION = {"position": "Hand: 7H JD 2S 3C QH KD AS\nBlue: b5 c5 d5 e5\nGreen: e6 f7 g8 a2"}
Timings = dict[str, list[float]]


async def play(wire: Wire, timings: Timings, moves: int) -> str:
    """Time the moves of a new game, with a hint after every tenth. Gives the table's path."""
    path, tokens = await wire.new_game(2, with_keys=True)
    view = await wire.send("GET", path)
    while view["ply"] < moves and not view["is_over"]:
        token = tokens[view["turn"]]
        move = {"ply": view["ply"], "move": (await wire.send("GET", path, token))["legal_moves"][0]}
        await asyncio.sleep(0.02)  # Or moves would come in step with the flood's answers.
        began = time.perf_counter()
        view = await wire.send("POST", f"{path}/moves", token, move)
        timings["A move"].append(time.perf_counter() - began)
        if view["ply"] % 10 == 0:
            began = time.perf_counter()
            await wire.send("POST", "/api/hint", token, POSITION)
            timings["A hint"].append(time.perf_counter() - began)
    if not view["is_over"]:
        await wire.send("POST", f"{path}/resign", tokens[0])
    return path


async def play_in_flood(wire: Wire, timings: Timings, ask: Callable[[], Awaitable[object]]) -> None:
    answered, over = asyncio.Event(), asyncio.Event()

    async def keep_asking() -> None:
        while not over.is_set():
            await ask()
            answered.set()

    async with asyncio.timeout(300), asyncio.TaskGroup() as flood:
        for _ in range(IN_FLIGHT):
            flood.create_task(keep_asking())
        await answered.wait()
        await play(wire, timings, 30)
        over.set()


async def measure(port: int, kind: str, rounds: int) -> None:
    wire, visitor = Wire(port), Wire(port)
    finished = await play(wire, defaultdict(list), 200)
    requests = {
        "hint": ("POST", "/api/hint", "", POSITION),
        "outline": ("GET", f"{finished}/review/outline"),
        "qr": ("GET", f"{finished}/invitation"),
    }
    quiet: Timings = defaultdict(list)
    flooded: Timings = defaultdict(list)
    for _ in range(rounds):
        await play(wire, quiet, 30)
        await play_in_flood(wire, flooded, partial(visitor.send, *requests[kind]))
    for name in quiet:
        for label, figure in (("median", statistics.median), ("nine in ten", _nine_in_ten)):
            usual, slowed = (1000 * figure(each[name]) for each in (quiet, flooded))
            print(
                f"{name}, {label}: {usual:.1f} ms quiet, {slowed:.1f} ms flooded, {slowed / usual:.1f} times"
            )


def _nine_in_ten(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=10, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ask", choices=["hint", "outline", "qr"], default="hint")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--postgres", action="store_true")
    arguments = parser.parse_args()
    with scratch_database(arguments.postgres) as new, Server(new()) as server:
        asyncio.run(measure(server.port, arguments.ask, arguments.rounds))


if __name__ == "__main__":
    main()
