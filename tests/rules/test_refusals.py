import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jackrow import Board, Card, Game, HouseRules, IllegalMoveError, Move, Space
from jackrow.rules.errors import MESSAGES
from tests.rules.games import PACKS, chips_on, everything_about, examples

REFUSED_MOVES = [
    ("hello", "unreadable", "'hello' is not a move; write one like 7H@d6, JSxe5, swap:7H or pass"),
    ("JD@e5=b5-e5", "not_a_five", "b5-e5 is not five spaces in a row"),
    ("AC@a9", "not_in_hand", "you don't hold AC"),
    ("JD@a1", "corner", "a1 is a corner: it counts for everyone, and never holds a chip"),
    ("JSxj10", "corner", "j10 is a corner"),
    ("8H@d6", "wrong_card", "d6 shows 7H, not 8H"),
    ("JD@b5", "covered", "b5 already has a chip"),
    ("JS@d6", "cannot_place", "JS is a one-eyed jack"),
    ("JDxb1", "cannot_remove", "only a one-eyed jack (JS or JH) takes a chip off, not JD"),
    ("JSxd6", "no_chip", "d6 has no chip to take"),
    ("JSxb5", "own_chip", "the chip on b5 is your own side's"),
    ("JSxc1", "in_sequence", "the chip on c1 is part of a sequence"),
    ("swap:JS", "jack_not_dead", "a jack is never dead"),
    ("swap:8H", "not_dead", "8H is not dead: i4 is still free"),
    ("swap:3S", "already_swapped", "you have already swapped"),
    ("pass", "must_move", "you can't pass"),
    ("JD@e5=a5-e5", "five_not_made", "this move doesn't make a5-e5 a new sequence"),
    ("JD@d6=d2-d6", "five_not_made", "this move doesn't make d2-d6"),
    ("JD@e8=c8-g8", "fewer_sequences", "naming c8-g8 would make fewer"),
    ("JD@e5=b5-f5=c5-g5", "fives_overlap", "c5-g5 and b5-f5 share more than one space"),
]


@pytest.mark.parametrize(("move", "reason", "words"), REFUSED_MOVES)
def test_an_illegal_move_says_why_and_changes_nothing(move, reason, words):
    game = Game.setup(
        chips=chips_on("b5 c5 d5 f5 g5 a8 b8 c8 d8 f8 g8 h8 i8") | chips_on("b1 c1 d1 e1 f9 g9", 1),
        sequences=[(1, "a1-e1")],
        hands=[["JD", "JS", "8H", "2S", "3S"]],
        draw_pile=["9H"],
    )
    game.play("swap:2S")
    before = everything_about(game)
    with pytest.raises(IllegalMoveError) as raised:
        game.play(move)
    assert everything_about(game) == before
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert isinstance(error, ValueError)
        assert error.reason == reason
        assert words in str(error)


def test_every_reason_is_tested():
    assert {reason for _, reason, _ in REFUSED_MOVES} | {"game_over", "wrong_reshuffle"} == set(MESSAGES)


def test_a_finished_game_takes_no_move():
    game = Game.setup(3, chips=chips_on("b1 c1 d1 e1", 2), sequences=[(2, "a1-e1")], hands=[["JD"]])
    assert (game.winner, game.legal_moves()) == (2, [])
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.play("JD@e5")


def test_a_given_reshuffle_must_hold_the_discards():
    cards = {"hands": [["2S"], ["2H"]], "discards": PACKS[2:]}
    pile = [*PACKS[2:], "2S"]
    game = Game.setup(**cards, reshuffles=[pile])
    game.play("2S@b1")
    assert [*game.hand(0), *game.draw_pile] == pile

    game = Game.setup(**cards, reshuffles=[pile[1:]])
    before = everything_about(game)
    with pytest.raises(IllegalMoveError, match="does not hold the same cards"):
        game.play("2S@b1")
    assert everything_about(game) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 5}, "not 5"),
        ({"players": "2"}, "not '2'"),
        ({"players": 4, "sides": 3}, "4 players form 2 sides, not 3"),
        ({"turn": 2}, "no seat 2"),
        ({"turn": True}, "no seat True"),
        ({"seed": 1.5}, "a seed is a whole number"),
        ({"rules": {"breakable": True}}, "must be HouseRules"),
        ({"chips": {"a1": 0}}, "a1 is a corner"),
        ({"chips": {"k1": 0}}, "'k1' is not a space"),
        ({"chips": {"b1": 2}}, "no side 2"),
        ({"chips": {"b1": 0, "B1": 1}}, "b1 has two chips"),
        ({"chips": ["b1"]}, "chips must map spaces to sides"),
        ({"chips": chips_on("b1 c1 d1"), "sequences": [(0, "a1-e1")]}, "no blue chip on e1"),
        ({"sequences": [(0, "a1-d1")]}, "a1-d1 is not five spaces in a row"),
        ({"sequences": ["a1-e1"]}, "a sequence is a side and its ends"),
        ({"sequences": 3}, "sequences must be a list"),
        (
            {"chips": chips_on("b1 c1 d1 e1 f1"), "sequences": [(0, "a1-e1"), (0, "b1-f1")]},
            "share more than one space",
        ),
        (
            {
                "players": 3,
                "chips": chips_on("b1 c1 d1 e1") | chips_on("a2 a3 a4 a5", 1),
                "sequences": [(0, "a1-e1"), (1, "a1-a5")],
            },
            "more than one side",
        ),
        ({"hands": [["7H"], ["7H"]], "discards": ["7h"]}, "7H appears 3 times"),
        ({"hands": [["1H"]]}, "'1H' is not a card"),
        ({"hands": [[], [], []]}, "3 hands are listed for 2 players"),
        ({"hands": [PACKS[:8]]}, "seat 0 holds 8 cards"),
        ({"hands": 7}, "hands must be a list"),
        ({"hands": [7]}, "cards must be a list"),
        ({"discards": PACKS[:100]}, "too few to deal"),
    ],
)
def test_setup_refuses_what_contradicts_itself(arguments, words):
    with pytest.raises(ValueError, match=words):
        Game.setup(**arguments)


def test_setup_does_not_ask_how_a_position_came_about():
    game = Game.setup(chips=chips_on("b5 c5 d5 e5 f5 g5 h5"), hands=[[], None], draw_pile=["AS", "2S"])
    assert (game.sequences, game.discards, game.hand(0)) == ((), (), ())
    assert (len(game.hand(1)), game.draw_pile[:2]) == (7, ("AS", "2S"))


words = st.sampled_from(["7H", "JD", "b5", "a1", "b5-f5", "7H@d6", "pass"]) | st.text(max_size=6)
scalars = st.none() | st.booleans() | st.integers(-1, 12) | st.floats() | words | st.binary(max_size=2)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(scalars, inner), max_leaves=5
)
NAMES = "players sides turn seed chips sequences hands discards draw_pile rules reshuffles"
READERS = [Card, Space, Move, Board, Board.parse, Board.shuffled, Game(seed=1).hand, Game(seed=1).view]


@examples(300)
@given(junk)
def test_any_bad_argument_is_a_value_error_of_our_own(value):
    calls = [lambda name=name: Game.setup(**{name: value}) for name in NAMES.split()]
    calls += [lambda read=read: read(value) for read in (*READERS, Game(seed=1).play)]
    for call in calls:
        try:
            call()
        except ValueError as error:
            message = str(error)
            assert message.isprintable()
            assert "unpack" not in message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"sequences_to_win": 4}, "1, 2 or 3"),
        ({"sequences_to_win": True}, "1, 2 or 3"),
        ({"breakable": "no"}, "breakable is True or False"),
        ({"board": "standard"}, "must be a Board"),
    ],
)
def test_bad_house_rules(arguments, words):
    with pytest.raises(ValueError, match=words):
        HouseRules(**arguments)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("** 2S", "2S", "100 spaces, not 99"),
        ("** 2S", "2S **", "a1 is a corner"),
        ("2S", "**", "b1 is not a corner"),
        ("2S", "JS", "no jacks"),
        ("2S", "3S", "2S 1, 3S 3"),
    ],
)
def test_bad_boards(old, new, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(str(Game().board).replace(old, new, 1))


def test_nothing_to_undo():
    with pytest.raises(ValueError, match="no move to take back"):
        Game().undo()
