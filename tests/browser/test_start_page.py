"""Finding the way in: by a TV's remote, or from a wrong address."""

from itertools import islice

import pytest
from playwright.sync_api import expect

from jackrow.tables.tokens import codes_for
from tests.browser.stage import TV, button
from tests.support.client import call

pytestmark = pytest.mark.slow

KEYPAD_COLUMNS = 6


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def steer(page, arrow, goal):
    for _ in range(10):
        if goal.evaluate("goal => goal === document.activeElement"):
            break
        press(page, arrow)
    expect(goal).to_be_focused()


def spell(page, keys):
    """Goes to each key as its place on the screen suggests, and presses OK."""
    names = page.eval_on_selector_all(".keypad button", "all => all.map(key => key.textContent || 'Erase')")
    for key in keys:
        here = names.index(page.evaluate("document.activeElement.textContent || 'Erase'"))
        (row, column), (to_row, to_column) = (divmod(at, KEYPAD_COLUMNS) for at in (here, names.index(key)))
        press(page, *["ArrowDown"] * (to_row - row), *["ArrowUp"] * (row - to_row))
        press(page, *["ArrowRight"] * (to_column - column), *["ArrowLeft"] * (column - to_column), "Enter")


def test_arrows_and_ok_lead_from_the_start_page_to_a_tv_screen(stage):
    table = stage.table(["Ann", "Bo"])
    page = stage.device("/", TV)
    page.locator(".home").wait_for()
    press(page, *["ArrowDown"] * 8)
    steer(page, "ArrowRight", button(page, "TV screen"))
    expect(button(page, "TV screen")).to_have_css("outline-style", "solid")
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    press(page, "Enter", "ArrowDown")
    assert set(page.locator(".keypad").text_content()) == {*"".join(islice(codes_for(""), 200))}

    spell(page, table.code[:5] + ("B" if table.code[5] != "B" else "C"))
    expect(page.get_by_role("dialog")).to_contain_text("There is no table with this code")
    spell(page, ["Erase", table.code[5]])
    expect(page.locator(".game[data-tv]")).to_be_visible()
    assert page.url.endswith(f"/t/{table.code}/tv")


def test_a_remote_picks_a_level_and_passes_over_the_language(stage):
    page = stage.device("/", TV)
    page.locator(".home").wait_for()
    press(page, *["ArrowDown"] * 3)
    steer(page, "ArrowRight", page.get_by_role("radio", name="Expert"))
    press(page, "Enter")
    expect(page.get_by_role("radio", name="Expert")).to_be_checked()
    press(page, *["ArrowUp"] * 4)
    steer(page, "ArrowLeft", page.get_by_label("Language"))
    press(page, "ArrowDown")
    expect(page.get_by_label("Language")).not_to_be_focused()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_after_a_tab_arrows_work_inside_a_field(stage):
    page = stage.device("/")
    button(page, "Play a bot").focus()
    press(page, "Tab", "ArrowRight")
    expect(page.get_by_role("radio", name="Medium")).to_be_checked()


def test_a_letter_pressed_twice_counts_twice(stage):
    page = stage.device("/")
    button(page, "TV screen").click()
    button(page, "B").dblclick()
    press(page, "Enter", "Enter")
    expect(page.locator(".code-slots")).to_have_text("BBBB")


def test_a_laptop_types_the_code_for_its_tv_screen(stage):
    table = stage.table(["Ann", None], start=False)
    page = stage.device("/")
    button(page, "TV screen").click()
    press(page, "x", "Backspace", *table.code.lower())
    expect(page.locator(".lobby[data-tv]")).to_be_visible()


def test_random_is_no_level_and_whoever_chose_it_gets_easy(stage):
    page = stage.device("/", stored={"prefs": {"level": "random"}})
    expect(page.locator(".segment")).to_have_text(["Easy", "Medium", "Hard", "Expert"])
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    button(page, "Play a bot").click()
    expect(page.locator(".rail-sides")).to_contain_text("Easy bot")


def test_a_mistyped_address_shows_a_page_with_a_way_on(stage):
    page = stage.device()
    for path in ("/rule", "/t", "/t/BCFGHJ/tvv", "/rules/more", "/static/nothing"):
        assert page.goto(path).status == 404
        expect(page.get_by_role("heading", level=1)).to_have_text("There is no such page")
    page.get_by_role("link", name="Start page").click()
    expect(button(page, "Play a bot")).to_be_visible()


@pytest.mark.parametrize(("path", "accept"), [("/api/nothing", "text/html"), ("/nothing", "*/*")])
def test_programs_and_the_api_still_get_json(web_server, path, accept):
    answer = call(web_server, "GET", path, headers={"Accept": accept})
    assert (answer.status_code, answer.json()["reason"]) == (404, "bad_request")


def test_a_wrong_name_for_the_server_is_explained_in_words(web_server):
    answer = call(web_server, "GET", "/", headers={"Accept": "text/html", "Host": "jakrow.example"})
    assert (answer.status_code, answer.headers["content-type"]) == (403, "text/plain; charset=utf-8")
    assert "to the name jakrow.example" in answer.text
    assert "på navnet jakrow.example" in answer.text
