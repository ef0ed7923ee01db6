import json
import re
from itertools import groupby

import pytest

from jackrow import Move
from jackrow.analysis import lessons
from jackrow.analysis.duels import duel
from jackrow.analysis.lines import Change
from jackrow.analysis.puzzles import SHIPPED, read_lessons
from jackrow.records import parse_position
from jackrow.server.pages import catalogues
from scripts.puzzles import advice
from scripts.puzzles.__main__ import lessons_text
from scripts.puzzles.advice import Figure
from scripts.puzzles.mining import LEADS, mine, position_text
from scripts.puzzles.themes import LESSONS, TASKS, self_play

STORED = json.loads(SHIPPED.read_text(encoding="utf-8"))["lessons"]


def test_there_are_two_hundred_different_puzzles():
    assert tuple(lesson.id for lesson in lessons()) == LESSONS
    assert min(len(lesson.puzzles) for lesson in lessons()) >= 15
    names = [puzzle.id.partition("-")[2] for lesson in lessons() for puzzle in lesson.puzzles]
    assert len(set(names)) == len(names) >= 200


@pytest.mark.parametrize("place", range(len(LESSONS)), ids=LESSONS)
def test_a_lesson_starts_nearly_empty_and_accepts_just_what_its_task_asks(place):
    lesson = lessons()[place]
    assert max(len(puzzle.chips) for puzzle in lesson.puzzles[:5]) <= 14
    for puzzle, stored in zip(lesson.puzzles, STORED[lesson.id]["puzzles"], strict=True):
        view = parse_position(stored["position"])
        assert puzzle.best in puzzle.good
        assert set(puzzle.good) < set(puzzle.legal_moves)
        assert puzzle.loss >= LEADS[lesson.id]
        if lesson.id in TASKS:
            assert set(puzzle.good) == {
                move for move in puzzle.legal_moves if TASKS[lesson.id](Change(view, move))
            }
        wins = {move for move in puzzle.legal_moves if view.after(move).winner == 0}
        assert wins == (set(puzzle.good) if lesson.id == "win" else set())


def test_a_jack_is_to_be_kept_as_often_as_spent_and_in_no_long_run():
    puzzles = next(lesson for lesson in lessons() if lesson.id == "jack").puzzles
    spends = [{move.startswith("J") for move in puzzle.good} for puzzle in puzzles]
    assert spends.count({True}) == spends.count({False}) == len(puzzles) / 2
    assert {len(list(run)) for _, run in groupby(spends)} == {1, 2}


@pytest.mark.parametrize("language", ["en", "nb"])
def test_advice_quotes_only_gains_that_are_beyond_chance(language):
    for lesson in lessons():
        quoted = set(re.findall(r"\{(\w+)\}", catalogues()[language][f"lesson.{lesson.id}.advice"]))
        for key, figure in STORED[lesson.id]["figures"].items():
            assert (key in quoted) == (figure["mean"] > figure["margin"]), key


def test_a_position_is_written_with_the_mover_as_blue():
    view = next(view for view in next(self_play(0))[30:] if view.side == 1)
    again = parse_position(position_text(view))
    assert (again.hand, again.masks, again.unseen) == (view.hand, view.masks[::-1], view.unseen)


@pytest.mark.slow
def test_mining_keeps_a_puzzle_that_holds_under_its_name_and_finds_more(tmp_path):
    earlier = [("win", STORED["win"]["puzzles"][-1]["position"]), ("win", "Hand: 2S 3S")]
    puzzles = [each for each in mine(each=1, games=1, seed=0, earlier=earlier) if each.lesson != "jack"]
    figures = {name: {"gain": Figure(3, 3.2, 1.0, 10)} for name in LESSONS}
    (tmp_path / "lessons.json").write_text(lessons_text(puzzles, figures))
    read = read_lessons(tmp_path / "lessons.json")
    assert {each.good for lesson in read for each in lesson.puzzles} == {each.good for each in puzzles}
    assert (read[0].figures, read[0].puzzles[-1].id) == ({"gain": 3}, lessons()[0].puzzles[-1].id)

    clearest = max(puzzles[1:], key=lambda puzzle: puzzle.lead.size)
    view = parse_position(clearest.position)
    wrong = next(move for move in view.legal_moves() if not {move, *view.choices(move)} & {*clearest.good})
    assert duel(view, Move(clearest.good[0]), wrong, 400, seed=99).size > LEADS[clearest.lesson]


def test_advice_is_measured_in_self_play(monkeypatch):
    monkeypatch.setattr(advice, "RULES", {"win": advice.RULES["win"]})
    gain = advice.measure(cases=4, seed=0)["win"]["gain"]
    assert (gain.cases, gain.value > 0) == (4, True)
