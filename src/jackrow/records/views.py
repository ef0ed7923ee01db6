"""A seat's view as JSON, for bots in other languages."""

import json
from dataclasses import fields, replace
from functools import lru_cache
from operator import index
from typing import Any

from jackrow.rules.board import Board
from jackrow.rules.game import Game, Ply, View
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import Move
from jackrow.rules.seating import check_number, check_table
from jackrow.rules.sequences import Sequence
from jackrow.rules.spaces import SPACES, Five, parse_five

VERSION = 1
_RULES = [field.name for field in fields(HouseRules) if field.name != "board"]
_MADE = {"side": int, "spaces": [str]}
_KINDS: dict[str, Any] = {
    **dict.fromkeys(("players", "sides", "seat", "turn", "pile_size", "passes"), int),
    **dict.fromkeys(("swapped", "is_over"), bool),
    "hand": [str],
    "discards": [str],
    "hand_sizes": [int],
    "chips": dict,
    "board": dict,
    "rules": {"nine_is_two": bool, "breakable": bool, "play_on": bool},
    "sequences": [_MADE],
    "history": [{"seat": int, "move": str, "sequences": [_MADE], "reshuffled": bool}],
}
_KIND_NAMES = {int: "a whole number", bool: "true or false", str: "text", list: "a list", dict: "an object"}


def view_to_json(view: View, **more: object) -> str:
    """Writes a view as one line of JSON, which `parse_view` reads back. `more` adds the caller's own keys."""
    whole = {
        "jackrow_view": VERSION,
        "legal_moves": view.legal_moves(),
        "hand": view.hand,
        "seat": view.seat,
        "side": view.side,
        "players": view.players,
        "sides": view.sides,
        "turn": view.turn,
        "chips": dict(view.chips),
        "sequences": [_sequence(made) for made in view.sequences],
        "sequences_to_win": view.sequences_to_win,
        "discards": view.discards,
        "hand_sizes": view.hand_sizes,
        "pile_size": view.pile_size,
        "swapped": view.swapped,
        "passes": view.passes,
        "is_over": view.is_over,
        "winner": view.winner,
        "rules": {name: getattr(view.rules, name) for name in _RULES},
        "board": _cards_by_space(view.board),
        "history": [
            {"seat": seat, "move": move, "sequences": list(map(_sequence, made)), "reshuffled": reshuffled}
            for seat, move, made, reshuffled in view.history
        ],
    }
    return json.dumps(whole | more, separators=(",", ":"))


def parse_view(text: str | bytes) -> View:
    """Reads a view that `view_to_json` wrote, or raises ValueError. Unknown keys are ignored."""
    try:
        found = json.loads(text, parse_float=_number)
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(f"a view is read from JSON text, and this is none: {error}") from None
    if not isinstance(found, dict) or "jackrow_view" not in found:
        raise ValueError('this is not a view, which is an object with the key "jackrow_view"')
    _check_kinds(found, {"jackrow_view": int})
    if found["jackrow_view"] != VERSION:
        advice = "upgrade jackrow" if found["jackrow_view"] > VERSION else "the first is 1"
        raise ValueError(f"this is version {found['jackrow_view']} of a view; {advice}")
    _check_kinds(found, _KINDS)
    try:
        return _view(found)
    except KeyError as error:
        raise ValueError(f"this view has no {error}") from None
    except (TypeError, IndexError) as error:
        raise ValueError(f"this view has a value of the wrong kind: {error}") from None


def _number(text: str) -> float:
    """Reads a number such as 7.0 as an int, since many languages write every number with a point."""
    return int(value) if (value := float(text)).is_integer() else value


def _check_kinds(value: Any, kind: Any, key: str = "") -> None:
    """Checks a value against `kind`: a type, a list of one kind, or the kinds of an object's keys."""
    wanted = kind if isinstance(kind, type) else type(kind)
    if type(value) is not wanted and not (wanted is bool and value in (0, 1)):
        raise ValueError(f'in a view, "{key}" takes {_KIND_NAMES[wanted]}, not {json.dumps(value)[:40]}')
    if isinstance(kind, list):
        for each in value:
            _check_kinds(each, kind[0], key)
    for name in kind if isinstance(kind, dict) else ():
        if name in value:
            _check_kinds(value[name], kind[name], name)


@lru_cache(maxsize=8)
def _cards_by_space(board: Board) -> dict[str, str | None]:
    return dict(zip(SPACES, board.cards, strict=True))


def _sequence(made: Sequence) -> dict[str, object]:
    return {"side": made.side, "spaces": made.spaces}


def _five(made: dict[str, Any]) -> Five:
    return parse_five(f"{made['spaces'][0]}-{made['spaces'][-1]}")


def _view(found: dict[str, Any]) -> View:
    players, sides = check_table(found["players"], found["sides"])
    rules = {name: found["rules"][name] for name in _RULES}
    seat = check_number(found["seat"], players, "seat")
    game = Game.setup(
        players,
        sides,
        found["turn"],
        chips=found["chips"],
        sequences=[(made["side"], _five(made)) for made in found["sequences"]],
        hands=[found["hand"] if each == seat else [] for each in range(players)],
        discards=found["discards"],
        rules=HouseRules(**rules, board=Board(tuple(found["board"][space] for space in SPACES))),
    )
    history = [
        Ply(
            check_number(ply["seat"], players, "seat"),
            Move(ply["move"]),
            tuple(Sequence(made["side"], _five(made)) for made in ply["sequences"]),
            bool(ply["reshuffled"]),
        )
        for ply in found["history"]
    ]
    view = replace(
        game.view(seat),
        hand_sizes=tuple(found["hand_sizes"]),
        pile_size=found["pile_size"],
        swapped=bool(found["swapped"]),
        passes=index(found["passes"]),
        is_over=bool(found["is_over"]),
        history=tuple(history),
    )
    if view.players != players or view.pile_size + sum(view.hand_sizes) - len(view.hand) != len(view.unseen):
        raise ValueError("this view's hands, pile and discards do not add up to two packs")
    return view
