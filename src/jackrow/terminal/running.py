"""Chooses a display, and sees the game out."""

import os
import sys

from jackrow.bots.prompt import warm_up
from jackrow.terminal.plain import play_plain
from jackrow.terminal.sitting import Sitting
from jackrow.terminal.words import farewell, outcome


def run(sitting: Sitting, plain: bool) -> None:
    """Raises BotError if a user's bot fails, and OSError if the game could not be saved in the end."""
    warm_up()
    try:
        if plain or not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            play_plain(sitting)
        else:
            _play_full_screen(sitting)
    finally:
        if sitting.save_error:
            sitting.save()
        if not sitting.save_error:
            print(farewell(sitting))
    if sitting.save_error:
        raise sitting.save_error


def _play_full_screen(sitting: Sitting) -> None:
    from jackrow.terminal.app import TableApp  # Textual is slow to import, and a pipe has no use for it.

    app = TableApp(sitting)
    if error := app.run():
        raise error
    if app.return_code:
        raise SystemExit(app.return_code)
    if sitting.game.is_over:
        print(outcome(sitting.game.view(0)))
