"""Mines the lessons again, and measures their advice: python -m scripts.puzzles --help"""

import json
import random
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from jackrow._files import write_whole
from jackrow.analysis.puzzles import SHIPPED
from jackrow.analysis.reviewing import review_version
from scripts.puzzles.advice import Figure, measure
from scripts.puzzles.mining import Puzzle, mine
from scripts.puzzles.themes import LESSONS


def main(
    out: Annotated[Path, typer.Argument(help="The file to write.")] = SHIPPED,
    each: Annotated[int, typer.Option(min=1, help="Puzzles in a lesson of the usual size.")] = 40,
    games: Annotated[int, typer.Option(min=1, help="The most games to look in.")] = 1000,
    cases: Annotated[int, typer.Option(min=10, help="Positions for each figure of the advice.")] = 150,
    seed: Annotated[int, typer.Option(min=0)] = 2,
) -> None:
    """Keep the puzzles that still hold, mine more from self-play, and measure the advice.

    The file is written as they are found. To go on after a stop, run it again with another seed.
    """
    stored = json.loads((out if out.exists() else SHIPPED).read_bytes())["lessons"]
    earlier = [(name, puzzle["position"]) for name, lesson in stored.items() for puzzle in lesson["puzzles"]]
    figures = {
        name: {key: Figure(**each) for key, each in stored[name]["figures"].items()} for name in stored
    }
    puzzles: dict[str, Puzzle] = {}
    for puzzle in mine(each, games, seed, earlier):
        puzzles.setdefault(puzzle.position, puzzle)
        if (puzzle.lesson, puzzle.position) not in earlier:
            write_whole(lessons_text(list(puzzles.values()), figures), out)
        print(f"{len(puzzles)} puzzles", end="\r", file=sys.stderr)
    print("\nMeasuring the advice", file=sys.stderr)
    write_whole(lessons_text(list(puzzles.values()), measure(cases, seed + 1)), out)


def lessons_text(puzzles: list[Puzzle], figures: dict[str, dict[str, Figure]]) -> str:
    lessons = {
        name: {
            "figures": {key: asdict(figure) for key, figure in figures[name].items()},
            "puzzles": [_entry(each) for each in _in_order([one for one in puzzles if one.lesson == name])],
        }
        for name in LESSONS
    }
    return json.dumps({"judged_by": review_version(), "lessons": lessons}, indent=1) + "\n"


def _in_order(puzzles: list[Puzzle]) -> list[Puzzle]:
    """The emptier boards first. Where there are two themes, each pair has one of each, in an order by lot."""
    ranked, chance = sorted(puzzles, key=lambda puzzle: puzzle.chips), random.Random(0)
    themes = sorted({puzzle.theme for puzzle in puzzles})
    pairs = zip(*([each for each in ranked if each.theme == theme] for theme in themes), strict=False)
    return [puzzle for pair in pairs for puzzle in chance.sample(pair, len(pair))]


def _entry(puzzle: Puzzle) -> dict[str, Any]:
    lead, margin = round(puzzle.lead.size, 3), round(1.96 * puzzle.lead.error, 3)
    return {"position": puzzle.position, "good": " ".join(puzzle.good), "lead": lead, "margin": margin}


if __name__ == "__main__":
    typer.run(main)
