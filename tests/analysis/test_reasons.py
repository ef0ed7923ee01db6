"""A reason must be true of the board, whatever the evaluation thinks of the move."""

import random
from dataclasses import replace

import pytest

from jackrow import Game, HouseRules, Move
from jackrow.analysis import Hint
from jackrow.analysis.reasons import fault, merit
from jackrow.bots import load_bot
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.spaces import Space, parse_five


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
        (
            view("5D", "c3 d3 e3", "f4 f5 f6 f7"),
            "5D@f3",
            "blocks green's four, and threatens a sequence in two places",
        ),
        (view("5S", "b1 c1 d1 a2 a3 a4"), "5S@e1", "completes a sequence, and has a four ready for the next"),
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
        (view("AS JS", green="c3 d3 e3 f3"), "AS@b3", "JSxd3", "leaves green another four"),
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
        (view("5S JD 2H", green="b1 c1 d1"), "JD@j9", "5S@e1", "leaves green an open four"),
        (view("5S JD 2H", green="b1 c1 d1"), "JD@j9", "5S@e1 2H@e6", "spends a wild jack that wasn't needed"),
        (view("5S 2H 4D", green="b1 c1 d1"), "4D@j8", "5S@e1 2H@e6", "does less than 5S@e1 would"),
        (
            view("AS 6D 2H", green="c3 d3 e3 f3"),
            "2H@e6",
            "AS@b3 6D@g3",
            "leaves green more ways to finish a sequence",
        ),
        (
            view("4S 8C 9C", "b1 c1 a2 a3"),
            "4S@d1",
            "8C@a4",
            "leaves fewer cards that would finish a sequence",
        ),
    ],
)
def test_fault(position, played, better, text):
    assert str(fault(position, Move(played), list(map(Move, better.split())))) == text


def test_a_row_that_can_never_count_is_no_four():
    assert merit(view("7D", **GREEN_SEQUENCE), Move("7D@h3")).code not in ("blocks_four", "blocks_three")


def finishing_spaces(position, side):
    """By playing a wild jack on every free space."""
    made = [(each.side, str(each.five)) for each in position.sequences]
    table = {"players": position.sides, "sides": position.sides, "rules": position.rules}
    hands = [["JD"] if seat == side else None for seat in range(position.sides)]
    endless = replace(position.rules, sequences_to_win=3)
    start = Game.setup(
        **{**table, "rules": endless}, turn=side, chips=position.chips, sequences=made, hands=hands
    )
    mover = start.view(side)
    return {move.space for move in mover.legal_moves() if len(mover.after(move).sequences) > len(made)}


def cards_for(position, spaces, cards):
    shown = {position.board.card_at(space) for space in spaces}
    return sum(card in shown or card in ("JD", "JC") for card in cards) if spaces else 0


def chips_in(position, side, five):
    """None if a rival chip is in the way."""
    owners = [side if Space(space).is_corner else position.chips.get(space) for space in five]
    return owners.count(side) if set(owners) <= {side, None} else None


# The chips in each five drawn, and whether that is before or after the move.
DRAWN = {
    **dict.fromkeys(["wins", "makes_sequence", "wrong_five"], (5, "after")),
    **dict.fromkeys(["misses_win", "misses_sequence"], (5, "better")),
    **dict.fromkeys(["double_threat", "four_in_hand", "makes_four", "next_four", "fewer_outs"], (4, "after")),
    **dict.fromkeys(["leaves_win", "leaves_four", "leaves_more"], (4, "after")),
    **dict.fromkeys(["leaves_more_wins", "leaves_another"], (4, "after")),
    **dict.fromkeys(["misses_double", "misses_four"], (4, "better")),
    **dict.fromkeys(["blocks_four", "breaks_four"], (4, "before")),
    **dict.fromkeys(["blocks_three", "breaks_three"], (3, "before")),
    **dict.fromkeys(["makes_three", "leaves_three"], (3, "after")),
    "breaks_sequence": (5, "before"),
    "misses_three": (3, "better"),
    "builds": (2, "after"),
    "crowds": (2, "before"),
}


def check_sketch(reason, positions):
    sketch, before = reason.sketch, positions["before"]
    if reason.also:
        check_sketch(reason.also, positions)
    if reason.code == "clears_line":
        chips, when = 4 if sketch.spaces else 3, "after"
    elif reason.code in DRAWN:
        chips, when = DRAWN[reason.code]
    else:
        assert sketch is None
        return
    shown = positions[when]
    assert sketch.fives
    assert reason.details.get("side", SIDE_NAMES[before.side]) == SIDE_NAMES[sketch.side]
    for five in sketch.fives:
        assert parse_five(f"{five[0]}-{five[-1]}").spaces == five
        assert chips_in(shown, sketch.side, five) == chips
    gaps = {space for five in sketch.fives for space in five if not space.is_corner} - set(shown.chips)
    assert set(sketch.spaces) == (gaps if chips == 4 else set())
    assert set(sketch.spaces) <= (finishing_spaces(shown, sketch.side) if sketch.spaces else set())
    assert sketch.outs == cards_for(before, sketch.spaces, before.unseen)
    assert sketch.held == (sketch.side == before.side) * cards_for(before, sketch.spaces, shown.hand)


@pytest.mark.parametrize(
    ("players", "sides", "rules"),
    [(2, 2, {}), (3, 3, {}), (4, 2, {"breakable": True}), (2, 2, {"nine_is_two": True})],
)
def test_every_line_that_is_drawn_and_every_count_follows_the_rules(players, sides, rules):
    codes, chance = set(), random.Random(players)
    for seed in range(2):
        game, bot = Game(players, sides, seed, rules=HouseRules(**rules)), load_bot("medium", seed)
        while not game.is_over:
            before = game.view(game.turn)
            better, played = bot.choose(before), chance.choice(before.legal_moves())
            positions = {"before": before, "after": before.after(played), "better": before.after(better)}
            reasons = [merit(before, played), *([fault(before, played, [better])] * (played != better))]
            for reason in reasons:
                check_sketch(reason, positions)
            best = Hint.of(before, better, 0.5)
            check_sketch(best.reason, {**positions, "after": positions["better"]})
            assert set(best.threats.spaces) == finishing_spaces(positions["better"], before.side)
            assert best.threats.outs == cards_for(before, best.threats.spaces, before.unseen)
            codes |= {each.code for each in (*reasons, best.reason)}
            game.play(better)
    assert len(codes & DRAWN.keys()) >= 10


def test_a_row_of_eight_threatens_only_where_nine_is_two():
    def threats(**rules):
        row = view("2S", "a5 b5 c5 d5 e5 f5 g5 h5", sequences=[(0, "c5-g5")], **rules)
        return Hint.of(row, Move("2S@b1"), 0.5).threats.spaces

    assert (threats(), threats(nine_is_two=True)) == ((), ("i5",))
