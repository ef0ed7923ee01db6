"""Records, positions and boards on disk."""

import os
from pathlib import Path

from jackrow._files import write_whole
from jackrow.records.boards import parse_board
from jackrow.records.errors import ReadError
from jackrow.records.games import parse_record
from jackrow.records.lines import MAX_BYTES
from jackrow.records.positions import parse_position
from jackrow.records.record import Record
from jackrow.rules.board import Board
from jackrow.rules.game import View


def read_record(path: str | os.PathLike[str]) -> Record:
    """Reads a game record from a file, and checks every move. Raises ReadError if it can't."""
    return parse_record(read_bytes(path), os.fspath(path))


def read_position(path: str | os.PathLike[str]) -> View:
    """Reads a position from a file, as the view of the player to move. Raises ReadError if it can't."""
    return parse_position(read_bytes(path), os.fspath(path))


def read_board(path: str | os.PathLike[str]) -> Board:
    """Reads a layout of the cards from a file. Raises ReadError if it can't."""
    return parse_board(read_bytes(path), os.fspath(path))


def write_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Writes a record to a file. A crash leaves the old file or the new one, never a part of either."""
    write_whole(str(record), path)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Reads a file, but only to one byte past the limit, so that a huge or endless one is refused at once."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReadError(os.fspath(path), None, "cannot_open", why=error.strerror or error) from None
