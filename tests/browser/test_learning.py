"""Try again, Progress and Puzzles."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from jackrow.analysis import lessons
from jackrow.rules.moves import Move
from tests.browser import rigging
from tests.browser.stage import button, card, chips, drawn, fits_the_screen, hand, marked, space
from tests.support.client import RemotePlayer
from tests.support.coaching import COMPILING, missed_win, short_game
from tests.support.sql import sql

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
    expect(page.locator(".commentary")).to_contain_text(re.compile("Try once more.*on b1 .* misses a win"))
    assert (marked(page, "mistaken"), marked(page, "advised"), hand(page)) == (
        {"b1"},
        set(),
        list(game.hand(0)),
    )
    assert not {"e2-e6", "e3-e7"} & drawn(page)[0]
    space(page, "b1").click()
    space(page, "g9").click()
    expect(page.locator(".commentary")).to_contain_text(re.compile("Not that.*on g9.*Best:.*wins the game"))
    assert marked(page, "advised") in ({"e2"}, {"e7"})
    assert {"e2-e6", "e3-e7"} & drawn(page)[0]
    button(page, "Next").dblclick()
    expect(page.locator(".score")).to_have_text("0 of 1 right")
    button(page, "To the review").click()
    expect(page.locator(".review")).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="Get better").click()
    expect(page.locator(".learn")).to_contain_text("One that you missed comes back tomorrow.")
    expect(page.locator(".learn")).to_contain_text("You play about as well as", timeout=1000 * COMPILING)
    expect(page.locator(".game-dot")).to_have_count(3)

    page.clock.set_fixed_time(datetime.now().astimezone() + timedelta(days=1, hours=1))
    page.get_by_role("link", name="Practise: ").click()
    assert "/learn?lesson=" in page.url
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/")
    expect(page.locator(".today")).to_contain_text("to retry")
    fits_the_screen(page, ".today")
    page.get_by_role("link", name="to retry").click()
    with page.expect_response("**/answers"):
        space(page, "e7").click()
    expect(page.locator(".verdict")).to_contain_text("Right")


def test_the_puzzle_of_the_day_is_due_once_a_day_and_gives_a_second_try(stage):
    page = stage.device("/", stored={"guide": True})
    page.clock.set_fixed_time(day := datetime(2027, 1, 3, 12))
    page.reload()
    page.get_by_role("link", name="the daily puzzle").click()
    page.locator(".hand").wait_for()
    shown = chips(page), hand(page)
    puzzle = next(one for each in lessons() for one in each.puzzles if (one.chips, list(one.hand)) == shown)
    for move in (next(each for each in puzzle.legal_moves if each not in puzzle.good), puzzle.best):
        assert page.evaluate("localStorage['jackrow.puzzleDay']") is None
        card(page, move[:2]).click()
        space(page, Move(move).space).click()
    expect(page.locator(".verdict")).to_have_text("Right!")
    page.goto("/")
    expect(page.locator(".today")).to_have_text("Nothing more is due today.")
    page.clock.set_fixed_time(day + timedelta(days=1))
    page.reload()
    page.get_by_role("link", name="the daily puzzle").click()
    page.locator(".hand").wait_for()
    assert chips(page) != puzzle.chips


def test_a_solved_puzzle_counts_after_it_has_left_its_lesson(stage):
    ann, count = RemotePlayer(stage.server, "Ann"), len(lessons()[0].puzzles)
    sql(stage.server.database_url, "INSERT INTO solved_puzzles VALUES (:id, 'win-000000')", id=ann.id)
    expect(stage.signed_in(ann, "/learn").locator(".game-line").first).to_contain_text(
        f"1 of {count + 1} solved"
    )


def test_an_error_goes_once_coming_back_has_loaded_the_progress(stage):
    page = stage.signed_in(RemotePlayer(stage.server, "Ann"), "/learn")
    refusal = {"reason": "not_found", "detail": "There is nothing here.", "details": {}}
    page.route(re.compile("/me/progress"), lambda route: route.fulfill(status=404, json=refusal))
    page.reload()
    expect(page.locator(".fault")).to_be_visible()
    page.unroute_all()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator(".fault")).to_have_count(0)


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
