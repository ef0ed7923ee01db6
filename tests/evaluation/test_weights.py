import hashlib
from pathlib import Path

import numpy as np
import pytest

from jackrow import Card, Game, HouseRules
from jackrow.analysis import analyse
from jackrow.bots import load_bot
from jackrow.evaluation.compiled.hands import PATIENT
from jackrow.evaluation.compiled.scratch import own_scratch
from jackrow.evaluation.values import win_chances
from jackrow.evaluation.weights import SHIPPED, VARIABLE, read_weights, write_weights
from tests.bots.tables import chips

SAMPLE = Path(__file__).with_name("format-1.weights")
GOOD = SAMPLE.read_bytes()


def sealed(content):
    return content + hashlib.sha256(content).digest()


def test_the_shipped_weights_are_small():
    assert SHIPPED.stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("players", "expected"),
    [(2, (0.85446, 0.14538)), (4, (0.82321, 0.17631)), (3, (0.73769, 0.17207, 0.07561))],
)
def test_format_1_keeps_its_meaning(monkeypatch, players, expected):
    """This sample and these figures must never change."""
    monkeypatch.setenv(VARIABLE, str(SAMPLE))
    hand = ["JD", "5H", "9D", "7H", "7H", "2S"]
    board = chips("d5 f5 g5 b2 c3", "e6 e7 e8 h2 i9")
    game = Game.setup(players, chips=board, hands=[hand], discards=["JS", "4H", "8H"])
    assert win_chances(game.view(0)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("players", "expected"), [(2, (0.89826, 0.60263)), (4, (0.90173, 0.69698)), (3, (0.7941, 0.55695))]
)
def test_format_2_keeps_its_meaning(monkeypatch, players, expected):
    """With a marked space, and a correction for each move. These must never change either."""
    monkeypatch.setenv(VARIABLE, str(SAMPLE.with_name("format-2.weights")))
    hands = [["JD", "5H", "9D", "7H", "7H", "2S"], *[["3S"]] * (players - 2), ["KD"]]
    game = Game.setup(players, chips=chips("d5 f5 g5 b2 c3", "e6 e7 e8 h2 i9"), turn=players - 1, hands=hands)
    game.play("KD@c10")
    rated = analyse(game.view(0), effort=0, compiled=False, moves=["5H@e5", "JD@c5"])
    assert [each.win_chance for each in rated] == pytest.approx(expected, abs=1e-4)


def test_format_3_keeps_its_meaning(monkeypatch):
    """With what it reads into a four that was left open. Nor must these change."""
    monkeypatch.setenv(VARIABLE, str(SAMPLE.with_name("format-3.weights")))
    game = Game.setup(chips=chips("b2 c3", "d5 e5 f5 g5"), turn=1, hands=[["5H", "7H", "2S"], ["KD"]])
    game.play("KD@c10")
    (rated,) = analyse(game.view(0), effort=0, moves=["2S@b1"])
    analyse(game.view(0), effort=1, moves=["2S@b1"])
    odds = own_scratch()[0]["odds"][PATIENT, 1]
    assert rated.win_chance == pytest.approx(0.072, abs=1e-3)
    # These depend a little on which uses of a jack are tried, which this format does not say.
    figures = [odds[Card(card).id] for card in ("9D", "JD", "QS")]
    assert figures == pytest.approx([0.0823, 0.692, 0.2483], rel=0.05)


@pytest.mark.parametrize(
    ("players", "expected"), [(2, (0.8884, 0.56177)), (4, (0.82964, 0.58065)), (3, (0.76263, 0.46814))]
)
def test_format_4_keeps_its_meaning(players, expected):
    """With wins open to both sides, and a house rule. Nor these."""
    hands = [["JD", "5H", "9D", "7H", "7H", "2S"], *[["3S"]] * (players - 2), ["KD"]]
    board, rules = chips("d5 f5 g5 b2 c3", "e6 e7 e8 e9"), HouseRules(sequences_to_win=1, nine_is_two=True)
    game = Game.setup(players, chips=board, turn=players - 1, hands=hands, rules=rules)
    game.play("KD@c10")
    rated = analyse(
        game.view(0), effort=0, moves=["5H@e5", "JD@c5"], weights=SAMPLE.with_name("format-4.weights")
    )
    assert [each.win_chance for each in rated] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("parts", [["reading"], ["read_first", "read_last"]])
def test_a_search_ends_whatever_numbers_read_the_hands(parts, tmp_path):
    networks, game = read_weights(SHIPPED), Game(seed=7)
    for part in parts:
        networks[part] *= 1e30
    write_weights(tmp_path / "wild", networks)
    for _ in range(20):
        assert 0 <= analyse(game.view(game.turn), weights=tmp_path / "wild", effort=100)[0].win_chance <= 1
        game.play(game.legal_moves()[0])


def test_weights_are_written_as_they_were_read(tmp_path):
    write_weights(tmp_path / "copy", read_weights(SHIPPED))
    assert (tmp_path / "copy").read_bytes() == SHIPPED.read_bytes()


BAD = {
    "missing": (None, "can't be read: No such file"),
    "empty": (b"", "not a jackrow weights file"),
    "pickle": (b"\x80\x04\x95\x05\x00\x00\x00\x00\x00\x00\x00K\x01.", "not a jackrow weights file"),
    "no version": (b"jackrow weights \n", "not a jackrow weights file"),
    "newer": (GOOD.replace(b"weights 1", b"weights 5"), "format 5, but this jackrow reads 1 to 4"),
    "cut short": (GOOD[:5000], "damaged"),
    "longer": (GOOD + b"\n", "damaged"),
    "one bit": (GOOD[:999] + bytes([GOOD[999] ^ 1]) + GOOD[1000:], "damaged"),
    "line ends": (GOOD.replace(b"\n", b"\r\n"), "damaged"),
    "not a number": (sealed(GOOD[:-36] + np.float32("nan").tobytes()), "no training gives"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_named_with_its_fault(tmp_path, monkeypatch, fault):
    content, message = BAD[fault]
    path = tmp_path / "bad.weights"
    if content is not None:
        path.write_bytes(content)
    monkeypatch.setenv(VARIABLE, str(path))
    with pytest.raises(ValueError, match=f"bad.weights.*{message}"):
        load_bot("hard")
