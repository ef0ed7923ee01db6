"""The coach's quick work for a worker. It is not with the routes, or workers would load FastAPI."""

from dataclasses import replace
from typing import cast

from jackrow.analysis import hint, outline
from jackrow.analysis.asking import answers
from jackrow.analysis.hints import in_colours
from jackrow.analysis.judging import loss_against
from jackrow.analysis.reasons import fault, merit
from jackrow.analysis.reports import hints_data
from jackrow.analysis.results import FixedFive
from jackrow.records import Record, parse_position, parse_record
from jackrow.records.positions import parse_position_and_colours
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.shuffle import seed_text
from jackrow.server.api.schemas import Hints
from jackrow.server.api.study_schemas import Advice, AdvisedMove, Explained, Judged, OutlinedGame
from jackrow.tables.names import Person
from jackrow.tables.recording import record_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.table_game import TableGame


def hints(view: View) -> Hints:
    return cast(Hints, hints_data(hint(view)))


def advice(position: str, swapped: bool) -> Advice:
    view, colours = parse_position_and_colours(position, "position")
    view = replace(_unfinished(view), swapped=swapped)
    moves: list[AdvisedMove] = [
        {**each, "sequences": _sequences(view.after(each["move"]), colours)}
        for each in cast(Hints, hints_data(in_colours(hint(view), colours)))["moves"]
    ]
    return {"moves": moves, "hand_size": HAND_SIZES[view.players]}


def explain_answer(position: str, move: str, good: list[str]) -> Explained:
    return _explained(_unfinished(parse_position(position)), Move(move), list(map(Move, good)))


def judge_move(record: str, ply: int, move: str, good: list[str]) -> Judged:
    played = parse_record(record, "record")
    if ply > len(played.moves):
        raise Refusal("bad_request", cause=f"the record has only {len(played.moves)} moves")
    game = played.game(ply)
    view, tried, right = _unfinished(game.view(game.turn)), Move(move), list(map(Move, good))
    return {**_explained(view, tried, right), "loss": round(loss_against(view, tried, right[0]), 4)}


def outline_of_file(file: bytes) -> OutlinedGame:
    return _outlined(parse_record(file, "record"), None, None)


def outline_of_game(
    played: TableGame, people: dict[str, Person], seat: int | None, game: int
) -> OutlinedGame:
    return _outlined(record_of(played, people), seat, game)


def count_moves(record: str) -> int:
    return len(parse_record(record).moves)


def _unfinished(view: View) -> View:
    if view.is_over:
        raise Refusal("game_over")
    return view


def _explained(view: View, move: Move, good: list[Move]) -> Explained:
    for each in (move, *good):
        view.after(each)  # It says why a move is illegal.
    return {"reason": merit(view, move), "fault": None if move in good else fault(view, move, good)}


def _sequences(view: View, colours: tuple[int, ...]) -> list[FixedFive]:
    return [FixedFive(colours[made.side], made.spaces) for made in view.sequences]


def _outlined(record: Record, seat: int | None, number: int | None) -> OutlinedGame:
    outlined = outline(record)
    game, legal_moves = record.game(outlined.steps[0].ply), list[list[str]]()
    for move in record.moves[game.ply :]:
        legal_moves.append(list(answers(game.view(game.turn))))
        game.play(move)
    return {
        "outline": outlined,
        "record": str(record),
        "legal_moves": [*legal_moves, []],
        "seed": None if record.seed is None else seed_text(record.seed),
        "game": number,
        "seat": seat,
    }
