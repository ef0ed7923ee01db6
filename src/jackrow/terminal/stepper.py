"""A review on the full screen: one position at a time, with all hands shown."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from jackrow.analysis import Mistake, Review, Step
from jackrow.analysis.reports import better_line, move_line, signed
from jackrow.records import Record
from jackrow.rules.cards import Card
from jackrow.rules.spaces import Space
from jackrow.terminal import panels
from jackrow.terminal.full_screen import FullScreenApp
from jackrow.terminal.painting import CREAM, GOLD, QUIET, SHAPES, SIDE_INKS, BoardPainter, face

_BARS = " ▁▂▃▄▅▆▇█"
_GRAPH_WIDTH = 70
_KEYS = (
    ("←", "Back", "move(-1)"),
    ("→", "Next", "move(1)"),
    ("Tab", "Mistakes", "mistake(1)"),
    ("P", "Play on from here", "play_on"),
    ("Q", "Quit", "quit"),
)


class StepperApp(FullScreenApp[int]):
    """The full-screen review. It exits with the number of moves to keep, if the person wants to play on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("left,up", "move(-1)"),
        ("right,down,space,enter", "move(1)"),
        ("home", "move(-1000000)"),
        ("end", "move(1000000)"),
        Binding("tab", "mistake(1)", priority=True),
        Binding("shift+tab", "mistake(-1)", priority=True),
        ("p,P", "play_on"),
        Binding("q,Q,escape,ctrl+c", "quit", priority=True),
    ]

    def __init__(self, record: Record, review: Review) -> None:
        super().__init__()
        self._review, self._place = review, 0
        game = record.game(review.steps[0].ply)
        self._views = [game.view(0)]
        for move in record.moves[game.ply :]:
            game.play(move)
            self._views.append(game.view(0))

    def compose(self) -> ComposeResult:
        with Vertical(id="table"):
            with Horizontal(id="play"):
                yield Static(id="board")
                yield Vertical(Static(id="score"), Static(id="hand"), Static(id="notes"), id="side")
            yield from (Static(id="status"), Static(id="graph"), Static(panels.key_line(_KEYS), id="keys"))

    def on_mount(self) -> None:
        self._draw()

    def action_move(self, by: int) -> None:
        self._place = min(max(self._place + by, 0), len(self._views) - 1)
        self._draw()

    def action_mistake(self, direction: int) -> None:
        """Goes to the next mistake in this direction, and round again from the other end."""
        distances = [mistake.ply - self._step.ply for mistake in self._review.mistakes][::direction]
        if distances:
            self.action_move(next((by for by in distances if by * direction > 0), distances[0]))
        else:
            self.show({"status": Text(" This game has no mistakes.", GOLD)})

    def action_play_on(self) -> None:
        """Exits to play on from here. A mistake, or the move that ended the game, is taken back first."""
        self.exit(self._step.ply - bool(self._mistake or self._views[self._place].is_over))

    @property
    def _step(self) -> Step:
        return self._review.steps[self._place]

    @property
    def _mistake(self) -> Mistake | None:
        return next((mistake for mistake in self._review.mistakes if mistake.ply == self._step.ply), None)

    def _draw(self) -> None:
        review, step, mistake = self._review, self._step, self._mistake
        board = BoardPainter(
            self._views[self._place],
            lit=(),
            cursor=Space(mistake.better_space) if mistake and mistake.better_space else None,
            changed=[Space(step.space)] if step.space else [],
            tall=self.is_tall,
            coloured=not self.no_color,
        )
        status, notes = Text(f" {move_line(review, step)}", CREAM), Text()
        if mistake:
            cost = f" ({signed(-mistake.loss)})" if round(mistake.loss, 2) else ""
            by = "" if mistake.by is None else f" Played by {mistake.by or 'someone else'}."
            status = Text(f" {step.ply}. {step.move} {mistake.reason}{cost}.", GOLD)
            notes = Text.assemble((f"▶ {better_line(mistake)}", GOLD), by)
        elif step is review.steps[-1]:
            notes = _ending(review)
        chances = [f"{chance:.0%}" for chance in step.win_chances]
        self.show(
            {
                "board": board.paint(),
                "score": panels.score(review.names, chances),
                # Beside a mistake go the hands from before it, when the choice was made.
                "hand": _hands(review.steps[self._place - bool(mistake)], step.seat, review.sides),
                "notes": notes,
                "status": status,
                "graph": _graph(review, self._place),
            }
        )


def _hands(step: Step, mover: int | None, sides: int) -> Text:
    lines = []
    for seat, hand in enumerate(step.hands):
        style = SIDE_INKS[seat % sides] + (" bold" if seat == mover else "")
        faces = [f"{face(Card(card)):>3}" for card in hand]
        rows = [faces] if len(faces) <= 5 else [faces[:4], faces[4:]]
        for mark, row in zip((SHAPES[seat % sides], " "), rows, strict=False):
            lines.append(Text(f"{mark} {' '.join(row)}", style))
    return Text("\n").join(lines)


def _ending(review: Review) -> Text:
    lines = [Text(f"{review.result.capitalize()}.", f"bold {GOLD}")]
    for row in review.summary:
        figures = f"luck {signed(row.luck)}, moves {signed(-row.given_away)}"
        lines.append(Text(f"{SHAPES[row.side]} {figures}", SIDE_INKS[row.side]))
    return Text("\n").join(lines)


def _graph(review: Review, place: int) -> Text:
    """Graphs blue's chance against green's, or with three sides the leader's. A click goes to that move."""
    steps = review.steps
    columns = min(len(steps), _GRAPH_WIDTH)
    places = [round(column * (len(steps) - 1) / max(columns - 1, 1)) for column in range(columns)]
    nearest = min(places, key=lambda shown: abs(shown - place))
    graph = Text(" Chance  ", QUIET)
    for shown in places:
        chances = steps[shown].win_chances
        side = 0 if review.sides == 2 else chances.index(max(chances))
        style = Style(
            color=GOLD if shown == nearest else SIDE_INKS[side],
            bgcolor="#0c8226" if review.sides == 2 else None,
            meta={"action": f"move({shown - place})"},
        )
        graph.append("┃" if shown == nearest else _BARS[round(chances[side] * (len(_BARS) - 1))], style)
    return graph
