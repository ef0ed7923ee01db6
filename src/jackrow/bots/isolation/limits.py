"""What a bot in its own process is allowed."""

from dataclasses import dataclass
from numbers import Real

from jackrow.rules.notation import quote


@dataclass(frozen=True)
class Limits:
    move_time: float = 1
    """Seconds for each move."""
    start_time: float = 10
    """Seconds to load, and to get ready for each game."""
    memory: float = 1024
    """Megabytes of memory, for the bot and its child processes together."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= 1e9:
                unit = "megabytes" if name == "memory" else "seconds"
                raise ValueError(f"{name} must be a number of {unit} above 0, not {quote(value)}")
            object.__setattr__(self, name, float(value))
