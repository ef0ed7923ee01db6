"""Games between built-in bots, in the kernel."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from jackrow.arena.games import kernel
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.games.referee import Played
from jackrow.bots.built_in import BuiltIn


def prepare(plan: Plan) -> None:
    """Compile, so that it is not timed."""
    kernel.play_games(plan.built_in, range(0), seed=0, players=plan.players, rules=plan.rules)
    if plan.keeps_records or plan.weighs_luck:
        kernel.transcribe(plan.built_in, 0, seed=0, players=plan.players)


def play_batch(plan: Plan, games: range) -> Batch:
    start = time.perf_counter()
    score = kernel.play_games(plan.built_in, games, seed=plan.seed, players=plan.players, rules=plan.rules)
    seconds = time.perf_counter() - start
    tally = replace(
        plan.no_games(),
        games=score.games,
        wins=score.wins,
        turns=score.turns,
        moves=score.moves,
        stopped=score.stopped,
        thinking=tuple(_share_out(plan, seconds, score.moves)),
        deals=score.deals,
    )
    return Batch(tally, {}, seconds)


def play_game(plan: Plan, number: int) -> Played:
    start = time.perf_counter()
    game = kernel.transcribe(plan.built_in, number, seed=plan.seed, players=plan.players, rules=plan.rules)
    seconds = time.perf_counter() - start
    moves = Counter(plan.bot_at(ply.seat, number) for ply in game.history)
    return Played(game, _share_out(plan, seconds, [moves[bot] for bot in range(plan.sides)]))


def _share_out(plan: Plan, seconds: float, moves: Sequence[int]) -> list[float]:
    """Each bot's part of the time, for `seconds_per_move`.

    A random move takes 28 ns in `benchmarks/kernel.py`, so reading the clock at each would halve the speed.
    """
    bots = plan.built_in
    costs = [_cost(bot, plan.players, plan.sides) if len(set(bots)) > 1 else 1.0 for bot in bots]
    parts = [cost * count for cost, count in zip(costs, moves, strict=True)]
    return [seconds * part / sum(parts) for part in parts]


@lru_cache(maxsize=64)
def _cost(bot: BuiltIn, players: int, sides: int) -> float:
    """Seconds a move, from a few milliseconds of play against itself."""
    games, seconds = 1, 0.0
    costs: list[float] = []
    kernel.play_games([bot] * sides, range(0), seed=0, players=players)
    while seconds < 0.005 or len(costs) < 3:
        start = time.perf_counter()
        score = kernel.play_games([bot] * sides, range(games), seed=0, players=players)
        seconds = time.perf_counter() - start
        costs.append(seconds / sum(score.moves))
        games *= 2 if seconds < 0.005 else 1
    return min(costs)
