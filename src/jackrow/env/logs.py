"""The moves of a batch's games, kept for their records."""

from typing import Annotated, Any, Protocol

from jackrow.rules.house import MOST_PLIES
from jackrow.sim.layout import Array, dtype_of


class Log(Protocol):
    moves: Annotated[Array, "i2", (2, MOST_PLIES)]  # of the running game and of the last one, by turns
    page: Annotated[int, "i8"]  # which of the two is the running game's
    ended_plies: Annotated[int, "i8"]
    ended_seed: Annotated[Any, "u8"]


LOG = dtype_of(Log)
