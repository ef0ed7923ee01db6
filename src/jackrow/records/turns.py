"""Reads a record's moves, and plays them while checking every card that it says was drawn."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from jackrow.records.entries import Entry, split_key
from jackrow.records.errors import ReadError
from jackrow.records.lines import Line
from jackrow.records.names import read_name
from jackrow.records.occupants import Mover, Occupant
from jackrow.records.values import CARD, card_words, cards_in, read_card
from jackrow.rules.cards import CARD_SPELLING, Card
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import Game
from jackrow.rules.moves import Move
from jackrow.rules.notation import quote
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.shuffle import shuffled

_TURN = re.compile(
    rf"(?:(?!{CARD_SPELLING} ?[@X ] ?[A-J][0-9])"  # The 2 in 2 of spades is no move's number.
    r"(?P<number>[0-9]{1,9})(?:[.):] ?| ))?(?:(?P<side>BLUE|GREEN|RED):? )?"
    r"(?P<move>.*?)(?: (?:DRAWS?|DREW):? (?P<drawn>\S+(?: \S+){0,2}))?"
)
_CREDIT = re.compile(
    r"[\s,;]by[\s,;]+(?:(?:(?P<clock>clock)|(?P<stand_in>stand.?in))(?![^\s,;]))?", re.IGNORECASE
)


@dataclass
class Turn:
    """One line of the moves. Only the move is needed; the rest is checked where it is given."""

    line: Line
    move: Move
    number: int | None
    side: str | None
    drawn: Card | None
    mover: Mover | None = None
    reshuffle: Entry | None = None


def read_turns(lines: Iterable[Line], version: int) -> list[Turn]:
    turns: list[Turn] = []
    for line in lines:
        key, value = split_key(line, ["Reshuffle"])
        reshuffle = turns[-1].reshuffle if turns else None
        if key == "Reshuffle":
            if reshuffle or not turns:
                raise line.error("no_reshuffle")
            turns[-1].reshuffle = Entry(key, [value])
        elif reshuffle and _lists_cards(line):
            reshuffle.lines.append(line)
        elif line.words:
            turns.append(_read_credited_turn(line) if version > 1 else _read_turn(line))
    return turns


def is_turn(line: Line) -> bool:
    try:
        _read_credited_turn(line)
    except ReadError:
        return False
    return True


def _lists_cards(line: Line) -> bool:
    """Whether a line lists cards. `7H D6` is a move, though D6 is a card as well."""
    return all(map(CARD.fullmatch, card_words(line.words[:6])[:2])) and not is_turn(line)


def _read_credited_turn(line: Line) -> Turn:
    found = _CREDIT.search(line.uncommented)
    if not found:
        return _read_turn(line)
    turn = _read_turn(replace(line, text=line.text[: found.start()]))
    occupant = Occupant.parse(read_name(Entry("by", [replace(line, text=line.text[found.end() :])])))
    turn.mover = Mover(occupant, "clock" if found["clock"] else "stand-in" if found["stand_in"] else None)
    return turn


def _read_turn(line: Line) -> Turn:
    found = _TURN.fullmatch(" ".join(line.words))
    assert found  # Every part but the move is optional, and the move is anything.
    try:
        move = Move(found["move"])
    except IllegalMoveError as error:
        raise line.error(error.reason, **error.details) from None
    number, side, drawn = found["number"], found["side"], found["drawn"]
    return Turn(line, move, int(number) if number else None, side, read_card(line, drawn) if drawn else None)


def stack_piles(pile: Entry | None, undealt: list[Card], turns: list[Turn]) -> Iterator[list[Card]]:
    """The first pile and then each reshuffle, with the cards in the order that the record claims.

    A claim that can't be true is left for `play_turns` to find, so faults come out in the file's order.
    """
    drawing = [turn for turn in turns if turn.move.card]
    cards, start = undealt, 0
    while True:
        listed = [read_card(line, word) for line, word in cards_in(pile)]
        drawn = [turn.drawn for turn in drawing[start + len(listed) : start + len(cards)]]
        left = Counter(cards)
        stacked = []
        for card in [*listed, *drawn]:
            if card is None or not left[card]:
                break
            left[card] -= 1
            stacked.append(card)
        yield [*stacked, *shuffled(sorted(left.elements()), 0, "unlisted")]  # For a game that is played on.
        end = start + len(cards)
        if end >= len(drawing):
            return
        # The move that finds the pile empty has already discarded its own card.
        discarded = drawing[start + 1 if start else 0 : end + 1]
        cards = [turn.move.card for turn in discarded if turn.move.card]
        pile, start = drawing[end].reshuffle, end


def play_turns(game: Game, pile: Entry | None, turns: list[Turn], seeded: bool, names: Sequence[str]) -> None:
    known = _check_pile(pile, game.draw_pile, seeded)
    for turn in turns:
        seat, move = game.turn, turn.move
        side, reshuffles = SIDE_NAMES[seat % game.sides], move.card and not game.draw_pile
        in_turn = turn.number in (None, game.ply + 1) and turn.side in (None, side.upper())
        if not in_turn and not game.is_over:
            raise turn.line.error("out_of_turn", number=game.ply + 1, side=side)
        try:
            game.play(move)
        except IllegalMoveError as error:
            player = f"{seat + 1}, {quote(names[seat])}" if names[seat] else seat + 1
            raise turn.line.error(error.reason, **error.details | {"side": side, "player": player}) from None
        drawn = game.hand(seat)[-1] if move.card else None
        if drawn and reshuffles:
            known = _check_pile(turn.reshuffle, (drawn, *game.draw_pile), seeded)
        elif turn.reshuffle:
            raise turn.reshuffle.error("no_reshuffle")
        if turn.drawn and turn.drawn != drawn:
            raise turn.line.error("wrong_draw", card=turn.drawn)
        if drawn:
            known -= 1
            if known < 0 and not (turn.drawn or seeded or game.is_over):
                raise turn.line.error("no_draw", move=move)


def _check_pile(claimed: Entry | None, pile: tuple[Card, ...], seeded: bool) -> int:
    """Checks the cards that the record lists against the pile, and returns how many it lists."""
    words = cards_in(claimed)
    for depth, (line, word) in enumerate(words):
        card = read_card(line, word)
        if pile[depth : depth + 1] != (card,):
            raise line.error("wrong_seed") if seeded else line.error("not_in_pile", card=card)
    return len(words)
