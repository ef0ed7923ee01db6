"""What records and positions both hold: the table, its rules, sides and cards."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, islice

from jackrow.records.entries import Entries, Entry
from jackrow.records.lines import Line
from jackrow.rules.board import Board
from jackrow.rules.cards import CARD_SPELLING, Card
from jackrow.rules.house import HouseRules
from jackrow.rules.notation import quote, tidy
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES, TABLES, check_table

CARD = re.compile(CARD_SPELLING)
_MOST_WORDS = 1000
"""How many words of a list of cards are read.

A longer list has shown a third copy or a wrong word by then.
"""
_RULE = re.compile(
    r" ?(?:(?P<needed>[123]) (?:SEQUENCES? )?TO WIN|SEQUENCES TO WIN:? (?P<needed_last>[123])"
    r"|(?P<nine_is_two>NINE IS TWO)|(?P<breakable>BREAKABLE(?: SEQUENCES)?)|(?P<play_on>PLAY ON)|STANDARD)\b"
)


def card_words(words: list[str]) -> list[str]:
    """Joins the words that spell one card, as in `2 of spades`."""
    joined, start = [], 0
    while start < len(words):
        longer = (n for n in (3, 2) if CARD.fullmatch(tidy(" ".join(words[start : start + n]))))
        length = next(longer, 1)
        joined.append(" ".join(words[start : start + length]))
        start += length
    return joined


def cards_in(entry: Entry | None) -> list[tuple[Line, str]]:
    """Each card as it is written, with its line."""
    lines = groupby(islice(entry or (), _MOST_WORDS), key=lambda pair: pair[0])
    return [(line, text) for line, pairs in lines for text in card_words([word for _, word in pairs])]


def read_card(line: Line, word: str) -> Card:
    try:
        return Card(word)
    except ValueError:
        raise line.error("not_a_card", text=quote(word)) from None


def read_cards(words: Iterable[tuple[Line, str]], seen: Counter[Card]) -> list[Card]:
    """Reads cards, refusing a third copy. `seen` counts the cards named so far, and these are added to it."""
    cards = []
    for line, word in words:
        card = read_card(line, word)
        seen[card] += 1
        if seen[card] > 2:
            raise line.error("third_copy", card=card)
        cards.append(card)
    return cards


def read_number(entry: Entry, allowed: Iterable[int]) -> int:
    names = [str(number) for number in allowed]
    if entry.text not in names:
        raise entry.unreadable(", ".join(names))
    return int(entry.text)


def read_side(entry: Entry, word: str, sides: int) -> int:
    if word.lower() not in SIDE_NAMES:
        raise entry.unreadable(", ".join(SIDE_NAMES[:sides]))
    side = SIDE_NAMES.index(word.lower())
    if side >= sides:
        raise entry.error("no_such_side")
    return side


def read_table(entries: Entries, players: int, sides: int) -> tuple[int, int]:
    """Reads (players, sides). The arguments are what the rest of the file suggests, for lines left out."""
    if entry := entries.get("Sides"):
        sides = read_number(entry, (2, 3))
    if count := entries.get("Players"):
        players = read_number(count, HAND_SIZES)
    if (players, sides) in TABLES:
        return players, sides
    if entry:
        raise entry.error("bad_table", players=players, sides=sides)
    return check_table(players)


def read_rules(entry: Entry | None, board: Board) -> HouseRules:
    chosen: dict[str, str] = {}
    text, start = entry.text.replace("-", " ") if entry else "", 0
    while entry and start < len(text):
        found = _RULE.match(text, start)
        rule = (found.lastgroup or "").removesuffix("_last") if found else ""
        if not found or rule in chosen:
            raise entry.unreadable("3 to win, nine is two, breakable, play on")
        chosen[rule], start = found[found.lastgroup or 0], found.end()
    return HouseRules(
        sequences_to_win=int(chosen["needed"]) if "needed" in chosen else None,
        nine_is_two="nine_is_two" in chosen,
        breakable="breakable" in chosen,
        play_on="play_on" in chosen,
        board=board,
    )


def write_rules(rules: HouseRules) -> str:
    """The house rules apart from the board, as `read_rules` reads them."""
    named = {
        f"{rules.sequences_to_win} to win": rules.sequences_to_win,
        "nine is two": rules.nine_is_two,
        "breakable": rules.breakable,
        "play on": rules.play_on,
    }
    return ", ".join(name for name, chosen in named.items() if chosen) or "standard"
