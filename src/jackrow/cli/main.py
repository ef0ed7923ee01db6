"""Gathers the commands into one program."""

import gc
import os
import pkgutil
import signal
import subprocess
import sys
from importlib import import_module
from typing import Annotated

import typer

from jackrow import __version__
from jackrow._extras import MissingExtraError
from jackrow._shell import print_in_utf8
from jackrow.cli import commands
from jackrow.cli.errors import fail

app = typer.Typer(
    rich_markup_mode=None,  # Its tables show each switch as taking a <bool>, and squeeze the help.
    pretty_exceptions_enable=False,  # Its tracebacks print local variables: tokens, hands, passwords.
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _module in pkgutil.iter_modules(commands.__path__):
    app.command(_module.name)(import_module(f"{commands.__name__}.{_module.name}").command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"jackrow {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """The board game Sequence: play it with friends or bots, and study it.

    With no command, jackrow serves on this computer and opens the browser. It takes the options of serve.

    Example: jackrow --lan
    """


_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _start_again_with_fixed_hashes() -> None:
    """Restarts the command with PYTHONHASHSEED=0, so that sets have the order that they have in workers.

    A lone worker plays in this process, so that a debugger works.
    """
    environment, command = {**os.environ, "PYTHONHASHSEED": "0"}, [sys.executable, *sys.orig_argv[1:]]
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # The child hears it too.
    sys.exit(subprocess.call(command, env=environment))


def main() -> None:
    gc.set_threshold(50_000)  # Imports make little garbage, and looking for it takes a seventh of a start.
    print_in_utf8()
    arguments = sys.argv[1:]
    may_play_here = arguments[:1] == ["arena"] and any(
        each.startswith(("--workers", "--only")) for each in arguments
    )
    if may_play_here and os.environ.get("PYTHONHASHSEED") != "0":
        _start_again_with_fixed_hashes()
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments = ["serve", "--open", *arguments]
    try:
        app(arguments, prog_name="jackrow")
    except MissingExtraError as error:
        fail(error)
