"""What must hold all evening. It reads the database for itself, after every commit."""

import json
from collections import defaultdict

from jackrow.players.lists import entries
from jackrow.records import parse_record
from jackrow.server.rooms.rendering import Rendering
from jackrow.store import rows
from jackrow.tables import timers
from jackrow.tables.dealing import can_call_off
from jackrow.tables.outages import LEAST_GRACE
from jackrow.tables.recording import record_of
from jackrow.tables.state import TableState
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token
from tests.evenings.world import DELAYS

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
        self._keys, self._ever = {}, defaultdict(set)
        """By a key's hash: its player, and all whom it has led to, since a guest may be merged."""
        self._past_games, self._names, self._last_host = set(), {}, None

    @property
    def is_table_gone(self):
        return self.table is None or self.table.state.closed

    def player_of(self, token):
        return self._keys.get(hash_token(token or ""), "")

    def _players_behind(self, tokens):
        return {player for token in tokens for player in self._ever[hash_token(token or "")]}

    def note_outage(self):
        self.outages, self.resumed_at = self.outages + 1, self.served

    def on_commit(self):
        found = self.world.sql("SELECT code, version, state, due_at FROM tables")
        keys = self.world.sql(
            "SELECT key_hash, player, name FROM devices JOIN players ON player = players.id"
        )
        self._keys = {key_hash: player for key_hash, player, _ in keys}
        for key_hash, player, name in keys:
            self._ever[key_hash].add(player)
            self._names[player] = name or self._names.get(player)
        if not found:
            self.table = self._played = None
        elif found[0][1] not in self.versions:
            try:
                self._look(*found[0])
            except Exception as error:  # The server must not get to handle it.
                self.world.errors.append(error)

    def _load(self, code, version, state):
        """Most changes leave the games' rows as they were, and then nothing needs replaying."""
        sql, state = self.world.sql, TableState.from_json(state)
        stored = [sql(f"SELECT * FROM {name}") for name in ("games", "moves")]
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
            return Table(
                code, version, state, self.table.current, rows.people(self.world.reader, state.mentioned)
            )
        table, self._played = rows.load(self.world.reader, code), played
        if table.phase == "over":
            assert (
                parse_record(str(record_of(table.current, table.people))).game().ply == table.current.game.ply
            )
        return table

    def _look(self, code, version, state, due_at):
        before, after = self.table, self._load(code, version, state)
        self.code, self.table, self.versions[version] = code, after, after
        self._nothing_waits_in_vain(after)
        assert due_at == timers.next_due(after, DELAYS), "the stored due time is wrong"
        self._can_go_on(after)
        if before:
            self._moves_stand(before, after)
            if not after.state.closed and not self._asked("POST", "/adoptions"):  # That changes ids.
                self._seats_stay(before, after)
                self._askers_get_no_other_seat(before, after)

    def _asked(self, method, ending=""):
        return [each for each in self.under_way if each.method == method and each.route.endswith(ending)]

    def _moves_stand(self, before, after):
        game = after.state.game_number
        if after.current is None:
            return
        old = before.current.log if before.current and before.state.game_number == game else None
        if old is None or before.current.game.turn != after.current.game.turn:
            began, self._turn_began = self._turn_began, (self.served, self.outages)
        else:
            began = self._turn_began
        old, new, first = old or [], after.current.log, after.current.first_logged_ply
        if len(new) < len(old):
            assert self._asked("POST", "/undo"), "a move is gone"
            kept = {at: move for at, move in self.acknowledged.items() if at < (game, first + len(new))}
            self.acknowledged = kept
        assert old[: len(new)] == new[: len(old)], "a stored move has changed"
        for ply, logged in enumerate(new[len(old) :], first + len(old)):
            seat = before.state.seats[before.current.game.turn]
            if logged.mover == "player":
                senders = {who for who, *what in self.sent_moves if what == [game, ply, logged.request]}
                assert seat.holder in self._players_behind(senders), (
                    "a move was played that its player did not send"
                )
            elif logged.mover == "clock":
                self._had_their_time(before, *began)
            else:
                assert before.bot_for(before.current.game.turn), "a bot moved for a person"

    def _had_their_time(self, table, began, outages):
        seconds = table.state.clock.turn_seconds
        slack = _SLACK * (1 + self.outages - outages)
        assert self.served - began >= seconds - slack, "a turn ran out early"
        if began < self.resumed_at:
            assert self.served - self.resumed_at >= min(seconds, LEAST_GRACE) - _SLACK, (
                "an outage cost a turn"
            )

    def _seats_stay(self, before, after):
        forgotten = self._players_behind(each.token for each in self._asked("DELETE", "/me"))
        for number, seat in enumerate(before.state.seats):
            own, is_vacated = seat.former or seat.holder, self._asked("DELETE", f"/seats/{number}")
            if not own or seat.gone or own in forgotten or seat.holder in forgotten:
                continue
            role = after.role_of(own)
            is_own_offer = seat.offer and seat.offer.by_holder and self._asked("POST", "/claims")
            has_it = role.seat is not None or role.can_reclaim is not None
            moved_on = is_own_offer and before.person(own).is_guest
            assert has_it or is_vacated or moved_on, f"seat {number}'s player can't get it back"
        if before.phase == after.phase == "playing":
            granters = self._players_behind(each.token for each in self._asked("POST", "/seat"))
            for number, (was, seat) in enumerate(zip(before.state.seats, after.state.seats, strict=True)):
                if seat.holder and seat.holder not in (was.holder, *was.claimants):
                    is_watched = was.has_screen or not before.person(was.holder).is_guest
                    is_here = was.holder and is_watched and not before.is_away(was.holder)
                    is_given = bool(was.offer and was.offer.by_holder) or was.holder in granters
                    assert was.gone != "sealed", f"sealed seat {number} was given away"
                    assert is_given or not is_here, f"seat {number} was taken from someone who is here"

    def _askers_get_no_other_seat(self, before, after):
        asked = (
            *self._asked("POST", "/seats"),
            *self._asked("POST", "/claims"),
            *self._asked("POST", "/waiting"),
        )
        by_own_wish = self._players_behind(each.token for each in (*asked, *self._asked("POST", "/reclaim")))
        for each in before.state.waiting:
            both_sit = None not in (after.seat_of(each.player), after.seat_of(each.asks_for))
            if each.asks_for == each.player:  # They asked, as themself, for a seat that they had left.
                continue
            assert not both_sit or each.player in by_own_wish, "someone who asked for their seat got a second"

    def _nothing_waits_in_vain(self, table):
        state = table.state
        holders = [seat.holder for seat in state.seats if seat.holder]
        here = [seat for seat in state.seats if seat.holder and not table.is_away(seat.holder)]
        assert state.host or not holders, "a table has people and no host"
        assert table.phase != "over" or not here or not all(seat.ready for seat in here), "no deal comes"
        assert not state.proposal or not set(holders) <= set(state.proposal.agreed), "no change of pace comes"

    def _can_go_on(self, table):
        seats = table.state.seats
        claims = [each for seat in seats for each in (seat.holder, *seat.claimants) if each]
        assert len(claims) == len(set(claims)), "one person has two seats"
        holders = {seat.holder for seat in seats}
        assert not {each.player for each in table.state.waiting} & holders, "a seated waiter"
        if table.phase == "playing" and not table.is_on_hold:
            turn = table.current.game.turn
            assert seats[turn].holder or table.bot_for(turn), "it is nobody's turn"
            assert not table.bot_for(turn) or timers.next_due(table, DELAYS) is not None, (
                "a bot will never move"
            )
        invited = {seat.invited for seat in seats if seat.invited}
        assert not invited & holders, "a seat is kept for someone who has one"
        if table.is_on_hold:
            resigned = table.current.header.resigned_seats
            open_to_play = [seat for number, seat in enumerate(seats) if number not in resigned]
            can_resume = any(seat.holder or seat.is_free for seat in open_to_play)
            assert can_resume or can_call_off(table), "a game can be neither played on nor called off"
        if table.phase == "playing":
            assert not any(seat.is_open for seat in seats), "a running game has an open seat"

    def shown(self, tokens, text):
        """Every answer and every socket message comes here."""
        try:
            self._shown(self._players_behind(tokens), text)
        except AssertionError as error:
            self.world.errors.append(error)

    def _shown(self, players, text):
        if self.table and self.table.phase == "playing":
            assert self.table.current.header.seed not in text, "a running game's seed was shown"
        if '"hand"' in text:
            message = json.loads(text)
            table = self.versions.get(message.get("table", message)["version"])
            assert table, "a table was shown that is not stored"
            for hand in message.get("hands", [message]):
                number = hand["seat"]
                assert table.state.seats[number].holder in players, "a hand went astray"
                cards = list(table.current.game.hand(number)) if table.current else []
                assert sorted(hand["hand"]) == sorted(cards), "somebody was shown another's hand"

    def check_forgotten(self, token):
        names = {self._names[player] for player in self._players_behind([token])}
        namesakes = {name for (name,) in self.world.sql("SELECT name FROM players")}
        stored = repr([self.world.sql(f"SELECT * FROM {name}") for name in ("tables", "games", "totals")])
        assert not any(f'"{name}"' in stored for name in names - namesakes - {None}), (
            "a forgotten name is stored"
        )

    def after_step(self):
        if self.world.errors:
            raise self.world.errors[0]
        sql = self.world.sql
        players = dict(sql("SELECT id, home FROM players"))
        self._finished_games_stay(players)
        if self.table is None:
            return
        stored = {
            (game, ply): move
            for game, ply, move in sql("SELECT game, ply, request FROM moves WHERE mover = 'player'")
        }
        assert self.acknowledged.items() <= stored.items(), "an acknowledged move is lost"
        for process in self.world.running:
            for room in process.hub.rooms.values():
                known = self.versions.get(room.table.version)
                assert known and room.table.same_as(known), "a room holds a table that is not stored"  # noqa: PT018
                if room.table.phase == "playing":
                    seated = tuple(seat.holder or "" for seat in room.table.state.seats)
                    fresh = Rendering(room.table).message(seated, 0)
                    assert room.rendering.message(seated, 0) == fresh, "a part of a view is out of date"
        listed = set(sql("SELECT player, game FROM player_games WHERE shelf = 'running'"))
        running = {at for at, entry in entries(self.table).items() if not entry.is_past and at[0] in players}
        assert listed == running, "a player's list of running games is wrong"
        ended = dict(sql("SELECT player, count(*) FROM player_games WHERE shelf != 'running' GROUP BY 1"))
        for player, won, drawn, lost in sql("SELECT player, won, drawn, lost FROM totals"):
            assert min(won, drawn, lost) >= 0, "a game was taken off twice"
            assert won + drawn + lost <= ended.get(player, 0), "a game is counted twice"

    def _finished_games_stay(self, players):
        """With each player, whatever anyone else does. Guests go with their table."""
        listed = self.world.sql(
            "SELECT player, game FROM player_games JOIN games ON number = game"
            " WHERE shelf != 'running' AND seat IS NOT NULL AND result IS NOT NULL"
        )
        if self.table is None:
            self._past_games = {each for each in self._past_games if each[0] != self._last_host}
        else:
            self._last_host = self.table.state.host
        kept = set(self.world.sql("SELECT player, game FROM player_games"))
        assert all(each in kept for each in self._past_games if each[0] in players), "a finished game is gone"
        self._past_games |= {each for each in listed if players[each[0]] is None}
