"""The coach's quick work for a worker. It is not with the routes, or workers would load FastAPI."""

from typing import cast

from jackrow.analysis import hint, outline
from jackrow.analysis.reports import hints_data
from jackrow.analysis.results import FixedFive
from jackrow.records import Record, parse_position, parse_record
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.shuffle import seed_text
from jackrow.rules.view import View
from jackrow.server.api.schemas import Hints
from jackrow.server.api.study_schemas import Advice, AdvisedMove, OutlinedGame
from jackrow.tables.names import Person
from jackrow.tables.recording import record_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.round import Round


def hints(view: View) -> Hints:
    return cast(Hints, hints_data(hint(view)))


def advice(position: str) -> Advice:
    view = parse_position(position, "position")
    if view.is_over:
        raise Refusal("game_over")
    moves: list[AdvisedMove] = [
        {**each, "sequences": _sequences(view.after(each["move"]))} for each in hints(view)["moves"]
    ]
    return {"moves": moves, "hand_size": HAND_SIZES[view.players]}


def outline_of_file(file: bytes) -> OutlinedGame:
    return _outlined(parse_record(file, "record"), None, None)


def outline_of_game(played: Round, people: dict[str, Person], seat: int | None, game: int) -> OutlinedGame:
    return _outlined(record_of(played, people), seat, game)


def count_moves(record: str) -> int:
    return len(parse_record(record).moves)


def _sequences(view: View) -> list[FixedFive]:
    return [FixedFive(made.side, made.spaces) for made in view.sequences]


def _outlined(record: Record, seat: int | None, game: int | None) -> OutlinedGame:
    seed = None if record.seed is None else seed_text(record.seed)
    return {"outline": outline(record), "record": str(record), "seed": seed, "game": game, "seat": seat}
