"""The people of an evening, and what they might ask for: mostly what makes sense, and often what doesn't."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from jackrow import Game
from jackrow.records import Record

DAY = 86_400
_PACES = [("live", None), ("live", None), ("live", 12), ("live", 30), ("slow", None), ("slow", 3 * DAY)]


@dataclass(eq=False)
class Guest:
    name: str
    key: str | None = None
    tokens: list[str] = field(default_factory=list)
    socket: object = None

    @property
    def credentials(self):
        return [*filter(None, [self.key]), *self.tokens]


class Request(NamedTuple):
    guest: Guest
    token: str | None
    method: str
    path: str
    body: dict | None
    key: str

    @property
    def route(self):
        return self.path.partition("?")[0]

    def __str__(self):
        body = str(self.body or "")[:110]
        return f"{self.guest.name} ({str(self.token)[:10]}): {self.method} {self.path} {body}"


@cache
def _nearly_over(players):
    game, luck = Game(players, seed=players), Random(players)
    while not game.is_over:
        game.play(luck.choice(game.legal_moves()))
    return {"record": str(Record.of(game)), "ply": game.ply - 1}


class Wishes:
    def __init__(self, luck, guests, referee):
        self.luck, self.guests, self.referee = luck, guests, referee
        self.offers = []
        """The keys of seats that were offered."""
        self._moods = defaultdict(lambda: luck.choice([0.2, 1, 1, 6]))
        """Each evening favours some wishes, so that rare ones come in runs."""
        self._muddle = luck.choice([0.1, 0.6])
        """How often someone acts the newcomer who is none."""

    def request(self, guest, token, method, path, body=None):
        if not path.startswith("/api"):
            path = f"/api/tables/{self.referee.code}{path}"
        return Request(guest, token, method, path, body, self.luck.randbytes(12).hex())

    def new_table(self):
        luck, host = self.luck, self.guests[0]
        seats = ["human", *luck.choices(["human", "human", "bot:random"], k=luck.choice([1, 1, 2, 3]))]
        body = {"seats": seats, "settings": self._pace()}
        if luck.random() < 0.05:
            body["opening"] = _nearly_over(len(seats))
        return self.request(host, host.key, "POST", "/api/tables", body)

    def holders(self, fits):
        """Each guest and token whose role fits."""
        table, everyone = self.referee.table, self.guests
        held = ((guest, token) for guest in everyone for token in guest.credentials)
        return [(guest, token) for guest, token in held if fits(table.role_of(self.referee.player_of(token)))]

    def move(self, guest, token):
        table = self.referee.table
        moves = table.current.game.legal_moves() if table.current else []
        body = {**self._moment(), "move": str(self.luck.choice(moves or ["pass"]))}
        return self.request(guest, token, "POST", "/moves", body)

    def any(self):
        luck, table = self.luck, self.referee.table
        state, phase = table.state, table.phase
        numbers = range(len(state.seats))
        seat, other = luck.choices(numbers, [1 if each.bot else 4 for each in state.seats], k=2)
        waiter = luck.choice([each.number for each in state.waiting] or [1])
        turn = table.current.game.turn if table.current else None
        friend = self.referee.players.get(luck.choice(self.guests).key, "0")
        is_full = not any(each.is_open for each in state.seats)
        there, name = f"/seats/{seat}", {"name": luck.choice(self.guests).name}
        in_lobby, playing, over = (phase == each for each in ("lobby", "playing", "over"))
        pace = state.proposal.model_dump(exclude={"agreed"}) if state.proposal else self._pace()
        is_offered = any(each.offer and not each.offer.used_by for each in state.seats)
        has_friends = state.host in self.referee.players.values() and len(self.referee.players) > 3
        is_paused = state.clock.paused_at is not None
        is_kept = any(each.invited for each in state.seats)
        claim = {"key": luck.choice(self.offers[-2:] or ["none"]), **name}
        rematch = {"game": state.game_number, "when_ready": luck.random() < 0.5}
        senders = {
            "host": lambda role: role.is_host,
            "seated": lambda role: role.seat is not None,
            "holder": lambda role: role.seat == seat,
            "in charge": lambda role: role.seat == seat or role.is_host,
            "owner": lambda role: role.can_reclaim == seat,
            "waiter": lambda role: role.waiting is not None,
            "to move": lambda role: role.seat == turn,
            "newcomer": None,
            "player": None,
        }
        wishes = [
            (1 + 14 * playing, "to move", "POST", "/moves", None),
            (1 + 30 * (in_lobby and not is_full), "newcomer", "POST", "/seats", name),
            (1, "waiter", "POST", "/seats", {"seat": seat}),
            (0.3 + 20 * (in_lobby and is_full), "host", "POST", "/start", None),
            (0.2 + 3 * in_lobby, "host", "PUT", there, {"occupant": luck.choice(["human", "bot:random"])}),
            (0.2 + in_lobby, "in charge", "POST", f"{there}/swap", {"to": other}),
            (0.2 + in_lobby, "host", "PATCH", "", {"players": luck.choice([2, 3, 4])}),
            (0.2 + in_lobby * (1 + 20 * has_friends), "host", "PUT", f"{there}/friend", {"player": friend}),
            (0.2 + 4 * is_kept, "player", "DELETE", f"{there}/friend", None),
            (1, "host", "PATCH", "", {"settings": self._pace()}),
            (2, "seated", "PUT", "/pace", pace),
            (0.3, "seated", "DELETE", "/pace", None),
            (0.5, "host", "PUT", "/clock", {"paused": state.clock.paused_at is None}),
            (0.2 + 3 * is_paused, "seated", "PUT", "/clock", {"paused": False}),
            (0.2 + in_lobby, "holder", "PUT", f"{there}/swap-request", {"to": other}),
            (0.3 * in_lobby, "seated", "DELETE", f"{there}/swap-request", None),
            (0.05 + 0.5 * (state.game_number > 1 or over), "host", "DELETE", "", None),
            (3, "in charge", "DELETE", there, None),
            (0.5, "in charge", "PUT", f"{there}/name", name),
            (4, "in charge", "POST", f"{there}/offer", None),
            (0.2 + 8 * is_offered, "newcomer", "POST", "/claims", claim),
            (0.3 + 4 * bool(state.seats[seat].claimants), "owner", "POST", f"{there}/reclaim", None),
            (3 * playing, "seated", "PUT", f"{there}/stand-in?once={luck.random() < 0.3}", None),
            (2 * playing, "holder", "DELETE", f"{there}/stand-in", None),
            (3, "newcomer", "POST", "/waiting", {**name, "seat": luck.choice([None, seat])}),
            (0.5, "waiter", "DELETE", f"/waiting/{waiter}", None),
            (0.2 + 3 * bool(state.waiting), "host", "POST", f"/waiting/{waiter}/seat", None),
            (2, "seated", "POST", "/host", None),
            (0.2 + 2 * table.is_solo, "seated", "POST", "/undo", self._moment()),
            (2 * playing, "seated", "POST", "/resign", None),
            (0.3 + 15 * over, "seated", "POST", "/rematch", rematch),
            (1 + 5 * over, "host", "POST", "/lobby", None),
            (2, "seated", "GET", "", None),
            (0.3, "seated", "GET", f"/record?game={luck.randint(1, state.game_number + 1)}", None),
            (0.5, "player", "GET", "/api/players/me/games", None),
            (0.3, "player", "PATCH", "/api/players/me", name),
            (0.4, "player", "DELETE", "/api/players/me", None),
            (2, "seated", "POST", "/api/players", name),
            (2, "player", "POST", "/api/players/me/adoptions", None),
        ]
        weights = [weight * self._moods[number] for number, (weight, *_) in enumerate(wishes)]
        ((_, sender, method, path, body),) = luck.choices(wishes, weights)
        guest, token = self._sender(sender, senders[sender])
        if path == "/moves":
            return self.move(guest, token)
        if path.endswith("adoptions"):
            body = {"code": table.code, "tokens": guest.tokens[-16:]}
        return self.request(guest, token, method, path, body)

    def _sender(self, kind, fits):
        luck, guest = self.luck, self.luck.choice(self.guests)
        if luck.random() < (self._muddle if kind == "newcomer" else 0.1):
            return guest, luck.choice([None, *guest.credentials])
        if kind == "newcomer":
            seated = {each for each, _ in self.holders(lambda role: role.seat is not None)}
            guest = luck.choice([each for each in self.guests if each not in seated] or self.guests)
            own = [token for each, token in self.holders(lambda role: role.has_place) if each is guest]
            return guest, guest.key or (own[-1] if own else None)
        if kind == "player":
            guest = luck.choice([each for each in self.guests if each.key] or self.guests)
            return guest, guest.key
        return luck.choice(
            self.holders(fits) or [(guest, guest.credentials[-1] if guest.credentials else None)]
        )

    def _pace(self):
        return dict(zip(("pace", "turn_seconds"), self.luck.choice(_PACES), strict=True))

    def _moment(self):
        table = self.referee.table
        return {"game": table.state.game_number, "ply": table.current.game.ply if table.current else 0}
