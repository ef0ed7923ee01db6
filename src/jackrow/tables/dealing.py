"""Starting a game, playing again, and closing the table."""

import secrets

from jackrow.records import Record
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.shuffle import seed_text
from jackrow.tables import lobby, play, slow
from jackrow.tables.events import Dealt, GameEnded, Invited
from jackrow.tables.recording import with_short_names
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.seats import participant_in
from jackrow.tables.settings import describe_board
from jackrow.tables.state import Clock, GameHeader, LastGame, Rules, Seat
from jackrow.tables.table import Table
from jackrow.tables.table_game import TableGame


def open_with(table: Table, record: Record, ply: int) -> None:
    """Have the table's first game go on from a position in a record."""
    if ply >= MOST_PLIES:
        raise Refusal("bad_table", cause=f"a game at a table ends after {MOST_PLIES} moves")
    whole = record.game()
    if ply > whole.ply - whole.is_over:
        raise Refusal("bad_table", cause=f"the record has no unfinished position after {ply} moves")
    if len(table.state.seats) != whole.players:
        raise Refusal("bad_table", cause=f"the record is of a game for {whole.players} players")
    rules = whole.rules
    kind, board = describe_board(rules.board)
    table.state.sides = whole.sides
    table.state.rules = Rules(
        sequences_to_win=rules.sequences_to_win,
        nine_is_two=rules.nine_is_two,
        breakable=rules.breakable,
        play_on=rules.play_on,
        board_kind=kind,
        board=board,
    )
    table.state.opening = str(with_short_names(record.until(ply)))


def start(table: Table, role: Role, now: float) -> None:
    role.require_host()
    if table.is_slow and table.phase == "playing":  # It started by itself.
        return
    table.require_lobby()
    if empty := sum(seat.is_open for seat in table.state.seats):
        raise Refusal("seats_open", count=empty)
    start_if_full(table, now)


def start_if_full(table: Table, now: float) -> None:
    if not any(seat.is_open for seat in table.state.seats):
        _deal(table, secrets.randbelow(len(table.state.seats)), now)


def rematch(table: Table, role: Role, after_game: int, when_ready: bool, now: float) -> None:
    role.require_member()
    state = table.state
    if after_game > 0 and after_game == state.game_number - bool(table.current):
        return  # Somebody else asked first, and the table is in the next game, or in the lobby for it.
    ended = table.started()
    if after_game != state.game_number:
        raise Refusal("no_game", game=after_game)
    if not ended.is_over:
        raise Refusal("not_over")
    if not when_ready:
        _deal_again(table, now)
        return
    invited = slow.invited_players(state)
    state.seats[role.require_seat()].ready = True
    table.events += map(Invited, sorted(slow.invited_players(state) - invited))


def deal_if_all_are_ready(table: Table, now: float) -> None:
    here = [seat for seat in table.state.seats if seat.holder and not table.is_away(seat.holder)]
    if here and all(seat.ready for seat in here):
        _deal_again(table, now)


def _deal_again(table: Table, now: float) -> None:
    first = (table.started().header.first + 1) % len(table.state.seats)
    lobby.seat_waiters(table, now)
    _put_away(table)
    if lobby.shut_out(table):
        _open_left_seats(table)
        table.announce("making_room", None)
    else:
        _deal(table, first, now)


def can_call_off(table: Table) -> bool:
    """Whether a running game has hardly begun, or everyone has left it or resigned."""
    if table.current is None or table.current.is_over:
        return False
    seats = table.state.seats
    staying = (
        seat.holder
        for number, seat in enumerate(seats)
        if number not in table.started().header.resigned_seats
    )
    has_hardly_begun = table.current.game.ply <= len(seats) and not table.current.header.opening
    return has_hardly_begun or (table.is_on_hold and not any(staying))


def back_to_lobby(table: Table, role: Role) -> None:
    role.require_host()
    if table.current is None:
        return
    if can_call_off(table):
        table.announce("called_off", None)
        _abandon(table, role)
    elif not table.current.is_over:
        raise Refusal("not_over")
    clear_table(table)


def close(table: Table, role: Role) -> None:
    """End the table, but not its games. A running one counts as the host's loss if that alone decides it."""
    if (
        table.phase == "playing"
        and role.seat is not None
        and play.effect_of_resigning(table, role.seat) == "ends_game"
    ):
        play.resign(table, role)
    if table.phase == "playing":
        _abandon(table, role)
    _put_away(table)
    state = table.state
    state.seats = [Seat() for _ in state.seats]
    state.closed, state.host, state.opening, state.waiting, state.notices = True, None, None, [], []


def _abandon(table: Table, role: Role) -> None:
    table.started().amend(stopped=True, conceded_sides=())
    table.events.append(GameEnded(table.state.game_number, table.started(), role.player))


def clear_table(table: Table) -> None:
    """Put the game away, and open the seats that were left."""
    _put_away(table)
    _open_left_seats(table)


def _open_left_seats(table: Table) -> None:
    table.state.seats = [Seat() if seat.gone else seat for seat in table.state.seats]


def _put_away(table: Table) -> None:
    state = table.state
    for seat in state.seats:
        seat.ready = seat.stand_in_once = False
        seat.stand_in, seat.missed_turns = None, 0
        if seat.gone == "sealed":
            seat.gone = "removed"
    if (ended := table.current) and ended.ending:
        lineup = (each for each in ended.header.lineup if each.seat % state.sides == ended.winner)
        winners = tuple(each.player for each in lineup if each.player and not each.left)
        state.last_game = LastGame(
            number=state.game_number, ending=ended.ending, winner=ended.winner, winners=winners
        )
    state.wins[: state.sides], state.draws = table.score
    table.current, state.in_lobby = None, True


def _deal(table: Table, first: int, now: float) -> None:
    state = table.state
    header = GameHeader(
        seed=seed_text(secrets.randbits(256)),
        first=first,
        sides=state.sides,
        rules=state.rules,
        lineup=tuple(participant_in(table, number) for number in range(len(state.seats))),
        opening=state.opening,
    )
    table.current = TableGame.replay(header, [])
    state.game_number, state.in_lobby, state.opening = state.game_number + 1, False, None
    state.clock = Clock(
        pace=state.clock.pace, turn_seconds=state.clock.turn_seconds, turn_began=now, moved_at=now
    )
    table.events.append(Dealt())
