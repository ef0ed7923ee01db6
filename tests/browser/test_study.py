"""The review page, and the fair deal."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from jackrow.records import Record, parse_record
from tests.browser import rigging
from tests.browser.stage import at_ply, button, card, chips, drawn, fits_the_screen, hand, marked, space
from tests.support.client import RemotePlayer, ok
from tests.support.coaching import COMPILING, missed_win
from tests.support.sql import sql

pytestmark = pytest.mark.slow


def open_record(page, data):
    page.set_input_files("[type=file]", {"name": "game.txt", "mimeType": "text/plain", "buffer": data})


def judged(page):
    page.locator(".graph").wait_for(timeout=1000 * COMPILING)
    return page


def test_a_file_is_reviewed_played_on_and_kept(stage):
    game = rigging.win_in_one()
    position = dict(game.chips)
    game.play("2S@b1")
    text = str(Record.of(game, names=["<i>Åse</i>", "bot:hard"]))
    page = stage.device("/review")
    open_record(page, text.encode("utf-16"))
    judged(page).get_by_role("button", name="misses a win on the spot").click()
    commentary = page.locator(".commentary")
    expect(page.locator(".caption")).to_contain_text("<i>Åse</i>: ")
    expect(page.locator(".steps")).to_have_text("17 / 17")
    expect(commentary).to_contain_text("wins the game")
    assert (marked(page, "mistaken"), chips(page)) == ({"b1"}, position)
    assert marked(page, "advised") in ({"e2"}, {"e7"})
    expect(page.locator(".hands .card")).to_have_count(14)
    expect(page.get_by_role("row", name="Luck of the cards")).to_contain_text("%")

    with page.expect_download() as record:
        button(page, "Download the record").click()
    assert parse_record(Path(record.value.path()).read_bytes()) == parse_record(text)
    with page.expect_download() as download:
        button(page, "Download the review").click()
    review = json.loads(Path(download.value.path()).read_bytes())
    expect(page.locator(".choice")).to_have_count(len(review["mistakes"]) + len(review["draws"]))
    assert len(review["mistakes"]) == sum(side["mistakes"] for side in review["summary"])

    button(page, "To the start").click()
    assert chips(page) == {}
    page.get_by_role("slider").fill("15")
    open_record(page, b"no record")
    expect(page.get_by_role("alert")).to_be_visible()
    page.wait_for_url("**/review?move=16")
    page.reload()
    expect(page.locator(".desk")).to_contain_text("Hard bot: ")
    expect(page.locator(".steps")).to_have_text("16 / 17")
    button(page, "To the end").click()

    # The bot is to move, and the reader keeps their own seat.
    expect(page.locator("#own-seat")).to_contain_text("You play blue")
    button(page, "Play on from here").click()
    at_ply(page, 18)
    assert hand(page) == list(game.hand(0))
    table = page.url.rpartition("/")[2]
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("An unfinished game")

    resign = f"""async () => {{
        const {{ players }} = await (await fetch("/jackrow/api/players")).json();
        const headers = {{ Authorization: `Bearer @${{players[0].id}}` }};
        await fetch("/jackrow/api/tables/{table}/resign", {{ method: "POST", headers }});
    }}"""
    page.evaluate(resign)
    page.route("**/review/verdicts*", lambda route: None)
    page.goto(f"/review?table={table}")
    button(page, "One move back").click()
    expect(commentary).to_contain_text("Easy bot:")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(commentary).to_contain_text("Hard bot:")


def test_the_game_shows_at_once_then_its_story_and_my_worst_move_fits_a_phone(stage):
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    table = missed_win(stage.server, ann, bo)
    page = stage.signed_in(ann, "/rules", size=(360, 640))
    held = []
    page.route("**/review/verdicts*", lambda route: held.append(route))
    page.goto(f"/review?table={table.code}&game=1")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bo won by resignation")
    expect(page.locator(".commentary")).to_contain_text("You resigned.")
    for state, words in (
        ({"ahead": 3, "done": 0}, "3 reviews before yours"),
        ({"ahead": 0, "done": 0.5}, "Going"),
    ):
        while not held:
            page.wait_for_timeout(20)
        held.pop().fulfill(json={**state, "verdicts": None})
        expect(page.locator(".caption")).to_contain_text(words)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    page.unroute("**/review/verdicts*")

    story = judged(page).locator(".commentary")
    expect(story).to_contain_text("The game ended while it was still open.")
    expect(story).to_contain_text(
        re.compile(r"You made .* mistakes?, (which|and the worst) cost \d+% of win chance\.")
    )
    button(page, "See the costliest move").click()
    expect(page.locator(".caption")).to_contain_text("You: the costliest move")
    expect(page.locator(".commentary")).to_contain_text("misses a win")
    for width, height in ((360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        fits_the_screen(
            page, ".caption", ".spaces", ".commentary", ".options", ".hand", ".steps", ".way-back a"
        )
    page = judged(stage.signed_in(bo, f"/review?table={table.code}&game=1"))
    expect(page.locator(".commentary")).to_contain_text("You made no clear mistake.")


def test_any_move_can_be_tried_and_is_judged_with_its_lines(stage):
    game = rigging.rigged("c5 d5 e5", "b2 h9 j3", "4H 9S JD")
    game.play("4H@f5")
    page = stage.device("/review")
    open_record(page, str(Record.of(game, names=["", "bot:easy"])).encode())
    judged(page).keyboard.press("ArrowLeft")
    caption, commentary = page.locator(".caption"), page.locator(".commentary")
    expect(caption).to_have_text("You: the best move")
    expect(commentary).to_contain_text("in two places. 6 unseen cards finish blue's line, and 1 in hand.")
    assert drawn(page) == ({"b5-f5", "c5-g5"}, {"b5", "g5"})
    expect(page.locator(".option")).to_have_count(3)

    card(page, "JD").click()
    space(page, "j9").click()
    expect(caption).to_contain_text(re.compile(r"Instead: a mistake−\d+%"), timeout=1000 * COMPILING)
    expect(commentary).to_contain_text("but spends a wild jack that wasn't needed")
    assert (marked(page, "chosen"), chips(page).get("j9")) == ({"j9"}, None)
    page.locator(".option").first.click()
    expect(caption).to_have_text("You: the best move")

    page.route("**/review/try", lambda route: route.abort(), times=1)
    space(page, "b7").click()
    expect(page.locator(".toast")).to_be_visible()
    expect(caption).to_have_text("You: the best move")

    held = []
    page.route("**/review/try", lambda route: held.append(route))
    space(page, "b7").click()
    expect(caption).to_have_text("Judging that move…")
    button(page, "One move back").click()
    with page.expect_response("**/review/try"):
        held[0].continue_()
    expect(caption).to_contain_text("Easy bot: ")


def test_arrows_step_after_a_click_on_the_board_and_move_its_cursor_after_a_tab(stage):
    page = stage.device("/review")
    page.route("**/review/verdicts*", lambda route: None)
    open_record(page, str(Record.of(rigging.win_in_one())).encode())
    steps = page.locator(".steps")
    space(page, "e5").click()
    for key, shown in (("ArrowLeft", 16), ("ArrowLeft", 15), ("ArrowRight", 16)):
        page.keyboard.press(key)
        expect(steps).to_have_text(f"{shown} / 16")
    expect(space(page, "e5")).to_be_focused()

    for key in ("Shift+Tab", "Tab", "ArrowLeft"):
        page.keyboard.press(key)
    expect(space(page, "d5")).to_be_focused()
    space(page, "e5").click()
    for key in ("ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    expect(space(page, "d6")).to_be_focused()
    expect(steps).to_have_text("16 / 16")
    for key in ("Tab", "ArrowLeft"):
        page.keyboard.press(key)
    expect(steps).to_have_text("15 / 16")


def test_a_bad_record_says_where_and_why_in_the_readers_language(stage):
    text = str(Record.of(rigging.win_in_one()))
    page = stage.device("/review", locale="nb-NO")
    faults = {
        text.replace("Players: 2", "Playrs: 2"): re.compile("Linje 2: .*ikke et nøkkelord"),
        text.partition("Result")[0]: "Protokollen er ufullstendig",
        "x" * 1_000_001: "Filen er over 1 MB",
    }
    for bad, why in faults.items():
        open_record(page, bad.encode())
        expect(page.get_by_role("alert")).to_contain_text(why)


def test_the_browser_checks_the_seed_against_the_fingerprint_that_it_saw(stage):
    table = stage.table(["Ann", "Bo"])
    page = stage.seated(table, 0)
    assert page.evaluate("crypto.subtle") is None
    ok(table.call("POST", "/resign", table.tokens[1]))
    button(page, "Fair deal").click()
    matches = "matches the fingerprint that this browser noted before the first move"
    expect(page.get_by_role("dialog")).to_contain_text(matches)
    address = f"/review?table={table.code}&game=1#deal"
    page.goto(address)
    expect(page.get_by_role("dialog")).to_contain_text(matches)
    expect(stage.device(address).get_by_role("dialog")).to_contain_text("noted no fingerprint")

    another_seed = "UPDATE games SET deal = json_set(deal, '$.seed', :seed) WHERE code = :code"
    sql(stage.server.database_url, another_seed, seed="7" * 64, code=table.code)
    page.reload()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("does not match")


def test_the_fingerprint_is_noted_before_a_quick_bot_moves(stage):
    """Who moves first is drawn by lot, and the test server's bots don't wait."""
    page = stage.device()
    for _ in range(20):
        page.goto("/")
        button(page, "Play a bot").click()
        expect(page.locator(".game")).to_have_attribute("data-my-turn", "")
        if page.locator(".game").get_attribute("data-ply") != "0":
            break
    at_ply(page, 1)
    button(page, "Fair deal").click()
    expect(page.get_by_role("dialog")).to_contain_text("noted the fingerprint before the first move")
