"""What the draws of a game were worth to each side, so that a match can be reported without them.

At each turn, the chances with the card that the mover drew last are compared with their mean over the cards
that could have come instead. That difference averages zero however wrong the network is and whoever plays,
so subtracting it from the results keeps their mean and cuts their noise.
"""

from functools import cache
from typing import Any

import numpy as np

from jackrow.evaluation.compiled.candidates import favourites
from jackrow.evaluation.compiled.policy import weigh
from jackrow.evaluation.compiled.scratch import Scratch, own_scratch
from jackrow.evaluation.layout import MOVER, Network
from jackrow.evaluation.weights import SHIPPED, load_weights, networks_for
from jackrow.rules.game import Game
from jackrow.sim.arguments import whole_state_of
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.game import act
from jackrow.sim.jit import entry, inner
from jackrow.sim.layout import Array, Rows
from jackrow.sim.state import State

_NOW, _NEXT_ROUND = 0.45, 0.5
"""The weights of the chances now and a round later, when the others' true hands have been met.

This blend leaves the least noise.
"""


def luck_in(played: Game) -> list[float]:
    """Each side's luck, in wins. A turn at which a bot forfeited counts too: its card may be the reason."""
    game, luck = played.copy(), np.zeros(played.sides)
    while game.ply:
        game.undo()
    networks, have_drawn = _judges(game.players, game.sides), set[int]()
    for ply in [*played.history, None]:
        if game.turn in have_drawn and not game.is_over:
            have_drawn.remove(game.turn)
            _add_luck(whole_state_of(game), game.hand(game.turn)[-1].id, networks, own_scratch(), luck)
        if ply:
            left = len(game.draw_pile)
            game.play(ply.move)
            if len(game.draw_pile) > left:  # The pile that the earlier cards came from is gone.
                have_drawn.clear()
            if ply.move.card:
                have_drawn.add(ply.seat)
    return [float(each) for each in luck]


@cache
def _judges(players: int, sides: int) -> Any:
    """The networks that judge luck: always the shipped ones, so that a figure depends on the games alone."""
    return networks_for(players, sides, load_weights(SHIPPED))


@entry
def _add_luck(
    games: Rows[State], drawn: int, networks: Rows[Network], scratches: Rows[Scratch], luck: Array
) -> None:
    """Adds the luck of the mover's latest card, by exchanging it for each in the pile: nobody else saw it."""
    game, scratch = games[0], scratches[0]
    other = scratch.world
    for card in range(52):
        copies = as_int(card == drawn)
        for place in range(game.pile_size):
            copies += game.pile[place] == card
        if copies:
            copy_record(other, game)
            hand = other.hands[game.turn]
            hand[0] ^= 1 << drawn & ~hand[1]
            hand[1] &= ~(1 << drawn)
            hand[1] |= hand[0] & 1 << card
            hand[0] |= 1 << card
            share = (card == drawn) - copies / (game.pile_size + 1)
            for turn in range(game.players + 1):
                blend = _NOW if turn == 0 else _NEXT_ROUND * (turn == game.players)
                _move_on(other, share * blend, networks[MOVER], scratch, luck)


@inner
def _move_on(game: State, share: float, network: Network, scratch: Scratch, luck: Array) -> None:
    """Make a move without drawing, and add a share of each side's chance as the mover sees it."""
    if game.is_over:
        for side in range(game.sides):
            luck[side] += share * (game.winner == side)
        return
    game.swapped = True  # The mover network doesn't judge swaps.
    move = weigh(game, favourites(game, network, scratch), network, scratch)
    for side in range(game.sides):
        luck[side] += share * scratch.best_chances[(side - game.side) % game.sides]
    act(game, move)
