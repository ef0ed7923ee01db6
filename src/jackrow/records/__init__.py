"""Games, positions and boards as text that a person can read and write.

>>> from jackrow import Game
>>> record = Record.of(Game(seed=7), names=["Blue", "Green"])
>>> parse_record(str(record)) == record
True
"""

from jackrow.records.boards import parse_board
from jackrow.records.errors import ReadError
from jackrow.records.files import read_board, read_position, read_record, write_record
from jackrow.records.games import parse_record
from jackrow.records.occupants import Mover, Occupant
from jackrow.records.positions import parse_position
from jackrow.records.record import Record
from jackrow.records.views import parse_view, view_to_json

__all__ = [
    "Mover",
    "Occupant",
    "ReadError",
    "Record",
    "parse_board",
    "parse_position",
    "parse_record",
    "parse_view",
    "read_board",
    "read_position",
    "read_record",
    "view_to_json",
    "write_record",
]
