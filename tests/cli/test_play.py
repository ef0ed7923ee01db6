"""`jackrow play` through a pipe. With seed 7, the first player holds 9S KD 8H 4C AD KC 7H."""

import subprocess
import sys
from pathlib import Path

import pytest

from jackrow import Board, HouseRules
from jackrow.records import Occupant, read_record, write_record
from jackrow.terminal import opening
from tests.records.games import BOARD, bot_record
from tests.terminal.commands import jackrow, jackrow_process, refused

GAME = Path("game.txt")
NEW = ("play", "--seed", 7, "--save", GAME)
OWN_BOT = """
class MyBot:
    def choose(self, view):
        return {}
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(opening, "user_data_path", lambda *_, **__: tmp_path / "data")


def test_a_program_can_play_a_whole_game():
    command = [sys.executable, "-m", "jackrow", *map(str, NEW), "human", "easy"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as play:
        printed = ""
        for line in play.stdout:
            printed += line
            if line.startswith("Hand:"):
                print(read_record(GAME).game().legal_moves()[0], file=play.stdin, flush=True)
    assert play.returncode == 0
    assert f"{read_record(GAME).result.capitalize()}!\nSaved. To see how it went: jackrow review" in printed
    assert "\x1b" not in printed


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        "# mine\r\n\r\n7♥, D6\r\njh × d6\r\n".encode("utf-16"),
        "7h d6\njhxd6".encode("utf-16-le"),
        "d6\rJH\td6.\r".encode("utf-8-sig"),
        b"H7@d6\njack of hearts x d6\n",
        "Café\n7H@d6\nJH×d6\n".encode("cp1252"),
    ],
    ids=["UTF-16", "UTF-16 without a mark", "BOM and CR", "other spellings", "Windows-1252"],
)
def test_typed_moves_as_people_save_them(typed):
    assert jackrow_process(*NEW, "human", "human", typed=typed).returncode == 0
    assert read_record(GAME).moves == ("7H@d6", "JHxd6")


def test_a_bad_move_says_why_and_changes_nothing():
    result = jackrow(*NEW, typed="2S@b1\n\x1b[2J\npass\nundo\n")
    assert result.stderr.splitlines() == [
        "You don't hold 2S.",
        "'\\x1b[2j' is not a move; write one like 7H@d6, JSxe5, swap:7H or pass.",
        "You can't pass while you can play or swap a card.",
        "You have no move to take back.",
    ]
    assert not read_record(GAME).moves


def test_hint_and_undo_against_bots():
    result = jackrow(*NEW, typed="hint\nd6\nundo\ni1\nquit\nb7\n")
    assert result.stdout.count("%") == 3
    assert read_record(GAME).moves[::2] == ("9S@i1",)


@pytest.mark.parametrize(("typed", "marks"), [("d6\nhint\n", ((0,), ())), ("d6\nundo\n", ((), (0,)))])
def test_hints_and_take_backs_stay_marked(typed, marks):
    jackrow(*NEW, typed=typed)
    jackrow("play", "--resume", GAME, typed="i1\n")
    record = read_record(GAME)
    assert (record.hints, record.take_backs, record.moves[-2]) == (*marks, "9S@i1")


@pytest.mark.parametrize("name", ["hard bot", "bot:hard"])
def test_a_person_with_a_bots_name_stays_a_person(name):
    jackrow(*NEW, f"human:{name}", "human", typed="d6\n")
    jackrow("play", "--resume", GAME, typed="JHxd6\n")
    record = read_record(GAME)
    assert (record.occupants, len(record.moves)) == ((Occupant(name), Occupant()), 2)


@pytest.mark.parametrize("name", ["hard bot", "hard"], ids=["the first server", "the arena"])
def test_a_bot_keeps_its_level_whoever_wrote_the_record(name):
    jackrow(*NEW, "human:Ann", "easy", typed="d6\n")
    GAME.write_text(GAME.read_text().replace("bot:easy", name))
    jackrow("play", "--from", GAME, "--save", "again.txt")
    assert read_record("again.txt").names == ("", "bot:hard")


def test_no_hint_or_undo_between_people():
    result = jackrow(*NEW, "human", "human", typed="d6\nhint\nundo\n")
    assert result.stderr.count("only for one person against bots") == 2
    assert len(read_record(GAME).moves) == 1


@pytest.mark.parametrize(("players", "sides"), [(3, 3), (4, 2), (6, 3), (12, 2)])
def test_any_table(players, sides):
    assert jackrow(*NEW, "easy", "--players", players, "--sides", sides).exit_code == 0
    record = read_record(GAME)
    assert (record.players, record.sides, record.is_over) == (players, sides, True)


def test_a_person_is_named_beside_their_team_mates():
    assert "Blue (you), Blue (easy) against" in jackrow(*NEW, "human", "medium", "easy", "medium").stdout


def test_house_rules_and_a_board_file():
    Path("board.csv").write_text(BOARD.replace(" ", ";"))
    jackrow(*NEW, "--to-win", 3, "--breakable", "--nine-is-two", "--play-on", "--board", "board.csv")
    assert read_record(GAME).rules == HouseRules(
        sequences_to_win=3, breakable=True, nine_is_two=True, play_on=True, board=Board.shuffled(3)
    )


@pytest.mark.parametrize("named", [False, True])
def test_a_resumed_game_is_the_same_as_an_unbroken_one(named):
    jackrow(*NEW, "human:Zoë", "easy", typed="d6\ni1\n")
    jackrow("play", "--seed", 7, "human:Zoë", "easy", typed="d6\n")
    [path] = Path("data/games").iterdir()
    jackrow("play")  # Opened and left.
    jackrow("play", "--resume", *[path][:named], typed="i1\n")
    resumed, unbroken = read_record(path), read_record(GAME)
    assert (resumed.moves, resumed.names) == (unbroken.moves, ("Zoë", "bot:easy"))
    assert len(resumed.moves) == 4


def test_playing_on_from_a_record():
    jackrow(*NEW, "easy", "random")
    old = read_record(GAME)
    move = old.game(5).legal_moves()[-1]
    jackrow("play", "--from", GAME, "--after", 5, "--save", "again.txt", typed=move)
    new = read_record("again.txt")
    assert (new.moves[:6], new.names) == ((*old.moves[:5], move), ("bot:easy", ""))
    assert [str(mover.occupant) for mover in new.movers[1:6:2]] == ["bot:random", "bot:random", ""]
    assert read_record(GAME) == old


def test_your_own_bot_plays_but_a_saved_game_never_runs_it():
    Path("my_bot.py").write_text(OWN_BOT.format("max(view.legal_moves())"))
    result = jackrow(*NEW, "human", "my_bot.py:MyBot", typed="i1\n")
    assert "2. Green (MyBot): JHxi1" in result.stdout
    assert "not trusted to run code" in refused("play", "--resume", GAME)
    jackrow(*result.stdout.partition("To go on: jackrow ")[2].split(), typed="d6\n")
    assert len(read_record(GAME).moves) == 4


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("1 / 0", "failed: ZeroDivisionError"), ("None", "made an illegal move"), ("'pass'", "can't pass")],
)
def test_a_broken_bot_loses_nothing(answer, cause):
    Path("my_bot.py").write_text(OWN_BOT.format(answer))
    result = jackrow(*NEW, "human", "my_bot.py:MyBot", typed="d6\n")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert read_record(GAME).moves == ("7H@d6",)


def test_a_program_that_dies_loses_nothing_and_shows_its_last_words():
    Path("bot.py").write_text("input(); raise SystemExit('out of ideas')")
    result = jackrow(*NEW, "human", f'exec:"{sys.executable}" bot.py', typed="d6\n")
    assert result.exit_code == 1
    assert "Green (bot)" in result.stdout
    assert "failed: its process ended with code 1\nout of ideas" in result.stderr
    assert "not trusted to run code" in refused("play", "--resume", GAME)
    assert read_record(GAME).moves == ("7H@d6",)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 5", "not 5"),
        ("--players 4 --sides 3", "4 players form 2 sides"),
        ("--players 2 human easy easy", "the seats listed number 3"),
        ("human hrad", "no bot called 'hrad'"),
        ("human gone.py:MyBot", "there is no file gone.py"),
        ("--to-win 4", "must be 1, 2 or 3"),
        ("--board gone.csv", "gone.csv: can't be read"),
        ("--save game.txt", "already exists"),
        ("--save gone/game.txt", "can't be saved in gone"),
        ("--resume", "no unfinished game"),
        ("--resume game.txt", "is finished"),
        ("--resume gone.txt", "gone.txt: can't be read"),
        ("--resume --seed 1", "keeps its own"),
        ("--after 3", "needs a record"),
        ("--from game.txt", "choose an earlier point"),
        ("--from game.txt --after 999", "there is no move 999"),
    ],
)
def test_refusals(arguments, cause):
    record = bot_record("random", "medium", seed=3)
    write_record(record, GAME)
    assert cause in refused("play", *arguments.split())
    assert read_record(GAME) == record
    assert not list(Path("data").rglob("*.txt"))
