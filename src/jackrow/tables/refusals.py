"""Why a request is refused, in words and as a code that the page translates."""

from enum import Enum, auto
from functools import partial

from jackrow.records import ReadError


class Kind(Enum):
    INVALID = auto()
    UNIDENTIFIED = auto()
    FORBIDDEN = auto()
    MISSING = auto()
    CONFLICT = auto()
    TOO_LARGE = auto()
    TOO_MANY = auto()
    UNAVAILABLE = auto()


MESSAGES: dict[Kind, dict[str, str]] = {
    Kind.INVALID: {
        "bad_request": "{cause}",
        "bad_table": "{cause}",
        "bad_board": "the board can't be read: {cause}",
        "bad_file": "{cause}",
        "not_everything": "this is not a file that jackrow saved with all its games",
        "cut_short": "this file has been cut short; copy it again",
        "later_file": "this file is from a later version of jackrow",
        "unknown_bot": "there is no bot called {bot} here; choose from {bots}",
        "empty_name": "a name needs at least one visible character",
        "long_name": "a name can have at most {limit} characters",
        "unprintable_name": "a name can't hold line breaks or control codes",
        "unknown_push_service": "this push service is not known here; the operator can set --push-host",
    },
    Kind.UNIDENTIFIED: {
        "needs_token": "this needs a token, sent as Authorization: Bearer TOKEN",
        "signed_out": "this player's key is not, or no longer, good on this server",
        "bad_token": "this token is not, or no longer, good for this table",
    },
    Kind.FORBIDDEN: {
        "host_only": "only the host can do that",
        "real_host_only": "you are standing in for the host, and only the host can do that",
        "seat_sealed": "that seat's player was removed while they were here, so a bot finishes its game",
        "own_name": "that player has one name at all their tables, and only they can change it",
        "needs_seat": "only someone with a seat can do that",
        "not_your_seat": "only the host or that seat's player can do that",
        "bad_key": "this link has been used or has expired; ask for a new one",
        "hints_off": "hints are off at this table; the host can turn them on",
        "no_undo": "a move can be taken back only in a game against bots alone",
        "owner_only": "only whoever started this server can do that, from the link that it printed",
        "bad_secret": "this is not the secret that this server printed when it started",
        "not_invited": "this server is for those invited; ask whoever runs it for the invitation link",
        "bad_invitation": "this invitation is not, or no longer, good; ask for the current one",
        "foreign_host": "this server doesn't answer to the name {host}; its operator can set --public-url",
        "forwarded": "this server is not open to a proxy or a tunnel; its operator can start it with "
        "--public-url and --trusted-proxy",
        "foreign_origin": "pages from other sites can't use this server",
    },
    Kind.MISSING: {
        "no_table": "there is no table with this code",
        "no_lesson": "there is no such lesson or puzzle",
        "no_player": "there is no such player",
        "no_seat": "this table has no seat {seat}",
        "no_game": "this table has had no game {game}",
    },
    Kind.CONFLICT: {
        "table_full": "every seat is taken; the host can add more",
        "too_few_seats": "{people} people are seated, and don't fit in {players} seats",
        "seat_taken": "someone is in that seat",
        "seat_changed": "somebody else is in that seat now, so nothing was done",
        "already_seated": "you already have another seat at this table",
        "nobody_waiting": "that person is no longer waiting for a seat",
        "too_many_waiting": "{limit} people are already waiting at this table",
        "not_a_friend": "you can pick only someone whom you have played; send anyone else the link",
        "has_time": "this is a slow game, and that player's time is not out",
        "needs_agreement": "everyone who plays must agree to this pace; propose it instead",
        "friend_seated": "they already have a seat at this table",
        "seat_empty": "nobody is in that seat",
        "seats_open": "{count} of the seats are still empty; wait, or fill them with bots",
        "already_started": "the game has already started",
        "not_started": "the game has not started yet",
        "not_over": "the game is not over yet",
        "game_over": "the game is over",
        "stale": "the game has moved on: it is at ply {ply}",
        "not_your_turn": "it is not your turn",
        "resigned": "you have resigned this game",
        "nothing_to_undo": "you have no move to take back",
        "not_away": "that player is still here",
        "host_present": "the host is still here",
        "clock_must_run": "a player has started the clock again, so it runs until this turn is over",
        "no_clock": "this table has no turn clock",
        "network_fixed": "this server's address was set when it started, and can't be changed from here",
        "no_address": "this computer no longer has the address {address}",
        "cant_listen": "the server can't listen on the network: {cause}",
        "damaged": "this table's stored game is damaged, so it can't go on; other tables are not affected",
    },
    Kind.TOO_LARGE: {
        "too_large": "a message can be at most {limit} bytes",
        "too_deep": "JSON can be nested at most {limit} deep",
    },
    Kind.TOO_MANY: {
        "too_fast": "too many requests; try again in {seconds} s",
        "too_many_tables": "this server holds as many tables as it may; its operator can raise --max-tables",
        "too_many_watchers": "this table has as many watchers as it may ({limit})",
        "too_many_sockets": "too many screens are connected from this address",
        "too_many_reviews": "the server is busy with other hints and reviews; try again in a moment",
    },
    Kind.UNAVAILABLE: {
        "try_again": "the server can't use its database just now; nothing is lost, so try again in a moment",
        "database_damaged": "the server's database is damaged or gone; its log tells the operator what to do",
    },
}
_KINDS = {reason: kind for kind, messages in MESSAGES.items() for reason in messages}


class Refusal(Exception):
    """A request was refused, and nothing changed. `reason` is a stable code, and `details` fills its text."""

    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self.kind = _KINDS[reason]
        self.details = {name: str(value) for name, value in details.items()}
        super().__init__(MESSAGES[self.kind][reason].format(**self.details))

    def __reduce__(self) -> tuple[object, ...]:
        """Lets a worker process raise it."""
        return partial(Refusal, self.reason, **self.details), ()


def unreadable(reason: str, error: ReadError) -> Refusal:
    """Makes a refusal of a ReadError, with its code and values, so that the page can translate the cause."""
    where = {} if error.line is None else {"line": error.line}
    return Refusal(reason, **{**error.details, **where, "cause": error, "code": error.reason})
