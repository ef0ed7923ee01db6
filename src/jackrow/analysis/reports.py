"""Hints and reviews as the commands print them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import indent
from typing import Any

from jackrow.analysis.hints import Hint
from jackrow.analysis.reasons import Reason
from jackrow.analysis.results import Mistake, Review, Step
from jackrow.records.summary import seat_label, side_label
from jackrow.rules.arranging import arrange_chips
from jackrow.rules.board import Board
from jackrow.rules.cards import Card
from jackrow.rules.drawing import draw_board
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.spaces import Space

_GRAPH_WIDTH = 72
_GRAPH_ROWS = 9
_BOARDS_DRAWN = 3
"""How many of each side's worst mistakes are shown with a board."""


def hints_data(hints: Sequence[Hint]) -> dict[str, Any]:
    """The hints as the JSON data that the command and the server both send."""
    moves = [
        {
            "move": hint.move,
            "win_chance": hint.win_chance,
            "reason": hint.reason.text,
            **_reason_data(hint.reason),
            "also": hint.reason.also and _reason_data(hint.reason.also),
            "threats": asdict(hint.threats),
        }
        for hint in hints
    ]
    return {"moves": moves}


def _reason_data(reason: Reason) -> dict[str, Any]:
    return {"code": reason.code, "details": reason.details, "sketch": reason.sketch and asdict(reason.sketch)}


def hints_json(hints: list[Hint]) -> str:
    return json.dumps(hints_data(hints))


def hints_text(hints: list[Hint]) -> str:
    width = max(len(hint.move) for hint in hints)
    return "\n".join(
        f"{each.move:<{width}} {each.win_chance:>6.1%}  {with_outs(each.reason)}" for each in hints
    )


def with_outs(reason: Reason) -> str:
    """A reason's text, with its spaces and outs spelt out, since text has no rings to draw."""
    if not (sketch := reason.sketch) or not sketch.spaces:
        return reason.text
    cards = "1 unseen card" if sketch.outs == 1 else f"{sketch.outs} unseen cards"
    return f"{reason} ({cards} for {' or '.join(sketch.spaces)})"


def review_json(review: Review) -> str:
    return json.dumps(asdict(review))


def review_text(review: Review) -> str:
    first, last = review.steps[0].ply, review.steps[-1].ply
    heading = [f"{review.result.capitalize()} after {last} moves."]
    if first:
        heading.append(f"The game is very long, so this review starts after move {first}.")
    parts = (heading, _graph(review), _mistakes(review), _draws(review), _summary(review))
    return "\n\n".join(filter(None, ("\n".join(part) for part in parts)))


def steps_text(review: Review) -> str:
    """Every position, with all hands."""
    return "\n\n".join("\n".join(_step(review, step)) for step in review.steps)


def move_line(review: Review, step: Step) -> str:
    if step.seat is None:
        return "The deal."
    draw = f", draws {step.drawn} (luck {signed(step.luck)})" if step.drawn else ""
    return f"{step.ply}. {_who(review, step.seat, step.by)}: {step.move}{draw}."


def better_line(mistake: Mistake) -> str:
    return f"Better: {mistake.better} {with_outs(mistake.better_reason)}."


def _step(review: Review, step: Step) -> Iterator[str]:
    yield move_line(review, step)
    yield _board(review, step, {})
    yield from (f"{_who(review, seat)} holds {' '.join(hand)}" for seat, hand in enumerate(step.hands))
    chances = (f"{name} {chance:.0%}" for name, chance in zip(SIDE_NAMES, step.win_chances, strict=False))
    yield f"Win chance: {', '.join(chances)}"


def _who(review: Review, seat: int, by: str | None = None) -> str:
    own = seat_label(seat, review.names, review.sides)
    return own if by is None else f"{by or 'Someone else'}, for {own}"


def signed(share: float) -> str:
    return f"{round(100 * share):+}%".replace("+0%", "0%")


def _board(review: Review, step: Step, marks: dict[str | None, str]) -> str:
    made = [(five.side, f"{five.spaces[0]}-{five.spaces[-1]}") for five in step.sequences]
    board = Board(tuple(Card(card) if card else None for card in review.board))
    rows = draw_board(board, arrange_chips(review.sides, step.chips, made)).split("\n")
    for space in map(Space, filter(None, marks)):
        row, start = rows[space.row + 1], 3 + 4 * space.column
        rows[space.row + 1] = row[:start] + marks[space] + row[start + 3 :]
    return "\n".join(rows)


def _graph(review: Review) -> Iterator[str]:
    """Draws the win chances in ASCII, so that they survive any pipe. Each side is drawn with its initial."""
    steps = review.steps
    columns = min(len(steps), _GRAPH_WIDTH)
    shown = [steps[round(column * (len(steps) - 1) / max(columns - 1, 1))] for column in range(columns)]
    sides = range(3 if review.sides == 3 else 1)  # With two sides, one line mirrors the other.
    yield "Win chance of " + ", ".join(f"{SIDE_NAMES[side]} ({SIDE_NAMES[side][0]})" for side in sides)
    for row in reversed(range(_GRAPH_ROWS)):
        level = row / (_GRAPH_ROWS - 1)
        label = f"{level:.0%}" if row % 2 == 0 else ""
        blank = "." if level == 0.5 else " "
        yield (f"{label:>4} |" + "".join(_mark(step, sides, row) or blank for step in shown)).rstrip()
    yield f"move  {steps[0].ply:<{max(columns - len(str(steps[-1].ply)), 4)}}{steps[-1].ply}"


def _mark(step: Step, sides: range, row: int) -> str:
    here = [SIDE_NAMES[side][0] for side in sides if round(step.win_chances[side] * (_GRAPH_ROWS - 1)) == row]
    return "*" if len(here) > 1 else "".join(here)


def _mistakes(review: Review) -> Iterator[str]:
    if not review.mistakes:
        yield f"No mistakes: no move was found to give away {review.noise:.0%} or more."
        return
    yield "The moves that mattered. <?> marks the move played, and <!> a better one."
    worst_first = sorted(review.mistakes, key=lambda mistake: -mistake.loss)
    for mistake in review.mistakes:
        is_drawn = mistake in [each for each in worst_first if each.side == mistake.side][:_BOARDS_DRAWN]
        yield from _mistake(review, mistake, is_drawn)


def _mistake(review: Review, mistake: Mistake, is_drawn: bool) -> Iterator[str]:
    place = mistake.ply - review.steps[0].ply
    before, after = review.steps[place - 1 : place + 1]
    cost = f" gave away {mistake.loss:.0%}" if round(mistake.loss, 2) else ""
    yield ""
    yield f"Move {mistake.ply}: {_who(review, mistake.seat, mistake.by)}{cost}."
    yield f"  {mistake.move} {with_outs(mistake.reason)}."
    yield f"  {better_line(mistake)}"
    yield f"  Hand: {' '.join(before.hands[mistake.seat])}"
    if is_drawn:
        yield indent(_board(review, before, {after.space: "<?>", mistake.better_space: "<!>"}), "  ")


def _draws(review: Review) -> Iterator[str]:
    yield from ["The luckiest and unluckiest draws"] if review.draws else ()
    for draw in sorted(review.draws, key=lambda draw: -draw.luck):
        yield f"{signed(draw.luck):>8}  {draw.card} to {_who(review, draw.seat)}, after move {draw.ply}"


def _summary(review: Review) -> Iterator[str]:
    yield "Luck against skill, in win chance"
    yield "    Luck  Given away  Mistakes  Jacks (expected)"
    for row in review.summary:
        who = side_label(row.side, review.names[row.side :: review.sides])
        jacks = f"{row.jacks} ({row.jacks_expected:.1f})"
        yield f"{signed(row.luck):>8}{row.given_away:>12.0%}{row.mistakes:>10}{jacks:>18}  {who}"
