import re
import sys
from pathlib import Path

import pytest

from jackrow import Game
from jackrow.bots.names import as_typed
from jackrow.server.native.bots import Bots

pytestmark = pytest.mark.anyio
JAVASCRIPT = "exec:" + as_typed(["node", str(Path(__file__).parents[2] / "examples" / "bot.js")])
VIEW = Game.setup(hands=[["7H", "JS", "QD"]], chips={"e5": 1}).view(0)


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def test_a_program_plays_a_whole_game():
    bots, game = Bots({"js": JAVASCRIPT}), Game(seed=1)
    while not game.is_over:
        move, stood_in = await bots.decide("js", game.view(game.turn))
        assert not stood_in
        game.play(move)


@pytest.mark.parametrize("is_program", [False, True])
async def test_a_crash_is_logged_with_its_traceback_and_without_cards(tmp_path, caplog, is_program):
    path = tmp_path / "mine.py"
    path.write_text(
        "def weigh(cards): raise KeyError(cards)\n"
        "class Mine:\n    def choose(self, view): weigh([view.hand, view.legal_moves()])\n"
        "if __name__ == '__main__': weigh(input() + input())\n"
    )
    source = "exec:" + as_typed([sys.executable, str(path)]) if is_program else str(path)
    move, stood_in = await Bots({"mine": source}).decide("mine", VIEW)
    assert stood_in
    assert move in VIEW.legal_moves()
    assert "so medium made its move" in caplog.text
    assert is_program or re.search(r'mine.py", line 1, in weigh\n.*\n(.*\n)?\s*KeyError', caplog.text)
    assert "??" in caplog.text
    assert not re.search("7H|JS|QD", caplog.text.replace(str(tmp_path), ""))
