"""What must hold all evening. It reads the database for itself, after every commit."""

import json

from jackrow.records import parse_record
from jackrow.store import rows
from jackrow.tables import agenda
from jackrow.tables.history import entries
from jackrow.tables.outages import LEAST_GRACE
from jackrow.tables.recording import record_of
from jackrow.tables.rounds import can_call_off
from jackrow.tables.state import TableState
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token
from tests.evenings.world import PACE

_SLACK = 4.01
"""Seconds. Two processes' counts of time can differ by a tick or two."""


class Referee:
    def __init__(self, world):
        self.world, self.code, self.table = world, None, None
        self.versions = {}
        self.players = {}
        """By key."""
        self.under_way = []
        """The requests that may yet take effect."""
        self.sent_moves, self.acknowledged = set(), {}
        self.served, self.outages, self.resumed_at = 0.0, 0, -LEAST_GRACE
        """Seconds in which a move could be made, and how often and when they were last broken off."""
        self._turn_began, self._played = (0.0, 0), None

    def credential(self, token):
        return self.players.get(token) or hash_token(token or "")

    def note_outage(self):
        self.outages, self.resumed_at = self.outages + 1, self.served

    def on_commit(self):
        row = self.world.sql.execute("SELECT code, version, state, due_at FROM tables").fetchone()
        if row is None:
            self.table = self._played = None
        elif row[1] not in self.versions:
            try:
                self._look(*row)
            except Exception as error:  # The server must not get to handle it.
                self.world.errors.append(error)

    def _load(self, code, version, state):
        """Most changes leave the games' rows as they were, and then nothing needs replaying."""
        sql, state = self.world.sql, TableState.model_validate_json(state)
        stored = [sql.execute(f"SELECT * FROM {name}").fetchall() for name in ("games", "moves")]
        played = (
            state.in_lobby,
            state.game_number,
            len(state.seats),
            state.sides,
            state.stored_plies,
            stored,
        )
        state.stored_plies = None
        if played == self._played:
            return Table(code, version, state, self.table.round)
        table, self._played = rows.load(self.world.reader, code), played
        if table.phase == "over":
            assert parse_record(str(record_of(table.round))).game().ply == table.round.game.ply
        return table

    def _look(self, code, version, state, due_at):
        before, after = self.table, self._load(code, version, state)
        self.code, self.table, self.versions[version] = code, after, after
        assert due_at == agenda.next_due(after, PACE), "the stored due time is wrong"
        self._can_go_on(after)
        if before:
            self._moves_stand(before, after)
            self._seats_stay(before, after)

    def _asked(self, method, ending=""):
        return [each for each in self.under_way if each.method == method and each.route.endswith(ending)]

    def _moves_stand(self, before, after):
        game = after.state.game_number
        if after.round is None:
            return
        old = before.round.log if before.round and before.state.game_number == game else None
        if old is None or before.round.game.turn != after.round.game.turn:
            began, self._turn_began = self._turn_began, (self.served, self.outages)
        else:
            began = self._turn_began
        old, new, first = old or [], after.round.log, after.round.first_logged_ply
        if len(new) < len(old):
            assert self._asked("POST", "/undo"), "a move is gone"
            kept = {at: move for at, move in self.acknowledged.items() if at < (game, first + len(new))}
            self.acknowledged = kept
        assert old[: len(new)] == new[: len(old)], "a stored move has changed"
        for ply, logged in enumerate(new[len(old) :], first + len(old)):
            seat = before.state.seats[before.round.game.turn]
            if logged.mover == "player":
                senders = {who for who, *what in self.sent_moves if what == [game, ply, logged.request]}
                assert any(map(seat.answers_to, senders)), "a move was played that its player did not send"
            elif logged.mover == "clock":
                self._had_their_time(before, *began)
            else:
                assert before.bot_for(before.round.game.turn), "a bot moved for a person"

    def _had_their_time(self, table, began, outages):
        seconds = table.state.clock.turn_seconds
        slack = _SLACK * (1 + self.outages - outages)
        assert self.served - began >= seconds - slack, "a turn ran out early"
        if began < self.resumed_at:
            assert self.served - self.resumed_at >= min(seconds, LEAST_GRACE) - _SLACK, (
                "an outage cost a turn"
            )

    def _seats_stay(self, before, after):
        forgotten = {self.credential(each.token) for each in self._asked("DELETE", "/me")}
        for number, seat in enumerate(before.state.seats):
            own, is_vacated = seat.owner or seat, self._asked("DELETE", f"/seats/{number}")
            if not own.id or seat.stand_in == "left" or own.id in forgotten:
                continue
            role = after.role_of(own.id)
            moved_on = (
                seat.offer and seat.offer.by_holder and not own.player and self._asked("POST", "/claims")
            )
            has_it = role.seat is not None or role.can_reclaim is not None
            assert has_it or is_vacated or moved_on, f"seat {number}'s player can't get it back"
        if before.phase == after.phase == "playing":
            grants = self._asked("POST", "/seat")
            for number, (was, seat) in enumerate(zip(before.state.seats, after.state.seats, strict=True)):
                if (
                    seat.id
                    and not seat.answers_to(was.id)
                    and not (was.owner and seat.answers_to(was.owner.id))
                ):
                    is_here = (was.player or was.has_screen) and not before.is_away(was)
                    is_given = bool(was.offer and was.offer.by_holder) or was.has_host_token
                    is_given |= any(was.answers_to(self.credential(each.token)) for each in grants)
                    assert not was.sealed, f"sealed seat {number} was given away"
                    assert is_given or not is_here, f"seat {number} was taken from someone who is here"

    def _can_go_on(self, table):
        seats = table.state.seats
        claims = [each.id for seat in seats for each in (seat, seat.owner) if each and each.id]
        assert len(claims) == len(set(claims)), "one person has two seats"
        assert not {waiter.id for waiter in table.state.waiting} & {seat.id for seat in seats}, (
            "a seated waiter"
        )
        if table.phase == "playing" and not table.is_on_hold:
            turn = table.round.game.turn
            assert seats[turn].id or table.bot_for(turn), "it is nobody's turn"
            assert not table.bot_for(turn) or agenda.next_due(table, PACE) is not None, (
                "a bot will never move"
            )
        invited = {seat.invited.player for seat in seats if seat.invited}
        assert not invited & {seat.id for seat in seats}, "a seat is kept for someone who has one"
        if table.is_on_hold:
            resigned = table.round.deal.resigned_seats
            open_to_play = [seat for number, seat in enumerate(seats) if number not in resigned]
            can_resume = any(seat.id or seat.is_free for seat in open_to_play)
            assert can_resume or can_call_off(table), "a game can be neither played on nor called off"
        if table.phase == "playing":
            assert not any(seat.is_open for seat in seats), "a running game has an open seat"

    def shown(self, tokens, text):
        """Every answer and every socket message comes here."""
        try:
            self._shown({self.credential(token) for token in tokens}, text)
        except AssertionError as error:
            self.world.errors.append(error)

    def _shown(self, credentials, text):
        if self.table and self.table.phase == "playing":
            assert self.table.round.deal.seed not in text, "a running game's seed was shown"
        if '"hand"' in text:
            message = json.loads(text)
            table = self.versions.get(message.get("table", message)["version"])
            assert table, "a table was shown that is not stored"
            for hand in message.get("hands", [message]):
                number = hand["seat"]
                assert any(map(table.state.seats[number].answers_to, credentials)), "a hand went astray"
                cards = list(table.round.game.hand(number)) if table.round else []
                assert sorted(hand["hand"]) == sorted(cards), "somebody was shown another's hand"

    def after_step(self):
        if self.world.errors:
            raise self.world.errors[0]
        if self.table is None:
            return
        sql = self.world.sql
        played = sql.execute("SELECT game, ply, request FROM moves WHERE mover = 'player'")
        stored = {(game, ply): request for game, ply, request in played}
        assert self.acknowledged.items() <= stored.items(), "an acknowledged move is lost"
        for process in self.world.running:
            for room in process.hub.rooms.values():
                known = self.versions.get(room.table.version)
                assert known and room.table.same_as(known), "a room holds a table that is not stored"  # noqa: PT018
        players = {player for (player,) in sql.execute("SELECT id FROM players")}
        listed = set(sql.execute("SELECT player, game FROM player_games WHERE shelf = 'running'"))
        running = {at for at, entry in entries(self.table).items() if not entry.is_past and at[0] in players}
        assert listed == running, "a player's list of running games is wrong"
        ended = dict(
            sql.execute("SELECT player, count(*) FROM player_games WHERE shelf != 'running' GROUP BY 1")
        )
        for player, counted in sql.execute("SELECT player, won + drawn + lost FROM totals"):
            assert counted <= ended.get(player, 0), "a game is counted twice"
