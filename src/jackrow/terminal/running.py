"""Chooses a display, and sees the game out."""

import os
import sys

from jackrow.analysis import Review
from jackrow.bots.warmup import warm_up
from jackrow.records import Record
from jackrow.terminal.local_game import BotError, LocalGame
from jackrow.terminal.opening import game_from
from jackrow.terminal.plain import play_plain
from jackrow.terminal.waiting import review_with_bar
from jackrow.terminal.words import farewell, outcome


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"


def run(local_game: LocalGame, plain: bool) -> None:
    """Plays a game on the display that suits the terminal.

    Raises BotError if a user's bot fails, and SaveError if the game could not be saved in the end.
    """
    if any(player.is_bot and player.name == "expert" for player in local_game.players):
        warm_up()
    wants_review = False
    try:
        if plain or not has_screen():
            play_plain(local_game)
        else:
            wants_review = _play_full_screen(local_game)
    finally:
        if local_game.save_error:
            local_game.save()
        local_game.file.close()
        if not local_game.save_error:
            print(farewell(local_game))
    if local_game.save_error:
        raise local_game.save_error
    if wants_review:
        record = local_game.record()
        step_through(record, review_with_bar(record))


def step_through(record: Record, review: Review) -> None:
    """Shows a review on the full screen. It can end in a new game from the position on show."""
    from jackrow.terminal.stepper import StepperApp

    app = StepperApp(record, review)
    ply = app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    if ply is not None:
        run(game_from(record, ply, [], None), plain=False)


def _play_full_screen(local_game: LocalGame) -> bool:
    """Plays on the full screen, and returns whether a review was asked for."""
    from jackrow.terminal.app import TableApp  # Textual is slow to import, and a pipe has no use for it.

    app = TableApp(local_game)
    result = app.run()
    if isinstance(result, BotError):
        raise result
    if app.return_code:
        raise SystemExit(app.return_code)
    if local_game.game.is_over:
        print(outcome(local_game.game.view(0)))
    return result == "review"
