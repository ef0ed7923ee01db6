"""One game at a table, and how it ended."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from jackrow.records import parse_record
from jackrow.rules.game import Game
from jackrow.tables.state import Ending, GameHeader, Participant

Mover = Literal["player", "bot", "clock", "fallback"]
"""What made a move. `fallback` is the stand-in bot, moving for a seat's own bot that failed."""


class LoggedMove(NamedTuple):
    move: str
    """The move as played, naming its fives wherever there was a choice."""
    request: str
    """The move as asked for, which identifies the same request when it comes again."""
    mover: Mover


class Result(BaseModel):
    """How a game ended. It is stored with the game, so that listing it takes no replay."""

    ending: Ending
    winner: int | None
    plies: int
    stood_in_seats: tuple[int, ...]
    ended_at: float


@dataclass
class TableGame:
    """One game at a table, which is its header and its log; `game` follows from them."""

    header: GameHeader
    game: Game
    log: list[LoggedMove] = field(default_factory=list)

    @classmethod
    def replay(cls, header: GameHeader, log: list[LoggedMove]) -> Self:
        if header.opening is None:
            game = Game(
                header.players,
                header.sides,
                int(header.seed, 16),
                first=header.first,
                rules=header.rules.house_rules(),
            )
        else:
            game = parse_record(header.opening).game()
        for logged in log:
            game.play(logged.move)
        return cls(header, game, log)

    @property
    def first_logged_ply(self) -> int:
        """The ply at which the log starts, which is above 0 in a game that goes on from a record."""
        return self.game.ply - len(self.log)

    def logged(self, ply: int) -> LoggedMove | None:
        return self.log[ply - self.first_logged_ply] if self.first_logged_ply <= ply < self.game.ply else None

    def amend(self, **changes: object) -> None:
        self.header = self.header.model_copy(update=changes)

    def amend_lineup(self, chosen: Callable[[Participant], bool], **changes: object) -> None:
        lineup = (each.model_copy(update=changes) if chosen(each) else each for each in self.header.lineup)
        self.amend(lineup=tuple(lineup))

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.header.stopped

    @property
    def winner(self) -> int | None:
        if not self.header.stopped:
            return None if self.game.winner in self.header.conceded_sides else self.game.winner
        standing = set(range(self.header.sides)) - set(self.header.conceded_sides)
        return standing.pop() if len(standing) == 1 else None

    @property
    def ending(self) -> Ending | None:
        if self.header.stopped:
            if self.winner is None:
                return "abandoned"
            return (
                "time"
                if self.header.resigned_seats[-1:] == self.header.timed_out_seats[-1:] != ()
                else "resignation"
            )
        if self.game.is_over:
            return "draw" if self.winner is None else "sequences"
        return None

    def result(self, ended_at: float) -> Result:
        """Sums up a game that is over."""
        history, lineup = self.game.history, self.header.lineup
        helped = {
            history[ply].seat
            for ply, logged in enumerate(self.log, self.first_logged_ply)
            if logged.mover == "fallback" or (logged.mover != "player" and not lineup[history[ply].seat].bot)
        }
        return Result(
            ending=self.ending or "abandoned",
            winner=self.winner,
            plies=self.game.ply,
            stood_in_seats=tuple(sorted(helped)),
            ended_at=ended_at,
        )
