"""Kills server processes at random moments during play, and checks every game afterwards.

python -m benchmarks.soak [--postgres] [--kills 100]
"""

import argparse

from benchmarks.databases import scratch_database
from tests.support.soak import Soak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with scratch_database(arguments.postgres) as new_database:
        soak = Soak(new_database(), arguments.seed)
        soak.run(arguments.kills, tables=3)
    print(
        f"{arguments.kills} kills: {soak.games} games finished, and each of {soak.acknowledged} acknowledged "
        f"moves is stored once. {soak.sent_again} requests had to be sent again."
    )


if __name__ == "__main__":
    main()
