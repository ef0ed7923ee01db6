"""Files of every version must open in every later release. Never change the samples."""

from jackrow import Board, Game, HouseRules
from jackrow.records import Mover, Occupant, Record, read_board, read_position, read_record
from tests.records.games import RECORD, RECORD_2, SAMPLES


def test_record():
    record = read_record(SAMPLES / "record-1.txt")
    assert record.names == ("Zoë", "bot:medium", 'The "Boss" #1', "")
    assert (record.date, record.players, record.sides, record.first) == ("2026-12-25", 4, 2, 2)
    assert record.rules == HouseRules(
        sequences_to_win=2, nine_is_two=True, breakable=True, play_on=True, board=Board.shuffled(3)
    )
    assert (len(record.moves), len(record.reshuffles), record.winner) == (126, 1, 1)
    assert [str(sequence) for sequence in record.game().sequences] == ["j1-j5", "h6-h10", "e4-e8"]
    assert str(record) == RECORD


def test_record_written_by_hand():
    record = read_record(SAMPLES / "record-by-hand-1.txt")
    assert (record.names, record.seed, record.resigned, record.winner) == (("Mum", "Dad"), None, (1,), 0)
    assert record.game().chips == {"b1": 0, "d1": 0, "a2": 1}
    assert record.pile[:5] == ("KD", "KC", "4H", "5H", "3S")
    assert len({card.rank for card in record.pile[5:20]}) > 5, "the cards not listed are shuffled"
    assert Record.of(record.game(), names=record.names, resigned=[1]) == record


def test_record_of_version_2():
    record = read_record(SAMPLES / "record-2.txt")
    blue, green, red = Occupant("bot:hard"), Occupant("hard", is_bot=True), Occupant("hard bot")
    medium = Occupant("medium", is_bot=True)
    assert record.occupants == (blue, green, red)
    assert record.movers == (
        *map(Mover, (Occupant("Zoë #1"), Occupant("easy", is_bot=True), red, blue, green)),
        Mover(medium, "stand-in"),
        Mover(medium, "clock"),
    )
    assert (record.hints, record.take_backs, record.stand_ins) == ((0,), (0, 2), (0, 2))
    assert record.forfeits == ((1, "KeyError: 'Result: draw' (bot.py, line 7)"),)
    assert (record.resigned, record.winner, record.result) == ((2,), 0, "blue wins by forfeit")
    assert str(record) == RECORD_2


def test_position():
    game = Game.setup(
        chips=dict.fromkeys(["b5", "c5", "d5", "e5", "f5", "h8"], 0) | {"e6": 1, "f7": 1, "g8": 1},
        sequences=[(0, "b5-f5")],
        hands=["7H JD 2S 3C QH KD AS"],
        discards="JS JC",
    )
    assert read_position(SAMPLES / "position-1.txt") == game.view(0)


def test_board():
    assert read_board(SAMPLES / "board-1.txt") == Board.shuffled(3)
