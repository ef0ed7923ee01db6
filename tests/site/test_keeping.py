"""No game is lost on the site either."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.site import __main__ as builder
from scripts.site import page as page_builder
from tests.browser.stage import at_ply, button, from_menu, hand, space
from tests.browser.turns import best_space, click_a_move, look, wait_for_turn
from tests.site.steps import (
    STARTING,
    ask,
    new_tab,
    play_a_bot,
    ply,
    ready_for_offline,
    started,
    take_a_turn,
    visit,
)

pytestmark = pytest.mark.slow
SAMPLE = Path(__file__).with_name("storage-1.js")

_HOLD_THE_STORE = """() => new Promise((held) => {
    indexedDB.open("jackrow").onsuccess = ({ target }) => {
        const store = target.result.transaction("games", "readwrite").objectStore("games");
        const hold = () => (store.get("head").onsuccess = () => held() ?? self.isLetGo ?? hold());
        hold();
    };
})"""

_FILL_THE_STORE = """async () => {
    const opening = indexedDB.open("other things");
    opening.onupgradeneeded = () => opening.result.createObjectStore("things", { autoIncrement: true });
    await new Promise((opened) => (opening.onsuccess = opened));
    for (let size = 2 ** 20; size > 100; ) {
        const adding = opening.result.transaction("things", "readwrite");
        adding.objectStore("things").add(new Uint8Array(size).map(() => Math.random() * 256));
        await new Promise((ended) => (adding.oncomplete = adding.onabort = ended));
        if (adding.error) size /= 4;
    }
}"""


def tap_a_space(page):
    """A move that needs no second step: a first one, with a plain card."""
    space(page, best_space(look(page))).click()


def test_a_move_is_stored_before_it_is_shown(stage, host):
    page = play_a_bot(visit(stage))
    table, before, holder = page.url, ply(page), page.context.new_page()
    holder.goto(f"{host.url}licences.txt")
    holder.evaluate(_HOLD_THE_STORE)
    tap_a_space(page)
    expect(page.locator(".prompt")).to_contain_text("can't save just now", timeout=STARTING)
    assert ply(page) == before
    page.close()
    holder.evaluate("self.isLetGo = true")

    page = new_tab(holder, table)
    holder.close()
    wait_for_turn(page)
    click_a_move(page)
    shown = ply(page)
    page.close()
    page = new_tab(page, table)
    assert json.loads(ask(page, "GET", f"/tables/{table[-6:]}"))["ply"] >= shown > before


def test_two_tabs_play_one_game(stage):
    one = play_a_bot(visit(stage))
    other = new_tab(one)
    for mover, watcher in ((one, other), (other, one)):
        at_ply(watcher, take_a_turn(mover))
    before, chosen = ply(one), best_space(look(one))
    for tab in (one, other):  # Both at once.
        tab.evaluate("(name) => document.querySelector(`[data-space=${name}]`).click()", chosen)
    for tab in (one, other):
        expect(space(tab, chosen)).to_have_attribute("data-chip", "0")
    history = json.loads(ask(other, "GET", f"/tables/{one.url[-6:]}"))["history"]
    assert [each["space"] for each in history if each["ply"] >= before and each["seat"] == 0] == [chosen]


def test_a_full_quota_holds_the_move_until_there_is_room(stage, host):
    page = visit(stage, "licences.txt", service_workers="block")
    tools, origin = page.context.new_cdp_session(page), {"origin": f"http://127.0.0.1:{host.port}"}
    tools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 20_000_000})
    page.goto("./")
    before = ply(play_a_bot(page))
    tools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    page.evaluate(_FILL_THE_STORE)
    tap_a_space(page)
    expect(page.locator(".prompt")).to_contain_text("may be out of space")
    assert ply(page) == before
    tools.send("Storage.overrideQuotaForOrigin", origin)
    expect(page.locator(".game")).not_to_have_attribute("data-ply", str(before))


def test_a_private_window_is_warned_and_one_with_no_storage_can_still_play(stage, host):
    page = play_a_bot(visit(stage, service_workers="block"))
    page.go_back()
    expect(page.locator("footer")).to_contain_text("This browser may clear your games.")

    (script,) = host.folder.glob("page-*/site/stored-file.js")
    script.write_text(
        'indexedDB.open = () => { throw new DOMException("", "SecurityError") };' + script.read_text()
    )
    page = play_a_bot(visit(stage, service_workers="block"))
    expect(page.get_by_role("alert")).to_contain_text("your games end with this tab")
    assert take_a_turn(page) > 1


def test_a_release_that_comes_in_mid_game_is_stored_whole_or_not_at_all(stage, host, tmp_path, monkeypatch):
    def asset_hash(tab):
        return tab.locator("html").get_attribute("data-asset-hash")

    def look_for_release():
        """Gives how its service worker ends up."""
        return page.evaluate("""async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            const ends = ["activated", "redundant"];
            while (!ends.includes(installing.state))
                await new Promise((go) => (installing.onstatechange = go));
            return installing.state;
        }""")

    page = visit(stage)
    ready_for_offline(page)
    first, at = asset_hash(page), take_a_turn(play_a_bot(page))

    build = page_builder.build
    monkeypatch.setattr(
        page_builder, "build", lambda folder: (build(folder), (folder / "new.txt").write_text("New"))
    )
    builder.build(later := tmp_path / "later")
    shutil.rmtree(host.folder)
    shutil.copytree(
        later, host.folder, ignore=shutil.ignore_patterns("new.txt"), copy_function=shutil.copyfile
    )
    assert look_for_release() == "redundant"
    page.reload()
    assert (asset_hash(page), ply(page)) == (first, at)

    shutil.copytree(later, host.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    assert look_for_release() == "activated"
    host.stop()
    at = take_a_turn(started(page))
    page.go_back()  # The old release's tab still finds its own styles.
    button(page, "Play a bot").wait_for()
    page.go_forward()
    page.reload()
    assert (asset_hash(page) != first, ply(started(page))) == (True, at)
    take_a_turn(page)


def test_what_an_earlier_release_stored_opens_through_the_migrations(stage, host):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((Path(__file__).parents[1] / "store/schema-0004.sql").read_text(encoding="utf-8"))
        stored = list(old.serialize())
    page = visit(stage, "licences.txt")
    page.evaluate(SAMPLE.read_text(encoding="utf-8"), stored)
    page.goto("./#/games")
    expect(page.locator(".totals")).to_contain_text("<b>", timeout=STARTING)
    page.goto("./#/t/SLOW")
    page.get_by_role("button", name="I am").click()  # All of a file's players share this device.
    page.locator("[data-card]").first.wait_for()
    assert sorted(hand(page)) == sorted(["4D", "7D", "5S", "7H", "TS", "3H", "4D"])


def test_one_file_brings_everything_to_another_device_and_takes_nothing_away(stage, tmp_path):
    def save(page):
        page.goto("./#/games")
        with page.expect_download() as download:
            button(page, "Save everything").click()
        return download.value.path()

    def bring_back(page, file, words):
        page.goto("./#/games")
        page.get_by_label("Open a saved file").set_input_files(file)
        expect(page.locator(".toast")).to_contain_text(words, timeout=STARTING)

    phone, laptop = play_a_bot(visit(stage)), play_a_bot(visit(stage))
    from_menu(phone, "Resign")
    button(phone, "Resign").click()
    button(phone, "Play again").click()
    phone.locator("[data-my-turn]").wait_for()
    table, own_table, held, saved = phone.url, laptop.url, hand(phone), save(phone)

    (junk := tmp_path / "notes.db").write_text("Buy milk")
    bring_back(laptop, junk, "This is not a file from")
    junk.write_bytes(saved.read_bytes()[:20_000])
    bring_back(laptop, junk, "has been cut short")
    bring_back(laptop, saved, "2 games were added")
    for each in (table, own_table):
        expect(laptop.get_by_text(each[-6:])).not_to_have_count(0)
    bring_back(laptop, saved, "0 games were added")
    expect(laptop.locator(".totals tbody tr")).to_have_text(["Easy bot001"])
    laptop.goto(table)
    wait_for_turn(laptop)
    assert hand(laptop) == held

    further = take_a_turn(laptop)
    bring_back(laptop, saved, "0 games were added")
    bring_back(phone, save(laptop), "2 games were added")
    expect(phone.locator(".totals tbody tr")).to_have_text(["Easy bot001"])
    phone.goto(table)
    at_ply(phone, further)
    laptop.goto(own_table)
    expect(laptop.locator("[data-card]")).to_have_count(7)
