"""The batched environment's compiled half. It writes what `encoding` does, and a test holds it to that."""

from typing import Any

import numpy as np

from jackrow.bots.compiled import CompiledBot, move_by
from jackrow.env import layout
from jackrow.env.logs import Log
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import Network
from jackrow.rules.house import MOST_PLIES
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, copy_record, lowest_bit, stream
from jackrow.sim.game import deal, jack_targets, nth_move, play, random_move, swappable
from jackrow.sim.geometry import LINE_SPACES
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Array, Rows
from jackrow.sim.moves import card_of, pack, target_of
from jackrow.sim.state import NO_LINE, NOBODY, PLAIN_CARDS, State
from jackrow.sim.views import deal_unseen, take_back_unseen

_JACKS = tuple(jack.id for jack in layout.JACKS)
_PLANE_OF = np.zeros(52, np.int64)
_PLANE_OF[list(_JACKS)] = layout.JACK_ACTIONS + 100 * np.arange(4)
_ILLEGAL = -1
NEVER_A_TURN = -2
_MOST_DEALS = 10_000
# A game's draws use its seed's streams from 1 up, and these lie far from them.
_NEXT_DEAL, _LOTS = 1 << 40, 1 << 41
_FIRST_DEALS, _BOTS_LOTS = 2 * _LOTS, 3 * _LOTS


@entry
def advance(
    games: Rows[State],
    plies: Array,
    starts: bool,
    seed: Any,
    actions: Array,
    positions: Rows[State],
    viewers: Array,
    bots: Rows[CompiledBot],
    networks: Rows[Network] | None,
    scratches: Rows[Scratch],
    logs: Rows[Log],
    observations: Array,
    masks: Array,
    seats: Array,
    rewards: Array,
    terminated: Array,
    truncated: Array,
) -> int:
    """Begin every game if it `starts`, or else play the actions; then the bots move.

    Returns the row of an illegal action, NEVER_A_TURN, or -1.
    """
    for row in range(0 if starts else len(games)):
        actions[row] = _legal_move(games[row], actions[row])
        if actions[row] == _ILLEGAL:
            return row
    for row in range(len(games)):
        game = games[row]
        if not starts:
            _play(game, actions[row], plies[row], logs, row)
            plies[row] = _let_bots_move(game, plies[row] + 1, bots, networks, scratches[0], logs, row)
            terminated[row] = game.is_over
            truncated[row] = not game.is_over and plies[row] >= MOST_PLIES
            for seat in range(0 if game.winner == NOBODY else game.players):
                rewards[row, seat] = 1 if seat % game.sides == game.winner else -1
        if len(logs) and (terminated[row] or truncated[row]):
            log = logs[row]
            log.ended_seed, log.ended_plies, log.page = game.seed, min(plies[row], MOST_PLIES), 1 - log.page
        if starts or terminated[row] or truncated[row]:
            word = stream(seed, _FIRST_DEALS + row) if starts else stream(game.seed, _NEXT_DEAL)
            for _ in range(_MOST_DEALS):
                _begin(game, word, positions, viewers, row)
                plies[row] = _let_bots_move(game, as_int(0), bots, networks, scratches[0], logs, row)
                word = stream(game.seed, _NEXT_DEAL)
                if not game.is_over:
                    break
            else:
                return NEVER_A_TURN
        seats[row] = game.turn
        _observe(game, observations[row])
        _mask(game, masks[row])
    return -1


@entry
def sample(games: Rows[State], plies: Array, actions: Array) -> None:
    for row in range(len(games)):
        game = games[row]
        actions[row] = _action_of(random_move(game, stream(game.seed, _LOTS + plies[row])))


@entry
def advise(
    games: Rows[State],
    plies: Array,
    bots: Rows[CompiledBot],
    networks: Rows[Network] | None,
    scratches: Rows[Scratch],
    actions: Array,
) -> None:
    """What the first of `bots` plays in each game."""
    for row in range(len(games)):
        lot = stream(games[row].seed, _LOTS + plies[row])
        actions[row] = _action_of(move_by(bots[0], games[row], lot, networks, scratches[0]))


@inlined
def _action_of(move: int) -> int:
    card, target = card_of(move), target_of(move)
    if target < SWAP:
        return int(_PLANE_OF[card] + target)
    return int(layout.PASS_ACTION if move == PASS else layout.SWAP_ACTIONS + card)


@inlined
def _play(game: State, move: int, ply: int, logs: Rows[Log], row: int) -> None:
    if len(logs) and ply < MOST_PLIES:
        logs[row].moves[logs[row].page, ply] = move
    play(game, move)


@inner
def _begin(game: State, seed: Any, positions: Rows[State], viewers: Array, row: int) -> None:
    if not len(positions):
        deal(game, seed)
        return
    copy_record(game, positions[row % len(positions)])
    game.seed, game.draws, viewer = seed, 0, viewers[row % len(positions)]
    if viewer != NOBODY:
        take_back_unseen(game, viewer)
        deal_unseen(game, viewer)


@inner
def _let_bots_move(
    game: State,
    ply: int,
    bots: Rows[CompiledBot],
    networks: Rows[Network] | None,
    scratch: Scratch,
    logs: Rows[Log],
    row: int,
) -> int:
    """Plays the bots' moves until it is an agent's turn. Returns how many moves the game has had by then."""
    while bots[game.turn].level != NOBODY and not game.is_over:
        move = move_by(bots[game.turn], game, stream(game.seed, _BOTS_LOTS + ply), networks, scratch)
        _play(game, move, ply, logs, row)
        ply += 1
    return ply


@inlined
def _legal_move(game: State, action: int) -> int:
    if not 0 <= action <= layout.PASS_ACTION:
        return _ILLEGAL
    if action == layout.PASS_ACTION:
        return PASS if nth_move(game, 0) == PASS else _ILLEGAL
    if action >= layout.SWAP_ACTIONS:
        card = action - layout.SWAP_ACTIONS
        return pack(card, SWAP) if swappable(game) >> card & 1 else _ILLEGAL
    plane, space = divmod(action, 100)
    card = shown = as_int(game.card_at[space])
    first, second = game.free[0], game.free[1]
    if plane:
        card = _JACKS[plane - 1]
        first, second = jack_targets(game, card)
    copy = game.copy_at[space]
    is_corner = game.spaces_of[shown, copy] != space
    is_target = (second if copy else first) >> shown & 1 and not is_corner
    return pack(card, space) if is_target and game.hands[game.turn, 0] >> card & 1 else _ILLEGAL


@inner
def _observe(game: State, seen: Array) -> None:
    for place in range(layout.OBSERVATION_SIZE):
        seen[place] = 0
    for whose in range(game.sides):
        side = (game.side + whose) % game.sides
        plane, chip_side, chip_sides = seen[layout.CHIPS + 100 * whose :], np.int8(side), game.chip_side
        for space in range(100):
            plane[space] = chip_sides[space] == chip_side
        plane[0] = plane[9] = plane[90] = plane[99] = 1
        seen[layout.SEQUENCES + whose] = game.sequences[side]
        for line in range(NO_LINE if game.sequences[side] else 0):
            starts = as_int(game.made[side, line])
            while starts:
                for place in range(lowest_bit(starts), lowest_bit(starts) + 5):
                    seen[layout.IN_SEQUENCE + 100 * whose + LINE_SPACES[line, place]] = 1
                starts &= starts - 1
    for copies in range(2):
        held, discarded = game.hands[game.turn, copies], game.discards[copies]
        _mark(game, held & PLAIN_CARDS, held & PLAIN_CARDS, seen[layout.HELD :], copies + 1)
        _mark(game, discarded & PLAIN_CARDS, discarded & PLAIN_CARDS, seen[layout.DISCARDED :], copies + 1)
        for place in range(4):
            seen[layout.JACKS_HELD + place] += held >> _JACKS[place] & 1
            seen[layout.JACKS_DISCARDED + place] += discarded >> _JACKS[place] & 1
    seen[layout.NEEDED], seen[layout.PILE_SIZE] = game.needed, game.pile_size
    seen[layout.SWAPPED], seen[layout.PASSES] = game.swapped, min(game.passes, game.players)


@inner
def _mask(game: State, mask: Array) -> None:
    for action in range(layout.ACTIONS):
        mask[action] = 0
    hand, dead = game.hands[game.turn, 0], swappable(game)
    _mark(game, hand & game.free[0], hand & game.free[1], mask, 1)
    possible = hand & (game.free[0] | game.free[1]) | dead
    for place in range(4):
        if hand >> _JACKS[place] & 1:
            first, second = jack_targets(game, _JACKS[place])
            _mark(game, first, second, mask[layout.JACK_ACTIONS + 100 * place :], 1)
            possible |= first | second
    while dead:
        mask[layout.SWAP_ACTIONS + lowest_bit(dead)] = 1
        dead &= dead - 1
    mask[layout.PASS_ACTION] = not possible


@inlined
def _mark(game: State, first: int, second: int, plane: Array, value: int) -> None:
    """Write a value on a set of spaces."""
    while first:
        plane[game.spaces_of[lowest_bit(first), 0]] = value
        first &= first - 1
    while second:
        plane[game.spaces_of[lowest_bit(second), 1]] = value
        second &= second - 1
