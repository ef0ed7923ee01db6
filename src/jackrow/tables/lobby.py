"""Making a table, and arranging its seats before a game."""

from jackrow.rules.seating import check_table
from jackrow.tables.names import check_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Seat, TableState
from jackrow.tables.table import Role, Table


def new_table(code: str, host_token_hash: str, bots: list[str | None], sides: int | None) -> Table:
    """`bots` has a level for each bot's seat, and None for each person's."""
    _, sides = _shape(len(bots), sides)
    seats = [Seat(bot=bot) for bot in bots]
    return Table(code, 0, TableState(sides=sides, seats=seats, host_token_hash=host_token_hash))


def join(table: Table, role: Role, token_hash: str, name: str | None, wanted: int | None) -> int:
    seats, name = table.state.seats, check_name(name)
    table.require_lobby()
    if wanted is None:
        wanted = next((number for number, seat in enumerate(seats) if seat.is_open), None)
        if wanted is None:
            raise Refusal("table_full")
    elif not table.seat(wanted).is_open:
        raise Refusal("seat_taken")
    is_founder = role == Role(is_host=True) and not any(seat.has_host_token for seat in seats)
    seats[wanted] = Seat(name=name, token_hash=token_hash, is_host=is_founder, has_host_token=is_founder)
    table.announce("joined", wanted)
    return wanted


def fill_seat(table: Table, role: Role, number: int, bot: str | None) -> None:
    role.require_host()
    table.require_lobby()
    if table.seat(number).token_hash:
        raise Refusal("seat_taken")
    table.state.seats[number] = Seat(bot=bot)


def swap_seats(table: Table, role: Role, number: int, other: int) -> None:
    role.require_charge_of(number)
    table.require_lobby()
    mover, displaced = table.seat(number), table.seat(other)
    if displaced.token_hash and other != number and not role.is_host:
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
    people = [(number, seat) for number, seat in enumerate(state.seats) if seat.token_hash]
    if len(people) > players:
        raise Refusal("too_few_seats", people=len(people), players=players)
    bots = [(number, seat) for number, seat in enumerate(state.seats) if seat.bot]

    seats = [Seat() for _ in range(players)]
    for number, seat in [*people, *bots][:players]:
        side = number % state.sides
        free = (place for place in range(players) if seats[place].is_open)
        seats[min(free, key=lambda place: (place % sides != side, place != number))] = seat
    if sides != state.sides:
        state.wins, state.draws = [0, 0, 0], 0
    state.seats, state.sides = seats, sides


def _shape(players: int, sides: int | None) -> tuple[int, int]:
    try:
        return check_table(players, sides)
    except ValueError as error:
        raise Refusal("bad_table", cause=error) from None
