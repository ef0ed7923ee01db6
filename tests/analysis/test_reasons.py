"""A reason must be true of the board, whatever the evaluation thinks of the move."""

import pytest

from jackrow import Game, HouseRules, Move
from jackrow.analysis.reasons import fault, merit


def view(hand, blue="", green="", sequences=(), **rules):
    chips = dict.fromkeys(blue.split(), 0) | dict.fromkeys(green.split(), 1)
    return Game.setup(chips=chips, sequences=sequences, hands=[hand], rules=HouseRules(**rules)).view(0)


GREEN_SEQUENCE = {"green": "c3 d3 e3 f3 g3", "sequences": [(1, "c3-g3")]}


@pytest.mark.parametrize(
    ("position", "move", "text"),
    [
        (view("5S", "b1 c1 d1", sequences_to_win=1), "5S@e1", "wins the game"),
        (view("5S", "b1 c1 d1"), "5S@e1", "completes a sequence"),
        (view("JS", **GREEN_SEQUENCE, breakable=True), "JSxe3", "breaks a sequence of green's"),
        (view("5S", green="b1 c1 d1"), "5S@e1", "blocks green's four"),
        (view("JS", green="b1 c1 d1"), "JSxc1", "breaks up green's four"),
        (view("5D", "c3 d3 e3"), "5D@f3", "threatens a sequence in two places"),
        (view("4S 5S", "b1 c1"), "4S@d1", "makes a four, with the card in hand to finish it"),
        (view("4S", "b1 c1"), "4S@d1", "makes a four, one chip short of a sequence"),
        (view("5D", green="c3 d3 e3"), "5D@f3", "blocks green's three"),
        (view("JS", green="c3 d3 e3"), "JSxd3", "breaks up green's three"),
        (view("4D", "c3 d3"), "4D@e3", "makes a three with room to grow"),
        (view("JS", "b1 c1 d1", "e1"), "JSxe1", "clears the way for a line"),
        (view("3D", "c3"), "3D@d3", "builds on an open line"),
        (view("4D", green="c3 d3"), "4D@e3", "gets in the way of green's line"),
        (view("4D"), "4D@e3", "starts a new line"),
        (view("JS", green="e3"), "JSxe3", "takes a chip from green"),
        (view("2S", green="b1 g9"), "swap:2S", "swaps a dead card, and the turn goes on"),
    ],
)
def test_merit(position, move, text):
    assert str(merit(position, Move(move))) == text


@pytest.mark.parametrize(
    ("position", "played", "better", "text"),
    [
        (view("5S", "b1 c1 d1", sequences_to_win=1), "5S@d9", "5S@e1", "misses a win on the spot"),
        (view("5S", "b1 c1 d1"), "5S@d9", "5S@e1", "passes up a sequence"),
        (view("5S", green="b1 c1 d1"), "5S@d9", "5S@e1", "leaves green an open four"),
        (view("5S JD", "b1 c1 d1"), "JD@e1", "5S@e1", "spends a wild jack that wasn't needed"),
        (
            view("4D JD", "b1 c1 d1 c3 d3"),
            "JD@e1",
            "4D@e3",
            "takes a sequence too soon, with a wild jack worth keeping",
        ),
        (view("4D JS", green="e6"), "4D@e3", "JSxe6", "holds on to a jack when it was time to play it"),
        (
            view("5S", green="b1 c1 d1", sequences_to_win=1),
            "5S@d9",
            "5S@e1",
            "leaves green a win that could have been stopped",
        ),
        (view("5S JS", green="b1 c1 d1"), "JSxc1", "5S@e1", "spends a one-eyed jack that wasn't needed"),
        (
            view("2S 4D", green="b1 g9"),
            "4D@e3",
            "swap:2S",
            "keeps a dead card that could have been swapped first",
        ),
        (view("5D", "c3 d3 e3"), "5D@j9", "5D@f3", "misses a threat in two places"),
        (view("4S", "b1 c1"), "4S@e9", "4S@d1", "passes up a four"),
        (view("5D", green="c3 d3 e3"), "5D@j9", "5D@f3", "lets green's three grow"),
        (view("4D", "c3 d3"), "4D@j8", "4D@e3", "passes up a three"),
        (view("4D"), "4D@j8", "4D@e3", "uses the card on a weaker space"),
        (view("4D 2H"), "4D@j8", "2H@e6", "does less than 2H@e6 would"),
    ],
)
def test_fault(position, played, better, text):
    assert str(fault(position, Move(played), Move(better))) == text


def test_a_row_that_can_never_count_is_no_four():
    assert merit(view("7D", **GREEN_SEQUENCE), Move("7D@h3")).code not in ("blocks_four", "blocks_three")
