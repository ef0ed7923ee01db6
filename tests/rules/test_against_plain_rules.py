import random
from itertools import product

import pytest
from hypothesis import given

from jackrow import Game, HouseRules, IllegalMoveError
from tests.rules import plain_rules
from tests.rules.games import SPACES, TABLES, examples, house_rules, random_moves, seeds


def plain_twin(game):
    rules = game.rules
    plain = plain_rules.PlainGame(
        game.sides,
        [list(game.hand(seat)) for seat in range(game.players)],
        list(game.draw_pile),
        dict(zip(SPACES, str(game.board).split(), strict=True)),
        rules.sequences_to_win,
        [name for name in ("nine_is_two", "breakable", "play_on") if getattr(rules, name)],
    )
    plain.chips = dict(game.chips)
    plain.sequences = [set(held_by(game, side)) for side in range(game.sides)]
    return plain


def held_by(game, side):
    return frozenset(frozenset(made.spaces) for made in game.sequences if made.side == side)


def outcomes(game, move):
    """The mover's sequences after each way of naming the move; the unnamed move's come first."""
    side, found = game.turn % game.sides, []
    for named in [move, *game.view(game.turn).choices(move)]:
        game.play(named)
        found.append(held_by(game, side))
        game.undo()
    return found


def test_the_standard_board_and_the_deal():
    assert str(Game().board).split() == list(plain_rules.BOARD.values())
    assert len(plain_rules.FIVES) == 192
    for players, sides in TABLES:
        game = Game(players, sides)
        assert {len(game.hand(seat)) for seat in range(players)} == {plain_rules.CARDS_EACH[players]}


@pytest.mark.parametrize(("players", "sides"), TABLES)
@examples(8)
@given(house_rules, seeds)
def test_whole_games_agree(players, sides, rules, seed):
    game = Game(players, sides, seed, rules=rules)
    plain = plain_twin(game)
    for move in random_moves(game, seed):
        assert sorted(game.legal_moves()) == sorted(plain.legal_moves())
        game.play(move)
        plain.play(move.split("=")[0], held_by(game, plain.side), game.reshuffles and game.reshuffles[-1])
        assert game.chips == plain.chips
        assert [held_by(game, side) for side in range(sides)] == plain.sequences
        assert [list(game.hand(seat)) for seat in range(players)] == plain.hands
        assert (list(game.draw_pile), list(game.discards)) == (plain.pile, plain.discards)
        assert (game.turn, game.is_over, game.winner) == (plain.turn, plain.over, plain.winner)


@pytest.mark.parametrize(("players", "sides"), TABLES)
@examples(2)
@given(house_rules, seeds)
def test_exactly_the_legal_moves_are_accepted(players, sides, rules, seed):
    game = Game(players, sides, seed, rules=rules)
    for move in random_moves(game, seed):
        if game.ply % 30 == 29:
            cards = {*game.hand(game.turn), "JD"}
            tried = ["pass", *(f"swap:{card}" for card in cards), *map("".join, product(cards, "@x", SPACES))]
            assert sorted(filter(accepts(game), tried)) == sorted(game.legal_moves())
        game.play(move)


def accepts(game):
    def is_accepted(move):
        try:
            game.play(move)
        except IllegalMoveError:
            return False
        game.undo()
        return True

    return is_accepted


def crowded_position(chance, rules):
    """Long lines of blue chips that meet in one free space, some with a sequence fixed already."""
    space = chance.choice([space for space in SPACES if space not in plain_rules.CORNERS])
    share = chance.choice([0.75, 0.9, 1])
    mine = {other for other in SPACES if other != space and chance.random() < share} | plain_rules.CORNERS
    crossing = {other for five in plain_rules.FIVES if space in five for other in five}
    fives = [row for row in plain_rules.rows_of(5) if set(row) <= mine and len(crossing & set(row)) > 2]
    fixed = chance.sample(fives, min(len(fives), chance.randrange(3)))
    fixed = fixed if plain_rules.may_coexist(map(frozenset, fixed)) else fixed[:1]
    return space, Game.setup(
        chips=dict.fromkeys(sorted(mine - plain_rules.CORNERS), 0),
        sequences=[(0, f"{row[0]}-{row[-1]}") for row in fixed],
        hands=[["JD"]],
        rules=rules,
    )


@pytest.mark.slow
@pytest.mark.parametrize("nine_is_two", [False, True])
def test_crowded_lines_offer_the_same_choices(nine_is_two):
    chance = random.Random(1)
    for _ in range(250):
        space, game = crowded_position(chance, HouseRules(sequences_to_win=3, nine_is_two=nine_is_two))
        unnamed, *named = outcomes(game, f"JD@{space}")
        assert set(named or [unnamed]) == plain_twin(game).outcomes(space), f"{space}\n{game}"
        assert len(set(named)) == len(named)
        assert named[:1] in ([], [unnamed])
