"""A whole game, hidden cards included, and one seat's view of it. Each makes the other."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple, Self

from jackrow.rules import legality
from jackrow.rules.arranging import arrange_cards, arrange_chips, cards_of
from jackrow.rules.board import Board
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.drawing import draw_board
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.moves import PASS, Move, naming
from jackrow.rules.notation import list_of
from jackrow.rules.position import Position
from jackrow.rules.seating import SIDE_NAMES, check_number, check_table
from jackrow.rules.sequences import Sequence, overlap
from jackrow.rules.shuffle import seed_or_fresh, shuffled
from jackrow.rules.spaces import CORNERS, FIVES, FIVES_THROUGH, Five, Space, spaces_in

# What `undo` restores: position, swapped, passes, and the played card's place in its hand.
_Before = tuple[Position, bool, int, int]


class Ply(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    move: Move
    """The move, with its fives named whenever there was a choice."""
    sequences: tuple[Sequence, ...]
    """The sequences that the move made."""
    reshuffled: bool
    """Whether the draw after it needed a new pile."""


class Game:
    """A game of Sequence. The same seed and moves always give the same game.

    `first` is the seat that starts. Without a seed, the deal is drawn from 256 random bits.
    """

    def __init__(
        self,
        players: int = 2,
        sides: int | None = None,
        seed: int | None = None,
        *,
        first: int = 0,
        rules: HouseRules = STANDARD_RULES,
    ) -> None:
        if not isinstance(rules, HouseRules):
            raise ValueError(f"rules must be HouseRules, not {type(rules).__name__}")
        self._players, self._sides = check_table(players, sides)
        self._seed = seed_or_fresh(seed)
        self._rules = rules
        self._turn = check_number(first, self._players, "seat")
        self._hands, self._pile = arrange_cards(self._players, self._seed, (), [], [])
        self._discards: list[Card] = []
        self._position = Position((0,) * self._sides, 0, ())
        self._swapped = False
        self._passes = 0
        self._winner: int | None = None
        self._is_over = False
        self._history: list[Ply] = []
        self._before: list[_Before] = []
        self._given_reshuffles: tuple[tuple[Card, ...], ...] = ()
        # For each reshuffle so far: the discards as they lay, and the new pile from the top.
        self._reshuffles: list[tuple[tuple[Card, ...], tuple[Card, ...]]] = []

    @classmethod
    def setup(
        cls,
        players: int = 2,
        sides: int | None = None,
        turn: int = 0,
        seed: int | None = 0,
        chips: Mapping[str, int] | None = None,
        sequences: Iterable[tuple[int, object]] = (),
        hands: Iterable[Iterable[str] | None] = (),
        discards: Iterable[str] = (),
        draw_pile: Iterable[str] = (),
        *,
        rules: HouseRules = STANDARD_RULES,
        reshuffles: Iterable[Iterable[str]] = (),
    ) -> Self:
        """Makes a game in any given position. Raises ValueError if the position contradicts itself.

        A seat without a listed hand is dealt one. `draw_pile` names the next cards to be drawn, and
        all cards not named anywhere are shuffled in beneath them. `reshuffles` gives the new piles
        of the first reshuffles, for a game that was played with real cards.
        """
        game = cls(players, sides, seed, first=turn, rules=rules)
        game._position = arrange_chips(game.sides, chips or {}, sequences)
        game._discards = cards_of(discards)
        game._hands, game._pile = arrange_cards(
            game.players, game.seed, hands, game._discards, cards_of(draw_pile)
        )
        game._given_reshuffles = tuple(tuple(cards_of(pile)) for pile in list_of(reshuffles, "reshuffles"))
        winners = [side for side in range(game.sides) if game._has_won(side)]
        if len(winners) > 1:
            raise ValueError("more than one side has enough sequences to win")
        if winners:
            game._winner, game._is_over = winners[0], True
        return game

    @property
    def players(self) -> int:
        return self._players

    @property
    def sides(self) -> int:
        return self._sides

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def rules(self) -> HouseRules:
        return self._rules

    @property
    def board(self) -> Board:
        return self._rules.board

    @property
    def sequences_to_win(self) -> int:
        return self._rules.needed(self._sides)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._turn

    @property
    def ply(self) -> int:
        """The number of moves made so far, swaps and passes included."""
        return len(self._history)

    @property
    def history(self) -> tuple[Ply, ...]:
        return tuple(self._history)

    @property
    def chips(self) -> Mapping[Space, int]:
        """Each covered space and its side, without the corners."""
        return self._position.chips

    @property
    def sequences(self) -> tuple[Sequence, ...]:
        """The sequences on the board, in the order made."""
        return self._position.sequences

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, with the latest card last."""
        return tuple(self._discards)

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The hidden pile, with the next card first."""
        return tuple(reversed(self._pile))

    @property
    def reshuffles(self) -> tuple[tuple[Card, ...], ...]:
        """The new pile of each reshuffle so far, as `draw_pile` would have shown it."""
        return tuple(pile for _, pile in self._reshuffles)

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def winner(self) -> int | None:
        """The winning side; None while the game runs, and after a draw."""
        return self._winner

    def hand(self, seat: int) -> tuple[Card, ...]:
        """A seat's cards, with the one drawn last at the end."""
        return tuple(self._hands[check_number(seat, self._players, "seat")])

    def view(self, seat: int) -> "View":
        """All that this seat may know, and nothing else."""
        return View(
            hand=self.hand(seat),
            seat=int(seat),
            sides=self._sides,
            rules=self._rules,
            hand_sizes=tuple(map(len, self._hands)),
            discards=tuple(self._discards),
            pile_size=len(self._pile),
            turn=self._turn,
            swapped=self._swapped,
            passes=self._passes,
            is_over=self._is_over,
            winner=self._winner,
            history=tuple(self._history),
            _position=self._position,
        )

    def legal_moves(self) -> list[Move]:
        """Lists each distinct legal move once, with no five named.

        The list is empty once the game is over.
        """
        if self._is_over:
            return []
        seat = self._turn
        return legality.legal_moves(
            self._hands[seat], seat % self._sides, self._swapped, self._position, self._rules
        )

    def play(self, move: Move | str) -> None:
        """Makes a move and draws a card. An illegal move raises IllegalMoveError, and changes nothing."""
        if not isinstance(move, Move):
            move = Move(move)
        if self._is_over:
            raise IllegalMoveError("game_over")
        card, space = move.card, move.space
        if card is None:
            self._pass()
            return
        seat = self._turn
        side = seat % self._sides
        hand = self._hands[seat]
        try:
            place_in_hand = hand.index(card)
        except ValueError:
            raise IllegalMoveError("not_in_hand", card=card) from None

        before = self._position
        after, move, made = legality.outcome(move, card, side, self._swapped, before, self._rules)
        reshuffled = not self._pile
        if reshuffled:
            self._reshuffle(card)
        else:
            self._discards.append(card)
        del hand[place_in_hand]
        hand.append(self._pile.pop())
        self._before.append((before, self._swapped, self._passes, place_in_hand))
        self._history.append(tuple.__new__(Ply, (seat, move, made, reshuffled)))  # Twice as fast as Ply().
        self._swapped = space is None
        if space is not None:
            self._position = after
            self._passes = 0
            self._turn = (seat + 1) % self._players
            if made and self._has_won(side):
                self._winner, self._is_over = side, True

    def undo(self) -> None:
        """Takes back the last `play`, exactly."""
        if not self._before:
            raise ValueError("there is no move to take back")
        seat, move, _, reshuffled = self._history.pop()
        self._position, self._swapped, self._passes, place_in_hand = self._before.pop()
        self._turn, self._winner, self._is_over = seat, None, False
        if move.card is None:
            return
        hand = self._hands[seat]
        self._pile.append(hand.pop())
        hand.insert(place_in_hand, move.card)
        if reshuffled:
            self._discards, self._pile = list(self._reshuffles.pop()[0]), []
        else:
            self._discards.pop()

    def copy(self) -> Self:
        """An independent game in the same state, with the same cards to come."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, list) else value)
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    __copy__ = copy

    @classmethod
    def _dealt_behind(cls, view: "View", seed: int | None) -> Self:
        game = object.__new__(cls)
        game._players, game._sides, game._rules = view.players, view.sides, view.rules
        game._seed = seed_or_fresh(seed)
        game._pile = pile = shuffled(view.unseen, game._seed, "sample")
        game._hands = [
            list(view.hand) if seat == view.seat else [pile.pop() for _ in range(size)]
            for seat, size in enumerate(view.hand_sizes)
        ]
        game._discards, game._position, game._history = (
            list(view.discards),
            view._position,
            list(view.history),
        )
        game._turn, game._swapped, game._passes = view.turn, view.swapped, view.passes
        game._winner, game._is_over = view.winner, view.is_over
        game._before, game._given_reshuffles, game._reshuffles = [], (), []
        return game

    def _pass(self) -> None:
        if self.legal_moves() != [PASS]:
            raise IllegalMoveError("must_move")
        self._before.append((self._position, self._swapped, self._passes, 0))
        self._history.append(Ply(self._turn, PASS, (), False))
        self._swapped = False
        self._passes += 1
        self._turn = (self._turn + 1) % self._players
        self._is_over = self._passes >= self._players and not self._rules.play_on

    def _reshuffle(self, played: Card) -> None:
        cards, number = [*self._discards, played], len(self._reshuffles)
        if number < len(self._given_reshuffles):
            pile = self._given_reshuffles[number]
            if sorted(pile) != sorted(cards):
                raise IllegalMoveError("wrong_reshuffle")
        else:
            pile = tuple(shuffled(cards, self._seed, f"reshuffle {number + 1}"))
        self._reshuffles.append((tuple(self._discards), pile))
        self._discards, self._pile = [], list(reversed(pile))

    def _has_won(self, side: int) -> bool:
        return len(self._position.fives_of(side)) >= self.sequences_to_win

    def _status(self) -> str:
        if not self._is_over:
            return f"seat {self._turn} ({SIDE_NAMES[self._turn % self._sides]}) to move"
        return "drawn" if self._winner is None else f"{SIDE_NAMES[self._winner]} has won"

    def __str__(self) -> str:
        made = ", ".join(
            f"{name} {len(self._position.fives_of(side))}"
            for side, name in enumerate(SIDE_NAMES[: self._sides])
        )
        return (
            f"{draw_board(self.board, self._position)}\n"
            f"Sequences: {made}; {self.sequences_to_win} to win. {self._status().capitalize()}."
        )

    def __repr__(self) -> str:
        return f"<game of {self._players} players after {self.ply} moves: {self._status()}>"


@dataclass(frozen=True, repr=False)
class View:
    """One seat's knowledge: immutable, picklable and equal by value. `game.view(seat)` makes it."""

    seat: int
    sides: int
    rules: HouseRules
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    discards: tuple[Card, ...]
    pile_size: int
    turn: int
    swapped: bool
    """Whether the seat to move has used this turn's swap."""
    passes: int
    """How many seats have passed in a row."""
    is_over: bool
    winner: int | None
    history: tuple[Ply, ...]
    _position: Position

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def side(self) -> int:
        return self.seat % self.sides

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def sequences_to_win(self) -> int:
        return self.rules.needed(self.sides)

    @property
    def chips(self) -> Mapping[Space, int]:
        return self._position.chips

    @property
    def sequences(self) -> tuple[Sequence, ...]:
        return self._position.sequences

    @property
    def masks(self) -> tuple[int, ...]:
        """Each side's chips as one integer, the sum of their `space.bit`."""
        return self._position.masks

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the pile and the other hands, sorted: which is where is not known."""
        return tuple((Counter(PACKS) - Counter(self.hand + self.discards)).elements())

    def legal_moves(self) -> list[Move]:
        """Lists each distinct legal move once, with no five named. The list is empty out of turn."""
        if self.is_over or self.turn != self.seat:
            return []
        return legality.legal_moves(self.hand, self.side, self.swapped, self._position, self.rules)

    def choices(self, move: str) -> list[Move]:
        """A legal move with its fives named in each possible way, the default first.

        Empty if the move makes no sequence.
        """
        move = move if isinstance(move, Move) else Move(move)
        if move.kind != "place" or move.space is None:
            return []
        lines = self._position.options(self.side, move.space, self.rules)
        return [naming(move, sum(options, ())) for options in product(*lines)] if lines else []

    def targets(self, card: str) -> list[Space]:
        """Where this seat could use the card, held or not, in turn or not. A dead card has no target."""
        return spaces_in(legality.targets(Card(card), self.side, self._position, self.rules))

    def open_fives(self, space: str | None = None, side: int | None = None) -> list[tuple[Five, int]]:
        """The fives that a side could still score, each with how many of its spaces the side has.

        Corners count as everyone's. Without a space it is the whole board's, and without a side this seat's.
        """
        position = self._position
        side = self.side if side is None else check_number(side, self.sides, "side")
        own = position.masks[side] | CORNERS
        opposing = position.covered & ~own
        made = position.fives_of(side) if position.sequences else ()
        return [
            (five, (five.mask & own).bit_count())
            for five in (FIVES if space is None else FIVES_THROUGH[Space(space).id])
            if not five.mask & opposing and not (made and any(overlap(five, old) for old in made))
        ]

    def sequences_gained(self, space: str, side: int | None = None) -> int:
        """How many more sequences a side, or else this seat's, would have with a chip on this space."""
        position, space = self._position, Space(space)
        side = self.side if side is None else check_number(side, self.sides, "side")
        lines = [] if position.covered & space.bit else position.options(side, space, self.rules)
        if not lines:
            return 0
        after = position.with_sequences(side, [five for options in lines for five in options[0]])
        return len(after.fives_of(side)) - len(position.fives_of(side))

    def after(self, move: str) -> "View":
        """This seat's view once it has made a move, and before it draws: its hand is one card short.

        IllegalMoveError says why the move can't be made.
        """
        move = move if isinstance(move, Move) else Move(move)
        if self.is_over:
            raise IllegalMoveError("game_over")
        if self.turn != self.seat:
            raise ValueError(f"this is seat {self.seat}'s view, but seat {self.turn} is to move")
        card = move.card
        made: tuple[Sequence, ...] = ()
        changes: dict[str, Any] = {"turn": (self.turn + 1) % self.players, "swapped": False, "passes": 0}
        if card is None:
            if self.legal_moves() != [PASS]:
                raise IllegalMoveError("must_move")
            is_drawn = self.passes + 1 >= self.players and not self.rules.play_on
            changes.update(passes=self.passes + 1, is_over=is_drawn)
        else:
            if card not in self.hand:
                raise IllegalMoveError("not_in_hand", card=card)
            position, move, made = legality.outcome(
                move, card, self.side, self.swapped, self._position, self.rules
            )
            hand, sizes = list(self.hand), list(self.hand_sizes)
            hand.remove(card)
            sizes[self.seat] -= 1
            if move.space is None:
                changes = {"swapped": True}
            elif made and len(position.fives_of(self.side)) >= self.sequences_to_win:
                changes.update(is_over=True, winner=self.side)
            changes.update(
                hand=tuple(hand), hand_sizes=tuple(sizes), discards=(*self.discards, card), _position=position
            )
        return replace(self, history=(*self.history, Ply(self.seat, move, made, False)), **changes)

    def sample(self, seed: int | None = None) -> Game:
        """A game that agrees with this view, with the unseen cards dealt anew, each way as likely as any.

        It has the history, but `undo` takes back only the moves that are played on it.
        """
        return Game._dealt_behind(self, seed)

    def __str__(self) -> str:
        return f"{draw_board(self.board, self._position)}\nSeat {self.seat} holds {' '.join(self.hand)}"

    def __repr__(self) -> str:
        return f"<view of seat {self.seat} after {len(self.history)} moves: {' '.join(self.hand)}>"
