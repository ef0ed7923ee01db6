"""The game as lines in and lines out, for pipes and screen readers. It prints no control codes."""

import io
import shutil
import sys
from collections.abc import Iterator

from jackrow.analysis.reports import hints_text
from jackrow.records.values import write_rules
from jackrow.rules.drawing import draw_board
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.view import View
from jackrow.terminal import words
from jackrow.terminal.sitting import Sitting
from jackrow.terminal.typed import typed_lines


def play_plain(sitting: Sitting) -> None:
    """Until the game ends, the person quits or the input runs out."""
    sys.stdin = sys.stdin or io.StringIO()  # None if it was closed.
    typing = typed_lines()
    print(" against ".join(_team(sitting, side) for side in range(sitting.game.sides)) + ".")
    print(f"Rules: {write_rules(sitting.game.rules)}. Type help to see how moves are written.")
    holder = None
    try:
        while not sitting.game.is_over:
            view = sitting.game.view(sitting.game.turn)
            if sitting.is_bots_turn:
                sitting.play_for_bot(sitting.ask_bot(view))
                _announce(sitting)
                continue
            if holder != view.seat and len(sitting.people) > 1 and sys.stdin.isatty():
                _hand_over(sitting, view)
            holder = view.seat
            _show(sitting, view)
            while not _obey(sitting, view, _ask(f"{sitting.label(view.seat)}> ", typing)):
                pass
    except (EOFError, KeyboardInterrupt):
        print()
        return
    print(f"\n{_board(sitting)}\n{words.outcome(sitting.game.view(0))}")


def _team(sitting: Sitting, side: int) -> str:
    return ", ".join(sitting.label(seat) for seat in range(side, sitting.game.players, sitting.game.sides))


def _ask(prompt: str, typing: Iterator[str]) -> str:
    print(prompt, end="", flush=True)
    typed = next(typing, None)
    if typed is None:
        raise EOFError
    if not sys.stdin.isatty():
        print()
    return words.tidy_typing(typed)


def _hand_over(sitting: Sitting, view: View) -> None:
    if view.history:
        print("\n" * shutil.get_terminal_size().lines)  # Scrolls the last hand out of sight.
    for ply in view.history[1 - view.players :]:
        print(f"{sitting.label(ply.seat)}: {ply.move}")
    input(f"Pass the keyboard to {sitting.label(view.seat)}, then press Enter.")


def _board(sitting: Sitting) -> str:
    view = sitting.game.view(0)
    return f"{draw_board(view.board, view)}\n{_score(view)}"


def _score(view: View) -> str:
    made = (f"{SIDE_NAMES[side]} {words.sequences_of(view, side)}" for side in range(view.sides))
    return f"Sequences: {', '.join(made)}; {view.sequences_to_win} to win."


def _show(sitting: Sitting, view: View) -> None:
    print(f"\n{_board(sitting)}")
    print("Hand: " + ", ".join(f"{card} ({words.card_use(view, card)})" for card in view.hand))
    if view.legal_moves() == ["pass"]:
        print("You can neither play nor swap, so type pass.")


def _obey(sitting: Sitting, view: View, typed: str) -> bool:
    """Whether the game has changed."""
    try:
        match typed:
            case "":
                pass
            case _ if typed in words.QUITTING:
                raise EOFError
            case "help" | "?":
                for text, meaning in (
                    *words.TYPED_MOVES,
                    ("moves, board", "list your moves; show the board"),
                ):
                    print(f"  {text:<14}{meaning}")
            case "board":
                _show(sitting, view)
            case "moves":
                print(" ".join(view.legal_moves()))
            case "hint":
                print(hints_text(sitting.hints()))
            case "undo":
                sitting.take_back()
                print("Taken back.")
                return True
            case _:
                sitting.play(words.read_move(typed, view))
                _announce(sitting)
                return True
    except ValueError as error:
        print(words.sentence(error), file=sys.stderr)
    return False


def _announce(sitting: Sitting) -> None:
    view = sitting.game.view(0)
    ply = view.history[-1]
    print(f"{len(view.history)}. {sitting.label(ply.seat)}: {ply.move} {words.last_move_news(view)}".rstrip())
    if sitting.save_notice:
        print(sitting.save_notice, file=sys.stderr)
