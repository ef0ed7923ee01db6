"""A whole training, kind after kind, with a checkpoint from which it can go on."""

import hashlib
import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from jackrow._files import write_whole
from jackrow.evaluation.layout import KINDS, NETWORK
from jackrow.evaluation.weights import FORMAT, read_weights, write_weights
from jackrow.training.learner import FROM_NOTHING, REFINING, Learner, first_guess, networks_of, parameters_of

_SECONDS_BETWEEN_CHECKPOINTS = 20


class Training:
    """A run that trains networks from nothing, or else refines the weights in `start`.

    Picks up the checkpoint beside `path`, if there is one. ValueError says why it can't.
    """

    def __init__(self, path: Path, games: int, seed: int, start: Path | None = None) -> None:
        self._path, self._seed = path, seed
        self.checkpoint = path.with_name(f"{path.name}.checkpoint")
        self._method = REFINING if start else FROM_NOTHING
        given = read_weights(start) if start else np.zeros(0, NETWORK)
        if start:
            self._start = parameters_of(given).reshape(len(KINDS), 2)
        else:
            self._start = np.array([first_guess(sides, seed) for sides in (2, 2, 3)])
        digest = hashlib.sha256(given.tobytes()).hexdigest() if start else None
        self._plan = {"format": FORMAT, "games": games, "seed": seed, "from": digest}
        self._steps = [max(1, round(games * share / self._method.batch)) for share in self._method.shares]
        self._done = 0
        self._memory = np.zeros((len(KINDS), 3, 2), NETWORK)
        self._memory[:, 0] = self._start
        if self.checkpoint.exists():
            self._resume()
        self._save()  # A folder that can't be written should not cost any games.

    @property
    def games(self) -> int:
        return self._method.batch * sum(self._steps)

    @property
    def games_played(self) -> int:
        return self._method.batch * self._done

    def run(self, workers: int, go_on: Callable[[str], bool]) -> bool:
        """Trains until done, or until `go_on` says no.

        Returns whether the weights were written. `go_on` is asked before each step, with the kind's name.
        """
        saved = time.monotonic()
        with ThreadPoolExecutor(workers) as threads:
            for kind, steps in enumerate(self._steps):
                learner = Learner(self._method, kind, self._seed, self._memory[kind])
                for number in range(self._done - sum(self._steps[:kind]), steps):
                    if not go_on(KINDS[kind]):
                        self._save()
                        return False
                    if (kind, number) == (1, 0):
                        learned = self._memory[0, 0].view(np.float32) - self._start[0].view(np.float32)
                        self._memory[1, 0].view(np.float32)[:] = self._start[1].view(np.float32) + learned
                    learner.step(number, steps, threads)
                    self._done += 1
                    if time.monotonic() > saved + _SECONDS_BETWEEN_CHECKPOINTS:
                        self._save()
                        saved = time.monotonic()
        self._save()
        write_weights(self._path, networks_of(self._memory[:, 0].flatten()))
        self.checkpoint.unlink()
        return True

    def _save(self) -> None:
        header = json.dumps({**self._plan, "done": self._done}).encode()
        content = header + b"\n" + self._memory.view(np.float32).astype("<f4").tobytes()
        write_whole(content + hashlib.sha256(content).digest(), self.checkpoint)

    def _resume(self) -> None:
        content = self.checkpoint.read_bytes()
        if hashlib.sha256(content[:-32]).digest() != content[-32:]:
            raise ValueError(f"{self.checkpoint} is damaged; delete it to start again")
        header, _, numbers = content[:-32].partition(b"\n")
        plan = json.loads(header)
        if plan["format"] != FORMAT:
            raise ValueError(
                f"{self.checkpoint} is from another version of jackrow; delete it to start again"
            )
        self._done = plan.pop("done")
        if plan["from"] != self._plan["from"]:
            raise ValueError(
                f"{self.checkpoint} is from a training with {'another' if plan['from'] else 'no'} --from; "
                "give the same to go on with it, or delete it to start again"
            )
        if plan != self._plan:
            raise ValueError(
                f"{self.checkpoint} is from a training with --games {plan['games']} --seed {plan['seed']}; "
                "give those to go on with it, or delete it to start again"
            )
        self._memory.view(np.float32).ravel()[:] = np.frombuffer(numbers, "<f4")
