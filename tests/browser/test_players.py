"""A player's games, seat and hand stay theirs, on whichever device."""

import copy
import re
import zipfile
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from jackrow import Game
from tests.browser import rigging
from tests.browser.stage import PHONE, button, from_menu, hand, join, lose_first_answer, prompt
from tests.support.client import RemotePlayer, RemoteTable, ok, opening
from tests.support.owner import owner_secret

pytestmark = pytest.mark.slow


def link(page):
    return page.get_by_role("dialog").locator(".address").inner_text()


def lines(page):
    return page.locator(".game-line")


def test_a_first_game_makes_a_player_who_outlasts_the_browsers_storage(stage):
    page = stage.phone("/")
    lost = lose_first_answer(page, "**/api/tables")
    button(page, "Play a bot").tap()
    expect(page.locator("[data-card]")).to_have_count(7)
    cards = hand(page)
    assert (lost, page.evaluate("document.cookie")) == ([201], "")
    page.evaluate("localStorage.clear()")

    page.route("**/api/players/me/games*", lambda route: route.abort())
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    place = button(page, "Play a bot").bounding_box()
    page.unroute_all(behavior="ignoreErrors")
    expect(lines(page)).to_have_count(1)
    assert button(page, "Play a bot").bounding_box() == place
    lines(page).tap()
    expect(page.locator("[data-card]")).to_have_count(7)
    assert hand(page) == cards


def test_a_join_whose_answer_is_lost_takes_one_seat(stage):
    table = stage.table(["Ann", None, None], start=False)
    page = stage.phone(f"/t/{table.code}")
    lost = [lose_first_answer(page, pattern) for pattern in ("**/api/players", "**/seats")]
    join(page, "ann")
    button(page, "I'm someone else").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("You have a seat")
    assert (lost, [seat["name"] for seat in table.view()["seats"]]) == (
        [[201], [201]],
        ["Ann", "ann (2)", ""],
    )
    from_menu(page, "Change my name")
    page.get_by_role("textbox").fill("Anna")
    page.keyboard.press("Enter")
    table.wait(lambda view: view["seats"][1]["name"] == "Anna")


def test_seats_from_before_players_are_adopted_and_a_game_that_ended_is_news(stage):
    ended = stage.table(["Ann", "Bo"], rigging.win_in_one())
    ok(ended.move(0, 16, "9H@e7"))
    running = stage.table(["Bo", "bot:hard"], rigging.every_kind_of_card())
    stored = {
        "prefs": {"name": "Bo"},
        f"table.{ended.code}": {"tokens": [ended.tokens[1]], "visited": 1, "finished": False},
        f"table.{running.code}": {"tokens": [running.host, running.tokens[0]], "visited": 2},
        "table.GONE": {"tokens": ["x"], "visited": 3},
    }
    page = stage.phone("/", stored=stored)
    expect(lines(page)).to_contain_text(["Your turn", "Ended while you were away"])
    page.get_by_role("link", name="My games").tap()
    expect(page.get_by_role("row").last).to_have_text("Ann001")
    with page.expect_download() as download:
        button(page, "Download all my records").tap()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 1
    with page.expect_response("**/seen"):
        lines(page).last.tap()
    expect(page.get_by_role("link", name="Review")).to_have_attribute(
        "href", f"/review?table={ended.code}&game=1"
    )
    page.reload()
    expect(lines(page).last).to_contain_text("Lost")
    expect(lines(page).last).not_to_contain_text("away")


def test_another_device_is_added_and_signed_out(stage):
    player = RemotePlayer(stage.server, "Ann")
    table = RemoteTable.between(stage.server, player, "bot:easy")
    laptop = stage.signed_in(player, "/me")
    button(laptop, "Add another device").click()
    phone = stage.phone(link(laptop))
    button(phone, "Sign in").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ann")
    phone.goto(f"/t/{table.code}")
    expect(phone.locator("[data-card]")).to_have_count(7)
    expect(lines(laptop)).to_have_count(2)
    lines(laptop).last.get_by_role("button").click()
    button(laptop, "Sign out").click()
    expect(phone.locator("[data-card]")).to_have_count(0)

    button(laptop, "Recovery link").click()
    phone.goto(link(laptop))
    button(phone, "Sign in").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ann")
    laptop.reload()
    lines(laptop).last.get_by_role("button").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("your recovery link, that ends too")
    button(laptop, "Sign out").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("the link no longer works")
    button(laptop, "Make a new link").click()
    phone.goto(link(laptop))
    button(phone, "Sign in").tap()
    button(phone, "Forget me").tap()
    button(phone, "Forget me").last.tap()
    expect(phone.locator("main")).to_contain_text("There is no account")
    assert table.call("GET").status_code == 404


def test_two_share_a_device_and_one_moves_to_a_phone_with_their_games(stage):
    laptop = stage.device("/", stored={"prefs": {"tips": False}})
    button(laptop, "Pass and play").click()
    join(laptop, "Ann")
    expect(laptop.get_by_label("Next player's name")).to_have_value("")
    join(laptop, "Bo")
    button(laptop, "Start the game").click()
    from_menu(laptop, "Options for Ann")
    button(laptop, "Move to another device").click()
    phone = stage.phone(link(laptop))
    button(phone, "Sign in").tap()
    expect(phone.locator("[data-card]")).to_have_count(7)
    expect(laptop.locator(".rail-sides .seat", has_text="Bo")).to_contain_text("you")
    assert hand(laptop) == []
    for page, other in ((phone, "Bo"), (laptop, "Ann")):
        page.goto("/games")
        expect(lines(page)).to_contain_text([other])


@pytest.mark.parametrize("way", ["host", "owner"])
def test_someone_in_a_new_browser_gets_their_seat_back(own_stage, way):
    stage = own_stage
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    table = RemoteTable.between(stage.server, ann, bo)
    new = stage.phone(f"/t/{table.code}")
    expect(new.locator(".watcher")).to_contain_text("watching")
    if way == "owner":
        roster = stage.device(f"/roster#owner={owner_secret(stage.server)}")
        lines(roster).filter(has_text="Bo").click()
        new.goto(link(roster))
        button(new, "Sign in").tap()
        new.get_by_role("link", name="My games").tap()
        lines(new).tap()
    else:
        host = stage.signed_in(ann, f"/t/{table.code}")
        button(new, "Ask for a seat").tap()
        expect(new.get_by_role("button", name="I am")).to_have_text([re.compile("I am Bo")])
        new.get_by_role("button", name="I am Bo").tap()
        button(host, "Give it").click()
        button(host, "Give it").last.click()
    expect(new.locator("[data-card]")).to_have_count(7)
    if way == "host":
        old = stage.signed_in(bo, f"/t/{table.code}")
        old.locator(".watcher").get_by_role("button").click()
        expect(new.locator("[data-card]")).to_have_count(0)
        expect(old.locator("[data-card]")).to_have_count(7)


def test_a_family_far_apart_plays_over_days(stage):
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    ok(RemoteTable.between(stage.server, ann, bo).call("POST", "/resign", ann.key))
    other = RemoteTable.between(
        stage.server, bo, ann, settings={"pace": "slow"}, opening=opening(Game(seed=1))
    )
    host = stage.signed_in(ann, "/")
    button(host, "Play with friends").click()
    host.locator(".join button").click()
    host.get_by_label("Over days").check()
    host.get_by_label("Seat 2").select_option("Invite Bo")
    button(host, "Play with 2").click()
    expect(host.locator(".lobby-start")).to_contain_text("invitation")
    host.close()

    guest = stage.signed_in(bo, "/", timezone_id="Pacific/Auckland")
    lines(guest).filter(has_text="invited").click()
    guest.locator(".join button").click()
    expect(guest.locator("[data-card]")).to_have_count(7)
    due = datetime.now(ZoneInfo("Pacific/Auckland")) + timedelta(days=3)
    near = [
        due + timedelta(minutes=minutes) for minutes in range(-62, 62)
    ]  # Summer time may begin meanwhile.
    shown = guest.locator(".deadline").inner_text()
    assert re.sub(r"\W+0?(?=\d)", " ", shown) in [f"{each:%a} {each.hour} {each.minute}" for each in near]
    table = copy.copy(other)
    table.code, table.tokens = guest.url.rpartition("/")[2], {0: ann.key, 1: bo.key}
    if table.view()["turn"] == 1:
        table.play_one()
    guest.get_by_role("link", name="Next game").click()
    expect(guest).to_have_url(f"{stage.site}/t/{other.code}")

    ok(other.call("PUT", "/pace", ann.key, {"pace": "live"}))
    expect(prompt(guest)).to_contain_text("Ann proposes: Live")
    button(guest, "Agree").click()
    other.wait(lambda view: view["settings"]["pace"] == "live")


def test_a_browser_that_can_keep_nothing_is_told_so(stage):
    page = stage.phone()
    # As with "Block all cookies": the server's cookie is dropped, and storage throws.
    page.route("**/api/players", lambda route: route.fulfill(json={"id": "lost", "players": []}))
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
    page.goto("/")
    button(page, "Play a bot").tap()
    expect(page.locator(".toast")).to_contain_text("refuses cookies")
    page.goto(f"/t/{stage.table(['Ann', None], start=False).code}")
    join(page, "Bo")
    expect(page.get_by_role("heading", level=1)).to_have_text("Everyone is here")
    expect(page.locator(".toast")).to_contain_text("refuses cookies")


def test_pass_and_play_outlasts_the_browsers_storage(stage):
    page = stage.device("/")
    button(page, "Pass and play").click()
    join(page, "Ann")
    expect(page.get_by_label("Next player's name")).to_have_value("")
    join(page, "Bo")
    button(page, "Start the game").click()
    cover = page.get_by_role("button", name="show my cards")
    expect(cover).to_be_visible()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(cover).to_be_visible()
    assert hand(page) == []
    page.goto("/")
    expect(page.locator(".top-games h2")).to_contain_text(re.compile("Ann|Bo"))


def test_a_page_left_open_by_a_forgotten_player_can_start_anew(stage):
    player = RemotePlayer(stage.server, "Ann")
    start = stage.signed_in(player, "/")
    own = start.context.new_page()
    own.goto("/me")
    button(own, "Forget me").dblclick()  # The second half lands beside the question, and must not close it.
    own.get_by_role("dialog").get_by_role("button", name="Forget me").click()
    expect(own.locator("main")).to_contain_text("There is no account")
    button(start, "Play a bot").click()
    expect(start.locator("[data-card]")).to_have_count(7)


def test_empty_lobbies_push_no_game_off_the_start_page(stage):
    ann = RemotePlayer(stage.server, "Ann")
    table = RemoteTable.between(stage.server, ann, RemotePlayer(stage.server, "Bo"))
    ok(table.call("POST", "/resign", ann.key))
    assert ann.call("POST", "/seen", {"code": table.code, "game": 1}).status_code == 204
    page = stage.signed_in(ann, "/")
    button(page, "Play with friends").click()
    expect(page.locator(".lobby")).to_be_visible()
    page.go_back()
    expect(lines(page)).to_have_text([re.compile("^Bo(?!.*away)"), re.compile("Nobody else yet")])


def test_the_next_game_is_not_offered_once_it_has_been_played(stage):
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    slow = {"settings": {"pace": "slow", "turn_seconds": 86_400}, "opening": opening(Game(seed=1))}
    here, there = (RemoteTable.between(stage.server, *pair, **slow) for pair in ((ann, bo), (bo, ann)))
    page = stage.signed_in(bo, f"/t/{here.code}", size=PHONE, locale="en-US")
    expect(prompt(page)).to_contain_text("another game")
    assert page.locator(".status .name").evaluate("name => name.scrollWidth <= name.clientWidth")
    there.play_one()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(prompt(page)).not_to_contain_text("another game")


def test_an_open_list_of_games_keeps_its_totals_current(stage):
    ann, bo = RemotePlayer(stage.server, "Ann"), RemotePlayer(stage.server, "Bo")
    first, second = (RemoteTable.between(stage.server, ann, bo) for _ in range(2))
    ok(first.call("POST", "/resign", bo.key))
    page = stage.signed_in(ann, "/games")
    expect(page.get_by_role("cell")).to_have_text(["1", "0", "0"])
    ok(second.call("POST", "/resign", ann.key))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("cell")).to_have_text(["1", "0", "1"])


def test_each_who_left_a_shared_device_can_take_their_seat_back(stage):
    page = stage.device("/", PHONE, stored={"prefs": {"tips": False}})
    button(page, "Pass and play").click()
    join(page, "Ann")
    expect(page.get_by_label("Next player's name")).to_have_value("")
    join(page, "Bo")
    button(page, "Start the game").click()
    expect(page.locator(".game")).to_be_visible()

    def leave(name):
        from_menu(page, f"Options for {name}")
        button(page, "Leave the table").click()
        button(page, "Leave the table").click()
        expect(page.locator(".rail-sides .seat", has_text=name)).to_contain_text("left")

    leave("Bo")
    page.reload()
    from_menu(page, re.compile("Bo.*take my seat back"))
    expect(page.locator(".rail-sides .tag")).to_have_text(["here", "here"])
    assert hand(page) == []

    leave("Ann")
    leave("Bo")
    page.locator(".watcher").get_by_role("button", name="I am Ann").click()
    expect(page.get_by_role("button", name="show my cards")).to_be_visible()
    from_menu(page, re.compile("Bo.*take my seat back"))
    expect(page.locator(".rail-sides .tag")).to_have_text(["here", "here"])
