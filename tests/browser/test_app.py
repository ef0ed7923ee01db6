"""The page as an app: notifications, the home screen, being offline, and a server for those invited."""

import json

import pytest
from playwright.sync_api import expect

from jackrow import Game
from tests.browser.stage import PHONE, Stage, button, prompt
from tests.browser.test_screens import _AUDIT, _MISFITS, AXE
from tests.support.client import RemotePlayer, RemoteTable, ok, opening
from tests.support.owner import owner_secret
from tests.support.push import PushService
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) Version/16.4 Mobile/15E148 Safari/604.1"
# Chromium would subscribe with Google, so this one part of it is played by the test.
SUBSCRIBING = """(subscription) => {
    const held = { toJSON: () => subscription, unsubscribe: async () => localStorage.removeItem("held") };
    PushManager.prototype.getSubscription = async () => (localStorage.held ? held : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.held = btoa(String.fromCharCode(...applicationServerKey));
        return held;
    };
    Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
    Notification.requestPermission = async () =>
        (localStorage.permission ??= localStorage.answer ?? "granted");
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('app') / 'games.db'}", env=service.env) as server:
        yield server


@pytest.fixture
def secure(browser, server):
    """On loopback, which browsers trust as they do TLS."""
    stage = Stage(browser, server, timezone_id="Asia/Tokyo")
    stage.site = server.url
    yield stage
    stage.close()
    assert stage.faults == []


def phone_of(stage, player, inbox=None, script="", **options):
    page = stage.phone(**options)
    cookie = {"name": f"jackrow-player-{player.id}", "value": player.key}
    page.context.add_cookies([{**cookie, "domain": "127.0.0.1", "path": "/jackrow/api"}])
    page.add_init_script(f"({SUBSCRIBING})({json.dumps(inbox.request())})" if inbox else script or ";")
    return page


def slow_game(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    settings = {"pace": "slow", "turn_seconds": 259_200}
    return RemoteTable.between(server, blue, green, settings=settings, opening=opening(Game(seed=1))), green


def audit(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert (page.evaluate(_AUDIT, ["light", None]), page.evaluate(_MISFITS)) == ([], [])


def test_a_waiting_player_turns_it_on_is_told_and_turns_it_off(secure, service):
    (table, green), inbox = slow_game(secure.server), service.inbox()
    page = phone_of(secure, green, inbox)
    page.goto(f"/t/{table.code}")
    expect(prompt(page)).to_contain_text("Want word when it's your turn?")
    audit(page)
    assert ok(green.call("GET", "/push"))["endpoint"] is None
    button(page, "Yes").tap()
    expect(prompt(page)).to_contain_text("will tell you")
    inbox.server_key = page.evaluate("localStorage.held").translate(str.maketrans("+/", "-_", "="))

    page.goto("/me")
    expect(page.get_by_role("switch")).to_be_checked()
    page.get_by_label("Language").select_option("Norsk bokmål")
    wait_for(lambda: ok(green.call("GET", "/push"))["language"] == "nb")
    audit(page)
    table.play_one()
    words = inbox.message(0).words
    words["deadline"]["at"] = 1_800_000_000  # 08:00 UTC
    (worker,) = page.context.service_workers
    title, options = worker.evaluate(
        """(data) => new Promise((shown) => {
            registration.showNotification = (...given) => shown(given);
            dispatchEvent(new PushEvent("push", { data }));
        })""",
        json.dumps(words),
    )
    assert (title, options["data"]) == ("Din tur, Green", f"/t/{table.code}")
    assert options["body"].startswith("Med Blue\nSpill innen fre. 15. jan.")
    assert options["body"].endswith("17:00")

    page.get_by_role("switch").tap()
    wait_for(lambda: ok(green.call("GET", "/push"))["endpoint"] is None)
    table.play_one()
    page.goto(f"/t/{table.code}")
    page.wait_for_load_state("networkidle")
    expect(prompt(page)).not_to_contain_text("varsel")


def turned_on(stage, player, inbox):
    page = phone_of(stage, player, inbox)
    page.goto("/me")
    page.get_by_role("switch").tap()
    wait_for(lambda: endpoint_of(player))
    page.wait_for_load_state("networkidle")
    return page


def endpoint_of(player):
    return ok(player.call("GET", "/push"))["endpoint"]


def drop_subscription(player):
    """As the server does once the push service says that it is gone."""
    assert player.call("DELETE", "/push").status_code == 204


@pytest.mark.parametrize("is_dropped", [False, True])
def test_the_service_worker_passes_on_a_renewed_subscription(secure, service, is_dropped):
    player, renewed = RemotePlayer(secure.server, "Blue"), service.inbox().request()
    page = turned_on(secure, player, service.inbox())
    if is_dropped:
        drop_subscription(player)
    (worker,) = page.context.service_workers
    key = worker.evaluate(
        """(renewed) => new Promise((asked, failed) => {
            PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
                asked(applicationServerKey);
                return { toJSON: () => renewed };
            };
            // The real one refuses an event that a script has made.
            let work;
            const waitUntil = (given) => (work = given);
            dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
            Promise.resolve(work).then(() => asked(null), failed);
        })""",
        renewed,
    )
    assert key == ok(player.call("GET", "/push"))["key"]
    wait_for(lambda: endpoint_of(player) == renewed["endpoint"])


@pytest.mark.parametrize("visit", ["load", "return"])
def test_a_lost_subscription_is_made_again_at_the_next_visit_unless_it_was_turned_off(secure, service, visit):
    player = RemotePlayer(secure.server, "Blue")
    page = turned_on(secure, player, service.inbox())
    drop_subscription(player)
    page.evaluate("localStorage.held = 'dead'")
    if visit == "load":
        page.reload()
    else:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for(lambda: endpoint_of(player))
    assert page.evaluate("localStorage.held") != "dead"

    expect(page.get_by_role("switch")).to_be_checked()
    page.get_by_role("switch").tap()
    wait_for(lambda: endpoint_of(player) is None)
    page.reload(wait_until="networkidle")
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert endpoint_of(player) is None


def test_a_refusal_in_the_browser_leaves_it_off_and_says_what_to_do(secure, service):
    page = phone_of(secure, RemotePlayer(secure.server, "Blue"), service.inbox())
    page.goto("/me")
    page.evaluate("localStorage.answer = 'denied'")
    page.get_by_role("switch").tap()
    expect(page.locator("main")).to_contain_text("Allow them in the browser's or the phone's settings")
    assert page.evaluate("localStorage.held") is None


def test_over_plain_http_it_says_why_there_is_no_switch(stage):
    page = stage.signed_in(RemotePlayer(stage.server, "Blue"), "/me")
    expect(page.locator("main")).to_contain_text("only from an address that starts with https")
    expect(page.get_by_role("switch")).to_have_count(0)


def test_an_iphones_home_screen_comes_up_as_the_same_player_and_notices_an_upgrade(secure):
    table, green = slow_game(secure.server)
    in_safari = "navigator.standalone = false; delete window.PushManager"
    safari = phone_of(secure, green, script=in_safari, user_agent=IPHONE)
    safari.goto(f"/t/{table.code}")
    prompt(safari).get_by_role("link", name="Yes").tap()
    expect(safari.get_by_role("listitem")).to_contain_text(["Share", "Add to Home Screen", "new icon"])
    audit(safari)
    manifest = json.loads(safari.context.new_cdp_session(safari).send("Page.getAppManifest")["data"])

    def new_app():
        app = secure.phone(user_agent=IPHONE)
        app.add_init_script("navigator.standalone = true")
        app.goto(manifest["start_url"])
        return app

    app = new_app()
    expect(app.locator(f'a[href="/t/{table.code}"]')).to_be_visible()
    app.goto(manifest["start_url"])
    expect(app.locator(f'a[href="/t/{table.code}"]')).to_be_visible()
    with app.expect_navigation():
        app.evaluate("document.documentElement.dataset.assetHash = 'older'")
        app.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    late = new_app()  # The link is good only once.
    expect(late.get_by_role("heading")).to_have_text("Have you played here before?")
    audit(late)
    late.get_by_label("Link").fill(ok(green.call("POST", "/links"))["url"])
    button(late, "Bring my games").tap()
    expect(late.locator(f'a[href="/t/{table.code}"]')).to_be_visible()


def test_offline_it_says_so_and_comes_back_by_itself(secure):
    page = secure.phone("/", locale="nb-NO")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    secure.server.stop()
    try:
        page.goto("/rules")
        expect(page.get_by_role("heading")).to_have_text("Får ikke kontakt med jackrow")
        audit(page)
    finally:
        secure.server.start()
    expect(page.get_by_role("heading", level=1)).to_have_text("Slik spiller du")


def test_the_owners_link_lets_a_guest_make_tables(browser, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}", "--invite-only") as server:
        stage = Stage(browser, server)
        owner = stage.device(f"/roster#owner={owner_secret(server)}", PHONE)
        link = owner.locator(".address").inner_text()
        audit(owner)
        guest = stage.phone("/")
        button(guest, "Play a bot").tap()
        expect(guest.locator(".toast")).to_contain_text("for those invited")
        guest.goto(link)
        button(guest, "Accept").tap()
        expect(guest.get_by_role("heading")).to_have_text("Welcome!")
        audit(guest)
        guest.get_by_role("link", name="Start page").tap()
        button(guest, "Play a bot").tap()
        expect(guest.locator(".game")).to_be_visible()

        button(owner, "Make a new link").click()
        owner.get_by_role("dialog").get_by_role("button", name="Make a new link").click()
        expect(owner.locator(".address")).not_to_have_text(link)
        guest.goto(link)
        button(guest, "Accept").tap()
        expect(guest.locator("main")).to_contain_text("no longer works")
        stage.close()
    assert stage.faults == []
