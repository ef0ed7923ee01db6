"""Turns a described position into chips and cards, and refuses one that contradicts itself."""

from collections import Counter
from collections.abc import Iterable, Mapping

from jackrow.rules.cards import PACKS, Card
from jackrow.rules.notation import list_of, quote
from jackrow.rules.position import Position
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES, check_number
from jackrow.rules.sequences import overlap
from jackrow.rules.shuffle import shuffled
from jackrow.rules.spaces import Space, parse_five


def cards_of(cards: Iterable[str]) -> list[Card]:
    return [Card(card) for card in (cards.split() if isinstance(cards, str) else list_of(cards, "cards"))]


def arrange_chips(sides: int, chips: Mapping[str, int], sequences: Iterable[tuple[int, object]]) -> Position:
    if not isinstance(chips, Mapping):
        raise ValueError(f'chips must map spaces to sides, as in {{"b5": 0}}, not {quote(chips)}')
    position = Position((0,) * sides, 0, ())
    for name, side in chips.items():
        space = Space(name)
        if space.is_corner:
            raise ValueError(f"{space} is a corner, and never holds a chip")
        if position.covered & space.bit:
            raise ValueError(f"{space} has two chips")
        position = position.with_chip(check_number(side, sides, "side"), space)
    for sequence in list_of(sequences, "sequences"):
        if not isinstance(sequence, tuple | list) or len(sequence) != 2:
            raise ValueError(f'a sequence is a side and its ends, as in (0, "b5-f5"), not {quote(sequence)}')
        side, five = check_number(sequence[0], sides, "side"), parse_five(str(sequence[1]))
        for space in five.spaces:
            if not space.is_corner and not position.masks[side] & space.bit:
                raise ValueError(f"the sequence {five} has no {SIDE_NAMES[side]} chip on {space}")
        for earlier in position.fives_of(side):
            if overlap(earlier, five):
                raise ValueError(f"the sequences {earlier} and {five} share more than one space")
        position = position.with_sequences(side, [five])
    return position


def arrange_cards(
    players: int,
    seed: int,
    hands: Iterable[Iterable[str] | None],
    discards: list[Card],
    next_draws: list[Card],
) -> tuple[list[list[Card]], list[Card]]:
    """Every seat's hand, and the pile with its top card last."""
    size = HAND_SIZES[players]
    listed = [None if hand is None else cards_of(hand) for hand in list_of(hands, "hands")]
    if len(listed) > players:
        raise ValueError(f"{len(listed)} hands are listed for {players} players")
    listed += [None] * (players - len(listed))
    for seat, hand in enumerate(listed):
        if hand and len(hand) > size:
            raise ValueError(f"seat {seat} holds {len(hand)} cards, but {players} players get {size} each")

    named = Counter([*(card for hand in listed for card in hand or ()), *discards, *next_draws])
    rest = list(PACKS)
    for card, copies in named.items():
        if copies > 2:
            raise ValueError(f"{card} appears {copies} times, but two packs hold only two")
        for _ in range(copies):
            rest.remove(card)

    rest = shuffled(rest, seed, "deal")
    if len(rest) < size * listed.count(None):
        raise ValueError(f"only {len(rest)} cards are left, too few to deal the hands not listed")
    dealt = [[rest.pop() for _ in range(size)] if hand is None else hand for hand in listed]
    return dealt, rest + next_draws[::-1]
