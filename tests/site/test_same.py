"""The site and a computer think alike."""

import json

import pytest

from tests.site.host import run_python

pytestmark = pytest.mark.slow

PROGRAM = """
import dataclasses, json
from jackrow import Game, HouseRules
from jackrow.analysis import hint, playouts, review
from jackrow.bots import LEVELS, load_bot
from jackrow.records import Record

def played(levels, seed, rules=HouseRules()):
    game, bots = Game(len(levels), seed=seed, rules=rules), [load_bot(level, seed) for level in levels]
    while not game.is_over:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return Record.of(game)

records = [
    played(["expert", "easy"], 1),
    played(["hard", "medium", "expert"], 2, HouseRules(nine_is_two=True)),
    played(["random", "expert", "hard", "medium"], 3),
]
view = records[0].game(20).view(records[0].game(20).turn)
answer = json.dumps({
    "moves": [record.moves for record in records],
    "playouts": playouts(view, 50, "hard", seed=1).winners,
    "hints": [each.move for each in hint(view)],
    "review": dataclasses.asdict(review(records[0], effort=60_000)),
})
"""


def alike(value):
    """Figures are shown to four decimals, and the two NumPys add up in different orders."""
    if isinstance(value, dict):
        return {key: alike(each) for key, each in value.items()}
    if isinstance(value, list):
        return [alike(each) for each in value]
    return pytest.approx(value, abs=0.00021) if isinstance(value, float) else value


def test_the_same_moves_and_the_same_review(stage, host):
    exec(PROGRAM, native := {})
    wanted = json.loads(native["answer"])
    assert wanted["review"]["mistakes"]
    assert run_python(stage.device(), host, PROGRAM) == alike(wanted)
