"""Lessons of puzzles from self-play. `python -m scripts.puzzles` mines them anew."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from jackrow.analysis.asking import Question, question
from jackrow.records import parse_position

SHIPPED = Path(__file__).with_name("lessons.json")


@dataclass(frozen=True)
class Lesson:
    """A set of puzzles on one theme."""

    id: str
    figures: dict[str, int] = field(hash=False)
    """The measurements that its advice quotes."""
    puzzles: tuple[Question, ...]
    """Its puzzles, from easy to hard."""


@cache
def lessons() -> tuple[Lesson, ...]:
    """Returns the shipped lessons, from easy to hard."""
    return read_lessons(SHIPPED)


def read_lessons(path: Path) -> tuple[Lesson, ...]:
    return tuple(
        Lesson(
            name,
            {key: figure["value"] for key, figure in lesson["figures"].items()},
            tuple(_question(name, puzzle) for puzzle in lesson["puzzles"]),
        )
        for name, lesson in json.loads(path.read_text(encoding="utf-8"))["lessons"].items()
    )


def _question(lesson: str, puzzle: dict[str, Any]) -> Question:
    """Makes a puzzle's question.

    Its id comes from its position, so it stays solved when others come and go.
    """
    position, good = puzzle["position"], tuple(puzzle["good"].split())
    name = f"{lesson}-{hashlib.sha256(position.encode()).hexdigest()[:6]}"
    return question(name, parse_position(position), good[0], good, puzzle["lead"])
