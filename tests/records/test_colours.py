"""People at a real board pick their own colours."""

from pathlib import Path

import pytest

from jackrow.records import ReadError, parse_position, read_position

SIX = "Hand: 4D 9C QS 2H 8H KC\n"


def test_seven_cards_and_two_colours_are_two_players():
    view = read_position(Path(__file__).with_name("samples") / "position-blue-and-red.txt")
    assert (view.players, view.side, view.chips) == (2, 0, {"c4": 0, "d5": 0, "f6": 1, "g6": 1})


@pytest.mark.parametrize(
    ("lines", "table", "mine"),
    [
        ("Players: 4\nBlue: c4\nRed: f6", (4, 2), "c4"),
        ("Players: 4\nMe: red\nBlue: c4\nRed: f6", (4, 2), "f6"),
        ("Sides: 2\nPlayers: 4\nMe: red\nGreen: c4\nRed: f6", (4, 2), "f6"),
        ("Players: 3\nBlue: c4\nRed: f6", (3, 3), "c4"),
        ("Sides: 3\nBlue: c4\nRed: f6", (3, 3), "c4"),
        ("Blue: c4\nGreen:\nRed: f6", (3, 3), "c4"),
        ("Me: green\nBlue: c4\nRed: f6\nGreen: e5", (3, 3), "e5"),
    ],
)
def test_what_is_plain_is_read(lines, table, mine):
    view = parse_position(SIX + lines)
    assert (view.players, view.sides) == table
    assert [space for space, side in view.chips.items() if side == view.side] == [mine]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            SIX + "Blue: c4\nRed: f6",
            "only blue and red are named; add the line 'Sides: 2', or 'Sides: 3' if green",
        ),
        ("Hand: 2S\nPlayers: 6\nMe: red\nGreen: c4", "only green and red are named"),
        (SIX + "Players: 4\nGreen: c4\nRed: f6", "there is no Me line"),
        (
            SIX + "Players: 4\nBlue: e5\nGreen: c4\nRed: f6",
            "two sides, but blue, green and red are all named",
        ),
    ],
)
def test_what_is_not_plain_is_asked(text, cause):
    with pytest.raises(ReadError, match=cause):
        parse_position(text)
