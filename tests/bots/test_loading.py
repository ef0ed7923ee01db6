import pytest

from jackrow import Game
from jackrow.bots import load_bot

FIRST_MOVE = """
class Mine:
    def __init__(self, seed=None):
        self.seed = seed

    def choose(self, view):
        return view.legal_moves()[0]
"""


def test_a_class_loads_from_a_file_or_a_module(tmp_path, monkeypatch):
    (tmp_path / "first_mover.py").write_text(FIRST_MOVE)
    monkeypatch.syspath_prepend(tmp_path)
    game = Game(seed=1)
    for name in (f"{tmp_path / 'first_mover.py'}:Mine", "first_mover:Mine"):
        bot = load_bot(name, seed=9)
        assert (bot.seed, bot.choose(game.view(0))) == (9, game.legal_moves()[0])


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "mine.py"
    for place in (0, 1):
        path.write_text(FIRST_MOVE.replace("[0]", f"[{place}]"))
        assert load_bot(f"{path}:Mine").choose(Game(seed=1).view(0)) == Game(seed=1).legal_moves()[place]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nmissing\n", r"NameError: .* \(mine.py, line 2\)"),
        ("\nimport not_installed\n", r"not_installed' \(mine.py, line 2\)"),
        ("def (", r"SyntaxError: [^(]* \(mine.py, line 1\)$"),
        ("raise SystemExit(3)", "can't be imported: SystemExit: 3"),
        ("Mine = 1", "has no class Mine"),
        ("class Mine: pass", "needs a method choose"),
        (FIRST_MOVE.replace("seed=None", "depth"), "can't be created: TypeError"),
    ],
)
def test_a_broken_file_is_explained(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(ValueError, match=message):
        load_bot(f"{tmp_path / 'mine.py'}:Mine")


@pytest.mark.parametrize(
    ("name", "seed", "message"),
    [
        ("wizard", 1, "choose from random, easy, medium, hard, expert"),
        (None, 1, "no bot called"),
        ("absent.py:Mine", 1, "no file absent.py"),
        ("absent.module:Mine", 1, "No module named 'absent'$"),
        ("hard", "one", "a seed is a whole number"),
    ],
)
def test_a_bad_name_or_seed_is_explained(name, seed, message):
    with pytest.raises(ValueError, match=message):
        load_bot(name, seed)


@pytest.mark.parametrize(
    "source",
    [
        FIRST_MOVE,
        f"from jackrow.bots import Bot\n{FIRST_MOVE.replace('Mine', 'Mine(Bot)')}",
        f"{FIRST_MOVE.replace('Mine', 'Base')}\nclass Mine(Base): pass\nAlias = Mine",
        f"{FIRST_MOVE.replace('Mine', '_Rollout')}\n{FIRST_MOVE}",
    ],
)
def test_a_file_with_one_bot_needs_no_class(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    assert type(load_bot(str(tmp_path / "mine.py"))).__name__ == "Mine"


@pytest.mark.parametrize(
    ("source", "message"),
    [("", "no class with a method choose"), (FIRST_MOVE + FIRST_MOVE.replace("Mine", "Too"), "Mine, Too")],
)
def test_a_file_without_one_bot_is_explained(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(ValueError, match=message):
        load_bot(str(tmp_path / "mine.py"))


def test_a_class_takes_parameters(tmp_path):
    path = tmp_path / "rate=1,depth=2" / "mine.py"
    path.parent.mkdir()
    path.write_text(FIRST_MOVE.replace("seed=None", "**given").replace("= seed", "= given"))
    for name in (path, f"{path}:Mine"):
        bot = load_bot(f"{name},depth=3,rate=1e-2,sizes=(1,2),style=bold,file=C:/a.npy,fast=True")
        assert list(bot.seed.values()) == [3, 0.01, (1, 2), "bold", "C:/a.npy", True]
    path.write_text(FIRST_MOVE)
    with pytest.raises(ValueError, match="unexpected keyword argument 'depht'"):
        load_bot(f"{path},depht=3")
