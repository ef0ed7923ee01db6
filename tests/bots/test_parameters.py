"""Built-in bots with parameters, wherever a bot is named."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from jackrow.analysis import analyse
from jackrow.arena import match
from jackrow.bots import load_bot
from jackrow.env import BatchEnv
from jackrow.evaluation.weights import SHIPPED, VARIABLE
from tests.bots.tables import OLDER_WEIGHTS, moments, write_blind_weights


@pytest.fixture
def blind(tmp_path):
    return write_blind_weights(tmp_path / "my net.weights")


def test_each_bot_plays_by_its_own_weights():
    views = [game.view(game.turn) for game in moments(every=2)]
    moves = [load_bot(f"hard,weights={OLDER_WEIGHTS}").choose(view) for view in views]
    assert moves != [load_bot("hard").choose(view) for view in views]
    for compiled in (True, False):
        rated = (analyse(view, effort=0, weights=OLDER_WEIGHTS, compiled=compiled) for view in views)
        assert moves == [each[0].move for each in rated]


def test_effort_says_how_much_expert_searches():
    views = [game.view(game.turn) for game in moments(every=2)]
    hard, idle, busy = (
        [load_bot(name, 1).choose(view) for view in views]
        for name in ("hard", "expert,effort=0", "expert,effort=3000")
    )
    assert hard == idle != busy


@pytest.mark.slow
@pytest.mark.parametrize(("other", "workers"), [("hard", 1), ("expert,effort=20", 2)])
def test_the_arena_plays_my_network_against_the_shipped_one_as_it_was_at_the_start(blind, other, workers):
    def replace_it(_):
        shutil.copy(SHIPPED, blind)

    result = match([f"hard,weights={blind}", other], 40, seed=1, workers=workers, progress=replace_it)
    assert result.wins[0] <= 4


@pytest.mark.parametrize("by_variable", [False, True])
def test_a_run_is_not_resumed_with_other_weights(blind, tmp_path, monkeypatch, by_variable):
    bots, options = ["hard" if by_variable else f"hard,weights={blind}", "easy"], {"out": tmp_path / "out"}
    match(bots, 2, **options)
    assert match(bots, 4, **options).games == 4
    monkeypatch.setenv(VARIABLE, str(blind)) if by_variable else shutil.copy(SHIPPED, blind)
    with pytest.raises(ValueError, match=r"hard.* \(its weights\) has changed"):
        match(bots, 6, **options)


def test_a_batch_takes_them_too(blind):
    def games_lost(bot):
        batch, lost = BatchEnv(16, bots=bot), 0
        batch.reset(seed=1)
        for _ in range(150):
            lost += np.sum(batch.step(batch.random_actions()).rewards[:, 0] < 0)
        return lost

    assert games_lost(f"hard,weights={blind}") < games_lost("hard") * 0.8


def test_the_command_line_takes_them(blind):
    bots = [f"hard,weights={blind.name}", "expert,effort=5"]
    command = [sys.executable, "-m", "jackrow", "arena", *bots, "--games=2", "--json", "--workers=1"]
    assert json.loads(subprocess.check_output(command, cwd=blind.parent))["bots"] == bots


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("medium,effort=3", "medium takes no parameters"),
        ("hard,effort=3", "hard is written hard,weights=FILE$"),
        ("expert,depth=3", "expert is written expert,weights=FILE,effort=N"),
        ("expert,effort=3,effort=4", "expert is written"),
        ("expert,", "expert is written"),
        ("hard,weights=", "hard is written"),
        ("expert,effort=-1", "effort must be a whole number"),
        ("expert,effort=much", "effort must be a whole number"),
        ("hard,weights=absent", "the weights in absent can't be read"),
    ],
)
def test_a_bad_parameter_is_named(name, message):
    for attempt in (lambda: load_bot(name), lambda: match([name, "easy"], 2)):
        with pytest.raises(ValueError, match=message):
            attempt()
