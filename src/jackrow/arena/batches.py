"""Plays a range of games: in the kernel if every bot is built in, and on the rules library if not."""

import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import groupby

from jackrow.arena import referee
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.referee import Played
from jackrow.arena.results import MatchResult
from jackrow.bots import LEVELS, load_bot
from jackrow.records import Record
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES

_ONE_AT_A_TIME = threading.RLock()
"""Users' bots share a process's `random`, so two matches on two threads take turns."""


def play_batch(plan: Plan, games: range) -> Batch:
    if plan.is_compiled:
        from jackrow.arena import compiled

        compiled.prepare(plan)
        if plan.keeps_records:
            return _one_by_one(plan, games, compiled.play_game)
        return compiled.play_batch(plan, games)
    with _ONE_AT_A_TIME, _own_chance():
        for source in plan.sources:
            # A bot that this machine can't load is an error, not a run of forfeits.
            _compile(source) if source in LEVELS else load_bot(source, 0)
        return _one_by_one(plan, games, referee.play_game)


@cache
def _compile(level: str) -> None:
    load_bot(level, 0).choose(Game(seed=0).view(0))


@contextmanager
def _own_chance() -> Iterator[None]:
    """The referee seeds the global generators, and the caller gets its own back."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(state)
        if numpy:
            numpy.random.set_state(numpy_state)


def _one_by_one(plan: Plan, games: range, play: Callable[[Plan, int], Played]) -> Batch:
    start, total, records = time.perf_counter(), plan.no_games(), {}
    for _, numbers in groupby(games, key=lambda number: number // plan.sides):
        deal = plan.no_games()
        for number in numbers:
            played = play(plan, number)
            deal = deal._plus(_score(plan, number, played))
            if plan.keeps_records:
                names = [plan.bots[plan.bot_at(seat, number)] for seat in range(plan.players)]
                records[number] = str(Record.of(played.game, names=names, resigned=played.forfeits))
        total = total._plus(replace(deal, _deals=Counter([deal.wins] if deal.games == plan.sides else [])))
    return Batch(total, records, time.perf_counter() - start)


def _score(plan: Plan, number: int, played: Played) -> MatchResult:
    history = played.game.history
    sides = [(bot + number) % plan.sides for bot in range(plan.sides)]
    moves = Counter(ply.seat % plan.sides for ply in history)
    return replace(
        plan.no_games(),
        games=1,
        wins=tuple(int(side == played.winner) for side in sides),
        turns=sum(ply.move.kind != "swap" for ply in history),
        moves=tuple(moves[side] for side in sides),
        stopped=int(not played.game.is_over and len(history) >= MOST_PLIES),
        forfeits=tuple(int(side in played.forfeits) for side in sides),
        first_forfeits=tuple(played.forfeits.values()),
        _thinking=tuple(played.thinking),
    )
