"""A record says who played, who had help, and how a side went out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jackrow import Game
from jackrow.records import Mover, Occupant, ReadError, Record, parse_record
from jackrow.records.summary import replay_text
from tests.records.games import BY_HAND, RECORD_2, line_of, play_randomly
from tests.rules.games import examples

HARD = Occupant("hard", is_bot=True)
texts = st.lists(
    st.sampled_from(["bot:", "human:", "hard", " bot", " by ", "clock", '"', "#", "\\", "\n", "x" * 199])
    | st.text(max_size=2),
    max_size=3,
).map("".join)
occupants = st.builds(Occupant, texts, st.booleans())
movers = st.builds(Mover, occupants, st.sampled_from([None, "stand-in", "clock"]))
seats = st.sets(st.integers(0, 2), max_size=2)


@examples(150)
@given(
    st.tuples(occupants, occupants, occupants),
    st.dictionaries(st.integers(0, 7), movers),
    st.dictionaries(st.integers(0, 2), texts, max_size=2),
    seats,
    st.integers(0, 8),
)
def test_it_is_all_read_back_whole_or_in_part(seated, made_by, forfeits, helped, ply):
    game = play_randomly(Game(3, seed=1), 8)
    record = Record.of(game, names=seated, movers=made_by, forfeits=forfeits, hints=helped, take_backs=helped)
    assert parse_record(str(record)) == record
    shorter = parse_record(str(record.until(ply)))
    assert (shorter.occupants, shorter.movers) == (seated, record.movers[:ply])
    assert set(shorter.stand_ins) == {at % 3 for at, mover in made_by.items() if mover.cause and at < ply}
    assert (set(shorter.hints), set(shorter.take_backs), shorter.result) == (helped, helped, "unfinished")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Mum", "hard bot"), (Occupant("Mum"), HARD)),
        (("human:Mum", "bot:hard"), (Occupant("human:Mum"), HARD)),
        (("easy bot", "bot:hard"), (Occupant("easy bot"), HARD)),
        (("Ro bot", "hard"), (Occupant("Ro bot"), Occupant("hard"))),
    ],
)
def test_names_in_version_1(names, expected):
    record = parse_record(BY_HAND.replace("Mum", names[0]).replace("Dad", names[1]))
    assert (record.names, record.occupants, record.until(2).occupants) == (names, expected, expected)


def test_version_1_is_written_while_it_says_everything():
    game = play_randomly(Game(seed=1), 2)
    text = str(Record.of(game, names=["Ann", HARD], movers={1: Mover(HARD)}))
    assert text.startswith("Jackrow record: 1\n")
    assert 'Name 2: "bot:hard"' in text


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hints: 1", "Hints: 4", "bad_value"),
        ("Stand-ins: 1 3", "Stand-ins: 1", "wrong_stand_ins"),
        ('"bot:easy"', '"bot:easy', "bad_value"),
        ("wins by forfeit", "wins by resignation", "wrong_result"),
    ],
)
def test_refusals(old, new, reason):
    with pytest.raises(ReadError) as caught:
        parse_record(RECORD_2.replace(old, new))
    assert (caught.value.reason, caught.value.line) == (reason, line_of(RECORD_2, old))


def test_a_replay_tells_it():
    text = replay_text(parse_record(RECORD_2))
    assert "Hints: Blue (human:bot:hard)\n" in text
    assert "For Red (human:hard bot): 1 move by bot:medium, standing in\n" in text
    assert "Forfeit by green: KeyError" in text
