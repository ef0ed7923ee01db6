"""The full-screen table."""

from dataclasses import dataclass
from threading import Thread
from typing import ClassVar, Literal

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input, Static

from jackrow.analysis import Hint
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import Space
from jackrow.terminal import painting, panels, words
from jackrow.terminal.full_screen import FullScreenApp
from jackrow.terminal.local_game import BotError, LocalGame
from jackrow.terminal.picker import Picker
from jackrow.terminal.status import changed_spaces, status_line

BOT_PAUSE = 0.6
"""Seconds before a bot moves, so that the eye can follow."""


@dataclass
class BotAnswer(Message):
    view: View
    answer: Move | BotError


class MoveBox(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)


class TableApp(FullScreenApp[BotError | Literal["review"]]):
    """The full-screen game. It exits with the error of a user's bot, or with the wish for a review."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)  # Or the box for typed moves would take them.
        for keys, action in {
            "tab": "cycle(1)",
            "shift+tab": "cycle(-1)",
            "up": "step(-1, 0)",
            "down": "step(1, 0)",
            "left": "step(0, -1)",
            "right": "step(0, 1)",
            "enter": "enter",
            "escape": "cancel",
            "ctrl+t": "hint",
            "ctrl+z": "undo",
            "ctrl+r": "review",
            "question_mark,f1": "help",
            "ctrl+c": "quit",
        }.items()
    ]

    def __init__(self, local_game: LocalGame, bot_pause: float = BOT_PAUSE) -> None:
        super().__init__()
        self.local_game, self._bot_pause = local_game, bot_pause
        people = local_game.people
        self._holder = people[0] if len(people) == 1 else None
        """The seat whose hand is on show."""
        self._picker = Picker(local_game.game.view(self._holder or 0), Space("e5"))
        self._hints: list[Hint] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="table"):
            with Horizontal(id="play"):
                yield Static(id="board")
                with Vertical(id="side"):
                    yield from (Static(id=name) for name in ("score", "hand", "notes"))
            yield Static(id="help")
            yield Static(id="status")
            yield MoveBox(placeholder=" or type a move, such as 7H@d6", max_length=80, compact=True)
            yield Static(id="keys")

    def _keys(self) -> list[tuple[str, str, str]]:
        alone = [("^T", "Hint", "hint"), ("^Z", "Undo", "undo")] if len(self.local_game.people) == 1 else []
        picking = [("Tab", "Card", "cycle(1)"), ("Arrows", "Aim", "step(0, 1)"), ("Enter", "Play", "enter")]
        if self.local_game.game.is_over:
            picking, alone = [("^R", "Review the game", "review")], alone[1:]
        return [*picking, *alone, ("?", "Help", "help"), ("^C", "Quit", "quit")]

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self._next_turn()

    def on_click(self, event: events.Click) -> None:
        widget, region = self.screen.get_widget_at(event.screen_x, event.screen_y)
        name, (x, y) = widget.id, event.screen_offset - region.offset
        if name in ("help", "status") or (name in ("board", "hand") and not self._is_picking):
            self.action_enter()
        elif name == "board" and (space := painting.space_at(x, y, self.is_tall)):
            self._act(self._picker.point(space))
        elif name == "hand" and y < len(self._picker.view.hand):
            again = self._picker.held == y
            self._picker.pick(y)
            self._act(again and not self._picker.lit)

    def on_bot_answer(self, message: BotAnswer) -> None:
        if message.view != self.local_game.game.view(self.local_game.game.turn):
            return  # The move before it was taken back.
        try:
            if isinstance(message.answer, BotError):
                raise message.answer
            self.local_game.play_for_bot(message.answer)
        except BotError as error:
            self.exit(error)
        else:
            self._next_turn()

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
            self._hints = self.local_game.hints()
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._picker.suggest(Move(self._hints[0].move))
            self._draw()

    def action_undo(self) -> None:
        try:
            self.local_game.take_back()
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._next_turn()

    def action_review(self) -> None:
        if self.local_game.game.is_over:
            self.exit("review")

    def action_enter(self) -> None:
        # After the keys that are still on their way to the input, or a pasted move would be cut short.
        self.query_one(Input).call_later(self.call_later, self._enter)

    def _enter(self) -> None:
        box, game = self.query_one(Input), self.local_game.game
        typed = words.tidy_typing(box.value)
        box.clear()
        commands = {"hint": self.action_hint, "undo": self.action_undo, "help": self.action_help}
        if typed in words.QUITTING:
            self.exit()
        elif typed in commands:
            commands[typed]()
        elif self.screen.has_class("helping") and not typed:
            self.action_help()
        elif game.is_over or self.local_game.is_bots_turn:
            self._draw("It is not your turn." if typed and not game.is_over else "")
        elif self._holder != game.turn:
            self._holder = game.turn
            self._next_turn()
        else:
            self._play(typed)

    @property
    def _is_picking(self) -> bool:
        return self._holder == self.local_game.game.turn and not self.local_game.game.is_over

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
            self.local_game.play(move)
        except ValueError as error:
            self._draw(words.sentence(error))
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        game = self.local_game.game
        if len(self.local_game.people) > 1 and self._holder != game.turn:
            self._holder = None
        self._picker, self._hints = Picker(game.view(self._holder or 0), self._picker.cursor), []
        self._draw()
        if self.local_game.is_bots_turn:
            # A daemon, so that quitting never waits for a slow bot.
            thinking = Thread(target=self._ask_bot, args=[game.view(game.turn)], daemon=True)
            self.set_timer(self._bot_pause, thinking.start)

    def _ask_bot(self, view: View) -> None:
        try:
            self.post_message(BotAnswer(view, self.local_game.ask_bot(view)))
        except BotError as error:
            self.post_message(BotAnswer(view, error))

    def _draw(self, notice: str = "") -> None:
        picker, view, picking = self._picker, self._picker.view, self._is_picking
        board = painting.BoardPainter(
            view,
            lit=picker.lit if picking else (),
            cursor=picker.cursor if picking else None,
            changed=changed_spaces(view, view.turn if self._holder is None else self._holder),
            tall=self.is_tall,
            coloured=not self.no_color,
        )
        parts = {
            "board": board.paint(),
            "score": panels.score(
                self.local_game.names,
                [f"{words.sequences_of(view, side)}/{view.sequences_to_win}" for side in range(view.sides)],
            ),
            "hand": panels.hidden_hand(len(view.hand)) if self._holder is None else panels.hand(picker),
            "notes": panels.hint_list(self._hints) if self._hints else panels.latest_moves(view, 12),
            "keys": panels.key_line(self._keys()),
            "help": panels.help_page(view),
            "status": status_line(self.local_game, picker, picking, notice),
        }
        self.show(parts)
