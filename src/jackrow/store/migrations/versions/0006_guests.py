"""Every person becomes a player: a table's tokens become keys of guests, and names move to their players."""

import hashlib
import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""A damaged row is left as it is, and reported when its table is opened."""
_COUNTS = ("won", "drawn", "lost", "won_with_help")


def upgrade() -> None:
    op.add_column("players", sa.Column("named_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("players", sa.Column("home", sa.Text))
    op.add_column("players", sa.Column("owner_link_at", sa.Double))
    op.add_column("devices", sa.Column("only_at", sa.Text))
    op.add_column("devices", sa.Column("origin", sa.Text))
    op.create_index("players_home", "players", ["home"])
    op.create_index("devices_only_at", "devices", ["only_at"])
    op.create_index("totals_opponent", "totals", ["opponent"])
    op.create_table(
        "issued",
        sa.Column("key_hash", sa.Text, primary_key=True),
        sa.Column("code", sa.Text),
        sqlite_with_rowid=False,
    )
    _run("UPDATE players SET named_at = created_at")
    _run("INSERT INTO issued (key_hash) SELECT key_hash FROM devices")
    _run("INSERT INTO issued (key_hash) SELECT invitation_hash FROM status WHERE invitation_hash IS NOT NULL")
    after, recount = "", _Recount()
    batch = "SELECT code, state, changed_at FROM tables WHERE code > :after ORDER BY code LIMIT 500"
    while tables := _run(batch, after=after).all():
        for code, state, changed_at in tables:
            _Table(code, changed_at).convert(state, recount)
        after = tables[-1].code
    recount.store()


def _run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)


def _add_guest(player: str, name: str, home: str, at: float) -> None:
    _run(
        "INSERT INTO players (id, name, created_at, named_at, home) VALUES (:id, :name, :at, :at, :home)",
        **{"id": player, "name": name, "at": at, "home": home},
    )


def _dumps(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class _Table:
    def __init__(self, code: str, changed_at: float) -> None:
        self.code, self.changed_at = code, changed_at
        self.tokens: dict[str, str] = {}
        """The player of each token's hash."""
        self.names: dict[str, str] = {}
        """By player: the first that is met, and the latest are met first."""
        self.guests: list[str] = []

    def convert(self, text: str, recount: "_Recount") -> None:
        state: Json | None = None
        games = []
        for number, deal, result in _run(
            "SELECT number, deal, result FROM games WHERE code = :code ORDER BY number DESC", code=self.code
        ).all():
            with suppress(*_UNREADABLE):
                games.append((number, json.loads(deal), result))
        with suppress(*_UNREADABLE):
            old = json.loads(text)
            current = next((deal for number, deal, _ in games if number == old["game_number"]), None)
            self._learn_adoptions(old, [deal for _, deal, _ in games])
            state = self._state(old, None if old["in_lobby"] else current)
        converted = []
        for number, deal, result in games:
            with suppress(*_UNREADABLE):
                named = [each.get("name", "") for each in deal["lineup"]]
                deal["lineup"] = [self._participant(each) for each in deal["lineup"]]
                converted.append((number, deal, result, named))
        self._store_people()
        for number, deal, result, named in converted:
            with suppress(*_UNREADABLE):
                ended = json.loads(result) if result else None
                if state and number == state["game_number"] and not state["in_lobby"]:
                    _mark_losses_on_time(state, deal, ended)
                    result = ended and _dumps(ended)
                if ended:
                    recount.add(deal, ended, named, self.guests)
                    self._list_past(number, deal, ended)
            _run(
                "UPDATE games SET deal = :deal, result = :result WHERE code = :code AND number = :number",
                **{"deal": _dumps(deal), "result": result, "code": self.code, "number": number},
            )
        if state:
            _run("UPDATE tables SET state = :state WHERE code = :code", state=_dumps(state), code=self.code)
            latest = [
                (deal, result) for number, deal, result, _ in converted if number == state["game_number"]
            ]
            self._list_running(state, None if state["in_lobby"] or not latest else latest[0])

    def _learn_adoptions(self, state: Json, deals: list[Json]) -> None:
        """A token that a player has adopted is theirs everywhere. The host's own seat is the host's too."""
        founder = {"token_hash": state["host_token_hash"], "player": state.get("host_player")}
        owners = (seat.get("owner") or {} for seat in state["seats"])
        lineups = (each for deal in deals for each in deal.get("lineup", ()))
        for each in (founder, *state["seats"], *owners, *state.get("waiting", ()), *lineups):
            if each.get("token_hash") and each.get("player"):
                self.tokens.setdefault(each["token_hash"], each["player"])
        seated = {
            each.get("player") for seat in state["seats"] for each in (seat, seat.get("owner") or {})
        } - {None}
        for seat in state["seats"]:
            own = seat.get("owner") or seat
            if (
                seat.get("has_host_token")
                and founder["token_hash"]
                and (own.get("token_hash") or own.get("player"))
            ):
                if not own.get("player") and founder["player"] in seated:
                    continue  # The host sits elsewhere, so they gave this seat to somebody else.
                player = own.get("player") or founder["player"] or self._id(own)
                for token in filter(None, (founder["token_hash"], own.get("token_hash"))):
                    self.tokens.setdefault(token, player)

    def _id(self, person: Json | None, name: str | None = None) -> Any:
        """The player that a stored person is, or None. A name with nobody behind it gets a guest."""
        if not person:
            return None
        token, name = person.get("token_hash"), person.get("name", "") if name is None else name
        player = person.get("player") or self.tokens.get(token or "")
        if not player and not token:
            player = self._called(name)
        if not player and (token or name):
            player = secrets.token_hex(8)
            self.guests.append(player)
        if player and token:
            self.tokens.setdefault(token, player)
        if player and not self.names.get(player):
            self.names[player] = name
        return player

    def _called(self, name: str | None) -> str | None:
        return next((player for player, each in self.names.items() if name and each == name), None)

    def _participant(self, old: Json) -> Json:
        is_absent = bool(old.get("left")) and not (old.get("player") or old.get("token_hash"))
        kept: Json = {key: old[key] for key in ("seat", "bot", "since", "left") if key in old}
        if old.get("player") or old.get("token_hash") or is_absent:
            return {**kept, "player": self._id(old), "absent": is_absent}
        # Schema 1 kept only names, and it could not be told whose this one was.
        player = secrets.token_hex(8) if old.get("name") else None
        if player:
            self.guests.append(player)
            self.names[player] = old["name"]
        return {**kept, "player": player}

    def _state(self, old: Json, deal: Json | None) -> Json:
        was, seats = (
            old["seats"],
            [self._seat(each, number, deal) for number, each in enumerate(old["seats"])],
        )
        founder = self._id({"token_hash": old.pop("host_token_hash"), "player": old.pop("host_player", None)})
        hosts = {
            new["player"]: seat
            for seat, new in zip(was, seats, strict=True)
            if seat["is_host"] and not new["gone"]
        }
        host = founder or next((player for player, seat in hosts.items() if not seat.get("is_deputy")), None)
        left_as_host = (
            new["player"] for seat, new in zip(was, seats, strict=True) if seat.get("owner_was_host")
        )
        waiting = [
            {
                "player": self._id(each),
                "number": each["number"],
                "asks_for": None if each.get("seat") is None else seats[each["seat"]]["player"],
            }
            for each in old.get("waiting", ())
        ]
        if proposal := old.get("proposal"):
            proposal["agreed"] = [self.tokens.get(each, each) for each in proposal["agreed"]]
        return old | {
            "seats": seats,
            "host": host,
            "former_host": next((each for each in left_as_host if each != host), None),
            "deputies": [player for player in hosts if player and player != host],
            "waiting": waiting,
            "absences": {self.tokens.get(each, each): absence for each, absence in old["absences"].items()},
            "notices": [self._notice(each) for each in old["notices"]],
        }

    def _seat(self, old: Json, number: int, deal: Json | None) -> Json:
        kept: Json = {
            key: old[key]
            for key in ("bot", "stand_in_once", "has_screen", "ready", "missed_turns")
            if key in old
        }
        if offer := old.get("offer"):
            kept["offer"] = offer
        if old["stand_in"] == "left":
            last = [each for each in (deal or {}).get("lineup", ()) if each["seat"] == number][-1:]
            who = old.get("owner") or next(
                (each for each in last if each.get("name") == old["name"]), {"name": old["name"]}
            )
            gone = "left" if old.get("owner") else "sealed" if old.get("sealed") else "removed"
            return {**kept, "player": self._id(who, old["name"]), "gone": gone}
        former = self._id(old.get("owner"))
        player = (
            self._id(old, old.get("lent_to") or old["name"])
            if old["token_hash"] or old.get("player")
            else None
        )
        if offer and offer.get("used_by"):
            offer["used_by"] = self.tokens.get(offer["used_by"], offer["used_by"])
        invited = (old.get("invited") or {}).get("player")
        return {
            **kept,
            "player": player,
            "gone": None,
            "former": former,
            "stand_in": old["stand_in"],
            "invited": invited,
        }

    def _notice(self, old: Json) -> Json:
        new = {key: old.get(key) for key in ("id", "kind", "seat", "reaction")}
        if old["kind"] == "bot_failed":
            return {**new, "bot": old.get("by")}
        return {**new, "player": self._called(old["name"]), "by": self._called(old.get("by"))}

    def _store_people(self) -> None:
        for place, guest in enumerate(self.guests):  # In this order, so that namesakes keep their numbers.
            _add_guest(guest, self.names.get(guest, ""), self.code, self.changed_at + place / 1000)
        for player, name in self.names.items():
            if name and player not in self.guests:
                _run("UPDATE players SET name = :name WHERE id = :id AND name = ''", name=name, id=player)
        for token, player in self.tokens.items():
            # A token had to be unique only at its table. See `hash_at` in tables/tokens.py.
            if _run("SELECT 1 FROM issued WHERE key_hash = :token", token=token).first():
                token = hashlib.sha256(f"{self.code} {token}".encode()).hexdigest()
            _run(
                "INSERT INTO devices (key_hash, id, player, kind, label, created_at, used_at, only_at) "
                "SELECT :token, :id, id, 'key', '', :at, :at, :only_at FROM players WHERE id = :player "
                "ON CONFLICT DO NOTHING",
                **{"token": token, "id": secrets.token_hex(8), "player": player, "at": self.changed_at},
                only_at=None if player in self.guests else self.code,
            )
            _run(
                "INSERT INTO issued VALUES (:token, :code) ON CONFLICT DO NOTHING",
                token=token,
                code=self.code,
            )

    def _list(self, player: str | None, number: int, seat: int | None, shelf: str, at: float) -> None:
        if player in self.guests:
            _run(
                "INSERT INTO player_games (player, code, game, seat, shelf, at) "
                "VALUES (:player, :code, :game, :seat, :shelf, :at) ON CONFLICT DO NOTHING",
                **{
                    "player": player,
                    "code": self.code,
                    "game": number,
                    "seat": seat,
                    "shelf": shelf,
                    "at": at,
                },
            )

    def _list_past(self, number: int, deal: Json, result: Json) -> None:
        for each in reversed(deal["lineup"]):
            if not each.get("absent"):
                self._list(each["player"], number, each["seat"], "news", result["ended_at"])

    def _list_running(self, state: Json, current: tuple[Json, str | None] | None) -> None:
        number, at = state["game_number"], self.changed_at
        is_over = bool(current and current[1])
        coming = number + (is_over or current is None)
        is_asked_for = state["clock"].get("pace") == "slow" and any(
            seat.get("ready") for seat in state["seats"]
        )
        played = (
            {each["player"] for each in current[0]["lineup"]}
            if current and is_over and not is_asked_for
            else ()
        )
        for place, seat in enumerate(state["seats"]):
            for player in (None if seat["gone"] else seat["player"], seat.get("former")):
                if player not in played:
                    self._list(player, coming, place, "running", at)
        for each in reversed(current[0]["lineup"]) if current and not is_over else ():
            if not each.get("absent"):
                has_left = each.get("left") and each["player"] != state["host"]
                self._list(each["player"], number, each["seat"], "past" if has_left else "running", at)
        self._list(state["host"], number + (current is None), None, "past" if is_over else "running", at)
        for each in state["waiting"]:
            self._list(each["player"], coming, None, "running", at)


def _mark_losses_on_time(state: Json, deal: Json, result: Json | None) -> None:
    resigned = deal.get("resigned_seats", [])
    late = deal["timed_out_seats"] = [
        each for each in resigned if state["seats"][each].get("missed_turns", 0) >= 3
    ]
    if result and result["ending"] == "resignation" and late and late[-1] == resigned[-1]:
        result["ending"] = "time"


class _Recount:
    """Totals were kept by name against anyone who had no key. They go to whoever that was."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._named: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._guests: set[str] = set()

    def add(self, deal: Json, result: Json, names: list[str], guests: list[str]) -> None:
        sides, lineup = deal["sides"], deal["lineup"]
        dealt = list(zip(lineup, names, strict=True))[: max(each["seat"] for each in lineup) + 1]
        for player, counts, side in _outcomes(deal, result):
            if player in guests:
                self._guests.add(player)
            rivals = {
                f"bot:{each['bot']}" if each.get("bot") else f"player:{each['player'] or ''}": name
                for each, name in dealt
                if each["seat"] % sides != side
            }
            for opponent, name in rivals.items():
                self._counts[player, opponent].update(counts)
                if opponent.startswith("player:"):
                    self._named[player, name].add(opponent)

    def store(self) -> None:
        for (player, opponent), counts in self._counts.items():
            if player in self._guests:
                _add_total(player, opponent, counts)
        for player, key, *stored in _run(f"SELECT player, opponent, {', '.join(_COUNTS)} FROM totals").all():
            if key.startswith("name:"):
                _run("DELETE FROM totals WHERE player = :player AND opponent = :key", player=player, key=key)
                self._share_out(
                    player, key.removeprefix("name:"), Counter(dict(zip(_COUNTS, stored, strict=True)))
                )

    def _share_out(self, player: str, name: str, left: Counter[str]) -> None:
        for opponent in sorted(self._named[player, name]):
            query = f"SELECT {', '.join(_COUNTS)} FROM totals WHERE player = :player AND opponent = :opponent"
            counted = _run(query, player=player, opponent=opponent).first() or [0] * len(_COUNTS)
            share = left & (
                self._counts[player, opponent] - Counter(dict(zip(_COUNTS, counted, strict=True)))
            )
            _add_total(player, opponent, share)
            left -= share
        if +left:  # Their tables have been deleted.
            _add_guest(guest := secrets.token_hex(8), name, "", 0)
            _add_total(player, f"player:{guest}", left)


def _outcomes(deal: Json, result: Json) -> Iterator[tuple[str, Counter[str], int]]:
    """Each player with a result, what it adds to their totals, and their side."""
    sides = deal["sides"]
    helped = (*deal.get("hinted_seats", ()), *deal.get("took_back_seats", ()), *result["stood_in_seats"])
    parts = {each["player"]: each for each in deal["lineup"] if each["player"] and not each.get("absent")}
    for player, part in parts.items():
        side, has_resigned = part["seat"] % sides, part["seat"] in deal.get("resigned_seats", ())
        if result["ending"] == "abandoned" or (part.get("left") and not has_resigned):
            continue
        has_won = result["winner"] == side and not has_resigned
        outcome = "won" if has_won else "lost" if has_resigned or result["winner"] is not None else "drawn"
        had_help = bool(deal.get("opening")) or any(each % sides == side for each in helped)
        yield player, Counter({outcome: 1, "won_with_help": int(has_won and had_help)}), side


def _add_total(player: str, opponent: str, counts: Counter[str]) -> None:
    if +counts:
        sums = ", ".join(f"{name} = totals.{name} + excluded.{name}" for name in _COUNTS)
        _run(
            f"INSERT INTO totals VALUES (:player, :opponent, {', '.join(f':{name}' for name in _COUNTS)}) "
            f"ON CONFLICT (player, opponent) DO UPDATE SET {sums}",
            **{"player": player, "opponent": opponent},
            **{name: counts[name] for name in _COUNTS},
        )
