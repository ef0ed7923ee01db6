"""Converts moves, seeds and views to what the kernel takes. Importing this does not load Numba.

A move is one integer: its card, and its target, which is a space or else `SWAP`; or it is `PASS`.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from jackrow.rules import moves
from jackrow.rules.cards import CARDS, Card
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move
from jackrow.rules.shuffle import check_seed
from jackrow.rules.spaces import SPACES
from jackrow.sim.layout import Array
from jackrow.sim.state import NOBODY, RECENT, new_states

SWAP = 100
PASS = 101
NO_MOVE = -1
TARGET_BITS = 8
MASK_BYTES = 13


@cache
def encode(move: Move) -> int:
    """Packs a move into an integer. Named fives are dropped: the kernel always takes the default ones."""
    if move.card is None:
        return PASS
    return move.card.id << TARGET_BITS | (move.space.id if move.space else SWAP)


@cache
def decode(move: int) -> Move:
    number, target = divmod(move, 1 << TARGET_BITS)
    card = CARDS[number]
    if target >= SWAP:
        return moves.swap(card) if target == SWAP else moves.PASS
    return (moves.remove if card.is_remover else moves.place)(card, SPACES[target])


def seed_word(seed: int, purpose: str) -> np.uint64:
    """A seed of any size as the kernel's 64 bits."""
    digest = hashlib.sha256(f"jackrow {check_seed(seed):x} {purpose}".encode()).digest()
    return np.uint64(int.from_bytes(digest[:8]))


def state_of(view: View, whole: Game | None = None) -> Array:
    """Converts a view to an array of one kernel state. The pile has only a size.

    The other hands are empty, unless the `whole` game behind the view is given.
    """
    games = new_states(1, view.players, view.sides, view.rules)
    game = games[0]
    game["turn"], game["side"], game["swapped"] = view.turn, view.turn % view.sides, view.swapped
    game["is_over"], game["winner"] = view.is_over, NOBODY if view.winner is None else view.winner
    game["passes"], game["pile_size"] = view.passes, view.pile_size
    game["discards"], hands = _card_sets(view.discards), game["hands"]
    for seat in range(view.players) if whole else (view.seat,):
        hands[seat] = _card_sets(whole.hand(seat) if whole else view.hand)
    game["hand_sizes"][: view.players] = view.hand_sizes
    turns = [move for _, move, _, _ in view.history if move.kind != "swap"]
    recent, newest = turns[-RECENT:], len(turns) % RECENT
    game["turns"] = len(turns)
    game["recent"][: len(recent)] = list(map(encode, recent[-newest:] + recent[:-newest]))
    for side, five in view.sequences:
        game["sequences"][side] += 1
        game["made"][side, five.line] |= 1 << five.start
    masks = b"".join([mask.to_bytes(MASK_BYTES, "little") for mask in view.masks])
    _lay_chips()(games, np.frombuffer(masks, np.uint8))
    return games


def whole_state_of(game: Game) -> Array:
    """Converts a whole game to a kernel state, with every hand, and the pile in no order."""
    games = state_of(game.view(game.turn), game)
    pile = sorted([card.id for card in game.draw_pile])
    games[0]["pile"][: len(pile)] = pile
    return games


def _card_sets(cards: Iterable[Card]) -> tuple[int, int]:
    once = twice = 0
    for card in cards:
        bit = 1 << card.id
        if once & bit:
            twice |= bit
        else:
            once |= bit
    return once, twice


@cache
def _lay_chips() -> Callable[[Array, Array], None]:
    from jackrow.sim.views import lay_chips

    return lay_chips
