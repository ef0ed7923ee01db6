"""Fair matches between bots: each deal is played from every side, and the seed settles the result.

>>> result = match(["medium", "random"], games=200, seed=1)
>>> result.win_rates[0].low > 0.9
True
"""

from jackrow.arena.errors import ArenaError
from jackrow.arena.estimates import Estimate
from jackrow.arena.matches import match, round_robin
from jackrow.arena.results import Forfeit, MatchResult, RoundRobinResult, Standing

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
