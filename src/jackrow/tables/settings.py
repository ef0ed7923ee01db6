"""House rules, hints and the turn clock, as the host sets them."""

import secrets
from collections.abc import Mapping
from typing import Any

from jackrow.records import ReadError, parse_board
from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.tables import clock
from jackrow.tables.refusals import Refusal, unreadable
from jackrow.tables.roles import Role
from jackrow.tables.state import BoardKind
from jackrow.tables.table import Table

_HOUSE_RULES = ("sequences_to_win", "nine_is_two", "breakable", "play_on")


def change_settings(table: Table, role: Role, changes: Mapping[str, Any], now: float) -> None:
    role.require_host()
    if changes:
        role.require_real_host()
    state = table.state
    rules = {name: changes[name] for name in _HOUSE_RULES if name in changes}
    if "board" in changes:
        rules["board_kind"], rules["board"] = _board(changes["board"])
    if rules:
        table.require_lobby()
        table.require_own_rules()
        state.rules = state.rules.model_copy(update=rules)
    if changes.get("hints", state.hints) != state.hints:
        state.hints = changes["hints"]
        table.announce("hints_on" if state.hints else "hints_off", None)
    pace = changes.get("pace", state.clock.pace)
    seconds = changes.get("turn_seconds", state.clock.turn_seconds if pace == state.clock.pace else None)
    if (pace, seconds) != (state.clock.pace, state.clock.turn_seconds):
        if table.current and not table.is_solo and (table.is_slow or pace == "slow"):
            raise Refusal("needs_agreement")
        clock.set_pace(table, pace, seconds, now)


def _board(wanted: str) -> tuple[BoardKind, str | None]:
    if wanted == "shuffled":
        return "shuffled", str(Board.shuffled(secrets.randbits(64)))
    try:
        return describe_board(STANDARD_BOARD if wanted == "standard" else parse_board(wanted, source="board"))
    except ReadError as error:
        raise unreadable("bad_board", error) from None


def describe_board(board: Board) -> tuple[BoardKind, str | None]:
    return ("standard", None) if board == STANDARD_BOARD else ("custom", str(board))
