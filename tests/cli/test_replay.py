import hashlib
import os

from tests.records.games import RECORD, SAMPLES, line_of
from tests.terminal.commands import jackrow, jackrow_process


def test_board_result_and_what_the_seed_proves():
    result = jackrow("replay", SAMPLES / "record-1.txt")
    seed = RECORD.partition("Seed: ")[2][:64]
    assert result.exit_code == 0
    assert " 1  ** (g) (g) (b) (g) (g) (b) (b) (g)  **" in result.stdout
    assert "Green (bot:medium): h6-h10 e4-e8" in result.stdout
    assert hashlib.sha256(seed.encode()).hexdigest() in result.stdout
    assert "does not prove" in result.stdout
    assert result.stdout.endswith("Result: green wins\n")


def test_no_claim_about_a_deal_without_a_seed():
    assert "the shuffle can't be checked" in jackrow("replay", SAMPLES / "record-by-hand-1.txt").stdout


def test_a_wrong_move_gives_its_line(tmp_path):
    (tmp_path / "bad.txt").write_text(RECORD.replace("7H@f9", "7H@e3", 1), encoding="utf-8")
    result = jackrow_process("replay", "bad.txt", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, b"")
    message = f"jackrow: bad.txt, line {line_of(RECORD, '7H@f9')}: e3 shows 8D, not 7H"
    assert result.stderr.decode().strip() == message


def test_a_name_that_the_terminal_cannot_show():
    result = jackrow_process(
        "replay", SAMPLES / "record-1.txt", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert b"Blue (Zo?, " in result.stdout
