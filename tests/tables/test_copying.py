from dataclasses import is_dataclass

from pydantic import BaseModel

from jackrow.tables.state import Absence, LastGame, Notice, Offer, Proposal, QueuedPlayer, Seat, TableState


def changeable_parts(value):
    if isinstance(value, dict | list | tuple):
        found = set() if isinstance(value, tuple) else {id(value)}
        parts = value.values() if isinstance(value, dict) else value
    elif isinstance(value, BaseModel) or is_dataclass(value):
        is_frozen = (
            value.__dataclass_params__.frozen if is_dataclass(value) else value.model_config.get("frozen")
        )
        found, parts = set() if is_frozen else {id(value)}, vars(value).values()
    else:
        return set()
    return found.union(*map(changeable_parts, parts))


def test_a_copy_of_a_state_shares_nothing_that_can_be_changed():
    empty = TableState(sides=2, seats=[Seat(), Seat()], host=None)
    full = TableState(
        sides=2,
        seats=[Seat("a", offer=Offer(key_hash="0", expires=1)), Seat("b")],
        host="a",
        deputies=["b"],
        waiting=[QueuedPlayer(player="c", number=1)],
        proposal=Proposal(pace="slow", turn_seconds=None, agreed=["a"]),
        scores_aside={3: ([1, 0, 0], 0)},
        last_game=LastGame(number=1, ending="sequences", winner=0, winners=("a",)),
        absences={"b": Absence(since=0)},
        notices=[Notice(1, "joined", 0)],
    )
    for state in (empty, full):
        copy = state.copy()
        assert copy == state == TableState.from_json(state.to_json())
        assert changeable_parts(copy).isdisjoint(changeable_parts(state))
