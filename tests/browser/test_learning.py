"""Try again, Progress and Puzzles."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from jackrow.analysis import lessons
from jackrow.rules.moves import Move
from tests.browser import rigging
from tests.browser.stage import button, card, chips, hand, marked, space
from tests.support.client import RemotePlayer
from tests.support.coaching import COMPILING, missed_win, short_game

pytestmark = pytest.mark.slow


def test_a_mistake_that_is_missed_again_comes_back_the_next_day(stage):
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    table = missed_win(stage.server, ann, bo)
    for _ in range(3):
        short_game(stage.server, bo, ann)
    page = stage.signed_in(ann, f"/review?table={table.code}&game=1")
    button(page, "Try these again").click(timeout=1000 * COMPILING)
    game = rigging.win_in_one()
    assert (chips(page), hand(page), marked(page, "advised")) == (dict(game.chips), list(game.hand(0)), set())
    with page.expect_response("**/answers"):
        space(page, "b1").click()
    expect(page.locator(".commentary")).to_contain_text("Not 2")
    assert marked(page, "mistaken") == {"b1"}
    assert marked(page, "advised") in ({"e2"}, {"e7"})
    button(page, "Next").dblclick()
    expect(page.locator(".score")).to_have_text("0 of 1 right")
    button(page, "To the review").click()
    expect(page.locator(".review")).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="Get better").click()
    expect(page.locator(".learn")).to_contain_text("One that you missed comes back tomorrow.")
    expect(page.locator(".learn")).to_contain_text("bot level", timeout=1000 * COMPILING)
    expect(page.locator(".game-dot")).to_have_count(3)

    page.clock.set_fixed_time(datetime.now().astimezone() + timedelta(days=1, hours=1))
    page.reload()
    page.get_by_role("link", name="of your mistakes again").click()
    with page.expect_response("**/answers"):
        space(page, "e7").click()
    expect(page.locator(".verdict")).to_contain_text("Right")


def answer_by_keyboard(page, puzzle):
    move = Move(puzzle.best)
    page.keyboard.press(str(puzzle.hand.index(move.card) + 1))
    while page.evaluate("document.activeElement.dataset.space") != move.space:
        page.keyboard.press("n")
    page.keyboard.press("Enter")


def test_a_puzzle_is_solved_by_keyboard_and_stays_solved(stage):
    lesson = lessons()[0]
    page = stage.device("/learn", locale="nb-NO")
    page.locator(".game-line").first.press("Enter")
    button(page, "Start").press("Enter")
    with page.expect_response(f"**/puzzles/{lesson.puzzles[0].id}"):
        answer_by_keyboard(page, lesson.puzzles[0])
    expect(page.locator(".verdict")).to_have_text("Riktig!")
    expect(button(page, "Neste")).to_be_focused()
    page.get_by_role("link", name="Bli bedre").click()
    expect(page.locator(".game-line").first).to_contain_text(f"1 av {len(lesson.puzzles)} løst")
    page.locator(".game-line").first.click()
    button(page, "Start").click()
    assert chips(page) == lesson.puzzles[1].chips


def test_a_puzzle_lets_me_choose_the_five(stage):
    puzzles = next(lesson for lesson in lessons() if lesson.id == "five").puzzles
    puzzle, player = next(each for each in puzzles if "=" in each.best), RemotePlayer(stage.server, "Ann")
    for earlier in puzzles[: puzzles.index(puzzle)]:
        assert player.call("PUT", f"/puzzles/{earlier.id}").is_success
    move = Move(puzzle.best)
    ways = [each for each in puzzle.legal_moves if each.startswith(puzzle.best.partition("=")[0] + "=")]
    page = stage.signed_in(player, "/learn?lesson=five")
    button(page, "Start").click()
    card(page, move.card).click()
    space(page, move.space).click()
    for _ in range(ways.index(puzzle.best)):
        button(page, "Others").click()
    button(page, "Play").click()
    expect(page.locator(".verdict")).to_have_text("Right!")
