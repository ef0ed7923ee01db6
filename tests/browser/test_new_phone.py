"""A new phone is simply me, and so is a new name."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stage import button, from_menu, hand, join, lose_first_answer, prompt
from tests.support.client import RemotePlayer, RemoteTable, ok

pytestmark = pytest.mark.slow


def family(stage):
    return [RemotePlayer(stage.server, name) for name in ("Ann", "Bo", "Cy")]


def at(stage, table, *players):
    pages = [stage.signed_in(player, f"/t/{table.code}") for player in players]
    for page in pages:
        expect(page.locator(".game, .lobby")).to_be_visible()
    return pages


def types_name(stage, table, name):
    page = stage.phone(f"/t/{table.code}")
    button(page, "Ask for a seat").tap()
    page.get_by_role("textbox").fill(name)
    button(page, "Wait for a seat").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Is that you?")
    return page


def asks_as(stage, table, name):
    page = types_name(stage, table, name)
    button(page, "Yes, that's my seat").dblclick()
    expect(button(page, "Stop waiting")).to_be_visible()
    return page


def names(table):
    return [seat["name"] for seat in table.view()["seats"]]


def test_my_own_name_in_a_lobby_is_my_seat_once_the_old_phone_is_missed(own_stage):
    stage, (ann, bo, _) = own_stage, family(own_stage)
    table = RemoteTable(stage.server, by=ann)
    table.join(token=ann.key), table.join(token=bo.key)
    host, old = at(stage, table, ann, bo)
    new = stage.phone(f"/t/{table.code}")
    lost = lose_first_answer(new, "**/waiting")
    new.get_by_role("textbox").fill("bo")
    new.keyboard.press("Enter")
    expect(new.get_by_role("heading", name="Is that you?")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        new.keyboard.press(key)
    expect(new.locator(".lobby-head")).to_contain_text("Once it has timed out, the seat is yours")
    expect(host.locator(".queue .seat")).to_have_text(["Bonew device"])
    expect(host.get_by_role("button", name="Make room")).to_have_count(0)
    old.goto("about:blank")
    expect(new.locator(".side .seat", has_text="Bo")).to_contain_text("you")
    assert (lost, names(table), table.view()["waiting"]) == ([201], ["Ann", "Bo"], [])

    old.go_back()
    button(old, "Take my seat back").click()
    expect(old.locator(".side .seat", has_text="Bo")).to_contain_text("you")


def test_a_host_on_a_new_phone_gets_their_seat_in_the_lobby_and_can_start(own_stage):
    ann = family(own_stage)[0]
    table = RemoteTable(own_stage.server, ["human", "bot:easy"], ann)
    table.join(token=ann.key)
    new = own_stage.phone(f"/t/{table.code}")
    new.get_by_role("textbox").fill("Ann")
    button(new, "Wait for a seat").tap()
    for label in ("Yes, that's my seat", "Take over as host", "Start the game"):
        button(new, label).tap()
    expect(new.locator("[data-card]")).to_have_count(7)


def test_a_namesake_gets_a_seat_of_their_own_even_if_the_other_is_away(own_stage):
    table = own_stage.table(["Ann", "Bo", None], start=False)
    own_stage.seated(table, 1).close()
    table.wait(lambda view: view["seats"][1]["away"])
    page = own_stage.phone(f"/t/{table.code}")
    join(page, "Bo")
    button(page, "I'm someone else").tap()
    expect(page.locator(".seat", has_text="Bo (2)")).to_contain_text("you")


@pytest.mark.parametrize(
    ("answer", "players"), [("Yes, call me Rob", ["Rob"]), ("I'm someone else", ["Robert", "Rob"])]
)
def test_a_changed_name_in_a_lobby_asks_who_it_is(stage, answer, players):
    table = stage.table(["Ann", None, None], start=False)
    page = stage.signed_in(RemotePlayer(stage.server, "Robert"), f"/t/{table.code}")
    join(page, "Rob")
    expect(page.get_by_role("dialog")).to_contain_text("This device plays as Robert")
    page.keyboard.press("Escape")
    page.get_by_role("textbox").press("Enter")
    button(page, answer).dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("You have a seat")
    known = page.evaluate("async () => (await (await fetch('/jackrow/api/players')).json()).players")
    assert ([each["name"] for each in known], names(table)) == (players, ["Ann", "Rob", ""])


def test_a_new_phone_is_told_how_its_request_stands_and_then_is_simply_me(own_stage):
    stage, players = own_stage, family(own_stage)
    table = RemoteTable.between(stage.server, *players)
    ann, old, cy = at(stage, table, *players)
    held, new = hand(old), asks_as(stage, table, "bo")
    expect(new.locator(".watcher")).to_contain_text("Once it has timed out, the host is asked")
    expect(button(ann, "Give it")).to_have_count(0)
    old.close()
    expect(new.locator(".watcher")).to_contain_text("You have asked the host")
    expect(prompt(ann)).to_contain_text("Bo asks for their seat on a new device")
    expect(button(cy, "Give it")).to_have_count(0)
    ann.close()
    expect(new.locator(".watcher")).to_contain_text("Someone at the table must take over")
    button(cy, "Give it").click()
    expect(cy.get_by_role("dialog")).to_contain_text("you take over as host")
    button(cy, "Give it").last.dblclick()
    expect(new.locator("[data-card]")).to_have_count(len(held))
    assert hand(new) == held
    expect(cy.locator(".rail-sides .seat", has_text="Bo")).to_have_text("Bo")

    from_menu(new, "Leave the table")
    button(new, "Leave the table").tap()
    expect(cy.locator(".rail-sides .seat", has_text="Bo")).to_have_text("Boleft")


def test_a_request_ends_when_the_old_phone_is_back_even_while_the_asker_is_gone(own_stage):
    stage, players = own_stage, family(own_stage)
    table = RemoteTable.between(stage.server, *players[:2])
    at(stage, table, players[0])
    new = asks_as(stage, table, "Bo")
    expect(new.locator(".watcher")).to_contain_text("You have asked the host")
    new.goto("about:blank")
    at(stage, table, players[1])
    table.wait(lambda view: not view["waiting"])
    new.go_back()
    expect(new.locator(".watcher")).to_contain_text("in use on another device, so your request has ended")
    new.reload()
    expect(new.locator(".watcher")).to_contain_text("You are watching.")


@pytest.mark.parametrize(("name", "pace"), [("Ann", "live"), ("Bo", "slow")])
def test_the_hosts_seat_and_one_over_days_come_back_only_by_ones_own_link(stage, name, pace):
    ann, bo, _ = family(stage)
    table = RemoteTable.between(stage.server, ann, bo, settings={"pace": pace})
    page = types_name(stage, table, name)
    expect(page.get_by_role("dialog")).to_contain_text("only by your own link")
    expect(button(page, "Yes, that's my seat")).to_have_count(0)
    button(page, "I'm someone else").tap()
    expect(page.locator(".watcher")).to_contain_text("waiting for the next game")

    own = ann if name == "Ann" else bo
    page.goto(f"/t/{table.code}#link={ok(own.call('POST', '/links'))['link']}")
    button(page, "Sign in").tap()
    table.wait(lambda view: not view["waiting"])
    # With no cover over the hand, as there would be if the waiter passed for a second player here.
    expect(page.locator("[data-card]")).to_have_count(7)


def test_whoever_takes_over_looks_after_absent_seats_but_not_the_hosts(own_stage):
    stage, players = own_stage, family(own_stage)
    table = RemoteTable.between(stage.server, *players)
    (bo,) = at(stage, table, players[1])
    ok(table.call("POST", "/waiting", body={"name": "Di"}))
    table.wait(lambda view: view["host_away"] and view["seats"][2]["away"])
    expect(bo.locator(".rail-sides .seat", has_text="Cy")).to_contain_text("away")
    from_menu(bo, "Take over as host")
    button(bo, "Take Di off the list").click()
    table.wait(lambda view: not view["waiting"])
    button(bo, "Options for Ann").click()
    expect(bo.locator(".rows .button")).to_have_text(["Let a bot play"])
    bo.keyboard.press("Escape")
    from_menu(bo, "Options for Cy")
    bo.get_by_role("button", name="Give the seat back").click()
    expect(bo.get_by_role("dialog")).to_contain_text("Bo is giving Cy's seat to another device")
    bo.keyboard.press("Escape")
    from_menu(bo, "Options for Cy")
    button(bo, "Remove from the table").click()
    button(bo, "Remove from the table").click()
    expect(prompt(bo)).to_contain_text("Bo removed Cy.")


def test_at_a_full_table_a_guest_asks_to_change_sides(stage):
    table = stage.table(["Ann", "Bo", "Cy", "Di"], start=False)
    ann, bo, cy = (stage.seated(table, seat) for seat in range(3))

    def ask():
        button(bo, "Options for Bo").click()
        bo.get_by_role("button", name=re.compile("Ask to change places with Cy")).click()
        expect(cy.locator(".aside")).to_contain_text("Bo asks to change places with you")

    ask()
    button(bo, "Never mind").click()
    expect(cy.locator(".aside")).to_have_count(0)
    ask()
    button(cy, "No thanks").click()
    expect(bo.locator(".toast")).to_have_text("Cy said no to changing places.")
    for granter, order in ((cy, ["Ann", "Cy", "Bo", "Di"]), (ann, ["Ann", "Bo", "Cy", "Di"])):
        ask()
        button(granter, "Change places").dblclick()
        expect(bo.locator(".aside")).to_have_count(0)
        assert names(table) == order


def test_the_host_corrects_only_a_guests_name(stage):
    ann, bo, _ = family(stage)
    table = RemoteTable(stage.server, ["human"] * 4, ann)
    table.join(token=ann.key), table.join(token=bo.key), table.join("Sy")
    (host,) = at(stage, table, ann)
    button(host, "Options for Bo").click()
    expect(button(host, "Remove from the table")).to_be_visible()
    expect(button(host, "Correct the name")).to_have_count(0)
    host.keyboard.press("Escape")
    button(host, "Options for Sy").click()
    button(host, "Correct the name").click()
    host.get_by_role("textbox").fill("Cy")
    host.keyboard.press("Enter")
    expect(host.locator(".lobby .toast")).to_have_text("Cy has a new name.")
    assert names(table) == ["Ann", "Bo", "Cy", ""]
