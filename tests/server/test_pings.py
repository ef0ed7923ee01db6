"""When the server pings a socket, by a clock that the test moves."""

import asyncio
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from jackrow.server.gate.limits import PING_EVERY, PING_PATIENCE
from jackrow.server.native.pings import SparingPings
from tests.evenings.world import Loop


async def listener(scope, receive, send):
    await send({"type": "websocket.accept"})
    while (await receive())["type"] != "websocket.disconnect":
        pass


def pings_and_end(talks_until=0, answers_until=0, is_backed_up=False):
    """When a client that talks every second is pinged, and when it is closed."""

    async def watch(loop):
        config = uvicorn.Config(
            listener, log_config=None, ws_ping_interval=PING_EVERY, ws_ping_timeout=PING_PATIENCE
        )
        server, client = SparingPings(config, ServerState(), {}), ClientProtocol(parse_uri("ws://localhost"))
        transport = Mock(write=client.receive_data, is_closing=lambda: False, get_extra_info=lambda _: None)
        server.connection_made(transport)
        client.send_request(client.connect())
        server.data_received(b"".join(client.data_to_send()))
        await loop.settle()
        if is_backed_up:
            server.pause_writing()
        pings = []
        while not transport.close.called:
            loop.steady += 1
            await loop.settle()
            frames = (each for each in client.events_received() if isinstance(each, Frame))
            pings += [loop.steady for each in frames if each.opcode == Opcode.PING]
            if (pong := client.data_to_send()) and loop.steady <= answers_until:
                server.data_received(b"".join(pong))
            if loop.steady <= talks_until and not transport.close.called:
                client.send_text(b"ping")
                server.data_received(b"".join(client.data_to_send()))
        return pings, loop.steady

    with asyncio.Runner(loop_factory=Loop) as runner:
        return runner.run(watch(runner.get_loop()))


@pytest.mark.parametrize(
    ("client", "pings", "end"),
    [
        ({}, [10], 18),
        ({"answers_until": 25}, [10, 20, 30], 38),
        ({"talks_until": 25}, [35], 43),
        ({"talks_until": 99, "is_backed_up": True}, [10], 18),
    ],
    ids=["dead", "only answers", "talks", "talks but does not read"],
)
def test_a_socket_is_pinged_after_a_silence_and_closed_if_it_does_not_answer(client, pings, end):
    assert pings_and_end(**client) == (pings, end)
