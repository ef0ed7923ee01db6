"""The text beside the board: the score, the hand, the latest moves, hints and help."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.text import Text

from jackrow.analysis import Hint
from jackrow.records.summary import side_label
from jackrow.records.values import write_rules
from jackrow.rules.game import View
from jackrow.terminal.painting import CREAM, GOLD, QUIET, SHAPES, SIDE_INKS, face, ink
from jackrow.terminal.picker import Picker
from jackrow.terminal.words import TYPED_MOVES, card_use

WIDTH = 25
_KEYS = (
    ("Tab", "pick the next card; Shift+Tab goes back"),
    ("Arrows", "move on the board, or to the card's other space"),
    ("Enter, Esc", "play; put the card down"),
    ("Mouse", "click a card and a space, or a space twice"),
)


def _lines(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)


def _fitted(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def score(names: Sequence[str], figures: list[str]) -> Text:
    """Draws a line for each side, with its players and its figure. `names` is by seat."""
    lines = []
    for side, figure in enumerate(figures):
        label = side_label(side, dict.fromkeys(names[side :: len(figures)]))
        line = _fitted(Text(f"{SHAPES[side]} {label}", SIDE_INKS[side]), WIDTH - len(figure) - 1)
        lines.append(line.append(f" {figure}", f"bold {QUIET if figure.startswith('0') else GOLD}"))
    return _lines(lines)


def key_line(keys: Iterable[tuple[str, str, str]]) -> Text:
    """Each key with its meaning, and the action that a click on it runs."""
    line = Text(no_wrap=True)
    for key, meaning, action in keys:
        click = Style(meta={"action": action})
        line.append(f" {key}", Style(color=GOLD, bold=True) + click)
        line.append(f" {meaning}  ", Style(color=QUIET) + click)
    return line


def hand(picker: Picker) -> Text:
    lines = []
    for place, card in enumerate(picker.view.hand):
        is_held = place == picker.held
        line = Text.assemble(
            ("▶" if is_held else " ", f"bold {GOLD}"),
            (f" {face(card):>3} ", f"bold {ink(card)} on {GOLD if is_held else CREAM}"),
            (f" {card_use(picker.view, card)}", f"bold {GOLD}" if is_held else CREAM),
        )
        lines.append(line)
    return _lines(lines)


def hidden_hand(size: int) -> Text:
    return _lines(Text(" ░░░░░", QUIET) for _ in range(size))


def latest_moves(view: View, count: int) -> Text:
    lines = [Text(f"Move {len(view.history) + (not view.is_over)}, pile {view.pile_size}", QUIET)]
    for ply in reversed(view.history[-count:]):
        side = ply.seat % view.sides
        text = f"{SHAPES[side]} {ply.move.partition('=')[0]:<8}{'sequence' if ply.sequences else ''}"
        lines.append(Text(text, SIDE_INKS[side]))
    return _lines(lines)


def hint_list(hints: list[Hint]) -> Text:
    return _lines(
        Text.assemble(
            (f"{hint.move} ", f"bold {GOLD}"), (f"{hint.win_chance:.0%} ", CREAM), (str(hint.reason), QUIET)
        )
        for hint in hints
    )


def help_page(view: View) -> Text:
    def rows(pairs: Iterable[tuple[str, str]]) -> list[Text]:
        return [Text.assemble((f"  {typed:<14}", f"bold {GOLD}"), meaning) for typed, meaning in pairs]

    marks = (
        ("+ and x", "a chip placed or taken since your last turn"),
        ("**", "a corner, which counts for every side"),
    )
    return _lines(
        [
            Text(f"Five chips in a row make a sequence, and {view.sequences_to_win} will win.", "bold"),
            Text(f"Rules: {write_rules(view.rules)}\n"),
            *rows(_KEYS),
            Text("\nOr type, and press Enter:"),
            *rows(TYPED_MOVES),
            Text(),
            *rows(marks),
        ]
    )
