"""Learns from nothing by playing itself (REINFORCE), with NumPy alone.

python examples/learn.py [STEPS]
jackrow arena examples/learn.py:LearnedBot random
"""

import os
import sys
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")  # For matrices this small, more threads are slower.

import numpy as np

from jackrow import Move, View
from jackrow.env import BatchEnv, action_mask, move_of, observation

WEIGHTS = Path(__file__).with_name("learned.npy")
GAMES = 128

# The policy weighs each chip by its offset from a space. It is not told that lines matter.
rows, columns = np.divmod(np.arange(100), 10)
offsets = np.sort([abs(rows[:, None] - rows), abs(columns[:, None] - columns)], axis=0)
NEAR = np.dstack([(offsets[0] == a) & (offsets[1] == b) for b in range(1, 5) for a in range(b + 1)])
NEAR = NEAR.reshape(100, -1).astype(np.float32)
KINDS = np.eye(3, dtype=np.float32)[
    [0, 1, 1, 2, 2]
]  # Five planes of actions: a card, wild twice, remove twice.


def features_of(observations: np.ndarray) -> np.ndarray:
    """For each space: our chips and theirs at each offset, and a constant."""
    chips = observations[:, :200].reshape(-1, 100).astype(np.float32)
    ours, theirs = (chips @ NEAR).reshape(len(observations), 2, 100, -1).swapaxes(0, 1)
    return np.dstack([ours, theirs, np.ones_like(ours[..., :1])])


def policy(weights: np.ndarray, features: np.ndarray, masks: np.ndarray) -> np.ndarray:
    scores = np.full(masks.shape, 50, np.float32)  # A swap is free, so it is always taken.
    scores[:, :500] = (KINDS @ weights @ features.swapaxes(1, 2)).reshape(-1, 500)
    scores[masks == 0] = -np.inf
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)


def train(steps: int) -> np.ndarray:
    chance, games = np.random.default_rng(1), BatchEnv(GAMES)
    step = games.reset(seed=1)
    weights = np.zeros((3, features_of(step.observations).shape[2]), np.float32)
    traces = np.zeros((GAMES, *weights.shape), np.float32)  # What would make seat 0's play likelier than 1's.
    for number in range(steps):
        features = features_of(step.observations)
        chances = policy(weights, features, step.action_masks)
        totals = chances.cumsum(axis=1)
        actions = (totals > chance.random((GAMES, 1)) * totals[:, -1:]).argmax(axis=1)
        chances[np.arange(GAMES), actions] -= 1
        signs = np.where(step.seats == 0, -1, 1)[:, None, None]
        traces += signs * (KINDS.T @ chances[:, :500].reshape(GAMES, 5, 100) @ features)
        step = games.step(actions)
        weights += 0.0006 * (1 - number / steps) * np.tensordot(step.rewards[:, 0], traces, 1)
        traces[step.terminated | step.truncated] = 0
        if number % 100 == 99:
            print(f"\r{number + 1} of {steps} steps", end="", flush=True)
    return weights


class LearnedBot:
    extra_files = ("learned.npy",)  # Goes with the bot to a cluster.

    def __init__(self) -> None:
        if not WEIGHTS.exists():
            raise FileNotFoundError(f"train it first: python {__file__}")
        self.weights = np.load(WEIGHTS)

    def choose(self, view: View) -> Move:
        chances = policy(self.weights, features_of(observation(view)[None]), action_mask(view)[None])
        return move_of(chances.argmax(), view.board)


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if len(sys.argv) > 1 else 5000))
    print(f"\nSaved {WEIGHTS}. Now try: jackrow arena {sys.argv[0]}:LearnedBot random")
