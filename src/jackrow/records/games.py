"""Reads a game record, and checks it move by move."""

import datetime
import re
from collections import Counter
from dataclasses import replace

from jackrow.records.boards import read_board_entry
from jackrow.records.entries import Entries, Entry, check_version, read_entries, split_key
from jackrow.records.errors import ReadError
from jackrow.records.lines import Line, read_lines, read_text
from jackrow.records.names import clean_name, read_name
from jackrow.records.occupants import Occupant
from jackrow.records.record import Record
from jackrow.records.turns import Turn, is_turn, play_turns, read_turns, stack_piles
from jackrow.records.values import cards_in, read_cards, read_number, read_rules, read_side, read_table
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.game import Game
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES
from jackrow.rules.shuffle import seed_hash

_FORMAT = "Jackrow record"
_MOST_LINES = 50_000
"""A limit on lines, which is more moves than a written record can fit in its megabyte."""
_NUMBERS = range(1, max(HAND_SIZES) + 1)
_KEYS = (
    *(_FORMAT, "Date", "Players", "Sides", "First", "Rules", "Board", "Seed hash", "Seed", "Pile"),
    *(f"{key} {number}" for key in ("Name", "Hand") for number in _NUMBERS),
    *("Moves", "Resigned", "Result"),
)
_FORFEITS = tuple(f"Forfeit {side}" for side in SIDE_NAMES)
_KEYS_BY_VERSION = {1: _KEYS, 2: (*_KEYS, "Hints", "Take backs", "Stand ins", *_FORFEITS)}
_RESULT = re.compile(r"(BLUE|GREEN|RED)(?: WINS| WON)?( BY RESIGNATION| BY FORFEIT)?|(DRAW)N?|UNFINISHED")
_WHOLE_RESULTS = (
    *(f"{side.upper()} WINS BY {how}" for side in SIDE_NAMES for how in ("RESIGNATION", "FORFEIT")),
    *("DRAW", "UNFINISHED"),
)


def parse_record(data: str | bytes, source: str = "record") -> Record:
    """Reads a game record from text.

    Raises ReadError unless every move is legal, and every card follows from the seed if there is one.
    """
    lines = read_lines(read_text(data, source), source, _MOST_LINES)
    version = check_version(lines, _FORMAT, max(_KEYS_BY_VERSION))
    if not version:
        raise ReadError(source, lines[0].number, "not_a_record")
    keyed, moves = _split(lines, _KEYS_BY_VERSION[version])
    entries = read_entries(keyed, _KEYS_BY_VERSION[version], source)
    if "Moves" not in entries.by_key:
        raise ReadError(source, moves[0].number if moves else None, "missing_key", key="Moves")
    turns = read_turns([*entries["Moves"].lines, *moves], version)
    game = _deal(entries, turns)
    seeded = entries.get("Seed") is not None
    named = [entries.by_key.get(f"Name {seat + 1}") for seat in range(game.players)]
    names = tuple(clean_name(read_name(name)) if name else "" for name in named)
    play_turns(game, entries.get("Pile"), turns, seeded, names)

    forfeits = _read_forfeits(entries, game.sides)
    result, resigned = _read_result(entries, game.sides, set(forfeits))
    record = Record.of(
        game,
        names=map(Occupant.parse, names) if version > 1 else (),
        date=_read_date(entries.get("Date")),
        resigned=resigned,
        show_seed=seeded,
        forfeits=forfeits,
        hints=_read_seats(entries.get("Hints"), game.players),
        take_backs=_read_seats(entries.get("Take backs"), game.players),
        movers={number: turn.mover for number, turn in enumerate(turns) if turn.mover},
    )
    if (marked := entries.get("Stand ins")) and _read_seats(marked, game.players) != set(record.stand_ins):
        raise marked.error("wrong_stand_ins")
    if result not in (record.result, record.result.partition(" by ")[0]):
        raise entries["Result"].error("wrong_result")
    return record if version > 1 else replace(record, names=names)


def _split(lines: list[Line], known: tuple[str, ...]) -> tuple[list[Line], list[Line]]:
    """The lines with keys, and those between Moves and the ending."""
    keys = [split_key(line, known)[0] for line in lines]
    if "Result" not in keys:
        raise lines[-1].error("cut_short")
    end = keys.index("Result")
    if end + 1 < len(lines):
        raise lines[end + 1].error("after_result")
    if "Moves" in keys:
        start = keys.index("Moves") + 1
    else:
        start = next((number for number, line in enumerate(lines) if is_turn(line)), end)
    while keys[end - 1] in known and keys[end - 1] in ("Resigned", *_FORFEITS):
        end -= 1
    return lines[: min(start, end)] + lines[end:], lines[start:end]


def _deal(entries: Entries, turns: list[Turn]) -> Game:
    listed = sum(f"Hand {number}" in entries.by_key for number in _NUMBERS)
    players, sides = read_table(entries, listed if listed in HAND_SIZES else 2, 2)
    for key in (f"{key} {number}" for number in _NUMBERS[players:] for key in ("Name", "Hand")):
        if entry := entries.get(key):
            raise entry.error("no_such_player", key=key, players=players)
    first = read_number(entry, _NUMBERS[:players]) - 1 if (entry := entries.get("First")) else 0
    rules = read_rules(entries.get("Rules"), read_board_entry(entries.get("Board")))
    seed = _read_seed(entries)
    seeded = None if seed is None else Game(players, sides, seed, first=first, rules=rules)

    seen: Counter[Card] = Counter()
    hands = []
    for seat in range(players):
        entry = entries[f"Hand {seat + 1}"]
        hands.append(hand := read_cards(cards_in(entry), seen))
        if len(hand) != HAND_SIZES[players]:
            raise entry.error("hand_size", count=len(hand), players=players, size=HAND_SIZES[players])
        if seeded and sorted(hand) != sorted(seeded.hand(seat)):
            raise entry.error("wrong_seed")
    if seeded:
        return seeded
    read_cards(cards_in(entries.get("Pile")), seen.copy())
    undealt = list((Counter(PACKS) - seen).elements())
    pile, *reshuffles = stack_piles(entries.get("Pile"), undealt, turns)
    return Game.setup(players, sides, first, hands=hands, draw_pile=pile, rules=rules, reshuffles=reshuffles)


def _read_seed(entries: Entries) -> int | None:
    promised = entries.get("Seed hash")
    if not promised and not entries.get("Seed"):
        return None
    entry = entries["Seed"]
    digits = entry.text.replace(" ", "")
    if not re.fullmatch("-?[0-9A-F]+", digits):
        raise entry.unreadable("07c9...e1, in 64 hexadecimal digits")
    seed = int(digits, 16)
    if promised and promised.text.replace(" ", "").lower() != seed_hash(seed):
        raise promised.error("wrong_hash")
    return seed


def _read_date(entry: Entry | None) -> datetime.date | None:
    if entry is None:
        return None
    try:
        # Only year first: 01/02/2030 is two different days.
        return datetime.date.fromisoformat(re.sub("[./]", "-", entry.text))
    except ValueError:
        raise entry.unreadable("2030-12-31") from None


def _read_seats(entry: Entry | None, players: int) -> set[int]:
    numbers = [str(number) for number in _NUMBERS[:players]]
    if entry and any(word not in numbers for _, word in entry):
        raise entry.unreadable(" ".join(numbers))
    return {int(word) - 1 for _, word in entry or ()}


def _read_forfeits(entries: Entries, sides: int) -> dict[int, str]:
    found = (entries.by_key[key] for key in _FORFEITS if key in entries.by_key)
    return {read_side(entry, entry.key.split()[1], sides): read_name(entry) for entry in found}


def _read_result(entries: Entries, sides: int, forfeited: set[int]) -> tuple[str, set[int]]:
    """The result in `Record.result`'s words, and the sides that resigned."""
    entry, gave_up = entries["Result"], entries.get("Resigned")
    found = _RESULT.fullmatch(entry.text.rstrip(".!"))
    if not found and any(whole.startswith(entry.text.rstrip("\ufffd ")) for whole in _WHOLE_RESULTS):
        raise entry.error("cut_short")
    if not found:
        raise entry.unreadable("blue wins, blue wins by resignation, draw, unfinished")
    resigned = {read_side(gave_up, word, sides) for _, word in gave_up} if gave_up else set()
    if len(resigned | forfeited) == sides:
        raise entry.error("wrong_result")
    if not found[1]:
        return "draw" if found[3] else "unfinished", resigned
    winner = read_side(entry, found[1], sides)
    if found[2] == " BY RESIGNATION" and not gave_up and not forfeited:
        resigned = set(range(sides)) - {winner}
    return f"{found[1]} wins{found[2] or ''}".lower(), resigned
