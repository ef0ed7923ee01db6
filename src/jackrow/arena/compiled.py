"""Games between built-in bots, in the kernel."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from jackrow.arena import kernel
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.referee import Played

_TOO_SLOW_TO_SAMPLE = "expert"


def prepare(plan: Plan) -> None:
    """Compile, so that it is not timed."""
    kernel.play_games(plan.bots, range(0), seed=0, players=plan.players, rules=plan.rules)


def play_batch(plan: Plan, games: range) -> Batch:
    start = time.perf_counter()
    tally = kernel.play_games(plan.bots, games, seed=plan.seed, players=plan.players, rules=plan.rules)
    seconds = time.perf_counter() - start
    result = replace(
        plan.no_games(),
        games=tally.games,
        wins=tally.wins,
        turns=tally.turns,
        moves=tally.moves,
        stopped=tally.stopped,
        _thinking=tuple(_share_out(plan, seconds, tally.moves)),
        _deals=tally.deals,
    )
    return Batch(result, {}, seconds)


def play_game(plan: Plan, number: int) -> Played:
    start = time.perf_counter()
    transcript = kernel.transcribe(plan.bots, number, seed=plan.seed, players=plan.players, rules=plan.rules)
    seconds = time.perf_counter() - start
    game = transcript.start()
    for move in transcript.moves:
        game.play(move)
    moves = Counter(plan.bot_at(ply.seat, number) for ply in game.history)
    return Played(game, _share_out(plan, seconds, [moves[bot] for bot in range(plan.sides)]))


def _share_out(plan: Plan, seconds: float, moves: Sequence[int]) -> list[float]:
    """Each bot's part of the time. Reading the clock at every move would take longer than a random move."""
    costs = dict.fromkeys(plan.bots, 1.0)
    if len(costs) > 1:
        costs = {name: _cost(name, plan.players, plan.sides) for name in costs if name != _TOO_SLOW_TO_SAMPLE}
    counted = list(zip(plan.bots, moves, strict=True))
    if unsampled := sum(count for name, count in counted if name not in costs):
        rest = seconds - sum(costs.get(name, 0) * count for name, count in counted)
        costs[_TOO_SLOW_TO_SAMPLE] = max(rest, 0) / unsampled
    parts = [costs.get(name, 0) * count for name, count in counted]
    return [seconds * part / sum(parts) for part in parts]


@lru_cache(maxsize=64)
def _cost(level: str, players: int, sides: int) -> float:
    """Seconds a move, from a few milliseconds of play against itself."""
    games, seconds = 1, 0.0
    costs: list[float] = []
    kernel.play_games([level] * sides, range(0), seed=0, players=players)
    while seconds < 0.005 or len(costs) < 3:
        start = time.perf_counter()
        tally = kernel.play_games([level] * sides, range(games), seed=0, players=players)
        seconds = time.perf_counter() - start
        costs.append(seconds / sum(tally.moves))
        games *= 2 if seconds < 0.005 else 1
    return min(costs)
