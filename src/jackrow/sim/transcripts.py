"""Converts a game that the kernel played to the same game on the rules library."""

from typing import Any

import numpy as np

from jackrow.rules.cards import CARDS
from jackrow.rules.game import Game
from jackrow.rules.house import HouseRules
from jackrow.sim.arguments import decode
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.game import deal, play
from jackrow.sim.jit import entry
from jackrow.sim.layout import Array, Rows
from jackrow.sim.state import NOBODY, State, new_states


def game_of(players: int, sides: int, rules: HouseRules, seed: np.uint64, moves: Array) -> Game:
    """Returns the game that these moves reach from the kernel's deal of this seed."""
    states, draws = new_states(2, players, sides, rules), np.zeros((len(moves), 2), np.int64)
    _replay(states, seed, moves.astype(np.int64), draws)
    last, first = states
    # The kernel picks each card as it is drawn, so a pile's order is that of its draws, then what was left.
    piles: list[list[int]] = [[]]
    left = first["pile_size"]
    for drawn, size in draws.tolist():
        if drawn != NOBODY:
            if not left:
                piles.append([])
            piles[-1].append(drawn)
            left = size
    piles[-1] += last["pile"][: last["pile_size"]].tolist()
    draw_pile, *reshuffles = ([CARDS[card] for card in pile] for pile in piles)
    hands = [
        [card for card in CARDS for held in hand if held >> card.id & 1]
        for hand in first["hands"][:players].tolist()
    ]
    game = Game.setup(players, sides, hands=hands, draw_pile=draw_pile, rules=rules, reshuffles=reshuffles)
    for move in moves.tolist():
        game.play(decode(move))
    return game


@entry
def _replay(states: Rows[State], seed: Any, moves: Array, draws: Array) -> None:
    """Replays the moves, filling `draws`. Leaves the end in the first state, and the deal in the second."""
    game = states[0]
    deal(game, seed)
    copy_record(states[1], game)
    for ply in range(len(moves)):
        before = game.draws
        play(game, moves[ply])
        draws[ply, 0], draws[ply, 1] = as_int(game.drawn) if game.draws > before else NOBODY, game.pile_size
