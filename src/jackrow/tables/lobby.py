"""Making a table, and arranging its seats before a game."""

from jackrow.rules.seating import check_table
from jackrow.tables.names import distinct_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.seats import give
from jackrow.tables.state import Person, Seat, TableState, Waiter
from jackrow.tables.table import Role, Table


def new_table(code: str, founder: Person, bots: list[str | None], sides: int | None) -> Table:
    """`bots` has a level for each bot's seat, and None for each person's."""
    _, sides = _shape(len(bots), sides)
    seats = [Seat(bot=bot) for bot in bots]
    state = TableState(
        sides=sides, seats=seats, host_token_hash=founder.token_hash, host_player=founder.player
    )
    return Table(code, 0, state)


def join(table: Table, role: Role, person: Person, wanted: int | None, now: float) -> int:
    """Someone who has a seat is given the same one again."""
    seats, own = table.state.seats, table.role_of(person.id or "")
    if own.seat is not None:
        return own.seat
    if own.can_reclaim is not None:
        give(table, own.can_reclaim, person, now)
        return own.can_reclaim
    if wanted is not None and own.waiting is not None and table.seat(wanted).is_free:
        give(table, wanted, person, now)
        return wanted
    table.require_lobby()
    kept = [
        number for number, seat in enumerate(seats) if seat.invited and seat.invited.player == person.player
    ]
    free = kept or [number for number, seat in enumerate(seats) if seat.is_open and not seat.invited]
    if wanted is None or kept:
        if not free:
            raise Refusal("table_full")
        wanted = free[0]
    elif table.seat(wanted).invited or not table.seat(wanted).is_open:
        raise Refusal("seat_taken")
    _sit(table, wanted, person, table.founder.answers_to(role.credential))
    return wanted


def seat_waiters(table: Table, now: float) -> None:
    """Between games, those who wait get the seats that nobody has, in the order that they came."""
    for waiter in present_waiters(table):
        seats = enumerate(table.state.seats)
        free = [at for at, seat in seats if (seat.is_open or seat.stand_in == "left") and not seat.invited]
        if not free:
            return
        if (own := table.role_of(waiter.id or "").can_reclaim) is not None:  # Or they would have two.
            give(table, own, waiter, now)
        else:
            _sit(table, free[0], waiter, table.founder.answers_to(waiter.id))


def present_waiters(table: Table) -> list[Waiter]:
    return [waiter for waiter in table.state.waiting if not table.is_away(waiter)]


def _sit(table: Table, number: int, person: Person, is_founder: bool) -> None:
    state = table.state
    state.seats[number] = Seat()
    table.end_wait_of(person)
    is_founder = is_founder and not any(seat.has_host_token for seat in state.seats)
    state.seats[number] = Seat(
        name=distinct_name(person.name, (seat.name for seat in state.seats)),
        token_hash=person.token_hash,
        player=person.player,
        is_host=is_founder,
        has_host_token=is_founder,
    )
    table.announce("joined", number)


def fill_seat(table: Table, role: Role, number: int, bot: str | None) -> None:
    role.require_host()
    table.require_lobby()
    if table.seat(number).id:
        raise Refusal("seat_taken")
    table.state.seats[number] = Seat(bot=bot)


def swap_seats(table: Table, role: Role, number: int, other: int) -> None:
    role.require_charge_of(number)
    table.require_lobby()
    mover, displaced = table.seat(number), table.seat(other)
    if displaced.id and other != number and (role.is_deputy or not role.is_host):
        raise Refusal("seat_taken")
    table.state.seats[number], table.state.seats[other] = displaced, mover


def resize(table: Table, role: Role, players: int | None, sides: int | None) -> None:
    role.require_host()
    table.require_lobby()
    state = table.state
    if players is None:
        players = len(state.seats)
    if sides is None and players % state.sides == 0:
        sides = state.sides
    players, sides = _shape(players, sides)
    if (players, sides) == (len(state.seats), state.sides):
        return
    table.require_own_rules()
    people = [(number, seat) for number, seat in enumerate(state.seats) if seat.id]
    if len(people) > players:
        raise Refusal("too_few_seats", people=len(people), players=players)
    bots = [(number, seat) for number, seat in enumerate(state.seats) if seat.bot]
    kept = [(number, seat) for number, seat in enumerate(state.seats) if seat.invited]

    seats = [Seat() for _ in range(players)]
    for number, seat in [*people, *kept, *bots][:players]:
        side = number % state.sides
        free = (place for place in range(players) if seats[place].is_open and not seats[place].invited)
        seats[min(free, key=lambda place: (place % sides != side, place != number))] = seat
    if sides != state.sides:
        if any(state.wins) or state.draws:
            state.scores_aside[state.sides] = state.wins, state.draws
            table.announce("score_aside", None)
        state.wins, state.draws = state.scores_aside.pop(sides, ([0, 0, 0], 0))
    state.seats, state.sides = seats, sides


def _shape(players: int, sides: int | None) -> tuple[int, int]:
    try:
        return check_table(players, sides)
    except ValueError as error:
        raise Refusal("bad_table", cause=error) from None
