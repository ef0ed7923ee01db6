"""What comes of reviewing a game."""

import zlib
from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from jackrow.analysis import Mistake, Step, questions
from jackrow.analysis.reviewing import review_in_steps
from jackrow.records import Record
from jackrow.server.api.study_schemas import Verdicts

Credited = TypeVar("Credited", Step, Mistake)
_JSON = TypeAdapter(Verdicts)


def nameless(verdicts: Verdicts) -> Verdicts:
    """Strips the names from verdicts for storing, since a player who is forgotten must leave none behind."""
    named = verdicts.review
    steps, mistakes = tuple(map(_uncredited, named.steps)), tuple(map(_uncredited, named.mistakes))
    return replace(
        verdicts, review=replace(named, names=("",) * named.players, steps=steps, mistakes=mistakes)
    )


def pack(verdicts: Verdicts) -> bytes:
    return zlib.compress(_JSON.dump_json(verdicts))


def unpack(packed: bytes) -> Verdicts | None:
    """Reads stored verdicts, or returns None if they are unreadable, so that the game is reviewed again."""
    try:
        return _JSON.validate_json(zlib.decompress(packed))
    except (ValueError, zlib.error):
        return None


def judge(record: Record) -> Generator[float, None, Verdicts]:
    reviewed = yield from review_in_steps(record)
    asked = (tuple(questions(record, reviewed, seat)) for seat in range(record.players))
    return Verdicts(reviewed, tuple(asked))


def _uncredited(move: Credited) -> Credited:
    return replace(move, by="") if move.by else move
