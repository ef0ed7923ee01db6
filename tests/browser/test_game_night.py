"""An evening on which everything goes wrong."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import rigging
from tests.browser.scenes import FAMILY
from tests.browser.stage import at_ply, button, chips, hand, prompt, space
from tests.browser.turns import click_a_move, wait_for_turn
from tests.support.client import ok

pytestmark = pytest.mark.slow


def test_twelve_phones_and_a_tv(own_stage):
    stage = own_stage
    table = stage.table([None] * 12, start=False, sides=3)
    tv = stage.device(f"/t/{table.code}/tv", (1280, 720))
    host = {f"table.{table.code}": {"tokens": [table.host], "visited": 0}}
    phones = [stage.phone(f"/t/{table.code}", stored=None if seat else host) for seat in range(12)]
    for phone, name in zip(phones, FAMILY, strict=True):
        phone.get_by_role("textbox").fill(name)
        button(phone, "Join").tap()
        expect(tv.locator(".seat", has_text=name)).to_be_visible()
    button(phones[0], "Start the game").tap()
    for screen in (tv, *phones):  # Or a phone might go offline while it still fetches the game's scripts.
        at_ply(screen, 0)

    def turn():
        return table.view()["turn"]

    def play(phone):
        at_ply(phone, table.view()["ply"])
        assert wait_for_turn(phone)
        click_a_move(phone)

    def comes_back_the_same(phone, mishap):
        at_ply(phone, table.view()["ply"])
        before = hand(phone), chips(phone)
        mishap(phone)
        expect(phone.locator(".game[data-connected]")).to_be_visible()
        assert (hand(phone), chips(phone)) == before
        play(phone)

    def restart(phone):
        stage.server.kill()
        for screen in (phone, tv):
            expect(screen.get_by_role("heading", level=1)).to_have_text("Reconnecting…")
        stage.server.start()

    play(phones[turn()])
    comes_back_the_same(phones[turn()], lambda phone: phone.reload())

    offline = phones[(turn() + 1) % 12]
    offline.context.set_offline(True)
    expect(offline.get_by_role("heading", level=1)).to_have_text("Reconnecting…")
    play(phones[turn()])
    offline.context.set_offline(False)
    play(offline)

    seat = turn()
    absent, neighbour = phones[seat], phones[seat - 1]
    absent.goto("about:blank")
    button(neighbour, "Let a bot play").tap()
    button(neighbour, "Until they are back").tap()
    expect(tv.locator(".log li").first).to_contain_text("(Stand-in.)")
    absent.goto(f"/t/{table.code}")
    expect(prompt(tv)).to_contain_text(f"{FAMILY[seat]} is back.")

    comes_back_the_same(phones[turn()], restart)

    while not (view := table.view())["is_over"]:
        play(phones[view["turn"]])
    for screen in (tv, *phones):
        expect(screen.locator(".result")).to_be_visible()
        assert chips(screen) == view["chips"]
    assert not any(each["stand_in"] for each in view["seats"])
    verdict = {0: "Team blue wins", 1: "Team green wins", 2: "Team red wins", None: "A draw"}[view["winner"]]
    expect(tv.get_by_role("heading", level=1)).to_have_text(verdict)
    assert hand(tv) == []


def test_a_locked_database_says_try_again_and_the_move_goes_through_unaided(own_stage, tmp_path):
    page = own_stage.seated(own_stage.table(["Ann", "Bo"], rigging.every_kind_of_card()), 0)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        space(page, "d6").click()
        expect(prompt(page)).to_contain_text("Nothing is lost. Trying again")
        assert "d6" not in chips(page)
    expect(space(page, "d6")).to_have_attribute("data-chip", "0")
    expect(prompt(page)).not_to_have_attribute("data-tone", "warning")


def test_a_move_that_was_lost_on_the_way_is_sent_again(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    page.route("**/moves", lambda route: route.abort(), times=1)
    space(page, "d6").click()
    expect(prompt(page)).to_contain_text("You played")
    assert table.view()["ply"] == 9


def test_a_socket_that_died_silently_is_replaced(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 1)
    page.clock.install()
    # As on a phone that slept: the first socket stays open, and hears nothing more.
    page.add_init_script("""window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets.push(this); }
        };""")
    page.reload()
    at_ply(page, 8)
    page.evaluate("sockets[0].onmessage = null")
    table.play_one()
    page.clock.run_for(11_000)
    at_ply(page, 9)


def test_a_game_whose_scripts_were_lost_on_the_way_comes_all_the_same(stage):
    table = stage.table(["Ann", "Bo"], start=False)
    page = stage.device(f"/t/{table.code}")
    expect(page.locator(".lobby")).to_be_visible()
    page.route("**/game/hand.js", lambda route: route.abort(), times=1)
    ok(table.call("POST", "/start", table.host))
    at_ply(page, 0)
    assert "Failed to fetch" in stage.faults.pop()
