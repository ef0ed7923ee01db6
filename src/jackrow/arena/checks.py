"""Tries an entry as a tournament will, and says how it went."""

from dataclasses import replace
from pathlib import Path

from jackrow.arena import figures
from jackrow.arena.entrants import Entrant, gather, is_folder
from jackrow.arena.options import Options, table_for
from jackrow.arena.reports import forfeit_text
from jackrow.arena.tournament import Tournament
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import BotFailure, printable
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.names import is_program
from jackrow.records.names import clean_name

GAMES = 6
"""Whole deals, with two sides or three."""
_OPPONENT = Entrant("medium", BuiltIn.parse("medium"))


def entries(bots: list[str]) -> list[Entrant]:
    """Here a folder with a bot.py is one entry."""
    own = {bot: Path(bot, "bot.py") for bot in bots if is_folder(bot)}
    return gather([str(own[bot]) if bot in own and own[bot].is_file() else bot for bot in bots])


def cautions(bots: list[str]) -> list[str]:
    """A folder without a bot.py may be a whole class, or one student's whose file has the wrong name."""
    return [
        f"{clean_name(bot)} has no bot.py, so a tournament would skip it as one entry. "
        "It is checked as a folder of entries."
        for bot in bots
        if is_folder(bot) and not Path(bot, "bot.py").is_file()
    ]


def check(entrant: Entrant, options: Options) -> tuple[bool, str]:
    """Whether it loads and plays without a forfeit, and the report."""
    limits, name = options.limits or Limits(), clean_name(entrant.name)
    players, sides = table_for(options.players, options.sides)
    options = replace(options, players=players, sides=sides, **vars(limits))
    table = [replace(entrant, is_entry=False), *[_OPPONENT] * (sides - 1)]
    try:
        tournament = Tournament(table, options, is_match=True)
    except ValueError as error:
        details = error.__cause__.details if isinstance(error.__cause__, BotFailure) else ""
        return False, printable(f"{name} would be skipped: {error}\n{details}").rstrip()
    result = tournament.play().matches[0]
    if result.forfeits[0]:
        first = result.first_forfeits[0]
        return False, (
            f"{name} forfeited {result.forfeits[0]} of {result.games} games with seed {result.seed}.\n"
            f"{forfeit_text(result, first)}\n\n{first.view}\n\n{printable(first.traceback)}"
        ).rstrip()
    slowest = "slowest move, with its start," if is_program(entrant.source) else "slowest move"
    return True, (
        f"{name} is ready: {result.games} games against {_OPPONENT.name}, {result.wins[0]} won, "
        "none forfeited.\n"
        f"Its {slowest} took {figures.duration(result._slowest[0])} of {limits.move_time:g} s, "
        f"and it used {result._megabytes[0]:.0f} of {limits.memory:g} MB."
    )
