"""Turns that a few games may never come to, and that a first bot often can't play."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from jackrow.arena.entrants.snapshots import Copy
from jackrow.arena.games.lineup import in_own_process
from jackrow.arena.games.plan import Plan
from jackrow.arena.games.referee import play_answer
from jackrow.bots.failures import BotFailure
from jackrow.rules.game import Game, View

_MOST_GAMES = 200
_KINDS: dict[str, Callable[[View, set[str]], bool]] = {
    "a dead card that may be swapped": lambda view, kinds: {"swap", "place"} <= kinds,
    "only a swap to make": lambda view, kinds: kinds == {"swap"},
    "only a pass to make": lambda view, kinds: kinds == {"pass"},
    "only a chip to remove": lambda view, kinds: kinds == {"remove"},
    "a choice of fives": lambda view, kinds: any(len(view.choices(move)) > 1 for move in view.legal_moves()),
}


class FailedTurn(NamedTuple):
    kind: str
    view: View
    failure: BotFailure


def try_rare_turns(plan: Plan) -> FailedTurn | None:
    """Tries the plan's first bot on each rare turn, and returns the first failure. This runs in a worker."""
    source = plan.sources[0]
    if not isinstance(source, Copy | str) or plan.limits is None:
        return None
    with closing(in_own_process(source, plan.limits)) as bot:
        for kind, game in _rare_turns(plan):
            view = game.view(0)
            try:
                bot.new_game(0, 0)
                play_answer(game, bot.choose(view))
            except BotFailure as failure:
                return FailedTurn(kind, view, failure)
    return None


def _rare_turns(plan: Plan) -> Iterator[tuple[str, Game]]:
    """Yields the same rare turns each time, from games in which nobody scores, swaps or removes by choice."""
    wanted = dict(_KINDS)
    for seed in range(_MOST_GAMES):
        game, chance = Game(plan.players, plan.sides, seed, rules=plan.rules), random.Random(seed)
        while wanted and not game.is_over and game.ply < 300:
            view = game.view(game.turn)
            moves = view.legal_moves()
            kinds: set[str] = {move.kind for move in moves}
            for kind in [kind for kind, holds in wanted.items() if game.turn == 0 and holds(view, kinds)]:
                del wanted[kind]
                yield kind, game.copy()
            quiet = [move for move in moves if move.kind == "place" and not view.choices(move)]
            game.play(chance.choice(quiet or [move for move in moves if move.kind == "swap"] or moves))
