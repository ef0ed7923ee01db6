"""Nothing but our own error ever comes out of a reader."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jackrow.records import ReadError, Record, parse_board, parse_position, parse_record
from tests.records.games import BOARD, BY_HAND, POSITION, RECORD, RECORD_2
from tests.records.listings import LISTINGS, ROWS, respell
from tests.rules.games import examples

FILES = {
    "record": (parse_record, RECORD, 150),
    "unseeded record": (parse_record, re.sub("Seed.*\n", "", RECORD), 150),
    "record by hand": (parse_record, BY_HAND, 600),
    "record of version 2": (parse_record, RECORD_2, 600),
    "position": (parse_position, POSITION, 1500),
    "board": (parse_board, BOARD, 400),
    "position in words": (parse_position, respell(POSITION, "two of spades"), 300),
    "record with the suit first": (parse_record, respell(BY_HAND, "S2"), 200),
    **{f"board as {name}": (parse_board, write(ROWS), 25) for name, write in LISTINGS.items()},
}
ODD_WORDS = [
    *[
        "",
        "\n",
        ":",
        "=",
        "-",
        ".",
        '"',
        "\\",
        "#",
        "0",
        "3",
        "12",
        "٣",
        "²",
        "9" * 5000,
        "\x1b[2J",
        "\ud800",
    ],
    *["[", "]", "{", "(", "/*", "*/", "\\u2660", "of", "spades", "S2", "row", "by", "clock", "FREE"],
    *["red", "none", "pass", "a1", "j10", "Reshuffle:", "Resigned:", "Red:", "Sides:", "Seed:", "Board:"],
]


def check(parse, data):
    try:
        result = parse(data, "my.txt")
    except ReadError as error:
        message = str(error)
    else:
        assert not isinstance(result, Record) or parse_record(str(result)) == result
        return
    assert message.startswith("my.txt")
    assert message.isprintable()
    assert "rows, not 0" not in message
    assert len(message) < 200


def damage(text, chance):
    pieces = re.findall(chance.choice([r"\S+|\s+", r"\w+|\W", r".*\n|.+"]), text)
    for _ in range(chance.choice([1, 1, 2, 5])):
        place = chance.randrange(len(pieces))
        new = chance.choice(chance.choice([pieces, ODD_WORDS]))
        pieces[place] = chance.choice([new, "", new + pieces[place], pieces[place] + new])
    return "".join(pieces)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FILES)
def test_damaged_files(kind):
    parse, clean, rounds = FILES[kind]
    chance = random.Random(1)
    for _ in range(rounds):
        check(parse, damage(clean, chance))


@examples(150)
@given(st.binary() | st.text() | st.binary().map(lambda data: b"\xff\xfe" + data))
def test_anything_at_all(data):
    for parse in (parse_record, parse_position, parse_board):
        check(parse, data)
