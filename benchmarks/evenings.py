"""Plays simulated evenings, and prints the story and the seed of each that fails.

python -m benchmarks.evenings [--postgres] [--first 0] [--evenings 100000] [--minutes M]
"""

import argparse
import gc
import math
import time
from collections.abc import Iterator

from benchmarks.databases import scratch_database
from tests.evenings.evening import play_evenings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--evenings", type=int, default=100_000)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop early after this long")
    arguments = parser.parse_args()
    deadline, played, failed = time.monotonic() + 60 * arguments.minutes, 0, 0

    def seeds() -> Iterator[int]:
        nonlocal played
        while played < arguments.evenings and time.monotonic() < deadline:
            yield arguments.first + played
            played += 1
            if played == 1:  # What is loaded by now lives to the end, and need not be searched for garbage.
                gc.freeze()
                gc.set_threshold(50_000)
            if played % 1000 == 0:
                print(f"{played} played, {failed} failed", flush=True)

    def report(failure: AssertionError) -> None:
        nonlocal failed
        failed += 1
        print(failure, end="\n\n", flush=True)

    with scratch_database(arguments.postgres) as new_database:
        granted = play_evenings(seeds(), report, new_database())
    print("Granted:", ", ".join(f"{count} {route}" for route, count in granted.most_common()))
    print(f"{failed} of {played} evenings failed, in {time.process_time():.0f} processor-seconds.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
