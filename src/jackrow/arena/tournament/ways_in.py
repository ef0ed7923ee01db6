"""The two ways in: a match, and a round robin."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing

from jackrow.arena.entrants.gathering import Given, gather
from jackrow.arena.options import Options
from jackrow.arena.results.matches import MatchResult, RoundRobinResult
from jackrow.arena.tournament.running import Tournament
from jackrow.rules.house import STANDARD_RULES, HouseRules


def match(
    bots: Iterable[Given],
    games: int = 1000,
    seed: int | None = None,
    *,
    players: int | None = None,
    sides: int | None = None,
    rules: HouseRules = STANDARD_RULES,
    workers: int | None = None,
    scheduler: str | None = None,
    first: int = 0,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], object] | None = None,
    out: str | os.PathLike[str] | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    memory: float | None = None,
    until_settled: bool = False,
    without_luck: bool = False,
    replay_changed: bool = False,
    mistakes: bool = False,
) -> MatchResult:
    """Play `games` games, numbered from `first`, with one bot for each side.

    A bot is a name, `NAME=BOT`, a class, or `functools.partial(MyBot, depth=3)`.
    There is one player to a side unless `players` says more. Without a seed, the result tells the one drawn.
    The games run on `workers` cores (all, by default), or on the Dask cluster at `scheduler`.
    `save` is a folder for every game's record. `progress` is called with the result so far.
    `out` is a folder that keeps the results as they come, with a report; the same call resumes from it.
    `replay_changed` plays a bot's matches there again if it has changed, and `mistakes` reviews some games.
    With `move_time` or `start_time` in seconds, or `memory` in megabytes, each bot has its own process.
    `until_settled` stops a match of two bots as soon as `result.better` is known.
    `without_luck` also weighs every draw, which takes some 35 ms a game, for `result.rates_without_luck`.
    """
    options = Options(**{name: value for name, value in locals().items() if name in _OPTIONS})
    with closing(Tournament(gather(bots, options.written_to), options, is_match=True)) as tournament:
        return tournament.play(progress).matches[0]


def round_robin(
    bots: Iterable[Given] | os.PathLike[str],
    games: int = 1000,
    seed: int | None = None,
    *,
    players: int | None = None,
    sides: int | None = None,
    rules: HouseRules = STANDARD_RULES,
    workers: int | None = None,
    scheduler: str | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], object] | None = None,
    out: str | os.PathLike[str] | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    memory: float | None = None,
    replay_changed: bool = False,
    mistakes: bool = False,
) -> RoundRobinResult:
    """Play a `match` of `games` games for every two of the bots, or every three at a table with three sides.

    A folder enters each bot in it, and `skipped` lists whatever else it holds and the bots that don't load.
    Each match saves into a folder of its own, named by its bots' places in the list: `1-2`, `1-3` and so on.
    """
    options = Options(**{name: value for name, value in locals().items() if name in _OPTIONS})
    with closing(Tournament(gather(bots, options.written_to), options, is_match=False)) as tournament:
        return tournament.play(progress)


_OPTIONS = vars(Options())
