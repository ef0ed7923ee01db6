"""The page for people at a real board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stage import button, chips, fits_the_screen, hand, marked, space

pytestmark = pytest.mark.slow

COMPILING = 120_000
REST = ["KD", "3H", "8D", "TS"]


def choose_colours(page, mine, others):
    button(page, mine).click()
    button(page, others).click()


def test_a_position_is_tapped_in_and_kept(stage):
    page = stage.phone("/hint")
    choose_colours(page, "Blue", "Green")
    for name in ("b5", "c5", "d5", "e5", "f5", "g5", "e3", "e4", "e6", "j2", "j2"):
        space(page, name).tap()
    page.get_by_role("radio", name="Green").check()
    space(page, "h8").tap()
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_have_text("Choose your cards first.")
    button(page, "Choose your cards").tap()
    for name in ("9 of hearts", "2 of spades"):
        button(page, name).tap()
    button(page, "Done").tap()
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_have_text(
        re.compile("^There are more than five blue chips in a row at b5-g5")
    )

    page.reload()
    page.get_by_role("radio", name="Sequence").check()
    space(page, "g5").tap()
    space(page, "c5").tap()
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_contain_text("wins the game", timeout=COMPILING)
    assert marked(page, "advised") == {"e7"}
    assert chips(page) == {
        **dict.fromkeys(["b5", "c5", "d5", "e5", "f5", "g5", "e3", "e4", "e6"], 0),
        "h8": 1,
    }


def test_it_asks_for_my_side_and_carries_my_move_to_the_next_turn(stage):
    # As the first release stored it, with no word on whether its player chose blue.
    board = {**dict.fromkeys(["c5", "d5", "e5", "g5", "h5"], 1), "b2": 0}
    page = stage.phone("/hint", stored={"position": {"me": 0, "chips": board, "hand": ["4H", "2S", *REST]}})
    choose_colours(page, "Green", "Blue")
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_contain_text("completes a sequence", timeout=COMPILING)
    expect(page.locator(".commentary")).to_contain_text("You have entered 6 of your 7 cards")

    page.get_by_role("button", name="I played this").dblclick()
    button(page, "9 of clubs").tap()
    assert (chips(page), hand(page)) == ({**board, "f5": 1}, ["2S", *REST, "9C", "4H"]), (
        "the card played lies in the discards"
    )
    fits_the_screen(page, ".spaces", ".brushes", ".saying", ".desk .picker")
    space(page, "j2").tap()
    assert chips(page)["j2"] == 0
    # Six in a row would be refused, had the page not noted which five count.
    button(page, "Best move").tap()
    expect(page.locator(".option").first).to_be_visible()


def test_no_chip_is_lost_to_another_tab_or_table_size(stage):
    page = stage.device("/hint")
    choose_colours(page, "Red", "Both")
    other = page.context.new_page()
    other.goto("/hint")
    expect(space(other, "b2")).to_be_visible()
    space(page, "b2").click()
    expect(space(other, "b2")).to_have_attribute("data-chip", "2")
    space(other, "c2").click()
    expect(space(page, "c2")).to_have_attribute("data-chip", "0")
    button(page, "Change colours").click()
    choose_colours(page, "Blue", "Both")
    size = page.get_by_role("combobox").last
    three = size.input_value()
    size.select_option(index=0)
    assert chips(page) == {"c2": 0}
    size.select_option(three)
    assert chips(page) == {"b2": 2, "c2": 0}


def test_a_tap_on_a_held_card_takes_it_out(stage):
    page = stage.device("/hint", stored={"position": {"meChosen": True, "hand": ["2S", "9H"]}})
    button(page, "Choose your cards").click()
    button(page, "9 of hearts").click()
    page.get_by_role("button", name="A second").click()
    button(page, "Done").click()
    assert hand(page) == ["2S", "2S"]


def test_a_turn_has_one_swap_a_win_draws_no_card_and_all_can_be_undone(stage):
    board = {**dict.fromkeys(["b1", "g9", "c1", "f9"], 2), **dict.fromkeys(["a2", "a3", "j2", "j3", "j4"], 0)}
    position = {"meChosen": True, "unused": 1, "chips": board, "hand": ["2S", "3S"], "rules": ["1 to win"]}
    page = stage.phone("/hint", stored={"position": position})
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_contain_text("swaps a dead card", timeout=COMPILING)
    button(page, "I played this").tap()
    button(page, "2 of hearts").tap()
    page.reload()
    button(page, "Best move").tap()
    expect(page.locator(".option")).to_have_count(2)
    expect(page.locator(".options")).not_to_contain_text("spades")

    space(page, "a4").tap()
    button(page, "Undo").tap()
    assert chips(page) == board
    button(page, "Choose your cards").tap()
    button(page, "ace of spades").tap()
    button(page, "Done").tap()
    button(page, "Best move").tap()
    button(page, "I played this").tap()
    expect(page.locator(".commentary")).to_have_text("You win!")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_advice_speaks_of_the_colours_at_the_table(stage):
    page = stage.phone("/hint", stored={"position": {"hand": ["5S", "2H"], "rules": ["1 to win"]}})
    choose_colours(page, "Green", "Red")
    page.get_by_role("radio", name="Red").check()
    for name in ("b1", "c1", "d1"):
        space(page, name).tap()
    button(page, "Best move").tap()
    expect(page.locator(".commentary")).to_contain_text("blocks red's four", timeout=COMPILING)
    expect(page.locator(".ring")).to_have_attribute("data-side", "2")
