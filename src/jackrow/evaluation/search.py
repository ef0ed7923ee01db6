"""`analyse`: the one way to ask how good each move is. Hard, expert, hints and reviews all come here."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from jackrow.evaluation.compiled.scratch import own_scratch
from jackrow.evaluation.layout import MOVER, MUST_BLOCK, ONLOOKER
from jackrow.evaluation.policy import EXPERT_EFFORT, TURNS, Searched, Verdict, usual_error, weigh
from jackrow.evaluation.tactics import (
    chance_to_survive,
    check_count,
    is_threatened,
    legal_moves,
    sensible_moves,
)
from jackrow.evaluation.values import SHORT_OF_CERTAIN, chances_after
from jackrow.evaluation.weights import Weights, load_weights, networks_for
from jackrow.rules.game import View
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.moves import Move, naming
from jackrow.rules.notation import list_of
from jackrow.rules.shuffle import check_seed
from jackrow.sim.arguments import decode, encode, seed_word, state_of


@dataclass(frozen=True)
class RatedMove:
    """A move with its chance of winning, as `analyse` rates it."""

    move: Move
    win_chance: float
    """The chance that the mover's side wins, from 0 to 1. Only a move that wins on the spot has 1."""
    margin: float
    """Half the 95% interval of its gap to the best move, whose own is 0."""
    search_chance: float | None = None
    """What the search found by itself, before the network's first opinion was blended in to give
    `win_chance`. None if it did not try the move."""
    search_margin: float | None = None
    """The same as `margin`, for `search_chance`."""


_Ratings = dict[Move, tuple[float, float]]
"""Each move's chance and margin. Between equals, the earlier is the better."""


def analyse(
    view: View,
    *,
    seed: int = 0,
    effort: int = EXPERT_EFFORT,
    turns: int | None = TURNS,
    moves: Iterable[str] | None = None,
    limit: int | None = None,
    namings: bool = False,
    compiled: bool = True,
    weights: str | os.PathLike[str] | Weights | None = None,
    read_hands: bool = True,
) -> list[RatedMove]:
    """Rates every legal move, and returns them best first, up to `limit`.

    The same arguments give the same answer.

    `effort` is how many moves the search may play ahead in all: 0 is hard's opinion, and the default
    expert's. It looks `turns` ahead, in whole rounds, or with None to the end of the game. It tries only
    the moves that could be best; name `moves`, and it rates just those and tries the best 16 in every deal.
    `namings` lists a move once for each way of naming its fives. With `compiled=False` and no effort,
    nothing waits for the compiler. `weights` names another network's file. With `read_hands=False`, the
    unseen cards are dealt evenly, whatever the others' moves suggest. ValueError says what is wrong.
    """
    legal = legal_moves(view)
    effort = check_count(effort, "effort", 0)
    turns = MOST_PLIES if turns is None else check_count(turns, "turns", 1)
    limit = None if limit is None else check_count(limit, "limit", 1)
    if effort and not compiled:
        raise ValueError("the search needs compiled code; without it, give effort=0")
    if moves is not None:
        listed = _checked(view, moves)
    elif namings:
        listed = [named for move in legal for named in _namings(view, move)]
    else:
        listed = legal

    plays = list(
        dict.fromkeys([naming(move, ()) if move.fives else move for move in listed if move.kind != "swap"])
    )
    swaps = sorted(
        [move for move in listed if move.kind == "swap"], key=lambda move: move.card.id if move.card else 0
    )
    weights = weights if isinstance(weights, Weights) else load_weights(weights)
    without_swaps = replace(view, swapped=True) if swaps else view
    judge = _Judge(without_swaps, turns, check_seed(seed), compiled, weights, read_hands)
    if not plays:
        ratings = {}
    elif moves is not None:
        ratings = judge.rate(plays, effort)
    else:
        ratings = judge.rate(None, 0 if swaps and limit == 1 else effort)
        if limit != 1 or namings:
            ratings |= judge.rate_below([move for move in plays if move not in ratings], ratings)
    if namings or moves is not None:
        ratings = _as_named(view, listed, ratings, weights)
    if swaps:
        ratings = _rate_swaps(view, swaps, ratings, judge) | ratings
    order = sorted(ratings, key=lambda move: -ratings[move][0])[:limit]
    rated = []
    for place, move in enumerate(order):
        chance, margin = ratings[move]
        found = judge.searched.get(naming(move, ()) if move.fives else move)
        # The search makes the default fives, so others shift its figure as they do the blend.
        own = (found.own_chance + chance - found.chance, found.own_margin if place else 0.0) if found else ()
        rated.append(RatedMove(move, chance, margin if place else 0.0, *own))
    return rated


@dataclass
class _Judge:
    """Rates moves that are no swaps, with their default fives."""

    view: View
    turns: int
    seed: int
    compiled: bool
    weights: Weights
    read_hands: bool
    searched: dict[Move, Searched] = field(default_factory=dict)
    shift: float = 0.0
    """How much better the search found the position than the network did. It applies to untried moves too."""

    def rate(self, moves: Sequence[Move] | None, effort: int) -> _Ratings:
        """Rates these moves, or else the sensible ones."""
        verdicts = self._verdicts(moves, effort)
        favourite = verdicts[0]
        if favourite.searched:
            self.shift = favourite.searched.chance - favourite.prior
        ratings = {}
        for move, prior, searched in verdicts:
            chance, margin = (
                searched[:2] if searched else (prior + self.shift, _margin(favourite.prior - prior))
            )
            ratings[move] = (1.0 if prior == 1 else _possible(chance), margin)
            if searched:
                self.searched[move] = searched._replace(chance=ratings[move][0])
        return ratings

    def rate_below(self, moves: Sequence[Move], sensible: _Ratings) -> _Ratings:
        """Rates moves that hard never plays, none above the best of the sensible ones.

        The network has seldom seen such moves, like ignoring a threat to win, and can overrate them. The
        margin covers what a move was marked down by.
        """
        best = max(chance for chance, _ in sensible.values())
        ratings, is_in_danger = {}, is_threatened(self.view)
        for move, prior, _ in self._verdicts(moves, 0) if moves else ():
            chance = 1.0 if prior == 1 else _possible(prior + self.shift)
            if is_in_danger:
                chance = min(chance, chance_to_survive(self.view, move))
            ratings[move] = (min(chance, best), _margin(best - chance) + max(chance - best, 0))
        return ratings

    def _verdicts(self, moves: Sequence[Move] | None, effort: int) -> list[Verdict]:
        """The verdicts on these moves, or else the sensible ones, with the network's favourite first."""
        if self.compiled:
            return self._compiled_verdicts(moves, effort)
        mover = networks_for(self.view.players, self.view.sides, self.weights)[MOVER]
        moves = moves or sensible_moves(self.view, bool(mover["corrections"][MUST_BLOCK]))
        priors = weigh(self.view, moves, self.weights)
        return sorted(map(Verdict, moves, priors), key=lambda verdict: -verdict.prior)

    def _compiled_verdicts(self, moves: Sequence[Move] | None, effort: int) -> list[Verdict]:
        from jackrow.evaluation.compiled.search import rate_moves

        view, scratches = self.view, own_scratch()
        scratch, count = scratches[0], len(moves or ())
        scratch["moves"][:count] = list(map(encode, moves or ()))
        networks, word = networks_for(view.players, view.sides, self.weights), seed_word(self.seed, "search")
        reads = int(self.read_hands)
        count = rate_moves(state_of(view), count, reads, effort, self.turns, word, networks, scratches)
        columns = (scratch[name][:count].tolist() for name in ("ranked", "priors", "worlds"))
        return [
            Verdict(decode(move), prior, Searched(*scratch["findings"][row].tolist()) if worlds else None)
            for row, (move, prior, worlds) in enumerate(zip(*columns, strict=True))
        ]


def _possible(chance: float) -> float:
    return min(max(chance, 0.0), SHORT_OF_CERTAIN)


def _margin(gap: float) -> float:
    return 1.96 * usual_error(gap)


def _checked(view: View, moves: Iterable[str]) -> list[Move]:
    listed = [move if isinstance(move, Move) else Move(move) for move in list_of(moves, "moves")]
    if not listed:
        raise ValueError("moves must name at least one move, or be left out")
    for move in listed:
        view.after(move)  # It says why a move is illegal.
    return list(dict.fromkeys(listed))


def _namings(view: View, move: Move) -> list[Move]:
    choices = view.choices(move)
    return choices if len(choices) > 1 else [move]


def _as_named(view: View, listed: Sequence[Move], ratings: _Ratings, weights: Weights) -> _Ratings:
    """Rates each naming of a move's fives.

    The kernel takes the default, so the network alone rates the rest.
    """
    named: _Ratings = {}
    for bare, (chance, margin) in ratings.items():
        ways = [move for move in listed if move.space is bare.space and move.card is bare.card]
        if ways == [bare] or chance == 1:
            named |= dict.fromkeys(ways, (chance, margin))
            continue
        default, *others = weigh(view, [bare, *ways], weights)
        for move, other in zip(ways, others, strict=True):
            named[move] = (_possible(chance + other - default), max(margin, _margin(other - default)))
    return named


def _rate_swaps(view: View, swaps: Sequence[Move], others: _Ratings, judge: _Judge) -> _Ratings:
    """Rates swaps at least as high as the best other move, since every move is still there after a swap."""
    chances = [
        chances_after(view, swaps[:1], ONLOOKER, judge.weights)[0] + judge.shift,
        *(chance for chance, _ in others.values()),
    ]
    return dict.fromkeys(swaps, (_possible(max(chances)), _margin(0)))
