"""How a seat changes hands: leaving, moving to another device, and coming back."""

import hashlib

from jackrow.tables import clock, hosting, people, stand_ins
from jackrow.tables.events import Remembered
from jackrow.tables.names import Person, look_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import Offer, Participant, Reaction, Seat
from jackrow.tables.table import Table

OFFER_SECONDS = 600


def occupant_of(seat: Seat) -> str:
    """A public mark that changes when the seat changes hands."""
    return hashlib.sha256(f"{seat.player} {seat.bot} {bool(seat.gone)}".encode()).hexdigest()[:12]


def require_same_player(table: Table, number: int, expected: str | None) -> None:
    """Refuses if the seat has changed hands, so that an action meant for one person can't hit the next."""
    if expected is not None and expected != occupant_of(table.seat(number)):
        raise Refusal("seat_changed")


def vacate(table: Table, role: Role, number: int, now: float) -> None:
    """Leave a seat, or remove its player. Once there is a game, a bot stands in."""
    hosting.require_say_over(table, role, number)
    seat, is_own_wish = table.person_in(number), role.seat == number
    is_slow_game = table.is_slow and table.phase == "playing"
    if is_slow_game and not is_own_wish and not clock.is_overdue(table, number, 0, now):
        raise Refusal("has_time")
    table.announce("left" if is_own_wish else "removed", number, by=None if is_own_wish else role.player)
    if table.current is None:
        table.state.seats[number] = Seat()
    elif is_own_wish:
        table.state.seats[number] = Seat(player=seat.player, former=seat.former, gone="left")
    else:
        is_here = _is_connected(table, seat)
        table.state.seats[number] = Seat(player=seat.player, gone="sealed" if is_here else "removed")
    if table.phase == "playing":
        table.started().amend_lineup(lambda each: each.seat == number, left=True)
    if seat.player == table.state.host:
        hosting.step_down(table)


def offer(table: Table, role: Role, number: int, key_hash: str, asked_with: str | None, now: float) -> None:
    seat, by_holder = require_right_to_give(table, role, number), role.seat == number
    if seat.offer and seat.offer.key_hash == key_hash:
        return
    seat.offer = Offer(
        key_hash=key_hash, expires=now + OFFER_SECONDS, by_holder=by_holder, asked_with=asked_with
    )
    table.events.append(Remembered(key_hash))
    if not by_holder:
        table.announce("seat_offered", number, by=role.player)


def require_right_to_give(table: Table, role: Role, number: int) -> Seat:
    """Refuses unless the role may give this seat away, since whoever gets a seat sees its hand."""
    hosting.require_say_over(table, role, number)
    seat = table.person_in(number, or_left=True)
    if seat.gone == "sealed":
        raise Refusal("seat_sealed")
    if role.seat != number and _is_connected(table, seat):
        raise Refusal("not_away")
    return seat


def claim(table: Table, key_hash: str, person: Person, now: float) -> int:
    """Take the seat that was offered with this key."""
    for number, seat in enumerate(table.state.seats):
        if not (offer := seat.offer) or offer.key_hash != key_hash:
            continue
        if offer.used_by == person.id == seat.holder:
            return number
        if offer.used_by or now >= offer.expires:
            break
        if not offer.by_holder and _is_connected(table, seat) and seat.holder != person.id:
            raise Refusal("not_away")
        giver = table.person(seat.holder)
        # A guest who moves their own seat means their token to stop, and has no list to come back from.
        give(table, number, person, now, can_come_back=not (offer.by_holder and giver.is_guest))
        seat.offer = offer.model_copy(update={"used_by": person.id})
        if offer.by_holder and person.id != giver.id == table.state.host:
            hosting.step_down(table, heir=person.id)
        return number
    raise Refusal("bad_key")


def give(table: Table, number: int, person: Person, now: float, can_come_back: bool = True) -> None:
    """Put a person in a seat that somebody else has, or has left."""
    seat, own = table.state.seats[number], table.role_of(person.id)
    if own.seat == number:
        return
    if own.can_reclaim == number:
        reclaim(table, own, number, now)
        return
    if own.seat is not None or own.can_reclaim is not None:
        raise Refusal("already_seated")
    before, has_left = table.person(seat.player), bool(seat.gone)
    table.people[person.id] = person
    seat.former = None if has_left else seat.former or (before.id if can_come_back else None)
    if not (has_left or person.name):
        people.set_name(table, person.id, before.name)
    _seat(table, number, person.id, now)
    if has_left:
        table.announce("seat_taken_over", number, by=before.id)
    elif is_lent(table, seat):
        table.announce("seat_lent", number, about=seat.former, by=person.id)
    else:
        table.announce("seat_moved", number)


def is_lent(table: Table, seat: Seat) -> bool:
    """Whether the seat went to somebody else's device. Under the same name, it only went to a new one."""
    own, holder = table.person(seat.former).name, table.person(seat.holder).name
    return bool(own and holder) and look_of(own) != look_of(holder)


def own_player(table: Table, seat: Seat) -> str | None:
    """Whose seat it is, and whose name it shows."""
    return seat.former if seat.former and is_lent(table, seat) else seat.player


def reclaim(table: Table, role: Role, number: int, now: float) -> None:
    if role.seat == number:
        return
    if role.can_reclaim != number or not role.player:
        raise Refusal("not_your_seat" if role.player else "needs_token")
    seat = table.state.seats[number]
    if seat.former == role.player:
        seat.former = None
    _seat(table, number, role.player, now)
    hosting.welcome_back(table, role.player)
    table.announce("seat_reclaimed", number)


def react(table: Table, role: Role, reaction: Reaction) -> None:
    table.announce("reaction", role.require_seat(), reaction=reaction)


def participant_in(table: Table, number: int) -> Participant:
    seat = table.state.seats[number]
    return Participant(
        seat=number, player=seat.player, bot=seat.bot, left=bool(seat.gone), absent=bool(seat.gone)
    )


def _is_connected(table: Table, seat: Seat) -> bool:
    if not seat.holder or table.is_away(seat.holder):
        return False
    return seat.has_screen or table.is_slow or not table.person(seat.holder).is_guest


def _seat(table: Table, number: int, player: str, now: float) -> None:
    state, seat = table.state, table.state.seats[number]
    people.end_requests_for(table, seat.player)
    stand_ins.end(table, number, now)
    seat.player, seat.gone, seat.offer, seat.has_screen = player, None, None, False
    if table.phase == "playing":
        current = table.started()
        joined = participant_in(table, number).model_copy(update={"since": current.game.ply})
        # Someone who made no move here is left out, or a seat that goes to and fro would grow without end.
        first = current.header.lineup[: len(state.seats)]
        later = (
            each
            for each in current.header.lineup[len(first) :]
            if (each.seat, each.since) != (number, joined.since)
        )
        current.amend(lineup=(*first, *later, joined))
