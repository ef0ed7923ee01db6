"""With no pointer, and with a screen reader."""

import pytest
from playwright.sync_api import expect

from jackrow.rules.spaces import Space
from tests.browser import rigging
from tests.browser.stage import at_ply, prompt, space
from tests.browser.turns import best_space, cards_to_try, look, moved_on, wait_for_turn
from tests.support.client import ok

pytestmark = pytest.mark.slow


def tab_to(page, selector):
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def arrow_to(page, name):
    tab_to(page, "[data-space]")
    here, there = Space(page.evaluate("document.activeElement.dataset.space")), Space(name)
    for key, steps in (("Right", there.column - here.column), ("Down", there.row - here.row)):
        for _ in range(abs(steps)):
            page.keyboard.press(f"Arrow{key if steps > 0 else {'Right': 'Left', 'Down': 'Up'}[key]}")


def key_a_move(page):
    before = seen = look(page)
    for index in cards_to_try(seen):
        page.keyboard.press(str(index + 1))
        seen = look(page)
        if seen["spaces"] or seen["offered"]:
            break
    if seen["spaces"]:
        arrow_to(page, best_space(seen))
        page.keyboard.press("Enter")
        seen = look(page)
        if seen["offered"]:
            tab_to(page, '.prompt [data-look="primary"]')
    elif seen["offered"]:
        tab_to(page, ".prompt button")
    if seen["offered"] and seen["ply"] == before["ply"]:
        page.keyboard.press("Enter")
    moved_on(page, before)


def test_a_whole_game_by_keyboard_alone(stage):
    page = stage.device("/", stored={"prefs": {"level": "easy"}})
    page.locator(".home").wait_for()
    tab_to(page, '[data-look="primary"]')
    page.keyboard.press("Enter")
    wait_for_turn(page)
    tab_to(page, "[data-space]")
    while wait_for_turn(page):
        key_a_move(page)
    expect(page.locator("#spoken p").last).to_have_text(page.get_by_role("heading", level=1).inner_text())
    tab_to(page, '.result [data-look="primary"]')
    page.keyboard.press("Enter")
    expect(page.locator(".game")).to_have_attribute("data-phase", "playing")
    assert page.evaluate("document.activeElement.matches('[data-space]')")


def test_the_board_is_a_grid_that_speaks(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    grid = page.get_by_role("grid", name="Board")
    expect(grid.get_by_role("row")).to_have_count(10)
    expect(grid.get_by_role("gridcell")).to_have_count(100)
    expect(grid.locator('[tabindex="0"]')).to_have_count(1)
    expect(space(page, "g8")).to_have_accessible_name("g8, ace of diamonds, green chip, last move")
    expect(space(page, "d6")).to_have_accessible_name("d6, 7 of hearts, playable")

    tab_to(page, "[data-space]")
    steps = {"n": "i5", "Shift+N": "b1", "ArrowUp": "b1", "End": "j1", "PageDown": "j10", "Home": "a10"}
    for key, name in steps.items():
        page.keyboard.press(key)
        expect(space(page, name)).to_be_focused()

    tab_to(page, '[data-card="7H"]')
    page.keyboard.press("Space")
    expect(space(page, "i5")).to_be_focused()
    page.keyboard.press("Enter")
    at_ply(page, 9)
    ok(table.move(1, 9, "3S@c1"))
    said = ["You played 7 of hearts on i5.", "Bo to play", "Bo played 3 of spades on c1.", "Your turn"]
    expect(page.locator("#spoken p")).to_have_text(said)


def test_typed_moves_even_on_a_phone_sized_screen(stage):
    page = stage.seated(stage.table(["Ann", "Bo"], rigging.every_kind_of_card()), 0, size=(360, 640))
    tab_to(page, "[data-space]")
    page.keyboard.press("m")
    for typed, why in {"7h b2": "b2 shows", "<b>x</b>": "'<b>x</b>' is not a move"}.items():
        page.keyboard.type(f"{typed}\n")
        expect(prompt(page)).to_contain_text(why)
    page.keyboard.type("10♦ H6\n")
    expect(space(page, "h6")).to_have_attribute("data-chip", "0")
