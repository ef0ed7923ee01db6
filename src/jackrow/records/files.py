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
    return parse_record(read_bytes(path), os.fspath(path))


def read_position(path: str | os.PathLike[str]) -> View:
    return parse_position(read_bytes(path), os.fspath(path))


def read_board(path: str | os.PathLike[str]) -> Board:
    return parse_board(read_bytes(path), os.fspath(path))


def write_record(record: Record, path: str | os.PathLike[str]) -> None:
    """A crash leaves the old file or the new one, never a part of either."""
    write_whole(str(record), path)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Stops one byte past the limit, so that a huge or endless file is refused at once."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReadError(os.fspath(path), None, "cannot_open", why=error.strerror or error) from None
