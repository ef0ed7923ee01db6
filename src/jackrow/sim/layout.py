"""Records that mypy and NumPy both understand.

A record is declared once, as a Protocol whose fields are `Annotated` with their NumPy type and shape.
Compiled code reads the fields as attributes, `game.turn`, and Python by name, `game["turn"]`.
"""

import inspect
from typing import Any, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
_Record_co = TypeVar("_Record_co", covariant=True)


class Rows(Protocol[_Record_co]):
    """An array of records, which is how Python hands them to compiled code."""

    def __getitem__(self, row: int, /) -> _Record_co: ...

    def __len__(self) -> int: ...


def dtype_of(record: type) -> np.dtype[np.void]:
    fields = inspect.get_annotations(record).items()
    return np.dtype([(name, *hint.__metadata__) for name, hint in fields], align=True)


def aligned(count: int, dtype: np.dtype[np.void]) -> Array:
    """Zeroed records that start on a cache line, where vector loads are fastest."""
    memory = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * dtype.itemsize].view(dtype)
