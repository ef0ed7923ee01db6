"""One game at this terminal: who may do what, and keeping it saved. Both displays drive it."""

from dataclasses import dataclass, field
from pathlib import Path

from jackrow.analysis import Hint, hint
from jackrow.bots.failures import BotFailure, printable
from jackrow.records import Mover, Record
from jackrow.records.names import clean_name
from jackrow.records.summary import seat_label
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move
from jackrow.rules.shuffle import seed_hash
from jackrow.terminal.players import Player
from jackrow.terminal.saves import SaveFile


class BotError(ValueError):
    """A user's bot raised an error or broke the rules."""


class SaveError(ValueError):
    def __init__(self, path: Path, cause: OSError) -> None:
        super().__init__(f"the game can't be saved in {path}: {cause.strerror}")
        self.why = cause.strerror


def bot_seed(game: Game, number: int) -> int:
    """Derives a bot's seed from the game's. A seeded game repeats, yet a bot can't work the deal back."""
    return int(seed_hash(int(seed_hash(game.seed), 16) + number + 1)[:15], 16)


@dataclass
class LocalGame:
    game: Game
    players: list[Player]
    file: SaveFile
    date: str | None
    hinted: set[int] = field(default_factory=set)
    took_back: set[int] = field(default_factory=set)
    earlier: tuple[Mover, ...] = ()
    """Who made the moves from before this game was opened."""
    save_error: SaveError | None = field(default=None, init=False)
    """Why the latest save failed. The game goes on, and the next move tries again."""
    _moved_at: int | None = field(default=None, init=False)
    """The move at which the game had to change files."""

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def save_notice(self) -> str:
        """What the player must know about saving. A change of file stays on show for a round."""
        if self.save_error:
            return f"The game could not be saved: {self.save_error.why}."
        if self._moved_at is not None and abs(self.game.ply - self._moved_at) < self.game.players:
            return f"Its file was changed elsewhere, so this game is now in {clean_name(self.path.name)}."
        return ""

    def inherit(self, record: Record) -> None:
        """Keep what a record says of the game so far."""
        self.hinted, self.took_back, self.earlier = set(record.hints), set(record.take_backs), record.movers

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.is_bot]

    @property
    def names(self) -> list[str]:
        """Each seat's name.

        An unnamed person's is empty, to go by their colour, unless they are in a team.
        """
        names = [player.short_name for player in self.players]
        if len(names) == self.game.sides:
            return names
        alone = len(self.people) == 1
        return [name or ("you" if alone else f"player {seat + 1}") for seat, name in enumerate(names)]

    @property
    def is_bots_turn(self) -> bool:
        return not self.game.is_over and self.players[self.game.turn].is_bot

    def label(self, seat: int) -> str:
        return seat_label(seat, self.names, self.game.sides)

    def play(self, move: Move) -> None:
        self.game.play(move)
        self.save()

    def ask_bot(self, view: View) -> Move:
        """Gets a bot's move, or raises BotError. It leaves the game alone, so it may run in a thread."""
        player = self.players[view.seat]
        try:
            return player.choose(view, bot_seed(self.game, len(view.history)))
        except BotFailure as error:
            raise BotError(f"{player.name} failed: {error}\n{printable(error.details)}".rstrip()) from error
        except (Exception, SystemExit) as error:
            raise BotError(f"{player.name} failed: {type(error).__name__}: {error}") from error

    def play_for_bot(self, move: Move) -> None:
        try:
            self.play(move)
        except IllegalMoveError as error:
            raise BotError(f"{self.players[self.game.turn].name} made an illegal move: {error}") from error

    def hints(self) -> list[Hint]:
        self._check_alone("Hints are")
        if self.game.is_over or self.is_bots_turn:
            raise ValueError("Hints are for your own turn")
        if self.game.turn not in self.hinted:
            self.hinted.add(self.game.turn)
            self.save()
        return hint(self.game.view(self.game.turn), 3)

    def take_back(self) -> None:
        """Takes the game back to just before the person's latest move."""
        self._check_alone("Taking back is")
        own = [number for number, ply in enumerate(self.game.history) if ply.seat in self.people]
        if not own:
            raise ValueError("You have no move to take back")
        self.game = self.record().until(own[-1]).game()
        self.earlier = self.earlier[: self.game.ply]
        self.took_back.add(self.game.turn)
        self.save()

    def save(self) -> None:
        path = self.path
        try:
            self.file.write(self.record())
            self.save_error = None
        except OSError as error:
            self.save_error = SaveError(self.path, error)
        if self.path != path:
            self._moved_at = self.game.ply

    def record(self) -> Record:
        return Record.of(
            self.game,
            names=[player.occupant for player in self.players],
            date=self.date,
            hints=self.hinted,
            take_backs=self.took_back,
            movers=dict(enumerate(self.earlier)),
        )

    def _check_alone(self, what: str) -> None:
        if len(self.people) != 1:
            raise ValueError(f"{what} only for one person against bots")
