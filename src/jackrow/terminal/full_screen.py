"""What the full-screen table and the full-screen review share."""

import os
from typing import TypeVar

from rich.text import Text
from textual import events, on
from textual.app import App
from textual.widgets import Static

Result = TypeVar("Result")


class FullScreenApp(App[Result]):
    CSS_PATH = "table.tcss"
    TITLE = "jackrow"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        # Under NO_COLOR, Textual paints in greys unless it is told to use the terminal's own colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)

    @property
    def is_tall(self) -> bool:
        return self.size.height >= 24

    def show(self, parts: dict[str, Text]) -> None:
        """Fill the widgets with these ids."""
        for name, text in parts.items():
            self.query_one(f"#{name}", Static).update(text)

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    @on(events.Click)
    async def _run_clicked_action(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.run_action(action)

    def _draw(self) -> None:
        raise NotImplementedError
