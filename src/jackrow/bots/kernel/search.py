"""The expert player: it plays the network's best few moves on for a round, in many possible worlds.

A world is a way to deal the cards that the seat has not seen. All candidates meet the same worlds and the
same draws, so luck cancels between them. The weakest candidates drop out as the evidence grows.
"""

from typing import Any

from jackrow.bots.kernel.bits import lowest_bit, whole
from jackrow.bots.kernel.engine import draw, play
from jackrow.bots.kernel.jit import inner
from jackrow.bots.kernel.lanes import copy_record
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.policy import best_move, outcome_for, worth
from jackrow.bots.kernel.state import SWAP, State
from jackrow.bots.kernel.tactics import drop_idle_jacks, sensible_moves
from jackrow.bots.network.layout import OUTCOMES


@inner
def imagine(game: State, seed: Any, world: State) -> None:
    """Copy the game, but deal anew all that the seat to move has not seen."""
    copy_record(world, game)
    held, discards, size = game.hands[game.turn], game.discards, 0
    for cards in (~(held[1] | discards[1] | held[0] & discards[0]), ~(held[0] | discards[0])):
        cards &= (1 << 52) - 1
        while cards:
            world.pile[size] = lowest_bit(cards)
            cards &= cards - 1
            size += 1
    world.pile_size, world.seed, world.draws = size, seed, 0
    for seat in range(game.players):
        if seat != game.turn:
            world.hands[seat, 0] = world.hands[seat, 1] = 0
    seat = whole(game.turn)
    while world.pile_size > game.pile_size:
        seat = (seat + 1) % game.players
        if seat != game.turn:
            draw(world, seat)


@inner
def _play_on(world: State, seat: int, rounds: int, network: Network, mind: Mind) -> float:
    """Every seat plays as hard would, up to this seat's `rounds`th next move. What is that move worth?"""
    while not world.is_over:
        move = best_move(world, drop_idle_jacks(world, mind, sensible_moves(world, mind)), network, mind)
        rounds -= world.turn == seat and move & 255 != SWAP
        if not rounds:
            return worth(mind.best_chances)
        play(world, move)
    for outcome in range(OUTCOMES):
        mind.best_chances[outcome] = outcome == outcome_for(world, seat)
    return worth(mind.best_chances)


@inner
def search(game: State, count: int, seed: Any, network: Network, mind: Mind) -> int:
    return best_move(game, count, network, mind)
