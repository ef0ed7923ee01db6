"""Opening the server to other devices. 127.0.0.2 stands for the address that they would use."""

import asyncio
import errno
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from jackrow.server.network import addresses, listeners, ports
from tests.support.adapters import UNPLUGGED, VPN, WIFI, Adapters, make_up
from tests.support.client import RemoteTable, call, ok, refusal
from tests.support.owner import as_owner
from tests.support.ports import free_port
from tests.support.server import Server

OUTSIDE = "127.0.0.2"
pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason=f"macOS has no {OUTSIDE}")


@pytest.fixture(scope="module")
def adapters(tmp_path_factory):
    return Adapters(tmp_path_factory.mktemp("adapters"))


@pytest.fixture(scope="module")
def running(adapters, tmp_path_factory):
    with Server(
        f"sqlite:///{tmp_path_factory.mktemp('network') / 'games.db'}", prefix=adapters.prefix
    ) as one:
        yield one


@pytest.fixture
def server(running, adapters):
    adapters.plug(VPN, UNPLUGGED, WIFI)
    ok(set_open(running, False))
    return running


def set_open(server, is_open):
    return call(server, "PUT", "/api/network", body={"is_open": is_open}, headers=as_owner(server))


def pick(server, address):
    return call(server, "PUT", "/api/network/address", body={"address": address}, headers=as_owner(server))


def answers(address, port):
    with socket.socket() as client:
        return client.connect_ex((address, port)) == 0


def test_nobody_but_the_owner_sees_or_changes_the_network(server):
    for method, path, body in [
        ("GET", "/api/network", None),
        ("PUT", "/api/network", {"is_open": True}),
        ("PUT", "/api/network/address", {"address": "10.0.0.7"}),
    ]:
        assert refusal(call(server, method, path, body=body)) == (403, "owner_only")
    from_another_site = {**as_owner(server), "Origin": "http://127.0.0.1:1"}
    answer = call(server, "PUT", "/api/network", body={"is_open": True}, headers=from_another_site)
    assert refusal(answer) == (403, "foreign_origin")
    assert not answers(OUTSIDE, server.port)


def test_opening_lets_others_in_and_closing_drops_them_but_not_this_computer(server):
    table = RemoteTable(server)
    with table.socket() as own:
        for _ in range(2):
            assert not answers(OUTSIDE, server.port)
            assert not ok(table.call("GET", "/invitation"))["reachable"]
            assert not ok(set_open(server, True))["visited"]
            assert ok(table.call("GET", "/invitation"))["url"].startswith(f"http://10.0.0.7:{server.port}/t/")
            with connect(f"ws://{OUTSIDE}:{server.port}/api/tables/{table.code}/socket", proxy=None) as phone:
                phone.send('{"tokens": []}')
                phone.recv(timeout=30)
                assert ok(set_open(server, True))["visited"]
                assert not ok(set_open(server, False))["is_open"]
                with pytest.raises(ConnectionClosed):
                    [phone.recv(timeout=30) for _ in range(5)]
        table.join("Ann")
        own.until(lambda view: view["seats"][0]["name"] == "Ann")


def test_changes_at_the_same_moment_leave_it_listening(server):
    headers = as_owner(server)

    def change(is_open):
        return call(server, "PUT", "/api/network", body={"is_open": is_open}, headers=headers).status_code

    def change_if_heard(is_open):
        try:
            return change(is_open)
        except httpx2.TransportError:  # A new connection can arrive just as the listener is replaced.
            return 200

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(change_if_heard, [True, False] * 10)) == {200}
    for is_open in (True, False):
        assert change(is_open) == 200
        assert (answers("127.0.0.1", server.port), answers(OUTSIDE, server.port)) == (True, is_open)


def test_the_owner_can_pick_another_address_for_as_long_as_it_exists(server, adapters):
    def invited_to(**options):
        return httpx2.URL(ok(table.call("GET", "/invitation", **options))["url"]).host

    table, by_name = RemoteTable(server), {"Host": "laptop.fritz.box"}
    assert [each["adapter"] for each in ok(set_open(server, True))["addresses"]] == ["Wi-Fi", "utun3"]
    assert invited_to(headers=by_name) == "laptop.fritz.box"
    assert refusal(pick(server, "192.168.0.5")) == (409, "no_address")
    ok(pick(server, "192.168.77.2"))
    assert invited_to() == invited_to(headers=by_name) == "192.168.77.2"
    adapters.plug(WIFI)
    assert invited_to() == "10.0.0.7"
    ok(pick(server, "10.0.0.7"))
    adapters.plug(UNPLUGGED)
    assert not ok(table.call("GET", "/invitation"))["reachable"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, the two addresses can have a holder each")
def test_a_port_that_is_busy_on_the_network_is_named_and_the_server_stays(server):
    with socket.create_server((OUTSIDE, server.port)):
        answer = set_open(server, True)
    assert refusal(answer) == (409, "cant_listen")
    assert "in use" in answer.json()["detail"]
    assert answers("127.0.0.1", server.port)


def test_a_server_with_a_public_address_is_left_as_its_operator_set_it(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}", "--public-url", "https://games.example.org") as server:
        assert refusal(set_open(server, True)) == (409, "network_fixed")
        assert not answers(OUTSIDE, server.port)


@pytest.mark.parametrize(
    "wrong",
    [
        VPN,
        UNPLUGGED,
        ["Company", "192.168.200.9/32", True],
        ["NordLynx", "10.0.0.2/16", True],
        ["Tailscale", "100.101.3.4/10", True],
        ["vEthernet (WSL)", "192.168.160.1/20", True],
        ["docker0", "172.17.0.1/16", True],
        ["Ethernet 2", "169.254.3.3/16", True],
    ],
    ids=lambda adapter: adapter[0],
)
def test_the_home_network_comes_first(monkeypatch, wrong):
    make_up(lambda: [wrong, WIFI], monkeypatch.setattr)
    assert next(iter(addresses.shared("0.0.0.0"))) == "10.0.0.7"


@pytest.fixture(params=["as here", "as on Windows and macOS"])
def everywhere(request, monkeypatch):
    """There, 0.0.0.0 and 127.0.0.1 can have a holder each, as any two addresses can here."""
    if request.param != "as here":
        for module in (addresses, ports, listeners):
            monkeypatch.setattr(module, "EVERYWHERE", OUTSIDE)
    return addresses.EVERYWHERE


@pytest.mark.parametrize("first_is_open", [False, True])
@pytest.mark.parametrize("second_is_open", [False, True])
def test_a_second_start_never_shares_the_port_of_the_first(everywhere, first_is_open, second_is_open):
    first, second = (everywhere if is_open else "127.0.0.1" for is_open in (first_is_open, second_is_open))
    with socket.create_server((first, port := free_port())), ExitStack() as stack:
        with pytest.raises(OSError, match=str(errno.EADDRINUSE)) as busy:
            ports.take_port(second, port, or_another=False)
        assert "in use" in ports.cause_of(busy.value)
        taken = [stack.enter_context(each) for each in ports.take_port(second, port, or_another=True)]
        assert port not in {each.getsockname()[1] for each in taken}


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hello")
        transport.close()


async def greeting(address, port):
    reader, writer = await asyncio.open_connection(address, port)
    async with asyncio.timeout(30):
        heard = await reader.read()
    writer.close()
    return heard


@pytest.mark.parametrize("starts_open", [False, True])
def test_this_computer_is_served_whether_open_or_closed(everywhere, starts_open):
    async def check():
        taken = ports.take_port(everywhere if starts_open else "127.0.0.1", 0, or_another=False)
        listening = listeners.Listeners(taken, Greeter, lambda: None)
        for is_open in (starts_open, not starts_open, starts_open):
            await listening.set_open(is_open)
            assert await greeting("127.0.0.1", listening.port) == b"hello"
            assert answers(OUTSIDE, listening.port) == is_open
        await listening.close()

    asyncio.run(check())


def test_accepting_goes_on_after_a_connection_that_was_reset_at_once():
    """Windows reports that as a failed accept."""

    async def check():
        loop = asyncio.get_running_loop()
        accept, faults = loop.sock_accept, [ConnectionResetError(), ConnectionAbortedError()]

        async def failing(listener):
            if faults:
                raise faults.pop()
            return await accept(listener)

        loop.sock_accept = failing
        listening = listeners.Listeners([ports.listen("127.0.0.1", 0)], Greeter, lambda: None)
        assert (await greeting("127.0.0.1", listening.port), faults) == (b"hello", [])
        await listening.close()

    asyncio.run(check())
