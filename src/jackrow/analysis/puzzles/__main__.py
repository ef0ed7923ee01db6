"""Mines the lessons and measures their advice: python -m jackrow.analysis.puzzles --help"""

import json
import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from jackrow.analysis.puzzles.advice import Figure, measure
from jackrow.analysis.puzzles.mining import Puzzle, mine
from jackrow.analysis.puzzles.themes import LESSONS
from jackrow.analysis.reviewing import review_version


def main(
    out: Annotated[typer.FileTextWrite, typer.Argument(help="The file to write.", atomic=True, lazy=False)],
    each: Annotated[int, typer.Option(min=1, help="Puzzles in a lesson of the usual size.")] = 40,
    games: Annotated[int, typer.Option(min=1, help="The most games to look in.")] = 1500,
    cases: Annotated[int, typer.Option(min=10, help="Positions for each figure of the advice.")] = 150,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Mine puzzles from self-play, and measure each lesson's advice."""
    puzzles = []
    for puzzle in mine(each, games, seed):
        puzzles.append(puzzle)
        print(f"{len(puzzles)} puzzles", end="\r", file=sys.stderr)
    print("\nMeasuring the advice", file=sys.stderr)
    out.write(lessons_text(puzzles, measure(cases, seed + 1)))


def lessons_text(puzzles: list[Puzzle], figures: dict[str, dict[str, Figure]]) -> str:
    """A puzzle is the harder the more bots it fools, and then the smaller its lead."""
    puzzles = sorted(puzzles, key=lambda puzzle: (puzzle.fooled, -puzzle.lead.size))
    lessons = {
        name: {
            "figures": {key: asdict(figure) for key, figure in figures[name].items()},
            "puzzles": [_entry(puzzle) for puzzle in puzzles if puzzle.lesson == name],
        }
        for name in LESSONS
    }
    return json.dumps({"judged_by": review_version(), "lessons": lessons}, indent=1) + "\n"


def _entry(puzzle: Puzzle) -> dict[str, Any]:
    lead, margin = round(puzzle.lead.size, 3), round(1.96 * puzzle.lead.error, 3)
    return {"position": puzzle.position, "good": " ".join(puzzle.good), "lead": lead, "margin": margin}


if __name__ == "__main__":
    typer.run(main)
