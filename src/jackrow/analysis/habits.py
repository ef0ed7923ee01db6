"""One player's mistakes over a folder of games, summed up by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jackrow.analysis.reasons import MESSAGES
from jackrow.analysis.results import Mistake, Review
from jackrow.bots import LEVELS
from jackrow.bots.names import short_name
from jackrow.records import ReadError, Record, read_record
from jackrow.records.files import read_bytes
from jackrow.records.names import clean_name

EFFORT = 60_000
"""The effort for each game's review.

Less than usual will do, since sums over many games even out the noise.
"""
_WORST_GAMES = 5
_NAMES_LISTED = 12


@dataclass(frozen=True)
class Example:
    file: str
    ply: int
    move: str
    better: str
    loss: float


@dataclass(frozen=True)
class Kind:
    code: str
    text: str
    mistakes: int
    loss: float
    worst: Example


@dataclass(frozen=True)
class WorstGame:
    file: str
    given_away: float
    result: str


@dataclass(frozen=True)
class Habits:
    """One player's mistakes over many games.

    It is plain data, so `dataclasses.asdict` gives the JSON form.
    """

    bot: str
    games: int
    """How many games were reviewed."""
    games_found: int
    unreadable: tuple[str, ...]
    wins: int
    forfeits: int
    mistakes: int
    given_away: float
    kinds: tuple[Kind, ...]
    """The kinds of mistake, costliest first."""
    worst_games: tuple[WorstGame, ...]


class Shelf:
    """The records below a folder, by who played in them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.games: dict[str, list[Path]] = defaultdict(list)
        self.unreadable: list[str] = []
        self._count = 0
        for path in paths:
            try:
                names = {each.name for each in read_record(path).occupants}
            except ReadError as error:
                self.unreadable.append(str(error))
                continue
            self._count += 1
            for name in names - {""}:
                self.games[name].append(path)

    def whose(self, wanted: str | None) -> str:
        """The name that is wanted, or else the only one that is no built-in bot's, or is in every game."""
        if wanted is not None:
            guesses = [[wanted], [name for name in self.games if short_name(name) == short_name(wanted)]]
        else:
            always = [name for name, paths in self.games.items() if len(paths) == self._count]
            guesses = [[name for name in self.games if name not in LEVELS], always]
        for guess in guesses:
            if len(guess) == 1 and guess[0] in self.games:
                return guess[0]
        if not self.games:
            cause = f"; {self.unreadable[0]}" if self.unreadable else ""
            raise ValueError(f"this folder holds no game records with names{cause}")
        names = sorted(self.games)
        listed = ", ".join(names[:_NAMES_LISTED]) + (" and more" if names[_NAMES_LISTED:] else "")
        problem = "say whose games to review" if wanted is None else f"{wanted} plays in none of these games"
        raise ValueError(f"{problem}; --bot takes one of {listed}")


def files_in(folder: Path, wanted: str | None) -> list[Path]:
    """Lists the files that may be the bot's records.

    It only searches their text, since a contest has thousands, and parsing one replays its game.
    """
    paths = sorted(path for path in folder.rglob("*.txt") if path.is_file())
    word = short_name(wanted or "").partition(",")[0].encode(errors="replace")
    return (word and [path for path in paths if word in read_bytes(path)]) or paths


def spread(paths: list[Path], most: int) -> list[Path]:
    """Picks at most `most` paths, evenly spaced so that every opponent is met.

    They come in runs of two, since a bot changes seats at each game.
    """
    if len(paths) <= most:
        return paths
    places = ((place - place % 2) * len(paths) // most + place % 2 for place in range(most))
    return [paths[place] for place in places]


def sum_up(bot: str, shelf: Shelf, reviewed: Iterable[tuple[Path, Record, Review]]) -> Habits:
    totals: Counter[str] = Counter()
    games: list[WorstGame] = []
    explained: dict[str, list[tuple[Path, Mistake]]] = defaultdict(list)
    for path, record, review in reviewed:
        seats = [seat for seat, occupant in enumerate(record.occupants) if occupant.name == bot]
        sides = {seat % record.sides for seat in seats}
        # With three sides, random moves go on in the seat of a bot that has forfeited.
        own = {ply for ply, mover in enumerate(record.movers, 1) if mover.occupant.name == bot}
        losses = [mistake.loss for mistake in review.mistakes if mistake.ply in own]
        totals["wins"] += record.winner in sides
        totals["forfeits"] += any(side in sides for side, _ in record.forfeits)
        totals["mistakes"] += len(losses)
        games.append(WorstGame(str(path), round(sum(losses), 4), record.result))
        for mistake in review.mistakes:
            if mistake.ply in own:
                explained[mistake.reason.code].append((path, mistake))
    games.sort(key=lambda game: -game.given_away)
    return Habits(
        bot=bot,
        games=len(games),
        games_found=len(shelf.games[bot]),
        unreadable=tuple(shelf.unreadable),
        wins=totals["wins"],
        forfeits=totals["forfeits"],
        mistakes=totals["mistakes"],
        given_away=round(sum(game.given_away for game in games), 4),
        kinds=tuple(sorted(map(_kind, explained, explained.values()), key=lambda kind: -kind.loss)),
        worst_games=tuple(game for game in games[:_WORST_GAMES] if game.given_away),
    )


def habits_text(habits: Habits) -> str:
    of = f" of {habits.games_found:,}" if habits.games_found > habits.games else ""
    forfeited = f", {habits.forfeits:,} forfeited" if habits.forfeits else ""
    lines = [
        f"{habits.bot} in {habits.games:,}{of} games: {habits.wins:,} won{forfeited}.",
        f"Mistakes: {habits.mistakes / habits.games:.1f} a game, "
        f"which gave away {100 * habits.given_away / habits.games:.0f} points of win chance a game.",
    ]
    if habits.kinds:
        lines += ["", "Its mistakes, by kind", "Times  Points  The move"]
    for kind in habits.kinds:
        worst = kind.worst
        place = f"move {worst.ply} of {clean_name(worst.file)}"
        lines.append(f"{kind.mistakes:>5}  {100 * kind.loss:>6.0f}  {kind.text}")
        lines.append(f"{'':17}at worst {worst.move} instead of {worst.better}, {place}")
    if habits.worst_games:
        lines += ["", "Its worst games", "Points  Record"]
    lines += [f"{100 * game.given_away:>6.0f}  {clean_name(game.file)}" for game in habits.worst_games]
    if habits.unreadable:
        lines += ["", f"Files left out: {len(habits.unreadable):,}. {clean_name(habits.unreadable[0])}"]
    return "\n".join(lines)


def _kind(code: str, found: list[tuple[Path, Mistake]]) -> Kind:
    path, worst = max(found, key=lambda each: each[1].loss)
    words = defaultdict(lambda: "another move", side="an opponent")
    return Kind(
        code,
        MESSAGES[code].format_map(words),
        len(found),
        round(sum(mistake.loss for _, mistake in found), 4),
        Example(str(path), worst.ply, worst.move, worst.better, worst.loss),
    )
