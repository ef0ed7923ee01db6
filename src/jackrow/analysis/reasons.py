"""Why a move is good, or worse than another: a player's words for it, and what to draw on the board.

The evaluation ranks the moves. A reason only names the plainest thing on the board that agrees with it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from jackrow.analysis.blocking import open_wins
from jackrow.analysis.lines import Change, Lines
from jackrow.evaluation.tactics import winning_spaces
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.spaces import Five, Space
from jackrow.rules.threats import count_outs, one_for_each_line

MESSAGES = {
    # What a move does
    "wins": "wins the game",
    "makes_sequence": "completes a sequence",
    "breaks_sequence": "breaks a sequence of {side}'s",
    "blocks_four": "blocks {side}'s four",
    "breaks_four": "breaks up {side}'s four",
    "double_threat": "threatens a sequence in two places",
    "four_in_hand": "makes a four, with the card in hand to finish it",
    "makes_four": "makes a four, one chip short of a sequence",
    "next_four": "has a four ready for the next",
    "blocks_three": "blocks {side}'s three",
    "breaks_three": "breaks up {side}'s three",
    "makes_three": "makes a three with room to grow",
    "clears_line": "clears the way for a line",
    "builds": "builds on an open line",
    "crowds": "gets in the way of {side}'s line",
    "opens": "starts a new line",
    "thins": "takes a chip from {side}",
    "waits": "keeps the other cards for later",
    "swaps": "swaps a dead card, and the turn goes on",
    "passes": "is the only move",
    # What a mistake misses
    "misses_win": "misses a win on the spot",
    "leaves_win": "leaves {side} a win that could have been stopped",
    "leaves_more_wins": "leaves {side} more ways to win",
    "wrong_five": "fixes the sequence where it helps the next one less",
    "leaves_four": "leaves {side} an open four",
    "leaves_another": "leaves {side} another four",
    "leaves_more": "leaves {side} more ways to finish a sequence",
    "misses_sequence": "passes up a sequence",
    "wastes_wild": "spends a wild jack that wasn't needed",
    "early_wild": "takes a sequence too soon, with a wild jack worth keeping",
    "hoards_jack": "holds on to a jack when it was time to play it",
    "wastes_remover": "spends a one-eyed jack that wasn't needed",
    "misses_swap": "keeps a dead card that could have been swapped first",
    "misses_double": "misses a threat in two places",
    "misses_four": "passes up a four",
    "fewer_outs": "leaves fewer cards that would finish a sequence",
    "leaves_three": "lets {side}'s three grow",
    "misses_three": "passes up a three",
    "wrong_space": "uses the card on a weaker space",
    "weaker": "does less than {better} would",
}
KINDS = {
    "win": ("misses_win",),
    "block": ("leaves_win", "leaves_more_wins", "leaves_four", "leaves_another", "leaves_more"),
    "sequence": ("misses_sequence", "wrong_five"),
    "jack": ("wastes_wild", "early_wild", "wastes_remover", "hoards_jack"),
    "swap": ("misses_swap",),
    "attack": ("misses_double", "misses_four", "fewer_outs", "misses_three"),
    "defence": ("leaves_three",),
    "placement": ("wrong_space", "weaker"),
}
"""The families of mistakes, each with its reasons."""
_SECOND_POINTS = ("double_threat", "four_in_hand", "makes_four", "makes_three", "blocks_four", "blocks_three")
_SHORT_LINES_DRAWN = 2
"""How many threes or twos a sketch draws, since a chip can touch a dozen."""


@dataclass(frozen=True)
class Sketch:
    """What a reason speaks of, for drawing on the board."""

    side: int
    """Whose fives they are."""
    fives: tuple[tuple[str, ...], ...]
    spaces: tuple[str, ...] = ()
    """If they are fours, the spaces that finish them, or would have before a block."""
    outs: int = 0
    """How many of the cards that the mover has not seen could put a chip on those spaces."""
    held: int = 0
    """How many in the mover's own hand could, if the fours are the mover's."""


@dataclass(frozen=True)
class Reason:
    """Why a move is good or bad, in words that follow the move.

    `code` is stable, `details` fills its sentence, and `text` is the English.
    """

    code: str
    details: dict[str, str] = field(default_factory=dict, hash=False)
    text: str = field(default="", compare=False)
    sketch: Sketch | None = field(default=None, compare=False)
    also: "Reason | None" = field(default=None, compare=False)
    """The move's second point, if it both attacks and defends, or both scores and threatens."""

    def __post_init__(self) -> None:
        text = MESSAGES[self.code].format(**self.details)
        object.__setattr__(self, "text", f"{text}, and {self.also}" if self.also else text)

    def __str__(self) -> str:
        return self.text


def merit(view: View, move: Move) -> Reason:
    if move.space is None:
        return Reason("swaps" if move.kind == "swap" else "passes")
    change = Change(view, move)
    first, *others = _merits(change)
    if first.code == "makes_sequence" and change.own.fours:
        code = "double_threat" if len(change.own.fours) > 1 else "next_four"
        return replace(first, also=Reason(code, sketch=_own_fours(change)))
    if change.wins or not first.sketch:
        return first
    seconds = (each for each in others if each.code in _SECOND_POINTS and each.sketch)
    return replace(first, also=next((each for each in seconds if each.details != first.details), None))


def fault(view: View, played: Move, right: Sequence[Move]) -> Reason:
    """What is wrong with a move, and with none of the right answers. The best of those comes first."""
    return next(_faults(Change(view, played), [Change(view, move) for move in right]))


def kind_of(reason: Reason) -> str:
    return next(kind for kind, codes in KINDS.items() if reason.code in codes)


def _merits(change: Change) -> Iterator[Reason]:
    """Yields what is good about a move, weightiest first."""
    view, removes, own, had = change.view, change.spends_remover, change.own, change.had
    others = [(side, change.before[side], change.after[side]) for side in change.opponents]
    if change.scores:
        yield Reason("wins" if change.wins else "makes_sequence", sketch=_new_sequences(change))
    for side, before, after in others:
        if len(after.sequences) < len(before.sequences):
            yield _against("breaks_sequence", _only_in(side, before.sequences, after.sequences))
        if stopped := before.fours.keys() - after.fours.keys():
            yield _against("breaks_four" if removes else "blocks_four", _fours(view, side, before, stopped))
    if change.makes_four:
        single = "four_in_hand" if _has_its_card(change) else "clears_line" if removes else "makes_four"
        yield Reason("double_threat" if len(own.fours) > 1 else single, sketch=_own_fours(change))
    for side, before, after in others:
        if len(after.threes) < len(before.threes):
            code = "breaks_three" if removes else "blocks_three"
            yield _against(code, _only_in(side, before.threes, after.threes))
    if len(own.threes) > len(had.threes):
        code = "clears_line" if removes else "makes_three"
        yield Reason(code, sketch=_only_in(view.side, own.threes, had.threes))
    if removes:
        assert change.move.space
        yield Reason("thins", {"side": SIDE_NAMES[view.chips[change.move.space]]})
    if len(own.twos) > len(had.twos):
        yield Reason("builds", sketch=_only_in(view.side, own.twos, had.twos))
    for side, before, after in others:
        if len(after.twos) < len(before.twos):
            yield _against("crowds", _only_in(side, before.twos, after.twos))
    yield Reason("opens" if len(own.ones) > len(had.ones) else "waits")


def _faults(played: Change, right: list[Change]) -> Iterator[Reason]:
    """Yields what is wrong with a move, weightiest first."""
    better, move = right[0], played.move
    if all(each.wins for each in right):
        yield Reason("misses_win", sketch=_new_sequences(better))
    for side in played.opponents:
        if all(open_wins(played.view_after, side) > open_wins(each.view_after, side) for each in right):
            wins = winning_spaces(played.view_after, side)
            code = (
                "leaves_more_wins"
                if any(winning_spaces(each.view_after, side) for each in right)
                else "leaves_win"
            )
            yield _against(code, _fours(played.view, side, played.after[side], wins))
    if move.space and all(each.move.kind == "swap" for each in right):
        yield Reason("misses_swap")
    if all(_makes_another_five(played, each) for each in right):
        yield Reason("wrong_five", sketch=_new_sequences(played))
    yield from _fours_left(played, right)
    if all(len(each.own.sequences) > len(played.own.sequences) for each in right):
        yield Reason("misses_sequence", sketch=_new_sequences(better))
    if played.spends_wild and not any(each.spends_wild for each in right):
        is_early = played.scores and not any(each.scores for each in right)
        yield Reason("early_wild" if is_early else "wastes_wild")
    if played.spends_remover and not any(each.spends_remover for each in right):
        yield Reason("wastes_remover")
    if all(each.makes_four and len(each.own.fours) > len(played.own.fours) for each in right):
        is_double = all(len(each.own.fours) > 1 for each in right)
        yield Reason("misses_double" if is_double else "misses_four", sketch=_own_fours(better))
    if not move.startswith("J") and all(each.move.startswith("J") for each in right):
        yield Reason("hoards_jack")
    if played.makes_four and all((each.held, each.outs) > (played.held, played.outs) for each in right):
        yield Reason("fewer_outs", sketch=_own_fours(played))
    for side in played.opponents:
        left = played.after[side].threes
        stopped = [five for five in left if not any(five in each.after[side].threes for each in right)]
        if stopped and all(len(left) > len(each.after[side].threes) for each in right):
            yield _against("leaves_three", _only_in(side, stopped, ()))
    had = len(played.had.threes)
    builds = played.makes_four or played.scores or len(played.own.threes) > had
    if not builds and all(len(each.own.threes) > had for each in right):
        yield Reason("misses_three", sketch=_only_in(played.view.side, better.own.threes, played.had.threes))
    if move.card == better.move.card and all(each.move.space != move.space for each in right):
        yield Reason("wrong_space")
    yield Reason("weaker", {"better": str(better.move)})


def _fours_left(played: Change, right: list[Change]) -> Iterator[Reason]:
    """Yields faults for opposing fours left open. A four that no unseen card can finish is no danger."""
    for side in played.opponents:
        lines = played.after[side]
        left = {space for space in lines.fours if count_outs(played.view, [space])}
        kept = [left & each.after[side].fours.keys() for each in right]
        if all(len(each.after[side].fours) < len(lines.fours) for each in right):
            if stopped := left.difference(*kept):
                code = (
                    "leaves_another"
                    if played.before[side].fours.keys() - lines.fours.keys()
                    else "leaves_four"
                )
                yield _against(code, _fours(played.view, side, lines, stopped))
            if all(spaces < left for spaces in kept):
                yield _against("leaves_more", _fours(played.view, side, lines, left))


def _makes_another_five(played: Change, other: Change) -> bool:
    """Whether two moves make different fives at the same price, so that the five is the only difference."""
    mine, theirs = played.own.sequences, other.own.sequences
    is_alike = len(mine) == len(theirs) and played.spends_wild == other.spends_wild
    return played.scores and is_alike and set(mine) != set(theirs)


def _has_its_card(change: Change) -> bool:
    return any(change.view.board.card_at(space) in change.view_after.hand for space in change.own.fours)


def _against(code: str, sketch: Sketch) -> Reason:
    return Reason(code, {"side": SIDE_NAMES[sketch.side]}, sketch=sketch)


def _new_sequences(change: Change) -> Sketch:
    made = (five.spaces for five in change.own.sequences if five not in change.had.sequences)
    return Sketch(change.view.side, tuple(made))


def _only_in(side: int, fives: Iterable[Five], others: Collection[Five]) -> Sketch:
    drawn = one_for_each_line(five for five in fives if five not in others)[:_SHORT_LINES_DRAWN]
    return Sketch(side, tuple(five.spaces for five in drawn))


def _own_fours(change: Change) -> Sketch:
    return _fours(change.view, change.view.side, change.own, change.own.fours, change.held)


def _fours(view: View, side: int, lines: Lines, wanted: Collection[Space], held: int = 0) -> Sketch:
    spaces = tuple(space for space in lines.fours if space in wanted)
    fives = tuple(five.spaces for space in spaces for five in lines.fours[space])
    return Sketch(side, fives, spaces, count_outs(view, spaces), held)
