"""Plays a range of games: in the kernel if the plan allows, and on the rules library if not."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby

from jackrow.arena.games import referee, thinking
from jackrow.arena.games.lineup import Lineup
from jackrow.arena.games.plan import Batch, Note, Plan, Saved
from jackrow.arena.games.referee import Played
from jackrow.arena.games.replays import replay_of
from jackrow.arena.results.tally import A_WIN, Tally
from jackrow.bots.chance import OwnChance
from jackrow.records import Mover, Occupant, Record
from jackrow.rules.house import MOST_PLIES

_ONE_AT_A_TIME = threading.RLock()
"""A lock that makes matches on two threads take turns, since users' bots share a process's `random`."""
_WEIGHTS = "JACKROW_WEIGHTS"
_PRINTED_IN_A_BATCH = 1 << 20
_kept: list[Lineup] = []
"""In a worker: the latest match's bots, whose processes stay for its next batch."""


def play_batch(plan: Plan, games: range) -> Batch:
    if plan.is_compiled:
        from jackrow.arena.games import compiled

        compiled.prepare(plan)
        if plan.keeps_records or plan.weighs_luck:
            return _one_by_one(plan, games, partial(compiled.play_game, plan))
        return compiled.play_batch(plan, games)
    # The referee seeds the global generators, and the caller gets its own back.
    with _ONE_AT_A_TIME, OwnChance(), _usual_weights(plan.usual_weights), thinking.watched():
        return _refereed(_lineup_for(plan), games)


def _lineup_for(plan: Plan) -> Lineup:
    if plan.limits is None:
        return Lineup(plan)
    if _kept and _kept[0].plan != plan:
        _kept.pop().close()
    if not _kept:
        _kept.append(Lineup(plan))
    return _kept[0]


@contextmanager
def _usual_weights(path: str) -> Iterator[None]:
    before = os.environ.pop(_WEIGHTS, None)
    os.environ.update({_WEIGHTS: path} if path else {})
    try:
        yield
    finally:
        os.environ.pop(_WEIGHTS, None)
        os.environ.update({} if before is None else {_WEIGHTS: before})


def _refereed(lineup: Lineup, games: range) -> Batch:
    notes: list[Note] = []
    sizes, megabytes = [0] * lineup.plan.sides, [0.0] * lineup.plan.sides

    def play(number: int) -> Played:
        played = referee.play_game(lineup, number)
        for (bot, _), seated in lineup.seated.items():
            megabytes[bot] = max(megabytes[bot], seated.megabytes)
            if (printed := seated.printed.take()) and sizes[bot] < _PRINTED_IN_A_BATCH:
                sizes[bot] += len(printed)
                notes.append(Note(bot, number, lineup.plan.as_given(bot, printed)))
        for forfeit in played.forfeits.values() if lineup.plan.keeps_logs else ():
            details = forfeit.traceback if forfeit.cause == "error" else ""  # Any other was printed.
            text = f"{details}Forfeited at move {len(forfeit.view.history) + 1}: {forfeit.message}\n"
            notes.append(Note(forfeit.bot, number, text, is_forfeit=True))
        return played

    batch = _one_by_one(lineup.plan, games, play)
    return batch._replace(tally=replace(batch.tally, megabytes=tuple(megabytes)), notes=notes)


def _one_by_one(plan: Plan, games: range, play: Callable[[int], Played]) -> Batch:
    start, total, records = time.perf_counter(), plan.no_games(), {}
    for _, numbers in groupby(games, key=lambda number: number // plan.sides):
        deal, games_of_deal = plan.no_games(), {number: play(number) for number in numbers}
        for number, played in games_of_deal.items():
            deal += _score(plan, number, played)
            if plan.keeps_records:
                records[number] = _saved(plan, number, played)
        if deal.games == plan.sides:
            deal = replace(deal, deals=Counter([deal.wins]))
            deal = _without_luck(deal, games_of_deal) if plan.weighs_luck else deal
        total += deal
    return Batch(total, records, time.perf_counter() - start)


def _without_luck(deal: Tally, games: dict[int, Played]) -> Tally:
    from jackrow.arena.games.luck import luck_in

    lucks = {number: luck_in(played.game) for number, played in games.items()}
    earned = [
        round(A_WIN * (wins - sum(luck[(bot + number) % deal.games] for number, luck in lucks.items())))
        for bot, wins in enumerate(deal.wins)
    ]
    return replace(deal, earned=tuple(earned), earned_squares=tuple(each**2 for each in earned))


def _saved(plan: Plan, number: int, played: Played) -> Saved:
    record = Record.of(
        played.game,
        names=[plan.bots[plan.bot_at(seat, number)] for seat in range(plan.players)],
        forfeits={side: forfeit.message for side, forfeit in played.forfeits.items()},
        movers={
            index: Mover(Occupant(referee.STAND_IN, is_bot=True), "stand-in")
            for side, forfeit in played.forfeits.items()
            for index, ply in enumerate(played.game.history)
            if index >= len(forfeit.view.history) and ply.seat % plan.sides == side
        },
    )
    winner = None if played.winner is None else plan.bot_at(played.winner, number)
    return Saved(str(record), winner, replay_of(record) if plan.keeps_logs else None)


def _score(plan: Plan, number: int, played: Played) -> Tally:
    history = played.game.history
    sides = [(bot + number) % plan.sides for bot in range(plan.sides)]
    moves = Counter(ply.seat % plan.sides for ply in history)
    empty = plan.no_games()
    return replace(
        empty,
        games=1,
        wins=tuple(int(side == played.winner) for side in sides),
        turns=sum(ply.move.kind != "swap" for ply in history),
        moves=tuple(moves[side] for side in sides),
        stopped=int(not played.game.is_over and len(history) >= MOST_PLIES),
        forfeits=tuple(int(side in played.forfeits) for side in sides),
        first_forfeits=tuple(played.forfeits.values()),
        causes=Counter((forfeit.bot, forfeit.cause) for forfeit in played.forfeits.values()),
        thinking=tuple(played.thinking),
        slowest=tuple(played.slowest) or empty.slowest,
    )
