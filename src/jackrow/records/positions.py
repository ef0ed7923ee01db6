"""Reads what someone at a real board can see: the chips and their own hand."""

from collections import Counter

from jackrow.records.boards import read_board_entry
from jackrow.records.entries import Entries, Entry, check_version, read_entries
from jackrow.records.errors import ReadError
from jackrow.records.lines import read_lines, read_text
from jackrow.records.values import cards_in, read_cards, read_rules, read_side, read_table
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.game import Game, View
from jackrow.rules.house import HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES, TABLES
from jackrow.rules.sequences import Sequence, overlap
from jackrow.rules.spaces import CORNERS, FIVES_IN_LINE, Space, mask_of, parse_five

_FORMAT = "Jackrow position"
_COLOURS = [name.capitalize() for name in SIDE_NAMES]
_BLUE, _GREEN, _RED = range(3)
_KEYS = (_FORMAT, "Players", "Sides", "Rules", "Board", "Me", "Hand", *_COLOURS, "Sequences", "Discards")


def parse_position(data: str | bytes, source: str = "position") -> View:
    """Reads a position from text, as the view of the player called `Me`, whose turn it is.

    Only `Hand` is needed. Raises ReadError if the position is unreadable or impossible.
    Where one of two sides has the red chips, it takes the place of the colour that is left out.
    """
    return parse_position_and_colours(data, source)[0]


def parse_position_and_colours(data: str | bytes, source: str) -> tuple[View, tuple[int, ...]]:
    """Like `parse_position`, but also returns each side's colour, by its place in `SIDE_NAMES`."""
    lines = read_lines(read_text(data, source), source)
    check_version(lines, _FORMAT)
    entries = read_entries(lines, _KEYS, source)
    players, colours = _read_colours(entries)
    me, sides = entries.get("Me"), len(colours)
    if not me and _BLUE not in colours:
        raise ReadError(source, None, "missing_key", key="Me")
    seat = colours.index(read_side(me, me.text, 3)) if me else 0
    rules = read_rules(entries.get("Rules"), read_board_entry(entries.get("Board")))

    seen: Counter[Card] = Counter()
    hand, size = read_cards(cards_in(entries["Hand"]), seen), HAND_SIZES[players]
    if not 0 < len(hand) <= size:
        raise entries["Hand"].error("hand_size", count=len(hand), players=players, size=size)
    discards = read_cards(cards_in(entries.get("Discards")), seen)
    if len(PACKS) - seen.total() < size * (players - 1):
        raise entries["Discards"].error("too_many_discards")

    chips = _read_chips(entries, colours)
    sequences = _read_sequences(entries, chips, colours, rules)
    made = Counter(sequence.side for sequence in sequences)
    winners = [side for side in made if made[side] >= rules.needed(sides)]
    if len(winners) > 1:
        raise (entries.get("Sequences") or entries[_COLOURS[colours[winners[-1]]]]).error("two_winners")
    hands = [None] * seat + [hand]
    game = Game.setup(players, sides, seat, 0, dict(chips.items()), sequences, hands, discards, rules=rules)
    return game.view(seat), colours


def _read_colours(entries: Entries) -> tuple[int, tuple[int, ...]]:
    """The number of players, and each side's colour."""
    named = {colour: entry for colour, key in enumerate(_COLOURS) if (entry := entries.get(key))}
    if me := entries.get("Me"):
        named.setdefault(read_side(me, me.text, 3), me)
    count = entries.get("Sides")
    is_three = count.text == "3" if count else _RED in named and _has_three_sides(entries, named)
    players, sides = read_table(entries, *((3, 3) if is_three else (2, 2)))
    if sides == 3 or _RED not in named:
        return players, tuple(range(sides))
    if len(named) == 3:
        raise named[_RED].error("third_colour")
    return players, (_RED, _GREEN) if _GREEN in named else (_BLUE, _RED)


def _has_three_sides(entries: Entries, named: dict[int, Entry]) -> bool:
    """Works out whether three sides play, for a file that names red and has no `Sides` line."""
    if len(named) == 3:
        return True
    hand = len(cards_in(entries["Hand"]))
    tables = [(players, sides) for players, sides in TABLES if hand <= HAND_SIZES[players]]
    if entries.get("Players"):
        players = read_table(entries, 2, 2)[0]
        tables = [table for table in TABLES if table[0] == players]
    if len({sides for _, sides in tables}) < 2:
        return any(sides == 3 for _, sides in tables)
    if all(key in entries.by_key for key in _COLOURS):  # One has a line, but no chips yet.
        return True
    colours = sorted({*named, _BLUE} if len(named) == 1 else named)
    other = next(name for colour, name in enumerate(SIDE_NAMES) if colour not in colours)
    raise named[_RED].error(
        "which_sides", colours=" and ".join(SIDE_NAMES[each] for each in colours), other=other
    )


def _read_chips(entries: Entries, colours: tuple[int, ...]) -> dict[Space, int]:
    chips: dict[Space, int] = {}
    for entry in entries.by_key.values():  # In the file's order, so the second chip gets the blame.
        for line, word in entry if entry.key in _COLOURS else ():
            side = colours.index(_COLOURS.index(entry.key))
            try:
                space = Space(word)
            except ValueError:
                raise line.error("not_a_space", text=quote(word.lower())) from None
            if space.is_corner or space in chips:
                raise line.error("corner" if space.is_corner else "two_chips", space=space)
            chips[space] = side
    return chips


def _read_sequences(
    entries: Entries, chips: dict[Space, int], colours: tuple[int, ...], rules: HouseRules
) -> list[Sequence]:
    sides = len(colours)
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
                colour = colours[side]
                raise entries[_COLOURS[colour]].error("which_sequence", side=SIDE_NAMES[colour], five=row)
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
