import json

from jackrow.records import parse_position
from tests.records.games import POSITION, SAMPLES
from tests.terminal.commands import jackrow, refused


def test_json_lists_legal_moves_best_first():
    moves = json.loads(jackrow("hint", SAMPLES / "position-1.txt", "--json").stdout)["moves"]
    chances = [move["win_chance"] for move in moves]
    assert len(moves) == 5
    assert {move["move"] for move in moves} <= set(parse_position(POSITION).legal_moves())
    assert chances == sorted(chances, reverse=True)
    assert 0.5 < chances[0] < 1
    assert all(isinstance(move["reason"], str) for move in moves)


def test_text(tmp_path):
    (tmp_path / "now.txt").write_text("Players: 3\nMe: red\nHand: 2C 5S\nRed: b1 c1 d1")
    assert jackrow("hint", tmp_path / "now.txt", "--limit", 1).stdout == "5S@e1 100.0%  wins the game\n"


def test_refusals(tmp_path):
    path = tmp_path / "now.txt"
    path.write_text("Hand: 2C\nBlue: e5\nGreen: e5")
    assert refused("hint", path, "--json") == f"jackrow: {path}, line 3: e5 has two chips\n"
    path.write_text("Hand: 2C\nRed: b1 c1 d1 e1\nSides: 3")
    assert "already won" in refused("hint", path)


def test_a_hint_speaks_of_the_colours_at_the_table_and_counts_the_outs(tmp_path):
    (path := tmp_path / "now.txt").write_text("Players: 2\nRules: 1 to win\nHand: 5S 2H\nRed: b1 c1 d1")
    assert jackrow("hint", path, "--limit", 1).stdout.endswith("blocks red's four (5 unseen cards for e1)\n")
    path.write_text("Hand: 5H\nBlue: b5 c5 d5\nDiscards: JC")
    best = json.loads(jackrow("hint", path, "--json").stdout)["moves"][0]
    assert (best["move"], best["threats"]) == ("5H@e5", {"spaces": ["a5", "f5"], "outs": 7})
