"""The site as its visitors use it."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from jackrow.records import parse_record
from tests.browser.stage import LAPTOP, PHONE, button, from_menu, hand
from tests.browser.test_screens import _AUDIT, AXE
from tests.browser.turns import click_a_move, wait_for_turn
from tests.site.steps import STARTING, ask, play_a_bot, ply, ready_for_offline, started, take_a_turn, visit
from tests.support.client import call, ok
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def passes_axe(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(_AUDIT, ["light", None]) == []


def test_a_whole_evening_with_the_file_server_stopped(stage, host, tmp_path):
    page = visit(stage, prefs={"level": "expert"}, size=PHONE)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    play_a_bot(page)
    at, held, table = take_a_turn(page), hand(page), page.url
    from_menu_link = page.get_by_role("dialog").get_by_role("link", name="Start page")
    button(page, "Menu").click()
    assert not page.get_by_role("dialog").get_by_text("device").count()
    from_menu_link.click()
    ready_for_offline(page)
    passes_axe(page)

    host.stop()
    page.go_back()
    page.reload()
    assert (page.url, ply(started(page)), hand(page)) == (table, at, held)
    button(page, "Hint").click()
    expect(page.locator(".prompt")).to_contain_text("%", timeout=STARTING)
    page.keyboard.press("Escape")
    while wait_for_turn(page) and ply(page) < at + 4:
        click_a_move(page)
    from_menu(page, "Resign")
    button(page, "Resign").click()
    page.get_by_role("link", name="Review").click()
    page.reload()
    page.locator(".graph").wait_for()
    with page.expect_download() as download:
        button(page, "Download the record").click()
    record = download.value.path().read_bytes()
    assert str(parse_record(record).occupants[1]) == "bot:expert"
    with Server(f"sqlite:///{tmp_path / 'games.db'}") as server:
        assert ok(call(server, "POST", "/api/review/outline", content=record))["seed"]
    for route, words in (
        ("games", "Expert bot"),
        ("learn", "Win now"),
        ("hint", "real board"),
        ("rules", "jack"),
    ):
        page.goto(f"./#/{route}")
        expect(page.locator("main")).to_contain_text(words, timeout=STARTING)
    assert all(url.startswith((host.url, "blob:")) for url in asked)


def test_the_start_page_and_the_rules_need_no_engine_and_the_wait_is_shown(stage):
    page = stage.device(size=PHONE, locale="nb-NO")
    held = []
    page.context.route("**/app-*.zip", lambda route: held.append(route))
    page.goto("./#/rules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Slik spiller du")
    page.locator(".home-link").click()
    page.locator('.home [data-look="primary"]').click()
    expect(page.get_by_role("progressbar")).to_contain_text("Laster ned jackrow")
    assert 0 <= int(page.get_by_role("progressbar").get_attribute("aria-valuenow")) < 100
    passes_axe(page)

    held[0].abort()
    page.context.unroute("**/app-*.zip")
    expect(page.get_by_role("alert")).to_contain_text("kunne ikke lastes ned")
    stage.faults.clear()
    button(page, "Prøv igjen").click()
    started(page).locator('.home [data-look="primary"]').click()
    expect(page.locator("[data-card]")).to_have_count(7)


def test_friends_are_told_how_and_can_pass_and_play_by_house_rules(stage, tmp_path):
    page = visit(stage, size=LAPTOP)
    button(page, "Play with friends").click()
    expect(page.get_by_role("dialog")).to_contain_text("python3 run.py")
    with page.expect_download() as download:
        page.get_by_role("link", name="jackrow.zip").click()
    ZipFile(download.value.path()).extractall(tmp_path)
    for needed in (
        "run.py",
        "uv.lock",
        "src/jackrow/web/index.html",
        "src/jackrow/evaluation/shipped.weights",
    ):
        assert (tmp_path / "jackrow" / needed).is_file()
    button(page.get_by_role("dialog"), "Pass and play").click()
    for name in ("Ann", "Bo"):
        page.get_by_role("textbox").fill(name)
        button(page, "Join").click()
        page.locator(".seat", has_text=name).wait_for()
    assert not page.locator(".invitation").count()
    passes_axe(page)
    button(page, "House rules").click()
    page.get_by_role("switch", name="Nine is two").click()
    button(page, "Close").click()
    expect(page.locator(".rule-tags")).to_contain_text("Nine is two")
    button(page, "Start the game").click()
    page.get_by_role("button", name="I am").click()
    click_a_move(page)
    expect(page.get_by_role("button", name="I am")).to_be_visible()


def test_the_clock_plays_no_turn_in_a_game_that_is_put_away(stage):
    page = play_a_bot(visit(stage))
    table, before = page.url, ply(page)
    page.goto("./#/games")
    page.get_by_text(table[-6:]).wait_for()
    ask(page, "PUT", f"/tables/{table[-6:]}/pace", json.dumps({"pace": "live", "turn_seconds": 1}))
    wait_for(lambda: "clock_paused" in ask(page, "GET", f"/tables/{table[-6:]}"))
    page.goto(table)
    wait_for_turn(page)
    assert ply(page) == before


def test_an_address_for_a_server_or_for_nothing_is_called_no_page(stage):
    page = visit(stage)
    for route in ("roster", "invited", "home-screen", "\\nope"):
        page.goto(f"./#/{route}")
        expect(page.get_by_role("heading")).to_have_text("There is no such page")
        page.goto("./#/")
        button(page, "Play a bot").wait_for()


def test_a_page_that_is_left_hears_no_more_keys(stage):
    page = play_a_bot(visit(stage))
    page.go_back()
    page.go_forward()
    page.go_back()
    button(page, "Play a bot").wait_for()
    page.keyboard.press("m")  # At a table, it asks for a typed move.
    button(page, "Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("Settings")
    assert page.title() == "jackrow"


def test_it_can_be_added_to_a_home_screen(stage, host):
    page = visit(stage)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], found["manifest"]["startUrl"], manifest["display"]) == (
        [],
        host.url,
        "standalone",
    )
    assert all((host.folder / icon["src"]).exists() for icon in manifest["icons"])
