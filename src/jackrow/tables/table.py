"""A table: its seats, and the game being played at it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from jackrow.tables.events import Announced, Event
from jackrow.tables.names import Person
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import Notice, NoticeKind, Reaction, Seat, TableState
from jackrow.tables.table_game import TableGame

Phase = Literal["lobby", "playing", "over"]

STAND_IN_BOT = "medium"
_NOTICES_KEPT = 8
_LASTING_NOTICES: set[NoticeKind] = {
    *("left", "removed", "resigned", "timed_out", "turn_missed", "stand_in", "new_host", "called_off"),
    *("seat_offered", "seat_moved", "seat_lent", "seat_taken_over", "owner_link"),
    *("invitation_declined", "pace_declined", "now_live", "now_slow"),
}
"""The notices that someone who comes back needs to hear.

They have their own quota, so chatter can't bury them.
"""


@dataclass
class Table:
    """A table's seats, game and people.

    One that others can see is never changed: a change is made on a `copy`, and stored first.
    """

    code: str
    version: int
    state: TableState
    current: TableGame | None = None
    """The game on the table, running or over. None in the lobby."""
    people: dict[str, Person] = field(default_factory=dict)
    """Those whom the table mentions, by id. They are stored as players, and not with the table."""
    events: list[Event] = field(default_factory=list)
    """What has happened to this copy."""

    def copy(self) -> "Table":
        now = self.current
        played = now and TableGame(now.header, now.game.copy(), now.log.copy())
        return Table(self.code, self.version, self.state.copy(), played, self.people.copy())

    def same_as(self, other: "Table") -> bool:
        mine, theirs = (
            table.current and (table.current.header, table.current.log) for table in (self, other)
        )
        return mine == theirs and self.state == other.state

    @property
    def phase(self) -> Phase:
        return "lobby" if self.current is None else "over" if self.current.is_over else "playing"

    def require_lobby(self) -> None:
        if self.current:
            raise Refusal("already_started")

    def require_own_rules(self) -> None:
        if self.state.opening:
            raise Refusal(
                "bad_table", cause="this table goes on from a record, which sets its size and rules"
            )

    def can_be_taken(self, number: int) -> bool:
        """Whether a waiting player may have this seat. One that has resigned could never move."""
        has_resigned = self.phase == "playing" and number in self.started().header.resigned_seats
        return self.seat(number).is_free and not has_resigned

    def started(self) -> TableGame:
        if self.current is None:
            raise Refusal("not_started")
        return self.current

    def running(self) -> TableGame:
        if self.started().is_over:
            raise Refusal("game_over")
        return self.started()

    def seat(self, number: int) -> Seat:
        if number not in range(len(self.state.seats)):
            raise Refusal("no_seat", seat=number)
        return self.state.seats[number]

    def person_in(self, number: int, or_left: bool = False) -> Seat:
        seat = self.seat(number)
        if not seat.holder and not (or_left and seat.gone):
            raise Refusal("seat_empty")
        return seat

    def seat_of(self, player: str | None) -> int | None:
        if player:
            for number, seat in enumerate(self.state.seats):
                if seat.player == player and not seat.gone:
                    return number
        return None

    def role_of(self, player: str) -> Role:
        state = self.state
        is_host = player == state.host
        if (seat := self.seat_of(player)) is not None:
            is_deputy = not is_host and player in state.deputies
            return Role(seat, is_host or is_deputy, is_deputy, player=player)
        waiting = next((each.number for each in state.waiting if each.player == player), None)
        owned = next((number for number, seat in enumerate(state.seats) if player in seat.claimants), None)
        return Role(None, is_host, False, waiting, owned, player)

    @property
    def members(self) -> set[str]:
        """All who have a place here: a seat, a place in the queue, or the host's."""
        state = self.state
        everyone = (
            state.host,
            *(seat.holder for seat in state.seats),
            *(each.player for each in state.waiting),
        )
        return {each for each in everyone if each}

    def has_any_of(self, players: Iterable[str]) -> bool:
        return not self.members.isdisjoint(players)

    def person(self, player: str | None) -> Person:
        """Looks a player up by id. Someone who has been forgotten has no name."""
        return self.people.get(player or "") or Person(player or "")

    def is_away(self, player: str | None) -> bool:
        absence = self.state.absences.get(player or "")
        return absence is not None and absence.confirmed

    @property
    def player_to_move(self) -> str | None:
        if self.current is None or self.current.is_over:
            return None
        turn = self.current.game.turn
        return None if self.bot_for(turn) else self.state.seats[turn].holder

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
        resigned = self.current is not None and number in self.current.header.resigned_seats
        return seat.bot or (STAND_IN_BOT if seat.stand_in or seat.gone or resigned else None)

    @property
    def people_playing(self) -> int:
        return sum(self.bot_for(number) is None for number in range(len(self.state.seats)))

    @property
    def is_on_hold(self) -> bool:
        """Whether the game waits because no person is playing.

        Bots don't finish people's game among themselves.
        """
        has_people = any(seat.bot is None for seat in self.state.seats)
        return self.phase == "playing" and has_people and not self.people_playing

    @property
    def score(self) -> tuple[list[int], int]:
        """The evening's wins by side, and its draws."""
        wins, draws = self.state.wins[: self.state.sides], self.state.draws
        if self.current and self.current.winner is not None:
            wins[self.current.winner] += 1
        return wins, draws + (self.current is not None and self.current.ending == "draw")

    def announce(
        self,
        kind: NoticeKind,
        seat: int | None,
        by: str | None = None,
        reaction: Reaction | None = None,
        bot: str | None = None,
        about: str | None = None,
    ) -> None:
        """Add a notice. It is about the seat's player, unless it says whom it is `about`."""
        earlier = self.state.notices
        player = about or (None if seat is None else self.state.seats[seat].player)
        number = earlier[-1].id + 1 if earlier else 1
        notices = [
            *earlier,
            Notice(id=number, kind=kind, seat=seat, player=player, by=by, reaction=reaction, bot=bot),
        ]
        lasting = [each for each in notices[:-_NOTICES_KEPT] if each.kind in _LASTING_NOTICES]
        self.state.notices = lasting[-_NOTICES_KEPT:] + notices[-_NOTICES_KEPT:]
        self.events.append(Announced(kind))
