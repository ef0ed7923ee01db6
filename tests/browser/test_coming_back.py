"""Coming back I am told what I missed, and nobody has held my game hostage or taken my past."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import rigging
from tests.browser.stage import PHONE, at_ply, button, from_menu, prompt
from tests.support.client import RemotePlayer, RemoteTable, ok, opening
from tests.support.owner import owner_secret

pytestmark = pytest.mark.slow


@pytest.fixture
def ann(stage):
    return RemotePlayer(stage.server, "Ann")


@pytest.fixture
def bo(stage):
    return RemotePlayer(stage.server, "Bo")


def between(stage, *players, **settings):
    """The first is to move, and wins with 9H on e7."""
    return RemoteTable.between(
        stage.server, *players, opening=opening(rigging.win_in_one()), settings=settings
    )


def set_hidden(page, hidden):
    script = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
    page.evaluate(script, hidden)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("absence", ["closed", "offline", "hidden", "hidden, then closed", "never here"])
def test_i_am_told_once_how_the_last_game_ended_and_who_left(stage, ann, bo, absence):
    table = between(stage, ann, bo)
    path = f"/t/{table.code}"
    page = stage.signed_in(bo, "/" if absence == "never here" else path, size=PHONE)
    expect(page.locator(".game, .home")).to_be_visible()
    if absence == "closed":
        page.goto("/")
    page.context.set_offline(absence == "offline")
    if absence == "offline":
        expect(page.get_by_role("heading", level=1)).to_have_text("Reconnecting…")
    set_hidden(page, absence.startswith("hidden"))

    ok(table.move(0, 16, "9H@e7"))
    if absence.startswith("hidden"):
        expect(page.locator(".result")).to_be_visible()
    ok(table.call("POST", "/rematch", ann.key, {"game": 1}))
    ok(table.call("DELETE", "/seats/0", ann.key))
    for _ in range(9):
        ok(table.call("POST", "/reactions", bo.key, {"reaction": "wow"}))
    page.context.set_offline(False)
    if absence == "hidden":
        expect(page.locator(".rail-sides .seat", has_text="Ann")).to_contain_text("left")
        set_hidden(page, False)
    elif absence != "offline":
        page.goto(path)

    expect(prompt(page)).to_contain_text("Blue won the previous game.")
    button(page, "2 more").click()
    told = ["Blue won the previous game.", "Bo is now a host.", "Ann left the table."]
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(told)
    page.reload()
    expect(prompt(page)).to_have_attribute("data-tone", "idle")


def test_a_lobby_tells_those_who_were_there_and_no_newcomer(stage, ann, bo):
    ok(between(stage, ann, bo).call("POST", "/resign", ann.key))
    table = between(stage, ann, RemotePlayer(stage.server, "Cy"), pace="slow")
    ok(table.call("POST", "/resign", table.tokens[1]))
    ok(table.call("POST", "/lobby", ann.key))
    host = stage.signed_in(ann, f"/t/{table.code}")
    expect(button(host, "Start the game")).to_be_visible()
    expect(host.locator(".lobby")).not_to_contain_text("starts by itself")
    expect(host.locator(".missed")).to_have_text("You won the previous game by resignation.")
    button(host, "Got it").click()
    host.get_by_label("Table size").select_option("4 players, 2 teams")
    expect(host.locator(".lobby")).to_contain_text("starts by itself")
    host.get_by_label("Seat 3").select_option("Invite Bo")
    expect(host.locator(".lobby")).to_contain_text("Kept for Bo")
    host.goto("/")

    friend = stage.signed_in(bo, f"/t/{table.code}")
    button(friend, "No thanks").click()
    expect(friend.locator(".home")).to_be_visible()
    host.go_back()
    expect(host.locator(".missed")).to_have_text("Bo can't play this time.")
    friend.go_back()
    button(friend, "Join").click()
    expect(friend.get_by_role("heading", level=1)).to_have_text("You have a seat")
    expect(friend.locator(".missed")).to_have_count(0)


def test_missed_turns_are_told_any_seat_starts_the_clock_and_a_loss_on_time_is_called_that(stage, ann, bo):
    days = {"pace": "slow", "turn_seconds": 2}
    table = RemoteTable.between(
        stage.server, ann, bo, settings=days, opening=opening(rigging.nine_that_is_one())
    )
    table.wait(lambda view: view["seats"][0]["missed_turns"])
    ok(table.call("PUT", "/clock", ann.key, {"paused": True}))
    host = stage.signed_in(ann, f"/t/{table.code}")
    expect(prompt(host)).to_contain_text(
        "a bot played your turn. Miss 2 more in a row, and you lose on time."
    )
    host.goto("/")

    guest = stage.signed_in(bo, f"/t/{table.code}", size=PHONE)
    expect(guest.locator(".clock")).to_contain_text("Paused")
    expect(prompt(guest)).to_contain_text("a bot played")
    guest.reload()
    expect(prompt(guest)).to_contain_text("The clock is paused.")
    button(guest, "Start it again").dblclick()
    expect(guest.locator(".result")).to_contain_text("lost on time")
    expect(guest.locator(".rail-sides .seat", has_text="Ann")).to_contain_text("out of time")
    assert "resign" not in guest.locator("body").text_content()
    ok(table.call("POST", "/lobby", ann.key))
    host.go_back()
    expect(host.locator(".missed")).to_have_text("Bo won the previous game on time.")


def test_what_the_others_agreed_comes_when_the_last_who_has_not_leaves(stage):
    table = stage.table(["Ann", "Bo", "Cy"])
    cy = stage.seated(table, 2)
    for seat in (0, 1):
        ok(table.call("POST", "/resign", table.tokens[seat]))
    for seat in (0, 1):
        ok(table.call("PUT", "/pace", table.tokens[seat], {"pace": "slow"}))
        ok(table.call("POST", "/rematch", table.tokens[seat], {"game": 1, "when_ready": True}))
    expect(cy.locator(".result")).to_contain_text("Ready for another: Ann, Bo")
    from_menu(cy, "Leave the table")
    button(cy, "Leave the table").click()
    expect(cy.locator(".game")).to_have_attribute("data-phase", "playing")
    from_menu(cy, "House rules")
    expect(cy.locator(".rule-tags")).to_have_text("Over days")


def test_a_deleted_tables_games_stay_with_the_friend(stage, ann, bo):
    table = between(stage, ann, bo)
    host, friend = (stage.signed_in(each, f"/t/{table.code}") for each in (ann, bo))
    at_ply(friend, 16)
    from_menu(host, "Delete the table")
    expect(host.get_by_role("dialog")).to_contain_text(re.compile("keep those games.*counts as your loss"))
    button(host, "Delete the table").click()
    expect(friend.locator("main")).to_contain_text("are still yours")
    friend.get_by_role("link", name="My games").click()
    friend.get_by_role("button", name=re.compile("table deleted.*Won")).click()
    with friend.expect_download() as download:
        button(friend, "Download the record").click()
    assert "Ann" in download.value.path().read_text(encoding="utf-8")
    expect(friend.get_by_role("link", name="Go to the table")).to_have_count(0)
    friend.get_by_role("link", name="Review").click()
    expect(friend.get_by_role("heading", level=1)).to_contain_text("You won")

    assert ann.call("DELETE").status_code == 204
    friend.goto("/games")
    expect(friend.get_by_role("rowheader")).to_contain_text("Unnamed player")
    expect(friend.get_by_role("cell")).to_have_text(["1", "0", "0"])


def test_the_owners_link_is_told_to_the_player_and_the_table(stage, bo):
    player = RemotePlayer(stage.server, "Åsmund")
    table = between(stage, player, bo)
    friend = stage.signed_in(bo, f"/t/{table.code}")
    at_ply(friend, 16)
    owner = stage.device(f"/roster#owner={owner_secret(stage.server)}")
    expect(owner.locator("main")).to_contain_text("That player and their tables are told")
    owner.get_by_role("textbox").fill("åsm")
    button(owner, "Find").click()
    expect(owner.locator("button.game-line")).to_have_count(1)
    owner.locator("button.game-line").click()
    expect(prompt(friend)).to_contain_text("made a link that signs in as Åsmund")
    expect(owner.locator("dialog .address")).to_be_visible()

    told = re.compile(r"made a sign-in link for Åsmund on \d+ \w+ 20\d\d")
    page = stage.signed_in(player, "/")
    expect(page.locator(".aside")).to_contain_text(told)
    page.reload()
    expect(page.locator(".game-line")).to_be_visible()
    expect(page.locator(".aside")).to_have_count(0)
    page.locator(".game-line").click()
    expect(prompt(page)).to_contain_text("made a link that signs in as you")
    page.goto("/me")
    expect(page.locator(".aside")).to_contain_text(told)
