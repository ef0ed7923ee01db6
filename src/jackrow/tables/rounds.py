"""Starting a game, playing again, and writing a finished one down."""

import secrets
from datetime import UTC, datetime

from jackrow.records import Record
from jackrow.rules.shuffle import seed_text
from jackrow.tables.play import LONGEST_GAME
from jackrow.tables.refusals import Refusal
from jackrow.tables.settings import describe_board
from jackrow.tables.state import Clock, Deal, Rules, Seat
from jackrow.tables.table import Role, Round, Table


def open_with(table: Table, record: Record, ply: int) -> None:
    """Have the table's first game go on from a position in a record."""
    if ply >= LONGEST_GAME:
        raise Refusal("bad_table", cause=f"a game at a table ends after {LONGEST_GAME} moves")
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
    table.state.opening = str(record.until(ply))


def start(table: Table, role: Role, now: float) -> None:
    role.require_host()
    table.require_lobby()
    if empty := sum(seat.is_open for seat in table.state.seats):
        raise Refusal("seats_open", count=empty)
    _deal(table, secrets.randbelow(len(table.state.seats)), now)


def rematch(table: Table, role: Role, after_game: int, now: float) -> None:
    role.require_member()
    ended = table.started()
    if after_game + 1 == table.state.game_number:
        return
    if after_game != table.state.game_number:
        raise Refusal("no_game", game=after_game)
    _put_away(table)
    _deal(table, (ended.deal.first + 1) % len(table.state.seats), now)


def back_to_lobby(table: Table, role: Role) -> None:
    role.require_host()
    if table.round:
        _put_away(table)
        table.state.seats = [Seat() if seat.stand_in == "left" else seat for seat in table.state.seats]


def record_of(played: Round) -> Record:
    if not played.is_over:
        raise Refusal("not_over")
    deal = played.deal
    resigned = deal.conceded_sides if deal.stopped else ()
    return Record.of(
        played.game, names=deal.names, date=deal.date, resigned=resigned, show_seed=not deal.opening
    )


def _put_away(table: Table) -> None:
    if not table.started().is_over:
        raise Refusal("not_over")
    state = table.state
    state.wins[: state.sides], state.draws = table.score
    table.round, state.in_lobby = None, True


def _deal(table: Table, first: int, now: float) -> None:
    state = table.state
    deal = Deal(
        seed=seed_text(secrets.randbits(256)),
        first=first,
        sides=state.sides,
        rules=state.rules,
        names=tuple(f"{seat.bot} bot" if seat.bot else seat.name for seat in state.seats),
        date=datetime.fromtimestamp(now, UTC).date().isoformat(),
        opening=state.opening,
    )
    table.round = Round.replay(deal, [])
    state.game_number, state.in_lobby, state.opening = state.game_number + 1, False, None
    state.clock = Clock(turn_seconds=state.clock.turn_seconds, turn_began=now, moved_at=now)
