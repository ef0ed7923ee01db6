"""Why a file is refused, in words and as a code that a program can translate."""

from jackrow.rules.errors import MESSAGES as MOVE_MESSAGES

MESSAGES = {
    # Any file
    "cannot_open": "can't be read: {why}",
    "empty": "is empty, or holds only comments",
    "too_large": "is over 1 MB, which is far more than any game needs",
    "too_many_lines": "this is more than the {most} lines that such a file can need",
    "too_many_words": "this is more than the {most} words that a board can need",
    "not_text": "is not plain text; save it as text or CSV",
    "later_version": "this is version {version} of the format; upgrade jackrow to read it",
    "unknown_key": "{text} is not a key; the nearest is {nearest}",
    "repeated_key": "{key} is already given on line {first}",
    "missing_key": "there is no {key} line",
    "bad_value": "{key} can't be {text}; write it like {example}",
    "not_a_card": "{text} is not a card; write rank and suit, as in 7H, TD or QS",
    "third_copy": "this is a third {card}, but there are only two",
    "bad_table": "{players} players can't form {sides} sides",
    "no_such_side": "this game has two sides, blue and green, so there is no red",
    "hand_size": "this hand has {count} cards, but {players} players get {size} each",
    # Boards
    "board_rows": "a board has 10 rows, not {count}",
    "board_row": "row {row} has {count} spaces, not 10",
    "board_label": "this is row {row} from the top, but it is numbered {text}",
    "board_heading": "the columns are headed {text}; they must run from a to j, or from j to a",
    "board_cards": "a board's rows hold 96 cards, not {count}; one {card} is missing",
    "board_corner": "{space} is a corner, so it shows **, not {card}",
    "board_jack": "{space} shows {card}, but a board has no jacks",
    # Positions
    "which_sides": "only {colours} are named; add the line 'Sides: 2', or 'Sides: 3' if {other} plays too",
    "third_colour": "this table has two sides, but blue, green and red are all named",
    "not_a_space": "{text} is not a space; they run from a1 to j10",
    "two_chips": "{space} has two chips",
    "not_a_sequence": "{five} is not five chips of one side in a row",
    "which_sequence": "{side} has more than five in a row at {five}; name the sequence under Sequences",
    "two_winners": "more than one side has enough sequences to win",
    "too_many_discards": "these discards leave too few cards for the other hands",
    # Records
    "not_a_record": "this is not a game record, which starts with the line 'Jackrow record: 1'",
    "cut_short": "the record is cut short: it does not end with a whole Result line",
    "after_result": "the record has already ended with its Result line",
    "no_such_player": "there are {players} players, so there is no {key}",
    "out_of_turn": "this is move {number}, and it is {side}'s; is a line missing or repeated?",
    "no_draw": "the card drawn here is not known; add it, as in '{move} draws 3C'",
    "wrong_draw": "{card} can't be drawn here: it is not the next card of the pile",
    "not_in_pile": "{card} can't be in this pile",
    "no_reshuffle": "the pile has not just run out, so there is no reshuffle here",
    "wrong_hash": "this is not the hash of the seed",
    "wrong_seed": "these cards do not follow from the seed",
    "wrong_stand_ins": "these are not the players whose moves are marked 'by stand-in' or 'by clock'",
    "wrong_result": "this result does not follow from the moves",
    # What the rules say to "you" at the table
    "not_in_hand": "player {player} ({side}) doesn't hold {card}",
    "own_chip": "player {player} ({side}) can't take their own side's chip off {space}",
    "already_swapped": "player {player} ({side}) has already swapped a card this turn",
    "must_move": "player {player} ({side}) can play or swap a card, and so can't pass",
}


class ReadError(ValueError):
    """Text that can't be read, or that describes something impossible.

    `line` counts from 1, and is None for a fault of the whole file. `reason` is a stable code, and
    `details` fills its sentence, `cause`. What the rules refuse keeps IllegalMoveError's code.
    """

    def __init__(self, source: str, line: int | None, reason: str, /, **details: object) -> None:
        super().__init__(source, line, reason)
        self.source = source
        self.line = line
        self.reason = reason
        self.details = {name: str(value) for name, value in details.items()}

    @property
    def cause(self) -> str:
        return (MESSAGES.get(self.reason) or MOVE_MESSAGES[self.reason]).format(**self.details)

    def __str__(self) -> str:
        where = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{where}: {self.cause}"
