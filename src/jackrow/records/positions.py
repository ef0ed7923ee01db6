"""Reads what someone at a real board can see: the chips and their own hand."""

from collections import Counter

from jackrow.records.boards import read_board_entry
from jackrow.records.entries import Entries, Entry, check_version, read_entries
from jackrow.records.lines import read_lines, read_text
from jackrow.records.values import cards_in, read_cards, read_rules, read_side, read_table
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.game import Game
from jackrow.rules.house import HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES
from jackrow.rules.sequences import Sequence, overlap
from jackrow.rules.spaces import CORNERS, FIVES_IN_LINE, Space, mask_of, parse_five
from jackrow.rules.view import View

_FORMAT = "Jackrow position"
_COLOURS = [name.capitalize() for name in SIDE_NAMES]
_KEYS = (_FORMAT, "Players", "Sides", "Rules", "Board", "Me", "Hand", *_COLOURS, "Sequences", "Discards")


def parse_position(data: str | bytes, source: str = "position") -> View:
    """The view of the player called `Me`, whose turn it is. Only `Hand` is needed."""
    lines = read_lines(read_text(data, source), source)
    check_version(lines, _FORMAT)
    entries = read_entries(lines, _KEYS, source)
    me, count = entries.get("Me"), entries.get("Sides")
    three = entries.get("Red") or (me and me.text == "RED") or (count and count.text == "3")
    players, sides = read_table(entries, *((3, 3) if three else (2, 2)))
    seat = read_side(me, me.text, sides) if me else 0
    rules = read_rules(entries.get("Rules"), read_board_entry(entries.get("Board")))

    seen: Counter[Card] = Counter()
    hand, size = read_cards(cards_in(entries["Hand"]), seen), HAND_SIZES[players]
    if not 0 < len(hand) <= size:
        raise entries["Hand"].error("hand_size", count=len(hand), players=players, size=size)
    discards = read_cards(cards_in(entries.get("Discards")), seen)
    if len(PACKS) - seen.total() < size * (players - 1):
        raise entries["Discards"].error("too_many_discards")

    chips = _read_chips(entries, sides)
    sequences = _read_sequences(entries, chips, sides, rules)
    made = Counter(sequence.side for sequence in sequences)
    winners = [side for side in made if made[side] >= rules.needed(sides)]
    if len(winners) > 1:
        raise (entries.get("Sequences") or entries[_COLOURS[winners[-1]]]).error("two_winners")
    hands = [None] * seat + [hand]
    game = Game.setup(players, sides, seat, 0, dict(chips.items()), sequences, hands, discards, rules=rules)
    return game.view(seat)


def _read_chips(entries: Entries, sides: int) -> dict[Space, int]:
    chips: dict[Space, int] = {}
    for entry in entries.by_key.values():  # In the file's order, so the second chip gets the blame.
        for line, word in entry if entry.key in _COLOURS else ():
            side = read_side(entry, entry.key, sides)
            try:
                space = Space(word)
            except ValueError:
                raise line.error("not_a_space", text=quote(word.lower())) from None
            if space.is_corner or space in chips:
                raise line.error("corner" if space.is_corner else "two_chips", space=space)
            chips[space] = side
    return chips


def _read_sequences(
    entries: Entries, chips: dict[Space, int], sides: int, rules: HouseRules
) -> list[Sequence]:
    masks = [CORNERS | mask_of(space for space in chips if chips[space] == side) for side in range(sides)]
    entry = entries.get("Sequences")
    sequences = _named_sequences(entry, masks) if entry else []
    if rules.breakable and "Sequences" in entries.by_key:
        return sequences  # What is left of a broken sequence can be five in a row that don't count.
    for side, mask in enumerate(masks):
        for fives in FIVES_IN_LINE:
            named = [sequence.five for sequence in sequences if sequence.side == side]
            whole = [five for five in fives if five.mask & mask == five.mask]
            unnamed = [five for five in whole if not any(overlap(five, other) for other in named)]
            is_nine = len(unnamed) == 5 and unnamed[-1].start - unnamed[0].start == 4
            if len(unnamed) > 1 and not is_nine:
                row = f"{unnamed[0].spaces[0]}-{unnamed[-1].spaces[-1]}"
                raise entries[_COLOURS[side]].error("which_sequence", side=SIDE_NAMES[side], five=row)
            sequences += [Sequence(side, five) for five in unnamed[::4]]
    return sequences


def _named_sequences(entry: Entry, masks: list[int]) -> list[Sequence]:
    sequences: list[Sequence] = []
    for line, word in entry:
        try:
            five = parse_five(word)
        except ValueError:
            raise line.error("not_a_five", five=quote(word.lower())) from None
        side = next((side for side, mask in enumerate(masks) if five.mask & mask == five.mask), None)
        if side is None:
            raise line.error("not_a_sequence", five=five)
        for earlier in sequences:
            if overlap(five, earlier.five):
                raise line.error("fives_overlap", five=five, other=earlier)
        sequences.append(Sequence(side, five))
    return sequences
