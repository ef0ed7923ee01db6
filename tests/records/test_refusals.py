"""What is ambiguous or impossible gets the file, the line and the cause."""

import pickle
import re

import pytest

from jackrow.records import ReadError, parse_board, parse_position, parse_record, read_position, read_record
from tests.records.games import BOARD, BY_HAND, POSITION, RECORD, line_of

UNSEEDED = re.sub("Seed.*\n", "", RECORD)


def refusal(parse, text):
    with pytest.raises(ReadError) as caught:
        parse(text, "my.txt")
    return caught.value


def check_change(parse, clean, old, new, cause):
    """The changed line gets the blame."""
    message = str(refusal(parse, clean.replace(old, new, 1)))
    assert message.startswith(f"my.txt, line {line_of(clean, old)}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("position: 1", "position: 2", "version 2 of the format; upgrade"),
        ("Players: 2", "Players: 5", "Players can't be '5'"),
        ("Players: 2", "Sides: 3\nPlayers: 4", "4 players can't form 3 sides"),
        ("Me: blue", "Me: red", "blue, green and red are all named"),
        ("Me: blue", "Me: pink", "Me can't be 'pink'"),
        ("Me: blue", "Rules: 4 to win", "Rules can't be '4 to win'"),
        ("Me: blue", "Rules: 1 to win, 2 to win", "Rules can't be"),
        ("7H", "1H", "'1H' is not a card"),
        ("7H", "7H 8H", "this hand has 8 cards, but 2 players get 7 each"),
        ("JS JC", "7H 7H", "this is a third 7H"),
        ("Green:", "Gren:", "'Gren' is not a key; the nearest is Green"),
        ("Green:", "Blue:", "Blue is already given on line 5"),
        ("e6", "b5", "b5 has two chips"),
        ("h8", "b5", "b5 has two chips"),
        ("e6", "k6", "'k6' is not a space"),
        ("e6", "a1", "a1 is a corner"),
        ("b5-f5", "b5-g5", "not five spaces in a row"),
        ("b5-f5", "c5-g5", "c5-g5 is not five chips of one side"),
        ("b5-f5", "b5-f5 f5-b5", "share more than one space"),
    ],
)
def test_position(old, new, cause):
    check_change(parse_position, POSITION, old, new, cause)


@pytest.mark.parametrize("above", ["", "Jackrow position: 1\n"])
@pytest.mark.parametrize(
    "line",
    [
        "Gren: e6",
        "Gren e6",
        "Verde: e6 f7",
        "Playrs: 4",
        "Playrs 4",
        "Turn: green",
        "Sequence: b5-f5",
        "House rules: breakable",
        "Variant: play on",
        "Rulez: brakable",
        "green has a chip on e6",
        "Already played: the JS",
        "7H JD",
        "SJ CJ",
        "Discard jack of spades",
        "Played: SJ",
    ],
)
def test_a_line_that_says_something_is_never_taken_for_a_title(above, line):
    error = refusal(parse_position, f"{above}{line}\nHand: 2S")
    assert (error.reason, error.line) == ("unknown_key", 1 + bool(above))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "my.txt: is empty"),
        ("Me: blue", "my.txt: there is no Hand line"),
        ("Hand:", "my.txt, line 1: this hand has 0 cards"),
        ("Hand: 2S\nBlue: b5 c5 d5 e5 f5 g5", "my.txt, line 2: blue has more than five in a row at b5-g5"),
        (
            "Hand: 2S\nBlue: b1 c1 d1 e1\nRed: a2 a3 a4 a5\nSides: 3",
            "my.txt, line 3: more than one side has enough",
        ),
        ("# comment\n" * 600 + "title\n" * 600, "my.txt, line 1101: this is more than the 500 lines"),
        ("Hand: 2S\0", "my.txt: is not plain text"),
    ],
    ids=lambda text: text[:30].replace("\0", ""),
)
def test_whole_position(text, message):
    assert str(refusal(parse_position, text)).startswith(message)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("record: 1", "record: 3\nClock: 5", "version 3 of the format; upgrade"),
        ("2026-12-25", "01/02/2026", "write it like 2030-12-31"),
        ("Name 3", "Name 5", "there are 4 players, so there is no Name 5"),
        ('"Zoë"', '"Zoë', "Name 1 can't be"),
        ("First: 3", "Frist: 3", "the nearest is First"),
        ("First: 3", "First: 5", "First can't be '5'"),
        ("4S 9D 3C TH JC JH", "4S 9D 3C TH JC", "this hand has 5 cards"),
        ("9S 6H AC 8D 7H TS", "9S 9S 9S 8D 7H TS", "a third 9S"),
        ("8D@e3", "8D@e4", "e4 shows 5C, not 8D"),
        ("8D@e3", "8D@z3", "is not a move"),
        ("3D@a4 ", "2C@b5 ", "player 4 (green) doesn't hold 2C"),
        ("draws KC", "draws 2S", "2S can't be drawn here"),
        ("  2. green 3D@a4   draws QH\n", "", "this is move 2, and it is green's"),
        ("  2. green", "Reshuffle: 2S\n  2. green", "there is no reshuffle here"),
        ("Result: green wins", "Result: blue wins", "does not follow from the moves"),
        ("Result: green wins", "Result: unfinished", "does not follow from the moves"),
        ("Result: green wins", "2H@g9\nResult: green wins", "the game is over"),
    ],
)
@pytest.mark.parametrize("clean", [RECORD, UNSEEDED], ids=["seeded", "unseeded"])
def test_record(clean, old, new, cause):
    check_change(parse_record, clean, old, new, cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hash: 5122", "hash: 5123", "not the hash of the seed"),
        ("Hand 2: 5C", "Hand 2: 5D", "do not follow from the seed"),
        ("QD 7D AS TS 2C 7C AH AS", "QD 7D AS TS 2C 7C AS AH", "do not follow from the seed"),
        ("JH 5H 5C 9H", "JH 5C 5H 9H", "do not follow from the seed"),
    ],
)
def test_a_card_that_does_not_follow_from_the_seed(old, new, cause):
    check_change(parse_record, RECORD, old, new, cause)


def test_a_reshuffle_holds_only_the_discards():
    check_change(parse_record, UNSEEDED, "JH 5H 5C 9H", "JH JH JH 9H", "JH can't be in this pile")


def test_a_draw_is_never_guessed():
    check_change(parse_record, BY_HAND, " draws 4H", "", "the card drawn here is not known")


def test_a_record_cut_short_anywhere():
    for end in range(len("Jackrow record: 1"), len(RECORD) - len("Result: green wins\n"), 97):
        error = refusal(parse_record, RECORD[:end])
        assert (error.reason, error.line) == ("cut_short", RECORD[:end].rstrip().count("\n") + 1)


@pytest.mark.parametrize("result", ["green wins by resignation", "unfinished", "draw"])
def test_a_record_cut_inside_its_last_line(result):
    last = f"Result: {result}"
    for end in range(1, len(last)):
        if last[:end].strip() not in ("Result: green", "Result: green wins"):  # These are whole results.
            error = refusal(parse_record, RECORD.replace("Result: green wins\n", last[:end]))
            assert (error.reason, error.line) == ("cut_short", line_of(RECORD, "Result"))


@pytest.mark.parametrize("clean", [RECORD, BY_HAND], ids=["written", "by hand"])
def test_a_record_without_its_moves_line(clean):
    message = str(refusal(parse_record, clean.replace("Moves:\n", "")))
    assert message == f"my.txt, line {line_of(clean, 'Moves:')}: there is no Moves line"
    check_change(parse_record, clean, "Moves:", "Movs:", "the nearest is Moves")


@pytest.mark.parametrize("parse", [parse_record, parse_position, parse_board])
@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file(parse, data):
    assert str(refusal(parse, data)).startswith("my.txt: is empty")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("6C@a2", "5C@b2", "player 2, 'Dad' (green) doesn't hold 5C"),
        ("JSxc1", "JSxa2", "player 2, 'Dad' (green) can't take their own side's chip off a2"),
        ("3S@c1", "pass", "player 1, 'Mum' (blue) can play or swap a card"),
    ],
)
def test_a_wrong_move_names_its_player(old, new, cause):
    check_change(parse_record, BY_HAND, old, new, cause)


@pytest.mark.parametrize("line", ["Gren e6 f7", "Gren d6", "Gren"])
def test_a_misspelt_key_below_a_board_is_not_lost(line):
    error = refusal(parse_position, f"Hand: 2S\nBoard:\n{BOARD}{line}")
    assert (error.line, error.details["text"]) == (13, "'Gren'")


def test_two_records_in_one_file():
    assert refusal(parse_record, RECORD + RECORD).line == RECORD.count("\n") + 1


def test_a_position_is_no_record():
    assert refusal(parse_record, POSITION).reason == "not_a_record"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("** TH", "2S TH", "a1 is a corner"),
        ("9C 4C", "JD 4C", "b2 shows JD, but a board has no jacks"),
        ("9C 4C", "TH 4C", "a third TH"),
        ("9C 4C", "4C", "row 2 has 9 spaces"),
        ("9C 4C", "** 4C", "'**' is not a card"),
    ],
)
def test_board(old, new, cause):
    check_change(parse_board, BOARD, old, new, cause)


def test_a_board_cut_short():
    text = "\n".join(BOARD.split("\n")[:9])
    assert str(refusal(parse_board, text)) == "my.txt, line 9: a board has 10 rows, not 9"


def test_one_megabyte_is_the_limit(tmp_path):
    path = tmp_path / "long.txt"
    path.write_bytes(POSITION.encode().ljust(1_000_000))
    assert read_position(path) == parse_position(POSITION)
    path.write_bytes(POSITION.encode().ljust(1_000_001))
    with pytest.raises(ReadError, match=r"long\.txt: is over 1 MB"):
        read_position(path)
    assert refusal(parse_position, f"{POSITION}# {'é' * 500_000}").reason == "too_large"


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_opened(tmp_path, name):
    with pytest.raises(ReadError, match="can't be read"):
        read_record(tmp_path / name)


def test_an_error_crosses_processes():
    error = refusal(parse_position, "Hand: 7H 7H 7H")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
