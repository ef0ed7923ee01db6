"""What a browser or a chat app fetches without the page's script."""

import re
import struct
from urllib.parse import parse_qs

from tests.support.client import RemotePlayer, call, ok, refusal

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) Version/16.4 Mobile/15E148 Safari/604.1"


def manifest(server, agent, *players):
    cookie = "; ".join(f"jackrow-player-{player.id}={player.key}" for player in players) or "none=1"
    return ok(call(server, "GET", "/api/manifest", headers={"User-Agent": agent, "Cookie": cookie}))


def links(server, *players):
    return parse_qs(manifest(server, IPHONE, *players)["start_url"].partition("#")[2]).get("link", [])


def follow(server, link):
    return call(server, "POST", "/api/devices", body={"link": link})


def test_the_icons_are_as_large_as_the_manifest_says(shared_server):
    found = manifest(shared_server, "Android Chrome", RemotePlayer(shared_server, "Blue"))
    assert (found["start_url"], found["display"], len(found["icons"])) == ("/", "standalone", 3)
    for icon in found["icons"]:
        size = struct.unpack(">II", call(shared_server, "GET", icon["src"]).content[16:24])
        assert icon["sizes"] == "{}x{}".format(*size)


def test_an_iphones_manifest_carries_each_player_once(shared_server):
    blue, green, gone = (RemotePlayer(shared_server, name) for name in ("Blue", "Green", "Red"))
    by_hand = ok(blue.call("POST", "/links"))["link"]
    gone.call("DELETE")
    carried = links(shared_server, blue, gone, green)
    assert [ok(follow(shared_server, link))["name"] for link in carried] == ["Blue", "Green"]
    assert refusal(follow(shared_server, carried[0])) == (403, "bad_key")
    oldest, *newer = (links(shared_server, blue)[0] for _ in range(6))
    assert [follow(shared_server, link).status_code for link in (oldest, newer[0], by_hand)] == [
        403,
        201,
        201,
    ]


def test_a_shared_link_has_a_preview(shared_server):
    def preview(path, language):
        page = call(shared_server, "GET", path, headers={"Accept-Language": language}).text
        return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', page))

    shown = preview("/t/BCFGHJ", "*")
    assert shown["title"] == "Come and play jackrow" != preview("/", "en")["title"]
    assert preview("/t/BCFGHJ", "sv, nb-NO;q=0.9")["title"] == "Bli med og spill jackrow"
    image = call(shared_server, "GET", shown["image"].removeprefix(shared_server.url))
    assert (shown["image"].startswith("http"), image.headers["content-type"]) == (True, "image/jpeg")
