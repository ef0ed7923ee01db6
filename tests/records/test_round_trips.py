import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from jackrow import Board, Game
from jackrow.records import Record, parse_board, parse_position, parse_record, read_record, write_record
from tests.records.games import RECORD, play_randomly
from tests.rules.games import LONGEST, TABLES, examples, house_rules, seeds

COLOURS = ("Blue", "Green", "Red")


@st.composite
def games(draw):
    players, sides = draw(st.sampled_from(TABLES))
    game = Game(players, sides, draw(seeds), first=draw(st.integers(0, players - 1)), rules=draw(house_rules))
    return play_randomly(game, draw(st.sampled_from([0, 1, 40, 90, LONGEST])), game.seed)


def everything(game):
    return [game.view(seat) for seat in range(game.players)], game.draw_pile


@examples(60)
@given(games(), st.booleans(), st.sets(st.integers(0, 1), max_size=1), st.none() | st.dates())
def test_record(game, show_seed, resigned, date):
    record = Record.of(game, show_seed=show_seed, resigned=resigned, date=date)
    again = parse_record(str(record).encode())
    assert again == record
    assert everything(again.game()) == everything(game)


@examples(20)
@given(games())
def test_draws_alone_tell_the_game(game):
    """As someone with real cards would write it: no seed, and no pile."""
    text = re.sub(r"(Pile|Reshuffle):\n(  [2-9TJQKA][SHDC].*\n)+", "", str(Record.of(game, show_seed=False)))
    assert everything(parse_record(text).game())[0] == everything(game)[0]


@examples(40)
@given(games(), st.integers(0, 11))
def test_position(game, seat):
    view = game.view(seat % game.players)
    lines = [
        *str(Record.of(game)).partition("\n\n")[0].replace("record", "position").split("\n"),
        f"Me: {COLOURS[view.side]}",
        f"Hand: {' '.join(view.hand)}",
        f"Sequences: {' '.join(map(str, view.sequences))}",
        f"Discards: {' '.join(view.discards)}",
        *(
            f"{colour}: {' '.join(space for space in view.chips if view.chips[space] == side)}"
            for side, colour in enumerate(COLOURS)
        ),
    ]
    read = parse_position("\n".join(line for line in lines if not line.startswith("First")))
    for name in ("hand", "side", "sides", "rules", "chips", "sequences", "discards", "pile_size", "winner"):
        assert getattr(read, name) == getattr(view, name)


@examples(20)
@given(seeds)
def test_board(seed):
    assert parse_board(str(Board.shuffled(seed))) == Board.shuffled(seed)


@examples(150)
@given(st.text(st.characters() | st.sampled_from('"\\#:/,\n\r\x1b\x85“” ')))
@example("Ann\nResult: green wins")
@example("\x1b[2J\x9b31m\u202e\ud800")
@example('a" # b')
def test_a_name_stays_a_name(name):
    game = Game(seed=1)
    record = Record.of(game, names=[name, "Joe"])
    text = str(record)
    assert parse_record(text.encode()) == record
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e]", text)
    others = [line for line in text.splitlines() if not line.startswith("Name 1:")]
    assert others == str(Record.of(game, names=["", "Joe"])).splitlines()


def test_control_codes_in_a_file_do_not_reach_a_name():
    record = parse_record(RECORD.replace("Zoë", "Zo\\u001b[2J\x07e"))
    assert record.names[0] == "Zo [2J e"


def test_playing_on_differently_survives_the_next_reshuffle():
    record = parse_record(re.sub("Seed.*\n", "", RECORD))
    game = play_randomly(record.until(40).game(), LONGEST, seed=5)
    assert game.reshuffles
    assert parse_record(str(Record.of(game))).moves[:40] == record.moves[:40]


def test_a_game_from_a_made_up_position_has_no_record():
    with pytest.raises(ValueError, match="starts from a deal"):
        Record.of(Game.setup(chips={"b5": 0}))


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    record = parse_record(RECORD)
    write_record(record, tmp_path / "game.txt")
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match="folder"):
        write_record(record, tmp_path / "folder")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder", "game.txt"]
    assert read_record(tmp_path / "game.txt") == record
