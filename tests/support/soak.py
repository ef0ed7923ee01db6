"""Games that go on while their server processes are killed at random moments."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2

from jackrow.records import parse_record
from tests.support.client import RemoteTable, ok
from tests.support.server import Server
from tests.support.waiting import wait_for

SEATS = ["human", "bot:medium", "human", "bot:medium"]


class Soak:
    def __init__(self, url, seed):
        self.servers = [Server(url), Server(url)]
        self.chance = random.Random(seed)
        self.killing = threading.Event()
        self.games = self.acknowledged = self.sent_again = 0

    def run(self, kills, tables):
        """Raises AssertionError if an acknowledged move is lost or doubled, or a game stalls."""
        with self.servers[0].launch(), self.servers[1].launch(), ThreadPoolExecutor(tables) as pool:
            for server in self.servers:
                server.wait_until_ready()
            self.killing.set()
            players = [pool.submit(self._play_games) for _ in range(tables)]
            try:
                for _ in range(kills):
                    self._kill_one(players)
            finally:
                self.killing.clear()
            for player in players:
                player.result()

    def _kill_one(self, players):
        target = self.acknowledged + self.chance.randint(1, 30)
        wait_for(lambda: self.acknowledged >= target or any(player.done() for player in players), 60)
        time.sleep(self.chance.random() / 50)  # Not a wait: it picks the moment.
        victim = self.chance.choice(self.servers)
        victim.kill()
        victim.start()

    def _anywhere(self, send):
        """Sends until some process answers."""

        def attempt():
            try:
                return [send(self.chance.choice(self.servers))]
            except httpx2.TransportError:
                self.sent_again += 1
                return None

        return wait_for(attempt, 60)[0]

    def _play_games(self):
        while self.killing.is_set():
            table = self._anywhere(lambda server: RemoteTable.started(server, SEATS))
            stored = self._play(table)
            text = self._anywhere(
                lambda server, table=table: table.call("GET", "/record", server=server)
            ).text
            history = parse_record(text).game().history
            kept = {
                ply: made.move.split("=")[0] for ply, made in enumerate(history) if made.seat in table.tokens
            }
            assert kept == stored, f"table {table.code} does not hold the moves that were acknowledged"
            self.games += 1

    def _play(self, table):
        def view(seat=None):
            return self._anywhere(lambda server: table.view(seat, server))

        def send(seat, ply, move):
            return ok(self._anywhere(lambda server: table.move(seat, ply, move, server)))

        stored = {}
        while True:
            public = wait_for(lambda: ((now := view())["is_over"] or now["turn"] in table.tokens) and now, 60)
            if public["is_over"]:
                return stored
            seat, ply = public["turn"], public["ply"]
            assert ply not in stored, f"table {table.code} lost its move {ply}"
            stored[ply] = self.chance.choice(view(seat)["legal_moves"])
            send(seat, ply, stored[ply])
            self.acknowledged += 1
