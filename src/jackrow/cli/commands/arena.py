import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from jackrow._shell import suggest
from jackrow.cli import house_rules
from jackrow.cli.errors import fail

if TYPE_CHECKING:
    from jackrow.arena import MatchResult, RoundRobinResult
    from jackrow.arena.options import Options
    from jackrow.arena.tournament.running import Tournament

_SECONDS_TO_STOP = 10


def command(
    context: typer.Context,
    bots: Annotated[
        list[str],
        typer.Argument(
            help="random, easy, medium, hard, expert, hard,weights=FILE or expert,effort=N; "
            "your own as my_bot.py, my_bot.py:MyBot,depth=3, "
            'package.module:MyBot, bot.js or "exec:COMMAND"; NAME=BOT, to enter it under that name; '
            "or a folder of entries. "
            "One for each side plays a match, and more play a round robin."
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
    until_settled: Annotated[
        bool, typer.Option("--until-settled", help="Stop as soon as it is clear which of two bots is better.")
    ] = False,
    without_luck: Annotated[
        bool,
        typer.Option(
            "--without-luck", help="Also give a match's rates with the luck of the draws taken out."
        ),
    ] = False,
    move_time: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="For each move; 1 with any other limit, a folder or a program."),
    ] = None,
    start_time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For a bot to load; 10 under limits.")
    ] = None,
    memory: Annotated[
        float | None, typer.Option(metavar="MB", help="For each bot; 1024 under limits.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="Keep results, logs and a report in this folder. The same command resumes."),
    ] = None,
    replay_changed: Annotated[
        bool, typer.Option("--replay-changed", help="With --out: play the matches of a changed bot again.")
    ] = False,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="With --out: add each bot's mistakes by kind to the report.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Try an entry as a tournament will.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    to_win: house_rules.ToWin = None,
    nine_is_two: house_rules.NineIsTwo = False,
    breakable: house_rules.Breakable = False,
    play_on: house_rules.PlayOn = False,
    board: house_rules.BoardName = None,
) -> None:
    """Measure bots against each other. Each deal is played from every side.

    Example: jackrow arena my_bot.py medium --games 2000

    Ratings from a round robin: jackrow arena easy medium hard

    Three sides at one table: jackrow arena easy medium hard --sides 3

    A class contest: jackrow arena entries --games 100 --move-time 1 --out results
    """
    from jackrow.arena import ArenaError
    from jackrow.arena.entrants.gathering import gather, is_folder, on_trial
    from jackrow.arena.options import Options, table_for
    from jackrow.arena.tournament import checks
    from jackrow.arena.tournament.running import Tournament, seed_for

    if only is not None and seed is None:
        fail("--only plays a game again, so it needs that match's --seed")
    if (check or only is not None) and out:
        fail("--out keeps a whole run, so it does not go with --check or --only")
    if check and (as_json or save or until_settled):
        fail("--check only reports in words, so it does not go with --json, --save or --until-settled")
    sys.path.append(str(Path.cwd()))  # For package.module:MyBot.
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we report in a line.
    if check and getattr(context.get_parameter_source("games"), "name", "") == "DEFAULT":
        games = checks.GAMES
    tournament: Tournament | None = None
    is_match, output = False, sys.stdout

    def give_up(stop: KeyboardInterrupt) -> NoReturn:
        sys.stdout = output
        _interrupted(stop, tournament.result() if tournament else None, is_match, as_json, out)

    try:
        seed = seed_for(seed, out)
        table = table_for(players, sides)
        is_match = len(bots) <= table[1] and not any(map(is_folder, bots))
        if only is not None and not is_match:
            fail(f"--only plays a game of one match, so it takes {table[1]} bots")
        options = Options(
            games=games if only is None else 1,
            first=only or 0,
            workers=workers if only is None else 1,
            seed=seed,
            players=table[0],
            sides=table[1],
            rules=house_rules.chosen(to_win, nine_is_two, breakable, play_on, board, seed),
            scheduler=scheduler,
            save=save,
            out=out,
            move_time=move_time,
            start_time=start_time,
            memory=memory,
            until_settled=until_settled,
            without_luck=without_luck,
            replay_changed=replay_changed,
            mistakes=mistakes,
        )
        if check:
            _check(bots, options)
        # What a bot prints must not end up in the JSON.
        with _sure_to_stop(lambda: give_up(KeyboardInterrupt())), redirect_stdout(sys.stderr):
            entrants = [each if only is None else on_trial(each) for each in gather(bots, options.written_to)]
            tournament = Tournament(entrants, options, is_match=is_match)
            with closing(tournament), _progress_bar(tournament, shown=only is None) as progress:
                result = tournament.play(progress)
    except KeyboardInterrupt as stop:
        give_up(stop)
    except (ValueError, ArenaError) as error:
        fail(error)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else error)
    print(_output(result, is_match, as_json), flush=True)
    given: dict[str, object] = {
        "seed": seed,
        "players": players,
        "sides": sides,
        "to-win": to_win,
        "board": board,
    }
    flags = {"nine-is-two": nine_is_two, "breakable": breakable, "play-on": play_on}
    if tournament.limits:
        given |= {"move-time": f"{tournament.limits.move_time:g}", "start-time": start_time, "memory": memory}
    again = [f"--{name}={value}" for name, value in given.items() if value is not None]
    again += [f"--{name}" for name, is_set in flags.items() if is_set]
    _tell_of_forfeits(tournament, again if only is None else None)
    if out:
        print(f"\nThe report is {out / 'report.html'}", file=sys.stderr)


def _output(result: "RoundRobinResult", is_match: bool, as_json: bool) -> str:
    from jackrow.arena.output import exports

    if not as_json:
        return str(result.matches[0] if is_match else result)
    found = exports.match_json(result.matches[0]) if is_match else exports.round_robin_json(result)
    return json.dumps(found | {"finished": result.is_finished}, indent=2)


def _check(bots: list[str], options: "Options") -> NoReturn:
    from jackrow.arena.tournament import checks

    failures = 0
    entries = checks.entries(bots)
    for caution in checks.cautions(bots):
        print(caution, flush=True)
    for entrant in entries:
        is_ready, report = checks.check(entrant, options)
        print(report, flush=True)
        failures += not is_ready
    raise typer.Exit(1 if failures else 0)


@contextmanager
def _sure_to_stop(give_up: Callable[[], object]) -> Iterator[None]:
    """Calls `give_up` if Ctrl-C has not stopped the run in time: a bot here may catch it and never return."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    timer = threading.Timer(_SECONDS_TO_STOP, give_up)

    def stop(*_: object) -> NoReturn:
        if timer.ident is None:
            timer.start()
        raise KeyboardInterrupt

    # A closed terminal stops it in the same way, so that what the bots wrote is put back.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [signal.SIGINT, *(each for each in endings if signal.getsignal(each) == signal.SIG_DFL)]
    before = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield
    finally:
        timer.cancel()
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def _progress_bar(tournament: "Tournament", shown: bool) -> Iterator[Callable[["MatchResult"], None]]:
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    from jackrow.bots.names import short_name
    from jackrow.records.names import clean_name

    bar = progress.Progress(
        progress.BarColumn(bar_width=24),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn(
            "{task.description}", markup=False, table_column=Column(max_width=40, no_wrap=True)
        ),
        console=Console(stderr=True),
        transient=True,
        disable=not (shown and sys.stderr.isatty()),
    )

    def update(result: "MatchResult") -> None:
        names = (clean_name(short_name(name)) for name in result.bots)
        score = ", ".join(f"{name} {wins:,}" for name, wins in zip(names, result.wins, strict=True))
        if not bar.tasks[0].started:  # Games from an earlier run say nothing of the speed.
            bar.reset(task, completed=tournament.played)
        bar.update(task, description=score, completed=tournament.played)

    if not bar.disable:  # Now, so that nobody waits an hour to hear it.
        for each in tournament.skipped:
            print(f"Skipping {clean_name(each.name)}: {each.failure}", file=sys.stderr)
    task = bar.add_task("Getting ready", total=tournament.games, start=False)
    with bar:
        yield update


def _tell_of_forfeits(tournament: "Tournament", again: list[str] | None) -> None:
    """Prints each bot's first forfeit with the command that repeats it; or, in that repeat, all about it."""
    from jackrow.arena.results.text import forfeit_text
    from jackrow.bots.failures import printable

    sources = {each.name: each.typed for each in tournament.entrants}
    matches = tournament.result().matches
    told: set[str] = set()
    for result, forfeit in ((one, each) for one in matches for each in one.first_forfeits):
        if (name := result.bots[forfeit.bot]) in told:
            continue
        told.add(name)
        lines = ["", forfeit_text(result, forfeit)]
        if again is None:
            lines += ["", str(forfeit.view), "", printable(forfeit.traceback)]
        else:
            typed = suggest("arena", *map(sources.get, result.bots), *again, f"--only={forfeit.game}")
            count = sum(
                n for one in matches for bot, n in zip(one.bots, one.forfeits, strict=True) if bot == name
            )
            more = f"That is the first of {count:,}. " if count > 1 else ""
            lines.append(f"{more}To see it again: {typed}")
        print("\n".join(lines).rstrip(), file=sys.stderr)


def _interrupted(
    stop: KeyboardInterrupt,
    result: "RoundRobinResult | None",
    is_match: bool,
    as_json: bool,
    out: Path | None,
) -> NoReturn:
    notes = [f"{note}." for note in dict.fromkeys(getattr(stop, "__notes__", ()))]
    resume = ["The same command goes on from here."] if out else []
    print("Stopped early.", *notes, *resume, sep="\n", file=sys.stderr, flush=True)
    if result and as_json:
        print(_output(result, is_match, as_json), flush=True)
    elif result and any(one.games for one in result.matches):
        print(f"\n{_output(result, is_match, as_json)}", file=sys.stderr, flush=True)
    os._exit(130)  # A plain exit would wait for the kernel's games, and one of expert's takes a while.
