"""Who sits in each seat."""

from dataclasses import dataclass

from jackrow.bots import LEVELS, Bot, load_bot
from jackrow.bots.warmup import choose_promptly
from jackrow.records.names import clean_name
from jackrow.rules.moves import Move
from jackrow.rules.view import View

_BOT = "bot:"


def level_in(record_name: str) -> str | None:
    """The built-in bot that a name in a record stands for."""
    return next((level for level in LEVELS if record_name == _BOT + level), None)


@dataclass(frozen=True)
class Player:
    name: str
    """A person's name, which may be empty, or what `load_bot` takes."""
    is_bot: bool = False
    own_bot: Bot | None = None
    """A user's class is made once for the game, since it may keep notes between moves."""

    @classmethod
    def parse(cls, text: str, seed: int) -> "Player":
        """From `human`, `human:NAME` or a bot. Naming a user's bot runs its file."""
        kind, _, name = text.partition(":")
        if kind.lower() == "human":
            if clean_name(name).startswith(_BOT):
                raise ValueError(f"a person's name can't start with '{_BOT}', which marks a bot in a record")
            return cls(clean_name(name))
        name = text.removeprefix(_BOT)
        if name.lower() in LEVELS:
            return cls(name.lower(), is_bot=True)
        try:
            return cls(name, is_bot=True, own_bot=load_bot(name, seed))
        except ValueError as error:
            advice = "" if ":" in name else ". A person is human, or human:NAME"
            raise ValueError(f"{error}{advice}") from None

    @classmethod
    def from_record(cls, name: str) -> "Player":
        """A record may come from anyone, so what it names is never run."""
        if not name.startswith(_BOT):
            return cls(name)
        level = level_in(name)
        if level is None:
            raise ValueError(
                f"this game was played with {name}, and a saved game is not trusted to run code; "
                "list the seats again, as in: jackrow play --resume human my_bot.py:MyBot"
            )
        return cls(level, is_bot=True)

    @property
    def record_name(self) -> str:
        return _BOT + self.name if self.is_bot else self.name

    @property
    def short_name(self) -> str:
        return self.name.rpartition(":")[2] if self.is_bot else self.name

    def choose(self, view: View, seed: int) -> Move:
        return choose_promptly(self.name, view, seed) if self.own_bot is None else self.own_bot.choose(view)
