"""One game on the rules library, between any bots."""

import random
import sys
import time
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from jackrow.arena.plan import Plan
from jackrow.arena.results import Forfeit
from jackrow.bots import Bot, load_bot
from jackrow.records.names import clean_name
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.notation import quote
from jackrow.rules.view import View


@dataclass
class Played:
    game: Game
    thinking: list[float]
    """Seconds, by bot."""
    forfeits: dict[int, Forfeit] = field(default_factory=dict)
    """By side."""

    @property
    def winner(self) -> int | None:
        left = [side for side in range(self.game.sides) if side not in self.forfeits]
        return left[0] if len(left) == 1 else self.game.winner


def play_game(plan: Plan, number: int) -> Played:
    """Each seat gets a new bot, so team-mates share no cards, and no bot recalls the deal's other games.

    With three sides, random moves stand in for one that has forfeited. If they would win, nobody does.
    """
    seed = plan.seed_for(f"deal {number // plan.sides}", 256)
    game = Game(plan.players, plan.sides, seed, rules=plan.rules)
    played = Played(game, [0.0] * plan.sides)
    bots: dict[int, Bot] = {}
    stand_in = load_bot("random", plan.seed_for(f"stand-in {number}", 32))
    _seed_global_chance(plan.seed_for(f"chance {number}", 32))
    while not game.is_over and game.ply < MOST_PLIES and len(played.forfeits) < plan.sides - 1:
        seat, view = game.turn, game.view(game.turn)
        bot = plan.bot_at(seat, number)
        if view.side in played.forfeits:
            game.play(stand_in.choose(view))
            if game.winner is not None:
                game.undo()
                break
            continue
        try:
            if seat not in bots:
                bots[seat] = load_bot(plan.sources[bot], plan.seed_for(f"bot {number} {seat}", 32))
            start = time.perf_counter()
            move = bots[seat].choose(view)
            played.thinking[bot] += time.perf_counter() - start
        except (Exception, SystemExit) as error:
            played.forfeits[view.side] = _raised(
                number, bot, view, error if seat in bots else error.__cause__
            )
            continue
        try:
            game.play(move)
        except IllegalMoveError as error:
            message = f"it chose {quote(move)}, but {error}" if isinstance(move, str) else _no_move(move)
            played.forfeits[view.side] = Forfeit(number, bot, clean_name(message), view, "")
    return played


def _seed_global_chance(seed: int) -> None:
    """A first bot calls `random.choice`, and its matches should repeat too."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def _no_move(value: object) -> str:
    returned = "None" if value is None else f"a value of type {type(value).__name__}"
    return f"choose returned {returned}, not one of view.legal_moves()"


def _raised(number: int, bot: int, view: View, error: BaseException | None) -> Forfeit:
    if error is None:
        return Forfeit(number, bot, "it could not be loaded again", view, "")
    report = traceback.TracebackException.from_exception(error)
    del report.stack[:1]  # The caller, which is ours.
    # The message leaves out folders, so that it is the same on every machine.
    own = [frame for frame in report.stack if frame.filename == report.stack[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    what = clean_name("".join(report.format_exception_only()))[:300]
    return Forfeit(number, bot, f"{what}{where}", view, "".join(report.format()))
