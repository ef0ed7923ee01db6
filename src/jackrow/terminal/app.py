"""The full-screen table."""

from dataclasses import dataclass
from threading import Thread
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Footer, Input, Static

from jackrow.analysis import Hint
from jackrow.rules.moves import Move
from jackrow.rules.spaces import Space
from jackrow.rules.view import View
from jackrow.terminal import painting, panels, words
from jackrow.terminal.picker import Picker
from jackrow.terminal.sitting import BotError, Sitting
from jackrow.terminal.status import changed_spaces, status_line

BOT_PAUSE = 0.6
"""Seconds before a bot moves, so that the eye can follow."""


@dataclass
class BotAnswer(Message):
    view: View
    answer: Move | BotError


class TableApp(App[BotError]):
    """Exits with the error of a user's bot, if there was one."""

    CSS_PATH = "table.tcss"
    TITLE = "jackrow"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "cycle(1)", "Card", priority=True, key_display="Tab"),
        Binding("shift+tab", "cycle(-1)", show=False, priority=True),
        Binding("up", "step(-1, 0)", "Space", priority=True, key_display="Arrows"),
        Binding("down", "step(1, 0)", show=False, priority=True),
        Binding("left", "step(0, -1)", show=False, priority=True),
        Binding("right", "step(0, 1)", show=False, priority=True),
        Binding("enter", "enter", "Play", priority=True, key_display="Enter"),
        Binding("escape", "cancel", show=False, priority=True),
        Binding("ctrl+t", "hint", "Hint", priority=True),
        Binding("ctrl+z", "undo", "Undo", priority=True),
        Binding("question_mark,f1", "help", "Help", priority=True),
        Binding("ctrl+c", "quit", "Quit", priority=True),
    ]

    def __init__(self, sitting: Sitting, bot_pause: float = BOT_PAUSE) -> None:
        super().__init__()
        self.sitting, self._bot_pause = sitting, bot_pause
        people = sitting.people
        self._holder = people[0] if len(people) == 1 else None
        """The seat whose hand is on show."""
        self._picker = Picker(sitting.game.view(self._holder or 0), Space("e5"))
        self._hints: list[Hint] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="table"):
            with Horizontal(id="play"):
                yield Static(id="board")
                with Vertical(id="side"):
                    yield from (Static(id=name) for name in ("score", "hand", "notes"))
            yield Static(id="help")
            yield Static(id="status")
            yield Input(placeholder="or type a move, such as 7H@d6", max_length=80, compact=True)
            yield Footer()

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self._next_turn()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_click(self, event: events.Click) -> None:
        name = event.widget.id if event.widget else None
        if name in ("help", "status") or (name in ("board", "hand") and not self._is_picking):
            self.action_enter()
        elif name == "board" and (space := painting.space_at(event.x, event.y, self._is_tall)):
            self._act(self._picker.point(space))
        elif name == "hand" and event.y < len(self._picker.view.hand):
            again = self._picker.held == event.y
            self._picker.pick(event.y)
            self._act(again and not self._picker.lit)

    def on_bot_answer(self, message: BotAnswer) -> None:
        if message.view != self.sitting.game.view(self.sitting.game.turn):
            return  # The move before it was taken back.
        try:
            if isinstance(message.answer, BotError):
                raise message.answer
            self.sitting.play_for_bot(message.answer)
        except BotError as error:
            self.exit(error)
        else:
            self._next_turn()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("hint", "undo") or len(self.sitting.people) == 1

    def action_cycle(self, step: int) -> None:
        self._picker.cycle(step)
        self._act(False)

    def action_step(self, down: int, right: int) -> None:
        self._picker.step(down, right)
        self._act(False)

    def action_cancel(self) -> None:
        self.query_one(Input).clear()
        self.screen.remove_class("helping")
        self._picker.cancel()
        self._act(False)

    def action_help(self) -> None:
        self.screen.toggle_class("helping")
        self._draw()

    def action_hint(self) -> None:
        try:
            self._hints = self.sitting.hints()
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._picker.suggest(Move(self._hints[0].move))
            self._draw()

    def action_undo(self) -> None:
        try:
            self.sitting.take_back()
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._next_turn()

    def action_enter(self) -> None:
        # After the keys that are still on their way to the input, or a pasted move would be cut short.
        self.query_one(Input).call_later(self.call_later, self._enter)

    def _enter(self) -> None:
        box, game = self.query_one(Input), self.sitting.game
        typed = words.tidy_typing(box.value)
        box.clear()
        commands = {"hint": self.action_hint, "undo": self.action_undo, "help": self.action_help}
        if typed in ("quit", "exit", "q"):
            self.exit()
        elif typed in commands:
            commands[typed]()
        elif self.screen.has_class("helping") and not typed:
            self.action_help()
        elif game.is_over or self.sitting.is_bots_turn:
            self._draw("It is not your turn." if typed and not game.is_over else "")
        elif self._holder != game.turn:
            self._holder = game.turn
            self._next_turn()
        else:
            self._play(typed)

    @property
    def _is_picking(self) -> bool:
        return self._holder == self.sitting.game.turn and not self.sitting.game.is_over

    @property
    def _is_tall(self) -> bool:
        return self.size.height >= 24

    def _act(self, completes_move: bool) -> None:
        if completes_move:
            self._play("")
        else:
            self._draw()

    def _play(self, typed: str) -> None:
        self.screen.remove_class("helping")
        try:
            move = words.read_move(typed, self._picker.view) if typed else self._picker.move()
            if self._picker.offer_choices(move):
                self._draw()
                return
            self.sitting.play(move)
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        game = self.sitting.game
        if len(self.sitting.people) > 1 and self._holder != game.turn:
            self._holder = None
        self._picker, self._hints = Picker(game.view(self._holder or 0), self._picker.cursor), []
        self._draw()
        if self.sitting.is_bots_turn:
            # A daemon, so that quitting never waits for a slow bot.
            thinking = Thread(target=self._ask_bot, args=[game.view(game.turn)], daemon=True)
            self.set_timer(self._bot_pause, thinking.start)

    def _ask_bot(self, view: View) -> None:
        try:
            self.post_message(BotAnswer(view, self.sitting.ask_bot(view)))
        except BotError as error:
            self.post_message(BotAnswer(view, error))

    def _draw(self, notice: str = "") -> None:
        picker, view, picking = self._picker, self._picker.view, self._is_picking
        board = painting.BoardPainter(
            view,
            lit=picker.lit if picking else (),
            cursor=picker.cursor if picking else None,
            changed=changed_spaces(view, view.turn if self._holder is None else self._holder),
            tall=self._is_tall,
            coloured=not self.no_color,
        )
        parts: dict[str, Text] = {
            "board": board.paint(),
            "score": panels.score(self.sitting, view),
            "hand": panels.hidden_hand(len(view.hand)) if self._holder is None else panels.hand(picker),
            "notes": panels.hint_list(self._hints) if self._hints else panels.latest_moves(view, 12),
            "help": panels.help_page(view),
            "status": status_line(self.sitting, picker, picking, notice),
        }
        for name, text in parts.items():
            self.query_one(f"#{name}", Static).update(text)
