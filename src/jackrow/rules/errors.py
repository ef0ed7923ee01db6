"""Why a move is refused, in words and as a code that a program can translate."""

MESSAGES = {
    "unreadable": "{text} is not a move; write one like 7H@d6, JSxe5, swap:7H or pass",
    "not_a_five": "{five} is not five spaces in a row",
    "game_over": "the game is over",
    "not_in_hand": "you don't hold {card}",
    "corner": "{space} is a corner: it counts for everyone, and never holds a chip",
    "wrong_card": "{space} shows {shown}, not {card}",
    "covered": "{space} already has a chip",
    "cannot_place": "{card} is a one-eyed jack: it takes a chip off, and can't put one on",
    "cannot_remove": "only a one-eyed jack (JS or JH) takes a chip off, not {card}",
    "no_chip": "{space} has no chip to take",
    "own_chip": "the chip on {space} is your own side's",
    "in_sequence": "the chip on {space} is part of a sequence, so it stays",
    "jack_not_dead": "a jack is never dead, so {card} can't be swapped",
    "not_dead": "{card} is not dead: {space} is still free",
    "already_swapped": "you have already swapped a card this turn",
    "must_move": "you can't pass while you can play or swap a card",
    "five_not_made": "this move doesn't make {five} a new sequence",
    "fewer_sequences": "a move makes as many sequences as it can, and naming {five} would make fewer",
    "fives_overlap": "{five} and {other} share more than one space, so only one of them can count",
    "wrong_reshuffle": "the reshuffled pile does not hold the same cards as the discards",
}


class IllegalMoveError(ValueError):
    """A move that the rules refuse. `reason` is a stable code, and `details` fills its sentence."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = {name: str(value) for name, value in details.items()}

    def __str__(self) -> str:
        return MESSAGES[self.reason].format(**self.details)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.reason,), self.__dict__
