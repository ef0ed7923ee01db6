"""A table as an outside program sees it: over HTTP and a socket."""

import json
from contextlib import contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2
from websockets.sync.client import connect

from jackrow import Game
from jackrow.records import Record
from tests.support.waiting import wait_for

http = httpx2.Client(trust_env=False, timeout=60, cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])))


def call(server, method, path, token=None, body=None, **options):
    headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **options.pop("headers", {})}
    return http.request(method, server.url + path, json=body, headers=headers, **options)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    assert response.json()["detail"]
    return response.status_code, response.json()["reason"]


def opening(game, ply=None):
    return {"record": str(Record.of(game)), "ply": game.ply if ply is None else ply}


class RemotePlayer:
    def __init__(self, server, name):
        made = ok(call(server, "POST", "/api/players", body={"name": name}))
        self.server, self.id, self.key = server, made["id"], made["key"]

    def call(self, method, path="", body=None, **options):
        return call(self.server, method, f"/api/players/me{path}", self.key, body, **options)

    def games(self, **params):
        return ok(self.call("GET", "/games", params=params))["games"]


class RemoteTable:
    def __init__(self, server, seats=("human", "human"), by=None, **more):
        self.server = server
        made = ok(call(server, "POST", "/api/tables", by and by.key, body={"seats": list(seats), **more}))
        self.code, self.host = made["code"], made["host_token"]
        self.tokens = {}

    @classmethod
    def started(cls, server, seats=("human", "human"), **more):
        table = cls(server, seats, **more)
        for _ in range(list(seats).count("human")):
            table.join()
        ok(table.call("POST", "/start", table.host))
        return table

    @classmethod
    def between(cls, server, *seated, **more):
        """Started, with players and bots in this order. The first is host."""
        table = cls(
            server, [each if isinstance(each, str) else "human" for each in seated], seated[0], **more
        )
        for player in seated:
            if not isinstance(player, str):
                table.join(token=player.key)
        if table.view()["phase"] == "lobby":
            ok(table.call("POST", "/start", table.host))
        return table

    @classmethod
    def dealt(cls, server, seats=("human", "human"), **more):
        """Started with seat 0 to move."""
        return cls.started(server, seats, opening=opening(Game(len(seats), seed=1)), **more)

    def call(self, method, path="", token=None, body=None, server=None, **options):
        return call(server or self.server, method, f"/api/tables/{self.code}{path}", token, body, **options)

    def join(self, name=None, token=None, **more):
        taken = ok(self.call("POST", "/seats", token, {"name": name, **more}))
        self.tokens[taken["seat"]] = taken["token"]
        return taken["seat"]

    def view(self, seat=None, server=None):
        return ok(self.call("GET", "", self.tokens.get(seat), server=server))

    def wait(self, condition, server=None):
        return wait_for(lambda: condition(view := self.view(server=server)) and view)

    def move(self, seat, ply, move, server=None):
        return self.call("POST", "/moves", self.tokens[seat], {"ply": ply, "move": move}, server)

    def next_move(self):
        """Once a person is to move, their seat, the ply and a legal move. None when the game is over."""
        public = self.wait(lambda view: view["is_over"] or view["turn"] in self.tokens)
        if public["is_over"]:
            return None
        view = self.view(public["turn"])
        return view["seat"], view["ply"], view["legal_moves"][0]

    def play_one(self, server=None):
        return ok(self.move(*self.next_move(), server=server))

    def play_out(self):
        while move := self.next_move():
            ok(self.move(*move))
        return self.view()

    @contextmanager
    def socket(self, *tokens, server=None, **options):
        address = f"ws://127.0.0.1:{(server or self.server).port}/api/tables/{self.code}/socket"
        with connect(address, proxy=None, close_timeout=0.1, **{"max_queue": None, **options}) as connection:
            connection.send(json.dumps({"tokens": tokens}))
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.messages = []

    def receive(self):
        self.messages.append(json.loads(self.connection.recv(timeout=30)))
        return self.messages[-1]

    def until(self, condition):
        """The next message whose table meets the condition."""
        while True:
            message = self.receive()
            assert message["type"] != "error", message
            if message["type"] == "table" and condition(message["table"]):
                return message

    def error(self):
        while (message := self.receive())["type"] != "error":
            pass
        return message["reason"]
