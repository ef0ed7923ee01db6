"""The built-in bots by name: a level, perhaps with parameters, as in `expert,weights=FILE,effort=N`."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from jackrow.bots.base import Bot
from jackrow.bots.names import settings_in
from jackrow.bots.simple import SimpleBot
from jackrow.rules.notation import quote

if TYPE_CHECKING:
    from jackrow.evaluation.weights import Weights

_PARAMETERS = {"hard": {"weights": "FILE"}, "expert": {"weights": "FILE", "effort": "N"}}


@dataclass(frozen=True)
class BuiltIn:
    """A built-in bot's level, weights and effort: all that it needs to play alike on any machine."""

    name: str = field(compare=False)
    level: str
    weights: "Weights | None" = None
    """The network's weights, or None for a level that has no network."""
    effort: int = 0

    @classmethod
    def parse(cls, name: str) -> Self:
        """Reads a name that `is_built_in`, and loads its weights now. ValueError says what is wrong."""
        level, comma, rest = name.partition(",")
        taken, given = _PARAMETERS.get(level, {}), settings_in(comma + rest)
        if ",".join([level, *map("=".join, given.items())]) != name or not all(
            value and key in taken for key, value in given.items()
        ):
            usage = "".join(f",{key}={what}" for key, what in taken.items())
            takes = f"is written {level}{usage}" if taken else "takes no parameters"
            raise ValueError(f"there is no bot called {quote(name)}; {level} {takes}")
        if not taken:
            return cls(name, level)
        from jackrow.evaluation.policy import EXPERT_EFFORT
        from jackrow.evaluation.tactics import check_count
        from jackrow.evaluation.weights import load_weights

        effort = given.get("effort", str(EXPERT_EFFORT if level == "expert" else 0))
        number = int(effort) if effort.isdecimal() and len(effort) < 20 else effort
        # A shell leaves a ~ alone in the middle of a word.
        weights = load_weights(os.path.expanduser(given["weights"]) if "weights" in given else None)  # noqa: PTH111
        return cls(name, level, weights, check_count(number, "effort", 0))  # type: ignore[arg-type]

    def make(self, seed: int | None) -> Bot:
        if self.weights is None:
            return SimpleBot(self.level, seed)
        from jackrow.bots.strong import StrongBot

        return StrongBot(self.name, self.weights, self.effort, seed)

    def __str__(self) -> str:
        return self.name
