from fastapi.testclient import TestClient

from jackrow.server.app import create_app
from jackrow.server.native.platform import native_platform
from jackrow.server.options import Options
from jackrow.server.rooms import housekeeping
from jackrow.store.engines import read_address
from jackrow.store.upgrade import upgrade
from jackrow.tables.timers import Delays
from tests.support.client import ok
from tests.support.waiting import wait_for


def test_an_idle_table_leaves_memory_and_comes_back_whole(database, monkeypatch):
    monkeypatch.setattr(housekeeping, "IDLE_SECONDS", 0.1)
    upgrade(url := read_address(database))
    options = Options(database=url, host="127.0.0.1", delays=Delays(0, 60), max_tables=9)
    app = create_app(options, native_platform(options))
    rooms = app.state.services.hub.rooms
    with TestClient(app) as client:
        watched, idle = (
            ok(client.post("/api/tables", json={"seats": ["human"] * 2}))["code"] for _ in range(2)
        )
        with client.websocket_connect(f"/api/tables/{watched}/socket") as socket:
            socket.send_json({"tokens": []})
            socket.receive_json()
            ok(client.post(f"/api/tables/{idle}/seats", json={"name": "Blue"}))
            wait_for(lambda: list(rooms) == [watched])
        wait_for(lambda: not rooms)
        assert ok(client.get(f"/api/tables/{idle}"))["seats"][0]["name"] == "Blue"
