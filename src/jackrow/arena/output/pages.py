"""A tournament as web pages that need no server: the standings, and a page for each bot."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from jackrow.arena.output.layout import PAGE, REPLAY_PAGE, Layout
from jackrow.arena.results import figures
from jackrow.arena.results.matches import MatchResult, RoundRobinResult, Standing, matches_by_bot, places_of
from jackrow.arena.results.text import conditions
from jackrow.bots.failures import printable
from jackrow.bots.isolation.limits import Limits
from jackrow.records.names import clean_name

_CAUSES = {
    "error": "Raised an error",
    "illegal": "Gave no legal move",
    "time": "Ran out of time",
    "memory": "Ran out of memory",
    "crash": "Lost its process",
}
_TICK_STEPS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


class Pages:
    def __init__(
        self, result: RoundRobinResult, limits: Limits | None, layout: Layout, habits: Mapping[str, Any]
    ) -> None:
        self._result, self._limits, self._layout, self._habits = result, limits, layout, habits
        self._standings = result.standings
        self._met: dict[tuple[str, str], list[tuple[MatchResult, int]]] = defaultdict(list)
        """For two bots, the matches that they have begun, each with the first one's place."""
        for bot, played in matches_by_bot(result).items():
            for one, place in played:
                for other in one.bots if one.games else ():
                    self._met[bot, other].append((one, place))

    def all(self) -> dict[Path, str]:
        ranked = zip(self._standings, places_of(self._standings), strict=True)
        entries = {self._layout.page(each.bot): self._entry(each, place) for each, place in ranked}
        return {**entries, self._layout.folder / PAGE: self._report()}

    def _report(self) -> str:
        result, standings = self._result, self._standings
        low = min(each.rating.low for each in standings)
        high = max(each.rating.high for each in standings)
        step = next((step for step in _TICK_STEPS if (high - low) / step <= 5), _TICK_STEPS[-1])
        return template(PAGE).render(
            **self._shared(""),
            standings=standings,
            places=places_of(standings),
            limits=self._limits,
            conditions=conditions(result.matches[0], result.games_each),
            played=sum(one.games for one in result.matches),
            ticks=range(math.ceil(low / step) * step, math.floor(high) + 1, step),
            across=lambda rating: f"{100 * (rating - low) / (high - low):.2f}%",
            scores=_head_to_head(result),
            page_of=self._page_of,
            games_of=self._games_of,
        )

    def _entry(self, each: Standing, place: int) -> str:
        habits = self._habits.get(each.bot)
        others = (other.bot for other in self._standings if other is not each)
        return template("entry.html").render(
            **self._shared("../"),
            each=each,
            place=place,
            matches={other: self._met[each.bot, other] for other in others},
            labels=self._layout.labels,
            habits=habits if habits and habits["of"] == each.games else None,
        )

    def _shared(self, up: str) -> dict[str, Any]:
        """The values that every page's template gets. `up` leads from the page to the folder of results."""
        return {
            "result": self._result,
            "causes": _CAUSES,
            "log_of": lambda bot: f"{up}logs/{quote(self._layout.labels[bot])}.log",
            "replay_of": lambda *game: up + self._replay_of(*game),
        }

    def _replay_of(self, bots: Iterable[str], *game_and_move: int) -> str:
        return "/".join([f"{REPLAY_PAGE}#{quote(self._layout.match(tuple(bots)))}", *map(str, game_and_move)])

    def _page_of(self, bot: str) -> str:
        return f"pages/{quote(self._layout.labels[bot])}.html"

    def _games_of(self, bot: str, other: str) -> str:
        """Links to two bots' games.

        With three sides they meet in many matches, which the first's page lists.
        """
        (one, _), *more = self._met[bot, other]
        return (
            f"{self._page_of(bot)}#against-{quote(self._layout.labels[other])}"
            if more
            else self._replay_of(one.bots)
        )


def _head_to_head(result: RoundRobinResult) -> dict[tuple[str, str], list[int]]:
    """For two bots: the first's wins, the second's, and the draws, over the matches that had both."""
    scores: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
    for one in result.matches:
        for (first, won), (second, lost) in permutations(zip(one.bots, one.wins, strict=True), 2):
            for place, count in enumerate((won, lost, one.draws)):
                scores[first, second][place] += count
    return scores


def template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "name": clean_name,
        "printable": printable,
        "duration": figures.duration,
        "thousands": "{:,}".format,
        "signed": lambda value: f"{round(value):+}".replace("-", "\u2212") if round(value) else "0",
    }
    return environment
