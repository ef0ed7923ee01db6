import signal
import subprocess
import sys
from pathlib import Path

import pytest

from jackrow.arena.games.kernel import play_games
from jackrow.evaluation.layout import MARKED, REGRET, STEPS
from jackrow.evaluation.weights import VARIABLE, read_weights
from jackrow.training.run import Training
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

TRAIN = [sys.executable, "-m", "jackrow", "train"]


def stop_after(training, games):
    assert not training.run(1, lambda _: training.games_played < games)


def test_neither_stops_nor_workers_change_the_weights(tmp_path):
    assert Training(tmp_path / "straight", 400, 1).run(2, lambda _: True)
    for games in (128, 320, 384):  # Within the first kind, and between kinds.
        stop_after(Training(tmp_path / "stopped", 400, 1), games)
    resumed = Training(tmp_path / "stopped", 400, 1)
    assert resumed.games_played == 384
    assert resumed.run(1, lambda _: True)
    assert (tmp_path / "stopped").read_bytes() == (tmp_path / "straight").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["stopped", "straight"]


def test_a_few_thousand_games_from_nothing_beat_easy(tmp_path, monkeypatch):
    assert Training(tmp_path / "brief", 4000, 0).run(2, lambda _: True)
    monkeypatch.setenv(VARIABLE, str(tmp_path / "brief"))
    assert play_games(["hard", "easy"], range(200), seed=1).wins[0] > 135


def test_a_checkpoint_that_does_not_fit_is_explained_and_kept(tmp_path):
    checkpoint = Training(tmp_path / "mine", 400, 1).checkpoint
    content = checkpoint.read_bytes()
    with pytest.raises(ValueError, match="--games 400 --seed 1"):
        Training(tmp_path / "mine", 800, 1)
    assert checkpoint.read_bytes() == content
    checkpoint.write_bytes(content[:-100])
    with pytest.raises(ValueError, match="damaged"):
        Training(tmp_path / "mine", 400, 1)


def test_the_command_is_interrupted_and_goes_on(tmp_path):
    command = [*TRAIN, "mine", "--games", "500"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_for((tmp_path / "mine.checkpoint").exists)
        process.terminate() if sys.platform == "win32" else process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    if sys.platform != "win32":
        assert (process.returncode, "The same command goes on" in said) == (130, True)
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Wrote mine" in done.stdout
    assert len(read_weights(tmp_path / "mine")) == 6


@pytest.mark.parametrize(
    ("name", "message"), [("kept", "exists already"), ("absent/mine", "can't be written")]
)
def test_the_command_refuses_a_bad_place_before_it_trains(tmp_path, name, message):
    (tmp_path / "kept").write_text("mine")
    done = subprocess.run([*TRAIN, name], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_refining_keeps_the_strength_and_learns_that_nobody_passes_over_a_win(tmp_path, monkeypatch):
    old = Path(__file__).parents[1] / "evaluation" / "format-1.weights"
    stop_after(Training(tmp_path / "refined", 300, 1, old), 32)
    with pytest.raises(ValueError, match="another --from"):
        Training(tmp_path / "refined", 300, 1)
    assert Training(tmp_path / "refined", 300, 1, old).run(1, lambda _: True)
    before, after = read_weights(old)[0], read_weights(tmp_path / "refined")[0]
    assert not before["reading"].any()
    assert after["reading"][STEPS - 1, :STEPS].sum() < 0
    assert after["reading"][REGRET, 10:14].max() < after["reading"][REGRET, :4].min()
    assert not before["read_last"].any()
    assert after["read_last"].any()
    assert (after["factors"][MARKED + 1 :] != 1).any()
    monkeypatch.setenv(VARIABLE, str(tmp_path / "refined"))
    assert play_games(["hard", "easy"], range(200), seed=1).wins[0] > 150
