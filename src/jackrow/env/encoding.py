"""A view as numbers, and moves as actions."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackrow.env import layout
from jackrow.rules import moves
from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.cards import CARDS
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.notation import quote
from jackrow.rules.spaces import CORNERS, SPACES

Bytes: TypeAlias = NDArray[np.int8]

_JACK_PLANES = {jack: layout.JACK_ACTIONS + 100 * place for place, jack in enumerate(layout.JACKS)}


def observation(view: View) -> Bytes:
    """Encodes a view as `OBSERVATION_SIZE` small counts. Nothing but the view goes into it."""
    planes, counts = 0, bytearray(layout.OBSERVATION_SIZE)
    for side, chips in enumerate(view.masks):
        planes |= (chips | CORNERS) << layout.CHIPS + (side - view.side) % view.sides * 100
    for sequence in view.sequences:
        whose = (sequence.side - view.side) % view.sides
        planes |= sequence.five.mask << layout.IN_SEQUENCE + 100 * whose
        counts[layout.SEQUENCES + whose] += 1
    plays = view.board._plays
    for cards, plane, jacks in (
        (view.hand, layout.HELD, layout.JACKS_HELD),
        (view.discards, layout.DISCARDED, layout.JACKS_DISCARDED),
    ):
        for card in cards:
            if card in plays:
                counts[plane + plays[card][0].bit_length() - 1] += 1
                counts[plane + plays[card][2].bit_length() - 1] += 1
            else:
                counts[jacks + layout.JACKS.index(card)] += 1
    counts[layout.NEEDED], counts[layout.PILE_SIZE] = view.sequences_to_win, view.pile_size
    counts[layout.SWAPPED], counts[layout.PASSES] = view.swapped, min(view.passes, view.players)
    counts[layout.WAIT] = (view.seat - view.turn) % view.players
    packed = np.frombuffer(planes.to_bytes(layout.HELD // 8, "little"), np.uint8)
    seen = np.frombuffer(counts, np.int8)
    seen[: layout.HELD] = np.unpackbits(packed, bitorder="little")
    return seen


def action_mask(view: View) -> Bytes:
    """Returns an array with 1 for the action of each of `view.legal_moves()`, and 0 for the others."""
    mask = bytearray(layout.ACTIONS)
    for move in view.legal_moves():
        mask[action_of(move)] = 1
    return np.frombuffer(mask, np.int8)


def action_of(move: Move | str) -> int:
    """The action that stands for a move. Any five that it names is dropped: an action takes the default."""
    move = move if isinstance(move, Move) else Move(move)
    if move.card is None:
        return layout.PASS_ACTION
    if move.space is None:
        return layout.SWAP_ACTIONS + move.card.id
    return _JACK_PLANES.get(move.card, 0) + move.space.id


def move_of(action: int, board: Board = STANDARD_BOARD) -> Move:
    """The move that an action stands for on this board."""
    if not hasattr(action, "__index__") or np.ndim(action) or not 0 <= action < layout.ACTIONS:
        raise ValueError(f"an action is a whole number from 0 to {layout.ACTIONS - 1}, not {quote(action)}")
    action = int(action)
    if action >= layout.SWAP_ACTIONS:
        return moves.PASS if action == layout.PASS_ACTION else moves.swap(CARDS[action - layout.SWAP_ACTIONS])
    plane, space = divmod(action, 100)
    card = layout.JACKS[plane - 1] if plane else board.cards[space]
    if card is None:
        raise ValueError(f"action {action} is never legal: {SPACES[space]} is a corner")
    return (moves.remove if card.is_remover else moves.place)(card, SPACES[space])
