"""Each bot's mistakes by kind, from reviews of a few of its games."""

from typing import Any

from jackrow.analysis import habits, review
from jackrow.arena.games import interrupts
from jackrow.arena.output.layout import Layout
from jackrow.arena.results.matches import MatchResult
from jackrow.records import read_record

GAMES_REVIEWED = 10


def habits_of(played: list[tuple[MatchResult, int]], layout: Layout) -> dict[str, Any]:
    """A bot's mistakes, for the checkpoint and its page. Each match comes with the bot's place in it."""
    games = {
        path: (one.bots, number, (place + number) % len(one.bots))
        for one, place in played
        for path, number in layout.records(one.bots).items()
    }
    records = {path: read_record(path) for path in habits.spread(list(games), GAMES_REVIEWED)}
    reviewed = []
    for path, record in records.items():
        interrupts.check()
        reviewed.append((path, record, review(record, effort=habits.EFFORT)))
    # A record tidies a name, so the bot is known there by its seat.
    name = next((record.occupants[games[path][2]].name for path, record in records.items()), "")
    found = habits.sum_up(name, habits.Shelf(records), reviewed)
    by_file = {str(path): game for path, game in games.items()}
    kinds = [
        {
            "text": kind.text,
            "mistakes": kind.mistakes,
            "loss": kind.loss,
            "move": kind.worst.move,
            "better": kind.worst.better,
            "bots": by_file[kind.worst.file][0],
            "game": by_file[kind.worst.file][1],
            "ply": kind.worst.ply,
        }
        for kind in found.kinds
    ]
    return {"of": sum(one.games for one, _ in played), "games": found.games, "kinds": kinds}
