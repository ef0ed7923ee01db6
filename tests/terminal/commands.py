"""Runs the `jackrow` command."""

import subprocess
import sys

from typer.testing import CliRunner

from jackrow.cli.main import app


def jackrow(*arguments, typed=""):
    """In this process, which is quick. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(
        app, list(map(str, arguments)), typed, catch_exceptions=False, prog_name="jackrow"
    )


def jackrow_process(*arguments, typed=b"", **options):
    command = [sys.executable, "-m", "jackrow", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, timeout=120, **options)


def refused(*arguments):
    """What it said on standard error."""
    result = jackrow(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr
