"""What a message says. It is made of names and times alone, so it can't hold a card."""

from jackrow.players.outbox import Alert
from jackrow.server.pages import catalogues
from jackrow.tables.table import Table
from jackrow.tables.views import seat_names

_NAMES_SHOWN = 3


def notification(table: Table, player: str, alert: Alert, language: str, deadline: float | None) -> object:
    """Builds the message that web/worker.js shows. The device words the deadline, in its own time zone."""
    language = language if language in catalogues() else "en"
    words = catalogues()[language]
    seated = dict(zip((seat.holder for seat in table.state.seats), seat_names(table), strict=True))
    own, others = seated.pop(player, ""), [name for holder, name in seated.items() if holder and name]
    names = ", ".join(others[:_NAMES_SHOWN]) + " …" * (len(others) > _NAMES_SHOWN)
    title = words[f"alert.{alert}"]
    return {
        # Several may play on one tablet.
        "title": f"{title}, {own}" if own and alert in ("your_turn", "time_short") else title,
        "body": words["alert.with" if others else "alert.at"].format(names=names, code=table.code),
        "deadline": deadline and {"text": words["alert.deadline"], "at": round(deadline)},
        "language": language,
        "path": "/games" if table.state.closed else f"/t/{table.code}",
        "tag": f"{table.code} {player}",
    }
