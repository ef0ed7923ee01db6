"""Why a move is good, or worse than another, in a player's words.

The evaluation ranks the moves. A reason only names the plainest thing on the board that agrees with it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from jackrow.analysis.effects import Effect
from jackrow.analysis.threats import open_wins
from jackrow.rules.moves import Move
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.view import View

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
    "wrong_five": "fixes the sequence where it helps the next one less",
    "leaves_four": "leaves {side} an open four",
    "misses_sequence": "passes up a sequence",
    "wastes_wild": "spends a wild jack that wasn't needed",
    "early_wild": "takes a sequence too soon, with a wild jack worth keeping",
    "hoards_jack": "holds on to a jack when it was time to play it",
    "wastes_remover": "spends a one-eyed jack that wasn't needed",
    "misses_swap": "keeps a dead card that could have been swapped first",
    "misses_double": "misses a threat in two places",
    "misses_four": "passes up a four",
    "leaves_three": "lets {side}'s three grow",
    "misses_three": "passes up a three",
    "wrong_space": "uses the card on a weaker space",
    "weaker": "does less than {better} would",
}
KINDS = {
    "win": ("misses_win",),
    "block": ("leaves_win", "leaves_four"),
    "sequence": ("misses_sequence", "wrong_five"),
    "jack": ("wastes_wild", "early_wild", "wastes_remover", "hoards_jack"),
    "swap": ("misses_swap",),
    "attack": ("misses_double", "misses_four", "misses_three"),
    "defence": ("leaves_three",),
    "placement": ("wrong_space", "weaker"),
}
"""The families of mistakes, each with its reasons."""


@dataclass(frozen=True)
class Reason:
    """Words that follow a move. `code` is stable, `details` fills its sentence, and `text` is the English."""

    code: str
    details: dict[str, str] = field(default_factory=dict, hash=False)
    text: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", MESSAGES[self.code].format(**self.details))

    def __str__(self) -> str:
        return self.text


def merit(view: View, move: Move) -> Reason:
    if move.space is None:
        return Reason("swaps" if move.kind == "swap" else "passes")
    return next(_merits(Effect.of(view, move)))


def fault(view: View, played: Move, better: Move) -> Reason:
    return next(_faults(Effect.of(view, played), Effect.of(view, better)))


def kind_of(reason: Reason) -> str:
    return next(kind for kind, codes in KINDS.items() if reason.code in codes)


def _against(code: str, side: int) -> Reason:
    return Reason(code, {"side": SIDE_NAMES[side]})


def _merits(effect: Effect) -> Iterator[Reason]:
    """Weightiest first."""
    removes, before, after = effect.move.kind == "remove", effect.before, effect.after
    was = before[effect.view.side]
    if effect.scores:
        yield Reason("wins" if effect.wins else "makes_sequence")
    for side in effect.opponents:
        if after[side].sequences < before[side].sequences:
            yield _against("breaks_sequence", side)
        if before[side].finishers - after[side].finishers:
            yield _against("breaks_four" if removes else "blocks_four", side)
    if effect.new_finishers and len(effect.own.finishers) > 1:
        yield Reason("double_threat")
    if effect.new_finishers:
        yield Reason("four_in_hand" if effect.can_finish else "clears_line" if removes else "makes_four")
    for side in effect.opponents:
        if after[side].threes < before[side].threes:
            yield _against("breaks_three" if removes else "blocks_three", side)
    if effect.own.threes > was.threes:
        yield Reason("clears_line" if removes else "makes_three")
    if removes:
        assert effect.move.space
        yield _against("thins", effect.view.chips[effect.move.space])
    if effect.own.twos > was.twos:
        yield Reason("builds")
    for side in effect.opponents:
        if after[side].twos < before[side].twos:
            yield _against("crowds", side)
    yield Reason("opens" if effect.own.ones > was.ones else "waits")


def _faults(played: Effect, better: Effect) -> Iterator[Reason]:
    """Weightiest first."""
    card, other = played.move.card, better.move.card
    if better.wins:
        yield Reason("misses_win")
    left, stopped = played.view.after(played.move), better.view.after(better.move)
    for side in played.opponents:
        if open_wins(left, side) > open_wins(stopped, side):
            yield _against("leaves_win", side)
    if better.move.kind == "swap" and played.move.space:
        yield Reason("misses_swap")
    if card and card == other and played.move.space == better.move.space:
        yield Reason("wrong_five")
    for side in played.opponents:
        if len(played.after[side].finishers) > len(better.after[side].finishers):
            yield _against("leaves_four", side)
    if better.own.sequences > played.own.sequences:
        yield Reason("misses_sequence")
    if card and other and card.is_wild and not other.is_wild:
        yield Reason("early_wild" if played.scores and not better.scores else "wastes_wild")
    if card and other and card.is_remover and not other.is_remover:
        yield Reason("wastes_remover")
    if better.new_finishers and len(better.own.finishers) > len(played.own.finishers):
        yield Reason("misses_double" if len(better.own.finishers) > 1 else "misses_four")
    if card and other and other.rank == "J" and card.rank != "J":
        yield Reason("hoards_jack")
    for side in played.opponents:
        if played.after[side].threes > better.after[side].threes:
            yield _against("leaves_three", side)
    had = played.before[played.view.side].threes
    if better.own.threes > had >= played.own.threes and not (played.new_finishers or played.scores):
        yield Reason("misses_three")
    yield Reason("wrong_space") if card == other else Reason("weaker", {"better": str(better.move)})
