"""What teaches a newcomer: the guided start, and the help at the table."""

import re

import pytest
from playwright.sync_api import expect

from jackrow import Game
from tests.browser import rigging
from tests.browser.stage import PHONE, at_ply, button, card, chips, drawn, from_menu, hand, prompt, space
from tests.support.client import RemotePlayer, RemoteTable, ok, opening

pytestmark = pytest.mark.slow


def sequences(view):
    return sum(made.side == 0 for made in view.sequences)


def greens_fours(view):
    return sum(count == 4 for _, count in view.open_fives(side=1))


TASKS = {
    "Play a card": lambda before, after: True,
    "Five in a row": lambda before, after: sequences(after) == 1,
    "Any direction": lambda before, after: sequences(after) == 1,
    "The corners": lambda before, after: any("a1" in made.spaces for made in after.sequences),
    "The wild jack": lambda before, after: sequences(after) == 1 and "JD" not in after.hand,
    "The other jack": lambda before, after: len(after.chips) < len(before.chips) and not greens_fours(after),
    "Block": lambda before, after: greens_fours(before) and not greens_fours(after),
    "Two sequences win": lambda before, after: after.winner == 0,
}


def test_the_guided_start_follows_the_real_rules_and_leads_into_a_game(stage):
    page = stage.phone("/")
    page.get_by_role("link", name="Learn it in two minutes").tap()
    for title, is_done in TASKS.items():
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        made = [(0, "c3-g3")] if page.locator(".line").count() else []
        view = Game.setup(chips=chips(page), sequences=made, hands=[hand(page)]).view(0)
        right = [move for move in view.legal_moves() if is_done(view, view.after(move))]
        wrong = [move for move in view.legal_moves() if move not in right]
        for move in (*wrong[:1], right[-1]):
            card(page, move.card).tap()
            space(page, move.space).tap()
            if move in wrong:
                expect(page.locator(".commentary")).to_contain_text("Not that one")
                assert drawn(page)[1] == {each.space for each in right}
        assert chips(page) == view.after(right[-1]).chips
        page.locator('.desk [data-look="primary"]').dblclick()
    expect(page.locator(".goal")).to_have_text("2 rows of five win")
    page.goto("/")
    expect(page.locator(".today")).to_contain_text("puzzle")


def test_the_guided_start_works_by_keyboard_and_can_be_skipped(stage):
    page = stage.device("/guide")
    page.locator(".hand").wait_for()
    page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(button(page, "Next")).to_be_focused()
    button(page, "Next").press("Enter")
    expect(page.locator(".figure")).to_have_text("2 / 8")
    page.reload()
    expect(page.locator(".figure")).to_have_text("2 / 8")
    page.get_by_role("link", name="Skip").press("Enter")
    expect(page.locator(".today")).to_contain_text("puzzle")


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_how_to_play_fits_two_phone_screens(stage, locale):
    page = stage.phone("/rules", locale=locale)
    page.locator("summary").wait_for()
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE[1]
    page.locator("summary").tap()
    expect(page.locator(".circle")).to_be_visible()


def test_the_tools_have_words_the_hand_sorts_and_the_discards_spread_out(stage):
    game = rigging.rigged("c3 JD@d5 e4 f4", "i6 e6 JSxc3 g8", "7H 2H JC AS TD 2S QC")
    page = stage.seated(stage.table(["Ann", "bot:medium"], game), 0, size=PHONE)
    button(page, "Sort").click()
    assert hand(page) == ["2S", "AS", "2H", "7H", "QC", "TD", "JC"]
    page.reload()
    card(page, "2S").wait_for()
    page.keyboard.press("2")
    expect(card(page, "AS")).to_have_attribute("aria-pressed", "true")
    space(page, "b3").click()
    at_ply(page, 10)
    for label in ("Hint", "Take back"):
        assert page.get_by_text(label, exact=True).bounding_box()["width"] > 15
    page.get_by_role("button", name="Discards").click()
    gone = page.get_by_role("dialog")
    expect(gone).to_contain_text(re.compile("Wild jacks: 1 of 4 gone.*One-eyed jacks: 1 of 4.*ace of spades"))
    expect(gone.locator(".card-word")).to_have_count(10)


def test_a_hint_draws_its_fives_and_counts_the_cards(stage):
    game = rigging.rigged("c5 d5 e5", "b2 h9 j3", "4H")
    page = stage.seated(stage.table(["Ann", "bot:medium"], game), 0)
    button(page, "Hint").click()
    expect(prompt(page)).to_contain_text("in two places. 7 unseen cards finish blue's line.")
    assert drawn(page) == ({"b5-f5", "c5-g5"}, {"b5", "g5"})


def test_easys_open_four_gets_a_warning_that_can_be_turned_off(stage):
    game = rigging.rigged("c5 h8 e9", "b1 c1 d1", "7H")
    page = stage.seated(stage.table(["Ann", "bot:easy"], game), 0)
    expect(prompt(page)).to_contain_text("Green is one chip from a sequence, on e1.")
    assert drawn(page) == ({"a1-e1"}, {"e1"})
    from_menu(page, "Settings")
    page.get_by_label("Warn me").uncheck()
    assert drawn(page) == (set(), set())
    stronger = stage.table(["Ann", "bot:medium"], game)
    assert stronger.view(0)["open_fours"] == []


def test_the_third_win_offers_the_next_bot(stage):
    ann = RemotePlayer(stage.server, "Ann")
    for wins in range(1, 4):
        table = RemoteTable.between(stage.server, ann, "bot:easy", opening=opening(rigging.win_in_one()))
        ok(table.move(0, 16, "9H@e7"))
        page = stage.signed_in(ann, "/rules")
        with page.expect_response("**/totals") as answer:
            page.goto(f"/t/{table.code}")
        answer.value.finished()
        expect(button(page, "Try Medium")).to_have_count(int(wins == 3))
    button(page, "Try Medium").click()
    expect(page.locator(".rail-sides")).to_contain_text("Medium bot")
