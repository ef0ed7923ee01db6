"""A table: its seats, and the game being played at it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from jackrow.records import parse_record
from jackrow.rules.game import Game
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Deal, Notice, NoticeKind, Participant, Person, Reaction, Seat, TableState

Mover = Literal["player", "bot", "clock", "fallback"]
"""The last is the stand-in bot, moving for a seat's own bot that failed."""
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
    """What a credential is good for at one table."""

    seat: int | None = None
    is_host: bool = False
    is_deputy: bool = False
    waiting: int | None = None
    """Their number among those who wait."""
    can_reclaim: int | None = None
    """The seat that is theirs, though they don't hold it."""
    credential: str | None = None

    @property
    def has_place(self) -> bool:
        return self.is_host or self.seat is not None or self.waiting is not None

    def require_host(self) -> None:
        """For what keeps the evening going, which a deputy may do too."""
        if not self.is_host:
            raise self._refusal("host_only")

    def require_real_host(self) -> None:
        self.require_host()
        if self.is_deputy:
            raise Refusal("real_host_only")

    def require_seat(self) -> int:
        if self.seat is None:
            raise self._refusal("needs_seat")
        return self.seat

    def require_member(self) -> None:
        if self.seat is None:
            self.require_host()

    def require_charge_of(self, seat: int) -> None:
        if self.seat != seat:
            if not self.is_host:
                raise self._refusal("not_your_seat")
            self.require_real_host()

    def _refusal(self, reason: str) -> Refusal:
        return Refusal("needs_token" if self == ANONYMOUS else reason)


ANONYMOUS = Role()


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
                deal.players,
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

    def amend(self, **changes: object) -> None:
        self.deal = self.deal.model_copy(update=changes)

    def amend_lineup(self, chosen: Callable[[Participant], bool], **changes: object) -> None:
        lineup = (each.model_copy(update=changes) if chosen(each) else each for each in self.deal.lineup)
        self.amend(lineup=tuple(lineup))

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.deal.stopped

    @property
    def winner(self) -> int | None:
        if not self.deal.stopped:
            return None if self.game.winner in self.deal.conceded_sides else self.game.winner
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

    def person_in(self, number: int, or_left: bool = False) -> Seat:
        seat = self.seat(number)
        if not seat.id and not (or_left and seat.stand_in == "left"):
            raise Refusal("seat_empty")
        return seat

    def name_of(self, role: Role) -> str | None:
        return None if role.seat is None else self.state.seats[role.seat].name

    @property
    def founder(self) -> Person:
        """Who made the table, seated or not."""
        return Person(token_hash=self.state.host_token_hash, player=self.state.host_player)

    def role_of(self, credential: str) -> Role:
        """It has no place if the credential is not, or no longer, one of this table's."""
        state = self.state
        is_founder = credential in (state.host_token_hash, state.host_player)
        owned = None
        for number, seat in enumerate(state.seats):
            if seat.answers_to(credential):
                is_deputy = seat.is_deputy and not is_founder
                return Role(number, seat.is_host or is_founder, is_deputy, credential=credential)
            if seat.owner and seat.owner.answers_to(credential):
                owned = number
        waiting = next((waiter.number for waiter in state.waiting if waiter.answers_to(credential)), None)
        return Role(None, is_founder, False, waiting, owned, credential)

    @property
    def people(self) -> list[Person]:
        """All who have a place here. The founder may be listed twice."""
        everyone = (*self.state.seats, self.founder, *self.state.waiting)
        return [person for person in everyone if person.id]

    @property
    def ids(self) -> set[str]:
        return {person.id for person in self.people if person.id}

    def ids_for(self, credentials: Iterable[str]) -> set[str]:
        """The ids of the people here who have one of these credentials."""
        given = set(credentials)
        return {each.id for each in self.people if each.id and given & {each.token_hash, each.player}}

    def is_away(self, person: Person) -> bool:
        absence = self.state.absences.get(person.id or "")
        return absence is not None and absence.confirmed

    def drop_old_absences(self) -> None:
        """Call it when someone has lost their place."""
        ids = self.ids
        self.state.absences = {person: note for person, note in self.state.absences.items() if person in ids}

    def end_wait_of(self, person: Person) -> None:
        """Call it when someone has got a seat."""
        self.state.waiting = [waiter for waiter in self.state.waiting if not waiter.answers_to(person.id)]
        for seat in self.state.seats:
            if seat.invited and seat.invited.player == person.player:
                seat.invited = None

    @property
    def is_slow(self) -> bool:
        return self.state.clock.pace == "slow"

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
    def people_playing(self) -> int:
        return sum(self.bot_for(number) is None for number in range(len(self.state.seats)))

    @property
    def is_on_hold(self) -> bool:
        """Bots don't finish people's game among themselves."""
        has_people = any(seat.bot is None for seat in self.state.seats)
        return self.phase == "playing" and has_people and not self.people_playing

    @property
    def score(self) -> tuple[list[int], int]:
        """The evening's wins by side, and its draws."""
        wins, draws = self.state.wins[: self.state.sides], self.state.draws
        if self.round and self.round.winner is not None:
            wins[self.round.winner] += 1
        return wins, draws + (self.round is not None and self.round.ending == "draw")

    def announce(
        self, kind: NoticeKind, seat: int | None, reaction: Reaction | None = None, by: str | None = None
    ) -> None:
        earlier = self.state.notices
        name = "" if seat is None else self.state.seats[seat].name
        notice = Notice(
            id=earlier[-1].id + 1 if earlier else 1, kind=kind, seat=seat, name=name, reaction=reaction, by=by
        )
        self.state.notices = [*earlier, notice][-_NOTICES_KEPT:]
