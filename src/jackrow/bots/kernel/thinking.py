"""The way in to hard and expert, for a match and for a single move."""

from typing import Any

from jackrow.bots.kernel.jit import entry, inner
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.policy import hard_move
from jackrow.bots.kernel.search import search
from jackrow.bots.kernel.state import Array, State
from jackrow.bots.kernel.tactics import sensible_moves


@inner
def think(game: State, is_expert: bool, seed: Any, network: Network, mind: Mind) -> int:
    count = sensible_moves(game, mind)
    if count == 1:
        only: int = mind.moves[0]
        return only
    return search(game, count, seed, network, mind) if is_expert else hard_move(game, count, network, mind)


@entry
def think_once(games: Array, is_expert: bool, seed: Any, networks: Array, minds: Array) -> int:
    return think(games[0], is_expert, seed, networks[0], minds[0])
