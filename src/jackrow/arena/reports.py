"""Results as text and as JSON."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from jackrow.arena.estimates import Estimate
from jackrow.records.names import clean_name
from jackrow.records.values import write_rules
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.house import STANDARD_RULES

if TYPE_CHECKING:
    from jackrow.arena.results import Forfeit, MatchResult, RoundRobinResult


def match_text(result: "MatchResult") -> str:
    columns = {
        "Bot": result.bots,
        "Wins": [f"{wins:,}" for wins in result.wins],
        "Rate": [f"{rate.value:.1%}" for rate in result.win_rates],
        "95% interval": [_interval(rate) for rate in result.win_rates],
    }
    if result.draws * 50 > result.games > result.draws:
        columns["Of decided games"] = [
            f"{rate.value:.1%} ({_interval(rate)})" for rate in result.decided_rates
        ]
    if any(result.forfeits):
        columns["Forfeits"] = [f"{count:,}" for count in result.forfeits]
    columns["Per move"] = [_duration(seconds) for seconds in result.seconds_per_move]
    games = max(result.games, 1)
    stopped = f", of which {result.stopped:,} stopped unfinished" if result.stopped else ""
    return (
        f"{_heading(result)}\n\n{_table(columns)}\n\n"
        f"Draws: {result.draws:,} ({result.draws / games:.1%}){stopped}. "
        f"{result.turns / games:.1f} turns a game. Took {_duration(result.seconds)}."
    )


def round_robin_text(result: "RoundRobinResult") -> str:
    ranked = sorted(zip(result.bots, result.ratings, strict=True), key=lambda entry: -entry[1].value)
    played = [[(one, one.bots.index(bot)) for one in result.matches if bot in one.bots] for bot, _ in ranked]

    def totals(figure: str) -> list[int]:
        return [sum(getattr(one, figure)[place] for one, place in matches) for matches in played]

    standings = {
        "Bot": [bot for bot, _ in ranked],
        "Rating": [f"{rating.value:+.0f}" for _, rating in ranked],
        "95% interval": [f"{rating.low:+.0f} to {rating.high:+.0f}" for _, rating in ranked],
        "Wins": [f"{wins:,}" for wins in totals("wins")],
        "Draws": [f"{sum(one.draws for one, _ in matches):,}" for matches in played],
    }
    if any(totals("forfeits")):
        standings["Forfeits"] = [f"{count:,}" for count in totals("forfeits")]
    times = zip(totals("_thinking"), totals("moves"), strict=True)
    standings["Per move"] = [_duration(seconds / max(moves, 1)) for seconds, moves in times]
    matches = {
        "Match": [" v ".join(one.bots) for one in result.matches],
        "Wins": [" : ".join(f"{wins:,}" for wins in one.wins) for one in result.matches],
        "First bot": [f"{one.win_rates[0].value:.1%}" for one in result.matches],
        "95% interval": [_interval(one.win_rates[0]) for one in result.matches],
    }
    heading = f"A round robin, each match of {_heading(result.matches[0])}"
    return f"{heading}\n\n{_table(standings)}\n\n{_table(matches)}"


def forfeit_text(result: "MatchResult", forfeit: "Forfeit") -> str:
    return (
        f"{clean_name(result.bots[forfeit.bot])} forfeited game {forfeit.game} "
        f"at move {len(forfeit.view.history) + 1}: {forfeit.message}"
    )


def match_json(result: "MatchResult") -> dict[str, Any]:
    plain = "bots players seed games wins draws stopped turns moves forfeits seconds seconds_per_move"
    return {
        **{name: getattr(result, name) for name in plain.split()},
        "rules": {**vars(result.rules), "board": str(result.rules.board).split("\n")},
        "win_rates": [rate._asdict() for rate in result.win_rates],
        "decided_rates": [rate._asdict() for rate in result.decided_rates],
        "first_forfeits": [
            {"game": one.game, "bot": one.bot, "message": one.message, "traceback": one.traceback}
            for one in result.first_forfeits
        ],
    }


def round_robin_json(result: "RoundRobinResult") -> dict[str, Any]:
    return {
        "bots": result.bots,
        "ratings": [rating._asdict() for rating in result.ratings],
        "matches": [match_json(one) for one in result.matches],
    }


def _heading(result: "MatchResult") -> str:
    teams = f" in {len(result.bots)} sides" if result.players > len(result.bots) else ""
    rules = "" if result.rules == STANDARD_RULES else f", rules: {write_rules(result.rules)}"
    board = "" if result.rules.board == STANDARD_BOARD else " on another board"
    games = "1 game" if result.games == 1 else f"{result.games:,} games"
    return f"{games}, {result.players} players{teams}, seed {result.seed}{rules}{board}"


def _interval(rate: Estimate) -> str:
    return f"{rate.low * 100:.1f}-{rate.high:.1%}"


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def _table(columns: Mapping[str, Sequence[str]]) -> str:
    """The first column is set left, and the figures right."""
    padded: list[list[str]] = []
    for heading, values in columns.items():
        cells = [heading, *map(clean_name, values)]
        width = max(map(len, cells))
        padded.append([cell.rjust(width) if padded else cell.ljust(width) for cell in cells])
    return "\n".join(map("  ".join, zip(*padded, strict=True)))
