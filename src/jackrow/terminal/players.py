"""Who sits in each seat."""

from dataclasses import dataclass

from jackrow._shell import suggest
from jackrow.bots import LEVELS, Bot, load_bot
from jackrow.bots.names import short_name
from jackrow.bots.warmup import choose_promptly
from jackrow.records import Occupant
from jackrow.rules.game import View
from jackrow.rules.moves import Move


@dataclass(frozen=True)
class Player:
    name: str
    """A person's name, which may be empty, or what `load_bot` takes."""
    is_bot: bool = False
    own_bot: Bot | None = None
    """The user's own bot, if any. It is made once for the game, since it may keep notes between moves."""

    @classmethod
    def parse(cls, text: str, seed: int) -> "Player":
        """Reads `human`, `human:NAME` or a bot's name. Naming a user's bot runs its file."""
        kind, _, name = text.partition(":")
        if kind.lower() == "human":
            return cls(Occupant(name).name)
        name = text.removeprefix("bot:")
        if name.lower() in LEVELS:
            return cls(name.lower(), is_bot=True)
        try:
            return cls(name, is_bot=True, own_bot=load_bot(name, seed))
        except ValueError as error:
            advice = "" if ":" in name else ". A person is human, or human:NAME"
            raise ValueError(f"{error}{advice}") from None

    @classmethod
    def from_record(cls, occupant: Occupant) -> "Player":
        """Seats a record's occupant. A user's bot is refused, never run: a record may come from anyone."""
        if not occupant.is_bot:
            return cls(occupant.name)
        if occupant.name not in LEVELS:
            raise ValueError(
                f"this game was played with {occupant}, and a saved game is not trusted to run code; "
                f"list the seats again, as in: {suggest('play', '--resume', 'human', 'my_bot.py:MyBot')}"
            )
        return cls(occupant.name, is_bot=True)

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.name, self.is_bot)

    @property
    def short_name(self) -> str:
        return short_name(self.name) if self.is_bot else self.name

    def choose(self, view: View, seed: int) -> Move:
        return choose_promptly(self.name, view, seed) if self.own_bot is None else self.own_bot.choose(view)
