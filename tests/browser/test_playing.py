"""Making moves, by pointer."""

import hashlib
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from jackrow.records import parse_record
from tests.browser import rigging
from tests.browser.stage import at_ply, button, card, chips, from_menu, hand, marked, prompt, space
from tests.browser.turns import click_a_move, wait_for_turn

pytestmark = pytest.mark.slow


def test_a_whole_game_against_a_bot_by_clicking(stage):
    page = stage.device("/")
    assert not page.evaluate("isSecureContext")
    expect(page.get_by_role("radio")).to_have_count(4)
    button(page, "Play a bot").click()
    button(page, "Fair deal").click()
    fingerprint = page.locator(".digest").inner_text()
    expect(page.get_by_role("dialog")).to_contain_text("Secret until the game is over")
    page.keyboard.press("Escape")

    while wait_for_turn(page):
        click_a_move(page)

    with page.expect_download() as download:
        button(page, "Download the record").click()
    record = parse_record(Path(download.value.path()).read_bytes())
    assert chips(page) == dict(record.game().chips)
    verdict = {0: "You win!", 1: "Easy bot wins", None: "A draw"}[record.winner]
    expect(page.get_by_role("heading", level=1)).to_have_text(verdict)
    button(page, "Fair deal").click()
    seed = page.locator(".digest").nth(1).inner_text()
    assert int(seed, 16) == record.seed
    assert hashlib.sha256(seed.encode()).hexdigest() == fingerprint
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review")).to_contain_text("every card of this game follows", timeout=120_000)
    button(page, "To the end").click(force=True)
    assert chips(page) == dict(record.game().chips)


def test_card_or_space_first_and_a_jack_only_when_picked(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    assert marked(page, "playable") == {"d6", "i5", "h6", "e10", "b1", "g9", "a7", "d8"}
    expect(card(page, "JC")).to_contain_text("Wild")
    expect(card(page, "JS")).to_contain_text("Remove")

    card(page, "7H").click()
    assert marked(page, "target") == {"d6", "i5"}
    card(page, "JS").click()
    assert marked(page, "target") == {"i6", "e6", "f7", "g8"}
    for name, why in {"c3": "your own side's", "a1": "is a corner"}.items():
        space(page, name).click()
        expect(prompt(page)).to_contain_text(why)
    card(page, "JS").click()

    space(page, "b2").click()
    expect(prompt(page)).to_contain_text("Only your wild jack can go on b2")
    card(page, "JC").click()
    assert table.view()["ply"] == 8
    button(page, "Play").click()
    at_ply(page, 9)
    assert table.view()["history"][-1]["move"] == "JC@b2"

    space(page, "d6").click()
    expect(prompt(page)).to_have_text("It is not your turn.")


def test_a_dead_card_offers_its_swap_and_the_turn_goes_on(stage):
    page = stage.seated(stage.table(["Ann", "Bo"], rigging.every_kind_of_card()), 0)
    expect(card(page, "6H")).to_contain_text("Dead")
    card(page, "6H").click()
    button(page, "Swap it").click()
    at_ply(page, 9)
    assert "6H" not in hand(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your turn")


def test_a_phone_confirms_and_a_double_tap_plays_once(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 0, size=(360, 640), has_touch=True, is_mobile=True)
    space(page, "d6").tap()
    button(page, "Cancel").tap()
    space(page, "i5").tap()
    assert table.view()["ply"] == 8
    button(page, "Play").evaluate("button => { button.click(); button.click(); }")
    at_ply(page, 9)
    assert [ply["move"] for ply in table.view()["history"][8:]] == ["7H@i5"]
    expect(prompt(page)).not_to_have_attribute("data-tone", "warning")


def test_the_player_chooses_the_five(stage):
    table = stage.table(["Ann", "Bo"], rigging.choice_of_five())
    page = stage.seated(table, 0)
    space(page, "f5").click()
    offered = re.search(r"(\w5)–", prompt(page).inner_text())[1]
    button(page, "Others").click()
    button(page, "Play").click()
    expect(page.locator(".line:not([data-tentative])")).to_have_count(1)
    assert {offered, table.view()["sequences"][0]["spaces"][0]} == {"c5", "d5"}


def test_nine_that_is_not_two_is_explained_even_without_tips(stage):
    page = stage.seated(stage.table(["Ann", "Bo"], rigging.nine_that_is_one()), 0)
    space(page, "i5").click()
    expect(prompt(page)).to_contain_text("a5–i5 counts once")
    button(page, "Got it").click()
    expect(prompt(page)).to_contain_text("You played")


def test_each_tip_shows_once(stage):
    page = stage.seated(stage.table(["Ann", "Bo"], rigging.every_kind_of_card()), 0, prefs={"tips": True})
    for tip in ("five chips in a row", "is dead when", "two-eyed jack", "one-eyed jack"):
        expect(prompt(page)).to_contain_text(tip)
        button(page, "Got it").click()
    page.reload()
    expect(prompt(page)).to_contain_text("Bo played")


def test_passing_ends_in_a_draw(stage):
    game = rigging.drawn_game().copy()
    game.undo()
    page = stage.seated(stage.table(["Ann", "Bo", "Cy"], game), game.turn)
    expect(prompt(page)).to_contain_text("neither play nor swap")
    page.locator("[data-card]").first.click()
    expect(prompt(page)).to_contain_text(re.compile("is dead|There is no"))
    button(page, "Pass").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A draw")


def test_hint_and_undo_against_a_bot(stage):
    page = stage.seated(stage.table(["Ann", "bot:easy"], rigging.win_in_one()), 0)
    before = chips(page), hand(page)
    space(page, "b1").click()
    at_ply(page, 18)
    button(page, "Take back").click()
    at_ply(page, 16)
    assert (chips(page), hand(page)) == before

    button(page, "Hint").click()
    expect(prompt(page)).to_contain_text("wins the game", timeout=120_000)
    assert marked(page, "advised") == {"e7"}
    button(page, "Play").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("You win!")


def test_hints_among_people_need_the_host(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    ann, bo = stage.seated(table, 0), stage.seated(table, 1)
    expect(button(ann, "Hint")).to_have_count(0)
    from_menu(ann, "House rules")
    ann.get_by_role("switch", name="Hints for everyone").click()
    expect(prompt(bo)).to_contain_text("Hints are on for everyone.")
    expect(button(bo, "Hint")).to_be_visible()


def test_all_that_happened_since_your_turn_is_marked(stage):
    game = rigging.self_play(4, 2, 1, lambda game: game.ply > 4 and "x" in game.history[-2].move)
    page = stage.seated(stage.table(["Ann", "Bo", "Cy", "Di"], game), game.turn)
    since = [ply.move.space for ply in game.history[-3:]]
    assert marked(page, "recent") | marked(page, "last") == set(since)
    expect(space(page, since[1])).to_have_accessible_name(re.compile("chip just taken"))


def test_your_turn_by_title_sound_and_vibration_each_with_a_switch(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 1, prefs={"sound": True})
    page.evaluate("""() => {
        window.heard = new Set();
        navigator.vibrate = () => heard.add("buzz");
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { heard.add("sound"); start.call(this, at); };
    }""")
    from_menu(page, "Settings")
    table.play_one()
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("[...heard].sort()") == ["buzz", "sound"]

    for name in ("Sound", "Vibration", "tab's title"):
        page.get_by_role("switch", name=name).click()
    page.evaluate("heard.clear()")
    while table.play_one()["turn"] == 1:
        pass
    while (view := table.play_one())["turn"] == 0:
        pass
    at_ply(page, view["ply"])
    assert page.evaluate("heard.size") == 0
    assert "Your turn" not in page.title()
