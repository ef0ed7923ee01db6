"""How a seat changes hands: leaving, moving to another device, coming back, and who is host."""

import hashlib

from jackrow.tables import clock, stand_ins
from jackrow.tables.names import check_name, distinct_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Offer, Participant, Person, Reaction, Seat
from jackrow.tables.table import Role, Table

OFFER_SECONDS = 600


def occupant_of(seat: Seat) -> str:
    """A public mark that changes when the seat changes hands."""
    return hashlib.sha256(f"{seat.id} {seat.bot} {seat.name}".encode()).hexdigest()[:12]


def require_occupant(table: Table, number: int, expected: str | None) -> None:
    """What someone confirmed for one person must not be done to the next."""
    if expected is not None and expected != occupant_of(table.seat(number)):
        raise Refusal("seat_changed")


def host_is_away(table: Table) -> bool:
    return all(table.is_away(host) for host in _hosts(table))


def vacate(table: Table, role: Role, number: int, now: float) -> None:
    role.require_charge_of(number)
    state, seat, is_own_wish = table.state, table.person_in(number), role.seat == number
    if is_own_wish and seat.owner:
        _give_back(table, number, now)
        return
    if (
        table.is_slow
        and table.phase == "playing"
        and not is_own_wish
        and not clock.is_overdue(table, number, 0, now)
    ):
        raise Refusal("has_time")
    table.announce("left" if is_own_wish else "removed", number)
    state.seats[number] = Seat()
    if table.round:
        state.seats[number] = Seat(
            name=seat.name,
            stand_in="left",
            owner=seat.alone() if is_own_wish else None,
            owner_was_host=is_own_wish and seat.is_host and not seat.is_deputy,
            sealed=not is_own_wish and _is_connected(table, seat),
        )
    if table.phase == "playing":
        table.started().amend_lineup(lambda each: each.seat == number, left=True)
    if seat.is_host:
        hand_hosting_on(table, was_founder=seat.has_host_token)
    table.drop_old_absences()


def hand_hosting_on(table: Table, was_founder: bool) -> None:
    seats = table.state.seats
    others = [number for number, seat in enumerate(seats) if seat.id]
    # With nobody to hand over to, the host token stays, or the table could never be run again.
    if not others:
        return
    if was_founder:
        _revoke_host_token(table)
    if not table.founder.id and not any(seat.is_host and not seat.is_deputy for seat in seats):
        heir = min(others, key=lambda number: (table.is_away(seats[number]), not seats[number].is_deputy))
        _make_host(table, heir, is_deputy=False)


def offer(table: Table, role: Role, number: int, key_hash: str, now: float) -> None:
    seat, by_holder = require_right_to_give(table, role, number), role.seat == number
    if seat.offer and seat.offer.key_hash == key_hash:
        return
    seat.offer = Offer(key_hash=key_hash, expires=now + OFFER_SECONDS, by_holder=by_holder)
    if not by_holder:
        table.announce("seat_offered", number)


def require_right_to_give(table: Table, role: Role, number: int) -> Seat:
    """Whoever gets a seat sees its hand."""
    role.require_charge_of(number)
    seat = table.person_in(number, or_left=True)
    if seat.sealed:
        raise Refusal("seat_sealed")
    is_their_own = role.seat == number or (seat.has_host_token and table.founder.answers_to(role.credential))
    if not is_their_own and _is_connected(table, seat):
        raise Refusal("not_away")
    return seat


def claim(table: Table, key_hash: str, person: Person, now: float) -> int:
    for number, seat in enumerate(table.state.seats):
        if not (offer := seat.offer) or offer.key_hash != key_hash:
            continue
        if offer.used_by == person.id == seat.id:
            return number
        if offer.used_by or now >= offer.expires:
            break
        if not offer.by_holder and _is_connected(table, seat) and not seat.answers_to(person.id):
            raise Refusal("not_away")
        give(table, number, person, now, keep_owner=bool(seat.player) or not offer.by_holder)
        table.state.seats[number].offer = offer.model_copy(update={"used_by": person.id})
        return number
    raise Refusal("bad_key")


def give(table: Table, number: int, person: Person, now: float, keep_owner: bool = True) -> None:
    """Put a person in a seat that somebody else has, or has left."""
    state, seat = table.state, table.state.seats[number]
    if seat.answers_to(person.id):
        return
    if any(other.answers_to(person.id) for other in state.seats):
        raise Refusal("already_seated")
    if seat.owner and seat.owner.answers_to(person.id):
        _give_back(table, number, now)
        return
    if any(other.owner and other.owner.answers_to(person.id) for other in state.seats):
        raise Refusal("already_seated")
    before, has_left = seat.alone(), seat.stand_in == "left"
    if has_left:
        seat.owner, seat.name = None, distinct_name(person.name, _other_names(table, number))
    elif keep_owner or seat.owner:
        seat.owner, seat.lent_to = seat.owner or before, person.name
    elif seat.has_host_token:
        _revoke_host_token(table)
        seat.has_host_token = False
    _seat(table, number, person, now)
    if has_left:
        table.announce("seat_taken_over", number, by=before.name)
    elif seat.owner and person.name:
        table.announce("seat_lent", number, by=person.name)
    else:
        table.announce("seat_moved", number)


def reclaim(table: Table, role: Role, number: int, now: float) -> None:
    if role.seat != number:
        if role.can_reclaim != number:
            raise Refusal("not_your_seat" if role.credential else "needs_token")
        _give_back(table, number, now)


def rename(table: Table, role: Role, number: int, typed: str) -> None:
    role.require_charge_of(number)
    seat = table.person_in(number)
    before, name = seat.name, distinct_name(check_name(typed), _other_names(table, number))
    if name == before:
        return
    seat.name = name
    if seat.owner:
        seat.owner.name = name
    if table.round:
        table.round.amend_lineup(lambda each: (each.seat, each.name) == (number, before), name=name)
    if before:
        table.announce("renamed", number, by=before)


def become_host(table: Table, role: Role) -> None:
    """The absent host stays the real one: a flat battery should not cost anyone their table."""
    number = role.require_seat()
    if role.is_host:
        return
    if not host_is_away(table):
        raise Refusal("host_present")
    _make_host(table, number, is_deputy=True)


def react(table: Table, role: Role, reaction: Reaction) -> None:
    table.announce("reaction", role.require_seat(), reaction)


def _hosts(table: Table) -> list[Person]:
    return [
        host for host in (table.founder, *(seat for seat in table.state.seats if seat.is_host)) if host.id
    ]


def _is_connected(table: Table, seat: Seat) -> bool:
    return bool(seat.player or seat.has_screen or (seat.id and table.is_slow)) and not table.is_away(seat)


def _other_names(table: Table, number: int) -> list[str]:
    return [seat.name for place, seat in enumerate(table.state.seats) if place != number]


def _give_back(table: Table, number: int, now: float) -> None:
    seat = table.state.seats[number]
    if owner := seat.owner:
        if seat.owner_was_host and seat.stand_in == "left":
            for other in table.state.seats:
                other.is_deputy = other.is_host
            seat.is_host, seat.has_host_token = True, table.founder.answers_to(owner.id)
        seat.owner = seat.lent_to = None
        _seat(table, number, owner, now)
        table.announce("seat_reclaimed", number)


def _seat(table: Table, number: int, person: Person, now: float) -> None:
    state, seat = table.state, table.state.seats[number]
    seat.token_hash, seat.player, seat.offer, seat.has_screen = person.token_hash, person.player, None, False
    seat.owner_was_host = False
    table.end_wait_of(person)
    stand_ins.end(table, number, now)
    table.drop_old_absences()
    if table.phase == "playing":
        current = table.started()
        joined = participant_in(table, number).model_copy(update={"since": current.game.ply})
        # Someone who made no move here is left out, or a seat that goes to and fro would grow without end.
        first = current.deal.lineup[: len(state.seats)]
        later = (
            each
            for each in current.deal.lineup[len(first) :]
            if (each.seat, each.since) != (number, joined.since)
        )
        current.amend(lineup=(*first, *later, joined))


def participant_in(table: Table, number: int) -> Participant:
    seat = table.state.seats[number]
    return Participant(
        seat=number,
        name=seat.lent_to or seat.name,
        bot=seat.bot,
        token_hash=seat.token_hash,
        player=seat.player,
        left=seat.stand_in == "left",
    )


def _make_host(table: Table, number: int, is_deputy: bool) -> None:
    seat = table.state.seats[number]
    seat.is_host, seat.is_deputy = True, is_deputy
    table.announce("new_host", number)


def _revoke_host_token(table: Table) -> None:
    table.state.host_token_hash = table.state.host_player = None
