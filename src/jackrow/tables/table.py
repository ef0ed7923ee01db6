"""A table: its seats, and the game being played at it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from jackrow.records import parse_record
from jackrow.rules.game import Game
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Deal, Notice, NoticeKind, Reaction, Seat, TableState

Mover = Literal["player", "bot", "clock"]
Phase = Literal["lobby", "playing", "over"]
Ending = Literal["sequences", "draw", "resignation", "abandoned"]

STAND_IN_BOT = "medium"
_NOTICES_KEPT = 8


class LoggedMove(NamedTuple):
    move: str
    """As played, naming its fives wherever there was a choice."""
    request: str
    """As asked for, to know the same request when it comes again."""
    mover: Mover


class Role(NamedTuple):
    """What a token is good for at one table."""

    seat: int | None = None
    is_host: bool = False

    def require_host(self) -> None:
        if not self.is_host:
            raise self._refusal("host_only")

    def require_seat(self) -> int:
        if self.seat is None:
            raise self._refusal("needs_seat")
        return self.seat

    def require_member(self) -> None:
        if self.seat is None:
            self.require_host()

    def require_charge_of(self, seat: int) -> None:
        if not self.is_host and self.seat != seat:
            raise self._refusal("not_your_seat")

    def _refusal(self, reason: str) -> Refusal:
        return Refusal("needs_token" if self == WATCHER else reason)


WATCHER = Role()


@dataclass
class Round:
    """One game at a table, which is its deal and its log; `game` follows from them."""

    deal: Deal
    game: Game
    log: list[LoggedMove] = field(default_factory=list)

    @classmethod
    def replay(cls, deal: Deal, log: list[LoggedMove]) -> Self:
        if deal.opening is None:
            game = Game(
                len(deal.names),
                deal.sides,
                int(deal.seed, 16),
                first=deal.first,
                rules=deal.rules.house_rules(),
            )
        else:
            game = parse_record(deal.opening).game()
        for logged in log:
            game.play(logged.move)
        return cls(deal, game, log)

    @property
    def first_logged_ply(self) -> int:
        """Above 0 in a game that goes on from a record."""
        return self.game.ply - len(self.log)

    def logged(self, ply: int) -> LoggedMove | None:
        return self.log[ply - self.first_logged_ply] if self.first_logged_ply <= ply < self.game.ply else None

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.deal.stopped

    @property
    def winner(self) -> int | None:
        if not self.deal.stopped:
            return self.game.winner
        standing = set(range(self.deal.sides)) - set(self.deal.conceded_sides)
        return standing.pop() if len(standing) == 1 else None

    @property
    def ending(self) -> Ending | None:
        if self.deal.stopped:
            return "abandoned" if self.winner is None else "resignation"
        if self.game.is_over:
            return "draw" if self.winner is None else "sequences"
        return None


@dataclass
class Table:
    """A table that others can see is never changed: a change is made on a `copy`, and stored first."""

    code: str
    version: int
    state: TableState
    round: Round | None = None
    """None in the lobby."""

    def copy(self) -> "Table":
        # Several times faster than a deep copy.
        state = TableState.model_validate_json(self.state.model_dump_json())
        now = self.round
        return Table(self.code, self.version, state, now and Round(now.deal, now.game.copy(), now.log.copy()))

    def same_as(self, other: "Table") -> bool:
        mine, theirs = (table.round and (table.round.deal, table.round.log) for table in (self, other))
        return mine == theirs and self.state == other.state

    @property
    def phase(self) -> Phase:
        return "lobby" if self.round is None else "over" if self.round.is_over else "playing"

    def require_lobby(self) -> None:
        if self.round:
            raise Refusal("already_started")

    def require_own_rules(self) -> None:
        if self.state.opening:
            raise Refusal(
                "bad_table", cause="this table goes on from a record, which sets its size and rules"
            )

    def started(self) -> Round:
        if self.round is None:
            raise Refusal("not_started")
        return self.round

    def running(self) -> Round:
        if self.started().is_over:
            raise Refusal("game_over")
        return self.started()

    def seat(self, number: int) -> Seat:
        if number not in range(len(self.state.seats)):
            raise Refusal("no_seat", seat=number)
        return self.state.seats[number]

    def role_of(self, token_hash: str) -> Role:
        """`WATCHER` for a token that is not, or no longer, one of this table's."""
        for number, seat in enumerate(self.state.seats):
            if seat.token_hash == token_hash:
                return Role(number, seat.is_host)
        return Role(is_host=token_hash == self.state.host_token_hash)

    @property
    def token_hashes(self) -> set[str]:
        hashes = (self.state.host_token_hash, *(seat.token_hash for seat in self.state.seats))
        return {token_hash for token_hash in hashes if token_hash}

    @property
    def is_solo(self) -> bool:
        """Whether one person plays against bots alone."""
        return sum(seat.bot is None for seat in self.state.seats) == 1

    @property
    def hints_allowed(self) -> bool:
        return self.is_solo or self.state.hints

    def bot_for(self, number: int) -> str | None:
        """The bot that plays this seat now, if one does."""
        seat = self.state.seats[number]
        resigned = self.round is not None and number in self.round.deal.resigned_seats
        return seat.bot or (STAND_IN_BOT if seat.stand_in or resigned else None)

    @property
    def score(self) -> tuple[list[int], int]:
        """The evening's wins by side, and its draws."""
        wins, draws = self.state.wins[: self.state.sides], self.state.draws
        if self.round and self.round.winner is not None:
            wins[self.round.winner] += 1
        return wins, draws + (self.round is not None and self.round.ending == "draw")

    def announce(self, kind: NoticeKind, seat: int | None, reaction: Reaction | None = None) -> None:
        earlier = self.state.notices
        name = "" if seat is None else self.state.seats[seat].name
        notice = Notice(
            id=earlier[-1].id + 1 if earlier else 1, kind=kind, seat=seat, name=name, reaction=reaction
        )
        self.state.notices = [*earlier, notice][-_NOTICES_KEPT:]
