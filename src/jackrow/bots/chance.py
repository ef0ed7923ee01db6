"""The global generators, which a first bot uses through `random.choice` or `numpy.random`."""

import random
import sys
from typing import Any


def seed_global_chance(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


class OwnChance:
    """A context manager that gives its blocks their own state of the global random generators.

    Each block goes on from where the last left them. Outside, they stay put.
    """

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed
        self._inside: tuple[Any, Any] | None = None

    def __enter__(self) -> None:
        self._outside = _states()
        if self._inside:
            _restore(*self._inside)
        else:
            seed_global_chance(self._seed)

    def __exit__(self, *_: object) -> None:
        self._inside = _states()
        _restore(*self._outside)


def _states() -> tuple[Any, Any]:
    numpy = sys.modules.get("numpy")
    return random.getstate(), numpy and numpy.random.get_state()


def _restore(state: Any, numpy_state: Any) -> None:
    random.setstate(state)
    if numpy_state:
        sys.modules["numpy"].random.set_state(numpy_state)
