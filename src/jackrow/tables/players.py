"""What happens at a table when a player adopts its tokens, changes their name, or is forgotten."""

from collections.abc import Collection

from jackrow.tables import seats
from jackrow.tables.names import distinct_name
from jackrow.tables.state import Deal, Person
from jackrow.tables.table import Table


def adopt(table: Table, player: Person, token_hashes: Collection[str]) -> list[str]:
    """Make what these tokens hold the player's, and give the hashes that are now theirs. Those stay good.

    A player has one seat, so of several they get the one in their name, or else the first.
    """
    state = table.state
    if state.host_token_hash in token_hashes and not state.host_player:
        _carry_absence(table, table.founder, player)
        state.host_player = player.player
    held = [seat for seat in state.seats if seat.token_hash in token_hashes]
    own = table.role_of(player.player or "")
    if own.seat is None and own.can_reclaim is None and (free := [seat for seat in held if not seat.player]):
        seat = min(free, key=lambda seat: seat.name != player.name)
        _carry_absence(table, seat, player)
        seat.player = player.player
        table.end_wait_of(player)
    owners = [seat.owner for seat in state.seats if seat.owner and seat.owner.token_hash in token_hashes]
    if owners and not owners[0].player and not held and own.seat is None and own.can_reclaim is None:
        owners[0].player = player.player
    adopted = [each.token_hash for each in (table.founder, *held, *owners) if each.player == player.player]
    hashes = [token_hash for token_hash in adopted if token_hash in token_hashes and token_hash]
    if table.round:
        table.round.deal = with_adopted(table.round.deal, player.player, hashes)
    return hashes


def with_adopted(deal: Deal, player: str | None, token_hashes: Collection[str]) -> Deal:
    lineup = (
        each.model_copy(update={"player": player})
        if each.token_hash in token_hashes and not each.player
        else each
        for each in deal.lineup
    )
    return deal.model_copy(update={"lineup": tuple(lineup)})


def rename(table: Table, player: str, name: str) -> None:
    role = table.role_of(player)
    if role.seat is not None and not table.state.seats[role.seat].owner:
        seats.rename(table, role, role.seat, name)
    for waiter in table.state.waiting:
        if waiter.player == player:
            waiter.name = distinct_name(
                name, (each.name for each in table.state.waiting if each is not waiter)
            )


def forget(table: Table, player: str, now: float) -> None:
    """They leave, and their name goes. The others keep their games."""
    state, role = table.state, table.role_of(player)
    names = {each.name for each in table.people if each.player == player}
    if role.seat is not None:
        seats.vacate(table, role, role.seat, now)
    if state.host_player == player:
        seats.hand_hosting_on(table, was_founder=True)
        state.host_player = None
    state.waiting = [waiter for waiter in state.waiting if waiter.player != player]
    if state.proposal and player in state.proposal.agreed:
        state.proposal = None
    for number, seat in enumerate(state.seats):
        if seat.invited and seat.invited.player == player:
            seat.invited = None
        last = table.round and table.round.deal.participant(number)
        if (seat.owner and seat.owner.player == player) or (not seat.id and last and last.player == player):
            names.add(seat.name)
            seat.owner, seat.name, seat.lent_to = None, seat.lent_to or "", None
    if table.round:
        names |= {each.name for each in table.round.deal.lineup if each.player == player}
        table.round.deal = without(table.round.deal, player)
    for notice in state.notices:
        notice.name = "" if notice.name in names else notice.name
        notice.by = "" if notice.by in names else notice.by
    table.drop_old_absences()


def without(deal: Deal, player: str) -> Deal:
    nobody = {"name": "", "player": None, "token_hash": None}
    lineup = (each.model_copy(update=nobody) if each.player == player else each for each in deal.lineup)
    return deal.model_copy(update={"lineup": tuple(lineup)})


def _carry_absence(table: Table, before: Person, after: Person) -> None:
    if (absence := table.state.absences.pop(before.id or "", None)) and after.id:
        table.state.absences.setdefault(after.id, absence)
