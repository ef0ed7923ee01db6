"""Random two-player games a second through the public API, and the time that `import jackrow` takes."""

import os
import random
import subprocess
import sys
import tempfile
import time

from jackrow import Game

GAMES = 3000
IMPORT = "import time; start = time.perf_counter(); import jackrow; print(time.perf_counter() - start)"


def play_games() -> tuple[float, float]:
    chance = random.Random(1)
    plies = 0
    start = time.process_time()
    for seed in range(GAMES):
        game = Game(seed=seed)
        while not game.is_over:
            game.play(chance.choice(game.legal_moves()))
        plies += game.ply
    seconds = time.process_time() - start
    return GAMES / seconds, plies / seconds


def import_seconds() -> float:
    """From cached bytecode, as after any install or first run."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        times = [
            float(subprocess.check_output([sys.executable, "-c", IMPORT], env=settings)) for _ in range(10)
        ]
    return sorted(times[1:])[4]


def main() -> None:
    games, plies = sorted(play_games() for _ in range(3))[1]
    print(
        f"{games:,.0f} games and {plies:,.0f} plies a processor second (median of 3 runs of {GAMES:,} games)"
    )
    print(f"import jackrow: {import_seconds() * 1000:.0f} ms (median of 9)")


if __name__ == "__main__":
    main()
