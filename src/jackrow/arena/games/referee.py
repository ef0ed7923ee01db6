"""One game on the rules library, between any bots."""

import time
from dataclasses import dataclass, field

from jackrow.arena.games import interrupts, thinking
from jackrow.arena.games.lineup import Lineup
from jackrow.arena.results.tally import Forfeit
from jackrow.bots import load_bot
from jackrow.bots.chance import seed_global_chance
from jackrow.bots.failures import BotFailure
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.notation import quote

STAND_IN = "random"


@dataclass
class Played:
    game: Game
    thinking: list[float]
    """The seconds that each bot thought."""
    slowest: list[float] = field(default_factory=list)
    """The most that each bot was charged for a move, where there is a limit."""
    forfeits: dict[int, Forfeit] = field(default_factory=dict)
    """The forfeits, by side."""

    @property
    def winner(self) -> int | None:
        left = [side for side in range(self.game.sides) if side not in self.forfeits]
        return left[0] if len(left) == 1 else self.game.winner


def play_game(lineup: Lineup, number: int) -> Played:
    """Plays one game. Each seat gets a new bot, so team-mates share no cards, and none recalls the deal.

    With three sides, random moves stand in for one that has forfeited. If they would win, nobody does.
    """
    plan = lineup.plan
    seed = plan.seed_for(f"deal {number // plan.sides}", 256)
    game = Game(plan.players, plan.sides, seed, rules=plan.rules)
    played = Played(game, [0.0] * plan.sides, [0.0] * plan.sides)
    ready: set[int] = set()
    stand_in = load_bot(STAND_IN, plan.seed_for(f"stand-in {number}", 32))
    seed_global_chance(chance := plan.seed_for(f"chance {number}", 32))
    while not game.is_over and game.ply < MOST_PLIES and len(played.forfeits) < plan.sides - 1:
        seat, view = game.turn, game.view(game.turn)
        bot = plan.bot_at(seat, number)
        if view.side in played.forfeits:
            game.play(stand_in.choose(view))
            if game.winner is not None:
                game.undo()
                break
            continue
        seated, thinking.now = lineup.seated[bot, seat], (plan.bots[bot], number, game.ply + 1)
        try:
            if seat not in ready:
                seated.new_game(plan.seed_for(f"bot {number} {seat}", 32), chance)
                ready.add(seat)
            start = time.perf_counter()
            move = seated.choose(view)
            played.thinking[bot] += time.perf_counter() - start
            played.slowest[bot] = max(played.slowest[bot], seated.charged)
            play_answer(game, move)
        except BotFailure as failure:
            message, details = (plan.as_given(bot, text) for text in (failure.message, failure.details))
            played.forfeits[view.side] = Forfeit(number, bot, message, view, details, failure.cause)
        interrupts.check()
        thinking.now = None
    return played


def play_answer(game: Game, move: str) -> None:
    try:
        game.play(move)
    except IllegalMoveError as error:
        raise BotFailure("illegal", f"it chose {quote(move)}, but {error}") from None
