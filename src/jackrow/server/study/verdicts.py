"""What comes of reviewing a game, and the worker process that does it."""

import multiprocessing
import os
import signal
import threading
import zlib
from collections.abc import MutableSequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter

from jackrow.analysis import Mistake, Question, Review, Step, questions, review
from jackrow.records import Record

Credited = TypeVar("Credited", Step, Mistake)

_shares_done: MutableSequence[float] = []
"""In a worker: memory that it shares with the server, with a slot for each review that can run."""


@dataclass(frozen=True)
class Verdicts:
    review: Review
    questions: tuple[tuple[Question, ...], ...]
    """By seat."""

    def nameless(self) -> "Verdicts":
        """For keeping: a player who is forgotten must leave no name behind."""
        blank = replace(
            self.review,
            names=("",) * self.review.players,
            steps=tuple(map(_uncredited, self.review.steps)),
            mistakes=tuple(map(_uncredited, self.review.mistakes)),
        )
        return replace(self, review=blank)


_JSON = TypeAdapter(Verdicts)


def pack(verdicts: Verdicts) -> bytes:
    return zlib.compress(_JSON.dump_json(verdicts))


def unpack(packed: bytes) -> Verdicts | None:
    """None if it can't be read. The game is still there, so it is reviewed again."""
    try:
        return _JSON.validate_json(zlib.decompress(packed))
    except (ValueError, zlib.error):
        return None


def judge(record: Record, slot: int) -> Verdicts:
    reviewed = review(record, partial(_shares_done.__setitem__, slot))
    asked = (tuple(questions(record, reviewed, seat)) for seat in range(record.players))
    return Verdicts(reviewed, tuple(asked))


def become_worker(shares_done: MutableSequence[float]) -> None:
    """Leave Ctrl-C to the server, and end when it does, also if it is killed."""
    global _shares_done
    _shares_done = shares_done
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _uncredited(move: Credited) -> Credited:
    return replace(move, by="") if move.by else move
