"""The two networks of one kind of table, as they learn."""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from jackrow.evaluation import inputs, layout
from jackrow.evaluation.compiled.scratch import new_scratch
from jackrow.evaluation.inputs import CODES
from jackrow.evaluation.layout import LANES, NETWORK, ORDER_PARTS, POOLS, READ_PARTS, kind_of
from jackrow.rules.house import HouseRules
from jackrow.rules.seating import TABLES
from jackrow.sim.layout import Array, aligned
from jackrow.sim.state import STATE, new_states
from jackrow.training import selfplay


class Method(NamedTuple):
    batch: int
    """Games between two steps."""
    rate: float
    """The learning rate at its highest."""
    shares: tuple[float, float, float]
    """Each kind's share of the games. Two teams need few, since they start from what two players learned."""
    refines: bool


FROM_NOTHING = Method(64, 0.003, (0.8, 0.08, 0.12), refines=False)
REFINING = Method(16, 0.0006, (0.7, 0.12, 0.18), refines=True)
SHARES = 16
"""How many parts a batch is cut into. It is fixed, so the number of cores can't change the result."""
_FACTOR_RATE = 4
_READING_RATE = 0.05
_SMALL_NETWORK_RATE = 0.004
_MOMENTUM, _MEMORY = 0.9, 0.99
_LOG_FACTORS = (-7, 4)
"""The bounds of a factor's logarithm, within which no product overflows."""
_HOUSE_RULES = [
    HouseRules(sequences_to_win=needed, breakable=breakable, play_on=play_on, nine_is_two=nine_is_two)
    for needed in (1, 2, 3)
    for breakable in (False, True)
    for play_on in (False, True)
    for nine_is_two in (False, True)
]
_STANDARD_SHARE = 7
"""So many standard games for each one under house rules."""
_CHIP_CODES = [(inputs.LOCKED + side, side) for side in range(3)]
_CHIP_CODES += [(inputs.LOOSE + number, number // 3) for number in range(9)]


class Learner:
    """Trains one kind's two networks with Adam.

    `memory` is three pairs of networks: the parameters, in which the factors are logarithms, then the running
    means of their gradients and of those gradients' squares.
    """

    def __init__(self, method: Method, kind: int, seed: int, memory: Array) -> None:
        self._method, self._seed, self._memory = method, [seed, kind], memory
        rules = _HOUSE_RULES + [HouseRules()] * _STANDARD_SHARE * len(_HOUSE_RULES)
        tables = [table for table in TABLES if kind_of(*table) == kind]
        self._tables = [new_states(1, *table, each).tobytes() for table in tables for each in rules]
        self._gradients = aligned(2 * SHARES, NETWORK).reshape(SHARES, 2)
        self._workspaces = [
            (
                new_scratch(selfplay.SCRATCHES),
                np.zeros(selfplay.LONGEST, selfplay.STEP),
                np.zeros(1, selfplay.NOTES),
            )
            for _ in range(SHARES)
        ]

    def step(self, number: int, of: int, threads: Executor) -> None:
        """Learn from one batch. Noise limits the strength, so the rate is low for most of the steps."""
        batch, rate = self._method.batch, self._method.rate
        chance = np.random.default_rng([*self._seed, number + 1])
        picks = chance.integers(len(self._tables), size=batch)
        tables = np.frombuffer(bytearray().join(self._tables[pick] for pick in picks), STATE)
        seeds, networks = chance.integers(2**64, size=batch, dtype=np.uint64), networks_of(self._memory[0])
        self._gradients.view(np.float32)[:] = 0

        def play(share: int) -> None:
            games = slice(batch // SHARES * share, batch // SHARES * (share + 1))
            selfplay.learn(
                tables[games],
                seeds[games],
                self._method.refines,
                networks,
                self._gradients[share],
                *self._workspaces[share],
            )

        list(threads.map(play, range(SHARES)))
        gradients = self._gradients.view(np.float32).sum(axis=0)
        parameters, mean, square = self._memory.view(np.float32)
        mean += (1 - _MOMENTUM) * (gradients - mean)
        square += (1 - _MEMORY) * (gradients * gradients - square)
        uphill = mean / (np.sqrt(square / (1 - _MEMORY ** (number + 1))) + 1e-4)
        uphill.view(NETWORK)["factors"] *= _FACTOR_RATE
        for part in ORDER_PARTS + READ_PARTS:
            uphill.view(NETWORK)[part] *= _SMALL_NETWORK_RATE / rate
        uphill.view(NETWORK)["reading"] *= _READING_RATE / rate
        parameters -= rate * min((number + 1) / 30, (1 - number / of) ** 2 / (1 + 2 * number / of)) * uphill
        self._memory[0]["factors"] = self._memory[0]["factors"].clip(*_LOG_FACTORS)


def networks_of(parameters: Array) -> Array:
    networks = aligned(len(parameters), NETWORK)
    networks[:] = parameters
    networks["factors"] = np.exp(networks["factors"])
    return networks


def parameters_of(networks: Array) -> Array:
    """Converts networks to parameters, without the corrections: refining learns what those make up for."""
    parameters = networks.copy()
    parameters["factors"] = np.log(networks["factors"].clip(*np.exp(_LOG_FACTORS)))
    parameters["corrections"] = 0
    return parameters


def first_guess(sides: int, seed: int) -> Array:
    """Makes a new network's parameters, with random layers.

    Each channel starts as one side's: its chips raise a five, and the others' end it.
    """
    chance, parameters = np.random.default_rng([seed, sides]), np.zeros(2, NETWORK)
    for part, size in (("first", 0.08), ("second", 0.15), ("last", 0.05)):
        parameters[part] = chance.normal(0, size, parameters[part].shape)
    # The pools are so alike that random differences between them would never be unlearned.
    parameters["first"][:, : POOLS * LANES] *= 0.15
    parameters["biases"][:, 0] = 0.3
    parameters["biases"][:, 1, 2:4] = (-12, -4) if sides == 2 else (0, -1)
    factors = chance.normal(0, 0.03, (2, layout.TABLES, CODES, LANES))
    for lane in range(LANES):
        side, steepness = lane * sides // LANES, 0.8 + 0.4 * (lane % 4)
        fives = factors[:, layout.FIVES, :, lane]
        fives[:, inputs.FREE :] -= 0.6 * steepness
        for code, chip_side in [(inputs.CORNER, side), *_CHIP_CODES]:
            fives[:, code] += 0.4 * steepness if chip_side == side else -4
    parameters["factors"][:, : layout.MARKED] = factors.reshape(2, -1, LANES)
    parameters["factors"][:, layout.ORDERING :][:, :CODES] = factors[:, layout.FIVES]
    for part, size in zip(ORDER_PARTS + READ_PARTS, (0.15, 0.05, 0.05, 0.3, 0.15, 0.02), strict=True):
        parameters[part] = chance.normal(0, size, parameters[part].shape)
    parameters["corrections"][:, : len(layout.USUAL_CORRECTIONS)] = layout.USUAL_CORRECTIONS
    return parameters
