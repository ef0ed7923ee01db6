"""Making a table, and arranging its seats before a game."""

from jackrow.rules.seating import check_table
from jackrow.tables.names import Person, look_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.seats import give
from jackrow.tables.state import QueuedPlayer, Seat, TableState
from jackrow.tables.table import Table


def new_table(code: str, host: Person, bots: list[str | None], sides: int | None) -> Table:
    """Makes a table in its lobby. `bots` has a level for each bot's seat, and None for each person's."""
    _, sides = _shape(len(bots), sides)
    state = TableState(sides=sides, seats=[Seat(bot=bot) for bot in bots], host=host.id)
    return Table(code, 0, state, people={host.id: host})


def join(table: Table, person: Person, wanted: int | None, now: float) -> int:
    """Take a seat. Someone who has one is given the same one again."""
    seats, own = table.state.seats, table.role_of(person.id)
    if own.seat is not None:
        return own.seat
    if (theirs := _seat_to_take_over(table, person, own, wanted)) is not None:
        table.people[person.id] = person
        give(table, theirs, person, now)
        return theirs
    table.require_lobby()
    kept = [number for number, seat in enumerate(seats) if seat.invited == person.id]
    free = kept or [number for number, seat in enumerate(seats) if seat.is_open and not seat.invited]
    if wanted is None or kept:
        if not free:
            raise Refusal("table_full")
        wanted = free[0]
    elif table.seat(wanted).invited or not table.seat(wanted).is_open:
        raise Refusal("seat_taken")
    _sit(table, wanted, person)
    return wanted


def _seat_to_take_over(table: Table, person: Person, own: Role, wanted: int | None) -> int | None:
    if own.can_reclaim is not None:
        return own.can_reclaim
    if wanted is not None:
        return wanted if own.waiting is not None and table.can_be_taken(wanted) else None
    if table.current or not person.name:
        return None
    # Under the name of someone who is away, it is that person on a new phone. A lobby has no hand to guard.
    namesakes = (
        number
        for number, seat in enumerate(table.state.seats)
        if table.is_away(seat.holder) and look_of(table.person(seat.holder).name) == look_of(person.name)
    )
    return next(namesakes, None)


def seat_waiters(table: Table, now: float) -> None:
    """Between games, gives the seats that nobody has to those who wait, in the order that they came."""
    for queued in list(table.state.waiting):
        person, own = table.person(queued.player), table.role_of(queued.player)
        if own.waiting is None or table.is_away(person.id):
            continue
        seats = enumerate(table.state.seats)
        free = [at for at, seat in seats if (seat.is_open or seat.gone) and not seat.invited]
        if (asked_for := table.seat_of(queued.asks_for)) is not None:
            if table.current is None and table.is_away(queued.asks_for) and own.can_reclaim is None:
                give(table, asked_for, person, now)
        elif free and own.can_reclaim is not None:  # Or they would have two.
            give(table, own.can_reclaim, person, now)
        elif free:
            _sit(table, free[0], person)


def shut_out(table: Table) -> list[QueuedPlayer]:
    """The waiting players who are present, and want a seat of their own."""
    return [
        each
        for each in table.state.waiting
        if not table.is_away(each.player)
        and table.seat_of(each.player) is None
        and table.seat_of(each.asks_for) is None
    ]


def _sit(table: Table, number: int, person: Person) -> None:
    table.people[person.id] = person
    table.state.seats[number] = Seat(player=person.id)
    table.announce("joined", number)


def fill_seat(table: Table, role: Role, number: int, bot: str | None) -> None:
    role.require_host()
    table.require_lobby()
    if table.seat(number).holder:
        raise Refusal("seat_taken")
    table.state.seats[number] = Seat(bot=bot)


def swap_seats(table: Table, role: Role, number: int, other: int) -> None:
    """Swaps two seats in the lobby. Only the host can displace a person who has not asked for it."""
    role.require_charge_of(number)
    table.require_lobby()
    mover, displaced = table.seat(number), table.seat(other)
    is_agreed = other == number or not displaced.holder or displaced.swap_with == mover.holder
    if not is_agreed and (role.is_deputy or not role.is_host):
        raise Refusal("seat_taken")
    mover.swap_with = displaced.swap_with = None
    table.state.seats[number], table.state.seats[other] = displaced, mover


def ask_to_swap(table: Table, role: Role, number: int, other: int) -> None:
    if role.require_seat() != number:
        raise Refusal("not_your_seat")
    table.require_lobby()
    seat, wanted = table.seat(number), table.person_in(other).holder
    if other != number and seat.swap_with != wanted:
        seat.swap_with = wanted
        table.announce("swap_asked", number, by=wanted)


def end_swap_request(table: Table, role: Role, number: int) -> None:
    """Ends a request to swap: the asker withdraws it, or the host or the person who was asked declines."""
    seat = table.seat(number)
    if role.seat is None or role.player != seat.swap_with:
        role.require_charge_of(number)
    if seat.swap_with and role.seat != number:
        table.announce("swap_declined", number, by=role.player)
    seat.swap_with = None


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
    people = [(number, seat) for number, seat in enumerate(state.seats) if seat.holder]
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
