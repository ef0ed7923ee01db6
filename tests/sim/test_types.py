import subprocess
import sys
from pathlib import Path

FAULTS = """
from jackrow.sim.game import play
from jackrow.sim.layout import Rows
from jackrow.sim.state import State


def faults(games: Rows[State], move: int) -> None:
    games[0].turns += 1
    games[0].trunz += 1
    games[0].turns = "one"
    play(move, games[0])
"""


def test_mypy_refuses_a_misspelt_field_and_swapped_arguments(tmp_path):
    (tmp_path / "faults.py").write_text(FAULTS)
    command = [sys.executable, "-m", "mypy", str(tmp_path / "faults.py")]
    said = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    assert {line.split(".py:")[1].split(":")[0] for line in said.splitlines() if ": error:" in line} == {
        "9",
        "10",
        "11",
    }, said
