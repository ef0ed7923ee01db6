"""Results as the terminal shows them."""

from typing import TYPE_CHECKING

from jackrow.arena.results.figures import duration, interval, table
from jackrow.arena.results.tally import Forfeit
from jackrow.records.names import clean_name
from jackrow.records.values import write_rules
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.house import STANDARD_RULES

if TYPE_CHECKING:
    from jackrow.arena.results.matches import MatchResult, RoundRobinResult

_MATCHES_LISTED = 45
"""The most matches that are listed, which is those of ten bots. A class has a thousand."""


def forfeit_text(result: "MatchResult", forfeit: Forfeit) -> str:
    return (
        f"{clean_name(result.bots[forfeit.bot])} forfeited game {forfeit.game} "
        f"at move {len(forfeit.view.history) + 1}: {forfeit.message}"
    )


def match_text(result: "MatchResult") -> str:
    columns = {
        "Bot": result.bots,
        "Wins": [f"{wins:,}" for wins in result.wins],
        "Rate": [f"{rate.value:.1%}" for rate in result.win_rates],
        "95% interval": [interval(rate) for rate in result.win_rates],
    }
    if result.rates_without_luck and result.tally.deals:
        columns["Without luck"] = [
            f"{rate.value:.1%} ({interval(rate)})" for rate in result.rates_without_luck
        ]
    if result.draws * 50 > result.games > result.draws:
        columns["Of decided games"] = [
            f"{rate.value:.1%} ({interval(rate)})" for rate in result.decided_rates
        ]
    if any(result.forfeits):
        columns["Forfeits"] = [f"{count:,}" for count in result.forfeits]
    columns["Per move"] = [duration(seconds) for seconds in result.seconds_per_move]
    games = max(result.games, 1)
    stopped = f", of which {result.stopped:,} stopped unfinished" if result.stopped else ""
    verdict = ""
    if result.until_settled and result.better is None:
        verdict = "\nNot settled: these games do not tell which bot is better."
    elif result.until_settled:
        verdict = f"\nSettled: {clean_name(result.bots[result.better or 0])} is better."
    return (
        f"{conditions(result, result.games)}\n\n{table(columns)}\n\n"
        f"Draws: {result.draws:,} ({result.draws / games:.1%}){stopped}. "
        f"{result.turns / games:.1f} turns a game. Took {duration(result.seconds)}.{verdict}"
    )


def round_robin_text(result: "RoundRobinResult") -> str:
    ranked = result.standings
    standings = {
        "Bot": [each.bot for each in ranked],
        "Rating": [f"{round(each.rating.value):+}" for each in ranked],
        "95% interval": [f"{each.rating.low:+.0f} to {each.rating.high:+.0f}" for each in ranked],
    }
    if not result.is_finished:
        standings["Games"] = [f"{each.games:,}" for each in ranked]
    standings["Wins"] = [f"{each.wins:,}" for each in ranked]
    standings["Draws"] = [f"{each.draws:,}" for each in ranked]
    if any(each.forfeits for each in ranked):
        standings["Forfeits"] = [f"{each.forfeits:,}" for each in ranked]
    standings["Per move"] = [duration(each.seconds_per_move) for each in ranked]
    parts = [
        f"A round robin, each match of {conditions(result.matches[0], result.games_each)}",
        table(standings),
    ]
    if len(result.matches) <= _MATCHES_LISTED and (played := [one for one in result.matches if one.games]):
        matches = {
            "Match": [" v ".join(one.bots) for one in played],
            "Wins": [" : ".join(f"{wins:,}" for wins in one.wins) for one in played],
            "First bot": [f"{one.win_rates[0].value:.1%}" for one in played],
            "95% interval": [interval(one.win_rates[0]) for one in played],
        }
        parts.append(table(matches))
    if result.skipped:
        parts.append("\n".join(f"Skipped {clean_name(bot)}: {reason}" for bot, reason in result.skipped))
    return "\n\n".join(parts)


def conditions(result: "MatchResult", count: int) -> str:
    teams = f" in {len(result.bots)} sides" if result.players > len(result.bots) else ""
    rules = "" if result.rules == STANDARD_RULES else f", rules: {write_rules(result.rules)}"
    board = "" if result.rules.board == STANDARD_BOARD else " on another board"
    games = "1 game" if count == 1 else f"{count:,} games"
    return f"{games}, {result.players} players{teams}, seed {result.seed}{rules}{board}"
