"""From one game to the next, while people come and go."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import rigging
from tests.browser.stage import PHONE, TV, Stage, at_ply, button, from_menu, hand, prompt, space
from tests.support.client import ok
from tests.support.server import Server

pytestmark = pytest.mark.slow


def heading(page):
    return page.get_by_role("heading", level=1)


def won_by_ann(stage, names=("Ann", "Bo")):
    table = stage.table(names, rigging.win_in_one())
    ok(table.move(0, 16, "9H@e7"))
    return table


def newcomer(stage, table, name):
    page = stage.phone(f"/t/{table.code}")
    button(page, "Ask for a seat").tap()
    page.get_by_role("textbox").fill(name)
    button(page, "Wait for a seat").tap()
    expect(button(page, "Stop waiting")).to_be_visible()
    return page


def test_a_newcomer_is_made_room_for_and_the_score_is_not_lost_unasked(stage):
    table = won_by_ann(stage)
    ann, bo = stage.seated(table, 0), stage.seated(table, 1)
    button(bo, "Play again").click()
    expect(ann.locator(".result")).to_contain_text("Ready for another: Bo")
    cy = newcomer(stage, table, "Cy")
    expect(ann.locator(".result")).to_contain_text("Waiting: Cy")

    button(ann, "Play again").click()
    expect(heading(cy)).to_have_text("You are waiting for a seat")
    expect(bo.locator(".queue")).to_contain_text("Cy")
    button(ann, "Make room for Cy").click()
    expect(ann.get_by_role("dialog")).to_contain_text("They are set aside")
    assert table.view()["wins"] == [1, 0]
    button(ann, "Start a new score").click()
    button(ann, "Start the game").click()
    expect(cy.locator("[data-card]")).to_have_count(6)

    from_menu(ann, "Change seats or rules")
    button(ann, "Change seats or rules").click()
    expect(cy.locator(".lobby")).to_contain_text("called the game off")


def test_someone_who_waits_is_offered_a_freed_seat(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    cy = newcomer(stage, table, "Cy")
    button(cy, "Stop waiting").tap()
    expect(button(cy, "Ask for a seat")).to_be_visible()
    assert table.view()["waiting"] == []

    di, held = newcomer(stage, table, "Di"), table.view(1)["hand"]
    ok(table.call("DELETE", "/seats/1", table.tokens[1]))
    button(di, "Take the seat").tap()
    expect(di.locator("[data-card]")).to_have_count(7)
    assert (hand(di), table.view()["seats"][1]["name"]) == (held, "Di")


def test_a_review_leads_back_and_tells_of_the_next_deal(stage):
    table = won_by_ann(stage)
    bo = stage.seated(table, 1)
    bo.route("**/review/verdicts*", lambda route: None)
    bo.get_by_role("link", name="Review").click()
    back = bo.get_by_role("link", name="Back to the table")
    expect(back).to_be_visible()
    expect(bo.locator(".way-back p")).to_be_empty()
    ok(table.call("POST", "/rematch", table.host, {"game": 1}))
    expect(bo.locator(".way-back")).to_contain_text("The next game has been dealt")
    back.click()
    at_ply(bo, 0)


def test_against_bots_the_game_waits_for_someone_on_a_break_or_gone(stage):
    table = stage.table(["Ann", "bot:easy"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    from_menu(page, "Take a break")
    expect(prompt(page)).to_contain_text("The game waits for you.")
    button(page, "I'm back").click()
    from_menu(page, "Leave the table")
    button(page, "Leave the table").click()
    expect(page.locator("[data-card]")).to_have_count(0)
    page.reload()
    expect(prompt(page)).to_contain_text("The game waits until someone is back.")
    button(page, "Take my seat back").click()
    expect(page.locator("[data-card]")).to_have_count(7)
    at_ply(page, 8)


def test_someone_who_walks_off_with_the_page_open_gets_a_stand_in(browser, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}", "--idle-after", "3") as server:
        stage = Stage(browser, server)
        table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
        ann, bo = stage.seated(table, 0), stage.seated(table, 1)
        space(ann, "d6").click()
        at_ply(ann, 9)
        expect(prompt(ann)).to_contain_text("Bo hasn't moved for a while.")
        button(ann, "Let a bot play").click()
        button(ann, "Until they are back").click()
        at_ply(ann, 10)
        button(bo, "I'm back").click()
        expect(prompt(ann)).to_contain_text("Bo is back.")
        stage.close()
    assert stage.faults == []


def test_remove_is_withdrawn_when_the_seat_changes_hands_even_to_a_namesake(stage):
    table = stage.table(["Ann", "Bo"], start=False)
    ann = stage.seated(table, 0)
    button(ann, "Options for Bo").click()
    button(ann, "Remove from the table").click()
    expect(ann.get_by_role("dialog")).to_contain_text("Bo loses the seat")
    ok(table.call("POST", "/waiting", body={"name": "Bo"}))
    ok(table.call("DELETE", "/seats/1", table.tokens[1]))
    expect(ann.get_by_role("dialog")).to_be_hidden()

    # Now the table changes while the request is on its way.
    def change_hands(route):
        ok(table.call("DELETE", "/seats/1", table.host))
        table.join("Cy")
        route.continue_()

    ann.route("**/seats/1?*", change_hands)
    button(ann, "Options for Bo").click()
    button(ann, "Remove from the table").click()
    button(ann, "Remove from the table").click()
    expect(ann.locator(".toast")).to_contain_text("Somebody else is in that seat")
    assert table.view()["seats"][1]["name"] == "Cy"


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Ann", "Bo", "bot:easy", "Di"], "that ends the game"),
        (["Ann", "Bo", "Cy", "Di"], "Your team plays on"),
        (["Ann", "Bo", "Cy"], "can no longer win"),
    ],
)
def test_the_warning_says_what_resigning_will_do(stage, names, words):
    page = stage.seated(stage.table(names), 0)
    from_menu(page, "Resign")
    expect(page.get_by_role("dialog")).to_contain_text(words)


def test_guests_can_read_the_house_rules_and_the_tv_shows_them_with_the_code(stage):
    table = stage.table(["Ann", "Bo"], start=False, settings={"nine_is_two": True})
    bo, tv = stage.seated(table, 1, size=PHONE), stage.device(f"/t/{table.code}/tv", TV)
    button(bo, "House rules").click()
    expect(bo.get_by_role("dialog")).to_contain_text("Nine in a row always counts as two")
    ok(table.call("POST", "/start", table.host))
    for words in (table.code, "Nine is two"):
        expect(tv.locator(".game").get_by_text(words)).to_be_in_viewport(ratio=1)

    for labels, name, edge in ((".files", "g", "x"), (".ranks", "6", "y")):
        label = bo.locator(labels).get_by_text(name, exact=True)
        expect(label).to_be_visible()
        g6 = space(bo, "g6").bounding_box()
        assert 0 <= label.bounding_box()[edge] - g6[edge] < g6["width" if edge == "x" else "height"]


def test_pass_and_play_offers_a_third_player(stage):
    page = stage.phone("/")
    button(page, "Pass and play").tap()
    page.wait_for_url("**/t/*")
    for name in ("Ann", "Bo", "Cy"):
        if name == "Cy":
            button(page, "Add another player").tap()
            expect(page.get_by_role("textbox")).to_be_focused()
        page.get_by_role("textbox").fill(name)
        button(page, "Join").tap()
        expect(page.locator(".seat", has_text=name)).to_be_visible()
    button(page, "Start the game").tap()
    expect(page.get_by_role("button", name=re.compile("I am (Ann|Bo|Cy)"))).to_be_visible()
