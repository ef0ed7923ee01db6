import json
import re

import pytest

from jackrow import Move
from jackrow.analysis import lessons
from jackrow.analysis.duels import duel
from jackrow.analysis.puzzles import SHIPPED, advice, read_lessons
from jackrow.analysis.puzzles.__main__ import lessons_text
from jackrow.analysis.puzzles.advice import Figure
from jackrow.analysis.puzzles.mining import LEAD, mine, position_text
from jackrow.analysis.puzzles.themes import LESSONS, self_play, theme
from jackrow.records import parse_position
from jackrow.server.pages import catalogues

STORED = json.loads(SHIPPED.read_text(encoding="utf-8"))["lessons"]


def test_there_are_two_hundred_different_puzzles():
    assert tuple(lesson.id for lesson in lessons()) == LESSONS
    assert min(len(lesson.puzzles) for lesson in lessons()) >= 15
    names = [puzzle.id.partition("-")[2] for lesson in lessons() for puzzle in lesson.puzzles]
    assert len(set(names)) == len(names) >= 200


@pytest.mark.parametrize("place", range(len(LESSONS)), ids=LESSONS)
def test_every_answer_is_legal_and_shows_the_lessons_idea(place):
    lesson = lessons()[place]
    for puzzle, stored in zip(lesson.puzzles, STORED[lesson.id]["puzzles"], strict=True):
        view = parse_position(stored["position"])
        assert puzzle.best in puzzle.good
        assert set(puzzle.good) < set(puzzle.legal_moves)
        assert puzzle.loss >= LEAD
        assert {theme(view, Move(move)).replace("keep", "jack") for move in puzzle.good} == {lesson.id}
        wins = {move for move in puzzle.legal_moves if view.after(move).winner == 0}
        assert wins == (set(puzzle.good) if lesson.id == "win" else set())


@pytest.mark.parametrize("language", ["en", "nb"])
def test_advice_quotes_the_gains_that_are_beyond_chance(language):
    for lesson in lessons():
        quoted = set(re.findall(r"\{(\w+)\}", catalogues()[language][f"lesson.{lesson.id}.advice"]))
        assert quoted
        for key, figure in STORED[lesson.id]["figures"].items():
            assert (key in quoted) == (figure["mean"] > figure["margin"]), key


def test_a_position_is_written_with_the_mover_as_blue():
    view = next(view for view in next(self_play(0))[30:] if view.side == 1)
    again = parse_position(position_text(view))
    assert (again.hand, again.masks, again.unseen) == (view.hand, view.masks[::-1], view.unseen)


def test_mined_puzzles_are_stored_and_hold_on_fresh_deals(tmp_path):
    puzzles = list(mine(each=1, games=8, seed=0))
    figures = {name: {"gain": Figure(3, 3.2, 1.0, 10)} for name in LESSONS}
    (tmp_path / "lessons.json").write_text(lessons_text(puzzles, figures))
    read = read_lessons(tmp_path / "lessons.json")
    assert {each.good for lesson in read for each in lesson.puzzles} == {each.good for each in puzzles}
    assert read[0].figures == {"gain": 3}

    clearest = max(puzzles, key=lambda puzzle: puzzle.lead.size)
    view = parse_position(clearest.position)
    wrong = next(move for move in view.legal_moves() if not {move, *view.choices(move)} & {*clearest.good})
    assert duel(view, clearest.good[0], wrong, 400, seed=99).size > LEAD


def test_advice_is_measured_in_self_play(monkeypatch):
    monkeypatch.setattr(advice, "RULES", {"win": advice.RULES["win"]})
    gain = advice.measure(cases=4, seed=0)["win"]["gain"]
    assert (gain.cases, gain.value > 0) == (4, True)
