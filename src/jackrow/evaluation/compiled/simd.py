"""Sixteen floats as one value. LLVM lowers it to the widest vector instructions that the processor has.

Nothing here is fused or reordered, so every processor gives the same bits.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from jackrow.evaluation.layout import LANES

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(ir.IntType(32), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _arithmetic(operations: list[Any], instruction: str) -> None:
    for operation in operations:
        cases = [_LANES(_LANES, _LANES)]
        infer_global(operation)(type("Lanes", (ConcreteTemplate,), {"cases": cases}))
        lower_builtin(operation, _LANES, _LANES)(
            lambda _context, builder, _signature, args: getattr(builder, instruction)(*args)
        )


_arithmetic([operator.add, operator.iadd], "fadd")
_arithmetic([operator.sub], "fsub")
_arithmetic([operator.mul], "fmul")
_arithmetic([operator.truediv], "fdiv")


def _floats(value: float) -> Any:
    return ir.Constant(_FLOATS, [value] * LANES)


def _ints(value: int) -> Any:
    return ir.Constant(_INTS, [value] * LANES)


def _shuffle(builder: Any, lanes: Any, source: Callable[[int], int]) -> Any:
    return builder.shuffle_vector(lanes, lanes, ir.Constant(_INTS, [source(lane) for lane in range(LANES)]))


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _FLOATS.as_pointer()), [args[1]])


def _load(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, signature, args), align=4, typ=_FLOATS)

    return _LANES(array, types.int64), emit


def _store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row(context, builder, signature, args), align=4)

    return types.void(array, types.int64, _LANES), emit


def _add_to(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = _row(context, builder, signature, args)
        builder.store(builder.fadd(builder.load(place, align=4, typ=_FLOATS), args[2]), place, align=4)

    return types.void(array, types.int64, _LANES), emit


def _broadcast(_: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _shuffle(builder, builder.insert_element(_floats(0), args[0], ir.IntType(32)(0)), lambda _: 0)

    return _LANES(types.float32), emit


def _total(_: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = args[0]
        for step in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, step.__xor__))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(_LANES), emit


def _swap_halves(_: Any, lanes: Any) -> Any:
    return _LANES(_LANES), lambda _context, builder, _sig, args: _shuffle(builder, args[0], (8).__xor__)


def _where_positive(_: Any, test: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _floats(0)), args[1], _floats(0))

    return _LANES(_LANES, _LANES), emit


def _log(_: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        # x = m * 2**e with m near 1, and log m = 2 atanh((m - 1) / (m + 1)), whose series is short.
        bits = builder.bitcast(args[0], _INTS)
        exponent = builder.ashr(builder.sub(bits, _ints(0x3F3504F3)), _ints(23))
        near_one = builder.bitcast(builder.sub(bits, builder.shl(exponent, _ints(23))), _FLOATS)
        ratio = builder.fdiv(builder.fsub(near_one, _floats(1)), builder.fadd(near_one, _floats(1)))
        square, series = builder.fmul(ratio, ratio), _floats(2 / 7)
        for term in (2 / 5, 2 / 3, 2):
            series = builder.fadd(builder.fmul(series, square), _floats(term))
        octaves = builder.fmul(builder.sitofp(exponent, _FLOATS), _floats(math.log(2)))
        return builder.fadd(octaves, builder.fmul(series, ratio))

    return _LANES(_LANES), emit


def _rough_log(_: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        octaves = builder.sub(builder.bitcast(args[0], _INTS), _ints(0x3F800000))
        return builder.fmul(builder.sitofp(octaves, _FLOATS), _floats(math.log(2) / 2**23))

    return _LANES(_LANES), emit


load = intrinsic(_load)
"""The `row`th sixteen floats of a contiguous array, whatever its shape."""
store = intrinsic(_store)
add_to = intrinsic(_add_to)
broadcast = intrinsic(_broadcast)
"""One number in every lane."""
total = intrinsic(_total)
swap_halves = intrinsic(_swap_halves)
where_positive = intrinsic(_where_positive)
"""`lanes` where `test` is above zero, and zero elsewhere."""
log = intrinsic(_log)
rough_log = intrinsic(_rough_log)
"""A quick logarithm, from a float's own bits: exact at the powers of two, and straight between them."""
