"""What every command has in common."""

import os
import re
import shlex

import pytest
from typer.main import get_command

from jackrow import __version__
from jackrow.cli.main import app
from tests.terminal.commands import jackrow, jackrow_process

COMMANDS = get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_with_real_options(name):
    result = jackrow(name, "--help")
    example = re.search(rf"Examples?:\s+jackrow {name}\b(.*)", result.stdout)
    assert result.exit_code == 0
    assert example
    parameters = COMMANDS[name].params
    options = {word.partition("=")[0] for word in shlex.split(example[1]) if word.startswith("--")}
    assert options <= {option for each in parameters for option in (*each.opts, *each.secondary_opts)}
    assert [each.name for each in parameters if not each.help and not each.hidden] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_wrong_option_goes_to_standard_error(name):
    result = jackrow(name, "--no-such-option")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--no-such-option" in result.stderr


def test_main_help_lists_every_command():
    text = jackrow_process("--help").stdout.decode(errors="replace")
    assert "Example:" in text
    assert "..." not in text.partition("Commands:")[2]
    assert {"play", "replay", "review", "hint"} <= set(COMMANDS) <= set(text.split())


def test_version():
    assert jackrow_process("--version").stdout.decode().strip() == f"jackrow {__version__}"


@pytest.mark.parametrize(("typed", "offered"), [("rev", "review"), ("play --res", "--resume")])
def test_shell_completion(typed, offered):
    asking = {
        "_JACKROW_COMPLETE": "complete_bash",
        "COMP_WORDS": f"jackrow {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert jackrow_process(env=os.environ | asking).stdout.decode().split() == offered.split()
