"""Starts a new game, or finds a saved one. A save is an ordinary record."""

import datetime
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from jackrow.bots import LEVELS
from jackrow.records import ReadError, Record, read_board, read_record
from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.game import Game
from jackrow.terminal.local_game import LocalGame, SaveError, bot_seed
from jackrow.terminal.players import Player
from jackrow.terminal.saves import SaveFile

DEFAULT_BOT = "medium"


def games_folder() -> Path:
    return user_data_path("jackrow", appauthor=False) / "games"


def choose_board(name: str | None, seed: int | None) -> Board:
    if name is None or name == "standard":
        return STANDARD_BOARD
    if name == "shuffled":
        return Board.shuffled(int.from_bytes(os.urandom(8)) if seed is None else seed)
    return read_board(name)


def new_game(game: Game, seats: list[str], path: Path | None, so_far: Record | None = None) -> LocalGame:
    """Starts and saves a game. Unlisted seats get the default bot; with none listed, a person plays first."""
    seats = seats or ["human"]
    players = _seat(game, seats + [DEFAULT_BOT] * (game.players - len(seats)))
    now = datetime.datetime.now()
    if path is None:
        try:
            games_folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(games_folder(), error) from None
        path = games_folder() / f"{now:%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.txt"
    with _holding(path) as file:
        if os.path.lexists(path):
            raise ValueError(f"{path} already exists; add --resume to go on with it, or choose another name")
        local_game = LocalGame(game, players, file, now.date().isoformat())
        if so_far and so_far.moves:
            local_game.inherit(so_far)
        local_game.save()
        if local_game.save_error:  # Better now than after an hour's play.
            raise local_game.save_error
    return local_game


def game_from(record: Record, after: int | None, seats: list[str], path: Path | None) -> LocalGame:
    """Starts a new game from a position in a record.

    With no seats listed, a person is to move, and the record's built-in bots keep their seats.
    """
    so_far = record.until(len(record.moves) if after is None else after)
    game = so_far.game()
    if game.is_over:
        raise ValueError(f"the game ends after {game.ply} moves; choose an earlier point with --after")
    if not seats:
        # Not only those marked as bots, since the arena writes a level bare.
        seats = [each.name if each.name in LEVELS else DEFAULT_BOT for each in record.occupants]
        seats[game.turn] = "human"
    return new_game(game, seats, path, so_far)


def resume_game(seats: list[str], path: Path | None) -> LocalGame:
    """Opens a saved game, by default the latest unfinished one.

    The file may also stand before the seats, as in `--resume game.txt`.
    """
    if seats and not path and (seats[0].lower().endswith(".txt") or os.path.isfile(seats[0])):  # noqa: PTH113
        path, seats = Path(seats[0]), seats[1:]
    with _holding(path or _latest_unfinished()) as file:
        record = file.read()
        if record.is_over:
            advice = "play on from a move with --from and --after"
            raise ValueError(f"{file.path} is finished ({record.result}); {advice}")
        game = record.game()
        players = _seat(game, seats) if seats else list(map(Player.from_record, record.occupants))
    local_game = LocalGame(game, players, file, record.date)
    local_game.inherit(record)
    return local_game


@contextmanager
def _holding(path: Path) -> Iterator[SaveFile]:
    """Locks a save file. It stays locked after the block, unless the game could not be opened."""
    file = SaveFile(path)
    try:
        yield file
    except BaseException:
        file.close()
        raise


def _seat(game: Game, seats: list[str]) -> list[Player]:
    if len(seats) != game.players:
        raise ValueError(f"this game has {game.players} players, but the seats listed number {len(seats)}")
    return [Player.parse(text, bot_seed(game, seat)) for seat, text in enumerate(seats)]


def _latest_unfinished() -> Path:
    """Finds the latest unfinished save. One with no moves is skipped, so that it can't hide a real game."""
    for path in sorted(games_folder().glob("*.txt"), key=lambda path: -path.stat().st_mtime_ns):
        try:
            record = read_record(path)
        except ReadError as error:
            raise ValueError(f"{error}\nMend or move that file, or name another after --resume") from None
        if record.moves and not record.is_over:
            return path
    raise ValueError(f"there is no unfinished game in {games_folder()}; name a file after --resume")
