"""From a view to a kernel game."""

from collections.abc import Iterable

from jackrow.rules.cards import Card
from jackrow.rules.view import View
from jackrow.sim.geometry import BIT_AT, CORNERS_IN_LINE, LINE_AT
from jackrow.sim.layout import Array
from jackrow.sim.moves import encode
from jackrow.sim.state import NOBODY, PLAIN_CARDS, RECENT, new_states

_LINES_AND_BITS = [
    list(zip(*each, strict=True)) for each in zip(LINE_AT.tolist(), BIT_AT.tolist(), strict=True)
]


def state_of(view: View) -> Array:
    """One game that holds what the seat knows. The other hands are empty, and the pile has only a size."""
    games = new_states(1, view.players, view.sides, view.rules)
    game = games[0]
    game["turn"], game["side"], game["swapped"] = view.turn, view.turn % view.sides, view.swapped
    game["is_over"], game["winner"] = view.is_over, NOBODY if view.winner is None else view.winner
    game["passes"], game["pile_size"] = view.passes, view.pile_size
    game["hands"][view.seat], game["discards"] = _card_sets(view.hand), _card_sets(view.discards)
    turns = [ply.move for ply in view.history if ply.move.kind != "swap"]
    game["turns"] = len(turns)
    for number in range(len(turns))[-RECENT:]:
        game["recent"][number % RECENT] = encode(turns[number])

    card_at, copy_at = game["card_at"].tolist(), game["copy_at"].tolist()
    owners, chips = [NOBODY] * 100, [[0, 0] for _ in range(3)]
    lines = [CORNERS_IN_LINE.tolist() for _ in range(3)]
    for space, side in view.chips.items():
        owners[space.id] = side
        chips[side][copy_at[space.id]] |= 1 << card_at[space.id]
        for line, bit in _LINES_AND_BITS[space.id]:
            lines[side][line] |= bit
    game["owner"], game["chips"], game["lines"] = owners, chips, lines
    game["free"] = [PLAIN_CARDS & ~sum(halves) for halves in zip(*chips, strict=True)]

    locked = [0, 0]
    for side, five in view.sequences:
        game["sequences"][side] += 1
        game["made"][side, five.line] |= 1 << five.start
        for space in five.spaces:
            locked[copy_at[space.id]] |= (not space.is_corner and not view.rules.breakable) << card_at[
                space.id
            ]
    game["locked"] = locked
    return games


def _card_sets(cards: Iterable[Card]) -> tuple[int, int]:
    once = twice = 0
    for card in cards:
        twice |= once & 1 << card.id
        once |= 1 << card.id
    return once, twice
