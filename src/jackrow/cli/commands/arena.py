import json
import logging
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from jackrow.cli import house_rules
from jackrow.cli.errors import fail

if TYPE_CHECKING:
    from jackrow.arena import MatchResult


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="random, easy, medium, hard, expert, or your own as my_bot.py:MyBot or "
            "package.module:MyBot. One for each side plays a match, and more play a round robin."
        ),
    ],
    games: Annotated[int, typer.Option(help="How many games a match has.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same result.")] = None,
    players: Annotated[int | None, typer.Option(help="2 (the default), 3, 4, 6, 8, 9, 10 or 12.")] = None,
    sides: Annotated[int | None, typer.Option(help="2 or 3.")] = None,
    workers: Annotated[int | None, typer.Option(help="How many cores to use; all, unless given.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="Play on the Dask cluster at this address.")] = None,
    save: Annotated[Path | None, typer.Option(help="Keep each game's record in this folder.")] = None,
    only: Annotated[
        int | None, typer.Option(min=0, help="Play just this game, and show any forfeit.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    to_win: house_rules.ToWin = None,
    nine_is_two: house_rules.NineIsTwo = False,
    breakable: house_rules.Breakable = False,
    play_on: house_rules.PlayOn = False,
    board: house_rules.BoardName = None,
) -> None:
    """Measure bots against each other. Each deal is played from every side.

    Example: jackrow arena my_bot.py:MyBot medium --games 2000

    Ratings from a round robin: jackrow arena easy medium hard

    Three sides at one table: jackrow arena easy medium hard --sides 3
    """
    from jackrow.arena import ArenaError, match, reports, round_robin
    from jackrow.arena.matches import seed_or_any, table_for

    if only is not None and seed is None:
        fail("--only plays a game again, so it needs that match's --seed")
    sys.path.append(str(Path.cwd()))  # For package.module:MyBot.
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we report in a line.
    so_far: dict[tuple[str, ...], MatchResult] = {}
    try:
        seed = seed_or_any(seed)
        table = table_for(players, sides)
        is_match = len(bots) <= table[1]
        if only is not None and not is_match:
            fail(f"--only plays a game of one match, so it takes {table[1]} bots")
        rules = house_rules.chosen(to_win, nine_is_two, breakable, play_on, board, seed)
        options: dict[str, Any] = {"players": table[0], "sides": table[1], "rules": rules, "seed": seed}
        options |= {"games": games, "workers": workers, "scheduler": scheduler, "save": save}
        if only is not None:
            options |= {"games": 1, "first": only, "workers": 1}
        total = options["games"] * comb(len(bots), table[1])
        # What a bot prints must not end up in the JSON.
        with _progress_bar(so_far, total, shown=only is None) as progress, redirect_stdout(sys.stderr):
            if is_match:
                result = match(bots, progress=progress, **options)
                output = json.dumps(reports.match_json(result), indent=2) if as_json else str(result)
            else:
                league = round_robin(bots, progress=progress, **options)
                output = json.dumps(reports.round_robin_json(league), indent=2) if as_json else str(league)
    except KeyboardInterrupt:
        _interrupted(list(so_far.values()))
    except (ValueError, ArenaError) as error:
        fail(error)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else error)
    print(output, flush=True)
    given = {"seed": seed, "players": players, "sides": sides, "to-win": to_win, "board": board}
    flags = {"nine-is-two": nine_is_two, "breakable": breakable, "play-on": play_on}
    again = [f"--{name}={value}" for name, value in given.items() if value is not None]
    again += [f"--{name}" for name, is_set in flags.items() if is_set]
    for result in so_far.values():
        _tell_of_forfeits(result, again if only is None else None)


@contextmanager
def _progress_bar(
    so_far: dict[tuple[str, ...], "MatchResult"], total: int, shown: bool
) -> Iterator[Callable[["MatchResult"], None]]:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not (shown and sys.stderr.isatty()),
    )

    def update(result: "MatchResult") -> None:
        so_far[result.bots] = result
        names = (name.rpartition(":")[2] for name in result.bots)
        score = ", ".join(f"{name} {wins:,}" for name, wins in zip(names, result.wins, strict=True))
        bar.update(task, description=score, completed=sum(one.games for one in so_far.values()))

    task = bar.add_task("Getting ready", total=total)
    with bar:
        yield update


def _tell_of_forfeits(result: "MatchResult", again: list[str] | None) -> None:
    """Each bot's first, with the command that repeats it; or, when this is the repeat, all about it."""
    from jackrow.arena.reports import forfeit_text

    firsts = {forfeit.bot: forfeit for forfeit in reversed(result.first_forfeits)}
    for bot, forfeit in sorted(firsts.items()):
        lines = ["", forfeit_text(result, forfeit)]
        if again is None:
            lines += ["", str(forfeit.view), "", forfeit.traceback]
        else:
            words = ["jackrow", "arena", *result.bots, *again, f"--only={forfeit.game}"]
            typed = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
            more = f"That is the first of {result.forfeits[bot]:,}. " if result.forfeits[bot] > 1 else ""
            lines.append(f"{more}To see it again: {typed}")
        print("\n".join(lines).rstrip(), file=sys.stderr)


def _interrupted(results: list["MatchResult"]) -> NoReturn:
    print("Stopped early.", *results, sep="\n\n", file=sys.stderr, flush=True)
    os._exit(130)  # A plain exit would wait for the kernel's games, and one of expert's takes a while.
