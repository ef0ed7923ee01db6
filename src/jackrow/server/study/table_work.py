"""The quick work that a table's requests hand to a worker. It needs none of the coach."""

from jackrow.records import parse_record
from jackrow.tables import rounds
from jackrow.tables.names import Person
from jackrow.tables.recording import record_of
from jackrow.tables.round import Round
from jackrow.tables.table import Table


def record_text(played: Round, people: dict[str, Person]) -> str:
    return str(record_of(played, people))


def opened_with(table: Table, record: str, ply: int) -> Table:
    rounds.open_with(table, parse_record(record, "record"), ply)
    return table
