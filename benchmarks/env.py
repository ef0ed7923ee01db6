"""Steps a second on one core, with observations, masks and the choice of a random legal action included.

The moves of bots take time, but are not counted as steps.

PettingZoo's connect_four needs pygame: pip install pygame-ce
"""

import random
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

import gymnasium

from jackrow.env import BatchEnv, env


def batched(count: int, players: int, bots: str | None = None) -> int:
    games, rounds = BatchEnv(count, players, bots=bots), (200_000 if bots else 1_000_000) // count
    games.reset(seed=1)
    for _ in range(rounds):
        games.step(games.random_actions())
    return rounds * count


def turn_by_turn(table: Any) -> int:
    chance, steps = random.Random(1), 0
    table.reset(seed=1)
    while steps < 20_000:
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            table.step(None if terminated or truncated else chance.choice(seen["action_mask"].nonzero()[0]))
            steps += not (terminated or truncated)
        table.reset()
    return steps


def one_learner() -> int:
    table, chance = gymnasium.make("jackrow.env:Sequence-v0"), random.Random(1)
    table.reset(seed=1)
    for _ in range(2000):
        if any(table.step(chance.choice(table.unwrapped.action_masks().nonzero()[0]))[2:4]):
            table.reset()
    return 2000


def report(name: str, run: Callable[[], int]) -> None:
    speeds = []
    for _ in range(4):
        start = time.process_time()
        speeds.append(run() / (time.process_time() - start))
    print(f"{name:<38}{sorted(speeds[1:])[1]:>12,.0f} steps a second")


def main() -> None:
    print("Median of 3 runs after one to warm up, in processor time")
    for count, players in ((64, 2), (256, 2), (4096, 2), (256, 12)):
        report(f"BatchEnv({count}, players={players})", partial(batched, count, players))
    for level in ("medium", "hard"):
        report(f'BatchEnv(256, bots="{level}")', partial(batched, 256, 2, level))
    report("Sequence-v0, against medium", one_learner)
    report("env()", partial(turn_by_turn, env()))
    if find_spec("pygame"):
        from pettingzoo.classic.connect_four import connect_four

        report("PettingZoo's connect_four", partial(turn_by_turn, connect_four.env()))
    else:
        print("To compare with PettingZoo's connect_four, run: pip install pygame-ce")


if __name__ == "__main__":
    main()
