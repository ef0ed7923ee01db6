"""A table's views as JSON, put together from parts that are each encoded once.

Every move is shown on every connection, and leaves most of what they show as it was.
"""

from functools import lru_cache

from jackrow.rules import legality
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.game import View
from jackrow.rules.position import Position
from jackrow.server.api import schemas
from jackrow.server.api.encoding import encode, members
from jackrow.tables import views
from jackrow.tables.roles import Role
from jackrow.tables.table import Table

_JACKS = frozenset(card for card in PACKS if card.rank == "J")
_NO_MOVES = '"legal_moves":[],"choices":{},"open_fours":[]'
_SOCKETS_KEPT = 200
"""How many connections' roles are cached.

Watchers come and go without changing the table, so theirs pile up.
"""


class Rendering:
    """One table's views as cached JSON. `members` means the inside of an object, to be joined with others."""

    def __init__(self, table: Table) -> None:
        self._standing = ""
        self._plies: dict[int, str] = {}
        self._exits: dict[int, str] = {}
        self._roles: dict[tuple[str, ...], tuple[str, list[int]]] = {}
        self._cards: dict[int, str] = {}
        self._hands: dict[int, str] = {}
        self._table, self._public = table, ""
        self._view: View | None = None

    def follow_move(self, table: Table) -> None:
        """Go on to the next version, which must differ only by a change's `only_move`."""
        self._table, self._public, self._hands, self._view = table, "", {}, None
        game = table.started().game
        mover, move, _, _ = game.history[-1]
        self._exits.pop(mover, None)  # A lone player's first move can be taken back.
        # A card's targets change only if it is a jack, or is shown on the space that was played.
        affected = _JACKS | {move.space and game.board.cards[move.space.id]}
        self._cards = {
            seat: text
            for seat, text in self._cards.items()
            if seat != mover and affected.isdisjoint(game.hand(seat))
        }

    def public_members(self, now: float) -> str:
        """The members of a `PublicView`."""
        table = self._table
        if not self._public:
            self._standing = self._standing or members(views.standing_view(table))
            self._public = f'{self._standing},{members(views.play_view(table))},"history":[{self._history()}]'
        has_clock = table.state.clock.turn_seconds is not None
        return f'{self._public},"clock":{encode(views.clock_view(table, now)) if has_clock else "null"}'

    def hand_members(self, seat: int) -> str:
        """The members of a `HandView`."""
        if seat not in self._hands:
            table = self._table
            if seat not in self._exits:
                self._exits[seat] = members(views.exits_view(table, seat))
            if seat not in self._cards:
                self._cards[seat] = self._cards_of(seat)
            is_to_move = table.current and table.current.game.turn == seat
            moves = members(views.moves_view(table, self._view_to_move())) if is_to_move else _NO_MOVES
            self._hands[seat] = f'"seat":{seat},{self._cards[seat]},{moves},{self._exits[seat]}'
        return self._hands[seat]

    def message(self, players: tuple[str, ...], now: float) -> str:
        """A `TableMessage` for a socket of these players."""
        if players not in self._roles:
            if len(self._roles) > _SOCKETS_KEPT:
                self._roles.clear()
            roles = list(map(self._table.role_of, players))
            seats = sorted({role.seat for role in roles if role.seat is not None})
            self._roles[players] = encode(list(map(_role_view, roles))), seats
        listed, seats = self._roles[players]
        hands = ",".join([f"{{{self.hand_members(seat)}}}" for seat in seats])
        table = self.public_members(now)
        return f'{{"type":"table","now":{now:.2f},"table":{{{table}}},"roles":{listed},"hands":[{hands}]}}'

    def _history(self) -> str:
        if (current := self._table.current) is None:
            return ""
        known = self._plies
        self._plies = {
            number: known.get(number) or encode(views.ply_view(current, number))
            for number in views.plies_shown(current.game)
        }
        return ",".join(self._plies.values())

    def _view_to_move(self) -> View:
        if self._view is None:
            game = self._table.started().game
            self._view = game.view(game.turn)
        return self._view

    def _cards_of(self, seat: int) -> str:
        if self._table.current is None:
            return '"hand":[],"cards":[]'
        game, masks = self._table.current.game, self._view_to_move().masks
        position = Position(masks, sum(masks), game.sequences)
        hand, side, rules = game.hand(seat), seat % game.sides, game.rules
        cards = ",".join([_card(card, legality.targets(card, side, position, rules)) for card in hand])
        return f'"hand":{encode(hand)},"cards":[{cards}]'


@lru_cache(maxsize=1024)
def _card(card: Card, targets: int) -> str:
    return encode(views.card_view(card, targets))


def _role_view(role: Role) -> schemas.Role:
    view: schemas.Role = {"seat": role.seat, "is_host": role.is_host}
    if role.is_deputy:
        view["is_deputy"] = True
    if role.waiting is not None:
        view["waiting"] = role.waiting
    if role.can_reclaim is not None:
        view["can_reclaim"] = role.can_reclaim
    return view
