"""The game as lines in and lines out, for pipes and screen readers. It prints no control codes."""

import io
import shutil
import sys
from collections.abc import Iterator

from jackrow.analysis.reports import hints_text
from jackrow.records.values import write_rules
from jackrow.rules.drawing import draw_board
from jackrow.rules.game import View
from jackrow.rules.seating import SIDE_NAMES
from jackrow.terminal import words
from jackrow.terminal.local_game import LocalGame
from jackrow.terminal.stdin import input_lines


def play_plain(local_game: LocalGame) -> None:
    """Plays the game line by line, until it ends, the person quits or the input runs out."""
    sys.stdin = sys.stdin or io.StringIO()  # None if it was closed.
    typing = input_lines()
    print(" against ".join(_team(local_game, side) for side in range(local_game.game.sides)) + ".")
    print(f"Rules: {write_rules(local_game.game.rules)}. Type help to see how moves are written.")
    holder = None
    try:
        while not local_game.game.is_over:
            view = local_game.game.view(local_game.game.turn)
            if local_game.is_bots_turn:
                local_game.play_for_bot(local_game.ask_bot(view))
                _announce(local_game)
                continue
            if holder != view.seat and len(local_game.people) > 1 and sys.stdin.isatty():
                _hand_over(local_game, view)
            holder = view.seat
            _show(local_game, view)
            while not _obey(local_game, view, _ask(f"{local_game.label(view.seat)}> ", typing)):
                pass
    except (EOFError, KeyboardInterrupt):
        print()
        return
    print(f"\n{_board(local_game)}\n{words.outcome(local_game.game.view(0))}")


def _team(local_game: LocalGame, side: int) -> str:
    return ", ".join(
        local_game.label(seat) for seat in range(side, local_game.game.players, local_game.game.sides)
    )


def _ask(prompt: str, typing: Iterator[str]) -> str:
    print(prompt, end="", flush=True)
    typed = next(typing, None)
    if typed is None:
        raise EOFError
    if not sys.stdin.isatty():
        print()
    return words.tidy_typing(typed)


def _hand_over(local_game: LocalGame, view: View) -> None:
    if view.history:
        print("\n" * shutil.get_terminal_size().lines)  # Scrolls the last hand out of sight.
    for ply in view.history[1 - view.players :]:
        print(f"{local_game.label(ply.seat)}: {ply.move}")
    input(f"Pass the keyboard to {local_game.label(view.seat)}, then press Enter.")


def _board(local_game: LocalGame) -> str:
    view = local_game.game.view(0)
    return f"{draw_board(view.board, view)}\n{_score(view)}"


def _score(view: View) -> str:
    made = (f"{SIDE_NAMES[side]} {words.sequences_of(view, side)}" for side in range(view.sides))
    return f"Sequences: {', '.join(made)}; {view.sequences_to_win} to win."


def _show(local_game: LocalGame, view: View) -> None:
    print(f"\n{_board(local_game)}")
    print("Hand: " + ", ".join(f"{card} ({words.card_use(view, card)})" for card in view.hand))
    if view.legal_moves() == ["pass"]:
        print("You can neither play nor swap, so type pass.")


def _obey(local_game: LocalGame, view: View, typed: str) -> bool:
    """Carries out a typed line, and returns whether the game has changed."""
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
                _show(local_game, view)
            case "moves":
                print(" ".join(view.legal_moves()))
            case "hint":
                print(hints_text(local_game.hints()))
            case "undo":
                local_game.take_back()
                print("Taken back.")
                return True
            case _:
                local_game.play(words.read_move(typed, view))
                _announce(local_game)
                return True
    except ValueError as error:
        print(words.sentence(error), file=sys.stderr)
    return False


def _announce(local_game: LocalGame) -> None:
    view = local_game.game.view(0)
    ply = view.history[-1]
    print(
        f"{len(view.history)}. {local_game.label(ply.seat)}: {ply.move} {words.last_move_news(view)}".rstrip()
    )
    if local_game.save_notice:
        print(local_game.save_notice, file=sys.stderr)
