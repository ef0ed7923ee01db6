"""How long a person waits for `expert`, alone and beside many tables of bots that nobody watches.

python -m benchmarks.crowd [--tables 200] [--bot-delay 0.9]
"""

import argparse
import statistics
import time

from benchmarks.databases import scratch_database
from tests.support.client import RemoteTable
from tests.support.server import Server


def waits(server: Server, games: int = 2, turns: int = 8) -> list[float]:
    seconds = []
    for _ in range(games):
        table = RemoteTable.dealt(server, ["human", "bot:expert"])
        with table.socket(table.tokens[0]) as screen:
            for _ in range(turns):
                began, ply = time.monotonic(), table.play_one()["ply"]
                screen.until(lambda view, ply=ply: view["turn"] == 0 and view["ply"] >= ply)
                seconds.append(time.monotonic() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--bot-delay", default="0.9")
    arguments = parser.parse_args()
    with scratch_database(False) as new, Server(new(), "--bot-delay", arguments.bot_delay) as server:
        waits(server, games=1)  # The compiled code is loaded meanwhile.
        alone = waits(server)
        for _ in range(arguments.tables):
            RemoteTable.started(server, ["bot:expert"] * 2)
        crowded = waits(server)
    for name, seconds in (("Alone", alone), (f"Beside {arguments.tables} tables", crowded)):
        print(f"{name}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
