"""Views keep most of their parts from one move to the next, and must still say what the rules say."""

import json
from random import Random

import pytest
from pydantic import TypeAdapter

from jackrow.server.api.schemas import TableMessage
from jackrow.server.rooms.rendering import Rendering
from jackrow.tables.table_game import TableGame
from tests.support.tables import moving, started

SHAPE = TypeAdapter(TableMessage)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_after_every_move_each_hand_is_as_the_rules_have_it(players):
    luck, choices, everyone = Random(players), 0, tuple(map(str, range(players)))
    for seed in range(8):
        table = started("BCD", players)
        table.current = TableGame.replay(
            table.current.header.model_copy(update={"seed": f"{seed:x}", "first": 0}), []
        )
        rendering = Rendering(table)
        while table.phase == "playing":
            text = rendering.message(everyone, 0)
            assert text == Rendering(table).message(everyone, 0)
            SHAPE.validate_json(text)
            for seat, hand in enumerate(json.loads(text)["hands"]):
                view = table.current.game.view(seat)
                assert [each["targets"] for each in hand["cards"]] == list(map(view.targets, view.hand))
                assert hand["legal_moves"] == view.legal_moves()
                assert list(hand["choices"]) == [m for m in view.legal_moves() if len(view.choices(m)) > 1]
                choices += len(hand["choices"])
            change = moving(table, luck.choice(table.current.game.legal_moves()))
            table = change.after
            if change.only_move:
                rendering.follow_move(table)
            else:
                assert table.phase == "over"
    assert choices
