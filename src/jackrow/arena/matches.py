"""Checks what was asked for, hands out the games, and adds up what comes back."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from operator import index
from pathlib import Path

from jackrow._extras import require_extra
from jackrow.arena.bundles import check_no_clash
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.results import MatchResult, RoundRobinResult
from jackrow.arena.workers import Workers, local_workers
from jackrow.bots import LEVELS, load_bot
from jackrow.records.files import write_text
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_table
from jackrow.rules.shuffle import check_seed

_MOST_GAMES = 10**15
_MOST_WORKERS = 1024


def match(
    bots: Iterable[str],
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
) -> MatchResult:
    """Play `games` games, numbered from `first`, with one bot's name for each side.

    There is one player to a side unless `players` says more. Without a seed, the result tells the one drawn.
    The games run on `workers` cores (all, by default), or on the Dask cluster at `scheduler`.
    `save` is a folder for every game's record. `progress` is called with the result so far.
    """
    names = _check_bots(bots)
    if len(names) not in (2, 3) or sides not in (None, len(names)):
        raise ValueError(f"a match takes one bot for each of its {sides or '2 or 3'} sides, not {len(names)}")
    players = check_table(len(names) if players is None else players, len(names))[0]
    if not isinstance(rules, HouseRules):
        raise ValueError(f"rules must be HouseRules, not {type(rules).__name__}")
    first = _check_count("first", first, 0, _MOST_GAMES)
    numbers = range(first, first + _check_count("games", games, 1, _MOST_GAMES))
    if workers is not None:
        workers = _check_count("workers", workers, 1, _MOST_WORKERS)
    plan = Plan(names, names, players, rules, seed_or_any(seed), keeps_records=save is not None)
    folder = Path() if save is None else _check_folder(Path(save))

    start, result = time.perf_counter(), plan.no_games()
    with closing(local_workers(plan, workers) if scheduler is None else _cluster(plan, scheduler)) as pool:
        for batch in _batches(pool, numbers, plan.sides):
            for number, record in batch.records.items():
                folder.mkdir(parents=True, exist_ok=True)
                write_text(record, folder / f"game-{number:06}.txt")
            result = replace(result._plus(batch.result), seconds=time.perf_counter() - start)
            if progress:
                progress(result)
    return result


def round_robin(
    bots: Iterable[str],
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
) -> RoundRobinResult:
    """A `match` of `games` games for every two of the bots, or for every three at a table with three sides.

    Each match saves into a folder of its own, named by its bots' places in the list: `1-2`, `1-3` and so on.
    """
    names, seed = _check_bots(bots), seed_or_any(seed)
    players, sides = table_for(players, sides)
    if len(names) < sides:
        raise ValueError(f"a round robin with {sides} sides takes at least {sides} bots, not {len(names)}")
    if len(set(names)) < len(names):
        raise ValueError(f"a round robin takes each bot once, but {max(names, key=names.count)} is repeated")
    folders = {
        tuple(names[place] for place in places): (
            None if save is None else _check_folder(Path(save, "-".join(str(place + 1) for place in places)))
        )
        for places in combinations(range(len(names)), sides)
    }
    where = {"workers": workers, "scheduler": scheduler, "progress": progress}
    matches = (
        match(table, games, seed, players=players, rules=rules, save=folder, **where)  # type: ignore[arg-type]
        for table, folder in folders.items()
    )
    return RoundRobinResult(names, tuple(matches))


def table_for(players: int | None, sides: int | None) -> tuple[int, int]:
    """The smallest table that fits what is given."""
    return check_table((3 if sides == 3 else 2) if players is None else players, sides)


def _batches(pool: Workers, games: range, sides: int) -> Iterator[Batch]:
    """Batches start as one deal and grow to suit the bots' speed. Few are under way, so memory stays flat."""
    under_way: set[Future[Batch]] = set()
    start, deals = games.start, 1
    while start < games.stop or under_way:
        while start < games.stop and len(under_way) < (width := pool.width()):
            # Smaller near the end, so that the workers finish together.
            size = min(deals, max(1, deals // 16, (games.stop - start) // (sides * width)))
            stop = min((start // sides + size) * sides, games.stop)
            under_way.add(pool.submit(range(start, stop)))
            start = stop
        done, under_way = wait(under_way, 0.5, FIRST_COMPLETED)  # Windows hears Ctrl-C only between waits.
        for future in done:
            batch = future.result()
            played = batch.result.games / sides
            deals = max(1, int(played * min(16, pool.batch_seconds / max(batch.seconds, 1e-6))))
            yield batch


def _cluster(plan: Plan, scheduler: str) -> Workers:
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise ValueError(f"a scheduler is an address such as tcp://127.0.0.1:8786, not {quote(scheduler)}")
    require_extra("cluster", "distributed")
    from jackrow.arena.cluster import Cluster

    return Cluster(plan, scheduler)


def _check_bots(bots: Iterable[str]) -> tuple[str, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise ValueError(f'bots must be a list of names, as in ["hard", "medium"], not {quote(bots)}')
    names = tuple(bots)
    for name in names:
        if name not in LEVELS:
            load_bot(name, 0)
    check_no_clash(names)
    return names


def _check_count(what: str, value: int, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise ValueError(f"{what} must be a whole number from {least} to {most:,}, not {quote(value)}")
    return index(value)


def seed_or_any(seed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else check_seed(seed)


def _check_folder(folder: Path) -> Path:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and the games need a folder")
    if any(folder.glob("game-*.txt")):
        raise ValueError(f"{folder} already holds saved games; choose another folder")
    return folder
