"""Fair matches between bots: each deal is played from every side, and the seed settles the result.

>>> result = match(["medium", "random"], games=200, seed=1)
>>> result.win_rates[0].low > 0.9
True
"""

from jackrow.arena.errors import ArenaError
from jackrow.arena.results.estimates import Estimate
from jackrow.arena.results.matches import MatchResult, RoundRobinResult, Standing
from jackrow.arena.results.tally import Forfeit
from jackrow.arena.tournament.ways_in import match, round_robin

__all__ = [
    "ArenaError",
    "Estimate",
    "Forfeit",
    "MatchResult",
    "RoundRobinResult",
    "Standing",
    "match",
    "round_robin",
]
