"""The full-screen table, by keys, mouse and typed moves."""

import pytest

from jackrow import Game
from jackrow.records import read_record
from jackrow.terminal.app import TableApp
from jackrow.terminal.opening import new_game
from jackrow.terminal.painting import face
from tests.terminal.screens import click_space, click_text, game_after, screen, shows, synchronously


def table(tmp_path, *seats, players=2, sides=None):
    """With two players, the first holds 9S KD 8H 4C AD KC 7H."""
    return TableApp(new_game(Game(players, sides, seed=7), list(seats), tmp_path / "game.txt"), 0.001)


def saved(tmp_path):
    return read_record(tmp_path / "game.txt").moves


@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (12, 3)])
@synchronously
async def test_a_table_fits(tmp_path, players, sides):
    app = table(tmp_path, "human:[b]" + "Long" * 20, players=players, sides=sides)
    async with app.run_test() as pilot:
        await shows(pilot, "your turn")
        lines = screen(app).split("\n")
        assert " ".join(lines[19].split()).startswith("10 ** A♦ K♦ Q♦ 10♦ 9♦ 8♦ 7♦ 6♦ **")
        beside = "".join(line[54:] for line in lines)
        assert all(face(card) in beside for card in app.local_game.game.hand(0))
        assert beside.count(f"0/{app.local_game.game.sequences_to_win}") == sides
        assert "Blue ([b]Long" in beside
        assert "Quit" in lines[23]


@synchronously
async def test_keys_then_a_hint_then_taking_back(tmp_path):
    async with table(tmp_path).run_test() as pilot:
        await pilot.press("tab", "right")
        await shows(pilot, "Enter plays 9S@i1")
        await pilot.press("enter")
        await shows(pilot, "Move 3")
        assert saved(tmp_path)[0] == "9S@i1"
        best = pilot.app.local_game.hints()[0].move
        await pilot.press("ctrl+t", "enter")
        await shows(pilot, "Move 5")
        assert saved(tmp_path)[2] == best
        await click_text(pilot, "Undo")
        await shows(pilot, "Move 3")
        assert len(saved(tmp_path)) == 2


@synchronously
async def test_mouse(tmp_path):
    app = TableApp(game_after(tmp_path, "", ["5H JD", ""], seats=["human", "random"]), 0.001)
    async with app.run_test() as pilot:
        await click_space(pilot, "e5")  # Where the cursor starts.
        await shows(pilot, "a second click plays 5H@e5")
        assert not saved(tmp_path)
        await click_space(pilot, "e5")
        await shows(pilot, "Move 3")
        await click_space(pilot, "b1")
        await click_space(pilot, "b1")
        await shows(pilot, "You don't hold 2S")  # The jack is not spent unasked.
        await click_text(pilot, "wild")
        await click_space(pilot, "b1")
        await shows(pilot, "Move 5")
        assert saved(tmp_path)[::2] == ("5H@e5", "JD@b1")


@synchronously
async def test_typed_moves_and_help(tmp_path):
    async with table(tmp_path).run_test() as pilot:
        await pilot.press(*"7h a2", "enter")
        await shows(pilot, "a2 shows 6C, not 7H")
        await pilot.press("?")
        await shows(pilot, "a corner, which counts for every side")
        await pilot.press(*"D6", "enter")
        await shows(pilot, "Move 3")
        assert saved(tmp_path)[0] == "7H@d6"


@synchronously
async def test_pass_and_play_hides_the_hands(tmp_path):
    async with table(tmp_path, "human:Mum", "human:Dad").run_test() as pilot:
        await shows(pilot, "(Mum): press Enter")
        assert "i1 b7" not in screen(pilot.app)
        await pilot.press("enter")
        await shows(pilot, "i1 b7")
        await pilot.press("ctrl+t")
        await shows(pilot, "only for one person against bots")
        await pilot.press(*"d6", "enter")
        await shows(pilot, "(Dad): press Enter")
        assert "i1 b7" not in screen(pilot.app)
        assert "remove" not in screen(pilot.app)
        await pilot.press("enter")
        await shows(pilot, "J♥  remove")


@synchronously
async def test_choosing_a_five(tmp_path):
    moves = "3S@c1 6C@a2 4S@d1 5C@b2 6S@f1 4C@c2 7S@g1 7C@a3 8S@h1 8C@a4"
    local_game = game_after(tmp_path, moves, ["3S 4S 5S 6S 7S 8S", "6C 5C 4C 7C 8C"])
    async with TableApp(local_game).run_test() as pilot:
        await pilot.press("enter")
        await shows(pilot, "your turn")
        await pilot.press(*"e1", "enter")
        await shows(pilot, "Enter fixes c1-g1")
        await pilot.press("tab", "enter")
        await shows(pilot, "1/2")
        assert saved(tmp_path)[-1] == "5S@e1=d1-h1"


@synchronously
async def test_a_dead_card_offers_its_swap(tmp_path):
    local_game = game_after(tmp_path, "2S@b1 2S@g9 3S@c1 JSxb1 JD@g7 JC@h2", ["2S 3S JD QH", "2S JS JC"])
    async with TableApp(local_game).run_test() as pilot:
        await pilot.press("enter")
        await shows(pilot, "dead, swap it")
        await click_text(pilot, "dead, swap it")
        await click_text(pilot, "dead, swap it")
        await shows(pilot, "Move 8")
        assert saved(tmp_path)[-1] == "swap:QH"


@synchronously
async def test_the_end_offers_a_review(tmp_path):
    local_game = new_game(Game(3, seed=1), ["medium"] * 3, tmp_path / "game.txt")
    while not local_game.game.is_over:
        local_game.game.play(local_game.ask_bot(local_game.game.view(local_game.game.turn)))
    result = local_game.record().result
    local_game.game.undo()
    app = TableApp(local_game, 0.001)
    async with app.run_test() as pilot:
        await shows(pilot, f"{result.capitalize()}!")
        await click_text(pilot, "Review")
    assert app.return_value == "review"


@synchronously
async def test_a_failing_bot_ends_the_program_with_its_error(tmp_path):
    (tmp_path / "bad.py").write_text("class Bad:\n    def choose(self, view):\n        return 1 / 0\n")
    app = table(tmp_path, f"{tmp_path / 'bad.py'}:Bad", "human")
    async with app.run_test() as pilot:
        while app.return_value is None:
            await pilot.pause(0.01)
    assert "Bad failed: ZeroDivisionError" in str(app.return_value)


@synchronously
async def test_a_failed_save_is_shown_and_tried_again(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    async with table(folder).run_test() as pilot:
        folder.rename(tmp_path / "pulled")
        await pilot.press(*"d6", "enter")
        await shows(pilot, "Move 3")
        assert "could not be saved" in screen(pilot.app)
        folder.mkdir()
        await pilot.press("tab", "enter")
        await shows(pilot, "Move 5")
        assert len(saved(folder)) == 4
