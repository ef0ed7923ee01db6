"""Results for other programs, as JSON and CSV."""

import csv
import io
import re
from typing import Any

from jackrow.arena.results.matches import MatchResult, RoundRobinResult, places_of
from jackrow.records.names import clean_name

_COLUMNS = "place bot rating low high games wins draws forfeits seconds_per_move note"


def match_json(result: MatchResult) -> dict[str, Any]:
    plain = "bots players seed games wins draws stopped turns moves forfeits seconds seconds_per_move better"
    return {
        **{name: getattr(result, name) for name in plain.split()},
        "rules": {**vars(result.rules), "board": str(result.rules.board).split("\n")},
        "win_rates": [rate._asdict() for rate in result.win_rates],
        "decided_rates": [rate._asdict() for rate in result.decided_rates],
        "rates_without_luck": [rate._asdict() for rate in result.rates_without_luck],
        "first_forfeits": [
            {name: getattr(one, name) for name in ("game", "bot", "cause", "message", "traceback")}
            for one in result.first_forfeits
        ],
    }


def round_robin_json(result: RoundRobinResult) -> dict[str, Any]:
    return {
        "bots": result.bots,
        "ratings": [rating._asdict() for rating in result.ratings],
        "matches": [match_json(one) for one in result.matches],
        "standings": [
            {name: value for name, value in each._asdict().items() if name != "first_forfeits"}
            | {"rating": each.rating._asdict()}
            for each in result.standings
        ],
        "skipped": [{"bot": bot, "reason": reason} for bot, reason in result.skipped],
        "finished": result.is_finished,
    }


def standings_csv(result: RoundRobinResult) -> str:
    """The standings as CSV, starting with the byte order mark by which a spreadsheet knows UTF-8."""
    text = io.StringIO()
    rows = csv.DictWriter(text, _COLUMNS.split())
    rows.writeheader()
    for place, each in zip(places_of(standings := result.standings), standings, strict=True):
        rating = dict(zip(("rating", "low", "high"), map(round, each.rating), strict=True))
        counts = {name: getattr(each, name) for name in ("games", "wins", "draws", "forfeits")}
        note = "; ".join(forfeit.message for _, forfeit in each.first_forfeits.values())
        words = {"bot": _cell(each.bot), "note": _cell(note)}
        rows.writerow(
            {"place": place, "seconds_per_move": f"{each.seconds_per_move:.6f}"} | rating | counts | words
        )
    rows.writerows({"bot": _cell(bot), "note": _cell(f"skipped: {reason}")} for bot, reason in result.skipped)
    return f"\ufeff{text.getvalue()}"


def _cell(text: str) -> str:
    """Escapes what a spreadsheet would run as a formula, also after a semicolon, where some start a cell."""
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", clean_name(text))
