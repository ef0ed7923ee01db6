"""Drives the full-screen programs at 80 by 24, and reads what they show."""

import asyncio
import time
from functools import wraps

from jackrow import Game
from jackrow.rules.cards import PACKS
from jackrow.terminal.opening import new_game


def synchronously(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def shows(pilot, text):
    deadline = time.monotonic() + 30
    while text not in screen(pilot.app):
        assert time.monotonic() < deadline, screen(pilot.app)
        await pilot.pause(0.01)


async def click_text(pilot, text):
    y, line = next((y, line) for y, line in enumerate(screen(pilot.app).split("\n")) if text in line)
    await pilot.click(offset=(line.index(text), y))


async def click_space(pilot, space):
    await pilot.click(offset=(4 + 5 * "abcdefghij".index(space[0]), 2 * int(space[1:]) - 1))


def game_after(tmp_path, moves, hands, draws="", seats=("human", "human")):
    """A real game, so that it can be saved. Short hands are filled up with hearts and diamonds."""
    named = " ".join([*hands, draws]).split()
    spare = [
        card for card in dict.fromkeys(PACKS) if card[1] in "HD" and card[0] != "J" and card not in named
    ]
    full = [hand.split() + [spare.pop() for _ in range(7 - len(hand.split()))] for hand in hands]
    game = Game.setup(hands=full, draw_pile=draws)
    for move in moves.split():
        game.play(move)
    return new_game(game, list(seats), tmp_path / "game.txt")
