"""Hints and reviews as the commands print them."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from jackrow.analysis.hints import Hint
from jackrow.analysis.results import Review, Step
from jackrow.records.summary import side_label
from jackrow.rules.seating import SIDE_NAMES

_GRAPH_WIDTH = 72
_GRAPH_ROWS = 9


def hints_json(hints: list[Hint]) -> str:
    moves = [
        {
            "move": hint.move,
            "win_chance": hint.win_chance,
            "reason": hint.reason.text,
            "code": hint.reason.code,
            "details": hint.reason.details,
        }
        for hint in hints
    ]
    return json.dumps({"moves": moves})


def hints_text(hints: list[Hint]) -> str:
    width = max(len(hint.move) for hint in hints)
    return "\n".join(f"{hint.move:<{width}} {hint.win_chance:>6.1%}  {hint.reason}" for hint in hints)


def review_json(review: Review) -> str:
    return json.dumps(asdict(review))


def review_text(review: Review) -> str:
    first, last = review.steps[0].ply, review.steps[-1].ply
    heading = [f"{review.result.capitalize()} after {last} moves."]
    if first:
        heading.append(f"The game is very long, so this review starts after move {first}.")
    parts = (heading, _graph(review), _mistakes(review), _summary(review))
    return "\n\n".join("\n".join(part) for part in parts)


def _graph(review: Review) -> Iterator[str]:
    """In ASCII, so that it survives any pipe. Each side is drawn with its initial."""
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
    yield "The moves that mattered"
    for mistake in review.mistakes:
        who = side_label(mistake.side, [review.names[mistake.seat]])
        yield f"{mistake.ply:>4}. {who} gave away {mistake.loss:.0%}: {mistake.move} {mistake.reason}."
        yield f"      Better was {mistake.better}, which {mistake.better_reason}."
    if not review.mistakes:
        yield f"  None: no move gave away more than the evaluation's noise, {review.noise:.0%}."


def _summary(review: Review) -> Iterator[str]:
    yield "Luck against skill, in win chance"
    yield "    Luck  Given away  Mistakes  Jacks (expected)"
    for row in review.summary:
        who = side_label(row.side, review.names[row.side :: review.sides])
        jacks = f"{row.jacks} ({row.jacks_expected:.1f})"
        yield f"{row.luck:>+8.0%}{row.given_away:>12.0%}{row.mistakes:>10}{jacks:>18}  {who}"
