"""Tries an entry as a tournament will, and says how it went."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from jackrow.arena.entrants.gathering import Entrant, entry_at, gather, is_folder, is_one_entry, on_trial
from jackrow.arena.games.rare_turns import try_rare_turns
from jackrow.arena.options import Options, table_for
from jackrow.arena.results import figures
from jackrow.arena.results.text import forfeit_text
from jackrow.arena.tournament.running import Tournament
from jackrow.arena.workers.processes import Processes
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import BotFailure, printable
from jackrow.bots.isolation.limits import Limits
from jackrow.records.names import clean_name

GAMES = 6
"""How many games a check plays, which makes whole deals with two sides or three."""
_OPPONENT = Entrant("medium", BuiltIn.parse("medium"), "medium")


def entries(bots: list[str]) -> list[Entrant]:
    """The entrants to check.

    A folder with a bot is one entry, and a file runs in its folder as entries do.
    """
    found = []
    for bot in bots:
        if is_folder(bot) and is_one_entry(Path(bot)):
            found.append(entry_at(Path(bot)))
        else:
            found += [
                on_trial(replace(each, runs_at_home=each.runs_at_home or _is_file(bot)))
                for each in gather([bot])
            ]
    return found


def cautions(bots: list[str]) -> list[str]:
    """Warns of each folder without a bot: it may be a whole class, or a student's with a misnamed file."""
    return [
        f"{clean_name(bot)} has no bot.py, bot.js or command.txt, so a tournament would skip it as one "
        "entry. It is checked as a folder of entries."
        for bot in bots
        if is_folder(bot) and not is_one_entry(Path(bot))
    ]


def check(entrant: Entrant, options: Options) -> tuple[bool, str]:
    """Tries an entrant. Returns whether it loads and plays without a forfeit, and the report."""
    limits, name = options.limits or Limits(), clean_name(entrant.name)
    players, sides = table_for(options.players, options.sides)
    options = replace(options, players=players, sides=sides, **vars(limits))
    table = [replace(entrant, is_entry=False), *[_OPPONENT] * (sides - 1)]
    try:
        tournament = Tournament(table, options, is_match=True)
    except ValueError as error:
        details = error.__cause__.details if isinstance(error.__cause__, BotFailure) else ""
        return not entrant.is_bot, printable(f"{name} would be skipped: {error}\n{details}").rstrip()
    with closing(tournament), closing(Processes()) as processes:
        result, plan = tournament.play().matches[0], tournament.plans[0]
        rare = (
            None if result.forfeits[0] else processes.call(None, f"while trying {name}", try_rare_turns, plan)
        )
    if result.forfeits[0]:
        first = result.first_forfeits[0]
        return False, (
            f"{name} forfeited {result.forfeits[0]} of {result.games} games with seed {result.seed}.\n"
            f"{forfeit_text(result, first)}\n\n{first.view}\n\n{printable(first.traceback)}"
        ).rstrip()
    if rare:
        report = f"{name} would forfeit on a turn with {rare.kind}: {rare.failure}\n\n{rare.view}\n\n"
        return False, plan.as_given(0, report + printable(rare.failure.details)).rstrip()
    return True, (
        f"{name} is ready: {result.games} games against {_OPPONENT.name}, {result.wins[0]} won, "
        "none forfeited. It also handles a swap, a pass, a removal and a choice of fives.\n"
        f"Its slowest move took {figures.duration(result.tally.slowest[0])} of {limits.move_time:g} s, "
        f"and it used {result.tally.megabytes[0]:.0f} of {limits.memory:g} MB."
    )


def _is_file(bot: str) -> bool:
    return os.path.isfile(bot)  # noqa: PTH113 (Path's own raises on a long command)
