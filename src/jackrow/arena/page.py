"""A tournament as one HTML page, which needs no server and runs no script."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import permutations
from urllib.parse import quote

import jinja2

from jackrow.arena import figures
from jackrow.arena.results import RoundRobinResult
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


def report_page(result: RoundRobinResult, limits: Limits | None, labels: Mapping[str, str]) -> str:
    """`labels` has the name of each bot's log."""
    standings = result.standings
    low = min(each.rating.low for each in standings)
    high = max(each.rating.high for each in standings)
    step = next((step for step in _TICK_STEPS if (high - low) / step <= 5), _TICK_STEPS[-1])
    return _template().render(
        result=result,
        standings=standings,
        places=result._places,
        limits=limits,
        conditions=result._conditions,
        played=sum(one.games for one in result.matches),
        ticks=range(math.ceil(low / step) * step, math.floor(high) + 1, step),
        across=lambda rating: f"{100 * (rating - low) / (high - low):.2f}%",
        scores=_head_to_head(result),
        causes=_CAUSES,
        log_of=lambda name: f"logs/{quote(labels[name])}.log",
    )


def _head_to_head(result: RoundRobinResult) -> dict[tuple[str, str], list[int]]:
    """For two bots: the first's wins, the second's, and the draws, over the matches that had both."""
    scores: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
    for one in result.matches:
        for (first, won), (second, lost) in permutations(zip(one.bots, one.wins, strict=True), 2):
            for place, count in enumerate((won, lost, one.draws)):
                scores[first, second][place] += count
    return scores


@cache
def _template() -> jinja2.Template:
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
    return environment.get_template("page.html")
