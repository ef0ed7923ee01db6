"""What happens at a table when someone is renamed, or a guest is merged into a player."""

from collections.abc import Iterable

from jackrow.tables.events import Merged, Renamed
from jackrow.tables.names import Person, check_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import GameHeader, TableState
from jackrow.tables.table import Table


def rename(table: Table, role: Role, number: int, typed: str, named_at: float) -> None:
    """Renames a seat's player.

    A player has one name at all tables, so the host can correct only a guest's.
    """
    role.require_charge_of(number)
    person, name = table.person(table.person_in(number).holder), check_name(typed)
    if role.seat != number and not person.is_guest:
        raise Refusal("own_name")
    if name != person.name:
        table.people[person.id] = person._replace(named_at=named_at)
        set_name(table, person.id, name)
        table.announce("renamed", number)


def set_name(table: Table, player: str, name: str) -> None:
    table.people[player] = table.person(player)._replace(name=name)
    table.events.append(Renamed(player))


def end_requests_for(table: Table, player: str | None) -> None:
    """Drops from the queue those who claimed to be this player, who is back or whose seat has moved."""
    if player:
        table.state.waiting = [each for each in table.state.waiting if each.asks_for != player]


def merge(table: Table, guests: Iterable[Person], player: Person, device: str, is_seen: bool) -> None:
    """Make these guests the player. A player has one seat: the one in their name, or else the first."""
    for guest in sorted(guests, key=lambda each: each.name != player.name):
        if _has_seat(table, guest.id) and _has_seat(table, player.id):
            continue
        table.people.setdefault(player.id, player)
        if guest.name and not table.people[player.id].name:
            set_name(table, player.id, guest.name)
        # An id is random, so it occurs nowhere but where that guest is meant.
        text = table.state.to_json().replace(f'"{guest.id}"', f'"{player.id}"')
        table.state = TableState.from_json(text)
        table.state.waiting = list({each.player: each for each in table.state.waiting}.values())
        if table.current:
            table.current.header = with_merged(table.current.header, guest.id, player.id)
        table.events.append(Merged(guest.id, player.id, device, is_seen))


def with_merged(header: GameHeader, guest: str, player: str) -> GameHeader:
    lineup = (
        each.model_copy(update={"player": player}) if each.player == guest else each for each in header.lineup
    )
    return header.model_copy(update={"lineup": tuple(lineup)})


def _has_seat(table: Table, player: str) -> bool:
    return any(player in (seat.player, seat.former) for seat in table.state.seats)
