"""The quick work that a table's requests hand to a worker. It needs none of the coach."""

from jackrow.records import parse_record
from jackrow.tables import dealing
from jackrow.tables.names import Person
from jackrow.tables.recording import record_of
from jackrow.tables.table import Table
from jackrow.tables.table_game import TableGame


def record_text(played: TableGame, people: dict[str, Person]) -> str:
    return str(record_of(played, people))


def opened_with(table: Table, record: str, ply: int) -> Table:
    dealing.open_with(table, parse_record(record, "record"), ply)
    return table
