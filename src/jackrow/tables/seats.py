"""How a seat changes hands: leaving, moving to another device, stand-ins, and who is host."""

from jackrow.tables import clock
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Offer, Reaction, Seat
from jackrow.tables.table import Role, Table

OFFER_SECONDS = 600


def is_away(table: Table, token_hash: str | None) -> bool:
    absence = table.state.absences.get(token_hash or "")
    return absence is not None and absence.confirmed


def host_is_away(table: Table) -> bool:
    hosts = [token_hash for token_hash in table.token_hashes if table.role_of(token_hash).is_host]
    return all(is_away(table, token_hash) for token_hash in hosts)


def vacate(table: Table, role: Role, number: int) -> None:
    role.require_charge_of(number)
    state, seat = table.state, _person(table, number, or_left=False)
    table.announce("left" if role.seat == number else "removed", number)
    state.seats[number] = Seat(name=seat.name, stand_in="left") if table.round else Seat()
    _forget(table, seat.token_hash)
    others = [place for place, other in enumerate(state.seats) if other.token_hash]
    # With nobody to hand over to, the host token stays, or the table could never be run again.
    if not others or not seat.is_host:
        return
    if seat.has_host_token:
        _revoke_host_token(table)
    if not any(table.role_of(token_hash).is_host for token_hash in table.token_hashes):
        _make_host(table, min(others, key=lambda place: is_away(table, state.seats[place].token_hash)))


def offer(table: Table, role: Role, number: int, key_hash: str, now: float) -> None:
    role.require_charge_of(number)
    _person(table, number, or_left=True).offer = Offer(key_hash=key_hash, expires=now + OFFER_SECONDS)
    if role.seat != number:
        table.announce("seat_offered", number)


def claim(table: Table, key_hash: str, token_hash: str, now: float) -> int:
    for number, seat in enumerate(table.state.seats):
        if seat.offer and seat.offer.key_hash == key_hash and now < seat.offer.expires:
            _forget(table, seat.token_hash)
            if seat.has_host_token:
                _revoke_host_token(table)
            seat.token_hash, seat.offer, seat.has_host_token = token_hash, None, False
            _end_stand_in(table, number, now)
            table.announce("seat_moved", number)
            return number
    raise Refusal("bad_key")


def stand_in(table: Table, role: Role, number: int) -> None:
    role.require_member()
    table.running()
    seat = _person(table, number, or_left=True)
    if seat.stand_in:
        return
    if role.seat != number and not is_away(table, seat.token_hash):
        raise Refusal("not_away")
    seat.stand_in = "break" if role.seat == number else "away"
    table.announce("stand_in", number)


def dismiss_stand_in(table: Table, role: Role, number: int, now: float) -> None:
    if role.require_seat() != number:
        raise Refusal("not_your_seat")
    take_back(table, number, now)


def take_back(table: Table, number: int, now: float) -> None:
    if table.state.seats[number].stand_in:
        _end_stand_in(table, number, now)
        table.announce("returned", number)


def become_host(table: Table, role: Role) -> None:
    """The absent host stays one too: a flat battery should not cost anyone their table."""
    number = role.require_seat()
    if role.is_host:
        return
    if not host_is_away(table):
        raise Refusal("host_present")
    _make_host(table, number)


def react(table: Table, role: Role, reaction: Reaction) -> None:
    table.announce("reaction", role.require_seat(), reaction)


def _person(table: Table, number: int, or_left: bool) -> Seat:
    seat = table.seat(number)
    if not seat.token_hash and not (or_left and seat.stand_in == "left"):
        raise Refusal("seat_empty")
    return seat


def _end_stand_in(table: Table, number: int, now: float) -> None:
    seat = table.state.seats[number]
    if seat.stand_in and table.round and table.round.game.turn == number:
        clock.restart_turn(table, now)
    seat.stand_in = None


def _make_host(table: Table, number: int) -> None:
    table.state.seats[number].is_host = True
    table.announce("new_host", number)


def _revoke_host_token(table: Table) -> None:
    _forget(table, table.state.host_token_hash)
    table.state.host_token_hash = None


def _forget(table: Table, token_hash: str | None) -> None:
    table.state.absences.pop(token_hash or "", None)
